//! The static site, with no overrule process behind it. `OVERRULE_SITE` names its folder.

use std::process::{Command, Stdio};

use crate::{ENTER, page::Page, served::Served};

pub const FOLDER: &str = "OVERRULE_SITE";

/// The blocks of the tutorial that are to be typed.
fn tutorial(language: &str) -> Vec<String> {
    let text = std::fs::read_to_string("docs/first-variant.md").unwrap();
    let blocks = text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    blocks.filter(|block| block.0 == language).map(|block| block.1.to_owned()).collect()
}

/// It is served from a folder of the host's, as on a project's pages.
fn host(driver: u16) -> (Page, String) {
    let folder = std::path::absolute(std::env::var(FOLDER).unwrap()).unwrap();
    let mut python = Command::new("python3");
    python
        .args(["-u", "-m", "http.server", "0", "--bind", "127.0.0.1"])
        .current_dir(folder.parent().unwrap());
    let server = Served::start(python.stderr(Stdio::null()), "http://127.0.0.1:").unwrap();
    let address = format!("http://127.0.0.1:{}/{}/", server.port, folder.file_name().unwrap().display());
    let page = Page::at(driver, address.clone(), Some(server));
    page.go("");
    (page, address)
}

fn make_offshoot(page: &Page, parent: &str, title: &str) {
    page.press(&format!("#catalogue [data-key={parent}]"));
    page.press("[data-tab=rules]");
    page.press("#offshoot");
    page.keys(&format!("{title}{ENTER}"));
    page.has(".sound");
    page.has("#text:focus");
}

/// So many rulings fail, and are set aside.
fn overrule(page: &Page, count: usize) {
    page.press("[data-tab=rulings]");
    let failing = |count| page.holds(&format!("document.querySelectorAll('.overrule').length === {count}"));
    for left in (1..=count).rev() {
        failing(left);
        page.press(".overrule");
        page.keys(&format!("riders are safe{ENTER}"));
        page.lacks("dialog[open]");
    }
    failing(0);
}

fn verify(page: &Page, verdict: &str) {
    page.press("[data-tab=tests]");
    page.press("#verify button");
    page.shows("#report:not(.stale)", verdict);
}

pub fn the_tutorial_is_followed_and_its_link_opens_elsewhere(driver: u16) {
    let ((page, address), rules) = (host(driver), tutorial(""));
    make_offshoot(&page, "overlay", "High Ground");
    page.keys(&rules[0].replace("at checkers", "at chekers"));
    page.shows("#source .wrong", "chekers");
    page.press(".fix");
    page.has(".sound");

    page.press("#restart");
    page.choose("#sides [name=black]", "computer");
    page.choose("#effort", "150");
    page.press("#new-game");
    page.shows(".seat", "computer");
    page.has_played("start");
    page.drag("[data-square=e2]", "[data-square=e4]");
    page.has("#line .ply:nth-child(3)");

    overrule(&page, 3);
    page.shows("#rulings summary", "Overruled in this variant: 3");
    verify(&page, "high-ground: ok");

    page.press("[data-tab=game]");
    page.paste(&tutorial("position")[0]);
    page.has("[title='d1, white rook']");
    page.has("[data-square=d8].attacked");
    page.press("[data-tab=rulings]");
    page.type_in("#ruling-question", "Is a king on a checker in check?");
    page.reload();
    page.shows("#ruling-question", "Is a king");
    page.type_in("#ruling-id", &format!("rider_in_check{ENTER}"));
    page.shows("#rulings article", "Is a king on a checker in check?");

    page.press("[data-tab=game]");
    page.press_squares("d8 e8");
    page.has_played("Ke8");
    page.press("#link");
    page.shows("#link-text", "rules=");
    let [link, position] = ["link-text", "position"]
        .map(|id| page.run(&format!("return document.getElementById('{id}').value")));
    let friend = Page::at(driver, address, None);
    friend.go(link.as_str().unwrap().split_once('#').unwrap().1);
    friend.shows("#title", "High Ground");
    friend.shows("#stop", "Go on");
    friend.shows("#position", position.as_str().unwrap());
    friend.press("[data-tab=rulings]");
    friend.shows("#rulings article", "Is a king on a checker in check?");
    drop(friend);

    page.press("[data-tab=rules]");
    page.type_in("#text", &rules[1]);
    page.shows("#source", "riders_are_safe");
    verify(&page, "the invariant riders_are_safe fails");
    page.press("[data-tab=rules]");
    page.type_in("#text", &rules[2]);
    overrule(&page, 1);
    verify(&page, "high-ground: ok");
    page.shows("#invariants .proved", "for every valid position");
    page.press("#book button");
    page.has("#booked button");
}

pub fn a_link_overwrites_no_draft_and_its_text_stays_text(driver: u16) {
    let (page, address) = host(driver);
    make_offshoot(&page, "gardner", "Mine");
    page.keys("// My own.\n");
    let stranger = Page::at(driver, address, None);
    stranger.go("");
    make_offshoot(&stranger, "gardner", "Mine");
    stranger.keys("/// <img src=x onerror=alert(1)>\nrule odd house { never capture queen }\n");
    stranger.press("[data-tab=game]");
    stranger.holds("JSON.stringify(localStorage).split('capture queen').length === 3");
    stranger.press("#link");
    stranger.shows("#link-text", "rules=");
    let link = stranger.run("return document.getElementById('link-text').value");

    page.go(link.as_str().unwrap().split_once('#').unwrap().1);
    page.press("[data-tab=rules]");
    page.shows("#source", "<img src=x");
    page.type_in("#text", "// Changed.");
    page.holds("!document.querySelector('img') && ['My own.', 'Changed.'].every((it) => JSON.stringify(localStorage).includes(it))");
    page.go(&link.as_str().unwrap().split_once('#').unwrap().1[..60]);
    page.shows("#trouble", "cannot be read");
}

pub fn it_works_offline_and_a_test_can_be_cancelled(driver: u16) {
    let (mut page, _) = host(driver);
    make_offshoot(&page, "overlay", "Mine");
    page.keys("// My own.");
    page.holds("navigator.serviceWorker.controller");
    page.stop_server();
    page.reload();
    page.shows("#source", "My own.");
    page.press("[data-tab=tests]");
    page.press("#prove");
    page.press("#verify button");
    page.holds("progress.value > 0");
    page.reload();
    page.holds("progress.value > 0");
    page.press("#cancel");
    page.shows("#report", "Stopped before its end");
    page.press("[data-tab=game]");
    page.press_squares("e2 e4");
    page.has_played("e4");
}
