//! Random games against cozy-chess, which nobody here wrote. scripts/differential.py covers more games.

use cozy_chess::{Board, GameStatus, util};
use overrule::Variant;
use proptest::{prelude::*, sample::Index};

proptest! {
    #![proptest_config(crate::evaluators::seeded(60))]

    #[test]
    fn chess_agrees_with_cozy_chess_at_every_ply(picks in prop::collection::vec(any::<Index>(), 200)) {
        let (mut game, mut board) = (Variant::load("chess")?.start(), Board::default());
        for pick in picks {
            let mut theirs = Vec::new();
            board.generate_moves(|moves| {
                theirs.extend(moves.into_iter().map(|one| (util::display_uci_move(&board, one).to_string(), one)));
                false
            });
            theirs.sort_by(|one, other| one.0.cmp(&other.0));
            prop_assert_eq!(game.moves()?, theirs.iter().map(|(text, _)| text.clone()).collect::<Vec<_>>());
            prop_assert_eq!(game.in_check()?.is_empty(), board.checkers().is_empty());
            // cozy-chess stops its clock at 100.
            if board.status() != GameStatus::Ongoing {
                prop_assert_ne!(game.result()?, "*");
                break;
            }
            prop_assert_eq!(game.position(), board.to_string());
            let (text, chosen) = pick.get(&theirs);
            game.play(text)?;
            board.play(*chosen);
        }
    }
}
