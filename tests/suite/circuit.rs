//! The solver's circuit, with its inputs fixed to a position, must say what the plain evaluator says.

use overrule::{Game, Variant};
use proptest::{prelude::*, strategy::ValueTree, test_runner::TestRunner};

use crate::{
    evaluators::seeded,
    random_variants::with_random_variants,
    support::{files, game},
};

/// Gives how many comparisons were left unsettled. A position in which the rules go wrong has nothing to compare.
fn agree(game: &Game) -> Result<usize, TestCaseError> {
    let Ok(audit) = game.audit_solver() else { return Ok(0) };
    prop_assert_eq!(audit.disagreement, None, "{:?}", game);
    Ok(audit.unsettled)
}

fn samples(variant: &Variant, count: usize) -> Vec<Game> {
    let (mut runner, positions) = (TestRunner::new(seeded(1)), variant.positions());
    let count = std::env::var("PROPTEST_CASES").map_or(count, |cases| cases.parse().unwrap());
    (0..count).map(|_| positions.new_tree(&mut runner).unwrap().current()).collect()
}

#[test]
#[ignore = "slow"]
fn in_the_bundled_variants() {
    let games = Variant::bundled().into_iter().flat_map(|name| samples(&Variant::load(name).unwrap(), 2));
    let unsettled: Vec<_> = games.map(|game| agree(&game).unwrap()).collect();
    // Cards, counts of moves and deep recursion leave some things open.
    assert!(
        unsettled.iter().filter(|&&count| count == 0).count() * 4 >= unsettled.len() * 3,
        "{unsettled:?}"
    );
}

#[test]
fn in_the_variants_that_use_the_rest_of_the_language() {
    for name in ["effects", "fair", "double_move", "three_players", "wide_board", "riders"] {
        let variant = Variant::load(&format!("tests/variants/{name}.rules")).unwrap();
        samples(&variant, 3).iter().for_each(|game| _ = agree(game).unwrap());
    }
}

#[test]
#[ignore = "slow"]
fn where_the_rare_rules_apply() {
    for path in files("tests/faults", ".rules")
        .iter()
        .filter(|path| !path.contains("vault") && !path.contains("card"))
    {
        let text = crate::support::read(path);
        let position = text.lines().find_map(|line| line.strip_prefix("// position: ")).unwrap();
        assert_eq!(agree(&game(path, position, "")).unwrap(), 0, "{path}");
    }
}

#[test]
#[ignore = "slow"]
fn in_made_up_variants() {
    with_random_variants(60, |text, picks| {
        let mut game = Variant::from_text("random.rules", text).unwrap().start();
        for (ply, pick) in picks.iter().take(13).enumerate() {
            if ply % 4 == 0 {
                agree(&game)?;
            }
            let moves = game.moves().unwrap_or_default();
            if moves.is_empty() || game.play(pick.get::<String>(&moves)).is_err() {
                break;
            }
        }
        Ok(())
    });
}
