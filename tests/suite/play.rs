//! The computer player, `play`, `playtest` and `solve`.

use std::{io::Write, process::Stdio};

use overrule::{Computer, Playtest, Settings, Variant};

use crate::support::{Scratch, game, games, program, read, run};

fn choices(variant: &str, position: &str, effort: u32) -> Vec<String> {
    let (computer, mut settings) =
        (Computer::new(&Variant::load(variant).unwrap(), effort), Settings::default());
    let choose = |seed| {
        settings.seed = seed;
        computer.choose(&game(variant, position, ""), &[], &settings).unwrap().unwrap()
    };
    (0..5).map(choose).collect()
}

#[test]
fn it_takes_a_win_and_avoids_a_loss_at_any_effort() {
    assert_eq!(choices("chess", "6k1/5ppp/8/8/8/8/8/R3K3 w", 1), ["a1a8"; 5]);
    for text in choices("chess", "6k1/5ppp/8/8/8/7p/7P/RR2K2n b", 1) {
        let after = game("chess", "6k1/5ppp/8/8/8/7p/7P/RR2K2n b", &text);
        assert_eq!(after.solve(1, &Settings::default()).unwrap().winners, [""; 0], "{text}");
    }
}

#[test]
fn it_learns_what_pieces_are_worth() {
    assert_eq!(choices("chess", "4k3/pppp4/8/3q4/4P3/8/5PPP/4K3 w", 500), ["e4d5"; 5]);
}

#[test]
#[ignore = "slow"]
fn it_does_not_peek() {
    let against = |hand: &str, deck: &str| {
        choices("card-chess", &format!("start hand=snare,keyhole+{hand} deck=elbow+{deck}"), 30)
    };
    assert_eq!(against("objection,parry", "frostbite,snare"), against("snare,frostbite", "parry,objection"));
}

#[test]
fn solve_finds_the_quickest_win_and_no_other() {
    let ladder = game("chess", "7k/8/8/8/8/8/R7/1R2K3 w", "");
    let solve = |depth| ladder.solve(depth, &Settings::default()).unwrap();
    assert!(solve(2).winners.is_empty());
    let (solution, mut played) = (solve(5), ladder.clone());
    played.play(&solution.line.join(" ")).unwrap();
    assert_eq!(
        (solution.depth, solution.winners, played.result().unwrap().as_str()),
        (3, vec!["white".to_owned()], "1-0")
    );
    assert_eq!([run("solve chess 2").status, run("solve chess 1 --play 'f3 e5 g4'").status], [1, 0]);
}

#[test]
fn a_playtest_sees_a_game_that_the_first_player_wins() {
    let text =
        "variant rush extends chess\n/// So.\nrule rush house { white wins if some pawn of white at e4 }";
    let report =
        Playtest::default().run(&Variant::from_text("rush.rules", text).unwrap(), &games(20)).unwrap();
    assert_eq!(
        (report.first_player_wins, report.mean_plies, report.mean_branching, report.endings["rush"]),
        (20, 1.0, 20.0, 20)
    );
    // Wilson's lower end for 20 of 20 is 20 / (20 + 1.96²).
    assert!((report.first_player_score.unwrap().low - 0.8389).abs() < 1e-4);
    assert!(report.to_string().contains("white has the advantage"));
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
fn a_game_in_the_terminal() {
    let piped = || Stdio::piped();
    let mut child = program()
        .args(["play", "chess", "--effort", "20"])
        .stdin(piped())
        .stdout(piped())
        .stderr(piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(b"Ke2\n\xff?\ne4\nundo\nd4\nrecord\n").unwrap();
    let output = child.wait_with_output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success() && text.contains("not legal") && text.contains("1. d"), "{text}");
    assert_eq!(text.matches("black plays").count(), 2);
}

#[test]
fn three_players_are_held_to_a_third() {
    let scratch = crate::support::Scratch::new();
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
fn no_win_is_forced_where_the_loser_can_claim_a_draw() {
    let solve =
        |clock| run(&format!("solve chess 3 --position '7k/8/5K2/8/8/8/8/R7 w - - {clock} 80'")).status;
    assert_eq!([solve(98), solve(99)], [0, 1]);
}
