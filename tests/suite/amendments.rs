//! A rule that amends another, or a card of a later edition, breaks no offshoot.

use overrule::Variant;

use crate::cards::deck_size;
use crate::support::{Scratch, game, read, run};

const CARDS: &str = "knightmare-overlay";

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
    let scratch = Scratch::new();
    let rules = scratch.write(
        "a.rules",
        crate::support::chess_with("", "claim draw after 4 turns  declare draw if clock >= 5"),
    );
    let record = scratch.write("a.pgn", "1. Nf3 Nf6 2. Nc3 Nc6 3. Nd4 Nd5 1-0");
    assert!(run(&format!("replay {record} --variant {rules}")).stdout.contains("after 5 plies"));
}

#[test]
fn a_new_game_is_of_the_newest_edition_and_a_text_of_the_one_that_it_names() {
    let variant = Variant::load(CARDS).unwrap();
    assert_eq!(deck_size(&variant.start()), 80);
    let texts =
        ["start", "start seed=7", "start edition=1", "start seed=7 edition=2", "start draws=stampede+-"];
    assert_eq!(texts.map(|text| deck_size(&variant.position(text).unwrap())), [55, 55, 55, 80, 80]);
    for (text, complaint) in [
        ("start edition=3", "has no edition `3`"),
        ("start edition=2 hand=snare+-", "is for a new deal"),
        ("start edition=1 draws=stampede+-", "more often than the deck has it"),
    ] {
        assert!(variant.position(text).unwrap_err().to_string().contains(complaint), "{text}");
    }
    assert_eq!(deck_size(&offshoot(CARDS, "deck: stampede, snare").position("start").unwrap()), 2);
}

#[test]
fn what_is_saved_from_a_new_game_names_its_edition() {
    let (scratch, variant) = (Scratch::new(), Variant::load(CARDS).unwrap());
    for (position, is_named) in [(None, true), (Some("start seed=7 edition=2"), true), (Some("start"), false)]
    {
        let record = variant.record(position, "e4 pass").unwrap();
        assert_eq!(record.contains("[Edition \"2\"]"), is_named, "{record}");
        assert_eq!(record.contains(&variant.fingerprint()), is_named, "{record}");
        let mut game = position.map_or_else(|| variant.start(), |text| variant.position(text).unwrap());
        game.play("e4 pass").unwrap();
        let replayed = &run(&format!("replay {} --json", scratch.write("a.pgn", record))).json()["games"][0];
        assert!(replayed["position"] == game.position() && replayed["rules_differ"] == false, "{replayed}");
    }
    assert_eq!(variant.ruling(None, "", &[]).unwrap().position.unwrap(), "start edition=2");
    let file = std::path::PathBuf::from(scratch.path("a.yaml"));
    variant.add_snapshot(Some(&file), "new", None, "", 1).unwrap();
    assert!(read(&scratch.path("a.yaml")).contains("start edition=2"));
    assert_eq!(variant.check_snapshots(Some(&file)).unwrap().passed, 1);
}

#[test]
fn a_ruling_from_the_first_editions_start_may_test_what_is_reachable() {
    let report = Variant::load(CARDS).unwrap().verify_line(Some("start"), "e4").unwrap();
    assert!(report.invariants.iter().any(|it| it.name == "hands_are_full" && it.applied > 0), "{report}");
}

#[test]
fn a_card_of_a_later_edition_goes_where_it_does_not_fit() {
    let all = Variant::load("card-chess").unwrap().cards();
    let lost = |lines: &str| {
        let kept = offshoot("card-chess", lines).cards();
        let lost = all.iter().filter(|card| !kept.contains(card));
        lost.map(|card| card.name.as_str()).collect::<Vec<_>>().join(" ")
    };
    let own = "/// So.\ncard stampede \"Mine\" costs 1 { play after_move { } }";
    for (lines, expected) in [
        (own, "stampede"),
        (&format!("remove card stampede\n{own}"), "stampede"),
        ("mark getaway", "hit_and_run"),
        ("mark getaway\nremove card hit_and_run", "hit_and_run"),
        ("/// So.\nrule own house { action lodestone { } }", "lodestone"),
        (
            "remove card second_thoughts, loose_cobble\nremove definition newcomers",
            "second_thoughts loose_cobble touch_move slippery_slope",
        ),
    ] {
        assert_eq!(lost(lines), expected, "{lines}");
    }
    let asked_for = "variant a extends card-chess\nremove card second_thoughts, loose_cobble\n\
                     remove definition newcomers\ndeck: touch_move";
    assert!(
        Variant::from_text("a.rules", asked_for)
            .unwrap_err()
            .to_string()
            .contains("`newcomers` is not known")
    );
}

#[test]
fn a_card_keeps_its_edition_when_it_is_replaced_and_may_not_have_just_any() {
    let card = |head: &str| format!("/// So.\n{head} {{ play after_move {{ }} }}");
    let sizes = |head| {
        let variant = offshoot(CARDS, &card(head));
        [variant.position("start").unwrap(), variant.start()].map(|game| deck_size(&game))
    };
    assert_eq!(sizes("replace card stampede \"Mine\" costs 1"), [55, 80]);
    assert_eq!(sizes("card mine \"Mine\" costs 1"), [56, 81]);
    assert_eq!(sizes("card mine \"Mine\" costs 1 edition 3"), [55, 81]);
    for (lines, complaint) in [
        (card("card mine \"Mine\" costs 1 edition 0"), "there can be no edition 0"),
        (card("counter edition\n/// So.\ncard mine \"Mine\" costs 1 edition 2"), "need the name `edition`"),
    ] {
        let error =
            Variant::from_text("a.rules", &format!("variant a extends card_play\n{lines}")).unwrap_err();
        assert!(error.to_string().contains(complaint), "{error}");
    }
}
