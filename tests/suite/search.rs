//! `find`, `diff` and `mutate`.

use overrule::{Settings, Variant};
use serde_json::json;

use crate::support::{Scratch, game, run};

fn seeded(seed: u64) -> Settings {
    let mut settings = Settings::default();
    settings.seed = seed;
    settings
}

#[test]
#[ignore = "slow"]
fn each_of_overlays_situations_is_found_small_for_five_seeds() {
    let overlay = Variant::load("overlay").unwrap();
    let situations = "knot suspended_threat circular_jump carried_promotion carried_enemy_king last_checker_escape no_safe_jump";
    for (situation, seed) in
        situations.split(' ').flat_map(|situation| (1..=5).map(move |seed| (situation, seed)))
    {
        let found = overlay.find(situation, false, &seeded(seed)).unwrap().found.expect(situation);
        assert!(found.pieces <= 10, "{situation}, seed {seed}: {}", found.position);
        let report = overlay.verify_line(Some(&found.position), "").unwrap();
        assert!(report.situations.iter().any(|met| met.name == situation && met.met == 1), "{report}");
    }
}

#[test]
fn a_typed_condition_is_found_with_the_moves_from_the_start() {
    let found = run("find checkers 'count(move.captured) > 2' --reachable --json").json();
    let play: Vec<_> = found["play"].as_array().unwrap().iter().map(|text| text.as_str().unwrap()).collect();
    let reached = game("checkers", "start", &play.join(" "));
    assert_eq!(found["position"], reached.position());
    assert!(reached.moves().unwrap().iter().any(|text| text.matches('x').count() > 2));
}

#[test]
fn what_cannot_be_is_not_found() {
    let searched = run("find chess 'count(king) == 3' --games 2 --positions 200 --json");
    assert_eq!(
        (searched.status, &searched.json()["found"], &searched.json()["position"]),
        (1, &json!(false), &json!(null))
    );
}

#[test]
#[ignore = "slow"]
fn each_option_of_overlay_has_a_witness_that_names_its_rule() {
    let options = [
        ("light_checkers=frozen", "frozen_checkers"),
        ("carried_man=stays", "crowning"),
        ("chain=optional", "jump_chain"),
        ("knot=both_in_check", "knots"),
        ("force_capture=any_jump", "owed_jump"),
    ];
    for (option, rule) in options {
        let compared = run(&format!("diff overlay --against {option} --json"));
        let answer = compared.json();
        assert_eq!(
            (compared.status, &answer["differ"], &answer["rules"][0]["name"]),
            (1, &json!(true), &json!(rule))
        );
        let (position, play) =
            (answer["position"].as_str().unwrap(), answer["move"].as_str().unwrap_or_default());
        let show =
            |set: &str| run(&format!("show overlay {set} --position '{position}' --play '{play}' --json"));
        let (left, right) = (show(""), show(&format!("--set {option}")));
        assert_eq!((left.status, right.status), (0, 0));
        assert_ne!(left.json(), right.json());
    }
}

#[test]
#[ignore = "slow"]
fn a_variant_is_equivalent_to_itself_only_by_a_proof() {
    let searched = run("diff overlay overlay --games 4 --positions 3000 --no-solver");
    assert_eq!(searched.status, 0);
    assert!(searched.stdout.contains("no difference found in 4 games, "), "{}", searched.stdout);
    assert!(!searched.stdout.contains("equivalent"), "{}", searched.stdout);
    assert_eq!(run("diff overlay overlay --games 1 --positions 64 --json").json()["equivalent"], true);
}

#[test]
fn variants_with_different_state_are_compared_by_their_play() {
    let answer = run("diff chess 3check --json").json();
    assert_eq!(answer["differ"], true);
    let answer = run("diff chess antichess --json").json();
    assert!(answer["pieces"].as_u64().unwrap() <= 3, "{answer}");
}

#[test]
#[ignore = "slow"]
fn straigckers_notices_every_mutant_that_changes_anything() {
    let mutated = run("mutate straigckers --json");
    let answer = mutated.json();
    let (mutants, killed) = (answer["mutants"].as_u64().unwrap(), answer["killed"].as_u64().unwrap());
    assert!(mutated.status == 0 && mutants >= 15 && killed * 100 >= mutants * 95, "{answer}");
}

#[test]
#[ignore = "slow"]
fn overlay_notices_the_mutants_of_its_own_rules() {
    let answer = run("mutate overlay --own --games 2 --positions 500 --no-solver --json").json();
    let (mutants, killed) = (answer["mutants"].as_u64().unwrap(), answer["killed"].as_u64().unwrap());
    assert!(mutants >= 60 && killed * 100 >= mutants * 95, "{answer}");
}

#[test]
#[ignore = "slow"]
fn each_headline_invariant_kills_mutants_by_itself() {
    for (invariant, rule) in [("no_stacked_piece_loss", "carry"), ("forced_jump_precedence", "forced_jump")] {
        let overlay = Variant::load("overlay").unwrap();
        let report = overlay.mutate(Some(invariant), true, &crate::support::games(0)).unwrap();
        assert!(
            report.mutants.iter().any(|mutant| mutant.rule == rule && mutant.killed_by.is_some()),
            "{invariant}"
        );
    }
}

#[test]
#[ignore = "slow"]
fn a_survivors_ruling_kills_it() {
    let scratch = Scratch::new();
    let path = scratch.write("hill.rules", crate::support::read("tests/variants/hill.rules"));
    scratch.write("hill.rulings.yaml", "overrules:\n  lone_knight_cannot_win: the king can walk\n");
    let mutate = |flags| run(&format!("mutate '{path}' --own --games 2 --positions 1500 --json {flags}"));
    let before = mutate("--save");
    assert_eq!(before.status, 1);
    assert!(
        before.json()["survivors"]
            .as_array()
            .unwrap()
            .iter()
            .all(|survivor| survivor["position"].is_string())
    );
    let after = mutate("");
    assert_eq!((after.status, &after.json()["survivors"]), (0, &json!([])));
}
