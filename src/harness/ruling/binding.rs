//! Gathers the rulings that bind a variant: its own, and those that it inherits and does not overrule.

use std::collections::{HashMap, HashSet};
use std::{path::PathBuf, sync::Arc};

use super::yaml::{self, Figure, Pairs, Ruling};
use super::{expectation, misfit, outline::Node, places::Places, skipped::SkipSort, skipped::Skipped};
use crate::limit::Limit;
use crate::problem::{Code, Error, Problem, Source, Span, wording};
use crate::rules::{FIRST_EDITION, OptionChoice, Statement};
use crate::variant::{Game, Variant};

/// The rules are compiled anew for each.
const MOST_SETS_OF_OPTIONS: usize = 100;

/// A ruling or a figure, with the variant under the options that it asks for.
pub struct Case<T> {
    pub it: T,
    pub span: Span,
    pub(super) places: Places,
    /// The variant beside which it is written, and in whose notation.
    pub author: Variant,
    pub is_inherited: bool,
    pub variant: Result<Variant, Error>,
}

#[derive(Default)]
pub struct BindingRulings {
    pub rulings: Vec<Case<Ruling>>,
    pub figures: Vec<Case<Figure>>,
    pub skipped: Vec<Skipped>,
}

pub(super) struct Gatherer<'a> {
    variant: &'a Variant,
    binding: BindingRulings,
    configured: HashMap<Vec<(String, String)>, Result<Variant, Error>>,
    problems: Vec<Problem>,
}

impl BindingRulings {
    pub fn gather(variant: &Variant, further: &[PathBuf]) -> Result<Self, Error> {
        let mut gatherer = Gatherer {
            variant,
            binding: BindingRulings::default(),
            configured: HashMap::new(),
            problems: Vec::new(),
        };
        let origins = variant.origins();
        for (index, origin) in origins.iter().enumerate() {
            let is_inherited = index + 1 < origins.len();
            for source in origin.rulings(variant.host())? {
                let author =
                    if is_inherited { variant.loader().load_origin(origin)? } else { variant.clone() };
                gatherer.add_file(&source, &author, is_inherited)?;
            }
        }
        for path in further {
            gatherer.add_file(&crate::store::read(variant.host(), path)?, variant, false)?;
        }
        Error::unless_empty(gatherer.problems)?;
        let BindingRulings { rulings, skipped, .. } = &mut gatherer.binding;
        // Only now, since what is overruled need not fit.
        rulings.retain(|case| {
            let is_due = case.is_inherited && case.it.idleness().is_none();
            let Some(misfit) = is_due.then(|| misfit::of_ruling(variant, case)).flatten() else {
                return true;
            };
            skipped.push(Skipped::misfit(&case.it.id, &case.author, &case.span, variant, misfit));
            false
        });
        skipped.extend(rulings.iter().filter_map(Skipped::idle));
        Ok(gatherer.binding)
    }

    /// Those that are run: neither superseded, nor about conduct.
    pub fn in_force(&self) -> impl Iterator<Item = &Case<Ruling>> {
        self.rulings.iter().filter(|case| case.it.idleness().is_none())
    }

    /// The rulings' positions, before and after their moves and before the last, where `variant` has them too:
    /// rare ones, from which a search can set out.
    pub fn games(&self, variant: &Variant) -> Vec<Game> {
        let mut games = Vec::new();
        let add = |case: &Case<Ruling>| {
            let mut game = expectation::opening(variant, case)?;
            games.push(game.clone());
            if let [earlier @ .., _] = &case.it.play.0[..]
                && !earlier.is_empty()
            {
                let mut before = game.clone();
                let played = before.play(&earlier.join(" "));
                if played.as_ref().is_err_and(Error::is_slow) {
                    return played;
                }
                games.extend((played.is_ok() && variant.is_valid(&before.setup)).then_some(before));
            }
            game.play(&case.it.play.0.join(" "))?;
            games.extend((!case.it.play.0.is_empty() && variant.is_valid(&game.setup)).then_some(game));
            Ok(())
        };
        self.in_force().map(add).find(|added| added.as_ref().is_err_and(Error::is_slow));
        games
    }
}

impl Gatherer<'_> {
    pub(super) fn complain(&mut self, span: &Span, message: impl Into<String>, help: impl Into<String>) {
        self.problems.push(Problem::new(Code::BadRuling, message, help).at(span));
    }

    pub(super) fn is_full(&self) -> bool {
        self.problems.len() >= crate::problem::MOST_PROBLEMS
    }

    fn add_file(
        &mut self,
        source: &Arc<Source>,
        author: &Variant,
        is_inherited: bool,
    ) -> Result<(), Problem> {
        let (file, outline) = yaml::read::<yaml::RulingsFile>(source)?;
        for (id, why) in &file.overrules.0 {
            if self.is_full() {
                return Ok(());
            }
            self.overrule(id, why, || outline.get("overrules").find(id), author);
        }
        let (theirs, other_table) = (author.model(), misfit::of_table(self.variant, author));
        let is_binding = other_table.is_none();
        self.count_sets_of_options(&outline, &file, is_binding, is_inherited)?;
        let (nodes, mut ids, mut successors) =
            (outline.get("rulings").children(), HashMap::new(), Vec::new());
        for (ruling, node) in file.rulings.into_iter().zip(nodes) {
            if self.is_full() {
                return Ok(());
            }
            let span = node.get("id").find(&ruling.id);
            if let Some(first) = ids.insert(ruling.id.clone(), span.clone()) {
                let message = format!("there is already a ruling `{}`", ruling.id);
                let help = "give one of them another id";
                let problem = Problem::new(Code::Duplicate, message, help);
                self.problems.push(problem.at(&span).label(&first, "given here first"));
            }
            successors.extend(
                ruling
                    .superseded_by
                    .iter()
                    .map(|id| (ruling.id.clone(), id.clone(), node.get("superseded_by").find(id))),
            );
            self.check(&ruling, &span, node, author);
            // What is added to a variant must break no offshoot, and nor may the rulings on it.
            let is_cited = |rule: &Statement| ruling.rules.0.contains(&rule.name);
            let is_added = |rule: &Statement| rule.is_amendment || rule.edition > FIRST_EDITION;
            let added =
                theirs.statements.iter().find(|rule| is_inherited && is_added(rule) && is_cited(rule));
            if let Some(Statement { name, is_amendment, .. }) = added {
                let (sort, what) = match is_amendment {
                    true => (SkipSort::Amendment, "the amendment"),
                    false => (SkipSort::LaterCard, "a card of a later edition,"),
                };
                let reason = format!("it rests on {what} `{name}`, whose rulings bind no offshoot");
                self.binding.skipped.push(Skipped::new(&ruling.id, author, &span, sort, reason));
            } else if let Some(misfit) = &other_table {
                self.binding.skipped.push(Skipped::misfit(
                    &ruling.id,
                    author,
                    &span,
                    self.variant,
                    misfit.clone(),
                ));
            } else {
                let variant =
                    self.configure(&ruling.options, node, is_inherited || ruling.superseded_by.is_some());
                let (places, author) = (Places::of(node), author.clone());
                self.binding.rulings.push(Case { it: ruling, span, places, author, is_inherited, variant });
            }
        }
        let next: HashMap<_, _> = successors.iter().map(|(id, successor, _)| (id, successor)).collect();
        // Those whose line of successors has been followed.
        let mut settled = HashSet::new();
        for (id, successor, span) in &successors {
            if self.is_full() {
                return Ok(());
            }
            let mut line = std::iter::successors(Some(id), |id| next.get(id).copied());
            let mut own = HashSet::new();
            let end = line.find(|&later| settled.contains(later) || !own.insert(later));
            let circling = end.filter(|end| own.contains(end));
            settled.extend(own);
            if !ids.contains_key(successor) {
                let others = ids.keys().filter(|other| *other != id).map(String::as_str);
                let help = wording::suggest(successor, others, "name the id of another ruling in this file");
                self.complain(span, format!("there is no ruling `{successor}`"), help);
            } else if let Some(id) = circling {
                let help = "name the ruling that stands in its place";
                self.complain(span, format!("the ruling `{id}` is in the end superseded by itself"), help);
            }
        }
        let figures = outline.get("figures").children();
        let texts = nodes.iter().chain(figures);
        let texts = texts.flat_map(|node| ["question", "answer", "source", "by"].map(|key| node.get(key)));
        for cut in texts.filter_map(Node::cut_text).take(crate::problem::MOST_PROBLEMS) {
            let help = "put the whole text in double quotes, or a blank after `#` if it is a comment";
            self.complain(&cut, "YAML takes this for a comment, and would leave it out", help);
        }
        for (figure, node) in file.figures.into_iter().zip(figures).filter(|_| !is_inherited) {
            if self.is_full() {
                return Ok(());
            }
            let span = node.get("nodes").span.clone();
            let variant = self.configure(&figure.options, node, false);
            self.binding.figures.push(Case {
                it: figure,
                span,
                places: Places::of(node),
                author: author.clone(),
                is_inherited,
                variant,
            });
        }
        Ok(())
    }

    /// Before any is compiled, so that the refusal is quick.
    fn count_sets_of_options(
        &self,
        outline: &Node,
        file: &yaml::RulingsFile,
        is_binding: bool,
        is_inherited: bool,
    ) -> Result<(), Problem> {
        let of_rulings = file.rulings.iter().filter(|_| is_binding).map(|ruling| &ruling.options.0);
        let of_figures = file.figures.iter().filter(|_| !is_inherited).map(|figure| &figure.options.0);
        let sets = self.configured.keys().chain(of_rulings).chain(of_figures);
        let sets: HashSet<_> = sets.filter(|set| !set.is_empty()).collect();
        if sets.len() <= MOST_SETS_OF_OPTIONS {
            return Ok(());
        }
        let message =
            Limit::new(MOST_SETS_OF_OPTIONS, "sets of options").passed("these rulings use", sets.len());
        let help = "share them out among several files, and give --rulings one at a time";
        let first = ["rulings", "figures"]
            .iter()
            .flat_map(|key| outline.get(key).children())
            .find_map(|it| it.entry("options"));
        Err(Problem::new(Code::Limit, message, help).at(&first.map_or(outline, |pair| &pair[0]).span))
    }

    fn overrule(&mut self, name: &str, why: &str, span: impl Fn() -> Span, author: &Variant) {
        let is_named =
            |from: &str, id: &str| name == id || name == from || name.split_once('.') == Some((from, id));
        let overruled: Vec<_> =
            self.binding.rulings.extract_if(.., |case| is_named(case.author.name(), &case.it.id)).collect();
        if overruled.is_empty()
            && !self.binding.skipped.iter().any(|skipped| is_named(&skipped.from, &skipped.id))
        {
            let help = wording::suggest(
                name,
                self.binding.rulings.iter().map(|case| case.it.id.as_str()),
                "name the id of a parent's ruling; an invariant goes with `remove invariant`, in the rules file",
            );
            self.complain(&span(), format!("no parent has a ruling `{name}`"), help);
        } else if why.trim().is_empty() {
            let help = format!("write a line `{name}: why it no longer holds`");
            self.complain(&span(), format!("`{name}` is overruled without a reason"), help);
        }
        let skipped = &mut self.binding.skipped;
        skipped.extend(overruled.iter().map(|case| Skipped::of(case, SkipSort::Overruled, String::new())));
        let named = skipped.iter_mut().filter(|it| it.overruled_by.is_none() && is_named(&it.from, &it.id));
        named.for_each(|skipped| skipped.overrule(author.name(), why));
    }

    /// A ruling holds under the defaults and its own options, whatever the user has set. If an
    /// offshoot has taken an inherited ruling's option away, that is not bad input.
    fn configure(&mut self, options: &Pairs, node: &Node, may_fail: bool) -> Result<Variant, Error> {
        if let Some(known) = self.configured.get(&options.0).filter(|known| known.is_ok() || may_fail) {
            return known.clone();
        }
        let span = |text: &str| {
            Some(node.get("options").find(text))
                .filter(|span| span.text() == text)
                .unwrap_or_else(|| Span::whole(&Source::new("option", text)))
        };
        let choices: Vec<_> = options
            .0
            .iter()
            .map(|(name, value)| OptionChoice { name: span(name), value: span(value) })
            .collect();
        let configured = self.variant.with_choices(&choices);
        if let (Err(error), false) = (&configured, may_fail) {
            self.problems.extend_from_slice(error.problems());
        }
        self.configured.insert(options.0.clone(), configured.clone());
        configured
    }
}
