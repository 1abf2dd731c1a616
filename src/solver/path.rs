//! Paths as circuits. All the ways along a path are followed at once, and those that meet are joined.

use std::collections::BTreeMap;

use super::encoder::{Encoder, Scope, Value};
use super::selection::{PathState, Reader, Route};
use super::sets::{Description, Members, Piece, Squares};
use super::{Obstacle, chain::Chain, circuit::Bit};
use crate::board::{Bits, Square, SquareSet, Vector};
use crate::rules::{DESTINATION, Expr, FROM, Heading, ORIGIN, PIECE, Part, Path, Ruled, SetOperator, Sort};

/// What a way has done so far.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Trail {
    pub captured: SquareSet,
    pub route: Route,
    /// The one that it has gone through, among the walk's.
    pub chain: Option<usize>,
    /// In a test of attack, the square on which it has captured whatever stands there.
    pub imagined: Option<Square>,
}

/// Whether there is a way that has come so far.
pub type Ways = BTreeMap<(Trail, PathState), Bit>;

pub enum Purpose<'a> {
    /// To tell whether a selection is one of the ways.
    Movement(&'a mut Reader),
    Attack,
    /// To find the ways that come through the first round of one of these chains, by the address of its body.
    FirstRound(&'a [*const Path]),
}

/// What stays the same along the paths of one sort of piece.
pub struct Walk<'a, 'r> {
    pub encoder: &'a Encoder<'r>,
    pub scope: Scope<'r>,
    sort: Sort,
    /// At most one square, unless the paths do not speak of it.
    origin: Squares,
    prey: Squares,
    pub purpose: Purpose<'a>,
    pub chains: Vec<Chain>,
    /// Where a way goes on that the encoding cannot follow, and why not.
    pub doubts: Vec<(Bit, Obstacle)>,
    values: BTreeMap<(*const Expr, Option<Square>), Value>,
    hindered: BTreeMap<(Square, Square), Bit>,
}

pub fn speaks_of_origin(part: Part) -> bool {
    part.contains(|part| matches!(part, Part::Expr(Expr::Variable(ORIGIN | PIECE))))
}

/// Along a path, the piece still stands on the origin.
fn on_the_way<'r>(scope: &Scope<'r>, origin: &Squares, here: &Squares, sort: Sort) -> Scope<'r> {
    let sort = Members::only(sort);
    scope.clone().about(origin, here, &sort).with(PIECE, Value::Piece(Piece { sort, square: origin.clone() }))
}

impl<'r> Encoder<'r> {
    /// The pieces that some `never` clause covers.
    pub fn covered(&self, clauses: &'r [Ruled<Expr>], scope: &Scope<'r>) -> Description {
        clauses.iter().fold(Description::default(), |all, Ruled { rule, it }| {
            let more = self.description(it, &scope.fresh(scope.mover, *rule));
            all.combine(&self.circuit, &scope.side.rules.board, SetOperator::Or, &more)
        })
    }

    /// Where the mover's pieces of one sort stand that may move by themselves.
    pub fn free_to_move(&self, sort: Sort, scope: &Scope<'r>) -> Squares {
        let rules = scope.side.rules;
        let stuck = self.covered(&rules.never_moved, scope).squares_for(&rules.board, sort);
        scope.state.contents().planes[sort].except(&self.circuit, &stuck)
    }

    /// Where the mover's pieces of one sort would find something to capture.
    pub fn prey(&self, sort: Sort, scope: &Scope<'r>) -> Squares {
        let (circuit, rules, layer) = (&self.circuit, scope.side.rules, scope.side.rules.layer_of(sort));
        let enemies = Description::sorts(&rules.board, rules.prey_sorts(sort, scope.mover));
        let spared = self.covered(&rules.never_captured, scope);
        let prey = enemies.combine(circuit, &rules.board, SetOperator::Except, &spared);
        scope.state.contents().matches(circuit, rules, &prey, layer)
    }
}

impl<'a, 'r> Walk<'a, 'r> {
    pub fn new(
        encoder: &'a Encoder<'r>,
        scope: &Scope<'r>,
        sort: Sort,
        origin: Squares,
        prey: Squares,
    ) -> Self {
        let (chains, doubts, values, hindered) = Default::default();
        Self {
            encoder,
            scope: scope.clone(),
            sort,
            origin,
            prey,
            purpose: Purpose::Attack,
            chains,
            doubts,
            values,
            hindered,
        }
    }

    pub fn join(&self, ways: impl IntoIterator<Item = ((Trail, PathState), Bit)>) -> Ways {
        let mut joined: BTreeMap<_, Vec<Bit>> = BTreeMap::new();
        for (way, bit) in ways.into_iter().filter(|(_, bit)| bit.is_possible()) {
            self.encoder.circuit.charge(8);
            joined.entry(way).or_default().push(bit);
        }
        joined.into_iter().map(|(way, bits)| (way, self.encoder.circuit.any(bits))).collect()
    }

    /// Along whole paths, from some squares.
    pub fn from(&mut self, starts: &Squares, paths: impl Iterator<Item = &'r Ruled<Path>>) -> Ways {
        let starts: Ways =
            starts.iter().map(|(square, bit)| ((Trail::default(), (square, None)), bit)).collect();
        let mut ends = Vec::new();
        for Ruled { rule, it: path } in paths {
            self.scope.rule = *rule;
            ends.extend(self.along(path, starts.clone(), false));
        }
        self.join(ends)
    }

    /// `keeps_heading` is whether what follows can ask for the direction of the last step.
    pub fn along(&mut self, path: &'r Path, mut ways: Ways, keeps_heading: bool) -> Ways {
        match path {
            _ if ways.is_empty() || !self.encoder.afford(ways.len()) => Ways::new(),
            Path::Probe(_) => ways,
            Path::Sequence(paths) => {
                for (index, path) in paths.iter().enumerate() {
                    let later = paths[index + 1..]
                        .iter()
                        .rev()
                        .fold(keeps_heading, |later, path| path.reads_heading(later));
                    ways = self.along(path, ways, later);
                }
                ways
            }
            Path::Either(paths) => {
                let ends: Vec<_> =
                    paths.iter().flat_map(|path| self.along(path, ways.clone(), keeps_heading)).collect();
                self.join(ends)
            }
            Path::Repeat { body, rounds, .. } => self.repeat(body, *rounds, ways, keeps_heading),
            _ => {
                let mut onward = Vec::new();
                for ((trail, path_state), bit) in ways.into_iter().take_while(|_| self.encoder.afford(1)) {
                    let mut go = |trail, (square, heading): PathState, passes| {
                        let path_state = (square, heading.filter(|_| keeps_heading));
                        onward.push(((trail, path_state), self.encoder.circuit.and(bit, passes)));
                    };
                    self.advance(path, trail, path_state, &mut go);
                }
                self.join(onward)
            }
        }
    }

    /// Takes one way through one step or test.
    fn advance(
        &mut self,
        stage: &'r Path,
        mut trail: Trail,
        path_state: PathState,
        go: &mut dyn FnMut(Trail, PathState, Bit),
    ) {
        let (circuit, (here, last_step)) = (&self.encoder.circuit, path_state);
        match stage {
            Path::Step { heading, through } => {
                let vectors = match heading {
                    Heading::Among(directions) => self.value(directions, here).directions(),
                    Heading::Onward(veer, _) => {
                        let vectors = veer.from(last_step, self.scope.side.rules.board.tiling);
                        Members::gather(circuit, vectors.into_iter().map(|vector| (vector, Bit::TRUE)))
                    }
                };
                let through = through.as_ref().map(|through| self.value(through, here).squares());
                for (vector, is_way) in vectors.iter() {
                    self.slide(here, vector, is_way, through.as_ref(), |to, is_open| {
                        go(trail.clone(), (to, Some(vector)), is_open)
                    });
                }
            }
            Path::On(squares) => go(trail, path_state, self.value(squares, here).squares().has(here)),
            Path::If(condition) => go(trail, path_state, self.value(condition, here).truth()),
            Path::Capture if trail.captured.has(here) => {}
            Path::Capture => {
                trail.captured = trail.captured | SquareSet::single(here);
                if matches!(self.purpose, Purpose::Attack) && trail.imagined.is_none() {
                    go(Trail { imagined: Some(here), ..trail.clone() }, path_state, Bit::TRUE);
                }
                let is_gone = trail.chain.map_or(Bit::FALSE, |chain| self.chains[chain].captured.has(here));
                go(trail, path_state, circuit.and(self.prey.has(here), !is_gone));
            }
            _ => {
                trail.route.extend(matches!(self.purpose, Purpose::Movement(_)).then_some(Some(here)));
                go(trail, path_state, Bit::TRUE);
            }
        }
    }

    fn slide(
        &mut self,
        start: Square,
        vector: Vector,
        mut is_open: Bit,
        through: Option<&Squares>,
        mut reach: impl FnMut(Square, Bit),
    ) {
        let (circuit, mut last) = (&self.encoder.circuit, start);
        for square in self.scope.side.rules.board.ray(start, vector) {
            is_open = circuit.and(is_open, !self.is_hindered(std::mem::replace(&mut last, square), square));
            reach(square, is_open);
            is_open = through.map_or(Bit::FALSE, |through| circuit.and(is_open, through.has(square)));
            if !is_open.is_possible() {
                break;
            }
        }
    }

    /// Where a way has come to `here`. What does not speak of that square is worked out once for all.
    fn value(&mut self, expr: &'r Expr, here: Square) -> Value {
        let (encoder, rules) = (self.encoder, self.scope.side.rules);
        let variables = &encoder.dependence(rules, expr).variables;
        let is_local = variables.contains(&DESTINATION);
        let value = || {
            encoder.value(
                expr,
                &on_the_way(&self.scope, &self.origin, &Squares::one(&rules.board, here), self.sort),
            )
        };
        self.values.entry((expr, is_local.then_some(here))).or_insert_with(value).clone()
    }

    fn is_hindered(&mut self, from: Square, to: Square) -> Bit {
        let (encoder, rules, scope) = (self.encoder, self.scope.side.rules, &self.scope);
        if rules.never_stepped.is_empty() {
            return Bit::FALSE;
        }
        *self.hindered.entry((from, to)).or_insert_with(|| {
            let [from, to] = [from, to].map(|square| Squares::one(&rules.board, square));
            let step = on_the_way(scope, &self.origin, &to, self.sort).with(FROM, Value::Squares(from));
            encoder.circuit.any(rules.never_stepped.iter().map(|Ruled { rule, it }| {
                match encoder.truth(&it.guard, &scope.fresh(scope.mover, *rule)) {
                    Bit::FALSE => Bit::FALSE,
                    is_live => encoder
                        .circuit
                        .and(is_live, encoder.truth(&it.test, &Scope { rule: *rule, ..step.clone() })),
                }
            }))
        })
    }
}
