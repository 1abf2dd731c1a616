//! Works out what the questions behind proxies really come to in a model's position, as far as that takes no search.

use rustc_hash::FxHashMap;

use super::circuit::{Bit, Node};
use super::encoder::{Encoder, Nature, Proxy};
use super::formula::Model;

/// Questions are followed into so many recursive definitions and supposed moves inside each other.
const DEEPEST: usize = 4;
const THOROUGH_WORK: u64 = 1_000_000;

pub struct Simulation<'a, 'r> {
    encoder: &'a Encoder<'r>,
    model: &'a Model,
    /// Up to this, it writes out heavy questions to answer them.
    most_encoding: u64,
    /// By node.
    values: FxHashMap<usize, Option<bool>>,
}

impl<'a, 'r> Simulation<'a, 'r> {
    pub fn new(encoder: &'a Encoder<'r>, model: &'a Model, is_thorough: bool) -> Self {
        Self {
            encoder,
            model,
            most_encoding: if is_thorough { encoder.circuit.encoding() + THOROUGH_WORK } else { 0 },
            values: FxHashMap::default(),
        }
    }

    /// `None` if it depends on a selection that the model leaves open, or lies too deep.
    pub fn value(&mut self, bit: Bit) -> Option<bool> {
        self.at(bit, 0)
    }

    fn at(&mut self, bit: Bit, depth: usize) -> Option<bool> {
        let value = self.values.get(&bit.node()).copied().unwrap_or_else(|| {
            let value = crate::stack::with_room(|| self.work_out(bit.node(), depth));
            self.values.insert(bit.node(), value);
            value
        });
        value.map(|value| value != bit.is_negated())
    }

    fn work_out(&mut self, node: usize, depth: usize) -> Option<bool> {
        let encoder = self.encoder;
        encoder.circuit.charge_search(1);
        match encoder.circuit.node(node) {
            Node::False => Some(false),
            Node::Input(owner) => self.model.owners.contains(&owner).then(|| self.model.is_true(node)),
            Node::Proxy(index) => match &*encoder.proxy(index) {
                _ if depth >= DEEPEST => None,
                Proxy::Deferred { nature: Nature::Heavy, definition, .. }
                    if definition.get().is_none() && encoder.circuit.encoding() >= self.most_encoding =>
                {
                    None
                }
                Proxy::Deferred { define, definition, nature } => self.at(
                    *definition.get_or_init(|| define(encoder)),
                    depth + usize::from(matches!(nature, Nature::Recursive(_))),
                ),
                // One selection that fails says nothing of the others.
                Proxy::Exists { selection, template, .. } => self
                    .at(*template, depth + 1)
                    .filter(|&holds| holds || !self.model.owners.contains(&selection.id)),
                Proxy::Unknown(_) => None,
            },
            gate => {
                let mut value = Some(true);
                for &operand in gate.operands() {
                    match self.at(operand, depth) {
                        Some(false) => return Some(false),
                        other => value = value.and(other),
                    }
                }
                value
            }
        }
    }
}
