//! What users stored with the release of format 1 opens whole.

use serde_json::json;

use crate::support::{files, game, read, run};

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
    let own = ["club", "stacked", "slow-kings", "own-cards", "few-cards"].map(|name| {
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
    for path in files(FOLDER, ".pgn") {
        let rules = path.replace(".pgn", ".rules");
        let flags =
            if std::path::Path::new(&rules).exists() { format!("--variant {rules}") } else { String::new() };
        let games = run(&format!("replay {path} {flags} --json")).json()["games"].clone();
        let seen = |game: &serde_json::Value| {
            json!([game["recorded"], game["result"], game["position"], game["error"], game["doubt"]])
        };
        let expected =
            |line: &str| line.split_once(' ').map(|(result, end)| json!([result, result, end, null, null]));
        let finals: Vec<_> = read(&format!("{path}.final")).lines().filter_map(expected).collect();
        assert_eq!(games.as_array().unwrap().iter().map(seen).collect::<Vec<_>>(), finals);
    }
}

#[test]
fn its_card_games_are_not_said_to_have_other_rules() {
    let games = run(&format!("replay {FOLDER}/cards.pgn --json")).json()["games"].clone();
    assert!(games.as_array().unwrap().iter().all(|game| game["rules_differ"] == false), "{games}");
    for name in ["own-cards", "few-cards", "edition-counter"] {
        let ran = run(&format!("replay {FOLDER}/{name}.pgn --variant {FOLDER}/{name}.rules --json"));
        assert_eq!(ran.json()["games"][0]["rules_differ"], false, "{name}");
    }
}

#[test]
fn its_positions_with_cards_read_and_print_the_same() {
    for line in read(&format!("{FOLDER}/cards.positions")).lines() {
        let (variant, position) = line.split_once(' ').unwrap();
        assert_eq!(game(variant, position, "").position(), position);
    }
}
