//! Rulebooks and pictures.

use std::{env, fs, path::Path};

use overrule::{Format, Settings, Variant};

use crate::support::{Scratch, game, read, run};

fn rendered(name: &str, format: Format) -> String {
    Variant::load(name).unwrap().book(&[], None).unwrap().unwrap_or_else(|_| panic!("{name}")).render(format)
}

#[test]
#[ignore = "slow"]
fn every_bundled_book_builds_loads_nothing_and_links_only_within_itself() {
    for name in Variant::bundled() {
        let html = rendered(name, Format::Html);
        assert!(
            ["src=", "url(", "@import", "<link", "<script", "://"].iter().all(|load| !html.contains(load)),
            "{name}"
        );
        for target in html.split("href=\"").skip(1).filter_map(|rest| rest.split('"').next()) {
            assert!(
                target.strip_prefix('#').is_some_and(|id| html.contains(&format!("id=\"{id}\""))),
                "{name}: {target}"
            );
        }
    }
}

#[test]
#[ignore = "slow"]
fn the_books_and_the_picture_in_the_docs_are_current() {
    let mut settings = Settings::default();
    (settings.seed, settings.proves) = (1, true);
    let proved = |name| {
        let book = Variant::load(name).unwrap().book(&[], None).unwrap().unwrap_or_else(|_| panic!("{name}"));
        book.with_invariants(&settings).unwrap().render(Format::Markdown)
    };
    let files = [
        ("docs/overlay.md", proved("overlay")),
        ("docs/straigckers.md", proved("straigckers")),
        ("docs/overlay.svg", game("overlay", "start", "b3 f6-e5 Nf3 g6").svg() + "\n"),
    ];
    for (path, text) in files {
        if env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
            fs::write(path, &text).unwrap();
        }
        assert!(read(path) == text, "{path} is out of date: run INSTA_UPDATE=always cargo test");
    }
}

#[test]
fn users_text_stays_text() {
    const NASTY: &str = "<script>alert(1)</script> [a](http://b) ![c](d) *e* `<i>` &lt; # | www.f.g";
    let scratch = Scratch::new();
    let rules = format!(
        "/// {NASTY}\nvariant odd \"{NASTY}\" extends gardner\nreplace piece king \"K\" \"<\"\n/// {NASTY}\nrule odd house {{ }}"
    );
    let path = scratch.write("odd.rules", rules);
    scratch.write("odd.rulings.yaml", format!("rulings:\n- {{ id: 'x\" onclick=\"y', question: '{NASTY}', answer: \"1. a\\n\\n    <b>\", by: '{NASTY}', conduct: true }}"));
    let html = rendered(&path, Format::Html);
    assert!(["<script", "<i>", "<b>", "\" onclick", "><&"].iter().all(|markup| !html.contains(markup)));
    assert!(html.contains("&lt;script&gt;alert(1)") && html.contains("&amp;lt;"));

    let markdown = rendered(&path, Format::Markdown);
    let body = markdown.split_once('\n').unwrap().1;
    for event in pulldown_cmark::Parser::new_ext(body, pulldown_cmark::Options::all()) {
        use pulldown_cmark::{Event, Tag};
        let is_markup = matches!(
            event,
            Event::Html(_)
                | Event::InlineHtml(_)
                | Event::Start(Tag::Link { .. } | Tag::Image { .. } | Tag::Emphasis | Tag::List(Some(_)))
        );
        assert!(!is_markup, "{event:?}");
    }
}

#[test]
fn a_failing_ruling_is_not_printed() {
    let scratch = Scratch::new();
    let (file, book) = (
        scratch.write("club.yaml", "rulings:\n- { id: wrong, question: a, expect: { legal: e5 } }"),
        scratch.path("book.html"),
    );
    assert_eq!(run(&format!("book chess --rulings '{file}' -o '{book}'")).status, 1);
    assert!(!Path::new(&book).exists());
    assert_eq!(run(&format!("book chess --rulings '{file}' -o '{book}' --only en_passant")).status, 0);
    assert_eq!(read(&book).matches("<article id=\"ruling-").count(), 1);
}

#[test]
fn only_a_book_is_overwritten() {
    let scratch = Scratch::new();
    let (notes, book) = (scratch.write("notes.md", "Mine."), scratch.path("book.md"));
    let statuses = [&notes, &book, &book].map(|path| run(&format!("book gardner -o '{path}'")).status);
    assert_eq!((statuses, read(&notes).as_str()), ([2, 0, 0], "Mine."));
}

#[test]
fn a_rule_tells_what_an_offshoot_has_replaced_inside_it() {
    let rules = Variant::load("shatranj").unwrap().rules();
    let promotion = rules.iter().find(|rule| rule.name == "promotion").unwrap();
    assert!(promotion.sentence.ends_with("In this variant: A pawn becomes a ferz."), "{promotion}");
}

#[test]
fn a_book_tells_what_is_proved_from_what_has_only_held() {
    let scratch = Scratch::new();
    let rules = "variant a extends straigckers\n/// Wrong.\ninvariant no_corner { expect no pieces at h1 }";
    let (rules, book) = (scratch.write("a.rules", rules), scratch.path("a.md"));
    let written = |flags| {
        assert_eq!(run(&format!("book '{rules}' -o '{book}' {flags}")).status, 0);
        read(&book)
    };
    let text = written("");
    assert_eq!(text.matches("for every valid position").count(), 4, "{text}");
    assert!(text.contains("Does not hold"), "{text}");
    let text = written("--no-solver");
    assert!(text.contains("Not proved") && !text.contains("for every valid position"), "{text}");
}

#[test]
fn a_part_of_a_book_does_not_replace_the_whole() {
    let scratch = Scratch::new();
    let (whole, part) = (scratch.path("whole.md"), scratch.path("part.md"));
    let write = |path: &str, flags| run(&format!("book checkers --no-solver -o '{path}' {flags}")).status;
    let id = read("variants/checkers.rulings.yaml")
        .split("id: ")
        .nth(1)
        .unwrap()
        .lines()
        .next()
        .unwrap()
        .to_owned();
    let only = &format!("--only {id}")[..];
    assert_eq!([write(&whole, ""), write(&part, only), write(&part, only)], [0; 3]);
    let before = read(&whole);
    assert_eq!([write(&whole, only), write(&part, "")], [2; 2]);
    assert_eq!(read(&whole), before);
}
