//! What the paths of a family come to: whether a selection is one of its movements, and what is attacked.

use std::collections::BTreeMap;

use super::encoder::{Encoder, Nature, Scope, Subject, Value};
use super::path::{Purpose, Trail, Walk, speaks_of_origin};
use super::selection::{Detail, Reader};
use super::sets::{Description, Squares};
use super::{Obstacle, circuit::Bit};
use crate::board::Bits;
use crate::rules::{Family, FamilyId, KindId, Part, Path, Sort};

/// A move before its effects.
pub struct Movement {
    pub is_open: Bit,
    pub origin: Squares,
    pub destination: Squares,
    pub captured: Squares,
    pub doubts: Vec<(Bit, Obstacle)>,
}

impl<'r> Encoder<'r> {
    pub fn movement(&self, family: &'r Family, reader: &mut Reader, scope: &Scope<'r>) -> Movement {
        let (circuit, rules, contents) = (&self.circuit, scope.side.rules, scope.state.contents());
        let (board, none) = (&rules.board, Squares::none(&rules.board));
        let Some(kind) = family.kind else {
            // Its path is one test, which is walked from nowhere.
            let nowhere = Squares::constant(board, board.squares.squares().take(1).collect());
            let mut walk =
                Walk::new(self, scope, rules.sort(KindId::FIRST, scope.mover), nowhere.clone(), none.clone());
            let is_open = circuit.any(walk.from(&nowhere, family.paths.iter()).into_values());
            return Movement {
                is_open,
                origin: none.clone(),
                destination: none.clone(),
                captured: none,
                doubts: walk.doubts,
            };
        };
        let sort = rules.sort(kind, scope.mover);
        let movers = match family.is_drop {
            true => {
                let (is_held, layer) =
                    (self.at_least(&contents.pockets[sort], 1), rules.layer_sorts(rules.kinds[kind].layer));
                Squares::new(board, |square| circuit.and(is_held, !contents.stands(circuit, layer, square)))
            }
            false => self.free_to_move(sort, scope),
        };
        let origin = Squares::new(board, |square| reader.read(self, Detail::Origin(square))).single_if(true);
        let prey = if family.captures() { self.prey(sort, scope) } else { none.clone() };
        let mut walk = Walk::new(self, scope, sort, origin.clone(), prey.clone());
        walk.purpose = Purpose::Movement(reader);
        let ways = walk.from(&origin.and(circuit, &movers), family.paths.iter());
        let Walk { chains, mut doubts, .. } = walk;
        let is_mover =
            circuit.and(circuit.exactly_one(origin.bits()), !origin.except(circuit, &movers).some(circuit));
        doubts.iter_mut().for_each(|(doubt, _)| *doubt = circuit.and(*doubt, is_mover));
        if family.is_drop {
            let is_open = circuit.and(is_mover, circuit.any(ways.into_values()));
            return Movement { is_open, destination: origin.clone(), origin, captured: none, doubts };
        }

        let mut read_all = |squares: Vec<_>, detail: fn(_) -> Detail| {
            Squares::gather(
                circuit,
                board,
                squares.into_iter().map(|square| (square, reader.read(self, detail(square)))),
            )
        };
        let destination =
            read_all(ways.keys().map(|(_, (square, _))| *square).collect(), Detail::Destination)
                .single_if(true);
        let captures_at_its_end = ways.keys().all(|(trail, (end, _))| {
            trail.chain.is_none() && trail.captured.squares().all(|square| square == *end)
        });
        let mut trails: BTreeMap<Trail, Vec<Bit>> = BTreeMap::new();
        for ((trail, (square, _)), bit) in ways {
            trails.entry(trail).or_default().push(circuit.and(bit, destination.has(square)));
        }
        let taken_by = |trail: &Trail| {
            let own = Squares::constant(board, trail.captured);
            trail.chain.map_or(own.clone(), |chain| own.or(circuit, &chains[chain].captured))
        };
        let trails: Vec<_> =
            trails.into_iter().map(|(trail, ends)| (taken_by(&trail), circuit.any(ends), trail)).collect();
        let takeable = trails.iter().flat_map(|(taken, ..)| taken.iter().map(|(square, _)| square));
        let captured = read_all(takeable.collect(), Detail::Captured)
            .single_if(trails.iter().all(|(taken, ..)| taken.is_single));

        let (mut fits, mut captors) = (Vec::new(), Vec::new());
        for (taken, arrives, trail) in trails.into_iter().take_while(|_| self.afford(board.area())) {
            let is_foreign = |detail: &Detail| {
                matches!(detail, Detail::ChainStart(_) | Detail::ChainEnd(_) | Detail::Link(_))
                    && trail.chain.is_none_or(|chain| !chains[chain].details.contains(detail))
            };
            let has_no_other_chain = !circuit.any(reader.those(is_foreign));
            let has_route = reader.read(self, Detail::Route(trail.route));
            let is_it = circuit.all([arrives, has_route, has_no_other_chain, captured.same(circuit, &taken)]);
            captors.extend(taken.iter().map(|(square, bit)| (square, circuit.and(is_it, bit))));
            fits.push(is_it);
        }
        // The second follows from the first, but the solver would have to try every way to see it.
        let is_a_way = circuit.all([
            circuit.any(fits),
            !captured.except(circuit, &Squares::gather(circuit, board, captors)).some(circuit),
            circuit.at_most_one(reader.those(|detail| matches!(detail, Detail::Route(_)))),
        ]);
        // Many a proof needs no more of the path than this.
        let mut outline = vec![
            is_mover,
            circuit.exactly_one(destination.bits()),
            !captured.except(circuit, &prey).some(circuit),
        ];
        outline.extend(captured.is_single.then(|| circuit.at_most_one(captured.bits())));
        outline.extend(captures_at_its_end.then(|| !captured.except(circuit, &destination).some(circuit)));
        outline.push(if is_a_way.is_possible() {
            self.lazily(Nature::Light, move |_| is_a_way)
        } else {
            is_a_way
        });
        let is_open = circuit.all(outline);
        Movement { is_open, origin, destination, captured, doubts }
    }

    /// A chain that must go on while it can has an end, since each round captures. So if it is the last part of its
    /// path and can be begun, there is a movement. The solver could see that only by trying every chain.
    pub fn can_begin_chain(&self, id: FamilyId, scope: &Scope<'r>) -> Option<Bit> {
        fn last_chains(path: &Path) -> Vec<*const Path> {
            match path {
                Path::Either(paths) => paths.iter().flat_map(last_chains).collect(),
                Path::Sequence(paths) => {
                    paths.iter().rfind(|path| !matches!(path, Path::Probe(_))).map_or(Vec::new(), last_chains)
                }
                Path::Repeat { body, rounds, .. } if rounds.is_exhaustive && body.captures() => vec![&**body],
                _ => Vec::new(),
            }
        }
        let (rules, family, scope) =
            (scope.side.rules, &scope.side.rules.families[id], scope.fresh(scope.mover, scope.rule));
        let last: Vec<_> = family.paths.iter().flat_map(|path| last_chains(&path.it)).collect();
        let sort = rules.sort(family.kind.filter(|_| !last.is_empty())?, scope.mover);
        Some(self.remembered_truth(
            scope.key(Subject::CanBeginChain(id), Some(scope.mover), Vec::new()),
            || {
                self.deferred(Nature::Heavy, move |this| {
                    let prey = this.prey(sort, &scope);
                    this.circuit.any(this.free_to_move(sort, &scope).iter().map(|(square, is_there)| {
                        let origin = Squares::one(&rules.board, square);
                        let mut walk = Walk::new(this, &scope, sort, origin.clone(), prey.clone());
                        walk.purpose = Purpose::FirstRound(&last);
                        this.circuit.and(
                            is_there,
                            this.circuit.any(walk.from(&origin, family.paths.iter()).into_values()),
                        )
                    }))
                })
            },
        ))
    }

    pub fn attacks(&self, attackers: Description, targets: Squares, scope: &Scope<'r>) -> Bit {
        if attackers.parts.is_empty() || targets.is_empty() {
            return Bit::FALSE;
        }
        let key = scope.key(
            Subject::Attacks,
            None,
            vec![Value::Pieces(attackers.clone()), Value::Squares(targets.clone())],
        );
        let scope = scope.fresh(scope.mover, scope.rule);
        self.remembered_truth(key, || {
            self.lazily(Nature::Heavy, move |this| {
                let key = scope.key(Subject::Attacked, None, vec![Value::Pieces(attackers.clone())]);
                let attacked = this.remembered(key, || Value::Squares(this.attacked(&attackers, &scope)));
                attacked.squares().meets(&this.circuit, &targets)
            })
        })
    }

    fn attacked(&self, attackers: &Description, scope: &Scope<'r>) -> Squares {
        let (circuit, rules, mut attacked) = (&self.circuit, scope.side.rules, Vec::new());
        let board = &rules.board;
        let sorts = rules.sorts().filter(|&sort| !attackers.squares_for(board, sort).is_empty());
        for (sort, mover) in sorts.flat_map(|sort| rules.movers_of(sort).map(move |mover| (sort, mover))) {
            let scope = &scope.fresh(mover, scope.rule);
            let families = rules.families.iter().filter(|family| family.kind == Some(rules.kind_of(sort)));
            let paths: Vec<_> =
                families.flat_map(|family| &family.paths).filter(|path| path.it.captures()).collect();
            let origins = self.free_to_move(sort, scope).and(circuit, &attackers.squares_for(board, sort));
            let go_apart = !rules.never_stepped.is_empty()
                || paths.iter().any(|path| speaks_of_origin(Part::Path(&path.it)));
            let prey = self.prey(sort, scope);
            let mut walk = |origin: Squares, starts: Squares, sort: Sort| {
                let mut walk = Walk::new(self, scope, sort, origin, prey.clone());
                let ways = walk.from(&starts, paths.iter().copied());
                attacked
                    .extend(ways.into_iter().filter_map(|((trail, _), bit)| Some((trail.imagined?, bit))));
                for (doubt, obstacle) in walk.doubts {
                    attacked.extend(
                        board
                            .squares
                            .squares()
                            .map(|square| (square, circuit.and(doubt, self.unknown(obstacle)))),
                    );
                }
            };
            if !go_apart {
                walk(origins.clone(), origins, sort);
                continue;
            }
            for (square, is_there) in origins.iter() {
                walk(
                    Squares::one(board, square),
                    Squares::gather(circuit, board, [(square, is_there)]),
                    sort,
                );
            }
        }
        Squares::gather(circuit, board, attacked)
    }
}
