//! The compiled evaluator gives what the plain one gives.

use overrule::{Game, Variant};
use proptest::{
    prelude::*,
    sample::Index,
    test_runner::{RngSeed, TestRunner},
};

use crate::support::{chess_with, files};

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn status(game: &Game) -> (Vec<String>, String, String, Vec<String>) {
    (game.moves().unwrap(), game.position(), game.result().unwrap(), game.in_check().unwrap())
}

pub fn play_in_both(variant: &Variant, picks: &[Index]) -> Result<(), TestCaseError> {
    let (mut compiled, mut plain) = (variant.start(), variant.plain().start());
    for pick in picks {
        let expected = status(&plain);
        prop_assert_eq!(&status(&compiled), &expected);
        // A random variant may give two moves one text, and those cannot be played.
        let moves: Vec<_> =
            expected.0.chunk_by(PartialEq::eq).filter(|same| same.len() == 1).flatten().collect();
        if moves.is_empty() {
            return Ok(());
        }
        compiled.play(moves[pick.index(moves.len())]).unwrap();
        plain.play(moves[pick.index(moves.len())]).unwrap();
    }
    // At its last ply, perft counts moves without making them.
    let depth = if plain.moves().unwrap().len() > 60 { 1 } else { 2 };
    prop_assert_eq!(compiled.perft(depth).unwrap(), plain.perft(depth).unwrap(), "{}", plain.position());
    Ok(())
}

fn assert_agreement(name: &str) {
    let variant = Variant::load(name).unwrap();
    let outcome = TestRunner::new(seeded(3))
        .run(&prop::collection::vec(any::<Index>(), 0..80), |picks| play_in_both(&variant, &picks));
    outcome.unwrap_or_else(|failure| panic!("{name}: {failure}"));
}

#[test]
#[ignore = "slow"]
fn on_the_bundled_variants() {
    Variant::bundled().into_iter().for_each(assert_agreement);
}

#[test]
#[ignore = "slow"]
fn on_synthesised_positions() {
    for name in Variant::bundled() {
        let variant = Variant::load(name).unwrap();
        let outcome = TestRunner::new(seeded(25)).run(&variant.positions(), |compiled| {
            let expected = status(&variant.plain().position(&compiled.position())?);
            prop_assert_eq!(compiled.perft(1)?, expected.0.len() as u64);
            prop_assert_eq!(status(&compiled), expected);
            Ok(())
        });
        outcome.unwrap_or_else(|failure| panic!("{name}: {failure}"));
    }
}

#[test]
#[ignore = "slow"]
fn on_variants_that_use_the_rest_of_the_language() {
    files("tests/variants", ".rules").iter().for_each(|path| assert_agreement(path));
}

#[test]
fn the_plain_one_names_the_rule_that_decides() {
    let game = crate::support::game("overlay", "k3r3/8/8/8/8/8/8/4K3+8/8/7c/6C1/8/4C3/8/8 w", "");
    let judgement = game.judge("e3-f4").unwrap();
    assert!(!judgement.legal);
    assert_eq!(judgement.rule.unwrap().name, "king_safety");
    let steps = judgement
        .deeds
        .iter()
        .chain(&judgement.trace)
        .map(|step| format!("{}{} [{}]", "  ".repeat(step.depth), step.text, step.rule));
    insta::assert_snapshot!(steps.collect::<Vec<_>>().join("\n"));
}

#[test]
fn where_a_shortcut_or_a_memo_could_mislead() {
    let small = |board: &str, clauses: &str| {
        format!(
            "variant a board {board} players red \"r\" facing north, blue \"b\" facing south layer men piece stone \"S\"\n\
             start men \"4s/5/5/S4/5\" memory earlier with no move {{ draw }}\n/// So.\nrule own house {{ {clauses} }}"
        )
    };
    let take_back = "action keep { remember earlier }  forbid move if some move.captured of red\n\
                     action take { move stone of red to c3  restore earlier  move stone of blue to c3  capture stone at c3 }";
    let royal_drop = chess_with("pockets hold king  remove rule one_king", "king drops on rank(7)");
    let cases = [
        (
            small(
                "5 x 5 without a1",
                "action put { mover chooses square spot in empty { place stone at spot } }",
            ),
            "start",
            "",
            22,
        ),
        (
            small("5 x 5", "stone moves: repeat (repeat (step east to empty)) while possible, land"),
            "start",
            "",
            1,
        ),
        (small("5 x 5", take_back), "start", "keep", 2),
        (royal_drop, "4k3/8/8/8/8/8/8/4K3[K] w", "", 10),
    ];
    for (rules, position, line, count) in cases {
        let variant = Variant::from_text("a.rules", &rules).unwrap();
        let counts = [variant.plain(), variant].map(|variant| {
            let mut game = variant.position(position).unwrap();
            game.play(line).unwrap();
            (game.moves().unwrap().len(), game.perft(2).unwrap())
        });
        assert_eq!((counts[0].0, counts[0]), (count, counts[1]), "{rules}");
    }
}
