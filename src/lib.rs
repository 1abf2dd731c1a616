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
//! settings.games = 10;
//! let report = hill.verify(&settings)?;
//! assert!(report.invariants.iter().all(|invariant| invariant.failures == 0));
//! # Ok::<(), overrule::Error>(())
//! ```

#![warn(missing_docs)]
#![forbid(unsafe_code)]

// Each module uses only those above it.
mod stack;

mod problem;

mod board;

mod syntax;

mod rules;

mod engine;

mod notation;

mod diagram;

mod variant;

mod harness;

pub use harness::{
    Counterexample, Failure, InvariantReport, Line, Report, Settings, SituationReport, Skipped, Tally,
};
pub use problem::{Code, Error, Place, Problem};
pub use rules::{OptionInfo, Standing};
pub use variant::{Game, Judgement, Outcome, Rule, TraceStep, Variant};
