//! Holds the circuit to the plain evaluator. The circuit is that for any position, with its inputs fixed to one.

use std::rc::Rc;

use super::refinement::{Answer, Refinement};
use super::selection::{Detail, Selection};
use super::{circuit::Bit, goal::Stage, legal::Move, position::Room, sets::Squares, state::State};
use crate::board::{Bits, SquareSet};
use crate::engine::{Action, Evaluator, Fault, Made, Question, Setup, Wanted};
use crate::rules::{Ruled, Rules, Subject};
use crate::{engine::plain::Plain, notation};

/// For each thing that is compared, and for all of them.
const WORK: u64 = 10_000_000;
const ALL_WORK: u64 = 100_000_000;

/// In what the circuit differs from the plain evaluator about the first board of a position, if in anything;
/// and how many things it could not settle there.
pub fn disagreement(rules: &Rules, plain: &Plain, setup: &Setup) -> Result<(Option<String>, usize), Fault> {
    if super::Obstacle::foreseen(rules).is_some() {
        return Ok((None, 1));
    }
    let boards =
        setup.boards().flat_map(|board| board.memories.iter().flatten().map(|kept| &**kept).chain([board]));
    let room = Room {
        cards: boards.clone().flat_map(|board| &board.zones).map(Vec::len).max().unwrap_or(0),
        in_force: boards.map(|board| board.in_force.len()).max().unwrap_or(0),
    };
    let stage = &Stage::with_room(rules, None, setup.actor, room);
    let (encoder, circuit, scope) = (&stage.encoder, &stage.encoder.circuit, &stage.scope);
    let is = |state: &State, setup: &Setup| {
        let constant = State::constant(rules, setup);
        circuit.and(encoder.same_state(state, &constant), encoder.same_move_numbers(state, &constant))
    };

    // A third occurrence tries the claims. Where it would end the game, there would be no moves left to compare.
    let ends_at = |count| {
        Vec::from_iter(
            (0..rules.endings.len()).map(|index| plain.answer(setup, Question::Ending(index), count)),
        )
    };
    let occurrences = if ends_at(3) == ends_at(1) { 3 } else { 1 };

    // Each says in words what it is about, and whether its circuit should be able to hold.
    let mut checks: Vec<(String, Bit, bool)> = Vec::new();
    for question in Question::all(rules) {
        let (condition, answer) = (question.condition(rules), plain.answer(setup, question, occurrences)?);
        let (what, holds) =
            (format!("the rule `{}`", rules.statements[condition.rule].name), encoder.ask(&condition, scope));
        checks.extend([(what.clone(), holds, answer), (what, !holds, !answer)]);
    }
    let (legal, findings) = (plain.select(setup, Wanted::All)?, plain.audit(setup)?.findings);
    let moves: Vec<_> = rules.families.indices().map(|family| stage.any_move(family, scope)).collect();
    let legally = |chosen: &Rc<Move>, holds: Bit| {
        chosen.course.and(encoder, || circuit.and(holds, encoder.is_legal(chosen, scope)))
    };
    for (family, (chosen, selection)) in moves.iter().enumerate() {
        let mut known = Vec::new();
        for Made { action, successor, .. } in legal.iter().filter(|made| made.action.family == family) {
            let outcome = [
                is(&chosen.successor, &successor.setup),
                circuit.same(chosen.ends_turn, successor.ends_turn.into()),
            ];
            // Chance may go another way in the circuit.
            let outcome =
                if successor.setup.chance == setup.chance { circuit.all(outcome) } else { Bit::TRUE };
            known.push(circuit.and(is_action(stage, chosen, selection, action), outcome));
            checks.push((
                format!("the move {}", notation::move_text(rules, action)),
                legally(chosen, known[known.len() - 1]),
                true,
            ));
        }
        let rule = &rules.statements[rules.families[family].paths[0].rule].name;
        checks.push((
            format!("a further move by the rule `{rule}`"),
            legally(chosen, !circuit.any(known)),
            false,
        ));
    }
    for (invariant @ Ruled { rule, it: claim }, finding) in rules.invariants.iter().zip(findings) {
        let somewhere = |holds: &dyn Fn(Option<&Rc<Move>>) -> Bit| match claim.subject {
            Subject::Move => {
                circuit.any(moves.iter().map(|(chosen, _)| legally(chosen, holds(Some(chosen)))))
            }
            _ => holds(None),
        };
        if claim.subject != Subject::Game {
            let what = format!("the invariant `{}`", rules.statements[*rule].name);
            checks.push((
                what.clone(),
                somewhere(&|chosen| stage.holds(&claim.given, *rule, chosen, scope)),
                finding.applied > 0,
            ));
            checks.push((
                what,
                somewhere(&|chosen| stage.breaks(invariant, chosen, scope)),
                finding.violation.is_some(),
            ));
        }
    }

    let here = circuit.and(is(stage.state(), setup), encoder.equals(&encoder.occurrences, occurrences));
    let here = match Refinement::new(encoder, here, None).run(&[], &|| false, &mut |_| false) {
        Answer::Model(here, _) => here,
        Answer::GaveUp(super::Obstacle::Declined { .. }) => return Ok((None, checks.len())),
        _ => return Ok((Some("whether there is such a position".to_owned()), 0)),
    };
    let (mut unsettled, end) = (0, circuit.work() + ALL_WORK);
    for (what, goal, is_expected) in checks {
        let deadline = end.min(circuit.work() + WORK);
        encoder.limit(WORK, WORK * 2);
        match Refinement::new(encoder, goal, Some(&here)).run(
            &[],
            &|| circuit.work() > deadline || encoder.is_tired(),
            &mut |_| false,
        ) {
            Answer::Impossible if is_expected => return Ok((Some(what), unsettled)),
            Answer::Model(_, None) if !is_expected => return Ok((Some(what), unsettled)),
            Answer::Impossible | Answer::Model(_, None) => {}
            Answer::Model(..) | Answer::GaveUp(_) => unsettled += 1,
        }
    }
    Ok((None, unsettled))
}

/// All but the route, which no rule can see.
fn is_action(stage: &Stage, chosen: &Move, selection: &Selection, action: &Action) -> Bit {
    let (circuit, rules) = (&stage.encoder.circuit, stage.scope.side.rules);
    let end = |square| {
        if rules.families[action.family].kind.is_some() {
            SquareSet::single(square)
        } else {
            SquareSet::EMPTY
        }
    };
    let ends = [(&chosen.origin, action.origin), (&chosen.destination, action.destination)];
    let ends =
        ends.map(|(squares, square)| squares.same(circuit, &Squares::constant(&rules.board, end(square))));
    let mut missing = action.captured.count() as usize + action.choices.len();
    let details = selection.details().into_iter().filter_map(|(detail, bit)| {
        let is_there = match detail {
            Detail::Captured(square) => action.captured.has(square),
            Detail::Choice(earlier, pick) => {
                action.choices.get(earlier).is_some_and(|choice| choice.pick == pick)
            }
            _ => return None,
        };
        missing -= usize::from(is_there);
        Some(if is_there { bit } else { !bit })
    });
    let details = circuit.all(details.collect::<Vec<_>>());
    circuit.all(ends.into_iter().chain([details, (missing == 0).into()]))
}
