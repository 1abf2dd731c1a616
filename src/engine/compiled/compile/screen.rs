//! Works out, for each family, which of its moves have to be made to be judged.

use index_vec::IndexVec;

use super::reading::Watch;
use super::sieve::{Context, Sieve, Supposing};
use super::special::{Concern, Scan};
use super::{Compiler, roll::note_sure_moves, suspects::Suspects, ward::Wards};
use crate::engine::compiled::code::{Cond, Operand, Register, Set};
use crate::engine::compiled::judging::{Ban, Between, Judging, Screen, Sifting};
use crate::engine::compiled::plan::{FamilyPlan, PlayerPlan};
use crate::rules::{FamilyId, PlayerId, RuleId};

pub struct Screening<'a> {
    pub(super) compiler: &'a Compiler<'a>,
    pub functions: &'a [(RuleId, Operand)],
    /// The plan's sets that are worked out at most once for a position.
    pub memos: &'a mut Vec<Set>,
    pub mover: PlayerId,
}

/// The moves of a family that one ban or duty may strike, and those that it may spare.
struct Sifted {
    ban: usize,
    may_strike: Suspects,
    may_spare: Suspects,
}

impl<'a> Screening<'a> {
    pub fn screen(&mut self, plan: &mut PlayerPlan) {
        let (sets, mut wards, nothing) = (self.compiler.sets, Wards::new(self.mover), Watch::default());
        let mut all_sifted = Vec::new();
        for family in plan.families.indices() {
            // With cards, whatever ends an action may take it back.
            let has_ordinary_moves = plan.families[family].sort.is_some()
                && (self.compiler.rules.cards.is_empty()
                    || !self.scan(plan, family, Concern::Anything(&nothing)).closing_is_special());
            let tested = plan
                .bans_and_duties()
                .enumerate()
                .filter(|(_, ban)| ban.screens.get(family) == Some(&Screen::Tests));
            let sift = |(index, ban): (usize, &Ban)| {
                let supposing = if index < plan.bans.len() { Supposing::Safety } else { Supposing::Nothing };
                let may_strike =
                    self.sift(plan, family, Context::Test(&mut wards, supposing), &ban.test, true);
                let may_spare =
                    self.sift(plan, family, Context::Test(&mut wards, Supposing::Nothing), &ban.test, false);
                Sifted { ban: index, may_strike, may_spare }
            };
            all_sifted.push(has_ordinary_moves.then(|| tested.map(sift).collect::<Vec<_>>()));
        }
        plan.safety = wards.safety(self.compiler);
        for (family, sifted) in plan.families.indices().zip(all_sifted) {
            let choosing = self.scan(plan, family, Concern::Choices).special_moves(false, None).0;
            let judging = match &sifted {
                Some(sifted) => self.judging(plan, family, &mut wards, sifted),
                None => Judging { special: self.filters(&sets.every_move()), ..Judging::default() },
            };
            let is_all_ordinary =
                judging.special.is_empty() && !judging.takes_along && judging.second_piece.is_none();
            plan.families[family].judging = Judging { choosing: self.filters(&choosing), ..judging };
            for Sifted { ban, may_strike, may_spare } in sifted.into_iter().flatten() {
                let is_duty = ban >= plan.bans.len();
                let Some(ban) = plan.bans_and_duties_mut().nth(ban) else { continue };
                ban.screens[family] = match u16::try_from(ban.siftings.len()) {
                    _ if is_all_ordinary && may_spare.is_none() => Screen::Strikes,
                    _ if is_all_ordinary && may_strike.is_none() && (is_duty || wards.tests.is_empty()) => {
                        Screen::Spares
                    }
                    Ok(index) if !sets.is_every_move(&may_strike) || !sets.is_every_move(&may_spare) => {
                        ban.siftings.push(Sifting {
                            may_strike: self.filters(&may_strike),
                            may_spare: self.filters(&may_spare),
                        });
                        Screen::Sifts(index)
                    }
                    _ => Screen::Tests,
                };
            }
        }
        plan.closing_chooses = plan
            .families
            .indices()
            .next()
            .is_some_and(|any| self.scan(plan, any, Concern::Choices).closing_is_special());
        note_sure_moves(plan);
        plan.rolls = self.compiler.rolls(plan, &wards);
    }

    fn scan<'s>(&self, plan: &'s PlayerPlan, family: FamilyId, concern: Concern<'s>) -> Scan<'s>
    where
        'a: 's,
    {
        let &Self { compiler, functions, mover, .. } = self;
        Scan { compiler, functions, mover, plan, family: &plan.families[family], concern }
    }

    fn sift(
        &self,
        plan: &PlayerPlan,
        family: FamilyId,
        context: Context,
        test: &Cond,
        truth: bool,
    ) -> Suspects {
        Sieve::new(self.compiler, self.functions, &plan.families[family], context)
            .moves_for_which(test, truth)
    }

    /// For a search among a player's candidates: those of each family that have to be made.
    pub fn worth_making(
        &self,
        plan: &PlayerPlan,
        subject: Register,
        test: &Cond,
    ) -> IndexVec<FamilyId, Vec<Between>> {
        let (compiler, sets, mut wards) = (self.compiler, self.compiler.sets, Wards::new(self.mover));
        let worth_making = |family: &FamilyPlan| {
            let mut passing = sets.every_move();
            if family.sort.is_some() {
                let context = Context::Test(&mut wards, Supposing::Nothing);
                passing = Sieve::new(compiler, self.functions, family, context)
                    .about(subject)
                    .moves_for_which(test, true);
            }
            let (special, _) =
                self.scan(plan, family.id, Concern::Anything(&passing.watch)).special_moves(false, None);
            sets.either(passing, special).filters(|set| compiler.filter_or_anywhere(set))
        };
        plan.families.iter().map(worth_making).collect()
    }

    fn judging(&mut self, plan: &PlayerPlan, id: FamilyId, wards: &mut Wards, sifted: &[Sifted]) -> Judging {
        let (compiler, family, mut watch) = (self.compiler, &plan.families[id], Watch::default());
        for Sifted { may_strike, may_spare, .. } in sifted {
            [may_strike, may_spare].iter().for_each(|suspects| watch.add(&suspects.watch));
        }
        let lasting = || plan.bans.iter().filter(|ban| ban.is_lasting() && ban.screen(id) == Screen::Tests);
        let must_be_safe = wards.are_exact()
            && (0..wards.tests.len()).all(|ward| {
                lasting().any(|ban| {
                    let spared = self.sift(
                        plan,
                        id,
                        Context::Test(wards, Supposing::AttackOn(ward)),
                        &ban.test,
                        false,
                    );
                    spared.is_none() && spared.watch == Watch::default()
                })
            });
        let layer = family.sort.map(|sort| compiler.rules.layer_of(sort));
        let (is_on_royal_layer, is_drop) = (layer == wards.layer, family.pocket.is_some());
        // The pins can answer for a further piece of their layer, but the sieve cannot.
        let pinned_layer = wards.layer.filter(|&layer| {
            wards.are_only_shielded() && !watch.has_any(compiler.layout.layers[layer].all())
        });
        watch.add(&wards.watch);
        let scan = self.scan(plan, id, Concern::Anything(&watch));
        let second_piece = scan.second_piece().filter(|_| pinned_layer.is_some() && is_on_royal_layer);
        let passengers = pinned_layer.filter(|_| !is_on_royal_layer && !is_drop);
        let (mut special, takes_along) = scan.special_moves(second_piece.is_some(), passengers);
        if is_drop && family.sort.is_some_and(|sort| wards.may_include(compiler, sort)) {
            special = compiler.sets.every_move();
        }
        let is_judged_by_step = self.is_judged_by_step(plan, id, watch, &special);
        let ends = Set::Constant(family.generator.ends() & compiler.rules.board.squares);
        special
            .terms
            .retain(|term| compiler.sets.and([term.destinations.clone(), ends.clone()]) != Set::EMPTY);
        Judging {
            special: self.filters(&special),
            is_judged_by_step: is_judged_by_step && !takes_along && second_piece.is_none(),
            is_on_royal_layer,
            must_be_safe,
            takes_along,
            second_piece,
            ..Judging::default()
        }
    }

    /// Whether the effects of its ordinary moves change nothing that a ban or a duty reads.
    fn is_judged_by_step(
        &self,
        plan: &PlayerPlan,
        family: FamilyId,
        mut watch: Watch,
        special: &Suspects,
    ) -> bool {
        let watched = watch.clone();
        for ban in plan.bans_and_duties().filter(|ban| ban.screen(family) != Screen::Spares) {
            let reading = self.compiler.reading(&ban.test);
            if reading.is_opaque || reading.is_restless {
                return false;
            }
            watch.add(&reading.watch);
        }
        watch == watched
            || self.scan(plan, family, Concern::Anything(&watch)).special_moves(false, None).0.terms
                == special.terms
    }

    fn filters(&mut self, suspects: &Suspects) -> Vec<Between> {
        suspects.filters(|set| {
            let mut filter = self.compiler.filter_or_anywhere(set);
            filter.rest.iter_mut().for_each(|(costly, _)| self.memoise(costly));
            filter
        })
    }

    /// So that families share what they have in common, the parts of a set become memos too.
    fn memoise(&mut self, costly: &mut Set) {
        if let Set::And(parts) | Set::Or(parts) = costly {
            parts.iter_mut().filter(|part| !part.is_pointwise()).for_each(|part| self.memoise(part));
        }
        let is_sought = self.compiler.may_analyse(self.memos.len());
        let known = self.memos.iter().take_while(|_| is_sought).position(|known| known == costly);
        let memo = std::mem::replace(costly, Set::Memo(known.unwrap_or(self.memos.len())));
        self.memos.extend(known.is_none().then_some(memo));
    }
}
