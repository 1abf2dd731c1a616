//! Writes files so that nothing is lost: whole or not at all, and never over a change made meanwhile.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use crate::problem::{Code, LARGEST_FILE, Problem, Source};

/// A text file as it was when it was opened, to be written back in the same encoding.
pub struct TextFile {
    path: PathBuf,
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

impl TextFile {
    pub fn open(path: &Path) -> Result<Self, Problem> {
        let read = path.exists().then(|| Source::read_raw(path)).transpose()?;
        let (bytes, encoding, text) = read
            .map_or((None, encoding_rs::UTF_8, String::new()), |(bytes, encoding, text)| {
                (Some(bytes), encoding, text)
            });
        let has_mark = text.starts_with('\u{feff}');
        let has_bare_returns = text.contains('\r') && !text.contains('\n');
        let text = text.trim_start_matches('\u{feff}');
        let text = if has_bare_returns { text.replace('\r', "\n") } else { text.to_owned() };
        Ok(Self { path: path.to_owned(), bytes, encoding, has_mark, has_bare_returns, text })
    }

    pub fn save(self, text: &str) -> Result<(), Problem> {
        let text = format!("{}{text}", if self.has_mark { "\u{feff}" } else { "" });
        let text = if self.has_bare_returns { text.replace('\n', "\r") } else { text };
        let bytes = match self.encoding {
            encoding if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            encoding if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            encoding => match encoding.encode(&text) {
                (bytes, _, false) => bytes.into_owned(),
                _ => {
                    return Err(unwritable(
                        &self.path,
                        "its encoding lacks some of these characters",
                        "save it as UTF-8",
                    ));
                }
            },
        };
        if bytes.len() as u64 > LARGEST_FILE {
            return Err(unwritable(
                &self.path,
                "it would be too large to read again",
                "begin a further file",
            ));
        }
        replace(&self.path, &bytes, self.bytes.as_deref())
    }
}

/// Whether a file could be written there now. It changes nothing.
pub fn check_writable(path: &Path) -> Result<(), Problem> {
    staged(path, b"").map(drop).map_err(|error| failed_write(path, &error))
}

/// Makes a file in one step, and fails if there is one.
pub fn create(path: &Path, text: &str) -> Result<(), Problem> {
    replace(path, text.as_bytes(), None)
}

/// The whole of what is to be at `path`, safe on the disk beside it; and where `path` leads, if it is a link.
fn staged(path: &Path, bytes: &[u8]) -> io::Result<(tempfile::NamedTempFile, PathBuf)> {
    let (target, existing) =
        (path.canonicalize().unwrap_or_else(|_| path.to_owned()), fs::metadata(path).ok());
    if existing.as_ref().map_or(path.is_symlink(), |old| !old.is_file() || old.permissions().readonly()) {
        return Err(io::Error::other("it is read-only, a broken link, or not a plain file"));
    }
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Made like any new file, so that it gets the usual permissions.
    let mut new = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    new.write_all(bytes)?;
    new.as_file().sync_all()?;
    existing.map_or(Ok(()), |old| new.as_file().set_permissions(old.permissions()))?;
    Ok((new, target))
}

/// Replaces a file, or what it links to, in one step. It must still hold `before`, or with `None` not be there.
pub fn replace(path: &Path, bytes: &[u8], before: Option<&[u8]>) -> Result<(), Problem> {
    let attempt = || -> io::Result<()> {
        let (new, target) = staged(path, bytes)?;
        let placed = match before {
            None => new.persist_noclobber(target),
            Some(old) => {
                // Keeps another run from saving between the look and the rename. Windows cannot rename over an
                // open file, and some file systems have no locks.
                let _lock =
                    cfg!(unix).then(|| fs::File::open(&target).and_then(|file| file.lock().map(|()| file)));
                if fs::read(&target)? != old {
                    return Err(io::ErrorKind::AlreadyExists.into());
                }
                new.persist(target)
            }
        };
        placed.map(drop).map_err(|failed| failed.error)
    };
    attempt().map_err(|error| failed_write(path, &error))
}

fn failed_write(path: &Path, error: &io::Error) -> Problem {
    match error.kind() {
        io::ErrorKind::AlreadyExists => unwritable(path, "it has been changed meanwhile", "try again"),
        _ => unwritable(
            path,
            error.to_string().split(" at path").next().unwrap_or_default(),
            "check that its folder exists, has room, and is yours to write in",
        ),
    }
}
