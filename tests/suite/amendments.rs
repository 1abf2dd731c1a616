//! A rule that amends another breaks no offshoot.

use overrule::Variant;

use crate::support::game;

fn offshoot(parent: &str, lines: &str) -> Variant {
    Variant::from_text("a.rules", &format!("variant a extends {parent}\n{lines}")).unwrap()
}

#[test]
fn an_amendment_goes_where_it_does_not_fit() {
    let has_it = |lines| offshoot("checkers", lines).rules().iter().any(|rule| rule.name == "forty_moves");
    assert!(has_it(""));
    for lines in [
        "remove rule repetition",
        "/// So.\nreplace rule repetition house { claim draw if occurrences >= 4 }",
        "forty_moves = 40",
    ] {
        assert!(!has_it(lines), "{lines}");
    }
    let backward = offshoot("checkers", "start checkers \"1C6/8/8/8/8/8/8/c7\"");
    assert!(backward.position("W:W4:B12").is_ok());
}

#[test]
fn an_amendment_changes_no_move_and_no_fingerprint() {
    let amended = |clause: &str| format!("/// So.\nrule more house amends repetition {{ {clause} }}");
    assert_eq!(
        offshoot("chess", &amended("claim draw if clock > 9")).fingerprint(),
        offshoot("chess", "").fingerprint()
    );
    let text = format!("variant a extends chess\n{}", amended("forbid move if true"));
    assert!(Variant::from_text("a.rules", &text).unwrap_err().to_string().contains("leave out `amends`"));
    assert_eq!(
        Variant::load("overlay").unwrap().with_options(&["chain=optional".to_owned()]).unwrap().fingerprint(),
        "ca533ea87cb7"
    );
}

#[test]
fn a_stretch_of_turns_begins_anew_when_what_it_watches_changes() {
    let variant =
        offshoot("chess", "/// So.\nrule idle house { claim draw after 3 turns with the same pawn }");
    let result = |moves| {
        let mut game = variant.start();
        game.play(moves).unwrap();
        game.result().unwrap()
    };
    assert_eq!(
        ["Nf3 Nf6", "Nf3 Nf6 Nc3", "Nf3 e6 Nc3 Nc6", "Nf3 e6 Nc3 Nc6 Ne4"].map(result),
        ["*", "1/2-1/2", "*", "1/2-1/2"]
    );
    assert_eq!(game("chess", "start", "Nf3 Nf6 Nc3").result().unwrap(), "*");
}

#[test]
fn diff_finds_a_draw_that_only_a_game_shows() {
    for (parent, lines) in [
        ("checkers", "remove rule forty_moves"),
        ("chess", "/// So.\nrule idle house { claim draw after 9 turns with the same pawn }"),
    ] {
        let (own, parent) = (offshoot(parent, lines), Variant::load(parent).unwrap());
        let difference = own.diff(&parent, &crate::support::games(60)).unwrap().difference.unwrap();
        let [left, right] = [own, parent].map(|variant| {
            let mut game = variant.position(&difference.position).unwrap();
            game.play(&difference.play.join(" ")).unwrap();
            game.result().unwrap()
        });
        assert_ne!(left, right);
    }
}

#[test]
fn a_long_draw_may_need_no_claim() {
    let scratch = crate::support::Scratch::new();
    let rules = scratch.write(
        "a.rules",
        crate::support::chess_with("", "claim draw after 4 turns  declare draw if clock >= 5"),
    );
    let record = scratch.write("a.pgn", "1. Nf3 Nf6 2. Nc3 Nc6 3. Nd4 Nd5 1-0");
    assert!(
        crate::support::run(&format!("replay {record} --variant {rules}")).stdout.contains("after 5 plies")
    );
}
