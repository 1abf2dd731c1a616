//! From the text of a rules file to its tree.

mod bounds;
mod clause;
mod complaint;
mod expression;
#[cfg(feature = "workbench")]
pub mod highlight;
mod item;
pub mod layout;
#[cfg(feature = "workbench")]
pub mod mention;
mod node;
mod phrase;
#[cfg(feature = "workbench")]
pub mod salvage;
pub mod slip;
pub mod tree;

use pest::Parser;
use pest::error::InputLocation;
use std::{ops::Range, sync::Arc};

use crate::problem::{Error, Source, Span, check_format};
pub use bounds::{MOST_BYTES, too_large};
use node::Node;

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/rules.pest"]
struct Grammar;

const MOST_SYNTAX_ERRORS: usize = 10;

pub fn parse(source: &Arc<Source>) -> Result<tree::File, Error> {
    with_nodes(source, Rule::file, item::file)
}

/// What a file extends, from its first line alone; nothing, if that cannot be read.
pub fn parents(source: &Arc<Source>) -> Vec<tree::Parent> {
    let opening = Grammar::parse(Rule::opening, &source.text).ok().and_then(|mut pairs| pairs.next());
    let node = opening.and_then(|pair| Node::new(pair, source, 0).ok());
    node.map(|node| item::parents(node.the(Rule::header))).unwrap_or_default()
}

/// Reads one condition, as a file of a variant of this name that declares it as its only situation.
pub fn parse_query(source: &Arc<Source>, variant: &str) -> Result<tree::File, Error> {
    with_nodes(source, Rule::query, |node| item::query(node, variant))
}

fn with_nodes<T>(source: &Arc<Source>, rule: Rule, build: impl FnOnce(&Node) -> T) -> Result<T, Error> {
    if let Some(number) =
        Grammar::parse(Rule::version, &source.text).ok().and_then(|pairs| pairs.flatten().last())
    {
        check_format(&Span::whole(source).part(number.as_str()))?;
    }
    bounds::check(source)?;
    crate::stack::with_plenty(|| {
        let mut text = source.text.clone();
        let (mut problems, mut blanked) = (Vec::new(), Vec::new());
        while problems.len() < MOST_SYNTAX_ERRORS {
            let error = match Grammar::parse(rule, &text) {
                Ok(mut pairs) if problems.is_empty() => {
                    let whole = pairs.next().expect("the grammar's rule matched");
                    return Ok(build(&Node::new(whole, source, 0)?));
                }
                Ok(_) => break,
                Err(error) => error,
            };
            let (InputLocation::Pos(offset) | InputLocation::Span((offset, _))) = error.location;
            // An error in a stand-in is none of the user's.
            if blanked.iter().any(|range: &Range<usize>| range.contains(&offset)) {
                break;
            }
            problems.push(complaint::explain(source, &text, offset, &error.variant));
            let Some(range) = blank_out_item(&mut text, offset) else { break };
            blanked.push(range);
        }
        Err(Error::unless_empty(problems).expect_err("the loop ends only after a problem"))
    })
}

/// Hides the item in which an error lies, so that the next parse finds the next error.
/// Items are told apart by starting at the margin.
fn blank_out_item(text: &mut String, offset: usize) -> Option<Range<usize>> {
    let line_starts = text.match_indices('\n').map(|(index, _)| index + 1);
    let starts: Vec<_> =
        line_starts.filter(|&start| text[start..].starts_with(char::is_alphabetic)).collect();
    // An error at the very start of an item may belong to the item before, which was left open.
    let (Some(&start), false) = (starts.iter().rfind(|&&start| start <= offset), starts.contains(&offset))
    else {
        return None;
    };
    if text[start..].starts_with("variant") {
        return None;
    }
    let end = starts.iter().copied().find(|&start| start > offset).unwrap_or(text.len());
    // What is left of the item is a removal, which takes the sentence above it and needs no context.
    let stand_in = "remove tag x\n";
    let padding = (end - start).checked_sub(stand_in.len()).filter(|_| end < text.len())?;
    text.replace_range(start..end, &(stand_in.to_owned() + &"\n".repeat(padding)));
    Some(start..end)
}

/// The words with which a line may begin, each with an example.
#[cfg(feature = "workbench")]
pub use complaint::OPENINGS;
