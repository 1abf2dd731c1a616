//! Every construct of the language has an example on its pages. The constructs are read from the grammar and from
//! the checker's tables, so that a new one fails here until it has an example.

use std::collections::{BTreeMap, BTreeSet};

use pest::{Parser, iterators::Pair};

use crate::examples::{examples, language_pages};
use crate::support::read;

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/rules.pest"]
struct Grammar;

/// The names that the checker knows only in certain places, and has in no table.
const NAMES_IN_CONTEXT: [&str; 12] = [
    "origin",
    "destination",
    "from",
    "here",
    "piece",
    "move",
    "cause",
    "occurrences",
    "you",
    "card",
    "lasting",
    "chance",
];

/// Each node of the examples' syntax trees, with its parent.
fn visit_examples(mut visit: impl FnMut(&Pair<Rule>, &Pair<Rule>)) {
    for example in language_pages().iter().flat_map(|page| examples(page)) {
        for parent in Grammar::parse(Rule::file, &example.rules).unwrap().flatten() {
            parent.clone().into_inner().for_each(|child| visit(&parent, &child));
        }
    }
}

struct Production {
    /// It makes no node, so that its parts belong to whatever uses it.
    is_silent: bool,
    parts: BTreeSet<String>,
}

/// The grammar's rules, with the names that each is made of. A word or a sign has no parts.
fn productions() -> BTreeMap<String, Production> {
    let (grammar, mut definitions) = (read("grammar/rules.pest"), Vec::<String>::new());
    for line in grammar.lines().filter(|line| !line.trim_start().starts_with("//")) {
        match definitions.last_mut() {
            Some(last) if !line.starts_with(char::is_alphabetic) => *last += line,
            _ => definitions.extend((!line.is_empty()).then(|| line.to_owned())),
        }
    }
    let production = |definition: &String| {
        let (name, body) = definition.split_once('=').unwrap();
        let (modifier, body) = body.split_once('{').unwrap();
        let parts = if modifier.contains('@') { BTreeSet::new() } else { names_in(body) };
        (name.trim().to_owned(), Production { is_silent: modifier.contains('_'), parts })
    };
    definitions.iter().map(production).collect()
}

/// Leaves out what is in quotes, and what follows `!`, since that must not be there.
fn names_in(body: &str) -> BTreeSet<String> {
    let (mut kept, mut excluded_depth) = (String::new(), None);
    for sign in body.split('"').step_by(2).flat_map(str::chars) {
        excluded_depth = match (excluded_depth, sign) {
            (None, '!') => Some(0),
            (Some(depth), '(') => Some(depth + 1),
            (Some(0), ' ' | ')') | (Some(1), ')') => None,
            (Some(depth), ')') => Some(depth - 1),
            (unchanged, _) => unchanged,
        };
        kept.push(if excluded_depth.is_none() { sign } else { ' ' });
    }
    kept.split(|sign: char| !sign.is_alphanumeric() && sign != '_').map(str::to_owned).collect()
}

/// The nodes under which the parts of a rule appear.
fn owners<'a>(name: &'a str, grammar: &'a BTreeMap<String, Production>) -> Vec<&'a str> {
    if !grammar[name].is_silent {
        return vec![name];
    }
    let users = grammar.iter().filter(|(_, user)| user.parts.contains(name));
    users.flat_map(|(user, _)| owners(user, grammar)).collect()
}

#[test]
fn each_part_of_each_rule_of_the_grammar_has_an_example() {
    let (grammar, mut shown) = (productions(), BTreeSet::new());
    visit_examples(|parent, child| {
        shown.insert(format!("{:?} {:?}", parent.as_rule(), child.as_rule()));
    });
    let (mut wanted, mut missing) = (0, Vec::new());
    // `1 turn` is no other construct than `2 turns`.
    shown.extend(shown.clone().iter().map(|pair| pair.replace(" TURNS", " TURN")));
    // These read a part of a file or a condition by itself, or only look ahead.
    let is_of_a_file = |name: &str| !["opening", "items", "version", "query", "tried"].contains(&name);
    for (name, production) in grammar.iter().filter(|(name, _)| is_of_a_file(name)) {
        let owners = owners(name, &grammar);
        for part in production.parts.iter().filter(|&part| grammar.get(part).is_some_and(|it| !it.is_silent))
        {
            wanted += 1;
            if !owners.iter().any(|owner| shown.contains(&format!("{owner} {part}"))) {
                missing.push(format!("{part} in {name}"));
            }
        }
    }
    assert!(wanted > 500, "only {wanted} parts were read from the grammar");
    assert!(missing.is_empty(), "docs/language*.md has no example of: {}", missing.join(", "));
}

/// The quoted words of a constant in the checker's source.
fn table(file: &str, constant: &str) -> Vec<String> {
    let source = read(&format!("src/rules/check/{file}"));
    let (_, rest) = source.split_once(&format!("const {constant}:")).expect(constant);
    let (entries, _) = rest.split_once("];").unwrap();
    let words: Vec<_> = entries.split('"').skip(1).step_by(2).map(str::to_owned).collect();
    assert!(words.len() > 5, "{constant}");
    words
}

#[test]
fn each_built_in_name_property_and_type_has_an_example() {
    let mut shown = BTreeSet::new();
    visit_examples(|parent, child| {
        let sign = match (parent.as_rule(), child.as_rule()) {
            (Rule::value, Rule::call) => "",
            (Rule::member_of, Rule::call) => ".",
            (_, Rule::type_name) => ": ",
            _ => return,
        };
        shown.insert(format!("{sign}{}", child.clone().into_inner().next().unwrap().as_str()));
    });
    let signed = |sign: &str, words: Vec<String>| words.iter().map(|word| format!("{sign}{word}")).collect();
    let wanted: [Vec<String>; 5] = [
        table("builtin.rs", "SIGNATURES"),
        table("builtin.rs", "COLLECTIONS"),
        NAMES_IN_CONTEXT.map(str::to_owned).into(),
        signed(".", table("expression.rs", "PROPERTIES")),
        signed(": ", table("types.rs", "NAMES")),
    ];
    let missing: Vec<_> = wanted.iter().flatten().filter(|name| !shown.contains(*name)).collect();
    assert!(missing.is_empty(), "docs/language*.md has no example of: {missing:?}");
}
