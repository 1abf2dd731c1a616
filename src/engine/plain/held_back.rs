//! The effects of a move that a condition held back, and the test that did it.

use super::value::View;
use super::{Outcome, Run};
use crate::rules::{Effect, Event, Expr, Part, Role, RuleId, SiteId};

#[derive(Default)]
pub struct HeldBack {
    /// The test that was asked last, and the pieces that it found.
    last_test: Option<(SiteId, Vec<String>)>,
    /// What would have changed a piece, in a rule that had set to work.
    pub changes: Vec<(RuleId, String)>,
    pub others: Vec<(RuleId, String)>,
}

impl Run<'_> {
    fn piece_names(&mut self, pieces: &Expr, view: View) -> Outcome<Vec<String>> {
        let found = self.pieces(pieces, view)?.into_iter();
        Ok(found.map(|(_, sort, square)| self.rules.piece_name(sort, square)).collect())
    }

    pub(super) fn note_test(&mut self, site: SiteId, test: &Expr, view: View) -> Outcome<()> {
        if self.held_back.is_some() && self.rules.sites[site].role == Role::Test {
            let asked = if let Expr::Not(inner) = test { inner } else { test };
            let found = match if let Expr::Some(squares) = asked { squares } else { asked } {
                Expr::SquaresOf(pieces) => self.piece_names(pieces, view)?,
                _ => Vec::new(),
            };
            self.held_back.get_or_insert_default().last_test = Some((site, found));
        }
        Ok(())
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
        let quoted = |site: SiteId| crate::text::one_line(self.rules.sites[site].span.text());
        if let Some((test, found)) = notes.last_test.take() {
            let cause = match found.is_empty() {
                true => format!("by the test `{}`", quoted(test)),
                false => format!("because of {}", found.join(" and ")),
            };
            let mut sites = Vec::new();
            for effect in effects {
                Part::Effect(effect).walk(|part| {
                    sites.extend(if let Part::Effect(&Effect::Probe(site)) = part {
                        Some(quoted(site))
                    } else {
                        None
                    });
                    true
                });
            }
            let rule = view.scope.rule;
            // What was never run need not make sense.
            let changes: Vec<_> =
                effects.iter().flat_map(|effect| self.unchanged(effect, view).unwrap_or_default()).collect();
            let (list, texts) = match changes.is_empty() {
                true => {
                    (&mut notes.others, sites.iter().map(|text| format!("`{text}` is not done")).collect())
                }
                false => (if is_trigger { &mut notes.others } else { &mut notes.changes }, changes),
            };
            for note in texts.into_iter().map(|text| (rule, format!("{text}, {cause}"))) {
                list.extend((!list.contains(&note)).then_some(note));
            }
        }
        self.held_back = Some(notes);
        Ok(false)
    }

    /// What is so of each piece that an effect would have changed.
    fn unchanged(&mut self, effect: &Effect, view: View) -> Outcome<Vec<String>> {
        let (pieces, fate) = match effect {
            Effect::Move(_, pieces, _) | Effect::Swap(pieces, _) => (pieces, "stays"),
            Effect::Take(Event::Captured, pieces) => (pieces, "is not captured"),
            Effect::Take(_, pieces) => (pieces, "is not removed"),
            Effect::Become { pieces, .. } => (pieces, "does not change"),
            Effect::Place { kind, .. } => {
                return Ok(vec![format!("no {} is placed", self.rules.kinds[self.kind(kind, view)?].name)]);
            }
            _ => return Ok(Vec::new()),
        };
        Ok(self.piece_names(pieces, view)?.into_iter().map(|piece| format!("{piece} {fate}")).collect())
    }
}
