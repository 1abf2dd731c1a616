//! The book as Markdown. Its diagrams are text, since sites that show Markdown drop inline SVG.

use super::{Block, Book, Entry, heading};
use crate::diagram::{self, Picture};
use crate::text::spaced;
use crate::{problem::wording, rules::Rules, text::one_line};

pub fn render(book: &Book) -> String {
    let rules = book.variant.model();
    let block = |block: &Block| match block {
        Block::Section(title) => format!("## {}", escaped(title)),
        Block::Paragraph(text) => escaped(text),
        Block::Legend => fenced(&spaced(&diagram::legend(rules))),
        Block::Figures(all) => figures(rules, all),
        Block::Sheet(cards) => joined(cards.iter().map(|card| entry(rules, card))),
        Block::Entry(one) => entry(rules, one),
    };
    joined(
        [book.seal().line(), format!("# {}", escaped(&book.title))]
            .into_iter()
            .chain(book.blocks.iter().map(block)),
    ) + "\n"
}

fn joined(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
}

/// One line in which nothing is markup, except for plain names between backticks.
fn escaped(text: &str) -> String {
    let text = one_line(&wording::printable(&one_line(text)));
    let parts: Vec<_> = text.split('`').collect();
    let is_name = |part: &&str| {
        !part.trim().is_empty() && part.chars().all(|c| c.is_alphanumeric() || " _=".contains(c))
    };
    if parts.len() % 2 == 1 && parts.iter().skip(1).step_by(2).all(is_name) && !text.contains("``") {
        return parts
            .iter()
            .enumerate()
            .map(|(index, part)| if index % 2 == 1 { format!("`{part}`") } else { plain(part, index == 0) })
            .collect();
    }
    plain(&text, true)
}

fn plain(text: &str, begins_line: bool) -> String {
    let letters: Vec<_> = text.chars().collect();
    let escape = |(index, &letter): (usize, &char)| {
        let is_word = |index: Option<usize>| {
            index.and_then(|index| letters.get(index)).is_some_and(|letter| letter.is_alphanumeric())
        };
        let is_markup = match letter {
            '_' => !(is_word(index.checked_sub(1)) && is_word(Some(index + 1))),
            '-' | '+' | '=' => begins_line && index == 0,
            '.' | ')' if begins_line && index > 0 && letters[..index].iter().all(char::is_ascii_digit) => {
                true
            }
            // These would make a link of a bare address.
            ':' => letters.get(index + 1) == Some(&'/'),
            '.' => letters[..index].ends_with(&['w', 'w', 'w']),
            _ => "\\`*[]<>&#|~$".contains(letter),
        };
        if is_markup { format!("\\{letter}") } else { letter.to_string() }
    };
    letters.iter().enumerate().map(escape).collect()
}

/// Names of pieces, layers, marks and players hold no backtick, so none can close the fence.
fn fenced(text: &str) -> String {
    format!("```text\n{text}\n```")
}

fn figures(rules: &Rules, figures: &[(Picture, String)]) -> String {
    let figure =
        |(picture, caption): &(Picture, String)| joined([escaped(caption), fenced(&picture.text(rules))]);
    joined(figures.iter().map(figure))
}

fn entry(rules: &Rules, entry: &Entry) -> String {
    let marks = entry.badges();
    let marks = if marks.is_empty() { String::new() } else { format!(" ({})", marks.join(", ")) };
    let cited = (!entry.rules.is_empty()).then(|| {
        ("Rules".to_owned(), entry.rules.iter().map(|name| heading(name)).collect::<Vec<_>>().join(", "))
    });
    let facts: Vec<_> = cited
        .iter()
        .chain(&entry.facts)
        .map(|(label, value)| format!("- {}", escaped(&format!("{label}: {value}"))))
        .collect();
    let head = [format!("### {}{marks}", escaped(&entry.heading))].into_iter();
    joined(
        head.chain(entry.paragraphs.iter().map(|text| escaped(text)))
            .chain([figures(rules, &entry.figures), facts.join("\n")]),
    )
}
