//! The integration tests, in one program so that they are linked once.

mod bundled;
mod command_line;
mod evaluators;
mod input;
mod reference;
mod repository;
mod sabotage;
mod small_variants;
mod snapshots;
mod support;
