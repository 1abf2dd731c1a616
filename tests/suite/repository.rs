//! Promises about the source itself.

use std::{fs, path::Path};

use overrule::Variant;

use crate::support::read;

fn code_in(path: &Path) -> Vec<(String, String)> {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().flat_map(|entry| code_in(&entry.unwrap().path())).collect();
    }
    let (name, text) = (path.display().to_string(), fs::read_to_string(path).unwrap());
    let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
    code.map(|line| (name.clone(), line.to_owned())).collect()
}

#[test]
fn the_engine_names_no_game() {
    let notions = ["king", "queen", "pawn", "rook", "castle", "castling", "passant", "jump", "crown"];
    let banned = [Variant::bundled(), notions.to_vec()].concat();
    for (file, line) in code_in(Path::new("src")) {
        let line = line.to_lowercase();
        let mut words = line.split(|character: char| !character.is_alphanumeric());
        let is_of_rust = line.contains("atomic::");
        assert!(is_of_rust || !words.any(|word| banned.contains(&word)), "{file}: {line}");
    }
}

/// Without sentences, comments, invariants and situations.
fn lines_of_rules(text: &str) -> impl Iterator<Item = &str> {
    let is_test = |paragraph: &&str| {
        ["\ninvariant ", "\nsituation ", "\nreplace invariant "].iter().any(|start| paragraph.contains(start))
    };
    let lines = text.split("\n\n").filter(move |paragraph| !is_test(paragraph)).flat_map(str::lines);
    lines.filter(|line| !line.trim_start().starts_with("//"))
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
        let count = lines_of_rules(&text).count();
        assert!(count <= most, "{name} has {count} lines");
        assert!(text.lines().all(|line| line.chars().count() <= 110), "{name} has a crammed line");
    }
}

#[test]
fn no_game_needs_more_than_eighty_lines_beyond_its_parents() {
    for name in Variant::bundled() {
        let text = read(&format!("variants/{name}.rules"));
        let lines = lines_of_rules(&text).filter(|line| !line.is_empty()).count();
        assert!(lines <= 80 || !text.contains(" extends "), "{name} has {lines} lines");
    }
}

#[test]
fn each_module_uses_only_those_above_it() {
    let lib = read("src/lib.rs");
    let modules: Vec<_> =
        lib.lines().filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';')).collect();
    for (index, module) in modules.iter().enumerate() {
        let folder = format!("src/{module}");
        let path = if Path::new(&folder).is_dir() { folder } else { folder + ".rs" };
        let code: String = code_in(Path::new(&path)).into_iter().map(|(_, line)| line).collect();
        for used in code.split("crate::").skip(1).flat_map(outermost_names) {
            // This also refuses a name that is taken from the crate's exports, and not from its own module.
            assert!(used.is_empty() || modules[..=index].contains(&used), "{module} uses {used}");
        }
    }
}

/// `a` of `a::b`, and `a` and `d` of `{a::{b, c}, d}`.
fn outermost_names(path: &str) -> Vec<&str> {
    let name =
        |text: &'_ str| text.len() - text.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_').len();
    let (mut depth, mut starts) = (0, Vec::new());
    for (index, sign) in path.char_indices() {
        depth += i32::from(sign == '{') - i32::from(sign == '}');
        if depth == 0 {
            break;
        }
        starts.extend((depth == 1 && matches!(sign, '{' | ',')).then(|| path[index + 1..].trim_start()));
    }
    starts.into_iter().chain([path]).map(|text| &text[..name(text)]).collect()
}
