//! Shortcuts come from what rules say, and change no answer.

use std::collections::BTreeMap;

use overrule::Variant;
use proptest::{prelude::*, test_runner::TestRunner};

use crate::{
    evaluators::seeded,
    support::{game, read},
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
