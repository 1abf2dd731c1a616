//! How soon the workbench answers.

use std::{
    io::{Read, Write},
    net::TcpStream,
    sync::mpsc,
    time::Instant,
};

use overrule::{Computer, Settings, Variant, Workbench};

use crate::Outcome;

const ROUND_TRIPS: usize = 60;

fn random_game(variant: &Variant) -> Outcome<Vec<String>> {
    let (mut game, mut moves, mut settings) = (variant.start(), Vec::new(), Settings::default());
    while moves.len() < ROUND_TRIPS {
        settings.seed += 1;
        let Some(text) = Computer::new(variant, 0).choose(&game, &[], &settings)? else { break };
        game.play(&text)?;
        moves.push(text);
    }
    Ok(moves)
}

pub fn round_trip(name: &str) -> Outcome<()> {
    let (variant, (tell, told), mut workbench) =
        (Variant::load(name)?, mpsc::channel(), Workbench::default());
    workbench.variant = Some(name.to_owned());
    std::thread::spawn(move || {
        workbench.serve(|address| drop(tell.send(address.replace("http:", "").replace('/', ""))))
    });
    let (host, moves) = (told.recv()?, random_game(&variant)?);
    let mut times = Vec::new();
    for length in 0..moves.len() {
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
