//! Sifts a loop's test without its variable, by what is known of the squares that the loop goes over.

use super::sieve::{Sieve, Time};
use super::suspects::Suspects;
use crate::engine::compiled::code::{Cond, Search, Set, Threat};

impl Sieve<'_> {
    /// The moves for which some square or piece may pass the test.
    pub fn through_loop(&mut self, search: &Search, time: Time) -> Option<Suspects> {
        let (Search::Board(each), sets) = (search, self.compiler.sets) else { return None };
        let bodies: Vec<_> = each.bodies.iter().flatten().collect();
        let all = sets.or(each.sets.iter().map(|(_, set)| set.clone()));
        Some(self.joined(all.terms(), false, |this, term| {
            let is_known =
                |factor: &&Set| factor.is_pointwise() && this.closed(*factor, Time::After).is_some();
            let bound = sets.and(term.factors().iter().filter(is_known).cloned());
            let passing =
                |this: &mut Self| this.joined(&bodies, false, |this, body| this.sift(body, true, time));
            if bound == sets.everywhere() {
                return sets.both(this.meets(term, sets.everywhere(), true, time), passing(this));
            }
            this.bounds.push((each.register, bound.clone()));
            let found = passing(this);
            this.bounds.pop();
            if time == Time::After {
                return found;
            }
            // After the move the variable is still in that set, unless the move has touched its square.
            let leaving =
                if this.family.pocket.is_some() { Set::EMPTY } else { this.under_the_piece(&bound) };
            let touching = sets.either(
                sets.between(leaving, sets.everywhere()),
                sets.between(sets.everywhere(), this.ahead(&bound)),
            );
            let found = sets.either(found.relying_on(&this.compiler.reading(&bound).watch), touching);
            match this.closed(term, time) {
                Some(_) => found,
                None => sets.both(this.meets(term, sets.everywhere(), true, time), found),
            }
        }))
    }

    /// If a test is about a loop's variable: one without it, which holds whenever this comes out as `truth`.
    pub fn weakened(&self, test: &Cond, truth: bool) -> Option<Cond> {
        let sets = self.compiler.sets;
        let split = |set: &Set| {
            let (register, bound) =
                self.bounds.iter().find(|(register, _)| set.factors().contains(&Set::Square(*register)))?;
            let others = set.factors().iter().filter(|factor| **factor != Set::Square(*register));
            Some((bound.clone(), sets.and(others.cloned())))
        };
        let widened = |set: &Set| split(set).map(|(bound, others)| sets.and([bound, others]));
        match test {
            Cond::Any(set) if truth => widened(set).map(Cond::Any),
            Cond::Any(set) => {
                split(set).map(|(bound, others)| Cond::Any(sets.and([bound, sets.not(others)])))
            }
            Cond::Attacked(targets, threats) if truth && !self.bounds.is_empty() => {
                let wider = |threat: &Threat| Threat {
                    attackers: widened(&threat.attackers).unwrap_or(threat.attackers.clone()),
                    ..threat.clone()
                };
                let weaker = Cond::Attacked(
                    widened(targets).unwrap_or(targets.clone()),
                    threats.iter().map(wider).collect(),
                );
                (weaker != *test).then_some(weaker)
            }
            _ => None,
        }
    }
}
