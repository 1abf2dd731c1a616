//! The command line: a thin front end over the library.

mod arguments;
mod catalogue;
mod output;
mod position;
mod verify;

use std::process::ExitCode;

use arguments::{Arguments, Command};
use clap::Parser;
use output::Output;

/// Whether the answer is "yes".
type Answer = Result<bool, overrule::Error>;

fn main() -> ExitCode {
    let Arguments { command, json } = Arguments::parse();
    let output = Output::new(json);
    let answer = match command {
        Command::Verify(arguments) => verify::verify(&arguments, &output),
        Command::List => catalogue::list(&output),
        Command::Check(arguments) => catalogue::check(&arguments, &output),
        Command::Moves(subject) => position::moves(&subject, &output),
        Command::Show(subject) => position::show(&subject, &output),
        Command::Perft(arguments) => position::perft(&arguments, &output),
    };
    match answer {
        Ok(_) if output.has_failed() => ExitCode::from(2),
        Ok(is_yes) => ExitCode::from(u8::from(!is_yes)),
        Err(error) => {
            output.error(&error);
            ExitCode::from(2)
        }
    }
}

/// Runs `work` on this many threads, or on one for each core.
fn on_threads<T: Send>(threads: Option<u16>, work: impl FnOnce() -> T + Send) -> T {
    match rayon::ThreadPoolBuilder::new()
        .num_threads(threads.map_or(0, usize::from))
        .stack_size(8 << 20)
        .build()
    {
        Ok(pool) => pool.install(work),
        Err(_) => work(),
    }
}
