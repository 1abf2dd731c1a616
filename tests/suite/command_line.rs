//! What scripts rely on: JSON keys, exit status and repeatable runs.

use std::process::Stdio;

use serde_json::json;

use crate::support::{Scratch, program, run};

#[test]
fn verify_gives_one_json_object() {
    let verified = run("verify checkers --games 20 --positions 2000 --seed 7 --json");
    let (answer, variant) = (verified.json(), &verified.json()["variants"][0]);
    assert_eq!((verified.status, &answer["ok"], &answer["seed"]), (0, &json!(true), &json!(7)));
    assert_eq!((&variant["name"], &variant["rulings"]["failed"]), (&json!("checkers"), &json!(0)));
    let counts = [&variant["positions"], &variant["rulings"]["passed"], &variant["invariants"][0]["applied"]];
    assert!(counts.iter().all(|count| count.as_u64().unwrap() > 0));
    assert_eq!(variant["invariants"][0]["failures"], 0);
}

#[test]
fn list_gives_options_with_defaults_and_values() {
    let listed = run("list --json").json();
    let variants = listed["variants"].as_array().unwrap();
    let option = &variants.iter().find(|variant| variant["name"] == "overlay").unwrap()["options"][0];
    assert_eq!(
        [&option["name"], &option["default"], &option["values"]],
        [&json!("light_checkers"), &json!("play"), &json!(["play", "frozen"])]
    );
}

#[test]
#[ignore = "slow"]
fn a_seed_gives_the_same_report_on_one_thread_and_on_two() {
    let report = |flags| {
        run(&format!("verify overlay --games 8 --positions 1500 --no-solver --json {flags}")).json()["variants"].clone()
    };
    assert_eq!(report("--seed 3 --threads 1"), report("--seed 3 --threads 2"));
    assert_ne!(report("--seed 3"), report("--seed 4"));
}

#[test]
fn perft_ends_with_the_bare_total_on_any_number_of_threads() {
    for flags in ["", "--divide", "--threads 2", "--plain"] {
        assert_eq!(run(&format!("perft overlay 2 {flags}")).stdout.lines().last(), Some("729"));
    }
}

#[test]
fn bad_usage_exits_with_2_and_prints_only_to_standard_error() {
    for arguments in ["", "dance", "perft chess", "perft chess -1", "moves chess --play e5"] {
        let refused = run(arguments);
        assert_eq!((refused.status, refused.stdout.as_str()), (2, ""), "{arguments}");
        assert!(!refused.stderr.is_empty() && !refused.stderr.contains('\u{1b}'));
    }
}

#[test]
fn bundled_variants_work_from_any_folder() {
    let scratch = Scratch::new();
    let output = program().args(["check", "overlay"]).current_dir(scratch.path("")).output().unwrap();
    assert!(String::from_utf8(output.stdout).unwrap().starts_with("overlay: ok"));
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = program().args(["moves", "overlay"]).stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn the_manual_has_every_command_and_flag() {
    let manual: String =
        crate::support::files("docs", ".md").iter().map(|page| crate::support::read(page)).collect();
    let help = run("--help").stdout;
    let commands =
        help.split("Commands:\n").nth(1).unwrap().lines().map_while(|line| line.split_whitespace().next());
    let mut missing = Vec::new();
    for command in commands.filter(|command| *command != "help") {
        let help = run(&format!("{command} --help")).stdout;
        let flags =
            help.split(|c: char| !c.is_alphanumeric() && c != '-').filter(|word| word.starts_with("--"));
        missing.extend(
            flags.map(str::to_owned).chain([format!("`{command}")]).filter(|word| !manual.contains(word)),
        );
    }
    assert_eq!(missing, [""; 0]);
}
