//! Finds, loads and validates a variant: the library's front door.

mod fault;
mod find;
mod game;
mod judgement;
mod status;

use std::{fmt, sync::Arc};

pub(crate) use find::Origin;
pub use game::Game;
pub use judgement::{Judgement, TraceStep};
pub use status::Outcome;

use crate::{
    engine::{Evaluator, Setup, compiled, plain::Plain},
    notation,
    problem::{Code, Error, Place, Problem, Source, Span},
    rules::{self, OptionChoice, OptionInfo, RuleId, Rules, Standing},
};
use find::Family;

/// A game's rules, checked and compiled, with a value fixed for each option. Clones share the work.
#[derive(Clone)]
pub struct Variant {
    loaded: Arc<Loaded>,
    uses_plain: bool,
}

struct Loaded {
    family: Arc<Family>,
    rules: Arc<Rules>,
    compiled: Box<dyn Evaluator>,
    plain: Plain,
    start: Setup,
}

/// A named rule, as its author put it.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Rule {
    /// Its name in the rules file.
    pub name: String,
    /// The sentence above it.
    pub sentence: String,
    /// `None` for what can decide a question without being a rule, such as a setting outside any rule.
    pub standing: Option<Standing>,
    /// Where it is declared.
    pub place: Place,
}

impl Variant {
    /// The names of the variants that are compiled in.
    pub fn bundled() -> Vec<&'static str> {
        find::BUNDLED.iter().map(|bundled| bundled.name).collect()
    }

    /// Loads a bundled variant by its name, or a `.rules` file by its path.
    pub fn load(name_or_path: &str) -> Result<Self, Error> {
        Self::from_origin(&Origin::named(name_or_path)?)
    }

    /// Loads rules from text, which errors will call `file_name`. Paths after `extends` are taken
    /// from the working directory.
    pub fn from_text(file_name: &str, text: &str) -> Result<Self, Error> {
        Self::from_origin(&Origin::Text(Source::new(file_name, text)))
    }

    pub(crate) fn from_origin(origin: &Origin) -> Result<Self, Error> {
        crate::stack::with_plenty(|| Self::build(Arc::new(Family::gather(origin)?), &[]))
    }

    /// The same variant with options set, each as `NAME=VALUE`. Those not named have their defaults.
    pub fn with_options(&self, settings: &[impl AsRef<str>]) -> Result<Self, Error> {
        let choice =
            |setting: &str| {
                let span = Span::whole(&Source::new("option", setting));
                match span.text().split_once('=') {
                    Some((name, value)) => {
                        Ok(OptionChoice { name: span.part(name.trim()), value: span.part(value.trim()) })
                    }
                    None => Err(Problem::new(Code::BadOption, "an option needs a value", "write NAME=VALUE")
                        .at(&span)),
                }
            };
        self.with_choices(
            &settings.iter().map(|setting| choice(setting.as_ref())).collect::<Result<Vec<_>, _>>()?,
        )
    }

    pub(crate) fn with_choices(&self, choices: &[OptionChoice]) -> Result<Self, Error> {
        if choices.is_empty() && self.options().iter().all(|option| option.value == option.default) {
            return Ok(self.clone());
        }
        let built = crate::stack::with_plenty(|| Self::build(Arc::clone(&self.loaded.family), choices))?;
        Ok(Self { uses_plain: self.uses_plain, ..built })
    }

    /// The same variant, run by the plain evaluator, which defines the language and is far slower.
    pub fn plain(&self) -> Self {
        Self { uses_plain: true, ..self.clone() }
    }

    fn build(family: Arc<Family>, choices: &[OptionChoice]) -> Result<Self, Error> {
        let rules = Arc::new(rules::check(&family.lineage, choices)?);
        let (start, compiled) = (notation::start(&rules)?, compiled::compile(&rules)?);
        let loaded = Loaded { family, compiled, plain: Plain::new(&rules), rules, start };
        let variant = Self { loaded: Arc::new(loaded), uses_plain: false };
        let rules = variant.model();
        let span = rules.notation.start_layers.last().map_or(&rules.span, |(_, span)| span);
        variant.validate(&variant.loaded.start, "the start position", span)?;
        Ok(variant)
    }

    /// The name after `variant` in its file.
    pub fn name(&self) -> &str {
        &self.model().name
    }

    /// The name for people.
    pub fn title(&self) -> &str {
        &self.model().title
    }

    /// The sentence above `variant` in its file.
    pub fn about(&self) -> &str {
        &self.model().about
    }

    /// Its options, inherited ones included.
    pub fn options(&self) -> &[OptionInfo] {
        &self.model().options
    }

    /// The rules in force, inherited ones included.
    pub fn rules(&self) -> Vec<Rule> {
        let statements = &self.model().statements;
        (0..statements.len())
            .filter(|&id| statements[id].standing.is_some())
            .map(|id| self.rule(id))
            .collect()
    }

    /// What its own file declares in vain.
    pub fn warnings(&self) -> &[Problem] {
        &self.model().warnings
    }

    /// A game at the start position.
    pub fn start(&self) -> Game {
        Game::new(self, self.loaded.start.clone())
    }

    /// A game at a position, which is refused if it breaks what the rules require of every position.
    pub fn position(&self, text: &str) -> Result<Game, Error> {
        let span = notation::position_source(text);
        let setup = notation::read_position(self.model(), &span)?;
        self.validate(&setup, "this position", &span)?;
        Ok(Game::new(self, setup))
    }

    pub(crate) fn model(&self) -> &Arc<Rules> {
        &self.loaded.rules
    }

    pub(crate) fn evaluator(&self) -> &dyn Evaluator {
        if self.uses_plain { &self.loaded.plain } else { &*self.loaded.compiled }
    }

    pub(crate) fn plain_evaluator(&self) -> &Plain {
        &self.loaded.plain
    }

    /// Those of its ancestors, parents before children, and last its own.
    pub(crate) fn origins(&self) -> &[Origin] {
        &self.loaded.family.origins
    }

    pub(crate) fn rule(&self, id: RuleId) -> Rule {
        let statement = &self.model().statements[id];
        Rule {
            name: statement.name.clone(),
            sentence: statement.sentence.clone(),
            standing: statement.standing,
            place: statement.span.place(),
        }
    }
}

impl fmt::Debug for Variant {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("Variant").field(&self.name()).finish()
    }
}

/// `name (standing): sentence`.
impl fmt::Display for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.name)?;
        self.standing.map_or(Ok(()), |standing| write!(formatter, " ({standing})"))?;
        if self.sentence.is_empty() { Ok(()) } else { write!(formatter, ": {}", self.sentence) }
    }
}
