//! Whole numbers as weighted sums of bits, so that what two of them share cancels before they are compared.

use std::{collections::BTreeMap, rc::Rc};

use super::circuit::{Bit, Circuit};
use super::encoder::{Encoder, Nature};
use crate::board::Square;
use crate::rules::{Arithmetic, Comparison};

/// Gains and losses that could both be many are first counted only this far.
const FEW: i128 = 2;
/// Sums with heavier terms are added in binary.
const HEAVIEST_IN_UNARY: i128 = 2;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Term {
    pub bit: Bit,
    pub weight: i128,
    /// Terms about one square are set off against each other first. Mostly nothing is left of them.
    pub square: Option<Square>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Number {
    constant: i128,
    /// In the order of their bits.
    terms: Rc<[Term]>,
    least: i128,
    most: i128,
}

impl From<i32> for Number {
    fn from(value: i32) -> Self {
        Self::sum(value.into(), [])
    }
}

impl Number {
    pub fn sum(mut constant: i128, terms: impl IntoIterator<Item = Term>) -> Self {
        let mut terms: Vec<_> = terms.into_iter().filter(|term| term.bit.is_possible()).collect();
        terms.sort_unstable_by_key(|term| (term.bit, term.square));
        terms.dedup_by(|later, kept| {
            kept.weight += if later.bit == kept.bit { later.weight } else { 0 };
            later.bit == kept.bit
        });
        constant += terms.iter().filter(|term| term.bit == Bit::TRUE).map(|term| term.weight).sum::<i128>();
        terms.retain(|term| term.bit != Bit::TRUE && term.weight != 0);
        let least = constant + terms.iter().map(|term| term.weight.min(0)).sum::<i128>();
        let most = constant + terms.iter().map(|term| term.weight.max(0)).sum::<i128>();
        Self { constant, terms: terms.into(), least, most }
    }

    /// How many of these are true.
    pub fn count(bits: impl IntoIterator<Item = Bit>) -> Self {
        Self::sum(0, bits.into_iter().map(|bit| Term { bit, weight: 1, square: None }))
    }

    /// From binary digits, the lowest first. If it `is_signed`, in two's complement.
    pub fn binary(digits: &[Bit], is_signed: bool) -> Self {
        let sign = |place: usize| -> i128 { if is_signed && place + 1 == digits.len() { -1 } else { 1 } };
        let term = |(place, &bit): (usize, _)| Term { bit, weight: sign(place) << place, square: None };
        Self::sum(0, digits.iter().enumerate().map(term))
    }

    pub fn known(&self) -> Option<i128> {
        (self.least == self.most).then_some(self.least)
    }

    pub fn value(&self, mut holds: impl FnMut(Bit) -> bool) -> i32 {
        let terms = self.terms.iter().filter(|term| holds(term.bit));
        (self.constant + terms.map(|term| term.weight).sum::<i128>()) as i32
    }

    fn within(self, least: i128, most: i128) -> Self {
        match (self.least.max(least), self.most.min(most)) {
            (least, most) if least == most => Self::sum(least, []),
            (least, most) => Self { least, most, ..self },
        }
    }

    /// With no limit on its size.
    pub fn plus(&self, other: &Self) -> Self {
        Self::sum(self.constant + other.constant, self.terms.iter().chain(&*other.terms).copied())
            .within(self.least + other.least, self.most + other.most)
    }

    pub fn minus(&self, other: &Self) -> Self {
        self.plus(&other.times(-1))
    }

    fn times(&self, factor: i128) -> Self {
        let ends = [self.least * factor, self.most * factor];
        let terms = self.terms.iter().map(|&term| Term { weight: term.weight * factor, ..term });
        Self::sum(self.constant * factor, terms).within(ends[0].min(ends[1]), ends[0].max(ends[1]))
    }

    /// `square` is the one that the condition is about, if it is about one.
    pub fn select(
        circuit: &Circuit,
        condition: Bit,
        then: &Self,
        otherwise: &Self,
        square: Option<Square>,
    ) -> Self {
        match condition {
            Bit::TRUE => return then.clone(),
            Bit::FALSE => return otherwise.clone(),
            _ => circuit.charge(then.terms.len() + otherwise.terms.len()),
        }
        let is_in = |number: &Self, term: &Term| {
            number
                .terms
                .binary_search_by_key(&term.bit, |own| own.bit)
                .is_ok_and(|at| number.terms[at] == *term)
        };
        let provided = |condition, term: &Term| Term {
            bit: circuit.and(condition, term.bit),
            square: term.square.or(square),
            ..*term
        };
        let own = then.terms.iter();
        let own = own.map(|term| if is_in(otherwise, term) { *term } else { provided(condition, term) });
        let others =
            otherwise.terms.iter().filter(|term| !is_in(then, term)).map(|term| provided(!condition, term));
        let step = Term { bit: condition, weight: then.constant - otherwise.constant, square };
        Self::sum(otherwise.constant, own.chain(others).chain([step]))
            .within(then.least.min(otherwise.least), then.most.max(otherwise.most))
    }

    /// In two's complement, with at least so many digits.
    fn digits(&self, circuit: &Circuit, least_width: usize) -> Vec<Bit> {
        let needed = 129 - self.most.max(!self.least).leading_zeros() as usize;
        let mut columns = vec![std::collections::VecDeque::new(); needed.max(least_width) + 1];
        let mut put = |bit, weight: i128| {
            let places = columns.iter_mut().enumerate().filter(|(place, _)| weight >> place & 1 == 1);
            places.for_each(|(_, column)| column.push_back(bit));
        };
        let mut constant = self.constant;
        for &Term { bit, weight, .. } in &*self.terms {
            constant += weight.min(0);
            put(if weight < 0 { !bit } else { bit }, weight.abs());
        }
        put(Bit::TRUE, constant);
        let digit = |place: usize| {
            while columns[place].len() > 1 {
                let [one, two, three] = [(); 3].map(|()| columns[place].pop_front().unwrap_or(Bit::FALSE));
                let differ = !circuit.same(one, two);
                columns[place].push_back(!circuit.same(differ, three));
                columns[place + 1].push_back(circuit.or(circuit.and(one, two), circuit.and(differ, three)));
            }
            columns[place].pop_front().unwrap_or(Bit::FALSE)
        };
        (0..needed.max(least_width)).map(digit).collect()
    }

    /// As the evaluators keep numbers: in 32 bits, and no further than those go.
    fn saturated(self, circuit: &Circuit) -> Self {
        if self.least >= i32::MIN.into() && self.most <= i32::MAX.into() {
            return self;
        }
        let digits = self.digits(circuit, 32);
        let sign = digits[digits.len() - 1];
        let fits = circuit.all(digits[31..].iter().map(|&digit| circuit.same(digit, sign)));
        let low = digits[..31].iter().map(|&digit| circuit.select(fits, digit, !sign));
        let clamp = |value: i128| value.clamp(i32::MIN.into(), i32::MAX.into());
        Self::binary(&low.chain([sign]).collect::<Vec<_>>(), true).within(clamp(self.least), clamp(self.most))
    }

    pub fn apply(&self, circuit: &Circuit, arithmetic: Arithmetic, other: &Self) -> Self {
        circuit.charge(self.terms.len() + other.terms.len());
        let exact = match (arithmetic, self.known(), other.known()) {
            (Arithmetic::Add, ..) => self.plus(other),
            (Arithmetic::Subtract, ..) => self.minus(other),
            (_, Some(factor), _) => other.times(factor),
            (_, _, Some(factor)) => self.times(factor),
            _ => {
                let [one, other] = [self, other].map(|factor| Self::binary(&factor.digits(circuit, 1), true));
                let with_constant = |number: Self| {
                    let constant = Term { bit: Bit::TRUE, weight: number.constant, square: None };
                    [&*number.terms, &[constant]].concat()
                };
                let (one, other) = (with_constant(one), with_constant(other));
                let product = |left: &Term, right: &Term| Term {
                    bit: circuit.and(left.bit, right.bit),
                    weight: left.weight * right.weight,
                    square: None,
                };
                Self::sum(0, one.iter().flat_map(|left| other.iter().map(|right| product(left, right))))
            }
        };
        exact.saturated(circuit)
    }

    fn is_unary(&self) -> bool {
        self.terms.iter().all(|term| term.weight.abs() <= HEAVIEST_IN_UNARY)
    }

    /// Bits that each add one, and bits that each take one away.
    fn gains_and_losses(&self, circuit: &Circuit) -> [Vec<Bit>; 2] {
        let mut squares: BTreeMap<_, [Vec<Bit>; 2]> = BTreeMap::new();
        for term in &*self.terms {
            let side = &mut squares.entry(term.square).or_default()[usize::from(term.weight < 0)];
            side.extend((0..term.weight.abs()).map(|_| term.bit));
        }
        let mut totals = [Vec::new(), Vec::new()];
        for (square, sides) in squares {
            for (total, [own, other]) in
                totals.iter_mut().zip([[&sides[0], &sides[1]], [&sides[1], &sides[0]]])
            {
                match square.is_none() || other.is_empty() {
                    true => total.extend(own),
                    false => total.extend(
                        (1..=own.len() as i128).map(|lead| leads(circuit, own, other, lead, other.len())),
                    ),
                }
            }
        }
        totals.map(|bits| bits.into_iter().filter(|bit| bit.is_possible()).collect())
    }
}

/// Whether at least `lead` more of `gains` than of `losses` are true, if at most `counted` losses are.
fn leads(circuit: &Circuit, gains: &[Bit], losses: &[Bit], lead: i128, counted: usize) -> Bit {
    let needed = |lost: usize| (lost as i128 + lead).max(0) as usize;
    let gained = circuit.tally(gains.iter().copied(), needed(counted));
    let lost = circuit.tally(losses.iter().copied(), counted);
    circuit
        .all((0..=counted).map(|count| circuit.implies(lost.at_least(count), gained.at_least(needed(count)))))
}

impl Encoder<'_> {
    pub fn compare(&self, comparison: Comparison, left: &Number, right: &Number) -> Bit {
        let (circuit, difference) = (&self.circuit, left.minus(right));
        circuit.charge(left.terms.len() + right.terms.len());
        match comparison {
            Comparison::Less => !self.at_least(&difference, 0),
            Comparison::More => self.at_least(&difference, 1),
            Comparison::Equal if difference.least > 0 || difference.most < 0 => Bit::FALSE,
            Comparison::Equal if difference.is_unary() => {
                circuit.and(self.at_least(&difference, 0), !self.at_least(&difference, 1))
            }
            Comparison::Equal => !circuit.any(difference.digits(circuit, 1)),
        }
    }

    pub fn equals(&self, number: &Number, value: i32) -> Bit {
        self.compare(Comparison::Equal, number, &value.into())
    }

    pub fn between(&self, number: &Number, least: i32, most: i32) -> Bit {
        self.circuit.and(self.at_least(number, least.into()), !self.at_least(number, i128::from(most) + 1))
    }

    pub fn at_least(&self, number: &Number, bound: i128) -> Bit {
        if number.least >= bound || number.most < bound {
            return (number.least >= bound).into();
        }
        self.memos.comparisons.get((number.clone(), bound), || {
            let circuit = &self.circuit;
            if !number.is_unary() {
                let digits = number.minus(&Number::sum(bound, [])).digits(circuit, 1);
                return !digits[digits.len() - 1];
            }
            let ([gains, losses], lead) = (number.gains_and_losses(circuit), bound - number.constant);
            // With more losses than this, the gains cannot make up for them.
            let decisive = (gains.len() as i128 - lead + 1).clamp(0, losses.len() as i128) as usize;
            let few = (FEW - lead.min(0)) as usize;
            if decisive <= few + 1 {
                return leads(circuit, &gains, &losses, lead, decisive);
            }
            let so_far = leads(circuit, &gains, &losses, lead, few);
            let are_many = circuit.tally(losses.iter().copied(), few + 1).at_least(few + 1);
            let exactly = self.deferred(Nature::Heavy, move |this| {
                let is_affordable = this.afford(gains.len() * losses.len());
                if is_affordable { leads(&this.circuit, &gains, &losses, lead, decisive) } else { Bit::FALSE }
            });
            circuit.and(so_far, circuit.implies(are_many, exactly))
        })
    }
}
