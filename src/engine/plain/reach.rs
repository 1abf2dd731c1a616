//! What one piece can do in a position that need not be valid, whether or not the game would be over there.

use super::Plain;
use super::value::{Candidate, PieceEvent, Value, View};
use crate::board::{Square, SquareSet};
use crate::engine::{Action, Fault, Setup};
use crate::rules::{Event, MOVE, RuleId, Ruled, Rules, Sort};

/// A move that the paths and the `never` clauses allow.
#[derive(Clone)]
pub struct Reach {
    pub action: Action,
    /// The rule whose path allows it.
    pub rule: RuleId,
    /// The squares of what it captures; or else of the enemies that it removes or turns.
    pub taken: SquareSet,
    /// The other pieces that it moves, and where to.
    pub along: Vec<(Sort, Square)>,
    /// What the piece is afterwards, if it still stands where it went.
    pub becomes: Option<Sort>,
    /// The index of every ban that strikes it out.
    pub bans: Vec<usize>,
}

impl Plain {
    /// The moves of the piece of this sort on this square of the first board. It must be the mover's.
    pub fn reach(&self, setup: &Setup, sort: Sort, origin: Square) -> Result<Vec<Reach>, Fault> {
        let rules = &*self.rules;
        self.run(setup, |run| {
            let mut found = Vec::new();
            for movement in run.movements(setup, setup.actor, None, true)? {
                if !is_of(rules, &movement.it, sort, origin) {
                    continue;
                }
                for candidate in run.carry_out(setup, setup.actor, &movement)? {
                    let (mut reach, chosen) =
                        (Reach::of(rules, setup, &candidate, sort), Value::Move(candidate));
                    for (index, Ruled { rule, it }) in rules.bans.iter().enumerate() {
                        if run
                            .truth(it, View::new(setup, setup.actor, *rule).with(&mut None, MOVE, &chosen))?
                        {
                            reach.bans.push(index);
                        }
                    }
                    found.push(reach);
                }
            }
            Ok(found)
        })
    }

    /// The rules whose `never step` takes a move from that piece.
    pub fn hindrances(&self, setup: &Setup, sort: Sort, origin: Square) -> Result<Vec<RuleId>, Fault> {
        let rules = &*self.rules;
        self.run(setup, |run| {
            let (all, mut counts) = (&run.rules.never_stepped, Vec::new());
            for step_bans in [&all[..0]].into_iter().chain(all.chunks(1)) {
                run.step_bans = step_bans;
                let movements = run.movements(setup, setup.actor, None, true)?;
                counts.push(movements.iter().filter(|way| is_of(rules, &way.it, sort, origin)).count());
            }
            let hindering = all.iter().zip(&counts[1..]).filter(|&(_, &count)| count != counts[0]);
            Ok(hindering.map(|(step_ban, _)| step_ban.rule).collect())
        })
    }
}

fn is_of(rules: &Rules, action: &Action, sort: Sort, origin: Square) -> bool {
    let family = &rules.families[action.family];
    family.kind == Some(rules.kind_of(sort)) && !family.is_drop && action.origin == origin
}

impl Reach {
    fn of(rules: &Rules, setup: &Setup, candidate: &Candidate, sort: Sort) -> Self {
        let Candidate { action, rule, captured, events, successor, .. } = candidate;
        let is_enemy = |sort| rules.owner(sort) != Some(setup.actor);
        let is_lost = |event: &&PieceEvent| match event.event {
            Event::Removed => is_enemy(event.sort),
            Event::Changed => {
                let was = setup.at(rules.layer_of(event.sort), event.destination);
                let is_turned = was.is_some_and(|was| is_enemy(was.sort())) && !is_enemy(event.sort);
                is_turned && event.destination != action.destination
            }
            _ => false,
        };
        let is_along = |event: &&PieceEvent| event.cause.is_some() && event.origin != event.destination;
        Self {
            action: action.clone(),
            rule: *rule,
            taken: match &captured[..] {
                [] => events.iter().filter(is_lost).map(|event| event.destination).collect(),
                _ => captured.iter().map(|&(_, square)| square).collect(),
            },
            along: events.iter().filter(is_along).map(|event| (event.sort, event.destination)).collect(),
            becomes: successor.setup.at(rules.layer_of(sort), action.destination).map(|piece| piece.sort()),
            bans: Vec::new(),
        }
    }
}
