//! Turns movements round, so that an attack is tested from its target.

use super::generator::{Leg, Shape};
use super::{Attempt, Compiler};
use super::{size::Size, value::Description};
use crate::board::{Bits, Square, SquareSet, Vector};
use crate::engine::compiled::code::{AttackGuard, Cond, Set, Threat, Way};
use crate::engine::compiled::plan::{Line, Stage};
use crate::engine::compiled::table::Table;
use crate::rules::{LayerId, RuleId, SetOperator, Sorts};

const MOST_KEPT: usize = 64;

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
        let (mut ways, mut sliders) =
            (Vec::<(Way, LayerId, Sorts, Cond)>::new(), Vec::<((Vector, LayerId, Cond), Sorts)>::new());
        // The families that capture, and the sorts that some `never` may hold back.
        let (mut hunters, mut restricted) = (Vec::new(), 0);
        for (id, family) in rules.families.iter_enumerated().filter(|(_, family)| family.captures()) {
            let movers =
                rules.players.indices().filter_map(|owner| Some((owner, rules.sort(family.kind?, owner))));
            for (owner, sort) in movers.filter(|&(_, sort)| Self::fitting(attackers, sort) != Set::EMPTY) {
                let layer = rules.layer_of(sort);
                let free = self.filter(&self.standing(layer, 1 << sort.index()));
                let (is_free, groups) = self
                    .family(owner, id)?
                    .map_or((true, vec![(Cond::Constant(true), None)]), |(plan, groups)| {
                        (plan.movers == free && plan.step_ban.is_none(), groups.clone())
                    });
                hunters.push((sort, (owner, id)));
                restricted |= Sorts::from(!is_free) << sort.index();
                for (switch, legs) in groups {
                    let size: usize = legs.iter().flatten().map(|leg| leg.body.size()).sum();
                    self.afford(size + 2 * attackers.size() + rules.board.area() / 2, rule)?;
                    let Some((leaps, slides)) = legs.and_then(|legs| self.reversible(legs, layer)) else {
                        ways.push((Way::Walk(owner, id), layer, 1 << sort.index(), switch));
                        continue;
                    };
                    for key in slides.into_iter().map(|vector| (vector, layer, switch.clone())) {
                        match sliders.iter_mut().find(|(known, _)| *known == key) {
                            Some((_, sorts)) => *sorts |= 1 << sort.index(),
                            None => sliders.push((key, 1 << sort.index())),
                        }
                    }
                    if !leaps.is_empty() {
                        ways.push((
                            Way::Leap(
                                Table::new(&transposed(&self.leap_table(&leaps)), self.layout.words).into(),
                            ),
                            layer,
                            1 << sort.index(),
                            switch,
                        ));
                    }
                }
            }
        }
        // Directions along which the same sorts slide are tested together.
        while let Some(((_, layer, switch), sorts)) = sliders.first().cloned() {
            let alike = sliders.extract_if(.., |slider| slider.1 == sorts && slider.0.2 == switch);
            let vectors = alike.map(|((vector, ..), _)| vector.reversed()).collect();
            ways.push((
                Way::Slide(self.rays(vectors), self.layout.layers[layer].occupied),
                layer,
                sorts,
                switch,
            ));
        }
        let threat = |(way, layer, sorts, guard): (Way, _, Sorts, Cond)| {
            let pieces = self.combine_pieces(SetOperator::And, attackers, &self.of_sorts(sorts));
            let attackers = self.on_layer(&pieces, layer);
            let is_doubtful = sorts & restricted != 0 && !matches!(way, Way::Walk(..));
            let own = hunters.iter().filter(|&&(sort, _)| is_doubtful && sorts >> sort.index() & 1 == 1);
            let attack_guard = AttackGuard { guard, witnesses: own.map(|&(_, family)| family).collect() };
            let attack_guard =
                (is_doubtful || attack_guard.guard != Cond::Constant(true)).then(|| Box::new(attack_guard));
            Threat {
                filter: attackers.is_shared().then(|| self.filter(&attackers)),
                attackers,
                sorts,
                way,
                attack_guard,
            }
        };
        Ok(ways.into_iter().map(threat).collect())
    }

    /// Captures as leaps and slides, if that is all that they are.
    fn reversible(&self, legs: Vec<Leg>, layer: LayerId) -> Option<(Vec<Line>, Vec<Vector>)> {
        let (mut leaps, mut slides) = (Vec::new(), Vec::new());
        for Leg { mut body, landing, .. } in legs.into_iter().filter(|leg| leg.captures) {
            body.extend((landing != self.sets.everywhere()).then_some(Stage::On(landing)));
            match self.shape(&body, layer) {
                Shape::Leap => leaps.push(body),
                Shape::Slide(vector) => slides.push(vector),
                Shape::Other => return None,
            }
        }
        Some((leaps, slides))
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
