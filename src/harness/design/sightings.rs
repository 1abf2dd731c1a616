//! What random games show. What they never show is for the solver to look into.

use index_vec::{IndexVec, index_vec};
use std::collections::BTreeSet;

use super::Critic;
use crate::board::{Bits, Shade, SquareSet};
use crate::engine::{Action, Question, Setup};
use crate::harness::generate::{TestCase, random::Random};
use crate::rules::{FamilyId, Occasion, Rules, Sort, Sorts, Verdict};
use crate::solver::{Constraint, Plane, Stock};
use crate::variant::Variant;

pub const MOST_PLIES: usize = 300;

pub struct Sightings {
    pub games: Vec<TestCase>,
    pub was_legal: IndexVec<FamilyId, bool>,
    pub endings: Vec<Question>,
    pub games_won: u64,
    /// By sort, then by square.
    pub stays: IndexVec<Sort, Vec<Stay>>,
    /// By sort: the squares from which it had a legal move, or was taken elsewhere.
    pub left: IndexVec<Sort, SquareSet>,
    planes: Vec<(Plane, SquareSet)>,
    /// By sort: the most that stood on each shade of square at once.
    by_shade: Vec<[i32; 3]>,
    /// A sort that had fewer pieces after a move, with one that had more.
    exchanges: BTreeSet<Sorts>,
    /// For each position, how many there are of each sort, and then its numbers. Each comes once.
    tallies: BTreeSet<Vec<i32>>,
}

/// Of a sort of piece on a square, while the game went on.
#[derive(Clone, Copy, Default)]
pub struct Stay {
    /// On how many of its owner's turns it stood there.
    pub turns: u32,
    /// After how few plies it did, and in which game.
    pub earliest: Option<(usize, usize)>,
}

fn tally(rules: &Rules, setup: &Setup) -> Vec<i32> {
    let mut tally = vec![0_i32; rules.sort_count() + rules.counter_cells()];
    for board in setup.boards() {
        board.pieces().for_each(|(.., piece)| tally[piece.sort().index()] += 1);
        let pockets = board.pockets.iter().map(|&count| count.into()).enumerate();
        let numbers = (rules.sort_count()..).zip(board.counters.iter().copied());
        pockets.chain(numbers).for_each(|(place, more)| tally[place] = tally[place].saturating_add(more));
    }
    tally
}

fn by_shade(rules: &Rules, setup: &Setup) -> Vec<[i32; 3]> {
    let mut counts = vec![[0; 3]; rules.sort_count()];
    let pieces = setup.boards().flat_map(Setup::pieces);
    pieces
        .for_each(|(_, square, piece)| counts[piece.sort().index()][rules.board.shade(square) as usize] += 1);
    counts
}

impl Sightings {
    pub fn gather(variant: &Variant, critic: &Critic) -> Self {
        let (rules, budget) = (variant.model(), critic.budget(0));
        let planes = rules.sort_places().map(Plane::Sort).chain(rules.tags.indices().map(Plane::Tag));
        let mut sightings = Self {
            games: Vec::new(),
            was_legal: index_vec![false; rules.families.len()],
            endings: Vec::new(),
            games_won: 0,
            stays: index_vec![vec![Stay::default(); rules.board.area()]; rules.sort_count()],
            left: index_vec![SquareSet::EMPTY; rules.sort_count()],
            planes: planes
                .chain(rules.marks.indices().map(Plane::Mark))
                .map(|it| (it, SquareSet::EMPTY))
                .collect(),
            by_shade: vec![[0; 3]; rules.sort_count()],
            exchanges: BTreeSet::new(),
            tallies: BTreeSet::new(),
        };
        let goes_on = || budget.lasts() && !critic.is_stopped();
        for number in (0..critic.games).take_while(|_| goes_on()) {
            let random = &mut Random::new(critic.settings.seed, number);
            let mut case = TestCase::any_start(variant, random);
            while let Ok(legal) = variant.evaluator().legal(&case.setup) {
                sightings.see(variant, &case, &legal);
                let before = case.setup.clone();
                if case.played.len() == MOST_PLIES
                    || !goes_on()
                    || case.play_any(variant, &legal, random).is_none()
                {
                    break;
                }
                sightings.see_change(rules, &before, &case.setup);
            }
            sightings.games.push(case);
        }
        sightings
    }

    fn see(&mut self, variant: &Variant, TestCase { setup, played, .. }: &TestCase, legal: &[Action]) {
        let rules = variant.model();
        for board in setup.boards() {
            for (_, square, piece) in board.pieces() {
                let (sort, when) = (piece.sort(), (played.len(), self.games.len()));
                self.planes[sort.index()].1 = self.planes[sort.index()].1 | SquareSet::single(square);
                if !legal.is_empty() {
                    let stay = &mut self.stays[sort][usize::from(square)];
                    stay.turns += u32::from(rules.may_move(board.actor, sort));
                    stay.earliest = Some(stay.earliest.map_or(when, |earliest| earliest.min(when)));
                }
            }
        }
        self.planes[rules.sort_count()..]
            .iter_mut()
            .for_each(|(plane, seen)| *seen = *seen | plane.squares(setup));
        let counts = by_shade(rules, setup).into_iter().flatten();
        self.by_shade.iter_mut().flatten().zip(counts).for_each(|(most, count)| *most = count.max(*most));
        self.tallies.insert(tally(rules, setup));
        for action in legal {
            let family = &rules.families[action.family];
            self.was_legal[action.family] = true;
            if let Some(kind) = family.kind.filter(|_| !family.is_drop) {
                let left = &mut self.left[rules.sort(kind, setup.board(action.board).actor)];
                *left = *left | SquareSet::single(action.origin);
            }
        }
        if legal.is_empty()
            && let Ok(Some(ended)) = variant.ending(setup, 1)
        {
            self.games_won += u64::from(ended.verdict != Verdict::Draw);
            self.endings.extend((!self.endings.contains(&ended.question)).then_some(ended.question));
        }
    }

    fn see_change(&mut self, rules: &Rules, before: &Setup, after: &Setup) {
        let [had, has] = [before, after].map(|setup| tally(rules, setup));
        for fewer in rules.sorts().filter(|sort| has[sort.index()] < had[sort.index()]) {
            let more = rules.sorts().filter(|sort| has[sort.index()] > had[sort.index()]);
            let fellows = more.filter(|&more| rules.owner(more) == rules.owner(fewer));
            self.exchanges.extend(fellows.map(|more| 1 << more.index() | 1 << fewer.index()));
        }
        for (before, after) in before.boards().zip(after.boards()) {
            for (layer, square, piece) in before.pieces() {
                let (sort, now) = (piece.sort(), after.at(layer, square).map(|piece| piece.sort()));
                let has_changed = now.is_some_and(|now| rules.owner(now) == rules.owner(sort));
                if now != Some(sort) && (has_changed || has[sort.index()] >= had[sort.index()]) {
                    self.left[sort] = self.left[sort] | SquareSet::single(square);
                }
            }
        }
    }

    /// Those that every position met, and that every start is sure to meet.
    pub fn constraints(&self, variant: &Variant) -> Vec<Constraint> {
        let rules = variant.model();
        let is_lottery = rules.has_chance || rules.shuffle.is_some();
        if is_lottery && rules.triggers.iter().any(|trigger| trigger.it.occasion == Occasion::GameBegins)
            || self.tallies.is_empty()
        {
            return Vec::new();
        }
        let is_real =
            |plane: Plane| !matches!(plane, Plane::Sort(sort) if !rules.sorts().any(|real| real == sort));
        let planes = self.planes.iter().filter(|&&(plane, seen)| {
            is_real(plane) && seen != rules.board.squares && rules.shuffle.is_none()
        });
        let mut constraints: Vec<_> =
            planes.map(|&(plane, seen)| Constraint::Confined(plane, seen)).collect();

        for (sort, counts) in rules.sort_places().zip(by_shade(rules, variant.start_setup())) {
            let shades = [Shade::Dark, Shade::Light, Shade::Grey]
                .into_iter()
                .filter(|&shade| counts[shade as usize] > 0);
            if counts == self.by_shade[sort.index()] && shades.clone().count() > 1 && rules.shuffle.is_none()
            {
                constraints.extend(shades.map(|shade| {
                    Constraint::AtMostOn(sort, rules.board.shaded(shade), counts[shade as usize])
                }));
            }
        }

        let layers = || rules.layers.indices().map(|layer| rules.layer_sorts(layer));
        let armies = layers()
            .flat_map(|layer| rules.players.indices().map(move |player| layer & rules.owner_sorts(player)));
        let kinds =
            rules.kinds.indices().map(|kind| rules.kind_sorts(kind)).filter(|_| !rules.pocket.is_empty());
        let groups: BTreeSet<Sorts> = (rules.sorts().map(|sort| 1 << sort.index()))
            .chain(self.exchanges.iter().copied())
            .chain(armies.clone().chain(layers()).chain(kinds))
            .filter(|&sorts| sorts != 0)
            .collect();
        let pieces = groups.into_iter().map(|sorts| Stock { sorts, counter: None });
        // A counter may count what has been captured, or placed.
        let counted = (0..rules.counter_cells()).flat_map(|cell| {
            armies.clone().chain([0]).map(move |sorts| Stock { sorts, counter: Some(cell) })
        });
        for stock in pieces.chain(counted).collect::<BTreeSet<_>>() {
            let amount = |tally: &Vec<i32>| {
                let places = stock
                    .sorts
                    .squares()
                    .map(usize::from)
                    .chain(stock.counter.map(|cell| rules.sort_count() + cell));
                places.fold(0_i32, |sum, place| sum.saturating_add(tally[place]))
            };
            let (amounts, start) =
                (self.tallies.iter().map(amount), amount(&tally(rules, variant.start_setup())));
            let [least, most] = [amounts.clone().min(), amounts.max()].map(|end| end.unwrap_or(start));
            // A counter and some pieces are worth adding up only where the one rises as the others fall.
            let is_mixed = stock.sorts != 0 && stock.counter.is_some();
            constraints.extend((most == start || !is_mixed).then_some(Constraint::AtMost(stock, most)));
            let is_floor = stock.sorts == 0 || least > 0 && !is_mixed;
            constraints.extend(is_floor.then_some(Constraint::AtLeast(stock, least)));
        }
        constraints.retain(|constraint| constraint.holds(variant.start_setup()));
        constraints
    }
}
