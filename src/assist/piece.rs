//! From the squares that a designer has pressed to a piece and its rule.

use serde::Deserialize;
use std::collections::BTreeSet;

use super::{Document, Edit, is_word};
use crate::board::Tiling;
use crate::editing::naming::free_letter;
use crate::problem::{Problem, wording};
use crate::text::{counted, filled, spaced};

/// So many squares to the player's right, and so many forward.
type Offset = (i8, i8);

#[derive(Clone, Deserialize)]
pub struct PieceDesign {
    name: String,
    /// If it is empty, the first that is free.
    letter: String,
    layer: usize,
    ways: Vec<Way>,
}

#[derive(Clone, Copy, Deserialize)]
struct Way {
    offset: Offset,
    slides: bool,
    purpose: Purpose,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Purpose {
    Either,
    Move,
    Capture,
}

/// The wider come first.
const NAMED: [(&str, &str, &[Offset]); 13] = [
    ("orthogonal", "straight in any direction", &[(0, 1), (0, -1), (1, 0), (-1, 0)]),
    ("diagonal", "diagonally", &[(1, 1), (1, -1), (-1, 1), (-1, -1)]),
    ("sideways", "sideways", &[(1, 0), (-1, 0)]),
    ("forward_diagonal", "diagonally forward", &[(1, 1), (-1, 1)]),
    ("backward_diagonal", "diagonally backward", &[(1, -1), (-1, -1)]),
    ("forward", "forward", &[(0, 1)]),
    ("backward", "backward", &[(0, -1)]),
    ("left", "to the left", &[(-1, 0)]),
    ("right", "to the right", &[(1, 0)]),
    ("forward_left", "forward and to the left", &[(-1, 1)]),
    ("forward_right", "forward and to the right", &[(1, 1)]),
    ("backward_left", "backward and to the left", &[(-1, -1)]),
    ("backward_right", "backward and to the right", &[(1, -1)]),
];

/// As few directions as make up the offsets, each with its words and whether it is a single square's step.
fn directions(mut offsets: BTreeSet<Offset>) -> Vec<(String, String, bool)> {
    let mut found = Vec::new();
    let take = |offsets: &mut BTreeSet<Offset>, all: &[Offset]| {
        let has_all = all.iter().all(|offset| offsets.contains(offset));
        offsets.retain(|offset| !has_all || !all.contains(offset));
        has_all
    };
    for (name, words, all) in NAMED {
        found.extend(take(&mut offsets, all).then(|| (name.to_owned(), words.to_owned(), true)));
    }
    while let Some(&(x, y)) = offsets.first() {
        let (long, short) = (x.abs().max(y.abs()), x.abs().min(y.abs()));
        let images: Vec<_> = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
            .iter()
            .flat_map(|(a, b)| [(a * long, b * short), (a * short, b * long)])
            .collect();
        let part = |count: i8, ways: [&str; 2]| {
            (count != 0)
                .then(|| format!("{} {}", counted(count.abs(), "square"), ways[usize::from(count < 0)]))
        };
        found.push(if take(&mut offsets, &images) {
            let across = match short {
                0 => "straight in any direction".to_owned(),
                _ if short == long => "diagonally".to_owned(),
                _ => format!("one way and {short} across"),
            };
            (format!("leap({long}, {short})"), format!("{} {across}", counted(long, "square")), false)
        } else {
            offsets.remove(&(x, y));
            let parts: Vec<_> = [part(y, ["forward", "backward"]), part(x, ["to the right", "to the left"])]
                .into_iter()
                .flatten()
                .collect();
            (format!("offset({x}, {y})"), parts.join(" and "), false)
        });
    }
    found
}

impl Document {
    /// Adds the piece, and a rule with its moves and their sentence.
    pub fn piece(&self, design: &PieceDesign) -> Result<Edit, Problem> {
        let refuse = |message: &str, help: &str| Err(Problem::usage(message, help));
        let Ok(variant) = self.loader.load_edited(&self.origin, self.source.clone()) else {
            return refuse("the rules have a mistake", "mend that first");
        };
        let (rules, name) = (variant.model(), design.name.trim().to_lowercase().replace([' ', '-'], "_"));
        let is_on_board = |way: &Way| {
            way.offset != (0, 0) && way.offset.0.unsigned_abs().max(way.offset.1.unsigned_abs()) < 19
        };
        if rules.board.tiling != Tiling::Squares {
            return refuse(
                "pieces are designed on squares, and this board has hexagons",
                "write the piece's path in the rules",
            );
        } else if name.is_empty() || !name.chars().all(is_word) {
            return refuse("the piece needs a name", "give one of letters and digits, such as camel");
        } else if design.ways.is_empty() || !design.ways.iter().all(is_on_board) {
            return refuse("the piece has no move", "press the squares that it goes to");
        }
        let taken: Vec<_> = rules.kinds.iter().map(|kind| kind.letter).collect();
        let Some(letter) = free_letter(&name, Some(design.letter.trim()).filter(|it| !it.is_empty()), &taken)
        else {
            return refuse(
                "another piece has that letter, or it is none",
                "leave it empty, and a free one is chosen",
            );
        };
        let (mut sentences, mut clauses) = (Vec::new(), String::new());
        let purposes = [
            (Purpose::Either, "moves or captures", ", (on empty | capture)"),
            (Purpose::Move, "moves, without capturing,", " to empty"),
            (Purpose::Capture, "captures, but does not move,", ", capture"),
        ];
        for ((purpose, verb, ending), slides) in
            purposes.into_iter().flat_map(|purpose| [(purpose, false), (purpose, true)])
        {
            let own = design.ways.iter().filter(|way| way.purpose == purpose && way.slides == slides);
            let found = directions(own.map(|way| way.offset).collect());
            let told = |(_, words, is_step): &(String, String, bool)| match (slides, is_step) {
                (false, true) => format!("one square {words}"),
                (true, true) => format!("any distance {words}"),
                (false, false) => format!("by leaping {words}"),
                (true, false) => format!("by leaping {words}, again and again in one line"),
            };
            if !found.is_empty() {
                let subject =
                    if sentences.is_empty() { format!("The {}", spaced(&name)) } else { "It".to_owned() };
                sentences.push(format!(
                    "{subject} {verb} {}.",
                    wording::list(&found.iter().map(told).collect::<Vec<_>>(), "or")
                ));
                let ways: Vec<_> = found.iter().map(|way| way.0.as_str()).collect();
                clauses += &format!(
                    "  {name} moves: {} {}{ending}\n",
                    if slides { "slide" } else { "step" },
                    ways.join(" or ")
                );
            }
        }
        let layer = rules
            .layers
            .raw
            .get(design.layer)
            .filter(|_| rules.layers.len() > 1)
            .map_or(String::new(), |layer| format!(" on {layer}"));
        let sentence: String =
            filled(&sentences.join(" "), 70).lines().map(|line| format!("/// {line}\n")).collect();
        let held: Vec<_> =
            rules.pocket.iter().map(|&kind| rules.kinds[kind].name.as_str()).chain([name.as_str()]).collect();
        let has_own_pockets =
            self.source.text.lines().any(|line| line.trim_start().starts_with("pockets hold"));
        let pockets = if held.len() > 1 && !has_own_pockets {
            format!("pockets hold {}\n", held.join(", "))
        } else {
            String::new()
        };
        let added = format!(
            "piece {name} \"{letter}\"{layer}\n{pockets}\n{sentence}rule {name}_move house {{\n{clauses}}}"
        );
        // Pockets that hold pieces of two parents name those of the top layer.
        let top =
            self.names().declarations().filter(|(_, it)| it.what == "layer").map(|((file, _), _)| file).min();
        let added = self.qualified(added, top.unwrap_or(0));
        match self.with_text(&format!("{}\n{added}", self.source.text)).errors().next() {
            Some(problem) => refuse(&problem.message, "choose another name"),
            None => Ok(self.appending(&added)),
        }
    }
}
