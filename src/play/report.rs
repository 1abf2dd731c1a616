//! What a playtest found.

use index_vec::{IndexVec, index_vec};
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Write};

use super::playtest::Played;
use crate::harness::{self, RuleReport};
use crate::rules::{BoardId, CardId};
use crate::text::{display, grouped, wrapped};
use crate::{engine::plain::Hits, variant::Variant};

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
    /// Games played.
    pub games: u64,
    /// Those that the first side won.
    pub first_player_wins: u64,
    /// Those that it lost.
    pub second_player_wins: u64,
    /// Those that were drawn, or in which a draw could be claimed.
    pub draws: u64,
    /// Those that were cut off, or came to a gap in the rules.
    pub unfinished: u64,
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
    /// How often each rule decided something, in a sample of the positions.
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

impl Share {
    fn of(points: f64, games: u64) -> Option<Self> {
        const Z: f64 = 1.96;
        let (count, mean) = (games as f64, points / games as f64);
        let (pull, spread) =
            (Z * Z / count, Z * (mean * (1.0 - mean) / count + Z * Z / (4.0 * count * count)).sqrt());
        let end = |sign: f64| ((mean + pull / 2.0 + sign * spread) / (1.0 + pull)).clamp(0.0, 1.0);
        (games > 0).then(|| Self { mean, low: end(-1.0), high: end(1.0) })
    }
}

impl fmt::Display for Share {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:.0}% ({:.0} to {:.0})", self.mean * 100.0, self.low * 100.0, self.high * 100.0)
    }
}

pub(super) struct Sums<'a> {
    variant: &'a Variant,
    report: PlaytestReport,
    /// The first side's.
    points: f64,
    /// By ply: the legal actions, and the games.
    choices: Vec<[u64; 2]>,
    /// By card: its plays, and the points and games of those who played it.
    cards: IndexVec<CardId, (u64, f64, u64)>,
    hits: Hits,
}

impl<'a> Sums<'a> {
    pub fn new(variant: &'a Variant) -> Self {
        let rules = variant.model();
        let name = [vec![variant.name().to_owned()], variant.changed_options()].concat().join(" ");
        let report = PlaytestReport {
            name,
            first_player: rules.seat_name(BoardId::FIRST, rules.first),
            fair_share: variant.fair_share(),
            ..PlaytestReport::default()
        };
        Self {
            variant,
            report,
            points: 0.0,
            choices: Vec::new(),
            cards: index_vec![(0, 0.0, 0); rules.cards.len()],
            hits: index_vec![[0; 2]; rules.sites.len()],
        }
    }

    pub fn add(&mut self, Played { outcome, choices, cards, hits }: Played) {
        let (report, rules) = (&mut self.report, self.variant.model());
        let scores = outcome.as_ref().map(|outcome| super::scores(&outcome.result));
        report.games += 1;
        *match scores.as_ref().map(|scores| scores[rules.sides[0][rules.first]]) {
            Some(1.0) => &mut report.first_player_wins,
            Some(0.0) => &mut report.second_player_wins,
            Some(_) => &mut report.draws,
            None => &mut report.unfinished,
        } += 1;
        // A game is worth one point, so where one side of three loses, the others have a half each.
        let scores: Option<Vec<_>> =
            scores.map(|scores| scores.iter().map(|score| score / scores.iter().sum::<f64>()).collect());
        self.points += scores.as_ref().map_or(0.0, |scores| scores[rules.sides[0][rules.first]]);
        outcome.into_iter().for_each(|outcome| *report.endings.entry(outcome.rule.name).or_default() += 1);
        *report.lengths.entry(choices.len()).or_default() += 1;
        self.choices.resize(self.choices.len().max(choices.len()), [0; 2]);
        self.choices
            .iter_mut()
            .zip(choices)
            .for_each(|(sum, count)| *sum = [sum[0] + count as u64, sum[1] + 1]);
        cards.iter().for_each(|&(card, _)| self.cards[card].0 += 1);
        for (scores, (card, side)) in scores.iter().flat_map(|scores| {
            cards.iter().collect::<BTreeSet<_>>().into_iter().map(move |play| (scores, *play))
        }) {
            (self.cards[card].1, self.cards[card].2) =
                (self.cards[card].1 + scores[side], self.cards[card].2 + 1);
        }
        hits.into_iter().for_each(|sample| crate::engine::plain::add_hits(&mut self.hits, sample));
    }

    pub fn report(self, effort: u32, interrupted: bool) -> PlaytestReport {
        let (report, rules) = (self.report, self.variant.model());
        let [choices, plies] =
            [0, 1].map(|part| self.choices.iter().map(|sum| sum[part]).sum::<u64>() as f64);
        let card = |card: CardId| {
            let (played, points, games) = self.cards[card];
            CardUse { name: rules.cards[card].name.clone(), played, score: Share::of(points, games) }
        };
        PlaytestReport {
            effort,
            interrupted,
            first_player_score: Share::of(self.points, report.games - report.unfinished),
            mean_plies: plies / report.games.max(1) as f64,
            mean_branching: choices / plies.max(1.0),
            branching: self.choices.iter().map(|&[choices, games]| choices as f64 / games as f64).collect(),
            rules: harness::rules_decided(self.variant, &self.hits),
            cards: rules.dealt_cards().into_iter().map(card).collect(),
            ..report
        }
    }
}

impl PlaytestReport {
    /// A label, and a value for each report.
    pub(super) fn rows(reports: &[Self]) -> Vec<(String, Vec<String>)> {
        let row = |label: &str, value: &dyn Fn(&Self) -> String| {
            (label.to_owned(), reports.iter().map(value).collect())
        };
        let ends = |report: &Self| {
            let ends = report.lengths.keys().next().zip(report.lengths.keys().next_back());
            ends.map(|(least, most)| format!(" ({least} to {most})"))
        };
        let mut rows = vec![
            row("games", &|report| grouped(report.games)),
            row("first player wins", &|report| grouped(report.first_player_wins)),
            row("first player loses", &|report| grouped(report.second_player_wins)),
            row("draws", &|report| grouped(report.draws)),
            row("unfinished", &|report| grouped(report.unfinished)),
            row("first player's score (95% interval)", &|report| {
                report.first_player_score.map_or("-".to_owned(), |share| share.to_string())
            }),
            row("plies in a game (fewest to most)", &|report| {
                format!("{:.0}{}", report.mean_plies, ends(report).unwrap_or_default())
            }),
            row("legal moves in a position", &|report| format!("{:.1}", report.mean_branching)),
        ];
        if reports.iter().any(|report| report.fair_share != 0.5) {
            rows.insert(6, row("a fair share", &|report| format!("{:.0}%", report.fair_share * 100.0)));
        }
        let endings: BTreeSet<_> = reports.iter().flat_map(|report| report.endings.keys()).collect();
        rows.extend(endings.into_iter().map(|rule| {
            row(&format!("ended by {rule}"), &|report| {
                grouped(report.endings.get(rule).copied().unwrap_or(0))
            })
        }));
        rows
    }

    /// What the figures do and do not show, and what never mattered.
    pub(super) fn remarks(&self) -> Vec<String> {
        let first = &self.first_player;
        let balance = match self.first_player_score {
            None => "No game was finished.".to_owned(),
            Some(Share { low, .. }) if low > self.fair_share => {
                format!("At this strength, {first} has the advantage.")
            }
            Some(Share { high, .. }) if high < self.fair_share => {
                format!("At this strength, {first} is at a disadvantage.")
            }
            Some(_) => format!(
                "These games show no advantage either way for {first}, who moves first; more games narrow the interval."
            ),
        };
        let listed = |what: &str, names: Vec<&str>| {
            (!names.is_empty()).then(|| format!("{what}: {}.", names.join(", ")))
        };
        let idle = self.rules.iter().filter(|rule| rule.decided == 0).map(|rule| rule.name.as_str());
        let unplayed = self.cards.iter().filter(|card| card.played == 0).map(|card| card.name.as_str());
        let remarks = [
            Some(balance),
            listed("Rules not seen to decide anything, in a sample of the positions", idle.collect()),
            listed("Cards that were never played", unplayed.collect()),
            self.interrupted.then(|| "The playtest was interrupted.".to_owned()),
        ];
        remarks.into_iter().flatten().collect()
    }

    /// Several reports as text, side by side.
    pub fn table(reports: &[Self]) -> String {
        let mut rows = vec![(String::new(), reports.iter().map(|report| report.name.clone()).collect())];
        rows.extend(Self::rows(reports));
        let width = |cells: &mut dyn Iterator<Item = &String>| {
            cells.map(|cell| cell.chars().count()).max().unwrap_or(0)
        };
        let (labels, values) =
            (width(&mut rows.iter().map(|row| &row.0)), width(&mut rows.iter().flat_map(|row| &row.1)));
        let line = |(label, cells): &(String, Vec<String>)| {
            cells.iter().fold(format!("{label:labels$}"), |line, cell| format!("{line}  {cell:>values$}"))
                + "\n"
        };
        let mut text: String = rows.iter().map(line).collect();
        for report in reports {
            let cards = report.cards.iter().filter_map(|card| {
                Some(format!("{}\u{a0}({},\u{a0}{:.0}%)", card.name, card.played, card.score?.mean * 100.0))
            });
            let cards = Some(cards.collect::<Vec<_>>().join(", ")).filter(|cards| !cards.is_empty());
            let cards = cards.map(|cards| {
                format!("Cards, with their plays and the score of those who played them: {cards}.")
            });
            text += &format!("\n{}:\n", report.name);
            text.extend(
                report
                    .remarks()
                    .into_iter()
                    .chain(cards)
                    .map(|remark| wrapped(&remark).replace('\u{a0}', " ")),
            );
        }
        text.trim_end().to_owned()
    }
}

impl fmt::Display for PlaytestReport {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        display(formatter, |out| out.write_str(&Self::table(std::slice::from_ref(self))))
    }
}
