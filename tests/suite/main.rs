//! The integration tests, in one program so that they are linked once.

mod book;
mod bundled;
mod cards;
mod command_line;
mod differential;
mod evaluators;
mod harness;
mod input;
mod memory;
mod records;
mod reference;
mod repository;
mod rulings;
mod sabotage;
mod search;
mod shortcuts;
mod small_variants;
mod snapshots;
mod support;
mod tutorials;
mod why;
