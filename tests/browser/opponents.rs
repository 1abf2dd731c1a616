//! Playing the computer, and ending a game.

use crate::page::Page;
use crate::{ARROW_UP, ENTER};

pub fn the_keyboard_moves_and_the_computer_answers(driver: u16) {
    let page = Page::open(driver, &["chess"]);
    page.press("#restart");
    page.choose("#sides [name=black]", "computer");
    page.choose("#effort", "0");
    page.press("#new-game");
    page.shows(".seat", "computer");
    page.has_played("start");
    page.type_in("[data-square=e2]", &format!("{ENTER}{ARROW_UP}{ARROW_UP}{ENTER}"));
    page.has("#line .ply:nth-child(3)");
    page.shows("#line", "e4");
    page.press("#take-back");
    page.has_played("start");
}

pub fn at_an_earlier_move_either_may_play_for_the_computer(driver: u16) {
    let page = Page::open(driver, &["chess"]);
    page.go("moves=e4+e5+Nf3+Nc6&at=1&computer=black&effort=0");
    page.press_squares("a7 a6");
    page.has_played("a6");
    page.press_words("Nf3");
    page.press_words("Let the computer play");
    page.shows("#status", "White to move");
}

pub fn a_press_stops_two_computers(driver: u16) {
    let page = Page::open(driver, &["chess"]);
    page.go("computer=white+black&effort=0");
    page.has("#line .ply:nth-child(3)");
    page.press("#stop");
    page.shows("#status", "the computer is stopped");
}

pub fn a_piece_stays_in_hand_while_the_other_board_moves(driver: u16) {
    let page = Page::open(driver, &["overlayhouse"]);
    page.go("computer=A:black+B:white+B:black&effort=0");
    page.shows(".team", "Team");
    page.press("[data-place='0:e2']");
    page.has("[data-board='1'].last");
    page.press("[data-place='0:e4'].target");
    page.has("[data-place='0:e4'] .piece");
}

pub fn a_draw_is_claimed_or_played_past(driver: u16) {
    let page = Page::open(driver, &["chess"]);
    let repeated = "moves=Nf3+Nf6+Ng1+Ng8+Nf3+Nf6+Ng1+Ng8&computer=white&effort=0";
    page.go(repeated);
    page.press_words("Claim the draw");
    page.shows("#status", "Draw: claimed");
    page.go(repeated);
    page.press_words("Play on");
    page.shows("#status", "Black to move");
}

pub fn a_hint_is_drawn_and_a_resignation_names_the_winner(driver: u16) {
    let page = Page::open(driver, &["gardner"]);
    page.press("#hint");
    page.has(".sketch .move");
    page.press("#resign");
    page.shows("#status", "Black wins: White resigns");
    page.press_squares("a2 a3");
    page.has("#why");
    page.has_played("start");
}
