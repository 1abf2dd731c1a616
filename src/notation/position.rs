//! A whole position: FEN, widened to layers and to the variant's own fields.

use super::{bad, diagram, fields, layers, list, named, numbered, other, pocket};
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

/// The starts that the first few seeds give, if the pieces are shuffled.
pub fn shuffles(rules: &Rules) -> Result<Vec<Setup>, Problem> {
    const SEEDS: usize = 16;
    let seeded = |seed| read_position(rules, &position_source(&format!("{} seed={seed}", rules.new_start())));
    rules.shuffle.iter().flat_map(|_| 1..=SEEDS).map(seeded).collect()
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
        let seed = span.text().split_whitespace().find(|word| word.starts_with("seed="));
        if let Some(seed) = seed.filter(|_| rules.notation.named.is_empty()) {
            let message = format!("`{}` always starts the same way, so it takes no seed", rules.name);
            return bad(
                &span.part(seed),
                message,
                "write just `start`, or give its rules a `start shuffled`",
            );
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
    let read_all = |blank: &Setup| {
        let read = |part: &&str| {
            let (rest, pairs) = named::split(rules, &span.part(part.trim()))?;
            if let Some((name, _)) =
                pairs.iter().find(|(name, _)| name.text() == "seed" && has_start_seed(rules))
            {
                let help = "leave it out, or write `start seed=7` for a shuffled start";
                return bad(name, "a seed only shuffles the start, and this position has its pieces", help);
            }
            named::read(rules, read_board(rules, &rest, blank.clone())?, &pairs, false)
        };
        parts.iter().map(read).collect::<Result<Vec<_>, _>>()
    };
    let mut blank = Setup::empty(rules);
    let boards = read_all(&blank)?;
    if !rules.shares_turn {
        return Ok(Setup::of_boards(boards));
    }
    // What one board says of the turn holds for those that say nothing.
    for &field in shared_fields(rules) {
        let default = fields::write(rules, &blank, field);
        if let Some(said) =
            boards.iter().map(|board| fields::write(rules, board, field)).find(|it| *it != default)
        {
            fields::read(rules, &mut blank, field, &Span::whole(&Source::new("position", &said)))?;
        }
    }
    let boards = read_all(&blank)?;
    for (board, part) in boards.iter().zip(&parts) {
        let texts = |field| [board, &blank].map(|it| fields::write(rules, it, field));
        if let Some(&field) = shared_fields(rules).find(|&&field| texts(field)[0] != texts(field)[1]) {
            let ([own, other], name) = (texts(field), crate::text::spaced(rules.field_name(field)));
            let message =
                format!("the boards share the {name}, but this one has `{own}` and another `{other}`");
            return bad(&span.part(part.trim()), message, "give all the same, or give it for just one board");
        }
    }
    Ok(Setup::of_boards(boards))
}

/// Whether the seed is there for the start alone.
fn has_start_seed(rules: &Rules) -> bool {
    rules.shuffle.is_some() && !rules.has_chance
}

fn shared_fields(rules: &Rules) -> impl Iterator<Item = &Field> {
    rules
        .notation
        .fields
        .iter()
        .filter(|field| matches!(field, Field::Turn | Field::Clock | Field::MoveNumber))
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

fn read_board(rules: &Rules, span: &Span, mut setup: Setup) -> Result<Setup, Problem> {
    let text = span.text();
    if list::is_one(rules, text) {
        return list::read(rules, span, setup);
    }
    if let Some(numbering) =
        rules.notation.numbering.as_ref().filter(|_| text.contains(':') && !text.contains('/'))
    {
        return numbered::read(rules, numbering, span);
    }
    let mut words = text.split_whitespace().peekable();
    let Some(pieces) = words.next() else { return bad(span, "the position is empty", example(rules)) };
    layers::read_all(rules, &mut setup, span, pieces, &|| example(rules))?;
    if other::is_one(rules, pieces, &words.clone().collect::<Vec<_>>()) {
        return other::read(rules, setup, span, words);
    }
    // EPD puts operations, such as `id "x";`, where FEN has its counters.
    let is_operation = |word: &str| text.ends_with(';') && word.starts_with(char::is_alphabetic);
    for (place, &field) in rules.notation.fields.iter().enumerate() {
        let is_number = |word: &str| word.starts_with(|c: char| c.is_ascii_digit());
        let is_short =
            words.clone().filter(|word| is_number(word)).count() < rules.notation.fields.len() - place;
        let is_other = |word: &str| match field {
            Field::Clock | Field::MoveNumber => is_operation(word) || word.starts_with('+'),
            Field::Unused => is_number(word) && is_short,
            // Other programs leave out the fields for squares that a game does not use.
            Field::Tag(_) | Field::Mark(_) => {
                rules.has_field(Field::MoveNumber)
                    && word.parse::<u32>().is_ok()
                    && rules.board.named(word).is_none()
            }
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

/// The `start` settings that give these pieces, with their tags and the pockets.
#[cfg(feature = "workbench")]
pub fn start_text(rules: &Rules, setup: &Setup) -> String {
    let line = |(board, layer): (BoardId, crate::rules::LayerId)| {
        let (setup, name) = (setup.board(board), &rules.layers[layer]);
        let on = if rules.boards.len() > 1 { format!(" on {}", rules.boards[board]) } else { String::new() };
        let pocket = if layer == 0 && setup.pockets.iter().any(|&count| count > 0) {
            pocket::write(rules, setup)
        } else {
            String::new()
        };
        let tags = rules.tags.iter_enumerated().filter(|(_, tag)| tag.layer == layer && tag.suffix.is_none());
        let tags = tags.map(|(id, tag)| (&tag.name, fields::write(rules, setup, Field::Tag(id))));
        let tags: Vec<_> = tags
            .filter(|(_, text)| text != fields::NONE)
            .map(|(name, text)| format!("{name} \"{text}\""))
            .collect();
        let with = if tags.is_empty() { "" } else { " with " };
        format!(
            "start {name}{on} \"{}{pocket}\"{with}{}\n",
            layers::write(rules, setup, layer),
            tags.join(", ")
        )
    };
    let layers =
        rules.boards.indices().flat_map(|board| rules.layers.indices().map(move |layer| (board, layer)));
    layers.map(line).collect()
}
