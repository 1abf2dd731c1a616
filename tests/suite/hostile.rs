//! Small files that would grow, recurse or run without end, were it not for a limit.

use overrule::{Playtest, Variant};

use crate::support::{Scratch, chess_with, games, numbered, run};

/// On a thread with a small stack, as a library's caller may have.
fn moves(rules: &str, is_plain: bool) -> Result<usize, String> {
    let work = || {
        let variant = Variant::from_text("a.rules", rules)?;
        (if is_plain { variant.plain() } else { variant }).start().moves().map(|moves| moves.len())
    };
    let small = std::thread::Builder::new().stack_size(1 << 20);
    let moves = std::thread::scope(|scope| small.spawn_scoped(scope, work).unwrap().join().unwrap());
    moves.map_err(|error: overrule::Error| error.to_string())
}

fn nested(depth: usize, before: &str, inmost: &str, after: &str) -> String {
    before.repeat(depth) + inmost + &after.repeat(depth)
}

fn assert_refused(cases: &[(String, &str)]) {
    for (rules, limit) in cases {
        let error = moves(rules, false).unwrap_err();
        assert!(error.contains(limit), "{limit}: {error:.600}");
    }
}

#[test]
fn text_that_would_keep_the_parser_busy() {
    assert_refused(&[
        (chess_with(&format!("d = {};", "suppose { if ".repeat(28)), ""), "`suppose`"),
        (
            chess_with(
                "",
                &format!(
                    "action z {{ mover chooses {}square s in a1 {{ }} }}",
                    "square s in a1, ".repeat(900)
                ),
            ),
            "levels deep",
        ),
        (chess_with("", "\nabcdefé moves ; xxxxxxxx\n") + "foo = true\n", "but found `;`"),
        (chess_with(&format!("remove rule {}zz\n", "zz, ".repeat(900)).repeat(60), ""), "no parent has"),
    ]);
    assert_eq!(moves(&chess_with("", &"require true else \":(\"\n".repeat(40)), false), Ok(20));
}

#[test]
fn rules_that_would_grow_as_they_are_checked() {
    let list = format!("[{}1]", "1, ".repeat(130));
    let doubling = numbered(30, |index| format!("d{}x = d{index}x or d{index}x\n", index + 1));
    let clauses = |clause: &str| clause.repeat(900);
    assert_refused(&[
        (
            chess_with(&format!("d0x = may_castle\n{doubling}"), "when d30x is captured { reset clock }"),
            "500,000 parts",
        ),
        (
            chess_with(
                "mark wall on edges",
                &format!("draw if {}", nested(9, "wall(if ", "true", " then a1 else b1, a2)")),
            ),
            "500,000 parts",
        ),
        (
            chess_with(
                "",
                &format!("for a in [e4] {{ {} }}", nested(28, "for a in [a or pawn or a] { ", "", "}")),
            ),
            "20,000 parts",
        ),
        (
            chess_with(
                "",
                &format!("for a in {list} {{ for b in {list} {{ {} }} }}", clauses("draw if clock > 70 ")),
            ),
            "500,000 parts",
        ),
        (
            chess_with(
                &format!(
                    "/// So.\nrule kind house priority 1 {{ {} }}",
                    clauses("allow move if clock > 70 ")
                ),
                &clauses("forbid move if clock > 70 "),
            ),
            "500,000 parts",
        ),
        (
            chess_with(
                &numbered(250, |index| format!("/// So.\nrule r{index}x house lasts {{ must castle }}\n")),
                "",
            ),
            "500,000 parts",
        ),
        (
            chess_with("", &format!("for a in {list} {{ for b in {list} {{ action z {{ }} }} }}")),
            "2,000 sorts of move",
        ),
    ]);
}

#[test]
fn rules_that_would_grow_as_they_are_compiled() {
    let split = "split(x: pieces) = (x and pawn at dark) or (x and rook at light)";
    let chain = numbered(500, |index| format!("d{}x = not d{index}x\n", index + 1));
    let doubling = numbered(60, |index| format!("d{}x = d{index}x and d{index}x\n", index + 1));
    assert_refused(&[
        (
            chess_with(
                split,
                &format!("draw if some {}", nested(28, "split(", "chessmen at shift(pawn, north)", ")")),
            ),
            "parts; the most is 10,000",
        ),
        (chess_with(&format!("d0x = some pawn\n{chain}"), "draw if d500x"), "400 levels"),
        (chess_with(&format!("d0x = some pawn\n{doubling}"), "draw if d60x"), "2,000,000 parts"),
    ]);
}

#[test]
#[ignore = "slow"]
fn rules_that_would_run_on() {
    let circle = numbered(2400, |index| format!("d{index}x = some pawn and (no pawn or d{}x)\n", index + 1));
    let circle = chess_with(&(circle + "d2400x = suppose { } { d0x }"), "draw if d0x");
    let events = nested(3, "for a in squares { ", "place queen at empty  remove queen", "}");
    let slides = "slide east through squares, land, slide west through squares, land, ".repeat(8);
    assert_refused(&[
        (chess_with("", &format!("forbid move if {}", endless())), "`own` takes more than 8,000,000 steps"),
        (
            chess_with("", &format!("draw if {}clock > 5", "any m in candidates(mover): ".repeat(30))),
            "`own` takes more than 8,000,000 steps",
        ),
        (chess_with("", &format!("action z {{ {events} }}")), "4,096 events"),
        (chess_with("", &format!("rook moves as far: {slides} step north")), "100,000 moves"),
        (circle.clone(), "calls or rounds deep"),
    ]);
    assert!(moves(&circle, true).unwrap_err().contains("calls or rounds deep"));
    assert!(
        moves(&chess_with("", &format!("action z {{ {events} }}")), true)
            .unwrap_err()
            .contains("4,096 events")
    );
    assert!(
        moves(&chess_with("", &format!("rook moves as far: {slides} step north")), true)
            .unwrap_err()
            .contains("1,000,000 ways")
    );
}

#[test]
fn endless_recursion_is_blamed_on_the_rule_that_recurses() {
    for is_plain in [false, true] {
        let error = moves(&chess_with("", "forbid move if after move { no legal(opponent) }"), is_plain);
        assert!(error.as_ref().unwrap_err().contains("the rule `own` recurses without end"), "{error:?}");
    }
}

/// A condition that takes more steps than any limit allows.
fn endless() -> String {
    numbered(12, |index| format!("any x{index}y in squares: ")) + "x0y in x1y and clock > 500"
}

#[test]
fn the_plain_evaluator_stops_where_one_move_or_most_are_too_costly() {
    let costly = "any x in squares: any y in squares: any z in squares: x in y and y in z and clock > 500";
    let choices = "mover chooses square one in squares, square two in squares";
    for clause in [
        format!("forbid move if move.destination in e4 and {}", endless()),
        format!("action z {{ {choices} {{ if {costly} {{ reset clock }} }} }}"),
    ] {
        let error = moves(&chess_with("", &clause), true).unwrap_err();
        assert!(error.contains("`own` takes more than 8,000,000 steps"), "{error}");
    }
}

#[test]
#[ignore = "slow"]
fn the_plain_evaluator_goes_on_where_a_few_moves_are_costly() {
    // It needs more than the limit here, mostly for the replies that the cards allow.
    let position = "4k3/8/8/8/8/3p1N1R/2PPP1P1/3rKB2+8/8/1c6/8/8/5C2/5CD1/C7[] w - - 0 1 \
                    hand=spring_thaw,second_wind+mudflat,royal_progress seed=1";
    let report = Variant::load("knightmare-overlay").unwrap().verify_line(Some(position), "").unwrap();
    assert!(report.ok(), "{report}");
}

#[test]
fn verify_stops_at_the_first_case_that_passes_a_limit() {
    let verify = |declarations: &str, clauses: &str| {
        let variant = Variant::from_text("a.rules", &chess_with(declarations, clauses)).unwrap();
        let report = variant.verify(&games(50)).unwrap();
        assert!(report.stopped_early && !report.ok());
        assert!(report.to_string().contains("takes more than 8,000,000 steps"), "{report}");
        report
    };
    let report = verify("", &format!("forbid move if {}", endless()));
    assert_eq!((report.rulings.passed, report.rulings.failed), (0, 1));
    assert!(report.rulings.failures[0].past_limit);
    assert!(report.to_string().contains("invariants: not tested"));

    let report = verify(&format!("/// So.\ninvariant slow {{ expect not ({}) }}", endless()), "");
    assert_eq!((report.rulings.failed, report.effort.positions), (0, 1));
}

#[test]
fn playtest_stops_at_the_first_game_that_passes_a_limit() {
    let variant =
        Variant::from_text("a.rules", &chess_with("", &format!("forbid move if {}", endless()))).unwrap();
    let (mut settings, ended) = (games(200), std::sync::Arc::new(std::sync::Mutex::new(0)));
    let counter = ended.clone();
    settings.progress = Some(std::sync::Arc::new(move |_| *counter.lock().unwrap() += 1));
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let mut playtest = Playtest::default();
    playtest.effort = 0;
    let error = one_thread.install(|| playtest.run(&variant, &settings)).unwrap_err();
    assert!(error.to_string().contains("8,000,000 steps"));
    assert_eq!(*ended.lock().unwrap(), 1);
}

#[test]
fn replay_stops_at_the_first_game_that_passes_a_limit() {
    let scratch = Scratch::new();
    let rules =
        scratch.write("a.rules", chess_with("", &format!("forbid move if clock > 1 and {}", endless())));
    let games = scratch.write("a.pgn", format!("1. e4 e5 *\n{}", "1. Nf3 Nf6 2. Nc3 *\n".repeat(200)));
    let ran = run(&format!("replay '{games}' --variant '{rules}' --json"));
    let report = ran.json();
    assert_eq!((ran.status, &report["ok"], &report["checked"]), (2, &false.into(), &2.into()));
    assert_eq!(report["games"][1]["error"]["past_limit"], true);
    assert!(report["errors"][0]["message"].as_str().unwrap().contains("no further than game 2"));
}

#[test]
fn rules_that_only_look_costly() {
    let list = format!("[{}clock + 1]", "clock + 1, ".repeat(999));
    let cases = [
        chess_with(
            "thrice(x: pieces) = x or x or x",
            &format!(
                "forbid move if move.piece in {}",
                nested(28, "thrice(", "knight at shift(pawn, south)", ")")
            ),
        ),
        chess_with("", &format!("forbid move if move.piece is knight and (sum x in {list}: x) == 1000")),
    ];
    for rules in cases {
        assert_eq!([false, true].map(|is_plain| moves(&rules, is_plain)), [Ok(16), Ok(16)]);
    }
}

#[test]
fn very_many_choices() {
    let choices =
        "action z { mover chooses square one in squares, square two in squares, number n in 1 to 3 { } }";
    let start = Variant::from_text("a.rules", &chess_with("", choices)).unwrap().start();
    assert_eq!(start.perft(1).unwrap(), 64 * 64 * 3 + 20);
    let layers = numbered(70, |index| format!("layer own{index}x  "));
    assert!(moves(&chess_with(&layers, choices), true).unwrap_err().contains("300 MB"));
}

#[test]
fn rulings_that_would_keep_the_reader_busy() {
    let scratch = Scratch::new();
    let path =
        scratch.write("a.rules", chess_with("option size: 1 (1 to 1000) house", "draw if clock > size + 99"));
    let check = |text: String| {
        scratch.write("a.rulings.yaml", text);
        Variant::load(&path)
            .unwrap()
            .check_rulings(&[])
            .map_err(|error| (error.problems().len(), error.to_string()))
    };
    let rulings = |count, more: &dyn Fn(usize) -> String| {
        "rulings:\n".to_owned()
            + &numbered(count, |index| {
                format!("- {{ id: r{index}, question: So?, expect: {{ legal: e4 }}, {} }}\n", more(index))
            })
    };
    assert!(
        check(rulings(101, &|index| format!("options: {{ size: {} }}", index + 1)))
            .unwrap_err()
            .1
            .contains("101 sets of options; the most is 100, so that is 1 too many")
    );
    assert!(
        check(rulings(20_000, &|index| format!("superseded_by: r{}", (index + 1) % 20_000)))
            .unwrap_err()
            .1
            .contains("superseded by itself")
    );
    assert_eq!(
        check(rulings(1, &|_| format!("rules: {}", numbered(60_000, |index| format!("z{index} ")))))
            .unwrap_err()
            .0,
        100
    );
    assert_eq!(
        check("overrules:\n".to_owned() + &numbered(50_000, |index| format!("  z{index}: so\n")))
            .unwrap_err()
            .0,
        100
    );
}

#[test]
fn why_tries_only_so_many_options() {
    let options = numbered(200, |index| format!("option o{index}x: yes | nope house\n"));
    let why =
        Variant::from_text("a.rules", &chess_with(&options, "")).unwrap().start().why(Some("e4")).unwrap();
    assert_eq!(why.otherwise, ["The options from “o32x” on were not tried."]);
}
