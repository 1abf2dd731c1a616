//! From the trees of a variant and its ancestors to checked rules.

mod cards;
mod check;
mod cycles;
mod expr;
mod id;
mod intention;
mod lineage;
mod merge;
mod model;
mod named;
mod part;
mod sort;
mod statement;
mod touch;
mod writing;

use crate::problem::{Error, Span};
pub use crate::syntax::tree::{
    Arithmetic, Comparison, Keeping, Occasion, Quantifier, Rounds, SetOperator, Standing, Subject, Verdict,
    Visibility,
};
pub use cards::{CardTest, EDITION, Edition, FIRST_EDITION, Pile, Zone};
#[cfg(feature = "workbench")]
pub use check::{builtin_names, properties};
pub use expr::{
    Choices, Counter, DESTINATION, Domain, Effect, Expr, FIRST_FREE_SLOT, FROM, Heading, MOVE, ORIGIN, PIECE,
    Path, Property, Type, Wording, Wordlet, parameter_slots,
};
pub use id::{
    BoardId, CardId, ClassId, CounterId, DefinitionId, FamilyId, Held, KindId, LayerId, MarkId, MemoryId,
    PlayerId, RuleId, SiteId, Slot, Sort, TagId, ZoneId,
};
pub use intention::Flaw;
pub use lineage::Lineage;
pub use model::{
    Claim, CounterInfo, Duty, EDGES, Ending, Event, Family, Kind, LongDraw, Mark, OptionInfo, Player, Role,
    Ruled, Rules, Shuffle, Site, Sorts, StepBan, Tag, Trigger, edge_between, edges_from,
};
pub use part::Part;
pub use statement::Statement;
pub use writing::{Field, Numbering};

/// An option's value as a user chose it.
#[derive(Clone, Debug)]
pub struct OptionChoice {
    pub name: Span,
    pub value: Span,
}

/// Merges a variant with its ancestors, fixes its options, and checks names, types and cycles.
pub fn check(lineage: &Lineage, choices: &[OptionChoice]) -> Result<Rules, Error> {
    merge::with_cards_that_fit(lineage, |left_out| {
        let (merged, problems) = merge::merge(lineage, left_out)?;
        let (mut rules, mut problems) = check::check(lineage, &merged, choices, problems)?;
        problems.extend(cycles::check(&mut rules));
        Error::unless_empty(problems)?;
        Ok(rules)
    })
}

/// For a file that is being edited: the labels of the declarations in force, and as much as can be checked.
#[cfg(feature = "workbench")]
pub fn check_leniently(lineage: &Lineage) -> Option<(Vec<Span>, Option<Rules>)> {
    let (merged, problems) = merge::merge(lineage, &[]).ok()?;
    let labels = merged.in_force.iter().map(|(_, declaration)| declaration.label.span.clone()).collect();
    Some((labels, check::check(lineage, &merged, &[], problems).ok().map(|(rules, _)| rules)))
}
