//! Measures a variant that has too many files or too much text, by the first line of each file.

use std::collections::HashSet;

use super::find::Origin;
use crate::problem::{Code, Problem};
use crate::{host::Host, limit::Limit, syntax};

pub const MOST_FILES: usize = 64;
/// The measuring ends here, so that the refusal stays quick.
const MOST_MEASURED_PARENTS: usize = 1_000;
const MOST_MEASURED_BYTES: usize = 8 << 20;

pub struct Extent {
    files: usize,
    bytes: usize,
    /// Whether every file was found and measured.
    is_whole: bool,
}

impl Extent {
    /// Of these files and all that they extend.
    pub fn measure(host: &dyn Host, mut waiting: Vec<Origin>) -> Self {
        let (mut seen, mut bytes, mut named, mut is_whole) = (HashSet::new(), 0, 0, true);
        while let Some(origin) = waiting.pop() {
            if !seen.insert(origin.identity(host)) {
                continue;
            }
            let source = (bytes < MOST_MEASURED_BYTES).then(|| origin.source(host).ok()).flatten();
            is_whole &= source.is_some();
            bytes += source.as_ref().map_or(0, |source| source.text.len());
            for parent in source.iter().flat_map(syntax::parents) {
                named += 1;
                let found =
                    (named <= MOST_MEASURED_PARENTS).then(|| origin.parent(host, &parent).ok()).flatten();
                is_whole &= found.is_some();
                waiting.extend(found.map(|(parent, _)| parent));
            }
        }
        Self { files: seen.len(), bytes, is_whole }
    }

    /// `read` is how much had been read when the limit was passed.
    pub fn too_large(&self, read: usize) -> Problem {
        syntax::too_large(self.bytes.max(read) as u64, self.is_whole)
    }

    pub fn too_many_files(&self) -> Problem {
        let lead = "this variant, with those that it extends, has";
        let (limit, files) = (Limit::new(MOST_FILES, "files"), self.files);
        let message = match files > MOST_FILES {
            true => limit.passed_by(lead, files, self.is_whole),
            false => limit.passed_uncounted(lead),
        };
        Problem::new(Code::Limit, message, "join some of them")
    }
}
