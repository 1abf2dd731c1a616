//! Help with the files themselves: beginning a variant, and laying one out.

pub mod naming;
mod offshoot;

use std::path::Path;

use crate::problem::{Code, Error, Problem, Source};
use crate::store::{self, TextFile};
use crate::{host, syntax::layout::laid_out};

/// Non-breaking spaces, which reading makes plain, each with a character for private use that stands in for it.
const KEPT_BLANKS: [(char, char); 2] = [('\u{a0}', '\u{f8f0}'), ('\u{202f}', '\u{f8f1}')];

/// With stand-ins for the non-breaking spaces in comments and in quotes, where typography wants them.
fn prose_protected(text: &str, kept: &[(char, char)]) -> String {
    let (mut is_quoted, mut is_comment, mut last) = (false, false, ' ');
    let protected = |sign: char| {
        match sign {
            '\n' | '\r' => (is_quoted, is_comment) = (false, false),
            '/' if !is_quoted => is_comment |= last == '/',
            '"' | '“' | '”' | '„' if !is_comment => is_quoted = !is_quoted,
            _ => {}
        }
        last = sign;
        kept.iter().find(|(blank, _)| *blank == sign && (is_quoted || is_comment)).map_or(sign, |kept| kept.1)
    };
    text.chars().map(protected).collect()
}

/// The text of a rules file with its blanks and indents set. Line breaks and comments are kept.
/// Errors will call it `file_name`.
pub fn format_text(file_name: &str, text: &str) -> Result<String, Error> {
    laid_out(&Source::new(file_name, text))?;
    let kept: Vec<_> = KEPT_BLANKS.into_iter().filter(|(_, stand_in)| !text.contains(*stand_in)).collect();
    let (formatted, words) = laid_out(&Source::new(file_name, &prose_protected(text, &kept)))?;
    if !laid_out(&Source::new(file_name, &formatted)).is_ok_and(|(_, again)| again == words) {
        let message = format!("{file_name} cannot be laid out without changing what it says");
        return Err(
            Problem::new(Code::Syntax, message, "this is a fault in overrule, please report it").into()
        );
    }
    let formatted = kept
        .into_iter()
        .fold(formatted, |text, (blank, stand_in)| text.replace(stand_in, &blank.to_string()));
    Ok(if text.contains("\r\n") { formatted.replace('\n', "\r\n") } else { formatted })
}

/// Gives whether a rules file is laid out already. If not, and `writes` is set, it is rewritten in its own
/// encoding and line endings.
pub fn format_file(path: &Path, writes: bool) -> Result<bool, Error> {
    if path.extension().is_some_and(|ending| ending == "yaml" || ending == "yml") {
        let help = "give only files that end in .rules";
        return Err(Problem::usage(format!("{} is no rules file", path.display()), help).into());
    }
    // Unlike a file of rulings, this one has to be there.
    store::read(host::DEFAULT, path)?;
    let file = TextFile::open(host::DEFAULT, path)?;
    let formatted = format_text(&path.display().to_string(), &file.text)?;
    let is_tidy = formatted == file.text;
    if writes && !is_tidy {
        file.save(&formatted)?;
    }
    Ok(is_tidy)
}
