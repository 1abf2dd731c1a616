//! Adds a playtest's games up.

use index_vec::{IndexVec, index_vec};
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::{collections::BTreeSet, hash::BuildHasher};

use super::ledger::{Counts, Ledger};
use super::report::{CardUse, Contest, Opening, PieceWorth, PlaytestReport, Share, SquareUse, Strength};
use super::table::Played;
use crate::board::{Bits, SquareSet};
use crate::engine::{Action, StepBudget};
use crate::play::{computer::Knowledge, method::Method, scores};
use crate::rules::{BoardId, CardId, KindId};
use crate::{diagram, notation, variant::Variant, words::Words};

/// For the search for a forced win after all the first moves together, and its depth.
const STEPS_FOR_OPENINGS: u64 = 40_000_000;
const PLIES_AFTER_OPENING: u32 = 12;
/// As many again go into the computer's own view of them.
const STEPS_PER_POSITION: u64 = 100;
/// A square is quiet if it saw less than this share of what the others did on average.
const QUIET: f64 = 0.1;
/// The games are told apart up to so many, which bounds the memory.
const MOST_COMPARED: u64 = 10_000;

/// A game at full effort, and those that go with it. `None` is one that was stopped.
pub struct Batch {
    pub main: Played,
    /// At each lower effort.
    pub weaker: Vec<Option<Played>>,
    /// Each effort against the next, with the side of the stronger.
    pub contests: Vec<(usize, Option<Played>)>,
    pub openings: Vec<(usize, Option<Played>)>,
}

/// Of one side, over some games.
#[derive(Clone, Copy, Default)]
struct Points {
    points: f64,
    finished: u64,
    draws: u64,
}

impl Points {
    fn add(&mut self, played: Option<&Played>, side: usize) {
        if let Some(points) = played.and_then(Played::points) {
            (self.points, self.finished) = (self.points + points[side], self.finished + 1);
            self.draws += u64::from(points.iter().all(|&share| share == points[0]));
        }
    }

    fn share(self) -> Option<Share> {
        Share::of(self.points, self.finished)
    }
}

pub struct Sums<'a> {
    variant: &'a Variant,
    ledger: &'a Ledger<'a>,
    efforts: &'a [u32],
    report: PlaytestReport,
    /// The first side's, by effort.
    strengths: Vec<Points>,
    contests: Vec<Points>,
    /// Each with how often the computer chose it.
    openings: Vec<(&'a Action, u64, Points)>,
    /// By ply: the legal actions, and the games.
    choices: Vec<[u64; 2]>,
    /// By card: its plays, and the points of those who played it.
    cards: IndexVec<CardId, (u64, Points)>,
    changes: Vec<u64>,
    counts: Counts,
    lines: FxHashSet<u64>,
}

impl<'a> Sums<'a> {
    pub fn new(variant: &'a Variant, ledger: &'a Ledger, efforts: &'a [u32], openings: &'a [Action]) -> Self {
        let rules = variant.model();
        let report = PlaytestReport {
            name: [vec![variant.name().to_owned()], variant.changed_options()].concat().join(" "),
            first_player: rules.seat_name(BoardId::FIRST, rules.first),
            fair_share: variant.fair_share(),
            effort: efforts[0],
            ..PlaytestReport::default()
        };
        Self {
            variant,
            ledger,
            efforts,
            report,
            strengths: vec![Points::default(); efforts.len()],
            contests: vec![Points::default(); efforts.len() - 1],
            openings: openings.iter().map(|action| (action, 0, Points::default())).collect(),
            choices: Vec::new(),
            cards: index_vec![Default::default(); rules.cards.len()],
            changes: vec![0; rules.board.area()],
            counts: ledger.blank(),
            lines: FxHashSet::default(),
        }
    }

    fn first_side(&self) -> usize {
        self.variant.model().sides[0][self.variant.model().first]
    }

    pub fn add(&mut self, Batch { main, weaker, contests, openings }: Batch) {
        let first = self.first_side();
        let all = [Some(&main)].into_iter().chain(weaker.iter().map(Option::as_ref));
        self.strengths.iter_mut().zip(all).for_each(|(sum, played)| sum.add(played, first));
        self.contests
            .iter_mut()
            .zip(&contests)
            .for_each(|(sum, (side, played))| sum.add(played.as_ref(), *side));
        openings.iter().for_each(|(index, played)| self.openings[*index].2.add(played.as_ref(), first));
        self.openings.iter_mut().for_each(|it| it.1 += u64::from(main.actions.first() == Some(it.0)));

        let report = &mut self.report;
        report.games += 1;
        *match main.outcome.as_ref().map(|outcome| scores(&outcome.result)[first]) {
            Some(1.0) => &mut report.first_player_wins,
            Some(0.0) => &mut report.second_player_wins,
            Some(_) => &mut report.draws,
            None => &mut report.unfinished,
        } += 1;
        report.repeated += u64::from(
            report.games <= MOST_COMPARED && !self.lines.insert(FxBuildHasher.hash_one(&main.actions)),
        );
        main.outcome
            .iter()
            .for_each(|outcome| *report.endings.entry(outcome.rule.name.clone()).or_default() += 1);
        *report.lengths.entry(main.choices.len()).or_default() += 1;
        self.choices.resize(self.choices.len().max(main.choices.len()), [0; 2]);
        self.choices
            .iter_mut()
            .zip(&main.choices)
            .for_each(|(sum, &count)| *sum = [sum[0] + count as u64, sum[1] + 1]);
        main.cards.iter().for_each(|&(card, _)| self.cards[card].0 += 1);
        BTreeSet::from_iter(&main.cards)
            .into_iter()
            .for_each(|&(card, side)| self.cards[card].1.add(Some(&main), side));
        main.changes.iter().for_each(|&square| self.changes[usize::from(square)] += 1);
        self.counts.iter_mut().zip(&main.counts).for_each(|(sum, more)| *sum += more);
    }

    fn openings(
        &self,
        knowledge: Option<&Knowledge>,
        is_stopped: &(dyn Fn() -> bool + Sync),
    ) -> Vec<Opening> {
        let (variant, rules) = (self.variant, self.variant.model());
        let all = self.openings.iter().fold((0.0, 0), |all, it| (all.0 + it.2.points, all.1 + it.2.finished));
        let steps = STEPS_FOR_OPENINGS * self.report.games.min(40) / 40 / self.openings.len().max(1) as u64;
        let opening = |&(action, chosen, points): &(&Action, u64, Points)| {
            let after = variant.evaluator().play(variant.start_setup(), action).ok();
            let searcher = knowledge.filter(|it| it.method == Method::AlphaBeta).zip(after.as_ref());
            let estimate = searcher.and_then(|(known, after)| {
                let budget = StepBudget::of(4 * steps);
                known.evaluation.prospects(
                    variant,
                    &after.setup,
                    self.first_side(),
                    steps / STEPS_PER_POSITION,
                    &|| !budget.lasts() || is_stopped(),
                )
            });
            let budget = StepBudget::of(steps);
            let solution = after.filter(|_| rules.is_open_and_ordered()).and_then(|after| {
                variant
                    .forced_win(
                        &after.setup,
                        PLIES_AFTER_OPENING,
                        &|| !budget.lasts() || is_stopped(),
                        &|_| (),
                    )
                    .ok()
            });
            let won = solution.filter(|solution| !solution.winners.is_empty());
            // Among so many, one in twenty would stand out by chance at the usual confidence.
            let wide = Share::within(points.points, points.finished, 3.0);
            Opening {
                text: notation::move_text(rules, action),
                chosen,
                estimate,
                games: points.finished,
                score: points.share(),
                stands_out: wide.is_some_and(|wide| {
                    !(wide.low - 1e-9..=wide.high + 1e-9).contains(&(all.0 / all.1 as f64))
                }),
                forced_in: won.as_ref().map(|solution| solution.depth + 1),
                forced_for: won.map(|solution| solution.winners).unwrap_or_default(),
            }
        };
        variant.host().map(&self.openings, opening)
    }

    /// Of the kinds that can be won or lost, in units of the least.
    fn pieces(&self, knowledge: &Knowledge) -> Vec<PieceWorth> {
        let (rules, evaluation) = (self.variant.model(), &knowledge.evaluation);
        let worth = |kind: KindId| {
            Some((kind, f64::from(evaluation.worths[kind].filter(|_| evaluation.varies[kind])?)))
        };
        let mut worths: Vec<_> = rules.kinds.indices().filter_map(worth).collect();
        worths.sort_by(|one, other| other.1.total_cmp(&one.1));
        let sizes = || worths.iter().map(|worth| worth.1.abs());
        // One that is worth next to nothing would make a poor unit.
        let unit =
            sizes().filter(|&size| size * 20.0 >= sizes().fold(0.0, f64::max)).fold(f64::INFINITY, f64::min);
        let piece = |&(kind, worth): &(KindId, f64)| PieceWorth {
            name: rules.kind_name(kind),
            worth: worth / unit.max(1e-9),
        };
        worths.iter().map(piece).collect()
    }

    pub fn report(
        self,
        knowledge: Option<&Knowledge>,
        is_stopped: &(dyn Fn() -> bool + Sync),
        interrupted: bool,
    ) -> PlaytestReport {
        let (rules, words) = (self.variant.model(), Words::new(self.variant.model(), BoardId::FIRST));
        let [choices, plies] =
            [0, 1].map(|part| self.choices.iter().map(|sum| sum[part]).sum::<u64>() as f64);
        let card = |card: CardId| {
            let (played, points) = self.cards[card];
            CardUse { name: rules.cards[card].name.clone(), played, score: points.share() }
        };
        let strength = |(&effort, points): (&u32, &Points)| Strength {
            effort,
            games: points.finished,
            draws: points.draws,
            first_player_score: points.share(),
        };
        let contest = |(pair, points): (&[u32], &Points)| Contest {
            effort: pair[0],
            against: pair[1],
            games: points.finished,
            score: points.share(),
        };
        let changes = |square| self.changes[usize::from(square)];
        let those = |is_it: &dyn Fn(u64) -> bool| {
            rules.board.squares.squares().filter(|&square| is_it(changes(square))).collect::<SquareSet>()
        };
        let mean = self.changes.iter().sum::<u64>() as f64 / f64::from(those(&|count| count > 0).count());
        let region = |squares: SquareSet| squares.any().then(|| words.region(squares, "and"));
        PlaytestReport {
            interrupted,
            method: knowledge.map(|it| {
                if it.method == Method::AlphaBeta { "alpha-beta" } else { "tree search" }.to_owned()
            }),
            first_player_score: self.strengths[0].share(),
            strengths: self.efforts.iter().zip(&self.strengths).map(strength).collect(),
            contests: self.efforts.windows(2).zip(&self.contests).map(contest).collect(),
            pieces: knowledge.map(|knowledge| self.pieces(knowledge)).unwrap_or_default(),
            learnt_from: knowledge.map_or(0, |knowledge| knowledge.games_won),
            openings: self.openings(knowledge, is_stopped),
            squares: rules
                .board
                .squares
                .squares()
                .map(|at| SquareUse { name: rules.board.name(at), changes: changes(at) })
                .collect(),
            dead_squares: region(those(&|count| count == 0)),
            quiet_squares: region(those(&|count| count > 0 && (count as f64) < QUIET * mean)),
            heat_maps: [
                diagram::heat_text(&rules.board, &self.changes),
                diagram::heat_svg(&rules.board, &self.changes),
            ],
            mean_plies: plies / self.report.games.max(1) as f64,
            mean_branching: choices / plies.max(1.0),
            branching: self.choices.iter().map(|&[choices, games]| choices as f64 / games as f64).collect(),
            rules: self.ledger.report(&self.counts),
            cards: rules.dealt_cards().into_iter().map(card).collect(),
            ..self.report
        }
    }
}
