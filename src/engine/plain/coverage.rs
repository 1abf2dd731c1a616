//! Counts what each part of the rules does in a position.

use index_vec::{Idx, IndexVec, index_vec};
use std::collections::{BTreeMap, BTreeSet};

use super::value::{Scope, View};
use super::world::World;
use super::{Outcome, Plain, Run, legal};
use crate::rules::{Effect, Expr, Ruled, SiteId};
use crate::{board::Bits, engine::Question, engine::action::Action, engine::boards::on_board};
use crate::{engine::fault::Fault, engine::position::Setup};

/// For each site: how often it came out no, and how often yes or took effect.
pub type Hits = IndexVec<SiteId, [u64; 2]>;

pub fn add_hits<I: Idx>(totals: &mut IndexVec<I, [u64; 2]>, more: IndexVec<I, [u64; 2]>) {
    totals.resize(totals.len().max(more.len()), [0; 2]);
    totals.iter_mut().zip(more).for_each(|(total, [no, yes])| *total = [total[0] + no, total[1] + yes]);
}

/// The ways to move that were followed. They count only once they turn out to give a legal move.
#[derive(Default)]
pub struct Ways {
    /// By the paths that are being walked.
    pub walked: Vec<SiteId>,
    /// For each movement, by the paths that gave it.
    gave: BTreeMap<Action, BTreeSet<SiteId>>,
}

impl Ways {
    /// One piece's path, which began after so many ways, has given these movements.
    pub fn credit(&mut self, earlier: usize, movements: &[Ruled<Action>]) {
        let sites: BTreeSet<_> = self.walked.drain(earlier..).collect();
        for movement in movements.iter().filter(|_| !sites.is_empty()) {
            self.gave.entry(movement.it.clone()).or_default().extend(&sites);
        }
    }
}

impl Plain {
    /// Asks the rules all that a player could ask of a position. Of an invalid one, that is only why.
    pub fn cover(&self, setup: &Setup, occurrences: i32) -> Result<Hits, Fault> {
        let mut hits = index_vec![[0; 2]; self.rules.sites.len()];
        for (board, view) in setup.views() {
            let counted = self.run(&view, |run| {
                (run.hits, run.occurrences) = (Some(hits), occurrences);
                run.cover(&view)?;
                Ok(run.hits.take().unwrap_or_default())
            });
            hits = on_board(board, counted)?;
        }
        Ok(hits)
    }

    /// The sites that take effect in one legal action: its ways, its effects, and those within the bans.
    pub fn deeds(&self, setup: &Setup, action: &Action) -> Result<Vec<SiteId>, Fault> {
        self.run_on(setup, action, |run, setup, action| {
            (run.hits, run.origins) =
                (Some(index_vec![[0; 2]; run.rules.sites.len()]), Bits::single(action.origin));
            run.movements(setup, setup.actor, None, false)?;
            let candidate = run.replay(setup, action)?;
            run.ban(&candidate, setup, setup.actor)?;
            run.cover_moves(&vec![candidate]);
            let hits = run.hits.take().unwrap_or_default();
            Ok(hits.indices().filter(|&site| hits[site][1] > 0).collect())
        })
    }
}

impl Run<'_> {
    pub(super) fn hit(&mut self, site: SiteId, outcome: bool) {
        if let Some(hits) = &mut self.hits {
            hits[site][usize::from(outcome)] += 1;
        }
    }

    /// Notes `effect`, which comes next, in those worlds in which it will touch something.
    pub(super) fn note_deed(
        &mut self,
        site: SiteId,
        effect: &Effect,
        mut worlds: Vec<World>,
        scope: Scope,
    ) -> Outcome<Vec<World>> {
        if self.hits.is_some() {
            let touches = effect.touches(self.rules);
            for world in &mut worlds {
                if self.uncounted(|run| run.truth(&touches, scope.on(&world.setup)))? {
                    world.deeds.push(site);
                }
            }
        }
        Ok(worlds)
    }

    /// What is done in a move that is forbidden, or only imagined, has not been done.
    fn cover_moves(&mut self, legal: &legal::Moves) {
        for candidate in legal {
            let movement = Action { choices: Default::default(), ..candidate.action.clone() };
            let ways = self.ways.gave.remove(&movement).unwrap_or_default();
            ways.iter().chain(&candidate.deeds).for_each(|&site| self.hit(site, true));
        }
    }

    fn uncounted<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let hits = self.hits.take();
        let result = work(self);
        self.hits = hits;
        result
    }

    fn cover(&mut self, setup: &Setup) -> Outcome<()> {
        let rules = self.rules;
        let mut is_valid = true;
        for index in 0..rules.requirements.len() {
            is_valid &= self.ask(setup, Question::Requirement(index))?;
        }
        if !is_valid || self.ending(setup)?.is_some() {
            return Ok(());
        }
        self.cover_nevers(setup)?;
        let legal = self.legal(setup, setup.actor)?;
        self.cover_moves(&legal);
        if legal.is_empty() {
            for index in 0..rules.no_move_endings.len() {
                if self.ask(setup, Question::NoMoveEnding(index))? {
                    return Ok(());
                }
            }
        }
        let mut questions = Question::all(rules).into_iter().filter(|question| {
            !matches!(question, Question::Ending(_) | Question::NoMoveEnding(_) | Question::Requirement(_))
        });
        questions.try_for_each(|question| self.ask(setup, question).map(drop))
    }

    /// A `never` clause has done something if it covers a piece that could otherwise move, or be captured.
    fn cover_nevers(&mut self, setup: &Setup) -> Outcome<()> {
        let rules = self.rules;
        if rules.never_moved.is_empty() && rules.never_captured.is_empty() {
            return Ok(());
        }
        let movements = self.uncounted(|run| run.movements(setup, setup.actor, None, false))?;
        for (clauses, is_captured) in [(&rules.never_moved, false), (&rules.never_captured, true)] {
            for Ruled { rule, it } in clauses {
                let covered = self.description(it, View::new(setup, setup.actor, *rule))?;
                let is_stopped = |Ruled { it: action, .. }: &Ruled<Action>| {
                    let layer = rules.families[action.family].kind.map(|kind| rules.kinds[kind].layer);
                    let squares = if is_captured { action.captured } else { Bits::single(action.origin) };
                    squares.squares().any(|square| {
                        layer
                            .and_then(|layer| setup.at(layer, square))
                            .is_some_and(|piece| covered.fits(piece.sort(), square))
                    })
                };
                if let Expr::Probe(site, _) = it {
                    self.hit(*site, movements.iter().any(is_stopped));
                }
            }
        }
        Ok(())
    }
}
