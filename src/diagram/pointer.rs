//! What a picture points out: moves, lines of attack and squares to look at.

use super::pen::{arrowhead, centre, cross, ring, stroke, towards};
use crate::board::{Board, Square};
use crate::{engine::Action, rules::Rules};

const LEGAL: &str = "#14532d";
pub const ILLEGAL: &str = "#9f1239";
/// For lines and rings, which are no moves.
const NOTED: &str = "#1d4ed8";
/// A line keeps so far from the centre of a square, so that the piece there stays in view.
const CLEARANCE: f64 = 14.0;

#[derive(Clone)]
pub struct Arrow {
    pub action: Action,
    /// An illegal move is dashed, and ends in a cross.
    pub is_legal: bool,
}

/// A line of attack, or a row that wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    pub from: Square,
    pub to: Square,
    /// An attack is, and has an arrowhead.
    pub is_aimed: bool,
}

impl Arrow {
    pub(super) fn svg(&self, rules: &Rules) -> String {
        let (board, action, colour) =
            (&rules.board, &self.action, if self.is_legal { LEGAL } else { ILLEGAL });
        let picked = action.choices.iter().filter_map(|choice| choice.pick.square());
        let family = &rules.families[action.family];
        // An action goes by the squares that it picks. What a move picks afterwards is ringed.
        let (mut way, rings): (Vec<_>, Vec<_>) = match family.kind {
            Some(_) => {
                ([&[action.origin], &action.route[..], &[action.destination]].concat(), picked.collect())
            }
            None => (picked.filter(|_| family.card.is_none()).collect(), Vec::new()),
        };
        way.dedup();
        let mut points: Vec<_> = way.into_iter().map(|square| centre(board, square)).collect();
        let Some(&end) = points.last() else { return String::new() };
        let rings: String = rings.into_iter().map(|it| ring(centre(board, it), 10, colour, 3.0)).collect();
        let tip = match points[..] {
            _ if !self.is_legal => cross(end, colour),
            [.., from, _] => arrowhead(from, end, colour),
            _ => ring(end, 10, colour, 3.0),
        };
        if let [first, next, ..] = &mut points[..] {
            *first = towards(*first, *next, CLEARANCE);
        }
        let path: Vec<_> = points.iter().map(|(x, y)| format!("{x} {y}")).collect();
        let dashes = if self.is_legal { "" } else { r#" stroke-dasharray="2 7""# };
        stroke(&format!("M{}", path.join("L")), colour, 3.0, dashes) + &tip + &rings
    }
}

impl Line {
    pub(super) fn svg(self, board: &Board) -> String {
        if self.from == self.to {
            return ringed(board, self.to);
        }
        let (from, to) = (centre(board, self.from), centre(board, self.to));
        let (start, end) =
            if self.is_aimed { (towards(from, to, 10.0), towards(to, from, CLEARANCE)) } else { (from, to) };
        let line = stroke(&format!("M{} {}L{} {}", start.0, start.1, end.0, end.1), NOTED, 2.5, "");
        if self.is_aimed { line + &arrowhead(from, end, NOTED) } else { line }
    }
}

pub fn ringed(board: &Board, square: Square) -> String {
    ring(centre(board, square), 19, NOTED, 2.5)
}
