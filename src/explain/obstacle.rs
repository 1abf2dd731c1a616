//! Why no piece can make a move at all. The evidence is the least change to the position that would let it.

use super::{Explanation, fact};
use crate::board::{Bits, Square, SquareSet};
use crate::engine::{Action, Piece, Setup};
use crate::notation::{self, Meaning};
use crate::problem::{Error, wording};
use crate::rules::{BoardId, KindId, LayerId, Part, Path, PlayerId, RuleId, Ruled, Sort, TagId};
use crate::variant::{Game, Rule, Variant};

struct Inquiry<'a> {
    variant: &'a Variant,
    /// Seen from the move's board.
    setup: &'a Setup,
    /// Without the piece that is chosen.
    meaning: Meaning<'a>,
    has_choice: bool,
    /// The mover's pieces that the text may mean.
    subjects: Vec<(Sort, Square)>,
    budget: crate::engine::StepBudget,
}

type Placed = (LayerId, Square, Piece);
type Finding = (RuleId, String);

/// What sort of thing keeps some text from being a move.
pub enum Impediment {
    /// The move is this one, but not with the piece that is chosen.
    Choice(Action),
    /// The move is this one, or would be if its way were free, but captures nothing.
    NoCapture(Action),
    /// The mover has no way to make it. `owner` has one; `piece` is where the mover has a piece that it may mean.
    Turn { owner: Option<PlayerId>, piece: Option<Square> },
    /// Something in the position that a rule asks about.
    Rule,
}

impl Game {
    pub(crate) fn obstacle(&self, board: BoardId, text: &str) -> Impediment {
        let (rules, setup) = (self.variant.model(), &*self.setup.seen_from(board));
        let inquiry = Inquiry::new(&self.variant, setup, text);
        let pattern = inquiry.meaning.pattern.as_ref();
        // In a stack, the capture may be meant for the other piece.
        let is_vain = |way: &Action| {
            pattern.is_some_and(|pattern| pattern.captures == Some(true))
                && way.captured.count() == 0
                && inquiry.subjects.iter().filter(|subject| subject.1 == way.origin).count() == 1
                && setup.pieces().all(|(_, square, piece)| {
                    square != way.destination
                        || rules.families[way.family].kind.map(|kind| rules.kinds[kind].layer)
                            != Some(rules.layer_of(piece.sort()))
                })
        };
        match inquiry.way(setup).map(|way| way.it) {
            Some(way) if inquiry.has_choice => return Impediment::Choice(way),
            Some(way) if is_vain(&way) => return Impediment::NoCapture(way),
            Some(_) => return Impediment::Rule,
            None if inquiry.unfinished().or_else(|| inquiry.missing_state()).is_some() => {
                return Impediment::Rule;
            }
            None => {}
        }
        if let Some((way, _)) = inquiry.fewest_blockers() {
            return if is_vain(&way.it) { Impediment::NoCapture(way.it) } else { Impediment::Rule };
        }
        let piece = inquiry.subjects.first().map(|subject| subject.1);
        let is_named = piece.is_some() && pattern.is_some_and(|pattern| pattern.origin(rules).is_some());
        match self.other_maker(board, text).filter(|_| !is_named) {
            None if pattern.is_some_and(|pattern| pattern.is_drop) => Impediment::Rule,
            owner => Impediment::Turn { owner, piece },
        }
    }

    /// A player who is not to move, and has a way to make the move.
    pub(crate) fn other_maker(&self, board: BoardId, text: &str) -> Option<PlayerId> {
        let setup = &*self.setup.seen_from(board);
        self.variant.model().players.indices().filter(|&player| player != setup.actor).find(|&player| {
            // A counter may say that a turn is half over.
            [setup, self.variant.start_setup()].into_iter().any(|counted| {
                let mut theirs = setup.clone();
                (theirs.actor, theirs.counters) = (player, counted.counters.clone());
                Inquiry::new(&self.variant, &theirs, text).way(&theirs).is_some()
            })
        })
    }

    pub(super) fn explain_obstacle(&self, text: &str) -> Result<Explanation, Error> {
        let (variant, rules) = (&self.variant, self.variant.model());
        let board = Meaning::of(rules, text).board.unwrap_or(BoardId::FIRST);
        let setup = &*self.setup.seen_from(board);
        let inquiry = Inquiry::new(variant, setup, text);
        let (rule, evidence) = match inquiry.finding() {
            Some((rule, evidence)) => (variant.rule(rule), evidence),
            None => {
                let mover = rules.seat_name(board, setup.actor);
                let origin = inquiry.meaning.pattern.as_ref().and_then(|pattern| pattern.origin(rules));
                let pattern = inquiry.meaning.pattern.as_ref();
                let kinds: Vec<_> =
                    rules.kinds.indices().filter(|&kind| pattern.is_none_or(|it| it.may_be(kind))).collect();
                let piece = if let [kind] = kinds[..] { &rules.kinds[kind].name } else { "piece" };
                let evidence =
                    origin.map_or(format!("{mover} is to move, and has no such {piece}"), |origin| {
                        format!("{mover} is to move, and has no {piece} on {}", rules.board.name(origin))
                    });
                let sentence =
                    "The player whose turn it is moves a piece of their own, in a way that some rule gives."
                        .to_owned();
                (
                    Rule { name: "turn".to_owned(), sentence, standing: None, place: rules.span.place() },
                    evidence,
                )
            }
        };
        let mut explanation =
            Explanation::new(Some(false), format!("{text} is not legal."), Some(rule.clone()));
        explanation.facts.push(fact(&rule.name, evidence));
        Ok(explanation)
    }
}

impl<'a> Inquiry<'a> {
    fn new(variant: &'a Variant, setup: &'a Setup, text: &'a str) -> Self {
        let rules = variant.model();
        let mut meaning = Meaning::of(rules, text);
        let has_choice = meaning.pattern.as_mut().and_then(|pattern| pattern.chosen.take()).is_some();
        let is_meant = |&(sort, square): &(Sort, Square)| {
            let pattern = meaning.pattern.as_ref();
            rules.owner_of(sort) == setup.actor
                && pattern.is_none_or(|it| {
                    !it.is_drop && it.may_be(rules.kind_of(sort)) && it.may_leave(rules, square)
                })
        };
        let mut subjects: Vec<_> =
            setup.pieces().map(|(_, square, piece)| (piece.sort(), square)).filter(is_meant).collect();
        // In a stack, the way that the move is written tells which piece is meant.
        subjects.sort_by_key(|&(sort, _)| {
            !text.contains(
                notation::separator(rules, rules.kind_of(sort))
                    .filter(|sign| !sign.is_empty())
                    .unwrap_or("\n"),
            )
        });
        Self {
            variant,
            setup,
            meaning,
            has_choice,
            subjects,
            budget: crate::engine::StepBudget::new(variant.model(), 2),
        }
    }

    fn finding(&self) -> Option<Finding> {
        if let Some(way) = self.way(self.setup) {
            let lack = if self.has_choice {
                "the move offers no such choice"
            } else if self.meaning.pattern.as_ref().is_some_and(|pattern| pattern.captures == Some(true)) {
                "the piece can go there, but it captures nothing"
            } else {
                "the piece can go there, but that is a capture, and is not written as one"
            };
            return Some((way.rule, lack.to_owned()));
        }
        self.unfinished()
            .or_else(|| self.missing_state())
            .or_else(|| self.blockers())
            .or_else(|| self.missing_piece())
            .or_else(|| self.no_such_way())
    }

    /// A fault in a position that is only supposed is no answer.
    fn ways(&self, setup: &Setup) -> Vec<Ruled<Action>> {
        let rules = self.variant.model();
        let drop = self.meaning.pattern.as_ref().filter(|pattern| pattern.is_drop);
        let drop = drop.and_then(|pattern| pattern.destination(rules));
        let origins: SquareSet = self.subjects.iter().map(|subject| subject.1).chain(drop).collect();
        let ways = self.budget.lasts().then(|| self.variant.plain_evaluator().ways(setup, origins));
        ways.and_then(Result::ok).unwrap_or_default()
    }

    fn way(&self, setup: &Setup) -> Option<Ruled<Action>> {
        let rules = self.variant.model();
        let is_meant = |way: &Ruled<Action>| match (
            &self.meaning.pattern,
            self.meaning.reading.map(|index| &rules.notation.readings[index]),
        ) {
            (Some(pattern), _) => pattern.fits(rules, &way.it),
            (_, Some(reading)) => {
                rules.families[way.it.family].class.is_some()
                    && self.variant.plain_evaluator().passes(setup, &way.it, reading.rule, &reading.it.1)
                        == Ok(true)
            }
            _ => false,
        };
        let rank = |way: &Ruled<Action>| {
            self.subjects
                .iter()
                .position(|subject| Some(rules.kind_of(subject.0)) == rules.families[way.it.family].kind)
        };
        self.ways(setup).into_iter().filter(is_meant).min_by_key(rank)
    }

    fn way_if(&self, change: impl FnOnce(&mut Setup)) -> Option<Ruled<Action>> {
        let mut setup = self.setup.clone();
        change(&mut setup);
        self.way(&setup)
    }

    /// The move is the beginning of a longer one.
    fn unfinished(&self) -> Option<Finding> {
        let (rules, pattern) = (self.variant.model(), self.meaning.pattern.as_ref()?);
        let stop = pattern.destination(rules)?;
        self.ways(self.setup).into_iter().find_map(|way| {
            let route = &way.it.route[..=way.it.route.iter().position(|&square| square == stop)?];
            let mut rule = pattern
                .fits(rules, &Action { destination: stop, route: route.into(), ..way.it.clone() })
                .then_some(way.rule)?;
            for path in &rules.families[way.it.family].paths {
                Part::Path(&path.it).walk(|part| {
                    if let Part::Path(Path::Repeat { exhaustive: true, span, .. }) = part {
                        rule = rules
                            .statements
                            .position(|statement| {
                                statement.standing.is_some() && statement.extent.contains(span)
                            })
                            .unwrap_or(rule);
                    }
                    true
                });
            }
            Some((
                rule,
                format!("it cannot end there, but goes on as {}", notation::move_text(rules, &way.it)),
            ))
        })
    }

    /// A piece in the pocket, a tag or a mark is lacking.
    fn missing_state(&self) -> Option<Finding> {
        let (rules, setup) = (self.variant.model(), self.setup);
        let stocked = rules.pocket.iter().find_map(|&kind| {
            let way = self.way_if(|setup| setup.pockets[rules.sort(kind, setup.actor)] = 1)?;
            Some((
                way.rule,
                format!("there is no {} in the pocket", rules.sort_name(rules.sort(kind, setup.actor))),
            ))
        });
        let tagged = || {
            let bearers = |tag: TagId| {
                setup
                    .pieces()
                    .filter(move |piece| piece.0 == rules.tags[tag].layer)
                    .map(move |piece| (tag, piece))
            };
            rules.tags.indices().flat_map(bearers).find_map(|(tag, (layer, square, piece))| {
                let mut changed = setup.clone();
                changed.cell(layer, square).as_mut()?.set(tag, !piece.has(tag));
                let way = self.way(&changed).filter(|_| self.variant.is_valid(&changed))?;
                let has = if piece.has(tag) { "has" } else { "lacks" };
                Some((
                    way.rule,
                    format!("{} {has} `{}`", rules.piece_name(piece.sort(), square), rules.tags[tag].name),
                ))
            })
        };
        let marked = || {
            let square = self.meaning.pattern.as_ref()?.destination(rules)?;
            rules.marks.indices().find_map(|mark| {
                let way =
                    self.way_if(|setup| setup.marks[mark] = setup.marks[mark] ^ SquareSet::single(square))?;
                let is = if setup.marks[mark].has(square) { "is" } else { "is not" };
                Some((
                    way.rule,
                    format!("{} {is} marked `{}`", rules.board.name(square), rules.marks[mark].name),
                ))
            })
        };
        stocked.or_else(tagged).or_else(marked)
    }

    /// The move as it could be made without some pieces, and the fewest such.
    fn fewest_blockers(&self) -> Option<(Ruled<Action>, Vec<Placed>)> {
        let without = |gone: &[Placed]| {
            self.way_if(|setup| gone.iter().for_each(|&(layer, square, _)| *setup.cell(layer, square) = None))
        };
        let others: Vec<_> = self.setup.pieces().collect();
        let singly = others.iter().map(|&piece| vec![piece]);
        // Several may be in the way of one piece; the piece itself, and those that have rights, are spared.
        let together = self.subjects.iter().map(|&(sort, origin)| {
            let is_spared = |&(_, square, piece): &Placed| {
                (piece.sort(), square) == (sort, origin)
                    || piece.tags() != 0 && self.meaning.reading.is_some()
            };
            others.iter().copied().filter(|piece| !is_spared(piece)).collect()
        });
        let mut gone: Vec<_> = singly.chain(together).find(|gone| without(gone).is_some())?;
        for index in (0..gone.len()).rev() {
            let piece = gone.remove(index);
            if without(&gone).is_none() {
                gone.insert(index, piece);
            }
        }
        Some((without(&gone)?, gone))
    }

    fn blockers(&self) -> Option<Finding> {
        let (rules, (way, gone)) = (self.variant.model(), self.fewest_blockers()?);
        let names: Vec<_> =
            gone.iter().map(|&(_, square, piece)| rules.piece_name(piece.sort(), square)).collect();
        Some((
            way.rule,
            format!(
                "{} {} it",
                wording::list(&names, "and"),
                if names.len() == 1 { "prevents" } else { "prevent" }
            ),
        ))
    }

    /// There is nothing to capture, or to hop over.
    fn missing_piece(&self) -> Option<Finding> {
        let rules = self.variant.model();
        self.subjects.iter().find_map(|&(sort, origin)| {
            let (layer, enemy) =
                (rules.layer_of(sort), rules.sort(rules.kind_of(sort), rules.seat(self.setup.actor, 1)));
            let destination = self.meaning.pattern.as_ref()?.destination(rules);
            destination
                .into_iter()
                .chain(rules.board.squares.squares())
                .filter(|&square| square != origin)
                .find_map(|square| {
                    let way = self.way_if(|setup| *setup.cell(layer, square) = Some(Piece::new(enemy)))?;
                    let lack = if way.it.captured.has(square) { "to capture" } else { "to go over" };
                    Some((
                        way.rule,
                        format!(
                            "{} has nothing {lack} on {}",
                            rules.piece_name(sort, way.it.origin),
                            rules.board.name(square)
                        ),
                    ))
                })
        })
    }

    fn no_such_way(&self) -> Option<Finding> {
        let rules = self.variant.model();
        if let Some(reading) = self.meaning.reading {
            return Some((
                rules.notation.readings[reading].rule,
                "no move that could be made here is written so".to_owned(),
            ));
        }
        let pattern = self.meaning.pattern.as_ref()?;
        let destination = pattern
            .destination(rules)
            .map_or("there".to_owned(), |square| format!("to {}", rules.board.name(square)));
        let first_rule = |is_kind: &dyn Fn(KindId) -> bool| {
            let family = rules
                .families
                .iter()
                .find(|family| family.is_drop == pattern.is_drop && family.kind.is_some_and(is_kind))?;
            Some(family.paths[0].rule)
        };
        match self.subjects[..] {
            _ if pattern.is_drop => Some((
                first_rule(&|kind| pattern.may_be(kind))?,
                format!("that piece cannot be dropped on{}", destination.trim_start_matches("to")),
            )),
            [] => None,
            [(sort, origin), ref rest @ ..] => {
                let who = match rest.iter().all(|other| other.1 == origin) {
                    true => format!("{} has no way", rules.piece_name(sort, origin)),
                    false => format!(
                        "{} is to move, and no {} has a way",
                        rules.players[self.setup.actor].name,
                        rules.sort_name(sort)
                    ),
                };
                let route = if pattern.without_way(rules).1.is_empty() { "" } else { " by those squares" };
                Some((
                    first_rule(&|kind| kind == rules.kind_of(sort))?,
                    format!("{who} {destination}{route}"),
                ))
            }
        }
    }
}
