//! The variants that are compiled in.

use std::sync::{Arc, LazyLock, OnceLock};

use crate::problem::{Error, Source};
use crate::syntax::{self, tree::File};

pub static BUNDLED: LazyLock<Vec<Bundled>> =
    LazyLock::new(|| include!(concat!(env!("OUT_DIR"), "/bundled.rs")));

pub struct Bundled {
    pub name: &'static str,
    /// A frame is there to be extended, and is not listed among the games.
    pub is_frame: bool,
    rules: &'static str,
    rulings: Option<&'static str>,
    /// Parsing is most of the time to load, and an editor loads the same parents after every key.
    source: OnceLock<Arc<Source>>,
    tree: OnceLock<Result<Arc<File>, Error>>,
}

/// Whether a file's name, title or an alias is this, letters and digits alone counting.
pub fn answers_to(file: &File, name: &str) -> bool {
    let bare = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    file.title.iter().chain(&file.aliases).chain([&file.name]).any(|word| bare(&word.text) == bare(name))
}

impl Bundled {
    fn new(name: &'static str, is_frame: bool, rules: &'static str, rulings: Option<&'static str>) -> Self {
        Self { name, is_frame, rules, rulings, source: OnceLock::new(), tree: OnceLock::new() }
    }

    pub fn answers_to(&self, name: &str) -> bool {
        self.tree().is_ok_and(|file| answers_to(&file, name))
    }

    pub fn source(&self) -> &Arc<Source> {
        self.source.get_or_init(|| Source::new(self.path("rules"), self.rules))
    }

    pub fn tree(&self) -> Result<Arc<File>, Error> {
        self.tree.get_or_init(|| syntax::parse(self.source()).map(Arc::new)).clone()
    }

    pub fn rulings(&self) -> Option<Arc<Source>> {
        self.rulings.map(|text| Source::new(self.path("rulings.yaml"), text))
    }

    fn path(&self, ending: &str) -> String {
        format!("variants/{}{}.{ending}", if self.is_frame { "frames/" } else { "" }, self.name)
    }
}
