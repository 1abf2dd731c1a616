//! The fields of a position that follow its pieces.

use super::{bad, cards, named, tags};
use crate::board::{Bits, Square, SquareSet};
use crate::engine::Setup;
use crate::limit::Limit;
use crate::problem::{Problem, Span, wording};
use crate::rules::{Field, MarkId, PlayerId, Rules, edge_between, edges_from};

pub const NONE: &str = "-";

pub fn or_none(text: String) -> String {
    if text.is_empty() { NONE.to_owned() } else { text }
}

/// What stands between commas.
pub fn list(span: &Span) -> Vec<Span> {
    span.text()
        .split(',')
        .filter(|_| ![NONE, ""].contains(&span.text()))
        .map(|part| span.part(part))
        .collect()
}

pub fn write(rules: &Rules, setup: &Setup, field: Field) -> String {
    let text = match field {
        Field::Turn => rules.players[setup.actor].letter.to_string(),
        Field::Unused => String::new(),
        Field::Clock => setup.clock.to_string(),
        Field::MoveNumber => setup.move_number.to_string(),
        Field::Zone(zone) => cards::write_zone(rules, setup, zone, &|_| true),
        Field::InForce => cards::write_in_force(rules, setup),
        Field::Memory(memory) => {
            setup.memories[memory].iter().map(|kept| named::write_memory(rules, kept)).collect()
        }
        Field::Seed => setup.chance.seed.to_string(),
        Field::Rolls => setup.chance.rolls.to_string(),
        Field::Mark(first) if rules.marks[first].edge.is_some() => {
            let edge = |from: Square, way| {
                Some(format!("{}-{}", rules.board.name(from), rules.board.name(rules.board.step(from, way)?)))
            };
            let edges = edges_from(first)
                .flat_map(|(mark, way)| setup.marks[mark].squares().filter_map(move |from| edge(from, way)));
            edges.collect::<Vec<_>>().join(",")
        }
        Field::Mark(mark) => {
            // Other programs write two squares in this field with nothing between them.
            let runs_together = rules.marks[mark].fleeting && rules.board.labels.is_algebraic();
            rules.board.names(setup.marks[mark]).join(if runs_together { "" } else { "," })
        }
        Field::Counter(counter) => setup.counters[rules.counters[counter].cells.clone()]
            .iter()
            .map(|&value| {
                rules.counters[counter]
                    .words
                    .get(value as usize)
                    .cloned()
                    .unwrap_or_else(|| value.to_string())
            })
            .collect::<Vec<_>>()
            .join("+"),
        Field::Tag(tag) => tags::write(rules, setup, tag),
    };
    or_none(text)
}

pub fn read(rules: &Rules, setup: &mut Setup, field: Field, span: &Span) -> Result<(), Problem> {
    let list = || list(span).into_iter();
    let is_letter = |sign: char| rules.kinds.iter().any(|kind| kind.letter.eq_ignore_ascii_case(&sign));
    match field {
        Field::Turn => setup.actor = player(rules, span)?,
        // Other programs keep the field's letters, such as `KQkq`, in games that have no use for them.
        Field::Unused if span.text() == NONE || span.text().chars().all(is_letter) => {}
        Field::Unused if span.text().parse::<u32>().is_ok() => {}
        // Other programs write this for a count that has not begun.
        Field::Counter(id) if span.text() == NONE => {
            setup.counters[rules.counters[id].cells.clone()].fill(rules.counters[id].initial)
        }
        Field::Unused => {
            return bad(span, format!("`{}` does not use this field", rules.name), format!("write `{NONE}`"));
        }
        Field::Clock => setup.clock = count(span, "the clock")?,
        // Some programs count moves from 0.
        Field::MoveNumber => setup.move_number = count(span, "the move number")?.max(1),
        Field::Zone(zone) => cards::read_zone(rules, setup, zone, span)?,
        Field::InForce => cards::read_in_force(rules, setup, span)?,
        Field::Memory(_) if span.text() == NONE => {}
        Field::Memory(memory) => setup.memories[memory] = Some(named::read_memory(rules, span)?.into()),
        Field::Seed | Field::Rolls => match (span.text().parse(), field) {
            (Ok(seed), Field::Seed) => setup.chance.seed = seed,
            (Ok(rolls), _) => setup.chance.rolls = rolls,
            _ => {
                let help = format!("write 0 to {}", u32::MAX);
                return bad(span, no_number(&format!("`{}`", rules.field_name(field)), span, u32::MAX), help);
            }
        },
        Field::Mark(first) if rules.marks[first].edge.is_some() => {
            list().try_for_each(|edge| read_edge(rules, setup, first, &edge))?
        }
        Field::Mark(mark) => {
            let names = list().flat_map(|part| run_together(rules, &part));
            setup.marks[mark] =
                names.map(|name| square(rules, &name, &rules.marks[mark].name)).collect::<Result<_, _>>()?
        }
        Field::Counter(counter) => {
            let (name, cells) =
                (&rules.counters[counter].name, &mut setup.counters[rules.counters[counter].cells.clone()]);
            let words = &rules.counters[counter].words;
            let value = |text: &str| {
                words
                    .iter()
                    .position(|word| word == text)
                    .map_or_else(|| text.parse(), |index| Ok(index as i32))
            };
            match span.text().split('+').map(value).collect::<Result<Vec<i32>, _>>() {
                Ok(numbers) if numbers.len() == cells.len() => cells.copy_from_slice(&numbers),
                _ => {
                    let (limit, lead) = (Limit::new(i32::MAX, ""), format!("the counter `{name}` is"));
                    let too_high = span.text().split('+').find_map(|text| limit.passed_in(&lead, text));
                    return bad(
                        span,
                        too_high.unwrap_or_else(|| format!("this is no value of the counter `{name}`")),
                        match &words[..] {
                            [] => format!("write it like {}", vec!["0"; cells.len()].join("+")),
                            _ => wording::suggest_or_list(span.text(), words.iter().map(String::as_str)),
                        },
                    );
                }
            }
        }
        Field::Tag(tag) => tags::read(rules, setup, tag, span)?,
    }
    Ok(())
}

fn read_edge(rules: &Rules, setup: &mut Setup, first: MarkId, span: &Span) -> Result<(), Problem> {
    let ends = span.text().split_once('-');
    let ends = ends.and_then(|(one, other)| rules.board.named(one).zip(rules.board.named(other)));
    let Some((mark, from)) = ends.and_then(|(one, other)| edge_between(&rules.board, first, one, other))
    else {
        let message = format!("`{}` is no edge, as `{}` needs", span.text(), rules.marks[first].name);
        let help = "write two squares that touch, like a1-a2";
        return bad(span, message, help);
    };
    setup.marks[mark] = setup.marks[mark] | SquareSet::single(from);
    Ok(())
}

/// Splits `e3d4` into its squares.
fn run_together(rules: &Rules, span: &Span) -> Vec<Span> {
    if rules.board.named(span.text()).is_some() {
        return vec![span.clone()];
    }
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
    let id = rules.counters.position(|counter| counter.cells.len() > 1 && counter.initial > 0)?;
    let (counter, read) = (&rules.counters[id], read(rules, setup, Field::Counter(id), &amounts));
    setup.counters[counter.cells.clone()]
        .iter_mut()
        .for_each(|left| *left = counter.initial.saturating_sub(*left));
    Some(read)
}

pub fn player(rules: &Rules, span: &Span) -> Result<PlayerId, Problem> {
    let letters = rules.players.iter().map(|player| player.letter.to_string());
    letters
        .clone()
        .position(|letter| letter.eq_ignore_ascii_case(span.text()))
        .map(PlayerId::new)
        .map_or_else(
            || {
                let help = format!("write {}", wording::quoted_list(&letters.collect::<Vec<_>>(), "or"));
                bad(span, format!("`{}` is no player's letter", span.text()), help)
            },
            Ok,
        )
}

fn count(span: &Span, what: &str) -> Result<i32, Problem> {
    match span.text().parse() {
        Ok(number @ 0..) => Ok(number),
        _ => bad(
            span,
            no_number(what, span, i32::MAX.unsigned_abs()),
            format!("write a whole number, 0 to {}", i32::MAX),
        ),
    }
}

fn no_number(what: &str, span: &Span, most: u32) -> String {
    let too_high = Limit::new(most, "").passed_in(&format!("{what} is"), span.text());
    too_high.unwrap_or_else(|| format!("{what} cannot be `{}`", span.text()))
}

pub fn square(rules: &Rules, span: &Span, field: &str) -> Result<Square, Problem> {
    let help =
        || format!("write `{NONE}`, or squares from {} with commas between them", rules.board.extent());
    rules
        .board
        .named(span.text())
        .map_or_else(|| bad(span, format!("`{}` is no square, as `{field}` needs", span.text()), help()), Ok)
}
