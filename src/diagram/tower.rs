//! A tower in a picture: seen from the side, with a slab for each piece.

use super::pen::Point;
use super::piece::{INK, initials, shades};
use super::sign::{Bearer, Sign, Spot};
use crate::engine::{Piece, Setup};
use crate::{notation, rules::Rules};

/// The slabs of a higher tower are too thin for letters.
const MOST_LETTERED: usize = 5;

pub fn slabs(rules: &Rules, piece: &Piece, (x, y): Point) -> String {
    let count = piece.column().count();
    let thickness = (37.0 / count as f32).min(13.0);
    let slab = |(index, sort)| {
        let (fill, contrast) = shades(rules, sort);
        let top = y as f32 + thickness * (index as f32 - count as f32 / 2.0);
        let letter = format!(
            r#"<text x="{x}" y="{:.1}" font-size="{:.1}" font-weight="700" text-anchor="middle" fill="{contrast}">{}</text>"#,
            top + thickness * 0.83,
            thickness * 0.9,
            initials(rules, sort)
        );
        format!(
            r#"<rect x="{}" y="{top:.1}" width="30" height="{thickness:.1}" rx="3" fill="{fill}" stroke="{INK}" stroke-width=".8"/>{}"#,
            x - 15,
            if count > MOST_LETTERED { "" } else { &letter }
        )
    };
    piece.column().enumerate().map(slab).collect()
}

/// Adds a line to the key for each tower whose slabs have no letters.
pub fn spell_out(rules: &Rules, setup: &Setup, signs: &mut Vec<Sign>) {
    for (board, setup) in setup.boards_by_id() {
        for (_, square, piece) in setup.pieces().filter(|it| it.2.column().count() > MOST_LETTERED) {
            let letters: Vec<_> = piece.column().map(|sort| notation::letter(rules, sort)).collect();
            signs.push(Sign {
                number: signs.len() + 1,
                name: format!("from the top: {}", letters.concat()),
                bearer: Bearer::Piece(None),
                spots: vec![Spot { board, square, edge: None }],
            });
        }
    }
}
