//! pest's parse tree, in a form that is easy to ask questions of.

use pest::iterators::Pair;
use std::sync::Arc;

use super::Rule;
use super::tree::{Number, Reference, Word};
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

impl Node {
    pub fn new(pair: Pair<Rule>, source: &Arc<Source>, depth: usize) -> Result<Self, Problem> {
        let rule = pair.as_rule();
        let mut span = Span::new(source, pair.as_span().start()..pair.as_span().end());
        let inner = pair.into_inner();
        // A chain of operators is flat here, but becomes as deep as it is long.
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
        let depth = depth + if chains { inner.len() } else { 1 };
        if depth > DEEPEST {
            return Err(super::too_deep(&span));
        }
        if rule == Rule::number && Self::parse_number(span.text()).is_none() {
            let help = "numbers run from -2147483648 to 2147483647";
            return Err(Problem::new(Code::Limit, "this number is too large", help).at(&span));
        }
        if matches!(rule, Rule::name | Rule::variant_name) && span.text().chars().count() > LONGEST_NAME {
            let message = format!("a name may have at most {LONGEST_NAME} characters");
            return Err(
                Problem::new(Code::Limit, message, "say the rest in a sentence, after `///`").at(&span)
            );
        }
        if matches!(rule, Rule::sentence | Rule::text) && span.text().chars().count() > LONGEST_TEXT {
            let message =
                format!("a sentence, or text in quotes, may have at most {LONGEST_TEXT} characters");
            return Err(Problem::new(Code::Limit, message, "say the rest in a comment, after `//`").at(&span));
        }
        // A list also has the signs between its items, and a few words before them.
        if inner.len() > 2 * LONGEST_LIST + 8 && !matches!(rule, Rule::file | Rule::sentence) {
            let message = format!("this lists more than {LONGEST_LIST} things");
            let help = "split it, or describe them in place of listing them";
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

    pub fn tokens(&self) -> Vec<String> {
        if self.children.is_empty() {
            return vec![self.word().text];
        }
        let is_for_people = |child: &&Node| {
            matches!(child.rule, Rule::standing | Rule::suspend | Rule::foreign)
                || self.rule == Rule::require && matches!(child.rule, Rule::ELSE | Rule::text)
        };
        self.children.iter().filter(|child| !is_for_people(child)).flat_map(Node::tokens).collect()
    }
}
