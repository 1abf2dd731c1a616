//! Each file in tests/faults has one fault that shows only in a rare position. Its head gives that position,
//! and the invariants that the fault breaks.

use overrule::{Report, Settings, Status, Variant};

use crate::support::{files, keeping, proving, read};

fn head(text: &str, key: &str) -> String {
    text.lines().find_map(|line| line.strip_prefix(&format!("// {key}: "))).unwrap().to_owned()
}

fn assert_fails(report: &Report, invariants: &str) {
    let mut named = report.invariants.iter().filter(|it| invariants.split(", ").any(|name| name == it.name));
    assert!(named.clone().all(|it| !matches!(it.status, Status::Proved | Status::Bounded)), "{report}");
    assert!(named.any(|it| it.counterexample.as_ref().is_some_and(|case| case.pieces <= 12)), "{report}");
}

#[test]
#[ignore = "slow"]
fn the_default_run_finds_every_fault() {
    for path in files("tests/faults", ".rules") {
        let (variant, text, mut settings) = (Variant::load(&path).unwrap(), read(&path), Settings::default());
        let line = variant.verify_line(Some(&head(&text, "position")), "").unwrap();
        assert!(line.has_failure(), "{line}");
        (settings.seed, settings.skips_figures) = (1, true);
        assert_fails(&variant.verify(&settings).unwrap(), &head(&text, "breaks"));
    }
}

#[test]
#[ignore = "slow"]
fn so_does_the_solver_alone() {
    for path in files("tests/faults", ".rules") {
        let text = read(&path);
        let (parent, faulty) = text.split_once(" extends ").unwrap().1.split_once('\n').unwrap();
        let (invariants, mut settings) = (head(&text, "breaks"), proving());
        let first = invariants.split(", ").next().unwrap();
        (settings.games, settings.positions) = (Some(0), Some(0));
        assert_fails(&keeping(parent, &[first], faulty).test_invariants(&settings).unwrap(), first);
    }
}
