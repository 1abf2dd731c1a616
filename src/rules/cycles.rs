//! Refuses questions that depend on their own answer, unless they ask it of another position.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{Dfs, Reversed};

use super::expr::{Domain, Expr};
use super::id::{ClassId, FamilyId, RuleId};
use super::model::{Ruled, Rules};
use super::part::Part;
use crate::problem::{Code, Problem, wording};

/// The levels of query that the engine answers. Definitions and families follow them in the graph.
const LEVELS: [&str; 5] = ["`attacks`", "the triggers", "`decided`", "`legal`", "`never`"];
const ATTACKS: usize = 0;
const TRIGGERS: usize = 1;
const DECIDED: usize = 2;
const LEGAL: usize = 3;
const NEVER: usize = 4;

struct Dependencies<'a> {
    rules: &'a Rules,
    /// An edge carries the rule that makes it.
    graph: DiGraph<(), Option<RuleId>>,
    /// Who has asked for which candidates; each time would add an edge to every family.
    asked: std::collections::HashSet<(usize, Option<ClassId>)>,
}

pub fn check(rules: &mut Rules) -> Vec<Problem> {
    mark_recursion(rules);
    let dependencies = Dependencies::of(rules);
    let cycles =
        kosaraju_scc(&dependencies.graph).into_iter().filter(|nodes| is_cycle(&dependencies.graph, nodes));
    cycles.map(|nodes| dependencies.report(nodes)).collect()
}

fn is_cycle<E>(graph: &DiGraph<(), E>, nodes: &[NodeIndex]) -> bool {
    nodes.len() > 1 || graph.contains_edge(nodes[0], nodes[0])
}

fn is_hypothetical(part: Part) -> bool {
    matches!(part, Part::Expr(Expr::After { .. } | Expr::Suppose { .. }))
}

fn graph_of<E>(nodes: usize) -> DiGraph<(), E> {
    let mut graph = DiGraph::new();
    for _ in 0..nodes {
        graph.add_node(());
    }
    graph
}

fn mark_recursion(rules: &mut Rules) {
    let hypothesis = NodeIndex::new(rules.definitions.len());
    let mut calls = graph_of(rules.definitions.len() + 1);
    for (caller, definition) in rules.definitions.iter_enumerated() {
        Part::Expr(&definition.body).walk(|part| {
            if let Part::Expr(Expr::Call(callee, _)) = part {
                calls.add_edge(NodeIndex::new(caller.index()), NodeIndex::new(callee.index()), ());
            } else if is_hypothetical(part) || matches!(part, Part::Expr(Expr::Across(_) | Expr::Recall(..)))
            {
                calls.add_edge(NodeIndex::new(caller.index()), hypothesis, ());
            }
            true
        });
    }
    for node in kosaraju_scc(&calls).into_iter().filter(|nodes| is_cycle(&calls, nodes)).flatten() {
        rules.definitions[node.index()].is_recursive = true;
    }
    let mut callers = Dfs::new(Reversed(&calls), hypothesis);
    while let Some(node) = callers.next(Reversed(&calls)) {
        if let Some(definition) = rules.definitions.get_mut(node.index()) {
            definition.is_hypothetical = true;
        }
    }
}

impl<'a> Dependencies<'a> {
    fn of(rules: &'a Rules) -> Self {
        let mut this = Self {
            rules,
            asked: Default::default(),
            graph: graph_of(LEVELS.len() + rules.definitions.len() + rules.families.len()),
        };
        for (id, definition) in rules.definitions.iter_enumerated() {
            this.scan(LEVELS.len() + id.index(), definition.rule, [Part::Expr(&definition.body)]);
        }
        for (id, family) in rules.families.iter_enumerated() {
            let node = this.family(id);
            for path in &family.paths {
                this.scan(
                    node,
                    path.rule,
                    family.effects.iter().map(Part::Effect).chain([Part::Path(&path.it)]),
                );
            }
            if family.captures() {
                family.paths.iter().for_each(|path| this.scan(ATTACKS, path.rule, [Part::Path(&path.it)]));
            }
            for (from, to) in [(node, TRIGGERS), (node, NEVER), (LEGAL, node)] {
                this.link(from, to, None);
            }
        }
        this.link(ATTACKS, NEVER, None);
        this.link(LEGAL, DECIDED, None);
        for Ruled { rule, it } in rules.never_moved.iter().chain(&rules.never_captured) {
            this.scan(NEVER, *rule, [Part::Expr(it)]);
        }
        for Ruled { rule, it } in &rules.never_stepped {
            this.scan(NEVER, *rule, [Part::Expr(&it.guard), Part::Expr(&it.test)]);
        }
        for Ruled { rule, it } in &rules.triggers {
            this.scan(
                TRIGGERS,
                *rule,
                it.effects.iter().map(Part::Effect).chain([Part::Expr(&it.condition)]),
            );
        }
        rules
            .endings
            .iter()
            .for_each(|ending| this.scan(DECIDED, ending.rule, [Part::Expr(&ending.it.condition)]));
        rules.bans.iter().for_each(|ban| this.scan(LEGAL, ban.rule, [Part::Expr(&ban.it)]));
        for Ruled { rule, it } in &rules.duties {
            this.scan(LEGAL, *rule, [Part::Expr(&it.condition), Part::Expr(&it.score)]);
        }
        this
    }

    fn family(&self, id: FamilyId) -> usize {
        LEVELS.len() + self.rules.definitions.len() + id.index()
    }

    fn link(&mut self, from: usize, to: usize, rule: Option<RuleId>) {
        self.graph.add_edge(NodeIndex::new(from), NodeIndex::new(to), rule);
    }

    fn scan(&mut self, from: usize, rule: RuleId, parts: impl IntoIterator<Item = Part<'a>>) {
        let mut needed = Vec::new();
        for part in parts {
            part.walk(|part| {
                match part {
                    Part::Expr(Expr::Call(callee, _)) => needed.push(LEVELS.len() + callee.index()),
                    Part::Expr(Expr::Attacks(..)) => needed.push(ATTACKS),
                    Part::Expr(Expr::Immovable | Expr::Uncapturable) => needed.push(NEVER),
                    Part::Expr(Expr::Decided) => needed.push(DECIDED),
                    Part::Expr(Expr::Quantified { domain: Domain::Moves { legal: true, .. }, .. }) => {
                        needed.push(LEGAL)
                    }
                    Part::Expr(Expr::Quantified { domain: Domain::Moves { class, .. }, .. })
                        if self.asked.insert((from, *class)) =>
                    {
                        let families = self.rules.families.iter_enumerated();
                        let wanted = families.filter(|(_, family)| class.is_none() || family.class == *class);
                        needed.extend(wanted.map(|(id, _)| self.family(id)));
                    }
                    _ => {}
                }
                !is_hypothetical(part)
            });
        }
        needed.into_iter().for_each(|to| self.link(from, to, Some(rule)));
    }

    fn report(&self, mut nodes: Vec<NodeIndex>) -> Problem {
        const MOST_NAMED: usize = 6;
        nodes.sort();
        let definition =
            |node: &NodeIndex| self.rules.definitions.get(node.index().checked_sub(LEVELS.len())?);
        let name = |node: &NodeIndex| match (definition(node), LEVELS.get(node.index())) {
            (Some(definition), _) => format!("`{}`", definition.name),
            (_, Some(level)) => (*level).to_owned(),
            _ => "`candidates`".to_owned(),
        };
        let mut names: Vec<_> = nodes.iter().map(name).collect();
        names.dedup();
        names.truncate(MOST_NAMED);
        let verb = if names.len() == 1 { "depends on itself" } else { "depend on each other" };
        let help = "a question may come back to itself only about another position, inside `after` or `suppose`; \
                    or ask at a lower level: `candidates` for `legal`, `attacks` for `candidates`";
        let mut problem = Problem::new(Code::Cycle, format!("{} {verb}", wording::list(&names, "and")), help);

        let is_inside = |node: &NodeIndex| nodes.binary_search(node).is_ok();
        let edges = self.graph.raw_edges();
        let edges = edges.iter().filter(|edge| is_inside(&edge.source()) && is_inside(&edge.target()));
        let mut shown = Vec::new();
        for (edge, rule) in edges.filter_map(|edge| Some((edge, edge.weight?))) {
            let span = definition(&edge.source())
                .map_or(&self.rules.statements[rule].span, |definition| &definition.span);
            if !shown.contains(&span) && shown.len() < MOST_NAMED {
                shown.push(span);
                problem = problem.label(span, format!("asks for {}", name(&edge.target())));
            }
        }
        problem
    }
}
