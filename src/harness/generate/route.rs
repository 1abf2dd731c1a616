//! Makes a move's route longer, one landing at a time. Chance alone hardly ever lays out a long one.

use super::{random::Random, synthesiser::Synthesiser};
use crate::board::{Bits, Square};
use crate::engine::{Action, Feature, Piece, Setup};

/// So many routes are grown side by side, each by at most so many landings.
const ROUTES: usize = 2;
const MOST_LANDINGS: usize = 7;

fn has_same_start(one: &Action, other: &Action) -> bool {
    (one.board, one.family, one.origin) == (other.board, other.family, other.origin)
}

impl Synthesiser {
    /// Valid positions in which the move of this shape goes further and further. The first routes head back for
    /// its origin, since a move that ends where it began is a case that rules forget.
    pub fn longer_routes(&self, setup: &Setup, shape: &Feature, random: &mut Random) -> Vec<Setup> {
        let is_of_shape = |action: &Action| {
            (action.board, Some(action.family), Some(action.destination))
                == (shape.board, shape.family, shape.route_end)
        };
        let legal = shape.route_end.and_then(|_| self.variant.evaluator().legal(setup).ok());
        let Some(first) = legal.into_iter().flatten().find(is_of_shape) else { return Vec::new() };
        let distance = |(_, action): &(Setup, Action)| {
            let [from, to] =
                [action.origin, action.destination].map(|square| self.rules().board.coordinates(square));
            (from.0 - to.0).pow(2) + (from.1 - to.1).pow(2)
        };
        let (whole, mut found) = ((setup.clone(), first), Vec::new());
        let homeward = self.first_leg(setup, &whole.1).unwrap_or_else(|| whole.clone());
        for (start, heads_back) in [(homeward, true), (whole, false)] {
            let mut routes = vec![start];
            for _ in 0..MOST_LANDINGS {
                routes = routes.iter().flat_map(|(setup, action)| self.lengthened(setup, action)).collect();
                let nearest = routes.iter().map(distance).min();
                routes.retain(|route| !heads_back || Some(distance(route)) == nearest);
                routes = random.some_of(routes, ROUTES);
                found.extend(routes.iter().map(|(setup, _)| setup.clone()));
            }
        }
        found
    }

    /// The move as far as its first landing, in a position without what it captures later.
    fn first_leg(&self, setup: &Setup, action: &Action) -> Option<(Setup, Action)> {
        let rules = self.rules();
        let layer = rules.kinds[rules.families[action.family].kind?].layer;
        action.captured.squares().find_map(|kept| {
            let mut changed = setup.clone();
            for square in action.captured.squares().filter(|&square| square != kept) {
                *changed.board_mut(action.board).cell(layer, square) = None;
            }
            let is_first_leg =
                |other: &Action| has_same_start(other, action) && other.route.iter().eq(action.route.first());
            self.legal_move(changed, is_first_leg)
        })
    }

    fn legal_move(&self, setup: Setup, is_wanted: impl Fn(&Action) -> bool) -> Option<(Setup, Action)> {
        self.variant.is_valid(&setup).then_some(())?;
        let action = self.variant.evaluator().legal(&setup).ok()?.into_iter().find(is_wanted)?;
        Some((setup, action))
    }

    /// Each way to make the move go on, by one more piece beside its end, like one that it meets already.
    fn lengthened(&self, setup: &Setup, action: &Action) -> Vec<(Setup, Action)> {
        let rules = self.rules();
        let longer = |square: Square| {
            let (layer, mut changed) =
                (rules.kinds[rules.families[action.family].kind?].layer, setup.clone());
            let board = changed.board_mut(action.board);
            let mut met = action.captured.squares().chain([action.origin]);
            let met = met.find_map(|square| board.at(layer, square))?.sort();
            board.cell(layer, square).replace(Piece::new(met)).is_none().then_some(())?;
            self.legal_move(changed, |other| {
                has_same_start(other, action)
                    && other.route.len() > action.route.len()
                    && other.route.starts_with(&action.route)
            })
        };
        self.beside(Bits::single(action.destination)).squares().filter_map(longer).collect()
    }
}
