//! Snapshots: the moves and perft of chosen positions as they once were, to see what a change changes.

use serde::Deserialize;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use super::ruling::yaml::{self, Pairs, Words, scalar};
use super::ruling::{append, mapping, words};
use super::{Failure, Tally};
use crate::problem::{Code, Error, Place, Problem, Source};
use crate::store::TextFile;
use crate::variant::{Game, Variant};

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "`snapshots:`")]
struct SnapshotsFile {
    #[serde(default)]
    snapshots: Vec<Snapshot>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a snapshot, with `name:`, `moves:` and `perft:`")]
pub(super) struct Snapshot {
    name: String,
    #[serde(default)]
    options: Pairs,
    position: Option<String>,
    #[serde(default)]
    play: Words,
    moves: Words,
    /// From depth 1.
    perft: Vec<u64>,
}

type Contents = (Vec<String>, Vec<u64>);

impl Game {
    /// The diagram, position, result, legal moves and perft up to `depth`, as text for insta or the like.
    pub fn snapshot(&self, depth: u32) -> Result<String, Error> {
        let (moves, perft) = self.contents(depth, None)?;
        let (diagram, position, result, moves) =
            (self.diagram(), self.position(), self.result()?, moves.join(" "));
        Ok(format!("{diagram}\n\nposition: {position}\nresult: {result}\nmoves: {moves}\nperft: {perft:?}"))
    }

    fn contents(&self, depth: u32, stop: Option<&AtomicBool>) -> Result<Contents, Error> {
        let count = |depth| self.perft_until(depth, stop);
        // The deepest comes first, so that a depth which is refused is refused at once.
        let mut perft = (1..=depth).rev().map(count).collect::<Result<Vec<_>, Error>>()?;
        perft.reverse();
        Ok((self.moves()?, perft))
    }
}

impl Snapshot {
    fn take(&self, variant: &Variant, stop: Option<&AtomicBool>) -> Result<Contents, Error> {
        let mut game = variant
            .with_options(&self.options.settings())?
            .position(self.position.as_deref().unwrap_or("start"))?;
        game.play(&self.play.0.join(" "))?;
        game.contents(self.perft.len() as u32, stop)
    }

    fn differences(&self, (moves, perft): &Contents) -> Vec<String> {
        let only = |one: &[String], other: &[String], what| {
            let other: std::collections::HashSet<_> = other.iter().collect();
            let only: Vec<_> = one.iter().filter(|text| !other.contains(text)).cloned().collect();
            (!only.is_empty()).then(|| format!("{what} {}", only.join(" ")))
        };
        let counts = (1..).zip(self.perft.iter().zip(perft)).filter(|(_, (was, now))| was != now);
        [only(&self.moves.0, moves, "- no longer legal:"), only(moves, &self.moves.0, "+ now legal:")]
            .into_iter()
            .flatten()
            .chain(counts.map(|(depth, (was, now))| format!("perft {depth}: was {was}, is now {now}")))
            .collect()
    }
}

fn read(path: &Path, text: &str) -> Result<Vec<(Snapshot, Place)>, Error> {
    let (file, outline) = yaml::read::<SnapshotsFile>(&Source::new(path.display().to_string(), text))?;
    let places = outline.get("snapshots").children().iter().map(|node| node.get("name").span.place());
    Ok(file.snapshots.into_iter().zip(places).collect())
}

fn garbled(path: &Path) -> Error {
    let message = format!("cannot change {} in place", path.display());
    let help = "give each key of a snapshot a line of its own, with `name` first";
    Problem::new(Code::Unwritable, message, help).into()
}

impl Variant {
    /// Where its snapshots are kept: in `given`, or else in `NAME.snapshots.yaml` beside the rules.
    pub fn snapshots_file(&self, given: Option<&Path>) -> Result<PathBuf, Error> {
        self.file_beside(given, "snapshots", "use the `snapshot` command, and name a file with --file")
    }

    /// Compares the snapshots, if there are any, with what the rules give now.
    pub fn check_snapshots(&self, file: Option<&Path>) -> Result<Tally, Error> {
        self.compare_snapshots(file, None)
    }

    fn snapshots_files(&self, given: Option<&Path>) -> Vec<PathBuf> {
        let beside =
            || self.origins().last().map_or_else(Vec::new, |own| own.all_beside(self.host(), "snapshots"));
        given.map_or_else(beside, |path| vec![path.to_owned()])
    }

    pub(super) fn snapshots(&self, file: Option<&Path>) -> Result<Vec<(Snapshot, Place)>, Error> {
        let paths = self.snapshots_files(file);
        let files =
            Error::gather(paths.iter().map(|path| read(path, &crate::store::read(self.host(), path)?.text)))?;
        Ok(files.into_iter().flatten().collect())
    }

    pub(super) fn compare_snapshots(
        &self,
        file: Option<&Path>,
        stop: Option<&AtomicBool>,
    ) -> Result<Tally, Error> {
        let snapshots = self.snapshots(file)?;
        let failure = |(snapshot, place): &(Snapshot, Place)| {
            let now = snapshot.take(self, stop);
            let past_limit = now.as_ref().is_err_and(Error::is_slow);
            let (says, differences) = match now {
                Ok(now) => (
                    "The rules now give something else. If that is meant, run this again with --accept.",
                    snapshot.differences(&now),
                ),
                Err(error) if error.is_fault() => ("A rule goes wrong in it.", vec![error.to_string()]),
                Err(error) => (
                    "The rules no longer allow its position or moves. Change it in the file, or delete it.",
                    vec![error.to_string()],
                ),
            };
            let says = says.to_owned();
            (!differences.is_empty()).then(|| Failure {
                id: snapshot.name.clone(),
                says,
                place: place.clone(),
                inherited_from: None,
                differences,
                past_limit,
                suspects: Vec::new(),
            })
        };
        Ok(Tally::of(self.host(), &snapshots, failure))
    }

    /// Makes every snapshot say what the rules give now, and gives the names of those that changed.
    pub fn accept_snapshots(&self, file: Option<&Path>) -> Result<Vec<String>, Error> {
        self.snapshots_file(file)?;
        Ok(Error::gather(self.snapshots_files(file).iter().map(|path| self.accept_in(path)))?.concat())
    }

    fn accept_in(&self, path: &Path) -> Result<Vec<String>, Error> {
        let file = TextFile::open(self.host(), path)?;
        let (mut text, mut changed, mut taken) = (file.text.clone(), Vec::new(), Vec::new());
        // From the end, so that the lines of the others stay where they are.
        for (snapshot, place) in read(path, &text)?.into_iter().rev() {
            // One that can no longer be taken is left for its owner to change.
            let now = match snapshot.take(self, None) {
                Err(error) if error.is_fault() => return Err(error),
                now => now.unwrap_or_else(|_| (snapshot.moves.0.clone(), snapshot.perft.clone())),
            };
            if !snapshot.differences(&now).is_empty() {
                text = append::replace_value(&text, place.line, "moves", &words(&now.0));
                text = append::replace_value(&text, place.line, "perft", &format!("{:?}", now.1));
                changed.insert(0, snapshot.name);
            }
            taken.insert(0, now);
        }
        let after = read(path, &text).map_err(|_| garbled(path))?;
        if after.len() != taken.len()
            || after.iter().zip(&taken).any(|((snapshot, _), now)| !snapshot.differences(now).is_empty())
        {
            return Err(garbled(path));
        }
        if !changed.is_empty() {
            file.save(&text)?;
        }
        Ok(changed)
    }

    /// Takes a snapshot of the position after `moves`, under this variant's options, and keeps it.
    pub fn add_snapshot(
        &self,
        file: Option<&Path>,
        name: &str,
        position: Option<&str>,
        moves: &str,
        depth: u32,
    ) -> Result<(), Error> {
        let path = self.snapshots_file(file)?;
        let file = TextFile::open(self.host(), &path)?;
        let before = read(&path, &file.text)?;
        if before.iter().any(|(snapshot, _)| snapshot.name == name) {
            let message = format!("{} has a snapshot `{name}` already", path.display());
            let help = "give another name, or bring it up to date with --accept";
            return Err(Problem::new(Code::Duplicate, message, help).into());
        }
        let mut game = self.position_or_start(position)?;
        let (mut entry, options) = (format!("- name: {}\n", scalar(name)), self.changed_options());
        if !options.is_empty() {
            entry += &format!(
                "  options: {}\n",
                mapping(options.iter().filter_map(|option| option.split_once('=')))
            );
        }
        let position = position.map(|_| game.position()).or_else(|| self.start_to_save());
        entry.extend(position.map(|position| format!("  position: {}\n", scalar(&position))));
        let played = game.play_and_list(moves)?;
        entry.extend((!played.is_empty()).then(|| format!("  play: {}\n", words(&played))));
        let (legal, perft) = game.contents(depth, None)?;
        let text = append::to_list(
            &file.text,
            "snapshots",
            &format!("{entry}  moves: {}\n  perft: {perft:?}", words(&legal)),
        );
        if !read(&path, &text).is_ok_and(|after| after.len() == before.len() + 1) {
            return Err(garbled(&path));
        }
        Ok(file.save(&text)?)
    }
}
