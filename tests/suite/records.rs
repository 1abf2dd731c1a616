//! `replay` and `record`.

use overrule::Variant;
use serde_json::{Value, json};

use crate::support::{Scratch, chess_with, game, read, run};

fn replayed(text: impl AsRef<[u8]>, flags: &str) -> (i32, Vec<Value>) {
    let scratch = Scratch::new();
    let ran = run(&format!("replay '{}' {flags} --json", scratch.write("games.txt", text)));
    (ran.status, ran.json()["games"].as_array().unwrap().clone())
}

#[test]
fn records_that_other_programs_wrote_end_where_they_say() {
    let tagged = ["variants.pgn", "chess960.pgn", "draughts.pdn", "russian.pdn"].map(|file| (file, ""));
    for (file, flags) in [("chess.pgn", "--variant chess")].into_iter().chain(tagged) {
        let (status, games) = replayed(read(&format!("tests/data/records/{file}")), flags);
        let finals = read(&format!("tests/data/records/{file}.final"));
        assert_eq!((status, games.len()), (0, finals.lines().count()), "{games:?}");
        for (replayed, expected) in games.iter().zip(finals.lines()) {
            let pieces = |position: &str| position.split(' ').take(2).collect::<Vec<_>>().join(" ");
            let expected = game(replayed["variant"].as_str().unwrap(), expected, "").position();
            assert_eq!(replayed["doubt"], Value::Null, "{file}");
            assert_eq!(pieces(replayed["position"].as_str().unwrap()), pieces(&expected), "{file}");
        }
    }
}

#[test]
fn untidy_records_give_the_same_game() {
    const CHESS: &str = "e4 e6 e5 d5 exd6 Nf6 Nf3 Bxd6 Be2 O-O";
    const DRAUGHTS: &str = "11-15 22-18 15x22 25x18";
    let forms = [
        ("chess", CHESS, "1.e4 e6 2.e5 d5 3.exd6 e.p. Nf6 4.Nf3 Bxd6 5.Be2 o-o"),
        (
            "chess",
            CHESS,
            "Our games (so far: 1-0\n\n[Event \"The [big] \"one\"\"]\n\n[Site \"?\"]\n1. e2e4 {a (\n[%clk 1]} 1... e6 2. e5!? $5 ± (2. d4 {)} (2. c4) d5) 2… d5\n3. exd6e.p. ♞f6 ; hm\n%x\n4. Ngf3+ Bxd6 5. Be2$1 0–0 1/2-1/2",
        ),
        (
            "chess",
            CHESS,
            "\u{feff}[Variant “Standard”]\r[Result \"*\"]\r\r1.\u{a0}e4 e6 2 e5 d5 3 exd6 Nf6 4 Nf3 Bd6 5 Be2 0-0 *\r\u{1a}",
        ),
        ("checkers", DRAUGHTS, "[FEN \"B:W21-32:B1-12.\"]\n% a comment\n1. 11-15 22-18 2. 15:22 25x18 1-1"),
        ("checkers", DRAUGHTS, "1. 11- 15 1. ... c3-d4* 2. e5xc3 25x18 2-0"),
        ("chess", "e4 e5 Nf3", "1) e4 e5 2) Nf3 1:0"),
        ("chess", "e4 e5 Nf3 Nc6", "1. e4(1. d4) e5 N 2. ♘\u{fe0f}f3 N Nc6 (D) ; c6 is weak"),
        ("chess", "h4 g5 hxg5 h6 gxh6 a6 h7 a5 hxg8=N", "1. h4 g5 hxg5 h6 gxh6 a6 4. h7 a5 5. hxg8(N)!"),
        ("overlay", "g3 f6-e5 f1g2", "1. P-g3 f6->e5 2. B-g2"),
        (
            "bughouse",
            "A:e4 B:d4 A:d5 A:exd5 B:P@e6",
            "[WhiteA \"a\"][WhiteB \"b\"]\n1A. e4{299.0} 1B.d4{298.1} 1a. d5 2A. exd5 1b. P@e6 {resigns} 0-1",
        ),
    ];
    for (variant, moves, form) in forms {
        let utf16: Vec<_> = form.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [form.as_bytes(), &utf16] {
            let (status, games) = replayed(bytes, &format!("--variant {variant}"));
            assert_eq!(
                (status, games.len(), &games[0]["position"]),
                (0, 1, &json!(game(variant, "start", moves).position())),
                "{form}: {games:?}"
            );
            assert_eq!(games[0]["doubt"], Value::Null, "{form}");
        }
    }
    assert_eq!(replayed(b"[White \"R\xe9ti\"]\n1. Nf3 {d\xe9j\xe0} *", "--variant chess").1[0]["plies"], 1);
}

#[test]
fn results_are_read_as_their_writers_mean_them() {
    const ITALIAN: &str = "1.e4 e5 2.Nf3 Nf6 3.Bc4 Bc5";
    for (text, plies, result, recorded) in [
        ("[GameType \"21\"][FEN \"B:W18:B14\"] 14x23 1-0", 1, "0-1", "0-1"),
        ("[Variant \"English\"][Result \"0-1\"] 1. 11-15 *", 1, "*", "1-0"),
        ("[GameType \"21\"] 1. 11-15 Black wins", 1, "*", "0-1"),
        (&format!("[Result \"0-0\"] {ITALIAN} 0-0"), 6, "*", "0-0"),
        (&format!("{ITALIAN} 0-0"), 6, "*", "0-0"),
        (&format!("[Result \"0-0\"] {ITALIAN} 4. 0-0 0-0 0-0"), 8, "*", "0-0"),
        (&format!("{ITALIAN} 4. 0-0 0-0 ½ - ½"), 8, "*", "1/2-1/2"),
        ("[GameType \"20\"] 1. 32-28 19-23 0-0", 2, "*", "0-0"),
        ("1. e4+/= e5+- 2. Nf3-+ Nc6= 1 - 0", 4, "*", "1-0"),
        ("1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7#1-0", 7, "1-0", "1-0"),
        ("1. e4 e5 2. Qh5 Black resigns", 3, "*", "1-0"),
        ("1. e4 e5 2. Resigns.", 2, "*", "0-1"),
        ("1. e4 e5 Draw agreed", 2, "*", "1/2-1/2"),
        ("1. f3 e5 2. g4 Qh4 mate 0-1", 4, "0-1", "0-1"),
        ("[Variant \"normal\"] 1. e4 *", 1, "*", "*"),
        ("[GameType \"20\"] 1. 32 - 28 19 -23 2. 28 x 19(?) 2-0", 3, "*", "1-0"),
        ("[GameType \"20\"][Result \"1+ - 1-\"] 1. 32-28 *", 1, "*", "1/2-1/2"),
        ("[GameType \"20\"] 1. 32-28 1- - 1+", 1, "*", "1/2-1/2"),
        ("[GameType \"20\"][Result \"1.20-0.80\"] 1. 32-28", 1, "*", "1/2-1/2"),
        ("[GameType \"20\"] 1. 32-28 /FEN \"W:W31:B20\"/ 31-27 /FEN \"W::\"/ 1. 27-22 *", 3, "*", "*"),
        ("[Variant \"Standard\"][GameType \"20\"][FEN \"?:W29:B4\"] 1... 4-9 *", 1, "*", "*"),
    ] {
        let (_, games) = replayed(text, "--variant chess");
        let seen = ["plies", "result", "recorded", "error"].map(|key| &games[0][key]);
        assert_eq!(json!([games.len(), seen]), json!([1, [plies, result, recorded, null]]), "{text}");
    }
    for text in ["[GameType \"21\"][FEN \"B:W18:B14\"] 14x23 0-1", "1. e4 White resigns 1-0"] {
        assert_eq!(replayed(text, "--variant chess").0, 1, "{text}");
    }
}

#[test]
fn a_file_may_mix_tagged_and_untagged_games() {
    let (status, games) = replayed("[Variant \"Atomic\"] 1. e4 d5 2. exd5 e6 *\n1. e4 *", "--variant chess");
    assert_eq!(json!([status, games[0]["variant"], games[1]["variant"]]), json!([0, "atomic", "chess"]));
}

#[test]
fn positions_of_other_programs() {
    let start = |variant| Variant::load(variant).unwrap().start().position();
    assert_eq!(game("international", "W:W31-50:B1-20:H0:F1", "").position(), start("international"));
    assert!(game("international", "?:WK29:B4:H7:F9", "").position().ends_with(" w 7"));
    assert_eq!(game("antichess", &start("chess"), "").position(), start("antichess"));
}

#[test]
fn a_record_that_looks_damaged_says_so() {
    for (text, sign) in [
        ("1. e4 e5 {good 2. Ke3 Qh1 {bad} *", "a comment has a `{` inside it"),
        ("1. e4 e5\n4. Nf3 Nc6", "On line 2 the move numbers go from 1 to 4"),
        ("1. e4 e5 2. d4 1... d5", "from 2 to 1"),
        ("12. Nf3 Nc6", "begins with move 12"),
        ("1... e4", "is read as white's"),
        ("1. e4 e5 2. Nf3 N", "cut off"),
        ("1. e4 e5 2.", "cut off"),
        ("[Result \"1-0\"] 1. e4 e5", "cut off"),
        ("[FEN \"r6k/5K2/4R3/8/8/8/8/8 w KQkq e6 0 1\"] 1. Rh6#", "`K`, `Q`, `k`, `q` and `e6` dropped"),
        ("[FEN \"4k3/8/8/8/8/8/8/4K2R w KQ - 0 1\"] 1. O-O", ": `Q` dropped"),
        ("[FEN \"7k/5K2/4R3/8/8/8/8/8 w - - 150 100\"] 100. Rh6#", "seventy_five_moves"),
        (&format!("{} f3 e5 g4 Qh4", "Nf3 Nf6 Ng1 Ng8 ".repeat(4)), "after 16 plies it was already drawn"),
        ("[Variant \"Atomic\"] 1. e4 d5 2. exd5 e6 *", "checked as atomic"),
    ] {
        let (_, games) = replayed(text, "--variant chess");
        assert!(games[0]["doubt"].as_str().is_some_and(|doubt| doubt.contains(sign)), "{games:?}");
    }
    let (_, games) = replayed("[FEN \"4k3/8/8/8/8/8/P7/4K3 b\"] 7... Ke7 8. a3", "--variant chess");
    assert_eq!((&games[0]["plies"], &games[0]["doubt"]), (&json!(2), &Value::Null));
    for (text, cause) in [
        ("1. e4 Brilliant", "belong in { }"),
        ("1. e4 e5 2. Nf3 -- 3. Bc4", "null move"),
        ("1. e4 Z0", "null move"),
        ("1. ? f3", "`?` cannot"),
        ("1. e4 $e5", "`$e5` cannot"),
        ("1. \u{e028}f3", "(U+E028)"),
    ] {
        let (_, games) = replayed(text, "--variant chess");
        assert!(games[0]["error"]["text"].as_str().unwrap().contains(cause), "{games:?}");
    }
}

#[test]
fn a_faulty_game_is_reported_and_the_next_is_checked() {
    let text = "[Event \"a\"]\n1. e4 e5\n2. Ke3 Nc6 1-0\n[Event \"no moves\"]\n[Event \"c\"]\n1. f3 e5 2. g4 Qh4# 1-0\n1. e4 1-0\n1. d4 d5\n1. Sf3";
    let (status, games) = replayed(text, "--variant chess");
    let errors: Vec<_> = games
        .iter()
        .map(|game| json!([game["plies"], game["result"], game["error"]["line"], game["error"]["rule"]]))
        .collect();
    let expected = json!([
        [2, "*", 3, "king_move"],
        [0, "*", null, null],
        [4, "0-1", 6, "checkmate"],
        [1, "*", null, null],
        [2, "*", null, null],
        [0, "*", 9, null]
    ]);
    assert_eq!((status, json!(errors)), (1, expected));
}

#[test]
fn what_cannot_be_checked_is_bad_input() {
    for (text, flags) in [
        ("1. e4 *", ""),
        ("1. e4, e5; 2. Ke3", "--variant chess"),
        ("e4 e5; Nf3 Nc6; O-O", "--variant chess"),
        ("1. e4 e5 2.N f3", "--variant chess"),
        ("1. e4 N\nc6", "--variant chess"),
        ("1. e4(1. d4", "--variant chess"),
        ("1. a2-b3", "--variant straigckers --against min_line=3 --against min_line=2"),
        ("1. e4", "--variant chess --against atomic --against horde"),
        ("[Variant \"tests/variants/hill.rules\"] *", ""),
        ("[Event \"a\"]\n1. e4 { e5\n", "--variant chess"),
        ("[Variant \"Fog of war\"] 1. e4 *", "--variant chess"),
        ("[FEN \"4k3/8/8/8/8/8/8/4K2R w H - 0 1\"] *", "--variant chess"),
        ("[GameType \"20\"] 1. 32-28 /FEN \"W:W31", ""),
    ] {
        let (status, games) = replayed(text, flags);
        assert_eq!((status, &games[0]["error"]["is_bad_input"]), (2, &json!(true)), "{text}");
    }
}

#[test]
fn our_records_read_back_and_know_their_rules() {
    let line =
        "--set chain=optional --position 'white: Kh1 Cc3; black: Ka8 Cd4 Cf6 Ch8' --play 'c3xe5 f6xd4'";
    let record = run(&format!("record overlay {line}")).stdout;
    insta::assert_snapshot!(record);
    let (status, games) = replayed(&record, "");
    assert_eq!(
        (status, &games[0]["position"], &games[0]["rules_differ"]),
        (0, &run(&format!("show overlay {line} --json")).json()["position"], &json!(false))
    );
    assert_eq!(replayed(&record, "--set knot=both_in_check").1[0]["rules_differ"], true);
}

#[test]
fn a_fingerprint_is_blind_to_wording_but_not_to_rules() {
    let rules = read("variants/straigckers.rules");
    let print = |from, to| Variant::from_text("mine.rules", &rules.replace(from, to)).unwrap().fingerprint();
    let own = Variant::load("straigckers").unwrap().fingerprint();
    for (from, to) in [
        ("/// A ", "// Aside.\n/// Any "),
        (" house ", " stated "),
        ("a piece stands", "one is"),
        (", ", " ,\t"),
        ("no move.captured", "true"),
    ] {
        assert_eq!(print(from, to), own, "{from}");
    }
    assert!(
        [print("occurrences >= 3", "occurrences >= 4"), print("min_line: 2", "min_line: 3")]
            .iter()
            .all(|other| *other != own)
    );
}

#[test]
fn a_change_of_mind_lists_just_the_games_affected() {
    let games = "1. a2-b3 b7-a6 *\n1. b1-d3 a8-c6 2. d3-c4 d7-b1 0-1\n";
    let (status, affected) = replayed(games, "--variant straigckers --against min_line=3");
    let first = &affected[0]["affected"];
    assert_eq!((status, affected.len(), &affected[0]["game"]), (1, 1, &json!(2)));
    assert_eq!(
        [&first["ply"], &first["what"], &first["rules"][0]["name"]],
        [&json!(4), &json!("result"), &json!("full_diagonal")]
    );

    let scratch = Scratch::new();
    let older = scratch.altered("straigckers", "step diagonal to empty", "step forward_diagonal to empty");
    let first = &replayed("1. a2-b3 b7-a6 2. b3-a2", &format!("--variant straigckers --against '{older}'")).1
        [0]["affected"];
    assert_eq!(
        [&first["ply"], &first["what"], &first["rules"][0]["name"]],
        [&json!(3), &json!("legality"), &json!("stepping")]
    );
}

#[test]
fn a_record_may_not_give_two_results() {
    assert_eq!(replayed("[Result \"1-0\"]\n1. e4 e5 0-1", "--variant chess").0, 1);
}

#[test]
fn a_fault_in_the_other_rules_is_neither_a_difference_nor_a_pass() {
    let scratch = Scratch::new();
    let collides = "some pawn at e4 and suppose { place queen at e4 } { clock > 500 }";
    for clause in [format!("draw if {collides}"), format!("forbid move if after move {{ {collides} }}")] {
        let other = scratch.write("a.rules", chess_with("", &clause));
        let (status, games) = replayed("1. e4", &format!("--variant chess --against '{other}'"));
        assert_eq!((status, &games[0]["affected"]), (2, &Value::Null), "{clause}");
        assert!(games[0]["error"]["text"].as_str().unwrap().contains("puts a second piece on e4"));
    }
}
