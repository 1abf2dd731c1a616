//! Runs the examples of the language's pages and of the cookbook.
//!
//! An example is a `rules` block, which is a whole file. The blocks after it show what it does: a `yaml` block is
//! its rulings file, and a `console` block has commands with their output, in which `…` stands for any lines.

use overrule::Variant;

use crate::support::{Scratch, blocks_of, files, games, program, read};

const COOKBOOK: &str = "docs/cookbook.md";

pub struct Example {
    /// The page and line.
    place: String,
    pub rules: String,
    rulings: Option<String>,
    session: String,
}

pub fn language_pages() -> Vec<String> {
    files("docs", ".md").into_iter().filter(|page| page.starts_with("docs/language")).collect()
}

pub fn is_run_here(page: &str) -> bool {
    page == COOKBOOK || language_pages().iter().any(|known| known == page)
}

pub fn examples(page: &str) -> Vec<Example> {
    let mut examples = Vec::new();
    for block in blocks_of(&read(page)) {
        let place = format!("{page}:{}", block.line);
        match (block.language.as_str(), examples.last_mut()) {
            ("rules", _) => {
                examples.push(Example { place, rules: block.text, rulings: None, session: String::new() })
            }
            ("yaml", Some(Example { rulings: rulings @ None, .. })) => *rulings = Some(block.text),
            ("console", Some(example)) => example.session += &block.text,
            // The outline of a construct, with words in capitals to fill in.
            ("ebnf", _) => {}
            _ => panic!("{place}: nothing tests this block"),
        }
    }
    examples
}

impl Example {
    /// Saves it under the variant's name, so that commands and later examples can name it.
    fn load(&self, scratch: &Scratch) -> Result<Variant, String> {
        let header = self.rules.lines().find_map(|line| line.strip_prefix("variant "));
        let name = header.and_then(|rest| rest.split(' ').next()).ok_or("it has no `variant` line")?;
        if let Some(rulings) = &self.rulings {
            scratch.write(&format!("{name}.rulings.yaml"), rulings);
        }
        let path = scratch.write(&format!("{name}.rules"), &self.rules);
        let variant = Variant::load(&path).map_err(|error| error.to_string())?;
        match variant.warnings().first() {
            Some(warning) => Err(warning.message().to_owned()),
            None => Ok(variant),
        }
    }

    fn run_commands(&self, scratch: &Scratch) -> Result<(), String> {
        for exchange in self.session.split("$ overrule ").skip(1) {
            let (command, shown) = exchange.split_once('\n').unwrap();
            let words = shlex::split(command).unwrap();
            let ran = program().args(words).current_dir(scratch.path("")).output().unwrap();
            let printed = String::from_utf8([ran.stdout, ran.stderr].concat()).unwrap();
            let fits = match shown.contains("…\n") {
                true => shown.split("…\n").all(|part| printed.contains(part)),
                false => printed == shown,
            };
            if !fits || !ran.status.success() {
                return Err(format!("{command}\n{printed}"));
            }
        }
        Ok(())
    }

    /// Runs its commands, its own rulings and the invariants that every game has. One that `is_whole` is also held
    /// to what it inherits.
    fn test(&self, scratch: &Scratch, is_whole: bool) -> Result<(), String> {
        let variant = self.load(scratch)?;
        self.run_commands(scratch)?;
        let report = variant.verify(&games(1)).map_err(|error| error.to_string())?;
        let rulings = &report.rulings;
        let failures = rulings.failures.iter().filter(|failure| is_whole || failure.inherited_from.is_none());
        let failures: Vec<_> =
            failures.map(|failure| format!("{}: {}", failure.id, failure.differences.join("; "))).collect();
        if !failures.is_empty() {
            Err(failures.join("\n"))
        } else if rulings.passed + rulings.failed == rulings.inherited && self.session.is_empty() {
            Err("no ruling or command shows what it does".to_owned())
        } else if report.invariants.iter().any(|it| it.failures > 0 && (is_whole || it.general)) {
            Err(report.to_string())
        } else {
            Ok(())
        }
    }
}

fn assert_each(examples: &[Example], test: impl Fn(&Example) -> Result<(), String>) {
    let failures: Vec<_> =
        examples.iter().filter_map(|it| Some(format!("{}: {}", it.place, test(it).err()?))).collect();
    assert!(!examples.is_empty() && failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
fn the_examples_of_the_language_do_what_they_show() {
    let (scratch, all) = (Scratch::new(), language_pages());
    let all: Vec<_> = all.iter().flat_map(|page| examples(page)).collect();
    assert_each(&all, |example| example.test(&scratch, false));
}

#[test]
fn the_recipes_do_what_they_show_and_keep_their_parents_rulings() {
    let (scratch, recipes) = (Scratch::new(), examples(COOKBOOK));
    assert!(recipes.len() >= 20);
    assert_each(&recipes, |recipe| recipe.test(&scratch, true));
}

#[test]
#[ignore = "slow"]
fn the_recipes_pass_verify() {
    let scratch = Scratch::new();
    assert_each(&examples(COOKBOOK), |recipe| {
        let variant = recipe.load(&scratch)?;
        let file = format!("{}.rules", variant.name());
        let ran = program().args(["verify", &file]).current_dir(scratch.path("")).output().unwrap();
        ran.status.success().then_some(()).ok_or_else(|| String::from_utf8(ran.stdout).unwrap())
    });
}
