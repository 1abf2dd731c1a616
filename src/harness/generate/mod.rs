//! Makes cases: games, synthesised positions, a search for rare ones, and smaller versions of each.

mod budget;
mod corpus;
pub mod dice;
mod explore;
mod memory;
mod recipe;
mod repetition;
mod route;
mod scene;
mod shrink;
mod specimen;
mod strategy;
mod sweep;
mod task;
mod thinning;
mod variation;

pub use budget::Budget;
pub use corpus::{Lookout, Novelty};
pub use dice::Dice;
pub use explore::{Explorer, Inspector, Sight};
pub use recipe::Recipe;
pub use shrink::{fewer_pieces, fewer_plies};
pub use specimen::Specimen;
pub use strategy::Games;
