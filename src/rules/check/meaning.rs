//! What the rules say, whatever their wording and order: the stuff of a fingerprint.

use std::collections::HashMap;

use super::{Checker, setting};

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
        all.extend((self.rules.layers.len() > 1).then(|| self.rules.layers.raw.join(" ")));
        self.rules.meaning_of_setup = all;
        self.rules.meaning = self.rules.meaning_among(|_| true);
    }
}
