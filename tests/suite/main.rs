//! The integration tests, in one program so that they are linked once.

mod bundled;
mod command_line;
mod differential;
mod evaluators;
mod harness;
mod input;
mod memory;
mod reference;
mod repository;
mod sabotage;
mod search;
mod small_variants;
mod snapshots;
mod support;
