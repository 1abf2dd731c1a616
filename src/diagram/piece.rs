//! How pieces look. A lower layer's is a disc that fills its square, so that it shows round whatever
//! stands on it. Colour adds nothing that light and dark do not say.

use crate::rules::{LayerId, Rules, Sort};
use crate::text::escaped;

pub const INK: &str = "#1c1917";
const PAPER: &str = "#fff";
/// For each player, a fill and what stands out on it.
const SHADES: [(&str, &str); 4] = [(PAPER, INK), ("#6b6560", PAPER), ("#a7d3a0", INK), ("#2f5d9e", PAPER)];

/// One symbol for each sort, `#sN`, in a square of 40 by 40.
pub fn symbols(rules: &Rules) -> String {
    let symbols: String =
        rules.sorts().map(|sort| format!(r#"<g id="s{sort}">{}</g>"#, shape(rules, sort))).collect();
    format!("<defs>{symbols}</defs>")
}

fn shape(rules: &Rules, sort: Sort) -> String {
    let (kind, owner) = (&rules.kinds[rules.kind_of(sort)], rules.owner_of(sort));
    let (fill, contrast) = SHADES[owner.index() % SHADES.len()];
    let label = if owner < 2 {
        kind.letter.to_string()
    } else {
        format!("{}{}", rules.players[owner].letter, kind.letter)
    };
    let letter = |x, y, size| {
        format!(
            r#"<text x="{x}" y="{y}" font-size="{size}" font-weight="700" text-anchor="middle" fill="{contrast}">{label}</text>"#
        )
    };
    let disc = |x, y, radius: f32| {
        format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{INK}" stroke-width="1.3"/>"#)
    };
    let is_first_of_layer =
        rules.kinds_in(rules.layer_sorts(kind.layer)).first() == Some(&rules.kind_of(sort));
    let figure = kind.figures.chars().last().filter(|_| owner < 2 && kind.layer == 0);
    let has_figures = rules.kinds.iter().any(|other| !other.figures.is_empty());
    match figure {
        // The halo keeps a figure apart from a disc of its own colour; U+FE0E keeps it from becoming an emoji.
        Some(figure) => {
            let glyph = |paint: String| {
                format!(
                    r#"<text x="20" y="30" font-size="30" text-anchor="middle" stroke-linejoin="round" {paint}>{}&#xfe0e;</text>"#,
                    escaped(&figure.to_string())
                )
            };
            let (body, edge) = if owner == 0 { (PAPER, INK) } else { (INK, PAPER) };
            glyph(format!(r#"stroke="{edge}" stroke-width="2.6" fill="{edge}""#))
                + &glyph(format!(r#"fill="{body}""#))
        }
        None if kind.layer > 0 => {
            let inset = ((rules.layers.len() - 1 - kind.layer).min(LayerId::new(3))).index() as f32 * 3.5;
            let ring = format!(
                r#"<circle cx="20" cy="20" r="{}" fill="none" stroke="{contrast}" stroke-width=".7"/>"#,
                15.5 - inset
            );
            let badge = if is_first_of_layer && owner < 2 {
                String::new()
            } else {
                disc(33, 33, 6.3) + &letter(33, 36, 9)
            };
            disc(20, 20, 18.5 - inset) + &ring + &badge
        }
        None if has_figures || rules.layers.len() > 1 => {
            format!(
                r#"<rect x="9" y="9" width="22" height="22" rx="5" fill="{fill}" stroke="{contrast}" stroke-width="1.3"/>{}"#,
                letter(20, 25, 15)
            )
        }
        None => {
            disc(20, 20, 15.5)
                + &if rules.kinds.len() == 1 && owner < 2 { String::new() } else { letter(20, 25, 15) }
        }
    }
}
