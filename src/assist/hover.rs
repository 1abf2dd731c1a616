//! What a name is: its type, and its sentence.

use serde::Serialize;

use super::names::Target;
use super::problems::quoted;
use super::{Document, Range, Spot, is_word};
use crate::problem::wording::indefinite;
use crate::rules::{builtin_names, properties};
use crate::syntax::mention::{CATEGORIES, Role};

/// The manual is the one place that says what built-in names mean.
const MANUAL: &str = include_str!("../../docs/language-expressions.md");

#[derive(Clone, Default, Serialize)]
pub struct Description {
    /// The name as it is declared, with its parameters.
    pub heading: String,
    /// Its type or its category, in words.
    pub what: String,
    pub sentence: String,
    /// The variant from which it is inherited.
    pub from: Option<String>,
}

#[derive(Serialize)]
pub struct Hover {
    pub range: Range,
    #[serde(flatten)]
    pub description: Description,
}

fn without_links(text: &str) -> String {
    let after_target = |part: &'_ str| part.split_once(')').map_or(part, |(_, rest)| rest).to_owned();
    let mut parts = text.split("](");
    (parts.next().unwrap_or_default().to_owned() + &parts.map(after_target).collect::<String>())
        .replace('[', "")
}

pub(super) fn built_in(name: &str) -> Option<Description> {
    builtin_names().find(|&known| known == name)?;
    let is_it = |form: &&str| form.split(|sign| !is_word(sign)).next() == Some(name);
    let rows =
        MANUAL.lines().filter_map(|line| line.strip_prefix("| ")?.strip_suffix(" |")?.split_once(" | "));
    let mut found = rows.filter_map(|(names, meaning)| Some((quoted(names).find(is_it)?, names, meaning)));
    let (heading, sentence) = found.next().map_or((name, String::new()), |(form, names, meaning)| {
        let lead =
            if quoted(names).count() > 1 { format!("{}: ", names.replace('†', "")) } else { String::new() };
        (form, lead + &without_links(meaning))
    });
    Some(Description { heading: heading.to_owned(), what: "built in".to_owned(), sentence, from: None })
}

pub(super) fn property(name: &str) -> Option<Description> {
    let (owner, _, of) = properties().find(|(_, known, _)| *known == name)?;
    let sentence = format!("It is asked of {}.", owner.phrase());
    Some(Description { heading: name.to_owned(), what: of.phrase().to_owned(), sentence, from: None })
}

impl Document {
    pub(super) fn describe(&self, (file, mention): Target) -> Description {
        let (names, span) = (self.names(), &mention.span);
        let (text, name) = (&span.source.text, span.text());
        let definitions = names.rules.iter().flat_map(|rules| &rules.definitions);
        let mut definitions = definitions.filter(|it| it.span.source.name == span.source.name);
        let Some(declared) = mention.declared() else {
            let is_in = |it: &&crate::syntax::mention::Mention| {
                it.declared()
                    .is_some_and(|it| it.what == "definition" && it.extent.contains(&span.range.start))
            };
            let owner = names.own().iter().rfind(is_in).map(|it| it.span.range.end);
            let before = owner
                .and_then(|end| text.get(end..span.range.start))
                .filter(|between| !between.contains('='));
            let of = before.and_then(|before| {
                definitions
                    .find(|it| Some(it.span.range.end) == owner)?
                    .parameters
                    .get(before.matches(',').count())
            });
            let line =
                text[span.source.line_at(span.range.start).1..].lines().next().unwrap_or_default().trim();
            let what = of.map_or("a variable", |of| of.phrase()).to_owned();
            return Description {
                heading: name.to_owned(),
                what,
                sentence: format!("It is named in `{line}`"),
                from: None,
            };
        };
        let rest = &text[span.range.end..declared.extent.end];
        let parameters = rest.find(')').filter(|_| rest.starts_with('(')).map_or("", |end| &rest[..=end]);
        let result = definitions
            .find(|it| it.span.range.end == span.range.end)
            .map(|it| it.result.phrase().to_owned());
        let what = match declared.what {
            "piece" => "a kind of piece".to_owned(),
            "tag" => "a tag: the pieces that bear it".to_owned(),
            "mark" => "a mark: the squares that bear it".to_owned(),
            what => result.unwrap_or_else(|| indefinite(what)),
        };
        // What is declared inside a rule has only that rule's sentence.
        let outer = names.files[file].mentions.iter().filter_map(|it| Some((it, it.declared()?)));
        let mut outer = outer.filter(|(_, it)| {
            declared.is_inner
                && !it.is_inner
                && CATEGORIES.contains(&it.what)
                && it.extent.contains(&span.range.start)
        });
        let sentence = outer.next().map_or(declared.sentence.clone(), |(label, it)| {
            format!("In the {} `{}`. {}", it.what, label.span.text(), it.sentence)
        });
        let from = names
            .lineage
            .as_ref()
            .filter(|lineage| file < lineage.last())
            .map(|lineage| lineage.name(file).to_owned());
        Description { heading: format!("{name}{}", crate::text::one_line(parameters)), what, sentence, from }
    }

    pub fn hover(&self, spot: Spot) -> Option<Hover> {
        let (names, mention) = (self.names(), self.mention_at(spot)?);
        let name = mention.span.text();
        let description = match (&mention.role, names.resolve(mention).first()) {
            (_, Some(&target)) => self.describe(target),
            (Role::Extends, _) => {
                let (lineage, place) = (names.lineage.as_ref()?, self.definition(spot).pop()?);
                let tree = lineage.files.iter().find(|tree| tree.name.span.source.name == place.file)?;
                let heading = tree.title.as_ref().unwrap_or(&tree.name).text.clone();
                Description {
                    heading,
                    what: "a variant".to_owned(),
                    sentence: tree.about.clone(),
                    from: None,
                }
            }
            _ if mention.qualifier.is_some() => property(name)?,
            _ => built_in(name)?,
        };
        Some(Hover { range: Range::of(&mention.span), description })
    }
}
