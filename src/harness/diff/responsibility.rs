//! Names the rules behind a difference.

use std::collections::BTreeMap;

use super::Pair;
use crate::engine::Setup;
use crate::rules::{Role, Statement};
use crate::variant::{Rule, Variant};

/// For each rule that had a say in a position: what it means, and what came of each of its parts.
type Activity<'a> = BTreeMap<&'a str, (&'a Statement, Vec<[u64; 2]>)>;

fn activity<'a>(variant: &'a Variant, setup: &Setup, occurrences: i32) -> Activity<'a> {
    let (rules, hits) =
        (variant.model(), variant.plain_evaluator().cover(setup, occurrences).unwrap_or_default());
    let of = |statement: &'a Statement| {
        let own = rules.sites.iter().zip(&hits).filter(|(site, _)| statement.extent.contains(&site.span));
        let outcomes = own.filter_map(|(site, &[no, yes])| match site.role {
            Role::Deed | Role::Refusal => Some([0, yes]),
            Role::Definition => Some([no, yes]),
            Role::Test => None,
        });
        (statement.name.as_str(), (statement, outcomes.filter(|&outcome| outcome != [0, 0]).collect()))
    };
    rules.statements.iter().filter(|statement| !statement.is_test()).map(of).collect()
}

impl Pair {
    /// The rules that the two variants state differently, and that act differently in this position.
    /// `deciders` are those that give the differing answers; they are named if they are among these,
    /// or if there are no others.
    pub fn responsible(&self, setups: &[Setup; 2], occurrences: i32, deciders: &[String]) -> Vec<Rule> {
        let activities = [0, 1].map(|side| activity(&self.sides[side], &setups[side], occurrences));
        let is_stated_otherwise = |name: &&str| {
            let [left, right] = activities
                .each_ref()
                .map(|activity| activity.get(name).map(|(statement, _)| &statement.meaning));
            left != right
        };
        let acts_otherwise = |name: &&str| {
            let [left, right] = activities
                .each_ref()
                .map(|activity| activity.get(name).map_or(&[][..], |(_, outcomes)| outcomes));
            left != right
        };
        let mut names: Vec<_> =
            activities.iter().flat_map(BTreeMap::keys).copied().filter(is_stated_otherwise).collect();
        let is_decider = |name: &&str| deciders.iter().any(|decider| decider == name);
        if names.iter().any(is_decider) {
            names.retain(is_decider);
        } else if names.iter().any(acts_otherwise) {
            names.retain(acts_otherwise);
        } else if !deciders.is_empty() {
            names = deciders.iter().map(String::as_str).collect();
        }
        names.sort_unstable();
        names.dedup();
        let rule = |name| {
            self.sides.iter().rev().find_map(|side| {
                Some(side.rule(side.model().statements.position(|known| known.name == name)?))
            })
        };
        names.into_iter().filter_map(rule).collect()
    }
}
