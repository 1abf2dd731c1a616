//! Game records: PGN, PDN, BPGN and bare lists of moves.

mod against;
mod closing;
mod language;
mod lexer;
#[cfg(feature = "workbench")]
mod loading;
mod naming;
mod numbering;
mod opening;
mod reader;
mod record;
mod referee;
mod report;
mod score;
mod scribe;
#[cfg(feature = "workbench")]
mod sheet;
mod writer;

use encoding_rs_io::DecodeReaderBytesBuilder;
use std::io::{self, BufRead, BufReader};
use std::{collections::HashMap, path::Path};

use crate::problem::{Code, Error, Problem};
use crate::variant::{Loader, Variant};
use crate::{harness::diff::Pair, store};
use reader::Reader;
use record::Record;
pub use report::{Affected, ReplayError, Replayed};
#[cfg(feature = "workbench")]
pub(crate) use {
    loading::Collection,
    scribe::{Scribe, Written},
    sheet::Sheet,
};

/// Games are read so many at a time, and checked side by side.
const BATCH: usize = 128;
const BATCH_WORDS: usize = 50_000;
/// Sets of rules that are kept ready.
const MOST_KEPT: usize = 32;

/// Checks game records. Begin with `Replay::default()` and change what you need.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Replay {
    /// The variant of the games. If it is a bundled one, a record that names another is checked as that.
    /// Without it, each record must name a bundled one.
    pub variant: Option<Variant>,
    /// Options as `NAME=VALUE`, which win over those in a record.
    pub options: Vec<String>,
    /// Other rules, to see which games they would change: each an option as `NAME=VALUE`, or a variant.
    pub against: Vec<String>,
    /// For the files, and the variants that they name.
    pub loader: Loader,
}

/// The rules that one game is checked by.
struct Terms {
    variant: Variant,
    fingerprint: String,
    pair: Option<Pair>,
    note: Option<String>,
}

impl Replay {
    /// Reads a file of any number of games, and shows `visit` each in order.
    /// What is wrong with one game is in its report; an error means that the file was not checked to its end.
    pub fn file(&self, path: &Path, mut visit: impl FnMut(Replayed)) -> Result<(), Error> {
        let unreadable = |error: io::Error| {
            let help = "check the path, and that it is a text file";
            Problem::new(Code::Unreadable, format!("cannot read {}: {error}", path.display()), help)
        };
        let (mut reader, name) = (
            Reader::new(self.loader.host.open(path).and_then(decoding).map_err(unreadable)?),
            path.display().to_string(),
        );
        let (mut kept, mut count) = (HashMap::new(), 0);
        loop {
            if kept.len() >= MOST_KEPT {
                kept.clear();
            }
            let (mut batch, mut words) = (Vec::new(), 0);
            while batch.len() < BATCH
                && words < BATCH_WORDS
                && kept.len() < MOST_KEPT
                && let Some(mut record) = reader.record().map_err(unreadable)?
            {
                if let Ok(terms) = kept.entry(key(&record)).or_insert_with(|| self.terms(&record)) {
                    record.settle(terms.variant.model());
                }
                words += record.words.len() + record.tags.len();
                batch.push((count + batch.len() + 1, record));
            }
            if batch.is_empty() {
                let help = "check that it is the right file";
                let empty = Problem::new(Code::Unreadable, format!("{name} holds no game"), help);
                return if count == 0 { Err(empty.into()) } else { Ok(()) };
            }
            let check = |(number, record): &(usize, Record)| {
                referee::check(&name, *number, record, &kept[&key(record)])
            };
            let is_last = |game: &Replayed| game.error.as_ref().is_some_and(|error| error.past_limit);
            let games = self.loader.host.up_to_first(&batch, check, is_last);
            let is_cut_short = games.last().is_some_and(is_last);
            count += games.len();
            games.into_iter().for_each(&mut visit);
            if is_cut_short {
                let message =
                    format!("{name} was checked no further than game {count}, where a rule passed a limit");
                return Err(
                    Problem::new(Code::Runaway, message, "mend that rule, or take that game out").into()
                );
            }
        }
    }

    fn terms(&self, record: &Record) -> Result<Terms, Error> {
        let (variant, note) = naming::variant(self.loader, record, self.variant.as_ref())?;
        let is_other = self.variant.as_ref().is_some_and(|given| given.name() != variant.name());
        let is_meant = |option: &&String| {
            !is_other || variant.options().iter().any(|known| option.split('=').next() == Some(&known.name))
        };
        let recorded = record.tag("Options").unwrap_or_default().split_whitespace().map(str::to_owned);
        let options = variant.changed_options().into_iter().chain(recorded);
        let options: Vec<_> = options.chain(self.options.iter().filter(is_meant).cloned()).collect();
        let variant = variant.with_options(&options)?;
        let pair = (!self.against.is_empty())
            .then(|| Pair::new(&variant, &variant.against(&self.against)?, false))
            .transpose()?;
        Ok(Terms { fingerprint: variant.fingerprint(), variant, pair, note })
    }
}

/// The tags that settle a game's terms.
fn key(record: &Record) -> (Vec<Option<String>>, bool) {
    let tags = naming::TAGS.iter().chain(&["Options"]).map(|name| record.tag(name).map(str::to_owned));
    (tags.collect(), record.fingerprint().is_some())
}

fn decoding(file: impl io::Read) -> io::Result<impl BufRead> {
    let mut file = BufReader::new(file);
    let head = file.fill_buf()?;
    let wide = store::utf_16(head);
    if wide.is_none() && head.contains(&0) {
        return Err(io::Error::other("it is not text"));
    }
    Ok(BufReader::new(
        DecodeReaderBytesBuilder::new().encoding(wide).utf8_passthru(true).strip_bom(true).build(file),
    ))
}
