//! How pieces look. A lower layer's is a disc that fills its square, so that it shows round whatever
//! stands on it. Colour adds nothing that light and dark do not say.

use crate::rules::{LayerId, Rules, Sort};
use crate::text::escaped;

pub const INK: &str = "#1c1917";
const PAPER: &str = "#fff";
/// For each player, a fill and what stands out on it.
const SHADES: [(&str, &str); 6] = [
    (PAPER, INK),
    ("#6b6560", PAPER),
    ("#a7d3a0", INK),
    ("#2f5d9e", PAPER),
    ("#f0b3c6", INK),
    ("#7b3f9e", PAPER),
];
const NOBODYS: (&str, &str) = ("#f5c842", INK);

/// Each hollow figure is followed by its solid twin.
const TWINS: &str = "♔♚♕♛♖♜♗♝♘♞♙♟⛀⛂⛁⛃☖☗○●◯⬤□■△▲▽▼◇◆☆★♤♠♡♥♢♦♧♣⚐⚑";

#[derive(Clone, Copy)]
pub enum Figure {
    /// It stands on the board by itself, in its owner's colour.
    Picture(char),
    /// A character of some script, which is written on a piece.
    Writing(char),
}

/// The first figure is the first player's, and so on; the last is for all who remain.
pub fn figure(rules: &Rules, sort: Sort) -> Option<Figure> {
    let figures = rules.kinds[rules.kind_of(sort)].figures.chars();
    let figures = figures.filter(|&c| !c.is_whitespace() && !('\u{fe00}'..='\u{fe0f}').contains(&c));
    let own = figures.take(rules.owner_of(sort).index() + 1).last()?;
    // The square would show through a hollow one, so the solid one is painted instead.
    let mut twins = TWINS.chars().step_by(2).zip(TWINS.chars().skip(1).step_by(2));
    Some(match twins.find(|&(hollow, _)| hollow == own) {
        Some((_, solid)) => Figure::Picture(solid),
        None if own.is_alphanumeric() => Figure::Writing(own),
        None => Figure::Picture(own),
    })
}

/// One symbol for each sort, `#sN`, in a square of 40 by 40.
pub fn symbols(rules: &Rules) -> String {
    let symbols: String =
        rules.sorts().map(|sort| format!(r#"<g id="s{sort}">{}</g>"#, shape(rules, sort))).collect();
    format!("<defs>{symbols}</defs>")
}

pub(super) fn shades(rules: &Rules, sort: Sort) -> (&'static str, &'static str) {
    rules.owner(sort).map_or(NOBODYS, |owner| SHADES[owner.index() % SHADES.len()])
}

/// Light and dark tell the first two players apart, and a letter the others.
fn seat(rules: &Rules, sort: Sort) -> String {
    let owner = rules.owner_of(sort);
    if owner < 2 { String::new() } else { escaped(&rules.players[owner].letter.to_string()) }
}

pub(super) fn initials(rules: &Rules, sort: Sort) -> String {
    seat(rules, sort) + &rules.kinds[rules.kind_of(sort)].symbol()
}

fn shape(rules: &Rules, sort: Sort) -> String {
    let (kind, owner) = (&rules.kinds[rules.kind_of(sort)], rules.owner_of(sort));
    let ((fill, contrast), seat, label) = (shades(rules, sort), seat(rules, sort), initials(rules, sort));
    // U+FE0E keeps a figure from becoming an emoji.
    let glyph = |figure: char| escaped(&figure.to_string()) + "&#xfe0e;";
    let write = |text: &str, x, y, size| {
        format!(
            r#"<text x="{x}" y="{y}" font-size="{size}" font-weight="700" text-anchor="middle" fill="{contrast}">{text}</text>"#
        )
    };
    let disc = |x, y, radius: f32| {
        format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{INK}" stroke-width="1.3"/>"#)
    };
    let badge = |text: &str| {
        if text.is_empty() { String::new() } else { disc(33, 33, 6.3) + &write(text, 33, 36, 9) }
    };
    let has_pictures = rules.sorts().any(|other| matches!(figure(rules, other), Some(Figure::Picture(_))));
    match figure(rules, sort) {
        figure if kind.layer > 0 => {
            let inset = ((rules.layers.len() - 1 - kind.layer).min(LayerId::new(3))).index() as f32 * 3.5;
            let ring = format!(
                r#"<circle cx="20" cy="20" r="{}" fill="none" stroke="{contrast}" stroke-width=".7"/>"#,
                15.5 - inset
            );
            let face =
                figure.map(|(Figure::Picture(it) | Figure::Writing(it))| write(&glyph(it), 20, 26, 17));
            let is_first =
                rules.kinds_in(rules.layer_sorts(kind.layer)).first() == Some(&rules.kind_of(sort));
            let badge = badge(if is_first && owner < 2 { "" } else { &label });
            disc(20, 20, 18.5 - inset) + &ring + &face.unwrap_or_default() + &badge
        }
        // The halo keeps a figure apart from a disc of its own colour.
        Some(Figure::Picture(figure)) => {
            let painted = |paint: String| {
                format!(
                    r#"<text x="20" y="30" font-size="30" text-anchor="middle" stroke-linejoin="round" {paint}>{}</text>"#,
                    glyph(figure)
                )
            };
            let body = if owner == 1 { INK } else { fill };
            painted(format!(r#"stroke="{contrast}" stroke-width="2.6" fill="{contrast}""#))
                + &painted(format!(r#"fill="{body}""#))
                + &badge(&seat)
        }
        figure => {
            let is_small = has_pictures || rules.layers.len() > 1;
            let token = format!(
                r#"<rect x="9" y="9" width="22" height="22" rx="5" fill="{fill}" stroke="{contrast}" stroke-width="1.3"/>"#
            );
            let face = match figure {
                Some(Figure::Writing(it)) if is_small => write(&glyph(it), 20, 26, 16) + &badge(&seat),
                Some(Figure::Writing(it)) => write(&glyph(it), 20, 27, 20) + &badge(&seat),
                _ if !is_small && rules.kinds.len() == 1 && owner < 2 => String::new(),
                _ if kind.has_plus => write(&label, 20, 24, 12),
                _ => write(&label, 20, 25, 15),
            };
            (if is_small { token } else { disc(20, 20, 15.5) }) + &face
        }
    }
}
