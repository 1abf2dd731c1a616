//! Does what the tutorials say, and finds what they say will be printed.

use crate::support::{Scratch, program, read};

fn follow(page: &str) {
    let (scratch, text, mut printed, mut commands) = (Scratch::new(), read(page), String::new(), 0);
    let parts: Vec<_> = text.split("```").collect();
    for (prose, block) in parts.chunks_exact(2).map(|pair| (pair[0], pair[1])) {
        let (language, body) = block.split_once('\n').unwrap();
        let file = prose.rsplit('`').nth(1).unwrap_or_default();
        match language {
            "sh" => {
                printed.clear();
                for line in body.replace("\\\n", "").lines() {
                    let words = shlex::split(line).unwrap();
                    let output = program().args(&words[1..]).current_dir(scratch.path("")).output().unwrap();
                    printed += &String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
                    assert_eq!(
                        output.status.code(),
                        Some(line.ends_with("# fails").into()),
                        "{line}\n{printed}"
                    );
                    commands += 1;
                }
            }
            "text" => body.lines().for_each(|line| assert!(printed.contains(line), "{line}\n{printed}")),
            _ if prose.contains("Add this to") => drop(scratch.write(file, read(&scratch.path(file)) + body)),
            _ => drop(scratch.write(file, body)),
        }
    }
    assert!(commands >= 5);
}

#[test]
#[ignore = "slow"]
fn your_first_card() {
    follow("docs/first-card.md");
}

#[test]
#[ignore = "slow"]
fn your_first_variant() {
    follow("docs/first-variant-by-commands.md");
}
