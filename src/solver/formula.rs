//! The part of a circuit that one question needs, as clauses for the SAT solver, and what a model of them relies on.

use batsat::{Callbacks, ClauseKind, Lit, SolverInterface, lbool};
use rustc_hash::{FxHashMap, FxHashSet};
use std::{cell::Cell, collections::BTreeSet};

use super::circuit::{Bit, Circuit, Node, Owner};

/// What it costs, in gates, to give the solver one operand of a gate; and for it to meet one conflict.
const WORK_PER_OPERAND: usize = 3;
const WORK_PER_CONFLICT: u64 = 100;

/// Those values of a model that make the goal true by themselves. All other inputs are taken as false, so
/// its position has few pieces.
#[derive(Clone)]
pub struct Model {
    /// By node.
    true_inputs: FxHashSet<usize>,
    /// The position, and the selections that have a true input.
    pub owners: BTreeSet<Owner>,
    pub proxies: Vec<Claim>,
}

/// What a model says of a proxy: its index, its bit and its value.
pub type Claim = (usize, Bit, bool);

impl Model {
    pub fn is_true(&self, input: usize) -> bool {
        self.true_inputs.contains(&input)
    }

    /// With nothing said about one selection.
    pub fn without(&self, owner: Owner, circuit: &Circuit) -> Self {
        let mut rest = Self { proxies: Vec::new(), ..self.clone() };
        rest.owners.remove(&owner);
        rest.true_inputs.retain(|&input| !matches!(circuit.node(input), Node::Input(own) if own == owner));
        rest
    }

    /// For bits that are made of inputs alone.
    pub fn reading<'a>(&'a self, circuit: &'a Circuit) -> impl Fn(Bit) -> bool + 'a {
        fn holds(model: &Model, circuit: &Circuit, bit: Bit) -> bool {
            bit.is_negated()
                != match circuit.node(bit.node()) {
                    Node::False | Node::Proxy(_) => false,
                    Node::Input(_) => model.true_inputs.contains(&bit.node()),
                    gate => gate.operands().iter().all(|&operand| holds(model, circuit, operand)),
                }
        }
        |bit| holds(self, circuit, bit)
    }
}

/// Stops the solver after so many conflicts.
#[derive(Default)]
struct Slice(Cell<u64>);

impl Callbacks for Slice {
    fn on_new_clause(&mut self, _: &[Lit], _: ClauseKind) {
        self.0.set(self.0.get().saturating_sub(1));
    }

    fn stop(&self) -> bool {
        self.0.get() == 0
    }
}

pub struct Formula<'a> {
    circuit: &'a Circuit,
    solver: batsat::Solver<Slice>,
    truth: Lit,

    /// The inputs of its owners keep their values.
    fixed: Option<&'a Model>,
    /// Every node that has been given to the solver, after its operands.
    entries: Vec<(Bit, Lit)>,
    places: FxHashMap<usize, usize>,
    /// By the node of the proxy that they speak of.
    lemmas: FxHashMap<usize, Vec<Bit>>,
}

impl<'a> Formula<'a> {
    pub fn new(circuit: &'a Circuit, fixed: Option<&'a Model>) -> Self {
        let mut solver = batsat::Solver::<Slice>::default();
        let truth = Lit::new(solver.new_var_default(), true);
        solver.add_clause_reuse(&mut vec![truth]);
        let (entries, places, lemmas) = Default::default();
        Self { circuit, solver, truth, fixed, entries, places, lemmas }
    }

    pub fn assert(&mut self, bit: Bit) {
        let literal = self.literal(bit);
        self.solver.add_clause_reuse(&mut vec![literal]);
    }

    /// Asserts what is known of a proxy. A model that relies on the proxy relies on that too.
    pub fn learn(&mut self, proxy: Bit, lemma: Bit) {
        self.assert(lemma);
        self.lemmas.entry(proxy.node()).or_default().push(lemma);
    }

    /// How many gates it would take to write a bit out, counted up to a few thousand.
    pub fn novelty(&self, bit: Bit) -> usize {
        const ENOUGH: usize = 3_000;
        let (mut seen, mut waiting) = (FxHashSet::default(), vec![bit]);
        while let Some(bit) = waiting.pop().filter(|_| seen.len() < ENOUGH) {
            if !self.places.contains_key(&bit.node()) && seen.insert(bit.node()) {
                waiting.extend(self.circuit.node(bit.node()).operands());
            }
        }
        self.circuit.charge_search(seen.len());
        seen.len()
    }

    fn literal(&mut self, bit: Bit) -> Lit {
        let place = self.places.get(&bit.node()).copied().unwrap_or_else(|| {
            let positive = if bit.is_negated() { !bit } else { bit };
            let literal = crate::stack::with_room(|| self.define(positive));
            self.entries.push((positive, literal));
            self.places.insert(bit.node(), self.entries.len() - 1);
            self.entries.len() - 1
        });
        self.entries[place].1 ^ bit.is_negated()
    }

    fn define(&mut self, bit: Bit) -> Lit {
        let (node, mut operands) = (self.circuit.node(bit.node()), Vec::new());
        match (&node, self.fixed) {
            (Node::False, _) => return !self.truth,
            (Node::Input(owner), Some(fixed)) if fixed.owners.contains(owner) => {
                return self.truth ^ !fixed.true_inputs.contains(&bit.node());
            }
            (Node::Input(_) | Node::Proxy(_), _) => return Lit::new(self.solver.new_var_default(), true),
            _ => {}
        }
        for &operand in node.operands() {
            self.circuit.charge_search(1);
            match self.literal(operand) {
                literal if literal == !self.truth => return literal,
                literal => operands.extend((literal != self.truth).then_some(literal)),
            }
        }
        if operands.len() < 2 {
            return operands.pop().unwrap_or(self.truth);
        }
        self.circuit.charge_search(WORK_PER_OPERAND * operands.len());
        let (gate, mut clause) = (Lit::new(self.solver.new_var_default(), true), Vec::new());
        for operand in &mut operands {
            clause.splice(.., [!gate, *operand]);
            self.solver.add_clause_reuse(&mut clause);
            *operand = !*operand;
        }
        operands.push(gate);
        self.solver.add_clause_reuse(&mut operands);
        gate
    }

    /// Whether there is a model; `None` if it had to give up first.
    pub fn solve(&mut self, assumptions: &[Bit], must_stop: impl Fn() -> bool) -> Option<bool> {
        let assumptions: Vec<_> = assumptions.iter().map(|&bit| self.literal(bit)).collect();

        // The solver cannot be asked how much it has done while it runs.
        let mut conflicts = 100;
        while !must_stop() {
            let (propagations, earlier) = (self.solver.num_propagations(), self.solver.num_conflicts());
            self.solver.cb().0.set(conflicts);
            let answer = self.solver.solve_limited(&assumptions);
            // Each conflict leaves a clause, which slows all that follows.
            let per_conflict = WORK_PER_CONFLICT + earlier.min(30_000) / 12;
            let work = self.solver.num_propagations() - propagations
                + (self.solver.num_conflicts() - earlier) * per_conflict;
            self.circuit.charge_search(work as usize);
            if answer != lbool::UNDEF {
                return Some(answer == lbool::TRUE);
            }
            conflicts = (conflicts * 3 / 2).min(5_000);
        }
        None
    }

    /// Its place among the entries and its value in the last model, if the solver has it.
    fn lookup(&self, bit: Bit) -> Option<(usize, bool)> {
        let place = *self.places.get(&bit.node())?;
        Some((place, (self.solver.value_lit(self.entries[place].1) == lbool::TRUE) != bit.is_negated()))
    }

    /// For each entry, roughly how much it takes to account for its value: pieces, and questions that are still open.
    fn costs(&self, cost_of_proxy: impl Fn(usize, bool) -> f32) -> Vec<f32> {
        let mut costs: Vec<f32> = Vec::with_capacity(self.entries.len());
        for &(bit, literal) in &self.entries {
            let (node, holds) =
                (self.circuit.node(bit.node()), self.solver.value_lit(literal) == lbool::TRUE);
            let operands = node.operands().iter().filter_map(|&operand| self.lookup(operand));
            let operands = operands
                .filter(|&(place, value)| value == holds && place < costs.len())
                .map(|(place, _)| costs[place]);
            costs.push(match node {
                _ if literal.var() == self.truth.var() => 0.0,
                Node::Input(_) => f32::from(u8::from(holds)),
                Node::Proxy(index) => cost_of_proxy(index, holds),
                _ if holds => operands.sum(),
                _ => operands.fold(f32::INFINITY, f32::min),
            });
        }
        self.circuit.charge_search(self.entries.len() * 2);
        costs
    }

    /// What the last model needs to make these true.
    pub fn justify(&self, roots: &[Bit], cost_of_proxy: impl Fn(usize, bool) -> f32) -> Model {
        let (costs, mut is_needed) = (self.costs(cost_of_proxy), vec![false; self.entries.len()]);
        let empty = || Model {
            true_inputs: FxHashSet::default(),
            owners: [Owner::POSITION].into(),
            proxies: Vec::new(),
        };
        let mut model = self.fixed.map_or_else(empty, |fixed| Model { proxies: Vec::new(), ..fixed.clone() });
        let mut waiting = roots.to_vec();
        while let Some(bit) = waiting.pop() {
            let Some((place, _)) = self.lookup(bit) else { continue };
            let (bit, literal) = self.entries[place];
            if std::mem::replace(&mut is_needed[place], true) || literal.var() == self.truth.var() {
                continue;
            }
            let holds = self.solver.value_lit(literal) == lbool::TRUE;
            match self.circuit.node(bit.node()) {
                Node::Input(owner) if holds => {
                    model.true_inputs.insert(bit.node());
                    model.owners.insert(owner);
                }
                Node::Proxy(index) => {
                    model.proxies.push((index, bit, holds));
                    waiting.extend(self.lemmas.get(&bit.node()).into_iter().flatten());
                }
                gate if holds => waiting.extend(gate.operands()),
                gate => {
                    let cost = |place: usize| if is_needed[place] { -1.0 } else { costs[place] };
                    let false_ones = gate
                        .operands()
                        .iter()
                        .filter_map(|&it| Some((it, self.lookup(it).filter(|it| !it.1)?.0)));
                    waiting.extend(
                        false_ones.min_by(|one, other| cost(one.1).total_cmp(&cost(other.1))).map(|it| it.0),
                    );
                }
            }
        }
        model
    }
}
