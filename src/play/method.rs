//! The two ways to search, and which of them suits a game.

use rustc_hash::FxHashMap;

use super::alpha_beta::{AlphaBeta, Limits};
use super::{evaluation::Evaluation, regression::chance_of, vetting::VettedTree};
use crate::engine::{Action, Chance, Fault, Setup, StepBudget, steps_so_far};
use crate::{rules::BoardId, variant::Variant};

/// One unit of effort is one trial of tree search, or as many positions as alpha-beta sees in about that time.
const POSITIONS_PER_EFFORT: u64 = 24;
const SHORT_ROLLOUT: u32 = 4;
/// A trial whose random game takes so many more steps takes another unit.
const STEPS_PER_EFFORT: u64 = 1_500;
/// Where the rules are costly, alpha-beta sees fewer positions.
const MOST_STEPS_PER_EFFORT: u64 = 20_000;
/// Alpha-beta takes a return to one of so many earlier positions for a draw.
const MOST_REMEMBERED: usize = 60;

/// The trial match. It ends once one method leads by so many games.
const TRIAL_EFFORT: u32 = 300;
const TRIAL_ROUNDS: u64 = 5;
const LEAD_FOR_ALPHA_BETA: i32 = 2;
const LEAD_FOR_TREE: i32 = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Method {
    AlphaBeta,
    /// Its random games are a few plies long, and then evaluated.
    ShortTree,
    /// They go on to the end, which usually takes so many plies, and so much effort.
    FullTree {
        length: u32,
        effort: u32,
    },
}

#[derive(Clone, Copy)]
pub struct Thinker<'a> {
    pub variant: &'a Variant,
    pub evaluation: &'a Evaluation,
    pub method: Method,
    pub effort: u32,
    pub is_stopped: &'a dyn Fn() -> bool,
}

impl Thinker<'_> {
    /// `legal` are of one board, and not none.
    pub fn best(
        &self,
        earlier: &[Setup],
        setup: &Setup,
        legal: &[Action],
        chance: &mut Chance,
    ) -> Result<Option<Action>, Fault> {
        let &Self { variant, evaluation, effort, is_stopped, .. } = self;
        let (rollout, trials) = match self.method {
            Method::ShortTree => (SHORT_ROLLOUT, effort),
            Method::FullTree { length, effort: each } => (3 * length, effort.div_ceil(each)),
            Method::AlphaBeta => {
                let budget =
                    StepBudget::of(u64::from(effort) * MOST_STEPS_PER_EFFORT + 2 * variant.model().max_steps);
                let is_stopped = &|| !budget.lasts() || is_stopped();
                let mut search = AlphaBeta::new(variant, evaluation, is_stopped);
                search.begin(&earlier[earlier.len().saturating_sub(MOST_REMEMBERED)..], setup);
                let keyed =
                    |action| Ok((search.key_of(&variant.evaluator().play(setup, action)?.setup), action));
                let actions = legal.iter().map(keyed).collect::<Result<FxHashMap<_, _>, Fault>>()?;
                let limits = Limits {
                    positions: u64::from(effort) * POSITIONS_PER_EFFORT,
                    least_depth: 2,
                    most_quiet_moves: usize::MAX,
                    is_from_the_start: variant.is_start(earlier.first().unwrap_or(setup)),
                };
                let found = crate::stack::with_room(|| {
                    search.best(limits, chance, |key| actions.contains_key(&key))
                })?;
                found.map(|found| search.advance(found.index)).transpose()?;
                return Ok(Some(actions.get(&search.key()).map_or(&legal[0], |action| action).clone()));
            }
        };
        VettedTree { variant, evaluation, rollout, trials }.best(setup, legal, chance, is_stopped)
    }
}

impl Evaluation {
    /// What the side can expect to score from there, by a search of so many positions.
    pub fn prospects(
        &self,
        variant: &Variant,
        setup: &Setup,
        side: usize,
        positions: u64,
        is_stopped: &dyn Fn() -> bool,
    ) -> Option<f64> {
        let mut search = AlphaBeta::new(variant, self, is_stopped);
        search.begin(&[], setup);
        let limits =
            Limits { positions, least_depth: 2, most_quiet_moves: usize::MAX, is_from_the_start: false };
        let found =
            crate::stack::with_room(|| search.best(limits, &mut Chance::default(), |_| true)).ok()??;
        let is_own = variant.side_at(setup, BoardId::FIRST).ok()? == side;
        (!is_stopped()).then(|| chance_of(if is_own { found.lead } else { -found.lead }).into())
    }
}

impl Method {
    /// Where no evaluation tells much, as in games of connection, whole random games may. So where those come to an
    /// end, the two methods play each other for about so many steps on each of two threads.
    pub fn stronger(
        variant: &Variant,
        evaluation: &Evaluation,
        random_length: Option<u32>,
        steps: u64,
    ) -> Result<Self, Fault> {
        let Some(length) = random_length.filter(|_| variant.is_open_duel()) else {
            return Ok(if variant.is_open_duel() { Self::AlphaBeta } else { Self::ShortTree });
        };
        let (first_step, mut chance) = (steps_so_far(), Chance::default());
        variant.evaluator().playout(variant.start_setup(), length / 2, &mut |count| chance.below(count))?;
        let tree =
            Self::FullTree { length, effort: 1 + ((steps_so_far() - first_step) / STEPS_PER_EFFORT) as u32 };
        // How many games the tree wins by, and whether there were the steps to finish.
        let game = |seed: u64, tree_side: usize| {
            let (budget, mut chance) = (StepBudget::of(steps / 2), Chance::from(2 * seed + tree_side as u64));
            let (mut earlier, mut setup) = (Vec::new(), variant.start_setup().clone());
            while budget.lasts() && earlier.len() < 3 * length as usize {
                if let Some(scores) = variant.scores(&setup)? {
                    return Ok(Some((2.0 * scores[tree_side]) as i32 - 1));
                }
                let (side, legal) =
                    (variant.side_at(&setup, BoardId::FIRST)?, variant.actions_from(&setup, BoardId::FIRST)?);
                let method = if side == tree_side { tree } else { Self::AlphaBeta };
                let thinker = Thinker {
                    variant,
                    evaluation,
                    method,
                    effort: TRIAL_EFFORT,
                    is_stopped: &|| !budget.lasts(),
                };
                let action = if legal.is_empty() {
                    None
                } else {
                    thinker.best(&earlier, &setup, &legal, &mut chance)?
                };
                let Some(action) = action else { break };
                let next = variant.evaluator().play(&setup, &action)?.setup;
                earlier.push(std::mem::replace(&mut setup, next));
            }
            Ok::<_, Fault>(None)
        };
        let mut lead = 0;
        for round in 0..TRIAL_ROUNDS {
            let (mut first, mut second) = (Ok(None), Ok(None));
            variant.host().both(&mut || first = game(round, 0), &mut || second = game(round, 1));
            let results = [first?, second?];
            lead += results.iter().flatten().sum::<i32>();
            if lead >= LEAD_FOR_TREE {
                return Ok(tree);
            } else if lead <= -LEAD_FOR_ALPHA_BETA || results.contains(&None) {
                break;
            }
        }
        Ok(Self::AlphaBeta)
    }
}
