//! `why` has an answer for everything. Its wording is in the snapshot of tests/commands/why.txt.

use overrule::Variant;
use serde_json::{Value, json};

use crate::support::{read, run};

#[test]
fn a_quiet_move_is_refused_by_the_forced_jump() {
    let answered = run("why overlay a6 --play 'g3 f6->e5 c3-d4' --json");
    let answer = answered.json();
    assert_eq!(
        (answered.status, &answer["legal"], &answer["rule"]),
        (0, &json!(false), &json!("forced_jump"))
    );
    assert!(answer["text"].as_str().unwrap().contains("e5xc3 comes first"));
}

#[test]
#[ignore = "slow"]
fn every_pair_of_squares_gets_a_rule_and_agrees_with_the_moves() {
    let squares: Vec<_> =
        ('a'..='h').flat_map(|file| (1..=8).map(move |rank| format!("{file}{rank}"))).collect();
    for (name, stride) in [("overlay", 61), ("straigckers", 17)] {
        let variant = Variant::load(name).unwrap();
        for (index, line) in
            read(&format!("tests/data/positions/{name}.jsonl")).lines().enumerate().step_by(stride)
        {
            let game = variant
                .position(serde_json::from_str::<Value>(line).unwrap()["position"].as_str().unwrap())
                .unwrap();
            let moves = game.moves().unwrap();
            let pairs = squares
                .iter()
                .flat_map(|from| squares.iter().map(move |to| (from, to)))
                .skip(index % 41)
                .step_by(41);
            for (from, to) in pairs {
                let why = game.why(Some(&format!("{from}-{to}"))).unwrap();
                let has_ends = |text: &String| {
                    text.starts_with(from)
                        && text[2..].trim_end_matches(|c: char| !c.is_ascii_digit()).ends_with(to)
                };
                assert!(!why.rule.unwrap().sentence.is_empty());
                assert_eq!(why.legal, Some(moves.iter().any(has_ends)), "{from}-{to} in {}", game.position());
            }
            for text in moves.iter().take(3) {
                assert_eq!(game.why(Some(text)).unwrap().legal, Some(true));
            }
        }
    }
}

#[test]
fn only_the_ban_that_decides_gives_evidence() {
    let rules = "variant truce extends chess\n/// No.\nrule truce house { forbid move if some (move.captured and queen) }";
    let game = overrule::Variant::from_text("truce.rules", rules)
        .unwrap()
        .position("white: Ka1 Qd1; black: Ka5 Qd5")
        .unwrap();
    let why = game.why(Some("Qxd5")).unwrap();
    assert_eq!(why.rules.iter().map(|rule| &rule.name).collect::<Vec<_>>(), ["truce"]);
}

#[test]
fn any_effect_that_a_condition_held_back_is_explained() {
    for (clauses, is_in_short, said) in [
        (
            "when knight moves { if no pawn at e2 { remove pawn at d2 } }",
            true,
            "the white pawn on d2 is not removed, because of the white pawn on e2",
        ),
        (
            "when knight moves { if clock > 5 { piece becomes queen } }",
            true,
            "the white knight on f3 does not change, by the test `clock > 5`",
        ),
        (
            "when knight moves { for victim in pawn at a7 if clock > 5 { capture victim } }",
            true,
            "the black pawn on a7 is not captured",
        ),
        ("when knight moves { if clock > 5 { place rook at e4 } }", true, "no rook is placed"),
        (
            "when knight moves if clock > 5 { continue turn }",
            false,
            "`continue turn` is not done, by the test `clock > 5`",
        ),
    ] {
        let variant =
            overrule::Variant::from_text("a.rules", &crate::support::chess_with("", clauses)).unwrap();
        let why = variant.start().why(Some("Nf3")).unwrap();
        assert!(
            format!("{why:#}").contains(said) && why.to_string().contains(said) == is_in_short,
            "{why:#}"
        );
    }
}
