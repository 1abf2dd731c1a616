//! `playtest`.

use std::time::Duration;

use overrule::{Playtest, PlaytestReport, Settings, Variant};

use crate::support::{Scratch, chess_with, games, read, run};

fn at(effort: u32) -> Playtest {
    let mut playtest = Playtest::default();
    playtest.effort = effort;
    playtest
}

/// Too few games for a long lesson, or else no time for one.
fn briefly(count: u64) -> Settings {
    let mut settings = games(count);
    settings.time = (count >= 20).then_some(Duration::from_secs(59));
    settings
}

fn count_of(report: &PlaytestReport, rule: &str) -> u64 {
    report.rules.iter().find(|it| it.name == rule).unwrap().decided
}

#[test]
fn a_playtest_sees_a_game_that_the_first_player_wins() {
    let text =
        "variant rush extends chess\n/// So.\nrule rush house { white wins if some pawn of white at e4 }";
    let report = at(10).run(&Variant::from_text("rush.rules", text).unwrap(), &briefly(20)).unwrap();
    assert_eq!(
        (report.first_player_wins, report.mean_plies, report.mean_branching, report.endings["rush"]),
        (20, 1.0, 20.0, 20)
    );
    // Wilson's lower end for 20 of 20 is 20 / (20 + 1.96²).
    assert!((report.first_player_score.unwrap().low - 0.8389).abs() < 1e-4);
    assert!(report.to_string().contains("white has the advantage"));
    let decisive: Vec<_> = report
        .openings
        .iter()
        .filter(|it| it.forced_in == Some(1))
        .map(|it| (&*it.text, it.chosen))
        .collect();
    assert_eq!(decisive, [("e2e4", 20)]);
}

#[test]
fn a_playtest_is_the_same_on_any_threads_and_has_a_page() {
    let page = Scratch::new();
    let command = format!(
        "playtest straigckers --games 6 --effort 10 --against min_line=3 --json -o {}",
        page.path("a.html")
    );
    let [one, two] = [1, 2].map(|threads| run(&format!("{command} --threads {threads}")).json());
    assert_eq!(one, two);
    let total: u64 = ["first_player_wins", "second_player_wins", "draws", "unfinished"]
        .iter()
        .map(|key| one[key].as_u64().unwrap())
        .sum();
    assert_eq!((total, &one["against"]["games"]), (6, &6.into()));
    assert!(read(&page.path("a.html")).contains("<svg"));
}

#[test]
fn a_playtest_refuses_a_bad_path_before_it_plays() {
    let scratch = Scratch::new();
    let notes = scratch.write("notes.html", "mine");
    for (path, cause) in [(&notes, "is there already"), (&scratch.path("none/a.html"), "cannot write")] {
        let ran = run(&format!("playtest chess --games 1 --effort 0 -o '{path}'"));
        assert_eq!((ran.status, ran.stdout.as_str()), (2, ""));
        assert!(ran.stderr.contains(cause), "{}", ran.stderr);
    }
    assert_eq!(read(&notes), "mine");
}

#[test]
fn three_players_are_held_to_a_third() {
    let scratch = Scratch::new();
    let playtest = |ending: &str| {
        let rules = format!(
            "variant a\nboard 1 x 1\nplayers red \"r\" facing north, blue \"b\" facing south, green \"g\" facing east\n\
             layer stones\npiece stone \"S\"\ncounter lot = 0\nwith no move {{ draw }}\n/// So.\n\
             rule lots house {{ action cast {{ chance chooses number n in 1 to 3 {{ set lot to n }} }} {ending} }}"
        );
        let command = format!("playtest {} --games 300 --effort 0", scratch.write("a.rules", rules));
        let score = run(&format!("{command} --json")).json()["first_player_score"]["mean"].as_f64().unwrap();
        assert!(run(&command).stdout.contains("no advantage either way"), "{ending}");
        score
    };
    assert!((playtest("draw if lot > 0") - 1.0 / 3.0).abs() < 1e-9);
    for verb in ["wins", "loses"] {
        playtest(&format!("red {verb} if lot == 1  blue {verb} if lot == 2  green {verb} if lot == 3"));
    }
}

#[test]
fn every_rule_is_counted_in_every_position() {
    let rules = chess_with(
        "counter turns = 0\n/// So.\nrule no_early_knight house { forbid move if turns == 0 and move.piece is knight }\n\
         /// So.\nrule short house { draw if turns == 3 }\n/// So.\nrule idle house { forbid move if turns > 9 }\n\
         /// So.\nrule late house { is_late = turns >= 2 }\nsituation late { is_late }",
        "when a turn ends { add 1 to turns }",
    );
    let report = at(0).run(&Variant::from_text("a.rules", &rules).unwrap(), &games(7)).unwrap();
    let counts = ["own", "no_early_knight", "short", "idle", "late"].map(|rule| count_of(&report, rule));
    assert_eq!(counts, [21, 7, 7, 0, 14]);
    let ways = ["king", "queen", "rook", "bishop", "knight", "pawn"]
        .map(|kind| count_of(&report, &format!("{kind}_move")));
    assert_eq!(ways.iter().sum::<u64>() + count_of(&report, "double_step"), 21);
    assert_eq!(report.squares.iter().map(|square| square.changes).sum::<u64>(), 42);
}

#[test]
fn it_says_that_skill_tells_and_where_nothing_happens() {
    let report = at(10).run(&Variant::load("checkers").unwrap(), &games(12)).unwrap();
    let text = report.to_string();
    for words in [
        "Yes: effort 10 scores",
        "No piece came, went or changed on the light squares.",
        "the same at random play",
    ] {
        assert!(text.contains(words), "{words}\n{text}");
    }
    assert_eq!(report.openings.len(), 7);
}

#[test]
#[ignore = "slow"]
fn the_learnt_worths_order_the_pieces_as_players_do() {
    let worths = |name| at(100).run(&Variant::load(name).unwrap(), &games(1)).unwrap().pieces;
    let order: Vec<_> = worths("chess").into_iter().map(|piece| piece.name).collect();
    assert!(order[..2] == ["queen", "rook"] && order[4..] == ["pawn"], "{order:?}");
    let burdens = worths("antichess");
    assert!(burdens.iter().map(|piece| piece.worth).sum::<f64>() < 0.0, "{burdens:?}");
}

#[test]
#[ignore = "slow"]
fn a_costly_game_gets_less_effort_and_fewer_games() {
    let scaled = |name| Playtest::default().scaled_to(&[Variant::load(name).unwrap()]).unwrap();
    let (quick, costly) = (scaled("checkers"), scaled("knightmare-overlay"));
    assert!(quick.effort > costly.effort && quick.games > costly.games, "{quick:?} {costly:?}");
}
