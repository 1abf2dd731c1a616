//! Gathers tags and words into games.

use std::collections::VecDeque;
use std::io::{self, BufRead};

use super::lexer::{LONGEST, Lexer, Token, may_be_move};
use super::record::{Record, Word};
use super::score;
use crate::limit::Limit;
use crate::notation;

const MOST_PLIES: usize = 20_000;
const LONGEST_MOVE: usize = 2_000;
const MOST_TAGS: usize = 1_000;
/// What stands between the squares of a move.
const JOINERS: [char; 5] = ['-', 'x', ':', '×', '>'];

/// The tags or moves past a limit, which are counted but not kept.
#[derive(Default)]
struct Surplus {
    count: usize,
    first_line: Option<usize>,
}

impl Surplus {
    fn add(&mut self, count: usize, line: usize) {
        self.count += count;
        self.first_line = self.first_line.or((count > 0).then_some(line));
    }

    fn flaw(&self, most: usize, things: &str) -> Option<(String, usize)> {
        self.first_line
            .map(|line| (Limit::new(most, things).passed("this game has", most + self.count), line))
    }
}

/// Whether words above the first tag are to be taken for a title, and not for a game.
fn is_title(record: &Record) -> bool {
    let are_moves = |first: &[Word]| first.iter().all(|word| may_be_move(word.text.as_bytes()));
    record.tags.is_empty() && !record.is_numbered && !record.words.get(..2).is_some_and(are_moves)
}

/// Whether two words are parts of one move or result, as in `1- 7` and `32 - 28`.
fn belong_together(word: &str, next: &str) -> bool {
    let word = word.rsplit('.').next().unwrap_or(word);
    let is_square = |part: &str| {
        let part = part.strip_prefix(char::is_uppercase).unwrap_or(part);
        let rank = part.strip_prefix(char::is_lowercase).filter(|rank| !rank.is_empty()).unwrap_or(part);
        rank.chars().all(|sign| sign.is_numeric() || sign == '/')
    };
    let goes_on = || match next.trim_start_matches(JOINERS) {
        _ if word.ends_with(JOINERS) => next.starts_with(char::is_alphanumeric) && !next.contains('.'),
        // An action may be called `x`.
        "" => next != "--" && (next != "x" || word.starts_with(char::is_numeric)),
        rest => rest.len() < next.len() && notation::bare(rest).split(JOINERS).all(is_square),
    };
    word.starts_with(char::is_alphanumeric)
        && (goes_on() && word.split(JOINERS).all(is_square)
            || score::PLUS_DRAWS
                .iter()
                .any(|draw| draw.strip_prefix(word).is_some_and(|rest| rest.starts_with(next))))
}

/// Cuts `Qxf7#1-0` in two, and words at their non-breaking spaces.
fn parts(word: &str) -> Vec<String> {
    let word = notation::plain_signs(word).replace('…', "...").replace('\u{feff}', "");
    let cut = |word: &str| {
        let end = word.rfind(['#', '+', '!', '?']).map_or(0, |mark| mark + 1);
        let is_glued = word[end..].starts_with(|sign: char| sign.is_numeric() || sign == '*');
        let (first, second) = word.split_at(if is_glued { end } else { 0 });
        [first.to_owned(), second.to_owned()]
    };
    word.split_whitespace().flat_map(cut).filter(|part| !part.is_empty()).collect()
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

    /// One that keeps the [asides](Record::asides).
    #[cfg(feature = "workbench")]
    pub fn whole(input: R) -> Self {
        let mut reader = Self::new(input);
        reader.lexer.tape = Some(Vec::new());
        reader
    }

    /// Sees that a token is waiting, unless the file has ended.
    fn look_ahead(&mut self) -> io::Result<Option<&Token>> {
        while self.waiting.is_empty() {
            match self.lexer.token()? {
                None => break,
                Some((Token::Word(word), line))
                    if !word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'.') =>
                {
                    self.waiting.extend(parts(&word).into_iter().map(|part| (Token::Word(part), line)));
                }
                Some(next) => self.waiting.push_back(next),
            }
        }
        Ok(self.waiting.front().map(|(token, _)| token))
    }

    fn token(&mut self) -> io::Result<Option<(Token, usize)>> {
        self.look_ahead()?;
        let mut next = self.waiting.pop_front();
        while let Some((Token::Word(word), _)) = &mut next
            && word.len() <= LONGEST_MOVE
            && (written_result(word).is_none() || ["1/2", "½"].contains(&word.as_str()))
            && let Some(Token::Word(rest)) = self.look_ahead()?
            && belong_together(word, rest)
        {
            word.push_str(rest);
            self.waiting.pop_front();
        }
        Ok(next)
    }

    /// It has yet to be [settled](Record::settle).
    pub fn record(&mut self) -> io::Result<Option<Record>> {
        let (mut record, mut board, mut hidden) = (Record::default(), None, None);
        let (mut surplus_tags, mut surplus_moves) = (Surplus::default(), Surplus::default());
        while record.result.is_none() {
            let Some((token, line)) = self.token()? else {
                record.ends_with_file = true;
                break;
            };
            let is_next_game = match &token {
                Token::Tag(..) if !self.has_begun && is_title(&record) => {
                    record = Record::default();
                    false
                }
                Token::Tag(name, _) => {
                    !record.words.is_empty()
                        || record.flaw.is_some() && record.is_numbered
                        || name == "Event" && record.tags.iter().any(|tag| tag.0 == *name)
                }
                Token::Word(word) => {
                    record.tags.is_empty()
                        && record.words.len() > 1
                        && record.words.last().is_some_and(|last| !last.is_set_up)
                        && record.is_numbered
                        && is_first_number(word)
                        && !self.has_dots_next(word)?
                }
                _ => false,
            };
            if is_next_game {
                self.waiting.push_front((token, line));
                break;
            }
            record.line = if record.line == 0 { line } else { record.line };
            match token {
                Token::Word(text) | Token::SetUp(text)
                    if text.len() > LONGEST_MOVE && text.chars().count() > LONGEST_MOVE =>
                {
                    let goes_on = text.len() >= LONGEST
                        || matches!(self.look_ahead()?, Some(Token::Word(rest)) if belong_together(&text, rest));
                    let limit = Limit::new(LONGEST_MOVE, "characters");
                    record.flaw.get_or_insert_with(|| {
                        (limit.passed_by("this move has", text.chars().count(), !goes_on), line)
                    });
                }
                Token::Tag(..) if record.tags.len() == MOST_TAGS => surplus_tags.add(1, line),
                Token::SetUp(_) if record.words.len() == MOST_PLIES => surplus_moves.add(1, line),
                Token::Word(word) if record.words.len() == MOST_PLIES => {
                    let mut rest = Record::default();
                    add_word(&mut rest, &word, line, &mut board);
                    surplus_moves.add(rest.words.len(), line);
                    record.result = rest.result;
                }
                Token::Tag(name, value) => record.tags.push((name, value)),
                Token::Comma => record.words.last_mut().into_iter().for_each(|last| last.has_comma = true),
                Token::HiddenMoves => hidden = hidden.or(Some(line)),
                Token::Flaw(flaw) => drop(record.flaw.get_or_insert_with(|| (flaw.to_owned(), line))),
                Token::SetUp(text) => {
                    record.numbering.begin_anew();
                    let ordinal = record.words.len();
                    record.words.push(Word { text, line, ordinal, is_set_up: true, ..Word::default() });
                }
                Token::Aside(text) => record.asides.push((record.words.len(), text)),
                Token::Word(word) => {
                    let sign =
                        add_word(&mut record, &word, line, &mut board).filter(|_| self.lexer.tape.is_some());
                    record.asides.extend(sign.map(|sign| (record.words.len(), sign.to_owned())));
                }
            }
        }
        // A remark may follow the result.
        while self.lexer.tape.is_some()
            && let Some(Token::Aside(text)) = self.look_ahead()?
        {
            record.asides.push((record.words.len(), text.clone()));
            self.waiting.pop_front();
        }
        (self.has_begun, record.inner_brace) = (true, self.lexer.inner_brace.take());
        record.flaw =
            record.flaw.or(surplus_tags.flaw(MOST_TAGS, "tags")).or(surplus_moves.flaw(MOST_PLIES, "moves"));
        // People also put `;` between rounds. Only a game that has tags and comes to its result is taken at its word.
        if record.tags.is_empty() || record.result.is_none() {
            let flaw = "`;` begins a comment, which would hide the moves after it; write blanks between moves, and comments in { }";
            record.flaw = record.flaw.or(hidden.map(|line| (flaw.to_owned(), line)));
        }
        Ok((!record.tags.is_empty()
            || !record.words.is_empty()
            || record.result.is_some()
            || record.flaw.is_some())
        .then_some(record))
    }

    /// Tells `1. ... e5` from the beginning of a game.
    fn has_dots_next(&mut self, word: &str) -> io::Result<bool> {
        Ok(word == "1." && matches!(self.look_ahead()?, Some(Token::Word(next)) if next.starts_with('.')))
    }
}

fn written_result(word: &str) -> Option<String> {
    word.starts_with(['0', '1', '2', '*', '½']).then(|| score::result(word)).flatten()
}

fn is_first_number(word: &str) -> bool {
    word.strip_prefix("1.").is_some_and(|rest| !rest.starts_with('.'))
}

/// `board` is the letter of the last move number, as in `1A.`. Gives back a sign such as `$5` or `+-`.
fn add_word<'a>(
    record: &mut Record,
    word: &'a str,
    line: usize,
    board: &mut Option<char>,
) -> Option<&'a str> {
    let is_digit = |c: char| c.is_ascii_digit();
    let (mut word, mut awaits_move) = (word, record.numbering.awaits_move);
    if written_result(word).is_none()
        && let Some((number, rest)) = word.split_once('.')
        && number.starts_with(is_digit)
        && number.trim_start_matches(is_digit).len() <= 1
    {
        *board =
            number.chars().last().filter(char::is_ascii_alphabetic).map(|letter| letter.to_ascii_uppercase());
        if let Ok(number) = number.trim_end_matches(|c| !is_digit(c)).parse() {
            record.numbering.note(number, *board, record.words.len(), line);
        }
        (record.is_numbered, record.ends_in_number, awaits_move, word) = (true, true, true, rest);
    }
    record.numbering.begins_with_reply |=
        record.is_numbered && record.words.is_empty() && word.starts_with('.');
    let word = word.trim_start_matches('.');
    record.result = written_result(word);
    let bare = notation::bare(word.trim_end_matches('*'));
    // Digits alone are a move number that lacks its dot.
    let is_number = !bare.is_empty() && bare.chars().all(is_digit) && bare.len() < 4;
    let is_coded_sign = bare.strip_prefix('$').is_some_and(|code| code.chars().all(is_digit));
    // Just after a move number, a sign or a number can only be meant as a move, or is what is left of a piece's letter.
    let is_move = awaits_move || !bare.is_empty() && !is_number;
    let is_word = record.result.is_none() && !word.is_empty();
    let is_sign = is_word && (is_coded_sign || !is_move && !is_number);
    if is_word && !is_coded_sign && is_move {
        let text = if bare.is_empty() { word } else { bare };
        let marks = word[text.len()..].trim_end_matches('*').to_owned();
        let text = board.map_or_else(|| text.to_owned(), |board| format!("{board}:{text}"));
        let ordinal = record.words.len();
        record.words.push(Word {
            text,
            marks,
            line,
            ordinal,
            follows_number: awaits_move,
            ..Word::default()
        });
        (record.ends_in_number, awaits_move) = (false, false);
    } else {
        record.ends_in_number |= is_number;
    }
    record.numbering.awaits_move = awaits_move;
    is_sign.then_some(word)
}
