//! A position as text for a terminal, or as a picture.

mod piece;
mod svg;
mod text;

pub use piece::symbols;
pub use svg::{Arrow, Picture};
pub use text::{boards, diagram, legend, marked, side_by_side};
