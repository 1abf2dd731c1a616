//! The computer's strength, and how soon the workbench answers.

use std::{
    io::{Read, Write},
    net::TcpStream,
    sync::mpsc,
    time::Instant,
};

use overrule::{Computer, Settings, Variant, Workbench};
use rayon::prelude::*;

use crate::Outcome;

const GAMES: u64 = 100;
const MOST_PLIES: u64 = 1000;
const ROUND_TRIPS: usize = 60;

/// The moves of one game, and its result. A draw that can be claimed ends it.
fn duel(
    variant: &Variant,
    players: [&Computer; 2],
    seed: u64,
) -> Result<(Vec<String>, String), overrule::Error> {
    let (mut game, mut moves, mut settings) = (variant.start(), Vec::new(), Settings::default());
    let first = game.to_move();
    for ply in 0..MOST_PLIES {
        settings.seed = seed * MOST_PLIES + ply;
        let chosen = players[usize::from(game.to_move() != first)].choose(&game, &[], &settings)?;
        let Some(text) = chosen.filter(|_| game.result().is_ok_and(|result| result == "*")) else { break };
        game.play(&text)?;
        moves.push(text);
    }
    Ok((moves, game.result()?))
}

pub fn strength(name: &str) -> Outcome<()> {
    let variant = Variant::load(name)?;
    let [computer, random] = [Computer::USUAL_EFFORT, 0].map(|effort| Computer::new(&variant, effort));
    let has_won = |seed| {
        let players = if seed % 2 == 0 { [&computer, &random] } else { [&random, &computer] };
        let (moves, result) = duel(&variant, players, seed)?;
        // In these games nobody loses by a move of their own.
        Ok(u64::from(["1-0", "0-1"].contains(&result.as_str()) && moves.len() as u64 % 2 != seed % 2))
    };
    let wins = (0..GAMES).into_par_iter().map(has_won).sum::<Result<u64, overrule::Error>>()?;
    println!("computer against a random player, {name}: {wins} wins in {GAMES} games");
    Ok(())
}

pub fn round_trip(name: &str) -> Outcome<()> {
    let (variant, (tell, told), mut workbench) =
        (Variant::load(name)?, mpsc::channel(), Workbench::default());
    workbench.variant = Some(name.to_owned());
    std::thread::spawn(move || {
        workbench.serve(|address| drop(tell.send(address.replace("http:", "").replace('/', ""))))
    });
    let (host, random) = (told.recv()?, Computer::new(&variant, 0));
    let (moves, _) = duel(&variant, [&random; 2], 1)?;
    let mut times = Vec::new();
    for length in 0..moves.len().min(ROUND_TRIPS) {
        let (body, began) = (serde_json::json!({ "moves": moves[..length] }).to_string(), Instant::now());
        let head = format!(
            "Host: {host}\r\nContent-Type: application/json\r\nContent-Length: {}\r\nConnection: close",
            body.len()
        );
        let (mut stream, mut answer) = (TcpStream::connect(&host)?, String::new());
        stream.write_all(format!("POST /api/state HTTP/1.1\r\n{head}\r\n\r\n{body}").as_bytes())?;
        stream.read_to_string(&mut answer)?;
        times.push(answer.starts_with("HTTP/1.1 200").then(|| began.elapsed()).ok_or(answer)?);
    }
    times.sort();
    println!(
        "round trip of a move, {name}: median {:.1?}, at most {:.1?}",
        times[times.len() / 2],
        times[times.len() - 1]
    );
    Ok(())
}
