//! A ruling that would test nothing is not written, and does not pass; and none is passed over.

use crate::support::{Scratch, read, run};

fn verified(variant: &str, flags: &str) -> serde_json::Value {
    run(&format!("verify {variant} {flags} --games 0 --positions 0 --no-solver --json")).json()["variants"][0]
        .clone()
}

fn failures(variant: &str, play: &str, illegal: &str) -> String {
    let scratch = Scratch::new();
    let file =
        format!("rulings: [{{ id: a, question: b, play: [{play}], expect: {{ illegal: {illegal} }} }}]");
    verified(variant, &format!("--rulings {}", scratch.write("a.yaml", file)))["rulings"]["failures"]
        .to_string()
}

#[test]
#[ignore = "slow"]
fn a_slip_is_no_ruling() {
    for (variant, play, text, advice) in [
        ("chess", "e4", "Qh5", "write `Qh5: turn`"),
        ("chess", "e4", "Nf3", "it is white's move"),
        ("chess", "e4", "d2d4", "it is white's move"),
        ("chess", "", "Nxf3", "did you mean `Nf3`"),
        ("chess", "", "Qxh5", "would capture nothing"),
        ("chess", "", "e2e4q", "did you mean `e2e4`"),
        ("chess", "", "N@f3", "no piece is ever dropped"),
        ("chess", "", "e3e4", "has no such piece"),
        ("chess", "", "castle", "names no move"),
        ("chess", "", "e2e4@e5", "so many choices"),
        ("checkers", "", "22-18", "it is white's move"),
        ("bughouse", "", "A:e5", "`A:e5: turn`"),
        ("card-chess", "", "pole_vault@Ra1@b9", "`b9` is no square"),
        ("card-chess", "", "pole_vault@Qa1@b3", "`Qa1` is no square, piece"),
    ] {
        let scratch = Scratch::new();
        let path = scratch.path("a.yaml");
        let ran =
            run(&format!("ruling {variant} a --question So? --play '{play}' --move {text} --rulings {path}"));
        assert!(ran.status == 2 && ran.stderr.contains(advice), "{text}: {}", ran.stderr);
        assert!(!std::path::Path::new(&path).exists());
        assert!(failures(variant, play, &format!("\"{text}\"")).contains(advice), "{text}");
    }
    assert!(failures("chess", "e4", "{ Nf3: knight_move }").contains("tests nothing"));
}

#[test]
fn turn_and_reach_can_be_ruled_on() {
    assert_eq!(
        failures(
            "chess",
            "e4",
            "{ Qh5: turn, b8f3: knight_move, e7e4: '', Ng6: '', Qh4: '', O-O: castling }"
        ),
        "[]"
    );
    assert_eq!(failures("chess", "e4, e5, Nf3, Nc6, Bc4", "{ O-O: turn }"), "[]");
    assert_eq!(failures("crazyhouse", "", "[N@f3, K@e4]"), "[]");
    assert!(failures("chess", "", "{ e2e5: turn }").contains("it is illegal by the rule `pawn_move`"));
    let scratch = Scratch::new();
    let path = scratch.path("a.yaml");
    let rule = |id, text| {
        run(&format!("ruling chess {id} --question So? --play e4 --move '{text}' --rulings {path}")).status
    };
    assert_eq!([rule("a", "Nf3: turn"), rule("b", "e5: turn")], [0, 2]);
    assert!(read(&path).contains("illegal: { Nf3: turn }"));
}

const WRONG: &str = "rulings: [{ id: wrong, question: So?, expect: { legal: b1-b2 } }]";

#[test]
fn rulings_are_read_however_their_file_was_saved() {
    for name in ["a.rulings.yml", "a.rulings.yaml.txt", "A.Rulings.YAML", "a.rulings"] {
        let scratch = Scratch::new();
        scratch.write("a.rulings.yaml", "rulings: []");
        scratch.write(name, WRONG);
        assert_eq!(
            verified(&scratch.write("a.rules", "variant a extends straigckers"), "")["rulings"]["failed"],
            1,
            "{name}"
        );
    }
}

#[cfg(unix)]
#[test]
fn a_link_leads_to_the_rulings_snapshots_and_parents_of_its_file() {
    let scratch = Scratch::new();
    let link = |target: &str, name: &str| std::os::unix::fs::symlink(target, scratch.path(name)).unwrap();
    std::fs::create_dir(scratch.path("old")).unwrap();
    scratch.write("old/parent.rules", "variant parent extends straigckers");
    scratch.write("old/real.rules", "variant real extends \"parent.rules\"");
    link("old/real.rules", "middle.rules");
    link("middle.rules", "current.rules");
    let current = scratch.path("current.rules");
    assert_eq!(run(&format!("snapshot {current} --add first")).status, 0);
    assert!(read(&scratch.path("old/real.snapshots.yaml")).contains("first"));
    for name in ["old/real", "middle", "current"] {
        scratch.write(&format!("{name}.rulings.yaml"), WRONG);
    }
    let report = verified(&current, "");
    assert_eq!([&report["rulings"]["failed"], &report["snapshots"]["passed"]], [3, 1]);
    link("gone.yaml", "current.rulings.yml");
    assert_eq!(run(&format!("check {current}")).status, 2);
}

#[test]
fn a_ruling_is_added_after_any_block_of_text() {
    for ending in [
        "answer: |\n      Yes.",
        "answer: >\n      Yes.",
        "answer: |+\n      Yes.\n\n",
        "answer: |\r\n      Yes.",
    ] {
        let scratch = Scratch::new();
        let old =
            format!("rulings:\n  - id: a\n    question: So?\n    expect: {{ legal: e4 }}\n    {ending}");
        let path = scratch.write("a.yaml", &old);
        let ran = run(&format!("ruling chess b --question So? --move d4 --rulings {path}"));
        assert!(ran.status == 0 && read(&path).starts_with(old.trim_end()), "{}", ran.stderr);
    }
}

#[test]
#[ignore = "slow"]
fn a_new_ruling_does_not_take_an_inherited_id() {
    let scratch = Scratch::new();
    let (parent, child) = (scratch.path("parent"), scratch.path("child"));
    assert_eq!(run(&format!("new {parent} --from overlay")).status, 0);
    assert_eq!(run(&format!("new {child} --from {parent}.rules")).status, 0);
    assert!(read(&format!("{child}.rulings.yaml")).contains("id: opening_2"));
    for id in ["opening", "the_array"] {
        let ran = run(&format!("ruling {child}.rules {id} --question So?"));
        assert!(
            ran.status == 2 && ran.stderr.contains(&format!("has a ruling `{id}` already")),
            "{}",
            ran.stderr
        );
    }
    for name in overrule::Variant::bundled() {
        let path = scratch.path(&format!("from-{name}"));
        assert_eq!(
            [format!("new {path} --from {name}"), format!("fmt --check {path}.rules")]
                .map(|it| run(&it).status),
            [0; 2]
        );
    }
}
