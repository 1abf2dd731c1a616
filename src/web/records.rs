//! Whole games: a new deal, the labels of a list of moves, and records in and out.

use serde_json::{Value, json};

use super::line::{entry, within_length};
use super::secrets::Sight;
use super::{Answer, PageEngine, Request, problems};
use crate::notation;
use crate::problem::Error;
use crate::records::Collection;
use crate::variant::Variant;

impl PageEngine {
    /// The position at which a new game begins. The page gives a random number, but cannot tell the seed from it.
    pub(super) fn deal(&self, request: &Request) -> Answer {
        let variant = self.variants.variant(request)?;
        let (rules, sight) = (variant.model(), Sight::of(&variant, request)?);
        let seed = request.key.seed(request.seed);
        let position = match rules.has_chance || rules.shuffle.is_some() {
            true => Some(format!("{} seed={seed}", rules.new_start())),
            false => variant.start_to_save(),
        };
        Ok(json!({ "position": position.map(|position| sight.held(&position)) }))
    }

    /// For each ply of a sheet its entry in the list, or null if it is not legal.
    pub(super) fn label(&self, request: &Request) -> Answer {
        within_length(request.sheet.plies.len().saturating_sub(1))?;
        let variant = self.variants.variant(request)?;
        let (sight, mut entries) =
            (Sight::of(&variant, request)?, vec![Value::Null; request.sheet.plies.len()]);
        // What is wrong with the position is told with the state.
        if let Ok(start) = variant.position_or_start(request.position.as_deref()) {
            request.sheet.play(&start, |index, before, written, game| {
                entries[index] = entry(sight, variant.model(), (before, &game.setup), &written, index)?;
                Ok(())
            })?;
        }
        Ok(
            json!({ "position": request.position.clone().or(variant.start_to_save()).map(|position| sight.held(&position)), "entries": entries }),
        )
    }

    pub(super) fn record(&self, request: &Request) -> Answer {
        within_length(request.sheet.plies.len().saturating_sub(1))?;
        let variant = self.variants.variant(request)?;
        Sight::of(&variant, request)?.must_be_open("a record")?;
        let record = request.sheet.record(&variant.position_or_start(request.position.as_deref())?)?;
        Ok(json!({ "record": record, "file": format!("{}.{}", variant.name(), variant.record_ending()) }))
    }

    /// A position, or one game of a record.
    pub(super) fn load(&self, request: &Request) -> Answer {
        let variant = self.variants.variant(request)?;
        let bytes = request.bytes();
        let text = String::from_utf8_lossy(&bytes);
        let as_position = notation::read_position(variant.model(), &notation::position_source(&text));
        if let Ok(setup) = &as_position {
            let position = notation::position_text(variant.model(), setup);
            return Ok(json!({ "position": position, "is_valid": variant.is_valid(setup) }));
        }
        let collection = Collection::read(&bytes)?;
        let titles = collection.titles();
        let own = self.variants.variant(&Request { options: Vec::new(), ..request.clone() })?;
        let other = collection.other_variant(request.game, &own);
        match game(collection, request.game, other.as_ref().unwrap_or(&own)) {
            Ok(game) => {
                Ok(json!({ "titles": titles, "game": game, "variant": other.as_ref().map(Variant::name) }))
            }
            Err(error) if titles.len() > 1 => {
                Ok(json!({ "titles": titles, "refusal": problems(error.problems()) }))
            }
            Err(error) => {
                let is_like_one = text
                    .split_whitespace()
                    .next()
                    .is_some_and(|first| first.matches('/').count() > 2 || first.ends_with(':'));
                Err(as_position.err().filter(|_| is_like_one).map_or(error, Error::from))
            }
        }
    }
}

fn game(collection: Collection, index: usize, variant: &Variant) -> Answer {
    let game = collection.game(index, variant)?;
    within_length(game.sheet.plies.len() - 1)?;
    Ok(
        json!({ "options": game.options, "position": game.position, "sheet": game.sheet, "notes": game.notes }),
    )
}
