//! Makes a failure small, and puts it into words.

use super::{
    Counterexample, Line, Property, Specimen,
    property::{Breach, Examination},
};
use crate::{
    Variant, diagram,
    engine::Setup,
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

fn effort(variant: &Variant, property: Property, setup: &Setup) -> usize {
    match variant.audit(setup).map_err(|fault| fault.mishap) {
        // Each further try could take seconds.
        Err(mishap) if mishap.is_slow() => 0,
        _ if property == Property::RulesRun || property.is_costly(variant) => COSTLY_EFFORT,
        _ => EFFORT,
    }
}

impl Counterexample {
    pub(super) fn new(variant: &Variant, property: Property, failing: &Specimen, shrinks: bool) -> Self {
        let rules = variant.model();
        let effort = if shrinks { effort(variant, property, &failing.setup) } else { 0 };
        let fails = |specimen: &Specimen| breach(variant, property, specimen).is_some();
        let game = fewer_plies(variant, failing, effort, fails);
        let shown = match property.needs_moves(variant) {
            true => game.clone(),
            false => Specimen::at(fewer_pieces(variant, &game.setup, effort, |setup| {
                fails(&Specimen::at(setup.clone()))
            })),
        };
        // Only the probing plan can fail where the others do not, by running out of fuel sooner.
        let unseen = || Breach {
            action: None,
            detail: "it takes too many steps to count what the rules do here".to_owned(),
        };
        let Breach { action, detail } = breach(variant, property, &shown).unwrap_or_else(unseen);
        let last = if shown.setup == game.setup {
            action.clone()
        } else {
            breach(variant, property, &game).and_then(|breach| breach.action)
        };
        let line = |specimen: &Specimen| Line {
            from: (!specimen.is_reached(variant)).then(|| notation::position_text(rules, &specimen.origin)),
            moves: specimen.moves(variant),
        };
        let (replay, mut found) = (line(&shown), line(&game));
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
