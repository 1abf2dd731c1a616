//! A position that an action is changing, and what has happened to it so far.

use super::value::PieceEvent;
use super::{Outcome, halt};
use crate::engine::fault::FaultKind;
use crate::engine::position::{Piece, Setup};
use crate::rules::{Event, LayerId, MemoryId, PlayerId, RuleId, SiteId};
use crate::{board::Square, engine::Cause, engine::action::Choice, engine::chance::Throw};

/// One outcome of an action, while it is being worked out.
#[derive(Clone)]
pub struct World {
    pub setup: Setup,
    /// The identity of the pieces that have left home: where each is, and where it stood before the action.
    pub strays: Vec<((LayerId, Square), Option<Square>)>,
    pub events: Vec<PieceEvent>,
    pub handled: usize,
    pub choices: Vec<Choice>,
    /// The first choices, if they are known already.
    pub given: Vec<Choice>,
    /// The choices as they were typed, if the action is being looked into.
    pub typed: Option<std::rc::Rc<[Vec<crate::engine::Pick>]>>,
    /// Then its `only if` tests hold, and need not be asked again. They may look many moves ahead.
    pub is_legal: bool,
    pub throw: Throw,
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
            handled: 0,
            choices: Vec::new(),
            given: Vec::new(),
            typed: None,
            is_legal: false,
            throw: Throw::ONLY,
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
        layer: LayerId,
        (piece, home): Lifted,
        piece_event: PieceEvent,
        rule: RuleId,
    ) -> Outcome<()> {
        let PieceEvent { origin, destination, .. } = piece_event;
        if self.setup.cell(layer, destination).replace(piece).is_some() {
            return halt(rule, FaultKind::Collision(layer, destination));
        }
        self.strays.push(((layer, destination), home));
        self.moved.extend(home.filter(|_| origin != destination).map(|home| (layer, home)));
        self.events.push(piece_event);
        Ok(())
    }

    pub(super) fn take(&mut self, event: Event, layer: LayerId, square: Square, cause: Cause) {
        let (piece, home) = self.lift(layer, square);
        self.captured.extend(home.filter(|_| event == Event::Captured).map(|home| (layer, home)));
        self.events.push(PieceEvent {
            event,
            sort: piece.sort(),
            origin: square,
            destination: square,
            cause,
            tags: piece.tags(),
        });
    }
}
