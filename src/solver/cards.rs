//! Zones, memories, and rules that come into force and lapse, as circuits.

use super::encoder::{Encoder, Scope};
use super::state::{Contents, Pile, Slot};
use super::{circuit::Bit, number::Number, sets::Members, world::World};
use crate::rules::{self, CardId, Comparison, Effect, Expr, Keeping, PlayerId};

impl<'r> Encoder<'r> {
    pub fn card(&self, card: &'r Expr, scope: &Scope<'r>) -> Members<CardId> {
        let number = self.number(card, scope);
        let cards = scope.side.rules.cards.indices();
        let cards = cards.filter(|&card| number.known().is_none_or(|known| known == card.index() as i128));
        Members::gather(&self.circuit, cards.map(|card| (card, self.equals(&number, card.index() as i32))))
    }

    /// The member as a number; 0 if there is none.
    pub fn as_number<T: Copy + Ord + Into<usize>>(&self, card: &Members<T>) -> Number {
        let width = card.iter().last().map_or(0, |(highest, _)| usize::BITS - highest.into().leading_zeros());
        let digit = |place| card.any(&self.circuit, |card| (card.into() >> place & 1 == 1).into());
        Number::binary(&(0..width).map(digit).collect::<Vec<_>>(), false)
    }

    fn cell(&self, pile: &'r rules::Pile, scope: &Scope<'r>) -> Members<usize> {
        let zone = &scope.side.rules.zones[pile.zone.expect("the checker lets only zones through here")];
        let seat =
            pile.player.as_ref().map_or(Members::only(PlayerId::FIRST), |player| self.player(player, scope));
        seat.map(&self.circuit, |seat| zone.cells.start + seat.index())
    }

    pub fn pile(&self, pile: &'r rules::Pile, scope: &Scope<'r>) -> Pile {
        let (circuit, table) = (&self.circuit, scope.state.table());
        if pile.zone.is_some() {
            let cell = self.cell(pile, scope);
            return cell
                .iter()
                .flat_map(|(cell, is_it)| {
                    table.zones[cell].iter().map(move |slot| slot.provided(circuit, is_it))
                })
                .collect();
        }
        let holder = pile.player.as_ref().map(|player| self.player(player, scope));
        let is_held = |slot: &Slot| {
            holder.as_ref().map_or(Bit::TRUE, |holder| holder.any(circuit, |player| slot.holder.has(player)))
        };
        table.contents.in_force.iter().map(|slot| slot.provided(circuit, is_held(slot))).collect()
    }

    pub fn size(&self, pile: &[Slot]) -> Number {
        Number::count(pile.iter().map(|slot| slot.card.some(&self.circuit)))
    }

    pub fn recency(&self, in_force: &Pile, card: CardId) -> Number {
        let slots =
            Members::gather(&self.circuit, in_force.iter().map(|slot| slot.card.has(card)).enumerate());
        self.number_by(&slots, |index| self.size(&in_force[..=index]))
    }
}

impl<'r> World<'_, 'r> {
    pub fn card_effect(&mut self, effect: &'r Effect, guard: Bit, scope: &Scope<'r>) {
        let (encoder, circuit, rules) = (self.encoder, self.circuit, self.rules);
        match effect {
            Effect::Send { card, from, to } => {
                let card = encoder.card(card, scope);
                let is_it = |slot: &Slot| card.any(circuit, |card| slot.card.has(card));
                self.transfer([from, to], guard, scope, |earlier, slot| {
                    circuit.and(is_it(slot), !circuit.any(earlier.iter().map(is_it)))
                });
            }
            Effect::Deal { count, from, to } => {
                let count = encoder.number(count, scope);
                self.transfer([from, to], guard, scope, |earlier, _| {
                    encoder.compare(Comparison::Less, &encoder.size(earlier), &count)
                });
            }
            Effect::Shuffle(zone) => {
                for (cell, is_it) in encoder.cell(zone, scope).provided(circuit, guard).iter() {
                    let mut left: Pile = self.state.table().zones[cell].clone();
                    let mut shuffled = Pile::new();
                    for _ in (0..left.len()).take_while(|_| encoder.afford(1)) {
                        let offered =
                            left.iter().map(|slot| circuit.and(is_it, slot.card.some(circuit))).enumerate();
                        let drawn = self.drawn(&Members::gather(circuit, offered), scope);
                        let cards = drawn.iter().map(|(index, bit)| left[index].card.provided(circuit, bit));
                        let cards: Vec<_> = cards.collect();
                        shuffled
                            .push(Slot::of(Members::gather(circuit, cards.iter().flat_map(Members::iter))));
                        drawn
                            .iter()
                            .for_each(|(index, bit)| left[index] = left[index].provided(circuit, !bit));
                    }
                    // Where it is shuffled no card is left, and elsewhere none is drawn.
                    let joined = |(left, drawn): (Slot, Slot)| {
                        Slot::of(Members::select(circuit, is_it, &drawn.card, &left.card))
                    };
                    self.state.table_mut().zones[cell] = left.into_iter().zip(shuffled).map(joined).collect();
                }
            }
            &Effect::Enact(card, ref holder) => {
                let (holder, turns) =
                    (encoder.player(holder, scope), i32::from(rules.cards[card].lasts.unwrap_or(0)).into());
                self.repeal(card, guard, scope);
                self.withdraw(card, guard);
                self.contents().in_force.push(Slot {
                    card: Members::only(card).provided(circuit, guard),
                    holder,
                    turns,
                });
            }
            Effect::Repeal(card) => {
                encoder
                    .card(card, scope)
                    .iter()
                    .for_each(|(card, is_it)| self.repeal(card, circuit.and(guard, is_it), scope));
            }
            Effect::CountDown => {
                let mut spent = Vec::new();
                for slot in &mut self.contents().in_force {
                    spent.push(
                        slot.card.provided(circuit, circuit.and(guard, encoder.equals(&slot.turns, 1))),
                    );
                    let counts = circuit.and(guard, encoder.at_least(&slot.turns, 2));
                    slot.turns = slot.turns.minus(&Number::count([counts]));
                }
                spent
                    .iter()
                    .flat_map(Members::iter)
                    .for_each(|(card, is_spent)| self.repeal(card, is_spent, scope));
            }
            &Effect::Memory(Keeping::Remember, memory) => {
                self.local.remembers[memory] = circuit.or(self.local.remembers[memory], guard);
            }
            &Effect::Memory(Keeping::Forget, memory) => {
                self.local.remembers[memory] = circuit.and(self.local.remembers[memory], !guard);
                let (is_held, _) = &mut self.state.table_mut().memories[memory];
                *is_held = circuit.and(*is_held, !guard);
            }
            &Effect::Memory(Keeping::Restore, memory) => {
                let (is_held, kept) = &scope.state.table().memories[memory];
                self.require(circuit.implies(guard, *is_held));
                *self.contents() = Contents::select(circuit, guard, kept, scope.state.contents());
                self.local.clock_resets = vec![circuit.and(self.resets_clock(), !guard)];
                self.local
                    .strays
                    .iter_mut()
                    .for_each(|(_, place, _)| *place = place.provided(circuit, !guard));
            }
            _ => unreachable!("`effect` deals with the rest"),
        }
    }

    /// Takes the cards that `goes` picks, given those above them, to the bottom of another zone.
    fn transfer(
        &mut self,
        zones: [&'r rules::Pile; 2],
        guard: Bit,
        scope: &Scope<'r>,
        goes: impl Fn(&[Slot], &Slot) -> Bit,
    ) {
        let (circuit, mut taken) = (self.circuit, Pile::new());
        let [from, to] = zones.map(|zone| self.encoder.cell(zone, scope));
        let zones = &mut self.state.table_mut().zones;
        for (cell, is_it) in from.provided(circuit, guard).iter() {
            let pile = std::mem::take(&mut zones[cell]);
            for (index, slot) in pile.iter().enumerate().take_while(|_| self.encoder.afford(pile.len())) {
                let is_taken = circuit.and(is_it, goes(&pile[..index], slot));
                taken.push(slot.provided(circuit, is_taken));
                zones[cell].extend(Some(slot.provided(circuit, !is_taken)).filter(|slot| !slot.is_gap()));
            }
        }
        for (cell, is_it) in to.iter() {
            zones[cell]
                .extend(taken.iter().map(|slot| slot.provided(circuit, is_it)).filter(|slot| !slot.is_gap()));
        }
    }

    /// Takes a card out of force, and gives who held it, if anybody did.
    fn withdraw(&mut self, card: CardId, guard: Bit) -> Members<PlayerId> {
        let (circuit, mut holders) = (self.circuit, Vec::new());
        for slot in &mut self.contents().in_force {
            holders.extend(slot.holder.provided(circuit, circuit.and(guard, slot.card.has(card))).iter());
            let kept = slot.card.iter();
            let kept = kept.map(|(own, bit)| (own, if own == card { circuit.and(bit, !guard) } else { bit }));
            slot.card = Members::gather(circuit, kept);
        }
        Members::gather(circuit, holders)
    }

    fn repeal(&mut self, card: CardId, guard: Bit, scope: &Scope<'r>) {
        let scope = &scope.fresh(scope.mover, self.rules.cards[card].rule);
        self.generation += 1;
        for (holder, lapses) in self.withdraw(card, guard).iter() {
            self.trigger(|trigger| trigger.lapsing == Some((card, holder)), lapses, scope);
        }
        self.generation -= 1;
    }
}
