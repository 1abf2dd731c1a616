//! The evaluator's facts in a player's words: no names from a rules file as they are spelt there, and no code.

mod amount;
mod clause;
mod fact;
mod region;
mod step;
mod term;

use crate::board::{Bits, Square, SquareSet};
use crate::engine::fact::{Phrase, Placed, Thing};
use crate::engine::{Action, Pick};
use crate::notation;
use crate::problem::wording;
use crate::rules::{BoardId, KindId, PlayerId, RuleId, Rules};
use crate::text::{capitalised, one_line, spaced};

/// Of squares, pieces or moves in one list.
const MOST_LISTED: usize = 6;

#[derive(Clone, Copy)]
pub struct Words<'a> {
    pub rules: &'a Rules,
    pub board: BoardId,
    /// The move that was asked about, which is "it", and who would make it.
    pub asked: Option<(&'a Action, PlayerId)>,
}

/// "a, b or c"; a long list is cut short.
pub fn listed(mut items: Vec<String>, conjunction: &str) -> String {
    if items.len() > MOST_LISTED {
        let rest = items.drain(MOST_LISTED - 1..).len();
        items.push(format!("{rest} others"));
    }
    wording::list(&items, conjunction)
}

/// With a capital and a full stop; nothing for nothing.
pub fn sentence(text: &str) -> String {
    let stop = if text.is_empty() || text.ends_with(['.', '!', '?']) { "" } else { "." };
    format!("{}{stop}", capitalised(text))
}

pub fn plural(noun: &str) -> String {
    match noun {
        _ if noun.ends_with("man") => format!("{}men", &noun[..noun.len() - "man".len()]),
        _ if ["s", "x", "ch", "sh"].iter().any(|end| noun.ends_with(end)) => format!("{noun}es"),
        _ => format!("{noun}s"),
    }
}

fn singular(noun: &str) -> String {
    let short = noun.strip_suffix("men").map(|start| format!("{start}man"));
    short.unwrap_or_else(|| noun.strip_suffix('s').filter(|it| !it.ends_with('s')).unwrap_or(noun).to_owned())
}

impl<'a> Words<'a> {
    pub fn new(rules: &'a Rules, board: BoardId) -> Self {
        Self { rules, board, asked: None }
    }

    pub fn about(self, action: &'a Action, mover: PlayerId) -> Self {
        Self { asked: Some((action, mover)), ..self }
    }

    pub fn player(&self, player: PlayerId) -> String {
        capitalised(&spaced(&self.rules.players[player].name))
    }

    /// "White", or "White on board A" where there are several.
    pub fn seat(&self, player: PlayerId) -> String {
        match self.rules.boards.len() {
            1 => self.player(player),
            _ => format!("{} on board {}", self.player(player), spaced(&self.rules.boards[self.board])),
        }
    }

    /// The same, but where the boards share the turn, a player is not at one of them.
    pub fn mover(&self, player: PlayerId) -> String {
        if self.rules.shares_turn { self.player(player) } else { self.seat(player) }
    }

    pub fn kind(&self, kind: KindId) -> String {
        self.rules.kind_name(kind)
    }

    pub fn piece(&self, (sort, square): Placed) -> String {
        self.rules.piece_name(sort, square)
    }

    pub fn pieces(&self, pieces: &[Placed], conjunction: &str) -> String {
        listed(pieces.iter().map(|&piece| self.piece(piece)).collect(), conjunction)
    }

    pub fn square(&self, square: Square) -> String {
        self.rules.board.name(square)
    }

    pub fn squares(&self, squares: SquareSet, conjunction: &str) -> String {
        listed(squares.squares().map(|square| self.square(square)).collect(), conjunction)
    }

    /// A card's own, a window's, or else its name as words.
    pub fn title(&self, rule: RuleId) -> String {
        let rules = self.rules;
        let card = rules.cards.iter().find(|card| card.rule == rule && card.cost.is_some());
        let mut openings = rules.families.iter().filter_map(|family| family.opening.as_ref());
        let window =
            openings.find(|opening| opening.window == rule).and_then(|opening| opening.title.clone());
        card.map(|card| card.title.clone())
            .unwrap_or_else(|| capitalised(&window.unwrap_or_else(|| spaced(&rules.statements[rule].name))))
    }

    /// "the last checker rule", or a card's title.
    pub fn rule(&self, rule: RuleId) -> String {
        let statement = &self.rules.statements[rule];
        match statement.what.as_str() {
            "card" => self.title(rule),
            _ => format!("the {} rule", spaced(&statement.name).trim_end_matches(" rule")),
        }
    }

    /// An author's sentence, with the names in it as words.
    pub fn plain(&self, text: &str) -> String {
        let name = |word: &str| match self.rules.card_named(word).filter(|_| word.contains('_')) {
            Some(card) => self.title(self.rules.cards[card].rule),
            None => spaced(word),
        };
        let is_gap = |sign: char| !sign.is_alphanumeric() && sign != '_';
        let quoted = |(index, part): (usize, &str)| match part.split_once('=').filter(|_| index % 2 == 1) {
            Some((option, value)) => format!("“{}” set to “{}”", option.trim(), value.trim()),
            None => part.to_owned(),
        };
        let text: String = text.split('`').enumerate().map(quoted).collect();
        let words = text.split_inclusive(is_gap).map(|part| {
            let word = part.strip_suffix(is_gap).unwrap_or(part);
            name(word) + &part[word.len()..]
        });
        one_line(&words.collect::<String>())
    }

    /// What an action or a card is called: "pass", "Fresh Levy".
    pub fn action_name(&self, name: &str) -> String {
        let card = self.rules.card_named(name).filter(|&card| self.rules.cards[card].cost.is_some());
        card.map_or_else(|| spaced(name), |card| self.rules.cards[card].title.clone())
    }

    pub fn pick(&self, pick: Pick) -> String {
        match pick {
            Pick::Kind(kind) => wording::indefinite(&self.kind(kind)),
            Pick::Square(square) => self.square(square),
            Pick::Piece(square, sort) => self.piece((sort, square)),
            Pick::Card(card) => self.title(self.rules.cards[usize::from(card)].rule),
            Pick::Number(number) => number.to_string(),
            Pick::Answer(answer) => format!("“{}”", spaced(&self.rules.answers[answer as usize].name)),
        }
    }

    /// " on e4", " with the white rook on a1 and b3"; nothing for no picks.
    pub fn with_picks(&self, picks: &[Pick]) -> String {
        let named = wording::list(&picks.iter().map(|&pick| self.pick(pick)).collect::<Vec<_>>(), "and");
        match picks {
            [] => String::new(),
            [Pick::Square(_), ..] => format!(" on {named}"),
            [piece @ Pick::Piece(..), Pick::Square(square)] => {
                format!(" with {} and the square {}", self.pick(*piece), self.square(*square))
            }
            _ => format!(" with {named}"),
        }
    }

    /// A piece's move as it is written; anything else in words.
    pub fn action(&self, action: &Action) -> String {
        let family = &self.rules.families[action.family];
        let picks: Vec<_> = action.choices.iter().map(|choice| choice.pick).collect();
        match family.kind {
            None => self.action_name(&family.name) + &self.with_picks(&picks),
            _ => spaced(&notation::move_text(self.rules, &Action { board: self.board, ..action.clone() })),
        }
    }

    pub fn actions(&self, actions: &[Action], conjunction: &str) -> String {
        let mut texts: Vec<_> = actions.iter().map(|action| self.action(action)).collect();
        texts.sort();
        texts.dedup();
        listed(texts, conjunction)
    }

    fn is_asked(&self, action: &Action) -> bool {
        self.asked.is_some_and(|(asked, _)| Action { board: asked.board, ..action.clone() } == *asked)
    }

    fn it(&self, action: &Action) -> String {
        if self.is_asked(action) { "it".to_owned() } else { self.action(action) }
    }

    fn thing(&self, thing: &Thing) -> String {
        match *thing {
            Thing::Text(ref text) => text.clone(),
            Thing::Number(number) => number.to_string(),
            Thing::Player(player) => self.player(player),
            Thing::Layer(layer) => spaced(&self.rules.layers[layer]),
            Thing::Kind(kind) => self.kind(kind),
            Thing::Card(card) => {
                self.rules.cards.get(card).map_or(String::new(), |card| self.title(card.rule))
            }
            Thing::Squares(squares) => {
                self.region_name(squares).unwrap_or_else(|| self.squares(squares, "and"))
            }
            Thing::Piece(piece) => self.piece(piece),
            Thing::Move(ref action) => self.action(action),
        }
    }

    fn phrase(&self, phrase: &Phrase) -> String {
        let part = |things: &Vec<Thing>| match &things[..] {
            [Thing::Text(text)] => text.clone(),
            _ => {
                let is_choice = matches!(things.first(), Some(Thing::Move(_)));
                let names = listed(
                    things.iter().map(|it| self.thing(it)).collect(),
                    if is_choice { "or" } else { "and" },
                );
                if names.is_empty() { "none".to_owned() } else { names }
            }
        };
        one_line(&phrase.iter().map(part).collect::<String>()).trim_end_matches('.').to_owned()
    }
}
