//! Gathers the rulings that bind a variant: its own, and those that it inherits and does not overrule.

use std::{collections::HashMap, sync::Arc};

use super::{
    Skipped,
    yaml::{self, Expectations, Figure, Finder, Pairs, Ruling},
};
use crate::{
    Variant,
    engine::Setup,
    problem::{Code, Error, Problem, Source, Span, wording},
    rules::OptionChoice,
};

/// A ruling or a figure, with the variant under the options that it asks for.
pub struct Case<T> {
    pub it: T,
    pub span: Span,
    /// The name of the variant beside which it is written.
    pub author: String,
    pub is_inherited: bool,
    pub variant: Result<Variant, Error>,
}

#[derive(Default)]
pub struct Book {
    pub rulings: Vec<Case<Ruling>>,
    pub figures: Vec<Case<Figure>>,
    pub skipped: Vec<Skipped>,
}

struct Gatherer<'a> {
    variant: &'a Variant,
    book: Book,
    configured: HashMap<Vec<(String, String)>, Variant>,
    problems: Vec<Problem>,
}

impl Book {
    pub fn gather(variant: &Variant) -> Result<Self, Error> {
        let mut gatherer =
            Gatherer { variant, book: Book::default(), configured: HashMap::new(), problems: Vec::new() };
        let origins = variant.origins();
        for (index, origin) in origins.iter().enumerate() {
            let Some(source) = origin.rulings()? else { continue };
            let is_inherited = index + 1 < origins.len();
            let author = if is_inherited { Variant::from_origin(origin)? } else { variant.clone() };
            gatherer.add_file(&source, &author, is_inherited)?;
        }
        Error::unless_empty(gatherer.problems)?;
        Ok(gatherer.book)
    }

    /// The rulings' positions that are valid in `variant`: rare ones, from which games can set out.
    pub fn positions(&self, variant: &Variant) -> Vec<Setup> {
        let texts = self.rulings.iter().filter_map(|case| case.it.position.as_deref());
        texts.filter_map(|text| Some(variant.position(text).ok()?.setup)).collect()
    }
}

impl Gatherer<'_> {
    fn complain(&mut self, span: &Span, message: impl Into<String>, help: impl Into<String>) {
        self.problems.push(Problem::new(Code::BadRuling, message, help).at(span));
    }

    fn add_file(
        &mut self,
        source: &Arc<Source>,
        author: &Variant,
        is_inherited: bool,
    ) -> Result<(), Problem> {
        let file = yaml::read(source)?;
        for (id, why) in &file.overrules.0 {
            self.overrule(id, why, &Finder::new(source).under("overrules", id), author);
        }
        let (own, theirs) = (self.variant.model(), author.model());
        let is_binding = own.board == theirs.board && own.layers == theirs.layers;
        let (mut finder, mut ids) = (Finder::new(source), HashMap::new());
        for ruling in file.rulings {
            let span = finder.entry("id", &ruling.id);
            if let Some(first) = ids.insert(ruling.id.clone(), span.clone()) {
                let problem = Problem::new(
                    Code::Duplicate,
                    format!("there is already a ruling `{}`", ruling.id),
                    "give one of them another id",
                );
                self.problems.push(problem.at(&span).label(&first, "given here first"));
            }
            self.check(&ruling, &span, &finder, author);
            if is_binding {
                let variant = self.configure(&ruling.options, &finder, is_inherited);
                self.book.rulings.push(Case {
                    it: ruling,
                    span,
                    author: author.name().to_owned(),
                    is_inherited,
                    variant,
                });
            } else {
                self.book.skipped.push(Skipped {
                    id: ruling.id,
                    from: author.name().to_owned(),
                    overruled_by: None,
                    reason: "its board or layers differ".to_owned(),
                });
            }
        }
        let mut finder = Finder::new(source);
        for figure in file.figures.into_iter().filter(|_| !is_inherited) {
            let span = finder.entry("nodes", &figure.nodes.to_string());
            let variant = self.configure(&figure.options, &finder, false);
            self.book.figures.push(Case {
                it: figure,
                span,
                author: author.name().to_owned(),
                is_inherited,
                variant,
            });
        }
        Ok(())
    }

    fn overrule(&mut self, name: &str, why: &str, span: &Span, author: &Variant) {
        let is_named = |from: &str, id: &str| name == id || name == format!("{from}.{id}");
        let overruled: Vec<_> =
            self.book.rulings.extract_if(.., |case| is_named(&case.author, &case.it.id)).collect();
        if overruled.is_empty()
            && !self.book.skipped.iter().any(|skipped| is_named(&skipped.from, &skipped.id))
        {
            let help = wording::suggest(
                name,
                self.book.rulings.iter().map(|case| case.it.id.as_str()),
                "name the id of a parent's ruling",
            );
            self.complain(span, format!("no parent has a ruling `{name}`"), help);
        } else if why.trim().is_empty() {
            self.complain(
                span,
                format!("`{name}` is overruled without a reason"),
                format!("write a line `{name}: why it no longer holds`"),
            );
        }
        let skipped = |case: Case<Ruling>| Skipped {
            id: case.it.id,
            from: case.author,
            overruled_by: Some(author.name().to_owned()),
            reason: why.to_owned(),
        };
        self.book.skipped.extend(overruled.into_iter().map(skipped));
    }

    fn check(&mut self, ruling: &Ruling, span: &Span, finder: &Finder, author: &Variant) {
        let Ruling { id, expect, .. } = ruling;
        if *expect == Expectations::default() {
            let help = "under `expect:` give `legal`, `illegal`, `moves`, `in_check`, `result`, `position` or `refused_by`";
            self.complain(span, format!("the ruling `{id}` expects nothing"), help);
        }
        let only_refusal = Expectations { refused_by: expect.refused_by.clone(), ..Expectations::default() };
        if expect.refused_by.is_some()
            && (*expect != only_refusal || !ruling.play.0.is_empty() || ruling.position.is_none())
        {
            let help =
                "give it a `position`, and move `play` and the other expectations to a ruling of their own";
            self.complain(
                span,
                format!("the ruling `{id}` expects a refusal, so nothing else can be tested"),
                help,
            );
        }
        let forbidding =
            expect.illegal.0.iter().map(|(_, rule)| ("illegal", rule)).filter(|(_, rule)| !rule.is_empty());
        let cited = ruling
            .rules
            .0
            .iter()
            .map(|rule| ("rules", rule))
            .chain(forbidding)
            .chain(expect.refused_by.iter().map(|rule| ("refused_by", rule)));
        let known = || {
            author
                .model()
                .statements
                .iter()
                .filter(|statement| statement.standing.is_some())
                .map(|rule| rule.name.as_str())
        };
        for (key, name) in cited.filter(|(_, name)| !known().any(|known| known == *name)) {
            let help = wording::suggest(name, known(), "`overrule check --rules` lists them");
            self.complain(
                &finder.under(key, name),
                format!("`{}` has no rule `{name}`", author.name()),
                help,
            );
        }
    }

    /// A ruling holds under the defaults and its own options, whatever the user has set. If an
    /// offshoot has taken an inherited ruling's option away, that is a failure, not bad input.
    fn configure(&mut self, options: &Pairs, finder: &Finder, is_inherited: bool) -> Result<Variant, Error> {
        if let Some(variant) = self.configured.get(&options.0) {
            return Ok(variant.clone());
        }
        let span = |text: &str| {
            Some(finder.under("options", text))
                .filter(|span| span.text() == text)
                .unwrap_or_else(|| Span::whole(&Source::new("option", text)))
        };
        let choices: Vec<_> = options
            .0
            .iter()
            .map(|(name, value)| OptionChoice { name: span(name), value: span(value) })
            .collect();
        let configured = self.variant.with_choices(&choices);
        match &configured {
            Ok(variant) => drop(self.configured.insert(options.0.clone(), variant.clone())),
            Err(error) if !is_inherited => self.problems.extend(error.problems().iter().cloned()),
            Err(_) => {}
        }
        configured
    }
}
