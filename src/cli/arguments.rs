//! Commands and flags.

use std::{path::PathBuf, time::Duration};

use clap::{ArgGroup, Args, Parser, Subcommand, value_parser};
use overrule::{Error, Game, Limit, Variant};

/// Board-game rules as data: play them, count them and verify them.
///
/// A VARIANT is the name of a bundled variant (see `list`), or the path of a .rules file.
/// Exit status: 0 fine; 1 the answer is no; 2 bad input or usage.
#[derive(Parser)]
#[command(name = "overrule", bin_name = "overrule", version)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// Print one JSON object, and nothing else
    #[arg(long, global = true)]
    pub json: bool,
    /// How many steps the rules may take to answer one question [default: 8000000]
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub max_steps: Option<u64>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run a variant's rulings and figures, and test its invariants on games and made-up positions
    Verify(Verify),
    /// List the bundled variants, or the ones named, and their options
    List {
        /// Bundled variants' names, or paths of .rules files
        #[arg(value_name = "VARIANT")]
        variants: Vec<String>,
    },
    /// Read rules and rulings and report what is wrong, without playing
    Check(Check),
    /// Print the legal moves, one to a line
    Moves(Subject),
    /// Print a diagram, and how the game stands
    Show {
        #[command(flatten)]
        subject: Subject,
        /// Print only the diagram, as SVG
        #[arg(long)]
        svg: bool,
        /// Hide what this player may not see
        #[arg(long = "as", value_name = "PLAYER", conflicts_with = "svg")]
        viewer: Option<String>,
    },
    /// Say why a move is legal or not; with no move, why a player is in check or the game is over
    Why(Why),
    /// Keep what the rules say of a position as a ruling
    Ruling(Ruling),
    /// Write the rulebook, as HTML or Markdown
    Book(Book),
    /// Check game records: PGN, PDN, BPGN or bare lists of moves
    Replay(Replay),
    /// Print a game as a record that names its variant, options and rules
    Record {
        #[command(flatten)]
        named: Named,
        #[command(flatten)]
        line: Line,
    },
    /// Count the ways to play exactly DEPTH moves
    Perft(Perft),
    /// Show how the rules are run, and which of them miss a shortcut
    Plan(Named),
    /// Find a small position in which a situation or a condition holds
    Find(Find),
    /// Find a small position in which two variants, or two readings of one, disagree
    Diff(Diff),
    /// Break each rule in turn, and see whether the rulings and invariants notice
    Mutate(Mutate),
    /// Keep the moves and perft of chosen positions, and see what a change to the rules changes
    Snapshot(Snapshot),
    /// Open the workbench, a page on this machine for playing and testing a variant
    Serve(crate::serve::Serve),
    /// Play against the computer in the terminal
    Play(crate::play::Play),
    /// Let the computer play itself, and report who wins, how, and how soon
    Playtest(crate::playtest::Playtest),
    /// Look for a win that can be forced within DEPTH plies
    Solve(crate::playtest::Solve),
    /// Begin a variant of your own: a commented rules file and its rulings
    New(crate::editing::New),
    /// Write the definitions in a variants.ini of Fairy-Stockfish's as rules files
    Import(crate::import::Import),
    /// Set the blanks and indents of rules files
    Fmt(crate::editing::Fmt),
    /// Be a language server for an editor, on standard input and output
    Lsp,
    /// Print a script that lets a shell complete these commands
    Completions {
        /// The shell [default: the one in $SHELL]
        shell: Option<clap_complete::Shell>,
    },
}

#[derive(Args)]
pub struct Options {
    /// Set one of the variant's options; may be given several times
    #[arg(long, value_name = "OPTION=VALUE")]
    pub set: Vec<String>,
}

impl Options {
    pub fn load(&self, variant: &str) -> Result<Variant, Error> {
        crate::loader().load(variant)?.with_options(&self.set)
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
    #[command(flatten)]
    pub named: Named,
    #[command(flatten)]
    pub line: Line,
    /// Use the plain evaluator, which defines the language and is far slower
    #[arg(long)]
    plain: bool,
}

impl Subject {
    pub fn game(&self) -> Result<Game, Error> {
        self.game_of(&self.named.load()?)
    }

    /// For a command that needs the variant too.
    pub fn game_of(&self, variant: &Variant) -> Result<Game, Error> {
        let variant = if self.plain { variant.plain() } else { variant.clone() };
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
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = threads)]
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
    #[command(flatten)]
    pub further: Rulings,
}

#[derive(Args)]
#[command(
    after_help = "With --position or --play, only the invariants are tested, and only in those positions.",
    group = ArgGroup::new("one_line").args(["position", "play"]).multiple(true)
        .conflicts_with_all(["pairs", "coverage", "games", "positions", "time", "shard"])
)]
pub struct Verify {
    /// Bundled variants' names, or paths of .rules files [default: every bundled variant]
    #[arg(value_name = "VARIANT")]
    pub variants: Vec<String>,
    #[command(flatten)]
    pub options: Options,
    #[command(flatten)]
    pub line: Line,
    #[command(flatten)]
    pub work: Work,
    #[command(flatten)]
    pub further: Rulings,
    /// Also show the counts for every invariant, rule and card, and every ruling that is skipped
    #[arg(long, short)]
    pub verbose: bool,
    /// Also show the rules files, with how often each line took effect
    #[arg(long)]
    pub coverage: bool,
    /// Also play every two cards together
    #[arg(long)]
    pub pairs: bool,
    /// Keep each counterexample as a ruling, beside the rules or in the last file given with --rulings
    #[arg(long)]
    pub save: bool,
    /// Run again whenever one of the files is saved, until Ctrl-C
    #[arg(long, requires = "variants", conflicts_with_all = ["save", "accept"])]
    pub watch: bool,
    /// First bring the snapshots up to date
    #[arg(long)]
    pub accept: bool,
}

#[derive(Args)]
pub struct Rulings {
    /// A further file of rulings, such as a club's; may be given several times
    #[arg(long, value_name = "FILE")]
    pub rulings: Vec<PathBuf>,
}

#[derive(Args, Default)]
pub struct Work {
    /// The same seed gives the same answer
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// How many games to play from the start
    #[arg(long, value_name = "N")]
    pub games: Option<u64>,
    /// How many positions to search among
    #[arg(long, value_name = "N")]
    pub positions: Option<u64>,
    /// Go on for this long, such as 30s or 10m
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    pub time: Option<Duration>,
    #[command(flatten)]
    pub solver: Solver,
    /// Do only part I of N, for one job of a CI matrix
    #[arg(long, value_name = "I/N", value_parser = shard)]
    pub shard: Option<(u64, u64)>,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = threads)]
    pub threads: Option<u16>,
}

#[derive(Args, Clone, Copy, Default)]
pub struct Solver {
    /// Let the solver go on: for a minute or two, or for all of --time
    #[arg(long)]
    pub prove: bool,
    /// Leave the solver out: quicker, but nothing is proved
    #[arg(long, conflicts_with = "prove")]
    pub no_solver: bool,
}

const MOST_THREADS: u16 = 1024;
pub const MOST_EFFORT: u32 = 100_000;

pub fn threads(text: &str) -> Result<u16, String> {
    Limit::new(MOST_THREADS, "threads").passed_in("this asks for", text).map_or(Ok(()), Err)?;
    text.parse()
        .ok()
        .filter(|&count| count > 0)
        .ok_or_else(|| format!("write a number from 1 to {MOST_THREADS}"))
}

pub fn effort(text: &str) -> Result<u32, String> {
    Limit::new(MOST_EFFORT, "units of effort").passed_in("this asks for", text).map_or(Ok(()), Err)?;
    text.parse().map_err(|_| format!("write a number from 0 to {MOST_EFFORT}"))
}

fn shard(text: &str) -> Result<(u64, u64), &'static str> {
    let numbers = text.split_once('/').and_then(|(part, of)| part.parse().ok().zip(of.parse().ok()));
    numbers
        .filter(|&(part, of)| (1..=of).contains(&part))
        .ok_or("write it like 2/4, with the first number from 1 to the second")
}

#[derive(Args)]
pub struct Named {
    /// A bundled variant's name, or the path of a .rules file
    pub variant: String,
    #[command(flatten)]
    pub options: Options,
}

impl Named {
    pub fn load(&self) -> Result<Variant, Error> {
        self.options.load(&self.variant)
    }
}

#[derive(Args)]
pub struct Find {
    #[command(flatten)]
    pub named: Named,
    /// The name of one of the variant's situations, or a condition, which may speak of `move`
    pub situation: String,
    /// Look among games, and give the moves from the start
    #[arg(long)]
    pub reachable: bool,
    #[command(flatten)]
    pub work: Work,
}

#[derive(Args)]
#[command(after_help = "--set applies to both, or to the one that has the option.")]
pub struct Diff {
    #[command(flatten)]
    pub named: Named,
    /// The variant to compare it with [default: the same one]
    #[arg(required_unless_present = "against")]
    pub other: Option<String>,
    /// Set an option in the second variant only; may be given several times
    #[arg(long, value_name = "OPTION=VALUE")]
    pub against: Vec<String>,
    #[command(flatten)]
    pub work: Work,
}

#[derive(Args)]
#[command(after_help = "--games and --positions are for each mutant.")]
pub struct Mutate {
    #[command(flatten)]
    pub named: Named,
    /// Leave the inherited rules alone
    #[arg(long)]
    pub own: bool,
    /// Use this one invariant, and no rulings, to see what it kills by itself
    #[arg(long, value_name = "INVARIANT", conflicts_with = "save")]
    pub only: Option<String>,
    /// Keep the ruling that kills each survivor, beside the rules or in the last file given with --rulings
    #[arg(long)]
    pub save: bool,
    #[command(flatten)]
    pub further: Rulings,
    #[command(flatten)]
    pub work: Work,
}

#[derive(Args)]
#[command(
    after_help = "With neither --add nor --accept, the snapshots are compared with what the rules give now."
)]
pub struct Snapshot {
    #[command(flatten)]
    pub named: Named,
    /// Take a new snapshot under this name
    #[arg(long, value_name = "NAME")]
    pub add: Option<String>,
    #[command(flatten)]
    pub line: Line,
    /// How deep the new snapshot's perft goes
    #[arg(long, value_name = "N", default_value_t = 3, requires = "add")]
    pub depth: u32,
    /// Make every snapshot say what the rules give now
    #[arg(long, conflicts_with = "add")]
    pub accept: bool,
    /// Where the snapshots are kept [default: NAME.snapshots.yaml beside the rules]
    #[arg(long, value_name = "FILE")]
    pub file: Option<PathBuf>,
}

#[derive(Args)]
pub struct Why {
    #[command(flatten)]
    pub subject: Subject,
    /// The move to explain
    #[arg(value_name = "MOVE")]
    pub text: Option<String>,
    /// Give the whole chain, with each rule's standing and place
    #[arg(long)]
    pub full: bool,
    /// Draw the board as SVG, with the attack, the owed move or the squares that decide
    #[arg(long, conflicts_with = "full")]
    pub svg: bool,
}

#[derive(Args)]
#[command(
    after_help = "The ruling expects what the rules do now. It goes beside the rules, or into the file given with --rulings."
)]
pub struct Ruling {
    #[command(flatten)]
    pub named: Named,
    /// A name for the ruling
    pub id: String,
    /// What was asked
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub question: String,
    /// What was ruled [default: what `why` says]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub answer: Option<String>,
    #[command(flatten)]
    pub line: Line,
    /// A move to rule legal or illegal; may be given several times [default: rule on all moves, check and the result]
    #[arg(long = "move", value_name = "MOVE")]
    pub moves: Vec<String>,
    /// On whose authority
    #[arg(long, default_value = "house", value_parser = ["stated", "inferred", "house"])]
    pub standing: String,
    /// Where it comes from
    #[arg(long, value_name = "TEXT")]
    pub source: Option<String>,
    /// Who ruled
    #[arg(long, value_name = "NAME")]
    pub by: Option<String>,
    /// When [default: today, if --by is given]
    #[arg(long, value_name = "DATE")]
    pub date: Option<String>,
    /// Mark an earlier ruling of the same file as superseded by this one
    #[arg(long, value_name = "ID")]
    pub supersedes: Option<String>,
    /// The file to add it to, such as a club's
    #[arg(long, value_name = "FILE")]
    pub rulings: Option<PathBuf>,
}

#[derive(Args)]
pub struct Book {
    #[command(flatten)]
    pub named: Named,
    /// The file to write, ending in .html or .md
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// Write just this ruling, as a page to send round
    #[arg(long, value_name = "ID")]
    pub only: Option<String>,
    /// Write just the cards, to cut out
    #[arg(long, conflicts_with_all = ["only", "rulings"])]
    pub cards: bool,
    #[command(flatten)]
    pub solver: Solver,
    #[command(flatten)]
    pub further: Rulings,
}

#[derive(Args)]
pub struct Replay {
    /// Files of any number of games
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// The variant of every game [default: the one that each record names]
    #[arg(long, value_name = "VARIANT")]
    pub variant: Option<String>,
    #[command(flatten)]
    pub options: Options,
    /// List just the games that other rules would change: a rules file, a bundled variant or OPTION=VALUE
    #[arg(long, value_name = "RULES")]
    pub against: Vec<String>,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = threads)]
    pub threads: Option<u16>,
}
