//! Makes a failure small, and puts it into words.

use super::property::{Examination, Property, Violation};
use super::report::{Counterexample, Line};
use super::{advice, changes::changes};
use crate::harness::generate::{TestCase, fewer_pieces, fewer_plies};
use crate::{diagram, notation, text};
use crate::{engine::Action, variant::Variant};

/// How many positions each stage of shrinking may examine.
const EFFORT: usize = 20_000;
const COSTLY_EFFORT: usize = 600;

fn violation(variant: &Variant, property: Property, case: &TestCase) -> Option<Violation> {
    let mut examination = Examination::of(variant, case);
    // A fault may show only when one of the costly properties asks its questions.
    let wanted = if property == Property::RulesRun { Property::all(variant) } else { vec![property] };
    wanted.into_iter().for_each(|wanted| examination.add(variant, case, wanted));
    examination.violation(property).cloned()
}

impl Counterexample {
    pub(super) fn new(variant: &Variant, property: Property, failing: &TestCase, shrinks: bool) -> Self {
        let effort = match property {
            _ if !shrinks => 0,
            _ if property == Property::RulesRun || property.is_costly(variant) => COSTLY_EFFORT,
            _ => EFFORT,
        };
        let fails = |case: &TestCase| violation(variant, property, case).is_some();
        let game = fewer_plies(variant, failing, effort, fails);
        let shown = match property.needs_moves(variant) || !variant.is_valid(&game.setup) {
            true => game.clone(),
            false => TestCase::at(fewer_pieces(variant, &game.setup, effort, |setup| {
                fails(&TestCase::at(setup.clone()))
            })),
        };
        let unseen = || Violation::new(None, "something failed once, but not again when it was tried alone");
        let judge = if property == Property::RulesRun { variant.clone() } else { variant.plain() };
        let unconfirmed = || {
            let found = violation(variant, property, &shown)?;
            let detail = format!("{}; the plain evaluator did not confirm this", found.detail);
            Some(Violation { detail, ..found })
        };
        let found = violation(&judge, property, &shown).or_else(unconfirmed).unwrap_or_else(unseen);
        let last = match shown.setup == game.setup {
            true => found.action.clone(),
            false => violation(variant, property, &game).and_then(|violation| violation.action),
        };
        Self::described(variant, property, (&shown, found), (&game, last))
    }

    /// For rules that have passed a limit. Nothing is run again.
    pub(super) fn as_found(variant: &Variant, case: &TestCase, violation: &Violation) -> Self {
        Self::described(
            variant,
            Property::RulesRun,
            (case, violation.clone()),
            (case, violation.action.clone()),
        )
    }

    /// `game` ends in the same kind of failure, on the move `last`.
    fn described(
        variant: &Variant,
        property: Property,
        (shown, Violation { action, detail, place, advice }): (&TestCase, Violation),
        (game, last): (&TestCase, Option<Action>),
    ) -> Self {
        let rules = variant.model();
        let line = |case: &TestCase| Line {
            from: (case.origin != *variant.start_setup())
                .then(|| notation::position_text(rules, &case.origin))
                .or_else(|| variant.start_to_save()),
            moves: case.moves(variant),
        };
        let (replay, mut found) = (line(shown), line(game));
        found.moves.extend(last.map(|action| notation::move_text(rules, &action)));

        let mut arguments = variant.arguments();
        arguments
            .extend(["--position".to_owned(), replay.from.clone().unwrap_or_else(|| "start".to_owned())]);
        arguments.extend(
            (!replay.moves.is_empty())
                .then(|| ["--play".to_owned(), replay.moves.join(" ")])
                .into_iter()
                .flatten(),
        );
        let successor = action.as_ref().filter(|_| property != Property::RulesRun);
        let successor = successor.and_then(|action| variant.evaluator().play(&shown.setup, action).ok());
        Self {
            position: notation::position_text(rules, &shown.setup),
            pieces: shown.setup.piece_count(),
            diagram: diagram::diagram(rules, &shown.setup),
            moves: action.iter().map(|action| notation::move_text(rules, action)).collect(),
            changes: successor
                .as_ref()
                .map_or_else(Vec::new, |next| changes(rules, &shown.setup, &next.setup)),
            is_quotation: matches!(property, Property::Declared(_)) && place.is_some(),
            after: successor.map(|successor| notation::position_text(rules, &successor.setup)),
            detail,
            place: place.unwrap_or_else(|| property.span(variant).place()),
            advice: advice.unwrap_or_else(|| property.advice(variant)),
            // A rule that goes wrong is named already, and may be slow to run again.
            suspects: advice::suspects(variant, (property != Property::RulesRun).then_some(&shown.setup)),
            reproduce: text::command("verify", arguments),
            reached: game.is_reached(variant),
            thinned: shown.setup != game.setup,
            game: found,
            replay,
        }
    }
}
