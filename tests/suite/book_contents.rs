//! What a rulebook says of an offshoot, of its cards and of its pieces.

use overrule::{Format, Variant};

use crate::support::Scratch;

fn book(variant: &Variant) -> String {
    let book = variant.book(&[], None).unwrap();
    book.unwrap_or_else(|failures| panic!("{failures:?}")).render(Format::Markdown)
}

fn book_of(rules: &str) -> String {
    book(&Variant::from_text("a.rules", rules).unwrap())
}

/// From one heading up to another.
fn between<'a>(book: &'a str, first: &str, next: &str) -> &'a str {
    let rest = &book[book.find(first).unwrap_or_else(|| panic!("no {first} in\n{book}"))..];
    &rest[..rest[1..].find(next).map_or(rest.len(), |end| end + 1)]
}

#[test]
fn an_offshoot_leads_with_what_differs() {
    let book = book(&Variant::load("tests/books/camel_hill.rules").unwrap());
    insta::assert_snapshot!(between(&book, "# Camel Hill", "## The other pieces"));
    assert!(book.lines().filter(|line| line.starts_with('#')).all(|line| !line.contains('_')));
    assert_eq!(book.matches("### Hill (").count(), 1);
}

#[test]
fn every_piece_is_drawn_where_it_can_stand_with_its_captures() {
    let book = book(&Variant::load("tests/books/menagerie.rules").unwrap());
    insta::assert_snapshot!(between(&book, "## Pieces", "## Rules"));
}

#[test]
fn a_piece_that_is_only_placed_is_shown_capturing() {
    let book = book_of(
        "variant a board 4 x 4 players red \"r\" facing north, blue \"b\" facing south\n\
         layer stones piece stone \"S\" with no move { draw }\n/// So.\nrule placing house {\n\
         action put { mover chooses square spot in empty { place stone at spot\n\
         remove enemy at shift(spot, north) } } }",
    );
    assert!(between(&book, "### Stone", "## Rules").contains(", it takes the "), "{book}");
}

#[test]
fn a_piece_that_waits_for_a_later_phase_is_shown_moving() {
    let book = book_of(
        "variant a board 5 x 5 players red \"r\" facing north, blue \"b\" facing south\n\
         layer stones piece stone \"S\" counter turns = 0 with no move { draw }\n/// So.\nrule playing house {\n\
         action put if turns < 4 { mover chooses square spot in empty { place stone at spot } add 1 to turns }\n\
         stone moves: if turns == 4, step orthogonal to empty }",
    );
    let stone = between(&book, "### Stone", "## Rules");
    assert!(stone.contains("Playing: it goes from") && stone.matches('•').count() > 1, "{book}");
}

#[test]
fn only_the_cards_in_the_deck_are_printed() {
    let book = book_of("variant a extends card-chess\ndeck: cold_feet, cold_feet, keyhole");
    assert!(between(&book, "### Cold Feet (changed)", "###").contains("- Copies: 2"), "{book}");
    assert!(between(&book, "## The other cards", "## Options").contains("### Keyhole"), "{book}");
    assert!(!book.contains("### Pole Vault") && !book.contains("pole_vault@"), "{book}");
    assert!(between(&book, "not in the deck", "## ").contains("Pole Vault"), "{book}");
}

#[test]
fn a_change_outside_any_rule_is_told() {
    let book = book_of(
        "variant a extends gardner\ndraw clock 300\n\
         /// A chessman may also end on nothing.\nreplace path arrive = capture | on empty",
    );
    let differing = between(&book, "## Rules that differ", "## Set-up");
    assert!(differing.contains("### Arrive (changed)") && differing.contains("after 300 turns"), "{book}");
    assert!(book_of("variant a extends gardner").contains("is played just like Gardner"));
}

#[test]
fn a_parent_is_the_nearest_ancestor_that_is_a_game() {
    let scratch = Scratch::new();
    let rule = |name| format!("/// So.\nrule {name} house {{ draw if count(pieces) > 99 }}");
    scratch.write("game.rules", format!("variant game \"Mine\" extends gardner\n{}", rule("older")));
    scratch.write("frame.rules", "variant frame\n/// So.\nrule borrowed house { draw if false }");
    let rules = format!("variant a extends \"game.rules\", \"frame.rules\"\n{}", rule("newer"));
    let book = book(&Variant::load(&scratch.write("a.rules", rules)).unwrap());
    assert!(book.contains("built on Mine."), "{book}");
    let marked = ["### Newer (new, house)", "### Borrowed (new, house)", "### Older (house)"];
    assert!(marked.iter().all(|heading| book.contains(heading)), "{book}");
}

#[test]
fn pieces_on_hexagons_are_drawn_with_all_their_directions() {
    let book = book_of(
        "variant a board hexagon 3 players red \"r\" facing north, blue \"b\" facing southeast\n\
         layer stones piece frog \"F\" piece rock \"*\" neutral start stones \"f/3/2*2/5/2F2\"\n\
         with no move { draw }\n/// So.\nrule going house {\n\
         frog moves: step diagonal to empty | step orthogonal to enemy, step onward to empty }",
    );
    assert!(book.contains("Red faces north and Blue faces southeast."), "{book}");
    insta::assert_snapshot!(between(&book, "## Pieces", "## Rules"));
}

#[test]
fn a_piece_that_can_be_promoted_is_drawn_so_too() {
    let book = book_of(
        "variant a board 5 x 5 players red \"r\" facing north, blue \"b\" facing south\n\
         layer men piece pawn \"P\" piece king \"K\" tag promoted written \"+\" start men \"kp3/5/5/5/KP3\"\n\
         with no move { draw }\n/// So.\nrule going house { (pawn or king) moves: step forward to empty\n\
         promoted moves: step sideways to empty\n\
         when pawn arrives if destination in rank(4) { put promoted on piece } }",
    );
    assert_eq!(book.matches(", promoted: its moves.").count(), 1, "{book}");
    assert!(between(&book, "### Pawn", "### King").contains("•  +P •"), "{book}");
}

#[test]
fn a_shuffled_start_is_not_told_square_by_square() {
    let book = book_of("variant a extends no_castling\nstart shuffled rank(1) alike so that true");
    let set_up = between(&book, "## Set-up", "\n## ");
    assert!(set_up.contains("The start is shuffled") && !set_up.contains("in place of"), "{set_up}");
}
