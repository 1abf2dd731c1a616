//! From the text of a rules file to its tree.

mod clause;
mod complaint;
mod expression;
#[cfg(feature = "web")]
pub mod highlight;
mod item;
pub mod layout;
mod node;
pub mod slip;
pub mod tree;

use std::sync::Arc;

use pest::{Parser, error::InputLocation};

use crate::problem::{Code, Error, Problem, Source, Span, check_format};
use node::Node;

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/rules.pest"]
struct Grammar;

const MOST_SYNTAX_ERRORS: usize = 10;
const DEEPEST_BRACKETS: usize = 32;
/// Of one rules file, and of all the files of one variant.
pub const MOST_BYTES: usize = 512 << 10;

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
    check_size(source)?;
    check_brackets(source)?;
    crate::stack::with_plenty(|| {
        let mut text = source.text.clone();
        let mut problems = Vec::new();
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
            problems.push(complaint::explain(source, &text, offset, &error.variant));
            if !blank_out_item(&mut text, offset) {
                break;
            }
        }
        Err(Error::unless_empty(problems).expect_err("the loop ends only after a problem"))
    })
}

/// Hides the item in which an error lies, so that the next parse finds the next error.
/// Items are told apart by starting at the margin.
fn blank_out_item(text: &mut String, offset: usize) -> bool {
    let line_starts = text.match_indices('\n').map(|(index, _)| index + 1);
    let starts: Vec<_> =
        line_starts.filter(|&start| text[start..].starts_with(char::is_alphabetic)).collect();
    // An error at the very start of an item may belong to the item before, which was left open.
    let (Some(&start), false) = (starts.iter().rfind(|&&start| start <= offset), starts.contains(&offset))
    else {
        return false;
    };
    if text[start..].starts_with("variant") {
        return false;
    }
    let end = starts.iter().copied().find(|&start| start > offset).unwrap_or(text.len());
    // What is left of the item is a removal, which takes the sentence above it and needs no context.
    let stand_in = "remove tag x\n";
    let Some(padding) = (end - start).checked_sub(stand_in.len()).filter(|_| end < text.len()) else {
        return false;
    };
    text.replace_range(start..end, &(stand_in.to_owned() + &"\n".repeat(padding)));
    true
}

fn check_size(source: &Arc<Source>) -> Result<(), Problem> {
    if source.text.len() > MOST_BYTES { Err(too_large(&Span::new(source, 0..0))) } else { Ok(()) }
}

pub fn too_large(span: &Span) -> Problem {
    let message =
        format!("the rules of a variant, with its ancestors', may be at most {} KB", MOST_BYTES >> 10);
    Problem::new(Code::Limit, message, "write what repeats once, as a definition or with `for`").at(span)
}

fn check_brackets(source: &Arc<Source>) -> Result<(), Problem> {
    let mut depth = 0_usize;
    for line in source.text.lines() {
        let code = line.split("//").next().unwrap_or_default();
        for (index, character) in code.char_indices() {
            match character {
                '(' | '{' | '[' => depth += 1,
                ')' | '}' | ']' => depth = depth.saturating_sub(1),
                _ => {}
            }
            if depth > DEEPEST_BRACKETS {
                return Err(too_deep(&Span::whole(source).part(&code[index..=index])));
            }
        }
    }
    Ok(())
}

fn too_deep(span: &Span) -> Problem {
    let help = "give parts of it names, as definitions, and close every bracket that you open";
    Problem::new(Code::Limit, "this is nested too deeply, or chains too many operators", help).at(span)
}
