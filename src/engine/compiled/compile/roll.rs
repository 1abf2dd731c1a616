//! Lists a player's families, once it is known what the bans and duties do to each.

use index_vec::{IndexVec, index_vec};

use super::{Compiler, ward::Wards};
use crate::board::{Bits, SquareSet};
use crate::engine::compiled::judging::{Ban, Between, Screen};
use crate::engine::compiled::plan::{Ends, FamilyPlan, Generator, PlayerPlan, SetwiseStep};
use crate::engine::compiled::roll::{Census, Roll, Rolls};
use crate::engine::compiled::square_filter::SquareFilter;
use crate::rules::{ClassId, FamilyId};

/// The ban of the last duty, if the moves that keep it are just the legal ones.
fn last_duty(plan: &PlayerPlan) -> Option<&Ban> {
    plan.duties.last().filter(|duty| duty.is_yes_or_no() && !plan.has_asides)?.ban.as_ref()
}

/// Notes which of each family's moves are legal whenever the pins let them through.
pub fn note_sure_moves(plan: &mut PlayerPlan) {
    let anywhere = SquareFilter::anywhere();
    let fixed_ends = |Between { origins, destinations }: &Between| {
        (*origins == anywhere && *destinations == SquareFilter::new(destinations.mask))
            .then_some(!destinations.mask)
    };
    for id in plan.families.indices() {
        // A family that the last duty strikes is not on the roll while that binds.
        let is_unlisted = last_duty(plan).is_some_and(|last| last.screen(id) == Screen::Strikes);
        let duties = plan.duties[..plan.duties.len() - usize::from(is_unlisted)].iter();
        let is_dutiful = duties.flat_map(|duty| &duty.ban).all(|ban| !ban.may_strike(id));
        let judging = &mut plan.families[id].judging;
        (judging.unsure, judging.is_spared, judging.is_dutiful) = (judging.special.clone(), true, is_dutiful);
        for ban in plan.bans.iter().filter(|ban| ban.may_strike(id)) {
            judging.is_spared = false;
            match ban.screen(id) {
                Screen::Sifts(index) if ban.is_lasting() => {
                    judging.unsure.extend_from_slice(&ban.siftings[usize::from(index)].may_strike)
                }
                _ => judging.has_further_bans = true,
            }
        }
        let ends = judging.unsure.iter().try_fold(anywhere.mask, |all, moves| Some(all & fixed_ends(moves)?));
        judging.sure_ends = match ends {
            _ if judging.has_further_bans => None,
            _ if judging.second_piece.is_some() => Some(SquareSet::EMPTY),
            ends => ends.filter(|_| !judging.takes_along),
        };
    }
}

impl Compiler<'_> {
    pub(super) fn rolls(&self, plan: &PlayerPlan, wards: &Wards) -> Rolls {
        let those = |is_wanted: &dyn Fn(FamilyId) -> bool| {
            let families: Vec<_> = plan.families.indices().filter(|&id| is_wanted(id)).collect();
            Roll { census: self.census(plan, wards, &families), families }
        };
        let mut by_class: IndexVec<ClassId, Vec<_>> = index_vec![Vec::new(); self.rules.classes.len()];
        for (class, id) in plan.families.iter().filter_map(|family| Some((family.class?, family.id))) {
            by_class[class].push(id);
        }
        Rolls {
            all: those(&|_| true),
            but_asides: plan
                .families
                .indices()
                .filter(|&id| !plan.families[id].is_aside)
                .collect::<Vec<_>>()
                .into(),
            by_class: by_class.into_iter().map(Roll::from).collect(),
            by_last_duty: last_duty(plan).map(|ban| {
                [Screen::Strikes, Screen::Spares].map(|screen| those(&|id| ban.screen(id) != screen))
            }),
        }
    }

    fn census(&self, plan: &PlayerPlan, wards: &Wards, families: &[FamilyId]) -> Option<Census> {
        let board = self.rules.board.squares;
        let is_plain = |family: &&FamilyPlan| {
            let planes = &family.planes;
            family.sort.is_some_and(|sort| {
                self.rules.owner(sort).is_some()
                    && family.movers == self.filter(&self.standing(planes.layer, 1 << sort.index()))
            }) && family.judging.sure_ends.is_some_and(|ends| (ends & board).count() * 2 > board.count())
                && wards.layer.is_none_or(|layer| layer == planes.layer)
        };
        let plain: Vec<_> = families.iter().map(|&id| &plan.families[id]).filter(is_plain).collect();
        let planes = &plain.iter().min_by_key(|family| family.planes.layer)?.planes;
        let widest = plain.iter().filter(|family| family.planes.layer == planes.layer).filter_map(|family| {
            let (Generator::Leaps(_, ends) | Generator::Slides(_, ends)) = &family.generator else {
                return None;
            };
            (ends.captures && ends.open.mask == board).then_some(&ends.open)
        });
        let ends = widest.min_by_key(|open| open.tests.len() + open.rest.len());
        let mut census = Census {
            covered: Vec::new(),
            others: Vec::new(),
            occupied: planes.occupied,
            own: planes.owner,
            leapers: Vec::new(),
            crosses: Vec::new(),
            strides: Vec::new(),
            awkward: Vec::new(),
            ends: ends.cloned().unwrap_or(SquareFilter::new(board)),
            counts_royal: true,
        };
        for family in plain.iter().filter(|family| family.planes.layer == planes.layer) {
            let (kind, unsure) = (family.planes.kind, board & !family.judging.sure_ends?);
            let is_usual = |own: &Ends| own.captures && Some(&own.open) == ends && !unsure.any();
            let cannot_collide =
                |SetwiseStep { ends, .. }: &SetwiseStep| ends.captures || ends.open.avoids(planes.occupied);
            match &family.generator {
                Generator::Leaps(table, own) if is_usual(own) => census.leapers.push((kind, table.clone())),
                Generator::Slides(rays, own) if is_usual(own) => {
                    census.crosses.extend(rays.crosses.iter().map(|cross| (kind, cross.clone())))
                }
                Generator::Setwise(steps) if steps.iter().all(cannot_collide) => {
                    census.strides.extend(steps.iter().map(|step| (kind, step.clone())));
                    let starts =
                        steps.iter().map(|step| (step.ends.open.mask & unsure).shifted(-step.distance));
                    let awkward = starts.fold(SquareSet::EMPTY, |all, starts| all | starts);
                    census.awkward.extend(awkward.any().then_some((kind, awkward)));
                }
                _ => continue,
            }
            census.covered.push(family.id);
            census.counts_royal &= !wards.may_include(self, family.sort?)
                || family.judging.must_be_safe && matches!(family.generator, Generator::Leaps(..));
        }
        census.others =
            families.iter().copied().filter(|id| census.covered.binary_search(id).is_err()).collect();
        (!census.covered.is_empty()).then_some(census)
    }
}
