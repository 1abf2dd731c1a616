//! Whole moves, and which of them are legal: endings first, then bans, then duties.

use index_vec::IndexVec;
use std::rc::Rc;

use super::encoder::{Encoder, Nature, Scope, Subject, Value};
use super::selection::{Reader, Selection, Topic};
use super::sets::{Description, Members, Piece, Squares};
use super::state::{Contents, State};
use super::{Obstacle, circuit::Bit, movement::Movement, number::Number, quantifier::Member, world::World};
use crate::rules::{
    Arithmetic, ClassId, Comparison, Effect, Ending, Event, Expr, Family, FamilyId, Field, LayerId, MOVE,
    Occasion, RuleId, Ruled, Sort,
};

/// Of more than so many, each is written out only when a model relies on it.
const MANY_FAMILIES: usize = 24;

/// An action with all its effects, whether or not it is legal.
pub struct Move {
    pub family: FamilyId,
    pub origin: Squares,
    pub destination: Squares,
    /// By layer, where the pieces stood before it.
    pub captured: IndexVec<LayerId, Squares>,
    pub moved: IndexVec<LayerId, Squares>,
    pub successor: Rc<State>,
    pub ends_turn: Bit,
    /// Whether the selection is a way along its paths, or may be one that the encoding cannot follow.
    follows_path: Bit,
    pub course: Course,
    rolls: bool,
}

/// How the effects of an action or a `suppose` have gone.
pub struct Course {
    exists: Bit,
    /// Whether a rule goes wrong in them.
    pub faults: Bit,
    doubts: Vec<(Bit, Obstacle)>,
}

impl Course {
    /// Whether they were not followed to their end. It is an unknown, so that a model says why not.
    pub fn is_doubtful(&self, encoder: &Encoder) -> Bit {
        encoder.circuit.any(
            self.doubts
                .iter()
                .map(|&(doubt, obstacle)| encoder.circuit.and(doubt, encoder.unknown(obstacle))),
        )
    }
    /// Whether they could be carried out, and something then holds. Where they were not followed to their end,
    /// that is unknown.
    pub fn and(&self, encoder: &Encoder, holds: impl FnOnce() -> Bit) -> Bit {
        let holds =
            if self.exists.is_possible() { encoder.circuit.and(self.exists, holds()) } else { Bit::FALSE };
        let doubts = self.doubts.iter();
        doubts.fold(holds, |holds, &(doubt, obstacle)| {
            encoder.circuit.select(doubt, encoder.unknown(obstacle), holds)
        })
    }
}

impl World<'_, '_> {
    fn finish(mut self, before: &State) -> (Rc<State>, Course) {
        self.check_choices();
        self.check_pockets(before);
        let Self { encoder, circuit, mut state, reader, exists, faults, doubts, .. } = self;
        let exists = circuit.and(exists, reader.finish(encoder));
        Rc::make_mut(&mut state).is_real = circuit.and(before.is_real, exists);
        let mut joined: Vec<(Bit, Obstacle)> = Vec::new();
        for (doubt, obstacle) in doubts.into_iter().filter(|(doubt, _)| doubt.is_possible()) {
            match joined.iter_mut().find(|known| known.1 == obstacle) {
                Some(known) => known.0 = circuit.or(known.0, doubt),
                None => joined.push((doubt, obstacle)),
            }
        }
        (state, Course { exists, faults: circuit.any(faults), doubts: joined })
    }

    /// The captures along the path, then the move or the drop.
    fn begin(&mut self, sort: Sort, is_drop: bool, movement: &Movement, scope: &Scope) {
        let (rules, layer) = (self.rules, self.rules.layer_of(sort));
        let enemies = Description::at(!rules.owner_sorts(scope.mover), movement.captured.clone());
        for captive in self.pieces(&enemies, layer, Bit::TRUE, scope) {
            self.take(Event::Captured, layer, captive, None);
        }
        let it = Piece { sort: Members::only(sort), square: movement.origin.clone() };
        let piece = Member { is_there: Bit::TRUE, it, square: None };
        if is_drop {
            let pocket = &mut self.contents().pockets[sort];
            *pocket = pocket.minus(&1.into());
            self.create(layer, piece, None);
        } else {
            let lifted = self.lift(layer, &piece);
            self.set_down(layer, lifted, &movement.destination, Event::Moved, None);
        }
    }

    /// Memories, the turn and the clocks.
    fn hand_over(&mut self, scope: &Scope) {
        let resets_clock = self.resets_clock();
        let (circuit, rules, local, table) = (self.circuit, self.rules, &self.local, self.state.table_mut());
        for ((is_held, kept), &remembers) in
            table.memories.iter_mut().zip(&local.remembers).filter(|it| it.1.is_possible())
        {
            *kept = Contents::select(circuit, remembers, scope.state.contents(), kept).into();
            *is_held = circuit.or(*is_held, remembers);
        }
        let [mover, next] = [0, 1].map(|further| Members::only(rules.seat(scope.mover, further)));
        let usual = Members::select(circuit, local.continues_turn, &mover, &next);
        table.actor = Members::select(circuit, local.next_player.some(circuit), &local.next_player, &usual);
        let tick = |field, count: &Number, ticks| {
            let ticks = circuit.all([rules.has_field(field).into(), !local.continues_turn, ticks]);
            count.apply(circuit, Arithmetic::Add, &Number::count([ticks]))
        };
        let clock = tick(Field::Clock, &table.contents.clock, Bit::TRUE);
        table.contents.clock = Number::select(circuit, resets_clock, &0.into(), &clock, None);
        table.move_number = tick(Field::MoveNumber, &table.move_number, table.actor.has(rules.first));
    }
}

impl<'r> Encoder<'r> {
    /// The mover's move of a family.
    pub fn make(&self, id: FamilyId, selection: &Rc<Selection>, scope: &Scope<'r>) -> Rc<Move> {
        let key = scope.key(Subject::Move(id, selection.id), Some(scope.mover), Vec::new());
        self.remembered(key, || Value::Move(Rc::new(self.carry_out(id, selection, scope)))).chosen()
    }

    /// A move as `candidates` has it. If a ban strikes that throw out, the legal move has other rolls.
    fn first_throw(&self, chosen: Rc<Move>, selection: &Rc<Selection>, scope: &Scope<'r>) -> Rc<Move> {
        if !chosen.rolls {
            return chosen;
        }
        let key = scope.key(Subject::FirstThrow(chosen.family, selection.id), Some(scope.mover), Vec::new());
        self.remembered(key, || Value::Move(Rc::new(self.carry_out(chosen.family, selection, scope))))
            .chosen()
    }

    fn carry_out(&self, id: FamilyId, selection: &Rc<Selection>, scope: &Scope<'r>) -> Move {
        let (rules, family, mut reader) =
            (scope.side.rules, &scope.side.rules.families[id], Reader::new(selection));
        let mut scope = scope.fresh(scope.mover, family.paths[0].rule);
        let movement = self.movement(family, &mut reader, &scope);
        let mut world = World { doubts: movement.doubts.clone(), ..World::new(self, &scope, reader) };
        world.require(movement.is_open);
        if world.exists.is_possible() {
            let table = world.state.table_mut();
            table.actor = Members::only(scope.mover);
            for (squares, _) in table
                .contents
                .marks
                .iter_mut()
                .zip(&rules.marks)
                .filter(|(_, mark)| mark.fleeting && !family.is_aside)
            {
                *squares = Squares::none(&rules.board);
            }
            if let Some(sort) = family.kind.map(|kind| rules.sort(kind, scope.mover)) {
                world.begin(sort, family.is_drop, &movement, &scope);
                scope = scope.about(&movement.origin, &movement.destination, &Members::only(sort));
            }
            world.effects(&family.effects, Bit::TRUE, &scope);
            world.settle(&scope);
            world.announce(Occasion::MoveEnds, family.kind.is_some().into(), &scope);
            world.announce(Occasion::ActionEnds, Bit::TRUE, &scope);
            world.announce(Occasion::ClockIsReset, world.resets_clock(), &scope);
            world.announce(Occasion::TurnEnds, !world.local.continues_turn, &scope);
            world.hand_over(&scope);
        }
        let (captured, moved, ends_turn) =
            (world.local.captured.clone(), world.local.moved.clone(), !world.local.continues_turn);
        let rolls = world.has_rolled;
        let (successor, course) = world.finish(&scope.state);
        Move {
            rolls,
            family: id,
            follows_path: self
                .circuit
                .any(movement.doubts.iter().map(|doubt| doubt.0).chain([movement.is_open])),
            origin: movement.origin,
            destination: movement.destination,
            captured,
            moved,
            successor,
            ends_turn,
            course,
        }
    }

    /// Holds if the test does for some way of making the choices that come up.
    pub fn suppose(&self, effects: &'r [Effect], test: &'r Expr, scope: &Scope<'r>) -> Bit {
        let scope = scope.deeper(&scope.state);
        self.exists(
            Topic { side: scope.side.index, player: scope.mover, family: None, depth: scope.depth },
            move |this, selection| {
                let mut world = World::new(this, &scope, Reader::new(selection));
                world.effects(effects, Bit::TRUE, &scope);
                world.settle(&scope);
                let (state, course) = world.finish(&scope.state);
                course.and(this, || this.truth(test, &scope.on(&state)))
            },
            |_| None,
        )
    }

    /// Asks a question as the evaluators do: of whoever is to move.
    pub fn ask(&self, question: &Ruled<&'r Expr>, scope: &Scope<'r>) -> Bit {
        scope
            .state
            .table()
            .actor
            .any(&self.circuit, |actor| self.truth(question.it, &scope.fresh(actor, question.rule)))
    }

    pub fn decided(&self, scope: &Scope<'r>) -> Bit {
        let ends = |Ruled { rule, it }: &'r Ruled<Ending>| {
            self.ask(&Ruled { rule: *rule, it: &it.condition }, scope)
        };
        self.remembered_truth(scope.key(Subject::Decided, None, Vec::new()), || {
            self.circuit.any(scope.side.rules.endings.iter().map(ends))
        })
    }

    /// Whether the first board meets every `require`.
    pub fn is_valid(&self, scope: &Scope<'r>) -> Bit {
        self.circuit.all(scope.side.rules.requirements.iter().enumerate().map(
            |(index, Ruled { rule, it })| {
                self.remembered_truth(scope.key(Subject::Requirement(index), None, Vec::new()), || {
                    let scope = scope.clone();
                    self.lazily(Nature::Light, move |this| {
                        this.ask(&Ruled { rule: *rule, it: &it.condition }, &scope)
                    })
                })
            },
        ))
    }

    /// Whether one of the mover's candidates, in the families that are wanted, passes a test.
    fn some_candidate(
        &self,
        scope: &Scope<'r>,
        is_wanted: impl Fn(&Family) -> bool + Clone,
        asks_bans: bool,
        passes: impl Fn(&Self, &Rc<Move>) -> Bit + 'r,
    ) -> Bit {
        let families = scope.side.rules.families.iter_enumerated().filter(|(_, family)| is_wanted(family));
        let (passes, are_many) = (Rc::new(passes), families.clone().count() > MANY_FAMILIES);
        self.circuit.any(families.take_while(|_| self.afford(1)).map(|(id, _)| {
            let (scope, passes) = (scope.clone(), Rc::clone(&passes));
            let in_family = move |this: &Self| {
                let (own, passes) = (scope.clone(), Rc::clone(&passes));
                let holds = move |this: &Self, selection: &Rc<Selection>| {
                    let chosen = this.make(id, selection, &own);
                    let chosen = if asks_bans { chosen } else { this.first_throw(chosen, selection, &own) };
                    chosen.course.and(this, || passes(this, &chosen))
                };
                let guarantee = |selection: &Rc<Selection>| {
                    Some(this.circuit.implies(
                        this.can_begin_chain(id, &scope)?,
                        this.make(id, selection, &scope).follows_path,
                    ))
                };
                let topic = Topic {
                    side: scope.side.index,
                    player: scope.mover,
                    family: Some(id),
                    depth: scope.depth,
                };
                this.exists(topic, holds, guarantee)
            };
            if are_many { self.deferred(Nature::Heavy, in_family) } else { in_family(self) }
        }))
    }

    /// Whether one of the mover's candidates, or legal moves, passes a test.
    pub fn some_move(
        &self,
        scope: &Scope<'r>,
        class: Option<ClassId>,
        legal: bool,
        passes: impl Fn(&Self, &Rc<Move>) -> Bit + 'r,
    ) -> Bit {
        let own = scope.clone();
        let some = self.some_candidate(
            scope,
            |family| class.is_none() || family.class == class,
            legal,
            move |this, chosen| {
                this.circuit
                    .and(passes(this, chosen), if legal { this.is_legal(chosen, &own) } else { Bit::TRUE })
            },
        );
        self.circuit.and(some, if legal { !self.decided(scope) } else { Bit::TRUE })
    }

    /// Duties never take away the last move, so they are not asked. With `legal`, there must be no class.
    pub fn has_move(&self, scope: &Scope<'r>, class: Option<ClassId>, legal: bool) -> Bit {
        let key = scope.key(Subject::SomeMove(class, legal), Some(scope.mover), Vec::new());
        let (goes_on, scope) = (if legal { !self.decided(scope) } else { Bit::TRUE }, scope.clone());
        let depth = scope.depth;
        let has_move = move |this: &Self| {
            let own = scope.clone();
            this.some_candidate(
                &scope,
                |family| class.is_none() || family.class == class,
                legal,
                move |this, chosen| {
                    if legal { this.survives(chosen, 0, &own) } else { Bit::TRUE }
                },
            )
        };
        self.circuit.and(goes_on, self.remembered_truth(key, || self.about_moves(depth, has_move)))
    }

    /// `scope` must be that in which the move was made.
    pub fn is_legal(&self, chosen: &Rc<Move>, scope: &Scope<'r>) -> Bit {
        self.circuit.and(!self.decided(scope), self.survives(chosen, scope.side.rules.duties.len(), scope))
    }

    /// Whether no ban strikes a candidate out, nor any of the first so many duties.
    fn survives(&self, chosen: &Rc<Move>, duties: usize, scope: &Scope<'r>) -> Bit {
        let rules = scope.side.rules;
        let duties = if rules.families[chosen.family].is_aside { 0 } else { duties };
        let stage = |stage: usize| {
            let (chosen, scope) = (Rc::clone(chosen), scope.clone());
            let key = scope.key(Subject::Survives(stage), None, vec![Value::Move(Rc::clone(&chosen))]);
            self.remembered_truth(key, || {
                self.lazily(Nature::Light, move |this| match stage.checked_sub(1) {
                    Some(duty) => this.is_dutiful(&chosen, duty, &scope),
                    None => !this.circuit.any(
                        rules.bans.iter().map(|ban| this.about(&chosen, &ban.it, ban.rule, &scope).truth()),
                    ),
                })
            })
        };
        self.circuit.all((0..=duties).map(stage))
    }

    pub fn about(&self, chosen: &Rc<Move>, expr: &'r Expr, rule: RuleId, scope: &Scope<'r>) -> Value {
        self.value(expr, &scope.fresh(scope.mover, rule).with(MOVE, Value::Move(Rc::clone(chosen))))
    }

    /// Whether no move that has come as far does better by a duty.
    fn is_dutiful(&self, chosen: &Rc<Move>, index: usize, scope: &Scope<'r>) -> Bit {
        let (circuit, Ruled { rule, it: duty }) = (&self.circuit, &scope.side.rules.duties[index]);
        let applies = self.truth(&duty.condition, &scope.fresh(scope.mover, *rule));
        if !applies.is_possible() {
            return Bit::TRUE;
        }
        // Against a condition every move that fails it has the same rivals, so they share one question.
        let (is_best, score) = match self.about(chosen, &duty.score, *rule, scope) {
            Value::Truth(holds) => (holds, None),
            score => (Bit::FALSE, Some(score.number())),
        };
        let key = scope.key(
            Subject::Better(index),
            Some(scope.mover),
            score.iter().cloned().map(Value::Number).collect(),
        );
        let scope = scope.clone();
        let depth = scope.depth;
        let has_rival = move |this: &Self| {
            let (own, score) = (scope.clone(), score.clone());
            this.some_candidate(
                &scope,
                |family| !family.is_aside,
                true,
                move |this, rival| {
                    let does_better = match (this.about(rival, &duty.score, *rule, &own), &score) {
                        (theirs, Some(score)) => this.compare(Comparison::More, &theirs.number(), score),
                        (theirs, None) => theirs.truth(),
                    };
                    this.circuit.and(does_better, this.survives(rival, index, &own))
                },
            )
        };
        circuit.any([!applies, is_best, !self.remembered_truth(key, || self.about_moves(depth, has_rival))])
    }
}
