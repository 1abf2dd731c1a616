//! A position as a pasted diagram: ours, or the plain grids that other programs print.

use super::layers::piece_text;
use super::{bad, fields, list};
use crate::board::Square;
use crate::engine::{Piece, Setup};
use crate::problem::{Problem, Span, wording};
use crate::rules::{Field, Rules};

const BLANKS: [&str; 5] = ["", ".", "-", "_", "·"];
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

/// The cells of a line, without the numbers of ranks.
fn cells(line: &str) -> Vec<&str> {
    let framed = line.find('|').zip(line.rfind('|')).filter(|(first, last)| first < last);
    let framed = framed.map(|(first, last)| &line[first + 1..last]);
    match framed {
        Some(inside) if inside.contains('|') => inside.split('|').map(str::trim).collect(),
        _ => {
            let words = framed.unwrap_or(line).split(is_gap);
            words.filter(|word| !word.is_empty() && word.parse::<u8>().is_err()).collect()
        }
    }
}

pub fn read(rules: &Rules, span: &Span) -> Result<Setup, Problem> {
    let (board, mut boards) = (&rules.board, vec![Setup::empty(rules); rules.boards.len()]);
    let files: String = (0..board.width).map(|file| board.file_label(file)).collect();
    let (mut rank, mut remarks, mut written) = (board.height, Vec::new(), None);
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
                || cells(line).concat() == files.repeat(boards.len()) => {}
            "in check" | "result" | "moves" => {}
            "position" => written = Some(span.part(rest.trim())),
            _ if rank == 0 => remarks.push(line),
            _ => {
                rank -= 1;
                read_rank(rules, &mut boards, rank, &span.part(line))?;
            }
        }
    }
    if rank > 0 {
        let message = format!(
            "the board has {}, but this diagram has {}",
            crate::text::counted(board.height as usize, "rank"),
            board.height - rank
        );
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
    let [setup] = boards else {
        let help = "keep the line `position: …` that `show` prints, or list each board's pieces";
        return bad(span, "this does not say which board it is about", help);
    };
    let Some(name) = span.text().strip_prefix("to move:").map(str::trim) else {
        return list::read(rules, span, setup.clone()).map(|read| *setup = read);
    };
    let names = rules.players.iter().map(|player| player.name.as_str());
    match rules.players.position(|known| known.name.eq_ignore_ascii_case(name)) {
        Some(player) => setup.actor = player,
        None => {
            let help = wording::suggest_or_list(name, names);
            return bad(&span.part(name), format!("no player is called `{name}`"), help);
        }
    }
    Ok(())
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

fn read_rank(rules: &Rules, boards: &mut [Setup], rank: i32, span: &Span) -> Result<(), Problem> {
    let number = span.text().split([' ', '|']).find_map(|word| word.parse::<i32>().ok());
    if let Some(number) = number.filter(|&number| number != rank + 1) {
        let help = "write the ranks from the top one down";
        return bad(span, format!("this is rank {number}, where rank {} should be", rank + 1), help);
    }
    let squares: Vec<_> = (0..rules.board.width).filter_map(|file| rules.board.square(file, rank)).collect();
    let cells: Vec<_> = cells(span.text()).into_iter().filter(|cell| *cell != "*").collect();
    if cells.len() != squares.len() * boards.len() {
        let message = format!(
            "rank {} has {}, but should have {}",
            rank + 1,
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
        let sorts = rules.sorts().filter(|&sort| rules.layer_of(sort) == layer);
        let forms = sorts.flat_map(|sort| {
            let figure = rules.kinds[rules.kind_of(sort)].figures.chars().nth(rules.owner_of(sort).index());
            [super::letter(rules, sort).replace(['(', ')'], "")]
                .into_iter()
                .chain(figure.map(String::from))
                .map(move |form| (form, Some(sort)))
        });
        let fitting = forms
            .chain(BLANKS.map(|blank| (blank.to_owned(), None)))
            .filter(|(form, _)| rest.starts_with(form));
        // A piece of a lower layer alone in its square needs no `.` in front.
        let (form, sort) = fitting
            .max_by_key(|(form, _)| form.len())
            .filter(|_| layer > 0 || !span.text().starts_with('('))
            .unwrap_or_default();
        rest = &rest[form.len()..];
        *setup.cell(layer, square) = sort.map(Piece::new);
        for (id, tag) in rules.tags.iter_enumerated().filter(|(_, tag)| tag.layer == layer) {
            if let Some((after, piece)) =
                tag.suffix.and_then(|sign| rest.strip_prefix(sign)).zip(setup.cell(layer, square).as_mut())
            {
                piece.set(id, true);
                rest = after;
            }
        }
    }
    if rest.is_empty() {
        Ok(())
    } else {
        let help = "write it as `overrule show` does";
        bad(span, format!("`{}` is no piece or stack of pieces", span.text()), help)
    }
}
