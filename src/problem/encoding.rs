//! Which encoding a file is in, and when that is only a guess.

use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{Code, Problem, Source, Span};

/// The first line that has UTF-8 in it, or a word of another alphabet. Any bytes at all decode as Windows-1252.
pub fn foreign_line(bytes: &[u8]) -> Option<usize> {
    let is_foreign = |line: &[u8]| {
        line.windows(2).any(|pair| matches!(pair, [0xc3, 0x80..=0xbf] | [0xe2, 0x80]))
            || line.windows(5).any(|word| word.iter().all(|&byte| byte >= 0xc0))
    };
    bytes.split(|&byte| byte == b'\n').position(is_foreign).map(|index| index + 1)
}

pub fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => UTF_16LE,
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}

/// Shows the first letter of a file that another code page would make another. A few words are too little to
/// tell the pages apart: statistical detectors get them wrong in both directions.
pub fn encoding_warning(path: &Path) -> Option<Problem> {
    const IN_EVERY_WINDOWS_PAGE: &str = "‚„…‘’“”•–—«»";
    let (.., text) = Source::read_raw(path).ok().filter(|&(_, encoding, _)| encoding == WINDOWS_1252)?;
    let source = Source::new(path.display().to_string(), &text);
    let (start, sign) = source
        .text
        .char_indices()
        .find(|&(_, sign)| !sign.is_ascii() && !IN_EVERY_WINDOWS_PAGE.contains(sign))?;
    let message = format!("this file is not in UTF-8, so `{sign}` is a guess: it was read as Windows-1252");
    let help = "save it as UTF-8; unless it is in a Western European language, letters will be wrong in the rulebook";
    Some(Problem::new(Code::Doubtful, message, help).at(&Span::new(&source, start..start + sign.len_utf8())))
}
