//! All that the library needs of the world: files, a clock and threads. `clippy.toml` bans them elsewhere.

#[cfg(not(target_family = "wasm"))]
mod native;

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{ffi::OsString, sync::Mutex, sync::atomic::AtomicUsize, sync::atomic::Ordering::Relaxed};

#[cfg(not(target_family = "wasm"))]
pub use native::Native;

#[cfg(not(target_family = "wasm"))]
pub const DEFAULT: &dyn Host = &Native;
#[cfg(target_family = "wasm")]
pub const DEFAULT: &dyn Host = &Sandbox;

/// What is at a path, or at the end of the link that is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    /// A plain file.
    File,
    /// A folder.
    Folder,
    /// A broken link, a pipe or the like.
    Other,
}

/// Where a variant runs. A method that is left out acts as in a [`Sandbox`].
pub trait Host: Sync {
    /// `None` if nothing is there.
    fn entry(&self, _path: &Path) -> Option<Entry> {
        None
    }

    /// A file's bytes.
    fn open(&self, _path: &Path) -> io::Result<Box<dyn Read>> {
        Err(io::ErrorKind::NotFound.into())
    }

    /// How many bytes a file has, if that is known without reading it.
    fn size(&self, _path: &Path) -> Option<u64> {
        None
    }

    /// The names in a folder.
    fn list(&self, _folder: &Path) -> Vec<OsString> {
        Vec::new()
    }

    /// What a link says, if the path is one.
    fn link_target(&self, _path: &Path) -> Option<PathBuf> {
        None
    }

    /// One path for all the names of a file or folder that is there.
    fn real_path(&self, path: &Path) -> Option<PathBuf> {
        self.entry(path).map(|_| path.to_owned())
    }

    /// Makes a change whole or not at all.
    fn write(&self, _path: &Path, _change: Change) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// The time since some fixed moment. While it stands still, no limit on time is reached.
    fn now(&self) -> Duration {
        Duration::ZERO
    }

    /// Calls `work` once for each number below `count`, in any order or all at once.
    fn spread(&self, count: usize, work: &(dyn Fn(usize) + Sync)) {
        (0..count).for_each(work);
    }

    /// Runs both, perhaps at once. It is for brief work, which must not wait for a pool of threads to start.
    fn both(&self, own: &mut dyn FnMut(), other: &mut (dyn FnMut() + Send)) {
        own();
        other();
    }
}

/// What [`Host::write`] is to do to a file.
#[derive(Clone, Copy, Debug)]
pub enum Change<'a> {
    /// Put the second bytes in place of the first, or with `None` in a new file. If that is not what is there,
    /// the error is [`AlreadyExists`](io::ErrorKind::AlreadyExists).
    Replace(Option<&'a [u8]>, &'a [u8]),
    /// Nothing, but fail if it could not be written.
    Check,
    /// Delete it.
    Remove,
}

/// No files, no clock and one thread: the default in WebAssembly.
pub struct Sandbox;

impl Host for Sandbox {}

#[derive(Clone, Copy)]
pub struct Stopwatch(&'static dyn Host, Duration);

impl Stopwatch {
    pub fn start(host: &'static dyn Host) -> Self {
        Self(host, host.now())
    }

    pub fn elapsed(self) -> Duration {
        self.0.now().saturating_sub(self.1)
    }
}

impl dyn Host + '_ {
    pub(crate) fn is_file(&self, path: impl AsRef<Path>) -> bool {
        self.entry(path.as_ref()) == Some(Entry::File)
    }

    /// What `work` gives for each item, as far as the first result that `is_last`: the same on any number of threads.
    pub(crate) fn up_to_first<T: Send, R: Send>(
        &self,
        items: impl IntoIterator<Item = T>,
        work: impl Fn(T) -> R + Sync,
        is_last: impl Fn(&R) -> bool + Sync,
    ) -> Vec<R> {
        let slots: Vec<_> = items.into_iter().map(|item| Mutex::new((Some(item), None))).collect();
        let last = AtomicUsize::new(usize::MAX);
        self.spread(slots.len(), &|index| {
            let Ok(mut slot) = slots[index].lock() else { return };
            slot.1 = slot.0.take().filter(|_| index < last.load(Relaxed)).map(&work);
            if slot.1.as_ref().is_some_and(&is_last) {
                last.fetch_min(index, Relaxed);
            }
        });
        let due = slots.into_iter().take(last.into_inner().saturating_add(1));
        due.filter_map(|slot| slot.into_inner().ok()?.1).collect()
    }

    pub(crate) fn map<T: Send, R: Send>(
        &self,
        items: impl IntoIterator<Item = T>,
        work: impl Fn(T) -> R + Sync,
    ) -> Vec<R> {
        self.up_to_first(items, work, |_| false)
    }
}
