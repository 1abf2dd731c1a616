//! A piece's diagrams, and their captions.

use super::example::Example;
use super::home::standing;
use super::sample::Sighting;
use super::survey::Survey;
use super::trial::{Allowance, Trial};
use crate::board::{Bits, SquareSet};
use crate::book::heading;
use crate::diagram::{Arrow, Picture};
use crate::engine::Setup;
use crate::problem::wording;
use crate::rules::Rules;
use crate::text::spaced;

const MOST_EXAMPLES: usize = 3;

fn picture(setup: &Setup) -> Picture {
    let mut picture = Picture::of(setup);
    picture.setup.others.clear();
    picture.shows_pockets = false;
    picture
}

/// "the black pawn on d5 and the black rook on d7".
fn named(rules: &Rules, setup: &Setup, squares: SquareSet) -> String {
    let name = |square| {
        let here: Vec<_> = setup.pieces().filter(|it| it.1 == square).map(|it| it.2.sort()).collect();
        let sort = here.iter().find(|&&sort| rules.owner_of(sort) != setup.actor).or(here.first());
        sort.map_or_else(|| rules.board.name(square), |&sort| spaced(&rules.piece_name(sort, square)))
    };
    wording::list(&squares.squares().map(name).collect::<Vec<_>>(), "and")
}

/// There is always at least one.
pub fn figures(
    trial: &Trial,
    survey: &Survey,
    games: &[Sighting],
    allowance: &Allowance,
) -> Vec<(Picture, String)> {
    let (rules, origin) = (trial.rules(), survey.origin);
    let mut plain = picture(&trial.alone(origin));
    (plain.dots, plain.crosses) = (survey.dots, survey.crosses);
    let tagged = trial.tag.map(|tag| format!(", {}", spaced(&rules.tags[tag].name)));
    let whose = heading(&rules.piece_name(trial.sort, origin)) + &tagged.unwrap_or_default();
    let caption = match (survey.dots.any(), survey.crosses.any()) {
        (true, true) if survey.dots == survey.crosses => Some(format!("{whose}: its moves and captures.")),
        (true, true) => Some(format!("{whose}: its moves (dots) and its captures (crosses).")),
        (true, false) => Some(format!("{whose}: its moves.")),
        (false, true) => Some(format!("{whose}: its captures.")),
        (false, false) => None,
    };
    let mut examples: Vec<_> = survey.examples.values().collect();
    examples.sort_by_key(|it| (it.reach.rule, it.reach.taken.any()));
    examples.dedup_by_key(|it| (it.reach.rule, it.reach.taken.any()));
    let examples = examples.into_iter().take(MOST_EXAMPLES).map(|it| example(trial, survey, it, allowance));
    let mut figures: Vec<_> =
        caption.map(|caption| (plain.clone(), caption)).into_iter().chain(examples).collect();
    figures.extend(placement(trial, games, !figures.is_empty()).filter(|_| !survey.captures()));
    if figures.is_empty() {
        let remark = if trial.is_complete() { "" } else { " Its moves take too long to work out." };
        figures.push((plain, format!("{whose}.{remark}")));
    }
    figures
}

fn example(trial: &Trial, survey: &Survey, example: &Example, allowance: &Allowance) -> (Picture, String) {
    let (rules, Example { setup, reach }) = (trial.rules(), example);
    let (origin, end) = (reach.action.origin, reach.action.destination);
    // One from a game may rest on marks and tags, which do not turn with the pieces.
    let (shown, moves) = match setup.marks == trial.alone(origin).marks && origin == survey.origin {
        true => example.all_round(trial, allowance),
        false => (setup.clone(), vec![reach.clone()]),
    };
    let mut picture = picture(&shown);
    picture.arrows = moves.iter().map(|it| Arrow { action: it.action.clone(), is_legal: true }).collect();
    picture.rings = moves.iter().flat_map(|it| it.taken.squares()).collect();
    let quiet = if survey.dots.any() || reach.taken.any() { Vec::new() } else { trial.moves(&shown, origin) };
    let ends = moves.iter().chain(quiet.iter().filter(|it| !it.taken.any())).map(|it| it.action.destination);
    picture.dots = ends.filter(|&end| shown.at(rules.layer_of(trial.sort), end).is_none()).collect();

    let (from, to) = (rules.board.name(origin), rules.board.name(end));
    let goes =
        if from == to { format!("it stays on {from}") } else { format!("it goes from {from} to {to}") };
    let takes = reach.taken.any().then(|| format!("takes {}", named(rules, setup, reach.taken)));
    let along = reach.along.iter().take(2).map(|&(sort, square)| {
        format!("brings the {} to {}", spaced(&rules.sort_name(sort)), rules.board.name(square))
    });
    let deeds: Vec<_> = [goes].into_iter().chain(takes).chain(along).collect();
    let others = setup.pieces().map(|(_, square, _)| square).filter(|&square| square != origin);
    let needed = others.collect::<SquareSet>() & !reach.taken;
    let needs = (reach.along.is_empty() && (1..=2).contains(&needed.count()))
        .then(|| format!(", thanks to {}", named(rules, setup, needed)));
    let likewise = if moves.len() > 1 { " Likewise in the other directions shown." } else { "" };
    let (rule, deeds) = (heading(&rules.statements[reach.rule].name), wording::list(&deeds, "and"));
    (picture, format!("{rule}: {deeds}{}.{likewise}", needs.unwrap_or_default()))
}

/// A move that puts the piece on the board; if there is one, a move that takes enemies by that.
fn placement(trial: &Trial, games: &[Sighting], must_take: bool) -> Option<(Picture, String)> {
    let (rules, layer) = (trial.rules(), trial.rules().layer_of(trial.sort));
    let enemies = |setup: &Setup| -> SquareSet {
        let all = setup.pieces().filter(|it| rules.owner(it.2.sort()) != rules.owner(trial.sort));
        all.map(|(_, square, _)| square).collect()
    };
    let placements = games.iter().filter_map(|Sighting { setup, made }| {
        let (family, after) = (&rules.families[made.action.family], &made.successor.setup);
        let is_placing = (family.kind.is_none() || family.is_drop) && family.card.is_none();
        let gained = is_placing.then(|| standing(after, trial.sort))?;
        let spot = gained.squares().find(|&square| setup.at(layer, square).is_none())?;
        Some((setup, spot, enemies(setup) & !enemies(after)))
    });
    let (setup, spot, taken) = placements
        .filter(|(.., taken)| taken.any() || !must_take)
        .min_by_key(|(setup, _, taken)| (!taken.any(), setup.pieces().count()))?;
    let name = rules.board.name(spot);
    if !taken.any() {
        return Some((picture(&trial.alone(spot)), format!("One that has been put on {name}.")));
    }
    let mut picture = picture(setup);
    (picture.dots, picture.rings) = (SquareSet::single(spot), taken.squares().collect());
    Some((picture, format!("Put on {name}, it takes {}.", named(rules, setup, taken))))
}
