//! Variants made from another in memory: with one file changed, or with one thing to look for.

use std::sync::Arc;

use super::Variant;
use crate::problem::{Error, Problem, Source, Span};
use crate::rules::{OptionChoice, Rules};
use crate::syntax;

impl Variant {
    /// Rules to compare with: these with other options, each as `NAME=VALUE`; or one other variant, by its name or
    /// path, with these options where it has them.
    pub fn against(&self, against: &[String]) -> Result<Self, Error> {
        let is_option = |text: &&String| text.contains('=') && !text.ends_with(".rules");
        let (options, names): (Vec<_>, Vec<_>) = against.iter().partition(is_option);
        let subject =
            |text: &&String| is_option(text).then(|| text.split('=').next().unwrap_or_default().to_owned());
        let subjects: std::collections::HashSet<_> = against.iter().map(|text| subject(&text)).collect();
        if subjects.len() < against.len() {
            let help = "give at most one variant, and one value for each option; run it again for another";
            return Err(Problem::usage("--against names more than one set of rules", help).into());
        }
        let other = names.last().map_or_else(|| Ok(self.clone()), |name| self.loader().load(name))?;
        let options: Vec<_> =
            self.options_shared_with(&other).into_iter().chain(options.into_iter().cloned()).collect();
        other.with_options(&options)
    }

    /// Those of the [changed options](Self::changed_options) that another variant has too.
    pub(crate) fn options_shared_with(&self, other: &Self) -> Vec<String> {
        let is_shared = |setting: &String| {
            other.options().iter().any(|option| setting.split('=').next() == Some(&option.name))
        };
        self.changed_options().into_iter().filter(is_shared).collect()
    }

    /// The options that differ from their defaults, each as `NAME=VALUE`.
    pub fn changed_options(&self) -> Vec<String> {
        let changed = self.options().iter().filter(|option| option.value != option.default);
        changed.map(|option| format!("{}={}", option.name, option.value)).collect()
    }

    /// Like [`with_options`](Self::with_options), but those not named keep the values that they have.
    pub fn with_more_options(&self, settings: &[String]) -> Result<Self, Error> {
        self.with_options(&[&self.changed_options(), settings].concat())
    }

    fn choices(&self) -> Vec<OptionChoice> {
        let span = |text: &str| Span::whole(&Source::new("option", text));
        self.options()
            .iter()
            .map(|option| OptionChoice { name: span(&option.name), value: span(&option.value) })
            .collect()
    }

    /// With other text in one of its files, which must keep its `extends`.
    pub(crate) fn rewritten(&self, file: usize, text: &str) -> Result<Self, Error> {
        let mut ancestry = (*self.loaded.ancestry).clone();
        ancestry.lineage.files[file] =
            Arc::new(syntax::parse(&Source::new(&self.sources()[file].name, text))?);
        Self::build(Arc::new(ancestry), &self.choices(), |_| ())
    }

    /// With its checked rules changed: fewer invariants, say, which makes an audit faster.
    pub(crate) fn adjusted(&self, adjust: impl FnOnce(&mut Rules)) -> Result<Self, Error> {
        Self::build(Arc::clone(&self.loaded.ancestry), &self.choices(), adjust)
    }

    /// Runs triggers in another order that the rules allow, which must make no difference.
    pub(crate) fn reordered(&self) -> Option<&Self> {
        let reorder = |rules: &mut Rules| {
            rules.triggers =
                rules.other_trigger_order.iter().map(|&index| rules.triggers[index].clone()).collect()
        };
        self.loaded.reordered.get_or_init(|| self.adjusted(reorder).ok()).as_ref()
    }

    /// With no invariants, and this condition as its only situation.
    pub(crate) fn seeking(&self, condition: &str) -> Result<Self, Error> {
        let mut ancestry = (*self.loaded.ancestry).clone();
        let query = syntax::parse_query(&Source::new("situation", condition), self.name())?;
        ancestry.lineage.add(Arc::new(query), &[ancestry.lineage.last()]);
        Self::build(Arc::new(ancestry), &self.choices(), |rules| {
            rules.invariants.clear();
            rules.situations.drain(..rules.situations.len() - 1);
        })
    }
}
