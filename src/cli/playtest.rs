//! `playtest` and `solve`.

use std::{path::PathBuf, time::Duration};

use clap::Args;
use overrule::{Error, PlaytestReport};
use serde_json::json;

use crate::{
    Answer,
    arguments::{Named, Subject, Work, effort, threads},
    output::{Output, joined},
};

#[derive(Args)]
pub struct Playtest {
    #[command(flatten)]
    named: Named,
    /// How many games to play [default: 40, but more of a quick game and fewer of a slow one]
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// How hard the computer thinks; with 0 it plays at random [default: as hard as the game leaves time for]
    #[arg(long, value_name = "N", value_parser = effort)]
    effort: Option<u32>,
    /// A game that is longer counts as unfinished
    #[arg(long, value_name = "N", default_value_t = overrule::Playtest::default().most_plies)]
    most_plies: u32,
    /// Also play with this option set, or this other variant, and show both side by side; may be given several times
    #[arg(long, value_name = "OPTION=VALUE|VARIANT")]
    against: Vec<String>,
    /// Let several boards move in turn, and not at random
    #[arg(long)]
    rotation: bool,
    /// Also write a page with plots, as HTML
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The same seed gives the same answer
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Go on for this long, such as 30s or 10m; with --games, at most this long
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    time: Option<Duration>,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = threads)]
    threads: Option<u16>,
}

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    subject: Subject,
    /// The most plies that the win may take
    depth: u32,
    /// Give up after this long, such as 30s or 10m
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    time: Option<Duration>,
}

pub fn playtest(arguments: &Playtest, output: &Output) -> Answer {
    let &Playtest { games, effort, most_plies, rotation, seed, time, threads, .. } = arguments;
    let mut variants = vec![arguments.named.load()?];
    if !arguments.against.is_empty() {
        variants.push(variants[0].against(&arguments.against)?);
    }
    arguments
        .output
        .as_deref()
        .map(|path| PlaytestReport::check_page_path(&variants[0], path))
        .transpose()?;
    let mut playtest = overrule::Playtest::default();
    (playtest.most_plies, playtest.rotation) = (most_plies, rotation);
    match effort {
        Some(effort) => playtest.effort = effort,
        None => playtest = playtest.scaled_to(&variants)?,
    }
    let work =
        Work { seed, games, time: time.map(|time| time / variants.len() as u32), threads, ..Work::default() };
    let reports = Error::gather(
        variants.iter().map(|variant| work.run(variant.name(), |settings| playtest.run(variant, &settings))),
    )?;
    output.line(format!("{}\n\neffort {}, seed {seed}", PlaytestReport::table(&reports), playtest.effort));
    if let Some(path) = &arguments.output {
        PlaytestReport::save_page(&reports, path)?;
        output.line(format!("wrote {}", path.display()));
    }
    output.json(&joined(json!({ "seed": seed, "against": reports.get(1) }), &reports[0]));
    Ok(true)
}

pub fn solve(arguments: &Solve, output: &Output) -> Answer {
    let (game, work) =
        (arguments.subject.game()?, Work { time: arguments.time, threads: Some(1), ..Work::default() });
    let solution = work.run("solving", |settings| game.solve(arguments.depth, &settings))?;
    output.line(&solution);
    output.json(&joined(json!({ "found": !solution.winners.is_empty() }), &solution));
    Ok(!solution.winners.is_empty())
}
