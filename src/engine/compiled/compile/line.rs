//! Spreads a path out into lines, one for each way of picking its directions and alternatives.

use super::{Attempt, Compiler};
use super::{size::Size, value::Scope};
use crate::board::Vector;
use crate::engine::compiled::code::{Cond, Set};
use crate::engine::compiled::plan::{Line, Node, NodeId, Stage};
use crate::limit::Limit;
use crate::rules::{Heading, Path, RuleId};

const MOST_LINES: usize = 4096;

/// A line so far, and the direction that `onward` means after it.
type Open = (Line, Option<Vector>);

impl Compiler<'_> {
    pub(super) fn lines(
        &mut self,
        path: &Path,
        heading: Option<Vector>,
        scope: &Scope,
    ) -> Attempt<Vec<Line>> {
        Ok(self
            .extend(path, vec![(Line::new(), heading)], scope)?
            .into_iter()
            .map(|(line, _)| line)
            .collect())
    }

    fn extend(&mut self, path: &Path, open: Vec<Open>, scope: &Scope) -> Attempt<Vec<Open>> {
        let extended = self.descend(scope.rule, |this| this.extend_once(path, open, scope))?;
        self.bound_lines(extended.len(), scope.rule).map(|()| extended)
    }

    pub(super) fn bound_lines(&self, lines: usize, rule: RuleId) -> Attempt<()> {
        match lines {
            ..=MOST_LINES => Ok(()),
            _ => self.too_large(
                rule,
                &Limit::new(MOST_LINES, "ways to pick its directions").passed_uncounted("a path has"),
            ),
        }
    }

    fn extend_once(&mut self, path: &Path, mut open: Vec<Open>, scope: &Scope) -> Attempt<Vec<Open>> {
        let mut extended = Vec::new();
        let stage = match path {
            Path::Sequence(paths) => {
                return paths.iter().try_fold(open, |open, path| self.extend(path, open, scope));
            }
            Path::Either(paths) => {
                for path in paths {
                    self.afford(open.iter().map(|(line, _)| line.size()).sum(), scope.rule)?;
                    extended.extend(self.extend(path, open.clone(), scope)?);
                    extended.truncate(MOST_LINES + 1);
                }
                return Ok(extended);
            }
            Path::Step { heading, through } => {
                let through = through.as_ref().map(|through| self.set(through, scope)).transpose()?;
                let among = if let Heading::Among(directions) = heading {
                    Some(self.directions(directions, scope)?)
                } else {
                    None
                };
                for (line, onward) in open {
                    for &vector in among.as_deref().unwrap_or(onward.as_slice()) {
                        self.afford(line.size() + through.as_ref().map_or(0, Set::size), scope.rule)?;
                        let shift = self.shift(vector);
                        let stage = through.clone().map_or_else(
                            || Stage::Step(shift.clone()),
                            |through| Stage::Slide(shift.clone(), through),
                        );
                        extended.push(([&line[..], &[stage]].concat(), Some(vector)));
                    }
                    extended.truncate(MOST_LINES + 1);
                }
                return Ok(extended);
            }
            Path::Repeat { body, exhaustive, .. } => {
                for (mut line, onward) in open {
                    let onward = onward.filter(|_| !body.turns());
                    line.push(Stage::Repeat {
                        lines: self.lines(body, onward, scope)?,
                        exhaustive: *exhaustive,
                    });
                    extended.push((line, onward));
                }
                return Ok(extended);
            }
            Path::On(squares) => Stage::On(self.set(squares, scope)?),
            Path::If(condition) => match self.cond(condition, scope)? {
                Cond::Constant(passes) => return Ok(if passes { open } else { Vec::new() }),
                condition => Stage::If(condition),
            },
            Path::Probe(_) => return Ok(open),
            Path::Capture => Stage::Capture,
            Path::Land => Stage::Land,
        };
        self.afford(stage.size() * open.len(), scope.rule)?;
        open.iter_mut().for_each(|(line, _)| line.push(stage.clone()));
        Ok(open)
    }
}

pub fn graph(lines: &[Line]) -> Vec<Node> {
    let mut nodes = vec![Node::Accept];
    fork(&mut nodes, lines, 0, &[]);
    nodes
}

fn fork(nodes: &mut Vec<Node>, lines: &[Line], next: NodeId, within: &[NodeId]) -> NodeId {
    let starts = lines
        .iter()
        .map(|line| line.iter().rfold(next, |next, stage| node(nodes, stage, next, within)))
        .collect();
    nodes.push(Node::Fork(starts));
    nodes.len() - 1
}

fn node(nodes: &mut Vec<Node>, stage: &Stage, next: NodeId, within: &[NodeId]) -> NodeId {
    let Stage::Repeat { lines, exhaustive } = stage else {
        nodes.push(Node::Stage(stage.clone(), next));
        return nodes.len() - 1;
    };
    // The round's end and its body refer to each other, so its place is kept first.
    let round = nodes.len();
    nodes.push(Node::Accept);
    let inside: Vec<_> = within.iter().copied().chain(exhaustive.then_some(round)).collect();
    let again = fork(nodes, lines, round, &inside);
    let can_circle = !lines.iter().all(|line| line.contains(&Stage::Capture) && line.contains(&Stage::Land));
    nodes[round] =
        Node::Round { again, exit: next, exhaustive: *exhaustive, can_circle, within: within.to_vec() };
    again
}
