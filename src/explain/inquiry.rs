//! The pieces that the text of a move may mean, and how near each comes to making it.

use crate::board::{Bits, Square, SquareSet};
use crate::engine::fact::{Fact, Placed};
use crate::engine::plain::{NearMiss, Sought};
use crate::engine::{Action, Pick, Setup};
use crate::notation::{self, Meaning, Pattern};
use crate::problem::wording;
use crate::rules::{Expr, Part, Path, RuleId, Ruled};
use crate::{text::counted, variant::Variant, words::Words};

pub struct Inquiry<'a> {
    variant: &'a Variant,
    /// Seen from the move's board.
    pub setup: &'a Setup,
    /// Without the piece that is chosen.
    pub meaning: Meaning<'a>,
    pub chosen: Vec<Vec<Pick>>,
    /// The mover's pieces that the text may mean; for a drop, on the square where they would be put.
    pub subjects: Vec<Placed>,
}

impl<'a> Inquiry<'a> {
    pub fn new(variant: &'a Variant, setup: &'a Setup, text: &'a str) -> Self {
        let rules = variant.model();
        let mut meaning = Meaning::of(rules, text);
        let chosen = meaning.pattern.as_mut().and_then(|pattern| pattern.chosen.take());
        let chosen = chosen.map(|kinds| kinds.into_iter().map(Pick::Kind).collect());
        let chosen = chosen.into_iter().chain(meaning.picks.clone()).collect();
        let pattern = meaning.pattern.as_ref();
        let mut subjects: Vec<_> = match pattern.filter(|it| it.is_drop).and_then(|it| it.destination(rules))
        {
            Some(square) => rules.sorts().map(|sort| (sort, square)).collect(),
            None => setup.pieces().map(|(_, square, piece)| (piece.sort(), square)).collect(),
        };
        subjects.retain(|&(sort, square)| {
            rules.may_move(setup.actor, sort)
                && pattern.is_none_or(|it| it.may_be(rules.kind_of(sort)) && it.may_leave(rules, square))
        });
        // In a stack, the way that the move is written tells which piece is meant.
        let is_written_so = |&(sort, _): &Placed| match notation::separator(rules, rules.kind_of(sort)) {
            Some("") => !text.contains(['-', 'x', '>']),
            sign => sign.is_some_and(|sign| text.contains(sign)),
        };
        subjects.sort_by_key(|subject| !is_written_so(subject));
        Self { variant, setup, meaning, chosen, subjects }
    }

    fn pattern(&self) -> Option<&Pattern> {
        self.meaning.pattern.as_ref()
    }

    pub fn origin(&self) -> Option<Square> {
        self.pattern()?.origin(self.variant.model())
    }

    pub fn destination(&self) -> Option<Square> {
        self.pattern()?.destination(self.variant.model())
    }

    pub fn is_capture(&self) -> bool {
        self.pattern().is_some_and(|pattern| pattern.captures == Some(true))
    }

    /// A move may be meant as a capture without being written as one.
    pub fn aims_at_enemy(&self) -> bool {
        let (rules, square) = (self.variant.model(), self.destination());
        let prey = self
            .subjects
            .first()
            .zip(square)
            .and_then(|(piece, square)| self.setup.at(rules.layer_of(piece.0), square));
        prey.is_some_and(|prey| rules.owner(prey.sort()) != Some(self.setup.actor))
    }

    fn reading(&self) -> Option<Ruled<&Expr>> {
        let Ruled { rule, it } = &self.variant.model().notation.readings[self.meaning.reading?];
        self.pattern().is_none().then_some(Ruled { rule: *rule, it: &it.1 })
    }

    pub fn paths(&self, (sort, _): Placed) -> impl Iterator<Item = &Ruled<Path>> {
        let (rules, is_drop) = (self.variant.model(), self.pattern().is_some_and(|pattern| pattern.is_drop));
        let families = rules
            .families
            .iter()
            .filter(move |it| (it.kind, it.is_drop) == (Some(rules.kind_of(sort)), is_drop));
        families.flat_map(|family| &family.paths)
    }

    /// The first that gives a piece a way to move, and is not there only for some games or sides.
    pub fn usual_rule(&self, piece: Placed) -> Option<RuleId> {
        let is_usual = |path: &&Ruled<Path>| match &path.it {
            Path::Sequence(stages) => {
                !stages.iter().any(|stage| matches!(stage, Path::If(test) if test.is_switch()))
            }
            _ => true,
        };
        let is_never = |stage: Part| matches!(stage, Part::Path(Path::If(Expr::Truth(false))));
        let sometimes = self.paths(piece).find(|path| !Part::Path(&path.it).contains(is_never));
        self.paths(piece).find(is_usual).or(sometimes).map(|path| path.rule)
    }

    /// Those that one would look to first for the move: its `read`, or how each piece moves.
    pub fn first_rules(&self) -> impl Iterator<Item = RuleId> {
        let subjects = self.subjects.iter().filter(|_| self.pattern().is_some());
        let firsts = subjects.filter_map(|&piece| Some(self.paths(piece).next()?.rule));
        self.reading().map(|reading| reading.rule).into_iter().chain(firsts)
    }

    /// A fault in a position that is only supposed is no answer.
    fn ways(&self) -> Vec<Ruled<Action>> {
        let origins = self.subjects.iter().map(|subject| subject.1).collect();
        self.variant.plain_evaluator().ways(self.setup, origins).unwrap_or_default()
    }

    pub fn way(&self) -> Option<Ruled<Action>> {
        let (rules, plain) = (self.variant.model(), self.variant.plain_evaluator());
        let is_meant = |way: &Ruled<Action>| match (self.pattern(), self.reading()) {
            (Some(pattern), _) => pattern.fits(rules, &way.it),
            (_, Some(Ruled { rule, it })) => {
                rules.families[way.it.family].class.is_some()
                    && plain.passes(self.setup, &way.it, rule, it) == Ok(true)
            }
            _ => false,
        };
        let rank = |way: &Ruled<Action>| {
            self.subjects
                .iter()
                .position(|it| Some(rules.kind_of(it.0)) == rules.families[way.it.family].kind)
        };
        self.ways().into_iter().filter(is_meant).min_by_key(rank)
    }

    pub fn mover_of(&self, way: &Action, words: Words) -> String {
        let kind = words.rules.families[way.family].kind.unwrap_or_default();
        words.piece((words.rules.sort(kind, self.setup.actor), way.origin))
    }

    /// The way is there, but the text says otherwise of what it captures.
    pub fn miswritten(&self, way: &Action, words: Words) -> Option<String> {
        let (piece, square) = (self.mover_of(way, words), words.square(way.destination));
        let is_made = self.variant.plain_evaluator().dead_end(
            self.setup,
            Ruled { rule: RuleId::FIRST, it: way.clone() },
            &self.chosen,
        );
        match self
            .pattern()?
            .captures
            .filter(|_| is_made.is_ok_and(|choices| choices >= self.chosen.len()))?
        {
            true => Some(format!(
                "{piece} can go to {square}, but captures nothing on the way. Write it without the sign for a capture"
            )),
            false => Some(format!(
                "{piece} can go to {square}, but only by capturing. Write it as a capture, from {}",
                words.square(way.origin)
            )),
        }
    }

    /// The longer move that this is the beginning of, or that goes on after the same captures from another square;
    /// with the rule that makes it go on.
    pub fn unfinished(&self, nearest: Option<&NearMiss>) -> Option<Ruled<Action>> {
        let (rules, pattern, stop) = (self.variant.model(), self.pattern()?, self.destination()?);
        self.ways().into_iter().find_map(|mut way| {
            let begins_so = way.it.route.iter().position(|&square| square == stop).is_some_and(|last| {
                pattern.fits(
                    rules,
                    &Action { destination: stop, route: way.it.route[..=last].into(), ..way.it.clone() },
                )
            });
            let takes_more =
                nearest.filter(|miss| miss.failures.is_empty()).is_some_and(|NearMiss { action, .. }| {
                    let (taken, more) = (action.captured, way.it.captured);
                    (action.family, action.origin) == (way.it.family, way.it.origin)
                        && taken.any()
                        && taken & more == taken
                        && taken != more
                });
            (begins_so || takes_more).then_some(())?;
            for path in &rules.families[way.it.family].paths {
                Part::Path(&path.it).walk(|part| {
                    if let Part::Path(Path::Repeat { rounds, span, .. }) = part
                        && rounds.is_exhaustive
                    {
                        let holder =
                            rules.statements.position(|it| it.standing.is_some() && it.extent.contains(span));
                        way.rule = holder.unwrap_or(way.rule);
                    }
                    true
                });
            }
            Some(way)
        })
    }

    pub fn near_misses(&self, captures: bool) -> Vec<NearMiss> {
        let rules = self.variant.model();
        let fits = |action: &Action| match self.pattern() {
            Some(pattern) => pattern.fits(rules, action),
            None => self.reading().is_some() && rules.families[action.family].class.is_some(),
        };
        let is_drop = self.pattern().is_some_and(|pattern| pattern.is_drop);
        let sought =
            Sought { pieces: &self.subjects, is_drop, fits: &fits, reading: self.reading(), captures };
        self.variant.plain_evaluator().near_misses(self.setup, &sought)
    }

    /// What the nearest of some ways fails on, as a fact and in words.
    pub fn missed(&self, misses: &[NearMiss], words: Words) -> (Fact, String) {
        let (nearest, mut failures) = (&misses[0], misses[0].failures.clone());
        // A piece that needs another to hop over could use one on any of several squares.
        for other in misses
            .iter()
            .filter(|other| (other.rule, other.action.origin) == (nearest.rule, nearest.action.origin))
        {
            if let ([Fact::Vacant(_, all)], [Fact::Vacant(_, more)]) =
                (&mut failures[..], &other.failures[..])
            {
                *all = *all | *more;
            }
        }
        let (fact, action) = (Fact::All(failures), &nearest.action);
        let family = &words.rules.families[action.family];
        let (piece, square) = (self.mover_of(action, words), words.square(action.destination));
        let attempt = match family.kind.filter(|_| family.is_drop) {
            Some(kind) => format!("{} cannot be dropped on {square}", wording::indefinite(&words.kind(kind))),
            None => format!("{piece} cannot go to {square}"),
        };
        let ends = SquareSet::single(action.origin) | SquareSet::single(action.destination);
        let told = match fact.parts() {
            [Fact::Vacant(_, squares)] if !(*squares & ends).any() => {
                format!("it needs a piece on its way, but {}", words.tell(&fact))
            }
            _ => words.tell(&fact),
        };
        (fact, if told.is_empty() { attempt } else { format!("{attempt}: {told}") })
    }

    /// "3 squares straight forward", as the mover sees it.
    pub fn journey(&self, from: Square, to: Square) -> String {
        let rules = self.variant.model();
        let (facing, start, end) = (
            rules.players[self.setup.actor].facing,
            rules.board.coordinates(from),
            rules.board.coordinates(to),
        );
        let (files, ranks) = (end.0 - start.0, end.1 - start.1);
        let (ahead, aside) =
            (files * facing.0 + ranks * facing.1, (files * facing.1 - ranks * facing.0).abs());
        let (way, squares) =
            (if ahead > 0 { "forward" } else { "back" }, |number: i32| counted(number.abs(), "square"));
        match (ahead, aside) {
            (0, 0) => "out and back to its own square".to_owned(),
            (_, 0) => format!("{} straight {way}", squares(ahead)),
            (0, _) => format!("{} sideways", squares(aside)),
            _ if ahead.abs() == aside => format!("{} diagonally {way}", squares(ahead)),
            _ => format!("{} {way} and {aside} sideways", squares(ahead)),
        }
    }
}
