//! A late answer moves no button from under the pointer, and no press does nothing unseen.

use crate::{ENTER, files::own_rules, page::Page};

/// From now on, `places` holds each place at which the first such element stands.
fn watch(selector: &str) -> String {
    format!(
        "window.places = new Set(); const it = () => document.querySelector('{selector}');
         const note = () => places.add(`${{it().offsetLeft}} ${{it().offsetTop}} ${{it().offsetWidth}}`);
         note(); new MutationObserver(note).observe(document.body, {{ subtree: true, childList: true, characterData: true }});"
    )
}

pub fn the_next_ruling_stays_put_once_one_is_overruled(driver: u16) {
    let (_folder, path) = own_rules(
        "variant mine extends overlay\n/// Riders are safe.\nrule high house { never capture chessmen at checkers }\n",
    );
    let page = Page::open(driver, &[&path]);
    page.press("[data-tab=rulings]");
    page.shows("#ruling-tally", "3 rulings fail");
    let has_verdict = || page.shows("#ruling-verdict:not([aria-busy])", "It will test");
    has_verdict();
    page.press(".overrule");
    page.run(&format!("heard.length = 0; asking.onclose = () => {{ {} }}", watch(".overrule")));
    page.keys(&format!("riders are safe{ENTER}"));
    page.holds("window.places && heard.some((it) => it.includes('explanation'))");
    has_verdict();
    page.shows("#ruling-tally", "2 rulings fail");
    page.shows("#rulings summary", "Overruled in this variant: 1");
    assert_eq!(page.run("return places.size"), 1);
}

pub fn an_error_in_a_set_up_moves_no_control(driver: u16) {
    let page = Page::open(driver, &["chess"]);
    page.press("[data-tab=setup]");
    page.has("#controls input");
    page.run(&watch("#controls input"));
    page.drag("[data-square=e8]", "[data-square=d1]");
    page.has("#draft-errors .problem");
    page.holds("document.getElementById('draft-errors').getBoundingClientRect().bottom <= innerHeight");
    assert_eq!(page.run("return places.size"), 1);
}

pub fn a_fix_cannot_be_pressed_while_it_is_for_an_older_text(driver: u16) {
    let (_folder, path) = own_rules("variant mine extends chess\n");
    let page = Page::open(driver, &[&path]);
    page.press("[data-tab=rules]");
    page.has(".sound");
    page.type_in("#text", "/// Queens are safe.\nrule calm house { never capture quen }\n");
    page.shows(".fix:enabled", "queen");
    let is_disabled = page.run(
        "text.value = `// Mine.\\n${text.value}`; text.dispatchEvent(new Event('input'));
         return document.querySelector('.fix').disabled",
    );
    assert_eq!(is_disabled, true);
    page.press(".fix");
    page.shows("#source", "never capture queen }");
}

pub fn a_square_pressed_as_set_up_opens_gets_its_piece(driver: u16) {
    let page = Page::open(driver, &["chess"]);
    page.ahead_of_the_server(|| {
        page.press("[data-tab=setup]");
        page.press("#palette [title='white queen']");
        page.press_squares("d4");
    });
    page.has("[title='d4, white queen']");
}
