//! Positions and moves as text, in and out. What is particular to a game comes from its rules.

mod cards;
mod diagram;
mod fields;
mod foreign;
mod layers;
mod list;
mod meaning;
mod moves;
mod named;
mod numbered;
mod other;
mod pattern;
mod piece;
mod pocket;
mod position;
mod tags;
mod written;

use crate::problem::{Code, Problem, Span};
use crate::rules::Rules;
pub use diagram::{FOOTNOTES, WALL_ACROSS, WALL_UPRIGHT};
pub use foreign::{Translation, may_be_foreign, names_its_piece, translations};
pub use meaning::{Meaning, unmarked};
pub use moves::{action_name, at_commas, bare, board_of, fitting, is_move_like, split_moves, typed_picks};
pub use numbered::{numbered_text, square_number};
pub use pattern::Pattern;
pub use piece::{letter, piece_text};
#[cfg(feature = "workbench")]
pub use position::start_text;
pub use position::{position_seen, position_source, position_text, read_position, shuffles, start};
pub use tags::tag_letters;
pub use written::{choices_text, move_text, pick_text, separator, written_ends};

fn bad<T>(span: &Span, message: impl Into<String>, help: impl Into<String>) -> Result<T, Problem> {
    Err(Problem::new(Code::BadPosition, message, help).at(span))
}

fn no_piece<T>(rules: &Rules, span: &Span, message: String, help: String) -> Result<T, Problem> {
    bad(span, message, foreign::letter_note(rules, span.text()).unwrap_or(help))
}

/// Word processors turn hyphens into dashes, and phones put a hint on its style after a figure.
pub fn plain_signs(text: &str) -> String {
    text.replace(['–', '—', '−', '‑'], "-").replace(['\u{fe0e}', '\u{fe0f}'], "")
}

pub fn plain_result(text: &str) -> String {
    plain_signs(text).replace('½', "1/2")
}
