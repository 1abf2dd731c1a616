//! Making moves.

use crate::page::Page;
use crate::{ARROW_UP, ENTER};

pub fn both_layers_move_and_a_passenger_is_carried(driver: u16) {
    let page = Page::open(driver, &["overlay"]);
    page.press_squares("g2 g3");
    page.has_played("g3");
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

pub fn a_quiet_move_is_refused_for_the_forced_jump(driver: u16) {
    let page = Page::open(driver, &["overlay"]);
    page.go("moves=c3-d4+f6-e5");
    page.press_squares("a2 a3");
    page.shows("#why.refused", "White must jump: d4xf6.");
    page.has(".sketch .move");
    page.shows(".callout", "White must jump");
    page.has_played("f6-e5");
    page.press("#why .cite");
    page.shows(".cited", "forced_jump");
}

pub fn a_chain_is_played_hop_by_hop(driver: u16) {
    let page = Page::open(driver, &["overlay"]);
    page.go("position=white:+Kh1+Cc3;+black:+Kh6+Cd4+Cd6+Cf6");
    page.press_squares("c3 e5");
    page.has("[data-square=e5].chosen");
    page.press_squares("g7");
    page.has_played("c3xe5xg7");
    page.go("options=chain%3Doptional&position=white:+Kh1+Cc3;+black:+Kh6+Cd4+Cd6+Cf6");
    page.press_squares("c3 e5");
    page.shows("#offers", "press e5 again");
    page.press_squares("e5");
    page.has_played("c3xe5");
}

pub fn a_checker_is_dropped(driver: u16) {
    let page = Page::open(driver, &["overlayhouse"]);
    page.go(
        "position=k7/8/8/8/8/8/8/7K%2B7c/8/8/8/8/8/8/C7[C]+w+|+k7/8/8/8/8/8/8/7K%2B7c/8/8/8/8/8/8/C7[]+w",
    );
    page.press("[data-pocket='0 white man']");
    page.press("[data-place='0:d4'].target");
    page.has("[data-place='0:d4'] .disc:not(.ghost)");
    page.lacks("[data-pocket='0 white man']");
}

pub fn a_position_is_set_up_and_a_promotion_chosen(driver: u16) {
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
    page.press(".choices [title=knight]");
    page.has_played("e8=N");
}

pub fn pieces_move_on_hexagons_from_either_side(driver: u16) {
    let page = Page::open(driver, &["glinski"]);
    page.press_squares("f2 k6");
    page.has_played("k6");
    page.press("#flip");
    page.type_in("[data-square=c7]", &format!("{ENTER}{ARROW_UP}{ARROW_UP}{ENTER}"));
    page.has_played("c5");
    page.press_squares("f5 g6");
    page.has(".hexagons .sketch");
    page.shows("#why.refused", "g6");
}

pub fn a_piece_is_dragged_and_an_answer_slides(driver: u16) {
    let page = Page::open(driver, &["chess"]);
    page.go("moves=e4+f5");
    page.run(
        "window.slides = 0; const real = Element.prototype.animate;
              Element.prototype.animate = function (...all) { slides++; return real.apply(this, all); }",
    );
    page.drag("[data-square=d1]", "[data-square=h5]");
    page.has_played("Qh5+");
    page.has("[data-square=e8].attacked");
    page.has("[data-square=d1].last");
    page.holds("slides === 0");
    page.press_squares("g7 g6");
    page.has_played("g6");
    page.holds("slides === 1");
}

pub fn a_press_on_a_stack_picks_the_piece_that_can_move(driver: u16) {
    let page = Page::open(driver, &["overlay"]);
    page.go("moves=g3-f4+f6-g5+b2b4+e7e5+g1f3+e5xg3");
    page.has("[data-square=f2].owing");
    page.press_squares("f2");
    page.has("[data-square=f2] .disc.picked");
    page.go("moves=g2g3+f6-e5");
    page.holds("document.querySelector('[data-square=g3] .under').offsetHeight > 24");
    page.press("[data-square=g3] .under");
    page.has("[data-square=g3] .disc.picked");
}

pub fn a_chain_ends_where_it_began(driver: u16) {
    let page = Page::open(driver, &["checkers"]);
    page.go("position=W:WK30:B25,26,17,18,1");
    page.press_squares("c1 e3 c5 a3 c1");
    page.holds("document.querySelectorAll('.square .piece').length === 2");
}

pub fn the_waiting_players_pocket_is_not_the_movers(driver: u16) {
    let page = Page::open(driver, &["crazyhouse"]);
    page.go("position=k7/8/8/8/8/8/8/7K[Nn]+w");
    page.press("[data-pocket='0 black knight']");
    page.press_squares("d4");
    page.shows("#why.refused", "in Black's pocket");
    page.has_played("start");
}

pub fn a_double_click_plays_a_typed_move_once(driver: u16) {
    let page = Page::open(driver, &["chess"]);
    // Either side can castle, so the same text would be legal twice.
    page.go("position=4k2r/8/8/8/8/8/5P2/4K2R+w+Kk");
    page.type_in("#typed", "O-O");
    page.double_click("#typing button");
    page.has_played("O-O");
    page.press("#ask");
    page.has("#why");
    page.shows("#status", "Black to move");
}

pub fn a_phone_has_all_that_play_needs_on_one_screen(driver: u16) {
    for (variant, game) in [
        ("knightmare-overlay", "position=start&moves=e4"),
        ("overlayhouse", "moves=A:e4"),
        ("glinski", "moves=f5f6&computer=white"),
    ] {
        let page = Page::open(driver, &[variant]);
        page.resize(360, 640);
        page.go(game);
        page.holds(
            "[...document.querySelectorAll('.square, .card, #tools button, #offers .primary')]
               .every((it) => it.getBoundingClientRect().bottom <= document.querySelector('nav').getBoundingClientRect().top)
             && document.documentElement.scrollWidth <= 360",
        );
        page.holds(
            "[...document.querySelectorAll('body *')].every((it) => !it.checkVisibility() || it.closest('.minor')
               || ![...it.childNodes].some((node) => node.data?.trim()) || parseFloat(getComputedStyle(it).fontSize) >= 11)",
        );
    }
}
