//! Numbers, with what they are numbers of.

use std::cmp::Ordering;

use super::clause::Clause;
use super::{Words, plural};
use crate::board::Bits;
use crate::engine::fact::{Bound, Cards, Quantity, Term};
use crate::rules::{ClassId, PlayerId};
use crate::text::spaced;

/// "no pawn", "1 pawn", "2 pawns".
fn so_many(number: i32, noun: impl Fn(bool) -> String) -> String {
    if number == 0 { format!("no {}", noun(false)) } else { format!("{number} {}", noun(number != 1)) }
}

fn counted(number: i32, noun: &str) -> String {
    so_many(number, |is_plural| if is_plural { plural(noun) } else { noun.to_owned() })
}

impl Words<'_> {
    /// "White's hand", "the spent pile".
    pub(super) fn pile(&self, Cards(zone, player): Cards) -> String {
        let name =
            zone.map_or("set of cards in force".to_owned(), |zone| spaced(&self.rules.zones[zone].name));
        let is_noun = zone.is_none() || ["hand", "deck", "pile"].iter().any(|noun| name.ends_with(noun));
        format!("{} {name}{}", self.owner(player), if is_noun { "" } else { " pile" })
    }

    fn owner(&self, player: Option<PlayerId>) -> String {
        player.map_or("the".to_owned(), |player| format!("{}'s", self.player(player)))
    }

    pub(super) fn class(&self, class: Option<ClassId>) -> String {
        class.map_or("move".to_owned(), |class| spaced(&self.rules.classes[class]))
    }

    pub(super) fn amount(&self, quantity: &Quantity, value: i32, bound: Option<Bound>) -> Clause {
        let rules = self.rules;
        let mut clause = match quantity {
            Quantity::Count(Term::Squares(squares), _) if squares.count() > 1 => {
                Clause::new(self.object(&Term::Squares(*squares)), "has", counted(value, "square"))
            }
            Quantity::Count(term, squares) => {
                let places = if (1..=4).contains(&value) {
                    format!(" ({})", self.squares(*squares, "and"))
                } else {
                    String::new()
                };
                let what = so_many(value, |is_plural| self.noun(term, is_plural));
                Clause::new("there", if value > 1 { "are" } else { "is" }, what + &places)
            }
            Quantity::Buried(term) => {
                let what = so_many(value, |is_plural| self.noun(term, is_plural));
                Clause::new(what, if value > 1 { "are" } else { "is" }, "buried in a tower")
            }
            Quantity::Captures(action) => Clause::new(self.it(action), "captures", counted(value, "piece")),
            Quantity::Moves(player, class) => {
                Clause::new(self.player(*player), "has", counted(value, &self.class(*class)))
            }
            &Quantity::Counter(id, Some(player)) if rules.dropped_out == Some(id) => {
                let (verb, rest) =
                    if value > 0 { ("has", "dropped out") } else { ("is", "still in the game") };
                return Clause::new(self.player(player), verb, rest);
            }
            Quantity::Counter(id, player) => {
                let (counter, owner) = (&rules.counters[*id], self.owner(*player));
                let word = |value| counter.words.get(usize::try_from(value).ok()?).map(|word| spaced(word));
                match (word(value), bound) {
                    (Some(now), bound) => {
                        let wanted =
                            if let Some(Bound::Fixed(_, other)) = bound { word(other) } else { None };
                        let wanted = wanted
                            .filter(|it| *it != now)
                            .map_or(String::new(), |it| format!(", not “{it}”"));
                        return Clause::new(
                            format!("{owner} {}", spaced(&counter.name)),
                            "is",
                            format!("“{now}”{wanted}"),
                        );
                    }
                    _ => Clause::new(
                        format!("{owner} “{}” count", spaced(&counter.name)),
                        "is",
                        value.to_string(),
                    ),
                }
            }
            Quantity::Pocket(sort) => {
                let held = counted(value, &self.kind(rules.kind_of(*sort)));
                Clause::new(self.player(rules.owner_of(*sort)), "has", format!("{held} in the pocket"))
            }
            Quantity::Clock => Clause::new("the draw clock", "stands", format!("at {value}")),
            Quantity::MoveNumber => {
                let side = match bound {
                    Some(Bound::Fixed(Ordering::Less, other)) => format!(", before move {other}"),
                    Some(Bound::Fixed(Ordering::Greater, other)) => format!(", after move {other}"),
                    _ => String::new(),
                };
                return Clause::new("the game", "is", format!("at move {value}{side}"));
            }
            Quantity::Occurrences => {
                Clause::new("this position", "has", format!("stood {}", counted(value, "time")))
            }
            Quantity::Size(Cards(None, None)) => {
                Clause::new(counted(value, "card"), if value > 1 { "are" } else { "is" }, "in force")
            }
            Quantity::Size(pile) => Clause::new(self.pile(*pile), "holds", counted(value, "card")),
            Quantity::Cost(card) => {
                Clause::new(self.thing(&crate::engine::fact::Thing::Card(*card)), "costs", value.to_string())
            }
            Quantity::Named(id, player) => {
                Clause::new(self.named(*id, *player), "comes", format!("to {value}"))
            }
            Quantity::Worded(phrase) => Clause::new(self.phrase(phrase), "comes", format!("to {value}")),
            Quantity::Tally => Clause::new("what the rule counts", "comes", format!("to {value}")),
            Quantity::Total => Clause::new("that", "comes", format!("to {value}")),
        };
        let is_none = clause.rest.starts_with("no ");
        clause.rest += &match bound {
            Some(Bound::Rival(Ordering::Equal, _)) => ", no more and no less".to_owned(),
            Some(Bound::Rival(Ordering::Less, other)) => format!(", less than {other}"),
            Some(Bound::Rival(_, other)) => format!(", more than {other}"),
            Some(Bound::Best(best)) => {
                format!(", but {best} {} possible", if best == 1 { "is" } else { "are" })
            }
            Some(Bound::Fixed(Ordering::Less, other)) if !is_none && (value != 0 || other > 1) => {
                format!(", less than {other}")
            }
            Some(Bound::Fixed(Ordering::Greater, other)) if other != 0 => format!(", more than {other}"),
            _ => String::new(),
        };
        clause
    }
}
