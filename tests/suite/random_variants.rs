//! Well-typed variants that nobody wrote, on which the two evaluators must agree.

use overrule::Variant;
use proptest::{prelude::*, sample::Index, test_runner::TestRunner};

use crate::evaluators::{play_in_both, seeded};

/// Each `<name>` stands for one of that name's forms. The first form has no part that can grow.
const FORMS: &[(&str, &[&str])] = &[
    (
        "board",
        &[
            "5 x 5",
            "5 x 5 wrapping files",
            "5 x 5 without c3",
            "5 x 5 without a1",
            "5 x 5 wrapping files and ranks",
            "5 x 5 of hexagons",
            "5 x 5  towers of crew up to 100",
        ],
    ),
    ("kind", &["chief", "scout", "guard"]),
    ("player", &["mover", "opponent(mover)", "red", "blue"]),
    (
        "ways",
        &[
            "orthogonal",
            "diagonal",
            "forward",
            "sideways",
            "forward_diagonal",
            "leap(2, 1)",
            "north",
            "(<ways> or <ways>)",
        ],
    ),
    (
        "pieces",
        &[
            "friend",
            "enemy",
            "<kind>",
            "tired",
            "raft",
            "neutral",
            "<kind> of <player>",
            "(<pieces> at <squares>)",
            "(<pieces> except <pieces>)",
        ],
    ),
    (
        "squares",
        &[
            "light",
            "empty",
            "occupied",
            "rank(2)",
            "last_rank",
            "burnt",
            "<pieces>",
            "shift(<squares>, <ways>)",
            "ray(<squares>, <ways>)",
            "group(<squares>, <ways>, <area>)",
            "(not <area>)",
            "(<area> or <area>)",
            "(<area> and <area>)",
        ],
    ),
    ("area", &["dark", "(squares and <squares>)"]),
    (
        "number",
        &[
            "2",
            "score(<player>)",
            "clock",
            "buried(<pieces>)",
            "count(<squares>)",
            "(<number> - <number>)",
            "(if <truth> then 1 else 3)",
            "(sum term<unique> in [1, <number>]: term<same>)",
        ],
    ),
    (
        "truth",
        &[
            "(some burnt)",
            "(no <squares>)",
            "(<number> > <number>)",
            "(<area> in <area>)",
            "(<truth> and <truth>)",
            "(<truth> or not <truth>)",
            "recall earlier { <truth> }",
            "(any spot<unique> in <area>: some <pieces> at shift(spot<same>, <ways>))",
        ],
    ),
    ("end", &["(on empty | capture)", "on empty", "capture"]),
    (
        "path",
        &[
            "step <ways>, <end>",
            "slide <ways>, <end>",
            "step <ways> to <squares>, step onward, <end>",
            "slide <ways> to occupied, slide onward, <end>",
            "if <truth>, step <ways>, <end>",
            "step <ways>, maybe (step <ways>), <end>",
            "repeat (step <ways> to empty)",
            "repeat (step diagonal, capture, step onward to empty, land) while possible",
            "repeat (repeat (step <ways> to empty)) while possible, land",
            "repeat (step east to empty, repeat (step north to empty) while possible) while possible, land",
            "step <ways>, capture, land, slide <ways> to empty",
            "step <ways> to empty, slide onward turning 180, step onward, unless here is origin, <end>",
            "if piece is <pieces>, step <ways>, <end>",
            "step <ways> to empty, while possible (step <ways> to empty, step onward turning 180 to empty)",
            "step diagonal, capture, while possible (step onward to empty, land, step diagonal, capture), step onward to empty",
            "repeat (if piece is not chief, step <ways> to empty, (on dark, becomes chief | on not dark)), land",
            "step <ways> to empty, step onward turning 90, <end>",
            "slide <ways> through <area>, on <area>, <end>",
            "if origin in <area>, slide <ways>, if here in <area>, <end>",
            "<path> | <path>",
        ],
    ),
    (
        "effect",
        &[
            "reset clock",
            "add 1 to score(<player>)",
            "put burnt on <area>",
            "clear burnt",
            "put tired on crew at destination",
            "clear tired",
            "crew at destination becomes stray",
            "mover chooses reply<unique> in yes | no { if reply<same> is yes { add 1 to score(mover) } }",
            "remember earlier",
            "only if <truth>",
            "swap crew at destination with crew at b3",
            "capture (scout at shift(destination, <ways>))",
            "remove (guard at shift(destination, <ways>))",
            "crew at destination becomes <kind>",
            "mover chooses kind new<unique> in scout or guard { crew at destination becomes new<same> }",
            "if no raft at destination { move raft at origin to destination }",
            "if <truth> { <effect> } else { <effect> }",
        ],
    ),
    (
        "touched",
        &[
            "move.destination",
            "move.origin",
            "(squares and move.piece)",
            "(squares and move.captured)",
            "(squares and move.moved)",
            "shift(<touched>, <ways>)",
            "ray(<touched>, <ways>)",
            "(<touched> or <touched>)",
        ],
    ),
    (
        "attack",
        &[
            "(enemy attacks chief of mover)",
            "(<pieces> attacks <squares>)",
            "(enemy attacks <pieces> of mover)",
            "(friend attacks chief of opponent(mover))",
            "(any royal<unique> in <kind> of mover: enemy attacks royal<same>)",
            "(any foe<unique> in enemy: foe<same> attacks chief of mover)",
            "(<attack> or <attack>)",
            "(<attack> and <truth>)",
        ],
    ),
    (
        "test",
        &[
            "move.destination in <area>",
            "some move.captured",
            "move.piece is <kind>",
            "move is second",
            "after move { <truth> }",
            "after move { crew of opponent(mover) attacks chief of mover }",
            "(<test> and <truth>)",
            "(<test> or not <test>)",
            "(<test> and <test>)",
            "(some (<touched> and <area>))",
            "(<touched> in <area>)",
            "(count(<touched>) > 1)",
            "(any spot<unique> in <touched>: some <pieces> at shift(spot<same>, <ways>))",
            "after move { <attack> }",
            "after move { some <pieces> at <touched> }",
            "after move { <pieces> in <area> }",
            "after move { pocket(scout) == 1 }",
            "after move { any line<unique> in lines(north): count(<pieces> at line<same>) > 1 }",
            "after move { count(<squares>) > 3 or not count(<pieces>) >= 2 }",
            "(any spot<unique> in (squares and chief of mover): after move { enemy attacks spot<same> })",
            "after move { any reply<unique> in candidates(opponent(mover)): some (reply<same>.captured and <pieces>) }",
        ],
    ),
    (
        "clause",
        &[
            "forbid move if after move { crew of opponent(mover) attacks chief of mover }",
            "forbid move if <test>",
            "forbid move if <test>  forbid move if after move { <attack> }",
            "forbid move if after move { <attack> }",
            "when <kind> moves if origin in <area> or piece is tired { <effect> }",
            "when <kind> is captured { <effect> }",
            "when a move ends if <truth> { put burnt on <area> }",
            "must move so that <test>",
            "must second",
            "must maximize count(move.captured)",
            "when <kind> moves if <truth> { <effect> }",
            "never capture <kind> at <area>",
            "never move <kind> at <area>",
            "never step if here in burnt",
            "<kind> moves: <path> then { <effect> }",
            "<player> wins if (<truth> and clock > 9)",
            "<kind> drops on <area>",
            "action put<unique> { mover chooses square spot in (not crew and <area>) { place <kind> at spot } }",
            "action back<unique> { capture guard at <area>  restore earlier  capture scout at <area> }",
            "forbid move if suppose { remove guard at <area> } { <truth> }",
            "raft moves: step <ways> to empty",
            "stray moves: <path>",
            "(guard and tired) moves: step <ways>, <end>",
            "blue drops out if (<truth> and clock > 9)",
        ],
    ),
];

const FRAME: &str = r#"variant random
board <board>
players red "r" facing north, blue "b" facing south
layer crew
layer rafts
piece chief "C" on crew
piece scout "S" on crew
piece guard "G" on crew
piece stray "X" neutral on crew
piece raft "R" on rafts
pockets hold chief, scout, guard
start crew "sgcgs/1g1g1/4X/SG1G1/1GCGS[CSGcsg]"
memory earlier
start rafts "5/r2r1/5/1R2R/5"
tag tired on crew
mark burnt
counter score per player = 0
/// So.
rule moving house { chief moves: <path>  scout moves: <path>  guard moves as second: <path>  with no move { mover loses } }
/// So.
rule one house { <clause> }
/// So.
rule two house after one { <clause> }
/// So.
rule three house after one, two { <clause> }
"#;

/// Once the picks have run out, every name takes its first form.
fn expand(text: &str, picks: &mut std::slice::Iter<Index>) -> String {
    let unique = format!("_{}", picks.len());
    let text = text.replace("<unique>", &unique).replace("<same>", &unique);
    let mut parts = text.split('<');
    let first = parts.next().unwrap().to_owned();
    parts.fold(first, |done, part| {
        let (name, rest) = part.split_once('>').unwrap();
        let forms = FORMS.iter().find(|(own, _)| *own == name).unwrap().1;
        let form = picks.next().map_or(forms[0], |pick| forms[pick.index(forms.len())]);
        done + &expand(form, picks) + rest
    })
}

/// Runs `test` on the text of made-up variants, each with some random picks of its own.
pub fn with_random_variants(cases: u32, test: impl Fn(&str, &[Index]) -> Result<(), TestCaseError>) {
    let (picks, cases) = (
        || prop::collection::vec(any::<Index>(), 30..60),
        std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap()),
    );
    let outcome = TestRunner::new(seeded(cases)).run(&(picks(), picks()), |(forms, moves)| {
        let text = expand(FRAME, &mut forms.iter());
        test(&text, &moves).map_err(|failure| TestCaseError::fail(format!("{failure}\n{text}")))
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}

#[test]
#[ignore = "slow"]
fn the_evaluators_agree() {
    with_random_variants(200, |text, picks| {
        play_in_both(&Variant::from_text("random.rules", text).unwrap(), picks)
    });
}
