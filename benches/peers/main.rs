//! Overrule beside its peers, turn about in one run: `cargo bench`, or `cargo bench -- WORD` for the rows
//! whose names hold that word.

mod growth;
mod imported;
mod matches;

mod programs;
mod rows;
mod site;
mod workbench;

use std::{env, error::Error};

type Outcome<T> = Result<T, Box<dyn Error>>;
/// Does some work once, and gives how much of it is done in a second.
type Rate = Box<dyn Fn() -> Outcome<f64>>;

const ROUNDS: usize = 3;

struct Row {
    name: String,
    unit: &'static str,
    own: Rate,
    peers: Vec<(&'static str, Rate)>,
}

fn figure(rate: f64) -> String {
    match rate {
        1e6.. => format!("{:.1}M", rate / 1e6),
        1e3.. => format!("{:.1}k", rate / 1e3),
        _ => format!("{rate:.1}"),
    }
}

fn report(Row { name, unit, own, peers }: &Row) -> Outcome<()> {
    let (mut own_best, mut bests) = (0_f64, peers.iter().map(|_| Ok(0_f64)).collect::<Vec<Outcome<_>>>());
    for _ in 0..ROUNDS {
        own_best = own_best.max(own()?);
        for ((_, peer), best) in peers.iter().zip(&mut bests) {
            if let Ok(so_far) = *best {
                *best = peer().map(|rate| rate.max(so_far));
            }
        }
    }
    println!("{name}: {} {unit} a second", figure(own_best));
    for ((peer, _), best) in peers.iter().zip(bests) {
        match best {
            Ok(rate) => println!("    {:.3} times {peer} ({})", own_best / rate, figure(rate)),
            Err(error) => println!("    no ratio to {peer}: {error}"),
        }
    }
    Ok(())
}

fn main() -> Outcome<()> {
    let word = env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    rows::all().iter().filter(|row| row.name.contains(&word)).try_for_each(report)?;
    if "perft of imported variants".contains(&word) {
        imported::report().unwrap_or_else(|error| println!("no figure for imported variants: {error}"));
    }
    for name in ["overlay", "straigckers", "checkers", "chess"] {
        if format!("computer at {name}").contains(&word) {
            let played =
                if name == "chess" { matches::fairy_stockfish() } else { matches::other_release(name) };
            played.unwrap_or_else(|error| println!("no figure for the computer at {name}: {error}"));
        }
    }
    if "round trip".contains(&word) {
        ["overlay", "knightmare-overlay"].into_iter().try_for_each(workbench::round_trip)?;
    }
    if "site".contains(&word) {
        site::report().unwrap_or_else(|error| println!("no figure for the site: {error}"));
    }
    if "large input".contains(&word) {
        growth::report().unwrap_or_else(|error| println!("no figure for large input: {error}"));
    }
    if "memory".contains(&word) {
        for arguments in rows::MEMORY {
            match programs::peak_megabytes(arguments) {
                Ok(peak) => println!("memory of {arguments}: {peak:.1} MB"),
                Err(error) => println!("no figure for the memory of {arguments}: {error}"),
            }
        }
    }
    Ok(())
}
