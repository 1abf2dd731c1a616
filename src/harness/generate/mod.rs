//! Makes cases: games, synthesised positions, a search for rare ones, and smaller versions of each.

mod budget;
mod case;
mod corpus;
mod explore;
mod memory;
pub mod random;
mod repetition;
mod route;
mod scene;
mod shrink;
mod strategy;
mod sweep;
mod synthesiser;
mod task;
mod thinning;
mod variation;

pub use budget::Budget;
pub use case::TestCase;
pub use corpus::{Novelty, Observer};
pub use explore::{Explorer, Inspection, Inspector};
pub use shrink::{fewer_pieces, fewer_plies};
pub use strategy::Games;
pub use synthesiser::Synthesiser;
