//! Turns movements round, so that an attack is tested from its target.

use std::collections::BTreeSet;

use super::leg::grouped;
use super::{Attempt, Compiler};
use super::{size::Size, tables::Shape, value::Description};
use crate::board::{Bits, Square, SquareSet, Vector};
use crate::engine::compiled::code::{AttackGuard, Cond, Course, Set, Threat, Way};
use crate::engine::compiled::layout::{Plane, SortPlanes};
use crate::engine::compiled::plan::{Line, Stage};
use crate::engine::compiled::table::Table;
use crate::rules::{FamilyId, LayerId, PlayerId, RuleId, SetOperator, Sorts};

const MOST_KEPT: usize = 64;

/// When and from where some captures can be made.
#[derive(Clone, PartialEq)]
struct Premise {
    layer: LayerId,
    switch: Cond,
    starts: Set,
}

/// The captures that one family makes on one premise.
#[derive(Default)]
struct Captures {
    leaps: Vec<Line>,
    slides: Vec<Vector>,
    others: Vec<Line>,
}

impl Compiler<'_> {
    pub(super) fn threats(&mut self, attackers: &Description, rule: RuleId) -> Attempt<Vec<Threat>> {
        if let Some((_, known)) = self.threats.iter().find(|(known, _)| known == attackers) {
            let known = known.clone();
            return self.afford(known.size(), rule).map(|()| known);
        }
        let threats = self.new_threats(attackers, rule)?;
        // A family that is still being compiled is walked, which is right only for the time being.
        if self.threats.len() < MOST_KEPT && self.families.values().all(Option::is_some) {
            self.threats.push((attackers.clone(), threats.clone()));
        }
        Ok(threats)
    }

    fn new_threats(&mut self, attackers: &Description, rule: RuleId) -> Attempt<Vec<Threat>> {
        let rules = self.rules;
        // With each way, whether it is rough. Sorts that share a way, or a direction, are tested together.
        let mut ways = Vec::<((Way, bool, Premise), Sorts)>::new();
        let mut sliders = Vec::<((Vector, Premise), Sorts)>::new();
        // The families that capture, and the sorts that some `never` may hold back.
        let (mut hunters, mut restricted) = (Vec::<(Sorts, (PlayerId, FamilyId))>::new(), 0);
        for (id, family) in rules.families.iter_enumerated().filter(|(_, family)| family.captures()) {
            let movers =
                rules.players.indices().filter_map(|owner| Some((owner, rules.sort(family.kind?, owner))));
            for (owner, sort) in movers.filter(|&(_, sort)| Self::fitting(attackers, sort) != Set::EMPTY) {
                let (layer, sorts) = (rules.layer_of(sort), 1 << sort.index());
                let free = self.filter(&self.standing(layer, sorts));
                let (is_free, groups) = self.family(owner, id)?.map_or((true, None), |(plan, groups)| {
                    (plan.movers == free && plan.step_ban.is_none(), Some(groups.clone()))
                });
                hunters.push((sorts, (owner, id)));
                restricted |= if is_free { 0 } else { sorts };
                let premise = |switch: &Cond, starts| Premise { layer, switch: switch.clone(), starts };
                let Some(groups) = groups else {
                    ways.push((
                        (
                            self.walked(owner, id),
                            false,
                            premise(&Cond::Constant(true), self.sets.everywhere()),
                        ),
                        sorts,
                    ));
                    continue;
                };
                for (switch, lines) in groups {
                    self.afford(lines.size() + 2 * attackers.size() + rules.board.area() / 2, rule)?;
                    for (starts, Captures { leaps, slides, others }) in self.captures(&lines, layer) {
                        let premise = premise(&switch, starts);
                        for vector in slides {
                            *grouped(&mut sliders, (vector, premise.clone())) |= sorts;
                        }
                        if !leaps.is_empty() {
                            let sources =
                                Table::new(&transposed(&self.leap_table(&leaps)), self.layout.words);
                            *grouped(
                                &mut ways,
                                (Way { sources, course: Course::Leap }, false, premise.clone()),
                            ) |= sorts;
                        }
                        if !others.is_empty() {
                            let (way, is_rough) = self
                                .retraced(&others, layer, rule)
                                .unwrap_or_else(|| (self.walked(owner, id), false));
                            ways.push(((way, is_rough, premise), sorts));
                        }
                    }
                }
            }
        }
        let mut bundles = Vec::<(_, Vec<_>)>::new();
        for ((vector, premise), sorts) in sliders {
            grouped(&mut bundles, (premise, sorts)).push(vector.reversed());
        }
        for ((premise, sorts), vectors) in bundles {
            let (rays, sources) = self.rays(vectors);
            let way =
                Way { sources, course: Course::Slide(rays, self.layout.layers[premise.layer].occupied) };
            ways.push(((way, false, premise), sorts));
        }
        let threat = |((way, is_rough, Premise { layer, switch, starts }), sorts): ((Way, _, _), _)| {
            let pieces = self.combine_pieces(SetOperator::And, attackers, &self.of_sorts_at(sorts, starts));
            let attackers = self.on_layer(&pieces, layer);
            let (kinds, owner) = self.planes_around(layer, sorts);
            let is_doubtful = is_rough || sorts & restricted != 0 && !matches!(way.course, Course::Walk(..));
            let own = hunters.iter().filter(|&&(hunter, _)| is_doubtful && sorts & hunter != 0);
            let witnesses = own.map(|&(_, family)| family).collect();
            let attack_guard = (is_doubtful || switch != Cond::Constant(true))
                .then(|| Box::new(AttackGuard { guard: switch, witnesses, is_rough }));
            Threat {
                is_every_one: attackers
                    == self.sets.and([self.sets.or(kinds.map(Set::Plane)), Set::Plane(owner)]),
                kinds,
                owner,
                attackers,
                sorts,
                way,
                attack_guard,
            }
        };
        Ok(ways.into_iter().map(threat).collect())
    }

    /// Two planes of kinds and one of an owner that hold all pieces of these sorts; or else, the layer's.
    fn planes_around(&self, layer: LayerId, sorts: Sorts) -> ([Plane; 2], Plane) {
        let distinct = |plane: fn(&SortPlanes) -> Plane| {
            let own = self.rules.sorts().filter(|sort| sorts >> sort.index() & 1 == 1);
            Vec::from_iter(own.map(|sort| plane(&self.layout.sorts[sort])).collect::<BTreeSet<_>>())
        };
        let occupied = self.layout.layers[layer].occupied;
        let kinds = match distinct(|planes| planes.kind)[..] {
            [kind] => [kind; 2],
            [one, other] => [one, other],
            _ => [occupied; 2],
        };
        (kinds, if let [owner] = distinct(|planes| planes.owner)[..] { owner } else { occupied })
    }

    fn walked(&self, owner: PlayerId, family: FamilyId) -> Way {
        let anywhere = vec![self.rules.board.squares; self.rules.board.area()];
        Way { sources: Table::new(&anywhere, self.layout.words), course: Course::Walk(owner, family) }
    }

    /// By the squares from which they can be made.
    fn captures(&self, lines: &[Line], layer: LayerId) -> Vec<(Set, Captures)> {
        let mut groups = Vec::<(_, Captures)>::new();
        for line in lines {
            let Some(leg) = self.leg(line) else {
                grouped(&mut groups, self.sets.everywhere()).others.push(line.clone());
                continue;
            };
            if !leg.captures {
                continue;
            }
            let (starts, body) = leg.split_start(self);
            let landing = (leg.landing != self.sets.everywhere()).then(|| Stage::On(leg.landing.clone()));
            let (line, captures): (Line, _) =
                (body.iter().cloned().chain(landing).collect(), grouped(&mut groups, starts));
            match self.shape(&line, layer) {
                Shape::Leap => captures.leaps.push(line),
                Shape::Slide(vector) => captures.slides.push(vector),
                Shape::Other => captures.others.push([line, vec![Stage::Capture]].concat()),
            }
        }
        groups
    }
}

fn transposed(table: &[SquareSet]) -> Vec<SquareSet> {
    let mut sources = vec![SquareSet::EMPTY; table.len()];
    for (start, targets) in table.iter().enumerate() {
        for target in targets.squares() {
            sources[usize::from(target)] = sources[usize::from(target)] | SquareSet::single(start as Square);
        }
    }
    sources
}
