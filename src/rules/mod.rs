//! From the trees of a variant and its ancestors to checked rules.

mod cards;
mod check;
mod cycles;
mod expr;
mod lineage;
mod merge;
mod model;
mod named;
mod part;
mod touch;

pub use crate::syntax::tree::{
    Arithmetic, Comparison, Keeping, Occasion, Quantifier, SetOperator, Standing, Subject, Verdict,
    Visibility,
};
pub use cards::*;
pub use expr::*;
pub use lineage::Lineage;
pub use model::*;
pub use part::Part;

use crate::problem::{Error, Span};

/// An option's value as a user chose it.
#[derive(Clone, Debug)]
pub struct OptionChoice {
    pub name: Span,
    pub value: Span,
}

/// Merges a variant with its ancestors, fixes its options, and checks names, types and cycles.
pub fn check(lineage: &Lineage, choices: &[OptionChoice]) -> Result<Rules, Error> {
    let (merged, problems) = merge::merge(lineage)?;
    let (mut rules, mut problems) = check::check(lineage, &merged, choices, problems)?;
    problems.extend(cycles::check(&mut rules));
    Error::unless_empty(problems)?;
    Ok(rules)
}
