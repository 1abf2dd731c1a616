//! All that the page shows of one position.

use serde_json::{Value, json};

use super::line::{acting, entry, is_pass, is_side_step, told};
use super::offer::{is_offered, offer};
use super::{Answer, PageEngine, Request, news::Turns, problems, scene, secrets::Sight};
use crate::engine::Setup;
use crate::notation;
use crate::problem::Error;
use crate::variant::{Game, Variant};

fn picture(variant: &Variant, sight: Sight, setup: &Setup) -> Answer {
    let (rules, seen) = (variant.model(), sight.cells(setup)?);
    let position = match sight.is_open {
        true => notation::position_text(rules, setup),
        false => notation::position_seen(rules, setup, &|board, cell| seen[board.index()][cell]),
    };
    Ok(json!({
        "position": position,
        "boards": scene::boards(rules, setup, &seen),
        "turns": [], "moves": [], "alerts": [], "in_check": [], "reached": 0,
    }))
}

/// A position from which no game can be played is still drawn, as far as it can be read.
fn invalid(variant: &Variant, sight: Sight, text: &str, error: &Error) -> Answer {
    let rules = variant.model();
    let setup = notation::read_position(rules, &notation::position_source(text))
        .unwrap_or_else(|_| Setup::of_boards(rules.boards.iter().map(|_| Setup::empty(rules)).collect()));
    let mut state = picture(variant, sight, &setup)?;
    state["invalid"] = problems(error.problems());
    Ok(state)
}

fn outcome(game: &Game) -> Answer {
    let Some(outcome) = game.outcome()? else { return Ok(Value::Null) };
    let why = game.explain_standing()?;
    Ok(json!({
        "result": outcome.result,
        "headline": outcome.headline,
        "cause": why.cause,
        "sketch": why.sketch,
        "rule": outcome.rule,
        "is_final": outcome.is_final,
    }))
}

impl PageEngine {
    pub(super) fn state(&self, request: &Request) -> Answer {
        let variant = &self.variants.variant(request)?;
        let (rules, sight) = (variant.model(), Sight::of(variant, request)?);
        let (line, refusal) = match (self.line(variant, request), request.position.as_deref()) {
            (Err(error), Some(text)) if !error.is_fault() && variant.position(text).is_err() => {
                return invalid(variant, sight, text, &error);
            }
            (line, _) => line?,
        };
        let (game, legal) = (line.game(), line.game().actions()?);
        let (mut turns, mut offered) = (Vec::new(), Vec::new());
        for board in rules.boards.indices().take(rules.turn_count()) {
            let (seat, recent) = (acting(variant, &game.setup, board)?, Turns::of(&line, board, sight)?);
            let own: Vec<_> =
                legal.iter().filter(|action| rules.shares_turn || action.board == board).collect();
            offered.extend(
                own.iter()
                    .filter(|action| is_offered(rules, sight, &request.computer, seat, action))
                    .map(|&it| it.clone()),
            );
            let (name, (prompt, card)) = (rules.seat_name(board, seat.1), recent.prompt(&own)?);
            let is_idle = request.passes.contains(&name)
                && !request.computer.contains(&name)
                && own.iter().all(|action| is_side_step(rules, action));
            let passes: Vec<_> = own.iter().filter(|action| is_idle && is_pass(rules, action)).collect();
            turns.push(json!({
                "seat": name,
                "can_move": !own.is_empty(),
                "prompt": prompt,
                "dice": recent.dice(),
                "card": card.map(|card| &rules.cards[card].name),
                "idle_pass": (passes.len() == 1).then(|| notation::move_text(rules, passes[0])),
                "news": recent.news(),
                "last": recent.last_move(),
            }));
        }
        let mut state = picture(variant, sight, &game.setup)?;
        let last = line
            .recent
            .last()
            .map(|step| entry(sight, rules, (&step.before, &step.after), &step.written, line.played.len()));
        state["turns"] = turns.into();
        state["moves"] = offered.iter().map(|action| offer(game, action)).collect::<Result<_, _>>()?;
        state["alerts"] = json!(game.alerts(&offered)?);
        state["in_check"] = game.in_check()?.into();
        state["outcome"] = outcome(game)?;
        state["reached"] = line.played.len().into();
        state["entry"] = last.transpose()?.into();
        state["refusal"] = refusal.map(|error| problems(told(error, &line, sight).problems())).into();
        Ok(state)
    }
}
