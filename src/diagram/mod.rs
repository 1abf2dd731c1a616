//! A position as text for a terminal, or as a picture.

mod badge;
mod heat;
pub mod layout;
mod pen;
mod piece;
mod pointer;
mod sign;
mod svg;
mod text;
mod tower;

pub use heat::{heat_svg, heat_text};
pub use piece::symbols;
#[cfg(feature = "workbench")]
pub use piece::{Figure, figure};
pub use pointer::{Arrow, Line};
#[cfg(feature = "workbench")]
pub use sign::{has_dropped_out, shows_mark, shows_tag};
pub use svg::Picture;
pub use text::{boards, diagram, legend, side_by_side};
