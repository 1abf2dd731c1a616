//! Promises about the source itself.

use std::{fs, path::Path};

use overrule::Variant;

use crate::support::{files, read};

fn code_in(folder: &Path) -> Vec<(String, String)> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let lines = |path: &Path| {
        let (name, text) = (path.display().to_string(), fs::read_to_string(path).unwrap());
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        code.map(|line| (name.clone(), line.to_lowercase())).collect()
    };
    paths.flat_map(|path| if path.is_dir() { code_in(&path) } else { lines(&path) }).collect()
}

#[test]
fn the_engine_names_no_game() {
    let notions = ["king", "queen", "pawn", "rook", "castle", "castling", "passant", "jump", "crown"];
    let banned = [Variant::bundled(), notions.to_vec()].concat();
    for (file, line) in code_in(Path::new("src")) {
        let mut words = line.split(|character: char| !character.is_alphanumeric());
        let is_of_rust = line.contains("atomic::");
        assert!(is_of_rust || !words.any(|word| banned.contains(&word)), "{file}: {line}");
    }
}

#[test]
fn the_rules_stay_short() {
    for (name, most) in
        [("overlay", 100), ("straigckers", 35), ("chess", 120), ("overlayhouse", 25)].into_iter().chain(
            ["overlay-cylinder", "overlay-capablanca", "overlay-hill", "straigckers-10"]
                .map(|name| (name, 24)),
        )
    {
        let text = read(&format!("variants/{name}.rules"));
        let is_test = |paragraph: &&str| {
            paragraph.contains("\ninvariant ")
                || paragraph.contains("\nsituation ")
                || paragraph.contains("\nreplace invariant ")
        };
        let lines = text.split("\n\n").filter(|paragraph| !is_test(paragraph)).flat_map(str::lines);
        let count = lines.filter(|line| !line.trim_start().starts_with("//")).count();
        assert!(count <= most, "{name} has {count} lines");
        assert!(text.lines().all(|line| line.chars().count() <= 110), "{name} has a crammed line");
    }
}

#[test]
fn the_variants_in_the_docs_load() {
    let pages = [files("docs", ".md"), vec!["README.md".to_owned()]].concat();
    let text: String = pages.iter().map(|page| read(page)).collect();
    let examples: Vec<_> =
        text.split("```rules\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(examples.len() >= 3);
    for example in examples {
        assert_eq!(Variant::from_text("example.rules", example).unwrap().warnings(), []);
    }
}
