//! The field of a position that says which pieces bear a tag: by letters, by files, or by squares.

use super::{bad, fields, layers, pocket};
use crate::board::{Bits, Square, SquareSet};
use crate::engine::{Piece, Setup};
use crate::problem::{Code, Problem, Span};
use crate::rules::{Effect, Expr, Part, PlayerId, Rules, Sort, TagId, Trigger};

/// For a tag that is written by file: each player's first rank, from the last file to the first, in the case of their pieces.
fn file_letters(rules: &Rules, tag: TagId) -> Vec<(char, Square)> {
    let of_player = |player: PlayerId| {
        let mut home: Vec<_> = rules.board.row(1, rules.players[player].facing).squares().collect();
        home.sort_by_key(|&square| -rules.board.place(square).0);
        home.into_iter().filter_map(move |square| {
            let file = rules.board.file_label(rules.board.place(square).0);
            let file = file.parse().ok().filter(char::is_ascii_lowercase)?;
            Some((if player == 0 { file.to_ascii_uppercase() } else { file }, square))
        })
    };
    let has_files = |&player: &PlayerId| rules.tags[tag].by_file && rules.players[player].facing.0 == 0;
    rules.players.indices().take(2).filter(has_files).flat_map(of_player).collect()
}

pub fn write(rules: &Rules, setup: &Setup, id: TagId) -> String {
    let (tag, tagged) = (&rules.tags[id], setup.tagged(id));
    let mut lettered = if tag.by_file { file_letters(rules, id) } else { tag.letters.clone() };
    lettered.retain(|&(_, square)| tagged.has(square));
    let others = tagged & !lettered.iter().map(|&(_, square)| square).collect::<SquareSet>();
    let letters: String = lettered.iter().map(|&(letter, _)| letter).collect();
    let parts = [letters].into_iter().filter(|letters| !letters.is_empty()).chain(rules.board.names(others));
    parts.collect::<Vec<_>>().join(",")
}

pub fn read(rules: &Rules, setup: &mut Setup, id: TagId, span: &Span) -> Result<(), Problem> {
    let tag = &rules.tags[id];
    for part in fields::list(span) {
        for square in squares(rules, setup, id, &part)? {
            let Some(piece) = setup.cell(tag.layer, square) else {
                let message = format!(
                    "`{}` is given to a piece on {}, but none stands there",
                    tag.name,
                    rules.board.name(square)
                );
                let help = format!("take it out of this field, or write `{}`", fields::NONE);
                return Err(Problem::new(Code::InvalidPosition, message, help).at(&part));
            };
            piece.set(id, true);
        }
    }
    Ok(())
}

/// All that are read, in the order in which they are written.
pub fn tag_letters(rules: &Rules, id: TagId) -> String {
    file_letters(rules, id).iter().chain(&rules.tags[id].letters).map(|&(letter, _)| letter).collect()
}

fn squares(rules: &Rules, setup: &Setup, id: TagId, span: &Span) -> Result<Vec<Square>, Problem> {
    let (tag, text, files) = (&rules.tags[id], span.text(), file_letters(rules, id));
    let is_square = text.contains(|c: char| c.is_ascii_digit()) || rules.board.named(text).is_some();
    if tag.letters.is_empty() && files.is_empty() || is_square {
        return Ok(vec![fields::square(rules, span, &tag.name)?]);
    }
    let lookup = |written| {
        let by_file = files.iter().find(|file| file.0 == written);
        match (by_file, tag.letters.iter().find(|&&(letter, _)| letter == written)) {
            (Some(&(_, square)), _) => Ok(square),
            (None, Some(&(_, square))) if !tag.by_file => Ok(square),
            (None, Some(&(_, square))) => outermost(rules, setup, id, square).ok_or_else(|| {
                let message =
                    format!("`{written}` gives `{}` to a piece on that side, but none is there", tag.name);
                let help = format!("take it out of this field, or write `{}`", fields::NONE);
                Problem::new(Code::InvalidPosition, message, help).at(span)
            }),
            (None, None) => {
                let help = format!("write some of {}, or `{}`", tag_letters(rules, id), fields::NONE);
                bad(span, format!("`{written}` is no letter of `{}`", tag.name), help)
            }
        }
    };
    text.chars().map(lookup).collect()
}

/// As in X-FEN: of the pieces like the one that starts on `home`, that which is nearest to that end of the rank.
/// It must stand outside the piece on which its tag depends.
fn outermost(rules: &Rules, setup: &Setup, id: TagId, home: Square) -> Option<Square> {
    let (board, layer, mut start) = (&rules.board, rules.tags[id].layer, Setup::empty(rules));
    let written = &rules.notation.starts.iter().find(|start| start.layer == layer)?.pieces;
    let pieces = pocket::read(rules, &mut start, written, written.text()).ok()?;
    layers::read(rules, &mut start, layer, &written.part(pieces)).ok()?;
    let Some(wanted) = start.at(layer, home).map(Piece::sort) else { return Some(home) };
    let (file, rank) = board.place(home);
    let mut line: Vec<_> = (0..board.width).filter_map(|file| board.at_place(file, rank)).collect();
    if 2 * file >= board.width {
        line.reverse();
    }
    let sorts = line.into_iter().filter_map(|square| Some((square, setup.at(layer, square)?.sort())));
    let mut own = sorts.filter(|&(_, sort)| rules.owner(sort) == rules.owner(wanted));
    let (square, sort) = own.find(|&(_, sort)| sort == wanted || takes_away(rules, id, sort, wanted))?;
    (sort == wanted).then_some(square)
}

/// Whether the tag is touched by a trigger that is for the sort `mover`, and not for `bearer`.
fn takes_away(rules: &Rules, id: TagId, mover: Sort, bearer: Sort) -> bool {
    let names = |trigger: &Trigger, sort: Sort| {
        let is_among =
            |part: Part| matches!(part, Part::Expr(Expr::Sorts(sorts)) if sorts >> sort.index() & 1 == 1);
        Part::Expr(&trigger.condition).contains(is_among)
    };
    let touches = |part: Part| matches!(part, Part::Effect(Effect::Tag { tag, .. }) if *tag == id);
    rules.triggers.iter().map(|trigger| &trigger.it).any(|trigger| {
        names(trigger, mover)
            && !names(trigger, bearer)
            && trigger.effects.iter().any(|effect| Part::Effect(effect).contains(touches))
    })
}
