//! `diff`: a small position in which two variants, or two readings of one, disagree.

mod report;
mod responsibility;
mod stretch;

use super::generate::{
    Budget, Explorer, Inspection, Inspector, Observer, Synthesiser, TestCase, fewer_pieces,
};
use super::settings::{Effort, Settings};
use super::solving::{BRIEF_SEARCH, Unproved};
use crate::engine::{Action, Fault, Feature, Setup};
use crate::problem::{Code, Error, Problem};
use crate::solver::{Obstacle, Query, Verdict};
use crate::variant::{Engine, Variant};
use crate::{host::Stopwatch, notation};
pub use report::{Comparison, Difference, Side};

const BUDGET: Budget = Budget { games: 100, positions: 80_000, steps: 180_000_000 };
/// This many of the first witnesses are shrunk, and the smallest is kept.
const RIVALS: usize = 8;
const EFFORT: usize = 5_000;
/// A claim may rest on how often a position has stood; this many times are tried.
const MOST_OCCURRENCES: i32 = 5;

/// In what two variants disagree about one position.
#[derive(Clone, Debug, PartialEq)]
pub enum Gap {
    /// Whether it is valid under the first; it is the opposite under the second.
    Validity(bool),
    Moves,
    Check,
    /// Who picks the next action.
    Acting,
    /// The result, when the position has stood so many times.
    Result(i32),
    /// Where this move leads.
    Successor(String),
}

pub struct Pair {
    pub sides: [Variant; 2],
    probing: [Variant; 2],
    /// Whether a position that only one of them accepts is a difference.
    counts_validity: bool,
}

#[derive(Default)]
pub struct Witnesses {
    setups: Vec<Setup>,
    fault: Option<(usize, Fault)>,
    /// How many positions the second lacks or refuses.
    foreign: u64,
}

impl Witnesses {
    fn is_enough(&self) -> bool {
        !self.setups.is_empty() || self.fault.is_some()
    }
}

/// With neither a witness nor a reason, it is proved that there is no gap.
pub struct Finding {
    /// The smallest position found in which there is one.
    pub witness: Option<Setup>,
    pub unproved: Option<Unproved>,
    tried: Effort,
    /// How many of the positions tried are only the first's.
    foreign: u64,
}

type Judged<T> = Result<T, (usize, Fault)>;

fn both<T>(mut work: impl FnMut(usize) -> Result<T, Fault>) -> Judged<[T; 2]> {
    Ok([work(0).map_err(|fault| (0, fault))?, work(1).map_err(|fault| (1, fault))?])
}

impl Pair {
    /// Invariants are left out, since they would only slow the search and lead it astray.
    pub fn new(left: &Variant, right: &Variant, counts_validity: bool) -> Result<Self, Error> {
        if !left.has_table_of(right) {
            let message = format!("no position is one of both `{}` and `{}`", left.name(), right.name());
            let help = "compare variants that have the same boards, layers and number of players";
            return Err(Problem::new(Code::Usage, message, help).into());
        }
        let bare = |variant: &Variant| {
            variant.adjusted(|rules| (rules.invariants, rules.situations) = Default::default())
        };
        let sides = [bare(left)?, bare(right)?];
        Ok(Self {
            probing: sides.each_ref().map(|side| side.run_by(Engine::Probing)),
            sides,
            counts_validity,
        })
    }

    /// A position of the first as each of the two has it, if the second has such a position.
    pub fn setups(&self, setup: &Setup) -> Option<[Setup; 2]> {
        Some([setup.clone(), self.sides[1].adopt(setup, &self.sides[0])?])
    }

    /// State that only one of the two has is no difference until it shows in play.
    pub fn are_alike(&self, left: &Setup, right: &Setup) -> bool {
        let [first, second] = &self.sides;
        let common = |setup: &Setup| first.adopt(setup, second);
        left == right
            || second
                .adopt(left, first)
                .as_ref()
                .and_then(common)
                .is_some_and(|left| Some(left) == common(right))
    }

    pub fn begin_alike(&self) -> bool {
        let [first, second] = self.sides.each_ref().map(Variant::start_setup);
        // Another deck is dealt otherwise, which says nothing of the rules.
        let undealt = |setup: &Setup| {
            let mut boards = setup.clone().into_boards();
            for board in &mut boards {
                board.zones.iter_mut().for_each(Vec::clear);
                board.chance = Default::default();
            }
            Setup::of_boards(boards)
        };
        self.are_alike(&undealt(first), &undealt(second))
    }

    pub fn gap(&self, setup: &Setup) -> Option<Gap> {
        let setups = self.setups(setup)?;
        match [0, 1].map(|side| self.sides[side].is_valid(&setups[side])) {
            [true, true] => self
                .gap_in_play(&setups, &both(|side| self.sides[side].evaluator().legal(&setups[side])).ok()?)
                .ok()?,
            [left, right] => (left != right && self.counts_validity).then_some(Gap::Validity(left)),
        }
    }

    fn gap_in_play(&self, setups: &[Setup; 2], legal: &[Vec<Action>; 2]) -> Judged<Option<Gap>> {
        let sides = &self.sides;
        let [left, right] = [0, 1].map(|side| {
            let mut moves: Vec<_> = legal[side]
                .iter()
                .map(|action| (notation::move_text(sides[side].model(), action), action))
                .collect();
            moves.sort();
            moves
        });
        if !left.iter().map(|(text, _)| text).eq(right.iter().map(|(text, _)| text)) {
            return Ok(Some(Gap::Moves));
        }
        let [one, other] = both(|side| sides[side].players_in_check(&setups[side]))?;
        if one != other {
            return Ok(Some(Gap::Check));
        }
        let [one, other] = both(|side| sides[side].all_acting(&setups[side]))?;
        if one != other {
            return Ok(Some(Gap::Acting));
        }
        for occurrences in 1..=MOST_OCCURRENCES {
            let [one, other] =
                both(|side| Ok(sides[side].ending(&setups[side], occurrences)?.map(|ending| ending.result)))?;
            if one != other {
                return Ok(Some(Gap::Result(occurrences)));
            }
        }
        for ((text, one), (_, other)) in left.into_iter().zip(right) {
            let [one, other] =
                both(|side| Ok(sides[side].evaluator().play(&setups[side], [one, other][side])?.setup))?;
            if !self.are_alike(&one, &other) {
                return Ok(Some(Gap::Successor(text)));
            }
        }
        Ok(None)
    }

    /// Looks for a position in which there is a gap: briefly, then with the solver, and if that settles nothing
    /// at length.
    pub fn search(
        &self,
        synthesiser: &Synthesiser,
        seeds: &[Setup],
        settings: &Settings,
        budget: Budget,
    ) -> Result<Finding, Error> {
        let (began, [left, right]) = (Stopwatch::start(self.sides[0].host()), &self.sides);
        let search = |settings: &Settings, budget| {
            Explorer { variant: left, synthesiser: Some(synthesiser), settings, seeds, budget }.run(self)
        };
        let (mut witnesses, mut tried) = search(&settings.for_brief_search(), BRIEF_SEARCH);
        let (mut verdict, plain) = (Verdict::Open(Obstacle::OutOfWork), self.plain());
        if !witnesses.is_enough() && !tried.interrupted && (settings.proves || !tried.nothing_tried) {
            tried.cut_short = None;
            let replay =
                |_, setup: &Setup| self.examined(setup).is_enough() && plain.examined(setup).is_enough();
            let query = Query::Difference { counts_validity: self.counts_validity };
            verdict = settings
                .with_solver(left, true, began, |inquiry| inquiry.compare(right.model(), query, &replay));
            match &verdict {
                Verdict::Witness(setup) => _ = self.merge(&mut witnesses, self.examined(setup)),
                verdict if verdict.is_proof() => {}
                _ => (witnesses, tried) = search(&settings.remaining(began), budget),
            }
        }
        let Witnesses { setups, fault, foreign } = witnesses;
        if let Some((side, fault)) = fault.filter(|_| setups.is_empty()) {
            return self.sides[side].checked(Err(fault));
        }
        let shrunk = |setup: &Setup| {
            let side = &self.sides[usize::from(!self.sides[0].is_valid(setup))];
            fewer_pieces(side, setup, EFFORT, |smaller| self.gap(smaller).is_some())
        };
        let rank = |setup: &Setup| (matches!(self.gap(setup), Some(Gap::Result(2..))), setup.piece_count());
        let witness = setups.iter().take(RIVALS).map(shrunk);
        let witness = witness.filter(|setup| plain.gap(setup).is_some()).min_by_key(rank);
        let unproved = (witness.is_none() && !verdict.is_proof())
            .then(|| Unproved::of(&verdict, &[left, right], settings));
        Ok(Finding { witness, unproved, tried, foreign })
    }

    /// Whether there is a gap in one position, or a rule that goes wrong.
    fn examined(&self, setup: &Setup) -> Witnesses {
        let mut witnesses = Witnesses::default();
        if self.admit(&mut witnesses, setup) {
            self.inspect(&mut witnesses, &TestCase::at(setup.clone()), None, 0);
        }
        witnesses
    }

    fn plain(&self) -> Self {
        Self { sides: self.sides.each_ref().map(Variant::plain), probing: self.probing.clone(), ..*self }
    }

    fn look(&self, witnesses: &mut Witnesses, setup: &Setup, sides: &[Variant; 2]) -> Judged<Inspection> {
        let setups = self.setups(setup);
        let is_shared = setups.as_ref().map_or(Ok(false), |[_, other]| sides[1].admits(other));
        let is_shared = is_shared.map_err(|fault| (1, fault))?;
        let Some(setups) = setups.filter(|_| is_shared) else {
            witnesses.setups.extend(self.gap(setup).map(|_| setup.clone()));
            witnesses.foreign += 1;
            return Ok(Inspection::default());
        };
        let [left, right] = both(|side| sides[side].audit(&setups[side]))?;
        let legal = [left.legal, right.legal];
        let has_gap = self.gap_in_play(&setups, &legal)?.is_some();
        witnesses.setups.extend(has_gap.then(|| setup.clone()));
        let features = left
            .features
            .into_iter()
            .chain(right.features.into_iter().map(|feature| Feature { id: !feature.id, ..feature }))
            .collect();
        let [legal, _] = legal;
        Ok(Inspection { legal, features, is_last: has_gap || left.invalid.is_some() })
    }
}

impl Inspector for Pair {
    type Notes = Witnesses;

    fn admit(&self, witnesses: &mut Witnesses, setup: &Setup) -> bool {
        let admitted = self.sides[0].admits(setup).map_err(|fault| witnesses.fault = Some((0, fault)));
        let Ok(is_valid) = admitted else { return false };
        if !is_valid && self.counts_validity && self.gap(setup).is_some() {
            witnesses.setups.push(setup.clone());
        }
        is_valid
    }

    fn is_past_limit(&self, witnesses: &Witnesses) -> bool {
        witnesses.fault.as_ref().is_some_and(|(_, fault)| fault.kind.is_slow())
    }

    fn inspect(
        &self,
        witnesses: &mut Witnesses,
        case: &TestCase,
        observer: Option<&Observer>,
        _: u64,
    ) -> Inspection {
        self.look(witnesses, &case.setup, if observer.is_some() { &self.probing } else { &self.sides })
            .unwrap_or_else(|fault| {
                witnesses.fault = Some(fault);
                Inspection { is_last: true, ..Inspection::default() }
            })
    }

    fn merge(&self, total: &mut Witnesses, witnesses: Witnesses) -> bool {
        total.setups.extend(witnesses.setups);
        total.foreign += witnesses.foreign;
        total.fault = total.fault.take().or(witnesses.fault);
        total.is_enough()
    }
}

impl Variant {
    /// Looks for a small position, valid under both variants, whose legal moves, check, player to act or result
    /// differ, or in which one move leads to different positions. Also compares the starts.
    pub fn diff(&self, other: &Self, settings: &Settings) -> Result<Comparison, Error> {
        let (pair, synthesiser) = (Pair::new(self, other, false)?, Synthesiser::learn(self));
        let Finding { witness, unproved, tried, foreign: uncompared } =
            pair.search(&synthesiser, &[], settings, BUDGET)?;
        let names = [self, other].map(|variant| {
            [vec![variant.arguments().swap_remove(0)], variant.changed_options()].concat().join(" ")
        });
        let starts = (!pair.begin_alike()).then(|| [self, other].map(|variant| variant.start().position()));
        if tried.nothing_tried && starts.is_none() && unproved.is_some() {
            return Err(Problem::usage("nothing was compared but the start", Effort::ADVICE).into());
        }
        let difference = match witness {
            Some(setup) => Some(pair.describe(&setup)?),
            None => pair.difference_in_long_draws(&synthesiser, settings)?,
        };
        let unproved = unproved.filter(|_| difference.is_none());
        let equivalent = difference.is_none() && unproved.is_none() && starts.is_none();
        Ok(Comparison { names, difference, equivalent, unproved, starts, tried, uncompared })
    }
}
