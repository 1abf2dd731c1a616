//! A number for each square, as a map.

use super::pen::{centre, outlines, size};
use super::{svg::coordinates, text::plain_grid};
use crate::board::{Bits, Board, Square};

/// From 1 to 9 as a share of the largest; 0 only for none.
fn level(counts: &[u64], square: Square) -> u64 {
    (counts[usize::from(square)] * 9).div_ceil(counts.iter().copied().max().unwrap_or(0).max(1))
}

pub fn heat_text(board: &Board, counts: &[u64]) -> String {
    plain_grid(board, &|square| {
        Some(level(counts, square)).filter(|&level| level > 0).map_or(".".to_owned(), |it| it.to_string())
    })
}

pub fn heat_svg(board: &Board, counts: &[u64]) -> String {
    let cell = |square: Square| {
        let (level, (x, y), count) =
            (level(counts, square), centre(board, square), counts[usize::from(square)]);
        let (outline, ink) =
            (outlines(board, [square].into_iter()), if level > 5 { "#fff" } else { "#1c1917" });
        format!(
            r##"<path d="{outline}" fill="#14532d" fill-opacity="{:.2}" stroke="#d6d3d1"/><text x="{x}" y="{}" text-anchor="middle" style="fill:{ink}">{count}</text>"##,
            level as f64 / 9.0,
            y + 4
        )
    };
    let ((width, height), cells) = (size(board), board.squares.squares().map(cell).collect::<String>());
    format!(
        r#"<svg viewBox="-20 -2 {} {}" role="img" aria-label="Changes on each square">{cells}{}</svg>"#,
        width + 24,
        height + 22,
        coordinates(board)
    )
}
