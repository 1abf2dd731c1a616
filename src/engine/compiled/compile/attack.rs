//! Turns movements round, so that an attack is tested from its target.

use super::{
    gait::{Leg, Shape},
    value::Description,
    *,
};

const MOST_KEPT: usize = 64;

impl Compiler<'_> {
    pub(super) fn threats(&mut self, attackers: &Description) -> Compiled<Vec<Threat>> {
        if let Some((_, known)) = self.threats.iter().find(|(known, _)| known == attackers) {
            return Ok(known.clone());
        }
        let threats = self.new_threats(attackers)?;
        // A family that is still being compiled is walked, which is right only for the time being.
        if self.threats.len() < MOST_KEPT && self.families.values().all(Option::is_some) {
            self.threats.push((attackers.clone(), threats.clone()));
        }
        Ok(threats)
    }

    fn new_threats(&mut self, attackers: &Description) -> Compiled<Vec<Threat>> {
        let rules = self.rules;
        let mut ways: Vec<(Way, LayerId, Sorts)> = Vec::new();
        let mut sliders: Vec<((Vector, LayerId), Sorts)> = Vec::new();
        for (id, family) in rules
            .families
            .iter()
            .enumerate()
            .filter(|(_, family)| family.paths.iter().any(|path| path.it.captures()))
        {
            let sorts = family
                .kind
                .into_iter()
                .flat_map(|kind| (0..rules.players.len()).map(move |owner| rules.sort(kind, owner)));
            for sort in sorts.filter(|&sort| Self::fitting(attackers, sort) != Set::EMPTY) {
                let layer = rules.layer_of(sort);
                let Some((leaps, slides)) = self.reversible(sort, id)? else {
                    ways.push((Way::Walk(rules.owner_of(sort), id), layer, 1 << sort));
                    continue;
                };
                for vector in slides {
                    match sliders.iter_mut().find(|(known, _)| *known == (vector, layer)) {
                        Some((_, sorts)) => *sorts |= 1 << sort,
                        None => sliders.push(((vector, layer), 1 << sort)),
                    }
                }
                if !leaps.is_empty() {
                    ways.push((Way::Leap(transposed(&self.leap_table(&leaps))), layer, 1 << sort));
                }
            }
        }
        // Directions along which the same sorts slide are tested together.
        while let Some(&((_, layer), sorts)) = sliders.first() {
            let vectors = sliders
                .extract_if(.., |slider| slider.1 == sorts)
                .map(|((vector, _), _)| vector.reversed())
                .collect();
            ways.push((Way::Slide(self.rays(vectors), self.layout.layers[layer].occupied), layer, sorts));
        }
        let threat = |(way, layer, sorts)| {
            let pieces = self.combine_pieces(SetOperator::And, attackers, &self.of_sorts(sorts));
            let attackers = self.on_layer(&pieces, layer);
            Threat { sieve: attackers.is_shared().then(|| self.sieve(&attackers)), attackers, sorts, way }
        };
        Ok(ways.into_iter().map(threat).collect())
    }

    /// A family's captures as leaps and slides, if that is all that they are.
    fn reversible(&mut self, sort: Sort, family: FamilyId) -> Compiled<Option<(Vec<Line>, Vec<Vector>)>> {
        let layer = self.rules.layer_of(sort);
        let unrestricted = self.sieve(&self.standing(layer, 1 << sort));
        let compiled = self.family(self.rules.owner_of(sort), family)?;
        let Some((_, legs)) = compiled.filter(|(plan, _)| {
            plan.movers == unrestricted && !matches!(plan.gait, Gait::Walk(_) | Gait::Hops(_))
        }) else {
            return Ok(None);
        };
        let (mut leaps, mut slides) = (Vec::new(), Vec::new());
        for Leg { mut body, landing, .. } in legs.clone().into_iter().filter(|leg| leg.captures) {
            body.extend((landing != self.sets.everywhere()).then_some(Stage::On(landing)));
            match self.shape(&body, layer) {
                Shape::Leap => leaps.push(body),
                Shape::Slide(vector) => slides.push(vector),
                Shape::Other => return Ok(None),
            }
        }
        Ok(Some((leaps, slides)))
    }
}

fn transposed(table: &[SquareSet]) -> Table {
    let mut sources = vec![SquareSet::EMPTY; table.len()];
    for (start, targets) in table.iter().enumerate() {
        for target in targets.squares() {
            sources[usize::from(target)] = sources[usize::from(target)] | SquareSet::single(start as u8);
        }
    }
    sources.into()
}
