//! The circuit that is true in just those positions that a query asks for. It is split into cases: one player
//! is to move, and one family of moves is in question.

use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

use super::bounds::{Bound, room};
use super::encoder::{Encoder, Nature, Scope, Side};
use super::selection::{Selection, Topic};
use super::state::{State, Table};
use super::{Constraint, Query, circuit::Bit, correspondence::Correspondence, legal::Move, number::Number};
use super::{position::Room, sets::Description, sets::Squares};
use crate::engine::Question;
use crate::rules::{Claim, Ending, Expr, FamilyId, PlayerId, RuleId, Ruled, Rules, Sorts, Subject};

#[derive(Clone, Copy, Debug)]
pub enum Case {
    Position,
    /// Of a side, and one of its families.
    Move(usize, FamilyId),
    Validity,
    Check,
    Acting,
    Result,
}

impl Query {
    pub(super) fn cases(self, rules: &Rules, correspondence: Option<&Correspondence>) -> Vec<Case> {
        let moves =
            |side, rules: &Rules| rules.families.indices().rev().map(move |family| Case::Move(side, family));
        let subject = match self {
            Self::Violation(index) | Self::Premise(index) => rules.invariants[index].it.subject,
            Self::Situation(index) => rules.situations[index].it.subject,
            Self::Lapse(_)
            | Self::InvalidSuccessor
            | Self::Fault
            | Self::LeadsTo(_)
            | Self::Frees(..)
            | Self::Breaks(_) => Subject::Move,
            Self::Legal(family) => return vec![Case::Move(0, family)],
            Self::NoResult | Self::Ends(_) | Self::Disagreement(_) => Subject::Position,
            Self::Asymmetry(_) | Self::Difference { .. } => {
                // The mirror image is one of all positions too, so its moves come up there, unless a premise picks among them.
                let is_one_way = matches!(self, Self::Asymmetry(index) if matches!(rules.invariants[index].it.given, Expr::Truth(true)));
                let back =
                    correspondence.filter(|_| !is_one_way).into_iter().flat_map(|it| moves(1, it.sides[1]));
                return [Case::Validity, Case::Check, Case::Acting, Case::Result]
                    .into_iter()
                    .chain(moves(0, rules))
                    .chain(back)
                    .collect();
            }
        };
        if subject == Subject::Move { moves(0, rules).collect() } else { vec![Case::Position] }
    }
}

/// Any position with one player to move, and the moves that have been supposed in it.
pub struct Stage<'r> {
    pub encoder: Encoder<'r>,
    pub scope: Scope<'r>,
    pub bounds: Vec<(Bound, Bit)>,
    is_constrained: Bit,
    selections: RefCell<BTreeMap<(usize, FamilyId), Rc<Selection>>>,
}

impl<'r> Stage<'r> {
    pub fn new(rules: &'r Rules, correspondence: Option<&'r Correspondence<'r>>, actor: PlayerId) -> Self {
        Self::with_room(rules, correspondence, actor, room(rules))
    }

    pub fn with_room(
        rules: &'r Rules,
        correspondence: Option<&'r Correspondence<'r>>,
        actor: PlayerId,
        room: Room,
    ) -> Self {
        let encoder = Encoder::new(correspondence);
        let state = encoder.any_state(rules, actor, room);
        let bounds = encoder.bounds(rules, &state);
        Self {
            scope: Scope::new(Side { index: 0, rules }, &state, actor, 0),
            encoder,
            bounds,
            is_constrained: Bit::TRUE,
            selections: RefCell::default(),
        }
    }

    pub fn within(self, constraints: &[Constraint]) -> Self {
        let kept = constraints.iter().map(|&it| self.encoder.keeps(self.scope.side.rules, self.state(), it));
        Self { is_constrained: self.encoder.circuit.all(kept), ..self }
    }

    pub fn goal(&self, query: Query, case: Case) -> Bit {
        let (encoder, circuit, scope, rules) =
            (&self.encoder, &self.encoder.circuit, &self.scope, self.scope.side.rules);
        let wanted = match (query, case) {
            (Query::Asymmetry(_) | Query::Difference { .. } | Query::Disagreement(_), _) => {
                return self.difference(query, case);
            }
            (Query::Fault, Case::Move(_, family)) => {
                circuit.and(self.any_move(family, scope).0.course.faults, !encoder.decided(scope))
            }
            (_, Case::Move(_, family)) => {
                let (chosen, _) = self.any_move(family, scope);
                let is_wanted =
                    || circuit.and(self.is_wanted(query, Some(&chosen)), encoder.is_legal(&chosen, scope));
                chosen.course.and(encoder, is_wanted)
            }
            (Query::NoResult, _) => {
                let is_stuck = circuit.and(!encoder.decided(scope), !encoder.has_move(scope, None, true));
                // One board may wait for another.
                let is_idle = |view: Scope<'r>| {
                    circuit.all([
                        !encoder.decided(&view),
                        !self.has_move(&view),
                        !self.applies(&rules.no_move_endings, &view),
                    ])
                };
                circuit.and(is_stuck, circuit.all(views(scope).map(is_idle)))
            }
            _ => self.is_wanted(query, None),
        };
        circuit.all([
            wanted,
            self.is_constrained,
            encoder.is_valid(scope),
            self.other_boards(matches!(case, Case::Move(..))),
        ])
    }

    fn is_wanted(&self, query: Query, chosen: Option<&Rc<Move>>) -> Bit {
        let (circuit, scope, rules) = (&self.encoder.circuit, &self.scope, self.scope.side.rules);
        match (query, chosen.map(|chosen| (chosen, scope.deeper(&chosen.successor)))) {
            (Query::Violation(index), _) => self.breaks(&rules.invariants[index], chosen, scope),
            (Query::Premise(index), _) => {
                self.holds(&rules.invariants[index].it.given, rules.invariants[index].rule, chosen, scope)
            }
            (Query::Situation(index), _) => {
                self.holds(&rules.situations[index].it.given, rules.situations[index].rule, chosen, scope)
            }
            (Query::InvalidSuccessor, Some((_, after))) => !self.is_valid(&after),
            (Query::Lapse(index), Some((_, after))) => {
                let is_broken = |scope| {
                    circuit.any(views(scope).map(|view| self.breaks(&rules.invariants[index], None, &view)))
                };
                circuit.and(is_broken(&after), !is_broken(scope))
            }
            (Query::Legal(_), _) => Bit::TRUE,
            (Query::Ends(question), _) => self.ends(question, scope),
            (Query::LeadsTo(question), Some((_, after))) => self.ends(question, &after),
            (Query::Breaks(constraint), Some((_, after))) => {
                self.encoder.breaks(rules, [self.state(), &after.state], constraint)
            }
            (Query::Frees(sort, squares), Some((chosen, _))) => {
                let (layer, after) = (rules.layer_of(sort), chosen.successor.contents());
                let stood = self.state().contents().planes[sort]
                    .and(circuit, &Squares::constant(&rules.board, squares));
                let others = rules.layer_sorts(layer) & !(1 << sort.index());
                let changed =
                    after.standing(circuit, rules, others, &stood).except(circuit, &chosen.captured[layer]);
                circuit.or(changed.some(circuit), stood.meets(circuit, &chosen.moved[layer]))
            }
            _ => unreachable!("`goal` deals with the rest"),
        }
    }

    pub fn holds(&self, expr: &'r Expr, rule: RuleId, chosen: Option<&Rc<Move>>, scope: &Scope<'r>) -> Bit {
        match chosen {
            Some(chosen) => self.encoder.about(chosen, expr, rule, scope).truth(),
            None => self.encoder.ask(&Ruled { rule, it: expr }, scope),
        }
    }

    pub fn breaks(
        &self,
        Ruled { rule, it: claim }: &'r Ruled<Claim>,
        chosen: Option<&Rc<Move>>,
        scope: &Scope<'r>,
    ) -> Bit {
        let (circuit, given) = (&self.encoder.circuit, self.holds(&claim.given, *rule, chosen, scope));
        let expected = claim.expected.iter().filter(|_| given.is_possible());
        circuit.and(
            given,
            !circuit.all(expected.map(|(expected, _)| self.holds(expected, *rule, chosen, scope))),
        )
    }

    /// Any move of a family. Every query about that family shares it.
    pub fn any_move(&self, family: FamilyId, scope: &Scope<'r>) -> (Rc<Move>, Rc<Selection>) {
        let topic =
            Topic { side: scope.side.index, player: scope.mover, family: Some(family), depth: scope.depth };
        let mut selections = self.selections.borrow_mut();
        let selection =
            selections.entry((topic.side, family)).or_insert_with(|| self.encoder.open_selection(topic));
        (self.encoder.make(family, selection, scope), Rc::clone(selection))
    }

    /// On every board.
    pub fn is_valid(&self, scope: &Scope<'r>) -> Bit {
        self.encoder.circuit.all(views(scope).map(|view| self.encoder.is_valid(&view)))
    }

    pub fn has_move(&self, scope: &Scope<'r>) -> Bit {
        let actor = &scope.state.table().actor;
        actor.any(&self.encoder.circuit, |actor| {
            self.encoder.has_move(&scope.fresh(actor, RuleId::FIRST), None, true)
        })
    }

    fn ends(&self, question: Question, scope: &Scope<'r>) -> Bit {
        let (encoder, rules) = (&self.encoder, scope.side.rules);
        let is_first = match question {
            Question::Ending(index) => !self.applies(&rules.endings[..index], scope),
            Question::NoMoveEnding(index) => {
                let earlier = self.applies(&rules.no_move_endings[..index], scope);
                !encoder.circuit.any([encoder.decided(scope), self.has_move(scope), earlier])
            }
            _ => Bit::TRUE,
        };
        encoder.circuit.and(is_first, encoder.ask(&question.condition(rules), scope))
    }

    fn applies(&self, endings: &'r [Ruled<Ending>], scope: &Scope<'r>) -> Bit {
        self.encoder
            .circuit
            .any(endings.iter().map(|ending| self.holds(&ending.it.condition, ending.rule, None, scope)))
    }

    /// They are valid; and if there is to be a move, none has ended the game.
    fn other_boards(&self, for_move: bool) -> Bit {
        let (circuit, endings) = (&self.encoder.circuit, &self.scope.side.rules.no_move_endings);
        let is_over = |view: &Scope<'r>| {
            let is_stuck = circuit.and(self.applies(endings, view), !self.has_move(view));
            circuit.or(self.encoder.decided(view), is_stuck)
        };
        let is_fine = |view| {
            circuit.and(self.encoder.is_valid(&view), if for_move { !is_over(&view) } else { Bit::TRUE })
        };
        match circuit.all(views(&self.scope).skip(1).map(is_fine)) {
            Bit::TRUE => Bit::TRUE,
            are_fine => self.encoder.deferred(Nature::Elsewhere, move |_| are_fine),
        }
    }

    /// On all the boards.
    pub fn piece_count(&self) -> Number {
        let rules = self.scope.side.rules;
        let pieces = Description::sorts(&rules.board, Sorts::MAX);
        let count = |table: &Rc<Table>| table.contents.count(&self.encoder.circuit, rules, &pieces);
        self.state().tables.iter().map(count).fold(0.into(), |all: Number, more| all.plus(&more))
    }

    pub fn state(&self) -> &State {
        &self.scope.state
    }
}

/// The position as seen from each board in turn.
pub fn views<'r>(scope: &Scope<'r>) -> impl Iterator<Item = Scope<'r>> {
    scope.side.rules.boards.indices().map(|board| scope.on(&scope.state.seen_from(board)))
}
