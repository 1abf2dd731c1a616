//! What users stored with the release of format 1 opens whole.

use serde_json::json;

use crate::support::{files, read, run};

const FOLDER: &str = "tests/data/released";

#[test]
fn its_rules_load() {
    for rules in files(FOLDER, ".rules") {
        let ran = run(&format!("check {rules}"));
        assert_eq!(ran.status, 0, "{}", ran.stderr);
    }
}

#[test]
#[ignore = "slow"]
fn its_rulings_and_snapshots_all_run_and_pass() {
    let entries = |name: &str, key: &str| {
        std::fs::read_to_string(format!("{FOLDER}/{name}")).map_or(0, |text| text.matches(key).count())
    };
    let own = ["club", "stacked", "slow-kings"].map(|name| {
        let counts = [("rulings", "  - id:"), ("snapshots", "  - name:")];
        (
            format!("{FOLDER}/{name}.rules"),
            counts.map(|(what, key)| entries(&format!("{name}.{what}.yaml"), key)),
        )
    });
    let further = (
        format!("checkers --rulings {FOLDER}/checkers-club.yaml"),
        [entries("checkers-club.yaml", "- id:"), 0],
    );
    for (variant, [rulings, snapshots]) in own.into_iter().chain([further]) {
        let report = &run(&format!("verify {variant} --games 0 --positions 0 --no-solver --json")).json()["variants"]
            [0];
        let count = |what: &str, key: &str| report[what][key].as_u64().unwrap() as usize;
        assert_eq!([count("rulings", "failed"), count("snapshots", "failed")], [0, 0], "{report}");
        assert!(count("rulings", "passed") - count("rulings", "inherited") >= rulings, "{variant}");
        assert!(count("snapshots", "passed") == snapshots && rulings + snapshots > 0, "{variant}");
    }
}

#[test]
fn its_records_keep_their_meaning() {
    for (file, flags) in
        [("games.pgn", String::new()), ("club.pgn", format!("--variant {FOLDER}/club.rules"))]
    {
        let games = run(&format!("replay {FOLDER}/{file} {flags} --json")).json()["games"].clone();
        let seen = |game: &serde_json::Value| {
            json!([game["recorded"], game["result"], game["position"], game["error"], game["doubt"]])
        };
        let expected =
            |line: &str| line.split_once(' ').map(|(result, end)| json!([result, result, end, null, null]));
        let finals: Vec<_> = read(&format!("{FOLDER}/{file}.final")).lines().filter_map(expected).collect();
        assert_eq!(games.as_array().unwrap().iter().map(seen).collect::<Vec<_>>(), finals);
    }
}
