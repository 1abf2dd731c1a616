//! The command line: a thin front end over the library.

mod arguments;
mod catalogue;
mod editing;
mod import;
mod output;
mod play;
mod playtest;
mod position;
mod records;
mod rulings;
mod saving;
mod search;
mod serve;
mod snapshot;
mod verify;
mod watch;
mod work;

use std::{
    process::ExitCode,
    sync::{OnceLock, atomic::Ordering},
};

use arguments::{Arguments, Command};
use clap::{Parser, error::ErrorKind};
use output::Output;

/// Reading rules and records makes many small allocations.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

static MAX_STEPS: OnceLock<Option<u64>> = OnceLock::new();

/// With the limit of `--max-steps`, which every command takes.
fn loader() -> overrule::Loader {
    let mut loader = overrule::Loader::default();
    loader.max_steps = MAX_STEPS.get().copied().flatten().unwrap_or(loader.max_steps);
    loader
}

/// Whether the answer is "yes".
type Answer = Result<bool, overrule::Error>;

fn main() -> ExitCode {
    let Arguments { command, json, max_steps } = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(error) => return refuse(&error),
    };
    MAX_STEPS.get_or_init(|| max_steps);
    let output = &Output::new(json);
    let answer = match &command {
        Command::Verify(arguments) if arguments.watch => watch::watch(arguments, output),
        Command::Verify(arguments) => verify::verify(arguments, output),
        Command::List { variants } => catalogue::list(variants, output),
        Command::Check(arguments) => catalogue::check(arguments, output),
        Command::Moves(subject) => position::moves(subject, output),
        Command::Show { subject, svg: false, viewer } => position::show(subject, viewer.as_deref(), output),
        Command::Show { subject, svg: true, .. } => position::svg(subject, output),
        Command::Why(arguments) => rulings::why(arguments, output),
        Command::Ruling(arguments) => rulings::ruling(arguments, output),
        Command::Book(arguments) => rulings::book(arguments, output),
        Command::Replay(arguments) => records::replay(arguments, output),
        Command::Record { named, line } => records::record(named, line, output),
        Command::Perft(arguments) => position::perft(arguments, output),
        Command::Plan(named) => catalogue::plan(named, output),
        Command::Find(arguments) => search::find(arguments, output),
        Command::Diff(arguments) => search::diff(arguments, output),
        Command::Mutate(arguments) => search::mutate(arguments, output),
        Command::Snapshot(arguments) => snapshot::snapshot(arguments, output),
        Command::Serve(arguments) => serve::serve(arguments, output),
        Command::Play(arguments) => play::play(arguments, output),
        Command::Playtest(arguments) => playtest::playtest(arguments, output),
        Command::Solve(arguments) => playtest::solve(arguments, output),
        Command::New(arguments) => editing::new(arguments, output),
        Command::Import(arguments) => import::import(arguments, output),
        Command::Fmt(arguments) => editing::fmt(arguments, output),
        Command::Lsp => loader().serve_language(),
        Command::Completions { shell } => editing::completions(*shell, output),
    };
    match answer {
        Ok(_) if output.has_failed() => ExitCode::from(2),
        Ok(_) if work::STOP.load(Ordering::Relaxed) => ExitCode::from(work::INTERRUPTED),
        Ok(is_yes) => ExitCode::from(u8::from(!is_yes)),
        Err(error) => {
            output.error(&error);
            ExitCode::from(2)
        }
    }
}

/// Shows help, or what is wrong with the arguments.
fn refuse(error: &clap::Error) -> ExitCode {
    // There is nowhere left to report a failure to print.
    let _ = error.print();
    if !error.use_stderr() {
        return ExitCode::SUCCESS;
    }
    let has = |flag| std::env::args_os().any(|argument| argument == flag);
    if error.kind() == ErrorKind::UnknownArgument && (has("--play") || has("--position")) {
        Output::tell("\nhelp: put a position, or several moves, in quotes: --play \"e4 e5\"");
    }
    let text = error.to_string();
    let message = text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
    Output::new(has("--json")).error_as_json(&overrule::Problem::usage(message, "see --help").into());
    ExitCode::from(2)
}
