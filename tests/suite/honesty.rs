//! No command passes a check that it did not run.

use overrule::{Settings, Variant};

use crate::support::{Scratch, chess_with, games, run};

#[test]
fn diff_tells_of_other_starts_and_of_what_it_could_not_compare() {
    let ran = run("diff chess checkers --games 2 --positions 200 --json");
    assert_eq!((ran.status, &ran.json()["differ"]), (1, &true.into()));
    assert!(ran.json()["uncompared"].as_u64().unwrap() > 0);
    let odds = "variant a extends chess\nstart chessmen \"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR\"";
    let scratch = Scratch::new();
    let ran = run(&format!("diff chess {} --games 2 --positions 200", scratch.write("a.rules", odds)));
    assert!(ran.status == 1 && ran.stdout.starts_with("they begin differently"), "{}", ran.stdout);
}

#[test]
#[ignore = "slow"]
fn mutate_does_not_pass_for_want_of_effort_or_mutants() {
    let scratch = Scratch::new();
    let path = scratch
        .write("a.rules", chess_with("", "forbid move if move.piece is queen and move.destination in d5"));
    assert_eq!(run(&format!("mutate {path} --own --games 0 --positions 0")).status, 1);
    assert_eq!(run(&format!("mutate {path} --own --only no_king_is_lost --games 1")).status, 1);
    assert_eq!(
        run(&format!("mutate {} --own", scratch.write("b.rules", "variant b extends chess"))).status,
        2
    );
}

#[test]
fn replay_drops_no_move_and_no_game() {
    let scratch = Scratch::new();
    let records = [
        "1. 5254 5755 2. 5153 *",
        "e4 e5 Ke3 Qh9\n\n[White \"b\"]\n1. e4 *",
        "[White \"a\"]\n1. e4 {oops\n\n[White \"b\"]\n1. Ke3 Ke9 {x} *",
    ];
    for record in records {
        assert_ne!(
            run(&format!("replay {} --variant chess", scratch.write("a.pgn", record))).status,
            0,
            "{record}"
        );
    }
    let titled = "Round 3, board 2\n[White \"a\"]\n1 e4 {so\n[%clk 1:00]} e5 2 Nf3 *";
    assert_eq!(
        run(&format!("replay {} --variant chess --json", scratch.write("a.pgn", titled))).json()["games"][0]
            ["plies"],
        3
    );
}

#[test]
#[ignore = "slow"]
fn a_ruling_does_not_hold_by_an_invariant_that_is_gone() {
    let scratch = Scratch::new();
    scratch.write("a.rules", "variant a extends straigckers\ninvariant mine { expect true }");
    scratch.write("a.rulings.yaml", "rulings:\n  - { id: a, question: So?, expect: { holds: mine } }");
    let child = scratch.write("b.rules", "variant b extends \"a.rules\"\nremove invariant mine");
    assert!(run(&format!("verify {child} --games 1")).stdout.contains("mine cannot be tested"));
}

#[test]
fn flags_that_one_line_would_ignore_are_refused() {
    for flags in ["--rulings club.yaml", "--coverage", "--games 5", "--time 1s"] {
        assert_eq!(run(&format!("verify chess --play e4 {flags}")).status, 2, "{flags}");
    }
}

#[test]
fn snapshots_that_are_absent_or_malformed_do_not_pass() {
    let scratch = Scratch::new();
    assert_eq!(run(&format!("snapshot chess --file {}", scratch.write("b.yaml", ""))).status, 2);
    scratch.write("a.snapshots.yaml", "snapshots: [{ nam: a }]");
    assert_eq!(run(&format!("check {}", scratch.write("a.rules", "variant a extends chess"))).status, 2);
}

#[test]
fn a_figure_that_is_cut_short_neither_passes_nor_fails() {
    let (scratch, mut settings) = (Scratch::new(), Settings::default());
    settings.rulings = vec![scratch.write("a.yaml", "figures: [{ depth: 20, nodes: 0 }]").into()];
    settings.stop.store(true, std::sync::atomic::Ordering::Relaxed);
    let report = Variant::load("chess").unwrap().verify(&settings).unwrap();
    assert_eq!((report.ok(), report.figures.passed, report.figures.failed), (false, 0, 0));
}

#[test]
fn a_fingerprint_changes_with_what_a_setting_uses_and_with_the_order_of_layers() {
    let small = "variant a board 2 x 2 players a \"w\" facing north, b \"b\" facing south LAYERS piece s \"S\" on x\n\
                 rich = count(s) * SCALE with no move { mover loses if rich>0 draw }\n/// So.\nrule r house { s moves: step north }";
    let print = |layers, scale| {
        Variant::from_text("a.rules", &small.replace("LAYERS", layers).replace("SCALE", scale))
            .unwrap()
            .fingerprint()
    };
    assert_ne!(print("layer x layer y", "0"), print("layer x layer y", "1"));
    assert_ne!(print("layer x layer y", "0"), print("layer y layer x", "0"));
}

#[test]
fn a_ruling_does_not_hold_by_an_invariant_that_faults_or_is_not_asked_there() {
    let scratch = Scratch::new();
    let invariants = "invariant faulty { expect suppose { place queen at a1 } { true } }";
    for (invariant, position, failure) in [
        (invariants, "start", "rules_run_cleanly fails"),
        ("invariant faulty reachable { expect false }", "4k3/8/8/8/8/8/8/R3K3 w", "must begin at the start"),
    ] {
        let path = scratch.write("a.rules", chess_with(invariant, ""));
        scratch.write(
            "a.rulings.yaml",
            format!(
                "rulings: [{{ id: a, question: So?, position: {position}, expect: {{ holds: faulty }} }}]"
            ),
        );
        let ran = run(&format!("book {path} -o {}", scratch.path("a.md")));
        assert!(ran.status == 1 && ran.stdout.contains(failure), "{}", ran.stdout);
    }
}

#[test]
fn cards_are_tested_though_no_hand_is_dealt_and_the_evaluators_however_short_the_run() {
    let cards = "zone pile hidden  zone hand per player private  deal to pile  window turn_of for mover if card in hand(you) { }\n\
                 /// So.\ncard dud \"Dud\" costs 1 { play turn_of if clock < 0 { reset clock } }";
    let rules = chess_with(cards, "when a move ends { deal 1 from pile to hand(mover) }");
    let report = Variant::from_text("a.rules", &rules).unwrap().verify(&games(0)).unwrap();
    assert!(report.cards[0].vacuous);
    assert!(
        report
            .invariants
            .iter()
            .any(|invariant| invariant.name == "evaluators_agree" && invariant.applied > 0)
    );
}

#[test]
fn what_is_in_the_way_shows_in_the_answer() {
    let ruling = Variant::load("chess").unwrap().ruling(None, "d4 e5", &["Qh5".to_owned()]).unwrap();
    assert!(ruling.answer.unwrap().starts_with(
        "Qh5 is not legal. The white queen on d1 cannot go to h5: the white pawn on e2 is in the way."
    ));
}

#[test]
fn a_snapshot_is_not_blamed_for_a_rule_that_goes_wrong() {
    let scratch = Scratch::new();
    let path = scratch.write("a.rules", "variant a extends chess");
    assert_eq!(run(&format!("snapshot '{path}' --add first --depth 1")).status, 0);
    scratch.write("a.rules", chess_with("", "action z { place queen at a1 }"));
    assert!(run(&format!("snapshot '{path}'")).stdout.contains("A rule goes wrong in it."));
    let accepted = run(&format!("snapshot '{path}' --accept"));
    assert!(accepted.status == 2 && accepted.stderr.contains("puts a second piece on a1"));
}
