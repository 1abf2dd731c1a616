//! Runs the examples of the README and the manual. The tutorials, the language and the cookbook have tests of their own.

use std::{path::Path, process::Stdio};

use overrule::Variant;
use pulldown_cmark::{Event, Options, Parser, Tag};

use crate::{
    examples::is_run_here,
    served::Served,
    support::{Scratch, blocks_of, files, games, program, read},
};

/// What is added to an example that would take long.
const SHORTER: [(&str, &str); 5] = [
    ("verify mine", "--games 5"),
    ("--pairs", "--shard 1/100"),
    ("book overlay", "--no-solver"),
    ("playtest", "--games 4 --effort 5"),
    ("mutate", "--games 1 --positions 64"),
];
/// The examples whose answer is no.
const DENIED: [&str; 5] = ["find checkers", "diff", "solve", "replay game.pgn --against", "mutate"];

fn blocks(page: &str, language: &str) -> Vec<String> {
    blocks_of(&read(page))
        .into_iter()
        .filter(|block| block.language == language)
        .map(|block| block.text)
        .collect()
}

fn pages() -> Vec<String> {
    [files("docs", ".md"), vec!["README.md".to_owned()]].concat()
}

#[test]
fn the_variants_load() {
    let examples: Vec<_> =
        pages().iter().filter(|page| !is_run_here(page)).flat_map(|page| blocks(page, "rules")).collect();
    assert!(examples.len() >= 4);
    for example in examples {
        assert_eq!(Variant::from_text("example.rules", &example).unwrap().warnings(), []);
    }
}

#[test]
#[ignore = "slow"]
fn the_commands_run() {
    let (scratch, hill) = (Scratch::new(), &blocks("README.md", "rules")[0]);
    std::fs::create_dir(scratch.path("old")).unwrap();
    let files = [
        (&["hill.rules", "mine.rules", "new.rules"][..], hill.as_str()),
        (&["old.rules", "old/mine.rules"], "variant old extends chess"),
        (&["hill.rulings.yaml"], &blocks("README.md", "yaml")[0]),
        (&["mine.rulings.yaml"], &blocks("docs/rulings.md", "yaml")[1]),
        (&["club.pgn"], "[Variant \"chess\"]\n1. e4 e5 *"),
        (&["games.txt"], "1. g3 f6->e5"),
    ];
    for (names, text) in files {
        names.iter().for_each(|name| drop(scratch.write(name, text)));
    }
    let scripts =
        pages().into_iter().filter(|page| !page.contains("first-")).flat_map(|page| blocks(&page, "sh"));
    let script = scripts.collect::<String>().replace("\\\n", "");
    let commands: Vec<_> = script.lines().filter_map(|line| line.strip_prefix("overrule ")).collect();
    assert!(commands.len() >= 35);
    for line in commands {
        let (command, file) = line.rsplit_once(" > ").filter(|(_, file)| !file.contains('"')).unzip();
        let mut words = shlex::split(command.unwrap_or(line)).unwrap();
        let further =
            SHORTER.iter().filter(|(sign, _)| line.contains(sign)).flat_map(|(_, flags)| flags.split(' '));
        words.extend(further.map(str::to_owned));
        if words[0] == "serve" {
            assert_ne!(Served::workbench(&[&scratch.path(&words[1])]).port, 0);
            continue;
        }
        let ran = program().args(&words).current_dir(scratch.path("")).stdin(Stdio::null()).output().unwrap();
        let status = DENIED.iter().any(|start| line.starts_with(start));
        assert_eq!(
            ran.status.code(),
            Some(status.into()),
            "{line}\n{}",
            String::from_utf8_lossy(&[&ran.stdout[..], &ran.stderr].concat())
        );
        file.map(|file| scratch.write(file, ran.stdout));
    }
}

#[test]
fn the_rulings_and_figures_hold() {
    let (scratch, examples) = (Scratch::new(), blocks("docs/rulings.md", "yaml"));
    for (name, example) in
        [("overlay", examples[0].replace("id: ", "id: own_")), ("chess", examples[2].clone())]
    {
        let mut settings = games(0);
        (settings.rulings, settings.skips_figures) =
            (vec![scratch.write("a.yaml", example).into()], name != "chess");
        let report = Variant::load(name).unwrap().verify(&settings).unwrap();
        assert_eq!(report.rulings.failed + report.figures.failed, 0, "{report}");
    }
}

#[test]
fn the_positions_are_read() {
    for (page, name) in [("docs/notation.md", "overlay"), ("docs/cards.md", "knightmare-overlay")] {
        blocks(page, "text")
            .iter()
            .for_each(|text| drop(Variant::load(name).unwrap().position(text).unwrap()));
    }
}

/// What follows `#` in a link to each of a page's headings.
fn anchors(page: &str) -> Vec<String> {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.chars().filter(|&sign| sign.is_alphanumeric() || sign == '-' || sign == '_').collect()
    };
    read(page).lines().filter(|line| line.starts_with('#')).map(anchor).collect()
}

#[test]
fn the_links_lead_somewhere() {
    let (mut followed, mut broken) = (0, Vec::new());
    // The rulebooks that `book` writes have anchors of their own.
    let is_written = |page: &String| !["docs/overlay.md", "docs/straigckers.md"].contains(&page.as_str());
    for page in pages().into_iter().filter(is_written).chain(["CHANGELOG.md".to_owned()]) {
        for event in Parser::new_ext(&read(&page), Options::ENABLE_TABLES) {
            let Event::Start(Tag::Link { dest_url: link, .. } | Tag::Image { dest_url: link, .. }) = event
            else {
                continue;
            };
            let (file, anchor) = link.split_once('#').unwrap_or((&link, ""));
            let target =
                if file.is_empty() { page.clone().into() } else { Path::new(&page).with_file_name(file) };
            let is_found = target.exists()
                && (anchor.is_empty() || anchors(target.to_str().unwrap()).contains(&anchor.to_owned()));
            followed += 1;
            broken.extend((!is_found && !link.contains("://")).then(|| format!("{page}: {link}")));
        }
    }
    assert!(followed > 100 && broken.is_empty(), "{broken:#?}");
}
