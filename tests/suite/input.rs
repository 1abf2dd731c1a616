//! Moves, positions and files as people really type and save them.

use overrule::{Code, Variant};
use serde_json::json;

use crate::support::{Scratch, chess_with, game, games, read, run};

#[test]
fn moves_in_other_notations() {
    const BISHOP_OR_PAWN: &str = "4k3/8/8/8/8/2n5/1P1B4/4K3 w";
    const CASTLING: &str = "4k3/8/8/8/8/8/8/R3K2R w KQ";
    const PASSING: &str = "k7/8/8/3pP3/8/8/8/K7 w - d6";
    const CHAIN: &str = "k7/8/8/8/8/8/8/7K+7c/8/5c2/8/3c4/2C5/8/8 w";
    let cases = [
        ("chess", BISHOP_OR_PAWN, "bxc3", "b2c3"),
        ("chess", BISHOP_OR_PAWN, "Bxc3", "d2c3"),
        ("chess", "start", "♘f3", "g1f3"),
        ("chess", "start", "Ng1f3!?", "g1f3"),
        ("chess", "start", "1.e2-e4 $1 1...E7E5 2. Nf3+", "e2e4 e7e5 g1f3"),
        ("chess", "start", "1. e2–e4 1… e5", "e2e4 e7e5"),
        ("chess", CASTLING, "O-O", "e1g1"),
        ("chess", CASTLING, "0-0-0", "e1c1"),
        ("chess", PASSING, "exd6e.p.", "e5d6"),
        ("chess", PASSING, "exd6ep", "e5d6"),
        ("chess", PASSING, "exd6 e.p.", "e5d6"),
        ("chess", "8/4P3/8/8/8/k7/8/K7 w", "e8=N", "e7e8n"),
        ("checkers", "start", "11-15", "f6-e5"),
        ("checkers", "B:W6,7,14,15:B2", "2x9x18", "d8xb6xd4"),
        ("checkers", "B:W6,7,14,15:B2", "02:11:18", "d8xf6xd4"),
        ("overlay", "start", "1. P-g3 f6->e5 2. B-g2", "g2g3 f6-e5 f1g2"),
        ("crazyhouse", "4k3/8/8/8/8/8/8/4K3[PN] w", "@e4 Kd8 n@F3", "P@e4 e8d8 N@f3"),
        ("bughouse", "start", "a:e4 B:Nf3 A:d5 exd5", "A:e2e4 B:g1f3 A:d7d5 A:e4d5"),
        ("overlay", CHAIN, "c3xg7", "c3xe5xg7"),
    ];
    for (variant, position, typed, canonical) in cases {
        assert_eq!(
            game(variant, position, typed).position(),
            game(variant, position, canonical).position(),
            "{typed}"
        );
    }
}

#[test]
fn canonical_text_wins_where_two_layers_could_move() {
    let stacked = "k7/8/8/8/8/2B5/8/7K+7c/8/8/8/8/2C5/8/8 w";
    let mover = |text| game("overlay", stacked, "").judge(text).unwrap().rule.unwrap().name;
    assert_eq!([mover("c3d4"), mover("c3-d4")], ["bishop_move", "checker_step"]);
}

#[test]
fn a_refused_line_plays_nothing() {
    let mut game = game("chess", "start", "");
    let before = game.position();
    assert_eq!(game.play("e4 Sf6").unwrap_err().problems()[0].code(), Code::IllegalMove);
    assert_eq!(game.position(), before);
}

#[test]
fn positions_as_people_paste_them() {
    let forms = [
        "4k3/8/8/8/8/8/8/4K2R w K",
        "4k3/8/8/8/8/8/8/4K2R w K - 0 0",
        "  4k3/8/8/8/8/8/8/4K2R   w\tK -\r\n0 1\n",
        "4k3/8/8/8/8/8/8/4K2R_w_K_-_0_1",
        "“4k3/8/8/8/8/8/8/4K2R\u{a0}w K – 0 1”",
        "4k3/8/8/8/8/8/8/4K2R w K - bm Rh8+; id \"one\";",
    ];
    for form in forms {
        assert_eq!(game("chess", form, "").position(), "4k3/8/8/8/8/8/8/4K2R w K - 0 1", "{form}");
    }
    assert_eq!(game("checkers", "B:W21-32:B1-12.", "").position(), game("checkers", "start", "").position());
}

#[test]
fn pockets_and_counters_as_other_programs_write_them() {
    let forms = [
        ("crazyhouse", "4k3/8/8/8/8/8/8/3Q~K3/nPQ w", "4k3/8/8/8/8/8/8/3Q~K3[QPn] w - - 0 1"),
        ("crazyhouse", "4k3/8/8/8/8/8/8/4K3[-] w", "4k3/8/8/8/8/8/8/4K3[] w - - 0 1"),
        ("crazyhouse", "4k3/8/8/8/8/8/8/4K3/ w", "4k3/8/8/8/8/8/8/4K3[] w - - 0 1"),
        ("3check", "4k3/8/8/8/8/8/8/4K3 w - - 5 9 +1+0", "4k3/8/8/8/8/8/8/4K3 w - - 2+3 5 9"),
        ("3check", "4k3/8/8/8/8/8/8/4K3 w - - 5 9", "4k3/8/8/8/8/8/8/4K3 w - - 3+3 5 9"),
        ("breakthrough", "8/p7/8/8/8/8/P7/8 w 3 4", "8/p7/8/8/8/8/P7/8 w - - 3 4"),
    ];
    for (variant, form, canonical) in forms {
        assert_eq!(game(variant, form, "").position(), canonical);
    }
}

#[test]
fn files_as_editors_save_them() {
    fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
        "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(unit).collect()
    }
    let forms: [fn(&str) -> Vec<u8>; 8] = [
        |text| format!("\u{feff}{text}").into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| text.trim_end().replace('\n', "  \n\n").into(),
        |text| text.replace(' ', "\u{a0}").into(),
        |text| text.replace(" \"", " “").replace('"', "”").into(),
        |text| text.chars().map(|character| character as u8).collect(),
        |text| utf16(text, u16::to_le_bytes),
        |text| utf16(text, u16::to_be_bytes),
    ];
    let rules = read("variants/straigckers.rules").replace("/// A checkers format", "/// Déjà vu");
    let rulings = read("variants/straigckers.rulings.yaml");
    let settings = games(1);
    // All but the places, which differ with the file's name and its blank lines.
    let findings = |variant: &Variant| {
        let report = variant.verify(&settings).unwrap();
        let invariants: Vec<_> =
            report.invariants.into_iter().map(|it| (it.name, it.sentence, it.status, it.applied)).collect();
        let rules: Vec<_> = report.rules.into_iter().map(|rule| (rule.name, rule.decided)).collect();
        (report.effort, report.rulings, report.situations, invariants, rules)
    };
    let expected = findings(&Variant::load("straigckers").unwrap());
    for (index, form) in forms.into_iter().enumerate() {
        let scratch = Scratch::new();
        scratch.write("saved.rulings.yaml", form(&rulings));
        let variant = Variant::load(&scratch.write("saved.rules", form(&rules))).unwrap();
        assert!(variant.about().starts_with("Déjà vu"), "form {index}");
        assert_eq!(findings(&variant), expected, "form {index}");
    }
}

#[test]
fn files_that_are_not_rules() {
    let scratch = Scratch::new();
    let message = |content: &[u8]| {
        let path = scratch.write("odd.rules", content);
        Variant::load(&path).unwrap_err().problems()[0].message().replace(&path, "FILE")
    };
    assert_eq!(message(b"PK\x03\x04\0\0\0"), "cannot read FILE: it is not text");
    assert!(message(&vec![b' '; 5 << 20]).contains("at least 5,120 KB; the most is 512 KB"));
}

#[test]
fn control_characters_do_not_reach_the_terminal() {
    let error = Variant::from_text("odd.rules", "variant odd extends \"\u{1b}[2J.rules\"").unwrap_err();
    assert!(!error.to_string().contains('\u{1b}'));
}

#[test]
fn what_is_printed_can_be_read() {
    let load =
        |declarations, clauses| Variant::from_text("a.rules", &chess_with(declarations, clauses)).unwrap();
    let phased = load("counter phase: early_game | late_game", "when a turn ends { set phase to late_game }");
    assert_eq!(phased.position(&phased.start().position()).unwrap().position(), phased.start().position());

    let choice = "action z { mover chooses kind k in queen, piece p in king of mover { reset clock } }";
    let mut odd = load("write z as \"a1a2===Q\"", choice).start();
    assert!(odd.play("z==Q").is_err() && odd.play("z=Q@e1").is_ok());

    for name in Variant::bundled() {
        let game =
            Variant::load(name).unwrap().position(&run(&format!("show {name}")).stdout.replace('\n', "\r"));
        assert_eq!(game.unwrap().position(), Variant::load(name).unwrap().start().position());
    }
    let three = Variant::load("tests/variants/three_players.rules").unwrap();
    assert!(three.position(&three.start().diagram()).is_ok());
}

#[test]
fn a_rule_that_is_switched_off_does_nothing_as_it_lapses() {
    let count = |guard| {
        let lasting = format!(
            "counter c\n/// So.\nrule brief house lasts 1 turn while {guard} {{ when it lapses {{ add 1 to c }} }}"
        );
        let rules = chess_with(&lasting, "when a move ends { enact brief } when a turn ends { count down }");
        let mut game = Variant::from_text("a.rules", &rules).unwrap().start();
        game.play("e4").unwrap();
        game.position().contains("c=1")
    };
    assert_eq!(["true", "false"].map(count), [true, false]);
}

#[test]
fn what_pasting_brings_is_named() {
    let scratch = Scratch::new();
    let rules = |text: &str| run(&format!("check {}", scratch.write("a.rules", text))).stderr;
    let rulings =
        |text: &[u8]| run(&format!("check chess --rulings {}", scratch.write("b.yaml", text))).stderr;
    let position = |text: &str| Variant::load("chess").unwrap().position(text).unwrap_err().to_string();
    let cases = [
        (rules("```\nvariant a extends chess\n```"), "lines of ```"),
        (rules("variant a extends chess\n\u{200b}own = true"), "invisible character (U+200B)"),
        (rules("variant a extends chess\noption goal： a | b"), "only looks like `:`"),
        (rulings("> rulings:\n>   - id: a".as_bytes()), "the `>` before each line"),
        (rulings(b"format: 2\nrulings: [[["), "of format 2"),
        (rulings(b"overrules: { a: b, a: c }"), "`a` is given twice"),
        (rulings(b"rulings:\n  -"), "has no `id`"),
        (rulings(b"rulings: [!, a]"), "bad-ruling"),
        (rulings("rulings:\n  – id: a".as_bytes()), "only looks like `-`"),
        (rulings("rulings:\n  - answer: “So: “it” is”".as_bytes()), "straight quotes"),
        (
            rulings(b"# Gr\xc3\xb6\xc3\x9fe\n# f\xfcr"),
            "line 2 is not in UTF-8, and line 1 is not in Windows-1252",
        ),
        (rulings(b"# \xc1\xe0\xf8\xed\xff"), "`Б` is a guess: it was read as Windows-1251"),
        (position("white: Kе1; black: Ke8"), "only looks like `e`"),
        (position("```\n4k3/8/8/8/8/8/8/4K3 w\n```"), "lines of ```"),
        (run("moves chess --play Sf3").stderr, "K, Q, R, B, N"),
    ];
    cases.iter().for_each(|(said, cause)| assert!(said.contains(cause), "{cause}: {said}"));
}

#[test]
fn files_that_notepad_has_renamed() {
    let scratch = Scratch::new();
    let path = scratch.write("a.rules.txt", "variant a extends straigckers");
    assert!(run(&format!("check {}", scratch.path("a.rules"))).stderr.contains("did you mean"));
    scratch.write("A.rulings (1).yaml", "");
    assert!(run(&format!("check {path}")).stderr.contains("A.rulings (1).yaml is not read"));
    scratch.write("a.rulings.yaml", "rulings: [{ id: a }]");
    assert!(run(&format!("check {path}")).stderr.contains("has no `question`"));
}

#[test]
fn records_from_mail_and_chat() {
    let scratch = Scratch::new();
    let replay = |text: &str| run(&format!("replay {} --variant chess --json", scratch.write("a.pgn", text)));
    for text in [
        "> [Event „?“]\n>\n> 1. e4 e5\n> 2. Nf3 *",
        "```pgn\n[Result \"0,5-0,5\"]\n1. e4 e5 ; 2. d4 is sharper\n2. Nf3 *\n```",
    ] {
        let answer = replay(text).json();
        assert_eq!(
            [&answer["ok"], &answer["checked"], &answer["games"][0]["plies"]],
            [&json!(true), &json!(1), &json!(3)],
            "{text}"
        );
    }
    assert!(replay("[Event \"a\"]\n1. e4 e5; 2. Ke3").stdout.contains("would hide the moves"));
    assert!(replay("[Result \"１-０\"]\n1. e4").stdout.contains("is no result"));
}

#[test]
fn fmt_keeps_the_non_breaking_spaces_of_prose() {
    let tidy = "/// Quoi\u{202f}?\nvariant a \"Tour\u{a0}1\" extends chess\n";
    assert_eq!(overrule::format_text("a.rules", &tidy.replace(" extends", "\u{a0}extends")).unwrap(), tidy);
}
