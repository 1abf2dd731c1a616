//! Compares a position with its mirror image, in which the two players have changed places.

use std::collections::HashSet;

use super::property::Violation;
use crate::board::{Bits, SquareSet, Vector};
use crate::engine::{Action, Enactment, Fault, Question, Setup};
use crate::rules::{EDGES, Rules};
use crate::{notation, variant::Variant};

pub fn asymmetry(
    variant: &Variant,
    setup: &Setup,
    legal: &[Action],
    files: bool,
    ranks: bool,
) -> Result<Option<Violation>, Fault> {
    let (rules, evaluator) = (variant.model(), variant.evaluator());
    let mirror = |setup: &Setup| {
        Setup::of_boards(setup.boards().map(|board| mirrored(rules, board, files, ranks)).collect())
    };
    let image = mirror(setup);
    let violation = |action: Option<&Action>, what: &str| {
        let detail = format!(
            "the two sides are not treated alike: the mirror image with the colours swapped, {}, {what}",
            notation::position_text(rules, &image)
        );
        Ok(Some(Violation::new(action.cloned(), detail)))
    };
    if !variant.is_valid(&image) {
        return violation(None, "is not valid");
    }
    // Which player begins a new move number is no matter of symmetry.
    let unnumbered = |setup: Setup| {
        Setup::of_boards(
            setup
                .into_boards()
                .into_iter()
                .map(|mut board| {
                    board.move_number = 0;
                    board
                })
                .collect(),
        )
    };
    let theirs = evaluator.legal(&image)?;
    let successors = theirs.iter().map(|action| Ok(unnumbered(evaluator.play(&image, action)?.setup)));
    let successors = successors.collect::<Result<HashSet<_>, Fault>>()?;
    for action in legal {
        if !successors.contains(&unnumbered(mirror(&evaluator.play(setup, action)?.setup))) {
            return violation(Some(action), "has no move that does the same");
        }
    }
    if theirs.len() != legal.len() {
        return violation(None, &format!("has {} moves, not {}", theirs.len(), legal.len()));
    }
    let mut in_check: Vec<_> =
        variant.players_in_check(setup)?.into_iter().map(|(board, player)| (board, 1 - player)).collect();
    in_check.sort_unstable();
    if in_check != variant.players_in_check(&image)? {
        return violation(None, "differs in who is in check");
    }
    if !variant.all_acting(setup)?.into_iter().map(|player| 1 - player).eq(variant.all_acting(&image)?) {
        return violation(None, "differs in who picks the next action");
    }
    let reversed =
        variant.ending(setup, 1)?.map(|ending| ending.result.rsplit('-').collect::<Vec<_>>().join("-"));
    // Where two endings hold at once the first counts, and that is a matter of their order.
    let mut endings = 0;
    for ((_, view), index) in
        setup.views().flat_map(|view| (0..rules.endings.len()).map(move |index| (view.clone(), index)))
    {
        endings += u32::from(evaluator.answer(&view, Question::Ending(index), 1)?);
    }
    if endings < 2 && reversed != variant.ending(&image, 1)?.map(|ending| ending.result) {
        return violation(None, "does not have the opposite result");
    }
    Ok(None)
}

pub fn mirrored(rules: &Rules, setup: &Setup, files: bool, ranks: bool) -> Setup {
    let opposite = |sort| rules.sort(rules.kind_of(sort), 1 - rules.owner_of(sort));
    let mut image = Setup::empty(rules);
    for (layer, square, piece) in setup.pieces() {
        *image.cell(layer, rules.board.mirror(square, files, ranks)) = Some(
            piece
                .changed_to(opposite(piece.sort()))
                .with_below(piece.below().iter().copied().map(opposite).collect()),
        );
    }
    for (id, (mark, &squares)) in rules.marks.iter().zip(&setup.marks).enumerate() {
        let squares = rules.board.mirror_all(squares, files, ranks);
        let (id, squares) =
            mark.edge.map_or((id, squares), |way| mirrored_edges(rules, id, way, squares, [files, ranks]));
        image.marks[id] = squares;
    }
    image.zones.clone_from(&setup.zones);
    rules.zones.iter().for_each(|zone| image.zones[zone.cells.clone()].reverse());
    image.in_force = setup.in_force.iter().map(|it| Enactment { holder: 1 - it.holder, ..*it }).collect();
    let mirrored_memory = |kept: &Setup| mirrored(rules, kept, files, ranks).remembered_part(rules).into();
    image.memories = setup.memories.iter().map(|kept| kept.as_deref().map(mirrored_memory)).collect();
    image.chance = setup.chance;
    image.pockets = setup.pockets.indices().map(|sort| setup.pockets[opposite(sort)]).collect();
    image.counters.clone_from(&setup.counters);
    rules.counters.iter().for_each(|counter| image.counters[counter.cells.clone()].reverse());
    (image.actor, image.clock, image.move_number) = (1 - setup.actor, setup.clock, setup.move_number);
    image
}

/// The mark that keeps the edges which lead from `starts`, once their way is mirrored, and its squares.
fn mirrored_edges(
    rules: &Rules,
    mark: usize,
    way: Vector,
    starts: SquareSet,
    [files, ranks]: [bool; 2],
) -> (usize, SquareSet) {
    let image = Vector(if files { -way.0 } else { way.0 }, if ranks { -way.1 } else { way.1 });
    let index =
        |way: Vector| EDGES.iter().position(|&edge| edge == way || edge == way.reversed()).unwrap_or(0);
    let ends = starts.squares().filter_map(|start| rules.board.step(start, image)).collect();
    (mark - index(way) + index(image), if EDGES.contains(&image) { starts } else { ends })
}
