//! Why no piece can make a move at all: the test that its nearest way fails, or that it has no such way.

use super::{Explanation, Sketch, inquiry::Inquiry};
use crate::board::{Bits, Square, SquareSet};
use crate::engine::fact::{Fact, Placed};
use crate::engine::{Action, plain::NearMiss};
use crate::notation::{self, Meaning};
use crate::problem::{Error, wording};
use crate::rules::{BoardId, PlayerId, RuleId, Ruled};
use crate::variant::{Game, Rule};
use crate::words::Words;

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
            let layer = rules.families[way.family].kind.map(|kind| rules.kinds[kind].layer);
            inquiry.is_capture()
                && way.captured.count() == 0
                && inquiry.subjects.iter().filter(|subject| subject.1 == way.origin).count() == 1
                && layer.is_none_or(|layer| setup.at(layer, way.destination).is_none())
        };
        match inquiry.way().map(|way| way.it) {
            Some(way) if !inquiry.chosen.is_empty() => return Impediment::Choice(way),
            Some(way) if is_vain(&way) => return Impediment::NoCapture(way),
            Some(_) => return Impediment::Rule,
            None if inquiry.unfinished(None).is_some() => return Impediment::Rule,
            None => {}
        }
        let is_blocked = |miss: &NearMiss| miss.failures.iter().all(|fact| !fact.blockers().is_empty());
        let lacks_prey = |miss: &NearMiss| miss.failures.iter().any(|fact| matches!(fact, Fact::NoPrey(..)));
        match inquiry.near_misses(false).into_iter().next() {
            Some(miss) if is_blocked(&miss) && is_vain(&miss.action) => {
                return Impediment::NoCapture(miss.action);
            }
            Some(miss) if !lacks_prey(&miss) => return Impediment::Rule,
            _ => {}
        }
        let is_drop = pattern.is_some_and(|pattern| pattern.is_drop);
        let piece = inquiry.subjects.first().filter(|_| !is_drop).map(|subject| subject.1);
        let is_named = piece.is_some() && pattern.is_some_and(|pattern| pattern.origin(rules).is_some());
        match self.other_maker(board, text).filter(|_| !is_named) {
            None if is_drop => Impediment::Rule,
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
                Inquiry::new(&self.variant, &theirs, text).way().is_some()
            })
        })
    }

    /// What every game takes for granted, and so no rule of its file says.
    pub(super) fn turn_rule(&self) -> Rule {
        let sentence =
            "The player whose turn it is moves a piece of their own, in a way that some rule gives.";
        Rule {
            name: "turn".to_owned(),
            title: "Taking turns".to_owned(),
            sentence: sentence.to_owned(),
            plain_sentence: sentence.to_owned(),
            what: "rule",
            standing: None,
            place: self.variant.model().span.place(),
        }
    }

    pub(super) fn explain_obstacle(&self, text: &str) -> Result<Explanation, Error> {
        let (variant, rules) = (&self.variant, self.variant.model());
        let board = Meaning::of(rules, text).board.unwrap_or(BoardId::FIRST);
        let (setup, words) = (&*self.setup.seen_from(board), Words::new(rules, board));
        let inquiry = Inquiry::new(variant, setup, text);
        let refusing = |rule, cause| Explanation::refusing(&self.typed_name(text), variant.rule(rule), cause);
        let misses = inquiry.near_misses(inquiry.is_capture() || inquiry.aims_at_enemy());
        let way = inquiry.way();
        let may_be_theirs = way.is_none() && inquiry.origin().is_none_or(|_| inquiry.subjects.is_empty());
        let owner = self.other_maker(board, notation::board_of(rules, text).1).filter(|_| may_be_theirs);
        let mut explanation = match (way, inquiry.unfinished(misses.first()), misses.first()) {
            (Some(way), ..) => match inquiry.miswritten(&way.it, words) {
                Some(cause) => refusing(way.rule, cause),
                None => self.explain_dead_end(text, board, way, &inquiry.chosen),
            },
            (_, Some(Ruled { rule, it: whole }), _) => {
                let (piece, stop) =
                    (inquiry.mover_of(&whole, words), inquiry.destination().unwrap_or_default());
                let cause = format!(
                    "{piece} cannot stop on {}, but must go on: {}",
                    words.square(stop),
                    words.action(&whole)
                );
                let mut explanation = refusing(rule, cause);
                explanation.sketch = Sketch::of(rules, board, &Fact::NONE);
                explanation.sketch.add_move(rules, &whole, true);
                explanation
            }
            (.., Some(miss)) => {
                let (fact, cause) = inquiry.missed(&misses, words);
                let mut sketch = Sketch::of(rules, board, &fact);
                sketch.add_move(rules, &miss.action, false);
                let mut explanation = Explanation { sketch, ..refusing(miss.rule, cause) };
                let family = &rules.families[miss.action.family];
                if let Some(kind) = family.kind.filter(|_| !family.is_drop && owner.is_none()) {
                    explanation.add_to_cause(
                        &self.reach((rules.sort(kind, setup.actor), miss.action.origin), words)?,
                    );
                }
                explanation
            }
            _ => self.explain_lack_of_way(text, &inquiry, words, owner.is_none())?,
        };
        if let Some(owner) = owner {
            let (owner, mover) = (words.player(owner), words.player(setup.actor));
            explanation.add_to_cause(&format!("{owner} has such a move, but it is {mover}'s turn"));
        }
        let others = misses.iter().map(|miss| miss.rule).chain(inquiry.first_rules());
        explanation.also_by.extend(others.map(|rule| rules.statements[rule].name.clone()));
        Ok(explanation)
    }

    /// No way of any piece that the text may mean ends there, whatever stood on the board.
    fn explain_lack_of_way(
        &self,
        text: &str,
        inquiry: &Inquiry,
        words: Words,
        tells_reach: bool,
    ) -> Result<Explanation, Error> {
        let (variant, rules, setup) = (&self.variant, self.variant.model(), inquiry.setup);
        let (name, mover) = (self.typed_name(text), words.player(setup.actor));
        let rule = |rule: Option<RuleId>| rule.map_or_else(|| self.turn_rule(), |rule| variant.rule(rule));
        if let Some(place) = inquiry.meaning.pattern.as_ref().and_then(|it| it.missing_square(rules)) {
            return Ok(Explanation::refusing(
                &name,
                rule(None),
                format!("there is no square {place} on this board"),
            ));
        }
        let (Some(pattern), Some(destination)) = (&inquiry.meaning.pattern, inquiry.destination()) else {
            let reading = inquiry.first_rules().next();
            let has_it = |piece: &Placed| inquiry.paths(*piece).any(|path| Some(path.rule) == reading);
            let cause = match &inquiry.subjects.iter().copied().filter(has_it).collect::<Vec<_>>()[..] {
                [] => format!("{mover} has no piece that makes this move"),
                pieces => format!(
                    "the board has no room for this move from where {} stands",
                    words.pieces(pieces, "or")
                ),
            };
            return Ok(Explanation::refusing(&name, rule(reading), cause));
        };
        let sorts = rules
            .sorts_where(|sort| rules.may_move(setup.actor, sort) && pattern.may_be(rules.kind_of(sort)));
        let distance = |&(_, origin): &Placed| {
            let (from, to) = (rules.board.coordinates(origin), rules.board.coordinates(destination));
            (from.0 - to.0).pow(2) * 2 + (from.1 - to.1).pow(2)
        };
        let Some(piece) = inquiry.subjects.iter().copied().min_by_key(distance) else {
            let stack = setup.pieces().filter(|piece| Some(piece.1) == inquiry.origin());
            let stack: Vec<_> =
                stack.map(|(.., piece)| wording::indefinite(&rules.sort_name(piece.sort()))).collect();
            let place = match inquiry.origin() {
                Some(origin) if stack.is_empty() => format!("on {}, which is empty", words.square(origin)),
                Some(origin) => {
                    format!("on {}, which holds {}", words.square(origin), wording::list(&stack, "and"))
                }
                None if setup.pieces().any(|piece| sorts >> piece.2.sort().index() & 1 == 1) => {
                    "on the file or rank that is given".to_owned()
                }
                None => "on the board".to_owned(),
            };
            let cause = format!("there is no {} {place}", words.sorts(sorts, false));
            let origin = inquiry.origin().map_or(Fact::NONE, |it| Fact::Vacant(sorts, SquareSet::single(it)));
            return Ok(Explanation {
                sketch: Sketch::of(rules, words.board, &origin),
                ..Explanation::refusing(&name, rule(None), cause)
            });
        };
        let kind = words.kind(rules.kind_of(piece.0));
        let own_rule = rule(inquiry.usual_rule(piece));
        if pattern.is_drop || inquiry.subjects.iter().all(|&it| inquiry.paths(it).next().is_none()) {
            let cause = match pattern.is_drop {
                true => format!("no {kind} is ever dropped in this game"),
                false => format!("no {kind} has a move of its own in this game"),
            };
            return Ok(Explanation::refusing(&name, own_rule, cause));
        }
        let way = match &pattern.without_way(rules).1[..] {
            [] => inquiry.journey(piece.1, destination),
            by => format!(
                "to {} by way of {}",
                words.square(destination),
                wording::list(&by.iter().map(|&it| words.square(it)).collect::<Vec<_>>(), "and")
            ),
        };
        let cause = match inquiry.subjects.iter().any(|other| other.1 != piece.1) {
            true => format!(
                "no {} can reach {}: the one on {}, for example, does not move {way}",
                words.sorts(sorts, false),
                words.square(destination),
                words.square(piece.1)
            ),
            false => format!("{} does not move {way}", words.piece(piece)),
        };
        let mut explanation = Explanation::refusing(&name, own_rule, cause);
        explanation.sketch = Sketch::of(rules, words.board, &Fact::Stands(piece));
        if let Some(family) = rules.families.position(|family| family.kind == Some(rules.kind_of(piece.0))) {
            explanation.sketch.add_move(
                rules,
                &Action { family, origin: piece.1, destination, ..Action::default() },
                false,
            );
        }
        if tells_reach {
            explanation.add_to_cause(&self.reach(piece, words)?);
        }
        Ok(explanation)
    }

    /// Where a piece may go instead; nothing while no piece may move.
    fn reach(&self, (sort, origin): Placed, words: Words) -> Result<String, Error> {
        let (rules, mut legal) = (self.variant.model(), self.actions()?);
        legal.retain(|it| {
            let family = &rules.families[it.family];
            (it.board, it.origin, family.kind, family.is_drop)
                == (words.board, origin, Some(rules.kind_of(sort)), false)
        });
        let (reach, kind): (SquareSet, _) =
            (legal.iter().map(|it| it.destination).collect(), words.kind(rules.kind_of(sort)));
        Ok(match reach.any() {
            true => format!("that {kind} can go to {}", words.squares(reach, "or")),
            false if self.awaited(words.board)?.is_some() => String::new(),
            false => format!("that {kind} has no legal move now"),
        })
    }
}
