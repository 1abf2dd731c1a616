//! A position that an action is changing. Every change has a guard, and takes place only where that holds.

use index_vec::{IndexVec, index_vec};
use std::{collections::VecDeque, rc::Rc};

use super::circuit::{Bit, Circuit};
use super::encoder::{Encoder, Scope};
use super::sets::{Description, Members, Piece, Squares};
use super::state::{Contents, State};
use super::{Obstacle, quantifier::Member, selection::Reader};
use crate::board::Square;
use crate::rules::{Event, LayerId, MemoryId, PlayerId, RuleId, Rules, Sort, TagId};

pub struct World<'a, 'r> {
    pub encoder: &'a Encoder<'r>,
    pub circuit: &'a Circuit,
    pub rules: &'r Rules,
    pub state: Rc<State>,
    pub reader: Reader,
    /// There is such an action, so far.
    pub exists: Bit,
    /// Where a rule has gone wrong, and so ended the action.
    pub faults: Vec<Bit>,
    /// Where the action goes on in a way that the encoding cannot follow, and why not.
    pub doubts: Vec<(Bit, Obstacle)>,
    /// How many choices have been made.
    pub choices: Members<usize>,
    pub has_rolled: bool,
    /// How many triggers on events, lapses and other boards the present one is inside.
    pub generation: usize,
    pub answered: usize,
    /// The square that the event in hand is about, if that is known.
    pub square: Option<Square>,
    pub local: Local,
}

/// What has happened on one board.
pub struct Local {
    /// The pieces that have left home: their layer, where they are, and where they stood before the action.
    pub strays: Vec<(LayerId, Squares, Squares)>,
    pub events: VecDeque<PieceEvent>,
    /// By layer, where the pieces stood.
    pub captured: IndexVec<LayerId, Squares>,
    pub moved: IndexVec<LayerId, Squares>,
    /// Any of these. They are joined all at once, so that the order of the events makes no other circuit.
    pub clock_resets: Vec<Bit>,
    pub continues_turn: Bit,
    /// Has no member unless an effect has named one.
    pub next_player: Members<PlayerId>,
    /// By memory.
    pub remembers: IndexVec<MemoryId, Bit>,
}

impl Local {
    pub fn new(rules: &Rules) -> Self {
        let none = index_vec![Squares::none(&rules.board); rules.layers.len()];
        Self {
            strays: Vec::new(),
            events: VecDeque::new(),
            captured: none.clone(),
            moved: none,
            clock_resets: Vec::new(),
            continues_turn: Bit::FALSE,
            next_player: Members::default(),
            remembers: index_vec![Bit::FALSE; rules.memories.len()],
        }
    }
}

pub struct PieceEvent {
    pub event: Event,
    /// The piece, on the square where it is afterwards.
    pub piece: Member<Piece>,
    pub origin: Squares,
    pub cause: Option<RuleId>,
    pub bore: Members<TagId>,
    pub generation: usize,
}

/// A piece off the board. Where it is not there, all of it is empty.
pub struct Lifted {
    pub is_there: Bit,
    pub sort: Members<Sort>,
    pub tags: Members<TagId>,
    pub square: Squares,
    /// Where it stood before the action, if it did.
    pub home: Squares,
}

impl<'a, 'r> World<'a, 'r> {
    pub fn new(encoder: &'a Encoder<'r>, scope: &Scope<'r>, reader: Reader) -> Self {
        let rules = scope.side.rules;
        Self {
            encoder,
            circuit: &encoder.circuit,
            rules,
            state: Rc::clone(&scope.state),
            reader,
            exists: Bit::TRUE,
            faults: Vec::new(),
            doubts: Vec::new(),
            choices: Members::only(0),
            has_rolled: false,
            generation: 0,
            answered: 0,
            square: None,
            local: Local::new(rules),
        }
    }

    pub fn resets_clock(&self) -> Bit {
        self.circuit.any(self.local.clock_resets.iter().copied())
    }

    pub fn contents(&mut self) -> &mut Contents {
        &mut self.state.table_mut().contents
    }

    /// Otherwise there is no such action.
    pub fn require(&mut self, condition: Bit) {
        self.exists = self.circuit.and(self.exists, condition);
        let state = Rc::make_mut(&mut self.state);
        state.is_real = self.circuit.and(state.is_real, condition);
    }

    /// The evaluators give no answer about a position in which this comes about, so neither need the circuit.
    pub fn fault(&mut self, condition: Bit) {
        self.faults.push(self.circuit.and(self.exists, condition));
        self.require(!condition);
    }

    pub fn doubt(&mut self, guard: Bit, obstacle: Obstacle) {
        self.doubts.push((self.circuit.and(self.exists, guard), obstacle));
    }

    /// The pieces of one layer that fit a description, where `guard` holds.
    pub fn pieces(
        &self,
        pieces: &Description,
        layer: LayerId,
        guard: Bit,
        scope: &Scope,
    ) -> Vec<Member<Piece>> {
        let guarded = |Member { is_there, it, square }: Member<Piece>| {
            let is_there = self.circuit.and(is_there, guard);
            let sort = it.sort.provided(self.circuit, is_there);
            Member { is_there, it: Piece { sort, ..it }, square }
        };
        let members = self.encoder.pieces_among(pieces, layer, &scope.on(&self.state));
        members.into_iter().map(guarded).filter(|member| member.is_there.is_possible()).collect()
    }

    pub fn lift(&mut self, layer: LayerId, piece: &Member<Piece>) -> Lifted {
        let (circuit, rules, sort) = (self.circuit, self.rules, piece.it.sort.clone());
        let square = piece.it.square.provided(circuit, piece.is_there);
        let (contents, mut tags) = (self.contents(), Vec::new());
        for (sort, _) in sort.iter() {
            contents.planes[sort] = contents.planes[sort].except(circuit, &square);
        }
        for (tag, plane) in
            contents.tags.iter_mut_enumerated().filter(|(tag, _)| rules.tags[*tag].layer == layer)
        {
            tags.push((tag, plane.meets(circuit, &square)));
            *plane = plane.except(circuit, &square);
        }
        let (mut at_home, mut home) = (square.clone(), Squares::none(&rules.board));
        for (_, place, its_home) in self.local.strays.iter_mut().filter(|stray| stray.0 == layer) {
            home = home.or(circuit, &its_home.provided(circuit, place.meets(circuit, &square)));
            (at_home, *place) = (at_home.except(circuit, place), place.except(circuit, &square));
        }
        let home = home.or(circuit, &at_home).single_if(true);
        Lifted { is_there: piece.is_there, sort, tags: Members::gather(circuit, tags), square, home }
    }

    /// `destination` must be one square wherever the piece is there.
    pub fn set_down(
        &mut self,
        layer: LayerId,
        lifted: Lifted,
        destination: &Squares,
        event: Event,
        cause: Option<RuleId>,
    ) {
        let (circuit, rules, place) =
            (self.circuit, self.rules, destination.provided(self.circuit, lifted.is_there));
        self.fault(
            self.state.contents().standing(circuit, rules, rules.layer_sorts(layer), &place).some(circuit),
        );
        let contents = self.contents();
        let add = |plane: &mut Squares, bit| *plane = plane.or(circuit, &destination.provided(circuit, bit));
        lifted.sort.iter().for_each(|(sort, bit)| add(&mut contents.planes[sort], bit));
        lifted.tags.iter().for_each(|(tag, bit)| add(&mut contents.tags[tag], bit));
        let has_moved = !lifted.square.meets(circuit, destination);
        self.local.moved[layer] =
            self.local.moved[layer].or(circuit, &lifted.home.provided(circuit, has_moved));
        self.local.strays.push((layer, place, lifted.home));
        let it = Piece { sort: lifted.sort, square: destination.clone() };
        self.announce_later(
            event,
            Member { is_there: lifted.is_there, it, square: None },
            lifted.square,
            cause,
            Members::default(),
        );
    }

    /// Puts a new piece on a square.
    pub fn create(&mut self, layer: LayerId, piece: Member<Piece>, cause: Option<RuleId>) {
        let Member { is_there, it: Piece { sort, square }, square: known } = piece;
        self.contents().counts.note(1, known, sort.clone());
        let home = Squares::none(&self.rules.board);
        let lifted = Lifted { is_there, sort, tags: Members::default(), square: square.clone(), home };
        self.set_down(layer, lifted, &square, Event::Placed, cause);
    }

    pub fn take(&mut self, event: Event, layer: LayerId, piece: Member<Piece>, cause: Option<RuleId>) {
        let (circuit, before) = (self.circuit, Rc::clone(&self.state));
        let lifted = self.lift(layer, &piece);
        // Square by square, since that is how `count(move.captured)` will have it.
        for (square, is_taken) in lifted.square.iter() {
            let stood = |(sort, _): (Sort, Bit)| {
                (sort, circuit.and(is_taken, before.contents().planes[sort].has(square)))
            };
            self.contents().counts.note(
                -1,
                Some(square),
                Members::gather(circuit, lifted.sort.iter().map(stood)),
            );
        }
        if event == Event::Captured {
            self.local.captured[layer] = self.local.captured[layer].or(circuit, &lifted.home);
        }
        let origin = piece.it.square.clone();
        self.announce_later(event, piece, origin, cause, lifted.tags);
    }

    /// `sort` must be of the piece's layer, and have no member where the piece is not there.
    pub fn change(&mut self, mut piece: Member<Piece>, sort: Members<Sort>, cause: RuleId) {
        let (circuit, contents) = (self.circuit, self.contents());
        for (old, bit) in piece.it.sort.iter() {
            contents.planes[old] =
                contents.planes[old].except(circuit, &piece.it.square.provided(circuit, bit));
        }
        for (new, bit) in sort.iter() {
            contents.planes[new] = contents.planes[new].or(circuit, &piece.it.square.provided(circuit, bit));
        }
        contents.counts.note(1, piece.square, sort.clone());
        contents.counts.note(-1, piece.square, std::mem::replace(&mut piece.it.sort, sort));
        let origin = piece.it.square.clone();
        self.announce_later(Event::Changed, piece, origin, Some(cause), Members::default());
    }

    fn announce_later(
        &mut self,
        event: Event,
        piece: Member<Piece>,
        origin: Squares,
        cause: Option<RuleId>,
        bore: Members<TagId>,
    ) {
        let generation = self.generation + 1;
        self.local.events.push_back(PieceEvent { event, piece, origin, cause, bore, generation });
    }
}
