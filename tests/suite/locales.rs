//! Letters, figures and code pages of other countries: each is read rightly, or named as a cause.

use overrule::{Code, Variant};
use serde_json::Value;

use crate::support::{Scratch, chess_with, game, run};

fn refusal(position: &str, text: &str) -> (Code, String) {
    let error = game("chess", position, "").play(text).unwrap_err();
    (error.problems()[0].code(), error.problems()[0].help().to_owned())
}

#[test]
fn a_foreign_letter_is_named_with_the_move_that_was_meant() {
    const PROMOTING: &str = "8/4P3/8/8/8/k7/8/K7 w";
    let cases = [
        ("start", "Sf3", "`S` is the knight; for that, write `Nf3`"),
        ("start", "Cc3", "`C` is the knight; for that, write `Nc3`"),
        ("4k3/8/8/8/8/8/8/4K3 w", "Re2", "`R` is the king; for that, write `Ke2`"),
        (PROMOTING, "e8=D", "`D` is the queen; for that, write `e8=Q`"),
    ];
    for (position, text, cause) in cases {
        let (_, help) = refusal(position, text);
        assert!(help.contains(cause), "{text}: {help}");
    }
    assert!(!refusal("start", "Re2").1.contains("other languages"));
    assert!(run("why chess Re2 --position '4k3/8/8/8/8/8/8/R3K3 w'").stdout.contains("write Ke2"));
}

#[test]
fn a_move_with_two_readings_is_not_guessed() {
    let (code, help) = refusal("start", "Pf3");
    assert_eq!(code, Code::AmbiguousMove);
    assert!(["`P` is the knight", "f2f3", "g1f3"].iter().all(|part| help.contains(part)), "{help}");
    for (typed, meant) in [("Pe4", "e2e4"), ("P-f3", "f2f3"), ("C2C3", "c2c3")] {
        assert_eq!(game("chess", "start", typed).position(), game("chess", "start", meant).position());
    }
}

#[test]
fn positions_in_other_letters_and_colours() {
    let chess = Variant::load("chess").unwrap();
    let refused = [
        ("4k3/8/8/8/8/8/8/3DK3 w", "`D` is the queen; here write `Q`"),
        ("white: Ke1 Ta1; black: Ke8", "`T` is the rook; here write `R`"),
        ("white: ♔e1 ♜a1; black: ♚e8", "`♜a1` has black's figure, but is listed as white's"),
    ];
    for (position, cause) in refused {
        let error = chess.position(position).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    for position in [
        "white: ♔e1 ♖a1; black: ♚e8",
        "white: ♔e1 ♖a1; black: ♔e8",
        "white: ♔\u{fe0e}e1 ♖a1; black: ♚\u{fe0f}e8",
    ] {
        assert_eq!(chess.position(position).unwrap().position(), "4k3/8/8/8/8/8/8/R3K3 w - - 0 1");
    }
}

#[test]
fn a_record_that_may_be_in_another_language_says_so() {
    let scratch = Scratch::new();
    let doubt = |moves: &str| {
        let path = scratch.write("a.pgn", format!("[FEN \"4k3/7p/8/8/8/8/R7/4K3 w\"]\n{moves}"));
        let ran = run(&format!("replay '{path}' --variant chess --json"));
        (ran.status, ran.json()["games"][0]["doubt"].clone())
    };
    let both = "It is read in this variant's letters. But in other languages `R` is the king, and the moves fit that too.";
    assert_eq!(doubt("1. Rd2 h6"), (0, both.into()));
    let misread = "`Ta7` is in another language, so `Rd2` may be meant as `Kd2`.";
    assert_eq!(doubt("1. Rd2 h6 2. Ta7"), (1, misread.into()));
    assert_eq!(doubt("1. Rd2 Ke7"), (0, Value::Null));
    assert_eq!(doubt("1. Ra7 h6"), (0, Value::Null));
}

#[test]
fn a_letter_that_depends_on_the_code_page_is_shown() {
    let scratch = Scratch::new();
    let warnings = |sentence: &[u8]| {
        let path = scratch.write(
            "a.rules",
            [b"/// ", sentence, b"\n", chess_with("", "draw if clock > 9").as_bytes()].concat(),
        );
        let ran = run(&format!("check '{path}'"));
        assert_eq!(ran.status, 0, "{}", ran.stderr);
        ran.stderr
    };
    // Czech for a rook, in Windows-1250.
    assert!(warnings(b"V\xec\x9e.").contains("not in UTF-8, so `ì` is a guess"));
    assert_eq!(warnings("Věž.".as_bytes()), "");
    assert_eq!(warnings(b"\x93So\x94."), "");
}
