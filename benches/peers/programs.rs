//! Runs programs, ours and the peers', and times them.

use std::{
    io::Write,
    process::{Command, Stdio},
    time::Instant,
};

use crate::Outcome;

const OVERRULE: &str = env!("CARGO_BIN_EXE_overrule");
/// Where records for the benchmark are written, and the programs run.
pub const FOLDER: &str = env!("CARGO_TARGET_TMPDIR");

/// What it prints, and the seconds from its start to its end.
fn run(command: &mut Command, input: &str) -> Outcome<(String, f64)> {
    let began = Instant::now();
    let mut child = command
        .current_dir(FOLDER)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()?;
    child.stdin.take().ok_or("it has no input")?.write_all(input.as_bytes())?;
    let output = child.wait_with_output()?;
    let (seconds, said) = (began.elapsed().as_secs_f64(), String::from_utf8_lossy(&output.stderr));
    if !output.status.success() {
        return Err(format!("{command:?} failed: {}", said.lines().last().unwrap_or_default()).into());
    }
    Ok((String::from_utf8(output.stdout)?, seconds))
}

pub fn overrule(arguments: &str) -> Outcome<(String, f64)> {
    run(Command::new(OVERRULE).args(arguments.split(' ')), "")
}

pub fn fairy_stockfish(commands: &str) -> Outcome<(String, f64)> {
    // Debian puts games in a folder that is not on every PATH.
    let mut tries = ["/usr/games/fairy-stockfish", "fairy-stockfish"].into_iter();
    tries
        .find_map(|program| run(&mut Command::new(program), &format!("{commands}\nquit\n")).ok())
        .ok_or_else(|| "it is missing; `apt install fairy-stockfish`".into())
}

/// The rate that `scripts/peers.py` measures.
pub fn python(arguments: &[&str]) -> Outcome<f64> {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/peers.py");
    let (rate, _) = run(Command::new("python3").arg(script).args(arguments), "")
        .map_err(|error| format!("{error}; `pip install -r scripts/requirements.txt`"))?;
    Ok(rate.trim().parse()?)
}

pub fn peak_megabytes(arguments: &str) -> Outcome<f64> {
    if arguments.starts_with("replay") {
        crate::rows::write_records()?;
    }
    let mut command = Command::new("time");
    run(command.args(["-f", "%M", "-o", "peak.txt", OVERRULE]).args(arguments.split(' ')), "")
        .map_err(|error| format!("{error}; `apt install time`"))?;
    last_peak()
}

/// The seconds and megabytes that it takes to turn bad input down.
pub fn refusal(arguments: &str) -> Outcome<(f64, f64)> {
    let began = Instant::now();
    let mut command = Command::new("time");
    command
        .args(["-q", "-f", "%M", "-o", "peak.txt", OVERRULE])
        .args(arguments.split(' '))
        .current_dir(FOLDER);
    match command.output()?.status.code() {
        Some(2) => Ok((began.elapsed().as_secs_f64(), last_peak()?)),
        _ => Err(format!("`{arguments}` was not refused").into()),
    }
}

fn last_peak() -> Outcome<f64> {
    Ok(std::fs::read_to_string(format!("{FOLDER}/peak.txt"))?.trim().parse::<f64>()? / 1024.0)
}
