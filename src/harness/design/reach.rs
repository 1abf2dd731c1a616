//! Proves that play cannot reach something. The proof rests on constraints that hold at the start, and that no
//! move breaks. Random games suggest them, and the solver weakens them until that is so.

use std::collections::BTreeSet;

use crate::board::Bits;
use crate::engine::{Chance, Question, Setup};
use crate::solver::{Bound, Constraint, Inquiry, Query, Verdict};
use crate::variant::Variant;

pub const MOST_WORK: u64 = 200_000_000;
/// One question gets at most this share of the work that is left, and this much to rule a constraint out of a proof.
const SHARE: u64 = 3;
const WORK_TO_SPARE_ONE: u64 = 3_000_000;
/// A set of squares that has been widened so often is given up.
const MOST_WIDENINGS: usize = 24;
const PLIES_TO_WIDEN: u32 = 60;

pub enum Finding {
    /// In no valid position that meets these, and play reaches no other.
    Impossible(Vec<Constraint>),
    /// In none within these bounds.
    Bounded(BTreeSet<Bound>),
    /// There is such a position, though play may not reach it.
    Conceivable,
    Unsettled,
}

pub struct Reach<'a> {
    pub variant: &'a Variant,
    inquiry: Inquiry<'a>,
    /// Those that the start sets, and then all. The others mostly do not last, and can crowd a proof out.
    tiers: [Tier; 2],
}

struct Tier {
    /// Until they are known to last, they are only what was seen.
    constraints: Vec<Constraint>,
    are_lasting: bool,
}

fn successors(variant: &Variant, setup: &Setup) -> Vec<Setup> {
    let legal = variant.evaluator().legal(setup).unwrap_or_default();
    legal.iter().filter_map(|action| Some(variant.evaluator().play(setup, action).ok()?.setup)).collect()
}

fn shows(variant: &Variant, query: Query, setup: &Setup) -> bool {
    let (rules, evaluator) = (variant.model(), variant.evaluator());
    let legal = || evaluator.legal(setup).unwrap_or_default();
    match query {
        Query::Legal(family) => legal().iter().any(|action| action.family == family),
        Query::Ends(question @ Question::Claim(_)) => evaluator.answer(setup, question, 1) == Ok(true),
        Query::Ends(question) => {
            matches!(variant.ending(setup, 1), Ok(Some(ended)) if ended.question == question)
        }
        Query::LeadsTo(question) => {
            successors(variant, setup).iter().any(|next| shows(variant, Query::Ends(question), next))
        }
        Query::Breaks(constraint) => successors(variant, setup).iter().any(|next| !constraint.holds(next)),
        Query::Frees(sort, squares) => {
            let stands = |setup: &Setup, square| {
                setup.at(rules.layer_of(sort), square).is_some_and(|it| it.sort() == sort)
            };
            let fellows = |setup: &Setup| {
                setup.pieces().filter(|it| rules.owner(it.2.sort()) == rules.owner(sort)).count()
            };
            let has_left =
                |next: &Setup| squares.squares().any(|square| stands(setup, square) && !stands(next, square));
            successors(variant, setup).iter().any(|next| has_left(next) && fellows(next) >= fellows(setup))
        }
        _ => false,
    }
}

impl<'a> Reach<'a> {
    pub fn new(variant: &'a Variant, inquiry: &Inquiry<'a>, seen: Vec<Constraint>) -> Self {
        let is_set_by_start = |constraint: &Constraint| match *constraint {
            Constraint::Confined(..) => true,
            Constraint::AtMostOn(..) => false,
            Constraint::AtMost(stock, bound) | Constraint::AtLeast(stock, bound) => {
                stock.sorts == 0 || stock.amount(variant.start_setup()) == i64::from(bound)
            }
        };
        let firm = seen.iter().copied().filter(is_set_by_start).collect();
        let tiers = [firm, seen].map(|constraints| Tier { constraints, are_lasting: false });
        Self { variant, inquiry: Inquiry { tell: &|_| (), ..*inquiry }, tiers }
    }

    fn ask(&mut self, queries: &[Query], constraints: &[Constraint], most: u64) -> Vec<Verdict> {
        let (variant, work) = (self.variant, most.min(self.inquiry.work / SHARE));
        let replay = |query, setup: &Setup| {
            constraints.iter().all(|it| it.holds(setup))
                && variant.is_valid(setup)
                && shows(variant, query, setup)
        };
        let mut inquiry = Inquiry { constraints, work, ..self.inquiry };
        let verdicts = inquiry.settle(queries, &replay);
        self.inquiry.work -= work - inquiry.work;
        verdicts
    }

    fn rules_out(&mut self, query: Query, constraints: &[Constraint], most: u64) -> bool {
        self.ask(&[query], constraints, most)[0].is_proof()
    }

    pub fn settle(&mut self, query: Query) -> Finding {
        match self.settle_by(0, query) {
            Finding::Conceivable if self.tiers[0].constraints != self.tiers[1].constraints => {
                match self.settle_by(1, query) {
                    proved @ Finding::Impossible(_) => proved,
                    _ => Finding::Conceivable,
                }
            }
            finding => finding,
        }
    }

    fn settle_by(&mut self, tier: usize, query: Query) -> Finding {
        let (constraints, work) = (self.tiers[tier].constraints.clone(), self.inquiry.work);
        match self.ask(&[query], &constraints, u64::MAX).swap_remove(0) {
            Verdict::Witness(_) => return Finding::Conceivable,
            verdict if verdict.is_proof() => {}
            // The constraints may be just what makes it hard, and a proof within bounds cannot rest on them.
            _ => {
                return match self.ask(&[query], &[], u64::MAX).swap_remove(0) {
                    Verdict::Impossible(bounds) if bounds.is_empty() => Finding::Impossible(Vec::new()),
                    Verdict::Impossible(bounds) => Finding::Bounded(bounds),
                    _ => Finding::Unsettled,
                };
            }
        }
        let needed =
            self.needed(query, constraints.clone(), WORK_TO_SPARE_ONE.max(2 * (work - self.inquiry.work)));
        if self.tiers[tier].are_lasting {
            return Finding::Impossible(needed);
        }
        // A few are far cheaper to prove than all, but may not last without the others.
        let lasting = self.lasting(needed.clone());
        if lasting == needed || self.rules_out(query, &lasting, u64::MAX) {
            return Finding::Impossible(lasting);
        }
        self.tiers[tier] = Tier { constraints: self.lasting(constraints), are_lasting: true };
        self.settle_by(tier, query)
    }

    /// Impossible if all are.
    pub fn settle_all(&mut self, queries: impl Iterator<Item = Query>) -> Finding {
        let mut all = Finding::Impossible(Vec::new());
        for query in queries {
            all = match (all, self.settle(query)) {
                (_, Finding::Conceivable) => return Finding::Conceivable,
                (Finding::Unsettled, _) | (_, Finding::Unsettled) => Finding::Unsettled,
                (Finding::Impossible(some), Finding::Impossible(more)) => {
                    Finding::Impossible([some, more].concat())
                }
                (Finding::Bounded(some), Finding::Bounded(more)) => Finding::Bounded(&some | &more),
                (bounded @ Finding::Bounded(_), _) | (_, bounded) => bounded,
            };
        }
        all
    }

    /// Leaves out ever smaller runs of those that rule the query out.
    fn needed(&mut self, query: Query, mut constraints: Vec<Constraint>, work: u64) -> Vec<Constraint> {
        let mut length = constraints.len();
        while length > 0 {
            let mut end = constraints.len();
            while end > 0 {
                let start = end.saturating_sub(length);
                let rest = [&constraints[..start], &constraints[end..]].concat();
                if self.rules_out(
                    query,
                    &rest,
                    if rest.is_empty() { work.max(10 * WORK_TO_SPARE_ONE) } else { work },
                ) {
                    constraints = rest;
                }
                end = start;
            }
            length = (length / 2).min(constraints.len());
        }
        constraints
    }

    /// Weakens and drops them, until it is proved that no move breaks one while all hold.
    fn lasting(&mut self, mut constraints: Vec<Constraint>) -> Vec<Constraint> {
        for round in 0.. {
            let queries: Vec<_> = constraints.iter().copied().map(Query::Breaks).collect();
            let verdicts = self.ask(&queries, &constraints, u64::MAX);
            if verdicts.iter().all(Verdict::is_proof) {
                break;
            }
            let witnesses = verdicts
                .iter()
                .filter_map(|it| if let Verdict::Witness(setup) = it { Some(setup) } else { None });
            let beyond: Vec<_> = witnesses.flat_map(|setup| self.onward(setup)).collect();
            let weakened = |(constraint, verdict): (Constraint, &Verdict)| match (constraint, verdict) {
                // Whether it would hold up is not known, unless others give way first.
                (_, Verdict::Open(_)) if beyond.is_empty() => None,
                (_, Verdict::Impossible(bounds)) if !bounds.is_empty() => None,
                (Constraint::Confined(plane, squares), _) if round < MOST_WIDENINGS => {
                    let squares = beyond.iter().fold(squares, |all, setup| all | plane.squares(setup));
                    (squares != self.variant.model().board.squares)
                        .then_some(Constraint::Confined(plane, squares))
                }
                _ => beyond.iter().all(|setup| constraint.holds(setup)).then_some(constraint),
            };
            constraints = constraints.into_iter().zip(&verdicts).filter_map(weakened).collect();
        }
        constraints
    }

    /// Some of what play reaches from a position. Constraints that last and let that in must let these in too.
    fn onward(&self, setup: &Setup) -> Vec<Setup> {
        let (mut reached, mut chance) = (successors(self.variant, setup), Chance::default());
        let mut last = reached.get(chance.below(reached.len())).cloned();
        for _ in 0..PLIES_TO_WIDEN {
            let next =
                |setup| self.variant.evaluator().playout(&setup, 1, &mut |count| chance.below(count)).ok();
            last = last
                .filter(|setup| self.variant.is_valid(setup))
                .and_then(next)
                .filter(|it| it.1 > 0)
                .map(|it| it.0);
            reached.extend(last.clone());
        }
        reached
    }
}
