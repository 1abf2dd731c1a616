//! What `verify` tells people: the verdict and what to mend first, and no more certainty than it has.

use overrule::{Report, Settings, Variant};

use crate::support::{chess_with, games, run};

const TROT: &str = "variant trot\nboard 4 x 4\nplayers red \"r\" facing north, blue \"b\" facing south\n\
                    layer horses\npiece horse \"H\"\nstart horses \"h3/4/4/3H\"\n\
                    /// So.\nrule trot house { horse moves: step orthogonal to empty }\n";
const STUCK: &str = "/// So.\nrule stuck house { with no move { mover loses } }\n";

fn verified(rules: &str, settings: &Settings) -> Report {
    Variant::from_text("a.rules", rules).unwrap().verify(settings).unwrap()
}

/// Without the breaks that wrapping makes.
fn flat(text: impl ToString) -> String {
    text.to_string().split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_failure_comes_first_with_what_where_and_how() {
    let rules = chess_with(
        "/// No knight leaves the board unless it is captured.\n\
         invariant knights_stay for each move { given no move.captured  expect after move { count(knight) } == count(knight) }",
        "when knight moves { remove knight at destination at h3 }  forbid move if move is castle",
    );
    let mut settings = games(2);
    settings.positions = Some(0);
    insta::assert_snapshot!(verified(&rules, &settings));
}

#[test]
fn every_kind_of_failure_has_a_place_and_a_way_to_mend_it() {
    let cards = "zone pile hidden  zone hand per player private  deal to pile  window turn_of for mover if card in hand(you) { }\n\
                 /// So.\ncard dud \"Dud\" costs 1 { play turn_of if clock < 0 { reset clock } }";
    let cases = [
        (
            format!("{TROT}{}", STUCK.replace("loses", "loses if some friend")),
            "no_move_has_a_result fails",
            "a.rules:10",
            "`with no move { draw }`",
        ),
        (
            chess_with("", "action z { place queen at a1 }"),
            "rules_run_cleanly fails",
            "a.rules:4",
            "test first that the square is free",
        ),
        (
            "variant a extends chess\nremove rule promotion".to_owned(),
            "promotion_is_a_choice fails",
            "chess.rulings.yaml:",
            "overrules: promotion_is_a_choice:",
        ),
        (
            format!(
                "{TROT}{STUCK}invariant fair {{ expect symmetry flipping ranks }}\n/// So.\nrule gallop house {{ horse moves: step north, step north to empty }}"
            ),
            "fair fails",
            "a.rules:11",
            "a direction such as `north`",
        ),
        (
            format!("{TROT}{STUCK}invariant odd {{ given count(horse) < 0  expect true }}"),
            "odd was never tested",
            "a.rules:11",
            "write `rare`",
        ),
        (
            chess_with(cards, "when a move ends { deal 1 from pile to hand(mover) }"),
            "dud was never played",
            "a.rules:4",
            "the condition after its `play`",
        ),
    ];
    for (rules, what, place, advice) in cases {
        let text = flat(verified(&rules, &games(8)));
        let (verdict, first) = text.split_once(" to mend").unwrap();
        let first = [" 2. the ", " warning, ", "What was tested"]
            .iter()
            .fold(first, |text, end| text.split(end).next().unwrap());
        let (heading, rest) = first.split_once(" what: ").unwrap();
        let (whereabouts, how) = rest.split_once(" where: ").unwrap().1.split_once(" how: ").unwrap();
        assert!(verdict.contains(": FAILED") && heading.contains(what), "{text}");
        assert!(whereabouts.contains(place) && how.contains(advice), "{text}");
    }
}

#[test]
fn the_short_report_claims_no_more_than_was_shown() {
    let further = "invariant seldom rare { given count(horse) < 0  expect true }\ninvariant sound { expect count(horse) >= 0 }\n\
                   /// So.\nrule idle house { forbid move if count(horse) < 0 }\nsituation absent { count(horse) < 0 }";
    let rules = format!("{TROT}{STUCK}{further}");
    let mut settings = games(0);
    settings.positions = Some(640);
    let text = flat(verified(&rules, &settings));
    assert!(text.starts_with("trot: ok") && !text.contains("proved"), "{text}");
    for words in [
        "rulings: none was run",
        "invariants: 1 held in the cases tried, which is no proof; 1 never tested",
        "That is very little",
        "to which they apply: seldom",
        "never seen to make a difference: idle (a.rules:14) situations",
        "never came up: absent",
    ] {
        assert!(text.contains(words), "{words}\n{text}");
    }
    settings.skips_solver = false;
    assert!(
        flat(verified(&rules, &settings)).contains("invariants: 1 proved for every valid position; 1 never")
    );
}

#[test]
fn the_tables_are_for_verbose_and_json_is_the_same() {
    let printed =
        |flags| run(&format!("verify checkers --games 2 --positions 100 --no-solver {flags}")).stdout;
    let (short, verbose) = (printed(""), printed("--verbose"));
    assert!(short.lines().count() < 16 && !short.contains("The counts"), "{short}");
    assert!(
        verbose.contains("held      evaluators_agree") && verbose.contains("each rule made a difference")
    );
    assert_eq!(printed("--json"), printed("--json --verbose"));
}
