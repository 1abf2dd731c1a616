//! Writes a game as PGN, with moves in their canonical text.

use crate::{Error, Variant, notation};

impl Variant {
    /// A record of `moves` from a position, which names this variant, its options and its
    /// [fingerprint](Self::fingerprint), and which [`Replay`](crate::Replay) reads back.
    pub fn record(&self, position: Option<&str>, moves: &str) -> Result<String, Error> {
        let (rules, mut game) = (self.model(), self.position(position.unwrap_or("start"))?);
        // A new deal is shorter as its seed, and then does not show the decks.
        let dealt = format!("start seed={}", game.setup.chance.seed);
        let is_dealt = rules.has_chance && self.position(&dealt).is_ok_and(|new| new.setup == game.setup);
        let (seed, first) = (
            is_dealt.then(|| game.setup.chance.seed.to_string()),
            (!is_dealt && game.setup != *self.start_setup()).then(|| game.position()),
        );
        let (mut words, mut round) = (Vec::new(), game.setup.move_number - 1);
        for span in notation::split_moves(moves) {
            let is_opening = game.begins_turn && game.setup.actor == rules.first && rules.boards.len() == 1;
            let text = notation::move_text(rules, &game.play_one(&span)?);
            let dots = if is_opening {
                Some(".")
            } else {
                (words.is_empty() && rules.boards.len() == 1).then_some("...")
            };
            round = round.saturating_add(dots.is_some().into());
            words.push(dots.map_or(text.clone(), |dots| format!("{round}{dots}\u{a0}{text}")));
        }
        let (result, options) = (game.result()?, self.changed_options().join(" "));
        let tags = [
            ("Event", Some("?".to_owned())),
            ("Variant", Some(self.name().to_owned())),
            ("Options", (!options.is_empty()).then_some(options)),
            ("Rules", Some(self.fingerprint())),
            ("Seed", seed),
            ("SetUp", first.as_ref().map(|_| "1".to_owned())),
            ("FEN", first),
            ("Result", Some(result.clone())),
        ];
        let tags: String =
            tags.into_iter().filter_map(|(name, value)| Some(format!("[{name} \"{}\"]\n", value?))).collect();
        words.push(result);
        Ok(format!("{tags}\n{}\n", crate::text::filled(&words.join(" "), 80).replace('\u{a0}', " ")))
    }
}
