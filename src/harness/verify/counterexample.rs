//! Makes a failure small, and puts it into words.

use super::{
    Counterexample, Line, Property, Specimen,
    property::{Breach, Examination},
};
use crate::{
    Variant, diagram,
    engine::Action,
    harness::generate::{fewer_pieces, fewer_plies},
    notation, text,
};

/// How many positions each stage of shrinking may examine.
const EFFORT: usize = 20_000;
const COSTLY_EFFORT: usize = 600;

fn breach(variant: &Variant, property: Property, specimen: &Specimen) -> Option<Breach> {
    let mut examination = Examination::of(variant, specimen);
    // A fault may show only when one of the costly properties asks its questions.
    let wanted = if property == Property::RulesRun { Property::all(variant) } else { vec![property] };
    wanted.into_iter().for_each(|wanted| examination.add(variant, specimen, wanted));
    examination.breach(property).cloned()
}

impl Counterexample {
    pub(super) fn new(variant: &Variant, property: Property, failing: &Specimen, shrinks: bool) -> Self {
        let effort = match property {
            _ if !shrinks => 0,
            _ if property == Property::RulesRun || property.is_costly(variant) => COSTLY_EFFORT,
            _ => EFFORT,
        };
        let fails = |specimen: &Specimen| breach(variant, property, specimen).is_some();
        let game = fewer_plies(variant, failing, effort, fails);
        let shown = match property.needs_moves(variant) || !variant.is_valid(&game.setup) {
            true => game.clone(),
            false => Specimen::at(fewer_pieces(variant, &game.setup, effort, |setup| {
                fails(&Specimen::at(setup.clone()))
            })),
        };
        let unseen =
            || Breach { action: None, detail: "it did not show again when it was tried alone".to_owned() };
        let judge = if property == Property::RulesRun { variant.clone() } else { variant.plain() };
        let unconfirmed = || {
            let Breach { action, detail } = breach(variant, property, &shown)?;
            Some(Breach { action, detail: format!("{detail}; the plain evaluator did not confirm this") })
        };
        let found = breach(&judge, property, &shown).or_else(unconfirmed).unwrap_or_else(unseen);
        let last = match shown.setup == game.setup {
            true => found.action.clone(),
            false => breach(variant, property, &game).and_then(|breach| breach.action),
        };
        Self::described(variant, property, (&shown, found), (&game, last))
    }

    /// For rules that have passed a limit. Nothing is run again.
    pub(super) fn as_found(variant: &Variant, specimen: &Specimen, breach: &Breach) -> Self {
        Self::described(
            variant,
            Property::RulesRun,
            (specimen, breach.clone()),
            (specimen, breach.action.clone()),
        )
    }

    /// `game` ends in the same kind of failure, on the move `last`.
    fn described(
        variant: &Variant,
        property: Property,
        (shown, Breach { action, detail }): (&Specimen, Breach),
        (game, last): (&Specimen, Option<Action>),
    ) -> Self {
        let rules = variant.model();
        let line = |specimen: &Specimen| Line {
            from: (!specimen.is_reached(variant)).then(|| notation::position_text(rules, &specimen.origin)),
            moves: specimen.moves(variant),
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
        let sequel = action
            .as_ref()
            .filter(|_| property != Property::RulesRun)
            .and_then(|action| variant.evaluator().play(&shown.setup, action).ok());
        Self {
            position: notation::position_text(rules, &shown.setup),
            pieces: shown.setup.piece_count(),
            diagram: diagram::diagram(rules, &shown.setup),
            moves: action.iter().map(|action| notation::move_text(rules, action)).collect(),
            after: sequel.map(|sequel| notation::position_text(rules, &sequel.setup)),
            detail,
            reproduce: text::command("verify", arguments),
            reached: game.is_reached(variant),
            thinned: shown.setup != game.setup,
            game: found,
            replay,
        }
    }
}
