//! A folder in memory, on which what writes files can be run for a draft.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::host::{Change, Entry, Host};
use crate::problem::Error;
use crate::variant::{Files, Loader};

struct Shelf(Mutex<Files>);

/// A variant keeps its host for ever, so there is one, which is used in turns.
static SHELF: Shelf = Shelf(Mutex::new(Files::new()));
static TURN: Mutex<()> = Mutex::new(());

pub fn name_of(path: impl AsRef<Path>) -> String {
    path.as_ref().file_name().unwrap_or_default().to_string_lossy().into_owned()
}

impl Shelf {
    fn files(&self) -> MutexGuard<'_, Files> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Host for Shelf {
    fn entry(&self, path: &Path) -> Option<Entry> {
        self.files().contains_key(&name_of(path)).then_some(Entry::File)
    }

    fn real_path(&self, path: &Path) -> Option<PathBuf> {
        self.entry(path).map(|_| name_of(path).into())
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        let text = self.files().get(&name_of(path)).cloned().ok_or(io::ErrorKind::NotFound)?;
        Ok(Box::new(io::Cursor::new(text)))
    }

    fn write(&self, path: &Path, change: Change) -> io::Result<()> {
        match change {
            Change::Replace(_, bytes) => {
                drop(self.files().insert(name_of(path), String::from_utf8_lossy(bytes).into_owned()))
            }
            Change::Remove => drop(self.files().remove(&name_of(path))),
            Change::Check => {}
        }
        Ok(())
    }
}

/// Gives what `work` does, and the files as it leaves them.
pub fn with_files<T>(
    files: Files,
    mut loader: Loader,
    work: impl FnOnce(Loader) -> Result<T, Error>,
) -> Result<(T, Files), Error> {
    let _turn = TURN.lock();
    (*SHELF.files(), loader.host) = (files, &SHELF);
    let done = work(loader);
    Ok((done?, std::mem::take(&mut *SHELF.files())))
}
