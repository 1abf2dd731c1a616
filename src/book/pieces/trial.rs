//! Trying a piece out: alone on each square, and among others.

use std::collections::{BTreeMap, BTreeSet};

use crate::board::{Bits, Square, SquareSet, Vector};
use crate::diagram::layout::agreement;
use crate::engine::plain::Reach;
use crate::engine::{Evaluator, Piece, Setup, StepBudget};
use crate::rules::{Expr, Part, RuleId, Rules, Sort, TagId};
use crate::variant::Variant;

/// Rules that are too costly get fewer diagrams: each task has a share of what the whole book may take.
pub struct Allowance<'a> {
    whole: &'a StepBudget,
    share: StepBudget,
}

impl<'a> Allowance<'a> {
    pub fn new(rules: &Rules, whole: &'a StepBudget) -> Self {
        Self { whole, share: StepBudget::new(rules, 1) }
    }

    pub fn lasts(&self) -> bool {
        self.whole.lasts() && self.share.lasts()
    }
}

pub struct Trial<'a> {
    pub variant: &'a Variant,
    pub sort: Sort,
    /// The one that it bears, if it is tried out as promoted.
    pub tag: Option<TagId>,
    /// The start without its pieces, so that it keeps its terrain and its counters.
    bare: Setup,
    /// Its moves from each square of an empty board, banned ones included.
    lone: BTreeMap<Square, Vec<Reach>>,
    /// Bans that look ahead and allow it nothing: they miss the other pieces, and say nothing of this one.
    waived: Vec<usize>,
}

/// The nearest to the middle comes first.
pub fn from_the_middle(rules: &Rules) -> Vec<Square> {
    let board = &rules.board;
    let mut squares: Vec<_> = board.squares.squares().collect();
    squares.sort_by_key(|&square| {
        let (file, rank) = board.coordinates(square);
        let offset = Vector(2 * file + 1 - board.width, 2 * rank + 1 - board.height);
        agreement(board, offset, offset)
    });
    squares
}

fn looks_ahead(rules: &Rules, test: &Expr) -> bool {
    Part::Expr(test).contains(|part| match part {
        Part::Expr(Expr::Call(called, _)) => rules.definitions[*called].is_hypothetical,
        _ => matches!(part, Part::Expr(Expr::After { .. } | Expr::Suppose { .. })),
    })
}

impl<'a> Trial<'a> {
    pub fn new(variant: &'a Variant, sort: Sort, tag: Option<TagId>, allowance: &Allowance) -> Self {
        let (rules, start) = (variant.model(), variant.start_setup());
        let mut bare = Setup::empty(rules);
        (bare.marks, bare.counters) = (start.marks.clone(), start.counters.clone());
        (bare.in_force, bare.actor) = (start.in_force.clone(), rules.owner_of(sort));
        bare.others = vec![bare.clone(); start.others.len()];
        let mut trial = Self { variant, sort, tag, bare, lone: BTreeMap::new(), waived: Vec::new() };
        for square in from_the_middle(rules).into_iter().take_while(|_| allowance.lasts()) {
            let moves = variant.plain_evaluator().reach(&trial.alone(square), sort, square);
            trial.lone.insert(square, moves.unwrap_or_default());
        }
        let is_waived = |&index: &usize| {
            looks_ahead(rules, &rules.bans[index].it)
                && trial.lone.values().flatten().all(|reach| reach.bans.contains(&index))
        };
        trial.waived = (0..rules.bans.len()).filter(is_waived).collect();
        trial
    }

    pub fn rules(&self) -> &'a Rules {
        self.variant.model()
    }

    pub fn alone(&self, origin: Square) -> Setup {
        let mut setup = self.bare.clone();
        let piece = setup.cell(self.rules().layer_of(self.sort), origin).insert(Piece::new(self.sort));
        self.tag.into_iter().for_each(|tag| piece.set(tag, true));
        setup
    }

    pub fn put(&self, setup: &mut Setup, sort: Sort, square: Square) {
        *setup.cell(self.rules().layer_of(sort), square) = Some(Piece::new(sort));
    }

    fn is_allowed(&self, reach: &Reach) -> bool {
        reach.bans.iter().all(|ban| self.waived.contains(ban))
    }

    /// None where the rules fault, as they may in a position that no game has.
    pub fn moves(&self, setup: &Setup, origin: Square) -> Vec<Reach> {
        let mut moves = self.variant.plain_evaluator().reach(setup, self.sort, origin).unwrap_or_default();
        moves.retain(|reach| self.is_allowed(reach));
        moves
    }

    pub fn lone_moves(&self, origin: Square) -> impl Iterator<Item = &Reach> {
        self.lone.get(&origin).into_iter().flatten().filter(|reach| self.is_allowed(reach))
    }

    pub fn steps(&self, origin: Square) -> SquareSet {
        self.lone_moves(origin).map(|reach| reach.action.destination).collect()
    }

    /// The tag written `+`, if a move of its own can earn it that.
    pub fn promotion(&self, allowance: &Allowance) -> Option<TagId> {
        let (rules, layer) = (self.rules(), self.rules().layer_of(self.sort));
        let tag = rules.tags.position(|tag| tag.layer == layer && tag.suffix == Some('+'))?;
        let earns = |Reach { action, .. }: &Reach| {
            let after = self.variant.plain_evaluator().play(&self.alone(action.origin), action);
            after.is_ok_and(|after| after.setup.tagged(tag).has(action.destination))
        };
        let moves = self.lone.keys().rev().flat_map(|&square| self.lone_moves(square));
        moves.take_while(|_| allowance.lasts()).any(earns).then_some(tag)
    }

    /// Whether every square was tried.
    pub fn is_complete(&self) -> bool {
        self.lone.len() == self.rules().board.squares.count() as usize
    }

    /// These squares, and all that it can walk to from them and still be itself.
    pub fn range(&self, mut squares: SquareSet) -> SquareSet {
        let mut fresh = squares;
        while fresh.any() {
            let moves = fresh.squares().flat_map(|square| self.lone_moves(square));
            // Where boards share the turn, a piece that is gone may have passed to another.
            let is_itself = |it: &&Reach| it.becomes.map_or(self.rules().shares_turn, |it| it == self.sort);
            let ends = moves.filter(is_itself).map(|it| it.action.destination);
            fresh = ends.collect::<SquareSet>() & !squares;
            squares = squares | fresh;
        }
        squares
    }

    /// The rules that keep it from some move on an empty board, from one of these squares.
    pub fn restraints(&self, homes: SquareSet, allowance: &Allowance) -> BTreeSet<RuleId> {
        let rules = self.rules();
        let bans =
            homes.squares().filter_map(|square| self.lone.get(&square)).flatten().flat_map(|it| &it.bans);
        let bans = bans.filter(|ban| !self.waived.contains(ban)).map(|&ban| rules.bans[ban].rule);
        let tried = homes.squares().take_while(|_| !rules.never_stepped.is_empty() && allowance.lasts());
        let hindrances =
            |square| self.variant.plain_evaluator().hindrances(&self.alone(square), self.sort, square);
        bans.chain(tried.flat_map(|square| hindrances(square).unwrap_or_default())).collect()
    }

    /// A player's sorts in its layer. The commonest at the start comes first, as the least likely to be special;
    /// what nobody owns comes last.
    pub fn company(&self, further: usize) -> Vec<Sort> {
        let rules = self.rules();
        let owner = rules.seat(rules.owner_of(self.sort), further);
        let kinds = rules.kinds_in(rules.layer_sorts(rules.layer_of(self.sort)));
        let mut sorts: Vec<_> = kinds.into_iter().map(|kind| rules.sort(kind, owner)).collect();
        let count = |sort| self.variant.start_setup().pieces().filter(|it| it.2.sort() == sort).count();
        sorts.sort_by_cached_key(|&sort| (rules.is_neutral(sort), std::cmp::Reverse(count(sort))));
        sorts
    }
}
