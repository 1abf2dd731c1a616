//! Input that is past a limit.

use overrule::Variant;

use crate::support::{Scratch, chess_with, numbered, run};

/// What is said of `found` things, where there may be `most`.
fn passed(found: &str, most: &str, surplus: &str) -> String {
    format!("{found}; the most is {most}, so that is {surplus} too m")
}

/// What is said where the work stops at the limit.
fn uncounted(most: &str) -> String {
    format!("more than {most}; that is the most, and the count stopped there")
}

fn problems(rules: &str) -> Vec<overrule::Problem> {
    let text = format!("variant a extends chess\n{rules}");
    Variant::from_text("a.rules", &text)
        .and_then(|variant| variant.start().moves())
        .unwrap_err()
        .problems()
        .to_vec()
}

fn rule(clauses: &str) -> String {
    format!("/// So.\nrule own house {{ {clauses} }}")
}

#[test]
fn rules_past_a_limit_are_told_by_how_much() {
    let player = |index| format!("p{index}x \"{}\" facing north, ", char::from(b'c' + index as u8));
    let paths = numbered(20, |index| format!("path p{index}x = p{}x\n", index + 1));
    let cases = [
        ("board 27 x 8".to_owned(), passed("this board has 27 files", "19", "8")),
        ("board 8 x 20".to_owned(), passed("this board has 20 ranks", "19", "1")),
        ("board hexagon 11".to_owned(), passed("11 cells to a side", "10", "1")),
        ("board star 7".to_owned(), passed("7 cells to a side", "5", "2")),
        ("towers of chessmen up to 103".to_owned(), passed("103 pieces", "100", "3")),
        (numbered(1_002, |index| format!("tag t{index}x\n")), passed("1,003 tags", "1,000", "3")),
        (numbered(65, |index| format!("memory m{index}x\n")), passed("65 memories", "64", "1")),
        (
            numbered(900, |index| format!("tag t{index}x\n"))
                + &numbered(20, |index| format!("memory m{index}x\n")),
            "planes; the most is 16,384".to_owned(),
        ),
        ("boards A, B, C, D, E, F".to_owned(), passed("6 boards", "4", "2")),
        (format!("players {}z \"z\" facing south", numbered(9, player)), passed("10 players", "8", "2")),
        (
            numbered(1_005, |index| format!("/// So.\nrule r{index}x house lasts {{ }}\n")),
            passed("1,005 cards and rules that last", "1,000", "5"),
        ),
        ("/// So.\nrule own house lasts 300 turns { }".to_owned(), passed("300 turns", "255", "45")),
        (rule("claim draw after 600 turns"), passed("600 turns", "500", "100")),
        (rule("rook moves: step leap(20, 1)"), passed("20 squares one way", "18", "2")),
        (
            rule("action z { mover chooses number n in 0 to 1200 { } }"),
            passed("1,201 numbers", "1,000", "201"),
        ),
        ("option size: 1 (1 to 1001) house".to_owned(), passed("1,001 values", "1,000", "1")),
        (format!("d = any x in [{}e4]: x in e4", "e4, ".repeat(1010)), passed("1,011 items", "1,000", "11")),
        (format!("{} = true", "d".repeat(101)), passed("101 characters", "100", "1")),
        (format!("/// {}\nd = true", "a".repeat(5095)), passed("5,100 characters", "5,000", "100")),
        ("d = 2147483650".to_owned(), passed("2,147,483,650", "2,147,483,647", "3")),
        ("d = -2147483650".to_owned(), passed("below 0 by 2,147,483,650", "2,147,483,648", "2")),
        (
            format!("d = {}true{}", "(".repeat(40), ")".repeat(40)),
            passed("40 brackets inside each other", "32", "8"),
        ),
        (
            format!("d = {}true{}", "suppose { only if ".repeat(5), " } { true }".repeat(5)),
            passed("5 `suppose` inside each other's effects", "3", "2"),
        ),
        (format!("d = {}true", "not ".repeat(100_000)), "levels deep; ".to_owned()),
        (format!("d = {}true", "if true then true else ".repeat(20_000)), "levels deep; ".to_owned()),
        (format!("d = {}true", "any x in squares: ".repeat(20_000)), "levels deep; ".to_owned()),
        (format!("d = pawn{}", ".owner".repeat(20_000)), "levels deep; the most is 500, so that".to_owned()),
        (
            format!("{paths}path p20x = step north\n{}", rule("rook moves: p0x")),
            uncounted("16 paths inside each other"),
        ),
    ];
    for (rules, words) in cases {
        let problem = &problems(&rules)[0];
        assert!(problem.message().contains(&words), "{words}\n{}", problem.message());
    }
    assert_eq!(problems(&numbered(2000, |index| format!("d{index}x = unknown\n"))).len(), 100);
}

#[test]
fn a_variant_is_measured_with_all_that_it_extends() {
    let declarations = numbered(3010, |index| format!("d{index}x = true\n"));
    let cases = [
        (70, " ".to_owned(), passed("70 files", "64", "6")),
        (6, " ".repeat(102_300), passed("600 KB", "512 KB", "88 KB")),
        (1, " ".repeat(3 << 20), passed("at least 3,073 KB", "512 KB", "at least 2,561 KB")),
        (1, declarations, passed("3,010 declarations", "3,000", "10")),
    ];
    for (files, text, words) in cases {
        let scratch = Scratch::new();
        for index in 1..=files {
            let parent =
                if index < files { format!("extends \"{}.rules\"", index + 1) } else { String::new() };
            scratch.write(&format!("{index}.rules"), format!("variant v{index} {parent}\n{text}"));
        }
        let error = Variant::load(&scratch.path("1.rules")).unwrap_err().to_string();
        assert!(error.contains(&words), "{words}\n{error}");
    }
}

#[test]
fn rulings_past_a_limit_are_refused_and_brackets_in_prose_are_not() {
    let scratch = Scratch::new();
    let check = |text: &str| run(&format!("check chess --rulings {}", scratch.write("a.yaml", text)));
    let entry = |index| {
        format!(
            "  - {{ id: a{index}, question: \"It's [so] #1]\", answer: It's so, expect: {{ legal: [e4] }} }}\n"
        )
    };
    assert_eq!(check(&format!("rulings:\n{}", numbered(200, entry))).stderr, "");
    let unending = || "indentation; the most is 64, so that is at least".to_owned();
    let cases = [
        ("[".repeat(69) + &"]".repeat(69), passed("70 levels of brackets and indentation", "64", "6")),
        ("[".repeat(1_000_000), unending()),
        ("[ \"]\", ".repeat(100_000), unending()),
        ("[ # ]\n".repeat(100_000), unending()),
        ("[ a \"b, \"]\", ".repeat(50_000), unending()),
        ("[ \"\\\\\", \"]\", ".repeat(50_000), unending()),
        ("[ !<]> a,".repeat(50_000), unending()),
        (format!("[&q x{}]", ", # so\n *q".repeat(60)), passed("has 60 aliases", "50", "10")),
        (format!("[&q {}{}]", "x".repeat(1_000_000), ", *q".repeat(40)), passed("has 40 aliases", "4", "36")),
        (" ".repeat(3000 * 1024 - 9), passed("has 3,000 KB", "2,048 KB", "952 KB")),
    ];
    for (text, words) in cases {
        let error = check(&format!("rulings: {text}")).stderr;
        assert!(error.contains(&words), "{words}\n{error}");
    }
}

#[test]
fn only_rules_files_can_be_reached() {
    let error = Variant::from_text("a.rules", "variant a extends \"Cargo.toml\"").unwrap_err().to_string();
    assert!(error.contains("only a rules file") && !error.contains("[package]"));
    let refusal = |parent: &str| {
        Variant::from_text("a.rules", &format!("variant a extends \"{parent}\"")).unwrap_err().to_string()
    };
    assert!(refusal("//host/share/a.rules").contains("only a rules file"));
    #[cfg(unix)]
    {
        let scratch = Scratch::new();
        std::os::unix::fs::symlink(scratch.write("secret.txt", "secret words"), scratch.path("b.rules"))
            .unwrap();
        assert!(refusal(&scratch.path("b.rules")).contains("only a rules file"));
    }
}

#[test]
fn a_flag_raises_the_limit_on_steps() {
    let scratch = Scratch::new();
    let loops = "any x in squares: any y in squares: any z in squares: any w in squares: x in y and z in w and clock > 5";
    let path = scratch.write("a.rules", chess_with("", &format!("draw if {loops}")));
    assert!(run(&format!("moves {path}")).stderr.contains("--max-steps"));
    assert_eq!(run(&format!("moves {path} --max-steps 1000000000")).stdout.lines().count(), 20);
    assert!(run("moves overlay --max-steps 2").stderr.contains(&uncounted("2 steps to answer one question")));
}

#[test]
fn positions_records_and_arguments_past_a_limit_are_told_by_how_much() {
    let scratch = Scratch::new();
    let replay = |name, record: String| format!("replay {} --variant chess", scratch.write(name, record));
    let show = |variant, position: &str| format!("show {variant} --position '{position}'");
    let (kings, queens) = ("4k3/8/8/8/8/8/8/4K3", "Q".repeat(260));
    let sized = scratch.write("a.rules", chess_with("option size: 1 (1 to 8) house", "draw if clock > size"));
    let cases = [
        (show("crazyhouse", &format!("{kings}[{queens}] w")), passed("260 white queens", "255", "5")),
        (
            show("crazyhouse", &format!("white: Ke1 pocket {queens}; black: Ke8")),
            passed("260 white queens", "255", "5"),
        ),
        (
            show("chess", &format!("{kings} w - - 2147483648 1")),
            passed("2,147,483,648", "2,147,483,647", "1"),
        ),
        (show("card-chess", "start seed=4294967297"), passed("4,294,967,297", "4,294,967,295", "2")),
        (
            show("card-chess", &format!("{kings} w hand={}pole_vault+-", "pole_vault,".repeat(299))),
            "has 300 cards; the most is ".to_owned(),
        ),
        (replay("a.pgn", "Nf3 Nf6 Ng1 Ng8 ".repeat(5001) + "*"), passed("20,004 moves", "20,000", "4")),
        (replay("b.pgn", "[A \"b\"]\n".repeat(1002)), passed("1,002 tags", "1,000", "2")),
        (replay("c.pgn", "a1x".repeat(1000)), passed("has 3,000 characters", "2,000", "1,000")),
        (replay("d.pgn", "a1x ".repeat(1000)), passed("at least 2,001 characters", "2,000", "at least 1")),
        (replay("e.pgn", format!("[A \"b\"]\n[A {}", "]".repeat(60_000))), "a tag is not written".to_owned()),
        ("perft chess 65".to_owned(), passed("65 moves deep", "64", "1")),
        ("solve chess 70".to_owned(), passed("70 moves deep", "64", "6")),
        ("perft chess 1 --threads 100000".to_owned(), passed("100,000 threads", "1,024", "98,976")),
        ("playtest chess --effort 100001".to_owned(), passed("100,001 units of effort", "100,000", "1")),
        (format!("moves {sized} --set size=11"), passed("`size` is set to 11", "8", "3")),
    ];
    for (arguments, words) in cases {
        let ran = run(&arguments);
        let printed = ran.stdout + &ran.stderr;
        assert!(ran.status > 0 && printed.contains(&words), "{words}\n{printed:.600}");
    }
}
