//! The meaning of `start shuffled`.

use super::Run;
use super::value::View;
use crate::board::{Bits, Square};
use crate::engine::{fault::Fault, position::Setup};
use crate::rules::{PlayerId, Ruled, Rules, Shuffle};

pub const MOST_SHUFFLES: usize = 20_000;

/// Shuffles until the condition holds, so that each order that meets it is as likely. `None` if none was found.
/// Where no seed was given, the order in which the start is written has the first try.
pub fn shuffled(
    rules: &Rules,
    start: &Setup,
    shuffle: &Ruled<Shuffle>,
    has_seed: bool,
) -> Result<Option<Setup>, Fault> {
    let Ruled { rule, it: Shuffle { squares, is_alike, condition } } = shuffle;
    Run::about(rules, start, |run| {
        let mut homes = Vec::new();
        for player in rules.players.indices() {
            let squares = run.squares(squares, View::new(start, player, *rule))?;
            homes.push(rank_by_rank(rules, player).filter(|&square| squares.has(square)).collect::<Vec<_>>());
        }
        let mut setup = start.clone();
        'orders: for round in 0..MOST_SHUFFLES {
            run.scan();
            let first = setup.chance;
            for home in homes.iter().filter(|_| round > 0 || has_seed) {
                let mut sources = home.clone();
                setup.chance = if *is_alike { first } else { setup.chance };
                setup.chance.shuffle(&mut sources);
                for (layer, (&square, &source)) in rules
                    .layers
                    .indices()
                    .flat_map(|layer| home.iter().zip(&sources).map(move |it| (layer, it)))
                {
                    *setup.cell(layer, square) = start.at(layer, source).cloned();
                }
            }
            for player in rules.players.indices() {
                if !run.truth(condition, View::new(&setup, player, *rule))? {
                    continue 'orders;
                }
            }
            return Ok(Some(setup));
        }
        Ok(None)
    })
}

fn rank_by_rank(rules: &Rules, player: PlayerId) -> impl Iterator<Item = Square> {
    let (board, facing) = (&rules.board, rules.players[player].facing);
    (1..=board.depth(facing)).flat_map(move |number| {
        let mut row: Vec<_> = board.row(number, facing).squares().collect();
        row.sort_by_key(|&square| board.coordinates(square));
        row
    })
}
