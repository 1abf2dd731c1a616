//! Every name in a file, and what part it plays there.

use std::{ops::Range, sync::Arc};

use super::node::Node;
use super::salvage::Salvage;
use super::{Rule as R, highlight};
use crate::problem::{Source, Span};

/// The words that declare a name.
pub const CATEGORIES: [&str; 15] = [
    "rule",
    "invariant",
    "situation",
    "option",
    "piece",
    "layer",
    "tag",
    "mark",
    "counter",
    "path",
    "card",
    "window",
    "zone",
    "memory",
    "definition",
];
/// Those after which `NAME in` makes a variable.
const BINDERS: [&str; 10] =
    ["for", "any", "all", "count", "sum", "kind", "square", "piece", "card", "number"];

#[derive(Clone)]
pub struct Mention {
    pub span: Span,
    /// What stands before its dot: a variant, or the move or piece whose property it is.
    pub qualifier: Option<String>,
    pub role: Role,
}

#[derive(Clone)]
pub enum Role {
    Declares(Declared),
    /// A variable, which is known within this part of the file.
    Binds(Range<usize>),
    /// With the category that it must have, if its place says so.
    Uses(Option<&'static str>),
    /// After `extends`.
    Extends,
}

#[derive(Clone)]
pub struct Declared {
    /// One of the [`CATEGORIES`], or else "player", "class of move" or "value".
    pub what: &'static str,
    /// All of it, from its sentence on.
    pub extent: Range<usize>,
    pub sentence: String,
    pub replaces: bool,
    pub is_inner: bool,
}

fn category(word: &str) -> Option<&'static str> {
    CATEGORIES.into_iter().find(|&known| known == word)
}

/// Those of the broken parts are guessed from their words.
pub fn mentions(source: &Arc<Source>, salvage: &Salvage) -> Vec<Mention> {
    let rule = if salvage.has_header { R::file } else { R::items };
    let mut finder = Finder { source, found: Vec::new() };
    // What is past a limit has no mentions, and is told of as a problem.
    drop(super::with_nodes(&salvage.source, rule, |root| finder.visit(root, &mut Vec::new())));
    salvage.broken.iter().for_each(|range| finder.guess(range));
    finder.found.sort_by_key(|mention| mention.span.range.start);
    finder.found
}

struct Finder<'a> {
    source: &'a Arc<Source>,
    found: Vec<Mention>,
}

fn declared(what: &'static str, node: &Node) -> Declared {
    Declared {
        what,
        extent: node.span.range.clone(),
        sentence: String::new(),
        replaces: false,
        is_inner: true,
    }
}

impl Finder<'_> {
    fn add(&mut self, range: &Range<usize>, qualifier: Option<&str>, role: Role) {
        let qualifier = qualifier.map(|text| text.trim_end_matches('.').to_owned());
        self.found.push(Mention { span: Span::new(self.source, range.clone()), qualifier, role });
    }

    /// `above` are the nodes that it lies in, the innermost last.
    fn visit<'n>(&mut self, node: &'n Node, above: &mut Vec<&'n Node>) {
        match (node.rule, &above[..]) {
            (R::parent, _) => return self.add(&node.span.range, None, Role::Extends),
            (R::label | R::reference, [.., outer, parent]) => {
                let (name, qualifier) =
                    (&node.the(R::name).span.range, node.find(R::qualifier).map(|it| it.span.text()));
                let first_word = |node: &Node| category(node.children[0].span.text());
                let role = match parent.rule {
                    R::removal => Role::Uses(first_word(parent.the(R::category))),
                    R::suspend => Role::Uses(Some("invariant")),
                    _ if node.rule == R::reference => Role::Uses(None),
                    _ => {
                        let what = first_word(parent)
                            .filter(|_| parent.rule != R::definition)
                            .unwrap_or("definition");
                        let is_inner = outer.rule != R::item;
                        let whole = declared(what, if is_inner { parent } else { outer });
                        let sentence = if is_inner { String::new() } else { outer.sentence() };
                        Role::Declares(Declared {
                            sentence,
                            replaces: !is_inner && outer.has(R::REPLACE),
                            is_inner,
                            ..whole
                        })
                    }
                };
                return self.add(name, qualifier, role);
            }
            (R::name, [.., outer, parent]) => return self.name(node, parent, outer, above),
            _ => {}
        }
        above.push(node);
        crate::stack::with_room(|| node.children.iter().for_each(|child| self.visit(child, above)));
        above.pop();
    }

    fn name(&mut self, node: &Node, parent: &Node, outer: &Node, above: &[&Node]) {
        let is_first = std::ptr::eq(parent.the(R::name), node);
        let binds = |scope: &Node| Role::Binds(scope.span.range.clone());
        let role = match parent.rule {
            R::parameter => binds(above[above.len() - 3]),
            R::for_clauses | R::for_effect | R::quantified => binds(parent),
            R::pick => binds(outer),
            R::movement | R::drop | R::action => Role::Declares(declared("class of move", parent)),
            R::player if is_first => Role::Declares(declared("player", parent)),
            R::option | R::counter | R::answer => Role::Declares(declared("value", parent)),
            R::intention if is_first => return,
            R::amendment | R::named_rule | R::card | R::intention => Role::Uses(Some("rule")),
            R::type_name | R::boards => return,
            _ => Role::Uses(None),
        };
        let before_dot = outer
            .children
            .windows(3)
            .find(|trio| outer.rule == R::member_of && std::ptr::eq(&trio[2], parent));
        self.add(&node.span.range, before_dot.map(|trio| trio[0].span.text()), role);
    }

    fn guess(&mut self, range: &Range<usize>) {
        let whole = Span::new(self.source, range.clone());
        let sentence: Vec<_> =
            whole.text().lines().map_while(|line| line.strip_prefix("///")).map(str::trim).collect();
        let (mut is_first_line, is_name) =
            (true, |word: &str| word.starts_with(|sign: char| sign.is_alphabetic() || sign == '_'));
        for line in whole.text().lines() {
            let parts = highlight::parts(line)
                .into_iter()
                .filter(|(class, _)| !["sentence", "comment", "text"].contains(class));
            let words: Vec<_> = parts.map(|(_, word)| word.trim()).filter(|word| !word.is_empty()).collect();
            let head = usize::from(words.first() == Some(&"replace"));
            let what = words
                .get(head)
                .and_then(|word| category(word))
                .filter(|_| words.get(head + 1).is_some_and(|it| is_name(it)));
            let equals = words.iter().position(|word| word.matches('=').count() == 1 && word.ends_with('='));
            let is_definition =
                what.is_none() && equals.is_some() && words.get(head + 1).is_some_and(|next| !is_name(next));
            let label = what.map(|what| (head + 1, what)).or(is_definition.then_some((head, "definition")));
            for (index, &word) in words.iter().enumerate().filter(|(_, word)| is_name(word)) {
                let [before, after] =
                    [index.wrapping_sub(1), index + 1].map(|at| words.get(at).copied().unwrap_or_default());
                let is_parameter = label.is_some()
                    && equals.is_some_and(|equals| index < equals)
                    && before.ends_with(['(', ',']);
                let role = match label {
                    Some((place, what)) if place == index => {
                        let sentence = if is_first_line { sentence.join(" ") } else { String::new() };
                        Role::Declares(Declared {
                            what,
                            extent: range.clone(),
                            sentence,
                            replaces: head > 0,
                            is_inner: !is_first_line,
                        })
                    }
                    _ if is_parameter || BINDERS.contains(&before) && after == "in" => {
                        Role::Binds(range.clone())
                    }
                    _ => Role::Uses(None),
                };
                let qualifier = index.checked_sub(2).filter(|_| before == ".").map(|at| words[at]);
                self.add(&whole.part(word).range, qualifier, role);
            }
            is_first_line &= words.is_empty();
        }
    }
}
