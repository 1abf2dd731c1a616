//! Setting a position up by hand. On the way it need not be valid.

mod controls;
mod edit;

use serde_json::json;

use super::{Answer, PageEngine, Request, problems, scene, secrets::Sight};
use crate::engine::Setup;
use crate::notation;
use crate::problem::{Error, Problem};
use crate::rules::Rules;
pub use edit::Edit;

fn is_of_cards(rules: &Rules, word: &str) -> bool {
    word.split_once('=').is_some_and(|(name, _)| {
        ["seed", "rolls", "draws"].contains(&name) || rules.zones.iter().any(|zone| zone.name == name)
    })
}

fn read(rules: &Rules, text: &str) -> Result<Setup, Problem> {
    notation::read_position(rules, &notation::position_source(text))
}

impl PageEngine {
    /// From the position after the request's moves, or from its text. While cards are face down, the text
    /// leaves them all out, and they stay as they are.
    pub(super) fn set_up(&self, request: &Request) -> Answer {
        let variant = self.variants.variant(request)?;
        let (rules, sight) = (variant.model(), Sight::of(&variant, request)?);
        let held = match request.moves.is_empty() {
            true => read(rules, &request.position.clone().unwrap_or_else(|| rules.new_start()))
                .map_err(Error::from),
            false => self.game(&variant, request).map(|game| game.setup),
        };
        let mut setup = match &request.text {
            None => held?,
            Some(text) => {
                let mut typed = read(rules, text)?;
                let keeps_cards =
                    !sight.is_open && !text.split_whitespace().any(|word| is_of_cards(rules, word));
                for (id, board) in held.iter().filter(|_| keeps_cards).flat_map(Setup::boards_by_id) {
                    (typed.board_mut(id).zones, typed.board_mut(id).chance) =
                        (board.zones.clone(), board.chance);
                }
                typed
            }
        };
        if request.edit.as_ref().is_some_and(|edit| edit.apply(rules, &mut setup).is_none()) {
            return Err(Problem::usage("there is no such piece, square or player", "reload the page").into());
        }
        let position = notation::position_text(rules, &setup);
        let errors = variant.position(&position).err().map(Error::into_problems).unwrap_or_default();
        let text: Vec<_> =
            position.split(' ').filter(|word| sight.is_open || !is_of_cards(rules, word)).collect();
        let controls = setup
            .boards_by_id()
            .map(|(id, board)| controls::of_board(rules, id, board, variant.start_setup().board(id)));
        Ok(json!({
            "position": sight.held(&position),
            "text": text.join(" "),
            "boards": scene::boards(rules, &setup, &sight.cells(&setup)?),
            "controls": controls.collect::<Vec<_>>(),
            "brushes": controls::brushes(rules),
            "errors": problems(&errors),
        }))
    }
}
