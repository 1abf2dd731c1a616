//! Writes a game as its players would: as PGN, as BPGN with several boards, and as PDN where squares have numbers.

use index_vec::{IndexVec, index_vec};

use super::{record::is_pdn, score};
use crate::problem::{Error, Span};
use crate::rules::{BoardId, EDITION, FIRST_EDITION, PlayerId, Rules};
use crate::variant::{Dialect, Game, Variant};
use crate::{engine::Action, notation};

/// PDN's types of game in which a win scores 2.
const TWO_POINT_TYPES: [&str; 2] = ["20", "27"];

fn has_lettered_boards(rules: &Rules) -> bool {
    let is_letter = |name: &String| matches!(name.as_bytes(), [b'A'..=b'Z']);
    rules.boards.len() > 1 && rules.boards.iter().all(is_letter)
}

impl Game {
    /// Plays a move, and gives it as a record has it.
    fn play_and_write(&mut self, text: &Span) -> Result<(Action, String), Error> {
        let (before, variant) = (Game::new(&self.variant, self.setup.clone()), self.variant.clone());
        let (action, dialect) = (self.play_one(text)?, Dialect::usual(variant.model()));
        let written = before.written(&action, &before.actions()?, dialect)?;
        let mover = (action.board, before.setup.seen_from(action.board).actor);
        let is_check = dialect == Dialect::San
            && notation::written_ends(variant.model(), &action).2.is_empty()
            && variant
                .checked(variant.players_in_check(&self.setup))?
                .iter()
                .any(|&seat| seat.0 == mover.0 && seat != mover);
        let is_won =
            || Ok::<_, Error>(self.outcome()?.is_some_and(|it| it.is_final && !it.result.contains('/')));
        let sign = if !is_check {
            ""
        } else if is_won()? {
            "#"
        } else if variant.model().notation.signs.iter().any(|sign| sign.starts_with('+')) {
            ""
        } else {
            "+"
        };
        Ok((action, written + sign))
    }
}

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
    #[cfg(feature = "web")]
    pub(crate) fn record_ending(&self) -> &'static str {
        match Dialect::usual(self.model()) {
            Dialect::Numbered => "pdn",
            _ if has_lettered_boards(self.model()) => "bpgn",
            _ => "pgn",
        }
    }

    /// A record of `moves` from a position, which names this variant, its options and its
    /// [fingerprint](Self::fingerprint), and which [`Replay`](crate::Replay) reads back.
    pub fn record(&self, position: Option<&str>, moves: &str) -> Result<String, Error> {
        let (rules, mut game) = (self.model(), self.position_or_start(position)?);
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
        // For each board, the number of its last round, or of the next if it has had no move.
        let mut rounds: IndexVec<BoardId, _> =
            game.setup.boards().map(|board| (board.move_number, false)).collect();
        let (mut words, mut written) = (Vec::new(), Vec::new());
        let mut begins_turn: IndexVec<BoardId, _> = index_vec![true; rounds.len()];
        for span in notation::split_moves(rules, moves) {
            let movers: IndexVec<BoardId, _> = game.setup.boards().map(|board| board.actor).collect();
            let (action, text) = game.play_and_write(&span)?;
            let is_first = movers[action.board] == rules.first;
            let is_opening = std::mem::replace(&mut begins_turn[action.board], game.begins_turn) && is_first;
            let (round, has_begun) = &mut rounds[action.board];
            *round = round.saturating_add((std::mem::replace(has_begun, true) && is_opening).into());
            words.push(match &rules.boards[action.board] {
                board if has_lettered_boards(rules) => {
                    let letter = if is_first { board.clone() } else { board.to_lowercase() };
                    format!("{round}{letter}.\u{a0}{}", notation::board_of(rules, &text).1)
                }
                _ if rules.boards.len() > 1 => text.clone(),
                _ if is_opening => format!("{round}.\u{a0}{text}"),
                _ if words.is_empty() => format!("{round}...\u{a0}{text}"),
                _ => text.clone(),
            });
            written.push(text);
        }
        let (game_type, mut result) = (self.game_type(), game.result()?);
        let written = written.iter().map(String::as_str);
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
        let known = known.iter().filter_map(|(name, value)| Some((*name, value.as_deref()?)));
        let escaped = |value: &str| value.replace('\\', "\\\\").replace('"', "\\\"");
        let tags = unknown.into_iter().chain(known);
        let tags: String = tags.map(|(name, value)| format!("[{name} \"{}\"]\n", escaped(value))).collect();
        words.push(result);
        Ok(format!("{tags}\n{}\n", crate::text::filled(&words.join(" "), 79).replace('\u{a0}', " ")))
    }
}
