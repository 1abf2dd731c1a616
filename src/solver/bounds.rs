//! What a proof may have to leave out.

use super::{circuit::Bit, encoder::Encoder, position::Room, state::State};
use crate::rules::Rules;
use crate::text::{counted, grouped};

const LARGEST_NUMBER: i32 = 1_000_000;
const FULLEST_POCKET: i32 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Bound {
    /// These two are built into the inputs.
    Cards(usize),
    InForce(usize),
    /// The others leave out positions that are valid, but make sense only as play leaves them. No
    /// counterexample is looked for there, and each is dropped from a proof that does not need it.
    Memories,
    Leftovers,
    Numbers,
    /// For a proof by induction.
    Reachable,
}

impl std::fmt::Display for Bound {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match *self {
            Self::Cards(most) => {
                write!(formatter, "no hand, deck or other pile has more than {}", counted(most, "card"))
            }
            Self::InForce(most) => write!(formatter, "at most {most} cards or rules that last are in force"),
            Self::Memories => formatter.write_str("no earlier board is remembered"),
            Self::Leftovers => {
                formatter.write_str("no tag or mark of a card or rule that lasts is on the board")
            }
            Self::Numbers => write!(
                formatter,
                "counters and clocks are within {} or have one of their names, and pockets hold at most {FULLEST_POCKET} of a piece",
                grouped(LARGEST_NUMBER as u64)
            ),
            Self::Reachable => {
                formatter.write_str("the position is reached by play from the start, through valid positions")
            }
        }
    }
}

pub fn room(rules: &Rules) -> Room {
    let lasting = rules.lasting_cards().count();
    Room { cards: 2, in_force: if lasting <= 4 { lasting } else { 2 } }
}

pub fn built_in(rules: &Rules) -> Vec<Bound> {
    let Room { cards, in_force } = room(rules);
    let cards = (!rules.zones.is_empty()).then_some(Bound::Cards(cards));
    cards
        .into_iter()
        .chain((rules.lasting_cards().count() > in_force).then_some(Bound::InForce(in_force)))
        .collect()
}

impl Encoder<'_> {
    /// Those that can be dropped, each with whether the position is within it.
    pub fn bounds(&self, rules: &Rules, state: &State) -> Vec<(Bound, Bit)> {
        let (circuit, mut memories, mut leftovers, mut numbers) =
            (&self.circuit, Vec::new(), Vec::new(), Vec::new());
        for table in &state.tables {
            let contents = &table.contents;
            memories.extend(table.memories.iter().map(|(is_held, _)| !*is_held));
            let tags = contents.tags.iter().zip(rules.tags.iter().map(|tag| tag.lapses_with.is_some()));
            let planes = tags
                .chain(contents.marks.iter().zip(rules.marks.iter().map(|mark| mark.lapses_with.is_some())));
            leftovers.extend(planes.filter(|(_, lapses)| *lapses).map(|(plane, _)| !plane.some(circuit)));
            for counter in &rules.counters {
                let (least, most) = match counter.words.len() as i32 {
                    0 => (-LARGEST_NUMBER, LARGEST_NUMBER),
                    names => (0, names - 1),
                };
                numbers.extend(
                    contents.counters[counter.cells.clone()]
                        .iter()
                        .map(|value| self.between(value, least, most)),
                );
            }
            numbers.extend(
                [&contents.clock, &table.move_number].map(|value| self.between(value, 0, LARGEST_NUMBER)),
            );
            numbers.extend(contents.pockets.iter().map(|count| self.between(count, 0, FULLEST_POCKET)));
        }
        let bounds = [(Bound::Memories, memories), (Bound::Leftovers, leftovers), (Bound::Numbers, numbers)];
        let bounds = bounds.into_iter().map(|(bound, bits)| (bound, circuit.all(bits)));
        bounds.filter(|&(_, bit)| bit != Bit::TRUE).collect()
    }
}
