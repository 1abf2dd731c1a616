//! One game as it is written.

use super::{closing::Closing, numbering::Numbering, score};
use crate::{notation, rules::Rules, variant::Game};

/// What may be a move. Only the variant can tell.
#[derive(Default)]
pub struct Word {
    pub text: String,
    /// Those for check and praise that followed it.
    pub marks: String,
    /// A comma joins it to the next word.
    pub has_comma: bool,
    pub line: usize,
    pub follows_number: bool,
    /// Its place among the words as they were read.
    #[cfg_attr(not(feature = "workbench"), expect(dead_code))]
    pub ordinal: usize,
    /// The text is a position, from which play goes on.
    pub is_set_up: bool,
}

#[derive(Default)]
pub struct Record {
    pub line: usize,
    pub tags: Vec<(String, String)>,
    /// Until it is [settled](Self::settle), these may include signs and closing words.
    pub words: Vec<Word>,
    /// Comments, variations and signs, each after so many words, if the reader keeps them.
    pub asides: Vec<(usize, String)>,
    /// The one after the moves.
    pub result: Option<String>,
    pub closing: Option<Closing>,
    pub flaw: Option<(String, usize)>,
    pub numbering: Numbering,
    /// The line of a `{` inside a comment.
    pub inner_brace: Option<usize>,
    pub is_numbered: bool,
    /// A number has been read, and no move yet after it.
    pub ends_in_number: bool,
    pub ends_with_file: bool,
    pub is_cut_off: bool,
}

/// Whether a game is in PDN, which gives the score of the side that begins first.
pub fn is_pdn<'a>(
    rules: &Rules,
    has_game_type: bool,
    position: Option<&str>,
    mut moves: impl Iterator<Item = &'a str>,
) -> bool {
    rules.notation.numbering.is_some()
        && (has_game_type
            || position
                .is_some_and(|text| text.split_once(':').is_some_and(|(side, _)| side.trim().len() == 1))
            || moves.any(|text| text.starts_with(|sign: char| sign.is_ascii_digit())))
}

impl Record {
    pub fn moves(&self) -> impl Iterator<Item = &Word> + Clone {
        self.words.iter().filter(|word| !word.is_set_up)
    }

    pub fn tag(&self, name: &str) -> Option<&str> {
        let found = self.tags.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.trim()).filter(|value| !value.is_empty() && *value != "?")
    }

    /// A `Rules` tag of another length is some other program's.
    pub fn fingerprint(&self) -> Option<&str> {
        self.tag("Rules").filter(|text| text.len() == 12 && text.chars().all(|sign| sign.is_ascii_hexdigit()))
    }

    pub fn has_other_rules(&self, fingerprint: &str) -> bool {
        self.fingerprint().is_some_and(|recorded| recorded != fingerprint)
    }

    fn is_pdn(&self, rules: &Rules) -> bool {
        is_pdn(
            rules,
            self.tag("GameType").is_some(),
            self.tag("FEN"),
            self.moves().map(|word| word.text.as_str()),
        )
    }

    /// Whether its results give the scores the other way round from ours.
    pub fn reverses_scores(&self, rules: &Rules) -> bool {
        rules.players.len() == 2 && rules.first == 1 && self.is_pdn(rules)
    }

    /// In some games a `+` or a comma is part of a move.
    fn restore_signs(&mut self, rules: &Rules) {
        for word in self.words.iter_mut().filter(|word| !word.marks.is_empty()) {
            word.text = notation::unmarked(rules, &format!("{}{}", word.text, word.marks)).to_owned();
        }
        if rules.has_commas() {
            self.words.dedup_by(|next, word| {
                let is_part = std::mem::take(&mut word.has_comma);
                word.text.extend([",", &next.text].into_iter().filter(|_| is_part));
                is_part
            });
        }
    }

    /// Takes out the words that are no moves in a game of these rules.
    pub fn settle(&mut self, rules: &Rules) {
        self.restore_signs(rules);
        let is_stray = |word: &Word| {
            let text = notation::board_of(rules, &word.text).1;
            matches!(text, "ep" | "N") && !word.follows_number && !notation::is_move_like(rules, text)
        };
        let is_novelty = |word: &Word| {
            notation::board_of(rules, &word.text).1 == "N" && !notation::is_move_like(rules, &word.text)
        };
        let is_square = |word: &Word| notation::board_of(rules, &word.text).1.starts_with(char::is_lowercase);
        let mut split = self.words.windows(2);
        let split = split.find(|pair| is_novelty(&pair[0]) && !pair[1].follows_number && is_square(&pair[1]));
        let flaw = "a lone `N` may be a piece's letter or the sign for a novelty; join it to its move, or leave it out";
        self.flaw = self.flaw.take().or(split.map(|pair| (flaw.to_owned(), pair[1].line)));
        let is_part = |word: &Word| {
            word.text.len() < 4
                && !word.text.ends_with(char::is_numeric)
                && !notation::is_move_like(rules, &word.text)
        };
        let ends_in_letter = self.words.last().is_some_and(|last| {
            is_novelty(last) || self.ends_with_file && is_part(last) && last.text != "ep"
        });
        self.words.retain(|word| !is_stray(word));
        if self.result.is_none() && self.ends_in_forfeit(rules) {
            self.result = self.words.pop().map(|_| score::DOUBLE_FORFEIT.to_owned());
        }
        self.closing = Closing::take(&mut self.words, rules);
        // PDN may leave the result off the last game of a file.
        let lacks_its_result = self.ends_with_file
            && !self.words.is_empty()
            && self.tag("Result").and_then(score::result).is_some_and(|result| result != "*")
            && !self.is_pdn(rules);
        self.is_cut_off = self.result.is_none()
            && self.closing.is_none()
            && (ends_in_letter || self.ends_in_number || lacks_its_result);
    }

    /// `0-0` is also how many write castling.
    fn ends_in_forfeit(&self, rules: &Rules) -> bool {
        let Some((last, earlier)) = self.words.split_last() else { return false };
        let lacks_its_number = !last.follows_number
            && !earlier.is_empty()
            && earlier.len() % 2 == 0
            && earlier.chunks(2).all(|round| round[0].follows_number && !round[1].follows_number);
        notation::board_of(rules, &last.text).1 == score::DOUBLE_FORFEIT
            && match self.tag("Result").map(|tag| notation::plain_result(tag).replace(' ', "")) {
                _ if !notation::is_move_like(rules, &last.text) => true,
                Some(tag) => tag == score::DOUBLE_FORFEIT,
                None => lacks_its_number,
            }
    }

    /// Why some of its moves may have been lost.
    pub fn damage(&self, start: &Game) -> Option<String> {
        let brace = |line| {
            format!(
                "On line {line} a comment has a `{{` inside it: if a `}}` is missing, moves were skipped."
            )
        };
        let cut = self
            .is_cut_off
            .then(|| "The record is cut off: it stops short of its next move or its result.".to_owned());
        self.inner_brace.map(brace).or_else(|| self.numbering.doubt(start)).or(cut)
    }
}
