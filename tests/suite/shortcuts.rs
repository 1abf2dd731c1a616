//! Shortcuts come from what rules say, and change no answer.

use std::collections::BTreeMap;

use overrule::Variant;
use proptest::{prelude::*, test_runner::TestRunner};

use crate::{
    evaluators::seeded,
    support::{chess_with, files, game, read},
};

/// Every name that the file declares is changed, and the rules come in the opposite order.
fn disguised_chess() -> String {
    let text = read("variants/chess.rules").replace("\n\n  ", "\n  ");
    let is_letter = |c: char| c.is_alphanumeric() || c == '_';
    let mut names = vec!["white", "black"];
    for line in text.lines() {
        let words: Vec<_> = line.split(|c| !is_letter(c)).filter(|word| !word.is_empty()).collect();
        match words[..] {
            ["variant" | "layer" | "piece" | "tag" | "mark" | "path" | "rule", name, ..]
                if !line.starts_with([' ', '/']) =>
            {
                names.push(name)
            }
            [name, ..] if line.contains(" =") && !line.contains(" ==") && !line.starts_with('/') => {
                names.push(name)
            }
            _ => {}
        }
    }
    names.push("castle");
    let renamed = |piece: &str| {
        let word = piece.trim_end_matches(|c| !is_letter(c));
        if names.contains(&word) { format!("x_{piece}") } else { piece.to_owned() }
    };
    let text = text
        .split_inclusive(|c| !is_letter(c))
        .map(renamed)
        .collect::<String>()
        .replace("x_check means", "check means");
    let (mut rules, rest): (Vec<_>, Vec<_>) =
        text.split("\n\n").partition(|block| block.lines().any(|line| line.starts_with("rule ")));
    rules.reverse();
    assert!(rules.len() > 10 && !text.contains(" king "));
    [rest, rules].concat().join("\n\n")
}

#[test]
fn chess_in_disguise_has_the_same_plan() {
    let (chess, disguised) =
        (Variant::load("chess").unwrap(), Variant::from_text("x.rules", &disguised_chess()).unwrap());
    let plan = |variant: &Variant| format!("{:#?}", variant.plan().unwrap()).replace("x_", "");
    assert_eq!(plan(&disguised), plan(&chess));
    assert_eq!(disguised.start().perft(4).unwrap(), 197_281);
}

#[test]
#[ignore = "slow"]
fn counting_agrees_with_making_where_pieces_are_taken_along() {
    let spiteful = "variant spiteful extends overlay
        /// A carried knight throws off the enemy pawn before it, which may open a line.
        rule spite house { when knight arrives if cause is carry { capture pawn at shift(destination, forward) } }";
    for variant in
        [Variant::load("overlay").unwrap(), Variant::from_text("spiteful.rules", spiteful).unwrap()]
    {
        let outcome = TestRunner::new(seeded(150)).run(&variant.positions(), |compiled| {
            let plain = variant.plain().position(&compiled.position())?;
            prop_assert_eq!(compiled.divide(2)?, plain.divide(2)?, "{}", plain.position());
            Ok(())
        });
        outcome.unwrap_or_else(|failure| panic!("{}: {failure}", variant.name()));
    }
}

#[test]
fn counting_sees_that_a_second_piece_has_stopped_blocking() {
    let rules = "variant tug extends chess
        /// The king may step up and pull a rook from the right to where he stood.
        rule tug house { king moves: step forward to empty then { move rook of mover at shift(destination, east) to origin } }
        remove rule king_move";
    let tug = Variant::from_text("tug.rules", rules).unwrap();
    for (position, moves) in [("k7/8/8/8/8/8/1R5r/K7 w", 14), ("k7/8/8/8/8/7r/1R6/K7 w", 15)] {
        let counts = [tug.clone(), tug.plain()].map(|variant| variant.position(position).unwrap());
        let evaluated = counts.map(|game| game.moves().unwrap().len());
        assert_eq!(evaluated, [moves; 2], "{position}");
    }
}

#[test]
fn a_playout_picks_evenly_among_the_legal_moves() {
    let cases = [
        ("chess", "r3k3/1P6/8/3pP3/8/8/4r3/R3K2R w KQq d6"),
        ("chess", "4k3/1P6/8/3pP3/8/8/8/R3K3 w Q d6"),
        ("antichess", "r1n5/1P6/8/8/8/8/8/7K w - -"),
        ("international", "W:W32,34:B27,28,29,18,19"),
        ("overlay", "start"),
        ("bughouse", "start"),
    ];
    for (variant, position) in cases {
        let start = game(variant, position, "");
        let mut counts: BTreeMap<_, _> = start
            .moves()
            .unwrap()
            .iter()
            .map(|text| {
                let mut after = start.clone();
                after.play(text).unwrap();
                (after.position(), 0)
            })
            .collect();
        for seed in 0..counts.len() as u64 * 100 {
            *counts.get_mut(&start.playout(seed, 1).unwrap().0.position()).expect("a legal move") += 1;
        }
        assert!(counts.values().all(|count| (60..140).contains(count)), "{variant}: {counts:?}");
    }
}

#[test]
fn a_playout_goes_on_to_the_end() {
    let (end, plies) = game("breakthrough", "start", "").playout(1, 1000).unwrap();
    assert!((11..1000).contains(&plies) && end.result().unwrap() != "*");
}

/// House rules as authors write them, with how `plan` says that each is run.
const HOUSE_RULES: &[(&str, &str)] = &[
    ("forbid move if move.piece is queen and some (move.captured and queen)", SIFTED),
    ("forbid move if move.piece is king and move.destination in (d4 or e4)", SIFTED),
    (
        "forbid move if some pawn of mover at shift(shift(shift(move.destination, north), north), diagonal)",
        SIFTED,
    ),
    (
        "forbid move if any victim in move.captured: any taker in move.piece: victim.kind is taker.kind",
        SIFTED,
    ),
    ("forbid move if after move { in_check(opponent) }", SIFTED),
    ("forbid move if after move { king of opponent in ray(rook of mover, north) }", SIFTED),
    ("forbid move if after move { any line in lines(north): count(rook of mover at line) > 1 }", SIFTED),
    (
        "forbid move if move.piece is knight and after move { in_check(opponent) and no legal(opponent) }",
        SIFTED,
    ),
    (
        "forbid move if any spot in (squares and queen of mover): after move { enemy attacks spot }",
        "tested on all queen moves",
    ),
    ("forbid move if after move { no knight of mover at shift(rook of mover, sideways) }", SIFTED),
    ("must move so that some (move.captured and queen)", SIFTED),
    ("forbid move if after move { enemy attacks queen of mover }", PINNED),
    ("forbid move if after move { any lady in queen of mover: enemy attacks lady }", PINNED),
    (
        "forbid move if after move { any foe in (rook or knight) of opponent: foe attacks queen of mover }",
        PINNED,
    ),
    ("forbid move if move is castle", "settled for each way to move as a whole"),
];
/// None of them costs the king his pins.
const FAIRY_MOVES: &[&str] = &[
    "rook moves: slide orthogonal to occupied, slide onward, capture",
    "bishop moves: step orthogonal to empty, step onward turning 45, arrive",
    "knight moves: step diagonal, maybe (on empty, slide onward turning 45), arrive",
    "bishop moves: slide orthogonal through empty and (not rank(5)), on not rank(8), arrive",
    "rook moves: if piece is may_castle, slide diagonal, arrive",
    "knight moves: step diagonal, capture, step onward to empty",
    "knight moves: repeat (step diagonal, capture, step onward to empty, land) while possible",
];
const SIFTED: &str = "tested only where it could apply";
const PINNED: &str = "pins and attacked squares";

fn with_house_rule(clause: &str) -> Variant {
    Variant::from_text("house.rules", &chess_with("", clause)).unwrap()
}

#[test]
fn a_house_rule_has_a_shortcut_and_leaves_the_pins_standing() {
    let cases = HOUSE_RULES.iter().map(|&(clause, how)| (clause, vec![how, PINNED]));
    for (clause, mut expected) in cases.chain(FAIRY_MOVES.iter().map(|&clause| (clause, vec![PINNED]))) {
        let plan = with_house_rule(clause).plan().unwrap();
        let mut ways: Vec<_> = plan
            .iter()
            .filter(|part| ["ban", "duty"].contains(&&*part.subject))
            .flat_map(|part| part.how.split(", among").next())
            .collect();
        ways.sort();
        expected.sort();
        assert_eq!(ways, expected, "{clause}");
    }
}

#[test]
fn games_that_are_written_plainly_count_as_the_bundled_ones_do() {
    for (name, nodes) in [("xiangqi", 79_666), ("shogi", 25_470)] {
        let variant = Variant::load(&format!("benches/peers/variants/plain_{name}.rules")).unwrap();
        assert_eq!(variant.start().perft(3).unwrap(), nodes);
        let plan = variant.plan().unwrap();
        assert!(
            plan.iter().filter(|part| part.subject == "ban").all(|part| part.misses.is_empty()),
            "{plan:#?}"
        );
    }
}

#[test]
#[ignore = "slow"]
fn counting_agrees_with_the_plain_evaluator_under_house_rules() {
    let clauses = HOUSE_RULES.iter().map(|(clause, _)| clause).chain(FAIRY_MOVES);
    let written_plainly =
        files("benches/peers/variants", ".rules").into_iter().map(|path| Variant::load(&path).unwrap());
    for (index, variant) in clauses.map(|clause| with_house_rule(clause)).chain(written_plainly).enumerate() {
        let outcome = TestRunner::new(seeded(60)).run(&variant.positions(), |compiled| {
            let expected = variant.plain().position(&compiled.position())?.moves()?;
            prop_assert_eq!(compiled.perft(1)?, expected.len() as u64, "{}", compiled.position());
            prop_assert_eq!(compiled.moves()?, expected, "{}", compiled.position());
            Ok(())
        });
        outcome.unwrap_or_else(|failure| panic!("variant {index}: {failure}"));
    }
}
