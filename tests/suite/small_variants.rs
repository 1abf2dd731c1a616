//! Variants that stretch the core. What each must do is in the rulings beside it.

use overrule::Variant;

use crate::support::{Scratch, files, games};

#[test]
fn each_meets_its_rulings_and_invariants() {
    for path in files("tests/variants", ".rules") {
        let report = Variant::load(&path)
            .unwrap()
            .verify(&{
                let mut settings = games(8);
                settings.skips_figures = false;
                settings
            })
            .unwrap();
        assert!(report.rulings.passed > 0 && report.rulings.failed + report.figures.failed == 0, "{report}");
        assert!(report.invariants.iter().all(|invariant| invariant.failures == 0), "{report}");
    }
}

#[test]
fn an_offshoot_inherits_invariants_and_rulings_and_lists_those_it_skips() {
    let report = Variant::load("tests/variants/amazon_hill.rules").unwrap().verify(&games(1)).unwrap();
    assert!(report.invariants.iter().any(|invariant| invariant.name == "no_king_is_lost"));
    assert_eq!(report.rulings.passed - report.rulings.inherited, 2);
    let skipped: Vec<_> =
        report.skipped.iter().map(|one| (one.id.as_str(), one.overruled_by.as_deref().unwrap())).collect();
    let expected =
        [("lone_knight_cannot_win", "hill"), ("checkmate_wins", "amazons"), ("stalemate_draws", "amazons")];
    assert_eq!(skipped, expected);
}

#[test]
fn rulings_for_another_board_are_skipped() {
    let report = Variant::load("tests/variants/wide_board.rules").unwrap().verify(&games(1)).unwrap();
    assert_eq!(report.rulings.inherited, 0);
    assert_eq!(report.skipped.len(), Variant::load("chess").unwrap().check_rulings(&[]).unwrap());
}

#[test]
fn a_changed_ruling_fails_until_it_is_overruled() {
    let scratch = Scratch::new();
    let path = scratch.write("endless.rules", "variant endless extends chess\nremove rule dead_material");
    let failures = || {
        let report = Variant::load(&path).unwrap().verify(&games(1)).unwrap();
        report.rulings.failures.into_iter().map(|failure| failure.id).collect::<Vec<_>>()
    };
    assert_eq!(failures(), ["lone_knight_cannot_win"]);
    scratch.write("endless.rulings.yaml", "overrules:\n  lone_knight_cannot_win: play goes on");
    assert_eq!(failures(), [""; 0]);
}

#[test]
fn a_replaced_definition_reaches_the_parent_rules_that_use_it() {
    let rules = "variant bold extends chess\nreplace in_check(p: player) = false";
    let position = "1k2r3/8/8/8/8/8/8/4K2R w K";
    let game = Variant::from_text("bold.rules", rules).unwrap().position(position).unwrap();
    assert!(game.judge("O-O").unwrap().legal);
    assert!(!crate::support::game("chess", position, "").judge("O-O").unwrap().legal);
}
