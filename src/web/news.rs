//! What has just happened at the table, and what is now being decided.

use serde_json::{Value, json};
use std::sync::Arc;

use super::line::{Line, Step, acting, is_pass, label};
use super::secrets::Sight;
use crate::board::Square;
use crate::engine::plain::Spectacle;
use crate::engine::{Action, Pick};
use crate::problem::{Error, wording};
use crate::rules::{BoardId, CardId, Event, Rules};
use crate::text::spaced;
use crate::words::{Words, sentence};

/// The turns of one board, as everybody at it has seen them.
pub struct Turns<'a> {
    line: &'a Line,
    rules: &'a Rules,
    board: BoardId,
    /// Those of the turn before, and then of this one.
    steps: Vec<Seen>,
    first_of_turn: usize,
}

struct Seen {
    step: Arc<Step>,
    label: String,
    /// The same at length, unless that would name a hidden card.
    told: String,
    spectacle: Spectacle,
}

impl Seen {
    fn action(&self) -> &Action {
        &self.step.written.action
    }
}

/// As opposed to a card, a step of one, or what is done on the side.
fn is_move(rules: &Rules, action: &Action) -> bool {
    let family = &rules.families[action.family];
    family.kind.is_some() || family.card.is_none() && !family.is_aside
}

impl<'a> Turns<'a> {
    pub fn of(line: &'a Line, board: BoardId, sight: Sight) -> Result<Self, Error> {
        let (variant, rules) = (&line.game().variant, line.game().variant.model());
        let own: Vec<_> = line.recent.iter().filter(|step| step.seat.0 == board).collect();
        let begun =
            |steps: &[&Arc<Step>]| steps.iter().rposition(|step| step.ends_turn).map_or(0, |last| last + 1);
        let first_of_turn = begun(&own);
        let first = begun(&own[..first_of_turn.saturating_sub(1)]);
        let seen = |&step: &&Arc<Step>| {
            let action = &step.written.action;
            let is_secret = sight.is_secret(&step.before, action, &step.after)?;
            let label = label(rules, action, &step.written.text, is_secret);
            let told = if is_secret { label.clone() } else { Words::new(rules, board).action(action) };
            let spectacle = variant.checked(variant.plain_evaluator().spectacle(&step.before, action))?;
            Ok(Seen { step: Arc::clone(step), label, told, spectacle })
        };
        let steps = own[first..].iter().map(seen).collect::<Result<_, Error>>()?;
        Ok(Self { line, rules, board, steps, first_of_turn: first_of_turn - first })
    }

    fn words(&self) -> Words<'a> {
        Words::new(self.rules, self.board)
    }

    fn title(&self, card: CardId) -> String {
        self.words().title(self.rules.cards[card].rule)
    }

    fn card_of(&self, seen: &Seen) -> Option<CardId> {
        self.rules.families[seen.action().family].card.filter(|_| !is_move(self.rules, seen.action()))
    }

    fn this_turn(&self) -> &[Seen] {
        &self.steps[self.first_of_turn..]
    }

    /// "White's e4", "Black's Parry".
    fn deed(&self, seen: &Seen) -> String {
        let what = self.card_of(seen).map_or_else(|| seen.label.clone(), |card| self.title(card));
        format!("{}'s {what}", self.words().player(seen.step.seat.1))
    }

    /// The last of some steps that can be answered, or taken back.
    fn last_deed<'b>(&self, steps: &'b [Seen]) -> Option<&'b Seen> {
        steps.iter().rfind(|seen| !is_pass(self.rules, seen.action()))
    }

    /// What is being decided, and the card which that is about. It tells nothing of a hand.
    pub fn prompt(&self, legal: &[&Action]) -> Result<(String, Option<CardId>), Error> {
        let (rules, words, game) = (self.rules, self.words(), self.line.game());
        let player = acting(&game.variant, &game.setup, self.board)?.1;
        let who = words.mover(player);
        let name = |action: &&&Action| {
            let is_of_card =
                matches!(action.choices.first(), Some(choice) if matches!(choice.pick, Pick::Card(_)));
            spaced(&rules.families[action.family].name) + if is_of_card { " a card" } else { "" }
        };
        let listed = |mut deeds: Vec<String>| {
            deeds.dedup();
            wording::list(&deeds, "or")
        };
        let last_card = self.this_turn().iter().rev().find_map(|seen| self.card_of(seen));
        if legal.is_empty() {
            return Ok((format!("{who} has no move, and waits"), None));
        } else if legal.iter().any(|action| is_move(rules, action)) {
            let moved = self.this_turn().iter().rposition(|seen| is_move(rules, seen.action()));
            let Some(since) = moved.map(|moved| &self.this_turn()[moved..]) else {
                return Ok((format!("{who} to move"), None));
            };
            let cause = last_card.map_or(String::new(), |card| format!(", after {}", self.title(card)));
            let is_undone = |seen: &Seen| seen.spectacle.restores;
            let text = match since.iter().filter(|seen| is_undone(seen)).count() % 2 {
                0 => format!("{who} makes another move{cause}"),
                _ => format!("{} is taken back{cause}: {who} moves again", self.deed(&since[0])),
            };
            return Ok((text, last_card));
        }
        let step_of = |action: &&Action| {
            rules.families[action.family].card.filter(|_| rules.card_played(action.family).is_none())
        };
        if let Some(card) = legal.iter().find_map(step_of) {
            let deeds =
                listed(legal.iter().filter(|action| step_of(action).is_some()).map(|it| name(&it)).collect());
            return Ok((format!("{}: {who} is to {deeds}", self.title(card)), Some(card)));
        }
        if let Some(deed) = self.last_deed(self.this_turn()).filter(|deed| deed.step.seat.1 != player)
            && self.this_turn().last().is_some_and(|last| std::ptr::eq(last, deed))
        {
            return Ok((format!("{who} may answer {}", self.deed(deed)), self.card_of(deed)));
        }
        let mut others: Vec<_> =
            legal.iter().filter(|action| rules.card_played(action.family).is_none()).collect();
        others.sort_by_key(|action| is_pass(rules, action));
        let cards = (!rules.dealt_cards().is_empty()).then(|| "play a card".to_owned());
        Ok((
            format!("{who} may {}", listed(cards.into_iter().chain(others.iter().map(name)).collect())),
            None,
        ))
    }

    /// What has been rolled in this turn.
    pub fn dice(&self) -> Vec<i32> {
        let rolls = self.this_turn().iter().flat_map(|seen| &seen.spectacle.rolls);
        rolls.filter_map(|roll| if let Pick::Number(number) = roll.0 { Some(number) } else { None }).collect()
    }

    /// The cards that have been played in these two turns, the dice, and what has been ended or undone.
    pub fn news(&self) -> Vec<Value> {
        let (rules, words, mut news) = (self.rules, self.words(), Vec::new());
        for (index, seen) in self.steps.iter().enumerate() {
            let Step { before, after, seat, .. } = &*seen.step;
            let card = self.card_of(seen);
            let mut tell = |text: String, card: Option<CardId>, die: Option<i32>| {
                news.push(json!({ "text": sentence(&text), "card": card.map(|card| &rules.cards[card].name), "die": die }))
            };
            let is_played = rules.card_played(seen.action().family).is_some();
            if is_played {
                tell(format!("{} plays {}", words.mover(seat.1), seen.told), card, None);
            } else if !is_move(rules, seen.action()) && !is_pass(rules, seen.action()) {
                tell(format!("{} chooses to {}", words.mover(seat.1), seen.label), card, None);
            }
            for &(pick, sides) in &seen.spectacle.rolls {
                match pick {
                    Pick::Number(number) => {
                        tell(format!("the die shows {number}"), None, (sides <= 6).then_some(number))
                    }
                    // It may go from one hidden pile to another.
                    Pick::Card(_) => tell("chance picks a card".to_owned(), None, None),
                    _ => tell(format!("chance picks {}", words.pick(pick)), None, None),
                }
            }
            let (earlier, later) = (&before.board(self.board).in_force, &after.board(self.board).in_force);
            let subject = card.map(|card| self.title(card));
            if seen.spectacle.restores {
                let text = match (&subject, self.last_deed(&self.steps[..index])) {
                    (Some(title), Some(deed)) if self.card_of(deed).is_some() => {
                        format!("{title} cancels {}", self.deed(deed))
                    }
                    (Some(title), Some(deed)) => format!("{title} takes back {}", self.deed(deed)),
                    _ => "the board is put back as it was".to_owned(),
                };
                tell(text, None, None);
                continue;
            }
            for ended in earlier.iter().filter(|it| later.iter().all(|kept| kept.card != it.card)) {
                let is_new = |seen: &Seen| rules.card_played(seen.action().family) == Some(ended.card);
                let is_picked =
                    seen.action().choices.iter().any(|choice| choice.pick == Pick::Card(ended.card.held()));
                let (title, mut turn) = (
                    self.title(ended.card),
                    self.steps[..index].iter().rev().take_while(|it| !it.step.ends_turn),
                );
                match &subject {
                    Some(by) if is_played && card != Some(ended.card) && (is_picked || ended.turns != 1) => {
                        tell(format!("{by} ends {title}"), Some(ended.card), None)
                    }
                    // A card that lasts only for the sake of its own steps has just been told of.
                    _ if turn.any(is_new) => {}
                    _ => tell(format!("{title} is over"), Some(ended.card), None),
                }
            }
        }
        news
    }

    /// The squares of the last move on this board, and the way that each of its pieces went.
    pub fn last_move(&self) -> Value {
        let name = |square| self.rules.board.name(square);
        let touches = |seen: &&Seen| seen.spectacle.restores || !squares(seen).is_empty();
        let Some(seen) = self.steps.iter().rfind(touches) else { return Value::Null };
        let action = seen.action();
        let slides = seen.spectacle.events.iter().filter_map(|event| {
            let is_own =
                event.event == Event::Moved && event.cause.is_none() && event.origin == action.origin;
            let follows = is_own || (event.origin, event.destination) == (action.origin, action.destination);
            let route = action.route.iter().copied().filter(|_| follows && event.event == Event::Moved);
            let mut path: Vec<_> =
                [event.origin].into_iter().chain(route).chain([event.destination]).collect();
            path.dedup();
            (path.len() > 1).then(
                || json!({ "sort": event.sort, "path": path.into_iter().map(name).collect::<Vec<_>>() }),
            )
        });
        let is_latest = self.line.recent.last().is_some_and(|last| Arc::ptr_eq(last, &seen.step));
        json!({
            "board": action.board,
            "squares": squares(seen).into_iter().map(name).collect::<Vec<_>>(),
            "slides": slides.filter(|_| is_latest).collect::<Vec<_>>(),
        })
    }
}

fn squares(seen: &Seen) -> Vec<Square> {
    let picked = seen.action().choices.iter().filter_map(|choice| choice.pick.square());
    let ends = seen.spectacle.events.iter().flat_map(|event| [event.origin, event.destination]);
    ends.chain(picked).chain(seen.action().route.iter().copied()).collect()
}
