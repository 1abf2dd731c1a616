//! Makes cases: games, synthesised positions, a search for rare ones, and smaller versions of each.

mod corpus;
pub mod dice;
mod explore;
mod recipe;
mod repetition;
mod scene;
mod shrink;
mod specimen;
mod strategy;
mod variation;

pub use corpus::Lookout;
pub use explore::{Budget, Explorer, Inspector, Sight};
pub use recipe::Recipe;
pub use shrink::{fewer_pieces, fewer_plies};
pub use specimen::Specimen;
pub use strategy::Games;
