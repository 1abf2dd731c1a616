//! The search finds faults that hide in a rare move, a rare stack or a named square.

use overrule::{Report, Settings, Variant};

fn verified(parent: &str, lines: &str, seed: u64) -> Report {
    let mut settings = Settings::default();
    (settings.seed, settings.skips_figures) = (seed, true);
    let rules = format!("variant a extends {parent}\n/// So.\n{lines}");
    Variant::from_text("a.rules", &rules).unwrap().verify(&settings).unwrap()
}

fn is_found(report: &Report, invariant: &str) -> bool {
    let found = report.invariants.iter().find(|one| one.name == invariant).unwrap().counterexample.as_ref();
    found.is_some_and(|found| found.pieces <= 12)
}

fn assert_found(parent: &str, lines: &str, invariant: &str) {
    let report = verified(parent, lines, 1);
    assert!(is_found(&report, invariant), "{report}");
}

#[test]
#[ignore = "slow"]
fn a_set_that_is_nearly_always_empty() {
    let rule = "rule slip house priority 1 {
      when chessmen changes if piece is knight { remove checkers.king of opponent(piece.owner) at destination }
    }";
    assert_found("overlay", rule, "no_stacked_piece_loss");
}

#[test]
#[ignore = "slow"]
fn a_piece_under_the_square_that_an_effect_moves_to() {
    let rule = "rule slip house priority 1 {
      when rook moves if cause is castling { remove checkers.king at (destination and file(4)) }
    }";
    assert_found("overlay", rule, "no_stacked_piece_loss");
}

#[test]
#[ignore = "slow"]
fn a_duty_that_one_stack_on_one_rank_excuses() {
    let rule = "replace rule forced_jump house {
      must jump unless in_check(mover) or some (rook of mover at (checkers.king of opponent(mover)) at rank(5, mover))
    }";
    assert_found("overlay", rule, "forced_jump_precedence");
}

#[test]
#[ignore = "slow"]
fn an_asymmetry_on_a_named_square() {
    let rule = "rule slip house {
      forbid move if move.destination in g1 and some (move.captured and rook) and move.piece is pawn
    }";
    assert_found("chess", rule, "colour_symmetry");
}

#[test]
#[ignore = "slow"]
fn a_long_route_on_one_of_two_boards() {
    let rule = "rule slip house { forbid move if mover is white and count(move.captured) == 5 }";
    // Five captures in one move are so rare that a default run misses them about one time in four.
    assert!((1..=3).any(|seed| is_found(&verified("overlayhouse", rule, seed), "colour_symmetry")));
}

#[test]
#[ignore = "slow"]
fn a_false_invariant_about_a_rare_move_on_a_board_that_wraps() {
    let lines = "invariant quiet for each move {
      given move.piece is pawn and move.destination in passed
      expect after move { not in_check(opponent) }
    }
    board 8 x 8 wrapping files";
    assert_found("chess", lines, "quiet");
}

#[test]
#[ignore = "slow"]
fn a_card_that_goes_wrong_on_one_stack_in_the_middle_of_a_turn() {
    let card = "card nudge \"Nudge\" costs 3 {
      play after_move {
        you choose piece steed in knight of you, square spot in shift(steed, orthogonal) except chessmen {
          if some checkers.king of opponent(you) at steed.square { remove man at spot }
          place steed at spot
        }
      }
    }";
    assert_found("overlay_cards", card, "cards_keep_checkers");
}

#[test]
#[ignore = "slow"]
fn symmetry_and_the_evaluators_get_their_share() {
    let mut settings = crate::support::games(0);
    settings.positions = Some(6_000);
    let report = Variant::load("overlay").unwrap().verify(&settings).unwrap();
    let share = |name: &str| {
        report.effort.positions / report.invariants.iter().find(|one| one.name == name).unwrap().applied
    };
    assert!(share("colour_symmetry") <= 5 && share("evaluators_agree") <= 120, "{report}");
}

#[test]
#[ignore = "slow"]
fn threads_do_not_change_what_is_searched() {
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(8 << 20).build().unwrap();
        pool.install(|| Variant::load("overlayhouse").unwrap().verify(&crate::support::games(12)).unwrap())
    };
    assert_eq!(on(1), on(3));
}
