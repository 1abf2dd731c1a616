//! Damaged text never makes a reader panic, and what is read can be printed and read back.

use overrule::{Replay, Variant, format_text};
use proptest::{
    prelude::*,
    sample::{Index, select},
    test_runner::TestRunner,
};

use crate::{
    evaluators::seeded,
    support::{Scratch, files, games, read},
};

const ODD: [&str; 16] =
    ["", " ", "\n", "0", "99999999999", "-", "+", "/", "[", "}", "(", "\"", "é", "♞", "@", ":"];

/// One of the texts, in which a few short stretches are replaced by odd signs or by other stretches.
fn damaged(texts: Vec<String>) -> impl Strategy<Value = String> {
    let edit = (any::<Index>(), 0..4_usize, select(&ODD[..]), prop::option::of((any::<Index>(), 1..9_usize)));
    (select(texts), prop::collection::vec(edit, 0..3)).prop_map(|(text, edits)| {
        let mut signs: Vec<_> = text.chars().collect();
        for (place, cut, odd, copied) in edits {
            let start = place.index(signs.len() + 1);
            let copy = |(from, length): (Index, usize)| {
                signs[from.index(signs.len() + 1)..].iter().take(length).copied().collect()
            };
            let new: Vec<_> = copied.map_or(odd.chars().collect(), copy);
            signs.splice(start..signs.len().min(start + cut), new);
        }
        signs.into_iter().collect()
    })
}

/// `test` gives whether the text was read. Some must be and some must not, or the test shows little.
fn try_damaged(cases: u32, texts: Vec<String>, test: impl Fn(&str) -> bool) {
    let read = std::cell::Cell::new(0);
    let count = |text: String| {
        read.set(read.get() + u32::from(test(&text)));
        Ok(())
    };
    TestRunner::new(seeded(cases)).run(&damaged(texts), count).unwrap();
    assert!((cases / 10..cases).contains(&read.get()), "{} of {cases} were read", read.get());
}

#[test]
#[ignore = "slow"]
fn rules() {
    try_damaged(300, files("variants", ".rules").iter().map(|path| read(path)).collect(), |text| {
        let loaded = Variant::from_text("a.rules", text).map_err(|error| error.to_string());
        let Ok(variant) = loaded else { return false };
        let tidy = format_text("a.rules", text).unwrap();
        assert_eq!(format_text("a.rules", &tidy).unwrap(), tidy);
        let moves = |variant: &Variant| variant.start().moves().ok();
        assert_eq!(moves(&Variant::from_text("a.rules", &tidy).unwrap()), moves(&variant));
        true
    });
}

#[test]
#[ignore = "slow"]
fn positions_and_moves() {
    for name in ["chess", "checkers", "overlay", "overlayhouse", "3check", "knightmare-overlay"] {
        let variant = Variant::load(name).unwrap();
        let late = variant.start().playout(1, 40).unwrap().0;
        let forms = vec![
            late.position(),
            late.diagram(),
            "white: Ke1 e2; black: Ke8; black to move".to_owned(),
            "B:W26,K27:B1-4".to_owned(),
        ];
        try_damaged(400, forms, |text| {
            let Ok(game) = variant.position(text).map_err(|error| error.to_string()) else { return false };
            assert_eq!(variant.position(&game.position()).unwrap().position(), game.position());
            true
        });
        let start = variant.start();
        let legal = start.moves().unwrap();
        try_damaged(200, legal.clone(), |text| {
            let judged = start.judge(text).map_err(|error| error.to_string());
            let Some(canonical) = judged.ok().filter(|judged| judged.legal).and_then(|judged| judged.text)
            else {
                return false;
            };
            assert!(legal.contains(&canonical), "{canonical}");
            true
        });
    }
}

#[test]
fn conditions() {
    let (variant, settings) = (Variant::load("checkers").unwrap(), games(0));
    let texts =
        ["count(man of mover at rank(2)) > 1", "after move { no legal(opponent) }"].map(str::to_owned);
    try_damaged(100, texts.into(), |text| {
        variant.find(text, false, &settings).map_err(|error| error.to_string()).is_ok()
    });
}

#[test]
#[ignore = "slow"]
fn rulings() {
    let (variant, scratch, mut settings) = (Variant::load("straigckers").unwrap(), Scratch::new(), games(0));
    settings.rulings = vec![scratch.path("a.yaml").into()];
    let text = read("variants/straigckers.rulings.yaml").replace("- id: ", "- id: new_");
    try_damaged(100, vec![text], |text| {
        scratch.write("a.yaml", text);
        variant.verify(&settings).map_err(|error| error.to_string()).is_ok()
    });
}

#[test]
#[ignore = "slow"]
fn records() {
    let scratch = Scratch::new();
    let texts = [
        "[Variant \"chess\"]\n[Event \"a [b]\"]\n\n1. e4 {so} e5 (1... c5 $1) 2. ♘f3!? ; end\n1-0",
        "[GameType \"21\"]\n[FEN \"B:W26,27:B22.\"]\n% a\n1. 22x31 *",
        "[Variant \"bughouse\"]\n1A. e4{299.0} 1B. d4 1a. e5 *",
    ];
    try_damaged(300, texts.map(str::to_owned).into(), |text| {
        let mut is_sound = true;
        let outcome = Replay::default()
            .file(scratch.write("a.pgn", text).as_ref(), |game| is_sound &= game.error.is_none());
        outcome.is_ok() && is_sound
    });
}
