//! Makes moves. Where effects ask for choices, the move is made again for each way of answering.

use smallvec::SmallVec;

use super::batch::Batch;
use super::change::{PieceEvent, retrace};
use super::choice::Answer;
use super::machine::{At, Machine};
use super::state::{State, from_number, to_number};
use crate::board::{Bits, Square};
use crate::engine::action::{Action, Choice, Waypoint};
use crate::engine::chance::Throw;
use crate::engine::compiled::code::{Blame, Cond, MovePart, Op};
use crate::engine::compiled::plan::{FamilyPlan, PlayerPlan};
use crate::engine::fault::{FaultKind, MOST_EVENTS, MOST_MOVES, Runaway};
use crate::rules::{BoardId, Event, FamilyId, Occasion, PlayerId, RuleId};

#[derive(Clone, Copy)]
pub struct Step<B> {
    pub family: FamilyId,
    pub origin: Square,
    pub destination: Square,
    pub taken: B,
    /// Its part of the machine's routes.
    pub route: (u32, u32),
}

/// How much of a move is made.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    /// The piece's own step and capture.
    Step,
    /// Also its effects and their triggers, but not those on the end of a move, an action or a turn.
    Effects,
    Whole,
}

/// One outcome of a move, also while it is being made.
pub struct Played<B, const N: usize> {
    pub state: State<B, N>,
    pub step: Step<B>,
    pub continues_turn: bool,
    pub mover: PlayerId,
    pub answers: SmallVec<[Answer; 2]>,
    pub asked: usize,
    pub throw: Throw,
    /// The rule that last asked for a choice; before any has, the move's own.
    pub asker: RuleId,
    /// Its part of the machine's events, and how far the triggers have got.
    pub events: std::ops::Range<usize>,
    pub resets_clock: bool,
    pub next_player: Option<PlayerId>,
    pub is_cancelled: bool,
    /// A bit for each memory that is to hold the position in which the action began.
    pub remembers: u64,
}

impl<B: Bits, const N: usize> Played<B, N> {
    #[inline(always)]
    fn new(state: &State<B, N>, mover: PlayerId) -> Self {
        Self {
            state: state.blank(),
            step: Step { family: FamilyId::FIRST, origin: 0, destination: 0, taken: B::EMPTY, route: (0, 0) },
            continues_turn: false,
            mover,
            answers: SmallVec::new(),
            asked: 0,
            throw: Throw::FIRST,
            asker: RuleId::FIRST,
            events: 0..0,
            resets_clock: false,
            next_player: None,
            is_cancelled: false,
            remembers: 0,
        }
    }

    /// Goes back to before the move, but keeps the answers.
    #[inline(always)]
    fn begin(&mut self, state: &State<B, N>, first_event: usize) {
        self.state.copy_from(state);
        (self.events, self.asked, self.next_player, self.remembers) = (first_event..first_event, 0, None, 0);
        (self.continues_turn, self.resets_clock, self.is_cancelled) = (false, false, false);
    }
}

pub type Visitor<'v, 'p, B, const N: usize> = dyn FnMut(&mut Machine<'p, B, N>, &Played<B, N>) -> bool + 'v;

impl<'p, B: Bits, const N: usize> Machine<'p, B, N> {
    pub fn action(&self, played: &Played<B, N>) -> Action {
        let Step { family, origin, destination, taken, route } = played.step;
        let way = &self.routes[route.0 as usize..route.1 as usize];
        Action {
            board: BoardId::FIRST,
            family,
            origin,
            destination,
            captured: taken.widen(),
            route: Waypoint::landings(way).collect(),
            incidents: Waypoint::incidents(way).collect(),
            choices: played.choices().collect(),
        }
    }

    /// Shows `visit` each outcome of `make`, and gives false if it, or a fault, stopped that early.
    #[inline(always)]
    fn outcomes(
        &mut self,
        state: &State<B, N>,
        played: &mut Played<B, N>,
        make: impl Fn(&mut Self, &mut Played<B, N>),
        mut visit: impl FnMut(&mut Self, &Played<B, N>) -> bool,
    ) -> bool {
        let (first, rule, throw) = (self.events.len(), played.asker, played.throw);
        for _ in 0..MOST_MOVES {
            played.begin(state, first);
            self.fuel.charge(state.units());
            make(self, played);
            let goes_on =
                self.spend_step(rule) && (played.is_cancelled || visit(self, played)) && self.fault.is_none();
            self.events.truncate(first);
            played.throw = match (goes_on && played.is_cancelled).then(|| played.throw.next()).flatten() {
                Some(next) => next,
                _ if goes_on && !played.answers.is_empty() && throw.is_first() && played.advance() => throw,
                _ => return goes_on,
            };
        }
        self.fail(played.asker, FaultKind::Runaway(Runaway::Moves));
        false
    }

    /// Makes each move of a batch.
    #[inline(never)]
    pub fn play(
        &mut self,
        state: &State<B, N>,
        mover: PlayerId,
        batch: &Batch<B>,
        visit: &mut Visitor<'_, 'p, B, N>,
    ) -> bool {
        let plan = &self.plan.players[mover];
        let (family, mut played) = (&plan.families[batch.family], Played::new(state, mover));
        for destination in batch.destinations.squares() {
            (played.step, played.throw) = (batch.step(destination), Throw::FIRST);
            if !self.play_out(state, (plan, family), &mut played, Extent::Whole, visit) {
                return false;
            }
        }
        true
    }

    /// Begins with the outcome of these choices. From a later throw, it gives no other.
    #[inline(never)]
    pub fn play_as(
        &mut self,
        state: &State<B, N>,
        mover: PlayerId,
        (step, throw, extent): (Step<B>, Throw, Extent),
        choices: &[Choice],
        visit: &mut Visitor<'_, 'p, B, N>,
    ) -> bool {
        let (plan, mut played) = (&self.plan.players[mover], Played::new(state, mover));
        (played.step, played.throw) = (step, throw);
        if !choices.is_empty() {
            played.answers.extend(choices.iter().map(|&choice| Answer { choice, next: None }));
        }
        self.play_out(state, (plan, &plan.families[step.family]), &mut played, extent, visit)
    }

    #[inline(always)]
    fn play_out(
        &mut self,
        state: &State<B, N>,
        (plan, family): (&PlayerPlan, &FamilyPlan),
        played: &mut Played<B, N>,
        extent: Extent,
        visit: &mut Visitor<'_, 'p, B, N>,
    ) -> bool {
        played.asker = family.rule;
        self.outcomes(
            state,
            played,
            #[inline(always)]
            |machine, played| {
                machine.framed(
                    #[inline(always)]
                    |machine| machine.make(plan, family, played, extent),
                );
                for memory in played.remembers.squares() {
                    played.state.remember(&machine.plan.layout, usize::from(memory).into(), state);
                }
            },
            visit,
        )
    }

    pub fn suppose(
        &mut self,
        mover: PlayerId,
        effects: &[Op],
        test: &Cond,
        rule: RuleId,
        at: At<B, N>,
    ) -> bool {
        let mut played = Played { throw: Throw::ONLY, asker: rule, ..Played::new(at.state, mover) };
        let make = |machine: &mut Self, played: &mut Played<B, N>| {
            machine.ops(effects, played, at.moves);
            machine.framed(|machine| machine.settle_rarely(played));
        };
        !self.outcomes(at.state, &mut played, make, |machine, played| {
            !machine.cond(test, At { state: &played.state, moves: at.moves })
        })
    }

    #[inline(always)]
    fn make(&mut self, plan: &PlayerPlan, family: &FamilyPlan, played: &mut Played<B, N>, extent: Extent) {
        let (layout, mover) = (&self.plan.layout, played.mover);
        let Step { origin, destination, taken, .. } = played.step;
        if !family.is_aside {
            layout.fleeting.iter().for_each(|&plane| played.state.planes[plane] = B::EMPTY);
        }
        played.state.actor = mover;
        if let Some(sort) = family.sort {
            let blame = Blame { rule: family.rule, cause: 0 };
            match family.pocket {
                None if family.has_incidents => self.follow_incidents(played, sort, blame),
                None => {
                    for square in taken.squares() {
                        self.take(&mut played.state, Event::Captured, family.planes.layer, square, blame);
                    }
                    self.shift_piece(&mut played.state, &family.planes, origin, destination, blame);
                    self.note(Event::Moved, sort, origin, destination, blame)
                }
                Some(cell) => {
                    played.state.stock(cell, played.state.held(cell) - 1);
                    self.bring(&mut played.state, sort, destination, blame);
                }
            }
        }
        if extent == Extent::Step {
            return played.events.end = self.events.len();
        }
        if !family.effects.is_empty() {
            self.write_event(B::single(origin), B::single(destination), B::EMPTY);
            self.ops(&family.effects, played, None);
        }
        self.settle(plan, played);
        if extent == Extent::Effects {
            return played.remembers = 0;
        }
        for (occasion, ops) in &plan.closing {
            let is_due = match occasion {
                Occasion::MoveEnds => family.sort.is_some(),
                Occasion::ClockIsReset => played.resets_clock,
                Occasion::TurnEnds => !played.continues_turn,
                _ => true,
            };
            if is_due {
                self.ops(ops, played, None);
                self.settle_rarely(played);
            }
        }

        let Played { state, continues_turn, .. } = played;
        let following = if mover + 1 == self.plan.players.len() { PlayerId::FIRST } else { mover + 1 };
        let due = played.next_player.unwrap_or(if *continues_turn { mover } else { following });
        let (actor, begins_round) =
            self.rules.next_in_play(due, |cell| to_number(state.planes[layout.counters.start + cell]));
        state.actor = actor;
        state.clock = if played.resets_clock {
            0
        } else {
            state.clock.saturating_add((self.ticks_clock && !*continues_turn).into())
        };
        let is_new_round = self.ticks_move_number && !*continues_turn && begins_round;
        state.move_number = state.move_number.saturating_add(is_new_round.into());
    }

    #[inline(never)]
    pub fn settle_rarely(&mut self, played: &mut Played<B, N>) {
        self.settle(&self.plan.players[played.mover], played)
    }

    /// Runs the triggers on each event in turn, until no new events come.
    #[inline(always)]
    fn settle(&mut self, plan: &PlayerPlan, played: &mut Played<B, N>) {
        while let Some(&PieceEvent { event, sort, origin, destination, cause, rule, .. }) =
            self.events.get(played.events.end)
        {
            if played.events.len() >= MOST_EVENTS {
                return self.fail(RuleId::new(rule as usize), FaultKind::Runaway(Runaway::Events));
            }
            played.events.end += 1;
            self.fuel.charge(3);
            let ops = &plan.reactions[self.plan.reaction(event, cause as usize, sort.into())];
            if !ops.is_empty() {
                self.write_event(
                    B::single(origin),
                    B::single(destination),
                    from_number(played.events.end as i32 - 1),
                );
                self.ops(ops, played, None);
            }
        }
    }

    pub fn part_of(&self, played: &Played<B, N>, part: MovePart) -> B {
        let sorts = &self.plan.layout.sorts;
        let Step { family, origin, destination, .. } = played.step;
        let family = &self.plan.players[played.mover].families[family];
        let moving = family.sort.filter(|_| family.pocket.is_none()).map(|sort| sorts[sort].layer);
        let only = |wanted: bool, square| if wanted { B::single(square) } else { B::EMPTY };
        let events_on = |layer| {
            self.events[played.events.clone()]
                .iter()
                .filter(move |event| sorts[usize::from(event.sort)].layer == layer)
        };
        match part {
            MovePart::Origin => only(moving.is_some(), origin),
            MovePart::Destination => only(family.sort.is_some(), destination),
            MovePart::Piece(layer) => only(moving == Some(layer), origin),
            MovePart::Captured(layer) => retrace(events_on(layer)).0,
            MovePart::Moved(layer) => retrace(events_on(layer)).1,
        }
    }
}
