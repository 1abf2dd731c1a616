//! Input that is past a limit, and writes that are cut short.

use overrule::{Code, Variant};

use crate::support::{Scratch, read, run};

fn numbered(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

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
        (format!("d = pawn{}", ".owner".repeat(20_000)), "chains too many operators"),
    ];
    for (rules, limit) in cases {
        let problem = &problems(&rules)[0];
        assert!(problem.code() == Code::Limit && problem.message().contains(limit), "{}", problem.message());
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
}

/// A limit on the size of files stands in for a full disk; if its signal is not ignored, it kills in mid-write.
#[cfg(unix)]
#[test]
fn a_write_that_is_cut_short_leaves_the_old_file_whole() {
    let scratch = Scratch::new();
    let padding = "a long comment ".repeat(100);
    scratch.write(
        "a.rules",
        format!(
            "// {padding}\nvariant  a extends straigckers\ninvariant empty_d5 {{ expect no pieces at d5 }}"
        ),
    );
    scratch.write("a.rulings.yaml", format!("# {padding}\nrulings: []\n"));
    let shell = |script: String| {
        let mut command = std::process::Command::new("sh");
        command
            .args(["-c", &script, env!("CARGO_BIN_EXE_overrule")])
            .current_dir(scratch.path(""))
            .output()
            .unwrap()
    };
    shell("\"$0\" book straigckers -o a.html; \"$0\" snapshot a.rules --add first".to_owned());
    let files =
        || ["a.rules", "a.rulings.yaml", "a.html", "a.snapshots.yaml"].map(|name| read(&scratch.path(name)));
    let before = files();
    let commands = [
        "fmt a.rules",
        "ruling a.rules first --question So?",
        "verify a.rules --games 5 --save",
        "book checkers -o a.html",
        "snapshot a.rules --add second",
        "new b --from chess",
    ];
    for command in commands {
        let blocks = u8::from(!command.starts_with("snapshot"));
        let [full, killed] = ["trap '' XFSZ;", ""]
            .map(|trap| shell(format!("{trap} ulimit -c 0; ulimit -f {blocks}; exec \"$0\" {command}")));
        assert!(String::from_utf8_lossy(&full.stderr).contains("cannot write"), "{command}: {full:?}");
        assert_eq!((killed.status.code(), files()), (None, before.clone()), "{command}");
    }
    assert!(!std::path::Path::new(&scratch.path("b.rules")).exists());
}
