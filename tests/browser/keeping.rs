//! Nothing that the user has chosen or made is lost.

use crate::{ARROW_LEFT, page::Page};

pub fn reload_and_back_keep_the_players_the_flip_and_later_moves(driver: u16) {
    let page = Page::open(driver, &["chess"]);
    page.go("moves=e4+e5+Nf3+Nc6");
    page.press("#choose-players");
    page.choose("#sides [name=black]", "computer");
    page.choose("#effort", "150");
    page.ahead_of_the_server(|| {
        page.press("#go-on");
        page.press("#flip");
        page.key(ARROW_LEFT);
    });
    let is_as_left = || {
        page.has_played("Nf3");
        page.shows("#line", "Nc6");
        page.shows("#status", "the computer waits");
        page.has(".square:first-child[data-square=h1]");
        page.holds("location.hash.includes('computer=black&effort=150')");
    };
    is_as_left();
    page.reload();
    is_as_left();
    page.paste("1. d4");
    page.has_played("d4");
    page.back();
    is_as_left();
}

pub fn a_draft_outlasts_tabs_and_reloads_and_has_its_own_undo(driver: u16) {
    let page = Page::open(driver, &["chess"]);
    page.go("moves=e4");
    page.press("[data-tab=setup]");
    page.press("#controls [data-key*='rook on h8'] input");
    page.shows("#draft", " KQq ");
    page.drag("[data-square=d8]", "[data-square=d5]");
    page.has("[title='d5, black queen']");
    page.press("[data-tab=game]");
    page.has("[title='d8, black queen']");
    page.reload();
    page.press("[data-tab=setup]");
    page.has("[title='d5, black queen']");
    page.press("#undo");
    page.has("[title='d8, black queen']");
    page.shows("#draft", " KQq ");
    page.press("[data-tab=game]");
    page.has_played("e4");
}

pub fn a_record_is_chosen_varied_and_saved_whole(driver: u16) {
    let page = Page::open(driver, &["chess"]);
    page.paste("[White \"Ann\"]\n1. d4 *\n\n[White \"Bo\"]\n1. e4 {<b>Good</b>} e5 0-1");
    page.has_played("d4");
    page.choose("#games", "1");
    page.shows("#status", "Black wins");
    page.key(ARROW_LEFT);
    page.has_played("e4");
    page.press_squares("c7 c5");
    page.has_played("c5");
    page.shows(".variation", "c5");
    page.press("#save");
    page.holds(
        "heard.some((it) => it.includes('Bo') && it.includes('1. e4 {<b>Good</b>} 1... e5 (1... c5) 0-1'))",
    );
    page.reload();
    page.choose("#games", "0");
    page.has_played("d4");
    page.choose("#games", "1");
    page.shows(".variation", "c5");
    page.paste("8/8/8/8/8/8/R7/K6k w");
    page.has("[title='a2, white rook']");
    page.lacks("#loaded details");
    page.paste("1. 11-15 22-18 *");
    page.shows("#trouble", "so it is read as Chess");
    page.paste("[GameType \"21\"]\n1. 11-15 *");
    page.shows("#title", "Checkers");
    page.has_played("11-15");
    page.lacks("#trouble .problem");
    page.shows("[data-square=b8]", "1");
    page.back();
    page.has("[title='a2, white rook']");
}
