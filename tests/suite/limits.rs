//! Input that is past a limit.

use overrule::Variant;

use crate::support::{Scratch, chess_with, game, numbered, run};

fn problems(rules: &str) -> Vec<overrule::Problem> {
    let text = format!("variant a extends chess\n{rules}");
    Variant::from_text("a.rules", &text)
        .and_then(|variant| variant.start().moves())
        .unwrap_err()
        .problems()
        .to_vec()
}

#[test]
fn rules_past_a_limit_are_refused_by_its_name() {
    let cases = [
        ("// a\n".repeat(120_000), "512 KB"),
        (numbered(3000, |index| format!("d{index}x = true\n")), "3000 declarations"),
        (format!("d = {}true", "not ".repeat(100_000)), "nested too deeply"),
        (format!("d = {}true", "if true then true else ".repeat(20_000)), "nested too deeply"),
        (format!("d = {}true", "any x in squares: ".repeat(20_000)), "nested too deeply"),
        (format!("d = any x in [{}e4]: x in e4", "e4, ".repeat(1010)), "more than 1000 things"),
        (format!("/// {}\nd = true", "a".repeat(5001)), "5000 characters"),
        (format!("{} = true", "d".repeat(101)), "100 characters"),
        ("option size: 1 (1 to 1001) house".to_owned(), "range does not fit"),
        ("boards A, B, C, D, E".to_owned(), "5 boards"),
        (format!("d = {}true{}", "suppose { only if ".repeat(4), " } { true }".repeat(4)), "3 `suppose`"),
        (numbered(256, |index| format!("/// So.\nrule r{index}x house lasts {{ }}\n")), "one card too many"),
        (format!("d = pawn{}", ".owner".repeat(20_000)), "chains too many operators"),
    ];
    for (rules, limit) in cases {
        let problem = &problems(&rules)[0];
        assert!(problem.message().contains(limit), "{}", problem.message());
    }
    assert_eq!(problems(&numbered(2000, |index| format!("d{index}x = unknown\n"))).len(), 100);
}

#[test]
fn a_line_of_ancestors_is_bounded_in_files_and_in_size() {
    for (padding, limit) in [(0, "64 files"), (10_000, "512 KB")] {
        let scratch = Scratch::new();
        for index in 0..70 {
            scratch.write(
                &format!("{index}.rules"),
                format!("variant v{index} extends \"{}.rules\"{}", index + 1, " ".repeat(padding)),
            );
        }
        assert!(Variant::load(&scratch.path("0.rules")).unwrap_err().to_string().contains(limit), "{limit}");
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
    let cases = [
        ("[".repeat(1_000_000), "64 brackets"),
        ("[ \"]\", ".repeat(100_000), "64 brackets"),
        ("[ # ]\n".repeat(100_000), "64 brackets"),
        ("[ a \"b, \"]\", ".repeat(50_000), "64 brackets"),
        ("[ \"\\\\\", \"]\", ".repeat(50_000), "64 brackets"),
        ("[ !<]> a,".repeat(50_000), "64 brackets"),
        (format!("[&q x{}]", ", # so\n *q".repeat(51)), "at most 50 aliases"),
        (format!("[&q {}{}]", "x".repeat(1_000_000), ", *q".repeat(40)), "at most 4 aliases"),
    ];
    for (text, limit) in cases {
        assert!(check(&format!("rulings: {text}")).stderr.contains(limit), "{limit}");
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
    assert!(run("moves overlay --max-steps 2").stderr.contains("more than 2 steps"));
}

#[test]
fn positions_records_and_depths_past_a_limit_are_refused() {
    let (scratch, crazyhouse) = (Scratch::new(), Variant::load("crazyhouse").unwrap());
    for form in ["4k3/8/8/8/8/8/8/4K3[HELD] w", "white: Ke1 pocket HELD; black: Ke8"] {
        let error = crazyhouse.position(&form.replace("HELD", &"Q".repeat(256))).unwrap_err();
        assert!(error.to_string().contains("more than 255"), "{error}");
    }
    let records = [
        ("Nf3 Nf6 Ng1 Ng8 ".repeat(5001), "20,000 moves"),
        ("[A \"b\"]\n".repeat(1002), "1,000 tags"),
        ("a1x ".repeat(1000), "2,000 characters"),
        (format!("[A \"b\"]\n[A {}", "]".repeat(60_000)), "a tag is not written"),
    ];
    for (record, limit) in records {
        let ran = run(&format!("replay {} --variant chess", scratch.write("a.pgn", record)));
        assert!(ran.status > 0 && ran.stdout.contains(limit), "{limit}: {}", ran.stdout);
    }
    assert!(game("chess", "start", "").perft(65).unwrap_err().to_string().contains("at most 64"));
    assert!(run("solve chess 65").stderr.contains("64"));
}
