//! Rules, rulings and tests, and that the page tells the truth about them.

use std::{fs, process::Command};

use tempfile::TempDir;

use crate::{BACKSPACE, ENTER, page::Page};

pub fn own_rules(text: &str) -> (TempDir, String) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("mine.rules").display().to_string();
    fs::write(&path, text).unwrap();
    (folder, path)
}

pub fn edited_rules_come_into_play_and_faulty_ones_do_not(driver: u16) {
    let (_folder, path) = own_rules("variant mine extends chess\n");
    let page = Page::open(driver, &[&path]);
    page.press("[data-tab=rules]");
    let ban = "variant mine extends chess\n/// No <b>centre</b>.\nrule keep_off house { forbid move if move.destination in e4 }\n";
    fs::write(&path, ban).unwrap();
    page.shows("#source", "No <b>centre</b>.");
    fs::write(&path, ban.replace("destination", "destinaton")).unwrap();
    page.shows("#source .wrong", "destinaton");
    page.press_squares("e2 e4");
    page.shows("#why.refused", "No <b>centre</b>.");
    page.lacks("#why b, #source b");
}

pub fn a_saved_ruling_passes_verify(driver: u16) {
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

pub fn a_counterexample_is_stepped_through(driver: u16) {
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
    page.press("#line .ply:last-child button");
    page.has("[data-square=c4] .piece");
}

pub fn a_visit_leaves_the_game_and_its_options_as_they_were(driver: u16) {
    let (folder, path) = own_rules("variant mine extends straigckers\n");
    let ruling = "rulings:\n  - id: long\n    question: Longer?\n    options: {min_line: 5}\n    expect: {legal: [b1-d3]}\n";
    fs::write(folder.path().join("mine.rulings.yaml"), ruling).unwrap();
    let page = Page::open(driver, &[&path]);
    page.go("options=min_line%3D3&moves=b1-d3");
    page.shows("#banner", "min line: 3");
    page.press("[data-tab=rulings]");
    page.press_words("Show");
    page.shows("#banner", "min line: 5");
    page.press("[data-tab=tests]");
    page.holds("[...other.options].some((it) => it.value === 'min_line=5') && ![...other.options].some((it) => it.value === 'min_line=3')");
    page.press_words("Back to my game");
    page.shows("#banner", "min line: 3");
    page.press("[data-tab=game]");
    page.has_played("d3");
}

pub fn a_report_is_never_of_other_rules_than_those_on_disk(driver: u16) {
    let (_folder, path) = own_rules("variant mine extends straigckers\n");
    let page = Page::open(driver, &[&path]);
    page.press("[data-tab=tests]");
    page.press("#verify button");
    page.shows("#report", "mine: ok");
    fs::write(&path, "variant mine extends straigckers\nrul\n").unwrap();
    page.has("#report.stale");
    page.press("#verify button");
    page.shows("#cases", "mine.rules:2");
    page.lacks("#report");
}

pub fn a_running_test_can_be_cancelled_after_a_reload(driver: u16) {
    let page = Page::open(driver, &["knightmare-overlay"]);
    page.go("position=start");
    page.press("[data-tab=tests]");
    page.press("#prove");
    page.press("#verify button");
    page.has("#cancel");
    page.reload();
    page.press("#cancel");
    page.shows("#report", "Stopped before its end");
}

pub fn faulty_rulings_are_shown_with_their_fault(driver: u16) {
    let (folder, path) = own_rules("variant mine extends chess\n");
    let file = folder.path().join("mine.rulings.yaml");
    let ruling = "rulings:\n  - id: lone\n    question: Alone?\n    position: 8/8/8/8/8/8/8/K7 w\n    expect: {legal: [Kb1]}\n";
    fs::write(&file, ruling).unwrap();
    let page = Page::open(driver, &[&path]);
    page.press("[data-tab=rulings]");
    page.press("#rulings .refused button");
    page.shows("#news", "not valid");
    page.holds("document.querySelectorAll('.square .piece').length === 1");
    fs::write(&file, ruling.replace("question", "qestion")).unwrap();
    page.shows("#rulings .problem", "mine.rulings.yaml:3");
    page.shows("#rulings article", "Alone?");
}

pub fn a_link_to_an_unknown_variant_offers_the_known_ones(driver: u16) {
    let page = Page::open(driver, &[]);
    page.go("variant=chesss&moves=e4");
    page.shows("#standing-trouble", "chesss");
    page.press_words("straigckers");
    page.has(".square");
}

pub fn the_served_file_is_edited_and_saved_but_never_over_a_change(driver: u16) {
    let (_folder, path) = own_rules("variant mine extends chess\n");
    let page = Page::open(driver, &[&path]);
    page.press("[data-tab=rules]");
    page.has(".sound");
    page.type_in("#text", "start chessmen \"4k3/8/8/8/8/8/8/R3K3\"");
    page.holds("document.querySelectorAll('.square .piece').length === 3");
    page.reload();
    page.press_words("Save");
    page.shows("#keeping", "As saved");
    assert!(fs::read_to_string(&path).unwrap().contains("R3K3"));
    page.type_in("#text", " // Mine.");
    page.shows("#keeping", "not yet saved");
    fs::write(&path, "variant theirs extends chess\n").unwrap();
    page.shows("#keeping", "changed elsewhere");
    page.press_words("Save");
    page.shows("#trouble", "changed elsewhere");
    page.shows("#source", "Mine.");
    assert_eq!(fs::read_to_string(&path).unwrap(), "variant theirs extends chess\n");
}

pub fn a_rule_is_changed_and_a_piece_designed_in_a_new_variant(driver: u16) {
    let page = Page::open(driver, &["chess"]);
    page.press_squares("g1 g3");
    page.press("#why .cite");
    page.press_words("Change this rule");
    page.keys(&format!("Zoo{ENTER}"));
    page.shows("#source", "replace rule knight_move house");
    page.press("#design");
    page.keys("camel");
    page.press("#piece-grid [data-key='1,3']");
    page.press("#piece-write");
    page.shows("#source", "camel moves: step leap(3, 1)");
    page.holds("JSON.stringify(localStorage).split('piece camel').length === 3");
    page.keys("\u{e009}z");
    page.holds("!JSON.stringify(localStorage).includes('camel') ");
    page.keys("\u{e009}y");
    page.holds("JSON.stringify(localStorage).split('piece camel').length === 3");
    page.press("[data-tab=setup]");
    page.press("#palette [title='white camel']");
    page.press_squares("d3");
    page.press("#make-start");
    page.shows("#source", "start chessmen");
    page.holds("!location.hash.includes('position')");
    page.has("[title='d3, white camel']");
}

pub fn a_link_with_hidden_hands_says_so_and_keeps_them_covered(driver: u16) {
    let page = Page::open(driver, &["card-chess"]);
    page.press("#new-game");
    page.holds("heard.some((it) => it.includes('entries'))");
    page.press("#link");
    page.shows("#notice", "can find out every hand");
    page.press_words("Copy it all the same");
    page.shows("#link-text", "seed");
    let (other, link) =
        (Page::open(driver, &[]), page.run("return document.getElementById('link-text').value"));
    other.go(link.as_str().unwrap().split_once('#').unwrap().1);
    other.has(".uncover");
    other.lacks(".card");
}

pub fn a_phone_shows_a_rulings_question_and_returns_to_the_list(driver: u16) {
    let page = Page::open(driver, &["chess"]);
    page.resize(360, 640);
    page.press("[data-tab=rulings]");
    page.press_words("Show");
    page.shows("#news", "What is the result when a player is in check and cannot move?");
    page.has_played("Qh4#");
    page.press_words("Back to my game");
    page.has("#rulings article");
}

pub fn a_ruling_of_ones_own_is_refused_as_typed_then_saved_and_found(driver: u16) {
    let page = Page::open(driver, &["chess"]);
    page.press("[data-tab=rules]");
    page.press("#offshoot");
    page.keys(&format!("Mine{ENTER}"));
    page.has("#text:focus");
    page.press("[data-tab=rulings]");
    page.type_in("#ruling-question", "May it leap?");
    page.type_in("#ruling-id", "leap");
    page.type_in("#ruling-move", &format!("nf3q{ENTER}"));
    page.shows("#ruling-saved .problem", "nf3q");
    page.keys(&format!("{}Nf3{ENTER}", BACKSPACE.to_string().repeat(4)));
    page.press_words("Edit");
    page.shows(".cited", "id: leap");
}
