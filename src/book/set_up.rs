//! The start position, and how it differs from the parents'.

use std::collections::BTreeSet;

use super::parents::Parents;
use super::{Block, heading};
use crate::board::{Bits, COMPASS, Square, Tiling};
use crate::diagram::Picture;
use crate::problem::wording;
use crate::rules::Rules;
use crate::text::spaced;
use crate::{text::counted, variant::Variant, words::Words};

/// More differences than this are better seen than read.
const MOST_NAMED: usize = 8;

/// The section, and whether anything in it is new.
pub(super) fn section(variant: &Variant, parents: &Parents) -> (Vec<Block>, bool) {
    let (mut picture, mut news) = (Picture::of(variant.start_setup()), Vec::new());
    for aspect in ASPECTS.iter().filter(|_| !parents.is_empty()) {
        let own = aspect(variant);
        news.extend(parents.games().all(|parent| aspect(parent) != own).then_some(own));
    }
    if !parents.is_empty() && variant.model().shuffle.is_none() {
        let (told, squares) = pieces(variant, parents);
        picture.rings = squares;
        news.extend(told);
    }
    let is_new = !news.is_empty();
    let always =
        [Some(first(variant)), facings(variant), variant.model().shuffle.as_ref().map(|_| order(variant))];
    let caption = always.into_iter().flatten().filter(|it| !news.contains(it)).collect::<Vec<_>>().join(" ");
    let blocks = [Block::Paragraph(news.join(" ")), Block::Figures(vec![(picture, caption)]), Block::Legend];
    ([Block::Section("Set-up".to_owned())].into_iter().chain(blocks).collect(), is_new)
}

/// Each puts one side of the set-up into words. It is told if no parent's words are the same.
const ASPECTS: [fn(&Variant) -> String; 8] = [board, layers, players, teams, first, order, pockets, counters];

fn listed<'a>(names: impl IntoIterator<Item = &'a String>) -> String {
    spaced(&wording::list(&names.into_iter().collect::<Vec<_>>(), "and"))
}

fn board(variant: &Variant) -> String {
    let Rules { board, boards, shares_turn, .. } = &**variant.model();
    let subject =
        if boards.len() > 1 { format!("Each of {} boards", boards.len()) } else { "The board".to_owned() };
    let holes = (board.outline.count() - board.squares.count()) as usize;
    let remarks = [
        (holes > 0).then(|| format!(", with {}", counted(holes, "hole"))),
        board.wraps_files.then(|| ", and its left and right edges are joined".to_owned()),
        board.wraps_ranks.then(|| ", and its top and bottom edges are joined".to_owned()),
    ];
    let remarks: String = remarks.into_iter().flatten().collect();
    let size = match board.tiling {
        Tiling::Squares => format!("is {} squares wide and {} deep", board.width, board.height),
        Tiling::Hexagons => format!("has {} hexagons in {} files", board.outline.count(), board.width),
    };
    let turn = if *shares_turn { " On their turn, a player moves on any one of them." } else { "" };
    format!("{subject} {size}{remarks}.{turn}")
}

fn layers(variant: &Variant) -> String {
    format!("A square holds one piece of each layer, from the top down: {}.", listed(&variant.model().layers))
}

fn players(variant: &Variant) -> String {
    let names: Vec<_> = variant.model().players.iter().map(|player| heading(&player.name)).collect();
    format!("The players are {}.", listed(&names))
}

fn teams(variant: &Variant) -> String {
    let rules = variant.model();
    let team = |side| {
        let seats = rules.seats().filter(|&(board, player)| rules.sides[board][player] == side);
        seats.map(|(board, player)| Words::new(rules, board).seat(player)).collect::<Vec<_>>()
    };
    let teams: Vec<_> = (0..rules.seats().count()).map(team).filter(|team| team.len() > 1).collect();
    let together = |team: &Vec<String>| format!("{} win and lose together.", listed(team));
    match &teams[..] {
        [] => "There are no teams.".to_owned(),
        _ => teams.iter().map(together).collect::<Vec<_>>().join(" "),
    }
}

fn first(variant: &Variant) -> String {
    format!("{} moves first.", heading(&variant.model().players[variant.model().first].name))
}

/// On hexagons, where it is not simply up or down the page.
fn facings(variant: &Variant) -> Option<String> {
    let Rules { board, players, .. } = &**variant.model();
    let told = players.iter().filter_map(|player| {
        let point = COMPASS.iter().find(|point| board.tiling.compass(point) == Some(player.facing))?;
        Some(format!("{} faces {point}", heading(&player.name)))
    });
    (board.tiling == Tiling::Hexagons && players.iter().any(|player| player.facing.0 != 0))
        .then(|| wording::list(&told.collect::<Vec<_>>(), "and") + ".")
}

fn order(variant: &Variant) -> String {
    match variant.model().shuffle {
        Some(_) => "The start is shuffled for each game, and this is one way that it can come out.",
        None => "The start is always the same.",
    }
    .to_owned()
}

fn pockets(variant: &Variant) -> String {
    let (rules, start) = (variant.model(), variant.start_setup());
    if rules.pocket.is_empty() {
        return "There are no pockets.".to_owned();
    }
    let held = rules.pocket_sorts().filter(|&sort| start.pockets[sort] > 0);
    let held: Vec<_> =
        held.map(|sort| format!("{} ({})", rules.sort_name(sort), start.pockets[sort])).collect();
    let held =
        if held.is_empty() { String::new() } else { format!(" At first they hold: {}.", listed(&held)) };
    let kinds = listed(rules.pocket.iter().map(|&kind| &rules.kinds[kind].name));
    format!("Each player has a pocket, for pieces of these kinds: {kinds}.{held}")
}

/// Those that begin at 0 go without saying.
fn counters(variant: &Variant) -> String {
    let told = variant.model().counters.iter().filter(|it| it.words.is_empty()).filter_map(|counter| {
        let mut values = variant.start_setup().counters[counter.cells.clone()].to_vec();
        values.dedup();
        let numbers: Vec<_> = values.iter().map(i32::to_string).collect();
        (values != [0])
            .then(|| format!("The count of {} begins at {}.", spaced(&counter.name), listed(&numbers)))
    });
    let told = told.collect::<Vec<_>>().join(" ");
    if told.is_empty() { "Every count begins at 0.".to_owned() } else { told }
}

/// What stands or lies on each square at the start, with the layer or the mark that it belongs to.
fn contents(variant: &Variant) -> BTreeSet<(Square, String, String)> {
    let (rules, start) = (variant.model(), variant.start_setup());
    let pieces = start.pieces().map(|(layer, square, piece)| {
        let name = |sort| {
            let owner = rules.owner(sort).map(|owner| format!("{} ", rules.players[owner].name));
            wording::indefinite(&spaced(
                &(owner.unwrap_or_default() + &rules.kinds[rules.kind_of(sort)].name),
            ))
        };
        (square, rules.layers[layer].clone(), piece.column().map(name).collect::<Vec<_>>().join(" on "))
    });
    let marks = rules.marks.iter().zip(&start.marks).flat_map(|(mark, squares)| {
        squares
            .squares()
            .map(|square| (square, mark.name.clone(), format!("the mark “{}”", spaced(&mark.name))))
    });
    pieces.chain(marks).collect()
}

/// In words, and the squares to ring.
fn pieces(variant: &Variant, parents: &Parents) -> (Option<String>, Vec<Square>) {
    let (board, own) = (&variant.model().board, contents(variant));
    let is_alike = |game: &&Variant| game.model().board.width == board.width;
    let theirs: BTreeSet<_> = parents.games().filter(is_alike).flat_map(contents).collect();
    let (added, gone) = (own.difference(&theirs), theirs.difference(&own));
    let squares: BTreeSet<_> = added.clone().chain(gone.clone()).map(|it| it.0).collect();
    if squares.is_empty() {
        return (None, Vec::new());
    }
    if squares.len() > MOST_NAMED || !parents.games().all(|game| game.model().board == *board) {
        return (
            Some(format!("The pieces do not begin as in {}, but as shown here.", parents.titles())),
            Vec::new(),
        );
    }
    let on = |all: &mut dyn Iterator<Item = &(Square, String, String)>, square| {
        listed(all.filter(|it| it.0 == square).map(|it| &it.2))
    };
    let told = |&square: &Square| {
        let name = board.name(square);
        match (on(&mut added.clone(), square), on(&mut gone.clone(), square)) {
            (now, was) if was.is_empty() => format!("{name} has {now}"),
            (now, was) if now.is_empty() => format!("{name} is without {was}"),
            (now, was) => format!("{name} has {now} in place of {was}"),
        }
    };
    let told: Vec<_> = squares.iter().map(told).collect();
    (Some(format!("At the start, {}.", told.join("; "))), squares.into_iter().collect())
}
