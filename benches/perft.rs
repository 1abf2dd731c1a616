//! Perft on one thread, beside Fairy-Stockfish in the same run: `cargo bench --bench perft`.

use std::{
    error::Error,
    io::Write,
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use overrule::Variant;

type Outcome<T> = Result<T, Box<dyn Error>>;

const ROUNDS: usize = 3;
const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

/// A variant, a position, a depth and the right count.
struct Work(&'static str, &'static str, u32, u64);

const PEER_WORK: Work = Work("chess", "start", 6, 119_060_324);
const OWN_WORK: [Work; 5] = [
    PEER_WORK,
    Work("chess", KIWIPETE, 5, 193_690_690),
    Work("overlay", "start", 5, 18_020_662),
    Work("straigckers", "start", 6, 10_239_090),
    Work("checkers", "start", 10, 18_391_564),
];

fn time_own(&Work(variant, position, depth, nodes): &Work) -> Outcome<Duration> {
    let game = Variant::load(variant)?.position(position)?;
    let began = Instant::now();
    match game.perft(depth)? {
        found if found == nodes => Ok(began.elapsed()),
        found => Err(format!("{variant} counted {found}, not {nodes}").into()),
    }
}

/// Debian puts games in a folder that is not on every PATH.
fn find_peer() -> Option<&'static str> {
    ["fairy-stockfish", "/usr/games/fairy-stockfish"].into_iter().find(|peer| talk(peer, "").is_ok())
}

fn talk(peer: &str, commands: &str) -> Outcome<(String, Duration)> {
    let began = Instant::now();
    let mut child = Command::new(peer).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    writeln!(child.stdin.take().ok_or("the peer has no input")?, "{commands}\nquit")?;
    Ok((String::from_utf8(child.wait_with_output()?.stdout)?, began.elapsed()))
}

/// The time that the peer takes to start and quit is not counted against it.
fn time_peer(peer: &str) -> Outcome<Duration> {
    let Work(_, _, depth, nodes) = PEER_WORK;
    let (answer, time) = talk(peer, &format!("position startpos\ngo perft {depth}"))?;
    if !answer.contains(&format!("Nodes searched: {nodes}")) {
        return Err(format!("{peer} did not count {nodes} nodes").into());
    }
    Ok(time.saturating_sub(talk(peer, "")?.1))
}

fn main() -> Outcome<()> {
    let peer = find_peer();
    let (mut peer_best, mut own_best) = (Duration::MAX, OWN_WORK.map(|_| Duration::MAX));
    for _ in 0..ROUNDS {
        if let Some(peer) = peer {
            peer_best = peer_best.min(time_peer(peer)?);
        }
        for (work, best) in OWN_WORK.iter().zip(&mut own_best) {
            *best = time_own(work)?.min(*best);
        }
    }
    let speed = |work: &Work, time: Duration| work.3 as f64 / time.as_secs_f64() / 1e6;
    let peer_speed = peer.map(|_| speed(&PEER_WORK, peer_best));
    match peer_speed {
        Some(speed) => {
            println!("{:36} {speed:6.1} million nodes a second", "Fairy-Stockfish, chess, depth 6")
        }
        None => println!("Fairy-Stockfish is missing, so there are no ratios: apt install fairy-stockfish"),
    }
    for (work, time) in OWN_WORK.iter().zip(own_best) {
        let (name, own) = (if work.1 == KIWIPETE { "chess, Kiwipete" } else { work.0 }, speed(work, time));
        let ratio = peer_speed.map_or(String::new(), |peer| format!(", {:.1} times the peer", own / peer));
        println!("{:36} {own:6.1}{ratio}", format!("{name}, depth {}", work.2));
    }
    Ok(())
}
