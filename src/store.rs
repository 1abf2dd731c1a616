//! Reads text files, and writes them so that nothing is lost: never over a change that was made meanwhile.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use std::io::{self, Read};
use std::{path::Path, sync::Arc};

use crate::host::{Change, Host};
use crate::limit::Limit;
use crate::problem::{Code, Problem, Source, Span};

pub const LARGEST_FILE: u64 = 2 << 20;

/// With or without a byte-order mark. The detector does not know UTF-16.
pub fn utf_16(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => Some(UTF_16BE),
        _ => None,
    }
}

fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    utf_16(bytes).unwrap_or_else(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        // A few words say little. With a Western domain as its hint, it takes them for Windows-1252.
        detector.guess(Some(b"fr"), Utf8Detection::Allow)
    })
}

/// A file's bytes, their encoding, and the text with nothing evened out.
fn read_raw(host: &dyn Host, path: &Path) -> Result<(Vec<u8>, &'static Encoding, String), Problem> {
    let name = path.display();
    let unreadable = |cause: &str, help: &str| {
        Problem::new(Code::Unreadable, format!("cannot read {name}: {cause}"), help)
    };
    if !host.is_file(path) {
        let cause = if host.real_path(path).is_some() { "it is not a file" } else { "there is no such file" };
        // Windows hides the `.txt` that Notepad adds.
        let longer = ["rules", "txt", "rules.txt"].map(|ending| format!("{name}.{ending}"));
        let meant =
            longer.iter().find(|longer| host.is_file(longer)).map(|it| format!("did you mean `{it}`?"));
        return Err(unreadable(cause, meant.as_deref().unwrap_or("check the path and its spelling")));
    }
    let mut bytes = Vec::new();
    let read = host.open(path).and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes));
    if read.map_err(|error| unreadable(&error.to_string(), "check that you may read the file"))? as u64
        > LARGEST_FILE
    {
        let (limit, size) =
            (Limit::of_bytes(LARGEST_FILE), host.size(path).filter(|&size| size > LARGEST_FILE));
        let cause =
            size.map_or_else(|| limit.passed_uncounted("it has"), |size| limit.passed("it has", size));
        return Err(unreadable(&cause, "split it, or check that it is the right file"));
    }
    let encoding = encoding_of(&bytes);
    // Text that was pasted in from a file of another encoding cannot come out right in any.
    let line_where = |is: fn(&[u8]) -> bool| Some(1 + bytes.split(|&byte| byte == b'\n').position(is)?);
    if encoding == encoding_rs::WINDOWS_1252
        && let Some(odd) = line_where(|line| str::from_utf8(line).is_err())
        && let Some(line) =
            line_where(|line| line.windows(2).any(|it| matches!(it, [0xc3, 0x80..=0xbf] | [0xe2, 0x80])))
    {
        let cause = format!("line {odd} is not in UTF-8, and line {line} is not in Windows-1252");
        return Err(unreadable(&cause, "save it as UTF-8"));
    }
    match encoding.decode_without_bom_handling_and_without_replacement(&bytes).map(String::from) {
        Some(text) if !text.contains('\0') => Ok((bytes, encoding, text)),
        _ => Err(unreadable("it is not text", "save it as plain text, in UTF-8")),
    }
}

pub fn read(host: &dyn Host, path: &Path) -> Result<Arc<Source>, Problem> {
    Ok(Source::new(path.display().to_string(), &read_raw(host, path)?.2))
}

/// Shows the first letter of a file that another code page would make another.
pub fn encoding_warning(host: &dyn Host, path: &Path) -> Option<Problem> {
    const IN_EVERY_WINDOWS_PAGE: &str = "‚„…‘’“”•–—«»";
    let (_, encoding, text) = read_raw(host, path).ok().filter(|read| read.1.output_encoding() != UTF_8)?;
    let source = Source::new(path.display().to_string(), &text);
    let sign =
        source.text.matches(|sign: char| !sign.is_ascii() && !IN_EVERY_WINDOWS_PAGE.contains(sign)).next()?;
    let page = encoding.name().replace("windows", "Windows");
    let message = format!("this file is not in UTF-8, so `{sign}` is a guess: it was read as {page}");
    let help = "save it as UTF-8; if the guess is wrong, letters will be wrong in the rulebook";
    Some(Problem::new(Code::Doubtful, message, help).at(&Span::whole(&source).part(sign)))
}

/// A text file as it was when it was opened, to be written back in the same encoding.
pub struct TextFile<'a> {
    host: &'a dyn Host,
    path: &'a Path,
    /// `None` if there is no such file yet.
    bytes: Option<Vec<u8>>,
    encoding: &'static Encoding,
    has_mark: bool,
    /// Its lines end as on old Macs; in `text` they end in line feeds.
    has_bare_returns: bool,
    pub text: String,
}

fn unwritable(path: &Path, cause: impl std::fmt::Display, help: &str) -> Problem {
    Problem::new(Code::Unwritable, format!("cannot write {}: {cause}", path.display()), help)
}

impl<'a> TextFile<'a> {
    pub fn open(host: &'a dyn Host, path: &'a Path) -> Result<Self, Problem> {
        let read = host.real_path(path).map(|_| read_raw(host, path)).transpose()?;
        let (bytes, encoding, text) = read
            .map_or((None, UTF_8, String::new()), |(bytes, encoding, text)| (Some(bytes), encoding, text));
        let has_mark = text.starts_with('\u{feff}');
        let has_bare_returns = text.contains('\r') && !text.contains('\n');
        let text = text.trim_start_matches('\u{feff}');
        let text = if has_bare_returns { text.replace('\r', "\n") } else { text.to_owned() };
        Ok(Self { host, path, bytes, encoding, has_mark, has_bare_returns, text })
    }

    pub fn save(self, text: &str) -> Result<(), Problem> {
        let text = format!("{}{text}", if self.has_mark { "\u{feff}" } else { "" });
        let text = if self.has_bare_returns { text.replace('\n', "\r") } else { text };
        let refuse = |cause, help| Err(unwritable(self.path, cause, help));
        let bytes = match self.encoding {
            encoding if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            encoding if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            encoding => match encoding.encode(&text) {
                (bytes, _, false) => bytes.into_owned(),
                _ => return refuse("its encoding lacks some of these characters", "save it as UTF-8"),
            },
        };
        if bytes.len() as u64 > LARGEST_FILE {
            let cause = Limit::of_bytes(LARGEST_FILE).passed("it would have", bytes.len());
            return Err(unwritable(self.path, &cause, "begin a further file"));
        }
        write(self.host, self.path, Change::Replace(self.bytes.as_deref(), &bytes))
    }
}

pub fn write(host: &dyn Host, path: &Path, change: Change) -> Result<(), Problem> {
    host.write(path, change).map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => unwritable(path, "it has been changed meanwhile", "try again"),
        _ => {
            let help = "check that its folder exists, has room, and is yours to write in";
            unwritable(path, error.to_string().split(" at path").next().unwrap_or_default(), help)
        }
    })
}
