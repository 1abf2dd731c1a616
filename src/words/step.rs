//! The lines of a trace. What a move does is in a player's words; the questions are as the rules spell them.

use super::Words;
use crate::engine::Action;
use crate::engine::fact::{Fact, Thing};
use crate::engine::plain::{Answer, Note, PieceEvent, Unchanged};
use crate::notation;
use crate::problem::wording::indefinite;
use crate::rules::{Event, SiteId};
use crate::text::one_line;

impl Words<'_> {
    pub fn note(&self, note: Note) -> String {
        let rules = self.rules;
        let written = |action| notation::move_text(rules, &Action { board: self.board, ..action });
        let quoted = |site: SiteId| one_line(rules.sites[site].span.text());
        match note {
            Note::Call(id, arguments, answer) => {
                let arguments: Vec<_> = arguments.into_iter().map(|it| self.spelt(it)).collect();
                let arguments =
                    if arguments.is_empty() { String::new() } else { format!("({})", arguments.join(", ")) };
                let answer = match answer {
                    Answer::Truth(truth) => if truth { "yes" } else { "no" }.to_owned(),
                    Answer::Other(thing) => self.spelt(thing),
                };
                format!("{}{arguments}: {answer}", rules.definitions[id].name)
            }
            Note::Attack(attacker, target) => self.tell(&Fact::Attack { attacker, target, victim: None }),
            Note::Barred(piece, from) => {
                self.tell(&Fact::Barred { rule: Default::default(), piece, from, because: Fact::NONE.into() })
            }
            Note::Event(event) => self.event(event),
            Note::Unchanged(unchanged, because) => match (self.unchanged(unchanged), self.tell(&because)) {
                (fate, since) if since.is_empty() => fate,
                (fate, since) => format!("{fate}, since {since}"),
            },
            Note::Undone { effect, test } => {
                format!("`{}` is not done, by the test `{}`", quoted(effect), quoted(test))
            }
            Note::After(action) => format!("after {}:", written(action)),
            Note::Owed(action) => format!("{} comes first", written(action)),
            Note::Example(action) => format!("there is {}", written(action)),
        }
    }

    fn spelt(&self, thing: Option<Thing>) -> String {
        let rules = self.rules;
        match thing {
            Some(Thing::Player(player)) => rules.players[player].name.clone(),
            Some(Thing::Layer(layer)) => rules.layers[layer].clone(),
            Some(Thing::Kind(kind)) => rules.kinds[kind].name.clone(),
            Some(Thing::Card(card)) => rules.cards.get(card).map_or(String::new(), |card| card.name.clone()),
            Some(Thing::Squares(squares)) if squares == Default::default() => "no square".to_owned(),
            Some(Thing::Squares(squares)) => rules.board.names(squares).join(" "),
            Some(other) => self.thing(&other),
            None => "…".to_owned(),
        }
    }

    fn event(&self, PieceEvent { event, sort, origin, destination, .. }: PieceEvent) -> String {
        let (piece, one, square) =
            (self.piece((sort, origin)), indefinite(&self.rules.sort_name(sort)), self.square(destination));
        match event {
            Event::Moved => format!("{piece} moves to {square}"),
            Event::Swapped => format!("{piece} is swapped to {square}"),
            Event::Captured => format!("{piece} is captured"),
            Event::Removed => format!("{piece} is removed"),
            Event::Placed if origin != destination => format!("{piece} is placed on {square}"),
            Event::Placed => format!("{one} is placed on {square}"),
            Event::Changed => format!("the piece on {square} becomes {one}"),
        }
    }

    fn unchanged(&self, unchanged: Unchanged) -> String {
        match unchanged {
            Unchanged::NotPlaced(kind) => format!("no {} is placed", self.kind(kind)),
            Unchanged::Piece(piece, event) => {
                let fate = match event {
                    Event::Captured => "is not captured",
                    Event::Removed => "is not removed",
                    Event::Changed => "does not change",
                    _ => "stays",
                };
                format!("{} {fate}", self.piece(piece))
            }
        }
    }
}
