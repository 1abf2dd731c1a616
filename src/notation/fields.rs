//! The fields of a position that follow its pieces.

use super::bad;
use crate::{
    board::{Bits, Square, SquareSet},
    engine::Setup,
    problem::{Code, Problem, Span, wording},
    rules::{Field, PlayerId, Rules, Tag},
};

const NONE: &str = "-";

pub fn write(rules: &Rules, setup: &Setup, field: Field) -> String {
    let text = match field {
        Field::Turn => rules.players[setup.actor].letter.to_string(),
        Field::Unused => String::new(),
        Field::Clock => setup.clock.to_string(),
        Field::MoveNumber => setup.move_number.to_string(),
        Field::Mark(mark) => {
            // Other programs write two squares in this field with nothing between them.
            rules.board.names(setup.marks[mark]).join(if rules.marks[mark].fleeting { "" } else { "," })
        }
        Field::Counter(counter) => setup.counters[rules.counters[counter].cells.clone()]
            .iter()
            .map(i32::to_string)
            .collect::<Vec<_>>()
            .join("+"),
        Field::Tag(tag) => {
            let tagged = setup.tagged(tag);
            let lettered = rules.tags[tag].letters.iter().filter(|&&(_, square)| tagged.has(square));
            let others = tagged & !lettered.clone().map(|&(_, square)| square).collect::<SquareSet>();
            let letters: String = lettered.map(|&(letter, _)| letter).collect();
            let parts =
                [letters].into_iter().filter(|letters| !letters.is_empty()).chain(rules.board.names(others));
            parts.collect::<Vec<_>>().join(",")
        }
    };
    if text.is_empty() { NONE.to_owned() } else { text }
}

pub fn read(rules: &Rules, setup: &mut Setup, field: Field, span: &Span) -> Result<(), Problem> {
    let list = || span.text().split(',').filter(|_| span.text() != NONE).map(|part| span.part(part));
    match field {
        Field::Turn => setup.actor = player(rules, span)?,
        Field::Unused if span.text() == NONE => {}
        Field::Unused => {
            return bad(span, format!("`{}` does not use this field", rules.name), format!("write `{NONE}`"));
        }
        Field::Clock => setup.clock = count(span, "the clock")?,
        // Some programs count moves from 0.
        Field::MoveNumber => setup.move_number = count(span, "the move number")?.max(1),
        Field::Mark(mark) => {
            let names = list().flat_map(|part| run_together(&part));
            setup.marks[mark] =
                names.map(|name| square(rules, &name, &rules.marks[mark].name)).collect::<Result<_, _>>()?
        }
        Field::Counter(counter) => {
            let (name, cells) =
                (&rules.counters[counter].name, &mut setup.counters[rules.counters[counter].cells.clone()]);
            match span.text().split('+').map(str::parse).collect::<Result<Vec<i32>, _>>() {
                Ok(numbers) if numbers.len() == cells.len() => cells.copy_from_slice(&numbers),
                _ => {
                    return bad(
                        span,
                        format!("this is no value of the counter `{name}`"),
                        format!("write it like {}", vec!["0"; cells.len()].join("+")),
                    );
                }
            }
        }
        Field::Tag(id) => {
            let tag = &rules.tags[id];
            for part in list() {
                for square in tagged_squares(rules, tag, &part)? {
                    let Some(piece) = setup.cell(tag.layer, square) else {
                        let message = format!(
                            "`{}` is given to a piece on {}, but none stands there",
                            tag.name,
                            rules.board.name(square)
                        );
                        return Err(Problem::new(
                            Code::InvalidPosition,
                            message,
                            format!("take it out of this field, or write `{NONE}`"),
                        )
                        .at(&part));
                    };
                    piece.set(id, true);
                }
            }
        }
    }
    Ok(())
}

/// Splits `e3d4` into its squares.
fn run_together(span: &Span) -> Vec<Span> {
    let (text, mut names, mut start) = (span.text(), Vec::new(), 0);
    for (index, pair) in text.as_bytes().windows(2).enumerate() {
        if pair[0].is_ascii_digit() && pair[1].is_ascii_lowercase() {
            names.push(span.part(&text[std::mem::replace(&mut start, index + 1)..=index]));
        }
    }
    names.push(span.part(&text[start..]));
    names
}

/// Reads `+1+0`: how far each player has counted down from where the first such counter starts.
pub fn read_spent(rules: &Rules, setup: &mut Setup, span: &Span) -> Option<Result<(), Problem>> {
    let amounts = span.part(span.text().strip_prefix('+')?);
    let id = rules.counters.iter().position(|counter| counter.cells.len() > 1 && counter.initial > 0)?;
    let (counter, read) = (&rules.counters[id], read(rules, setup, Field::Counter(id), &amounts));
    setup.counters[counter.cells.clone()]
        .iter_mut()
        .for_each(|left| *left = counter.initial.saturating_sub(*left));
    Some(read)
}

pub fn player(rules: &Rules, span: &Span) -> Result<PlayerId, Problem> {
    let letters = rules.players.iter().map(|player| player.letter.to_string());
    letters.clone().position(|letter| letter.eq_ignore_ascii_case(span.text())).map_or_else(
        || {
            bad(
                span,
                format!("`{}` is no player's letter", span.text()),
                format!("write {}", wording::quoted_list(&letters.collect::<Vec<_>>(), "or")),
            )
        },
        Ok,
    )
}

fn count(span: &Span, what: &str) -> Result<i32, Problem> {
    match span.text().parse() {
        Ok(number @ 0..) => Ok(number),
        _ => bad(span, format!("{what} cannot be `{}`", span.text()), "write a whole number, 0 or more"),
    }
}

fn square(rules: &Rules, span: &Span, field: &str) -> Result<Square, Problem> {
    let help =
        || format!("write `{NONE}`, or squares from {} with commas between them", rules.board.extent());
    rules
        .board
        .named(span.text())
        .map_or_else(|| bad(span, format!("`{}` is no square, as `{field}` needs", span.text()), help()), Ok)
}

fn tagged_squares(rules: &Rules, tag: &Tag, span: &Span) -> Result<Vec<Square>, Problem> {
    if tag.letters.is_empty() || span.text().contains(|c: char| c.is_ascii_digit()) {
        return Ok(vec![square(rules, span, &tag.name)?]);
    }
    let lookup = |written| match tag.letters.iter().find(|&&(letter, _)| letter == written) {
        Some(&(_, square)) => Ok(square),
        None => {
            let letters: String = tag.letters.iter().map(|&(letter, _)| letter).collect();
            bad(
                span,
                format!("`{written}` is no letter of `{}`", tag.name),
                format!("write some of {letters}, or `{NONE}`"),
            )
        }
    };
    span.text().chars().map(lookup).collect()
}
