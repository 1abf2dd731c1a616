//! The squares of an answer's facts, for a picture.

use serde::Serialize;

use super::Explanation;
use crate::board::{Bits, Square, SquareSet};
use crate::diagram::{Arrow, Line, Picture};
use crate::engine::Action;
use crate::engine::fact::{Aspect, Bar, Fact, Quantity, Setting, Term, Thing};
use crate::rules::{BoardId, Rules};
use crate::variant::Game;

/// More of one kind would hide the board.
const MOST_DRAWN: usize = 8;

/// What to point out on the board, by the names of its squares.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Sketch {
    /// Which board, counted from 0.
    pub board: usize,
    /// The squares that the move which is refused would go by, from its start.
    pub refused: Vec<Vec<String>>,
    /// The same for a legal move that was asked about, and for those that are owed.
    pub moves: Vec<Vec<String>>,
    /// Each from the attacker to its target.
    pub attacks: Vec<[String; 2]>,
    /// The ends of each row of squares that counts, such as a winning diagonal.
    pub rows: Vec<[String; 2]>,
    /// The other squares that the cause speaks of.
    pub squares: Vec<String>,
    #[serde(skip)]
    arrows: Vec<(Action, bool)>,
}

fn push_new<T: PartialEq>(list: &mut Vec<T>, item: T) {
    list.extend((list.len() < MOST_DRAWN && !list.contains(&item)).then_some(item));
}

impl Sketch {
    pub(super) fn of(rules: &Rules, board: BoardId, fact: &Fact) -> Self {
        let mut sketch = Self { board: board.index(), ..Self::default() };
        sketch.add(rules, fact);
        sketch
    }

    pub(super) fn add_move(&mut self, rules: &Rules, action: &Action, is_legal: bool) {
        action.choices.iter().filter_map(|choice| choice.pick.square()).for_each(|it| self.ring(rules, it));
        if rules.families[action.family].kind.is_none() {
            return;
        }
        let mut route = [&[action.origin], &action.route[..], &[action.destination]].concat();
        route.dedup();
        let names = route.into_iter().map(|square| rules.board.name(square)).collect();
        push_new(if is_legal { &mut self.moves } else { &mut self.refused }, names);
        push_new(&mut self.arrows, (Action { board: self.board.into(), ..action.clone() }, is_legal));
    }

    fn ring(&mut self, rules: &Rules, square: Square) {
        push_new(&mut self.squares, rules.board.name(square));
    }

    fn add_squares(&mut self, rules: &Rules, squares: SquareSet) {
        squares
            .squares()
            .filter(|_| squares.count() as usize <= MOST_DRAWN)
            .for_each(|it| self.ring(rules, it));
    }

    pub(super) fn add(&mut self, rules: &Rules, fact: &Fact) {
        self.add_ahead(rules, fact, 0);
    }

    /// What lies more than a move ahead would not fit the pieces in the picture.
    fn add_ahead(&mut self, rules: &Rules, fact: &Fact, ahead: usize) {
        let name = |square| rules.board.name(square);
        match fact {
            Fact::Elsewhere(Setting::After(_), inner) if ahead == 0 => {
                return self.add_ahead(rules, inner, 1);
            }
            Fact::Elsewhere(Setting::Supposed, _) => {}
            Fact::Elsewhere(..) => return,
            Fact::Worded(phrase, inner) => {
                let moves = phrase
                    .iter()
                    .flatten()
                    .filter_map(|it| if let Thing::Move(it) = it { Some(it) } else { None });
                moves.for_each(|action| self.add_move(rules, action, true));
                // The author's words may name none of the squares below them, so only what speaks for itself is drawn.
                let squares = self.squares.clone();
                self.add_ahead(rules, inner, ahead);
                self.squares = squares;
                for thing in phrase.iter().flatten() {
                    match *thing {
                        Thing::Piece((_, square)) => self.ring(rules, square),
                        Thing::Squares(squares) => {
                            squares.only().into_iter().for_each(|it| self.ring(rules, it))
                        }
                        _ => {}
                    }
                }
                return;
            }
            Fact::Attack { attacker, target, .. } => {
                push_new(&mut self.attacks, [name(attacker.1), name(*target)])
            }
            Fact::Line(line) if line.any() => {
                push_new(&mut self.rows, [name(line.lowest()), name(line.highest())])
            }
            Fact::Owed { moves, .. } => {
                return moves.iter().for_each(|action| self.add_move(rules, action, true));
            }
            Fact::Barred { from: Bar::Stepping(_, square), .. } | Fact::NoPrey(_, square) => {
                self.ring(rules, *square)
            }
            Fact::Stands(piece)
            | Fact::InTheWay(piece)
            | Fact::OwnPiece(piece)
            | Fact::Fits { piece, .. }
            | Fact::Barred { piece, .. } => self.ring(rules, piece.1),
            Fact::Move(_, Aspect::Captures(pieces)) => {
                pieces.iter().for_each(|piece| self.ring(rules, piece.1))
            }
            Fact::Vacant(_, squares) | Fact::Amount(Quantity::Count(_, squares), ..) => {
                self.add_squares(rules, *squares)
            }
            Fact::Lies { squares, region: Term::InLine(start, _), holds: true } => {
                if let (Some(end), Term::Squares(start)) = (squares.only(), &**start) {
                    start
                        .only()
                        .into_iter()
                        .for_each(|start| push_new(&mut self.rows, [name(start), name(end)]));
                }
            }
            Fact::Lies { squares, .. } => squares.only().into_iter().for_each(|it| self.ring(rules, it)),
            _ => {}
        }
        fact.parts().iter().for_each(|part| self.add_ahead(rules, part, ahead));
    }

    pub(crate) fn draw_on(&self, rules: &Rules, picture: &mut Picture) {
        let square = |name: &String| rules.board.named(name);
        let line = |[from, to]: &[String; 2], is_aimed| {
            Some(Line { from: square(from)?, to: square(to)?, is_aimed })
        };
        picture.board = self.board.into();
        for (action, is_legal) in self.arrows.iter().cloned() {
            let is_drawn =
                |it: &Arrow| (it.action.origin, it.action.destination) == (action.origin, action.destination);
            let is_new = !picture.arrows.iter().any(is_drawn);
            picture.arrows.extend(is_new.then_some(Arrow { action, is_legal }));
        }
        picture.lines.extend(self.attacks.iter().filter_map(|ends| line(ends, true)));
        picture.lines.extend(self.rows.iter().filter_map(|ends| line(ends, false)));
        picture.rings.extend(self.squares.iter().filter_map(square));
    }
}

impl Game {
    /// The board as an SVG file, with what one of this game's explanations points out.
    pub fn svg_of(&self, explanation: &Explanation) -> String {
        let mut picture = Picture::of(&self.setup);
        explanation.sketch.draw_on(self.variant.model(), &mut picture);
        picture.svg(self.variant.model(), true)
    }
}
