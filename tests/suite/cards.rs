//! Knightmare Overlay, and the harness's part in cards. What each card does is in its ruling.

use overrule::{Format, Report, Variant};
use serde_json::{Value, json};

use crate::support::{Scratch, game, games, numbered, read, run};

const GAME: &str = "knightmare-overlay";

fn offshoot(rules: &str) -> Variant {
    Variant::from_text("mine.rules", &format!("variant mine extends {GAME}\n{rules}")).unwrap()
}

/// How many cards a player has, if both have as many.
pub fn deck_size(game: &overrule::Game) -> usize {
    game.view(None).unwrap().piles.iter().map(|pile| pile.size).sum::<usize>() / 2
}

fn failed(report: &Report) -> Vec<&str> {
    report.invariants.iter().filter(|one| one.failures > 0).map(|one| one.name.as_str()).collect()
}

fn paired(variant: &Variant) -> Report {
    let mut settings = games(0);
    settings.pairs = true;
    variant.verify(&settings).unwrap()
}

#[test]
#[ignore = "slow"]
fn with_no_cards_it_is_overlay_move_for_move() {
    let variant = Variant::load(GAME).unwrap().with_options(&["hand_size=0"]).unwrap();
    assert_eq!(variant.start().perft(4).unwrap(), 594_632);
    let overlay = Variant::load("overlay").unwrap();
    for line in read("tests/data/positions/overlay.jsonl").lines() {
        let line: Value = serde_json::from_str(line).unwrap();
        let [with, without] =
            [&variant, &overlay].map(|variant| variant.position(line["position"].as_str().unwrap()).unwrap());
        assert_eq!(
            (with.moves(), with.result(), with.in_check()),
            (without.moves(), without.result(), without.in_check())
        );
        assert_eq!(with.perft(2), without.perft(2), "{line}");
    }
}

#[test]
#[ignore = "slow"]
fn there_are_enough_cards_and_each_is_short_and_has_a_ruling() {
    let variant = Variant::load(GAME).unwrap();
    let report = variant.verify(&games(0)).unwrap();
    assert!(report.cards.len() == 80 && report.cards.len() == variant.cards().len());
    assert!(report.cards.iter().all(|card| card.played > 0 && card.rulings > 0), "{report}");
    assert!(Variant::load("card-chess").unwrap().cards().len() + 8 <= report.cards.len());
    for deck in ["court_deck", "stack_deck"].map(|name| read(&format!("variants/frames/{name}.rules"))) {
        assert!(
            deck.split("\n\n").filter(|text| text.contains("\ncard ")).all(|card| card.lines().count() <= 15)
        );
    }
}

#[test]
fn an_overlay_position_gets_the_deal_of_its_seed() {
    let hand = |text: &str| game(GAME, text, "").view(None).unwrap().piles[2].cards.clone().unwrap();
    let start = Variant::load("overlay").unwrap().start().position();
    assert_eq!(hand(&start), ["elbow", "cold_feet", "sedan_chair", "changing_guard", "catapult"]);
    assert_eq!(hand(&format!("{start} seed=7")), hand("start seed=7"));
    assert_ne!(hand("start seed=7"), hand("start"));
}

#[test]
fn a_record_may_give_the_draws_and_reads_back() {
    let (scratch, moves) = (Scratch::new(), "e4 pass keyhole objection e5 pass discard@stamp");
    let by_draws = format!("[Variant \"{GAME}\"]\n[Draws \"keyhole + objection, stamp\"]\n\n1. {moves} *");
    let written =
        run(&format!("record {GAME} --position 'start draws=keyhole+objection,stamp' --play '{moves}'"))
            .stdout;
    assert!(written.contains("1. e4 pass keyhole objection e5 pass discard@stamp *"), "{written}");
    let ends = [by_draws, written].map(|text| {
        run(&format!("replay '{}' --json", scratch.write("game.pgn", text))).json()["games"][0].clone()
    });
    assert_eq!(
        (&ends[0]["plies"], &ends[0]["error"], &ends[0]["position"]),
        (&json!(7), &Value::Null, &ends[1]["position"])
    );
}

#[test]
fn a_player_sees_only_their_own_hand_unless_a_card_shows_more() {
    let seen = |viewer: &str, moves: &str| {
        let position = "white: Kh1 Ca1; black: Kh8 Cb8; deck=bronco+- hand=keyhole+stamp";
        run(&format!(
            "show {GAME} --set hand_size=1 --position '{position}' --play '{moves}' --as {viewer} --json"
        ))
        .stdout
    };
    let (white, black) = (seen("white", ""), seen("black", ""));
    assert!(
        white.contains("keyhole") && !["stamp", "bronco", "seed"].iter().any(|word| white.contains(word)),
        "{white}"
    );
    assert!(black.contains("stamp") && !black.contains("keyhole") && !black.contains("h1g1"), "{black}");
    assert!(seen("white", "keyhole").contains("hand=bronco+stamp"));
    assert!(seen("black", "keyhole").contains("hand=?+stamp"));
}

#[test]
fn the_opponent_acts_in_an_answer_window() {
    let to_move = |moves| game(GAME, "start", moves).to_move().concat();
    assert_eq!(["", "e4", "e4 pass", "e4 pass pass"].map(to_move), ["white", "black", "white", "black"]);
    assert_eq!(game(GAME, "start draws=window_tax+-", "e4 pass window_tax").to_move(), ["black"]);
}

#[test]
fn in_an_answer_the_opponent_is_that_of_the_cards_player() {
    let variant = offshoot(
        "/// A pawn dies.\ncard dart \"Dart\" costs 1 { play against_move { you choose piece it in pawn of opponent { remove it } } }",
    );
    let mut game = variant.position("white: Kh1 Ca1 a2; black: Kh8 Cb8 h7; hand=-+dart").unwrap();
    game.play("a3").unwrap();
    assert_eq!(game.moves().unwrap(), ["dart@Pa3", "pass"]);
}

#[test]
#[ignore = "slow"]
fn a_card_that_deletes_a_passenger_is_caught_in_a_few_actions() {
    let card = "/// A knight leaps.\ncard careless \"Careless\" costs 1 { play instead_of_move {\n\
        you choose piece it in knight of you, square spot in shift(it, leap(2, 1)) except chessmen {\n\
        remove checkers at it  move it to spot } } }\ndeck: careless, keyhole";
    let report = offshoot(card).verify(&games(8)).unwrap();
    assert_eq!(failed(&report), ["cards_keep_checkers"]);
    let case = report.invariants.iter().find_map(|one| one.counterexample.as_ref()).unwrap();
    assert!(
        case.pieces <= 6 && case.game.moves.len() <= 8 && case.moves[0].starts_with("careless@"),
        "{report}"
    );
}

#[test]
#[ignore = "slow"]
fn a_card_that_mates_by_itself_is_caught_once_the_rule_against_it_is_gone() {
    let card = "/// A queen goes anywhere.\ncard bolt \"Bolt\" costs 1 { play instead_of_move {\n\
        you choose piece it in queen of you, square spot in not chessmen { place it at spot } } }\n";
    let offshoot = |rules: &str| {
        Variant::from_text("mine.rules", &format!("variant mine extends overlay_cards\n{rules}")).unwrap()
    };
    assert_eq!(failed(&offshoot(card).verify(&games(8)).unwrap()), [""; 0]);
    let report = offshoot(&format!("{card}remove rule no_win_by_card")).verify(&games(8)).unwrap();
    assert_eq!(failed(&report), ["no_card_wins_by_itself"]);
    let case = report.invariants.iter().find_map(|one| one.counterexample.as_ref()).unwrap();
    assert!(case.pieces <= 9 && case.game.moves.len() <= 8 && case.moves[0].starts_with("bolt@"), "{report}");
}

#[test]
#[ignore = "slow"]
fn a_card_that_can_never_be_played_is_a_failure() {
    let variant = offshoot(
        "/// Never.\ncard dud \"Dud\" costs 1 { play after_move if no chessmen { } }\ndeck: dud, keyhole",
    );
    let report = variant.verify(&games(0)).unwrap();
    let vacuous: Vec<_> = report.cards.iter().filter(|card| card.vacuous).map(|card| &card.name).collect();
    assert_eq!(vacuous, ["dud"]);
}

#[test]
#[ignore = "slow"]
fn pairs_find_a_conflict_that_no_precedence_settles() {
    let cards = |order: &str| {
        let card = |name, kind, order| {
            format!(
                "/// A pawn that moves changes.\ncard {name} \"It\" costs 1 lasts 9 turns {order} {{\n\
                play after_move {{ }}  when pawn moves if some pawn at destination {{ piece becomes {kind} }} }}\n"
            )
        };
        offshoot(&(card("horses", "knight", "") + &card("mitres", "bishop", order) + "deck: horses, mitres"))
    };
    assert_eq!(failed(&paired(&cards(""))), ["trigger_order_is_declared"]);
    assert_eq!(failed(&paired(&cards("after horses"))), [""; 0]);
}

#[test]
#[ignore = "slow"]
fn pairs_of_the_cards_that_change_most_are_clean() {
    let deck =
        "deck: safe_conduct, snare, elbow, objection, second_thoughts, stolen_hour, free_lance, slow_advance";
    let report = paired(&offshoot(deck));
    assert_eq!(failed(&report), [""; 0], "{report}");
    assert_eq!(report.pairs.map(|pairs| (pairs.tried, pairs.apart.len())), Some((36, 0)));
}

#[test]
fn the_sheet_has_each_copy_of_a_built_deck_and_keeps_titles_as_text() {
    let variant =
        offshoot("/// <i>\ncard odd \"<b>\" costs 1 { play after_move { } }\ndeck of white: odd, odd, snare");
    let page = variant.card_sheets().unwrap().render(Format::Html);
    assert_eq!(page.matches("<h3>&lt;b&gt;</h3>").count(), 3);
    assert!(page.contains("3 cards, 7 points") && !page.contains("<i>"));
}

#[test]
fn random_play_gives_only_legal_lines() {
    let variant = Variant::load(GAME).unwrap();
    for seed in 0..4 {
        let mut earlier = variant.start();
        for plies in 1..40 {
            let later = variant.start().playout(seed, plies).unwrap().0;
            let leads_there = |text: &String| {
                let mut next = earlier.clone();
                next.play(text).is_ok() && next.position() == later.position()
            };
            assert!(earlier.moves().unwrap().iter().any(leads_there), "{earlier:?}");
            earlier = later;
        }
    }
}

#[test]
fn whether_a_card_is_legal_gives_no_roll_away() {
    for seed in 1..=12 {
        let position = format!("white: Kh1 Nb1 g2 h2 Cc3; black: Kh8 Re1 Cb8; hand=catapult+- seed={seed}");
        let answers = crate::support::game("knightmare-overlay", &position, "catapult").moves().unwrap();
        assert_eq!(answers, ["touch_down@Nb1@f1", "touch_down@Nb1@g1"], "{seed}");
    }
    let guess = "action guess { chance chooses number n in 1 to 6 { mover chooses number m in 1 to 6 if m < n { reset clock } } }";
    let report = Variant::from_text("a.rules", &crate::support::chess_with("", guess))
        .unwrap()
        .verify(&crate::support::games(2))
        .unwrap();
    assert!(report.invariants.iter().any(|it| it.name == "rolls_stay_hidden" && it.failures > 0), "{report}");
}

#[test]
fn the_manual_gives_each_card_one_family() {
    let page = read("docs/cards.md");
    let rows =
        page.lines().skip_while(|line| !line.starts_with("| family")).take_while(|line| !line.is_empty());
    let rows: Vec<_> = rows.skip(2).collect();
    let mut listed: Vec<_> = rows.iter().flat_map(|row| row.split('`').skip(1).step_by(2)).collect();
    let mut cards: Vec<_> = Variant::load(GAME).unwrap().cards().into_iter().map(|card| card.name).collect();
    listed.sort_unstable();
    cards.sort_unstable();
    assert_eq!((rows.len(), listed.len()), (17, 80));
    assert_eq!(listed, cards);
}

#[test]
#[ignore = "slow"]
fn three_hundred_more_cards_fit_each_with_a_tag_or_a_mark() {
    let card = |number: usize| {
        let (declaration, choice, clause) = match number % 4 {
            0 => (
                "tag sign_# on chessmen",
                "piece it in subjects(you)",
                "sign_# moves: step leap(2, 1), arrive",
            ),
            1 => ("tag sign_# on chessmen", "piece it in subjects(you)", "never capture sign_#"),
            2 => ("tag sign_# on chessmen", "piece it in subjects(opponent(you))", "never move sign_#"),
            _ => ("mark sign_#", "square it in rank(5) except chessmen", "never step if here in sign_#"),
        };
        format!(
            "/// So.\ncard extra_# \"Extra #\" costs 1 lasts 6 turns {{ {declaration}\n\
             play before_move or after_move {{ you choose {choice} {{ put sign_# on it }} }}  {clause} }}\n"
        )
        .replace('#', &number.to_string())
    };
    let variant = offshoot(&numbered(300, card));
    assert_eq!(deck_size(&variant.start()), 380);

    for rules in [variant.plain(), variant.clone()] {
        let mut game = rules.position("start draws=extra_298+extra_299").unwrap();
        game.play("extra_298@g8 pass e3 pass extra_299@e4 pass a6 pass").unwrap();
        assert!(game.position().contains("sign_298=g8") && game.position().contains("sign_299=e4"));
        assert_eq!(rules.position(&game.position()).unwrap().position(), game.position());
        assert_eq!(game.judge("e3e4").unwrap().rule.unwrap().name, "extra_299");
    }

    let (mut compiled, mut plain) = (variant.start(), variant.plain().start());
    for ply in 0..24 {
        let moves = compiled.moves().unwrap();
        assert_eq!((&moves, compiled.position()), (&plain.moves().unwrap(), plain.position()));
        let text =
            moves.iter().find(|text| text.starts_with("extra_")).unwrap_or(&moves[ply * 7 % moves.len()]);
        [&mut compiled, &mut plain].into_iter().for_each(|game| game.play(text).unwrap());
    }
    assert!(compiled.position().contains("in_force=extra_"), "{compiled:?}");
}
