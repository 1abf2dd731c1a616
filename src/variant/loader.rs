//! Where a variant runs, and how much work its rules may do.

use std::{fmt, sync::Arc};

use super::find::{Ancestry, Origin};
use super::{Variant, bundled::BUNDLED};
use crate::host::{self, Host};
use crate::problem::{Error, Source};
use crate::rules::Rules;

const USUAL_STEPS: u64 = 8_000_000;
/// Each card is asked about in every position that is tried, so a deck has the usual steps again for each so many.
const CARDS_PER_ALLOWANCE: usize = 60;

/// Loads variants, which keep its host and its limit. Begin with `Loader::default()` and change what you need.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Loader {
    /// Gives files, the time and threads.
    pub host: &'static dyn Host,
    /// How many steps the rules may take to answer one question. If it is left as it is, a large deck gets more.
    pub max_steps: u64,
}

impl Default for Loader {
    fn default() -> Self {
        Self { host: host::DEFAULT, max_steps: USUAL_STEPS }
    }
}

impl fmt::Debug for Loader {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Loader").field("max_steps", &self.max_steps).finish_non_exhaustive()
    }
}

impl Loader {
    /// As [`Variant::load`].
    pub fn load(self, name_or_path: &str) -> Result<Variant, Error> {
        self.load_origin(&Origin::named(self.host, name_or_path)?)
    }

    /// As [`Variant::from_text`].
    pub fn load_text(self, file_name: &str, text: &str) -> Result<Variant, Error> {
        self.load_origin(&Origin::Text(Source::new(file_name, text)))
    }

    pub(crate) fn load_origin(self, origin: &Origin) -> Result<Variant, Error> {
        self.load_edited(origin, origin.source(self.host)?)
    }

    /// As if the variant's own file held `source`.
    pub(crate) fn load_edited(self, origin: &Origin, source: Arc<Source>) -> Result<Variant, Error> {
        Variant::build(Arc::new(Ancestry::gather(self, origin, source)?), &[], |_| ())
    }

    pub(super) fn steps_for(self, rules: &Rules) -> u64 {
        match self.max_steps {
            USUAL_STEPS => USUAL_STEPS * (1 + rules.cards.len() / CARDS_PER_ALLOWANCE) as u64,
            chosen => chosen.min(1 << 48),
        }
    }

    /// The bundled variant that a record means by this name.
    pub(crate) fn recorded_as(self, name: &str) -> Option<Variant> {
        self.load(BUNDLED.iter().find(|bundled| !bundled.is_frame && bundled.answers_to(name))?.name).ok()
    }
}
