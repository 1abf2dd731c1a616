//! Learns an evaluation from the rules alone: first from random games, and then from those of a shallow search
//! that uses what is learnt so far. So a game in which one must lose pieces is played for that.

use index_vec::{IndexVec, index_vec};

use super::alpha_beta::{AlphaBeta, Limits};
use super::regression::{Regression, chance_of};
use super::{evaluation::Evaluation, features::DISTANCE, features::Features};
use crate::engine::{Chance, Fault, Lookahead, Setup, StepBudget, Survey};
use crate::rules::{BoardId, KindId, Verdict};
use crate::variant::{End, Variant};

const ROUNDS: u64 = 12;
const MOST_GAMES_IN_A_ROUND: usize = 150;
const MOST_PLIES: usize = 240;
/// What a round leaves of the weight of those before it.
const KEPT: f32 = 0.6;
/// A position is judged by the next, and so on to the end; each gives way to the one after by this much.
const FORESIGHT: f32 = 0.92;
/// The positions of one game are much alike, so each counts for little.
const SAMPLE_WEIGHT: f32 = 0.25;
/// Those of a random game all have its result, and together count for no more than this.
const RANDOM_GAME_WEIGHT: f32 = 1.0;
const PLIES_PER_RANDOM_SAMPLE: u32 = 8;
/// Games begin with up to so many random moves, and have one more in so many, so that the sides come to differ.
const MOST_OPENING_PLIES: usize = 40;
const PLIES_PER_BLUNDER: usize = 24;
/// Where few games are decided, the weights come out small, but their signs still tell.
const LEAST_TOP_WORTH: f32 = 0.4;

const LEAST_SURPRISE: f32 = 0.02;
/// In surprises, for half the width of the board.
const PURSUIT: f32 = 8.0;
/// One ply, or two where moves are few.
const GLANCE: Limits =
    Limits { positions: 50, least_depth: 1, most_quiet_moves: 16, is_from_the_start: false };

pub struct Learnt {
    pub evaluation: Evaluation,
    /// How long a random game is, if nearly all come to an end.
    pub random_length: Option<u32>,
    pub games_won: u32,
}

/// What some games have shown.
struct Experience {
    regression: Regression,
    /// By kind: the sums of its pieces' features, and how many pieces that was.
    pieces: IndexVec<KindId, (Vec<f32>, f32)>,
    /// By kind: the legal moves of the movers' pieces in random games, and how many pieces those were.
    moves: IndexVec<KindId, [f32; 2]>,
    varies: IndexVec<KindId, bool>,
    games: u32,
    /// Those that the rules ended, and those that somebody won.
    decided: u32,
    won: u32,
    plies: u32,
    captures: u32,
    surprises: Vec<f32>,
}

struct Sample {
    survey: Survey,
    to_move: usize,
}

struct Pupil<'a> {
    variant: &'a Variant,
    evaluation: &'a Evaluation,
    start: &'a Setup,
    chance: Chance,
    budget: StepBudget,
    experience: Experience,
}

fn sample(variant: &Variant, lines: &mut dyn Lookahead) -> Result<Sample, Fault> {
    let mut survey = Survey::default();
    lines.survey(&mut survey);
    lines.count_movements(&mut survey);
    Ok(Sample { survey, to_move: variant.side_to_choose(lines)? })
}

impl Experience {
    fn new(variant: &Variant, features: usize) -> Self {
        let kinds = variant.model().kinds.len();
        Self {
            regression: Regression::new(features),
            pieces: index_vec![(vec![0.0; features], 0.0); kinds],
            moves: index_vec![[0.0; 2]; kinds],
            varies: index_vec![false; kinds],
            games: 0,
            decided: 0,
            won: 0,
            plies: 0,
            captures: 0,
            surprises: Vec::new(),
        }
    }

    fn absorb(&mut self, newer: &Self, kept: f32) {
        self.regression.absorb(&newer.regression, kept);
        self.surprises.extend(&newer.surprises);
        (self.captures, self.won) = (self.captures + newer.captures, self.won + newer.won);
        self.varies.iter_mut().zip(&newer.varies).for_each(|(own, more)| *own |= more);
        for (own, more) in self.pieces.iter_mut().zip(&newer.pieces) {
            own.0.iter_mut().zip(&more.0).for_each(|(own, more)| *own = *own * kept + more);
            own.1 = own.1 * kept + more.1;
        }
        self.moves
            .iter_mut()
            .flatten()
            .zip(newer.moves.iter().flatten())
            .for_each(|(own, more)| *own += more);
        (self.games, self.decided, self.plies) =
            (self.games + newer.games, self.decided + newer.decided, self.plies + newer.plies);
    }
}

impl Pupil<'_> {
    /// Of the first side. Poor players draw from any position, so a draw says nothing.
    fn points(&self, end: Option<End>) -> Option<f32> {
        let rivals = self.variant.model().side_count() as f32 - 1.0;
        let share = if matches!(end?.verdict, Verdict::Loses(_)) { 1.0 / rivals } else { 1.0 };
        end?.is_won_by(0).map(|has_won| if has_won { share } else { 0.0 })
    }

    /// Notes that the first side went on to score so much from there.
    fn note(&mut self, Sample { survey, to_move }: &Sample, points: Option<f32>, weight: f32) {
        let (features, rules) = (&self.evaluation.features, self.variant.model());
        let mut values = vec![0.0; features.count()];
        features.terms(survey, 0, *to_move, |feature, value| values[feature] += value);
        let terms: Vec<_> = values.into_iter().enumerate().filter(|term| term.1.abs() > 1e-4).collect();
        let lead = self.evaluation.lead(survey, 0, *to_move);
        let expected = chance_of(lead - ((rules.side_count() - 1) as f32).ln());
        if let Some(points) = points {
            self.experience.regression.add(&terms, lead, [expected, points], weight);
        }

        // One kind at a time is enough for an average.
        let kind = KindId::new(self.chance.below(rules.kinds.len()));
        let (is_it, (sums, count)) = (|sort| rules.kind_of(sort) == kind, &mut self.experience.pieces[kind]);
        features.piece_terms(survey, |_, sort| f32::from(u8::from(is_it(sort))), &mut |feature, value| {
            sums[feature] += value
        });
        *count += survey.pieces.iter().filter(|piece| is_it(piece.1)).count() as f32;
        let gained = |player| {
            let is_theirs = |sort| is_it(sort) && rules.owner(sort) == Some(player);
            let at_first =
                self.start.boards().flat_map(Setup::pieces).filter(|piece| is_theirs(piece.2.sort()));
            survey.pieces.iter().filter(|piece| is_theirs(piece.1)).count() as i64 - at_first.count() as i64
        };
        let varies = &mut self.experience.varies[kind];
        *varies = *varies || rules.players.indices().any(|player| gained(player) != gained(rules.first));
    }

    /// A player who must capture shows nothing of what the pieces can do.
    fn note_moves(&mut self, lines: &mut dyn Lookahead, setup: &Setup) -> Result<(), Fault> {
        let (rules, moves) = (self.variant.model(), &mut self.experience.moves);
        let listed = lines.list(&vec![0; rules.sort_count()])?;
        if listed.iter().any(|glimpse| !glimpse.captures) {
            let families =
                listed.iter().map(|glimpse| &rules.families[glimpse.family]).filter(|family| !family.is_drop);
            families.filter_map(|family| family.kind).for_each(|kind| moves[kind][0] += 1.0);
            let pieces = setup
                .boards()
                .flat_map(|board| board.pieces().filter(|it| rules.may_move(board.actor, it.2.sort())));
            pieces.for_each(|(.., piece)| moves[rules.kind_of(piece.sort())][1] += 1.0);
        }
        Ok(())
    }

    fn random_game(&mut self, lines: &mut dyn Lookahead) -> Result<(), Fault> {
        let (mut setup, mut samples, mut length, mut end) = (self.start.clone(), Vec::new(), 0, None);
        while end.is_none()
            && length < MOST_PLIES as u32
            && (self.budget.lasts() || self.experience.games == 0 && length == 0)
        {
            let wanted = 1 + self.chance.below(2 * PLIES_PER_RANDOM_SAMPLE as usize) as u32;
            let (next, plies) =
                self.variant.evaluator().playout(&setup, wanted, &mut |count| self.chance.below(count))?;
            (setup, length) = (next, length + plies);
            lines.enter(&setup);
            end = self.variant.end(lines, plies < wanted)?;
            if end.is_none() {
                samples.push(sample(self.variant, lines)?);
                self.note_moves(lines, &setup)?;
            }
            lines.back();
            if plies < wanted {
                break;
            }
        }
        self.experience.won += u32::from(self.points(end).is_some());
        let experience = &mut self.experience;
        (experience.decided, experience.plies) =
            (experience.decided + u32::from(end.is_some_and(|end| end.is_final)), experience.plies + length);
        let weight = SAMPLE_WEIGHT.min(RANDOM_GAME_WEIGHT / samples.len() as f32);
        samples.iter().for_each(|sample| self.note(sample, self.points(end), weight));
        Ok(())
    }

    fn searched_game(&mut self, search: &mut AlphaBeta) -> Result<(), Fault> {
        let usual_length = self.experience.plies.checked_div(self.experience.games).unwrap_or(0);
        let opening = self.chance.below(MOST_OPENING_PLIES.min(4 + usual_length as usize / 2)) as u32;
        let (setup, _) =
            self.variant.evaluator().playout(self.start, opening, &mut |count| self.chance.below(count))?;
        search.begin(&[], &setup);

        // For each position: what the search made of it, whether its move was then played, and the position if it is quiet.
        let mut line = Vec::new();
        let end = loop {
            let is_stuck = search.lines.is_stuck()?;
            let end = self.variant.end(&mut *search.lines, is_stuck)?;
            if end.is_some() || is_stuck || search.has_stood_before() {
                break self.points(end);
            } else if line.len() >= MOST_PLIES || !self.budget.lasts() {
                break None;
            }
            let found = search.best(GLANCE, &mut self.chance, |_| true)?;
            let Some(found) = found else { break None };
            let side = self.variant.side_to_choose(&mut *search.lines)?;
            let is_quiet = !found.captures && !search.lines.is_in_check()?;
            let sample = is_quiet.then(|| sample(self.variant, &mut *search.lines)).transpose()?;
            if let Some(Sample { survey, .. }) = &sample {
                let surprise = (found.lead - self.evaluation.lead(survey, side, side)).abs();
                self.experience.surprises.push(surprise);
            }
            self.experience.captures += u32::from(found.captures);
            let index = if self.chance.below(PLIES_PER_BLUNDER) == 0 {
                self.chance.below(found.moves)
            } else {
                found.index
            };
            line.push((
                chance_of(if side == 0 { found.lead } else { -found.lead }),
                index == found.index,
                sample,
            ));
            search.advance(index)?;
        };
        self.experience.won += u32::from(end.is_some());
        self.experience.plies += opening + line.len() as u32;
        let mut later = end;
        for (seen, was_played, sample) in line.iter().rev() {
            let points = later
                .filter(|_| *was_played)
                .map_or(*seen, |later| FORESIGHT * later + (1.0 - FORESIGHT) * seen);
            sample.iter().for_each(|sample| self.note(sample, Some(points), SAMPLE_WEIGHT));
            later = Some(points);
        }
        Ok(())
    }

    fn practise(mut self, searches: bool) -> Result<Experience, Fault> {
        // Costly rules could make one search take far longer than the whole lesson should.
        let overtime = self.budget.extended(2 * self.variant.model().max_steps);
        let is_stopped = || !overtime.lasts();
        let mut search = AlphaBeta::new(self.variant, self.evaluation, &is_stopped);
        while self.budget.lasts() && (self.experience.games as usize) < MOST_GAMES_IN_A_ROUND {
            if searches {
                self.searched_game(&mut search)?
            } else {
                self.random_game(&mut *search.lines)?
            }
            self.experience.games += 1;
        }
        Ok(self.experience)
    }
}

/// Takes about so many steps on each of two threads, and gives the same on one.
pub fn learn(variant: &Variant, steps: u64) -> Result<Learnt, Fault> {
    let (rules, features) = (variant.model(), Features::of(variant));
    // Cards make games slow, and say little about pieces.
    let mut start = variant.start_setup().clone();
    rules
        .boards
        .indices()
        .filter(|_| rules.deal.is_some())
        .for_each(|board: BoardId| start.board_mut(board).zones.iter_mut().for_each(Vec::clear));
    let (size, worths) = (features.count(), index_vec![None; rules.kinds.len()]);
    let (mut evaluation, mut all) = (
        Evaluation {
            weights: vec![0.0; size],
            features,
            worths,
            varies: index_vec![false; rules.kinds.len()],
            surprise: 0.1,
            has_captures: true,
        },
        Experience::new(variant, size),
    );
    let mut random_length = None;
    // The first round only measures how far pieces usually go, which the features need.
    let rounds = if variant.is_open_duel() { ROUNDS } else { ROUNDS / 2 };
    for round in 0..rounds {
        let searches = round > 1 && variant.is_open_duel();
        let half = |number: u64| {
            let budget = StepBudget::of(steps / ROUNDS / if round == 0 { 4 } else { 1 });
            let (chance, experience) = (Chance::from(2 * round + number + 1), Experience::new(variant, size));
            let pupil = Pupil { variant, evaluation: &evaluation, start: &start, chance, budget, experience };
            crate::stack::with_plenty(|| pupil.practise(searches))
        };
        let mut halves = [None, None];
        let [own, other] = &mut halves;
        variant.host().both(&mut || *own = Some(half(0)), &mut || *other = Some(half(1)));
        // Random games say less of good play than any later ones.
        let kept = match round {
            1 => 0.0,
            2 if searches => 0.3,
            _ if searches => KEPT,
            _ => 1.0,
        };
        for (half, kept) in halves.into_iter().flatten().zip([kept, 1.0]) {
            all.absorb(&half?, kept);
        }
        if round == 0 {
            evaluation.features.usual_ranges =
                all.moves.iter().map(|[moves, pieces]| moves / pieces.max(1.0)).collect();
            continue;
        } else if round == 1 {
            random_length = (all.decided * 10 >= all.games * 8).then(|| all.plies / all.games.max(1));
        }
        let Evaluation { features, weights, worths, surprise, has_captures, varies } = &mut evaluation;
        let mut surprises = std::mem::take(&mut all.surprises);
        if let Some(middle) = surprises.len().checked_sub(1).map(|last| last / 2) {
            *surprise = surprises.select_nth_unstable_by(middle, f32::total_cmp).1.max(LEAST_SURPRISE);
            *has_captures = all.captures > 0;
        }
        all.regression.solve(weights, |feature| features.presumption(feature));
        let mean = |(sums, count): &(Vec<f32>, f32)| {
            (*count >= 1.0)
                .then(|| sums.iter().zip(&*weights).map(|(sum, weight)| sum * weight).sum::<f32>() / count)
        };
        varies.clone_from(&all.varies);
        *worths = all.pieces.iter().map(mean).collect();
    }
    // A search of one ply cannot hunt the last pieces down, and so never learns that it pays to go after them.
    if evaluation.worths.iter().flatten().sum::<f32>() > 0.0 {
        evaluation.weights[DISTANCE] = -PURSUIT * evaluation.surprise;
    }
    if !variant.is_open_duel() {
        let top = evaluation.worths.iter().flatten().fold(0.01, |top: f32, worth| top.max(worth.abs()));
        let numbers = evaluation.weights.iter_mut().chain(evaluation.worths.iter_mut().flatten());
        numbers.for_each(|number| *number *= (LEAST_TOP_WORTH / top).max(1.0));
    }
    Ok(Learnt { evaluation, random_length, games_won: all.won })
}
