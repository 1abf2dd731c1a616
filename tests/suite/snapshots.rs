//! Exactly what people see. To add a case, add a file to tests/errors or a line to one in tests/commands.

use overrule::Code;

use crate::support::{files, read, run};

fn transcript(arguments: &str) -> (String, i32) {
    let ran = run(arguments);
    let text = format!("$ overrule {arguments}\n{}{}[exit {}]\n", ran.stdout, ran.stderr, ran.status);
    // Windows joins a parent's path with its own separator.
    (text.replace("tests/errors\\", "tests/errors/"), ran.status)
}

fn assert_snapshot(path: &str, text: &str) {
    let name = path.trim_start_matches("tests/").split('.').next().unwrap().replace('/', "_");
    insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, text);
    });
}

#[test]
fn faulty_files() {
    for path in files("tests/errors", ".rules") {
        // Some faults show only when the rules run.
        let text = match transcript(&format!("check {path}")) {
            (text, 0) if !text.contains("warning[") => transcript(&format!("perft {path} 2")).0,
            (text, _) => text,
        };
        assert!(text.contains("= help: "), "{path} is meant to be faulty");
        assert_snapshot(&path, &text);
    }
}

#[test]
#[ignore = "slow"]
fn commands() {
    for path in files("tests/commands", ".txt") {
        let transcripts: Vec<_> = read(&path).lines().map(|line| transcript(line).0).collect();
        assert_snapshot(&path, &transcripts.join("\n"));
    }
}

#[test]
fn every_kind_of_problem_has_a_snapshot() {
    let all: String = files("tests/suite/snapshots", ".snap").iter().map(|path| read(path)).collect();
    let missing: Vec<_> =
        Code::ALL.iter().filter(|code| !all.contains(&format!("[{}]: ", code.name()))).collect();
    assert!(missing.is_empty(), "{missing:?}");
}
