//! Cuts PGN, PDN and BPGN into tags and words, a little at a time, and skips or keeps what is said on the side.

use std::io::{self, BufRead};

/// For a word or a tag.
pub const LONGEST: usize = 1 << 16;
/// The tag is read anew at each.
const MOST_BRACKETS_IN_TAG: usize = 64;

pub enum Token {
    Tag(String, String),
    Word(String),
    /// One that has a square right after it, and so may be part of a move.
    Comma,
    /// PDN's `/FEN "…"/`.
    SetUp(String),
    /// A comment after `;` that begins like a move number, or has nothing but moves.
    HiddenMoves,
    /// A comment or a variation, with its brackets.
    Aside(String),
    /// What is wrong with the text here.
    Flaw(&'static str),
}

pub struct Lexer<R> {
    input: R,
    pub line: usize,
    is_line_start: bool,
    /// The `[` of a tag has been read, by something that it cut short.
    begun_tag: Option<Vec<u8>>,
    /// The line of a `{` inside a comment, where a `}` may be missing.
    pub inner_brace: Option<usize>,
    /// All that has been read of the present token. Without it, asides are skipped.
    pub tape: Option<Vec<u8>>,
    /// A variation that followed a word with no blank between.
    glued: Option<Token>,
}

const OPEN_VARIATION: Token = Token::Flaw("a variation is not closed with `)`");

/// A guess that needs no rules.
pub fn may_be_move(word: &[u8]) -> bool {
    word.windows(2).any(|pair| matches!(pair, [b'a'..=b'p' | b'x' | b'-', b'1'..=b'9'] | b"O-" | b"0-"))
}

fn hides_moves(comment: &[u8]) -> bool {
    let after_number = comment.trim_ascii_start().iter().enumerate().find(|(_, byte)| !byte.is_ascii_digit());
    let words = comment.split(|byte| byte.is_ascii_whitespace() || b";,".contains(byte));
    let mut words = words.filter(|word| !matches!(word, [] | [b'*'])).peekable();
    matches!(after_number, Some((1.., b'.'))) || words.peek().is_some() && words.all(may_be_move)
}

/// Old records are in Latin-1, at times only in part.
fn decoded(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes)
        .unwrap_or_else(|error| encoding_rs::WINDOWS_1252.decode(error.as_bytes()).0.into_owned())
}

impl<R: BufRead> Lexer<R> {
    pub fn new(input: R) -> Self {
        Self {
            input,
            line: 1,
            is_line_start: true,
            begun_tag: None,
            inner_brace: None,
            tape: None,
            glued: None,
        }
    }

    fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.input.fill_buf()?.first().copied())
    }

    fn next(&mut self) -> io::Result<Option<u8>> {
        let Some(byte) = self.peek()? else { return Ok(None) };
        self.input.consume(1);
        self.tape.iter_mut().for_each(|tape| tape.push(byte));
        self.is_line_start = byte == b'\n' || byte == b'\r' && self.peek()? != Some(b'\n');
        self.line += usize::from(self.is_line_start);
        Ok(Some(byte))
    }

    fn take_if(&mut self, fits: impl Fn(&u8) -> bool) -> io::Result<Option<u8>> {
        if self.peek()?.as_ref().is_some_and(fits) { self.next() } else { Ok(None) }
    }

    /// Adds bytes to `text` up to the first for which `is_end` holds, which is left unread.
    fn take_until(&mut self, text: &mut Vec<u8>, is_end: impl Fn(u8) -> bool) -> io::Result<()> {
        while let Some(byte) = self.peek()?.filter(|&byte| !is_end(byte)) {
            text.extend((text.len() < LONGEST).then_some(byte));
            self.next()?;
        }
        Ok(())
    }

    /// A token, and the line on which it begins.
    pub fn token(&mut self) -> io::Result<Option<(Token, usize)>> {
        loop {
            let (line, is_line_start) = (self.line, self.is_line_start);
            if let Some(aside) = self.glued.take() {
                return Ok(Some((aside, line)));
            }
            self.tape.iter_mut().for_each(Vec::clear);
            if let Some(begun) = self.begun_tag.take() {
                return Ok(Some((self.tag(begun)?, line)));
            }
            let token = match self.next()? {
                None => return Ok(None),
                Some(b'[') => self.tag(Vec::new())?,
                Some(b'{') if !self.skip_aside(b'{')? => Token::Flaw("a comment is not closed with `}`"),
                Some(b'(') if !self.skip_aside(b'(')? => OPEN_VARIATION,
                Some(b'}' | b')') => Token::Flaw("a bracket is closed that was not opened"),
                Some(b';' | b'%') => {
                    let mut comment = Vec::new();
                    self.take_until(&mut comment, |byte| matches!(byte, b'\n' | b'\r'))?;
                    if !hides_moves(&comment) {
                        let Some(aside) = self.aside(0) else { continue };
                        return Ok(Some((aside, line)));
                    }
                    Token::HiddenMoves
                }
                Some(b'{' | b'(') => match self.aside(0) {
                    Some(aside) => aside,
                    None => continue,
                },
                // What e-mail and chat put round a game.
                Some(b'>') if is_line_start => {
                    self.take_until(&mut Vec::new(), |byte| !matches!(byte, b'>' | b' '))?;
                    self.is_line_start = true;
                    continue;
                }
                Some(b'`') => {
                    self.take_until(&mut Vec::new(), |byte| byte != b'`')?;
                    continue;
                }
                Some(b',') if self.peek()?.is_some_and(|next| next.is_ascii_lowercase()) => Token::Comma,
                // Old files end with Ctrl-Z.
                Some(b',' | 0x1a) => continue,
                Some(byte) if byte.is_ascii_whitespace() => continue,
                Some(byte) => self.word(byte)?,
            };
            return Ok(Some((token, line)));
        }
    }

    fn aside(&self, start: usize) -> Option<Token> {
        Some(Token::Aside(decoded(self.tape.as_ref()?[start..].to_vec())))
    }

    fn word(&mut self, first: u8) -> io::Result<Token> {
        let mut text = vec![first];
        self.take_until(&mut text, |byte| byte.is_ascii_whitespace() || b"{}()[;,$`\x1a".contains(&byte))?;
        if text.starts_with(b"/FEN") {
            return self.set_up(text);
        }
        if text.iter().all(u8::is_ascii_digit) && self.peek()? == Some(b')') {
            text.extend(self.next()?.map(|_| b'.'));
        } else if may_be_move(&text)
            && text.last().is_some_and(u8::is_ascii_digit)
            && self.take_if(|byte| *byte == b'(')?.is_some()
        {
            // `e8(Q)` has a choice in it, and `e4(d4)` a variation.
            match self.take_if(u8::is_ascii_uppercase)? {
                Some(letter) if self.take_if(|byte| *byte == b')')?.is_some() => {
                    text.extend([b'(', letter, b')'])
                }
                _ if self.skip_aside(b'(')? => self.glued = self.aside(text.len()),
                _ => return Ok(OPEN_VARIATION),
            }
        }
        Ok(Token::Word(decoded(text)))
    }

    fn set_up(&mut self, mut text: Vec<u8>) -> io::Result<Token> {
        while text.len() < LONGEST
            && !text.strip_suffix(b"/").is_some_and(|text| text.trim_ascii_end().ends_with(b"\""))
        {
            match self.take_if(|byte| !b"[{".contains(byte))? {
                Some(byte) => text.push(byte),
                None => break,
            }
        }
        let text = decoded(text);
        Ok(match text.split('"').collect::<Vec<_>>()[..] {
            [_, position, end] if end.trim() == "/" => Token::SetUp(position.to_owned()),
            _ => Token::Flaw("a set-up is not written like /FEN \"W:W31:B20\"/"),
        })
    }

    /// Its value may hold brackets, and quotes that are not escaped.
    fn tag(&mut self, mut text: Vec<u8>) -> io::Result<Token> {
        let is_quote = |c: char| matches!(c, '"' | '“' | '”' | '„');
        for _ in 0..=MOST_BRACKETS_IN_TAG {
            self.take_until(&mut text, |byte| matches!(byte, b']' | b'\n' | b'\r'))?;
            let (is_closed, whole) =
                (self.peek()? == Some(b']'), decoded(text.clone()).replace('\u{a0}', " "));
            let parts = whole.trim().split_once(is_quote);
            let parts = parts.and_then(|(name, rest)| Some((name, rest.strip_suffix(is_quote)?)));
            match parts.filter(|(_, value)| (value.len() - value.trim_end_matches('\\').len()) % 2 == 0) {
                _ if !is_closed || text.len() >= LONGEST => break,
                Some((name, value)) => {
                    self.next()?;
                    let value = value.split("\\\\").map(|part| part.replace("\\\"", "\""));
                    let value = value.collect::<Vec<_>>().join("\\");
                    return Ok(Token::Tag(name.trim().to_owned(), value));
                }
                None => text.extend(self.next()?),
            }
        }
        Ok(Token::Flaw("a tag is not written like [Name \"value\"]"))
    }

    /// Skips a comment, or a variation with all that is inside it. Gives false if the file ends first,
    /// or the next game begins.
    fn skip_aside(&mut self, opening: u8) -> io::Result<bool> {
        let (mut depth, mut is_in_comment) = (usize::from(opening == b'('), opening == b'{');
        while depth > 0 || is_in_comment {
            let is_line_start = self.is_line_start;
            match self.next()? {
                None => return Ok(false),
                Some(b'[') if is_line_start => {
                    let mut name = Vec::new();
                    self.take_until(&mut name, |byte| !byte.is_ascii_alphabetic())?;
                    self.take_until(&mut Vec::new(), |byte| byte != b' ')?;
                    if !is_in_comment || !name.is_empty() && matches!(self.peek()?, Some(b'"' | 0x93 | 0xe2))
                    {
                        self.begun_tag = Some(name);
                        return Ok(false);
                    }
                }
                Some(b'}') => is_in_comment = false,
                Some(b'{') if is_in_comment => self.inner_brace = self.inner_brace.or(Some(self.line)),
                _ if is_in_comment => {}
                Some(b'{') => is_in_comment = true,
                Some(b';') => self.take_until(&mut Vec::new(), |byte| matches!(byte, b'\n' | b'\r'))?,
                Some(b'(') => depth += 1,
                Some(b')') => depth -= 1,
                _ => {}
            }
        }
        Ok(true)
    }
}
