//! The workbench in a real browser. Without `chromedriver` these tests are listed as ignored, unless
//! `OVERRULE_NEEDS_BROWSER` is set.

mod page;
#[path = "../suite/served.rs"]
mod served;

use std::{
    fs,
    process::{Command, ExitCode},
};

use libtest_mimic::{Arguments, Trial};
use page::Page;
use tempfile::TempDir;

const ENTER: &str = "\u{e007}";
const ARROW_UP: &str = "\u{e013}";

fn own_rules(text: &str) -> (TempDir, String) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("mine.rules").display().to_string();
    fs::write(&path, text).unwrap();
    (folder, path)
}

fn both_layers_move_and_a_passenger_is_carried(driver: u16) {
    let page = Page::open(driver, &["overlay"]);
    page.press_squares("g2 g3");
    page.has_played("g2g3");
    page.press_squares("f6 e5");
    page.has_played("f6-e5");
    page.press_squares("g3 g3");
    page.has("[data-square=g3] .disc.picked");
    page.has("[data-square=h4].target .ghost");
    page.press_squares("h4");
    page.has("[data-square=h4][title='h4, white pawn on white man']");
    page.press("#undo");
    page.has("[data-square=h4][title=h4]");
}

fn a_quiet_move_is_refused_for_the_forced_jump(driver: u16) {
    let page = Page::open(driver, &["overlay"]);
    page.go("moves=c3-d4+f6-e5");
    page.press_squares("a2 a3");
    page.shows("#why.refused", "White must jump: d4xf6.");
    page.has(".sketch .move");
    page.has_played("f6-e5");
    page.press("#why .cite");
    page.shows(".cited", "forced_jump");
}

fn a_chain_is_played_hop_by_hop(driver: u16) {
    let page = Page::open(driver, &["overlay"]);
    page.go("position=white:+Kh1+Cc3;+black:+Kh6+Cd4+Cd6+Cf6");
    page.press_squares("c3 e5");
    page.has("[data-square=e5].chosen");
    page.press_squares("g7");
    page.has_played("c3xe5xg7");
}

fn edited_rules_come_into_play_and_faulty_ones_do_not(driver: u16) {
    let (_folder, path) = own_rules("variant mine extends chess\n");
    let page = Page::open(driver, &[&path]);
    page.press("[data-tab=rules]");
    let ban = "variant mine extends chess\n/// No <b>centre</b>.\nrule keep_off house { forbid move if move.destination in e4 }\n";
    fs::write(&path, ban).unwrap();
    page.shows("#source", "No <b>centre</b>.");
    fs::write(&path, ban.replace("destination", "destinaton")).unwrap();
    page.shows("#source .faulty + .problem", "destinaton");
    page.press_squares("e2 e4");
    page.shows("#why.refused", "No <b>centre</b>.");
    page.lacks("b");
}

fn a_saved_ruling_passes_verify(driver: u16) {
    let (folder, path) = own_rules("variant mine extends straigckers\n");
    let page = Page::open(driver, &[&path]);
    page.press("[data-tab=rulings]");
    page.type_in("#ruling-question", "Which moves: <i>all</i> # of them?");
    page.type_in("#ruling-id", &format!("at_first{ENTER}"));
    page.shows("#rulings article", "Which moves: <i>all</i> # of them?");
    assert!(fs::read_to_string(folder.path().join("mine.rulings.yaml")).unwrap().contains("id: at_first"));
    let verify = Command::new(env!("CARGO_BIN_EXE_overrule")).args(["verify", &path]).output().unwrap();
    assert!(verify.status.success(), "{}", String::from_utf8_lossy(&verify.stdout));
}

fn a_checker_is_dropped(driver: u16) {
    let page = Page::open(driver, &["overlayhouse"]);
    page.go(
        "position=k7/8/8/8/8/8/8/7K%2B7c/8/8/8/8/8/8/C7[C]+w+|+k7/8/8/8/8/8/8/7K%2B7c/8/8/8/8/8/8/C7[]+w",
    );
    page.press("[data-pocket='0 white man']");
    page.press("[data-place='0:d4'].target");
    page.has("[data-place='0:d4'] .disc:not(.ghost)");
    page.lacks("[data-pocket='0 white man']");
}

fn a_card_is_played(driver: u16) {
    let page = Page::open(driver, &["knightmare-overlay"]);
    page.go("position=start+hand%3Dsnare%2Bparry&moves=g3");
    page.shows("#status", "may answer");
    page.press("#offers .primary");
    page.press("[data-card=snare].playable");
    page.press_squares("e7");
    page.shows("#why.refused", "Snare on e7");
    page.press("[data-square=e4].target");
    page.has_played("snare@e4");
    page.has("[data-square=e4] .label");
}

fn the_keyboard_moves_and_the_computer_answers(driver: u16) {
    let page = Page::open(driver, &["chess"]);
    page.press("#computer button:last-child");
    page.has("#computer [aria-pressed=true]");
    page.type_in("[data-square=e2]", &format!("{ENTER}{ARROW_UP}{ARROW_UP}{ENTER}"));
    page.has("#line button:nth-child(3)");
    page.shows("#line", "e2e4");
}

fn a_position_is_set_up_and_a_promotion_chosen(driver: u16) {
    let page = Page::open(driver, &["chess"]);
    page.press("[data-tab=setup]");
    page.has("#palette button");
    page.press("#clear");
    for (piece, square) in [("white king", "a1"), ("black king", "h1"), ("white pawn", "e7")] {
        page.press(&format!("#palette [title='{piece}']"));
        page.press_squares(square);
        page.has(&format!("[title='{square}, {piece}']"));
    }
    page.press("#begin");
    page.shows("#position", "8/4P3/8/8/8/8/8/K6k w");
    page.press_squares("e7 e8");
    page.press("#offers .pick");
    page.has_played("e7e8");
}

fn a_counterexample_is_stepped_through(driver: u16) {
    let (_folder, path) = own_rules(
        "variant mine extends straigckers\ninvariant stays_empty reachable { expect no pieces at c4 }\n",
    );
    let page = Page::open(driver, &[&path]);
    page.press("[data-tab=tests]");
    page.press("#verify button");
    page.shows("#report.refused", "stays_empty");
    page.shows("#invariants .failed", "stays_empty");
    page.shows("#invariants .proved", "for every valid position");
    page.press("#cases button:last-child");
    page.has("#redo:enabled");
    page.lacks("[data-square=c4] .piece");
    page.press("[data-tab=game]");
    page.press("#line button:last-child");
    page.has("[data-square=c4] .piece");
}

fn pieces_move_on_hexagons_from_either_side(driver: u16) {
    let page = Page::open(driver, &["glinski"]);
    page.press_squares("f2 k6");
    page.has_played("f2k6");
    page.press("#flip");
    page.type_in("[data-square=c7]", &format!("{ENTER}{ARROW_UP}{ARROW_UP}{ENTER}"));
    page.has_played("c7c5");
    page.press_squares("f5 g6");
    page.has(".hexagons .sketch");
    page.shows("#why.refused", "g6");
}

fn main() -> ExitCode {
    macro_rules! named {
        ($($test:ident),* $(,)?) => { [$((stringify!($test), $test as fn(u16))),*] };
    }
    let tests = named![
        both_layers_move_and_a_passenger_is_carried,
        a_quiet_move_is_refused_for_the_forced_jump,
        a_chain_is_played_hop_by_hop,
        edited_rules_come_into_play_and_faulty_ones_do_not,
        a_saved_ruling_passes_verify,
        a_checker_is_dropped,
        a_card_is_played,
        the_keyboard_moves_and_the_computer_answers,
        a_position_is_set_up_and_a_promotion_chosen,
        a_counterexample_is_stepped_through,
        pieces_move_on_hexagons_from_either_side,
    ];
    let driver = page::driver().expect("Chromium is installed, and chromedriver is on the path");
    let port = driver.port;
    let trial = |(name, test): (&str, fn(u16))| {
        let run = move || {
            test(port);
            Ok(())
        };
        Trial::test(name, run)
    };
    libtest_mimic::run(&Arguments::from_args(), tests.map(trial).into()).exit_code()
}
