//! Results that other programs gave; see tests/data/README.md.

use overrule::Variant;
use serde::Deserialize;

use crate::support::{files, game, read};

#[derive(Deserialize)]
struct Line {
    position: String,
    in_check: Vec<String>,
    result: String,
    moves: String,
    #[serde(default)]
    perft: Vec<u64>,
    variant: Option<String>,
    play: Option<String>,
    then: Option<String>,
}

fn lines(path: &str) -> Vec<Line> {
    read(path).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn assert_status(game: &overrule::Game, line: &Line) {
    let position = game.position();
    assert_eq!(game.moves().unwrap().join(" "), line.moves, "{position}");
    assert_eq!(game.in_check().unwrap(), line.in_check, "{position}");
    assert_eq!(game.result().unwrap(), line.result, "{position}");
}

fn assert_line(variant: &Variant, line: &Line, deepest: usize) {
    let mut game = variant.position(&line.position).unwrap();
    assert_eq!(game.position(), line.position);
    assert_status(&game, line);
    for (depth, &nodes) in (1..).zip(&line.perft).take(deepest) {
        assert_eq!(game.perft(depth).unwrap(), nodes, "{} at depth {depth}", line.position);
    }
    if let Some(text) = &line.play {
        game.play(text).unwrap();
        assert_eq!(Some(game.position()), line.then, "{} after {text}", line.position);
    }
}

/// A file is named VARIANT.jsonl, or VARIANT.OPTION=VALUE.jsonl.
fn assert_positions(evaluator: fn(&Variant) -> Variant, deepest: usize) {
    for path in files("tests/data/positions", ".jsonl") {
        let name = path.rsplit('/').next().unwrap().trim_end_matches(".jsonl");
        let parts: Vec<_> = name.split('.').collect();
        let variant = evaluator(&Variant::load(parts[0]).unwrap().with_options(&parts[1..]).unwrap());
        lines(&path).iter().for_each(|line| assert_line(&variant, line, deepest));
    }
}

#[test]
#[ignore = "slow"]
fn positions_under_every_option() {
    assert_positions(Variant::clone, usize::MAX);
}

#[test]
#[ignore = "slow"]
fn positions_under_every_option_with_the_plain_evaluator() {
    assert_positions(Variant::plain, 0);
}

#[test]
fn positions_with_deep_recursion() {
    let overlay = Variant::load("overlay").unwrap();
    lines("tests/data/heavy.jsonl").iter().for_each(|line| assert_line(&overlay, line, usize::MAX));
}

#[test]
fn passages_of_the_descriptions() {
    for line in lines("tests/data/passages.jsonl") {
        let moves = line.play.as_deref().unwrap();
        assert_status(&game(line.variant.as_deref().unwrap(), &line.position, moves), &line);
    }
}

#[test]
#[ignore = "slow"]
fn perft_figures() {
    for row in read("tests/data/perft.tsv").lines().skip(1) {
        let [variant, position, depth, nodes, _] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("a row has five columns: {row}");
        };
        let found = game(variant, position, "").perft(depth.parse().unwrap()).unwrap();
        assert_eq!(found.to_string(), nodes, "{row}");
    }
}
