//! Counts, in every position of a game, the rules that make a difference there.

use index_vec::{IndexVec, index_vec};
use std::collections::BTreeSet;

use crate::engine::{Action, Fault, Question, Setup};
use crate::harness::RuleReport;
use crate::problem::Span;
use crate::rules::{Effect, Expr, Part, Path, Role, RuleId, Ruled, Rules, SetOperator, SiteId, Type};
use crate::variant::Variant;

/// By rule, in how many positions.
pub type Counts = IndexVec<RuleId, u64>;

pub struct Ledger<'a> {
    variant: &'a Variant,
    /// The rule of each site that the move played can show: a way, an effect or an `allow`.
    deeds: IndexVec<SiteId, Option<RuleId>>,
    /// Each rule that forbids or compels, and the game without those clauses.
    restrictions: Vec<(RuleId, Variant)>,
    /// Who acts or sees, and the conclusion of each rule that only defines something.
    questions: Vec<(RuleId, Question)>,
    /// The game with those conclusions among its questions.
    asking: Variant,
    counted: BTreeSet<RuleId>,
}

fn rules_proper(rules: &Rules) -> impl Iterator<Item = RuleId> + Clone {
    let statements = rules.statements.iter_enumerated();
    statements.filter(|(_, it)| it.standing.is_some() && it.what != "card").map(|(id, _)| id)
}

fn rule_around(rules: &Rules, span: &Span) -> Option<RuleId> {
    rules_proper(rules).find(|&rule| rules.statements[rule].extent.contains(span))
}

fn deeds(rules: &Rules) -> IndexVec<SiteId, Option<RuleId>> {
    let mut deeds = index_vec![None; rules.sites.len()];
    let bans = rules.bans.iter().map(|ban| (Part::Expr(&ban.it), true));
    for (part, is_ban) in rules.parts().map(|part| (part, false)).chain(bans) {
        part.walk(|part| {
            let site = match part {
                Part::Path(Path::Probe(site)) | Part::Effect(Effect::Probe(site)) => Some(*site),
                Part::Expr(Expr::Probe(site, _)) if is_ban && rules.sites[*site].role == Role::Deed => {
                    Some(*site)
                }
                _ => None,
            };
            site.into_iter().for_each(|site| deeds[site] = rule_around(rules, &rules.sites[site].span));
            true
        });
    }
    deeds
}

fn restrictions(variant: &Variant) -> Vec<(RuleId, Variant)> {
    let rules = variant.model();
    let lists =
        [&rules.bans, &rules.never_moved, &rules.never_captured].into_iter().flatten().map(|it| it.rule);
    let owners: BTreeSet<_> = lists
        .chain(rules.duties.iter().map(|it| it.rule))
        .chain(rules.never_stepped.iter().map(|it| it.rule))
        .collect();
    let without = |rule: RuleId| {
        let lifted = variant.adjusted(|rules| {
            [&mut rules.bans, &mut rules.never_moved, &mut rules.never_captured]
                .into_iter()
                .for_each(|list| list.retain(|it| it.rule != rule));
            rules.duties.retain(|it| it.rule != rule);
            rules.never_stepped.retain(|it| it.rule != rule);
            (rules.requirements, rules.hindsight) = Default::default();
        });
        Some((rule, lifted.ok()?))
    };
    rules_proper(rules).filter(|rule| owners.contains(rule)).filter_map(without).collect()
}

/// That the last condition which a rule defines holds, for some player if it is about one.
fn conclusion(rules: &Rules, rule: RuleId) -> Option<Ruled<Expr>> {
    let own = rules
        .definitions
        .iter_enumerated()
        .filter(|(_, it)| rules.statements[rule].extent.contains(&it.span));
    let (id, last) =
        own.filter(|(_, it)| it.result == Type::Truth).max_by_key(|(_, it)| it.span.range.start)?;
    let calls = match last.parameters[..] {
        [] => vec![Expr::Call(id, Vec::new())],
        [Type::Player] => {
            rules.players.indices().map(|player| Expr::Call(id, vec![Expr::Player(player)])).collect()
        }
        _ => Vec::new(),
    };
    Some(Ruled { rule, it: Expr::joined(SetOperator::Or, calls)? })
}

impl<'a> Ledger<'a> {
    pub fn new(variant: &'a Variant) -> Self {
        let (rules, restrictions) = (variant.model(), restrictions(variant));
        let deeds = deeds(rules);
        let mut questions: Vec<_> = rules
            .privileges
            .iter()
            .enumerate()
            .map(|(index, it)| (it.rule, Question::Privilege(index)))
            .collect();
        let endings =
            rules.endings.iter().chain(&rules.no_move_endings).chain(&rules.claims).map(|it| it.rule);
        let mut counted: BTreeSet<_> = (deeds.iter().flatten().copied())
            .chain(restrictions.iter().map(|it| it.0))
            .chain(questions.iter().map(|it| it.0))
            .chain(endings.chain(rules.long_draws.iter().map(|it| it.rule)))
            .collect();
        let conclusions: Vec<_> = rules_proper(rules)
            .filter(|rule| !counted.contains(rule))
            .filter_map(|rule| conclusion(rules, rule))
            .collect();
        let asking = variant.adjusted(|rules| rules.declared_draws.clone_from(&conclusions)).ok();
        questions.extend(
            conclusions
                .iter()
                .enumerate()
                .filter(|_| asking.is_some())
                .map(|(index, it)| (it.rule, Question::DeclaredDraw(index))),
        );
        counted.extend(questions.iter().map(|it| it.0));
        Self {
            variant,
            deeds,
            restrictions,
            questions,
            asking: asking.unwrap_or_else(|| variant.clone()),
            counted,
        }
    }

    pub fn blank(&self) -> Counts {
        index_vec![0; self.variant.model().statements.len()]
    }

    /// `played` is the move that is made, unless the game ends here.
    pub fn enter(
        &self,
        counts: &mut Counts,
        setup: &Setup,
        played: Option<&Action>,
        ended_by: Option<RuleId>,
    ) -> Result<(), Fault> {
        let (mut acting, legal) = (BTreeSet::from_iter(ended_by), self.variant.evaluator().legal(setup)?);
        for action in played.iter() {
            acting.extend(
                self.variant
                    .plain_evaluator()
                    .deeds(setup, action)?
                    .into_iter()
                    .filter_map(|site| self.deeds[site]),
            );
        }
        let has_struck = |without: &Variant| without.evaluator().legal(setup).ok().as_ref() != Some(&legal);
        acting.extend(self.restrictions.iter().filter(|(_, without)| has_struck(without)).map(|it| it.0));
        let holds = |question| {
            setup.views().any(|(_, view)| self.asking.evaluator().answer(&view, question, 1) == Ok(true))
        };
        acting.extend(self.questions.iter().filter(|(_, question)| holds(*question)).map(|it| it.0));
        acting.into_iter().for_each(|rule| counts[rule] += 1);
        Ok(())
    }

    pub fn report(&self, counts: &Counts) -> Vec<RuleReport> {
        let rules = self.variant.model();
        let report = |rule: RuleId| {
            let statement = &rules.statements[rule];
            RuleReport { name: statement.name.clone(), place: statement.span.place(), decided: counts[rule] }
        };
        rules_proper(rules).filter(|rule| self.counted.contains(rule)).map(report).collect()
    }
}
