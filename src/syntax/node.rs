//! pest's parse tree, in a form that is easy to ask questions of.

use pest::iterators::{Pair, Pairs};
use std::sync::Arc;

use super::Rule;
use super::tree::{Number, Reference, Word};
use crate::limit::Limit;
use crate::problem::{Code, Problem, Source, Span, wording};

/// Later stages recurse over the tree, so its depth is bounded here. One bracket is nine levels.
const DEEPEST: usize = 500;
const LONGEST_LIST: usize = 1_000;
const LONGEST_NAME: usize = 100;
const LONGEST_TEXT: usize = 5_000;

pub struct Node {
    pub rule: Rule,
    pub span: Span,
    pub children: Vec<Node>,
}

/// A chain of operators is flat in pest's tree, but becomes as deep as it is long.
fn levels(rule: Rule, children: usize) -> usize {
    let chains = matches!(
        rule,
        Rule::expression
            | Rule::conjunction
            | Rule::negation
            | Rule::sum
            | Rule::product
            | Rule::selection
            | Rule::member_of
            | Rule::subject
            | Rule::chooses
    );
    if chains { children } else { 1 }
}

/// Without recursion, since it measures what is too deep for that.
fn deepest(pairs: Pairs<Rule>) -> usize {
    let (mut waiting, mut deepest) = (pairs.map(|pair| (pair, 0)).collect::<Vec<_>>(), 0);
    while let Some((pair, above)) = waiting.pop() {
        let (rule, inner) = (pair.as_rule(), pair.into_inner());
        let depth = above + levels(rule, inner.len());
        deepest = deepest.max(depth);
        waiting.extend(inner.map(|pair| (pair, depth)));
    }
    deepest
}

/// The depth is unknown where the parser itself has given up.
pub fn too_deep(span: &Span, depth: Option<usize>) -> Problem {
    let (limit, lead) = (Limit::new(DEEPEST, "levels deep"), "this is nested or chained");
    let message = depth.map_or_else(|| limit.passed_uncounted(lead), |depth| limit.passed(lead, depth));
    Problem::new(Code::Limit, message, "give parts of it names, as definitions")
        .note("there is room for about 240 operators in a row, or about 45 `if` or `any` inside each other")
        .at(span)
}

/// What is too large or too long about one node, and how to mend it.
fn past_limit(rule: Rule, text: &str, inner: &Pairs<Rule>) -> Option<(String, &'static str)> {
    let too_long = |lead, most: usize| {
        let length = text.chars().count();
        (length > most).then(|| Limit::new(most, "characters").passed(lead, length))
    };
    match rule {
        Rule::number if Node::parse_number(text).is_none() => {
            let digits = text.trim_start_matches(|sign: char| !sign.is_ascii_digit());
            let message = match digits == text {
                true => Limit::new(i32::MAX, "").passed_in("this number is", digits),
                false => {
                    Limit::new(i32::MIN.unsigned_abs(), "").passed_in("this number is below 0 by", digits)
                }
            };
            let message = message.unwrap_or_else(|| "this number cannot be read".to_owned());
            Some((message, "write a number from -2147483648 to 2147483647"))
        }
        Rule::name | Rule::variant_name => {
            Some((too_long("this name has", LONGEST_NAME)?, "say the rest in a sentence, after `///`"))
        }
        Rule::sentence | Rule::text => {
            Some((too_long("this text has", LONGEST_TEXT)?, "say the rest in a comment, after `//`"))
        }
        // A list also has the signs between its items, and a few words before them.
        _ if inner.len() > 2 * LONGEST_LIST + 8 && rule != Rule::file => {
            let signs = inner.clone().filter(|pair| [",", "|"].contains(&pair.as_str())).count();
            let items = if signs >= LONGEST_LIST { signs + 1 } else { inner.len() };
            let message = Limit::new(LONGEST_LIST, "items").passed("this list has", items);
            Some((message, "split it, or describe them in place of listing them"))
        }
        _ => None,
    }
}

impl Node {
    pub fn new(pair: Pair<Rule>, source: &Arc<Source>, depth: usize) -> Result<Self, Problem> {
        let rule = pair.as_rule();
        let mut span = Span::new(source, pair.as_span().start()..pair.as_span().end());
        let inner = pair.into_inner();
        let depth = depth + levels(rule, inner.len());
        if depth > DEEPEST {
            return Err(too_deep(&span, Some(depth + deepest(inner))));
        }
        if let Some((message, help)) = past_limit(rule, span.text(), &inner) {
            return Err(Problem::new(Code::Limit, message, help).at(&span));
        }
        // Most have one child, and `collect` would make room for four.
        let mut children = Vec::with_capacity(inner.len());
        for child in inner {
            children.push(Self::new(child, source, depth)?);
        }
        // pest counts the blanks and comments before an absent optional part as part of the rule.
        if let Some(last) = children.last() {
            span.range.end = last.span.range.end;
        }
        Ok(Self { rule, span, children })
    }

    fn parse_number(text: &str) -> Option<i32> {
        text.replace(['–', '−'], "-").parse().ok()
    }

    pub fn all(&self, rule: Rule) -> impl Iterator<Item = &Node> {
        self.children.iter().filter(move |child| child.rule == rule)
    }

    pub fn find(&self, rule: Rule) -> Option<&Node> {
        self.all(rule).next()
    }

    pub fn has(&self, rule: Rule) -> bool {
        self.find(rule).is_some()
    }

    /// A child that the grammar guarantees.
    pub fn nth(&self, rule: Rule, index: usize) -> &Node {
        self.all(rule)
            .nth(index)
            .unwrap_or_else(|| unreachable!("the grammar gives {:?} a {rule:?}", self.rule))
    }

    /// The first of the children that the grammar guarantees.
    pub fn the(&self, rule: Rule) -> &Node {
        self.nth(rule, 0)
    }

    pub fn word(&self) -> Word {
        let mut text = self.span.text();
        if self.rule == Rule::text {
            let mut characters = text.chars();
            characters.next();
            characters.next_back();
            text = characters.as_str();
        }
        Word { text: wording::printable(text), span: self.span.part(text) }
    }

    pub fn words(&self, rule: Rule) -> Vec<Word> {
        self.all(rule).map(Node::word).collect()
    }

    pub fn number(&self) -> Number {
        Number { value: Self::parse_number(self.span.text()).unwrap_or_default(), span: self.span.clone() }
    }

    pub fn reference(&self) -> Reference {
        Reference {
            variant: self.find(Rule::qualifier).map(|variant| variant.word().text.replace('.', "")),
            name: self.the(Rule::name).word().text,
            span: self.span.clone(),
        }
    }

    pub fn sentence(&self) -> String {
        let lines = self.all(Rule::sentence).flat_map(|sentence| &sentence.children);
        let words = lines.flat_map(|line| line.span.text().trim_start_matches('/').split_whitespace());
        wording::printable(&words.collect::<Vec<_>>().join(" "))
    }

    fn is_one_test(&self) -> bool {
        !matches!(self.rule, Rule::AND | Rule::OR | Rule::EXCEPT | Rule::quantified | Rule::choice)
            && self.children.iter().all(Node::is_one_test)
    }

    pub fn tokens(&self) -> Vec<String> {
        if self.children.is_empty() {
            return vec![self.word().text];
        }
        // Brackets around one test group nothing.
        let only_holds_a_wording =
            self.rule == Rule::value && self.has(Rule::wording) && self.the(Rule::expression).is_one_test();
        let is_for_people = |child: &&Node| {
            matches!(child.rule, Rule::standing | Rule::suspend | Rule::foreign | Rule::wording)
                || self.rule == Rule::window && child.rule == Rule::text
                || only_holds_a_wording && matches!(child.rule, Rule::LEFT | Rule::RIGHT)
                || self.rule == Rule::require && matches!(child.rule, Rule::ELSE | Rule::text)
        };
        self.children.iter().filter(|child| !is_for_people(child)).flat_map(Node::tokens).collect()
    }
}
