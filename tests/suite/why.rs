//! `why` has an answer for everything. Its wording is in the snapshot of tests/commands/why.txt.

use overrule::Variant;
use serde_json::{Value, json};

use crate::support::{read, run};

#[test]
fn a_quiet_move_is_refused_by_the_forced_jump() {
    let answered = run("why overlay a6 --play 'g3 f6->e5 c3-d4' --json");
    let answer = answered.json();
    assert_eq!(
        (answered.status, &answer["legal"], &answer["rule"]),
        (0, &json!(false), &json!("forced_jump"))
    );
    assert!(answer["text"].as_str().unwrap().starts_with("a6 is not legal. Black must jump: e5xc3."));
}

#[test]
fn a_square_that_is_not_there_is_named() {
    let game = Variant::load("glinski").unwrap().start();
    for text in ["e4i9", "Qi9", "i9e4"] {
        assert!(game.explain_move(text).unwrap().cause.starts_with("There is no square i9"), "{text}");
    }
}

#[test]
#[ignore = "slow"]
fn every_pair_of_squares_gets_a_rule_and_agrees_with_the_moves() {
    let squares: Vec<_> =
        ('a'..='h').flat_map(|file| (1..=8).map(move |rank| format!("{file}{rank}"))).collect();
    for (name, stride) in [("overlay", 61), ("straigckers", 17)] {
        let variant = Variant::load(name).unwrap();
        for (index, line) in
            read(&format!("tests/data/positions/{name}.jsonl")).lines().enumerate().step_by(stride)
        {
            let game = variant
                .position(serde_json::from_str::<Value>(line).unwrap()["position"].as_str().unwrap())
                .unwrap();
            let moves = game.moves().unwrap();
            let pairs = squares
                .iter()
                .flat_map(|from| squares.iter().map(move |to| (from, to)))
                .skip(index % 41)
                .step_by(41);
            for (from, to) in pairs {
                let why = game.why(Some(&format!("{from}-{to}"))).unwrap();
                let has_ends = |text: &String| {
                    text.starts_with(from)
                        && text[2..].trim_end_matches(|c: char| !c.is_ascii_digit()).ends_with(to)
                };
                assert!(!why.rule.unwrap().sentence.is_empty());
                assert_eq!(why.legal, Some(moves.iter().any(has_ends)), "{from}-{to} in {}", game.position());
            }
            for text in moves.iter().take(3) {
                assert_eq!(game.why(Some(text)).unwrap().legal, Some(true));
            }
        }
    }
}

#[test]
fn only_the_ban_that_decides_gives_evidence() {
    let rules = "variant truce extends chess\n/// No.\nrule truce house { forbid move if some (move.captured and queen) }";
    let game = overrule::Variant::from_text("truce.rules", rules)
        .unwrap()
        .position("white: Ka1 Qd1; black: Ka5 Qd5")
        .unwrap();
    let why = game.why(Some("Qxd5")).unwrap();
    assert_eq!(why.rules.iter().map(|rule| &rule.name).collect::<Vec<_>>(), ["truce"]);
}

#[test]
fn any_effect_that_a_condition_held_back_is_explained() {
    for (clauses, is_in_short, said) in [
        (
            "when knight moves { if no pawn at e2 { remove pawn at d2 } }",
            true,
            "he white pawn on d2 is not removed, since a white pawn stands on e2",
        ),
        (
            "when knight moves { if clock > 5 { piece becomes queen } }",
            true,
            "he white knight on f3 does not change, since the draw clock stands at 0, less than 5",
        ),
        (
            "when knight moves { for victim in pawn at a7 if clock > 5 { capture victim } }",
            true,
            "he black pawn on a7 is not captured",
        ),
        ("when knight moves { if clock > 5 { place rook at e4 } }", true, "No rook is placed"),
        (
            "when knight moves if clock > 5 { continue turn }",
            false,
            "`continue turn` is not done, by the test `clock > 5`",
        ),
    ] {
        let variant =
            overrule::Variant::from_text("a.rules", &crate::support::chess_with("", clauses)).unwrap();
        let why = variant.start().why(Some("Nf3")).unwrap();
        assert!(
            format!("{why:#}").contains(said) && why.to_string().contains(said) == is_in_short,
            "{why:#}"
        );
    }
}

const ODD: &str = r#"variant odd extends crazyhouse
piece cannon "O"
piece war_horse "H"
pockets hold queen, rook, bishop, knight, pawn, cannon, war_horse
palace = d1 or e1 or f1 or d2 or e2 or f2 or d8 or e8 or f8 or d7 or e7 or f7
/// Words.
rule two_pawns house { forbid move if move is drop and after move { any line in lines(north): count(pawn of mover at line) > 1 } }
/// Words.
replace rule king_move house { king moves: step orthogonal or diagonal to palace, arrive }
/// Words.
rule late_queen house { forbid move if move.piece is queen and move_number < 5 }
/// Words.
rule facing house { forbid move if after move { some (ray(king of mover, north or south) and king of opponent) } }
/// Words.
rule cannon_move house { cannon moves: slide orthogonal to empty | slide orthogonal to occupied, slide onward, capture }
/// Words.
rule horse_move house { war_horse moves: step north to empty, step northeast or northwest, arrive }
/// Words.
rule timid house { forbid move if move.piece is bishop and after move { enemy attacks move.destination } }
/// Words.
rule spellbound house { never move rook at shift(enemy, orthogonal or diagonal) }
/// Words.
rule no_corner house { when knight arrives { only if destination not in file(1) } }
"#;

#[test]
fn a_variant_without_any_wording_is_explained_by_its_pieces_and_squares() {
    let variant = Variant::from_text("odd.rules", ODD).unwrap();
    for (position, text, rule, cause) in [
        ("3k4/8/8/8/8/8/4P3/4K3[P] w", "P@e5", "two_pawns", "2 white pawns on the e-file (e2 and e5)"),
        ("3k4/8/8/8/8/8/4K3/8 w", "Ke3", "king_move", "e3 is not in the palace"),
        ("3k4/8/8/8/8/8/8/Q3K3 w", "Qa2", "late_queen", "the game is at move 1, before move 5"),
        (
            "4k3/8/8/8/8/8/8/3K4 w",
            "Ke1",
            "facing",
            "the black king on e8 would be on the same file as the white king on e1",
        ),
        (
            "4k3/p7/8/8/8/8/8/O2K4 w",
            "Oxa7",
            "cannon_move",
            "it needs a piece on its way, but there is no piece on a2, a3",
        ),
        (
            "4k3/8/8/8/8/8/P7/H2K4 w",
            "Hb3",
            "horse_move",
            "war horse on a1 cannot go to b3: the white pawn on a2 is in the way",
        ),
        (
            "1n2k3/1p6/8/8/8/8/8/3K1B2 w",
            "Ba6",
            "timid",
            "the black pawn on b7 and the black knight on b8 would attack a6",
        ),
        ("3k4/8/8/8/8/8/1n6/R3K3 w", "Ra2", "spellbound", "a1 is next to the black knight on b2"),
        ("4k3/p7/8/8/8/8/8/O2K4 w", "a1a7", "cannon_move", "it needs a piece on its way"),
        ("3k4/8/8/8/8/8/8/1N2K3 w", "Na3", "no_corner", "a3 is on the a-file"),
        ("3k4/P7/8/8/8/8/8/4K3 w", "a8=K", "promotion", "A king cannot be chosen, only a queen"),
    ] {
        let why = variant.position(position).unwrap().why(Some(text)).unwrap();
        assert!(why.cause.contains(cause) && why.rule.as_ref().unwrap().name == rule, "{why}");
    }
}

#[test]
fn an_attack_that_a_rule_stops_is_put_down_to_that_rule() {
    let rules = "variant high extends overlay\n/// Riders are safe.\nrule high_ground house { never step if piece in chessmen \
        and origin not in checkers and here in (chessmen of opponent(piece.owner) at checkers of opponent(piece.owner)) }";
    let variant = Variant::from_text("high.rules", rules).unwrap();
    let why = variant.position("white: Kh1 Ch1; black: Ka8 Rh8 Cb8").unwrap().why(None).unwrap();
    assert_eq!(
        (&*why.rule.as_ref().unwrap().name, &why.sketch.attacks[..]),
        ("high_ground", &[["h8", "h1"].map(String::from)][..])
    );
    assert!(!why.to_string().contains("jump") && why.cause.contains("there is no checker on h8"), "{why}");
    assert!(!variant.start().why(None).unwrap().to_string().contains("jump"));
}

#[test]
fn the_picture_shows_the_attack_the_owed_jump_and_the_winning_row() {
    for (arguments, part, squares) in [
        ("chess Nc3 --position 'white: Ke1 Ne2; black: Ka8 Re7'", "attacks", json!([["e7", "e1"]])),
        ("overlay a6 --play 'g3 f6->e5 c3-d4'", "moves", json!([["e5", "c3"]])),
        ("straigckers --play 'b1-d3 a8-c6 d3-c4 d7-b1'", "rows", json!([["b1", "a2"]])),
        ("chess a1a4", "squares", json!(["a2"])),
    ] {
        let answer = run(&format!("why {arguments} --svg --json")).json();
        assert_eq!(answer["sketch"][part], squares, "{arguments}");
        let plain = run(&format!("why {arguments} --json")).json();
        let strokes = answer["svg"].as_str().unwrap().matches("stroke-linecap").count();
        assert!(strokes >= 2 && plain["svg"].is_null(), "{arguments}");
    }
}

#[test]
fn results_name_the_winner_and_the_reason() {
    for (variant, position, headline) in [
        ("chess", "white: Kh1 g2 h2; black: Ka8 Rd1", "Black wins by checkmate"),
        ("chess", "k7/2Q5/8/8/8/8/8/K7 b", "Draw by stalemate"),
        ("chess", "k7/8/8/8/8/8/8/K7 b", "A draw can be claimed by the dead material rule"),
        ("antichess", "k7/8/8/8/8/8/8/8 w", "White wins, since White has no legal move"),
        ("overlay", "white: Kh1 Ca1; black: Ka8", "White wins by the last checker rule"),
        (
            "bughouse",
            "k7/8/8/8/8/8/5nPP/6RK w | k7/8/8/8/8/8/8/K7 w",
            "Black on board A and White on board B win by checkmate",
        ),
    ] {
        let outcome = crate::support::game(variant, position, "").outcome().unwrap();
        assert_eq!(outcome.map(|outcome| outcome.headline).unwrap_or_default(), headline);
    }
}

#[test]
fn wording_is_no_change_to_the_rules() {
    let record = |condition: &str| {
        let rules = crate::support::chess_with("", &format!("forbid move if {condition}"));
        Variant::from_text("a.rules", &rules).unwrap().record(None, "e4").unwrap()
    };
    let plain = record("move.piece is queen and move_number < 5");
    assert_eq!(
        plain,
        record(r#"(move.piece is queen meaning "") and move_number < 5 meaning "it is early""#)
    );
    assert_ne!(plain, record("move.piece is queen and move_number < 6"));
}

#[test]
fn an_answer_tells_nothing_of_another_hand() {
    let answer = |hands: &str| {
        let game = crate::support::game("card-chess", &format!("start hand={hands}"), "");
        game.why(Some("parry")).unwrap().to_string()
    };
    assert!(answer("snare+parry").contains("White is to act, and does not hold it"));
    assert_eq!(answer("snare+parry"), answer("snare+keyhole"));
}

#[test]
fn a_piece_between_king_and_rook_is_not_taken_for_a_lost_right() {
    let cause = |rights: &str| {
        let game = crate::support::game("chess", &format!("rq2k3/8/8/8/8/8/8/4K3 b {rights}"), "");
        game.why(Some("O-O-O")).unwrap().cause
    };
    assert!(
        cause("q").contains("the black queen on b8 is in the way") && !cause("q").contains("no rook"),
        "{}",
        cause("q")
    );
    assert!(cause("-").contains("Black has no rook on that side that may still castle"));
}

#[test]
fn numbers_and_what_an_action_leaves_behind_are_told() {
    let rules = crate::support::chess_with(
        "counter mana per player = 4\nmark mud",
        "action spill { put mud on e4  add -2 to mana(mover) }
         forbid move if move.piece is queen and mana(mover) <= mana(opponent) + 1
         must maximize (sum taken in move.captured: if taken is queen then 9 else 1)",
    );
    let variant = Variant::from_text("a.rules", &rules).unwrap();
    for (position, text, said) in [
        ("white: Ka1 Qd1; black: Kh8", "spill", "Black is then to move"),
        ("white: Ka1 Qd1; black: Kh8", "spill", "e4 is marked “mud”"),
        ("white: Ka1 Qd1; black: Kh8", "spill", "White's “mana” count is 2"),
        ("white: Ka1 Qd1; black: Kh8", "Qd2", "White's “mana” count is 4, less than 5"),
        (
            "white: Ka1 Rd1 Nf3; black: Kh7 Qd5 e5",
            "Nxe5",
            "captures the black pawn on e5, and that comes to 1",
        ),
    ] {
        let why = variant.position(position).unwrap().why(Some(text)).unwrap().to_string();
        assert!(why.contains(said), "{why}");
    }
}
