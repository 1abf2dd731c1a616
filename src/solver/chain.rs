//! `repeat`. If its rounds neither capture nor land, all that matters is where they lead. Otherwise the
//! selection names a set of rounds, and they are a chain if they can be walked in one go, each once.

use std::collections::{BTreeMap, BTreeSet};

use super::encoder::{Encoder, Nature};
use super::path::{Purpose, Trail, Walk, Ways};
use super::selection::{Detail, Link, PathState};
use super::sets::{Members, Squares};
use super::{Obstacle, circuit::Bit, number::Number};
use crate::board::{Bits, SquareSet};
use crate::rules::{Comparison, Part, Path};

pub struct Chain {
    pub captured: Squares,
    /// The details of the selection that it has read.
    pub details: BTreeSet<Detail>,
}

/// Every round that can be made, and whether it is open.
type Rounds = Vec<(Link, Bit)>;

impl<'r> Walk<'_, 'r> {
    pub fn repeat(
        &mut self,
        body: &'r Path,
        how: crate::rules::Rounds,
        ways: Ways,
        keeps_heading: bool,
    ) -> Ways {
        let (circuit, keeps_heading) = (&self.encoder.circuit, keeps_heading || body.reads_heading(false));
        let leaves_trail =
            |part: Part| part.contains(|part| matches!(part, Part::Path(Path::Capture | Path::Land)));
        let is_chain = leaves_trail(Part::Path(body));
        let is_nested = Part::Path(body)
            .contains(|part| matches!(part, Part::Path(Path::Repeat { .. })) && leaves_trail(part));
        if let (true, Purpose::FirstRound(last)) = (is_chain, &self.purpose) {
            let is_last = !is_nested && last.contains(&std::ptr::from_ref(body));
            return if is_last { self.along(body, ways, false) } else { Ways::new() };
        } else if is_chain && matches!(self.purpose, Purpose::Attack) {
            return self.decline(&ways, "an attack by a `repeat` that captures or lands");
        } else if is_nested || is_chain && ways.keys().any(|(trail, _)| trail.chain.is_some()) {
            return self.decline(&ways, "a path with more than one `repeat` that captures or lands");
        }
        let rounds =
            self.rounds(body, ways.keys().map(|&(_, path_state)| path_state).collect(), keeps_heading);
        // A round without a capture could then be made twice in one chain.
        if rounds.iter().any(|(link, _)| link.captured.any() != rounds[0].0.captured.any()) {
            return self.decline(&ways, "a `repeat` that captures in only some of its rounds");
        }
        let mut onward = Vec::new();
        for ((trail, state), &bit) in ways.iter().filter(|_| how.may_be_none) {
            let first = rounds
                .iter()
                .filter(|(link, _)| link.from == *state && !(link.captured & trail.captured).any());
            onward.push((
                (trail.clone(), *state),
                circuit.and(bit, !circuit.any(first.map(|(_, is_open)| *is_open))),
            ));
        }
        let mut entries: BTreeMap<Trail, Vec<_>> = BTreeMap::new();
        ways.into_iter()
            .for_each(|((trail, path_state), bit)| entries.entry(trail).or_default().push((path_state, bit)));
        for (mut trail, starts) in entries.into_iter().take_while(|_| self.encoder.afford(rounds.len())) {
            let starts = Members::gather(circuit, starts);
            let (ends, captured) = match is_chain {
                true => self.chain(&rounds, &starts, &mut trail),
                false => {
                    let edges: Vec<_> =
                        rounds.iter().map(|(link, is_open)| (link.from, link.to, *is_open)).collect();
                    (reached(self.encoder, &edges, &starts), Squares::none(&self.scope.side.rules.board))
                }
            };
            let is_new = |link: &Link| {
                let is_gone = |square| circuit.or(trail.captured.has(square).into(), captured.has(square));
                !circuit.any(link.captured.squares().map(is_gone))
            };
            let further = rounds.iter().filter(|_| how.is_exhaustive);
            let further = Members::gather(
                circuit,
                further.map(|(link, is_open)| (link.from, circuit.and(*is_open, is_new(link)))),
            );
            onward.extend(
                ends.iter().map(|(end, bit)| ((trail.clone(), end), circuit.and(bit, !further.has(end)))),
            );
        }
        self.join(onward)
    }

    fn decline(&mut self, ways: &Ways, what: &'static str) -> Ways {
        self.doubts
            .push((self.encoder.circuit.any(ways.values().copied()), Obstacle::declined(&self.scope, what)));
        Ways::new()
    }

    fn rounds(&mut self, body: &'r Path, mut seen: BTreeSet<PathState>, keeps_heading: bool) -> Rounds {
        let (mut waiting, mut rounds) = (Vec::from_iter(seen.iter().copied()), Rounds::new());
        while let Some(from) = waiting.pop() {
            let start = Ways::from([((Trail::default(), from), Bit::TRUE)]);
            for ((Trail { captured, route, .. }, to), is_open) in self.along(body, start, keeps_heading) {
                waiting.extend(seen.insert(to).then_some(to));
                rounds.push((Link { from, to, captured, route }, is_open));
            }
        }
        rounds
    }

    /// Gives where the selected chain ends, if it is one, and what it captures.
    fn chain(
        &mut self,
        rounds: &Rounds,
        entries: &Members<PathState>,
        trail: &mut Trail,
    ) -> (Members<PathState>, Squares) {
        let (encoder, circuit, mut details) = (self.encoder, &self.encoder.circuit, BTreeSet::new());
        let Purpose::Movement(reader) = &mut self.purpose else {
            unreachable!("`repeat` deals with the other purposes")
        };
        let mut read = |detail: Detail| {
            details.insert(detail.clone());
            reader.read(encoder, detail)
        };
        let fresh = rounds.iter().filter(|(link, _)| link.captured & trail.captured == SquareSet::EMPTY);
        let used: Vec<_> =
            fresh.map(|(link, is_open)| (link, read(Detail::Link(link.clone())), *is_open)).collect();
        let mut path_states: BTreeMap<PathState, [Vec<Bit>; 2]> = BTreeMap::new();
        let mut captors: BTreeMap<_, Vec<Bit>> = BTreeMap::new();
        for &(link, is_used, is_open) in &used {
            let is_used = circuit.and(is_used, is_open);
            path_states.entry(link.from).or_default()[0].push(is_used);
            path_states.entry(link.to).or_default()[1].push(is_used);
            link.captured.squares().for_each(|square| captors.entry(square).or_default().push(is_used));
        }
        let mut ends_of = |side: usize, detail: fn(PathState) -> Detail| {
            let possible = path_states.iter().filter(|(_, links)| !links[side].is_empty());
            Members::gather(circuit, possible.map(|(&path_state, _)| (path_state, read(detail(path_state)))))
        };
        let (starts, ends) = (ends_of(0, Detail::ChainStart), ends_of(1, Detail::ChainEnd));

        let mut conditions = vec![starts.any(circuit, |start| {
            circuit.and(entries.has(start), circuit.any(path_states[&start][0].iter().copied()))
        })];
        conditions.extend(
            [&starts, &ends].map(|path_states| circuit.exactly_one(path_states.iter().map(|(_, bit)| bit))),
        );
        conditions.extend(used.iter().map(|&(_, is_used, is_open)| circuit.implies(is_used, is_open)));
        conditions.extend(captors.values().map(|links| circuit.at_most_one(links.iter().copied())));
        for (&path_state, [leaving, arriving]) in &path_states {
            let (is_start, is_end) = (starts.has(path_state), ends.has(path_state));
            let count = |links: &Vec<Bit>, more| Number::count(links.iter().copied().chain([more]));
            conditions.extend([
                circuit.implies(is_end, circuit.any(arriving.iter().copied())),
                encoder.compare(Comparison::Equal, &count(leaving, is_end), &count(arriving, is_start)),
            ]);
        }
        // Rounds that balance in every state may still include a loop that the piece never comes to.
        let edges: Vec<_> = used.iter().map(|&(link, is_used, _)| (link.from, link.to, is_used)).collect();
        conditions.push(encoder.lazily(Nature::Light, move |this| {
            let (circuit, reached) = (&this.circuit, reached(this, &edges, &starts));
            let is_met = |path_state| circuit.or(starts.has(path_state), reached.has(path_state));
            circuit.all(edges.iter().map(|&(from, _, is_used)| circuit.implies(is_used, is_met(from))))
        }));

        let captures = captors.into_iter().map(|(square, links)| (square, circuit.any(links)));
        let captured = Squares::gather(circuit, &self.scope.side.rules.board, captures);
        trail.route.push(None);
        trail.chain = Some(self.chains.len());
        self.chains.push(Chain { captured: captured.clone(), details });
        (ends.provided(circuit, circuit.all(conditions)), captured)
    }
}

/// Where one or more open edges lead from the starts.
fn reached(
    encoder: &Encoder,
    edges: &[(PathState, PathState, Bit)],
    starts: &Members<PathState>,
) -> Members<PathState> {
    let circuit = &encoder.circuit;
    let mut neighbours: BTreeMap<PathState, BTreeMap<PathState, Vec<Bit>>> = BTreeMap::new();
    for &(from, to, is_open) in edges.iter().filter(|edge| edge.2.is_possible()) {
        neighbours.entry(from).or_default().entry(to).or_default().push(is_open);
    }
    let range = |start: PathState| {
        let (mut seen, mut waiting) = (BTreeSet::new(), vec![start]);
        while let Some(from) = waiting.pop() {
            let next = neighbours.get(&from).into_iter().flat_map(BTreeMap::keys);
            waiting.extend(next.filter(|&&to| encoder.afford(1) && seen.insert(to)));
        }
        seen.len()
    };
    // The shortest way to a state comes to no state twice.
    let longest = starts.iter().map(|(start, _)| range(start)).max().unwrap_or(0);
    let mut reached = Members::gather(circuit, []);
    for _ in (0..longest).take_while(|_| encoder.afford(edges.len())) {
        let steps = neighbours.iter().flat_map(|(&from, targets)| {
            let is_met = circuit.or(starts.has(from), reached.has(from));
            targets
                .iter()
                .map(move |(&to, open)| (to, circuit.and(is_met, circuit.any(open.iter().copied()))))
        });
        reached = Members::gather(circuit, steps);
    }
    reached
}
