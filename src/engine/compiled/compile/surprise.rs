//! Finds the moves whose effects may ask for a choice, or may change the shielded layer.
//!
//! It goes through the effects and the triggers that they set off, keeping the conditions that
//! speak only of the move's two squares. Those are read in the position before the move, which is
//! sound: until the first surprising effect, the shielded layer is as the move itself left it.

use std::collections::HashSet;

use super::*;

struct Scan<'a> {
    compiler: &'a Compiler<'a>,
    plan: &'a PlayerPlan,
    /// The planes that cannot have changed before the first surprise.
    steady: std::ops::Range<usize>,
    found: Vec<Surprise>,
}

impl Compiler<'_> {
    pub(super) fn surprises(&self, mover: PlayerId, plan: &PlayerPlan, family: FamilyId) -> Vec<Surprise> {
        let family = &plan.families[family];
        let always = Surprise { origins: self.sets.everywhere(), destinations: self.sets.everywhere() };
        let shielded = plan.shield.as_ref().map(|shield| shield.layer);
        let Some(sort) = family.sort else { return vec![always] };
        let layer = self.rules.layer_of(sort);
        if shielded == Some(layer) && matches!(family.gait, Gait::Walk(_)) {
            return vec![always];
        }
        let steady = shielded
            .filter(|&shielded| shielded != layer)
            .map_or(0..0, |shielded| self.layout.layers[shielded].pieces());
        let mut scan = Scan { compiler: self, plan, steady, found: Vec::new() };
        scan.ops(&family.effects, &always);
        let event = if family.pocket.is_some() { Event::Placed } else { Event::Moved };
        scan.ops(&plan.reactions[scan.reaction(event, 0, sort)], &always);

        let captures = family.graph.iter().any(|node| matches!(node, Node::Stage(Stage::Capture, _)));
        let victims = (0..self.rules.sort_count()).filter(|&victim| {
            captures && self.rules.layer_of(victim) == layer && self.rules.owner_of(victim) != mover
        });
        let aftermath = victims.map(|victim| &plan.reactions[scan.reaction(Event::Captured, 0, victim)]);
        if aftermath.chain([&plan.at_action_end, &plan.at_turn_end]).any(|ops| scan.can_surprise(ops))
            || scan.found.contains(&always)
        {
            return vec![always];
        }
        scan.found
    }
}

impl<'a> Scan<'a> {
    fn reaction(&self, event: Event, cause: usize, sort: Sort) -> usize {
        reaction_index(event, cause, sort, self.compiler.causes.len() + 1, self.compiler.rules.sort_count())
    }

    /// `ops` run with the move's own squares in their registers, and only when `when` matches.
    fn ops(&mut self, ops: &'a [Op], when: &Surprise) {
        for op in ops {
            match op {
                Op::If(condition, then, otherwise) => {
                    self.ops(then, &self.narrowed(when, condition, true));
                    self.ops(otherwise, &self.narrowed(when, condition, false));
                }
                Op::Each(each) => {
                    let only = if let [(_, set)] = &each.sets[..] {
                        Cond::Any(set.clone())
                    } else {
                        Cond::Constant(true)
                    };
                    let when = self.narrowed(when, &only, true);
                    each.bodies.iter().flatten().for_each(|body| self.ops(body, &when));
                }
                _ if self.can_surprise(std::slice::from_ref(op)) && !self.found.contains(when) => {
                    self.found.push(when.clone())
                }
                _ => {}
            }
        }
    }

    /// Adds to `when` what can be learnt from `condition` having the value `holds`.
    fn narrowed(&self, when: &Surprise, condition: &Cond, holds: bool) -> Surprise {
        let sets = self.compiler.sets;
        let parts = match condition {
            Cond::Not(inner) => return self.narrowed(when, inner, !holds),
            Cond::And(parts) | Cond::Or(parts) if holds == matches!(condition, Cond::And(_)) => {
                return parts.iter().fold(when.clone(), |when, part| self.narrowed(&when, part, holds));
            }
            Cond::Any(Set::And(parts)) => parts,
            _ => return when.clone(),
        };
        let mut when = when.clone();
        for (register, squares) in [(ORIGIN, &mut when.origins), (DESTINATION, &mut when.destinations)] {
            let known: Vec<_> = parts.iter().filter(|part| part.reads_only(&self.steady)).cloned().collect();
            if parts.contains(&Set::Square(register)) && (holds || known.len() + 1 == parts.len()) {
                *squares = sets.combine(
                    if holds { SetOperator::And } else { SetOperator::Except },
                    squares.clone(),
                    sets.and(known),
                );
            }
        }
        when
    }

    /// Whether these effects, or any triggers that they may set off, can surprise at all.
    fn can_surprise(&self, ops: &'a [Op]) -> bool {
        let rules = self.compiler.rules;
        let (mut waiting, mut seen): (Vec<_>, _) = (ops.iter().collect(), HashSet::new());
        while let Some(op) = waiting.pop() {
            match op {
                Op::ChooseKind { .. } | Op::ChooseSquare { .. } => return true,
                Op::If(_, then, otherwise) => waiting.extend(then.iter().chain(otherwise)),
                Op::Across(ops, _) => waiting.extend(ops),
                Op::Each(each) => waiting.extend(each.bodies.iter().flatten().flatten()),
                Op::Change(change, places, blame) => {
                    let event = match change {
                        Change::Move(_) => Event::Moved,
                        Change::Take(event) => *event,
                        Change::Place(_) => Event::Placed,
                        Change::Swap(_) => Event::Swapped,
                        Change::Become(..) => Event::Changed,
                    };
                    for &(layer, _) in places {
                        if self.plan.shield.as_ref().is_some_and(|shield| shield.layer == layer) {
                            return true;
                        }
                        let sorts = (0..rules.sort_count()).filter(|&sort| rules.layer_of(sort) == layer);
                        let reactions = sorts
                            .map(|sort| self.reaction(event, blame.cause, sort))
                            .filter(|&index| seen.insert(index));
                        waiting.extend(reactions.flat_map(|index| &self.plan.reactions[index]));
                    }
                }
                _ => {}
            }
        }
        false
    }
}
