//! The line at the top of a page that we write. It names the game and holds a checksum, so that a page
//! which is still as we wrote it can be told from one that must not be replaced.

use sha2::{Digest, Sha256};
use std::{io::Read, path::Path};

use crate::host::{Change, Host};
use crate::problem::{Code, Problem};
use crate::store;

const BEFORE_CHECKSUM: &str = ", and not replaced once it is edited. Checksum ";
const BLANK: &str = "------------";
/// The line is within so many bytes of the top.
const HEAD: u64 = 1000;

#[derive(Clone, Copy)]
pub struct Seal<'a> {
    /// The command that makes the page, which is also what the page is called.
    pub what: &'static str,
    pub game: &'a str,
}

/// The first twelve hexadecimal digits of the text's SHA-256.
pub fn short_digest(text: &str) -> String {
    Sha256::digest(text).iter().take(6).map(|byte| format!("{byte:02x}")).collect()
}

/// Git and editors change line endings, and nothing is lost by that.
fn checksum(text: &str) -> String {
    short_digest(&text.replace("\r\n", "\n"))
}

/// Fills in the checksum of a page that has a [`Seal::line`].
pub fn sealed(page: &str) -> String {
    page.replacen(BLANK, &checksum(page), 1)
}

impl Seal<'_> {
    fn opening(self) -> String {
        format!("<!-- Made by `overrule {}`", self.what)
    }

    pub fn line(self) -> String {
        format!("{} for {}{BEFORE_CHECKSUM}{BLANK} -->", self.opening(), self.game)
    }

    /// What is at `path` now, if that may be replaced.
    fn replaceable(self, host: &dyn Host, path: &Path) -> Result<Option<Vec<u8>>, Problem> {
        if !host.is_file(path) {
            return Ok(None);
        }
        let refusal = |cause: String| {
            let message = format!("{} is there already, and {cause}", path.display());
            Problem::new(Code::Unwritable, message, "give another name, or delete it first")
        };
        let (what, mut bytes) = (self.what, Vec::new());
        let is_ours = host.open(path).and_then(|mut file| {
            (&mut file).take(HEAD).read_to_end(&mut bytes)?;
            let is_ours = bytes.is_empty() || String::from_utf8_lossy(&bytes).contains(&self.opening());
            if is_ours { file.read_to_end(&mut bytes).map(|_| true) } else { Ok(false) }
        });
        if !is_ours.map_err(|error| refusal(format!("cannot be read: {error}")))? {
            return Err(refusal(format!("is not a {what} that overrule made")));
        }
        let text = String::from_utf8_lossy(&bytes);
        let line = text.split_once(&format!("{} for ", self.opening()));
        let parts = line.and_then(|(_, rest)| rest.split_once(BEFORE_CHECKSUM));
        match parts.and_then(|(game, rest)| Some((game, rest.get(..BLANK.len())?))) {
            None if bytes.is_empty() => Ok(Some(bytes)),
            None => Err(refusal("has no checksum to show that nobody has edited it".to_owned())),
            Some((_, sum)) if checksum(&text.replacen(sum, BLANK, 1)) != sum => {
                Err(refusal("has been edited since overrule made it".to_owned()))
            }
            Some((game, _)) if game != self.game => Err(refusal(format!("is the {what} of `{game}`"))),
            Some(_) => Ok(Some(bytes)),
        }
    }

    pub fn write(self, host: &dyn Host, path: &Path, page: &str) -> Result<(), Problem> {
        store::write(host, path, Change::Replace(self.replaceable(host, path)?.as_deref(), page.as_bytes()))
    }

    /// Whether [`write`](Self::write) could write there now. It changes nothing.
    pub fn check(self, host: &dyn Host, path: &Path) -> Result<(), Problem> {
        self.replaceable(host, path)?;
        store::write(host, path, Change::Check)
    }
}
