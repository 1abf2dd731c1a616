//! Tests invariants in one position: the variant's own, and the general ones that every variant gets.

use crate::{
    Variant,
    engine::{Action, Evaluator, Fault, Question, Setup, plain::Plain},
    notation,
    problem::wording,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Property {
    Declared(usize),
    RulesRun,
    StaysValid,
    HasResult,
    UniqueText,
    ReadsBack,
    Agreement,
    TriggerOrder,
}

use Property::*;

impl Property {
    pub fn all(variant: &Variant) -> Vec<Self> {
        let rules = variant.model();
        let can_reorder = !rules.other_trigger_order.is_sorted();
        let general = [RulesRun, StaysValid, HasResult, UniqueText, ReadsBack, Agreement]
            .into_iter()
            .chain(can_reorder.then_some(TriggerOrder));
        (0..rules.invariants.len()).map(Declared).chain(general).collect()
    }

    /// These cost far more than the rest, so random games test them on a sample.
    pub fn is_costly(self) -> bool {
        matches!(self, ReadsBack | Agreement | TriggerOrder)
    }

    pub fn name_and_sentence(self, variant: &Variant) -> (String, String) {
        let (name, sentence) = match self {
            Declared(index) => {
                let statement = &variant.model().statements[variant.model().invariants[index].rule];
                (statement.name.as_str(), statement.sentence.as_str())
            }
            RulesRun => {
                ("rules_run_cleanly", "No rule puts two pieces in one place, or goes on without end.")
            }
            StaysValid => {
                ("positions_stay_valid", "A legal move leads to a position that meets every `require`.")
            }
            HasResult => ("no_move_has_a_result", "A position with no legal move has a result."),
            UniqueText => ("move_texts_are_unique", "No two legal moves are written alike."),
            ReadsBack => ("positions_read_back", "The text of a position reads back to the same position."),
            Agreement => ("evaluators_agree", "The plain and the compiled evaluator give the same answers."),
            TriggerOrder => (
                "trigger_order_is_declared",
                "Where the order of two rules' triggers matters, one rule says `after` the other.",
            ),
        };
        (name.to_owned(), sentence.to_owned())
    }
}

#[derive(Clone, Debug)]
pub struct Breach {
    pub action: Option<Action>,
    pub detail: String,
}

#[derive(Default)]
pub struct Examination {
    /// Empty if a rule faults.
    pub legal: Vec<Action>,
    /// How often each property's premise held, and how it fails.
    pub results: Vec<(Property, u64, Option<Breach>)>,
    pub situations: Vec<bool>,
}

impl Examination {
    pub fn breach(&self, property: Property) -> Option<&Breach> {
        self.results.iter().find(|result| result.0 == property)?.2.as_ref()
    }
}

/// Tests every property that is not costly, and those of the costly ones that are `wanted`.
pub fn examine(variant: &Variant, setup: &Setup, wanted: &[Property]) -> Examination {
    let mut examination = Examination::default();
    let fault = test(variant, setup, wanted, &mut examination).err().map(|fault| {
        examination.legal.clear();
        let fault = variant.blamed(fault);
        let (problem, place) = (variant.fault_problem(&fault), variant.rule(fault.rule).place);
        Breach {
            action: fault.action.map(|action| *action),
            detail: format!("{} ({place}); to mend it, {}", problem.message(), problem.help()),
        }
    });
    examination.results.push((RulesRun, 1, fault));
    examination
}

fn test(
    variant: &Variant,
    setup: &Setup,
    wanted: &[Property],
    examination: &mut Examination,
) -> Result<(), Fault> {
    let (rules, evaluator) = (variant.model(), variant.evaluator());
    let audit = evaluator.audit(setup)?;
    examination.legal = evaluator.legal(setup)?;
    let Examination { legal, results, situations } = examination;

    let mut findings = audit.findings.into_iter();
    for ((index, invariant), finding) in rules.invariants.iter().enumerate().zip(findings.by_ref()) {
        let breach = finding.breach.map(|(action, expectation)| {
            let span = &invariant.it.expected[expectation].1;
            let words: Vec<_> = span.text().split_whitespace().collect();
            Breach { action, detail: format!("this does not hold ({}): {}", span.place(), words.join(" ")) }
        });
        results.push((Declared(index), finding.applied, breach));
    }
    situations.extend(findings.map(|finding| finding.applied > 0));

    let invalid = audit.invalid.map(|(action, index)| {
        let (requirement, rule) =
            (&rules.requirements[index].it, variant.rule(rules.requirements[index].rule));
        let detail = format!(
            "the move leads to a position that the rule `{}` ({}) refuses: {}",
            rule.name, rule.place, requirement.complaint
        );
        Breach { action: Some(action), detail }
    });
    results.push((StaysValid, audit.moves, invalid));
    results.push((UniqueText, audit.moves, twins(variant, legal)));
    if legal.is_empty() {
        let has_gap = !variant.outcome(setup, 1)?.is_some_and(|outcome| outcome.is_final);
        let detail =
            || "the rules have a gap: nobody can move, yet no line of `with no move` applies".to_owned();
        results.push((HasResult, 1, has_gap.then(|| Breach { action: None, detail: detail() })));
    }
    for &property in wanted {
        let breach = match property {
            ReadsBack => reads_back(variant, setup),
            Agreement => disagreement(variant, setup, legal)?,
            TriggerOrder => first_difference(evaluator, &Plain::reordered(rules), setup, legal)?.map(|action| {
                let detail = "what happens depends on which rule's trigger runs first; to settle it, write `rule LATER house after EARLIER`";
                Breach { action, detail: detail.to_owned() }
            }),
            _ => continue,
        };
        results.push((property, 1, breach));
    }
    Ok(())
}

fn twins(variant: &Variant, legal: &[Action]) -> Option<Breach> {
    let rules = variant.model();
    // Moves that are written alike have the same ends, so only those need to be written out.
    let ends = |action: &&Action| (action.origin, action.destination);
    let mut actions: Vec<_> = legal.iter().collect();
    actions.sort_by_key(ends);
    actions.chunk_by(|one, other| ends(one) == ends(other)).filter(|group| group.len() > 1).find_map(|group| {
        let mut texts: Vec<_> = group.iter().map(|action| (notation::move_text(rules, action), action.family)).collect();
        texts.sort();
        let pair = texts.windows(2).find(|pair| pair[0].0 == pair[1].0)?;
        let paths = pair.iter().flat_map(|(_, family)| &rules.families[*family].paths);
        let mut names: Vec<_> = paths.map(|path| rules.statements[path.rule].name.as_str()).collect();
        names.dedup();
        let detail = format!(
            "two different moves are written {}, by {}; keep them apart with a test, with `land`, or with a class that has its own `write`",
            pair[0].0,
            wording::quoted_list(&names, "and")
        );
        Some(Breach { action: None, detail })
    })
}

fn reads_back(variant: &Variant, setup: &Setup) -> Option<Breach> {
    let text = notation::position_text(variant.model(), setup);
    let read = notation::read_position(variant.model(), &notation::position_source(&text));
    (read.as_ref() != Ok(setup))
        .then(|| Breach { action: None, detail: format!("{text} reads back as something else") })
}

fn disagreement(variant: &Variant, setup: &Setup, legal: &[Action]) -> Result<Option<Breach>, Fault> {
    let (plain, compiled) = (variant.plain_evaluator(), variant.evaluator());
    let breach = |action, what: &str| {
        Some(Breach {
            action,
            detail: format!("they differ on {what}: this is a fault in overrule, please report it"),
        })
    };
    if let Some(action) = first_difference(compiled, plain, setup, legal)? {
        return Ok(breach(action, "a move"));
    }
    if compiled.perft(setup, 1)? != legal.len() as u64 {
        return Ok(breach(None, "the number of moves"));
    }
    for question in Question::all(variant.model()) {
        if plain.answer(setup, question, 3)? != compiled.answer(setup, question, 3)? {
            return Ok(breach(
                None,
                &format!("the rule `{}`", variant.rule(question.condition(variant.model()).rule).name),
            ));
        }
    }
    Ok(if plain.audit(setup)? == compiled.audit(setup)? { None } else { breach(None, "an invariant") })
}

/// Gives `Some` if `other` disagrees about the legal moves or where they lead, with the move if it is legal.
fn first_difference(
    one: &dyn Evaluator,
    other: &Plain,
    setup: &Setup,
    legal: &[Action],
) -> Result<Option<Option<Action>>, Fault> {
    let theirs = other.sequels(setup)?;
    for action in legal {
        let found = theirs.binary_search_by(|(known, _)| known.cmp(action));
        if found.map(|index| &theirs[index].1) != Ok(&one.play(setup, action)?) {
            return Ok(Some(Some(action.clone())));
        }
    }
    Ok((theirs.len() != legal.len()).then_some(None))
}
