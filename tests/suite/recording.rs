//! Our records are in the form that players know, and read back; and messages answer in the notation that was typed.

use overrule::{Replay, Variant};
use proptest::prelude::*;

use crate::support::{Scratch, chess_with, files, game, run};

fn reads_back(variant: &Variant, position: &str, moves: &str) -> String {
    let (scratch, mut played) = (Scratch::new(), variant.position(position).unwrap());
    played.play(moves).unwrap();
    let (record, mut replay, mut games) =
        (variant.record(Some(position), moves).unwrap(), Replay::default(), Vec::new());
    replay.variant = Some(variant.clone());
    replay.file(scratch.write("a.pgn", &record).as_ref(), |game| games.push(game)).unwrap();
    let [game] = &games[..] else { panic!("{record}") };
    assert_eq!(
        (&game.error, &game.position, &game.recorded, &game.doubt),
        (&None, &Some(played.position()), &played.result().ok(), &None),
        "{record}"
    );
    record
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..crate::evaluators::seeded(3) })]

    #[test]
    #[ignore = "slow"]
    fn a_random_game_that_is_written_and_replayed_ends_alike(
        picks in prop::collection::vec(any::<prop::sample::Index>(), 150),
        seed in 1..1000,
    ) {
        for name in Variant::bundled().into_iter().map(str::to_owned).chain(files("tests/variants", ".rules")) {
            let variant = Variant::load(&name).unwrap();
            let start = variant.position(&format!("start seed={seed}")).unwrap_or_else(|_| variant.start());
            let (mut game, mut line) = (start.clone(), Vec::new());
            for pick in &picks {
                let moves = game.moves().unwrap();
                if moves.is_empty() || game.outcome().unwrap().is_some() {
                    break;
                }
                let text = &moves[pick.index(moves.len())];
                game.play(text).unwrap();
                line.push((text.clone(), game.position()));
            }
            let moves = |line: &[(String, String)]| line.iter().map(|(text, _)| format!("{text} ")).collect::<String>();
            reads_back(&variant, &start.position(), &moves(&line));
            if let Some((earlier, last)) = line.split_at_checked(line.len().saturating_sub(5)).filter(|_| line.len() > 5) {
                reads_back(&variant, &earlier[earlier.len() - 1].1, &moves(last));
            }
        }
    }
}

#[test]
fn every_name_of_an_action_reads_back() {
    let names = ["window_tax", "ox", "x", "ep", "N", "drawn", "resigns", "white_wins", "on_time"];
    let actions: String = names.iter().map(|name| format!("action {name} {{ reset clock }}\n")).collect();
    let variant = Variant::from_text("a.rules", &chess_with("", &actions)).unwrap();
    for name in names {
        reads_back(&variant, "start", &format!("e4 {name} d4 {name}"));
    }
    reads_back(
        &Variant::load("knightmare-overlay").unwrap(),
        "start seed=7",
        "Nf3 pass window_tax pay@crossed_orders",
    );
}

#[test]
fn records_are_written_as_players_know_them() {
    for (variant, position, moves, expected) in [
        (
            "chess",
            "start",
            "e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 e1g1 g8f6 c4f7",
            "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O Nf6 5. Bxf7+ *",
        ),
        ("chess", "start", "f2f3 e7e5 g2g4 d8h4", "1. f3 e5 2. g4 Qh4# 0-1"),
        ("chess", "1r5k/P7/8/3pP3/8/8/8/K7 w - d6 0 9", "e5d6 h8g8 a7b8n", "9. exd6 Kg8 10. axb8=N *"),
        ("chess", "white: Kh1 Qa1 Qa3 Qc1; black: Kg8", "a1b2", "1. Qa1b2 *"),
        ("chess", "white: Kh1 Ra1 Ra5 Nb1 Nf3; black: Kg8", "a1a3 g8g7 b1d2", "1. R1a3 Kg7 2. Nbd2 *"),
        ("crazyhouse", "4k3/8/8/8/8/8/P7/4K3[n] b - - 0 4", "N@f3", "4... N@f3+ *"),
        ("overlay", "start", "g2g3 f6-e5 f1g2", "1. g3 f6-e5 2. Bg2 *"),
        (
            "bughouse",
            "start",
            "A:e2e4 B:d2d4 A:d7d5 A:e4d5 B:P@e6",
            "1A. e4 1B. d4 1a. d5 2A. exd5 1b. P@e6 *",
        ),
        ("international", "start", "d4-e5", "[GameType \"20\"]"),
        ("international", "W:W28:B23,13", "28x8", "[FEN \"W:W28:B13,23\"]\n\n1. 28x8 2-0"),
        ("international", "W:WK47:B14,19,29,31,42", "47x38x20x9x36", "1. 47x38x20x9x36 *"),
        ("checkers", "B:W18:B14", "14x23", "[GameType \"21\"]"),
        ("checkers", "B:W18:B14", "14x23", "1. 14x23 1-0"),
        ("checkers", "B:W6,7,14,15:B2", "2x11x18", "1. 2x11x18 *"),
    ] {
        let record = reads_back(&Variant::load(variant).unwrap(), position, moves);
        assert!(record.contains(expected), "{record}");
    }
}

#[test]
fn messages_answer_in_the_notation_that_was_typed() {
    for (command, said, unsaid) in [
        ("why international 33-29", "The white man on 33 moves to 29", "f4"),
        ("why international 19-24 --play '32-28 18-23 33-29'", "Black must capture: 23x32", "f6"),
        ("show international --play 33-23", "the legal moves are 31-26 31-27", "b4"),
        ("show international --play 33-23", "in the position W:W31,32", "/"),
        ("show checkers --position B:W6,7,14,15:B2 --play 2x18", "`2x11x18` or `2x9x18`", "d8"),
        ("why chess Nf3", "Nf3 is legal", "g1f3"),
        ("why chess g1f3", "g1f3 is legal", "Nf3"),
        ("show chess --play 'd4 d5 Nf3 e6 Nd2'", "`Nbd2` (b1d2) or `Nfd2` (f3d2)", "`b1d2`"),
    ] {
        let ran = run(command);
        let text = ran.stdout + &ran.stderr;
        assert!(text.contains(said) && !text.contains(unsaid), "{command}: {text}");
    }
    assert_eq!(game("international", "start", "").judge("33-29").unwrap().text.unwrap(), "f4-g5");
}
