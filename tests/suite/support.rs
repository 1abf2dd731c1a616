//! What the tests share. They run in the crate's root, so paths are relative to it.

use std::{fs, process::Command};

use overrule::{Game, Settings, Variant};
use serde_json::Value;
use tempfile::TempDir;

pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|_| panic!("not JSON: {}{}", self.stdout, self.stderr))
    }
}

pub fn program() -> Command {
    Command::new(env!("CARGO_BIN_EXE_overrule"))
}

/// Runs the program with arguments that are quoted as in a shell.
pub fn run(arguments: &str) -> Run {
    let output = program().args(shlex::split(arguments).unwrap()).output().unwrap();
    Run {
        status: output.status.code().unwrap(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

/// The files of a folder whose names end so, sorted.
pub fn files(folder: &str, ending: &str) -> Vec<String> {
    let names = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut paths: Vec<_> =
        names.filter(|name| name.ends_with(ending)).map(|name| format!("{folder}/{name}")).collect();
    paths.sort();
    assert!(!paths.is_empty(), "{folder} has no {ending}");
    paths
}

pub fn read(path: &str) -> String {
    fs::read_to_string(path).unwrap()
}

/// A fenced block of a Markdown page.
pub struct Block {
    pub line: usize,
    pub language: String,
    pub text: String,
}

pub fn blocks_of(page: &str) -> Vec<Block> {
    let (mut blocks, mut open) = (Vec::new(), None::<Block>);
    for (index, line) in page.lines().enumerate() {
        match (line.strip_prefix("```"), &mut open) {
            (Some(language), None) => {
                open = Some(Block { line: index + 1, language: language.to_owned(), text: String::new() })
            }
            (Some(_), Some(_)) => blocks.extend(open.take()),
            (None, Some(block)) => block.text += &format!("{line}\n"),
            (None, None) => {}
        }
    }
    blocks
}

/// An offshoot of chess with some declarations, and one rule of these clauses.
pub fn chess_with(declarations: &str, clauses: &str) -> String {
    format!("variant a extends chess\n{declarations}\n/// So.\nrule own house {{ {clauses} }}\n")
}

pub fn numbered(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

pub fn game(variant: &str, position: &str, moves: &str) -> Game {
    let mut game = Variant::load(variant).unwrap().position(position).unwrap();
    game.play(moves).unwrap();
    game
}

/// So many games and a search in proportion, without the solver.
pub fn games(count: u64) -> Settings {
    let mut settings = Settings::default();
    (settings.games, settings.positions, settings.skips_figures) = (Some(count), Some(count * 64), true);
    settings.skips_solver = true;
    settings
}

/// The solver with next to no search, for as long as it needs.
pub fn proving() -> Settings {
    let mut settings = games(1);
    (settings.skips_solver, settings.proves) = (false, true);
    settings
}

/// An offshoot that keeps just some of a bundled variant's invariants.
pub fn keeping(parent: &str, kept: &[&str], further: &str) -> Variant {
    let report = Variant::load(parent).unwrap().verify_line(None, "").unwrap();
    let others = report.invariants.iter().filter(|it| !it.general && !kept.contains(&it.name.as_str()));
    let removals: String = others.map(|it| format!("remove invariant {}\n", it.name)).collect();
    Variant::from_text("a.rules", &format!("variant a extends {parent}\n{removals}{further}")).unwrap()
}

/// A folder that is deleted when the test ends.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).display().to_string().replace('\\', "/")
    }

    /// Gives the file's path.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        fs::write(self.path(name), content).unwrap();
        self.path(name)
    }

    /// A copy of a bundled variant's rules, without its rulings, in which one passage is changed.
    pub fn altered(&self, variant: &str, passage: &str, replacement: &str) -> String {
        let rules = read(&format!("variants/{variant}.rules"));
        assert_eq!(rules.matches(passage).count(), 1, "{passage}");
        self.write(&format!("{variant}.rules"), rules.replace(passage, replacement))
    }
}
