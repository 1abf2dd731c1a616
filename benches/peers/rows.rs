//! What is measured.

use std::{path::Path, time::Instant};

use cozy_chess::Board;
use overrule::Variant;

use crate::{Outcome, Rate, Row, programs};

const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
/// A shogi position with many drops.
const MATSURI: &str = "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL[RGgsnppppp] b";
const FAIRY: &str = "Fairy-Stockfish";
const FAIRY_ON_CHESS: &str = "Fairy-Stockfish's nodes on chess";
const RECORDS: &str = "10000.pgn";

pub const MEMORY: [&str; 5] = [
    "perft overlay 5",
    "verify overlay --games 100 --no-solver",
    "verify overlay --games 1000 --no-solver",
    "replay 1000.pgn --variant chess",
    "replay 10000.pgn --variant chess",
];

/// A variant, a position, a depth and the right count.
#[derive(Clone, Copy)]
struct Perft(&'static str, &'static str, u32, u64);

const SHORT_CHESS: Perft = Perft("chess", "start", 5, 4_865_609);

impl Perft {
    fn rate(self, count: impl FnOnce() -> Outcome<u64>) -> Outcome<f64> {
        let began = Instant::now();
        match count()? {
            nodes if nodes == self.3 => Ok(nodes as f64 / began.elapsed().as_secs_f64()),
            nodes => Err(format!("{} counted {nodes}, not {}", self.0, self.3).into()),
        }
    }

    fn own(self) -> Rate {
        Box::new(move || {
            let game = Variant::load(self.0)?.position(self.1)?;
            self.rate(|| Ok(game.perft(self.2)?))
        })
    }

    fn fairy(self) -> Rate {
        self.fairy_as(self.0)
    }

    fn fairy_as(self, variant: &'static str) -> Rate {
        let Self(_, position, depth, nodes) = self;
        let position = if position == "start" { "startpos".to_owned() } else { format!("fen {position}") };
        Box::new(move || {
            let preparation = format!("setoption name UCI_Variant value {variant}\nposition {position}");
            match programs::fairy_perft(&preparation, depth)? {
                (counted, seconds) if counted == nodes => Ok(nodes as f64 / seconds),
                (counted, _) => Err(format!("it counted {counted} nodes, not {nodes}").into()),
            }
        })
    }

    fn cozy(self) -> Rate {
        Box::new(move || {
            let board = if self.1 == "start" {
                Board::default()
            } else {
                self.1.parse().map_err(|error| format!("{error:?}"))?
            };
            self.rate(|| Ok(cozy_perft(&board, self.2)))
        })
    }

    fn row(self, peers: Vec<(&'static str, Rate)>) -> Row {
        let variant = Path::new(self.0).file_stem().unwrap_or_default().display();
        let place = match self.1 {
            KIWIPETE => ", Kiwipete",
            MATSURI => ", Matsuri",
            _ => "",
        };
        let name = format!("perft {variant} {}{place}", self.2);
        Row { name, unit: "nodes", own: self.own(), peers }
    }
}

/// With the instructions that overrule uses.
#[multiversion::multiversion(targets("x86_64+popcnt+lzcnt+bmi1+bmi2+avx2"))]
fn cozy_perft(board: &Board, depth: u32) -> u64 {
    let mut nodes = 0;
    board.generate_moves(|moves| {
        if depth == 1 {
            nodes += moves.len() as u64;
            return false;
        }
        for next in moves {
            let mut after = board.clone();
            after.play_unchecked(next);
            nodes += cozy_perft(&after, depth - 1);
        }
        false
    });
    nodes
}

fn random_play(variant: &'static str, games: u64, most_plies: u32) -> Rate {
    Box::new(move || {
        let (start, began) = (Variant::load(variant)?.start(), Instant::now());
        let plies = (0..games).map(|seed| Ok(start.playout(seed, most_plies)?.1)).sum::<Outcome<u32>>()?;
        Ok(f64::from(plies) / began.elapsed().as_secs_f64())
    })
}

/// The games are cut off before the decks run out, after which they would be as quick as without cards.
fn cards() -> [Row; 2] {
    let runs = |command| -> Rate { Box::new(move || Ok(programs::overrule(command)?.1.recip())) };
    [
        Row {
            name: "playouts of knightmare-overlay".to_owned(),
            unit: "plies",
            own: random_play("knightmare-overlay", 500, 300),
            peers: vec![("overlay", random_play("overlay", 5000, 300))],
        },
        Row {
            name: "start to answer, moves knightmare-overlay".to_owned(),
            unit: "runs",
            own: runs("moves knightmare-overlay"),
            peers: vec![("overlay", runs("moves overlay"))],
        },
    ]
}

/// `most_plies` is about as long as OpenSpiel's games are, which end at draws that we only claim.
fn playouts(variant: &'static str, most_plies: u32) -> Row {
    let peer: Rate = Box::new(move || programs::python(&["playouts", variant]));
    Row {
        name: format!("playouts of {variant}"),
        unit: "plies",
        own: random_play(variant, 10_000, most_plies),
        peers: vec![("OpenSpiel", peer)],
    }
}

pub fn write_records() -> Outcome<()> {
    if !Path::new(programs::FOLDER).join(RECORDS).exists() {
        programs::python(&["write", "1000.pgn", RECORDS])?;
    }
    Ok(())
}

fn commands() -> [Row; 3] {
    let verify = || {
        let (report, seconds) = programs::overrule("verify overlay --no-solver --threads 1 --json")?;
        let report: serde_json::Value = serde_json::from_str(&report)?;
        Ok(report["variants"][0]["moves"].as_f64().ok_or("the report counts no moves")? / seconds)
    };
    let replay = || match write_records() {
        Ok(()) => {
            Ok(10_000.0 / programs::overrule(&format!("replay {RECORDS} --variant chess --threads 1"))?.1)
        }
        // The peer writes the records, and its line says how to get it.
        Err(_) => Ok(f64::NAN),
    };
    let row = |name: &str, unit, own: Rate, peer: (_, Rate)| Row {
        name: name.to_owned(),
        unit,
        own,
        peers: vec![peer],
    };
    [
        row("verify overlay --no-solver", "moves", Box::new(verify), (FAIRY_ON_CHESS, SHORT_CHESS.fairy())),
        row(
            "start to answer, moves overlay",
            "runs",
            Box::new(|| Ok(programs::overrule("moves overlay")?.1.recip())),
            (FAIRY, Box::new(|| Ok(programs::fairy_stockfish("")?.1.recip()))),
        ),
        row(
            "replay of chess",
            "games",
            Box::new(replay),
            ("python-chess", Box::new(|| programs::python(&["read", "1000.pgn"]))),
        ),
    ]
}

pub fn all() -> Vec<Row> {
    let chess = [Perft("chess", "start", 6, 119_060_324), Perft("chess", KIWIPETE, 5, 193_690_690)];
    let shared = [
        Perft("crazyhouse", "start", 5, 4_888_832),
        Perft("antichess", "start", 5, 2_732_672),
        Perft("capablanca", "start", 5, 28_741_319),
        Perft("breakthrough", "start", 5, 6_182_818),
    ];
    let ours = [
        Perft("overlay", "start", 6, 532_079_633),
        Perft("straigckers", "start", 7, 184_747_796),
        Perft("checkers", "start", 10, 18_391_564),
    ];
    let plainly_written = [
        ("xiangqi", Perft("benches/peers/variants/plain_xiangqi.rules", "start", 5, 133_312_995)),
        ("shogi", Perft("benches/peers/variants/plain_shogi.rules", "start", 5, 19_861_490)),
        ("shogi", Perft("benches/peers/variants/plain_shogi.rules", MATSURI, 3, 4_809_015)),
    ];
    let mut rows = Vec::new();
    rows.extend(chess.map(|work| work.row(vec![(FAIRY, work.fairy()), ("cozy-chess", work.cozy())])));
    rows.extend(shared.map(|work| work.row(vec![(FAIRY, work.fairy())])));
    let house_rule = Perft("benches/peers/variants/house_rule.rules", "start", 6, 119_053_118);
    rows.push(house_rule.row(vec![("chess", chess[0].own())]));
    rows.extend(plainly_written.map(|(game, work)| work.row(vec![(FAIRY, work.fairy_as(game))])));
    rows.extend(ours.map(|work| work.row(vec![(FAIRY_ON_CHESS, SHORT_CHESS.fairy())])));
    rows.extend([playouts("chess", 310), playouts("checkers", 70), playouts("breakthrough", 200)]);
    rows.extend(commands());
    rows.extend(cards());
    rows
}
