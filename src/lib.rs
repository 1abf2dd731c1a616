//! Board-game rules as data: an interpreter and a property-testing harness.
//!
//! A [`Variant`] is read from a `.rules` file, or is one of those that are bundled. A [`Game`] is a
//! position in it. Positions and moves go in and out as text.
//!
//! ```
//! use overrule::Variant;
//!
//! let mut game = Variant::load("overlay")?.start();
//! assert_eq!(game.perft(2)?, 729);
//!
//! game.play("1. g3 f6->e5 2. c3-d4")?;
//! assert_eq!(game.moves()?, ["e5xc3"]);
//!
//! let judgement = game.judge("a7a5")?;
//! assert!(!judgement.legal);
//! assert_eq!(judgement.rule.unwrap().name, "forced_jump");
//! # Ok::<(), overrule::Error>(())
//! ```
//!
//! An offshoot says only what it changes, and is tested against all that it inherits:
//!
//! ```
//! use overrule::{Settings, Variant};
//!
//! let rules = r#"
//!     variant hill extends chess
//!
//!     /// A king that reaches the centre wins.
//!     rule hill house {
//!       for p in players { p wins if some king of p at (d4 or e4 or d5 or e5) }
//!     }
//! "#;
//! let hill = Variant::from_text("hill.rules", rules)?;
//! let mut game = hill.position("k7/p7/8/8/8/4K3/8/8 w")?;
//! game.play("Ke4")?;
//! assert_eq!(game.result()?, "1-0");
//!
//! let mut settings = Settings::default();
//! (settings.games, settings.positions) = (Some(10), Some(500));
//! let report = hill.verify(&settings)?;
//! assert!(report.invariants.iter().all(|invariant| invariant.failures == 0));
//! # Ok::<(), overrule::Error>(())
//! ```
//!
//! [`Variant::games`] and [`Variant::positions`] are proptest strategies, and [`Game::snapshot`] is text for insta:
//!
//! ```
//! use overrule::Variant;
//! use proptest::prelude::*;
//!
//! let checkers = Variant::load("checkers")?;
//! # let config = ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() };
//! proptest!(config, |(game in prop_oneof![checkers.games(80), checkers.positions()])| {
//!     let moves = game.moves()?;
//!     let captures = moves.iter().filter(|text| text.contains('x')).count();
//!     prop_assert!(captures == 0 || captures == moves.len());
//! });
//!
//! let snapshot = checkers.position("B:W26,27:B22")?.snapshot(2)?;
//! insta::assert_snapshot!(snapshot.lines().last().unwrap(), @"perft: [1, 2]");
//! # Ok::<(), overrule::Error>(())
//! ```

#![warn(missing_docs)]
#![warn(clippy::disallowed_methods, clippy::disallowed_types)]
#![forbid(unsafe_code)]

// Each module uses only those above it.
mod stack;

mod host;

mod problem;

mod text;

mod limit;

mod store;

mod seal;

mod board;

mod syntax;

mod rules;

mod engine;

mod notation;

mod words;

mod diagram;

mod variant;

mod explain;

mod solver;

mod harness;

mod records;

mod book;

mod editing;

mod import;

mod play;

#[cfg(feature = "workbench")]
mod assist;

#[cfg(feature = "lsp")]
mod lsp;

#[cfg(feature = "workbench")]
mod web;

pub use book::{Book, Format};
pub use editing::{format_file, format_text};
pub use engine::compiled::PlanPart;
pub use explain::{Explanation, Sketch};
pub use harness::{
    CardReport, Comparison, Counterexample, CoveredFile, CoveredLine, Difference, Effort, Failure, Found,
    Games, InvariantReport, Line, Mutant, MutationReport, NewRuling, PairsReport, Progress, Report,
    RuleReport, Search, Settings, Shortfall, Side, SituationReport, Skipped, Tally,
};
pub use harness::{Review, Solution, SolverAudit, Status, Unproved, Warning};
#[cfg(not(target_family = "wasm"))]
pub use host::Native;
pub use host::{Change, Entry, Host, Sandbox};
pub use import::{Import, Imported};
pub use limit::Limit;
pub use play::{
    CardUse, Computer, Contest, Opening, PieceWorth, Playtest, PlaytestReport, Share, SquareUse, Strength,
};
pub use problem::{Code, Error, Place, Problem};
pub use records::{Affected, Replay, ReplayError, Replayed};
pub use rules::{Flaw, OptionInfo, Standing};
pub use variant::{Card, Game, InForce, Judgement, Loader, Outcome, Pile, Rule, TraceStep, Variant, View};
#[cfg(feature = "workbench")]
pub use web::PageEngine;
#[cfg(feature = "web")]
pub use web::Workbench;
