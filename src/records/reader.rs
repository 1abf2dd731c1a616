//! Gathers tags and words into games.

use std::{
    collections::VecDeque,
    io::{self, BufRead},
};

use super::{
    lexer::{Lexer, Token, may_be_move},
    numbering::Numbering,
};
use crate::{Game, notation};

const MOST_PLIES: usize = 20_000;
const LONGEST_MOVE: usize = 2_000;
const MOST_TAGS: usize = 1_000;
/// What annotators put between moves.
const GLYPHS: [&str; 12] = ["=", "+-", "-+", "+/-", "-/+", "+=", "=+", "+/=", "=/+", "ep", "□", "N"];

/// One game as it is written.
#[derive(Default)]
pub struct Record {
    pub line: usize,
    pub tags: Vec<(String, String)>,
    /// Each with its line.
    pub moves: Vec<(String, usize)>,
    pub result: Option<String>,
    pub flaw: Option<(&'static str, usize)>,
    numbering: Numbering,
    /// The line of a `{` inside a comment.
    inner_brace: Option<usize>,
    is_numbered: bool,
    /// A move number has been read, and no move yet after it.
    awaits_move: bool,
    /// The last word was `N`, the sign for a novelty.
    follows_novelty: bool,
}

impl Record {
    /// Whether words above the first tag are to be taken for a title, and not for a game.
    fn is_title(&self) -> bool {
        self.tags.is_empty()
            && !self.is_numbered
            && !self
                .moves
                .get(..2)
                .is_some_and(|first| first.iter().all(|(text, _)| may_be_move(text.as_bytes())))
    }

    /// Why some of its moves may have been lost.
    pub fn damage(&self, start: &Game) -> Option<String> {
        let brace = |line| {
            format!(
                "On line {line} a comment has a `{{` inside it: if a `}}` is missing, moves were skipped."
            )
        };
        self.inner_brace.map(brace).or_else(|| self.numbering.doubt(start))
    }

    /// A `Rules` tag of another length is some other program's, and no fingerprint.
    pub fn has_other_rules(&self, fingerprint: &str) -> bool {
        self.tag("Rules")
            .is_some_and(|recorded| recorded.len() == fingerprint.len() && recorded != fingerprint)
    }

    pub fn tag(&self, name: &str) -> Option<&str> {
        let found = self.tags.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.trim()).filter(|value| !value.is_empty() && *value != "?")
    }
}

/// A result as we write it. PDN scores a win as 2.
pub fn result(text: &str) -> Option<String> {
    let text = notation::plain_result(text);
    let scores: Vec<_> = text.split('-').collect();
    let are_all = |known: &dyn Fn(&str) -> bool| scores.iter().all(|score| known(score));
    match text.as_str() {
        "2-0" | "1:0" => Some("1-0".to_owned()),
        "0-2" | "0:1" => Some("0-1".to_owned()),
        "1-1" | "1/2" | "0.5-0.5" | "0,5-0,5" => Some("1/2-1/2".to_owned()),
        "*" => Some(text),
        _ if scores.len() < 2 => None,
        _ => (are_all(&|score| score.starts_with("1/"))
            || are_all(&|score| ["0", "1"].contains(&score)) && scores.contains(&"1"))
        .then_some(text),
    }
}

pub struct Reader<R> {
    lexer: Lexer<R>,
    waiting: VecDeque<(Token, usize)>,
    /// Whether any game has been read.
    has_begun: bool,
}

impl<R: BufRead> Reader<R> {
    pub fn new(input: R) -> Self {
        Self { lexer: Lexer::new(input), waiting: VecDeque::new(), has_begun: false }
    }

    pub fn record(&mut self) -> io::Result<Option<Record>> {
        let (mut record, mut board, mut hidden) = (Record::default(), None, None);
        while record.result.is_none()
            && let Some((token, line)) =
                self.waiting.pop_front().map_or_else(|| self.lexer.token(), |next| Ok(Some(next)))?
        {
            let is_next_game = match &token {
                Token::Tag(..) if !self.has_begun && record.is_title() => {
                    record = Record::default();
                    false
                }
                Token::Tag(name, _) => {
                    !record.moves.is_empty()
                        || record.flaw.is_some() && record.is_numbered
                        || name == "Event" && record.tags.iter().any(|tag| tag.0 == *name)
                }
                Token::Word(word) => {
                    record.tags.is_empty()
                        && record.moves.len() > 1
                        && record.is_numbered
                        && is_first_number(word)
                        && !self.has_dots_next(word)?
                }
                Token::Flaw(_) | Token::HiddenMoves => false,
            };
            if is_next_game {
                self.waiting.push_front((token, line));
                break;
            }
            record.line = if record.line == 0 { line } else { record.line };
            match token {
                Token::Tag(..) | Token::Word(_)
                    if record.tags.len() > MOST_TAGS || record.moves.len() > MOST_PLIES =>
                {
                    record.flaw.get_or_insert(("a game may have at most 20,000 moves and 1,000 tags", line));
                }
                Token::Word(word)
                    if record.moves.last().map_or(0, |last| last.0.len()) + word.len() > LONGEST_MOVE =>
                {
                    record.flaw.get_or_insert(("a move may have at most 2,000 characters", line));
                }
                Token::Tag(name, value) => record.tags.push((name, value)),
                Token::HiddenMoves => hidden = hidden.or(Some(line)),
                Token::Flaw(flaw) => drop(record.flaw.get_or_insert((flaw, line))),
                Token::Word(word) if word.is_ascii() => add_word(&mut record, &word, line, &mut board),
                Token::Word(word) => {
                    let word = notation::plain_signs(&word).replace('…', "...").replace('\u{feff}', "");
                    word.split_whitespace().for_each(|word| add_word(&mut record, word, line, &mut board));
                }
            }
        }
        (self.has_begun, record.inner_brace) = (true, self.lexer.inner_brace.take());
        // People also put `;` between rounds. Only a game that has tags and comes to its result is taken at its word.
        if record.tags.is_empty() || record.result.is_none() {
            let flaw = "`;` begins a comment, which would hide the moves after it; write blanks between moves, and comments in { }";
            record.flaw = record.flaw.or(hidden.map(|line| (flaw, line)));
        }
        Ok((!record.tags.is_empty()
            || !record.moves.is_empty()
            || record.result.is_some()
            || record.flaw.is_some())
        .then_some(record))
    }

    /// Tells `1. ... e5` from the beginning of a game.
    fn has_dots_next(&mut self, word: &str) -> io::Result<bool> {
        if word == "1." && self.waiting.is_empty() {
            self.waiting.extend(self.lexer.token()?);
        }
        Ok(matches!(self.waiting.front(), Some((Token::Word(next), _)) if next.starts_with(['.', '…'])))
    }
}

fn is_first_number(word: &str) -> bool {
    word.strip_prefix("1.").is_some_and(|rest| !rest.starts_with('.'))
}

/// `board` is the letter of the last move number, as in `1A.`.
fn add_word(record: &mut Record, word: &str, line: usize, board: &mut Option<char>) {
    let is_digit = |c: char| c.is_ascii_digit();
    // PDN lines its numbers up: `1- 7`.
    if let Some((last, _)) = record
        .moves
        .last_mut()
        .filter(|(last, _)| last.ends_with(['-', 'x', '>']) && last.len() > 1 || word == "->")
    {
        return last.push_str(word);
    }
    let mut word = word;
    if let Some((number, rest)) = word
        .split_once('.')
        .filter(|(number, _)| number.starts_with(is_digit) && number.trim_start_matches(is_digit).len() <= 1)
    {
        *board =
            number.chars().last().filter(char::is_ascii_alphabetic).map(|letter| letter.to_ascii_uppercase());
        if let Ok(number) = number.trim_end_matches(|c| !is_digit(c)).parse() {
            record.numbering.note(number, *board, record.moves.len(), line);
        }
        (record.is_numbered, record.awaits_move, word) = (true, true, rest);
    }
    record.numbering.begins_with_reply |=
        record.is_numbered && record.moves.is_empty() && word.starts_with('.');
    let word = word.trim_start_matches('.');
    if word.starts_with(['0', '1', '2', '*', '½'])
        && let Some(result) = result(word)
    {
        record.result = Some(result);
        return;
    }
    if std::mem::replace(&mut record.follows_novelty, word == "N")
        && word.starts_with(|c: char| c.is_ascii_lowercase())
    {
        let flaw = "a lone `N` may be a piece's letter or the sign for a novelty; join it to its move, or leave it out";
        record.flaw.get_or_insert((flaw, line));
    }
    let bare = notation::bare(word.trim_end_matches('*'));
    let is_sign = bare.is_empty() || GLYPHS.contains(&word);
    // Digits alone are a move number that lacks its dot.
    let is_number = bare.chars().all(is_digit) && bare.len() < 4;
    let is_coded_sign = bare.strip_prefix('$').is_some_and(|code| code.chars().all(is_digit));
    // Just after a move number, either can only be meant as a move, or is what is left of a piece's letter.
    if !word.is_empty() && !is_coded_sign && (record.awaits_move || !is_sign && !is_number) {
        let text = if is_sign { word } else { bare };
        record.awaits_move = false;
        record.moves.push((board.map_or_else(|| text.to_owned(), |board| format!("{board}:{text}")), line));
    }
}
