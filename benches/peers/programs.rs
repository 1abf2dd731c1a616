//! Runs programs, ours and the peers', and times them.

use std::{
    env,
    io::{BufRead, BufReader, Lines, Write},
    process::{Child, ChildStdout, Command, Stdio},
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

pub fn fairy_stockfish_program() -> Outcome<Command> {
    // Debian puts games in a folder that is not on every PATH.
    let folders = env::var_os("PATH").unwrap_or_default();
    let mut places =
        env::split_paths(&folders).chain(["/usr/games".into()]).map(|it| it.join("fairy-stockfish"));
    Ok(Command::new(places.find(|it| it.exists()).ok_or("it is missing; `apt install fairy-stockfish`")?))
}

pub fn fairy_stockfish(commands: &str) -> Outcome<(String, f64)> {
    run(&mut fairy_stockfish_program()?, &format!("{commands}\nquit\n"))
}

/// The nodes, and the seconds that it takes once `preparation` is done.
pub fn fairy_perft(preparation: &str, depth: u32) -> Outcome<(u64, f64)> {
    let mut engine = Dialogue::with(&mut fairy_stockfish_program()?)?;
    engine.say(&format!("{preparation}\nisready"))?;
    engine.wait_for("readyok")?;
    let began = Instant::now();
    engine.say(&format!("go perft {depth}"))?;
    Ok((engine.wait_for("Nodes searched: ")?.parse()?, began.elapsed().as_secs_f64()))
}

/// A program that is given lines and answers in lines. It ends when its input does.
pub struct Dialogue(Child, Lines<BufReader<ChildStdout>>);

impl Dialogue {
    pub fn with(command: &mut Command) -> Outcome<Self> {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let lines = BufReader::new(child.stdout.take().ok_or("it has no output")?).lines();
        Ok(Self(child, lines))
    }

    pub fn say(&mut self, line: &str) -> Outcome<()> {
        Ok(writeln!(self.0.stdin.as_ref().ok_or("it has no input")?, "{line}")?)
    }

    /// What follows these words, in the next line that has them.
    pub fn wait_for(&mut self, words: &str) -> Outcome<String> {
        let mut lines = self.1.by_ref().map_while(Result::ok);
        Ok(lines
            .find_map(|line| Some(line.split_once(words)?.1.to_owned()))
            .ok_or("it stopped without an answer")?)
    }
}

impl Drop for Dialogue {
    fn drop(&mut self) {
        drop(self.0.wait());
    }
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
