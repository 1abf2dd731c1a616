//! Going through all that is inside a rule.

use super::cards::Pile;
use super::expr::{Choices, Counter, Domain, Effect, Expr, Heading, Path};
use super::model::Rules;

/// Any node of a rule, for analyses that need only to find things.
#[derive(Clone, Copy)]
pub enum Part<'a> {
    Expr(&'a Expr),
    Path(&'a Path),
    Effect(&'a Effect),
}

impl<'a> Part<'a> {
    /// Calls `visit` on this part and, wherever it answers true, on what is inside.
    pub fn walk(self, mut visit: impl FnMut(Part<'a>) -> bool) {
        let mut waiting = vec![self];
        while let Some(part) = waiting.pop() {
            if visit(part) {
                part.push_children(&mut waiting);
            }
        }
    }

    pub fn size(self) -> usize {
        let mut size = 0;
        self.walk(|_| {
            size += 1;
            true
        });
        size
    }

    pub fn contains(self, wanted: impl Fn(Part) -> bool) -> bool {
        let mut found = false;
        self.walk(|part| {
            found |= wanted(part);
            !found
        });
        found
    }

    /// The expressions that are directly inside.
    pub fn inner_exprs(self) -> impl Iterator<Item = &'a Expr> {
        let mut parts = Vec::new();
        self.push_children(&mut parts);
        parts.into_iter().filter_map(|part| if let Part::Expr(expr) = part { Some(expr) } else { None })
    }

    fn push_children(self, parts: &mut Vec<Part<'a>>) {
        let mut exprs: Vec<&'a Expr> = Vec::new();
        match self {
            Part::Expr(expr) => match expr {
                Expr::Call(_, arguments) => exprs.extend(arguments),
                Expr::If(three) | Expr::Ray(three) | Expr::Group(three) => exprs.extend(&**three),
                Expr::After { chosen: left, body: right, .. }
                | Expr::Combine(_, left, right)
                | Expr::Compare(_, left, right)
                | Expr::Arithmetic(_, left, right)
                | Expr::Same(left, right)
                | Expr::Within(left, right)
                | Expr::Fits(left, right)
                | Expr::Attacks(left, right)
                | Expr::Shift(left, right)
                | Expr::Owned(left, right)
                | Expr::Pocket(left, right)
                | Expr::At(left, right) => exprs.extend([&**left, right]),
                Expr::Not(inner)
                | Expr::Across(inner)
                | Expr::Initially(inner)
                | Expr::Throughout(inner)
                | Expr::Buried(inner)
                | Expr::Recall(_, inner)
                | Expr::Cost(inner)
                | Expr::Probe(_, inner)
                | Expr::Worded(_, inner)
                | Expr::Property(inner, _)
                | Expr::Some(inner)
                | Expr::ToMove(inner)
                | Expr::Count(inner)
                | Expr::Seat(inner, _)
                | Expr::SquaresOf(inner)
                | Expr::File(inner)
                | Expr::PiecesOf(inner) => exprs.push(inner),
                Expr::Holds(pile, card) => exprs.extend(pile.player.as_deref().into_iter().chain([&**card])),
                Expr::Size(Pile { player, .. })
                | Expr::Counter(Counter { player, .. })
                | Expr::Directions(_, player) => exprs.extend(player.as_deref()),
                Expr::Rank(number, player) => exprs.extend(number.as_deref().into_iter().chain([&**player])),
                Expr::Quantified { domain, body, .. } => exprs.extend(domain.exprs().iter().chain([&**body])),
                Expr::Suppose { effects, test, .. } => {
                    parts.extend(effects.iter().map(Part::Effect));
                    exprs.push(test);
                }
                Expr::Variable(_)
                | Expr::Truth(_)
                | Expr::Decided
                | Expr::CausedBy(_)
                | Expr::Bore(_)
                | Expr::Remembers(_)
                | Expr::Recency(_)
                | Expr::Immovable
                | Expr::Uncapturable
                | Expr::Number(_)
                | Expr::Clock
                | Expr::MoveNumber
                | Expr::Occurrences
                | Expr::Player(_)
                | Expr::Mover
                | Expr::Layer(_)
                | Expr::Kind(_)
                | Expr::Squares(_)
                | Expr::Mark(_)
                | Expr::Sorts(_)
                | Expr::Tagged(_) => {}
            },
            Part::Path(path) => match path {
                Path::Either(paths) | Path::Sequence(paths) => parts.extend(paths.iter().map(Part::Path)),
                Path::Step { heading: Heading::Among(directions), through } => {
                    exprs.extend(through.iter().chain([directions]))
                }
                Path::Step { through, .. } => exprs.extend(through),
                Path::On(test) | Path::If(test) => exprs.push(test),
                Path::Repeat { body, .. } => parts.push(Part::Path(body)),
                Path::Capture | Path::Imprison | Path::Land | Path::Become(_) | Path::Probe(_) => {}
            },
            Part::Effect(effect) => match effect {
                Effect::If { condition, then, otherwise } => {
                    exprs.push(condition);
                    parts.extend(then.iter().chain(otherwise).map(Part::Effect));
                }
                Effect::For { domain, effects, .. } => {
                    exprs.extend(domain.exprs());
                    parts.extend(effects.iter().map(Part::Effect));
                }
                Effect::Choose { chooser, among, effects, .. } => {
                    exprs.extend(chooser);
                    match among {
                        Choices::Squares(set) | Choices::Pieces(set) => exprs.push(set),
                        Choices::Cards(pile) => exprs.extend(pile.player.as_deref()),
                        Choices::Kinds(_) | Choices::Numbers { .. } => {}
                    }
                    parts.extend(effects.iter().map(Part::Effect));
                }
                Effect::Move(_, first, second) | Effect::Swap(first, second) => exprs.extend([first, second]),
                Effect::Place { kind, owner, squares } => exprs.extend([kind, owner, squares]),
                Effect::Become { pieces, kind, owner } => exprs.extend(owner.iter().chain([pieces, kind])),
                Effect::Take(_, only)
                | Effect::Tag { pieces: only, .. }
                | Effect::Mark { squares: only, .. }
                | Effect::Only(only)
                | Effect::Enact(_, only)
                | Effect::Repeal(only)
                | Effect::NextPlayer(only) => exprs.push(only),
                Effect::Send { card: what, from, to } | Effect::Deal { count: what, from, to } => exprs
                    .extend([from, to].into_iter().filter_map(|pile| pile.player.as_deref()).chain([what])),
                Effect::Shuffle(pile) => exprs.extend(pile.player.as_deref()),
                Effect::Set(counter, value) => {
                    exprs.extend(counter.player.as_deref().into_iter().chain([value]))
                }
                Effect::SetPocket { kind, owner, count } => exprs.extend([kind, owner, count]),
                Effect::Across(effects) => parts.extend(effects.iter().map(Part::Effect)),
                Effect::ResetClock
                | Effect::ContinueTurn
                | Effect::Probe(_)
                | Effect::CountDown
                | Effect::Memory(..) => {}
            },
        }
        parts.extend(exprs.into_iter().map(Part::Expr));
    }
}

impl Rules {
    /// All that has a part in play.
    pub fn parts(&self) -> impl Iterator<Item = Part<'_>> {
        let paths = self.families.iter().flat_map(|family| &family.paths).map(|path| Part::Path(&path.it));
        let effects = self
            .families
            .iter()
            .map(|family| &family.effects)
            .chain(self.triggers.iter().map(|trigger| &trigger.it.effects));
        let endings = self.endings.iter().chain(&self.no_move_endings).chain(&self.claims);
        let tests =
            [&self.never_moved, &self.never_captured, &self.bans, &self.declared_draws].into_iter().flatten();
        let exprs = (tests.map(|test| &test.it))
            .chain(self.definitions.iter().map(|definition| &definition.body))
            .chain(self.triggers.iter().map(|trigger| &trigger.it.condition))
            .chain(self.never_stepped.iter().flat_map(|ban| [&ban.it.guard, &ban.it.test]))
            .chain(self.duties.iter().flat_map(|duty| [&duty.it.condition, &duty.it.score]))
            .chain(endings.map(|ending| &ending.it.condition))
            .chain(self.requirements.iter().map(|requirement| &requirement.it.condition))
            .chain(self.privileges.iter().map(|privilege| &privilege.it.condition));
        paths.chain(effects.flatten().map(Part::Effect)).chain(exprs.map(Part::Expr))
    }
}

impl Domain {
    fn exprs(&self) -> &[Expr] {
        match self {
            Self::List(items) => items,
            Self::Plies => &[],
            Self::Cards(pile) => pile.player.as_deref().map_or(&[], std::slice::from_ref),
            Self::Lines(only)
            | Self::Squares(only)
            | Self::Pieces(only)
            | Self::Moves { player: only, .. } => std::slice::from_ref(only),
        }
    }
}
