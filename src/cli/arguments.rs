//! Commands and flags.

use clap::{Args, Parser, Subcommand, value_parser};
use overrule::{Error, Game, Settings, Variant};

/// Board-game rules as data: play them, count them and verify them.
///
/// A VARIANT is the name of a bundled variant (see `list`), or the path of a .rules file.
/// Exit status: 0 fine; 1 a check failed; 2 bad input or usage.
#[derive(Parser)]
#[command(name = "overrule", version)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// Print one JSON object, and nothing else
    #[arg(long, global = true)]
    pub json: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run a variant's rulings and figures, and test its invariants on random games
    Verify(Verify),
    /// List the bundled variants and their options
    List,
    /// Read rules and rulings and report what is wrong, without playing
    Check(Check),
    /// Print the legal moves, one to a line
    Moves(Subject),
    /// Print a diagram, and how the game stands
    Show(Subject),
    /// Count the ways to play exactly DEPTH moves
    Perft(Perft),
}

#[derive(Args)]
pub struct Options {
    /// Set one of the variant's options; may be given several times
    #[arg(long, value_name = "OPTION=VALUE")]
    pub set: Vec<String>,
}

impl Options {
    pub fn load(&self, variant: &str) -> Result<Variant, Error> {
        Variant::load(variant)?.with_options(&self.set)
    }
}

#[derive(Args)]
pub struct Line {
    /// The position to begin at [default: the start]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub position: Option<String>,
    /// Moves to play from there, with blanks between
    #[arg(long, value_name = "MOVES")]
    pub play: Option<String>,
}

#[derive(Args)]
pub struct Subject {
    /// A bundled variant's name, or the path of a .rules file
    variant: String,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    line: Line,
    /// Use the plain evaluator, which defines the language and is far slower
    #[arg(long)]
    plain: bool,
}

impl Subject {
    pub fn game(&self) -> Result<Game, Error> {
        let variant = self.options.load(&self.variant)?;
        let variant = if self.plain { variant.plain() } else { variant };
        let mut game =
            self.line.position.as_ref().map_or_else(|| Ok(variant.start()), |text| variant.position(text))?;
        game.play(self.line.play.as_deref().unwrap_or_default())?;
        Ok(game)
    }
}

#[derive(Args)]
pub struct Perft {
    #[command(flatten)]
    pub subject: Subject,
    /// How many moves deep to count
    pub depth: u32,
    /// Also give the count for each first move
    #[arg(long)]
    pub divide: bool,
    /// How many threads to count on
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: u16,
}

#[derive(Args)]
pub struct Check {
    /// Bundled variants' names, or paths of .rules files
    #[arg(required = true, value_name = "VARIANT")]
    pub variants: Vec<String>,
    #[command(flatten)]
    pub options: Options,
    /// Also list the rules in force, with their standing and place
    #[arg(long)]
    pub rules: bool,
}

#[derive(Args)]
#[command(
    after_help = "With --position or --play, only the invariants are tested, and only in those positions."
)]
pub struct Verify {
    /// Bundled variants' names, or paths of .rules files [default: every bundled variant]
    #[arg(value_name = "VARIANT")]
    pub variants: Vec<String>,
    #[command(flatten)]
    pub options: Options,
    #[command(flatten)]
    pub line: Line,
    /// The same seed gives the same report
    #[arg(long, value_name = "N", default_value_t = Settings::default().seed)]
    pub seed: u64,
    /// How many random games to play for each variant
    #[arg(long, value_name = "N", default_value_t = Settings::default().games, value_parser = value_parser!(u64).range(1..))]
    pub games: u64,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}
