//! A whole position: FEN, widened to layers and to the variant's own fields.

use super::{bad, diagram, fields, layers, list, named, numbered, pocket};
use crate::engine::Setup;
use crate::problem::{Problem, Source, Span};
use crate::rules::{BoardId, Field, Rules};

pub fn position_text(rules: &Rules, setup: &Setup) -> String {
    setup.boards().map(|board| board_text(rules, board, None)).collect::<Vec<_>>().join(" | ")
}

/// With `?` for each card in a board's cell that is not seen.
pub fn position_seen(rules: &Rules, setup: &Setup, is_seen: &dyn Fn(BoardId, usize) -> bool) -> String {
    let text = |(id, board)| board_text(rules, board, Some(&|cell| is_seen(id, cell)));
    setup.boards_by_id().map(text).collect::<Vec<_>>().join(" | ")
}

fn board_text(rules: &Rules, setup: &Setup, is_seen: Option<&dyn Fn(usize) -> bool>) -> String {
    let fields = rules.notation.fields.iter().map(|&field| fields::write(rules, setup, field));
    let pieces = layers::write_all(rules, setup) + &pocket::write(rules, setup);
    [pieces]
        .into_iter()
        .chain(fields)
        .chain(named::write(rules, setup, is_seen))
        .collect::<Vec<_>>()
        .join(" ")
}

pub fn start(rules: &Rules) -> Result<Setup, Problem> {
    read_position(rules, &position_source(&rules.new_start()))
}

fn start_with(rules: &Rules, pairs: &named::Pairs) -> Result<Setup, Problem> {
    let board = |board| {
        let (mut setup, starts) = (Setup::empty(rules), &rules.notation.starts);
        let has_own = |layer| starts.iter().any(|start| (start.layer, start.board) == (layer, Some(board)));
        let starts =
            starts.iter().filter(|start| start.board.map_or(!has_own(start.layer), |own| own == board));
        for start in starts.clone() {
            let pieces = pocket::read(rules, &mut setup, &start.pieces, start.pieces.text())?;
            layers::read(rules, &mut setup, start.layer, &start.pieces.part(pieces))?;
        }
        for (field, text) in starts.flat_map(|start| &start.fields) {
            fields::read(rules, &mut setup, *field, text)?;
        }
        named::read(rules, setup, pairs, true)
    };
    Ok(Setup::of_boards(rules.boards.indices().map(board).collect::<Result<_, _>>()?))
}

/// Tidies a position as people paste it: in quotes, over several lines, or from a web address.
pub fn position_source(text: &str) -> Span {
    let text = super::plain_signs(text).replace("\r\n", "\n").replace('\r', "\n");
    // A diagram needs its lines, and a list of pieces its names.
    let is_fen = diagram::is_fen(&text);
    let is_from_address = !text.trim().contains(char::is_whitespace);
    let text = text.replace(
        |c: char| {
            if is_fen {
                c == '_' && is_from_address || c.is_whitespace()
            } else {
                c.is_whitespace() && c != '\n'
            }
        },
        " ",
    );
    let text = text.trim_matches([' ', '\n', '\u{feff}']);
    let is_quoted = text.starts_with(['"', '\'', '“', '‘']);
    Span::whole(&Source::new(
        "position",
        if is_quoted { text.trim_matches(['"', '\'', '“', '”', '‘', '’']) } else { text },
    ))
}

pub fn read_position(rules: &Rules, span: &Span) -> Result<Setup, Problem> {
    let first = span.text().split_whitespace().next();
    if matches!(first, Some("start" | "startpos")) {
        let (rest, pairs) = named::split(rules, span)?;
        if Some(rest.text()) == first {
            return start_with(rules, &pairs);
        }
    }
    if diagram::is_one(rules, span.text()) {
        if span.text().lines().any(|line| line.trim_start().starts_with("position:")) {
            return diagram::read(rules, span);
        }
        let (rest, pairs) = named::split(rules, span)?;
        let boards = diagram::read(rules, &rest)?
            .into_boards()
            .into_iter()
            .map(|board| named::read(rules, board, &pairs, false));
        return Ok(Setup::of_boards(boards.collect::<Result<_, _>>()?));
    }
    let parts: Vec<_> = span.text().split('|').collect();
    if parts.len() != rules.boards.len() {
        let boards = crate::text::counted(rules.boards.len(), "board");
        let message = format!("`{}` has {boards}, but this position has {}", rules.name, parts.len());
        return bad(span, message, example(rules));
    }
    let boards = parts.into_iter().map(|part| {
        let (rest, pairs) = named::split(rules, &span.part(part.trim()))?;
        named::read(rules, read_board(rules, &rest)?, &pairs, false)
    });
    Ok(Setup::of_boards(boards.collect::<Result<_, _>>()?))
}

fn example(rules: &Rules) -> String {
    start(rules).map_or_else(
        |_| String::new(),
        |setup| {
            let text = position_text(rules, &setup);
            let unnamed =
                text.split(' ').filter(|word| rules.notation.named.is_empty() || !word.contains('='));
            format!("the start is written {}", unnamed.collect::<Vec<_>>().join(" "))
        },
    )
}

fn read_board(rules: &Rules, span: &Span) -> Result<Setup, Problem> {
    let text = span.text();
    if list::is_one(rules, text) {
        return list::read(rules, span, Setup::empty(rules));
    }
    if let Some(numbering) =
        rules.notation.numbering.as_ref().filter(|_| text.contains(':') && !text.contains('/'))
    {
        return numbered::read(rules, numbering, span);
    }
    let mut words = text.split_whitespace().peekable();
    let Some(pieces) = words.next() else { return bad(span, "the position is empty", example(rules)) };
    let mut setup = Setup::empty(rules);
    layers::read_all(rules, &mut setup, span, pieces, &|| example(rules))?;
    // EPD puts operations, such as `id "x";`, where FEN has its counters.
    let is_operation = |word: &str| text.ends_with(';') && word.starts_with(char::is_alphabetic);
    for &field in &rules.notation.fields {
        let is_other = |word: &str| match field {
            Field::Clock | Field::MoveNumber => is_operation(word) || word.starts_with('+'),
            Field::Unused => word.starts_with(|c: char| c.is_ascii_digit()),
            // Other programs leave a count for each player out, or put it at the end.
            Field::Counter(id) if rules.counters[id].cells.len() > 1 => {
                word.starts_with('+') || !word.contains('+') && rules.notation.fields.last() != Some(&field)
            }
            _ => false,
        };
        if let Some(word) = words.next_if(|word| !is_other(word)) {
            fields::read(rules, &mut setup, field, &span.part(word))?;
        }
    }
    if let Some(read) = words.peek().and_then(|word| fields::read_spent(rules, &mut setup, &span.part(word)))
    {
        read?;
        words.next();
    }
    match words.next() {
        Some(word) if is_operation(word) => read_operations(
            rules,
            setup,
            &Span::new(&span.source, span.part(word).range.start..span.range.end),
        ),
        Some(word) => bad(
            &span.part(word),
            format!("a position of `{}` has no further field", rules.name),
            example(rules),
        ),
        None => Ok(setup),
    }
}

fn read_operations(rules: &Rules, mut setup: Setup, span: &Span) -> Result<Setup, Problem> {
    for (name, value) in span.text().split(';').filter_map(|operation| operation.trim().split_once(' ')) {
        let field = [("hmvc", Field::Clock), ("fmvn", Field::MoveNumber)]
            .into_iter()
            .find(|&(known, _)| known == name);
        if let Some((_, field)) = field.filter(|&(_, field)| rules.has_field(field)) {
            fields::read(rules, &mut setup, field, &span.part(value.trim()))?;
        }
    }
    Ok(setup)
}
