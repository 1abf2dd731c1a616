//! The files that lie beside a rules file: its rulings and its snapshots.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::host::{Entry, Host};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;
/// What may follow `NAME.rulings`. Editors add `.txt` unasked.
const ENDINGS: [&str; 6] = [".yaml", ".yml", ".yaml.txt", ".yml.txt", ".txt", ""];

/// The path, and if it is a link, each further one on the way to the file.
pub fn names(host: &dyn Host, path: &Path) -> Vec<PathBuf> {
    let next = |link: &PathBuf| Some(link.parent()?.join(host.link_target(link)?));
    std::iter::successors(Some(path.to_owned()), next).take(MOST_LINKS).collect()
}

fn lower_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// `NAME.rulings` for `NAME.rules`.
fn stem(rules: &Path, what: &str) -> PathBuf {
    let rules = if lower_name(rules).ends_with(".rules.txt") { &rules.with_extension("") } else { rules };
    rules.with_extension(what)
}

/// The files whose names begin like `stem`'s, whatever their case, each with the rest of its name.
fn namesakes(host: &dyn Host, rules: &Path, what: &str) -> Vec<(PathBuf, String)> {
    let stem = stem(rules, what);
    let exact = ENDINGS.map(|ending| stem.with_extension(format!("{what}{ending}")));
    let mut listed: Vec<_> =
        host.list(&stem.with_file_name(".")).iter().map(|name| stem.with_file_name(name)).collect();
    listed.sort();
    let (lower, real) = (lower_name(&stem), host.real_path(rules));
    let with_rest = |path: PathBuf| {
        let rest = lower_name(&path).strip_prefix(&lower)?.to_owned();
        // `Mine.rules` may be another game than `mine.rules`.
        let name = path.file_name()?.to_string_lossy().into_owned();
        let own_rules = path.with_file_name(name.get(..lower.len()).unwrap_or(&name)).with_extension("rules");
        let is_anothers =
            !exact.contains(&path) && host.real_path(&own_rules).is_some_and(|own| Some(own) != real);
        // A broken link counts, so that it is reported.
        (!is_anothers && host.entry(&path).is_some_and(|entry| entry != Entry::Folder))
            .then_some((path, rest))
    };
    exact.iter().cloned().chain(listed).filter_map(with_rest).collect()
}

/// Every file of `rulings` or of `snapshots` that lies beside any of the rules' names.
pub fn all(host: &dyn Host, rules: &Path, what: &str) -> Vec<PathBuf> {
    let (names, mut seen) = (names(host, rules), HashSet::new());
    let found = names.iter().flat_map(|name| namesakes(host, name, what));
    let found = found.filter(|(_, rest)| ENDINGS.contains(&rest.as_str())).map(|(path, _)| path);
    found.filter(|path| seen.insert(host.real_path(path).unwrap_or_else(|| path.clone()))).collect()
}

/// The one that is added to. A new one goes beside the rules themselves, where each of their names finds it.
pub fn main(host: &dyn Host, rules: &Path, what: &str) -> PathBuf {
    all(host, rules, what).into_iter().next().unwrap_or_else(|| {
        let real = names(host, rules).into_iter().rfind(|name| lower_name(name).ends_with(".rules"));
        stem(real.as_deref().unwrap_or(rules), what).with_extension(format!("{what}.yaml"))
    })
}

/// Where there is none, a file that looks as if it were meant to be one.
pub fn misnamed(host: &dyn Host, rules: &Path, what: &str) -> Option<PathBuf> {
    let near =
        names(host, rules).iter().flat_map(|name| namesakes(host, name, what)).map(|(path, _)| path).min();
    near.filter(|_| all(host, rules, what).is_empty())
}
