//! The changes that a sweep makes to a position: other pieces on a feature's squares, and other squares for them.

use super::random::Random;
use super::synthesiser::{Layout, Synthesiser};
use crate::board::{Bits, Square, SquareSet, Vector};
use crate::engine::{Feature, Piece, Setup};
use crate::rules::{BoardId, LayerId, Sort};

/// Of a feature's own squares; then of those that are named in the variant's own file, and in the others.
const MOST_SQUARES: usize = 10;
const MOST_NAMED: [usize; 2] = [3, 1];
/// This bounds a sweep where there are very many sorts of piece.
const MOST_SUBSTITUTIONS: usize = 320;
/// Pieces on the squares beside those: for an inherited feature, and for one of the variant's own.
const NEIGHBOURS: [usize; 2] = [6, 24];
/// Likewise, the other pieces that are brought beside them, and the moves of the whole to random squares.
const APPROACHES: [usize; 2] = [4, 24];
const TRANSLATIONS: [usize; 2] = [6, 16];

/// What is to stand on one layer of a square.
pub type Substitution = (Square, LayerId, Option<Sort>);

impl Synthesiser {
    fn some_named_squares(&self, random: &mut Random) -> SquareSet {
        let some = |(named, most): (SquareSet, _)| random.some_of(named.squares().collect(), most);
        self.named_squares.into_iter().zip(MOST_NAMED).flat_map(some).collect()
    }

    pub fn beside(&self, squares: SquareSet) -> SquareSet {
        let (board, ways) = (&self.rules().board, self.rules().board.tiling.all_round());
        let steps =
            squares.squares().flat_map(|square| ways.iter().filter_map(move |&way| board.step(square, way)));
        steps.collect::<SquareSet>() & !squares
    }

    pub fn substitutions(&self, setup: &Setup, feature: &Feature, random: &mut Random) -> Vec<Substitution> {
        let (rules, board) = (self.rules(), setup.board(feature.board));
        // What is asked of a whole position is swept where its pieces stand.
        let squares = match feature.squares.any() {
            true => random.some_of(feature.squares.squares().collect(), MOST_SQUARES),
            false => random.some_of(board.pieces().map(|piece| piece.1).collect(), 2),
        };
        let squares = SquareSet::from_iter(squares) | self.some_named_squares(random);
        let contents = rules.sorts().map(|sort| (rules.layer_of(sort), Some(sort)));
        let contents = contents.chain(rules.layers.indices().map(|layer| (layer, None)));
        let mut all: Vec<_> = (squares & rules.board.squares)
            .squares()
            .flat_map(|square| contents.clone().map(move |(layer, sort)| (square, layer, sort)))
            .collect();
        let beside = self.beside(feature.squares).squares();
        let further =
            beside.flat_map(|square| contents.clone().map(move |(layer, sort)| (square, layer, sort)));
        let further = further.filter(|(.., sort)| sort.is_some()).collect();
        all.extend(random.some_of(further, NEIGHBOURS[usize::from(feature.is_own)]));
        all.retain(|&(square, layer, sort)| board.at(layer, square).map(Piece::sort) != sort);
        random.some_of(all, MOST_SUBSTITUTIONS)
    }

    /// A piece of which there may be no further one is fetched from where it stands.
    pub fn substituted(&self, setup: &Setup, board: BoardId, (square, layer, sort): Substitution) -> Setup {
        let mut changed = setup.clone();
        let board = changed.board_mut(board);
        if let Some(sort) = sort.filter(|&sort| !self.may_be_added(sort)) {
            let home = board.pieces().find(|piece| piece.2.sort() == sort).map(|piece| (piece.0, piece.1));
            home.into_iter().for_each(|(layer, home)| *board.cell(layer, home) = None);
        }
        *board.cell(layer, square) = sort.map(Piece::new);
        changed
    }

    fn may_be_added(&self, sort: Sort) -> bool {
        self.extras.iter().flatten().any(|&extra| extra == sort)
    }

    /// The position with the substitution, and then others to try if that is not valid: the piece that has made way
    /// may be needed, the new one may attack a bystander, and rights may have gone with the piece that had them.
    pub fn ways_to_substitute(
        &self,
        setup: &Setup,
        feature: &Feature,
        substitution: Substitution,
        random: &mut Random,
    ) -> [Setup; 3] {
        let mut changed = self.substituted(setup, feature.board, substitution);
        let (elsewhere, board) = (Layout::Within(!feature.squares), changed.board_mut(feature.board));
        let ousted = setup.board(feature.board).at(substitution.1, substitution.0).map(Piece::sort);
        if let Some(sort) = ousted.filter(|&sort| !self.may_be_added(sort)) {
            self.place(board, sort, elsewhere, random);
        }
        let pieces: Vec<_> = board.lifted_pieces();
        let bystanders: Vec<_> = pieces.iter().filter(|piece| !feature.squares.has(piece.1)).collect();
        let [moved, untagged] = [false, true].map(|is_untagged| {
            let mut remedy = changed.clone();
            let board = remedy.board_mut(feature.board);
            for &(layer, square, ref piece) in pieces.iter().filter(|_| is_untagged) {
                *board.cell(layer, square) = Some(Piece::new(piece.sort()));
            }
            if let Some(&&(layer, square, ref piece)) = random.pick(&bystanders) {
                *board.cell(layer, square) = None;
                self.place(board, piece.sort(), elsewhere, random);
            }
            remedy
        });
        [changed, moved, untagged]
    }

    /// The same pieces with each other player to move, since a feature may come of a move that is only a threat.
    pub fn other_turns(&self, setup: &Setup, feature: &Feature) -> Vec<Setup> {
        let board = setup.board(feature.board);
        // What is remembered belongs to a turn that is under way.
        let is_free = board.memories.iter().all(Option::is_none);
        let turned = |actor| {
            let mut changed = setup.clone();
            changed.change_board(feature.board, |board| board.actor = actor);
            changed
        };
        self.rules().players.indices().filter(|&actor| is_free && actor != board.actor).map(turned).collect()
    }

    /// In each, one of the other pieces stands beside the feature's squares, where it may attack or be attacked.
    pub fn approaches(&self, setup: &Setup, feature: &Feature, random: &mut Random) -> Vec<Setup> {
        let (board, beside) = (setup.board(feature.board), self.beside(feature.squares));
        let bystanders = board.pieces().filter(|piece| !feature.squares.has(piece.1));
        let mut moves: Vec<_> =
            bystanders.flat_map(|piece| beside.squares().map(move |to| (piece, to))).collect();
        moves.retain(|&((layer, ..), to)| board.at(layer, to).is_none());
        let approached = |((layer, from, _), to)| {
            let mut changed = setup.clone();
            let board = changed.board_mut(feature.board);
            *board.cell(layer, to) = board.cell(layer, from).take();
            changed
        };
        random.some_of(moves, APPROACHES[usize::from(feature.is_own)]).into_iter().map(approached).collect()
    }

    /// What stands on the feature's squares is moved as one, so that each in turn comes onto a named square.
    pub fn translations(&self, setup: &Setup, feature: &Feature, random: &mut Random) -> Vec<Setup> {
        let board = &self.rules().board;
        let (named, own) =
            (self.some_named_squares(random), random.some_of(feature.squares.squares().collect(), 4));
        let mut pairs: Vec<_> =
            named.squares().flat_map(|to| own.iter().map(move |&from| (from, to))).collect();
        for _ in 0..TRANSLATIONS[usize::from(feature.is_own)] {
            pairs.extend(random.square(feature.squares).zip(random.square(board.squares)));
        }
        let translated = |(from, to): (Square, Square)| {
            let (from, to) = (board.coordinates(from), board.coordinates(to));
            self.translated(setup, feature, Vector(to.0 - from.0, to.1 - from.1))
        };
        pairs.into_iter().filter(|(from, to)| from != to).filter_map(translated).collect()
    }

    /// `None` if a square would leave the board, or a piece meet another.
    fn translated(&self, setup: &Setup, feature: &Feature, step: Vector) -> Option<Setup> {
        let (geometry, mut changed) = (&self.rules().board, setup.clone());
        let shifted = |squares: SquareSet| -> Option<SquareSet> {
            squares.squares().map(|square| geometry.step(square, step)).collect()
        };
        shifted(feature.squares)?;
        let board = changed.board_mut(feature.board);
        let pieces: Vec<_> =
            board.lifted_pieces().into_iter().filter(|piece| feature.squares.has(piece.1)).collect();
        pieces.iter().for_each(|&(layer, square, _)| *board.cell(layer, square) = None);
        for (layer, square, piece) in pieces {
            board.cell(layer, geometry.step(square, step)?).replace(piece).is_none().then_some(())?;
        }
        let marks = board.marks.iter_mut().zip(&self.rules().marks);
        for (marked, _) in marks.filter(|(_, mark)| mark.edge.is_none()) {
            *marked = *marked & !feature.squares | shifted(*marked & feature.squares)?;
        }
        (changed != *setup).then_some(changed)
    }
}
