//! What answers the workbench's page, be it in a server or in the browser itself. It keeps no game: each request
//! brings its position and moves, and any rules that are in no file.

mod asking;
mod checks;
mod editing;
mod line;
mod news;
mod offer;
mod records;
mod rulings;
mod scene;
mod secrets;
#[cfg(feature = "web")]
mod serving;
mod set_up;
mod shelf;
mod state;
mod variants;
mod wording;

use serde::Deserialize;
use serde_json::{Value, json};
use std::path::PathBuf;

use crate::harness::{Progress, Settings};
use crate::limit::Limit;
use crate::problem::{Error, Problem};
use crate::variant::Loader;

const LARGEST_REQUEST: usize = 1 << 20;

/// A page on 127.0.0.1 for playing and testing a variant. Begin with `Workbench::default()` and change what you need.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Workbench {
    /// A bundled variant's name, or the path of a rules file. The page offers the bundled ones too.
    pub variant: Option<String>,
    /// Its options at first, each as `NAME=VALUE`.
    pub options: Vec<String>,
    /// The one file that may be written. Without it, that is the rulings file beside the rules.
    pub rulings: Option<PathBuf>,
    /// With 0, any that is free.
    #[cfg(feature = "web")]
    pub port: u16,
    /// For the variants and their files.
    pub loader: Loader,
}

/// What the page sends. Each request uses some of it.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Request {
    /// A bundled name, never a path; without it, the variant that is served.
    variant: Option<String>,
    /// Rules that are in no file, or not yet. They take the place of `variant`.
    draft: Option<variants::Draft>,
    options: Vec<String>,
    position: Option<String>,
    moves: Vec<String>,
    /// The players for whom nobody at the page may move.
    computer: Vec<String>,
    /// The player whose cards are face up.
    viewer: Option<String>,
    /// Whether all cards are, and all else that chance has decided.
    is_open: bool,
    /// The players of whom to say so when they have nothing to do but pass.
    passes: Vec<String>,
    effort: u32,
    seed: u64,
    reachable: bool,
    prove: bool,
    /// A move, a record, a position, a condition or an option.
    text: Option<String>,
    /// Which test to run, or what to find out about the rules that are being edited.
    what: String,
    /// The file of those rules in which the cursor is, and where.
    file: String,
    spot: crate::assist::Spot,
    piece: Option<crate::assist::PieceDesign>,
    /// Which of a file's games.
    game: usize,
    /// Of the rules that the page has, or of the test.
    version: u64,
    sheet: crate::records::Sheet,
    attempt: Option<offer::Attempt>,
    edit: Option<set_up::Edit>,
    ruling: Option<rulings::Draft>,
    #[serde(skip)]
    key: secrets::Key,
}

type Answer = Result<Value, Error>;

/// Answers the workbench's page without a server, as the static site does. Its requests are no stable format.
pub struct PageEngine {
    variants: variants::Variants,
    last_game: line::LastGame,
    saving: std::sync::Mutex<()>,
}

fn problems(problems: &[Problem]) -> Value {
    let one = |problem: &Problem| {
        let is_in_file = problem.place().is_some_and(|place| place.file.contains('.'));
        json!({
            "message": problem.message(),
            "help": wording::for_page(problem.help()),
            "place": problem.place().filter(|_| is_in_file),
            "line": problem.underlined().filter(|_| is_in_file),
        })
    };
    problems.iter().take(20).map(one).collect()
}

impl PageEngine {
    /// With the bundled variants, and whatever rules the requests bring.
    pub fn new(loader: Loader) -> Result<Self, Error> {
        Self::serving(&Workbench { loader, ..Workbench::default() }, 1)
    }

    fn serving(workbench: &Workbench, version: u64) -> Result<Self, Error> {
        Ok(Self {
            variants: variants::Variants::new(workbench, version)?,
            last_game: Default::default(),
            saving: Default::default(),
        })
    }

    /// The request and the answer are JSON. `key` seals what is face down, and `progress` follows a test.
    pub fn answer(&self, name: &str, request: &str, key: &str, progress: Progress) -> String {
        let answer = || {
            if request.len() > LARGEST_REQUEST {
                let message = Limit::of_bytes(LARGEST_REQUEST).passed("this request has", request.len());
                return Err(Problem::usage(message, "give less at a time").into());
            }
            let request = serde_json::from_str(request)
                .map_err(|error| Problem::usage(error.to_string(), "reload the page"))?;
            let request = Request { key: secrets::Key(key.to_owned()), ..request };
            match name {
                "subject" => self.subject(&request),
                "test" => self.test(&request, Settings { progress: Some(progress), ..Settings::default() }),
                _ => self.reply(name, request),
            }
        };
        answer().unwrap_or_else(|error| json!({ "errors": problems(error.problems()) })).to_string()
    }

    fn reply(&self, name: &str, request: Request) -> Answer {
        let request = &request.unsealed()?;
        match name {
            "rules" => self.variants.describe(request),
            "deal" => self.deal(request),
            "state" => self.state(request),
            "why" => self.why(request),
            "computer" => self.computer(request),
            "study" => self.study(request),
            "label" => self.label(request),
            "record" => self.record(request),
            "load" => self.load(request),
            "set_up" => self.set_up(request),
            "rulings" => self.rulings(request),
            "save_ruling" => self.save_ruling(request),
            "overrule" => self.overrule(request),
            "assist" => self.assist(request),
            "offshoot" => self.offshoot(request),
            "import" => self.import(request),
            "read" => editing::read(request),
            "save_rules" => self.save_rules(request),
            _ => Err(Problem::usage(format!("there is no request `{name}`"), "reload the page").into()),
        }
    }
}
