//! The integration tests, in one program so that they are linked once.

mod book;
mod bundled;
mod cards;
mod command_line;
mod counts;
mod differential;
mod editing;
mod evaluators;
mod fuzz;
mod harness;
mod honesty;
mod hostile;
mod input;
mod limits;
mod locales;
mod manual;
mod memory;
mod play;
mod random_variants;
mod records;
mod reference;
mod repository;
mod rulings;
mod sabotage;
mod search;
mod served;
mod shortcuts;
mod small_variants;
mod snapshots;
mod steering;
mod support;
mod tutorials;
mod why;
mod workbench;
#[cfg(unix)]
mod writes;
