//! What the solver proves, what it refutes, and what it says where it can do neither.

use overrule::{InvariantReport, Report, Settings, Status, Variant};

use crate::support::{Scratch, chess_with, games, keeping, proving, run};

fn named<'a>(report: &'a Report, name: &str) -> &'a InvariantReport {
    report.invariants.iter().find(|invariant| invariant.name == name).unwrap()
}

/// One invariant, `own`, of an offshoot.
fn tested(parent: &str, further: &str, invariant: &str) -> InvariantReport {
    let variant = keeping(parent, &[], &format!("{further}\n/// So.\ninvariant own {invariant}"));
    named(&variant.test_invariants(&proving()).unwrap(), "own").clone()
}

#[test]
#[ignore = "slow"]
fn all_that_the_simple_games_declare_is_proved() {
    for name in ["straigckers", "checkers", "chess"] {
        let report = Variant::load(name).unwrap().test_invariants(&proving()).unwrap();
        assert!(report.invariants.len() >= 3, "{report}");
        assert!(report.invariants.iter().all(|invariant| invariant.status == Status::Proved), "{report}");
    }
}

#[test]
#[ignore = "slow"]
fn the_headline_invariants_are_proved_under_the_other_options() {
    let headline = ["no_stacked_piece_loss", "forced_jump_precedence"];
    let options = [
        "light_checkers=frozen",
        "carried_man=stays",
        "chain=optional",
        "knot=both_in_check",
        "force_capture=any_jump",
    ];
    let report = keeping("overlay", &headline, "")
        .with_options(&options)
        .unwrap()
        .test_invariants(&proving())
        .unwrap();
    assert_eq!(headline.map(|name| named(&report, name).status), [Status::Proved; 2], "{report}");
}

#[test]
#[ignore = "slow"]
fn no_stacked_piece_is_lost_on_two_boards_or_to_a_card() {
    let invariant = |parent| {
        let report = keeping(parent, &["no_stacked_piece_loss"], "").test_invariants(&proving()).unwrap();
        named(&report, "no_stacked_piece_loss").clone()
    };
    assert_eq!(invariant("overlayhouse").status, Status::Proved);
    let with_cards = invariant("knightmare-overlay");
    assert_eq!(with_cards.status, Status::Bounded, "{with_cards:?}");
    assert!(with_cards.bounds.unwrap().contains("at most 2 cards or rules that last are in force"));
}

#[test]
fn a_fault_in_one_position_among_billions_is_found_and_shrunk() {
    let needle = "for each move { expect not (queen at c3 in move.captured and some knight at h6 and some bishop at a5 and clock == 77) }";
    let case = tested("chess", "", needle).counterexample.unwrap();
    // The kings, the three that it names, and at most a captor.
    assert!(case.pieces <= 6, "{case:?}");
    assert!(case.position.contains(" 77 ") && case.moves[0].ends_with("c3"), "{case:?}");
}

#[test]
fn a_proof_that_needs_small_numbers_says_so() {
    let scoring = "counter score\n/// So.\nrule scoring house { when a move ends { add 1 to score } }";
    let growing = tested("straigckers", scoring, "for each move { expect after move { score } > score }");
    assert_eq!(growing.status, Status::Bounded);
    assert!(growing.bounds.unwrap().contains("within 1,000,000"));
    let adding = tested("straigckers", scoring, "for each move { expect after move { score } == score + 1 }");
    assert_eq!(adding.status, Status::Proved);
}

#[test]
fn what_holds_only_in_play_is_proved_move_by_move() {
    let crowned = "reachable { expect all p in players: no man of p at last_rank(p) }";
    let invariant = tested("checkers", "remove rule no_uncrowned_man", crowned);
    assert_eq!(
        (invariant.status, invariant.bounds.unwrap().contains("reached by play")),
        (Status::Bounded, true)
    );
    // This is true at the start, and false only far into a game.
    assert_ne!(tested("checkers", "", "reachable { expect count(king) < 9 }").status, Status::Bounded);
}

#[test]
fn what_the_solver_cannot_follow_is_declined_at_its_place() {
    let invariant = tested("straigckers", "", "{ expect count(legal(mover)) < 5000 }");
    let unproved = invariant.unproved.unwrap();
    assert_eq!(invariant.status, Status::Sampled);
    assert!(unproved.reason.contains("a count or a sum over moves"), "{unproved}");
    assert_eq!(unproved.place.unwrap().file, "a.rules");
    let some = tested("straigckers", "", "{ given count(legal(mover)) > 0 expect some friend }");
    assert_eq!(some.status, Status::Proved);
    let whole =
        tested("straigckers", "", "for each game { expect count(pieces) == initially { count(pieces) } }");
    assert!(whole.unproved.unwrap().reason.contains("whole games"));
}

#[test]
fn a_definition_that_contradicts_itself_proves_nothing() {
    let liar = "liar = not suppose { } { liar }";
    let invariant = tested(
        "straigckers",
        liar,
        "{ given no pieces at (b1 or d1) or not (some pieces at b1 or liar) expect no pieces at e4 }",
    );
    assert_ne!(invariant.status, Status::Proved);
}

#[test]
#[ignore = "slow"]
fn a_premise_is_found_or_shown_to_be_impossible() {
    let rare = tested("chess", "", "{ given count(queen) == 23 expect count(pieces) > 24 }");
    assert_eq!((rare.status, rare.applied > 0), (Status::Proved, true));
    let never = tested("chess", "", "{ given count(king) == 3 expect false }");
    assert_eq!((never.status, never.vacuous, never.premise_is_impossible), (Status::Vacuous, true, true));
}

#[test]
fn without_the_solver_nothing_is_proved() {
    let report = Variant::load("straigckers").unwrap().verify(&games(4)).unwrap();
    assert!(
        report
            .invariants
            .iter()
            .all(|invariant| !matches!(invariant.status, Status::Proved | Status::Bounded))
    );
}

#[test]
#[ignore = "slow"]
fn the_json_gives_each_status_and_threads_change_nothing() {
    let invariants = |threads| {
        run(&format!("verify checkers --games 2 --positions 200 --json --threads {threads}")).json()["variants"][0]["invariants"].clone()
    };
    let report = invariants(1);
    assert_eq!(report[0]["status"], "proved");
    assert_eq!((&report[3]["name"], &report[3]["status"]), (&"rules_run_cleanly".into(), &"sampled".into()));
    assert_eq!(report, invariants(2));
}

#[test]
fn find_proves_that_there_is_none() {
    for query in [
        "chess 'count(king) == 3'",
        "checkers 'count(move.captured) > 18'",
        "checkers 'count(move.captured) > 9'",
    ] {
        let ran = run(&format!("find {query} --json"));
        assert_eq!((ran.status, &ran.json()["impossible"]), (1, &true.into()), "{query}");
    }
    let found = run("find checkers 'count(move.captured) == 9' --json").json();
    assert_eq!(
        (&found["found"], &found["impossible"], &found["pieces"]),
        (&true.into(), &false.into(), &10.into())
    );
}

#[test]
#[ignore = "slow"]
fn diff_proves_that_a_tidied_rule_is_the_same_rule() {
    let scratch = Scratch::new();
    let compared = |passage, replacement| {
        let ran = run(&format!("diff chess '{}' --json", scratch.altered("chess", passage, replacement)));
        (ran.status, ran.json()["equivalent"].as_bool().unwrap())
    };
    let queen = "queen moves: slide orthogonal or diagonal, arrive";
    assert_eq!(compared(queen, "queen moves: slide orthogonal, arrive | slide diagonal, arrive"), (0, true));
    let rare = format!(
        "{queen}  forbid move if move.piece is queen and move.origin in b7 and some knight at g2 and clock == 77"
    );
    assert_eq!(compared(queen, &rare), (1, false));
}

#[test]
#[ignore = "slow"]
fn games_that_begin_differently_are_not_equivalent() {
    let [one, other] = [3, 5].map(|lives| {
        Variant::from_text("a.rules", &chess_with(&format!("counter lives = {lives}"), "")).unwrap()
    });
    let comparison = one.diff(&other, &Settings::default()).unwrap();
    assert!(comparison.differ() && !comparison.equivalent, "{comparison}");
}

#[test]
fn diff_says_why_it_has_no_proof() {
    let tagged = Variant::from_text("a.rules", "variant a extends straigckers\ntag tired").unwrap();
    let comparison = Variant::load("straigckers").unwrap().diff(&tagged, &proving()).unwrap();
    assert!(!comparison.equivalent && comparison.unproved.unwrap().reason.contains("the same pieces, tags"));
}

#[test]
#[ignore = "slow"]
fn a_survivor_is_proved_to_change_nothing() {
    let report = Variant::load("straigckers").unwrap().mutate(None, false, &Settings::default()).unwrap();
    assert!(report.survivors().count() > 0 && report.survivors().all(|mutant| mutant.equivalent), "{report}");
}

fn straigckers_with(declarations: &str, clauses: &str) -> Variant {
    let text =
        format!("variant a extends straigckers\n{declarations}\n/// So.\nrule own house {{ {clauses} }}");
    Variant::from_text("a.rules", &text).unwrap()
}

#[test]
fn who_acts_is_part_of_the_game() {
    let (usual, odd) =
        (straigckers_with("counter n", ""), straigckers_with("counter n", "black acts if n == 91"));
    let sides = usual.diff(&odd, &proving()).unwrap().difference.unwrap().sides;
    assert_eq!(sides.map(|side| side.to_move), [["red"], ["black"]]);
    assert_eq!(named(&odd.test_invariants(&proving()).unwrap(), "colour_symmetry").status, Status::Failed);

    let report =
        straigckers_with("", "opponent acts if count(checkers) == 3").mutate(None, true, &games(2)).unwrap();
    assert!(
        report
            .survivors()
            .any(|mutant| mutant.ruling.as_ref().is_some_and(|it| it.to_string().contains("to_move"))),
        "{report}"
    );
    assert!(report.survivors().all(|mutant| !mutant.equivalent), "{report}");
}

#[test]
#[ignore = "slow"]
fn a_rule_that_an_option_switches_on_through_a_definition_is_not_called_idle() {
    let declarations = "/// So.\noption speed: slow | fast house\nquick = speed is fast";
    let variant = straigckers_with(declarations, "forbid move if quick and move.destination in rank(4)");
    let report = variant.mutate(None, true, &proving()).unwrap();
    let removal = report.survivors().find(|mutant| mutant.change == "remove the rule").unwrap();
    assert!(!removal.equivalent && removal.ruling.is_some(), "{report}");
}

#[test]
fn diff_reports_a_rule_that_goes_wrong_on_one_side_only() {
    let colliding = straigckers_with("counter n", "when a move ends if n == 777 { place checker at e4 }");
    let careful = straigckers_with(
        "counter n",
        "when a move ends if n == 777 and no pieces at e4 { place checker at e4 }",
    );
    let error = careful.diff(&colliding, &proving()).unwrap_err().to_string();
    assert!(error.contains("`own` puts a second piece"), "{error}");
}
