//! What is kept for later runs: saved counterexamples and snapshots.

use std::fs;

use crate::support::{Scratch, read, run};

const BROKEN: &str = "variant lax extends checkers\nremove rule forced_jump\n";
const RULINGS: &str = "# Ours.\r\noverrules:\r\n  checkers: all of them # really\r\nrulings:\r\n- id: first\r\n  question: Déjà?\r\n  \
                       expect: { result: '*' }\r\n\r\n# Counts.\r\nfigures: []";

#[test]
#[ignore = "slow"]
fn a_saved_counterexample_fails_first_until_the_rule_is_mended() {
    let scratch = Scratch::new();
    let path = scratch.write("lax.rules", BROKEN);
    scratch.write("lax.rulings.yaml", "overrules:\n  checkers: jumps are free\n");
    let failed = |flags: &str| {
        run(&format!("verify '{path}' --json {flags}")).json()["variants"][0]["rulings"]["failed"].clone()
    };
    assert_eq!(failed("--save"), 0);
    let saved = read(&scratch.path("lax.rulings.yaml"));
    assert_eq!(failed("--games 0 --positions 0 --save"), 1);
    assert_eq!(read(&scratch.path("lax.rulings.yaml")), saved);
    scratch.write("lax.rules", "variant lax extends checkers");
    assert_eq!(run(&format!("verify '{path}'")).status, 0);
}

#[test]
fn saving_keeps_comments_layout_and_encoding() {
    let utf16 = |text: &str| {
        "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect::<Vec<_>>()
    };
    let latin = |text: &str| text.chars().map(|character| character as u8).collect::<Vec<_>>();
    let (head, tail) = RULINGS.split_once("\r\n# Counts.").unwrap();
    let forms = [
        (utf16(RULINGS), utf16(head), utf16(&format!("{tail}\r\n"))[2..].to_vec()),
        (latin(RULINGS), latin(head), latin(&format!("{tail}\r\n"))),
    ];
    for (before, head, tail) in forms {
        let scratch = Scratch::new();
        let (path, rulings) =
            (scratch.write("lax.rules", BROKEN), scratch.write("lax.rulings.yaml", &before));
        run(&format!("verify '{path}' --save"));
        let after = fs::read(rulings).unwrap();
        assert!(after.starts_with(&head) && after.ends_with(&tail));
        assert_eq!(run(&format!("check '{path}' --json")).json()["variants"][0]["rulings"], 2);
    }
}

#[test]
fn a_list_that_cannot_be_added_to_is_left_alone() {
    let (scratch, flow) = (
        Scratch::new(),
        "overrules: { checkers: free }\nrulings: [{ id: a, question: b, expect: { result: '*' } }]\n",
    );
    let (path, rulings) = (scratch.write("lax.rules", BROKEN), scratch.write("lax.rulings.yaml", flow));
    let saved = run(&format!("verify '{path}' --save"));
    assert!(saved.status == 2 && saved.stderr.contains("paste this in yourself"), "{}", saved.stderr);
    assert_eq!(read(&rulings), flow);
}

#[test]
fn a_snapshot_shows_what_changed_until_it_is_accepted() {
    let scratch = Scratch::new();
    let path = scratch.write("lax.rules", "variant lax extends checkers");
    assert_eq!(run(&format!("snapshot '{path}' --add 'a: trade' --play '11-15 22-18' --depth 2")).status, 0);
    let file = scratch.path("lax.snapshots.yaml");
    scratch.write("lax.snapshots.yaml", format!("# Mine.\n{}", read(&file)));

    scratch.write("lax.rules", BROKEN);
    let changed = run(&format!("snapshot '{path}'"));
    assert_eq!(changed.status, 1);
    insta::assert_snapshot!(changed.stdout.replace(&file, "FILE"));
    assert_eq!(run(&format!("verify '{path}' --json")).json()["variants"][0]["snapshots"]["failed"], 1);

    assert_eq!(run(&format!("snapshot '{path}' --accept")).status, 0);
    assert_eq!(run(&format!("snapshot '{path}'")).status, 0);
    assert!(read(&file).starts_with("# Mine.\n"));
}
