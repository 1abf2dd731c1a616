//! The host of the command line and the server.

#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

use rayon::iter::{IndexedParallelIterator, IntoParallelIterator, ParallelIterator};
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{ffi::OsString, sync::LazyLock};

use super::{Change, Entry, Host};

/// This machine's files and clock, and the current `rayon` pool.
pub struct Native;

impl Host for Native {
    fn entry(&self, path: &Path) -> Option<Entry> {
        path.symlink_metadata().ok()?;
        Some(if path.is_file() {
            Entry::File
        } else if path.is_dir() {
            Entry::Folder
        } else {
            Entry::Other
        })
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        Ok(Box::new(File::open(path)?))
    }

    fn size(&self, path: &Path) -> Option<u64> {
        Some(path.metadata().ok()?.len())
    }

    fn list(&self, folder: &Path) -> Vec<OsString> {
        folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name()).collect()
    }

    fn link_target(&self, path: &Path) -> Option<PathBuf> {
        path.read_link().ok()
    }

    fn real_path(&self, path: &Path) -> Option<PathBuf> {
        path.canonicalize().ok()
    }

    fn write(&self, path: &Path, change: Change) -> io::Result<()> {
        let (before, (new, target)) = match change {
            Change::Replace(before, bytes) => (before, staged(path, bytes)?),
            Change::Check => return staged(path, b"").map(drop),
            Change::Remove => return fs::remove_file(path),
        };
        let Some(before) = before else { return Ok(new.persist_noclobber(target).map(drop)?) };
        // Keeps another run from saving between the look and the rename. Windows cannot rename over an
        // open file, and some file systems have no locks.
        let _lock = cfg!(unix).then(|| File::open(&target).and_then(|file| file.lock().map(|()| file)));
        if fs::read(&target)? != before {
            return Err(io::ErrorKind::AlreadyExists.into());
        }
        Ok(new.persist(target).map(drop)?)
    }

    fn now(&self) -> Duration {
        static FIRST: LazyLock<Instant> = LazyLock::new(Instant::now);
        FIRST.elapsed()
    }

    fn spread(&self, count: usize, work: &(dyn Fn(usize) + Sync)) {
        (0..count).into_par_iter().with_max_len(1).for_each(work);
    }

    fn both(&self, own: &mut dyn FnMut(), other: &mut (dyn FnMut() + Send)) {
        let has_run = std::thread::scope(|scope| {
            let helper = std::thread::Builder::new().spawn_scoped(scope, &mut *other);
            own();
            helper.is_ok()
        });
        if !has_run {
            other();
        }
    }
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
    let mut new = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    new.write_all(bytes)?;
    new.as_file().sync_all()?;
    existing.map_or(Ok(()), |old| new.as_file().set_permissions(old.permissions()))?;
    Ok((new, target))
}
