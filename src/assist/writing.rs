//! Text that is written for the designer: an offshoot's first lines, its start, and the replacement of an inherited rule.

use super::{Document, Edit, Spot, is_word};
use crate::editing::naming::is_variant_name;
use crate::problem::{Code, FORMAT, Problem, wording};
use crate::syntax::mention::{Mention, Role};
use crate::syntax::tree::{Item, Setting, SettingValue};
use crate::variant::Variant;

/// Outside a movement, these speak of every layer that their file knows.
const OF_ALL_LAYERS: [&str; 5] = ["pieces", "friend", "enemy", "empty", "occupied"];

/// The name and the text of a file. `parent` is what follows `extends`.
pub fn offshoot(title: &str, parent: &str, parents_title: &str) -> Result<(String, String), Problem> {
    let title = crate::text::one_line(&wording::printable(title)).replace(['"', '“', '”', '„'], "'");
    let words: Vec<_> = title.split(|sign| !is_word(sign)).filter(|word| !word.is_empty()).collect();
    let name = words.join("-").to_lowercase();
    if !is_variant_name(&name) || name.chars().count() > 60 {
        return Err(Problem::usage(
            format!("“{title}” cannot be the name of a variant"),
            "give a few words, such as High Ground",
        ));
    } else if Variant::bundled().into_iter().chain(Variant::frames()).any(|known| known == name)
        || parent == format!("\"{name}.rules\"")
    {
        return Err(Problem::usage(
            format!("there is a variant called {name} already"),
            "give yours another name",
        ));
    }
    let text = format!(
        "format {FORMAT}\n\n/// An offshoot of {parents_title}.\nvariant {name} \"{title}\" extends {parent}\n\n\
         // It has all the rules of its parent. Write below only what you change.\n"
    );
    Ok((format!("{name}.rules"), text))
}

impl Document {
    /// Adds some declarations at the end.
    pub(super) fn appending(&self, added: &str) -> Edit {
        let end = self.source.text.trim_end().len();
        self.edit(end..self.source.text.len(), format!("\n\n{}\n", added.trim_end()))
    }

    /// Puts `start` settings, and any `first`, in place of those that the file has, which is to have no mistake.
    pub fn starting_with(&self, starts: &str, first: Option<&str>) -> Vec<Edit> {
        let settings = &first.map_or(starts.to_owned(), |player| format!("{starts}first {player}\n"));
        let items = crate::syntax::parse(&self.source).map(|file| file.items).unwrap_or_default();
        let spans = items.iter().filter_map(|item| match item {
            Item::Setting(Setting { value: SettingValue::Start { .. }, span, .. }) => {
                Some(span.range.clone())
            }
            Item::Setting(Setting { value: SettingValue::First(_), span, .. }) => {
                first.map(|_| span.range.clone())
            }
            _ => None,
        });
        let texts = [settings.trim_end()].into_iter().chain(std::iter::repeat(""));
        let edits: Vec<_> = spans.zip(texts).map(|(range, text)| self.edit(range, text)).collect();
        if edits.is_empty() { vec![self.appending(settings)] } else { edits }
    }

    /// Copies the declaration that lies at a spot in an ancestor's file, as a replacement that is ready to be changed.
    pub fn replacement(&self, file: &str, spot: Spot) -> Result<Edit, Problem> {
        let names = self.names();
        let nothing = || {
            Problem::usage(
                "no inherited rule is at the cursor",
                "press inside the rule that you want to change",
            )
        };
        let (home, ancestor) = names
            .files
            .iter()
            .position(|it| it.source.name == file)
            .zip(self.ancestor(file))
            .ok_or_else(nothing)?;
        let offset = ancestor.offset(spot);
        let mut found = names.declarations().filter(|((id, _), it)| {
            *id == home && !it.is_inner && (it.extent.start..=it.extent.end).contains(&offset)
        });
        let ((_, label), declared) =
            found.next().filter(|_| home + 1 < names.files.len()).ok_or_else(nothing)?;
        let (name, text) = (label.span.text(), &ancestor.source.text);
        if !names.is_in_force((home, label)) {
            let later = names.declarations().find(|(target, it)| {
                it.what == declared.what && target.1.span.text() == name && names.is_in_force(*target)
            });
            let help = later.map_or("it has been removed, so write a new one".to_owned(), |((_, it), _)| {
                format!("change the one that replaces it, at {}", it.span.place())
            });
            return Err(Problem::usage(format!("this `{name}` is not in force in your variant"), help));
        }
        let start = ancestor.source.line_at(label.span.range.start).1.max(declared.extent.start);
        let (sentence, body) = (&text[declared.extent.start..start], &text[start..declared.extent.end]);
        let (head, rest) = body
            .trim_start_matches("replace ")
            .split_at(body.trim_start_matches("replace ").find('{').unwrap_or(0));
        let head = head.replace(" stated ", " house ").replace(" inferred ", " house ");

        let layers = |viewer| {
            names.declarations().filter(|((id, _), it)| it.what == "layer" && names.sees(viewer, *id)).count()
        };
        let is_wider = |it: &&Mention| {
            let line =
                text[ancestor.source.line_at(it.span.range.start).1..].lines().next().unwrap_or_default();
            matches!(it.role, Role::Uses(_))
                && declared.extent.contains(&it.span.range.start)
                && OF_ALL_LAYERS.contains(&it.span.text())
                && !line.contains(" moves")
        };
        let wider = names.files[home]
            .mentions
            .iter()
            .find(is_wider)
            .filter(|_| layers(home) < layers(names.files.len() - 1));
        let note = wider.map_or(String::new(), |it| {
            format!(
                "// Outside a movement, `{}` speaks here of all your layers, and in its own file of fewer.\n",
                it.span.text()
            )
        });
        let reminder = if sentence.trim().is_empty() {
            ""
        } else {
            "// Change the sentence too, since it is what players read.\n"
        };
        Ok(self.appending(&self.qualified(format!("{note}{reminder}{sentence}replace {head}{rest}"), home)))
    }

    /// A name that was clear in the ancestor may here be one of two parents'.
    pub(super) fn qualified(&self, mut added: String, home: usize) -> String {
        let (names, kept) = (self.names(), self.source.text.trim_end().to_owned() + "\n\n");
        loop {
            let whole = self.with_text(&format!("{kept}{added}"));
            let problems = whole.errors().filter(|it| it.code == Code::AmbiguousName);
            let is_meant = |text: &str| {
                text.split('.')
                    .next()
                    .and_then(|it| names.ancestor(it))
                    .is_some_and(|it| names.sees(home, it))
            };
            let edits = problems
                .filter_map(|it| it.fixes.iter().map(|fix| &fix.edit).find(|edit| is_meant(&edit.new_text)));
            let place = |spot| whole.offset(spot).checked_sub(kept.len());
            let mut edits: Vec<_> = edits
                .filter_map(|edit| Some((place(edit.range.start)?..place(edit.range.end)?, &edit.new_text)))
                .collect();
            edits.dedup();
            if edits.is_empty() {
                return added;
            }
            edits.into_iter().rev().for_each(|(range, text)| added.replace_range(range, text));
        }
    }
}
