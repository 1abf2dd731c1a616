//! Where to look when an invariant fails, and how to mend it.

use super::coverage;
use super::property::Property;
use crate::engine::Setup;
use crate::problem::Span;
use crate::rules::Subject;
use crate::variant::{Rule, Variant};

/// A longer list would point at nothing.
const MOST_SUSPECTS: usize = 5;

/// The rules of the variant's own file that make a difference in any of these positions.
pub fn suspects<'a>(variant: &Variant, setups: impl IntoIterator<Item = &'a Setup>) -> Vec<Rule> {
    let (rules, mut acting) = (variant.model(), Vec::new());
    for hits in setups.into_iter().filter_map(|setup| variant.plain_evaluator().cover(setup, 1).ok()) {
        acting
            .extend(coverage::acting(variant, &hits).filter(|&id| rules.is_own(&rules.statements[id].span)));
    }
    acting.sort();
    acting.dedup();
    if acting.len() > MOST_SUSPECTS {
        Vec::new()
    } else {
        acting.into_iter().map(|id| variant.rule(id)).collect()
    }
}

impl Property {
    /// For a failure that has no place of its own.
    pub(super) fn span(self, variant: &Variant) -> &Span {
        let rules = variant.model();
        let rule = match self {
            Self::Declared(index) => Some(rules.invariants[index].rule),
            Self::HasResult => rules.no_move_endings.last().map(|ending| ending.rule),
            _ => None,
        };
        rule.map_or(&rules.span, |rule| &rules.statements[rule].span)
    }

    pub(super) fn is_inherited(self, variant: &Variant) -> bool {
        matches!(self, Self::Declared(_)) && !variant.model().is_own(self.span(variant))
    }

    /// For a failure that brings no advice of its own.
    pub(super) fn advice(self, variant: &Variant) -> String {
        let advice = match self {
            Self::Declared(_) => return self.advice_on_declared(variant),
            Self::RulesRun => {
                "Try the position with the command below, which names the rule that goes wrong."
            }
            Self::StaysValid => {
                "Forbid that move, or have it change the piece. If the position is fine in your game, remove or \
                 replace the rule that refuses it."
            }
            Self::HasResult => {
                "Say what happens then, in a rule: `with no move { draw }` or `with no move { mover loses }`."
            }
            Self::UniqueText => {
                "Let only one of them be possible, or tell them apart: with `land` on the way, or with a class of \
                 move that has its own `write`."
            }
            Self::MovesReadBack => "Give the `write` line of this class of move other signs.",
            Self::ReadsBack => {
                "Give each piece and tag a letter or sign of its own. If they have, this is a fault in overrule: \
                 please report it."
            }
            Self::Agreement => "This is a fault in overrule, and not in your rules: please report it.",
            Self::TriggerOrder => {
                "Say which comes first: write `rule LATER house after EARLIER`, or give one of them a `priority`."
            }
            Self::RollsHidden => "Roll in one action, and let the player choose in the next.",
        };
        advice.to_owned()
    }

    fn advice_on_declared(self, variant: &Variant) -> String {
        let name = self.name_and_sentence(variant).0;
        let mending = match self.claim(variant).map(|claim| claim.subject) {
            Some(Subject::Mirror { .. }) => {
                "Look for a rule that names a player, a square or a direction such as `north`, and so treats the \
                 two sides differently."
            }
            _ => "Change the rule that lets this happen.",
        };
        let otherwise = match self.is_inherited(variant) {
            true => format!("If your game is meant to be so, write `remove invariant {name}` in your rules."),
            false => "If your game is meant to be so, change the invariant.".to_owned(),
        };
        let cards = match variant.model().dealt_cards().is_empty() {
            true => String::new(),
            false => format!(" If just one card is meant to break it, write `suspend {name}` in that card."),
        };
        format!("{mending} {otherwise}{cards}")
    }
}
