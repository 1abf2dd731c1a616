//! Evaluates sets, conditions and numbers.

use smallvec::SmallVec;

use super::machine::{At, Link, Machine};
use super::state::{State, from_number, to_number};
use crate::board::Bits;
use crate::engine::compiled::code::{Cards, Cond, Nested, Num, Operand, Register, Set};
use crate::engine::compiled::layout::Layout;
use crate::engine::compiled::square_filter::{Side, SquareFilter};
use crate::rules::PIECE;

/// Sets, conditions and numbers, for the forms that all three can take.
pub trait Code: Sized {
    /// The result, in the form in which a register holds it.
    fn bits<B: Bits, const N: usize>(&self, machine: &mut Machine<B, N>, at: At<B, N>) -> B;
}

impl Code for Set {
    #[inline(always)]
    fn bits<B: Bits, const N: usize>(&self, machine: &mut Machine<B, N>, at: At<B, N>) -> B {
        machine.set(self, at)
    }
}

impl Code for Cond {
    #[inline(always)]
    fn bits<B: Bits, const N: usize>(&self, machine: &mut Machine<B, N>, at: At<B, N>) -> B {
        from_number(machine.cond(self, at).into())
    }
}

impl Code for Num {
    fn bits<B: Bits, const N: usize>(&self, machine: &mut Machine<B, N>, at: At<B, N>) -> B {
        from_number(machine.num(self, at))
    }
}

impl Code for Operand {
    fn bits<B: Bits, const N: usize>(&self, machine: &mut Machine<B, N>, at: At<B, N>) -> B {
        match self {
            Self::Set(set) => set.bits(machine, at),
            Self::Cond(cond) => cond.bits(machine, at),
            Self::Num(num) => num.bits(machine, at),
        }
    }
}

impl<B: Bits, const N: usize> Machine<'_, B, N> {
    #[inline(always)]
    pub fn set(&mut self, set: &Set, at: At<B, N>) -> B {
        self.simple_set(set, at).unwrap_or_else(|| self.compound_set(set, at))
    }

    #[inline(always)]
    fn simple_set(&self, set: &Set, at: At<B, N>) -> Option<B> {
        Some(match set {
            Set::Constant(squares) => B::narrow(squares),
            Set::Plane(plane) => at.state.planes[*plane],
            Set::Outside(plane) => self.board & !at.state.planes[*plane],
            Set::Both(one, other) => at.state.planes[*one] & at.state.planes[*other],
            Set::Square(register) | Set::Register(register) => self.read(*register),
            _ => return None,
        })
    }

    #[inline(always)]
    pub fn filtered(&mut self, filter: &SquareFilter, state: &State<B, N>) -> B {
        self.filtered_among(!B::EMPTY, filter, state)
    }

    #[inline(always)]
    pub fn filtered_among(&mut self, squares: B, filter: &SquareFilter, state: &State<B, N>) -> B {
        let mut squares =
            squares & B::narrow(&filter.mask) & state.on(filter.sides[0]) & state.on(filter.sides[1]);
        if !filter.has_more || !squares.any() {
            return squares;
        }
        for &[one, other] in &filter.tests {
            squares = squares & (state.on(one.0).turned(one.1) | state.on(other.0).turned(other.1));
            if !squares.any() {
                return squares;
            }
        }
        if filter.rest.is_empty() { squares } else { self.filter_rest(&filter.rest, squares, state) }
    }

    #[inline(never)]
    fn filter_rest(&mut self, rest: &[(Set, i16)], squares: B, state: &State<B, N>) -> B {
        self.fuel.charge(rest.len());
        rest.iter().fold(squares, |squares, (set, distance)| match set {
            _ if !squares.any() => squares,
            Set::Memo(index) => squares & self.memo(*index, state).turned(*distance),
            _ => squares & self.set(set, At::new(state)).turned(*distance),
        })
    }

    /// Most are two simple sets that meet, and for those this needs no room on the stack.
    #[inline(never)]
    pub fn compound_set(&mut self, set: &Set, at: At<B, N>) -> B {
        if let Set::And(parts) = set
            && let [one, other] = &parts[..]
            && let Some(one) = self.simple_set(one, at)
            && let Some(other) = self.simple_set(other, at)
        {
            return one & other;
        }
        self.joined_set(set, at)
    }

    #[inline(never)]
    fn joined_set(&mut self, set: &Set, at: At<B, N>) -> B {
        match set {
            Set::And(parts) => {
                self.fuel.charge(parts.len());
                let mut all = self.board;
                for part in parts {
                    all = all & self.set(part, at);
                    if !all.any() {
                        break;
                    }
                }
                all
            }
            Set::Or(parts) => {
                self.fuel.charge(parts.len());
                parts.iter().fold(B::EMPTY, |all, part| all | self.set(part, at))
            }
            Set::Not(inner) => self.board & !self.set(inner, at),
            Set::OfMove(register, part) => {
                let played = at.played(*register);
                self.fuel.charge(2 + played.events.len());
                self.part_of(played, *part)
            }
            _ => self.rare_set(set, at),
        }
    }

    #[inline(never)]
    fn rare_set(&mut self, set: &Set, at: At<B, N>) -> B {
        self.fuel.charge(2);
        match set {
            Set::Shift(inner, shifts) => {
                self.fuel.charge(shifts.len() * Self::WORDS);
                let starts = self.set(inner, at);
                shifts.iter().fold(B::EMPTY, |all, shift| all | shift.apply(starts))
            }
            Set::Ray(parts, shifts) => {
                self.fuel.charge(shifts.len() * Self::SLIDING);
                let (starts, through) = (self.set(&parts[0], at), self.set(&parts[1], at));
                shifts.iter().fold(B::EMPTY, |all, shift| all | shift.slide(starts, through))
            }
            Set::Group(parts, shifts) => {
                let within = self.set(&parts[1], at);
                let (mut group, mut edge) = (B::EMPTY, self.set(&parts[0], at) & within);
                while edge.any() {
                    self.fuel.charge(shifts.len() * Self::WORDS);
                    group = group | edge;
                    edge =
                        shifts.iter().fold(B::EMPTY, |all, shift| all | shift.apply(edge)) & within & !group;
                }
                group
            }
            Set::Row(number, rows) => {
                let index =
                    usize::try_from(self.num(number, at)).ok().and_then(|number| number.checked_sub(1));
                index.and_then(|index| rows.get(index)).map_or(B::EMPTY, B::narrow)
            }
            Set::Approaches(targets, ways) => {
                let targets = self.set(targets, at);
                self.approaches(targets, ways, at.state)
            }
            Set::Memo(index) => self.memo(*index, at.state),
            Set::Nested(nested) => self.nested(nested, at),
            simple => self.set(simple, at),
        }
    }

    #[inline(always)]
    pub fn cond(&mut self, cond: &Cond, at: At<B, N>) -> bool {
        self.fuel.charge(1);
        match cond {
            Cond::Constant(truth) => *truth,
            Cond::Any(set) => self.set(set, at).any(),
            Cond::Bit(plane, bits) => at.state.word(*plane) & bits != 0,
            Cond::Is(plane, value) => to_number(at.state.planes[*plane]) == *value,
            _ => self.compound_cond(cond, at),
        }
    }

    #[inline(never)]
    fn compound_cond(&mut self, cond: &Cond, at: At<B, N>) -> bool {
        match cond {
            Cond::Passes(filter) => self.filtered(filter, at.state).any(),
            Cond::Not(inner) => !self.cond(inner, at),
            Cond::And(parts) => parts.iter().all(|part| self.cond(part, at)),
            Cond::Or(parts) => parts.iter().any(|part| self.cond(part, at)),
            Cond::Compare(comparison, numbers) => {
                comparison.apply(self.num(&numbers[0], at), self.num(&numbers[1], at))
            }
            Cond::Within(sets) => {
                let inner = self.set(&sets[0], at);
                inner.any() && inner & self.set(&sets[1], at) == inner
            }
            Cond::Filled(plane, rows) => {
                self.fuel.charge(rows.len() / 2);
                let gaps = !at.state.planes[*plane];
                rows.iter().any(|(row, rest)| !(B::narrow(row) & gaps).any() && self.cond(rest, at))
            }
            Cond::Attacked(targets, threats) => self.attacked(targets, threats, at),
            Cond::Nested(nested) => self.nested(nested, at).any(),
            _ => self.rare_cond(cond, at),
        }
    }

    #[inline(never)]
    fn rare_cond(&mut self, cond: &Cond, at: At<B, N>) -> bool {
        match cond {
            Cond::Register(register) => self.read(*register).any(),
            Cond::Equal(sets) => self.set(&sets[0], at) == self.set(&sets[1], at),
            Cond::Exists(search) => self.search(search, at, 1) > 0,
            Cond::ToMove(player) => at.state.actor == *player,
            Cond::Decided => self.is_decided(at.state),
            Cond::IsClass(register, class) => {
                self.rules.families[at.played(*register).step.family].class == Some(*class)
            }
            Cond::IsAmong(register, families) => families[at.played(*register).step.family],
            Cond::Holds(cards, card) => {
                let card = self.num(card, at);
                self.cards(at.state, *cards).into_iter().any(|held| i32::from(held) == card)
            }
            Cond::EndsTurn(register) => !at.played(*register).continues_turn,
            Cond::Bore(tag) => self.lost_tags.contains(&(to_number(self.read(PIECE)) as usize, *tag)),
            Cond::Add(total, term) => {
                let sum = self.num(term, at).saturating_add(to_number(self.read(*total)));
                self.write(*total, from_number(sum));
                true
            }
            Cond::Probe(probe) => self.probe(probe, at),
            Cond::Suppose { mover, effects, test, rule } => self
                .hypothetically(*rule, |machine| machine.suppose(*mover, effects, test, *rule, at))
                .unwrap_or(false),
            common => self.cond(common, at),
        }
    }

    #[inline(always)]
    pub fn num(&mut self, num: &Num, at: At<B, N>) -> i32 {
        self.fuel.charge(1);
        match num {
            Num::Constant(number) => *number,
            Num::Counter(plane) => to_number(at.state.planes[*plane]),
            _ => self.compound_num(num, at),
        }
    }

    #[inline(never)]
    fn compound_num(&mut self, num: &Num, at: At<B, N>) -> i32 {
        match num {
            Num::Constant(_) | Num::Counter(_) => self.num(num, at),
            Num::Register(register) => to_number(self.read(*register)),
            Num::Byte(cell) => at.state.held(*cell).into(),
            Num::Size(Cards::Cell(cell)) => at.state.size(&self.plan.layout, *cell) as i32,
            Num::Size(cards) => self.cards(at.state, *cards).len() as i32,
            Num::Lookup(table, index) => table.get(self.num(index, at) as usize).copied().unwrap_or(0),
            Num::Clock => at.state.clock,
            Num::MoveNumber => at.state.move_number,
            Num::Occurrences => self.occurrences,
            Num::Count(set) => self.set(set, at).count() as i32,
            Num::Buried(layer, sorts, set) => {
                let planes = &self.plan.layout.layers[*layer];
                let (squares, Some(towers)) =
                    (self.set(set, at) & at.state.planes[planes.occupied], &planes.towers)
                else {
                    return 0;
                };
                self.fuel.charge(squares.count() as usize * towers.digits);
                let below = squares.squares().flat_map(|square| at.state.below(towers, square));
                below.filter(|sort| sorts >> sort.index() & 1 == 1).count() as i32
            }
            Num::Truth(cond) => self.cond(cond, at).into(),
            Num::Sum(parts) => parts.iter().map(|part| self.num(part, at)).fold(0, i32::saturating_add),
            Num::Arithmetic(arithmetic, numbers) => {
                arithmetic.apply(self.num(&numbers[0], at), self.num(&numbers[1], at))
            }
            Num::Tally(search) => self.search(search, at, i32::MAX),
            Num::Total(search, total) => {
                self.write(*total, B::EMPTY);
                self.search(search, at, i32::MAX);
                to_number(self.read(*total))
            }
            Num::Nested(nested) => to_number(self.nested(nested, at)),
        }
    }

    pub fn bind(&mut self, bindings: &[(Register, Operand)], at: At<B, N>) {
        self.fuel.charge(bindings.len());
        for (register, operand) in bindings {
            let value = operand.bits(self, at);
            self.write(*register, value);
        }
    }

    #[inline(never)]
    fn nested<T: Code>(&mut self, nested: &Nested<T>, at: At<B, N>) -> B {
        match nested {
            Nested::If(condition, then, otherwise) => {
                if self.cond(condition, at) { then } else { otherwise }.bits(self, at)
            }
            Nested::Let(bindings, body) => {
                self.bind(bindings, at);
                body.bits(self, at)
            }
            Nested::Across(body) => self.elsewhere(body, at, |state, layout| state.turn(layout, 1)),
            Nested::Recall(memory, body) => {
                self.elsewhere(body, at, |state, layout| _ = state.restore(layout, *memory))
            }
            Nested::After { chosen, body, rule } => {
                let after = At { state: &at.played(*chosen).state, moves: at.moves };
                self.hypothetically(*rule, |machine| body.bits(machine, after)).unwrap_or(B::EMPTY)
            }
            Nested::Call { function, arguments, moves } => {
                let (rule, body) = &self.plan.functions[*function];
                let call = |machine: &mut Self| machine.call(body, arguments, moves, at);
                self.deeper(*rule, call).unwrap_or(B::EMPTY)
            }
        }
    }

    fn call(
        &mut self,
        body: &Operand,
        arguments: &[(Register, Operand)],
        moves: &[(Register, Register)],
        at: At<B, N>,
    ) -> B {
        if arguments.is_empty() && moves.is_empty() {
            return self.framed(|machine| body.bits(machine, At::new(at.state)));
        }
        self.fuel.charge(arguments.len() + moves.len());
        let values: SmallVec<[B; 4]> = arguments.iter().map(|(_, operand)| operand.bits(self, at)).collect();
        self.framed(|machine| {
            arguments.iter().zip(values).for_each(|((register, _), value)| machine.write(*register, value));
            machine.pass_moves(moves, at, At::new(at.state), body)
        })
    }

    #[inline(never)]
    fn elsewhere<T: Code>(
        &mut self,
        body: &T,
        at: At<B, N>,
        go: impl FnOnce(&mut State<B, N>, &Layout),
    ) -> B {
        self.fuel.charge(at.state.units() * 3);
        let mut state = at.state.clone();
        go(&mut state, &self.plan.layout);
        crate::stack::with_room(|| body.bits(self, At { state: &state, moves: at.moves }))
    }

    fn pass_moves(
        &mut self,
        moves: &[(Register, Register)],
        caller: At<B, N>,
        callee: At<B, N>,
        body: &Operand,
    ) -> B {
        let Some((&(register, given), rest)) = moves.split_first() else { return body.bits(self, callee) };
        let link = Link { register, played: caller.played(given), outer: callee.moves };
        self.pass_moves(rest, caller, callee.with(&link), body)
    }
}

impl<B: Bits, const N: usize> State<B, N> {
    #[inline(always)]
    fn on(&self, side: Side) -> B {
        self.planes[usize::from(side.plane)] ^ B::splat(side.flip)
    }
}
