//! Types, and the conversions that happen without being asked for.

use super::{Checker, names::Scope};
use crate::problem::{Code, Span, wording};
use crate::rules::expr::{Expr, Property, Type};
use crate::rules::model::Sorts;
use crate::syntax::tree::{self, Word};

#[derive(Clone)]
pub struct Typed {
    pub expr: Expr,
    pub of: Type,
}

impl Typed {
    pub fn new(expr: Expr, of: Type) -> Self {
        Self { expr, of }
    }
}

const NAMES: [(&str, Type); 13] = [
    ("truth", Type::Truth),
    ("number", Type::Number),
    ("player", Type::Player),
    ("layer", Type::Layer),
    ("kind", Type::Kind),
    ("direction", Type::Directions),
    ("directions", Type::Directions),
    ("square", Type::Squares),
    ("squares", Type::Squares),
    ("piece", Type::Piece),
    ("pieces", Type::Pieces),
    ("move", Type::Move),
    ("card", Type::Card),
];

impl Type {
    pub fn phrase(self) -> &'static str {
        match self {
            Self::Truth => "a condition",
            Self::Number => "a number",
            Self::Player => "a player",
            Self::Layer => "a layer",
            Self::Kind => "a kind of piece",
            Self::Directions => "directions",
            Self::Squares => "squares",
            Self::Piece => "one piece",
            Self::Pieces => "pieces",
            Self::Move => "a move",
            Self::Card => "a card",
        }
    }

    pub(super) fn describes_pieces(self) -> bool {
        matches!(self, Self::Layer | Self::Kind | Self::Piece | Self::Pieces)
    }

    pub(super) fn is_set(self) -> bool {
        self.describes_pieces() || self == Self::Squares
    }

    /// The type that values of both types can be taken as; failing that, the first.
    pub(super) fn common(self, other: Self) -> Self {
        match (self.describes_pieces(), other.describes_pieces()) {
            (true, true) => Self::Pieces,
            (true, false) if other == Self::Squares => Self::Squares,
            _ => self,
        }
    }
}

impl Checker<'_> {
    pub(super) fn type_named(&mut self, word: &Word) -> Option<Type> {
        NAMES.iter().find(|(name, _)| *name == word.text).map(|&(_, of)| of).or_else(|| {
            let help = wording::suggest_or_list(&word.text, NAMES.iter().map(|&(name, _)| name));
            self.fail(Code::UnknownName, &word.span, format!("`{}` is not a type", word.text), help)
        })
    }

    pub(super) fn convert(&mut self, value: Typed, wanted: Type, span: &Span) -> Option<Expr> {
        match (value.expr, value.of, wanted) {
            (expr, found, _) if found == wanted => Some(expr),
            (Expr::Kind(kind), _, Type::Pieces) => Some(Expr::Sorts(self.rules.kind_sorts(kind))),
            (Expr::Layer(layer), _, Type::Pieces) => Some(Expr::Sorts(self.rules.layer_sorts(layer))),
            (expr, Type::Kind | Type::Layer | Type::Piece, Type::Pieces) => {
                Some(Expr::PiecesOf(Box::new(expr)))
            }
            (expr, Type::Piece, Type::Squares) => Some(Expr::Property(Box::new(expr), Property::Square)),
            (expr, found, Type::Squares) if found.describes_pieces() => {
                Some(Expr::SquaresOf(Box::new(self.convert(Typed::new(expr, found), Type::Pieces, span)?)))
            }
            (_, found, _) => {
                let help = match (found, wanted) {
                    (_, Type::Truth) if found.is_set() => "put `some` or `no` in front of it".to_owned(),
                    (Type::Number, Type::Truth) => "compare it with something, as in `… > 0`".to_owned(),
                    (_, Type::Number) if found.is_set() => {
                        "write `count(…)` for how many there are".to_owned()
                    }
                    (Type::Squares, Type::Pieces) => {
                        "write `pieces at …` for what stands there, and `except` in place of `and not`"
                            .to_owned()
                    }
                    (Type::Player, _) if wanted.is_set() => {
                        "write `pieces of …` for a player's pieces".to_owned()
                    }
                    (Type::Piece, Type::Player) => "write `.owner` after it".to_owned(),
                    (_, Type::Player) => "write a player here, such as `mover` or `opponent`".to_owned(),
                    (Type::Piece, Type::Kind) => "write `.kind` after it".to_owned(),
                    (Type::Move, _) if wanted.is_set() => {
                        "write `.piece`, `.origin` or `.destination` after it".to_owned()
                    }
                    _ => format!("write {} here", wanted.phrase()),
                };
                let message = format!("expected {}, but this is {}", wanted.phrase(), found.phrase());
                self.fail(Code::Type, span, message, help)
            }
        }
    }

    pub(super) fn typed(
        &mut self,
        scope: &Scope,
        expression: &tree::Expression,
        wanted: Type,
    ) -> Option<Expr> {
        let value = self.expression(scope, expression)?;
        self.convert(value, wanted, &expression.span)
    }

    pub(super) fn boxed(
        &mut self,
        scope: &Scope,
        expression: &tree::Expression,
        wanted: Type,
    ) -> Option<Box<Expr>> {
        self.typed(scope, expression, wanted).map(Box::new)
    }

    /// A condition that may be left out, and then holds.
    pub(super) fn condition(&mut self, scope: &Scope, condition: Option<&tree::Expression>) -> Option<Expr> {
        condition.map_or(Some(Expr::Truth(true)), |condition| self.typed(scope, condition, Type::Truth))
    }

    /// Kinds of piece that are the same in every position.
    pub(super) fn fixed_sorts(&mut self, scope: &Scope, expression: &tree::Expression) -> Option<Sorts> {
        match self.typed(scope, expression, Type::Pieces)? {
            Expr::Sorts(0) => {
                self.fail(Code::BadValue, &expression.span, "no piece fits this", "join kinds with `or`")
            }
            Expr::Sorts(sorts) => Some(sorts),
            _ => {
                let help = "name kinds of piece or a layer, joined by `or`; test the rest with `if` or `on`";
                let message = "this must be the same kinds of piece in every position";
                self.fail(Code::Type, &expression.span, message, help)
            }
        }
    }

    pub(super) fn fixed_number(&mut self, scope: &Scope, expression: &tree::Expression) -> Option<i32> {
        match self.typed(scope, expression, Type::Number)? {
            Expr::Number(number) => Some(number),
            _ => {
                let help = "write a number, or an option that is one";
                let message = "this must be the same number in every position";
                self.fail(Code::Type, &expression.span, message, help)
            }
        }
    }
}
