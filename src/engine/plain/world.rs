//! A position that an action is changing, and what has happened to it so far.

use super::value::PieceEvent;
use super::{Outcome, halt};
use crate::board::{Bits, Square};
use crate::engine::action::{Action, Choice, Pick, Waypoint};
use crate::engine::fault::FaultKind;
use crate::engine::{piece::Piece, position::Setup};
use crate::rules::{Event, LayerId, MemoryId, PlayerId, RuleId, Rules, SiteId, Sort};
use crate::{engine::Cause, engine::chance::Throw};

/// One outcome of an action, while it is being worked out.
#[derive(Clone)]
pub struct World {
    pub setup: Setup,
    /// The identity of the pieces that have left home: where each is, and where it stood before the action.
    pub strays: Vec<((LayerId, Square), Option<Square>)>,
    pub events: Vec<PieceEvent>,
    /// The pieces that have been taken off, each after the number of its event.
    pub gone: Vec<(usize, Piece)>,
    pub handled: usize,
    pub choices: Vec<Choice>,
    /// The first choices, if they are known already.
    pub given: Vec<Choice>,
    /// The choices as they were typed, if the action is being looked into.
    pub typed: Option<std::rc::Rc<[Vec<Pick>]>>,
    /// Then its `only if` tests hold, and need not be asked again. They may look many moves ahead.
    pub is_legal: bool,
    pub throw: Throw,
    /// What chance has chosen, each with the number of things that it chose among.
    pub rolls: Vec<(Pick, usize)>,
    /// Whether the board has been put back as a memory has it.
    pub restores: bool,
    pub captured: Vec<(LayerId, Square)>,
    pub moved: Vec<(LayerId, Square)>,
    pub resets_clock: bool,
    pub continues_turn: bool,
    pub next_player: Option<PlayerId>,
    /// The memories that are to hold the position in which the action began.
    pub remembers: Vec<MemoryId>,
    /// The effects that have touched something, if coverage is being counted.
    pub deeds: Vec<SiteId>,
}

/// A piece off the board, with where it stood before the action, if it did.
pub type Lifted = (Piece, Option<Square>);

impl World {
    pub(super) fn new(setup: &Setup) -> Self {
        Self {
            setup: setup.clone(),
            strays: Vec::new(),
            events: Vec::new(),
            gone: Vec::new(),
            handled: 0,
            choices: Vec::new(),
            given: Vec::new(),
            typed: None,
            is_legal: false,
            throw: Throw::ONLY,
            rolls: Vec::new(),
            restores: false,
            captured: Vec::new(),
            moved: Vec::new(),
            resets_clock: false,
            continues_turn: false,
            next_player: None,
            remembers: Vec::new(),
            deeds: Vec::new(),
        }
    }

    pub(super) fn lift(&mut self, layer: LayerId, square: Square) -> Lifted {
        let piece =
            self.setup.cell(layer, square).take().expect("effects act on pieces that they have just found");
        let stray = self.strays.iter().position(|&(place, _)| place == (layer, square));
        (piece, stray.map_or(Some(square), |index| self.strays.remove(index).1))
    }

    pub(super) fn set_down(
        &mut self,
        rules: &Rules,
        (piece, home): Lifted,
        piece_event: PieceEvent,
        rule: RuleId,
    ) -> Outcome<()> {
        let (PieceEvent { origin, destination, .. }, layer) = (piece_event, rules.layer_of(piece.sort()));
        let covered = self.setup.at(layer, destination).is_some().then(|| self.lift(layer, destination).0);
        *self.setup.cell(layer, destination) = Some(piece);
        if let Some(covered) = covered {
            self.bury(rules, covered.column(), (layer, destination), rule)?;
        }
        self.strays.push(((layer, destination), home));
        self.moved.extend(home.filter(|_| origin != destination).map(|home| (layer, home)));
        self.events.push(piece_event);
        Ok(())
    }

    /// Puts pieces at the bottom of the tower that stands somewhere.
    pub(super) fn bury(
        &mut self,
        rules: &Rules,
        sorts: impl IntoIterator<Item = Sort>,
        (layer, square): (LayerId, Square),
        rule: RuleId,
    ) -> Outcome<()> {
        let cell = self.setup.cell(layer, square);
        *cell = cell.take().map(|top| top.over(sorts));
        match rules.tower_height(layer) {
            Some(most) if cell.iter().all(|top| top.below().len() < most) => Ok(()),
            Some(_) => halt(rule, FaultKind::TowerTooHigh(layer, square)),
            None => halt(rule, FaultKind::Collision(layer, square)),
        }
    }

    /// Of a tower, it takes the top piece.
    pub(super) fn take(&mut self, event: Event, layer: LayerId, square: Square, cause: Cause) -> Sort {
        let (piece, home) = self.lift(layer, square);
        let sort = piece.sort();
        *self.setup.cell(layer, square) = Piece::tower(piece.below());
        self.captured.extend(home.filter(|_| event == Event::Captured).map(|home| (layer, home)));
        self.gone.push((self.events.len(), piece));
        self.events.push(PieceEvent { event, sort, origin: square, destination: square, cause });
        sort
    }

    pub(super) fn turn_into(
        &mut self,
        rules: &Rules,
        sort: Sort,
        square: Square,
        (cause, rule): (Cause, RuleId),
    ) -> Outcome<()> {
        let (piece, home) = self.lift(rules.layer_of(sort), square);
        let changed = PieceEvent { event: Event::Changed, sort, origin: square, destination: square, cause };
        self.set_down(rules, (piece.changed_to(sort), home), changed, rule)
    }

    /// Makes the captures of a path, moves or drops the piece, and then does what else happened on the way.
    pub(super) fn follow(&mut self, rules: &Rules, sort: Sort, action: &Action, rule: RuleId) -> Outcome<()> {
        let (layer, &Action { origin, destination, .. }) = (rules.layer_of(sort), action);
        let (mut victims, mut prisoners) = (Vec::new(), Vec::new());
        for square in action.captured.squares().filter(|_| rules.tower_height(layer).is_none()) {
            self.take(Event::Captured, layer, square, None);
        }
        for incident in &action.incidents {
            match *incident {
                Waypoint::Captures(square) => victims.push(self.take(Event::Captured, layer, square, None)),
                Waypoint::Imprisons => prisoners.extend(victims.last()),
                _ => {}
            }
        }
        let (event, lifted) = if rules.families[action.family].is_drop {
            self.setup.pockets[sort] -= 1;
            (Event::Placed, (Piece::new(sort), None))
        } else {
            (Event::Moved, self.lift(layer, origin))
        };
        self.set_down(rules, lifted, PieceEvent { event, sort, origin, destination, cause: None }, rule)?;
        if !prisoners.is_empty() {
            self.bury(rules, prisoners, (layer, destination), rule)?;
        }
        Waypoint::kind(&action.incidents).map_or(Ok(()), |kind| {
            self.turn_into(rules, rules.sort(kind, self.setup.actor), destination, (None, rule))
        })
    }
}
