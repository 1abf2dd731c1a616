//! `new --piece`: an offshoot with further pieces, each given in Betza's notation.

use std::path::{Path, PathBuf};

use minijinja::{Value, context, value::Serde};

use super::difference::{difference, laid_out};
use super::{betza, parts, paths::Moves, template};
use crate::editing::naming::free_letter;
use crate::problem::{Error, Problem, Source};
use crate::{board::Tiling, syntax, variant::Variant};

const FORM: &str = "write NAME=BETZA, as in camel=C or wizard=FC; to choose the letter too, wizard=z:FC";

impl Variant {
    /// As [`Variant::write_offshoot`], with a new piece and its rule for each `NAME=BETZA` or `NAME=LETTER:BETZA`.
    pub fn write_offshoot_with(&self, name: &Path, pieces: &[String]) -> Result<[PathBuf; 2], Error> {
        let rules = self.model();
        if rules.board.tiling != Tiling::Squares && !pieces.is_empty() {
            let help = "leave out --piece, and write the piece's path in the new file";
            return Err(Problem::usage("Betza's notation is for boards of squares", help).into());
        }
        let inherited = parts::in_force(self.trees().iter().map(|file| &**file));
        let mut names: Vec<_> = rules.kinds.iter().map(|kind| kind.name.clone()).collect();
        let mut letters: Vec<_> =
            rules.kinds.iter().map(|kind| kind.letter).filter(char::is_ascii_alphabetic).collect();
        let pieces = pieces.iter().map(|text| {
            piece(text, &mut names, &mut letters)
                .map_err(|reason| Problem::usage(format!("`{text}` gives no piece: {reason}"), FORM).into())
        });
        let values = context! {
            pieces => Error::gather(pieces)?,
            inherited => Serde(Vec::from_iter(inherited.iter().map(|part| format!("{} {}", part.slot.0, part.slot.1)))),
            pocket => Vec::from_iter(rules.pocket.iter().map(|&kind| rules.kinds[kind].name.clone())),
            layers => Serde(&rules.layers),
        };
        let text =
            template::environment("piece.jinja").and_then(|it| it.get_template("main")?.render(values));
        let text = format!("variant new\n{}", text.expect("the bundled template is well formed"));
        let added = parts::in_force([&syntax::parse(&Source::new("--piece", &text))?]);
        let text = laid_out(
            "--piece",
            &format!("variant new\n{}", difference(&added, &[], &[]).unwrap_or_default()),
        )?;
        self.write_offshoot_adding(name, text.trim_start_matches("variant new\n"))
    }
}

/// Takes a name and a letter that are still free.
fn piece(text: &str, names: &mut Vec<String>, letters: &mut Vec<char>) -> Result<Value, String> {
    let (name, moves) = text.split_once('=').ok_or("it has no `=`")?;
    let (chosen, moves) =
        moves.split_once(':').map_or((None, moves), |(letter, moves)| (Some(letter), moves));
    let name = name.trim().replace([' ', '-'], "_");
    let is_word = name.chars().all(|sign| sign.is_alphanumeric() || sign == '_');
    if !is_word || syntax::parse(&Source::new("", &format!("variant new piece {name} \"A\""))).is_err() {
        return Err(format!("`{name}` cannot be the name of a piece"));
    }
    if names.contains(&name) {
        return Err(format!("there is a piece `{name}` already"));
    }
    let letter = free_letter(&name, chosen, letters)
        .ok_or_else(|| format!("it needs a letter other than {}", String::from_iter(&*letters)))?;
    let ways = betza::read(moves)?;
    if ways.is_empty() {
        return Err("it has no move".to_owned());
    }
    names.push(name.clone());
    letters.push(letter);
    Ok(context! { name, letter => letter.to_string(), betza => moves, moves => Serde(Moves::of(&ways)) })
}
