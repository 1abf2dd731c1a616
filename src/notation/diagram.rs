//! A position as a pasted diagram: ours, or the plain grids that other programs print.

use super::layers::HOLE;
use super::piece::{Reader, piece_text};
use super::{bad, fields, list};
use crate::board::{Bits, Square, Tiling};
use crate::engine::Setup;
use crate::problem::{Problem, Span, wording};
use crate::rules::{Field, PlayerId, Rules};

const BLANKS: [char; 4] = ['.', '-', '_', '·'];
/// In a diagram, these follow a square that has a tag or a mark. Its key says which, and where.
pub const FOOTNOTES: &str = "¹²³⁴⁵⁶⁷⁸⁹ᵃᵇᶜᵈᵉᶠᵍʰ";
pub const WALL_UPRIGHT: char = '│';
pub const WALL_ACROSS: char = '─';

pub fn is_fen(text: &str) -> bool {
    text.split_whitespace().next().is_some_and(|word| word.contains('/'))
}

pub fn is_one(rules: &Rules, text: &str) -> bool {
    !is_fen(text) && !list::is_one(rules, text) && (text.lines().count() > 2 || text.contains(" . "))
}

fn is_gap(sign: char) -> bool {
    sign.is_whitespace() || sign == WALL_UPRIGHT || FOOTNOTES.contains(sign)
}

/// The cells of a line, with the labels of its rank.
fn words(line: &str) -> Vec<&str> {
    let framed = line.find('|').zip(line.rfind('|')).filter(|(first, last)| first < last);
    let framed = framed.map(|(first, last)| &line[first + 1..last]);
    match framed {
        Some(inside) if inside.contains('|') => inside.split('|').map(str::trim).collect(),
        _ => framed.unwrap_or(line).split(is_gap).filter(|word| !word.is_empty()).collect(),
    }
}

/// The cells of a line, without the numbers of ranks.
fn cells(line: &str) -> Vec<&str> {
    words(line).into_iter().filter(|word| word.parse::<u8>().is_err()).collect()
}

/// The cells of each line, holes too, from the bottom up. Hexagons take a line for each half of a cell's height.
fn rows(rules: &Rules) -> Vec<Vec<Square>> {
    let (board, rise) = (&rules.board, i32::from(rules.board.tiling == Tiling::Hexagons));
    let height = |square: &Square| {
        let (file, rank) = board.coordinates(*square);
        2 * rank + rise * file
    };
    let mut cells: Vec<_> = if rise == 0 { board.outline } else { board.squares }.squares().collect();
    cells.sort_by_key(|square| (height(square), board.coordinates(*square).0));
    cells.chunk_by(|one, next| height(one) == height(next)).map(<[_]>::to_vec).collect()
}

pub fn read(rules: &Rules, span: &Span) -> Result<Setup, Problem> {
    let (board, mut boards) = (&rules.board, vec![Setup::empty(rules); rules.boards.len()]);
    let files: String = (0..board.width).map(|file| board.file_label(file)).collect();
    let (mut rows, mut remarks, mut written) = (rows(rules), Vec::new(), None);
    let height = rows.len();
    for line in span.text().lines().map(str::trim) {
        let (label, rest) = line.split_once(':').unwrap_or_default();
        let is_legend = rules.layers.iter().any(|layer| layer == label)
            || line.starts_with("capitals are")
            || rules.tags.iter().any(|tag| {
                line.ends_with(&tag.name) && tag.suffix.is_some_and(|sign| line.starts_with(sign))
            });
        let is_edge =
            !line.contains(['.', '|']) && line.contains('+') && line.chars().all(|c| "+- ".contains(c));
        match label {
            _ if line.is_empty()
                || is_legend
                || is_edge
                || line.chars().all(|c| c == WALL_ACROSS || c == ' ')
                || line.starts_with("board ")
                || [cells(line), words(line)].iter().any(|it| it.concat() == files.repeat(boards.len())) => {}
            "in check" | "result" | "moves" => {}
            "position" => written = Some(span.part(rest.trim())),
            _ => match rows.pop() {
                Some(row) => read_row(rules, &mut boards, &row, &span.part(line))?,
                None => remarks.push(line),
            },
        }
    }
    if !rows.is_empty() {
        let ranks =
            crate::text::counted(height, if board.tiling == Tiling::Squares { "rank" } else { "line" });
        let message = format!("the board has {ranks}, but this diagram has {}", height - rows.len());
        return bad(span, message, "give each rank a line; in a rulings file, begin with `position: |`");
    }
    if let Some(written) = written {
        let (whole, letters) = (super::read_position(rules, &written)?, |setup: &Setup| {
            setup
                .pieces()
                .map(|(layer, square, piece)| (layer, square, piece_text(rules, piece)))
                .collect::<Vec<_>>()
        });
        if !whole.boards().map(letters).eq(boards.iter().map(letters)) {
            return bad(&written, "this line does not match the diagram", "keep one of the two");
        }
        return Ok(whole);
    }
    for line in remarks {
        read_remark(rules, &mut boards, &span.part(line))?;
    }
    Ok(Setup::of_boards(boards))
}

/// Who is to move, a pocket, or a field by its name.
fn read_remark(rules: &Rules, boards: &mut [Setup], span: &Span) -> Result<(), Problem> {
    if let Some((field, places)) = key_line(rules, span.text()) {
        return read_places(rules, boards, field, &span.part(places));
    }
    if let Some((names, out)) = span.text().strip_prefix("dropped out:").zip(rules.dropped_out) {
        for name in names.split(',') {
            let cell = rules.counters[out].cells.start + player(rules, &span.part(name.trim()))?.index();
            boards[0].counters[cell] = 1;
        }
        return Ok(());
    }
    let mut read = boards[0].clone();
    let unplaced = || {
        let help = "keep the line `position: …` that `show` prints, or list each board's pieces";
        bad(span, "this does not say which board it is about", help)
    };
    match span.text().strip_prefix("to move:") {
        _ if rules.turn_count() > 1 => return unplaced(),
        Some(name) => read.actor = player(rules, &span.part(name.trim()))?,
        None => read = list::read(rules, span, read)?,
    }
    // Of boards that share the turn, a remark can only give what they share.
    (boards[0].actor, boards[0].clock, boards[0].move_number) = (read.actor, read.clock, read.move_number);
    if boards.len() > 1 && read != boards[0] {
        return unplaced();
    }
    boards[0] = read;
    Ok(())
}

fn player(rules: &Rules, span: &Span) -> Result<PlayerId, Problem> {
    let name = span.text();
    match rules.players.position(|known| known.name.eq_ignore_ascii_case(name)) {
        Some(player) => Ok(player),
        None => {
            let help =
                wording::suggest_or_list(name, rules.players.iter().map(|player| player.name.as_str()));
            bad(span, format!("no player is called `{name}`"), help)
        }
    }
}

/// The tag or mark that a line of the key is about, and its places: `¹ frozen (top): e4, d5`.
fn key_line<'a>(rules: &Rules, line: &'a str) -> Option<(Field, &'a str)> {
    let (label, places) = line.trim_start_matches(is_gap).split_once(": ")?;
    let label = label.replace(' ', "_");
    let tag = rules
        .tags
        .position(|tag| label == tag.name || label == format!("{}_({})", tag.name, rules.layers[tag.layer]));
    let mark = || rules.marks.position(|mark| mark.name == label).map(Field::Mark);
    // More may follow a field on its line, and then it is a list.
    let is_alone = places.split(',').all(|place| !place.trim().contains([' ', ';']));
    Some((tag.map(Field::Tag).or_else(mark).filter(|_| is_alone)?, places))
}

fn read_places(rules: &Rules, boards: &mut [Setup], field: Field, places: &Span) -> Result<(), Problem> {
    for place in places.text().split(',').map(str::trim) {
        let (name, square) = place.split_once(':').unwrap_or(("", place));
        let Some(board) = rules.boards.position(|board| board == name) else {
            return bad(
                &places.part(place),
                "this is on none of the boards",
                "write it as `overrule show` does",
            );
        };
        let setup = &mut boards[board.index()];
        let earlier = setup.marks.clone();
        fields::read(rules, setup, field, &places.part(square))?;
        setup.marks.iter_mut().zip(earlier).for_each(|(squares, earlier)| *squares = *squares | earlier);
    }
    Ok(())
}

/// A rank's letter could be a piece, and so could a hole's sign: only their places among the words tell.
fn without_frame<'a>(rules: &Rules, row: &[Square], label: &str, words: &[&'a str]) -> Vec<&'a str> {
    let is_square = |square: &Square| rules.board.squares.has(*square);
    let lengths = [row.len(), row.iter().filter(|square| is_square(square)).count()];
    let cells = match words {
        [first, rest @ ..] if *first == label && lengths.contains(&rest.len()) => rest,
        all => all,
    };
    let is_hole = |index: usize| cells.len() == row.len() && !is_square(&row[index]) && cells[index] == HOLE;
    (0..cells.len()).filter(|&index| !is_hole(index)).map(|index| cells[index]).collect()
}

fn read_row(rules: &Rules, boards: &mut [Setup], row: &[Square], span: &Span) -> Result<(), Problem> {
    let (board, mut cells) = (&rules.board, cells(span.text()));
    let label = board.rank_label(board.place(row[0]).1);
    let number = span.text().split([' ', '|']).find_map(|word| word.parse::<i32>().ok());
    let is_rank = board.tiling == Tiling::Squares;
    if let Some(number) = number.filter(|&number| is_rank && label.parse() != Ok(number)) {
        let help = "write the ranks from the top one down";
        return bad(span, format!("this is rank {number}, where rank {label} should be"), help);
    }
    let squares: Vec<_> = row.iter().copied().filter(|&square| board.squares.has(square)).collect();
    let is_piece = rules.kinds.iter().any(|kind| kind.symbol() == HOLE);
    cells.retain(|cell| is_piece || *cell != HOLE);
    let each = cells.chunks(cells.len().div_ceil(boards.len()).max(1));
    let cells: Vec<_> = each.flat_map(|words| without_frame(rules, row, label, words)).collect();
    if cells.len() != squares.len() * boards.len() {
        let message = format!(
            "{} has {}, but should have {}",
            if is_rank { format!("rank {label}") } else { "this line".to_owned() },
            crate::text::counted(cells.len(), "square"),
            squares.len() * boards.len()
        );
        return bad(
            span,
            message,
            "write `.` for an empty square, with blanks between squares; in a rulings file, begin with `position: |`",
        );
    }
    for (index, cell) in cells.into_iter().enumerate() {
        read_cell(
            rules,
            &mut boards[index / squares.len()],
            squares[index % squares.len()],
            &span.part(cell),
        )?;
    }
    Ok(())
}

/// The top layer's piece, then the others' in brackets.
fn read_cell(rules: &Rules, setup: &mut Setup, square: Square, span: &Span) -> Result<(), Problem> {
    let text = span.text().replace(['(', ')'], "");
    let mut rest = text.as_str();
    for layer in rules.layers.indices() {
        // A piece of a lower layer alone in its square needs no `.` in front.
        if layer == 0 && span.text().starts_with('(') {
            continue;
        }
        match Reader::for_diagram(rules, layer).piece(rest, span)? {
            Some((piece, after)) => (*setup.cell(layer, square), rest) = (Some(piece), after),
            None => rest = rest.strip_prefix(BLANKS).unwrap_or(rest),
        }
    }
    if rest.is_empty() {
        Ok(())
    } else {
        let help = "write it as `overrule show` does";
        bad(span, format!("`{}` is no piece or stack of pieces", span.text()), help)
    }
}
