//! Where each part of a position is kept. A position is a flat array of planes, one bit a square.

use std::ops::Range;

use crate::rules::{KindId, LayerId, Rules};

pub type Plane = usize;

#[derive(Debug)]
pub struct Layout {
    pub planes: usize,
    pub layers: Vec<LayerPlanes>,
    pub sorts: Vec<SortPlanes>,
    pub tags: Vec<Plane>,
    pub marks: Range<Plane>,
    pub fleeting: Vec<Plane>,
    /// A counter takes a whole plane, and keeps its number in the low bits.
    pub counters: Range<Plane>,
}

#[derive(Debug)]
pub struct LayerPlanes {
    pub occupied: Plane,
    pub owners: Range<Plane>,
    pub kinds: Vec<(KindId, Plane)>,
    pub tags: Range<Plane>,
}

#[derive(Clone, Debug, Default)]
pub struct SortPlanes {
    pub layer: LayerId,
    pub occupied: Plane,
    pub owner: Plane,
    pub kind: Plane,
    pub tags: Range<Plane>,
}

impl LayerPlanes {
    /// The planes that say which sort of piece stands where.
    pub fn pieces(&self) -> Range<Plane> {
        self.occupied..self.tags.start
    }
}

impl Layout {
    pub fn new(rules: &Rules) -> Self {
        let mut planes = 0;
        let mut take = |count| {
            planes += count;
            planes - count..planes
        };
        let (mut layers, mut tags) = (Vec::new(), vec![0; rules.tags.len()]);
        let mut sorts = vec![SortPlanes::default(); rules.sort_count()];
        for layer in 0..rules.layers.len() {
            let (occupied, owners) = (take(1).start, take(rules.players.len()));
            let kinds: Vec<_> = rules
                .kinds_in(rules.layer_sorts(layer))
                .into_iter()
                .map(|kind| (kind, take(1).start))
                .collect();
            let own_tags: Vec<_> = (0..tags.len()).filter(|&tag| rules.tags[tag].layer == layer).collect();
            let tag_planes = take(own_tags.len());
            own_tags.into_iter().zip(tag_planes.clone()).for_each(|(tag, plane)| tags[tag] = plane);
            for (&(id, kind), (player, owner)) in
                kinds.iter().flat_map(|kind| owners.clone().enumerate().map(move |owner| (kind, owner)))
            {
                sorts[rules.sort(id, player)] =
                    SortPlanes { layer, occupied, owner, kind, tags: tag_planes.clone() };
            }
            layers.push(LayerPlanes { occupied, owners, kinds, tags: tag_planes });
        }
        let (marks, counters) = (take(rules.marks.len()), take(rules.counter_cells()));
        let fleeting = marks
            .clone()
            .zip(&rules.marks)
            .filter(|(_, mark)| mark.fleeting)
            .map(|(plane, _)| plane)
            .collect();
        Self { planes, layers, sorts, tags, marks, fleeting, counters }
    }
}
