//! `new`, `fmt`, `verify --watch`, completions and the grammar for editors.

use std::{
    collections::BTreeSet,
    io::{BufRead, BufReader},
    process::Stdio,
};

use overrule::{Variant, format_text};

use crate::support::{Scratch, files, program, read, run};

#[test]
#[ignore = "slow"]
fn a_new_variant_passes_verify_and_so_does_its_own_offshoot() {
    let scratch = Scratch::new();
    let (first, second) = (scratch.path("my-game"), scratch.path("next"));
    for (name, parent) in [(&first, "straigckers".to_owned()), (&second, format!("{first}.rules"))] {
        assert_eq!(run(&format!("new {name} --from {parent}")).status, 0);
        let verified = run(&format!("verify {name}.rules"));
        assert_eq!((verified.status, verified.stderr.as_str()), (0, ""), "{}", verified.stdout);
    }
    let path = scratch.write("my-game.rules", "mine");
    assert_eq!((run(&format!("new {first} --from chess")).status, read(&path).as_str()), (2, "mine"));
}

#[test]
fn every_bundled_variant_can_be_a_parent_and_the_commented_examples_load() {
    let scratch = Scratch::new();
    for name in Variant::bundled() {
        let [rules, _] = Variant::load(name)
            .unwrap()
            .write_offshoot(scratch.path(&format!("my-{name}")).as_ref())
            .unwrap();
        let text = read(rules.to_str().unwrap()).replace("\n//   ", "\n");
        assert!(
            Variant::from_text("mine.rules", &text)
                .unwrap()
                .rules()
                .iter()
                .any(|rule| rule.name == "keep_off"),
            "{name}"
        );
    }
}

#[test]
fn fmt_sets_blanks_and_keeps_comments() {
    let untidy = "// top\nvariant  a extends chess   // why\n\n\n\n/// Said.\nrule r{\n// inside\n\tforbid move if(move.destination in e4)\nand not in_check( mover )\n      }\n// end";
    let tidy = "// top\nvariant a extends chess  // why\n\n/// Said.\nrule r {\n  // inside\n  forbid move if (move.destination in e4)\n    and not in_check(mover)\n}\n// end\n";
    let scratch = Scratch::new();
    let path = scratch.write("a.rules", untidy.replace('\n', "\r\n"));
    assert_eq!(["--check", "", "--check"].map(|flag| run(&format!("fmt {flag} {path}")).status), [1, 0, 0]);
    assert_eq!(read(&path), tidy.replace('\n', "\r\n"));
    let path = scratch.write("b.rules", "variant  b {");
    assert_eq!((run(&format!("fmt {path}")).status, read(&path).as_str()), (2, "variant  b {"));
}

#[test]
fn the_bundled_files_are_laid_out_and_any_indent_comes_back_to_that() {
    for path in [files("variants", ".rules"), files("variants/frames", ".rules")].concat() {
        let text = read(&path);
        let scrambled: String = text
            .lines()
            .enumerate()
            .map(|(index, line)| format!("{}{} \n", " ".repeat(index % 5), line.trim()))
            .collect();
        assert_eq!(
            [&text, &scrambled].map(|text| format_text(&path, text).unwrap()),
            [text.as_str(); 2],
            "{path}"
        );
    }
}

#[test]
fn watch_runs_again_after_a_save() {
    let scratch = Scratch::new();
    let path = scratch.write("a.rules", "variant a extends chss");
    let mut child = program().args(["verify", "--watch", &path]).stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    let mut round = || lines.by_ref().take_while(|line| !line.starts_with("waiting")).collect::<String>();
    let first = round();
    scratch.write("a.rules", "variant a extends chekers");
    let second = round();
    drop((child.kill(), child.wait()));
    assert!(first.contains("chss") && second.contains("chekers"), "{first}\n{second}");
}

#[test]
fn completions_know_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(run(&format!("completions {shell}")).stdout.contains("playtest"), "{shell}");
    }
}

#[test]
fn the_editors_grammar_and_the_manual_have_every_keyword() {
    let (grammar, editor) = (read("grammar/rules.pest"), read("editors/syntaxes/rules.tmLanguage.json"));
    let spelt = grammar
        .lines()
        .filter(|line| line.ends_with("~ !word }"))
        .flat_map(|line| line.split('"').skip(1).step_by(2));
    let keywords: BTreeSet<_> = spelt
        .filter(|word| word.len() > 1 && word.chars().all(|c| c.is_ascii_lowercase() || c == '_'))
        .collect();
    let editor: serde_json::Value = serde_json::from_str(&editor).unwrap();
    let listed = editor["repository"]["keyword"]["match"].as_str().unwrap().split(['(', ')']).nth(1).unwrap();
    assert_eq!(listed.split('|').collect::<BTreeSet<_>>(), keywords);
    let manual: String = crate::examples::language_pages().iter().map(|page| read(page)).collect();
    let code: BTreeSet<_> = manual
        .split('`')
        .skip(1)
        .step_by(2)
        .flat_map(|code| code.split(|c: char| !c.is_alphanumeric() && c != '_'))
        .collect();
    assert_eq!(keywords.difference(&code).collect::<Vec<_>>(), [&""; 0]);
}
