//! The effects of a move that a condition held back, and what decided that.

use super::trace::Note;
use super::value::View;
use super::{Outcome, Run};
use crate::engine::fact::{Fact, Placed};
use crate::rules::{Effect, Event, Expr, KindId, Part, Role, RuleId, SiteId};

#[derive(Default)]
pub struct HeldBack {
    last_test: Option<SiteId>,
    /// What would have changed a piece, in a rule that had set to work.
    pub changes: Vec<(RuleId, Note)>,
    pub others: Vec<(RuleId, Note)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unchanged {
    /// What did not happen to it.
    Piece(Placed, Event),
    NotPlaced(KindId),
}

impl Run<'_> {
    pub(super) fn note_test(&mut self, site: SiteId) {
        if let Some(notes) = self.held_back.as_mut().filter(|_| self.rules.sites[site].role == Role::Test) {
            notes.last_test = Some(site);
        }
    }

    /// Asks whether `effects` are to run, and notes them if they are not.
    pub(super) fn admits(
        &mut self,
        condition: &Expr,
        effects: &[Effect],
        is_trigger: bool,
        view: View,
    ) -> Outcome<bool> {
        self.held_back.iter_mut().for_each(|notes| notes.last_test = None);
        let holds = self.truth(condition, view)?;
        let Some(mut notes) = self.held_back.take_if(|_| !holds && self.hypotheses == 0) else {
            return Ok(holds);
        };
        if let Some(test) = notes.last_test.take() {
            // What was never run need not make sense.
            let changes: Vec<_> =
                effects.iter().flat_map(|effect| self.unchanged(effect, view).unwrap_or_default()).collect();
            let (mut list, mut new) = (&mut notes.others, Vec::new());
            if changes.is_empty() {
                for effect in effects {
                    Part::Effect(effect).walk(|part| {
                        if let Part::Effect(&Effect::Probe(effect)) = part {
                            new.push(Note::Undone { effect, test });
                        }
                        true
                    });
                }
            } else {
                let fact = self.fact(condition, view).unwrap_or(Fact::NONE);
                new.extend(changes.into_iter().map(|change| Note::Unchanged(change, fact.clone())));
                list = if is_trigger { list } else { &mut notes.changes };
            }
            for note in new.into_iter().map(|note| (view.scope.rule, note)) {
                list.extend((!list.contains(&note)).then_some(note));
            }
        }
        self.held_back = Some(notes);
        Ok(false)
    }

    fn unchanged(&mut self, effect: &Effect, view: View) -> Outcome<Vec<Unchanged>> {
        let (pieces, event) = match effect {
            Effect::Move(_, pieces, _) | Effect::Swap(pieces, _) => (pieces, Event::Moved),
            Effect::Take(event, pieces) => (pieces, *event),
            Effect::Become { pieces, .. } => (pieces, Event::Changed),
            Effect::Place { kind, .. } => return Ok(vec![Unchanged::NotPlaced(self.kind(kind, view)?)]),
            _ => return Ok(Vec::new()),
        };
        let found = self.pieces(pieces, view)?.into_iter();
        Ok(found.map(|(_, sort, square)| Unchanged::Piece((sort, square), event)).collect())
    }
}
