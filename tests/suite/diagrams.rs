//! What diagrams show besides the pieces, and which figure each side gets.

use overrule::Variant;

use crate::support::game;

const CAMEL_HILL: &str = "tests/books/camel_hill.rules";
const SIGNED: &str = "4k3/8/8/8/8/8/4P3/3QK3 w - - 0 1 frozen_solid=d1,e2 tired=e2 deep_mud=e2,d4 \
                      wall=e4-f4,e4-e5,a3-b4 hedge=g5-g6";

#[test]
fn a_text_diagram_shows_tags_marks_and_walls_and_reads_back() {
    let signed = game(CAMEL_HILL, SIGNED, "");
    insta::assert_snapshot!(signed.diagram());
    assert_eq!(game(CAMEL_HILL, &signed.diagram(), "").position(), signed.position());
}

#[test]
fn a_key_says_on_which_board_and_reads_back() {
    let rules = "variant a extends no_castling\nboards A, B\nmark mud\nmark wall on edges";
    let variant = Variant::from_text("a.rules", rules).unwrap();
    let board = "4k3/8/8/8/8/8/8/4K3 w - - 0 1";
    let signed = variant.position(&format!("{board} mud=a1 | {board} mud=b2 wall=c3-c4")).unwrap();
    assert!(signed.diagram().contains("¹ mud: A:a1, B:b2\n│ wall: B:c3-c4"), "{}", signed.diagram());
    assert_eq!(variant.position(&signed.diagram()).unwrap().position(), signed.position());
}

#[test]
fn a_picture_names_each_sign_where_it_lies_and_in_its_key() {
    let svg = game(CAMEL_HILL, SIGNED, "").svg();
    for name in ["frozen solid", "tired", "deep mud", "wall", "hedge"] {
        assert!(svg.contains(&format!("<title>{name}</title>")), "{name}");
        assert_eq!(svg.matches(&format!(">{name}</text>")).count(), 1, "{name}");
    }
}

#[test]
fn bookkeeping_is_left_out_but_not_every_fleeting_mark() {
    let opened = game("chess", "start", "e4");
    assert!(!opened.diagram().contains('¹') && !opened.svg().contains("</title><rect x"));
    let rules = "variant a extends chess\nmark trail fleeting\n\
                 /// So.\nrule trails house { when a piece moves { put trail on origin } }";
    let mut trailing = Variant::from_text("a.rules", rules).unwrap().start();
    trailing.play("e4").unwrap();
    assert!(trailing.diagram().contains("\n¹ trail: e2\n\n"), "{}", trailing.diagram());
}

#[test]
fn each_side_has_its_own_figure() {
    let symbol = |svg: &str, sort: usize| {
        svg.split(&format!("<g id=\"s{sort}\">")).nth(1).unwrap().split("</g>").next().unwrap().to_owned()
    };
    let svg = game("tests/books/menagerie.rules", "start", "").svg();
    let has = |sort| ['帥', '將'].map(|figure| symbol(&svg, sort).contains(figure));
    assert_eq!([has(0), has(1)], [[true, false], [false, true]]);
    // A hollow figure would let the square show through, so both kings are solid, in their own colours.
    let svg = game("chess", "start", "").svg();
    assert!(symbol(&svg, 0).contains('♚') && symbol(&svg, 1).contains('♚'));
    assert_ne!(symbol(&svg, 0), symbol(&svg, 1));
}

#[test]
fn hexagons_are_staggered_in_text_and_read_back() {
    for (name, moves) in [("glinski", ""), ("overlay-hexagonal", "f4-f5"), ("tests/variants/star.rules", "")]
    {
        let game = game(name, "start", moves);
        let pieces = |position: String| position.split(' ').next().unwrap().to_owned();
        let read = Variant::load(name).unwrap().position(&game.diagram()).unwrap();
        assert_eq!(pieces(read.position()), pieces(game.position()), "{name}");
    }
    insta::assert_snapshot!(game("glinski", "start", "").diagram());
}

#[test]
fn a_picture_of_hexagons_has_three_shades_and_the_games_own_labels() {
    let svg = game("glinski", "start", "").svg();
    let cells = |colour: &str| {
        let before = svg.split(&format!("\" fill=\"{colour}\"")).next().unwrap();
        before.rsplit('"').next().unwrap().matches('z').count()
    };
    assert_eq!(["#f3e9d7", "#dfccb0", "#c9ae88"].map(cells), [30, 31, 30]);
    let count = |label: &str| svg.matches(&format!(">{label}</text>")).count();
    assert_eq!(["i", "j", "l", "1", "7", "11"].map(count), [1, 0, 1, 1, 1, 1]);
}

#[test]
fn every_piece_of_a_tower_can_be_read() {
    let towers = game("lasca", "{dCCcCDc}6/7/7/7/7/7/{CcD}6 w", "");
    assert!(towers.diagram().contains("{CcD}"), "{}", towers.diagram());
    let svg = towers.svg();
    assert!(svg.contains(">from the top: dCCcCDc</text>"), "{svg}");
    assert_eq!(svg.matches("rx=\"3\"").count(), 10);
}

#[test]
fn a_diagram_names_those_who_have_dropped_out() {
    let game = game("tests/variants/star.rules", "white: Me1; black: Me2 Me3 Mf1 Mg1", "drop_out");
    assert!(game.diagram().contains("\ndropped out: white\n") && game.svg().contains(">dropped out: white<"));
}
