//! The meaning of zones, memories, and rules that come into force and lapse.

use super::value::{Scope, View};
use super::world::World;
use super::{Outcome, Run};
use crate::engine::position::{Enactment, Setup};
use crate::engine::{fact::Fact, fault::Fault};
use crate::rules::{CardId, Effect, Held, Keeping, Occasion, Pile, PlayerId, Rules};

/// One board after the triggers on the beginning of the game, with the first of any choices that they offer.
pub fn begin(rules: &Rules, setup: &Setup) -> Result<Setup, Fault> {
    Run::about(rules, setup, |run| {
        let worlds = run.announce(Occasion::GameBegins, vec![World::new(setup)], setup.actor, |_| true)?;
        Ok(worlds
            .into_iter()
            .min_by(|one, other| one.choices.cmp(&other.choices))
            .map_or_else(|| setup.clone(), |world| world.setup))
    })
}

impl Run<'_> {
    fn owner(&mut self, pile: &Pile, view: View) -> Outcome<Option<PlayerId>> {
        pile.player.as_ref().map(|player| self.player(player, view)).transpose()
    }

    fn cell(&mut self, pile: &Pile, view: View) -> Outcome<usize> {
        let zone = pile.zone.expect("the checker lets only zones through here");
        Ok(self.rules.zones[zone].cells.start + self.owner(pile, view)?.map_or(0, PlayerId::index))
    }

    pub(super) fn cards(&mut self, pile: &Pile, view: View) -> Outcome<Vec<Held>> {
        if pile.zone.is_some() {
            return Ok(view.setup.zones[self.cell(pile, view)?].clone());
        }
        let owner = self.owner(pile, view)?;
        let held = view.setup.in_force.iter().filter(|it| owner.is_none_or(|owner| owner == it.holder));
        Ok(held.map(|it| it.card.held()).collect())
    }

    pub(super) fn card_effect(
        &mut self,
        effect: &Effect,
        mut world: World,
        scope: Scope,
    ) -> Outcome<Vec<World>> {
        let view = scope.on(&world.setup);
        match effect {
            Effect::Send { card, from, to } => {
                let (card, from, to) =
                    (self.number(card, view)?, self.cell(from, view)?, self.cell(to, view)?);
                let zones = &mut world.setup.zones;
                if let Some(index) = zones[from].iter().position(|&held| i32::from(held) == card) {
                    let card = zones[from].remove(index);
                    zones[to].push(card);
                }
            }
            Effect::Deal { count, from, to } => {
                let (count, from, to) =
                    (self.number(count, view)?, self.cell(from, view)?, self.cell(to, view)?);
                let zones = &mut world.setup.zones;
                let count = usize::try_from(count).unwrap_or(0).min(zones[from].len());
                let dealt: Vec<_> = zones[from].drain(..count).collect();
                zones[to].extend(dealt);
            }
            Effect::Shuffle(zone) => {
                let cell = self.cell(zone, view)?;
                world.throw.shuffle(&mut world.setup.chance, &mut world.setup.zones[cell]);
            }
            Effect::Enact(card, holder) => {
                let (holder, turns) =
                    (self.player(holder, view)?, self.rules.cards[*card].lasts.unwrap_or(0));
                let mut worlds = self.repeal(*card, world, scope)?;
                for World { setup, .. } in &mut worlds {
                    setup.in_force.retain(|it| it.card != *card);
                    setup.in_force.push(Enactment { card: *card, holder, turns });
                }
                return Ok(worlds);
            }
            Effect::Repeal(card) => {
                let card = self.number(card, view)?;
                return self.repeal(CardId::new(card as usize), world, scope);
            }
            Effect::CountDown => {
                let spent: Vec<_> =
                    world.setup.in_force.iter().filter(|it| it.turns == 1).map(|it| it.card).collect();
                world.setup.in_force.iter_mut().filter(|it| it.turns > 1).for_each(|it| it.turns -= 1);
                return spent.into_iter().try_fold(vec![world], |worlds, card| {
                    self.in_each(worlds, scope.rule, |run, world| run.repeal(card, world, scope))
                });
            }
            &Effect::Memory(Keeping::Remember, memory) => world.remembers.push(memory),
            &Effect::Memory(Keeping::Forget, memory) => {
                world.remembers.retain(|&other| other != memory);
                world.setup.memories[memory] = None;
            }
            &Effect::Memory(Keeping::Restore, memory) => {
                let Some(kept) = world.setup.memories[memory].clone() else {
                    self.note_dead_end(&world, scope.rule, |_| Ok(Fact::Remembered(memory, false)))?;
                    return Ok(self.throw_again(world));
                };
                world.setup.restore(&kept);
                (world.resets_clock, world.restores) = (false, true);
                world.strays.clear();
            }
            _ => unreachable!("`effect` deals with the rest"),
        }
        Ok(vec![world])
    }

    fn repeal(&mut self, card: CardId, mut world: World, scope: Scope) -> Outcome<Vec<World>> {
        let Some(index) = world.setup.in_force.iter().position(|it| it.card == card) else {
            return Ok(vec![world]);
        };
        let (lapsing, rule) =
            (Some((card, world.setup.in_force.remove(index).holder)), self.rules.cards[card].rule);
        // What lapses may enact and repeal in its turn, so this counts as going deeper.
        self.hypothetically(rule, |run| {
            run.trigger(|trigger| trigger.lapsing == lapsing, vec![world], Scope::new(scope.mover, rule))
        })
    }
}
