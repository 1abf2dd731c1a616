//! A position as text for a terminal, or as a picture.

mod pen;
mod piece;
mod pointer;
mod svg;
mod text;

pub use piece::symbols;
pub use pointer::{Arrow, Line};
pub use svg::Picture;
pub use text::{boards, diagram, legend, marked, side_by_side};
