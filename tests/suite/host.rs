//! A variant reaches the world only through its host, and has its own limit on steps.

use std::{
    io::{self, Read},
    path::Path,
};

use overrule::{Entry, Host, Loader, Sandbox};

use crate::support::chess_with;

struct InMemory;

const FILES: [(&str, &str); 3] = [
    ("parent.rules", "variant parent extends straigckers"),
    ("child.rules", "variant child extends \"parent.rules\""),
    ("child.rulings.yaml", "rulings: [{ id: own, question: So?, expect: { legal: b1-d3 } }]"),
];

fn text_of(path: &Path) -> Option<&'static str> {
    FILES.iter().find(|(name, _)| path == Path::new(name)).map(|(_, text)| *text)
}

impl Host for InMemory {
    fn entry(&self, path: &Path) -> Option<Entry> {
        text_of(path).map(|_| Entry::File)
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        Ok(Box::new(text_of(path).ok_or(io::ErrorKind::NotFound)?.as_bytes()))
    }
}

#[test]
fn files_come_from_the_host() {
    let mut loader = Loader::default();
    assert!(loader.load("tests/variants/hill.rules").is_ok());
    loader.host = &Sandbox;
    assert!(loader.load("tests/variants/hill.rules").is_err());
    loader.host = &InMemory;
    let rulings = |name| loader.load(name).unwrap().check_rulings(&[]).unwrap();
    assert_eq!(rulings("child.rules"), rulings("parent.rules") + 1);
}

#[test]
fn the_limit_on_steps_belongs_to_the_variant() {
    let mut strict = Loader::default();
    strict.max_steps = 5_000;
    let rules =
        chess_with("", "forbid move if any a in squares: any b in squares: clock > count(a or b) + 99");
    let [strict, usual] =
        [strict, Loader::default()].map(|loader| loader.load_text("a.rules", &rules).unwrap());
    assert!(strict.start().moves().unwrap_err().to_string().contains("more than 5,000 steps"));
    assert_eq!(usual.start().moves().unwrap().len(), 20);
}
