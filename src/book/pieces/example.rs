//! A move that needs other pieces, in a position that shows it plainly.

use super::trial::{Allowance, Trial};
use crate::board::{Bits, Board, Square, Vector};
use crate::engine::{Setup, plain::Reach};
use crate::rules::FamilyId;

/// A family of moves, and whether the move takes anything.
pub type Key = (FamilyId, bool);

pub struct Example {
    pub setup: Setup,
    pub reach: Reach,
}

pub fn key(reach: &Reach) -> Key {
    (reach.action.family, reach.taken.any())
}

impl Example {
    /// Without the pieces that the move can do without.
    pub fn stripped(mut self, trial: &Trial, allowance: &Allowance) -> Self {
        let (origin, own_layer) = (self.reach.action.origin, trial.rules().layer_of(trial.sort));
        let others = self.setup.pieces().map(|(layer, square, _)| (layer, square));
        let others: Vec<_> = others.filter(|&place| place != (own_layer, origin)).collect();
        // A piece may be needed only until another has gone.
        for &(layer, square) in others.iter().chain(&others).take_while(|_| allowance.lasts()) {
            let mut setup = self.setup.clone();
            if setup.cell(layer, square).take().is_none() {
                continue;
            }
            let is_same = |it: &Reach| {
                key(it) == key(&self.reach) && it.action.destination == self.reach.action.destination
            };
            if let Some(reach) = trial.moves(&setup, origin).into_iter().find(is_same) {
                self = Self { setup, reach };
            }
        }
        self
    }

    /// The same move in as many other directions as can stand on one board with it, and each of those moves.
    pub fn all_round(&self, trial: &Trial, allowance: &Allowance) -> (Setup, Vec<Reach>) {
        let (board, origin) = (&trial.rules().board, self.reach.action.origin);
        let (mut setup, mut moves) = (self.setup.clone(), vec![self.reach.clone()]);
        for notches in (1..2 * board.tiling.sides()).take_while(|_| allowance.lasts()) {
            let turn = |square| turned(board, origin, square, notches);
            let mut fuller = setup.clone();
            let mut others = self.setup.pieces().filter(|&(_, square, _)| square != origin);
            let fits = others.all(|(layer, square, piece)| {
                turn(square).is_some_and(|square| fuller.cell(layer, square).replace(piece.clone()).is_none())
            });
            let Some(end) = turn(self.reach.action.destination).filter(|_| fits && fuller != setup) else {
                continue;
            };
            let offered = trial.moves(&fuller, origin);
            let find = |end| offered.iter().find(|it| self.is_like(it, end)).cloned();
            let ends = moves.iter().map(|reach| reach.action.destination).chain([end]);
            if let Some(all) = ends.map(find).collect::<Option<Vec<_>>>().filter(|_| end != origin) {
                (setup, moves) = (fuller, all);
            }
        }
        (setup, moves)
    }

    fn is_like(&self, other: &Reach, end: Square) -> bool {
        let taken = |reach: &Reach| reach.taken.count();
        key(other) == key(&self.reach)
            && other.action.destination == end
            && taken(other) == taken(&self.reach)
    }
}

/// So many notches round the centre. A square on none of a queen's lines from there turns only by whole sides.
fn turned(board: &Board, centre: Square, square: Square, notches: i32) -> Option<Square> {
    let ((file, rank), (to_file, to_rank)) = (board.coordinates(centre), board.coordinates(square));
    let offset = Vector(to_file - file, to_rank - rank);
    let is_in_line = board.tiling.all_round().iter().any(|way| way.0 * offset.1 == way.1 * offset.0);
    let Vector(east, north) = board.tiling.veered(offset, notches);
    board.square(file + east, rank + north).filter(|_| is_in_line || notches % 2 == 0)
}
