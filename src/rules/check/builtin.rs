//! The names that every variant has. A declared name hides one, so adding to them breaks no file.

use super::{Checker, names::Scope, types::Typed};
use crate::board::{Board, LONGEST_SIDE, Shade, Vector};
use crate::limit::Limit;
use crate::rules::expr::Type::{self, Directions, Number, Player, Squares};
use crate::syntax::tree::{self, SetOperator, Word};
use crate::{problem::Code, rules::expr::Expr, rules::writing::Field};

/// Each name, the types of its arguments, and how many of those are required.
const SIGNATURES: &[(&str, &[Type], usize)] = &[
    ("true", &[], 0),
    ("false", &[], 0),
    ("decided", &[], 0),
    ("to_move", &[Player], 1),
    ("is_out", &[Player], 1),
    ("clock", &[], 0),
    ("move_number", &[], 0),
    ("pocket", &[Type::Kind, Player], 1),
    ("cost", &[Type::Card], 1),
    ("buried", &[Type::Pieces], 1),
    ("immovable", &[], 0),
    ("uncapturable", &[], 0),
    ("mover", &[], 0),
    ("opponent", &[Player], 0),
    ("next", &[Player], 0),
    ("previous", &[Player], 0),
    ("pieces", &[], 0),
    ("friend", &[Player], 0),
    ("enemy", &[Player], 0),
    ("neutral", &[], 0),
    ("squares", &[], 0),
    ("empty", &[], 0),
    ("occupied", &[], 0),
    ("light", &[], 0),
    ("dark", &[], 0),
    ("grey", &[], 0),
    ("rank", &[Number, Player], 1),
    ("last_rank", &[Player], 0),
    ("file", &[Number], 1),
    ("shift", &[Squares, Directions], 2),
    ("ray", &[Squares, Directions, Squares], 2),
    ("group", &[Squares, Directions, Squares], 3),
    ("north", &[], 0),
    ("east", &[], 0),
    ("south", &[], 0),
    ("west", &[], 0),
    ("northeast", &[], 0),
    ("northwest", &[], 0),
    ("southeast", &[], 0),
    ("southwest", &[], 0),
    ("orthogonal", &[], 0),
    ("diagonal", &[], 0),
    ("forward", &[Player], 0),
    ("backward", &[Player], 0),
    ("left", &[Player], 0),
    ("right", &[Player], 0),
    ("sideways", &[Player], 0),
    ("forward_diagonal", &[Player], 0),
    ("backward_diagonal", &[Player], 0),
    ("forward_left", &[Player], 0),
    ("forward_right", &[Player], 0),
    ("backward_left", &[Player], 0),
    ("backward_right", &[Player], 0),
    ("leap", &[Number, Number], 2),
    ("offset", &[Number, Number, Player], 2),
];

/// These can only be looped over or counted.
pub const COLLECTIONS: [&str; 9] =
    ["players", "layers", "kinds", "pocket_kinds", "lines", "candidates", "legal", "game", "in_force"];

pub fn names<'a>() -> impl Iterator<Item = &'a str> {
    SIGNATURES.iter().map(|&(name, ..)| name).chain(COLLECTIONS).chain(["count"])
}

impl Checker<'_> {
    pub(super) fn builtin(
        &mut self,
        scope: &Scope,
        name: &Word,
        written: &[tree::Expression],
    ) -> Option<Typed> {
        if name.text == "count" {
            return self.count(scope, name, written);
        }
        if COLLECTIONS.contains(&name.text.as_str()) {
            return self.stray_collection(&name.span);
        }
        let Some(&(_, types, required)) = SIGNATURES.iter().find(|(known, ..)| *known == name.text) else {
            return self.unknown(scope, scope.file, &name.text, &name.span);
        };
        let arguments = self.arguments(scope, &name.text, &name.span, written, types, required)?;
        if let ("rank" | "file", Some(&Expr::Number(number))) = (name.text.as_str(), arguments.first()) {
            let Board { width, height, .. } = self.rules.board;
            let is_sideways = self.rules.players.iter().any(|player| player.facing.0 != 0);
            let most = if name.text == "file" {
                width
            } else if is_sideways {
                width.max(height)
            } else {
                height
            };
            if !(1..=most).contains(&number) {
                self.doubt(
                    scope,
                    &written[0].span,
                    "this is off the board, so it holds no square",
                    &format!("write 1 to {most}"),
                );
            }
        }
        let argument = |index: usize| Box::new(arguments[index].clone());
        // The player is always the last argument, and is the mover, or a card's player, unless given.
        let player = || {
            if arguments.len() == types.len() {
                argument(types.len() - 1)
            } else {
                Box::new(scope.you.clone().unwrap_or(Expr::Mover))
            }
        };
        let relative = |vectors: &[Vector]| (Expr::Directions(vectors.to_vec(), Some(player())), Directions);
        let absolute = |vectors| (Expr::Directions(vectors, None), Directions);
        let pieces = self.scope_pieces(scope);
        let friend = || Expr::Owned(Box::new(pieces.clone()), player());
        let (seats, tiling) = (self.rules.players.len(), self.rules.board.tiling);
        let toward =
            |points: &[&str]| points.iter().filter_map(|point| tiling.compass(point)).collect::<Vec<_>>();
        let shaded = |board: &Board, shade| (Expr::Squares(board.shaded(shade)), Squares);
        let slants = [tiling.mirrored(Vector(1, 1)), Vector(1, 1)];
        let neutral = Expr::Sorts(self.rules.neutral_sorts());

        let (expr, of) = match name.text.as_str() {
            "true" | "false" => (Expr::Truth(name.text == "true"), Type::Truth),
            "decided" => (Expr::Decided, Type::Truth),
            "to_move" => (Expr::ToMove(player()), Type::Truth),
            "is_out" => (self.is_out(*player(), scope, &name.span)?, Type::Truth),
            "buried" if self.rules.towers.is_empty() => (Expr::Number(0), Number),
            "buried" => (Expr::Buried(argument(0)), Number),
            "clock" => (self.with_field(Field::Clock, Expr::Clock), Number),
            "move_number" => (self.with_field(Field::MoveNumber, Expr::MoveNumber), Number),
            "pocket" => {
                self.need_pockets(&name.span)?;
                (Expr::Pocket(argument(0), player()), Number)
            }
            "cost" => (Expr::Cost(argument(0)), Number),
            "immovable" => (pieces.combine(SetOperator::And, Expr::Immovable), Type::Pieces),
            "uncapturable" => (pieces.combine(SetOperator::And, Expr::Uncapturable), Type::Pieces),
            "mover" => (Expr::Mover, Player),
            "opponent" if seats != 2 => {
                let message = format!("`opponent` needs two players, and this variant has {seats}");
                return self.fail(
                    Code::Misplaced,
                    &name.span,
                    message,
                    "write `next`, `previous` or `enemy`",
                );
            }
            "opponent" | "next" => (Expr::Seat(player(), 1), Player),
            "previous" => (Expr::Seat(player(), seats - 1), Player),
            "pieces" => (pieces, Type::Pieces),
            "friend" => (friend(), Type::Pieces),
            "enemy" => {
                let owned = pieces.clone().combine(SetOperator::Except, neutral);
                (owned.combine(SetOperator::Except, friend()), Type::Pieces)
            }
            "neutral" => (pieces.combine(SetOperator::And, neutral), Type::Pieces),
            "squares" => (Expr::Squares(self.rules.board.squares), Squares),
            "empty" => (self.empty(scope), Squares),
            "occupied" => (Expr::SquaresOf(Box::new(pieces)), Squares),
            "light" => shaded(&self.rules.board, Shade::Light),
            "dark" => shaded(&self.rules.board, Shade::Dark),
            "grey" => shaded(&self.rules.board, Shade::Grey),
            "rank" => (Expr::Rank(Some(argument(0)), player()), Squares),
            "last_rank" => (Expr::Rank(None, player()), Squares),
            "file" => (Expr::File(argument(0)), Squares),
            "shift" => (Expr::Shift(argument(0), argument(1)), Squares),
            "ray" => {
                let through = arguments.get(2).cloned().unwrap_or_else(|| self.empty(scope));
                (Expr::Ray(Box::new([*argument(0), *argument(1), through])), Squares)
            }
            "group" => (Expr::Group(Box::new([0, 1, 2].map(|index| *argument(index)))), Squares),
            "orthogonal" => absolute(tiling.orthogonal()),
            "diagonal" => absolute(tiling.diagonal()),
            "forward" => relative(&toward(&["north"])),
            "backward" => relative(&toward(&["south"])),
            "left" => relative(&toward(&["west"])),
            "right" => relative(&toward(&["east"])),
            "sideways" => relative(&toward(&["west", "east"])),
            "forward_left" => relative(&toward(&["northwest"])),
            "forward_right" => relative(&toward(&["northeast"])),
            "backward_left" => relative(&toward(&["southwest"])),
            "backward_right" => relative(&toward(&["southeast"])),
            "forward_diagonal" => relative(&slants),
            "backward_diagonal" => relative(&[slants[1].reversed(), slants[0].reversed()]),
            "leap" => absolute(tiling.symmetries(self.vector(scope, name, written)?)),
            "offset" => relative(&[self.vector(scope, name, written)?]),
            point => absolute(toward(&[point])),
        };
        Some(Typed::new(expr, of))
    }

    pub(super) fn scope_pieces(&self, scope: &Scope) -> Expr {
        Expr::Sorts(scope.layers.iter().fold(0, |sorts, &layer| sorts | self.rules.layer_sorts(layer)))
    }

    pub(super) fn empty(&self, scope: &Scope) -> Expr {
        Expr::Not(Box::new(Expr::SquaresOf(Box::new(self.scope_pieces(scope)))))
    }

    /// What a rule depends on has to be written in the position, or it would be lost.
    pub(super) fn with_field<T>(&mut self, field: Field, user: T) -> T {
        self.fields_used.push(field);
        user
    }

    fn vector(&mut self, scope: &Scope, name: &Word, written: &[tree::Expression]) -> Option<Vector> {
        let parts = self.each(&written[..2], |this, part| this.fixed_number(scope, part))?;
        let (longest, most) =
            (parts[0].unsigned_abs().max(parts[1].unsigned_abs()), LONGEST_SIDE.unsigned_abs() - 1);
        if longest == 0 || longest > most {
            let message = match longest {
                0 => "this step leads nowhere on any board".to_owned(),
                _ => Limit::new(most, "squares one way").passed("this step goes", longest),
            };
            let help = format!("give two numbers from -{most} to {most}, not both 0");
            return self.fail(Code::BadValue, &name.span, message, help);
        }
        Some(Vector(parts[0], parts[1]))
    }
}
