//! What `verify` counts has happened, and a run says when it did less than was planned, or nothing.

use overrule::{Report, Settings, Variant};
use serde_json::Value;

use crate::support::{Scratch, chess_with, games, run};

fn covered(rules: &str, mut settings: Settings) -> Report {
    settings.coverage = true;
    Variant::from_text("a.rules", rules).unwrap().verify(&settings).unwrap()
}

fn decided(report: &Report, rule: &str) -> u64 {
    report.rules.iter().find(|one| one.name == rule).unwrap().decided
}

fn count_of(report: &Report, line: &str) -> u64 {
    let mut lines = report.coverage.iter().flatten().flat_map(|file| &file.lines);
    lines.find(|one| one.text.trim() == line).unwrap().count.unwrap()
}

/// Each effect has a line of its own, and runs after every move.
fn after_each_move(declarations: &str, effects: &[&str]) -> Report {
    let clause = format!("when a piece moves unless cause is own {{\n{}\n}}", effects.join("\n"));
    covered(&chess_with(declarations, &clause), games(1))
}

const STATE: &str = "tag worn  mark scorched  mark wall on edges  counter tally  memory earlier\n\
                     pockets hold pawn  zone pile hidden  zone heap\n\
                     /// So.\nrule spell house lasts 2 turns { never move queen }";

#[test]
fn an_effect_that_touches_nothing_is_not_covered() {
    let effects = [
        "remove queen at origin",
        "capture rook at origin",
        "move (bishop at origin) to a1",
        "(knight at origin) becomes queen",
        "swap (pawn at origin) with king of mover",
        "place pawn at (origin and destination)",
        "put worn on chessmen at origin",
        "clear may_castle from king of mover",
        "put scorched on (origin and destination)",
        "clear scorched from (origin and destination)",
        "put wall between origin and origin",
        "add 0 to tally",
        "add 0 to pocket(pawn, mover)",
        "deal 1 from pile to heap",
        "shuffle pile",
        "repeal spell",
        "count down",
        "forget earlier",
    ];
    let report = after_each_move(STATE, &effects);
    for effect in effects {
        assert_eq!(count_of(&report, effect), 0, "{effect}");
    }
    assert_eq!(decided(&report, "own"), 0);
}

#[test]
fn an_effect_that_touches_something_is_covered() {
    let effects = [
        "put worn on piece",
        "clear worn from piece",
        "put scorched on origin",
        "clear scorched",
        "add 1 to tally",
        "enact spell",
        "count down",
        "repeal spell",
        "(knight at destination) becomes knight",
    ];
    let report = after_each_move(STATE, &effects);
    for effect in effects {
        assert!(count_of(&report, effect) > 0, "{effect}");
    }
}

#[test]
fn a_rule_whose_moves_are_never_legal_decides_nothing_whatever_it_requires() {
    let ban =
        "forbid move if move.piece is pawn and some (move.captured except (pieces at move.destination))";
    let report = covered(&chess_with("", ban), games(32));
    assert!(decided(&report, "own") > 0);
    assert_eq!(decided(&report, "en_passant"), 0);
    assert!(decided(&report, "one_king") > 0, "a rule that only requires counts by its refusals");
}

const WRAPPED: &str = "variant wrapped extends chess\nboard 8 x 8 wrapping files\n";

#[test]
#[ignore = "slow"]
fn a_board_that_wraps_gets_its_share_of_games() {
    let mut settings = Settings::default();
    settings.skips_figures = true;
    let effort = Variant::from_text("a.rules", WRAPPED).unwrap().verify(&settings).unwrap().effort;
    assert!(effort.games >= 40 && effort.synthesised >= 8_000, "{effort}");
}

#[test]
#[ignore = "slow"]
fn a_run_that_its_budget_cuts_short_says_so() {
    let scratch = Scratch::new();
    let costly = "forbid move if some move.destination and (sum one in candidates(mover): sum other in candidates(mover): 1) < 0";
    let path = scratch.write("a.rules", chess_with("", costly));
    for (command, flags) in [
        (format!("verify '{path}' --shard 1/12 --no-solver"), "--games 120 --positions 40000"),
        (
            format!("find '{path}' 'count(king) == 3' --shard 1/200 --no-solver"),
            "--games 200 --positions 400000",
        ),
        (format!("diff '{path}' chess --shard 1/50 --no-solver"), "--games 100 --positions 80000"),
    ] {
        let json = run(&format!("{command} --json")).json();
        let cut: &Value = &json.get("tried").unwrap_or(&json["variants"][0])["cut_short"];
        assert_eq!(cut["flags"], flags, "{json}");
        assert!(cut["positions"].as_u64() < cut["positions_planned"].as_u64(), "{cut}");
        let text = run(&command).stdout;
        assert!(text.contains("cut short as the rules are costly") && text.contains(flags), "{text}");
    }
    let whole = run("verify checkers --games 2 --positions 100 --json").json();
    assert_eq!(whole["variants"][0]["cut_short"], Value::Null);
}

#[test]
fn a_run_that_tests_nothing_is_no_pass() {
    for flags in ["--games 0 --positions 0", "--time 0s", "--games 1 --positions 1 --shard 2/2"] {
        let ran = run(&format!("verify checkers {flags}"));
        assert_eq!(ran.status, 1, "{flags}");
        assert!(
            ran.stdout.starts_with("checkers: NOT TESTED") && !ran.stdout.contains("ok"),
            "{}",
            ran.stdout
        );
        let json = run(&format!("verify checkers {flags} --json")).json();
        assert_eq!((&json["ok"], &json["variants"][0]["nothing_tried"]), (&false.into(), &true.into()));

        let ran = run(&format!("diff checkers checkers {flags}"));
        assert!(ran.status == 2 && ran.stderr.contains("nothing was compared"), "{flags}: {}", ran.stderr);
    }
    for flags in ["--games 0", "--time 0s", "--most-plies 0"] {
        let ran = run(&format!("playtest checkers {flags}"));
        assert!(ran.status == 2 && ran.stderr.contains("no game was played"), "{flags}: {}", ran.stderr);
    }
    assert_eq!(run("mutate checkers --shard 9000/9000").status, 2);
}
