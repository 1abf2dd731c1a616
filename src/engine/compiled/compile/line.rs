//! Spreads a path out into lines, one for each way of picking its directions and alternatives.

use super::size::Size;
use super::value::{Scope, Value};
use super::{Attempt, Compiler};
use crate::board::Vector;
use crate::engine::compiled::code::{Cond, Set};
use crate::engine::compiled::plan::{Line, Node, NodeId, Stage};
use crate::limit::Limit;
use crate::rules::{Expr, Heading, KindId, ORIGIN, PIECE, Part, Path, Rounds, RuleId, Sort};

const MOST_LINES: usize = 4096;

/// A line so far. Only after a `repeat` may its last step, or its piece, be one of several.
#[derive(Clone)]
struct Open {
    line: Line,
    headings: Vec<Vector>,
    kinds: Vec<KindId>,
}

impl Open {
    /// Adds what another may be, and tells whether any of that is new.
    fn widen(&mut self, other: &Self) -> bool {
        fn join<T: Ord + Copy>(all: &mut Vec<T>, more: &[T]) -> bool {
            let known = all.len();
            all.extend(more);
            all.sort();
            all.dedup();
            all.len() > known
        }
        join(&mut self.headings, &other.headings) | join(&mut self.kinds, &other.kinds)
    }
}

impl Compiler<'_> {
    pub(super) fn lines(&mut self, path: &Path, sort: Option<Sort>, scope: &Scope) -> Attempt<Vec<Line>> {
        let kinds = sort.map(|sort| self.rules.kind_of(sort)).into_iter().collect();
        let lines =
            self.extend(path, vec![Open { line: Line::new(), headings: Vec::new(), kinds }], sort, scope)?;
        Ok(lines.into_iter().map(|open| open.line).collect())
    }

    fn extend(
        &mut self,
        path: &Path,
        open: Vec<Open>,
        sort: Option<Sort>,
        scope: &Scope,
    ) -> Attempt<Vec<Open>> {
        let extended = self.descend(scope.rule, |this| this.extend_once(path, open, sort, scope))?;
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

    fn extend_once(
        &mut self,
        path: &Path,
        open: Vec<Open>,
        sort: Option<Sort>,
        scope: &Scope,
    ) -> Attempt<Vec<Open>> {
        let mut extended = Vec::new();
        match path {
            Path::Sequence(paths) => {
                return paths.iter().try_fold(open, |open, path| self.extend(path, open, sort, scope));
            }
            Path::Either(paths) => {
                for path in paths {
                    self.afford(open.iter().map(|open| open.line.size()).sum(), scope.rule)?;
                    extended.extend(self.extend(path, open.clone(), sort, scope)?);
                    extended.truncate(MOST_LINES + 1);
                }
            }
            Path::Repeat { body, rounds, .. } => {
                for open in open {
                    extended.push(self.repeat(body, *rounds, open, sort, scope)?);
                }
            }
            _ if Part::Path(path).contains(|part| matches!(part, Part::Expr(Expr::Variable(PIECE)))) => {
                for kind in self.rules.kinds.indices() {
                    let as_kind = |open: &Open| Open {
                        line: open
                            .line
                            .iter()
                            .cloned()
                            .chain((open.kinds.len() > 1).then_some(Stage::Is(kind)))
                            .collect(),
                        headings: open.headings.clone(),
                        kinds: vec![kind],
                    };
                    let those: Vec<_> =
                        open.iter().filter(|open| open.kinds.contains(&kind)).map(as_kind).collect();
                    if !those.is_empty() {
                        self.afford(those.iter().map(|open| open.line.size()).sum(), scope.rule)?;
                        let scope =
                            scope.with(PIECE, Value::Piece(self.rules.sort(kind, scope.mover), ORIGIN));
                        extended.extend(self.stage(path, those, sort, &scope)?);
                    }
                }
            }
            _ => return self.stage(path, open, sort, scope),
        }
        Ok(extended)
    }

    /// The body is written out for all the headings and pieces with which a round can begin.
    fn repeat(
        &mut self,
        body: &Path,
        rounds: Rounds,
        entry: Open,
        sort: Option<Sort>,
        scope: &Scope,
    ) -> Attempt<Open> {
        let Open { mut line, headings, kinds } = entry;
        let mut start = Open { line: Line::new(), headings, kinds };
        let looks_at_start = body.reads_heading(false) || body.changes_piece();
        loop {
            let ends = self.extend(body, vec![start.clone()], sort, scope)?;
            if !(ends.iter().fold(false, |is_wider, end| start.widen(end) | is_wider) && looks_at_start) {
                line.push(Stage::Repeat { lines: ends.into_iter().map(|end| end.line).collect(), rounds });
                return Ok(Open { line, ..start });
            }
        }
    }

    fn steps(
        &mut self,
        heading: &Heading,
        through: Option<&Expr>,
        open: Vec<Open>,
        scope: &Scope,
    ) -> Attempt<Vec<Open>> {
        let through = through.map(|through| self.set(through, scope)).transpose()?;
        let among = if let Heading::Among(directions) = heading {
            self.directions(directions, scope)?
        } else {
            Vec::new()
        };
        let mut extended = Vec::new();
        for Open { line, headings, kinds } in open {
            let ways: Vec<_> = match heading {
                Heading::Among(_) => among.iter().map(|&vector| (None, vector)).collect(),
                Heading::Onward(veer, _) => {
                    let after = |&last: &Vector| {
                        let test = (headings.len() > 1).then_some(Stage::Heading(last));
                        veer.from(Some(last), self.rules.board.tiling)
                            .into_iter()
                            .map(move |it| (test.clone(), it))
                    };
                    headings.iter().flat_map(after).collect()
                }
            };
            for (test, vector) in ways {
                self.afford(line.size() + through.as_ref().map_or(0, Set::size), scope.rule)?;
                let stage = match (through.clone(), self.shift(vector)) {
                    (Some(through), shift) => Stage::Slide(shift, through),
                    (None, shift) => Stage::Step(shift),
                };
                let line = line.iter().cloned().chain(test).chain([stage]).collect();
                extended.push(Open { line, headings: vec![vector], kinds: kinds.clone() });
            }
            extended.truncate(MOST_LINES + 1);
        }
        Ok(extended)
    }

    /// One step or test.
    fn stage(
        &mut self,
        path: &Path,
        mut open: Vec<Open>,
        sort: Option<Sort>,
        scope: &Scope,
    ) -> Attempt<Vec<Open>> {
        let rules = self.rules;
        let stage = match path {
            Path::Step { heading, through } => return self.steps(heading, through.as_ref(), open, scope),
            Path::On(squares) => Stage::On(self.set(squares, scope)?),
            Path::If(condition) => match self.cond(condition, scope)? {
                Cond::Constant(passes) => return Ok(if passes { open } else { Vec::new() }),
                condition => Stage::If(condition),
            },
            Path::Capture => match sort.filter(|&sort| rules.tower_height(rules.layer_of(sort)).is_some()) {
                Some(sort) => Stage::Uncover(rules.layer_of(sort), rules.prey_sorts(sort, scope.mover)),
                None => Stage::Capture,
            },
            Path::Imprison => Stage::Imprison,
            Path::Land => Stage::Land,
            &Path::Become(kind) => {
                open.iter_mut().for_each(|open| open.kinds = vec![kind]);
                Stage::Become(kind)
            }
            _ => return Ok(open),
        };
        self.afford(stage.size() * open.len(), scope.rule)?;
        open.iter_mut().for_each(|open| open.line.push(stage.clone()));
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
    let &Stage::Repeat { ref lines, rounds: Rounds { is_exhaustive: exhaustive, may_be_none } } = stage
    else {
        nodes.push(Node::Stage(stage.clone(), next));
        return nodes.len() - 1;
    };
    // The round's end and its body refer to each other, so its place is kept first.
    let round = nodes.len();
    nodes.push(Node::Accept);
    let inside: Vec<_> = within.iter().copied().chain(exhaustive.then_some(round)).collect();
    let again = fork(nodes, lines, round, &inside);
    let can_circle = !lines.iter().all(|line| line.contains(&Stage::Capture) && line.contains(&Stage::Land));
    nodes[round] = Node::Round { again, exit: next, exhaustive, can_circle, within: within.to_vec() };
    if may_be_none { round } else { again }
}
