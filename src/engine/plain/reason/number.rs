//! What the numbers in a comparison are numbers of.

use std::cmp::Ordering;

use super::super::value::{Value, View};
use super::super::{Outcome, Run};
use super::MOST_CASES;
use crate::board::SquareSet;
use crate::engine::fact::{Bound, Fact, Quantity};
use crate::rules::{CardId, Domain, Expr, Property, Quantifier};

impl Run<'_> {
    pub(super) fn comparison(&mut self, left: &Expr, right: &Expr, view: View) -> Outcome<Fact> {
        let (one, other) = (self.number(left, view)?, self.number(right, view)?);
        let is_measured = |run: &mut Self, side| Ok(run.measured(side, None, view)? != Fact::NONE);
        match (is_measured(self, left)?, is_measured(self, right)?) {
            (true, false) => self.measured(left, Some(Bound::Fixed(one.cmp(&other), other)), view),
            (false, true) => self.measured(right, Some(Bound::Fixed(other.cmp(&one), one)), view),
            (true, true) => {
                let bound = Some(Bound::Rival(one.cmp(&other), other));
                Ok(Fact::All(vec![self.measured(right, None, view)?, self.measured(left, bound, view)?]))
            }
            (false, false) => Ok(Fact::NONE),
        }
    }

    /// Nothing for a number that measures nothing in the position.
    pub(super) fn measured(&mut self, number: &Expr, bound: Option<Bound>, view: View) -> Outcome<Fact> {
        let (rules, value) = (self.rules, self.number(number, view)?);
        self.looking_into(|run| {
            let quantity = match number {
                Expr::Call(id, arguments) => match &rules.definitions[*id].wording[1] {
                    Some(words) => Quantity::Worded(
                        run.inside(*id, arguments, view, |run, _, view| run.phrase(words, view))?,
                    ),
                    None if matches!(
                        rules.definitions[*id].body,
                        Expr::Arithmetic(..) | Expr::Quantified { quantifier: Quantifier::Sum, .. }
                    ) =>
                    {
                        Quantity::Named(*id, run.whose(*id, arguments, view)?)
                    }
                    None => {
                        return run.through(number, view, &mut |run, it, view| run.measured(it, bound, view));
                    }
                },
                Expr::If(_) | Expr::After { .. } | Expr::Across(_) | Expr::Recall(..) => {
                    return run.through(number, view, &mut |run, it, view| run.measured(it, bound, view));
                }
                Expr::Arithmetic(_, left, right) => {
                    let mut facts = vec![run.measured(left, None, view)?, run.measured(right, None, view)?];
                    facts.retain(|fact| *fact != Fact::NONE);
                    let total = Fact::Amount(Quantity::Total, value, bound);
                    facts.extend((!facts.is_empty() && bound.is_some()).then_some(total));
                    return Ok(Fact::All(facts));
                }
                Expr::Count(set) => match &**set {
                    Expr::Property(chosen, Property::Captured | Property::CapturedFrom) => {
                        Quantity::Captures(run.chosen(chosen, view)?.action.clone())
                    }
                    _ => {
                        let squares: SquareSet =
                            run.members_of(set, view)?.iter().filter_map(Value::square).collect();
                        Quantity::Count(run.term(set, view)?, squares)
                    }
                },
                Expr::Quantified {
                    quantifier: Quantifier::Count,
                    domain: Domain::Moves { player, class, .. },
                    body,
                    ..
                } if matches!(**body, Expr::Truth(true)) => {
                    Quantity::Moves(run.player(player, view)?, *class)
                }
                Expr::Quantified { quantifier: Quantifier::Count, slot, domain, body } => {
                    let members = run.members(domain, view)?;
                    // Too few is told by the cases that are missing, and anything else by those that count.
                    let is_short = matches!(bound, Some(Bound::Fixed(Ordering::Less, _) | Bound::Best(_)));
                    let telling = if is_short { members.len() - value as usize } else { value as usize };
                    if (1..=MOST_CASES).contains(&telling) {
                        let mut facts = Vec::new();
                        for member in &members {
                            if run.truth(body, view.with(&mut None, *slot, member))? != is_short {
                                facts.push(run.known(
                                    body,
                                    !is_short,
                                    view.with(&mut None, *slot, member),
                                )?);
                            }
                        }
                        return Ok(Fact::All(facts));
                    }
                    Quantity::Tally
                }
                Expr::Quantified { domain: Domain::Pieces(set), .. } => {
                    let mut facts = Vec::new();
                    for member in run.members_of(set, view)?.iter().take(MOST_CASES + 1) {
                        facts.extend(if let &Value::Piece(sort, at) = member {
                            Some(Fact::Stands((sort, at)))
                        } else {
                            None
                        });
                        facts.push(run.member_fact(set, member, view)?);
                    }
                    match facts.len() {
                        0 => facts.push(run.absence(set, view)?),
                        length if length <= 2 * MOST_CASES => {}
                        _ => return Ok(Fact::Amount(Quantity::Tally, value, bound)),
                    }
                    facts.push(Fact::Amount(Quantity::Total, value, bound));
                    return Ok(Fact::All(facts));
                }
                Expr::Quantified { .. } => Quantity::Tally,
                Expr::Counter(counter) => {
                    let player = counter.player.as_ref().map(|player| run.player(player, view));
                    Quantity::Counter(counter.id, player.transpose()?)
                }
                Expr::Pocket(kind, owner) => {
                    Quantity::Pocket(rules.sort(run.kind(kind, view)?, run.player(owner, view)?))
                }
                Expr::Clock => Quantity::Clock,
                Expr::MoveNumber => Quantity::MoveNumber,
                Expr::Buried(pieces) => Quantity::Buried(run.term(pieces, view)?),
                Expr::Occurrences => Quantity::Occurrences,
                Expr::Size(pile) => Quantity::Size(run.pile(pile, view)?),
                Expr::Cost(card) => Quantity::Cost(CardId::new(run.number(card, view)? as usize)),
                _ => return Ok(Fact::NONE),
            };
            Ok(Fact::Amount(quantity, value, bound))
        })
    }
}
