//! The named parts of a rules file, and which of them have a part in play.

use std::collections::HashSet;

use super::{cards::Edition, id::RuleId, model::Rules};
use crate::{problem::Span, syntax::tree::Standing};

/// Something with a name that can be held responsible.
#[derive(Debug)]
pub struct Statement {
    /// "rule", "invariant" and so on.
    pub what: String,
    pub name: String,
    pub sentence: String,
    /// Only rules have one.
    pub standing: Option<Standing>,
    pub is_amendment: bool,
    /// The first, for all but some cards.
    pub edition: Edition,
    pub priority: i32,
    /// Its name.
    pub span: Span,
    /// All of it.
    pub extent: Span,
    /// Its words and signs, with the values of the options that it names.
    pub meaning: String,
}

impl Statement {
    /// Whether it has a part in play only where something else uses it.
    fn is_helper(&self) -> bool {
        matches!(self.what.as_str(), "definition" | "path")
    }
    /// Whether it only looks on, and has no part in play.
    pub fn is_test(&self) -> bool {
        matches!(self.what.as_str(), "invariant" | "situation")
    }
}

impl Rules {
    /// The rules and settings, and the definitions and paths that they use.
    pub fn statements_in_play(&self) -> Vec<&Statement> {
        self.in_play_among(|_| true)
    }

    pub fn in_play_among(&self, is_wanted: impl Fn(&Statement) -> bool) -> Vec<&Statement> {
        let is_check = |statement: &Statement| {
            self.checks.iter().any(|check| self.statements[check.rule].span == statement.span)
        };
        let others = self.statements.iter().filter(|statement| !statement.is_test() && is_wanted(statement));
        self.with_what_they_use(
            others.filter(|statement| !statement.is_helper() || is_check(statement)).collect(),
        )
    }

    /// What the rules say, as far as these statements go, whatever their wording and order.
    pub fn meaning_among(&self, is_wanted: impl Fn(&Statement) -> bool) -> Vec<String> {
        let is_kept = |&rule: &RuleId| is_wanted(&self.statements[rule]);
        let names = |rules: Vec<RuleId>| {
            rules.into_iter().map(|rule| self.statements[rule].name.as_str()).collect::<Vec<_>>().join(" ")
        };
        let mut all = self.meaning_of_setup.clone();
        // Order counts only among these.
        all.push(names(self.duties_among(is_kept)));
        all.push(names(self.endings.iter().map(|ending| ending.rule).filter(is_kept).collect()));
        // The settings' own tokens are there already.
        let others =
            self.in_play_among(&is_wanted).into_iter().filter(|statement| statement.what != "setting");
        all.extend(others.map(|statement| statement.meaning.clone()));
        all.sort();
        all
    }

    /// The rule of each duty, as if there were no other rules than those kept. The duties of lasting rules are
    /// written out once for each such rule, so with fewer of them there are fewer rounds.
    fn duties_among(&self, is_kept: impl Fn(&RuleId) -> bool) -> Vec<RuleId> {
        let lasts: HashSet<_> = self.lasting_cards().map(|card| self.cards[card].rule).collect();
        let (lasting, mut duties): (Vec<_>, Vec<_>) =
            self.duties.iter().map(|duty| duty.rule).partition(|rule| lasts.contains(rule));
        let rivals: HashSet<_> = lasting.iter().copied().collect();
        let round = &lasting[..lasting.len() / rivals.len().max(1)];
        duties.extend(round.repeat(rivals.into_iter().filter(&is_kept).count()));
        duties.retain(is_kept);
        duties
    }

    /// These, and the definitions and paths that they use.
    pub fn with_what_they_use<'a>(&'a self, mut in_play: Vec<&'a Statement>) -> Vec<&'a Statement> {
        let is_new = |statement: &&Statement| !in_play.iter().any(|&known| std::ptr::eq(known, *statement));
        let mut unused: Vec<_> =
            self.statements.iter().filter(|statement| statement.is_helper()).filter(is_new).collect();
        let mut next = 0;
        while let Some(&user) = in_play.get(next) {
            let words: HashSet<_> = user.meaning.split(' ').collect();
            in_play.extend(unused.extract_if(.., |statement| words.contains(statement.name.as_str())));
            next += 1;
        }
        in_play
    }

    /// Equal for two sets of rules only if the clauses that need the game, and not just a position, say the same in both.
    pub fn meaning_of_hindsight(&self) -> std::collections::BTreeSet<&str> {
        let endings =
            self.endings.iter().chain(self.claims.iter().filter(|_| self.hindsight.asks_throughout));
        let rules = (endings.filter(|ending| ending.it.condition.looks_back()).map(|ending| ending.rule))
            .chain(self.hindsight.bans.iter().map(|&ban| self.bans[ban].rule))
            .chain(self.long_draws.iter().map(|draw| draw.rule));
        let rules = rules.map(|rule| &self.statements[rule]).collect();
        self.with_what_they_use(rules).into_iter().map(|statement| statement.meaning.as_str()).collect()
    }

    /// Whether this is an amendment in an ancestor's file.
    pub fn is_inherited_amendment(&self, rule: &Statement) -> bool {
        rule.is_amendment && !self.is_own(&rule.span)
    }
}
