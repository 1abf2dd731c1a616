//! Alpha-beta search for two sides: ever deeper, with a table of positions, and on through captures at its end.

use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;
use std::hash::BuildHasher;

use super::evaluation::Evaluation;
use super::memory::{DEEPEST, Merits, Table, WIN, Window};
use crate::engine::{Chance, Fault, Glimpse, Lookahead, Setup, Survey};
use crate::rules::PlayerId;
use crate::variant::{End, Variant};

/// Leads are in units of which so many make the evaluation's usual surprise.
const SURPRISE: f32 = 25.0;
const MOST_LEAD: i32 = 20_000;
/// Added at random to each evaluation, so that games differ.
const JITTER: u64 = 8;
/// In the first plies of a game it is so much more.
const OPENING_PLIES: usize = 6;
const OPENING_JITTER: u64 = 100;
/// How much a quiet move is taken to gain at most, for each ply that is left.
const MARGIN: i32 = 150;
/// So many plies beyond its depth, the search follows only captures that answer the last.
const FREE_CAPTURES: i32 = 4;
const CHECKS_FOLLOWED: i32 = 2;
const MOST_CAPTURES: i32 = 10;
/// The first plies are searched whatever the effort, unless they take more positions than this.
const MOST_FOR_LEAST_DEPTH: u64 = 30_000;

#[derive(Clone, Copy)]
pub struct Limits {
    pub positions: u64,
    pub least_depth: i32,
    /// Of the first moves that neither capture nor end the game, only so many are tried.
    pub most_quiet_moves: usize,
    /// Whether the earlier positions go back to the start.
    pub is_from_the_start: bool,
}

pub struct Found {
    /// Among the `moves` that the position lists.
    pub index: usize,
    pub moves: usize,
    pub captures: bool,
    /// For the side that chooses. It is very large if the search sees the end.
    pub lead: f32,
}

pub struct AlphaBeta<'a> {
    variant: &'a Variant,
    evaluation: &'a Evaluation,
    is_stopped: &'a dyn Fn() -> bool,
    pub lines: Box<dyn Lookahead + 'a>,
    unit: f32,
    /// By sort.
    worths: Vec<i32>,
    table: Table,
    merits: Merits,
    /// The keys of the game's earlier positions, then of those on the way here.
    path: Vec<u64>,
    entered: usize,
    positions: u64,
    most_positions: u64,
    /// So far from the root, even a position that looks good is asked for its moves.
    exact_plies: usize,
    is_spent: bool,
    salt: u64,
    jitter: u64,
    survey: Survey,
    words: Vec<u64>,
}

impl<'a> AlphaBeta<'a> {
    pub fn new(variant: &'a Variant, evaluation: &'a Evaluation, is_stopped: &'a dyn Fn() -> bool) -> Self {
        let (rules, unit) = (variant.model(), SURPRISE / evaluation.surprise);
        let worth =
            |sort| evaluation.worths[rules.kind_of(sort)].map_or(MARGIN, |worth| (worth * unit) as i32);
        Self {
            variant,
            evaluation,
            is_stopped,
            unit,
            lines: variant.lookahead(),
            worths: rules.sort_places().map(worth).collect(),
            table: Table::default(),
            merits: Merits::new(),
            path: Vec::new(),
            entered: 0,
            positions: 0,
            most_positions: 0,
            exact_plies: 0,
            is_spent: false,
            salt: 0,
            jitter: JITTER,
            survey: Survey::default(),
            words: Vec::new(),
        }
    }

    /// Of the last position, without its clocks.
    pub fn key(&mut self) -> u64 {
        self.words.clear();
        self.lines.spell(&mut self.words);
        self.words.pop();
        // A faster hash lets the high squares of two planes cancel.
        self.words.iter().fold(1, |key: u64, word| {
            let product = u128::from(key ^ word) * 0x9e37_79b9_7f4a_7c15;
            (product as u64 ^ (product >> 64) as u64).wrapping_add(0x2545_f491_4f6c_dd1d)
        })
    }

    pub fn key_of(&mut self, setup: &Setup) -> u64 {
        self.lines.enter(setup);
        let key = self.key();
        self.lines.back();
        key
    }

    pub fn begin(&mut self, earlier: &[Setup], setup: &Setup) {
        (0..std::mem::replace(&mut self.entered, 1)).for_each(|_| self.lines.back());
        self.path = earlier.iter().map(|setup| self.key_of(setup)).collect();
        self.lines.enter(setup);
    }

    /// Plays one of the moves of the position that was last searched.
    pub fn advance(&mut self, index: usize) -> Result<(), Fault> {
        let key = self.key();
        self.path.push(key);
        self.entered += 1;
        self.lines.make(index)
    }

    pub fn has_stood_before(&mut self) -> bool {
        let key = self.key();
        self.path.contains(&key)
    }

    /// The best of the moves that lead to a position whose key `is_allowed`.
    pub fn best(
        &mut self,
        limits: Limits,
        chance: &mut Chance,
        is_allowed: impl Fn(u64) -> bool,
    ) -> Result<Option<Found>, Fault> {
        self.table.make_room(limits.positions);
        (self.positions, self.is_spent, self.salt) = (0, false, chance.below(usize::MAX) as u64);
        let (side, key) = (self.variant.side_to_choose(&mut *self.lines)?, self.key());
        let listed = self.lines.list(&self.worths)?.to_vec();
        let (mut moves, mut quiet_moves) = (Vec::from_iter(0..listed.len()), 0);
        chance.shuffle(&mut moves);
        for index in std::mem::take(&mut moves) {
            self.lines.make(index)?;
            // However little time there is, a win is taken.
            if limits.least_depth > 1
                && self.variant.is_won_by(&mut *self.lines, side)?
                && is_allowed(self.key())
            {
                self.lines.back();
                return Ok(Some(Found {
                    index,
                    moves: listed.len(),
                    captures: listed[index].captures,
                    lead: WIN as f32 / self.unit,
                }));
            }
            let is_quiet = !listed[index].captures && listed[index].gain <= 0;
            quiet_moves += usize::from(is_quiet);
            let is_tried = !is_quiet || quiet_moves <= limits.most_quiet_moves || self.lines.is_stuck()?;
            moves.extend((is_tried && is_allowed(self.key())).then_some(index));
            self.lines.back();
        }
        self.exact_plies = if limits.least_depth > 1 { limits.least_depth as usize } else { 0 };
        moves.sort_by_key(|&index| -listed[index].gain);
        self.jitter =
            if limits.is_from_the_start && self.path.len() < OPENING_PLIES { OPENING_JITTER } else { JITTER };
        self.path.push(key);
        let mut score = 0;
        for depth in 1..DEEPEST as i32 / 2 {
            let is_owed = depth <= limits.least_depth;
            self.most_positions = limits.positions.max(if is_owed { MOST_FOR_LEAST_DEPTH } else { 0 });
            let mut alpha = -WIN;
            for place in 0..moves.len() {
                let (index, last) = (moves[place], Some(listed[moves[place]]));
                let window = Window { alpha, beta: WIN, depth: depth - 1, ply: 1, last };
                let found = self.try_move(side, index, window, (place > 0).then_some(0))?;
                if self.is_spent {
                    break;
                } else if found > alpha {
                    (alpha, score) = (found, found);
                    moves[..=place].rotate_right(1);
                }
            }
            let is_settled = WIN - score.abs() <= depth || moves.len() < 2;
            if self.is_spent
                || is_settled
                || depth >= limits.least_depth && self.positions >= limits.positions
            {
                break;
            }
        }
        self.path.pop();
        let lead = score as f32 / self.unit;
        Ok(moves.first().map(|&index| Found {
            index,
            moves: listed.len(),
            captures: listed[index].captures,
            lead,
        }))
    }

    /// With a `reduction`, a narrow and shallower search first asks whether the move is better than `alpha` at all.
    fn try_move(
        &mut self,
        side: usize,
        index: usize,
        window: Window,
        reduction: Option<i32>,
    ) -> Result<i32, Fault> {
        self.lines.make(index)?;
        let next = self.variant.side_to_choose(&mut *self.lines)?;
        let mut search = |window: Window| match next == side {
            true => self.search(next, window),
            false => self
                .search(next, Window { alpha: -window.beta, beta: -window.alpha, ..window })
                .map(|score| -score),
        };
        let score = crate::stack::with_room(|| {
            let Some(reduction) = reduction else { return search(window) };
            let narrow = Window { beta: window.alpha + 1, ..window };
            let mut score = search(Window { depth: window.depth - reduction, ..narrow })?;
            if score > window.alpha && reduction > 0 {
                score = search(narrow)?;
            }
            if score > window.alpha && score < window.beta { search(window) } else { Ok(score) }
        })?;
        self.lines.back();
        Ok(score)
    }

    /// The movements take most of the time, and are left out where they could hardly matter.
    fn evaluate(&mut self, side: usize, key: u64, [least, most]: [i32; 2]) -> i32 {
        self.lines.survey(&mut self.survey);
        let mut score = (self.evaluation.lead(&self.survey, side, side) * self.unit) as i32;
        if (least - 2 * MARGIN..most + 2 * MARGIN).contains(&score) {
            self.lines.count_movements(&mut self.survey);
            score += (self.evaluation.lead_in_movements(&self.survey, side) * self.unit) as i32;
        }
        score.clamp(-MOST_LEAD, MOST_LEAD) + (FxBuildHasher.hash_one(key ^ self.salt) % self.jitter) as i32
    }

    /// By how much the piece that moves is worth more than what it wins.
    fn risk(variant: &Variant, worths: &[i32], glimpse: &Glimpse) -> i32 {
        let (rules, kind) = (variant.model(), variant.model().families[glimpse.family].kind);
        kind.map_or(0, |kind| worths[rules.sort(kind, PlayerId::FIRST).index()]) - glimpse.gain
    }

    /// For the side that chooses here. Once the search is spent, it means nothing.
    fn search(&mut self, side: usize, window: Window) -> Result<i32, Fault> {
        self.positions += 1;
        self.is_spent |=
            self.positions > self.most_positions || self.positions.is_multiple_of(8) && (self.is_stopped)();
        let (Window { alpha, beta, depth, ply, .. }, key) = (window, self.key());
        let score_of = |end: Option<End>| match end.and_then(|end| end.is_won_by(side)) {
            Some(has_won) => (WIN - ply as i32) * if has_won { 1 } else { -1 },
            None => 0,
        };
        if let Some(end) = self.variant.end(&mut *self.lines, false)? {
            let is_stuck = !end.is_final && self.lines.is_stuck()?;
            return Ok(score_of(if is_stuck {
                self.variant.end(&mut *self.lines, true)?
            } else {
                Some(end)
            }));
        } else if self.is_spent || ply + 1 >= DEEPEST || self.path.contains(&key) {
            return Ok(0);
        }
        let entry = self.table.get(key);
        if let Some(score) = entry.and_then(|entry| entry.settles(window)) {
            return Ok(score);
        }

        // A side may rest on the position as it is, unless it is in check or has nothing but captures.
        let is_in_check = depth > -CHECKS_FOLLOWED && self.lines.is_in_check()?;
        let may_be_futile = self.evaluation.has_captures && depth <= 3 && ply > 1 && beta == alpha + 1;
        let may_be_cut = !is_in_check && (depth <= 0 || may_be_futile && beta.abs() <= MOST_LEAD);
        let standing = may_be_cut.then(|| self.evaluate(side, key, [alpha, beta]));
        let is_enough = standing.filter(|standing| standing - MARGIN * depth.max(0) >= beta);
        let is_calm = depth <= 0 && !self.evaluation.has_captures;
        if let Some(standing) =
            if is_calm { standing } else { is_enough.filter(|_| self.variant.model().duties.is_empty()) }
        {
            let is_stuck = ply <= self.exact_plies && self.lines.is_stuck()?;
            return Ok(if is_stuck { score_of(self.variant.end(&mut *self.lines, true)?) } else { standing });
        }
        let listed = self.lines.list(&self.worths)?;
        if listed.is_empty() {
            return Ok(score_of(self.variant.end(&mut *self.lines, true)?));
        }
        let (is_forced, is_only_move) = (listed.iter().all(|glimpse| glimpse.captures), listed.len() == 1);
        let standing = standing.filter(|_| !is_forced);
        if let Some(standing) = standing.and(is_enough) {
            return Ok(standing);
        } else if depth <= -MOST_CAPTURES {
            return Ok(self.evaluate(side, key, [alpha, beta]));
        }
        let is_worth_trying = |glimpse: &Glimpse| match (standing, depth) {
            (None, _) => true,
            (Some(standing), ..=0) => {
                let is_answer = window.last.is_some_and(|last| last.destination == glimpse.destination);
                (glimpse.captures || glimpse.gain > 0)
                    && standing + glimpse.gain + MARGIN > alpha
                    && (is_answer
                        || depth > -FREE_CAPTURES
                            && (depth > -2 || Self::risk(self.variant, &self.worths, glimpse) < MARGIN))
            }
            (Some(standing), _) => glimpse.captures || standing + glimpse.gain + 2 * MARGIN * depth > alpha,
        };
        let rank = |index: usize, glimpse: &Glimpse| match glimpse.gain {
            _ if entry.is_some_and(|entry| usize::from(entry.best) == index) => i32::MAX,
            gain @ 1.. => (1 << 28) + gain * 8 - Self::risk(self.variant, &self.worths, glimpse),
            _ => self.merits.of(side, ply, glimpse),
        };
        let moves = listed.iter().enumerate().filter(|(_, glimpse)| is_worth_trying(glimpse));
        let mut moves: SmallVec<[_; 48]> =
            moves.map(|(index, glimpse)| (-rank(index, glimpse), index as u32, *glimpse)).collect();
        moves.sort_unstable_by_key(|&(rank, index, _)| (rank, index));
        let has_left_some_out = moves.len() < listed.len();

        let floor = standing.filter(|_| depth <= 0 || has_left_some_out).unwrap_or(-WIN);
        let (mut best, mut best_index) = (if depth > 0 { floor.min(alpha) } else { floor }, u16::MAX);
        let goes_on = depth > 0 && (is_in_check || is_only_move) && ply < DEEPEST / 3;
        self.path.push(key);
        for (tried, &(_, index, glimpse)) in moves.iter().enumerate() {
            let is_late = depth >= 3 && tried >= 3 && !is_in_check && !glimpse.captures && glimpse.gain <= 0;
            let reduction = if is_late { 1 + i32::from(tried >= 10 && depth >= 5) } else { 0 };
            let window = Window {
                alpha: alpha.max(best),
                beta,
                depth: depth - i32::from(!goes_on),
                ply: ply + 1,
                last: Some(glimpse),
            };
            let score =
                self.try_move(side, index as usize, window, (tried > 0 && depth > 0).then_some(reduction))?;
            if score > best {
                (best, best_index) = (score, index as u16);
            }
            if best >= beta && depth > 0 && glimpse.gain <= 0 {
                self.merits.credit(side, window, moves[..=tried].iter().map(|tried| tried.2));
            }
            if best >= beta || self.is_spent {
                break;
            }
        }
        self.path.pop();
        if !self.is_spent {
            self.table.put(
                key,
                window,
                best,
                entry.filter(|_| best <= alpha).map_or(best_index, |entry| entry.best),
            );
        }
        Ok(best)
    }
}
