//! The slips that an author might make in a rules file, each as one change to its text.

use std::sync::Arc;

use super::Rule as R;
use super::node::Node;
use crate::problem::{Error, Source, Span};

const OPPOSITES: [[&str; 2]; 11] = [
    ["forward", "backward"],
    ["forward_diagonal", "backward_diagonal"],
    ["orthogonal", "diagonal"],
    ["north", "south"],
    ["east", "west"],
    ["left", "right"],
    ["northeast", "southwest"],
    ["northwest", "southeast"],
    ["light", "dark"],
    ["empty", "occupied"],
    ["friend", "enemy"],
];

pub struct Slip {
    /// "negate", "drop" and so on.
    pub what: &'static str,
    pub span: Span,
    pub replacement: String,
}

/// What the checker knows, and the syntax does not.
pub struct Knowledge<'a> {
    pub layers: &'a [String],
    pub is_test: &'a dyn Fn(&Span) -> bool,
}

pub fn slips(source: &Arc<Source>, knowledge: &Knowledge) -> Result<Vec<Slip>, Error> {
    super::with_nodes(source, R::file, |file| {
        let (mut slips, mut waiting) = (Vec::new(), vec![file]);
        while let Some(node) = waiting.pop() {
            slips_at(node, knowledge, &mut |what, span, replacement: &str| {
                slips.push(Slip { what, span, replacement: replacement.to_owned() })
            });
            // Other ways to write a move are no part of play, nor is what only bears on invariants.
            waiting.extend(
                node.children.iter().rev().filter(|child| child.rule != R::reading && !child.has(R::suspend)),
            );
        }
        slips
    })
}

fn slips_at(node: &Node, knowledge: &Knowledge, add: &mut dyn FnMut(&'static str, Span, &str)) {
    let (span, text, children) = (node.span.clone(), node.span.text(), &node.children);
    match node.rule {
        R::named_rule | R::card => {
            add("remove the rule", node.the(R::OPEN).span.through(&span), "{ }");
            node.find(R::WHILE)
                .into_iter()
                .for_each(|word| add("drop", word.span.through(&node.the(R::expression).span), ""));
        }
        R::clause | R::effect => add("drop", span, ""),
        R::condition => add("drop", span, "if true"),
        R::expression | R::conjunction | R::subject | R::path | R::selection if children.len() > 1 => {
            if !matches!(children[1].rule, R::EXCEPT | R::OF | R::AT) {
                add("drop", children[0].span.through(&children[1].span), "");
            }
            children[1..]
                .chunks_exact(2)
                .for_each(|pair| add("drop", pair[0].span.through(&pair[1].span), ""));
        }
        R::negation if children[0].rule == R::NOT => {
            add("negate", span, children[1].span.through(&node.span).text())
        }
        R::negation if (knowledge.is_test)(&span) || node.the(R::comparison).has(R::comparator) => {
            add("negate", span, &format!("not ({text})"))
        }
        R::step => node.find(R::TO).into_iter().for_each(|word| add("drop", word.span.through(&span), "")),
        R::on => add("drop", span, "if true"),
        R::repeat => {
            node.find(R::WHILE).into_iter().for_each(|word| add("drop", word.span.through(&span), ""))
        }
        R::move_effect => {
            add("turn into a removal", span, &format!("remove {}", node.the(R::expression).span.text()))
        }
        R::WINS => add("swap", span, "loses"),
        R::LOSES => add("swap", span, "wins"),
        R::number => add("miscount", span, &node.number().value.saturating_add(1).to_string()),
        R::call => {
            let (name, layers) = (&node.the(R::name).span, knowledge.layers);
            let opposite = OPPOSITES
                .iter()
                .find_map(|pair| Some(pair[1 - pair.iter().position(|&word| word == name.text())?]));
            let layer = layers.iter().position(|layer| layer == name.text());
            let layer = layer.map(|index| layers[(index + 1) % layers.len()].as_str());
            opposite.or(layer).into_iter().for_each(|other| add("swap", name.clone(), other));
        }
        _ => {}
    }
}
