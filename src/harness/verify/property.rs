//! Tests invariants on one case: the variant's own, and the general ones that every variant gets.

use super::symmetry;
use crate::engine::{Action, Evaluator, Fault, Feature, Finding, Question, Setup, Wanted};
use crate::rules::{Claim, Subject};
use crate::variant::{Engine, Variant};
use crate::{harness::generate::TestCase, notation, problem::Place, problem::wording, text::one_line};
use Property::{
    Agreement, Declared, HasResult, MovesReadBack, ReadsBack, RollsHidden, RulesRun, StaysValid,
    TriggerOrder, UniqueText,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Property {
    Declared(usize),
    RulesRun,
    StaysValid,
    HasResult,
    UniqueText,
    ReadsBack,
    MovesReadBack,
    Agreement,
    TriggerOrder,
    RollsHidden,
}

impl Property {
    pub const RULES_RUN: &str = "rules_run_cleanly";
    pub const GENERAL: [Self; 9] = [
        RulesRun,
        StaysValid,
        HasResult,
        UniqueText,
        ReadsBack,
        MovesReadBack,
        Agreement,
        TriggerOrder,
        RollsHidden,
    ];

    pub fn all(variant: &Variant) -> Vec<Self> {
        let rules = variant.model();
        let general = Self::GENERAL.into_iter().filter(|general| match general {
            TriggerOrder => !rules.other_trigger_order.is_sorted(),
            RollsHidden => rules.has_chance,
            _ => true,
        });
        (0..rules.invariants.len()).map(Declared).chain(general).collect()
    }

    pub fn claim(self, variant: &Variant) -> Option<&Claim> {
        if let Declared(index) = self { Some(&variant.model().invariants[index].it) } else { None }
    }

    /// These cost far more than the rest, so they are tested on a sample.
    pub fn is_costly(self, variant: &Variant) -> bool {
        matches!(self, ReadsBack | MovesReadBack | Agreement | TriggerOrder | RollsHidden)
            || self.claim(variant).is_some_and(|claim| matches!(claim.subject, Subject::Mirror { .. }))
    }

    pub fn is_about_games(self, variant: &Variant) -> bool {
        self.claim(variant).is_some_and(|claim| claim.subject == Subject::Game)
    }

    /// Whether the position alone cannot show it to fail.
    pub fn needs_moves(self, variant: &Variant) -> bool {
        self.is_about_games(variant) || self.claim(variant).is_some_and(|claim| claim.is_reachable_only)
    }

    pub fn name_and_sentence(self, variant: &Variant) -> (String, String) {
        let (name, sentence) = match self {
            Declared(index) => {
                let statement = &variant.model().statements[variant.model().invariants[index].rule];
                (statement.name.as_str(), statement.sentence.as_str())
            }
            RulesRun => (Self::RULES_RUN, "No rule puts two pieces in one place, or goes on without end."),
            StaysValid => {
                ("positions_stay_valid", "A legal move leads to a position that meets every `require`.")
            }
            HasResult => ("no_move_has_a_result", "A position with no legal move has a result."),
            UniqueText => ("move_texts_are_unique", "No two legal moves are written alike."),
            ReadsBack => ("positions_read_back", "The text of a position reads back to the same position."),
            MovesReadBack => ("moves_read_back", "The text of a legal move reads back to the same move."),
            Agreement => ("evaluators_agree", "The plain and the compiled evaluator give the same answers."),
            TriggerOrder => (
                "trigger_order_is_declared",
                "Where the order of two rules' triggers matters, one rule says `after` the other.",
            ),
            RollsHidden => ("rolls_stay_hidden", "The legal moves give away no roll that is yet to be made."),
        };
        (name.to_owned(), sentence.to_owned())
    }
}

#[derive(Clone, Debug)]
pub struct Violation {
    pub action: Option<Action>,
    pub detail: String,
    /// Where and how to mend it, if there is more to say than for any failure of its property.
    pub place: Option<Place>,
    pub advice: Option<String>,
}

impl Violation {
    pub fn new(action: Option<Action>, detail: impl Into<String>) -> Self {
        Self { action, detail: detail.into(), place: None, advice: None }
    }

    fn at(self, place: Place) -> Self {
        Self { place: Some(place), ..self }
    }
}

#[derive(Default)]
pub struct Examination {
    /// Empty if a rule faults.
    pub legal: Vec<Action>,
    pub features: Vec<Feature>,
    /// How often each property's premise held, and how it fails.
    pub results: Vec<(Property, u64, Option<Violation>)>,
    pub situations: Vec<bool>,
    /// Whether a rule has gone wrong in a way that takes long to come about.
    pub is_past_limit: bool,
    /// The symmetries whose premises hold.
    mirrors: Vec<(Property, bool, bool)>,
}

impl Examination {
    /// Tests every property that is neither costly nor about games.
    pub fn of(variant: &Variant, case: &TestCase) -> Self {
        let mut examination = Self { results: vec![(RulesRun, 1, None)], ..Self::default() };
        examination.unless_faulty(variant, |examination| examination.audit(variant, case));
        examination
    }

    pub fn of_fault(variant: &Variant, fault: Fault) -> Self {
        let mut examination = Self::default();
        examination.unless_faulty(variant, |_| Err(fault));
        examination
    }

    /// Tests a property that `of` leaves out.
    pub fn add(&mut self, variant: &Variant, case: &TestCase, property: Property) {
        // The evaluators' agreement needs the compiled one to compare.
        let variant = &if property == Agreement { variant.run_by(Engine::Compiled) } else { variant.clone() };
        self.unless_faulty(variant, |this| this.test(variant, case, property));
    }

    pub fn violation(&self, property: Property) -> Option<&Violation> {
        self.results.iter().find_map(|result| result.2.as_ref().filter(|_| result.0 == property))
    }

    fn unless_faulty(&mut self, variant: &Variant, work: impl FnOnce(&mut Self) -> Result<(), Fault>) {
        if self.violation(RulesRun).is_none()
            && let Err(fault) = work(self)
        {
            self.legal.clear();
            self.is_past_limit = fault.kind.is_slow();
            let fault = variant.blamed(fault);
            let (problem, place) = (variant.fault_problem(&fault), variant.rule(fault.rule).place);
            let violation = Violation::new(fault.action.map(|action| *action), problem.message()).at(place);
            let advice = Some(format!("In that rule, {}.", problem.help()));
            self.results.push((RulesRun, 0, Some(Violation { advice, ..violation })));
        }
    }

    fn audit(&mut self, variant: &Variant, case: &TestCase) -> Result<(), Fault> {
        let (rules, setup) = (variant.model(), &case.setup);
        let audit = variant.audit(setup)?;
        (self.legal, self.features) = (audit.legal, audit.features);
        let mut findings = audit.findings.into_iter();
        for ((index, invariant), finding) in rules.invariants.iter().enumerate().zip(findings.by_ref()) {
            match invariant.it.subject {
                _ if finding.applied == 0 || invariant.it.is_reachable_only && !case.is_reached(variant) => {}
                Subject::Mirror { files, ranks } => self.mirrors.push((Declared(index), files, ranks)),
                _ => self.record(variant, setup, index, finding),
            }
        }
        self.situations.extend(findings.map(|finding| finding.applied > 0));

        let invalid = audit.invalid.map(|(action, index)| {
            let (complaint, rule) =
                (&rules.requirements[index].it.complaint, variant.rule(rules.requirements[index].rule));
            let detail =
                format!("the game reaches a position that the rule `{}` refuses: {complaint}", rule.name);
            Violation::new(Some(action), detail).at(rule.place)
        });
        let moves = self.legal.len() as u64;
        self.results.extend([(StaysValid, moves, invalid), (UniqueText, moves, twins(variant, &self.legal))]);
        if self.legal.is_empty() {
            let has_gap = !variant.ending(setup, 1)?.is_some_and(|ending| ending.is_final);
            let detail = "the player has no legal move, and no rule says how the game then ends";
            self.results.push((HasResult, 1, has_gap.then(|| Violation::new(None, detail))));
        }
        Ok(())
    }

    fn record(&mut self, variant: &Variant, setup: &Setup, index: usize, finding: Finding) {
        let invariant = &variant.model().invariants[index];
        let violation = finding.violation.map(|(action, expectation)| {
            let (test, span) = &invariant.it.expected[expectation];
            let mut detail = format!("this is not true: `{}`", one_line(span.text()));
            if invariant.it.subject != Subject::Game
                && (action.is_some() || setup.others.is_empty())
                && let Some((left, right)) =
                    variant.plain_evaluator().compared(setup, action.as_ref(), invariant.rule, test)
            {
                detail += &format!(" (the last numbers that it compares are {left} and {right})");
            }
            Violation::new(action, detail).at(span.place())
        });
        self.results.push((Declared(index), finding.applied, violation));
    }

    fn test(&mut self, variant: &Variant, case: &TestCase, property: Property) -> Result<(), Fault> {
        let (rules, setup, legal) = (variant.model(), &case.setup, &self.legal);
        let violation = match property {
            ReadsBack => reads_back(variant, setup),
            MovesReadBack if legal.is_empty() => return Ok(()),
            MovesReadBack => moves_read_back(variant, setup, legal)?,
            Agreement => disagreement(variant, setup, legal)?,
            RollsHidden => foretold(variant, setup, legal)?,
            TriggerOrder => {
                let detail = "two rules answer the same event, and what happens depends on which of them does so first";
                let other = variant.reordered().unwrap_or(variant).evaluator();
                let difference = first_difference(variant.evaluator(), other, setup, legal)?;
                difference.map(|action| Violation::new(action, detail))
            }
            Declared(index) if property.is_about_games(variant) => {
                if !rules.invariants[index].it.is_reachable_only || case.is_reached(variant) {
                    let finding = variant.plain_evaluator().review(&case.origin, &case.played, index)?;
                    self.record(variant, setup, index, finding);
                }
                return Ok(());
            }
            _ => match self.mirrors.iter().find(|mirror| mirror.0 == property) {
                Some(&(_, files, ranks)) => symmetry::asymmetry(variant, setup, legal, files, ranks)?,
                None => return Ok(()),
            },
        };
        self.results.push((property, 1, violation));
        Ok(())
    }
}

fn twins(variant: &Variant, legal: &[Action]) -> Option<Violation> {
    let rules = variant.model();
    // Moves that are written alike have the same ends, so only those need to be written out.
    let ends = |action: &&Action| (action.board, notation::written_ends(rules, action));
    let mut actions: Vec<_> = legal.iter().collect();
    actions.sort_by_key(ends);
    // The plays of one card differ in their choices, and so in their texts.
    let is_mixed = |group: &&[&Action]| {
        group
            .iter()
            .any(|action| rules.families[action.family].card.is_none() || action.family != group[0].family)
    };
    actions
        .chunk_by(|one, other| ends(one) == ends(other))
        .filter(|group| group.len() > 1)
        .filter(is_mixed)
        .find_map(|group| {
            let mut texts: Vec<_> =
                group.iter().map(|action| (notation::move_text(rules, action), action.family)).collect();
            texts.sort();
            let pair = texts.windows(2).find(|pair| pair[0].0 == pair[1].0)?;
            let mut givers: Vec<_> = pair
                .iter()
                .flat_map(|(_, family)| &rules.families[*family].paths)
                .map(|path| variant.rule(path.rule))
                .collect();
            givers.dedup();
            let names: Vec<_> = givers.iter().map(|rule| &rule.name).collect();
            let by = if names.is_empty() {
                String::new()
            } else {
                format!(", by {}", wording::quoted_list(&names, "and"))
            };
            let detail = format!("two different moves are both written {}{by}", pair[0].0);
            Some(Violation { place: givers.pop().map(|rule| rule.place), ..Violation::new(None, detail) })
        })
}

fn foretold(variant: &Variant, setup: &Setup, legal: &[Action]) -> Result<Option<Violation>, Fault> {
    let mut reseeded = setup.clone();
    for board in variant.model().boards.indices() {
        reseeded.board_mut(board).chance.seed ^= 1;
    }
    let others = variant.evaluator().legal(&reseeded)?;
    let lost = legal.iter().find(|action| others.binary_search(action).is_err());
    let Some(action) = lost.or(others.iter().find(|action| legal.binary_search(action).is_err())) else {
        return Ok(None);
    };
    let detail = format!(
        "whether {} is legal depends on a roll that is yet to be made",
        notation::move_text(variant.model(), action)
    );
    Ok(Some(Violation::new(lost.cloned(), detail)))
}

fn reads_back(variant: &Variant, setup: &Setup) -> Option<Violation> {
    let text = notation::position_text(variant.model(), setup);
    let read = notation::read_position(variant.model(), &notation::position_source(&text));
    (read.as_ref() != Ok(setup))
        .then(|| Violation::new(None, format!("the text {text} is read as some other position")))
}

fn moves_read_back(variant: &Variant, setup: &Setup, legal: &[Action]) -> Result<Option<Violation>, Fault> {
    // Reading one move goes through them all, so of a long list only some are read.
    for action in legal.iter().step_by(legal.len().div_ceil(16)) {
        let text = notation::move_text(variant.model(), action);
        let read = match &notation::split_moves(variant.model(), &text)[..] {
            [one] => notation::fitting(variant.model(), variant.plain_evaluator(), setup, legal, one.text())?,
            _ => Vec::new(),
        };
        if !read.contains(action) {
            let detail = format!("someone who types {text} does not get this move");
            return Ok(Some(Violation::new(Some(action.clone()), detail)));
        }
    }
    Ok(None)
}

fn disagreement(variant: &Variant, setup: &Setup, legal: &[Action]) -> Result<Option<Violation>, Fault> {
    let by_plain = variant.plain();
    let (plain, compiled) = (by_plain.evaluator(), variant.evaluator());
    let violation = |action, what: &str| {
        Some(Violation::new(action, format!("overrule's two ways to run the rules differ on {what}")))
    };
    if let Some(action) = first_difference(compiled, plain, setup, legal)? {
        return Ok(violation(action, "a move"));
    }
    if compiled.perft(setup, 1)? != legal.len() as u64 {
        return Ok(violation(None, "the number of moves"));
    }
    for question in Question::all(variant.model()) {
        if plain.answer(setup, question, 3)? != compiled.answer(setup, question, 3)? {
            return Ok(violation(
                None,
                &format!("the rule `{}`", variant.rule(question.condition(variant.model()).rule).name),
            ));
        }
    }
    let (one, other) = (by_plain.audit(setup)?, variant.audit(setup)?);
    Ok(if (one.findings, one.invalid) == (other.findings, other.invalid) {
        None
    } else {
        violation(None, "an invariant")
    })
}

/// Gives `Some` if `other` disagrees about the legal moves or where they lead, with the move if it is legal.
fn first_difference(
    one: &dyn Evaluator,
    other: &dyn Evaluator,
    setup: &Setup,
    legal: &[Action],
) -> Result<Option<Option<Action>>, Fault> {
    // All at once, since the plain evaluator plays a move by making every choice that it has.
    let mut theirs = other.select(setup, Wanted::All)?;
    theirs.sort_by(|one, other| one.action.cmp(&other.action));
    for action in legal {
        let found = theirs.binary_search_by(|made| made.action.cmp(action)).ok();
        if found.map(|index| &theirs[index].successor) != Some(&one.play(setup, action)?) {
            return Ok(Some(Some(action.clone())));
        }
    }
    Ok((theirs.len() != legal.len()).then_some(None))
}
