//! What is said of a file that is being edited, and what is written for it.

use std::sync::Arc;

use overrule::{Loader, PageEngine, Variant};
use serde_json::{Value, json};

use crate::support::{Scratch, files, read};

fn ask(name: &str, request: &Value) -> Value {
    let engine = PageEngine::new(Loader::default()).unwrap();
    serde_json::from_str(&engine.answer(name, &request.to_string(), "", Arc::new(|_| ()))).unwrap()
}

fn draft(text: &str) -> Value {
    json!({ "root": "mine.rules", "files": { "mine.rules": text } })
}

/// The cursor is at the `‸`, or else at the end.
fn assist(what: &str, marked: &str, more: Value) -> Value {
    let before = marked.split('‸').next().unwrap();
    let spot = json!({ "line": before.matches('\n').count(), "character": before.rsplit('\n').next().unwrap().encode_utf16().count() });
    let mut request =
        json!({ "draft": draft(&marked.replace('‸', "")), "file": "mine.rules", "what": what, "spot": spot });
    request.as_object_mut().unwrap().extend(more.as_object().cloned().unwrap_or_default());
    ask("assist", &request)
}

fn range(text: &str, range: &Value) -> std::ops::Range<usize> {
    let offset = |spot: &Value| {
        let [line, character] = ["line", "character"].map(|key| spot[key].as_u64().unwrap() as usize);
        let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
        start
            + String::from_utf16(&text[start..].encode_utf16().take(character).collect::<Vec<_>>())
                .unwrap()
                .len()
    };
    offset(&range["start"])..offset(&range["end"])
}

fn edited(marked: &str, edits: &Value) -> String {
    let mut text = marked.replace('‸', "");
    for edit in edits.as_array().unwrap_or_else(|| panic!("{marked}")).iter().rev() {
        text.replace_range(range(&text, &edit["range"]), edit["newText"].as_str().unwrap());
    }
    text
}

const CHESS: &str = "variant mine extends chess\n";

#[test]
fn a_broken_file_has_all_its_problems_and_its_outline() {
    let text = format!(
        "{CHESS}/// 🙂 Half.\nrule half house {{ forbid move if }}\ncentre = d4 or\n\
         /// So.\nrule whole house {{ inner = e4 /* }}\n/// So.\nrule other house {{ forbid move if move.origin in centre and some qeen }}\n"
    );
    let answer = assist("problems", &text, Value::Null);
    let marked = answer["findings"].as_array().unwrap().iter().map(|it| &text[range(&text, &it["range"])]);
    let marked: Vec<_> = marked.collect();
    assert!(
        marked.starts_with(&["}"]) && marked.ends_with(&["qeen"]) && !marked.contains(&"centre"),
        "{marked:?}"
    );
    let answer = assist("outline", &text, Value::Null);
    let names: Vec<_> =
        answer["outline"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap()).collect();
    assert_eq!(names, ["half", "centre", "whole", "other"]);
}

#[test]
fn each_fix_mends_its_mistake() {
    let mistakes = [
        "variant mine extends ches",
        "variant mine extends overlay\n/// So.\nrule a house { never capture king }",
        "/// So.\nrule a house { never capture qeen }",
        "/// So.\nrule a house { forbid move if in_chek(mover) }",
        "/// So.\nrule a house { forbid move if move.destinaton in e4 }",
        "/// So.\nrule a house { never capture chess.qeen }",
        "/// So.\nrule a huose { never capture queen }",
        "/// So.\nrul a house { never capture queen }",
        "/// So.\nrule a house { never capture queen; }",
        "/// So.\nrule a house { forbid move if clock = 3 }",
        "/// So.\nrule a house { never capture queen\n\n/// So.\nrule b house { never capture rook }",
        "/// So.\nrule king_move house { king moves: step orthogonal, arrive }",
        "# So.\nremove rule dead_material",
        "remove rule dead_materiel",
        "/// So.\nrule my ban house { never capture queen }",
    ];
    for mistake in mistakes {
        let text = format!("{}{mistake}\n", if mistake.starts_with("variant") { "" } else { CHESS });
        let findings = assist("problems", &text, Value::Null)["findings"].clone();
        let fix = &findings[0]["fixes"][0]["edit"];
        assert!(fix.is_object(), "{mistake}: {findings}");
        let mended = edited(&text, &json!([fix]));
        assert!(Variant::from_text("mine.rules", &mended).is_ok(), "{mended}");
    }
}

#[test]
fn completion_offers_what_is_in_scope() {
    let cases = [
        ("rule a house { never capture qu‸", "queen", "queen_move"),
        ("rule a house { for pl in players { p‸", "pl", "pawn_move"),
        ("near(spot: square) = sp‸ and", "spot", ""),
        ("rule a house { for pl in players { } }\nrule b house { never capture p‸ }", "pawn", "pl"),
        ("rule a house { forbid move if move.‸", "destination", "queen"),
        ("remove rule ki‸", "king_move", "king"),
        ("remove rule castling\nx = ‸", "last_rank", "castling"),
        ("inv‸", "invariant", ""),
        ("rule a house { never capture chess.kn‸", "knight", ""),
    ];
    for (text, offered, not_offered) in cases {
        let answer = assist("completions", &format!("{CHESS}{text}"), Value::Null);
        let names: Vec<_> =
            answer["items"].as_array().unwrap().iter().map(|it| it[0].as_str().unwrap()).collect();
        assert!(names.contains(&offered) && !names.contains(&not_offered), "{text}: {names:?}");
    }
    assert_eq!(
        assist("completions", "variant mine extends overlay-c", Value::Null)["items"][0][0],
        "overlay-capablanca"
    );
    assert_eq!(assist("completions", &format!("{CHESS}/// The qu"), Value::Null)["items"], json!([]));
}

#[test]
fn hover_and_definition_reach_into_parents() {
    let cases = [
        ("x = in_‸check(mover)", "a condition", "variants/overlay.rules"),
        ("x = some checkers.ki‸ng", "a kind of piece", "variants/checkers.rules"),
        ("remove rule kni‸ght_move", "The knight leaps", "variants/chess.rules"),
        ("/// Mine.\nreplace rule king_‸move house { }", "Mine.", "variants/chess.rules"),
        ("x(n: number) = n‸ > 1", "a number", "mine.rules"),
        ("/// Mine.\nx = 3\ny = x‸ + (", "Mine.", "mine.rules"),
        ("rule a house {\n  for p‸ in players {\n  later = 1", "a variable", "mine.rules"),
        ("x = last_‸rank", "counted from the player's own side", ""),
    ];
    for (text, told, file) in cases {
        let text = format!("variant mine extends overlay\n{text}");
        let (hover, places) = (assist("hover", &text, Value::Null), assist("definition", &text, Value::Null));
        assert!(hover.to_string().contains(told), "{text}: {hover}");
        assert_eq!(places["places"][0]["file"].as_str().unwrap_or_default(), file, "{text}");
    }
    assert_eq!(
        assist("definition", "variant mine extends che‸ss", Value::Null)["places"][0]["file"],
        "variants/chess.rules"
    );
}

#[test]
fn a_rename_changes_just_what_means_the_same() {
    let text = |top: &str, variable: &str| {
        format!(
            "{CHESS}/// The hill.\n{top} = d4 or e4\n/// So.\nrule hill house {{\n  for {variable} in players {{ p wins if some king of p at {top} }}\n  forbid move if any hill in pawn: hill in e5\n}}\n"
        )
    };
    let renamed = |marked: &str, name: &str| assist("rename", marked, json!({ "text": name }));
    let marked = text("hill", "p").replace("at hill", "at hi‸ll");
    assert_eq!(edited(&marked, &renamed(&marked, "top")["edits"]), text("top", "p"));
    let refusals = [
        (marked.clone(), "queen", "already"),
        (marked.clone(), "p", "`p`"),
        (marked.clone(), "e4", "cannot be a name"),
        (marked.clone() + "rule {", "top", "syntax error"),
        (text("hill", "p").replace("king", "ki‸ng"), "emperor", "no name that this file gives"),
    ];
    for (marked, name, cause) in refusals {
        let answer = renamed(&marked, name);
        assert!(
            answer["errors"][0]["message"].as_str().is_some_and(|it| it.contains(cause)),
            "{name}: {answer}"
        );
    }
}

#[test]
fn a_rule_that_is_copied_to_be_changed_changes_nothing_yet() {
    let (text, start) = ("variant mine extends overlay\n", Variant::load("overlay").unwrap().start());
    for (file, rule) in [
        ("chess", "rule king_move"),
        ("chess", "rule castling"),
        ("checkers", "rule checker_step"),
        ("overlay", "replace rule forced_jump"),
    ] {
        let file = format!("variants/{file}.rules");
        let line = read(&file).lines().position(|line| line.starts_with(rule)).unwrap();
        let answer =
            assist("replace", text, json!({ "file": file, "spot": { "line": line, "character": 2 } }));
        let changed = edited(text, &answer["edits"]);
        let variant =
            Variant::from_text("mine.rules", &changed).unwrap_or_else(|error| panic!("{changed}\n{error}"));
        assert!(
            changed.contains("\nreplace rule ")
                && variant.start().perft(3).unwrap() == start.perft(3).unwrap(),
            "{changed}"
        );
    }
}

#[test]
fn a_designed_piece_goes_where_it_was_told_to() {
    let way = |x: i8, y: i8, slides: bool, purpose: &str| json!({ "offset": [x, y], "slides": slides, "purpose": purpose });
    let ways = [
        way(1, 2, false, "either"),
        way(-1, 2, false, "either"),
        way(0, 1, true, "move"),
        way(1, 0, true, "capture"),
        way(-1, -1, false, "move"),
    ];
    for parent in ["chess", "crazyhouse"] {
        let text = format!("variant mine extends {parent}\n");
        let piece = json!({ "name": "Odd one", "letter": "", "layer": 0, "ways": ways });
        let text = edited(&text, &assist("piece", &text, json!({ "piece": piece }))["edits"]);
        let game =
            Variant::from_text("mine.rules", &text).unwrap().position("k7/3p4/2p5/8/3O2p1/8/8/K7 w").unwrap();
        let moves: Vec<_> = game.moves().unwrap().into_iter().filter(|it| it.starts_with("d4")).collect();
        assert_eq!(moves, ["d4c3", "d4c6", "d4d5", "d4d6", "d4e6", "d4g4"], "{text}");
    }
}

#[test]
fn a_position_becomes_the_start() {
    for (parent, moves) in [
        ("overlay", "e4 e5 Ke2 d6"),
        ("crazyhouse", "e4 d5 exd5 Qxd5"),
        ("alice", "e4 e5"),
        ("checkers", "11-15"),
    ] {
        let (mut text, mut game) =
            (format!("variant mine extends {parent}\n"), Variant::load(parent).unwrap().start());
        game.play(moves).unwrap();
        // The second time, the settings are there to be replaced.
        for _ in 0..2 {
            text = edited(&text, &assist("start", &text, json!({ "position": game.position() }))["edits"]);
            let start = Variant::from_text("mine.rules", &text)
                .unwrap_or_else(|error| panic!("{text}{error}"))
                .start();
            assert_eq!(
                (start.to_move(), start.perft(2).unwrap()),
                (game.to_move(), game.perft(2).unwrap()),
                "{text}"
            );
        }
    }
}

#[test]
fn a_mistake_in_the_rulings_has_its_place() {
    let files = json!({ "mine.rules": CHESS, "mine.rulings.yaml": "format: 1\noverules: {}\n" });
    let request = json!({ "draft": { "root": "mine.rules", "files": files }, "file": "mine.rulings.yaml", "what": "problems" });
    let answer = ask("assist", &request);
    assert_eq!(answer["findings"][0]["range"]["start"]["line"], 1, "{answer}");
}

#[test]
fn a_ruling_is_overruled_and_the_rest_of_the_file_kept() {
    let overrule = |before: &str, why: &str| {
        let files = json!({ "mine.rules": CHESS, "mine.rulings.yaml": before });
        let ruling = json!({ "id": "lone_knight_cannot_win", "answer": why });
        ask("overrule", &json!({ "draft": { "root": "mine.rules", "files": files }, "ruling": ruling }))
    };
    let (line, other) =
        ("  lone_knight_cannot_win: \"see: #2\"\n", "overrules:\n  third_occurrence_draws: so\n");
    for (before, after) in [
        (String::new(), format!("overrules:\n{line}")),
        ("overrules: {} # Mine.\n".to_owned(), format!("overrules: # Mine.\n{line}")),
        (format!("{other}\n# Later.\nrulings: []\n"), format!("{other}{line}\n# Later.\nrulings: []\n")),
        (format!("overrules:\n{line}"), format!("overrules:\n{line}")),
    ] {
        assert_eq!(overrule(&before, " see: #2 ")["text"], after);
    }
    for (before, why, refusal) in [("", " ", "with a reason"), ("overrules: { a: b }", "so", "cannot add")] {
        let answer = overrule(before, why);
        assert!(answer["errors"][0]["message"].as_str().unwrap().contains(refusal), "{answer}");
    }
}

#[test]
fn a_draft_reaches_no_file() {
    let scratch = Scratch::new();
    let private = scratch.write("private.rules", "/// Private.\nvariant private extends chess");
    let answer = ask("rules", &json!({ "draft": draft(&format!("variant mine extends \"{private}\"")) }));
    assert!(
        answer["errors"][0]["message"] == "private.rules is not among the files of this variant",
        "{answer}"
    );
    let served =
        json!({ "root": private, "files": { &private: "variant x extends chess" }, "is_served": true });
    assert!(ask("save_rules", &json!({ "draft": served, "text": read(&private) }))["errors"].is_array());
}

#[test]
fn an_imported_section_brings_its_parents() {
    let imported = ask(
        "import",
        &json!({ "text": "[plain:chess]\ncastling = false\n[plainer:plain]\ndoubleStep = false" }),
    );
    let state = ask("state", &json!({ "draft": imported }));
    assert_eq!(
        (&imported["root"], state["moves"].as_array().map(Vec::len)),
        (&json!("plainer.rules"), Some(12)),
        "{state}"
    );
}

fn answers_for_prefixes(paths: &[String], stride: usize, questions: &[&str]) {
    for path in paths {
        let text = read(path);
        for (end, _) in text.char_indices().step_by(stride) {
            for what in questions {
                let answer = assist(what, &text[..end], Value::Null);
                assert!(answer["errors"].is_null(), "{path} up to {end}, {what}: {answer}");
            }
        }
    }
}

#[test]
fn some_prefixes_get_an_answer() {
    answers_for_prefixes(
        &["variants/straigckers.rules".to_owned()],
        29,
        &["problems", "completions", "hover", "definition"],
    );
}

/// `PREFIX_STRIDE=1` tries every one.
#[test]
#[ignore = "slow"]
fn prefixes_of_every_bundled_file_get_an_answer() {
    let stride = std::env::var("PREFIX_STRIDE").map_or(307, |stride| stride.parse().unwrap());
    answers_for_prefixes(
        &[files("variants", ".rules"), files("variants/frames", ".rules")].concat(),
        stride,
        &["problems", "completions", "hover"],
    );
}
