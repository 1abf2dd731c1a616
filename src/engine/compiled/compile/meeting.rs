//! Tells, from a move's two squares, whether a set could have a square in some region.

use super::sieve::{Context, Sieve, Time};
use super::{algebra::nonempty, reading::Reading, reading::Watch, suspects::Suspects};
use crate::engine::compiled::code::{Cond, MovePart, Nested, Set};
use crate::rules::{DESTINATION, ORIGIN};

#[derive(Clone, Copy, PartialEq)]
enum End {
    Origin,
    Destination,
}

/// The parts of an intersection, by what they depend on.
#[derive(Default)]
struct Factors<'s> {
    /// The same whichever move is made.
    fixed: Vec<Set>,
    /// Read after the move, which may change them.
    changing: Vec<Set>,
    ends: Vec<End>,
    others: Vec<&'s Set>,
    watch: Watch,
}

impl Sieve<'_> {
    /// The moves for which a set may have a square in `region`; or with `truth` false, may have none.
    pub fn meets(&mut self, set: &Set, region: Set, truth: bool, time: Time) -> Suspects {
        let sets = self.compiler.sets;
        let Factors { fixed, changing, ends, others, watch } = self.factors(set, time);
        let (region, changing) = (sets.and(fixed.into_iter().chain([region])), sets.and(changing));
        let (is_steady, now) = (changing == sets.everywhere(), sets.and([region.clone(), changing.clone()]));
        let signed = |set| if truth { set } else { sets.not(set) };
        let suspects = match (&ends[..], &others[..]) {
            _ if !self.may_go_on() => None,
            _ if region == Set::EMPTY => Some(sets.provided(Cond::Constant(false), truth)),
            ([end, ..], _) => {
                let is_followed = is_steady || *end == End::Destination && changing.is_pointwise();
                // Leaving a factor out only adds squares.
                let is_exact = is_followed && others.is_empty() && ends.iter().all(|other| other == end);
                let at_end = match end {
                    _ if !truth && !is_exact => None,
                    End::Origin => {
                        Some(sets.between(signed(self.under_the_piece(&region)), sets.everywhere()))
                    }
                    End::Destination => {
                        let changing = if is_followed { changing } else { sets.everywhere() };
                        Some(self.arriving(&changing, &sets.everywhere(), |after| {
                            signed(sets.and([region.clone(), after]))
                        }))
                    }
                };
                let is_met = |this: &mut Self, other: &&Set| this.meets(other, sets.everywhere(), true, time);
                at_end.map(|at_end| sets.both(at_end, self.joined(&others, true, is_met)))
            }
            ([], []) => Some(
                sets.either(sets.provided(nonempty(now), truth), self.changing(&changing, region, truth)),
            ),
            ([], [other]) if is_steady => self.meets_through(other, region, truth, time),
            ([], _) if truth => {
                let each =
                    self.joined(&others, true, |this, other| this.meets(other, now.clone(), true, time));
                Some(sets.either(each, self.changing(&changing, region, true)))
            }
            _ => None,
        };
        suspects.map_or_else(|| sets.every_move(), |suspects| suspects.relying_on(&watch))
    }

    /// The same, for a set that is made out of one that depends on the move.
    fn meets_through(&mut self, set: &Set, region: Set, truth: bool, time: Time) -> Option<Suspects> {
        Some(match set {
            Set::Or(parts) => {
                self.joined(parts, !truth, |this, part| this.meets(part, region.clone(), truth, time))
            }
            Set::Shift(inner, shifts) => self.meets(
                inner,
                Set::Shift(Box::new(region), self.compiler.turned_round(shifts)),
                truth,
                time,
            ),
            Set::Ray(parts, shifts) => {
                let through = self.factors(&parts[1], time);
                let is_fixed =
                    through.changing.is_empty() && through.ends.is_empty() && through.others.is_empty();
                let passable = if is_fixed {
                    parts[1].clone()
                } else {
                    truth.then(|| self.compiler.sets.everywhere())?
                };
                let back = Set::Ray(Box::new([region, passable]), self.compiler.turned_round(shifts));
                self.meets(&parts[0], back, truth, time).relying_on(&through.watch)
            }
            Set::Nested(nested) => match &**nested {
                Nested::After { chosen, body, .. } if *chosen == self.subject => {
                    self.meets(body, region, truth, Time::After)
                }
                Nested::If(test, then, otherwise) => {
                    self.joined(&[(true, then), (false, otherwise)], false, |this, &(holds, branch)| {
                        this.compiler.sets.both(
                            this.meets(branch, region.clone(), truth, time),
                            this.sift(test, holds, time),
                        )
                    })
                }
                _ => return None,
            },
            _ => return None,
        })
    }

    fn factors<'s>(&self, set: &'s Set, time: Time) -> Factors<'s> {
        let (layout, mut factors) = (&self.compiler.layout, Factors::default());
        let (layer, is_drop) = (layout.sorts[self.sort].layer, self.family.pocket.is_some());
        let (is_effect, captures) = (
            matches!(self.context, Context::Effect(_)),
            self.compiler.rules.families[self.family.id].captures(),
        );
        for part in set.factors() {
            match *part {
                Set::OfMove(chosen, _) if chosen != self.subject => factors.others.push(part),
                Set::Square(ORIGIN) if is_effect && !is_drop => factors.ends.push(End::Origin),
                Set::Square(ORIGIN | DESTINATION) if is_effect => factors.ends.push(End::Destination),
                Set::OfMove(_, MovePart::Destination) => factors.ends.push(End::Destination),
                Set::OfMove(_, MovePart::Piece(own)) if own != layer => factors.fixed.push(Set::EMPTY),
                Set::OfMove(_, MovePart::Origin | MovePart::Piece(_)) if is_drop => {
                    factors.fixed.push(Set::EMPTY)
                }
                Set::OfMove(_, MovePart::Origin | MovePart::Piece(_)) => factors.ends.push(End::Origin),
                Set::OfMove(_, MovePart::Captured(own)) => {
                    factors.watch.captures = true;
                    if own != layer || !captures {
                        factors.fixed.push(Set::EMPTY);
                    } else if self.family.captures_on_the_way {
                        factors.others.push(part);
                    } else {
                        factors.ends.push(End::Destination);
                        factors.fixed.push(Set::Plane(self.family.planes.occupied));
                    }
                }
                Set::OfMove(_, MovePart::Moved(own)) => {
                    factors.watch.planes.insert(layout.layers[own].occupied);
                    if own != layer || is_drop {
                        factors.fixed.push(Set::EMPTY);
                    } else {
                        // A piece that comes home has not moved, so this is not exact.
                        factors.ends.push(End::Origin);
                        factors.others.push(part);
                    }
                }
                _ => match self.closed(part, time) {
                    None => factors.others.push(part),
                    Some(_) if time == Time::Before => factors.fixed.push(part.clone()),
                    Some(Reading { watch, .. }) => {
                        let changes = watch.has_any(layout.layers[layer].all());
                        if changes { &mut factors.changing } else { &mut factors.fixed }.push(part.clone());
                        factors.watch.add(&watch);
                    }
                },
            }
        }
        factors
    }
}
