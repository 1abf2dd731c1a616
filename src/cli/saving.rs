//! `--save`.

use std::path::{Path, PathBuf};

use overrule::{Error, NewRuling, Variant};

use crate::output::Output;

/// The file that `--save` writes to, which is settled before the work begins.
pub fn target(variant: &Variant, saves: bool, further: &[PathBuf]) -> Result<Option<PathBuf>, Error> {
    saves.then(|| variant.rulings_file(further.last().map(PathBuf::as_path))).transpose()
}

/// The file to be saved to need not exist yet.
pub fn readable(further: &[PathBuf], target: Option<&Path>) -> Vec<PathBuf> {
    further.iter().filter(|path| path.exists() || Some(path.as_path()) != target).cloned().collect()
}

pub fn save(
    variant: &Variant,
    rulings: &[NewRuling],
    target: Option<PathBuf>,
    output: &Output,
) -> Result<(), Error> {
    let Some(path) = target else { return Ok(()) };
    let ids = variant.save_rulings(rulings, &path)?;
    let saved = if ids.is_empty() { "nothing new".to_owned() } else { ids.join(", ") };
    output.line(format!("saved in {}: {saved}", path.display()));
    Ok(())
}
