//! The book as one page of HTML that loads nothing.

use std::collections::HashSet;

use super::{Block, Book, Entry, Remark, anchor, heading};
use crate::diagram::{Picture, symbols};
use crate::text::spaced;
use crate::{rules::Rules, text::escaped};

/// A board of more files gets more room.
const WIDEST_NARROW: i32 = 14;
const STYLE: &str = include_str!("style.css");

pub fn render(book: &Book) -> String {
    let (rules, title) = (book.variant.model(), escaped(&book.title));
    let sections = book
        .blocks
        .iter()
        .filter_map(|block| if let Block::Section(title) = block { Some(title) } else { None });
    let links: Vec<_> = sections
        .map(|title| format!(r##"<a href="#{}">{}</a>"##, anchor("part", title), escaped(title)))
        .collect();
    let contents = if links.len() > 2 { format!("<nav>{}</nav>\n", links.concat()) } else { String::new() };
    let anchors = book.blocks.iter().filter_map(|block| match block {
        Block::Entry(entry) => entry.anchor.as_deref(),
        _ => None,
    });
    let anchors: HashSet<_> = anchors.collect();
    let block = |block: &Block| match block {
        Block::Section(title) => format!(r#"<h2 id="{}">{}</h2>"#, anchor("part", title), escaped(title)),
        Block::Paragraph(text) => paragraph(text),
        Block::Legend => legend(rules),
        Block::Figures(all) => figures(rules, all),
        Block::Sheet(cards) => format!(
            r#"<div class="sheet">{}</div>"#,
            cards.iter().map(|card| entry(rules, &anchors, card)).collect::<String>()
        ),
        Block::Entry(one) => entry(rules, &anchors, one),
    };
    let is_entry = |block: &Block| matches!(block, Block::Entry(_));
    let body: String = book.blocks.chunk_by(|one, next| is_entry(one) && is_entry(next)).map(|group| {
        let html: String = group.iter().map(|one| block(one) + "\n").collect();
        let is_compact = group.iter().all(|one| matches!(one, Block::Entry(entry) if entry.anchor.as_ref().is_none_or(|anchor| anchor.starts_with("rule-"))));
        if is_compact { format!("<div class=\"cards\">\n{html}</div>\n") } else { html }
    }).collect();
    let seal = book.seal().line();
    format!(
        "<!DOCTYPE html>\n{seal}\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n\
         <svg class=\"symbols\" aria-hidden=\"true\">{}</svg>\n<h1>{title}</h1>\n{contents}{body}</body>\n</html>\n",
        symbols(rules)
    )
}

/// Sentences put names between backticks.
fn inline(text: &str) -> String {
    let parts: Vec<_> = text.split('`').collect();
    let part = |(index, part): (usize, &&str)| {
        if index % 2 == 1 { format!("<code>{}</code>", escaped(part)) } else { escaped(part) }
    };
    if parts.len() % 2 == 0 { escaped(text) } else { parts.iter().enumerate().map(part).collect() }
}

fn paragraph(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("<p>{}</p>", inline(text)) }
}

fn legend(rules: &Rules) -> String {
    let item = |sort| {
        format!(
            r##"<li><svg viewBox="0 0 40 40" aria-hidden="true"><use href="#s{sort}"/></svg>{}</li>"##,
            escaped(&spaced(&rules.sort_name(sort)))
        )
    };
    let stacks = if rules.layers.len() > 1 { "A disc lies under whatever stands on it. " } else { "" };
    let towers = if rules.towers.is_empty() { "" } else { "A tower is seen from the side. " };
    let items: String = rules.sorts().map(item).collect();
    format!(
        r#"<ul class="legend">{items}</ul><p class="note">{stacks}{towers}An arrow is a legal move; a dotted line with a cross is an illegal one.</p>"#
    )
}

fn figures(rules: &Rules, figures: &[(Picture, String)]) -> String {
    let figure = |(picture, caption): &(Picture, String)| {
        let class = match picture.setup.others.is_empty() {
            true if rules.board.width <= WIDEST_NARROW => "",
            true => r#" class="large""#,
            false => r#" class="wide""#,
        };
        format!(
            "<figure{class}>{}<figcaption>{}</figcaption></figure>",
            picture.svg(rules, false),
            escaped(caption)
        )
    };
    if figures.is_empty() {
        String::new()
    } else {
        format!(r#"<div class="figures">{}</div>"#, figures.iter().map(figure).collect::<String>())
    }
}

fn entry(rules: &Rules, anchors: &HashSet<&str>, entry: &Entry) -> String {
    let id = entry.anchor.as_ref().map_or(String::new(), |anchor| format!(r#" id="{anchor}""#));
    let badge = |word: &String| format!(r#" <span class="badge {word}">{word}</span>"#);
    let badges: String = entry.badges().iter().map(badge).collect();
    let link = |name: &String| match anchors.contains(anchor("rule", name).as_str()) {
        true => format!(r##"<a href="#{}">{}</a>"##, anchor("rule", name), escaped(&heading(name))),
        false => escaped(&heading(name)),
    };
    let cited = (!entry.rules.is_empty())
        .then(|| ("Rules".to_owned(), entry.rules.iter().map(link).collect::<Vec<_>>().join(", ")));
    let facts =
        cited.into_iter().chain(entry.facts.iter().map(|(label, value)| (escaped(label), inline(value))));
    let facts: String = facts.map(|(label, value)| format!("<dt>{label}</dt><dd>{value}</dd>")).collect();
    format!(
        "<article{id}{}><h3>{}{badges}</h3>{}<div class=\"beside\">{}{}</div></article>",
        if matches!(entry.remark, Some(Remark::Superseded | Remark::Removed)) {
            r#" class="old""#
        } else {
            ""
        },
        inline(&entry.heading),
        entry.paragraphs.iter().map(|text| paragraph(text)).collect::<String>(),
        figures(rules, &entry.figures),
        if facts.is_empty() { facts } else { format!("<dl>{facts}</dl>") }
    )
}
