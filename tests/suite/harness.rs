//! What `verify` makes of invariants: vacuous ones, those over games, coverage, shards and stopping.

use std::sync::{Arc, atomic::Ordering};

use overrule::{InvariantReport, Report, Settings, Variant};
use proptest::{
    prelude::*,
    test_runner::{TestError, TestRunner},
};

use crate::{evaluators::seeded, support::games};

fn verified(lines: &str, settings: &Settings) -> Report {
    Variant::from_text("mine.rules", &format!("variant mine extends checkers\n{lines}"))
        .unwrap()
        .verify(settings)
        .unwrap()
}

fn own(report: &Report) -> &InvariantReport {
    report.invariants.iter().find(|invariant| invariant.name == "own").unwrap()
}

#[test]
fn a_premise_that_never_holds_is_a_failure_unless_it_is_marked() {
    let body = "{ given some checkers at light  expect true }";
    let report = verified(&format!("invariant own {body}"), &games(16));
    assert!(!report.ok() && own(&report).vacuous && own(&report).applied == 0);
    assert!(report.to_string().contains("the invariant own was never tested"));
    assert!(verified(&format!("invariant own rare {body}"), &games(16)).ok());
}

#[test]
fn a_report_says_whether_play_reaches_its_position() {
    let body = "{ expect count(king) < 3 or count(man) > 0 or no king of white or no king of black or count(king) < 5 }";
    let report = verified(&format!("invariant own {body}"), &{
        let mut settings = games(64);
        settings.games = Some(0);
        settings
    });
    let found = own(&report).counterexample.as_ref().unwrap();
    assert_eq!((found.reached, found.pieces), (false, 5));

    let report = verified("invariant own { expect count(checkers) != 23 }", &games(16));
    let found = own(&report).counterexample.as_ref().unwrap();
    assert!(found.reached && found.game.from.is_none() && found.game.moves.len() <= 5, "{report}");
}

#[test]
fn an_invariant_can_ask_for_reachable_positions_only() {
    let body = "{ expect count(checkers of white) <= 12 }";
    assert!(!verified(&format!("invariant own {body}"), &games(16)).ok());
    assert!(verified(&format!("invariant own reachable {body}"), &games(16)).ok());
}

#[test]
fn an_invariant_over_a_game_is_shrunk_to_a_short_one() {
    let report = verified(
        "invariant own for each game reachable { expect (count ply in game: ply is jump) < 2 }",
        &games(16),
    );
    let found = own(&report).counterexample.as_ref().unwrap();
    assert_eq!(found.replay.moves.iter().filter(|text| text.contains('x')).count(), 2);
    assert!(found.replay.moves.len() <= 8 && found.reproduce.contains("--play"), "{report}");
}

#[test]
fn a_rule_for_one_colour_breaks_the_symmetry() {
    let report = verified(
        "/// Only White's kings slide.\nrule gliding house { king of white moves: slide diagonal to empty }",
        &games(16),
    );
    let failed: Vec<_> =
        report.invariants.iter().filter(|one| one.failures > 0).map(|one| one.name.as_str()).collect();
    assert_eq!(failed, ["colour_symmetry"]);
}

#[test]
fn coverage_shows_a_rule_that_never_decides() {
    let mut settings = games(16);
    settings.coverage = true;
    let report =
        verified("/// Never.\nrule idle house { forbid move if move.destination in light }", &settings);
    let idle: Vec<_> =
        report.rules.iter().filter(|rule| rule.decided == 0).map(|rule| rule.name.as_str()).collect();
    assert_eq!(idle, ["idle"]);
    let line = &report.coverage.as_ref().unwrap()[1].lines[2];
    assert_eq!((line.count, &line.gaps[0]), (Some(0), &"never true: move.destination in light".to_owned()));
}

#[test]
fn shards_share_one_run_out() {
    let part = |shard| {
        let mut settings = games(12);
        (settings.shard, settings.positions) = (shard, Some(0));
        let report = verified("", &settings);
        [
            report.effort.games,
            report.rulings.passed as u64,
            report.effort.positions - verified("", &games(0)).effort.positions,
        ]
    };
    let parts = [1, 2, 3].map(|shard| part(Some((shard, 3))));
    assert_eq!([0, 1, 2].map(|index| parts.iter().map(|part| part[index]).sum::<u64>()), part(None));
}

#[test]
fn a_run_that_is_stopped_gives_the_report_so_far_and_is_no_pass() {
    let mut settings = games(1_000_000);
    let stop = Arc::clone(&settings.stop);
    settings.progress = Some(Arc::new(move |share| stop.store(share > 1e-6, Ordering::Relaxed)));
    let report = verified("", &settings);
    assert!(report.effort.interrupted && !report.ok() && (1..100).contains(&report.effort.games));
}

#[test]
fn the_strategies_shrink_under_proptest() {
    let checkers = Variant::load("checkers").unwrap();
    let smallest = |strategy: overrule::Games| {
        let outcome = TestRunner::new(seeded(500)).run(&strategy, |game: overrule::Game| {
            prop_assert!(game.moves()?.iter().all(|text| !text.contains('x')));
            Ok(())
        });
        let Err(TestError::Fail(_, game)) = outcome else { panic!("no jump came up") };
        game.position().matches(['c', 'C', 'd', 'D']).count()
    };
    assert_eq!((smallest(checkers.positions()), smallest(checkers.games(30))), (2, 24));
}
