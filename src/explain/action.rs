//! Why a card, or another action that moves no piece, is not on offer.

use super::{Explanation, fact};
use crate::problem::{Error, wording};
use crate::{notation::Meaning, rules::BoardId, text::one_line, variant::Game};

const MOST_LISTED: usize = 6;

impl Game {
    pub(super) fn explain_action(&self, name: &str, text: &str) -> Result<Explanation, Error> {
        let (variant, rules) = (&self.variant, self.variant.model());
        let board = Meaning::of(rules, text).board.unwrap_or(BoardId::FIRST);
        let (setup, mut closures) = (self.setup.seen_from(board), Vec::new());
        let families: Vec<_> =
            rules.families.indices().filter(|&family| rules.families[family].name == name).collect();
        for &family in &families {
            closures.push(variant.checked(variant.plain_evaluator().closure(&setup, family))?);
        }
        let mut rule = rules.families[families[0]].paths[0].rule;
        // Of several ways to play it, the one that comes nearest is the one to speak of.
        let nearest = closures
            .into_iter()
            .collect::<Option<Vec<_>>>()
            .and_then(|all| all.into_iter().min_by_key(|closure| std::cmp::Reverse(closure.passed)));
        let (evidence, steps) = match nearest {
            Some(closure) => {
                let span = &rules.sites[closure.site].span;
                rule = rules.statements.position(|statement| statement.extent.contains(span)).unwrap_or(rule);
                (
                    format!("`{}` does not hold for {name}", one_line(span.text())),
                    self.in_words(closure.steps, board),
                )
            }
            None => {
                let mut legal = self.actions()?;
                legal.retain(|action| families.contains(&action.family));
                let mut texts = self.texts(&legal);
                if texts.len() > MOST_LISTED {
                    texts.splice(MOST_LISTED.., [format!("in {} more ways", legal.len() - MOST_LISTED)]);
                }
                let rest = if texts.is_empty() {
                    "nor can it be played in another way now".to_owned()
                } else {
                    format!("it can be played as {}", wording::list(&texts, "or"))
                };
                (
                    format!(
                        "{name} does not offer these choices, or a rule keeps their pieces from being moved or captured; {rest}"
                    ),
                    Vec::new(),
                )
            }
        };
        let explanation =
            Explanation::new(Some(false), format!("{text} is not legal."), Some(variant.rule(rule)));
        Ok(Explanation { facts: vec![fact(&rules.statements[rule].name, evidence)], steps, ..explanation })
    }
}
