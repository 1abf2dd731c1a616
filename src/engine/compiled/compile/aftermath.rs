//! Which ordinary moves could change what some code reads of the board.

use super::{Compiler, algebra::Algebra, reading::Reading, sieve::Sieve, suspects::Suspects};
use crate::board::{Bits, Shift, SquareSet};
use crate::engine::compiled::code::{Cond, Course, Num, Set, Threat};
use crate::engine::compiled::layout::{LayerPlanes, Plane};
use crate::engine::compiled::plan::Stage;
use crate::rules::{Comparison, LayerId, Sort};

/// A case is made for each way in which the piece could bear the tags in question.
const MOST_TAGS: usize = 3;

impl Compiler<'_> {
    pub(super) fn turned_round(&self, shifts: &[Shift]) -> Vec<Shift> {
        self.may_analyse(shifts.len() * self.rules.board.area() / 8);
        shifts.iter().map(|shift| Shift::new(&self.rules.board, shift.vector.reversed())).collect()
    }

    /// What a set comes to on a square of a layer that is empty.
    pub(super) fn if_empty(&self, set: &Set, layer: LayerId) -> Set {
        self.sets.given(set, &|plane| self.layout.layers[layer].all().contains(&plane).then_some(false))
    }

    /// What it comes to under a piece of this sort, whatever its tags.
    pub(super) fn if_under(&self, set: &Set, sort: Sort) -> Set {
        let own = &self.layout.sorts[sort];
        let is_on = |plane| [own.occupied, own.owner, own.kind].contains(&plane);
        self.sets.given(set, &|plane| {
            self.layout.layers[own.layer].pieces().contains(&plane).then(|| is_on(plane))
        })
    }
}

impl Sieve<'_> {
    fn layer(&self) -> LayerId {
        self.compiler.layout.sorts[self.sort].layer
    }

    fn planes(&self) -> &LayerPlanes {
        &self.compiler.layout.layers[self.layer()]
    }

    /// What a set comes to on the origin, before the move.
    pub fn under_the_piece(&self, set: &Set) -> Set {
        self.compiler.if_under(set, self.sort)
    }

    /// What it comes to on the destination, before the move.
    pub fn ahead(&self, set: &Set) -> Set {
        match self.compiler.rules.families[self.family.id].captures() {
            true => {
                self.compiler.sets.given(set, &|plane| (plane == self.family.planes.owner).then_some(false))
            }
            false => self.compiler.if_empty(set, self.layer()),
        }
    }

    /// The moves from `origins` that end in `destinations`, which is given what a pointwise set comes to there after
    /// the move.
    pub fn arriving(&mut self, set: &Set, origins: &Set, destinations: impl Fn(Set) -> Set) -> Suspects {
        let (sets, set) = (self.compiler.sets, self.under_the_piece(set));
        let planes = self.compiler.reading(&set).watch.planes;
        let tags: Vec<Plane> = planes.range(self.planes().tags.clone()).copied().collect();
        if tags.len() > MOST_TAGS || !self.may_go_on() {
            return sets.every_move();
        }
        let is_drop = self.family.pocket.is_some();
        let cases: Vec<usize> = (0..if is_drop { 1 } else { 1 << tags.len() }).collect();
        self.joined(&cases, false, |this, case| {
            let bears = |plane| tags.iter().position(|&tag| tag == plane).map(|index| case >> index & 1 == 1);
            let side = |&tag| if bears(tag) == Some(true) { Set::Plane(tag) } else { Set::Outside(tag) };
            let mut ends = destinations(sets.given(&set, &bears));
            if let Set::Constant(origins) = sets.given(origins, &bears)
                && origins != sets.0
                && let Some(reached) = this.farthest(origins, &bears)
            {
                ends = sets.and([ends, Set::Constant(reached)]);
            }
            sets.between(sets.and(tags.iter().filter(|_| !is_drop).map(side)), ends)
        })
    }

    /// At least where the piece can get to from some squares, if it bears these tags.
    fn farthest(&self, origins: SquareSet, bears: &dyn Fn(Plane) -> Option<bool>) -> Option<SquareSet> {
        let compiler = self.compiler;
        let mover = compiler.rules.owner(self.sort).filter(|_| self.family.pocket.is_none())?;
        let (_, groups) = compiler.families.get(&(mover, self.family.id))?.as_ref()?;
        let mut lines = groups.iter().flat_map(|(_, lines)| lines).filter(|line| {
            !matches!(line.first(), Some(Stage::On(starts)) if compiler.sets.given(starts, bears) == Set::EMPTY)
        });
        lines.try_fold(SquareSet::EMPTY, |all, line| {
            compiler.may_analyse(line.len()).then_some(())?;
            Some(all | compiler.farthest(std::slice::from_ref(line), origins, &mut { SquareSet::EMPTY })?)
        })
    }

    /// The moves that could make a condition come out as `truth`, when it does not now.
    pub fn turning(&mut self, condition: &Cond, truth: bool, reading: &Reading) -> Suspects {
        let sets = self.compiler.sets;
        match condition {
            Cond::Any(set) => self.changing(set, sets.everywhere(), truth),
            Cond::Within(both) => {
                let [inner, outer] = (**both).clone();
                let (inside, outside) =
                    (sets.and([inner.clone(), outer.clone()]), sets.and([inner, sets.not(outer)]));
                self.joined(&[(inside, truth), (outside, !truth)], false, |this, (set, grows)| {
                    this.changing(set, sets.everywhere(), *grows)
                })
            }
            Cond::Attacked(targets, threats)
                if threats.iter().all(|threat| threat.attackers.is_pointwise()) =>
            {
                let approaching = self.approaching(targets, threats, truth);
                sets.either(self.changing(targets, sets.everywhere(), truth), approaching)
            }
            Cond::Compare(comparison @ (Comparison::More | Comparison::Less), numbers) => match &**numbers {
                [Num::Count(set), Num::Constant(bound)] if set.is_pointwise() => {
                    self.crossing(set, *comparison, *bound, truth)
                }
                _ => self.touching(reading),
            },
            _ => self.touching(reading),
        }
    }

    /// The moves that could take the count of a pointwise set across a bound. It has to be near it already.
    fn crossing(&mut self, set: &Set, comparison: Comparison, bound: i32, truth: bool) -> Suspects {
        let (sets, grows) = (self.compiler.sets, truth == (comparison == Comparison::More));
        let everywhere = sets.everywhere();
        let most_change = if self.leaving(set, &everywhere, grows) == Set::EMPTY { 1 } else { 2 };
        let nearer = bound.saturating_add(if grows { -most_change } else { most_change });
        let is_near = Cond::Compare(comparison, Box::new([Num::Count(set.clone()), Num::Constant(nearer)]));
        // From these squares, the piece's leaving makes up for its arriving.
        let offset = self.leaving(set, &everywhere, !grows);
        self.changing_at_ends(set, &sets.not(offset), sets.everywhere_if(is_near, truth), grows)
    }

    /// The moves that could begin an attack on squares that stay the same; or with `begins` false, end one.
    fn approaching(&self, targets: &Set, threats: &[Threat], begins: bool) -> Suspects {
        let (sets, on_layer) = (self.compiler.sets, self.compiler.rules.layer_sorts(self.layer()));
        let approaches = |matters: &dyn Fn(&Threat) -> bool| {
            let relevant =
                threats.iter().filter(|threat| !begins || threat.sorts & on_layer == 0 || matters(threat));
            let ways: Vec<_> = relevant.map(|threat| threat.way.clone()).collect();
            if ways.is_empty() { Set::EMPTY } else { Set::Approaches(Box::new(targets.clone()), ways) }
        };
        let origins = approaches(&|threat| !matches!(threat.way.course, Course::Leap));
        let destinations = approaches(&|threat| {
            threat.sorts >> self.sort.index() & 1 == 1 || matches!(threat.way.course, Course::Retraced(_))
        });
        let origins = if self.family.pocket.is_some() { Set::EMPTY } else { origins };
        sets.either(sets.between(origins, sets.everywhere()), sets.between(sets.everywhere(), destinations))
    }

    fn touching(&mut self, reading: &Reading) -> Suspects {
        let sets = self.compiler.sets;
        self.joined(&reading.sets, false, |this, set| {
            sets.either(
                this.changing(set, sets.everywhere(), true),
                this.changing(set, sets.everywhere(), false),
            )
        })
    }

    /// The moves that could add a square of `region` to a set; or with `grows` false, take one from it.
    pub fn changing(&mut self, set: &Set, region: Set, grows: bool) -> Suspects {
        let (sets, reading) = (self.compiler.sets, self.compiler.reading(set));
        if reading.is_opaque || !self.may_go_on() {
            return sets.every_move();
        }
        match set {
            _ if !reading.watch.has_any(self.planes().all()) => Suspects::default(),
            _ if set.is_pointwise() => self.changing_at_ends(set, &sets.everywhere(), region, grows),
            Set::Not(inner) => self.changing(inner, region, !grows),
            Set::Or(parts) => {
                self.joined(parts, false, |this, part| this.changing(part, region.clone(), grows))
            }
            Set::And(parts) => {
                let (pointwise, mut parts): (Vec<_>, Vec<_>) =
                    parts.iter().cloned().partition(Set::is_pointwise);
                parts.insert(0, sets.and(pointwise));
                let unchanged = |part: &Set| !grows || self.changing(part, region.clone(), true).is_none();
                let (within, later): (Vec<_>, Vec<_>) = parts.iter().cloned().partition(unchanged);
                // A square that leaves was in every part. One that joins was in all before the first that it joins.
                let mut region = sets.and(within.iter().cloned().chain([region.clone()]));
                self.joined(if grows { &later } else { &parts }, false, |this, part| {
                    let narrower = sets.and([region.clone(), part.clone()]);
                    this.changing(part, std::mem::replace(&mut region, narrower), grows)
                })
            }
            Set::Shift(inner, shifts) => {
                self.changing(inner, Set::Shift(Box::new(region), self.compiler.turned_round(shifts)), grows)
            }
            Set::Ray(parts, shifts) => {
                let behind = match region == sets.everywhere() {
                    true => region,
                    false => {
                        Set::Ray(Box::new([region, sets.everywhere()]), self.compiler.turned_round(shifts))
                    }
                };
                let on_the_way = self.changing(&parts[1], sets.and([set.clone(), behind.clone()]), grows);
                sets.either(self.changing(&parts[0], behind, grows), on_the_way)
            }
            _ => self.touching(&reading),
        }
    }

    /// An arrival counts only for a piece that comes from `origins`.
    fn changing_at_ends(&mut self, set: &Set, origins: &Set, region: Set, grows: bool) -> Suspects {
        let (sets, ahead) = (self.compiler.sets, self.ahead(set));
        let leaving = sets.between(self.leaving(set, &region, grows), sets.everywhere());
        sets.either(
            leaving,
            self.arriving(set, origins, |after| sets.changed([ahead.clone(), after], &region, grows)),
        )
    }

    /// The squares of `region` that would join a pointwise set if the piece left them; or would leave it.
    fn leaving(&self, set: &Set, region: &Set, grows: bool) -> Set {
        let both = [self.under_the_piece(set), self.compiler.if_empty(set, self.layer())];
        match self.family.pocket {
            None => self.under_the_piece(&self.compiler.sets.changed(both, region, grows)),
            Some(_) => Set::EMPTY,
        }
    }
}

impl Algebra {
    fn changed(self, [before, after]: [Set; 2], region: &Set, grows: bool) -> Set {
        let [wider, narrower] = if grows { [after, before] } else { [before, after] };
        if wider == narrower { Set::EMPTY } else { self.and([wider, self.not(narrower), region.clone()]) }
    }
}
