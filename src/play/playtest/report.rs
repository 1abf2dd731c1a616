//! What a playtest found.

use serde::Serialize;
use std::{collections::BTreeMap, fmt};

use crate::harness::RuleReport;

/// What [`Playtest::run`](super::Playtest::run) found. `Display` gives it as text for people.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PlaytestReport {
    /// The variant, with the options that differ from their defaults.
    pub name: String,
    /// The player who moves first. With teams, theirs is the first side.
    pub first_player: String,
    /// The computer's.
    pub effort: u32,
    /// "alpha-beta" or "tree search"; `None` at random.
    pub method: Option<String>,
    /// Games played at that effort. The figures are of those, unless they say otherwise.
    pub games: u64,
    /// Those that the first side won.
    pub first_player_wins: u64,
    /// Those that it lost.
    pub second_player_wins: u64,
    /// Those that were drawn, or in which a draw could be claimed.
    pub draws: u64,
    /// Those that were cut off, or came to a gap in the rules.
    pub unfinished: u64,
    /// Those that were the same as an earlier one, move for move.
    pub repeated: u64,
    /// The first side's share of the points in finished games; `None` if there are none.
    pub first_player_score: Option<Share>,
    /// What that share is in a fair game: a half with two sides, a third with three.
    pub fair_share: f64,
    /// The mean length of a game, in actions.
    pub mean_plies: f64,
    /// For each length, the number of games.
    pub lengths: BTreeMap<usize, u64>,
    /// The mean number of legal actions.
    pub mean_branching: f64,
    /// The same, ply by ply, over the games that got so far.
    pub branching: Vec<f64>,
    /// For each rule that ended a game, how many.
    pub endings: BTreeMap<String, u64>,
    /// The first side's score at each effort, from the highest down to random play.
    pub strengths: Vec<Strength>,
    /// Each of those efforts against the next.
    pub contests: Vec<Contest>,
    /// From the most valuable down, without those that are never won or lost.
    pub pieces: Vec<PieceWorth>,
    /// The number of games that somebody won, among those from which that was learnt.
    pub learnt_from: u32,
    /// The first moves, or sixty of them; none if the start differs from game to game.
    pub openings: Vec<Opening>,
    /// Every square; with several boards, all together.
    pub squares: Vec<SquareUse>,
    /// In words, those on which nothing happened, and those on which little did.
    #[serde(skip)]
    pub(super) dead_squares: Option<String>,
    #[serde(skip)]
    pub(super) quiet_squares: Option<String>,
    /// As text, and as SVG.
    #[serde(skip)]
    pub(super) heat_maps: [String; 2],
    /// In how many positions each rule made a difference.
    pub rules: Vec<RuleReport>,
    /// The cards that are in some deck.
    pub cards: Vec<CardUse>,
    /// Whether it was told to stop before its end.
    pub interrupted: bool,
}

/// A share from 0 to 1, with Wilson's 95% interval. Draws make the true interval narrower, never wider.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Share {
    /// As it was observed.
    pub mean: f64,
    /// The interval's lower end.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

/// How one card was used.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CardUse {
    /// Its name.
    pub name: String,
    /// How often it was played.
    pub played: u64,
    /// The points of the sides that played it, in finished games.
    pub score: Option<Share>,
}

/// Games in which both sides had one effort.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Strength {
    /// With 0 they played at random.
    pub effort: u32,
    /// Those that were finished.
    pub games: u64,
    /// Those of them that were drawn.
    pub draws: u64,
    /// The first side's share of the points.
    pub first_player_score: Option<Share>,
}

/// Games in which one side had more effort than the others, and took each seat in turn.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Contest {
    /// That side's effort.
    pub effort: u32,
    /// The others'.
    pub against: u32,
    /// Those that were finished.
    pub games: u64,
    /// Its share of the points.
    pub score: Option<Share>,
}

/// What the computer has learnt of one kind of piece.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PieceWorth {
    /// As words.
    pub name: String,
    /// Where the least of those that matter is 1. A burden is below 0.
    pub worth: f64,
}

/// How one first move fared.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Opening {
    /// The move.
    #[serde(rename = "move")]
    pub text: String,
    /// In how many games the computer chose it.
    pub chosen: u64,
    /// What alpha-beta expects the first side to score after it.
    pub estimate: Option<f64>,
    /// The further games that were made to begin with it, and were finished.
    pub games: u64,
    /// The first side's share of the points in those.
    pub score: Option<Share>,
    /// Whether that is further from the other moves' than chance would explain.
    pub stands_out: bool,
    /// The players who are proved to have a forced win after it.
    pub forced_for: Vec<String>,
    /// The plies of that win, with this move.
    pub forced_in: Option<u32>,
}

/// How much happened on one square.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SquareUse {
    /// Its name.
    pub name: String,
    /// How many moves changed what stood on it.
    pub changes: u64,
}

impl Share {
    pub(super) fn of(points: f64, games: u64) -> Option<Self> {
        Self::within(points, games, 1.96)
    }

    /// With an interval of so many standard deviations.
    pub(super) fn within(points: f64, games: u64, z: f64) -> Option<Self> {
        let (count, mean) = (games as f64, points / games as f64);
        let (pull, spread) =
            (z * z / count, z * (mean * (1.0 - mean) / count + z * z / (4.0 * count * count)).sqrt());
        let end = |sign: f64| ((mean + pull / 2.0 + sign * spread) / (1.0 + pull)).clamp(0.0, 1.0);
        (games > 0).then(|| Self { mean, low: end(-1.0), high: end(1.0) })
    }
}

impl fmt::Display for Share {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:.0}% ({:.0} to {:.0})", self.mean * 100.0, self.low * 100.0, self.high * 100.0)
    }
}
