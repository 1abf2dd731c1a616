//! Writing rulings: positions as people give them, the `ruling` command, and a club's own file.

use overrule::Variant;

use crate::support::{Scratch, game, read, run};

#[test]
fn what_show_prints_reads_back_with_or_without_its_position_line() {
    for (variant, moves) in
        [("overlay", "g3 f6->e5 c3-d4"), ("crazyhouse", "e4 d5 exd5"), ("overlayhouse", "A:g3 B:b3")]
    {
        let (played, printed) =
            (game(variant, "start", moves), run(&format!("show {variant} --play '{moves}'")).stdout);
        assert_eq!(game(variant, &printed, "").position(), played.position());
        let pieces = |position: String| position.split(' ').next().unwrap().to_owned();
        if variant != "overlayhouse" {
            assert_eq!(pieces(game(variant, &played.diagram(), "").position()), pieces(played.position()));
        }
    }
}

#[test]
fn positions_as_grids_and_lists() {
    let empty = ". . . . . . . .\n".repeat(6);
    let framed = |cells: &str| {
        format!(
            "+---+---+\n|{}|\n",
            cells.chars().map(|cell| format!(" {cell} ")).collect::<Vec<_>>().join("|")
        )
    };
    let forms = [
        format!(". . . . k . . .\n{empty}. . . . K . . R\nblack to move\nmay_castle K"),
        format!("· · · · ♚ · · ·\n{empty}· · · · ♔ · · ♖\n  a b c d e f g h\nto move: Black\nmay_castle: K"),
        format!(
            "{}{}{}Black to play, may_castle K",
            framed("    k   "),
            framed("        ").repeat(6),
            framed("    K  R")
        ),
        "white: Ke1 Rh1; black: Ke8; black to move; may_castle K".to_owned(),
        "White king on e1 and rook h1.\nBlack ♚e8.\nBlack to move. may_castle K".to_owned(),
    ];
    for form in forms {
        assert_eq!(game("chess", &form, "").position(), "4k3/8/8/8/8/8/8/4K2R b K - 0 1", "{form}");
    }
}

#[test]
fn a_ruling_may_hold_a_diagram() {
    let scratch = Scratch::new();
    let diagram =
        game("overlay", "white: Kh1 Nc3 Cc3; black: Ka8 men d4 h8", "").diagram().replace('\n', "\n      ");
    let file = scratch.write("club.yaml", format!("rulings:\n  - id: a\n    question: b\n    position: |2\n      {diagram}\n    expect: {{ moves: c3xe5 }}\n"));
    let verified = run(&format!("verify overlay --rulings '{file}' --games 0 --positions 0 --json")).json();
    let own = Variant::load("overlay").unwrap().check_rulings(&[]).unwrap();
    assert_eq!(verified["variants"][0]["rulings"]["passed"], own + 1, "{verified}");
}

#[test]
#[ignore = "slow"]
fn a_club_records_a_ruling_and_supersedes_it() {
    let scratch = Scratch::new();
    let file = scratch.write("club.yaml", "# The Tuesday club.\nrulings:\n  - id: tea   # important\n    question: Who pours?\n    conduct: yes\n# The end.\n");
    let record = |flags: &str| {
        run(&format!("ruling overlay --rulings '{file}' --by 'the chair' --date 2026-01-06 {flags}"))
    };
    let line = "--position 'white: Kh1 Cc3; black: Ka8 Cd4 Cf6 Ch8'";
    assert_eq!(record(&format!("halt --question 'Stop: at e5?' {line} --move c3xe5 --move Kg1")).status, 0);
    assert_eq!(record("halt --question again").status, 2);
    assert_eq!(record(&format!("may_halt --question '- and \"now\" #2?' {line} --play c3xe5 --set chain=optional --supersedes halt")).status, 0);
    insta::assert_snapshot!(read(&file));

    let overlay = Variant::load("overlay").unwrap();
    assert_eq!(
        overlay.check_rulings(&[file.clone().into()]).unwrap(),
        overlay.check_rulings(&[]).unwrap() + 1
    );
    let book = scratch.path("club.md");
    assert_eq!(run(&format!("book overlay --rulings '{file}' -o '{book}'")).status, 0);
    assert!(
        ["Stop: at e5? (superseded, house)", "Who pours?", "Ruled: the chair, 2026-01-06"]
            .iter()
            .all(|text| read(&book).contains(text))
    );
}

#[test]
fn every_value_of_an_option_has_a_ruling_where_it_is_declared() {
    for (name, options) in [("overlay", 0..5), ("straigckers", 0..1), ("overlayhouse", 5..6)] {
        let (variant, rulings) =
            (Variant::load(name).unwrap(), read(&format!("variants/{name}.rulings.yaml")));
        for option in &variant.options()[options] {
            for value in option.values.iter().filter(|value| **value != option.default) {
                assert!(
                    rulings.contains(&format!("{{ {}: {value} }}", option.name)),
                    "{name}: {}={value}",
                    option.name
                );
            }
        }
    }
}

#[test]
fn any_deal_of_any_edition_is_a_start() {
    let scratch = crate::support::Scratch::new();
    let rules =
        scratch.write("a.rules", "variant a extends card-chess\ninvariant lived reachable { expect true }");
    let ruling = "rulings:\n  - { id: dealt, question: Is it so?, position: start edition=2 seed=7, expect: { holds: lived } }";
    scratch.write("a.rulings.yaml", ruling);
    let checked = crate::support::run(&format!("book {rules} --only dealt -o {}", scratch.path("a.md")));
    assert_eq!(checked.status, 0, "{}{}", checked.stdout, checked.stderr);
}

#[test]
fn inherited_rulings_hold_when_the_other_side_moves_first() {
    let scratch = Scratch::new();
    let rules = scratch.write("second.rules", "variant second extends chess\nfirst black\n");
    let mut settings = overrule::Settings::default();
    (settings.games, settings.positions) = (Some(0), Some(0));
    let report = Variant::load(&rules).unwrap().verify(&settings).unwrap();
    assert!(report.rulings.passed > 0 && report.rulings.failed == 0, "{report}");
}
