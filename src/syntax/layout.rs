//! Lays a rules file out: blanks and indents are set, while line breaks and comments stay the author's.

use std::sync::Arc;

use super::Rule as R;
use super::node::Node;
use crate::problem::{Error, Source};

struct Token<'a> {
    node: &'a Node,
    parent: R,
    /// It is the first of a declaration, a clause or an effect.
    opens: bool,
}

fn tokens<'a>(node: &'a Node, all: &mut Vec<Token<'a>>) {
    let mut is_inside = false;
    for (index, child) in node.children.iter().enumerate() {
        let first = all.len();
        match child.children.is_empty() {
            true if child.rule == R::EOI => {}
            true => all.push(Token { node: child, parent: node.rule, opens: false }),
            false => tokens(child, all),
        }
        let follows = |rule| index > 0 && node.children[index - 1].rule == rule;
        let is_line = is_inside && !matches!(child.rule, R::CLOSE | R::verdict | R::exit)
            || matches!(child.rule, R::format | R::item | R::header | R::sentence_line)
            || follows(R::sentence);
        all.get_mut(first).into_iter().for_each(|token| token.opens |= is_line);
        is_inside = child.rule == R::OPEN || is_inside && child.rule != R::CLOSE;
    }
}

fn blank(last: &Token, next: &Token) -> &'static str {
    match (last.node.rule, next.node.rule) {
        (R::OPEN, _) => " ",
        _ if next.opens => "  ",
        (R::LEFT | R::LEFT_BRACKET | R::DOT | R::qualifier, _)
        | (_, R::COMMA | R::COLON | R::RIGHT | R::RIGHT_BRACKET | R::DOT) => "",
        (R::COLON, _) if last.parent == R::seat => "",
        (_, R::LEFT) if matches!(next.parent, R::arguments | R::parameters) => "",
        _ => " ",
    }
}

/// Writes the comments between two tokens, and gives whether the second begins a line.
fn write_gap(out: &mut String, gap: &str, indent: &str) -> bool {
    let lines: Vec<_> = gap.split('\n').map(str::trim).collect();
    for (index, &line) in lines.iter().enumerate() {
        let is_alone = index > 0 || out.is_empty();
        match line {
            "" if !is_alone => out.extend((lines.len() > 1).then_some('\n')),
            "" if index + 1 == lines.len() || out.is_empty() || out.ends_with("\n\n") => {}
            "" => out.push('\n'),
            comment => out.extend([if is_alone { indent } else { "  " }, comment, "\n"]),
        }
    }
    out.is_empty() || out.ends_with('\n')
}

/// Also gives the words and signs, which a layout must leave as they are.
pub fn laid_out(source: &Arc<Source>) -> Result<(String, Vec<String>), Error> {
    super::with_nodes(source, R::file, |file| {
        let (mut all, mut out, mut end) = (Vec::new(), String::new(), 0);
        tokens(file, &mut all);
        // For each open brace, whether a line has begun inside it.
        let mut braces: Vec<bool> = Vec::new();
        for (index, token) in all.iter().enumerate() {
            let (span, closes) = (&token.node.span, token.node.rule == R::CLOSE);
            let gap = &source.text[end..span.range.start];
            braces.last_mut().into_iter().for_each(|is_broken| *is_broken |= gap.contains('\n'));
            let depth = braces.iter().filter(|&&is_broken| is_broken).count();
            let goes_on = !token.opens && !closes;
            if write_gap(&mut out, gap, &"  ".repeat(depth + usize::from(goes_on))) {
                out += &"  ".repeat(depth + usize::from(goes_on) - usize::from(closes));
            } else {
                out += blank(&all[index - 1], token);
            }
            out += span.text().trim_end();
            match token.node.rule {
                R::OPEN => braces.push(false),
                R::CLOSE => drop(braces.pop()),
                _ => {}
            }
            end = span.range.end;
        }
        write_gap(&mut out, &format!("{}\n", &source.text[end..]), "");
        (
            format!("{}\n", out.trim_end()),
            all.iter().map(|token| token.node.span.text().trim_end().to_owned()).collect(),
        )
    })
}
