//! Finds, loads and validates a variant: the library's front door.

mod beside;
mod bundled;
mod cards;
mod derive;
mod dialect;
mod extent;
mod fault;
mod find;
mod game;
mod history;
mod identity;
mod judgement;
mod loader;
mod lookahead;
mod perft;
mod status;
mod translate;

use std::fmt;
use std::sync::{Arc, OnceLock};

use crate::engine::compiled::{self, Purpose};
use crate::engine::plain::{self, Plain};
use crate::engine::{Audit, Evaluator, Fault, Setup, over_boards};
use crate::notation;
use crate::problem::{Code, Error, Place, Problem, Source, Span};
use crate::rules::{self, OptionChoice, OptionInfo, RuleId, Rules, Standing};
pub use cards::{Card, InForce, Pile, View};
pub(crate) use dialect::Dialect;
pub(crate) use find::{Ancestry, Origin};
#[cfg(feature = "workbench")]
pub(crate) use find::{Files, kept_rulings};
pub use game::Game;
pub(crate) use history::Past;
pub(crate) use judgement::Objection;
pub use judgement::{Judgement, TraceStep};
pub use loader::Loader;
pub(crate) use lookahead::End;
pub(crate) use status::Ended;
pub use status::Outcome;
pub(crate) use status::scores;

/// A game's rules, checked and compiled, with a value fixed for each option. Clones share the work.
#[derive(Clone)]
pub struct Variant {
    loaded: Arc<Loaded>,
    engine: Engine,
}

#[derive(Clone, Copy)]
pub(crate) enum Engine {
    Compiled,
    Plain,
    /// Compiled, with probes that tell a search what is new.
    Probing,
}

struct Loaded {
    ancestry: Arc<Ancestry>,
    rules: Arc<Rules>,
    compiled: Box<dyn Evaluator>,
    auditing: OnceLock<Option<Box<dyn Evaluator>>>,
    probing: OnceLock<Option<Box<dyn Evaluator>>>,
    /// With its triggers in another order that the rules allow.
    reordered: OnceLock<Option<Variant>>,
    plain: Plain,
    plain_over_boards: Box<dyn Evaluator>,
    start: Setup,
    /// Some other ways to begin, if the start is shuffled.
    shuffles: Vec<Setup>,
}

/// A named rule, as its author put it.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Rule {
    /// Its name in the rules file.
    pub name: String,
    /// What players call it: a card's title, or else its name as words.
    pub title: String,
    /// The sentence above it.
    pub sentence: String,
    /// The same with the names in it as words.
    pub plain_sentence: String,
    /// "rule", "card" or "window".
    #[serde(skip)]
    pub(crate) what: &'static str,
    /// `None` for what can decide a question without being a rule, such as a setting outside any rule.
    pub standing: Option<Standing>,
    /// Where it is declared.
    pub place: Place,
}

impl Rule {
    /// In a player's words, without its capital.
    pub(crate) fn citation(&self) -> String {
        let colon = if self.plain_sentence.is_empty() { "" } else { ": " };
        format!("by the {} “{}”{colon}{}", self.what, self.title, self.plain_sentence)
    }
}

impl Variant {
    /// The names of the variants that are compiled in.
    pub fn bundled() -> Vec<&'static str> {
        bundled::BUNDLED.iter().filter(|bundled| !bundled.is_frame).map(|bundled| bundled.name).collect()
    }

    /// The names of the bundled files that are not games of their own, but are there to be extended.
    pub fn frames() -> Vec<&'static str> {
        bundled::BUNDLED.iter().filter(|bundled| bundled.is_frame).map(|bundled| bundled.name).collect()
    }

    /// Loads a bundled variant by its name, or a `.rules` file by its path.
    pub fn load(name_or_path: &str) -> Result<Self, Error> {
        Loader::default().load(name_or_path)
    }

    /// Loads rules from text, which errors will call `file_name`. Paths after `extends` are taken
    /// from the working directory.
    pub fn from_text(file_name: &str, text: &str) -> Result<Self, Error> {
        Loader::default().load_text(file_name, text)
    }

    pub(crate) fn loader(&self) -> Loader {
        self.loaded.ancestry.loader
    }

    pub(crate) fn host(&self) -> &'static dyn crate::host::Host {
        self.loader().host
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
        Ok(Self::build(Arc::clone(&self.loaded.ancestry), choices, |_| ())?.run_by(self.engine))
    }

    /// The same variant, run by the plain evaluator, which defines the language and is far slower.
    pub fn plain(&self) -> Self {
        self.run_by(Engine::Plain)
    }

    pub(crate) fn run_by(&self, engine: Engine) -> Self {
        Self { engine, ..self.clone() }
    }

    /// `adjust` may change the checked rules before they are compiled.
    fn build(
        ancestry: Arc<Ancestry>,
        choices: &[OptionChoice],
        adjust: impl FnOnce(&mut Rules),
    ) -> Result<Self, Error> {
        let loaded = crate::stack::with_plenty(|| {
            let mut rules = rules::check(&ancestry.lineage, choices)?;
            rules.max_steps = ancestry.loader.steps_for(&rules);
            adjust(&mut rules);
            let start = notation::start(&rules).map_err(|problem| inherited_start(&rules, problem))?;
            let shuffles = notation::shuffles(&rules)?;
            spare_the_start(&mut rules, &start);
            let rules = Arc::new(rules);
            let (compiled, plain) = (compiled::compile(&rules, Purpose::Play)?, Plain::new(&rules));
            let plain_over_boards = over_boards(&rules, plain.clone());
            Ok::<_, Error>(Loaded {
                ancestry,
                compiled,
                auditing: OnceLock::new(),
                probing: OnceLock::new(),
                reordered: OnceLock::new(),
                plain,
                plain_over_boards,
                rules,
                start,
                shuffles,
            })
        })?;
        let variant = Self { loaded: Arc::new(loaded), engine: Engine::Compiled };
        let rules = variant.model();
        let span = rules.notation.starts.last().map_or(&rules.span, |start| &start.pieces);
        variant.validate(&variant.loaded.start, "the start position", span)?;
        variant.validate_shuffles()?;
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
        statements.indices().filter(|&id| statements[id].standing.is_some()).map(|id| self.rule(id)).collect()
    }

    /// How the compiled evaluator runs each part of the rules, and the shortcuts that it misses.
    pub fn plan(&self) -> Result<Vec<compiled::PlanPart>, Error> {
        Ok(compiled::describe(self.model())?)
    }

    /// What its own file declares in vain, or is unlikely to mean; and files beside it that are not read.
    pub fn warnings(&self) -> Vec<Problem> {
        let ended =
            self.outcome(self.start_setup(), 1).ok().flatten().map(|Outcome { result, rule, .. }| {
                let help = format!("check the rule `{}` ({})", rule.name, rule.place);
                Problem::new(Code::Doubtful, format!("the game is {result} before the first move"), help)
                    .at(&self.model().span)
            });
        let misnamed =
            self.origins().iter().flat_map(|origin| origin.misnamed(self.host())).map(|(found, wanted)| {
                let help = format!("rename it {}", wanted.display());
                Problem::new(Code::Doubtful, format!("{} is not read", found.display()), help)
            });
        self.model().warnings.iter().cloned().chain(ended).chain(misnamed).collect()
    }

    /// A game at the start position.
    pub fn start(&self) -> Game {
        Game::new(self, self.loaded.start.clone())
    }

    /// A game at a position, which is refused if it breaks what the rules require of every position.
    pub fn position(&self, text: &str) -> Result<Game, Error> {
        let span = notation::position_source(text);
        let setup = notation::read_position(self.model(), &span)?;
        self.game_at(setup, &span)
    }

    pub(crate) fn game_at(&self, setup: Setup, text: &Span) -> Result<Game, Error> {
        self.validate(&setup, "this position", text)?;
        Ok(Game::new(self, setup))
    }

    pub(crate) fn model(&self) -> &Arc<Rules> {
        &self.loaded.rules
    }

    /// For all but audits.
    pub(crate) fn evaluator(&self) -> &dyn Evaluator {
        match self.engine {
            Engine::Plain => &*self.loaded.plain_over_boards,
            _ => &*self.loaded.compiled,
        }
    }

    /// Invariants are compiled when they are first needed, which makes other commands start sooner.
    /// If they are too large for that, the search goes without guidance, or the plain evaluator tests them.
    pub(crate) fn audit(&self, setup: &Setup) -> Result<Audit, Fault> {
        let Loaded { rules, auditing, probing, plain_over_boards, .. } = &*self.loaded;
        let plans = [(probing, Purpose::Search), (auditing, Purpose::Audit)];
        let wanted = match self.engine {
            Engine::Probing => &plans[..],
            Engine::Compiled => &plans[1..],
            Engine::Plain => &[],
        };
        let compiled = wanted.iter().find_map(|&(plan, purpose)| {
            plan.get_or_init(|| crate::stack::with_plenty(|| compiled::compile(rules, purpose).ok()))
                .as_deref()
        });
        compiled.unwrap_or(&**plain_over_boards).audit(setup)
    }

    pub(crate) fn start_setup(&self) -> &Setup {
        &self.loaded.start
    }

    pub(crate) fn shuffles(&self) -> &[Setup] {
        &self.loaded.shuffles
    }

    pub(crate) fn plain_evaluator(&self) -> &Plain {
        &self.loaded.plain
    }

    /// Those of its ancestors, parents before children, and last its own.
    pub(crate) fn origins(&self) -> &[Origin] {
        &self.loaded.ancestry.origins
    }

    /// The same files, as they were written.
    pub(crate) fn trees(&self) -> &[Arc<crate::syntax::tree::File>] {
        &self.loaded.ancestry.lineage.files
    }

    pub(crate) fn is_bundled(&self) -> bool {
        matches!(self.origins().last(), Some(Origin::Bundled(_)))
    }

    pub(crate) fn rule(&self, id: RuleId) -> Rule {
        let statement = &self.model().statements[id];
        let words = crate::words::Words::new(self.model(), Default::default());
        Rule {
            name: statement.name.clone(),
            title: words.title(id),
            plain_sentence: words.plain(&statement.sentence),
            what: ["card", "window"].into_iter().find(|what| *what == statement.what).unwrap_or("rule"),
            sentence: statement.sentence.clone(),
            standing: statement.standing,
            place: statement.span.place(),
        }
    }
}

/// An ancestor's amendment does not get to refuse an offshoot's start.
fn spare_the_start(rules: &mut Rules, start: &Setup) {
    for index in (0..rules.requirements.len()).rev() {
        if rules.is_inherited_amendment(&rules.statements[rules.requirements[index].rule])
            && plain::meets(rules, start, index) == Ok(false)
        {
            rules.requirements.remove(index);
        }
    }
}

fn inherited_start(rules: &Rules, problem: Problem) -> Problem {
    match problem.place().is_some_and(|place| place.file != rules.span.source.name) {
        true => problem.note(format!("this start is inherited: give `{}` a `start` of its own", rules.name)),
        false => problem,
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
