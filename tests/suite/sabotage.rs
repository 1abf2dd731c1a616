//! Rules that are broken on purpose: `verify` must notice, and show it in a small case.

use serde_json::Value;

use crate::support::{Scratch, program, run};

const CARRY: &str = "if no passenger.layer at destination { move passenger to destination }";

/// Gives the counterexample.
fn assert_caught(variant: &str, (passage, replacement): (&str, &str), invariant: &str) -> Value {
    let scratch = Scratch::new();
    let path = scratch.altered(variant, passage, replacement);
    let failure = |arguments: &str| {
        let verified = run(&format!("{arguments} --json"));
        assert_eq!(verified.status, 1, "{}", verified.stderr);
        let invariants = verified.json()["variants"][0]["invariants"].as_array().unwrap().clone();
        invariants.into_iter().find(|one| one["name"] == invariant).unwrap()["counterexample"].clone()
    };
    let found = failure(&format!("verify '{path}'"));
    assert!(found["pieces"].as_u64().unwrap() <= 6, "{found}");
    let again = failure(found["reproduce"].as_str().unwrap().strip_prefix("overrule ").unwrap());
    assert_eq!((&again["position"], &again["moves"]), (&found["position"], &found["moves"]));
    found
}

#[test]
#[ignore = "slow"]
fn a_carry_that_ignores_whether_there_is_room() {
    let found = assert_caught("overlay", (CARRY, "move passenger to destination"), "rules_run_cleanly");
    assert!(found["detail"].as_str().unwrap().contains("the rule `carry` puts a second piece"), "{found}");
}

#[test]
#[ignore = "slow"]
fn a_carry_that_clears_the_landing_square() {
    let clearing = "remove passenger.layer at (destination except origin)  move passenger to destination";
    assert_caught("overlay", (CARRY, clearing), "no_stacked_piece_loss");
}

#[test]
#[ignore = "slow"]
fn a_carry_that_deletes_the_passenger() {
    assert_caught("overlay", (CARRY, "remove passenger"), "no_stacked_piece_loss");
}

#[test]
#[ignore = "slow"]
fn a_jump_that_is_no_longer_forced() {
    assert_caught("overlay", ("must jump unless in_check(mover)", ""), "forced_jump_precedence");
}

#[test]
fn a_hop_that_captures() {
    assert_caught(
        "straigckers",
        ("step diagonal to occupied", "step diagonal, capture"),
        "nothing_is_captured",
    );
}

#[test]
#[ignore = "slow"]
fn a_check_that_recurses_without_end() {
    let endless = ("after chosen { safe(p) }", "suppose { } { safe_jump(p) }");
    let found = assert_caught("overlay", endless, "rules_run_cleanly");
    assert!(found["detail"].as_str().unwrap().contains("`safe_jumps` recurses without end"), "{found}");
}

#[test]
fn a_gap_in_the_endings() {
    let gap = ("with no move { mover loses }", "with no move { mover loses if some friend }");
    assert_caught("checkers", gap, "no_move_has_a_result");
}

#[test]
#[ignore = "slow"]
fn a_failure_is_shown_with_a_diagram_the_moves_and_a_command() {
    let scratch = Scratch::new();
    scratch.altered("overlay", "must jump unless in_check(mover)", "");
    // The lines are broken by their length, so the path must be the same every time.
    let ran = program().args(["verify", "overlay.rules"]).current_dir(scratch.path("")).output().unwrap();
    let printed = String::from_utf8(ran.stdout).unwrap();
    insta::assert_snapshot!(printed.split("What was tested").next().unwrap());
}
