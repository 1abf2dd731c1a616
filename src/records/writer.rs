//! Writes a game as its players would: as PGN, as BPGN with several boards, and as PDN where squares have numbers.

use super::scribe::{Scribe, Written};
use super::{record::is_pdn, score};
use crate::rules::{EDITION, FIRST_EDITION, PlayerId};
use crate::variant::{Dialect, Game, Variant};
use crate::{notation, problem::Error};

/// PDN's types of game in which a win scores 2.
const TWO_POINT_TYPES: [&str; 2] = ["20", "27"];

impl Variant {
    /// PDN's number for it, or for the nearest ancestor that has one and the same board.
    fn game_type(&self) -> Option<&str> {
        let rules = self.model();
        let (alias, number) =
            self.aliases().find_map(|alias| Some((alias, alias.strip_prefix("GameType ")?)))?;
        let is_alike =
            |other: Variant| other.model().board == rules.board && other.model().first == rules.first;
        (Dialect::usual(rules) == Dialect::Numbered && self.loader().recorded_as(alias).is_none_or(is_alike))
            .then_some(number)
    }

    /// The usual ending for the name of a file of its records.
    #[cfg(feature = "workbench")]
    pub(crate) fn record_ending(&self) -> &'static str {
        match Dialect::usual(self.model()) {
            Dialect::Numbered => "pdn",
            _ if super::scribe::has_lettered_boards(self.model()) => "bpgn",
            _ => "pgn",
        }
    }

    /// A record of `moves` from a position, which names this variant, its options and its
    /// [fingerprint](Self::fingerprint), and which [`Replay`](crate::Replay) reads back.
    pub fn record(&self, position: Option<&str>, moves: &str) -> Result<String, Error> {
        let start = self.position_or_start(position)?;
        let mut scribe = Scribe::new(start.clone());
        let spans = notation::split_moves(self.model(), moves);
        let written: Vec<_> = spans.iter().map(|span| scribe.write(span)).collect::<Result<_, _>>()?;
        let words = written.iter().enumerate().map(|(index, it)| it.word(index == 0)).collect();
        Ok(self.record_of(&start, &written, words, scribe.game.result()?, &[]))
    }

    /// Of the `given` tags, those that say what is played and how it ends are written anew.
    pub(super) fn record_of(
        &self,
        game: &Game,
        written: &[Written],
        mut words: Vec<String>,
        mut result: String,
        given: &[(String, String)],
    ) -> String {
        let rules = self.model();
        let (fingerprint, edition) =
            (game.fingerprint(), Some(game.edition()).filter(|&it| it > FIRST_EDITION));
        // A new deal is shorter as its seed, and then does not show the decks.
        let mut dealt = format!("start seed={}", game.setup.chance.seed);
        dealt.extend(edition.map(|edition| format!(" {EDITION}={edition}")));
        let is_dealt = rules.has_chance && self.position(&dealt).is_ok_and(|new| new.setup == game.setup);
        let (seed, first) = (
            is_dealt.then(|| game.setup.chance.seed.to_string()),
            (!is_dealt && game.setup != *self.start_setup()).then(|| game.position_in(Dialect::usual(rules))),
        );
        let (game_type, written) = (self.game_type(), written.iter().map(|it| it.text.as_str()));
        if (rules.players.len(), rules.first) == (2, PlayerId::new(1))
            && is_pdn(rules, game_type.is_some(), first.as_deref(), written)
        {
            result = score::reversed(&result);
        }
        if rules.players.len() == 2 && game_type.is_some_and(|number| TWO_POINT_TYPES.contains(&number)) {
            result = if result.contains('/') { "1-1".to_owned() } else { result.replace('1', "2") };
        }
        let options = self.changed_options().join(" ");
        let unknown = [
            ("Event", "?"),
            ("Site", "?"),
            ("Date", "????.??.??"),
            ("Round", "?"),
            ("White", "?"),
            ("Black", "?"),
        ];
        let known = [
            ("Result", Some(result.clone())),
            ("GameType", game_type.map(str::to_owned)),
            ("Variant", Some(self.name().to_owned())),
            ("Options", (!options.is_empty()).then_some(options)),
            ("Rules", Some(fingerprint)),
            ("Seed", seed),
            ("Edition", edition.filter(|_| is_dealt).map(|edition| edition.to_string())),
            ("SetUp", first.as_ref().map(|_| "1".to_owned())),
            ("FEN", first),
        ];
        let is_named = |name: &str, other: &str| name.eq_ignore_ascii_case(other);
        let roster = unknown.map(|(name, unknown)| {
            (name, given.iter().find(|tag| is_named(&tag.0, name)).map_or(unknown, |tag| &tag.1))
        });
        let ours = unknown.iter().map(|tag| tag.0).chain(known.iter().map(|tag| tag.0)).chain(["Draws"]);
        let others = given.iter().filter(|tag| !ours.clone().any(|name| is_named(&tag.0, name)));
        let others = others.map(|(name, value)| (name.as_str(), value.as_str()));
        let known = known.iter().filter_map(|(name, value)| Some((*name, value.as_deref()?)));
        let escaped = |value: &str| value.replace('\\', "\\\\").replace('"', "\\\"");
        let tags = roster.into_iter().chain(known).chain(others);
        let tags: String = tags.map(|(name, value)| format!("[{name} \"{}\"]\n", escaped(value))).collect();
        words.push(result);
        format!("{tags}\n{}\n", crate::text::filled(&words.join(" "), 79).replace('\u{a0}', " "))
    }
}
