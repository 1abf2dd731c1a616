//! `import` and `new --piece`.

use std::{collections::HashMap, path::Path};

use overrule::{Import, Loader, Variant, format_text};
use serde_json::{Value, json};

use crate::support::{Scratch, games, read, run};

const DEFINITIONS: &str = "tests/data/import/games.ini";
const RECORDING: &str = "tests/data/import/games.jsonl";

fn imported(file: &str, scratch: &Scratch) -> Vec<overrule::Imported> {
    let import = Import::read(Loader::default(), Path::new(file), &[]).unwrap();
    import.write(Path::new(&scratch.path(""))).unwrap()
}

/// Runs the command on a file of this text.
fn import(scratch: &Scratch, text: impl AsRef<[u8]>, names: &str) -> crate::support::Run {
    run(&format!("import {} {names} -o {} --json", scratch.write("in.ini", text), scratch.path("out")))
}

/// Plays one game of scripts/compare_import.py's, and also reads each of its positions afresh.
fn compare(variant: &Variant, recorded: &Value) -> Result<(), String> {
    let texts = |key: &str| -> Vec<_> {
        recorded[key].as_array().unwrap().iter().map(|it| it.as_str().unwrap()).collect()
    };
    let (played, mut game) = (texts("played"), variant.start());
    for (ply, (position, legal)) in texts("positions").into_iter().zip(texts("legal")).enumerate() {
        let failure = |what: String| format!("{} at {position}: {what}", variant.name());
        let result = if ply == played.len() { recorded["result"].as_str().unwrap() } else { "*" };
        let moves = game.moves().unwrap().join(" ");
        // Where a repetition or the clock decides the game, the engine still lists moves.
        if game.result().unwrap() != result || moves != legal && (result == "*" || !moves.is_empty()) {
            return Err(failure(format!("{} {moves}, but it has {result} {legal}", game.result().unwrap())));
        }
        let afresh = variant.position(position).map_err(|error| failure(error.to_string()))?;
        if result == "*" && afresh.moves().unwrap().join(" ") != legal {
            return Err(failure("the position is misread".to_owned()));
        }
        played.get(ply).into_iter().for_each(|text| game.play(text).unwrap());
    }
    Ok(())
}

/// The script gives other files.
#[test]
fn imported_games_agree_with_the_engine() {
    let given = |name, usual: &str| std::env::var(name).unwrap_or(usual.to_owned());
    let (definitions, scratch) = (given("IMPORT_DEFINITIONS", DEFINITIONS), Scratch::new());
    let (mut variants, mut refused) = (HashMap::new(), Vec::new());
    for one in imported(&definitions, &scratch) {
        match one.file {
            Some(file) => drop(variants.insert(one.name, Variant::load(file.to_str().unwrap()).unwrap())),
            None => refused.push(format!("{} ({})", one.name, one.unsupported.join(", "))),
        }
    }
    let (mut compared, mut failures) = (0, Vec::new());
    for line in read(&given("IMPORT_RECORDING", RECORDING)).lines() {
        let recorded: Value = serde_json::from_str(line).unwrap();
        if let Some(variant) = variants.get(recorded["variant"].as_str().unwrap()) {
            compared += 1;
            failures.extend(compare(variant, &recorded).err());
        }
    }
    println!("{} imported, {compared} games compared; refused: {}", variants.len(), refused.join(", "));
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(compared > 0 && (refused.is_empty() || definitions != DEFINITIONS));
}

#[test]
#[ignore = "slow"]
fn imported_games_are_tidy_and_pass_verify() {
    let scratch = Scratch::new();
    for one in imported(DEFINITIONS, &scratch) {
        let path = one.file.unwrap().display().to_string();
        let (text, variant) = (read(&path), Variant::load(&path).unwrap());
        assert_eq!((format_text(&path, &text).unwrap(), variant.warnings()), (text, Vec::new()));
        let report = variant.verify(&games(3)).unwrap();
        assert!(report.ok(), "{report}");
    }
}

#[test]
#[ignore = "slow"]
fn every_built_in_parent_is_imported_or_refused_for_a_key() {
    let (scratch, built_in) = (Scratch::new(), read("variants/import/built-in.ini"));
    let names = built_in.lines().filter_map(|line| line.strip_prefix('[')?.split([':', ']']).next());
    let text: String = names.map(|name| format!("[my-{name}:{name}]\n")).collect();
    let all = imported(&scratch.write("all.ini", text), &scratch);
    assert!(all.iter().filter(|one| one.file.is_some()).count() >= 100);
    for one in all {
        assert!(one.unsupported.iter().all(|key| built_in.contains(&format!("\n{key} = "))), "{one:?}");
    }
}

#[test]
fn a_small_change_is_a_short_file() {
    let scratch = Scratch::new();
    let text = "[greedy:chess]\nmustCapture = true\n[greedier:greedy]\ncustomPiece1 = n:NN\npromotionPieceTypes = qn\n";
    assert_eq!(import(&scratch, text, "").status, 0);
    let files = ["greedy.rules", "greedy.rulings.yaml", "greedier.rules"];
    insta::assert_snapshot!(files.map(|name| read(&scratch.path(&format!("out/{name}")))).join("---\n"));
}

#[test]
fn what_has_no_exact_translation_is_refused_by_name() {
    let cases = [
        ("chess]\nmustCapure = true", "mustCapure"),
        ("chess]\nmustCapture = yes", "mustCapture"),
        ("chess]\nmustCapture", "mustCapture"),
        ("chess]\nfreeDrops = true", "freeDrops"),
        ("chess]\nmaxRank = 11", "maxRank"),
        ("chess]\nflagRegion = e4 z9", "flagRegion"),
        ("chess]\npromotionPieceTypes = qx", "promotionPieceTypes"),
        ("chess]\ncustomPiece1 = x:afsW", "customPiece1"),
        ("chess]\ncustomPiece1 = x:DD", "customPiece1"),
        ("chess]\ncustomPiece1 = x:fRbpR", "customPiece1"),
        ("chess]\nblastOnCapture = true", "blastOnCapture"),
        ("chess]\nstartFen = 4k3/8/8/8/8/8/8/X3K3 w", "startFen"),
        ("chess]\nstartFen = 4k3/8/8/8/8/8/4R3/4K3 w", "startFen"),
        ("chess]\nmaxFile = 5", "startFen"),
        ("chezz]", "chezz"),
        ("xiangqi]", "chasingRule"),
    ];
    let scratch = Scratch::new();
    let text: String =
        cases.iter().enumerate().map(|(index, (rest, _))| format!("[v{index}:{rest}\n")).collect();
    let ran = import(&scratch, text + "[mended:v1]\nmustCapture = true\n[mended:chess]\n", "");
    let variants = ran.json()["variants"].clone();
    for (index, (text, key)) in cases.iter().enumerate() {
        assert_eq!(
            (&variants[index]["file"], &variants[index]["unsupported"]),
            (&json!(null), &json!([key])),
            "{text}"
        );
    }
    assert_eq!(variants[cases.len()]["file"], scratch.path("out/mended.rules"));
    assert_eq!(variants[cases.len() + 1]["unsupported"], json!(["mended"]));
    assert!(
        ran.status == 1
            && ran.stderr.contains("did you mean `mustCapture`?")
            && ran.stderr.contains("in.ini:2:1")
    );
}

#[test]
fn names_are_made_safe_and_no_file_is_overwritten() {
    let scratch = Scratch::new();
    let text = "\u{feff}[../up \"x\":gardner]\r\n[overlay:gardner]\r\n[Overlay:gardner]\r\n[gardner:losalamos]\r\n[nul:gardner]";
    let files = |ran: crate::support::Run| -> Vec<_> {
        let variants = ran.json()["variants"].as_array().unwrap().clone();
        variants.iter().map(|one| Some(one["file"].as_str()?.replace(&scratch.path("out/"), ""))).collect()
    };
    let mut expected =
        ["up-x", "overlay", "Overlay-2", "gardner", "game-nul"].map(|stem| Some(format!("{stem}.rules")));
    assert_eq!(files(import(&scratch, text, "")), expected);
    assert_eq!(Variant::load(&scratch.path("out/gardner.rules")).unwrap().start().moves().unwrap().len(), 10);

    let mine = scratch.write("out/overlay.rules", "mine");
    expected[1] = None;
    assert_eq!((files(import(&scratch, text, "")), read(&mine)), (expected.to_vec(), "mine".to_owned()));
}

#[test]
fn a_file_or_a_name_that_is_wrong_is_bad_input() {
    let scratch = Scratch::new();
    for (text, names, said) in [
        ("king = k", "", "defines no variant"),
        ("[one:chess", "", "has no `]`"),
        ("[tower:chess]", "towers", "did you mean `tower`?"),
    ] {
        let ran = import(&scratch, text, names);
        assert!(ran.status == 2 && ran.stderr.contains(said), "{}", ran.stderr);
    }
    assert!(!Path::new(&scratch.path("out")).exists());
}

#[test]
fn new_turns_betza_into_paths() {
    let scratch = Scratch::new();
    let pieces = "--piece camel=C --piece mao=nN --piece skipper=x:DD --piece ox=fhmNcbW";
    assert_eq!(run(&format!("new {} --from chess {pieces}", scratch.path("zoo"))).status, 0);
    let variant = Variant::load(&scratch.path("zoo.rules")).unwrap();
    for (letter, expected) in [
        ("C", "a3 a5 c1 c7 e1 e7 g3 g5"),
        ("M", "b3 b5 c6 e6 f3 f5"),
        ("X", "b4 d2 d6 d8 f4 h4"),
        ("O", "b5 c6 d3 e6 f5"),
    ] {
        let moves =
            variant.position(&format!("white: Kh1 {letter}d4; black: Ka8 d3")).unwrap().moves().unwrap();
        assert_eq!(
            Vec::from_iter(moves.iter().filter_map(|text| text.strip_prefix("d4"))).join(" "),
            expected
        );
    }
    assert_eq!(run(&format!("new {} --from overlay --piece camel=L", scratch.path("stacked"))).status, 0);
    assert_eq!(run(&format!("new {} --from shogi --piece wizard=fF", scratch.path("dropped"))).status, 0);
    let dropped = Variant::load(&scratch.path("dropped.rules")).unwrap();
    assert!(dropped.position("4k4/9/9/9/9/9/9/9/4K4[W] w").unwrap().judge("W@e5").unwrap().legal);

    for piece in ["camel", "camel=", "camel=Nf", "camel=Y", "camel=q:C", "knight=C", "e4=C", "a\\\"b=C"] {
        let ran = run(&format!("new {} --from chess --piece {piece}", scratch.path("bad")));
        assert!(ran.status == 2 && ran.stderr.contains("gives no piece"), "{piece}: {}", ran.stderr);
    }
    assert!(!Path::new(&scratch.path("bad.rules")).exists());
}
