//! `new`: the first two files of an offshoot.

use std::path::{Component, Path, PathBuf};

use crate::host::{Change, Host};
use crate::problem::{Code, Error, FORMAT, Problem};
use crate::variant::{Origin, Variant};
use crate::{harness::ruling::free_id, rules::Standing, store, text::filled};

/// The way from a folder to a file, with `/` as rules files write it.
fn way(host: &dyn Host, folder: &Path, file: &Path) -> Option<String> {
    let (folder, file) = (host.real_path(&folder.join("."))?, host.real_path(file)?);
    let shared = folder.components().zip(file.components()).take_while(|(one, other)| one == other).count();
    let back = folder.components().skip(shared).map(|_| Component::ParentDir);
    let parts = back.chain(file.components().skip(shared)).map(|part| part.as_os_str().to_str());
    Some(parts.collect::<Option<Vec<_>>>()?.join("/"))
}

fn comment(text: &str) -> String {
    filled(text, 100).lines().map(|line| format!("// {line}\n")).collect()
}

impl Variant {
    /// Writes `NAME.rules` and `NAME.rulings.yaml`, a commented variant that extends this one and passes `verify`.
    /// `name` may begin with a folder. Neither file may be there already.
    pub fn write_offshoot(&self, name: &Path) -> Result<[PathBuf; 2], Error> {
        self.write_offshoot_adding(name, "")
    }

    /// With these declarations at the end of the rules. If they do not fit the parent, nothing is written.
    pub(crate) fn write_offshoot_adding(&self, name: &Path, added: &str) -> Result<[PathBuf; 2], Error> {
        let stem =
            name.file_name().and_then(|stem| stem.to_str()).unwrap_or_default().trim_end_matches(".rules");
        if !super::naming::is_variant_name(stem) {
            let help = "use letters, digits, `_` and `-`, as in my-game";
            return Err(Problem::usage(format!("`{stem}` cannot be the name of a variant"), help).into());
        }
        let paths = ["rules", "rulings.yaml"].map(|ending| name.with_file_name(format!("{stem}.{ending}")));
        if let Some(path) = paths.iter().find(|path| self.host().entry(path).is_some()) {
            let message = format!("{} is there already", path.display());
            let help = "give another name, or delete it first";
            return Err(Problem::new(Code::Unwritable, message, help).into());
        }
        let parent = match self.origins().last() {
            Some(Origin::Bundled(bundled)) => Some(bundled.name.to_owned()),
            Some(Origin::File(file)) => way(self.host(), name.parent().unwrap_or(name), file)
                .filter(|way| {
                    way.ends_with(".rules") && !way.contains(['"', '“', '”', '„', '\\', '\n', '\r'])
                })
                .map(|way| format!("\"{way}\"")),
            _ => None,
        };
        let Some(parent) = parent else {
            let help =
                "see that the folder exists, and that the parent is a .rules file with no quotes in its path";
            return Err(
                Problem::usage(format!("{} could not name its parent", paths[0].display()), help).into()
            );
        };
        let rules = self.offshoot_rules(stem, &parent) + if added.is_empty() { "" } else { "\n" } + added;
        let texts = [super::format_text(stem, &rules)?, self.offshoot_rulings(stem, &paths[1])?];
        let create = |index: usize| {
            store::write(self.host(), &paths[index], Change::Replace(None, texts[index].as_bytes()))
        };
        create(0)?;
        // Half of an offshoot would keep the command from being tried again.
        let loaded = self.loader().load_origin(&Origin::File(paths[0].clone()));
        let finished = loaded.and_then(|_| Ok(create(1)?));
        finished.inspect_err(|_| drop(self.host().write(&paths[0], Change::Remove)))?;
        Ok(paths)
    }

    fn offshoot_rules(&self, name: &str, parent: &str) -> String {
        let (rules, title) = (self.model(), self.title());
        let names: Vec<_> = self.rules().into_iter().map(|rule| rule.name).collect();
        let centre = rules.board.square(rules.board.width / 2, rules.board.height / 2);
        let centre = centre.map_or("last_rank".to_owned(), |square| rules.board.name(square));
        let inherited = comment(&format!("It has all the rules of its parent: {}.", names.join(", ")));
        format!(
            "format {FORMAT}\n\n\
             /// An offshoot of {title}. Say here what it is about; this sentence opens the rulebook.\n\
             variant {name} \"{name}\" extends {parent}\n\n\
             {inherited}\
             // To read them:  overrule check {name}.rules --rules\n\
             // To try it out: overrule serve {name}.rules\n\n\
             // Write below only what you change. `//` begins a comment, and `///` the sentence that players are shown.\n\
             // A new rule has a sentence, a name, and a standing, which is `house` if you chose it yourself:\n\
             //\n\
             //   /// No move ends on {centre}.\n\
             //   rule keep_off house {{ forbid move if move.destination in {centre} }}\n\
             //\n\
             // To drop an inherited rule, write `remove rule NAME`; to change one, `replace rule NAME house {{ ... }}`.\n\
             // An invariant says what must always be so, and `overrule verify {name}.rules` looks for a case where it is not:\n\
             //\n\
             //   invariant stays_empty reachable {{ expect no pieces at {centre} }}\n"
        )
    }

    fn offshoot_rulings(&self, name: &str, path: &Path) -> Result<String, Error> {
        let first: Vec<_> = self.start().moves()?.into_iter().take(1).collect();
        let mut ruling = self.ruling(None, "", &first)?;
        ruling.question = first.first().map_or("How does the game stand at the start?".to_owned(), |text| {
            format!("May the game begin with {text}?")
        });
        let inherited = self.ruling_ids(path)?;
        (ruling.id, ruling.answer, ruling.standing) = (
            free_id("opening", |id| inherited.iter().any(|(known, _)| known == id)),
            first.first().map(|_| "Yes.".to_owned()),
            Some(Standing::House),
        );
        (ruling.rules, ruling.options) = (Vec::new(), Vec::new());
        let entry: String = ruling.to_string().lines().map(|line| format!("  {line}\n")).collect();
        Ok(format!(
            "# Each ruling is a question, its answer, and a position that tests it. `overrule verify {name}.rules` runs them,\n\
             # and `overrule ruling` or the workbench adds one.\n\
             #\n\
             # The parent's rulings hold too. Where you mean to differ, say so:\n\
             #\n\
             #   overrules:\n\
             #     ITS_ID: why it no longer holds\n\n\
             format: {FORMAT}\n\
             rulings:\n{entry}"
        ))
    }
}
