//! `verify --watch`.

use std::{
    collections::BTreeSet,
    path::PathBuf,
    sync::atomic::Ordering,
    time::{Duration, SystemTime},
};

use crate::{Answer, arguments::Verify, output::Output, verify, work::STOP};

/// Looking again and again works alike for every editor and file system, however a file is replaced.
const PAUSE: Duration = Duration::from_millis(200);

fn stamps(files: &BTreeSet<PathBuf>) -> Vec<Option<(SystemTime, u64)>> {
    files
        .iter()
        .map(|path| path.metadata().and_then(|data| Ok((data.modified()?, data.len()))).ok())
        .collect()
}

pub fn watch(arguments: &Verify, output: &Output) -> Answer {
    let mut files: BTreeSet<_> =
        arguments.variants.iter().map(PathBuf::from).chain(arguments.further.rulings.clone()).collect();
    loop {
        for name in &arguments.variants {
            match crate::loader().load(name) {
                Ok(variant) => files.extend(variant.files()),
                Err(error) => files
                    .extend(error.problems().iter().filter_map(|problem| Some(problem.place()?.file.into()))),
            }
        }
        let before = stamps(&files);
        verify::verify(arguments, output).err().inspect(|error| output.error(error));
        Output::tell("\nwaiting for a file to be saved; Ctrl-C ends\n");
        while stamps(&files) == before && !STOP.load(Ordering::Relaxed) {
            std::thread::sleep(PAUSE);
        }
        if STOP.load(Ordering::Relaxed) {
            return Ok(true);
        }
        // An editor may not have finished writing.
        std::thread::sleep(PAUSE);
    }
}
