//! Each reason for which a ruling is not run is said in plain words, with the right thing underlined.

use overrule::{Report, Variant};

use crate::support::{Scratch, games, program};

const PARENT: &str = "variant parent\nboard 4 x 4\nplayers red \"r\" facing north, blue \"b\" facing south\n\
    layer army\npiece horse \"H\"\npiece tower \"T\"\nstart army \"h2t/4/4/T2H\"\n\
    option pace: slow | quick house\n\
    /// So.\nrule trot house { horse moves: step orthogonal to empty }\n\
    /// So.\nrule stuck house { with no move { mover loses } }\n";
const RULINGS: &str = "rulings:
  - { id: at_start, question: So?, expect: { legal: d1d2 } }
  - { id: in_fen, question: So?, position: h3/1t2/4/3H r, expect: { legal: d1d2 } }
  - { id: in_list, question: So?, position: 'red: Hd1 Tb2; blue: Ha4', expect: { legal: d1d2 } }
  - { id: hurried, question: So?, options: { pace: quick }, position: h3/4/4/3H r, expect: { legal: d1d2 } }
  - { id: old, question: So?, superseded_by: hurried, expect: { legal: a1a4 } }
  - { id: tea, question: Who pours?, conduct: true }
";
const NO_TOWER: &str = "remove piece tower\nstart army \"h3/4/4/3H\"";

fn family(lines: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("parent.rules", PARENT);
    scratch.write("parent.rulings.yaml", RULINGS);
    scratch.write("child.rules", format!("variant child extends \"parent.rules\"\n{lines}\n"));
    scratch
}

fn verified(scratch: &Scratch) -> Report {
    Variant::load(&scratch.path("child.rules")).unwrap().verify(&games(1)).unwrap()
}

fn printed(scratch: &Scratch, flags: &[&str]) -> String {
    let mut command = program();
    command.args(["verify", "child.rules", "--games", "1", "--positions", "0", "--no-solver"]).args(flags);
    String::from_utf8(command.current_dir(scratch.path("")).output().unwrap().stdout).unwrap()
}

/// What each line of `^` stands under.
fn underlined(text: &str) -> Vec<String> {
    let lines: Vec<_> = text.lines().collect();
    let marked = |pair: &[&str]| {
        let marked = pair[0].chars().zip(pair[1].chars()).filter(|&(_, mark)| mark == '^');
        pair[1].contains('^').then(|| marked.map(|(sign, _)| sign).collect())
    };
    lines.windows(2).filter_map(marked).collect()
}

#[test]
fn each_reason_names_what_is_missing_and_underlines_it() {
    let cases: [(&str, &str, &str, &[&str]); 9] = [
        (NO_TOWER, "in_fen", "child has no tower, so a position with one", &["T", "t", "Tb2", "tower"]),
        (
            "replace piece tower \"R\"\nstart army \"h3/4/4/3H\"",
            "at_start",
            "child writes the tower as R and not as T",
            &["T", "t", "Tb2", "tower"],
        ),
        ("remove option pace", "hurried", "child has no option `pace`", &["pace", "pace"]),
        (
            "replace option pace: slow | still house",
            "hurried",
            "`pace` has no value `quick`",
            &["quick", "pace"],
        ),
        (
            "board 4 x 5\nstart army \"h3/4/4/4/3H\"",
            "in_fen",
            "of 4 x 4, and child has a board of 4 x 5",
            &["board 4 x 5"],
        ),
        ("board 4 x 4 without b2", "in_fen", "child has a hole on b2", &["board 4 x 4 without b2"]),
        ("board 4 x 4 wrapping files", "in_fen", "whose files wrap round", &["board 4 x 4 wrapping files"]),
        ("boards A, B", "in_fen", "parent has 1 board, and child has 2 boards", &["boards A, B"]),
        ("layer sky\npiece bird \"B\" on sky", "in_fen", "child has the layers `army` and `sky`", &["sky"]),
    ];
    for (lines, id, reason, marks) in cases {
        let report = verified(&family(lines));
        let skipped = report.skipped.iter().find(|skipped| skipped.id == id).unwrap();
        assert!(skipped.does_not_fit && skipped.reason.contains(reason), "{}", skipped.reason);
        assert_eq!(report.rulings.failed, 0, "{report}");
        assert_eq!(underlined(&format!("{report:#}")), marks, "{report:#}");
    }
}

#[test]
fn the_report_says_which_rulings_are_skipped_and_what_to_do() {
    let scratch = family(NO_TOWER);
    let told = |flags| {
        let text = printed(&scratch, flags);
        text[text.find("skipped").and_then(|at| text[..at].rfind('\n')).unwrap()..]
            .split("\n\n")
            .next()
            .unwrap()
            .to_owned()
    };
    let (short, verbose) = (told(&[]), told(&["--verbose"]));
    scratch.write("child.rulings.yaml", "overrules:\n  parent: it has towers");
    insta::assert_snapshot!([short, verbose, told(&[])].join("\n\n"));
}

#[test]
fn a_ruling_on_a_card_that_is_gone_is_skipped_and_the_others_are_run() {
    let rules = "variant a extends card-chess\nremove card elbow";
    let report = Variant::from_text("a.rules", rules).unwrap().verify(&games(0)).unwrap();
    let misfits: Vec<_> = report.skipped.iter().filter(|skipped| skipped.does_not_fit).collect();
    assert!(!misfits.is_empty() && misfits.iter().all(|it| it.reason.contains("has no card `elbow`")));
    assert!(report.rulings.passed > 0 && report.rulings.failed == 0, "{report}");
    assert_eq!(underlined(&report.to_string()), ["elbow", "elbow"]);
}

#[test]
fn a_ruling_whose_move_names_a_piece_that_is_gone_is_skipped() {
    let rules = "variant a extends chess\nremove piece queen\nremove rule queen_move, promotion\n\
                 start chessmen \"4k3/pppppppp/8/8/8/8/PPPPPPPP/4K3\"";
    let report = Variant::from_text("a.rules", rules).unwrap().verify(&games(0)).unwrap();
    let skipped = report.skipped.iter().find(|skipped| skipped.id == "promotion_is_a_choice").unwrap();
    assert_eq!(skipped.reason, "a has no queen, so a move that names one cannot be made");
    assert!(underlined(&report.to_string()).contains(&"e7e8q".to_owned()), "{report}");
}

#[test]
fn what_an_ancestor_did_away_with_takes_one_line() {
    let report = Variant::from_text("a.rules", "variant a extends capablanca").unwrap().verify(&games(0));
    let text = report.unwrap().to_string();
    assert!(text.contains("rulings of chess, because") && !text.contains(['^', '`']), "{text}");
}

#[test]
fn a_ruling_on_an_amendment_is_listed() {
    let report =
        Variant::from_text("a.rules", "variant a extends checkers").unwrap().verify(&games(0)).unwrap();
    assert!(
        report.skipped.iter().any(|it| !it.does_not_fit && it.reason.contains("amendment `forty_moves`"))
    );
}

#[test]
fn a_ruling_that_the_rules_turn_down_fails_and_is_underlined_in_its_file() {
    for (ruling, marks) in [
        ("play: d1d2 a4a1, expect: { legal: d2d3 }", "a4a1"),
        ("position: h3/1x2/4/3H r, expect: { legal: d1d2 }", "x"),
    ] {
        let scratch = family("");
        scratch.write("child.rulings.yaml", format!("rulings:\n  - {{ id: own, question: So?, {ruling} }}"));
        let text = printed(&scratch, &[]);
        assert!(text.starts_with("child: FAILED") && text.contains("child.rulings.yaml:2 | "), "{text}");
        assert_eq!(underlined(&text), [marks], "{text}");
    }
}
