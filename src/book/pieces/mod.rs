//! How each piece moves and captures, found by trying it out.

mod example;
mod figures;
mod home;
mod sample;
mod survey;
mod trial;

use std::collections::BTreeSet;

use super::parents::Parents;
use super::{Entry, Remark, facts, heading};
use crate::board::{Bits, SquareSet};
use crate::engine::{Setup, StepBudget};
use crate::rules::{KindId, RuleId, Rules};
use crate::text::spaced;
use crate::variant::Variant;
use sample::Sighting;
use survey::Survey;
use trial::{Allowance, Trial};

/// All the pieces together may take as long as so many questions.
const QUESTIONS: u64 = 12;
const MOST_SENTENCES: usize = 5;

struct Catalogue<'a> {
    parents: &'a Parents,
    /// The names of the rules that are new or changed.
    novel: &'a [&'a str],
    trials: Vec<&'a Trial<'a>>,
    games: Vec<Sighting>,
    /// The moves in the rulings' positions, which are where the rare ones are.
    rare: Vec<Sighting>,
    budget: &'a StepBudget,
}

pub(super) fn entries(variant: &Variant, parents: &Parents, novel: &[&str], rare: Vec<Setup>) -> Vec<Entry> {
    let rules = variant.model();
    let budget = &StepBudget::new(rules, QUESTIONS);
    let trials: Vec<_> = rules.kinds.indices().map(|kind| trials(variant, kind, budget)).collect();
    let catalogue = Catalogue {
        parents,
        novel,
        trials: trials.iter().flatten().collect(),
        games: sample::games(variant, &Allowance::new(rules, budget)),
        rare: sample::moves(variant, rare, &Allowance::new(rules, budget)),
        budget,
    };
    let mut entries: Vec<_> = trials.iter().map(|trials| catalogue.entry(trials)).collect();
    for parent in parents.games().map(Variant::model) {
        let gone = parent.kinds.indices().filter(|&kind| counterpart(parent, kind, rules).is_none());
        let gone = gone.map(|kind| title(parent, kind)).map(|heading| Entry::removed(heading, None));
        let gone: Vec<_> =
            gone.filter(|it| entries.iter().all(|known| known.heading != it.heading)).collect();
        entries.extend(gone);
    }
    entries
}

/// For the first player who begins with one; and for the next, if theirs moves otherwise. Then as promoted.
fn trials<'a>(variant: &'a Variant, kind: KindId, budget: &StepBudget) -> Vec<Trial<'a>> {
    let rules = variant.model();
    let mut sorts: Vec<_> = rules.players.indices().map(|owner| rules.sort(kind, owner)).collect();
    sorts.dedup();
    let begins = |&sort: &_| home::standing(variant.start_setup(), sort).any();
    if sorts.iter().any(begins) {
        sorts.retain(begins);
    }
    let trial = |&sort| Trial::new(variant, sort, None, &Allowance::new(rules, budget));
    let mut trials: Vec<_> = sorts.iter().take(2).map(trial).collect();
    let moves = |trial: &Trial| rules.board.squares.squares().map(|at| trial.steps(at).count()).sum::<u32>();
    trials.dedup_by(|later, first| !later.is_complete() || moves(later) == moves(first));
    let allowance = Allowance::new(rules, budget);
    let promotion = trials[0].promotion(&allowance);
    trials.extend(promotion.map(|tag| Trial::new(variant, trials[0].sort, Some(tag), &allowance)));
    trials
}

fn title(rules: &Rules, kind: KindId) -> String {
    let kind = &rules.kinds[kind];
    let layer = (rules.layers.len() > 1).then(|| format!(", of the {}", spaced(&rules.layers[kind.layer])));
    format!("{} ({}){}", heading(&kind.name), kind.symbol(), layer.unwrap_or_default())
}

/// The same piece in other rules.
fn counterpart(rules: &Rules, kind: KindId, other: &Rules) -> Option<KindId> {
    let name = |rules: &Rules, kind: KindId| {
        (rules.kinds[kind].name.clone(), rules.layers[rules.kinds[kind].layer].clone())
    };
    other.kinds.indices().find(|&theirs| name(other, theirs) == name(rules, kind))
}

/// The rules by which it moves, or by which it is dropped. Cards speak for themselves.
fn movers(rules: &Rules, kind: KindId, is_drop: bool) -> BTreeSet<RuleId> {
    let families = rules.families.iter().filter(|it| it.kind == Some(kind) && it.is_drop == is_drop);
    let is_card = |rule: &RuleId| rules.cards.iter().any(|card| card.rule == *rule && card.cost.is_some());
    families.flat_map(|family| &family.paths).map(|path| path.rule).filter(|rule| !is_card(rule)).collect()
}

/// The names of the rules by which it moves.
fn ways(rules: &Rules, kind: KindId) -> BTreeSet<String> {
    movers(rules, kind, false).into_iter().map(|rule| rules.statements[rule].name.clone()).collect()
}

impl Catalogue<'_> {
    fn entry(&self, trials: &[Trial]) -> Entry {
        let (rules, kind) = (trials[0].rules(), trials[0].rules().kind_of(trials[0].sort));
        let allowance = || Allowance::new(rules, self.budget);
        let (mut figures, mut restraints, mut is_altered) = (Vec::new(), BTreeSet::new(), false);
        for trial in trials {
            let homes = home::homes(trial, &self.trials, &self.games);
            let Some(origin) = home::best(trial, homes) else { continue };
            let mut survey = Survey::new(trial, origin, &allowance());
            is_altered |= self.parents.games().any(|parent| self.differs(trial, &survey, homes, parent));
            survey.try_crowds(trial, &allowance());
            survey.try_sightings(
                trial,
                &self.rare.iter().chain(&self.games).collect::<Vec<_>>(),
                &allowance(),
            );
            restraints.extend(trial.restraints(homes, &allowance()));
            figures.extend(figures::figures(trial, &survey, &self.games, &allowance()));
        }
        let (moving, dropping) = (movers(rules, kind, false), movers(rules, kind, true));
        let told: Vec<_> = moving.iter().chain(restraints.difference(&moving)).copied().collect();
        let still = moving.is_empty().then(|| "It does not move by itself.".to_owned());
        let is_absent = trials.iter().all(|it| !home::standing(it.variant.start_setup(), it.sort).any());
        let absent = is_absent.then(|| "None is on the board at the start.".to_owned());
        let dropped = dropping.iter().filter(|rule| !told.contains(rule));
        let cited: Vec<_> = told.iter().chain(dropped).map(|&rule| &rules.statements[rule]).collect();
        let sentences = cited.iter().take(if moving.is_empty() { cited.len() } else { told.len() });
        Entry {
            heading: title(rules, kind),
            remark: self.remark(rules, kind, is_altered),
            paragraphs: still
                .into_iter()
                .chain(sentences.take(MOST_SENTENCES).map(|it| it.sentence.clone()))
                .chain(absent)
                .collect(),
            figures,
            facts: self.lost_ways(rules, kind),
            rules: cited.iter().map(|rule| rule.name.clone()).collect(),
            ..Entry::default()
        }
    }

    fn lost_ways(&self, rules: &Rules, kind: KindId) -> Vec<(String, String)> {
        let theirs = self.parents.games().map(Variant::model);
        let theirs = theirs.filter_map(|parent| Some(ways(parent, counterpart(rules, kind, parent)?)));
        let lost = &theirs.flatten().collect::<BTreeSet<_>>() - &ways(rules, kind);
        let lost: Vec<_> = lost.iter().map(|name| heading(name)).collect();
        facts([("No longer", (!lost.is_empty()).then(|| lost.join(", ")))]).collect()
    }

    fn remark(&self, rules: &Rules, kind: KindId, is_altered: bool) -> Option<Remark> {
        let own = ways(rules, kind);
        let mut parents = self.parents.games().map(Variant::model).peekable();
        parents.peek()?;
        match parents.find_map(|parent| Some((parent, counterpart(rules, kind, parent)?))) {
            None => Some(Remark::New),
            Some((parent, theirs)) => {
                let is_changed = is_altered
                    || parent.kinds[theirs].symbol() != rules.kinds[kind].symbol()
                    || own != ways(parent, theirs)
                    || own.iter().any(|name| self.novel.contains(&name.as_str()));
                is_changed.then_some(Remark::Changed)
            }
        }
    }

    /// A rule that is not about this piece by name may still change where it goes.
    fn differs(&self, trial: &Trial, survey: &Survey, homes: SquareSet, parent: &Variant) -> bool {
        let (own, theirs) = (trial.rules(), parent.model());
        let is_comparable = own.board == theirs.board && own.players == theirs.players && trial.tag.is_none();
        let Some(kind) = counterpart(own, own.kind_of(trial.sort), theirs).filter(|_| is_comparable) else {
            return own.board.tiling != theirs.board.tiling;
        };
        let allowance = Allowance::new(own, self.budget);
        let before = Trial::new(parent, theirs.sort(kind, own.owner_of(trial.sort)), None, &allowance);
        let is_different = homes.squares().any(|square| before.steps(square) != trial.steps(square))
            || Survey::new(&before, survey.origin, &allowance).crosses != survey.crosses;
        is_different && trial.is_complete() && allowance.lasts()
    }
}
