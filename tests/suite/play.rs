//! The computer player, `play` and `solve`.

use std::{io::Write, process::Stdio};

use overrule::{Computer, Settings, Variant};

use crate::support::{game, program, run};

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
#[ignore = "slow"]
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
fn no_win_is_forced_where_the_loser_can_claim_a_draw() {
    let solve =
        |clock| run(&format!("solve chess 3 --position '7k/8/5K2/8/8/8/8/R7 w - - {clock} 80'")).status;
    assert_eq!([solve(98), solve(99)], [0, 1]);
}

#[test]
fn it_sees_a_win_in_two_moves_and_one_by_a_second_move_in_a_turn() {
    let won_after = |name, position, text: &String, depth| {
        game(name, position, text).solve(depth, &Settings::default()).unwrap().winners == ["white"]
    };
    let mate_in_two = "7k/8/8/8/8/8/R7/1R2K3 w";
    assert!(choices("chess", mate_in_two, 30).iter().all(|text| won_after("chess", mate_in_two, text, 2)));
    let twice = "6k1/5ppp/8/8/8/P7/8/R3K3 w";
    assert!(choices("marseillais", twice, 30).iter().all(|text| won_after("marseillais", twice, text, 1)));
}

#[test]
fn it_follows_an_exchange_to_its_end() {
    let poisoned = "4k3/pp3ppp/2p5/3p4/8/8/PP3PPP/3QK3 w";
    assert!(choices("chess", poisoned, 1).iter().all(|text| text != "d1d5"));
}

#[test]
fn it_answers_within_a_time_at_any_effort() {
    let ran = run("play straigckers --as black --time 20ms --json");
    assert_eq!(ran.json()["moves"].as_array().unwrap().len(), 1);
}

/// The plain evaluator has no quick way through lines of play, and goes by whole positions.
#[test]
fn quick_lines_find_the_wins_that_whole_positions_do() {
    let mut wins = 0;
    for name in
        ["gardner", "antichess", "checkers", "lasca", "straigckers", "reversi", "overlay", "crazyhouse"]
    {
        let variant = Variant::load(name).unwrap();
        for seed in 0..3 {
            let length = variant.start().playout(seed, 400).unwrap().1;
            let (near_the_end, _) = variant.start().playout(seed, length.saturating_sub(2)).unwrap();
            let [quick, whole] = [variant.clone(), variant.plain()].map(|variant| {
                let solution = variant
                    .position(&near_the_end.position())
                    .unwrap()
                    .solve(2, &Settings::default())
                    .unwrap();
                (solution.winners, solution.depth, solution.line)
            });
            wins += usize::from(!quick.0.is_empty());
            assert_eq!(quick, whole, "{near_the_end:?}");
        }
    }
    assert!(wins >= 5, "{wins}");
}
