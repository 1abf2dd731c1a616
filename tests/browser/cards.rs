//! Playing cards, and keeping them hidden.

use crate::page::Page;

pub fn a_card_is_played(driver: u16) {
    let page = Page::open(driver, &["knightmare-overlay"]);
    page.go("position=start+hand%3Dsnare%2Bparry&moves=g3");
    page.shows("#status", "may answer");
    page.press("#offers .primary");
    page.press("[data-card=snare].playable");
    page.press_squares("e7");
    page.shows("#why.refused", "Snare on e7");
    page.press("[data-square=e4].target");
    page.has_played("Snare e4");
    page.has("[data-square=e4] .badge");
}

/// Whether the page has been sent, or holds, the seed or more cards than one hand.
const HAS_SECRETS: &str =
    "[...heard, location.href, JSON.stringify(sessionStorage), document.cookie, draft.value]
    .some((it) => /seed\\W|deck=[a-z]|hand=[a-z_,]+\\+[a-z]/.test(it))";

pub fn the_computers_cards_never_reach_the_page(driver: u16) {
    let page = Page::open(driver, &["card-chess"]);
    page.has("#players");
    page.lacks(".card");
    page.choose("#sides [name=black]", "computer");
    page.choose("#effort", "0");
    page.press("#new-game");
    for _ in 0..2 {
        page.holds("document.querySelectorAll('.card').length === 5");
        page.press("[data-tab=setup]");
        page.shows("#controls", "Black's hand: 5, face down");
        page.press("[data-tab=game]");
        page.press("#save");
        page.shows("#notice", "tells the whole deal");
        page.holds(&format!("heard.length && !{HAS_SECRETS}"));
        page.reload();
    }
}

pub fn two_people_take_turns_to_look(driver: u16) {
    let page = Page::open(driver, &["card-chess"]);
    page.press("#new-game");
    page.holds("heard.some((it) => it.includes('entries'))");
    page.press_words("Show White's cards");
    page.has(".card");
    page.press_squares("e2 e4");
    page.shows("#status", "Black may answer White's e4");
    page.lacks(".card");
    page.double_click("#offers .primary");
    page.shows("#status", "White may play a card");
    page.holds("document.querySelectorAll('#line .pass').length === 1");
}

pub fn cards_are_read_and_dice_and_marks_seen(driver: u16) {
    let page = Page::open(driver, &["card-chess"]);
    page.go("position=start+hand%3Dcrab_walk%2Bobjection&moves=crab_walk");
    page.shows("#faces h3", "Crab Walk");
    page.holds("!document.body.innerText.includes('crab_walk')");
    page.go("position=start+hand%3Dcatapult%2B-+frozen%3Db8+in_force%3Dfrostbite:w:3&moves=catapult");
    page.has("#status .die");
    page.shows("[data-square=b8] .badge", "2");
    page.press_words("Frostbite, 2 turns left");
    page.shows("#faces h3", "Frostbite");
}

pub fn idle_windows_are_passed_on_request(driver: u16) {
    let page = Page::open(driver, &["card-chess"]);
    page.go("position=start+hand%3Dcatapult%2Bcatapult&moves=e4");
    page.press_words("Pass for me");
    page.shows("#status", "White may play a card");
    page.press_words("Pass for me");
    page.shows("#status", "Black to move");
    page.press_squares("e7 e5");
    page.shows("#status", "White to move");
}
