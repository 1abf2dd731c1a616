//! `chooses`: by a player, which the selection settles, or by chance, which the circuit does not know.

use super::encoder::{Scope, Value};
use super::sets::{Members, Piece, Squares};
use super::{Obstacle, circuit::Bit, selection::Detail, world::World};
use crate::engine::Pick;
use crate::rules::{Choices, KindId, Sort};

impl<'r> World<'_, 'r> {
    pub fn choose(&mut self, among: &'r Choices, is_by_player: bool, guard: Bit, scope: &Scope<'r>) -> Value {
        let (encoder, circuit, board) = (self.encoder, self.circuit, &self.rules.board);
        let offered = self.offered(among, scope);
        self.require(circuit.implies(guard, offered.some(circuit)));
        let picked = if is_by_player { self.selected(&offered, guard) } else { self.drawn(&offered, scope) };
        let those = |part: fn(Pick) -> Option<usize>| {
            Members::gather(circuit, picked.iter().filter_map(|(pick, bit)| Some((part(pick)?, bit))))
        };
        let squares = picked.iter().filter_map(|(pick, bit)| match pick {
            Pick::Square(square) | Pick::Piece(square, _) => Some((square, bit)),
            _ => None,
        });
        let square = Squares::gather(circuit, board, squares).single_if(true);
        let index = those(|pick| match pick {
            Pick::Kind(kind) => Some(kind.index()),
            Pick::Piece(_, sort) => Some(sort.index()),
            Pick::Card(card) => Some(card.into()),
            _ => None,
        });
        match among {
            Choices::Kinds(_) => Value::Kind(index.map(circuit, KindId::new)),
            Choices::Squares(_) => Value::Squares(square),
            Choices::Pieces(_) => Value::Piece(Piece { sort: index.map(circuit, Sort::new), square }),
            Choices::Cards(_) => Value::Number(encoder.as_number(&index)),
            &Choices::Numbers { least, .. } => {
                let above = |pick: Pick| pick.number().map_or(0, |number| number.abs_diff(least) as usize);
                Value::Number(encoder.as_number(&picked.map(circuit, above)).plus(&least.into()))
            }
        }
    }

    fn offered(&self, among: &'r Choices, scope: &Scope<'r>) -> Members<Pick> {
        let (encoder, circuit) = (self.encoder, self.circuit);
        let picks: Vec<_> = match among {
            Choices::Kinds(kinds) => kinds.iter().map(|&kind| (Pick::Kind(kind), Bit::TRUE)).collect(),
            &Choices::Numbers { least, most, are_named } => {
                (least..=most).map(|number| (Pick::numbered(number, are_named), Bit::TRUE)).collect()
            }
            Choices::Squares(squares) => encoder
                .squares(squares, scope)
                .iter()
                .map(|(square, bit)| (Pick::Square(square), bit))
                .collect(),
            Choices::Pieces(pieces) => {
                let (pieces, mut picks) = (encoder.description(pieces, scope), Vec::new());
                for (sort, plane) in scope.state.contents().planes.iter_enumerated() {
                    let squares = plane.and(circuit, &pieces.squares_for(&self.rules.board, sort));
                    picks.extend(squares.iter().map(|(square, bit)| (Pick::Piece(square, sort), bit)));
                }
                picks
            }
            Choices::Cards(pile) => {
                let pile = encoder.pile(pile, scope);
                pile.iter()
                    .flat_map(|slot| slot.card.iter())
                    .map(|(card, bit)| (Pick::Card(card.held()), bit))
                    .collect()
            }
        };
        Members::gather(circuit, picks)
    }

    /// A choice is known by how many come before it, as in the text of a move.
    fn selected(&mut self, offered: &Members<Pick>, guard: Bit) -> Members<Pick> {
        let (encoder, circuit, mut picked) = (self.encoder, self.circuit, Vec::new());
        for (earlier, is_next) in self.choices.provided(circuit, guard).iter() {
            for (pick, _) in offered.iter() {
                picked.push((
                    pick,
                    circuit.and(is_next, self.reader.read(encoder, Detail::Choice(earlier, pick))),
                ));
            }
        }
        let picked = Members::gather(circuit, picked);
        let is_offered =
            circuit.all(picked.iter().map(|(pick, bit)| circuit.implies(bit, offered.has(pick))));
        self.require(
            circuit
                .implies(guard, circuit.and(is_offered, circuit.exactly_one(picked.iter().map(|it| it.1)))),
        );
        self.choices =
            Members::select(circuit, guard, &self.choices.map(circuit, |made| made + 1), &self.choices);
        picked
    }

    /// The selection has one pick for each choice that was made, and none for any other.
    pub fn check_choices(&mut self) {
        let circuit = self.circuit;
        for earlier in 0..self.choices.iter().map(|(made, _)| made).max().unwrap_or(0) {
            let picks =
                self.reader.those(|detail| matches!(detail, Detail::Choice(own, _) if *own == earlier));
            let (picks, is_made) =
                (circuit.tally(picks, 2), self.choices.any(circuit, |made| (made > earlier).into()));
            self.require(circuit.and(!picks.at_least(2), circuit.implies(picks.at_least(1), is_made)));
        }
    }

    /// Any one of those on offer.
    pub fn drawn<T: Copy + Ord>(&mut self, offered: &Members<T>, scope: &Scope) -> Members<T> {
        self.has_rolled = true;
        let (circuit, obstacle) = (self.circuit, Obstacle::declined(scope, "what chance does"));
        let (mut picked, mut is_settled) = (Vec::new(), Bit::FALSE);
        for (index, (pick, is_offered)) in offered.iter().enumerate() {
            let is_last = !circuit.any(offered.iter().skip(index + 1).map(|(_, bit)| bit));
            let is_it =
                circuit.all([is_offered, !is_settled, circuit.or(is_last, self.encoder.unknown(obstacle))]);
            is_settled = circuit.or(is_settled, is_it);
            picked.push((pick, is_it));
        }
        Members::gather(circuit, picked)
    }
}
