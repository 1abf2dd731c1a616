//! The bundled variants meet their own rulings and invariants.

use overrule::{Settings, Variant};
use proptest::prelude::*;

use crate::support::{games, run};

#[test]
#[ignore = "slow"]
fn every_bundled_variant_verifies_and_tests_each_invariant() {
    let mut settings = Settings::default();
    settings.skips_solver = true;
    for name in Variant::bundled() {
        let variant = Variant::load(name).unwrap();
        let report = variant.verify(&settings).unwrap();
        assert!(report.ok() && report.rulings.passed > report.rulings.inherited, "{report}");
        assert!(report.situations.iter().all(|situation| situation.met > 0) || name != "overlay", "{report}");
        assert_eq!((variant.warnings(), report.warnings), (vec![], vec![]));
    }
}

#[test]
fn the_headline_invariants_are_declared() {
    let report = run("verify overlay straigckers --play '' --json").json();
    let has = |variant: usize, name| {
        report["variants"][variant]["invariants"].as_array().unwrap().iter().any(|one| one["name"] == name)
    };
    assert!(has(0, "no_stacked_piece_loss") && has(0, "forced_jump_precedence"));
    assert!(has(1, "nothing_is_captured"));
}

proptest! {
    #![proptest_config(crate::evaluators::seeded(6))]

    #[test]
    #[ignore = "slow"]
    fn invariants_hold_under_any_mix_of_options(picks: [prop::sample::Index; 5], seed: u64) {
        for name in ["overlay", "straigckers"] {
            let variant = Variant::load(name).unwrap();
            let options = variant.options().iter().zip(&picks);
            let chosen: Vec<_> =
                options.map(|(option, pick)| format!("{}={}", option.name, pick.get(&option.values))).collect();
            let mut settings = games(2);
            settings.seed = seed;
            let report = variant.with_options(&chosen).unwrap().verify(&settings).unwrap();
            prop_assert!(report.invariants.iter().all(|invariant| invariant.failures == 0), "{}", report);
        }
    }
}
