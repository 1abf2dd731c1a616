//! Descriptions of pieces and of squares.

use super::{Words, listed, plural, singular};
use crate::board::{Bits, Shade, SquareSet, Tiling, Vector};
use crate::engine::fact::Term;
use crate::problem::wording::{self, indefinite};
use crate::rules::{DefinitionId, Expr, LayerId, PlayerId, SetOperator, Sorts, TagId, Wordlet};
use crate::text::{one_line, spaced};

const ORDINALS: [&str; 10] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];

impl Words<'_> {
    /// "chessman", or just "piece" where there is one layer.
    pub fn layer_noun(&self, layer: LayerId) -> String {
        if self.rules.layers.len() == 1 {
            "piece".to_owned()
        } else {
            singular(&spaced(&self.rules.layers[layer]))
        }
    }

    /// "white rook or bishop", without an article.
    pub fn sorts(&self, sorts: Sorts, is_plural: bool) -> String {
        let rules = self.rules;
        let noun = |noun: String| if is_plural { plural(&noun) } else { noun };
        let owners: Vec<_> =
            rules.players.indices().filter(|&it| sorts & rules.owner_sorts(it) != 0).collect();
        let colours: Vec<_> = owners.iter().map(|&owner| spaced(&rules.players[owner].name)).collect();
        let kinds = rules.kinds_in(sorts);
        let layers: Vec<_> =
            rules.layers.indices().filter(|&it| sorts & rules.layer_sorts(it) != 0).collect();
        let mut others = rules.kinds_in(layers.iter().fold(0, |all, &layer| all | rules.layer_sorts(layer)));
        others.retain(|kind| !kinds.contains(kind));
        let whole = noun(if let [layer] = layers[..] { self.layer_noun(layer) } else { "piece".to_owned() });
        let what = match (kinds.len(), others.len()) {
            (0, _) => return whole,
            (2.., 0) => whole,
            (4.., 1 | 2) => {
                let others: Vec<_> = others.iter().map(|&kind| indefinite(&self.kind(kind))).collect();
                format!("{whole} other than {}", wording::list(&others, "or"))
            }
            _ => listed(kinds.iter().map(|&kind| noun(self.kind(kind))).collect(), "or"),
        };
        if owners.len() == rules.players.len() {
            what
        } else {
            format!("{} {what}", wording::list(&colours, "or"))
        }
    }

    /// A tag as what is said of its bearer: "is frozen", "may castle".
    pub fn tag(&self, tag: TagId, holds: bool) -> (&'static str, String) {
        let name = spaced(&self.rules.tags[tag].name);
        let (first, rest) = name.split_once(' ').unwrap_or((&name, ""));
        match (first, holds) {
            ("may" | "can", true) if !rest.is_empty() => ("is", format!("allowed to {rest}")),
            ("may" | "can", false) if !rest.is_empty() => ("may not", rest.to_owned()),
            ("has", _) if !rest.is_empty() => ("has", format!("{}{rest}", if holds { "" } else { "not " })),
            ("is", _) if !rest.is_empty() => (super::clause::is(holds), rest.to_owned()),
            ("moved", _) => ("has", format!("{}{name}", if holds { "" } else { "not " })),
            _ if name.ends_with("ed") || name.ends_with("en") => (super::clause::is(holds), name),
            _ => (super::clause::is(holds), self.marked(&name, &self.rules.tags[tag].sentence)),
        }
    }

    /// A sentence such as "The square that a pawn has just passed over." says what a tag or a mark makes its bearer.
    fn marked(&self, name: &str, sentence: &str) -> String {
        let described = self.plain(sentence);
        let described = described.trim_end_matches('.').split_once(' ').filter(|(article, rest)| {
            let relative = rest
                .split(' ')
                .nth(1)
                .is_some_and(|word| ["that", "which", "where", "whose"].contains(&word));
            ["A", "An", "The"].contains(article) && relative && !rest.contains(['.', ',', ';', ':'])
        });
        described.map_or_else(
            || format!("marked “{}”", spaced(name)),
            |(article, rest)| format!("{} {rest}", article.to_lowercase()),
        )
    }

    /// A noun without an article, for pieces or for squares: "white pawn on the e-file", "empty square".
    pub fn noun(&self, term: &Term, is_plural: bool) -> String {
        let Some(sorts) = term.sorts(self.rules) else {
            let (square, verb) = if is_plural { ("squares", "are") } else { ("square", "is") };
            return match term {
                Term::Holding(pieces) => self.noun(pieces, is_plural),
                _ => format!("{square} that {verb} {}", self.place(term)),
            };
        };
        let (clauses, places): (Vec<_>, Vec<_>) =
            self.details(term, is_plural).into_iter().partition(|detail| detail.starts_with("that "));
        one_line(&[self.sorts(sorts, is_plural), places.join(" and "), clauses.join(" and ")].join(" "))
    }

    /// What a description asks of a piece besides its kind and colour.
    fn details(&self, term: &Term, is_plural: bool) -> Vec<String> {
        let that = |verb: &str, rest: &str| {
            let verb =
                if is_plural { verb.replace("is", "are").replace("has", "have") } else { verb.to_owned() };
            vec![format!("that {verb} {rest}")]
        };
        let tagged = |tag, holds| {
            let (verb, rest) = self.tag(tag, holds);
            that(verb, &rest)
        };
        match term {
            Term::Tag(tag) => tagged(*tag, true),
            Term::Immovable => that("may not", "move"),
            Term::Uncapturable => that("may not", "be captured"),
            Term::Pieces(pieces) if pieces.is_empty() => vec!["of that description".to_owned()],
            Term::Pieces(pieces) => {
                vec![self.at(&Term::Squares(pieces.iter().map(|piece| piece.1).collect()))]
            }
            Term::Worded(phrase, _) => vec![format!("among {}", self.phrase(phrase))],
            Term::At(parts) => [self.details(&parts[0], is_plural), vec![self.at(&parts[1])]].concat(),
            Term::Combine(SetOperator::And, parts) => {
                parts.iter().flat_map(|it| self.details(it, is_plural)).collect()
            }
            Term::Combine(SetOperator::Except, parts) => {
                let but = match &parts[1] {
                    Term::Sorts(_) => Vec::new(),
                    Term::Tag(tag) => tagged(*tag, false),
                    Term::Immovable => that("may", "move"),
                    Term::Uncapturable => that("may", "be captured"),
                    other => vec![format!("other than {}", self.object(other))],
                };
                [self.details(&parts[0], is_plural), but].concat()
            }
            Term::Combine(_, parts) if parts.iter().any(|it| !self.details(it, false).is_empty()) => {
                that("is", &format!("{} or {}", self.object(&parts[0]), self.object(&parts[1])))
            }
            _ => Vec::new(),
        }
    }

    /// With its article: "e4", "the palace", "a white pawn".
    pub fn object(&self, term: &Term) -> String {
        match term {
            Term::Squares(squares) => {
                self.region_name(*squares).unwrap_or_else(|| self.squares(*squares, "or"))
            }
            Term::Pieces(pieces) if !pieces.is_empty() => self.pieces(pieces, "or"),
            Term::Holding(pieces) => self.object(pieces),
            Term::Named(id, player) => self.named(*id, *player),
            Term::Worded(phrase, _) => self.phrase(phrase),
            Term::Rank(number, player) => self.rank(*number, *player),
            Term::Not(_) if self.place(term) == "empty" => "an empty square".to_owned(),
            _ => indefinite(&self.noun(term, false)),
        }
    }

    /// Where a piece stands: "on e4", "in the palace", "stacked with a checker".
    fn at(&self, squares: &Term) -> String {
        match squares {
            Term::Holding(pieces) if matches!(**pieces, Term::Pieces(_)) => {
                format!("on the square of {}", self.object(pieces))
            }
            Term::Holding(pieces) => format!("stacked with {}", self.object(pieces)),
            Term::Squares(set) if self.region_name(*set).is_none() => {
                format!("on {}", self.squares(*set, "or"))
            }
            Term::Combine(SetOperator::Or, parts) => {
                format!("{} or {}", self.at(&parts[0]), self.at(&parts[1]))
            }
            Term::Combine(SetOperator::And, parts) => {
                format!("{} and {}", self.at(&parts[0]), self.at(&parts[1]))
            }
            Term::Mark(_) | Term::Not(_) | Term::Earlier(_) | Term::Combine(..) => {
                format!("on {}", self.object(squares))
            }
            _ => match self.place(squares) {
                place if place.starts_with("a ") => format!("on {place}"),
                place => place,
            },
        }
    }

    /// What follows "e4 is": "empty", "on White's second rank", "next to a king".
    pub fn place(&self, term: &Term) -> String {
        match term {
            Term::Squares(squares) => match self.region_name(*squares) {
                Some(name) if name.ends_with("squares") && self.colour(*squares).is_some() => {
                    format!("a {} square", self.colour(*squares).unwrap_or_default())
                }
                Some(name) if self.row_name(*squares).is_some() => format!("on {name}"),
                Some(name) => format!("in {name}"),
                None if squares.count() == 1 => self.squares(*squares, ""),
                None => format!("one of {}", self.squares(*squares, "and")),
            },
            Term::Named(..) | Term::Worded(..) => format!("in {}", self.object(term)),
            Term::Rank(..) => format!("on {}", self.object(term)),
            Term::Mark(mark) => self.marked(&self.rules.marks[*mark].name, &self.rules.marks[*mark].sentence),
            Term::Not(inner) => match &**inner {
                Term::Holding(pieces) => match **pieces {
                    Term::Sorts(sorts) if sorts == self.rules.sorts_where(|_| true) => "empty".to_owned(),
                    _ => format!("free of {}", self.noun(pieces, true)),
                },
                Term::Earlier(then) if matches!(**then, Term::Holding(_)) => {
                    format!("newly {}", self.place(then))
                }
                other => format!("not {}", self.place(other)),
            },
            Term::Earlier(then) => format!("one that was {}", self.place(then)),
            Term::Beside(from, ways) => format!("{} {}", self.step_from(ways), self.object(from)),
            Term::Joined(from) => format!("in one group with {}", self.object(from)),
            Term::InLine(from, ways) => {
                let (is_file, is_rank) =
                    (ways.iter().all(|way| way.0 == 0), ways.iter().all(|way| way.1 == 0));
                let line = match ways.iter().all(|way| way.0.abs() == way.1.abs()) {
                    true => "on a diagonal with",
                    false if is_file => "on the same file as",
                    false if is_rank => "on the same rank as",
                    false => "in line with",
                };
                format!("{line} {}", self.object(from))
            }
            Term::Combine(operator, parts) if term.sorts(self.rules).is_none() => {
                let (one, other) = (self.place(&parts[0]), self.place(&parts[1]));
                match operator {
                    SetOperator::And => format!("{one} and {other}"),
                    SetOperator::Or => format!("{one} or {other}"),
                    SetOperator::Except => {
                        format!("{one} and {}", self.place(&Term::Not(parts[1].clone().into())))
                    }
                }
            }
            pieces => format!("occupied by {}", self.object(pieces)),
        }
    }

    /// As the diagram is drawn.
    fn step_from(&self, ways: &[Vector]) -> String {
        let all = |test: fn(&Vector) -> bool| ways.iter().all(test);
        let Some(&Vector(across, up)) = ways.first() else { return "next to".to_owned() };
        let tiling = self.rules.board.tiling;
        match ways.len() {
            _ if tiling == Tiling::Hexagons => {
                let touches = ways.iter().all(|way| tiling.orthogonal().contains(way));
                if touches { "next to" } else { "one step or leap from" }.to_owned()
            }
            1 if across == 0 && up.abs() == 1 => format!("just {}", if up > 0 { "above" } else { "below" }),
            1 if up == 0 && across.abs() == 1 => {
                format!("just {} of", if across > 0 { "right" } else { "left" })
            }
            _ if all(|way| way.0.abs() == 1 && way.1 == 0) => "on the same rank and next to".to_owned(),
            _ if all(|way| way.0.abs() == 1 && way.1.abs() == 1) => "diagonally next to".to_owned(),
            _ if all(|way| way.0.abs() + way.1.abs() == 1) => "side by side with".to_owned(),
            _ if all(|way| way.0.abs().max(way.1.abs()) == 1) => "next to".to_owned(),
            _ if ways.iter().all(|way| tiling.symmetries(Vector(across, up)).contains(way)) => {
                format!("a {}-by-{} leap from", across.abs().max(up.abs()), across.abs().min(up.abs()))
            }
            _ => "one step or leap from".to_owned(),
        }
    }

    fn rank(&self, number: Option<i32>, player: PlayerId) -> String {
        let ordinal = number.map_or(Some(&"last"), |number| ORDINALS.get(usize::try_from(number - 1).ok()?));
        match ordinal {
            Some(ordinal) => format!("{}'s {ordinal} rank", self.player(player)),
            None => format!("{}'s rank {}", self.player(player), number.unwrap_or_default()),
        }
    }

    pub(super) fn named(&self, id: DefinitionId, player: Option<PlayerId>) -> String {
        let definition = &self.rules.definitions[id];
        match (definition.wording[1].as_deref(), player) {
            (Some([Wordlet::Text(text)]), _) => text.clone(),
            (_, Some(player)) => format!("{}'s {}", self.player(player), spaced(&definition.name)),
            _ => format!("the {}", spaced(&definition.name)),
        }
    }

    fn colour(&self, squares: SquareSet) -> Option<&'static str> {
        let shades = [(Shade::Dark, "dark"), (Shade::Light, "light"), (Shade::Grey, "grey")];
        shades
            .into_iter()
            .find(|&(shade, _)| squares.any() && squares == self.rules.board.shaded(shade))
            .map(|it| it.1)
    }

    fn row_name(&self, squares: SquareSet) -> Option<String> {
        let board = &self.rules.board;
        let (first, last) = (squares.squares().next().filter(|_| squares.count() > 1)?, squares.highest());
        let (file, rank) = board.place(first);
        let lies = |way| board.lines(&[way]).contains(&squares);
        Some(match () {
            _ if lies(Vector::NORTH) => format!("the {}-file", board.file_label(file)),
            _ if board.tiling == Tiling::Hexagons => return None,
            _ if lies(Vector::EAST) => format!("rank {}", board.rank_label(rank)),
            _ if lies(Vector(1, 1)) || lies(Vector(-1, 1)) => {
                format!("the diagonal from {} to {}", self.square(first), self.square(last))
            }
            _ => return None,
        })
    }

    /// What several squares are called together, if anything.
    pub(super) fn region_name(&self, squares: SquareSet) -> Option<String> {
        let is_it = |body: &Expr| matches!(body, Expr::Squares(own) if *own == squares);
        let defined = self.rules.definitions.position(|definition| is_it(&definition.body));
        let defined =
            defined.filter(|&id| squares.count() > 1 || self.rules.definitions[id].wording[1].is_some());
        (self.colour(squares).map(|colour| format!("the {colour} squares")))
            .or_else(|| self.row_name(squares))
            .or_else(|| defined.map(|id| self.named(id, None)))
            .or_else(|| (squares == self.rules.board.squares).then(|| "the whole board".to_owned()))
    }
}
