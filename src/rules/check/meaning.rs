//! What the rules say, whatever their wording and order: the stuff of a fingerprint.

use std::collections::HashMap;

use super::{Checker, setting};
use crate::rules::id::RuleId;

impl Checker<'_> {
    /// Notes what each statement says, so that two readings can be told apart whatever their wording.
    pub(super) fn record_meaning(&mut self, settings: &setting::Settings) {
        let options: HashMap<_, _> = self.rules.options.iter().map(|option| (&option.name, option)).collect();
        let spelt = |tokens: &[String]| {
            let word = |token: &String| match options.get(token) {
                Some(option) => format!("{token}={}", option.value),
                None => token.clone(),
            };
            tokens.iter().map(word).collect::<Vec<_>>().join(" ")
        };
        let mut all: Vec<_> = settings.iter().map(|setting| spelt(&setting.item.tokens)).collect();
        for (id, declaration) in &self.merged.in_force {
            let meaning = spelt(&declaration.tokens);
            if let Some(&statement) = self.statement_of.get(id) {
                self.rules.statements[statement].meaning.clone_from(&meaning);
            }
            if !self.statement_of.contains_key(id) && self.merged.entries[*id].within.is_none() {
                all.push(meaning);
            }
        }
        // Order counts only among these.
        let names = |rules: &mut dyn Iterator<Item = RuleId>| {
            rules.map(|rule| self.rules.statements[rule].name.as_str()).collect::<Vec<_>>().join(" ")
        };
        all.push(names(&mut self.rules.duties.iter().map(|duty| duty.rule)));
        all.push(names(&mut self.rules.endings.iter().map(|ending| ending.rule)));
        all.extend((self.rules.layers.len() > 1).then(|| self.rules.layers.raw.join(" ")));
        [self.rules.meaning, self.rules.unamended_meaning] = [true, false].map(|has_amendments| {
            let in_play = self.rules.in_play_among(|statement| has_amendments || !statement.is_amendment);
            // The settings' own tokens are there already.
            let others = in_play.into_iter().filter(|statement| statement.what != "setting");
            let mut all: Vec<_> = all.iter().chain(others.map(|it| &it.meaning)).cloned().collect();
            all.sort();
            all
        });
    }
}
