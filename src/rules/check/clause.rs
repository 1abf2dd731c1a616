//! The clauses of rules.

use super::names::{Past, Scope};
use super::{Checker, types::Typed};
use crate::limit::Limit;
use crate::problem::Code;
use crate::rules::expr::{DESTINATION, Domain, Expr, FROM, MOVE, ORIGIN, PIECE, Property, Type};
use crate::rules::model::{
    Duty, Ending, Family, LongDraw, Requirement, Role, Ruled, Rules, StepBan, Trigger,
};
use crate::syntax::tree::{self, Body, Clause, Expression, Located, Occasion, Verdict};

const MOST_TURNS_BACK: i32 = 500;

impl Checker<'_> {
    pub(super) fn statements(&mut self) {
        for &(id, declaration) in &self.merged.in_force {
            let scope = self.scope_of(id);
            match &declaration.body {
                Body::Rule(rule) => {
                    let guard = rule.guard.as_ref().and_then(|guard| self.typed(&scope, guard, Type::Truth));
                    match self.rules.cards.position(|card| card.rule == scope.rule) {
                        Some(card) => self.card(id, &scope, card, guard, rule),
                        None => self.clauses(&scope, guard.as_ref(), &rule.clauses),
                    }
                }
                Body::Window(window) => self.try_window(id, window),
                Body::Invariant(claim) => {
                    let invariant = self.claim(&scope, claim, &declaration.label.span);
                    self.rules.invariants.extend(invariant);
                }
                Body::Situation(claim) => {
                    let situation = self.claim(&scope, claim, &declaration.label.span);
                    self.rules.situations.extend(situation);
                }
                _ => {}
            }
        }
    }

    fn clauses(&mut self, scope: &Scope, guard: Option<&Expr>, clauses: &[Located<Clause>]) {
        self.each(clauses, |this, clause| this.clause(scope, guard, clause));
    }

    pub(super) fn clause(
        &mut self,
        scope: &Scope,
        guard: Option<&Expr>,
        Located { span, it: clause }: &Located<Clause>,
    ) -> Option<()> {
        let rule = scope.rule;
        let cost = 1 + guard.map_or(0, Expr::size);
        self.afford(cost, span)?;
        let guarded = |condition: Expr| condition.provided(guard.cloned());
        match clause {
            Clause::For { variable, values, clauses } => {
                let (Domain::List(members), of) = self.domain(scope, values)? else {
                    let help = "give `players`, `layers` or a list such as [east, west]";
                    let message = "clauses can be repeated only over a list";
                    return self.fail(Code::Type, &values.span, message, help);
                };
                for member in members {
                    self.expand(member.size(), &values.span)?;
                    self.clauses(&scope.with(&variable.text, Some(Typed::new(member, of))), guard, clauses);
                }
            }
            Clause::Movement { pieces, class, effects, .. } | Clause::Drop { pieces, class, effects, .. } => {
                let class = class.as_ref().and_then(|class| self.class(&class.text, &class.span));
                let (sorts, test) = self.movers(scope, pieces, matches!(clause, Clause::Drop { .. }))?;
                for kind in self.rules.kinds_in(sorts) {
                    self.afford(cost + test.as_ref().map_or(0, Expr::size), span)?;
                    let mut scope = scope.clone();
                    scope.layers = vec![self.rules.kinds[kind].layer];
                    let (path, effects) =
                        (self.way_in(&scope, kind, clause, span), self.effects(&with_piece(&scope), effects));
                    let Some((path, effects)) = path.zip(effects) else { continue };
                    let paths = vec![Ruled {
                        rule,
                        it: self.restricted(path, kind, sorts, guard.into_iter().chain(&test)),
                    }];
                    let is_drop = matches!(clause, Clause::Drop { .. });
                    self.add_family(
                        Family { kind: Some(kind), class, is_drop, paths, effects, ..Family::default() },
                        span,
                    )?;
                }
            }
            Clause::Action { name, is_aside, condition, effects } => {
                let card = scope.card.filter(|&card| self.rules.cards[card].cost.is_some());
                let scope = &Scope { obeys_never: card.is_some(), ..scope.clone() };
                let (condition, effects) =
                    (self.condition(scope, condition.as_ref()), self.effects(scope, effects));
                let family = Family {
                    class: self.class(&name.text, &name.span),
                    is_aside: *is_aside || card.is_some(),
                    card,
                    name: name.text.clone(),
                    paths: self.standstill(rule, guarded(condition?), span),
                    effects: effects?,
                    ..Family::default()
                };
                self.push_family(family, span)?;
            }
            Clause::Play { .. } => {
                let help = "write it directly inside `card NAME \"Title\" costs N { … }`";
                return self.fail(Code::Misplaced, span, "only a card can be played", help);
            }
            Clause::NeverStep(test) => {
                let squares = [("origin", ORIGIN), ("from", FROM), ("here", DESTINATION)];
                let scope = squares
                    .into_iter()
                    .fold(scope.with_slot("piece", PIECE, Type::Piece), |scope, (name, slot)| {
                        scope.with_slot(name, slot, Type::Squares)
                    });
                let is_seen = self.fits(&scope, Expr::Variable(PIECE), self.scope_pieces(&scope))?;
                let test = self.typed(&scope, test, Type::Truth)?.provided(Some(is_seen));
                let it = StepBan {
                    guard: guard.cloned().unwrap_or(Expr::Truth(true)),
                    test: self.probed(span, Role::Deed, test),
                };
                self.rules.never_stepped.push(Ruled { rule, it });
            }
            Clause::Allow(liberty, what) => self.permit(scope, guard, *liberty, what, span)?,
            Clause::Suspend(invariants, condition) => {
                self.each(invariants, |this, name| this.suspend(scope, guard, name, condition.as_ref()))?;
            }
            Clause::Acts(player, condition) => {
                self.privilege(scope, guard, player, None, Some(condition), span)?
            }
            Clause::Sees { viewer, zone, condition } => {
                self.privilege(scope, guard, viewer, Some(zone), condition.as_ref(), span)?
            }
            Clause::NeverMove(pieces) | Clause::NeverCapture(pieces) => {
                let mut it = self.typed(scope, pieces, Type::Pieces)?;
                if let Some(guard) = guard {
                    it = Expr::If(Box::new([guard.clone(), it, Expr::Sorts(0)]));
                }
                let it = self.probed(span, Role::Deed, it);
                match clause {
                    Clause::NeverMove(_) => self.rules.never_moved.push(Ruled { rule, it }),
                    _ => self.rules.never_captured.push(Ruled { rule, it }),
                }
            }
            Clause::Trigger { occasion, pieces, condition, effects } => {
                let mut it = self.trigger(scope, *occasion, pieces.as_ref(), condition.as_ref(), effects)?;
                match (occasion, scope.card.zip(scope.holder)) {
                    (Occasion::Lapses, None) => {
                        let help = "write `lasts` before the `{` of its rule or card";
                        return self.fail(Code::Misplaced, span, "this rule never lapses", help);
                    }
                    // What lapses is no longer in force, so only its `while` is asked.
                    (Occasion::Lapses, lapsing) => {
                        (it.lapsing, it.condition) =
                            (lapsing, it.condition.provided(scope.own_guard.as_deref().cloned()))
                    }
                    _ => it.condition = guarded(it.condition),
                }
                self.rules.triggers.push(Ruled { rule, it });
            }
            Clause::Forbid(condition) => {
                let scope = Scope { past: Past::AfterMove, ..with_move(scope) };
                let it = guarded(self.typed(&scope, condition, Type::Truth)?);
                let it = self.probed(span, Role::Deed, it);
                self.rules.bans.push(Ruled { rule, it });
            }
            Clause::Must { duty, condition } => {
                let condition = self.condition(scope, condition.as_ref());
                let score = match duty {
                    tree::Duty::Class(name) => Expr::Property(
                        Box::new(Expr::Variable(MOVE)),
                        Property::IsClass(self.class(&name.text, &name.span)?),
                    ),
                    tree::Duty::SoThat(test) => self.typed(&with_move(scope), test, Type::Truth)?,
                    tree::Duty::Maximize(score) => self.typed(&with_move(scope), score, Type::Number)?,
                };
                let it = Duty { condition: guarded(condition?), score, site: self.site(span, Role::Deed) };
                self.rules.duties.push(Ruled { rule, it });
            }
            Clause::Ending(ending) => {
                let mut it = self.ending(&self.with_past(scope), ending)?;
                if matches!(it.verdict, Verdict::Wins(Expr::Mover)) {
                    let help =
                        "write `for p in players { p wins if … }`, and test `to_move(p)` if you do mean that";
                    self.doubt(
                        scope,
                        span,
                        "here `mover` is about to move, not the one who has just moved",
                        help,
                    );
                }
                it.condition = self.probed(span, Role::Deed, guarded(it.condition));
                self.rules.endings.push(Ruled { rule, it });
            }
            Clause::LongClaim { turns, same, condition } => {
                let same = self.each(same, |this, value| Some(*this.elsewhere(scope, value)?.0));
                let condition = guarded(self.condition(scope, condition.as_ref())?);
                if !(1..=MOST_TURNS_BACK).contains(&turns.value) {
                    let help = format!("write 1 to {MOST_TURNS_BACK} turns");
                    let message = match turns.value {
                        ..1 => "a draw cannot come after so few turns".to_owned(),
                        many => Limit::new(MOST_TURNS_BACK, "turns").passed("this draw comes after", many),
                    };
                    return self.fail(Code::Limit, &turns.span, message, help);
                }
                let it = LongDraw { turns: turns.value as usize, same: same?, condition };
                self.rules.long_draws.push(Ruled { rule, it });
            }
            Clause::Claim(condition) | Clause::DeclareDraw(condition) => {
                let past = if matches!(clause, Clause::Claim(_)) { Past::Known } else { Past::Unknown };
                let scope = Scope {
                    past,
                    ..scope.with("occurrences", Some(Typed::new(Expr::Occurrences, Type::Number)))
                };
                let condition = guarded(self.typed(&scope, condition, Type::Truth)?);
                let condition = self.probed(span, Role::Deed, condition);
                match clause {
                    Clause::DeclareDraw(_) => self.rules.declared_draws.push(Ruled { rule, it: condition }),
                    _ => self
                        .rules
                        .claims
                        .push(Ruled { rule, it: Ending { condition, verdict: Verdict::Draw } }),
                }
            }
            Clause::Require { condition, otherwise } => {
                let broken = guarded(Expr::Not(self.boxed(scope, condition, Type::Truth)?));
                let broken = self.probed(span, Role::Refusal, broken);
                let complaint = otherwise.as_ref().map_or_else(
                    || format!("it breaks the rule `{}`", self.rules.statements[rule].name),
                    |words| words.text.clone(),
                );
                self.rules.requirements.push(Ruled {
                    rule,
                    it: Requirement { condition: Expr::Not(Box::new(broken)), complaint },
                });
            }
        }
        Some(())
    }

    pub(super) fn note_hindsight(&mut self) {
        let Rules { hindsight, endings, bans, .. } = &mut self.rules;
        hindsight.ends_game = endings.iter().any(|ending| ending.it.condition.looks_back());
        hindsight.bans = (0..bans.len()).filter(|&ban| bans[ban].it.looks_back()).collect();
    }

    pub(super) fn ending(&mut self, scope: &Scope, ending: &tree::Ending) -> Option<Ending> {
        let condition = self.condition(scope, ending.condition.as_ref());
        let verdict =
            ending.verdict.try_map(|player| self.typed(scope, player, Type::Player).ok_or(())).ok()?;
        Some(Ending { condition: condition?, verdict })
    }

    fn trigger(
        &mut self,
        scope: &Scope,
        occasion: Occasion,
        pieces: Option<&Expression>,
        condition: Option<&Expression>,
        effects: &tree::Effects,
    ) -> Option<Trigger> {
        let has_piece = occasion.has_piece();
        let mut scope = if has_piece { with_piece(scope) } else { scope.clone() };
        scope.in_trigger = has_piece;
        scope.is_outside_a_move = occasion == Occasion::GameBegins;
        scope.piece_is_gone = matches!(occasion, Occasion::Captured | Occasion::Removed);
        let pieces =
            pieces.map_or(Some(self.scope_pieces(&scope)), |pieces| self.typed(&scope, pieces, Type::Pieces));
        let (condition, effects) = (self.condition(&scope, condition), self.effects(&scope, effects));
        let fits = self.fits(&scope, Expr::Variable(PIECE), pieces?)?;
        Some(Trigger {
            occasion,
            lapsing: None,
            condition: condition?.provided(has_piece.then_some(fits)),
            effects: effects?,
        })
    }
}

pub fn with_move(scope: &Scope) -> Scope {
    scope.with_slot("move", MOVE, Type::Move)
}

fn with_piece(scope: &Scope) -> Scope {
    let squares =
        scope.with_slot("origin", ORIGIN, Type::Squares).with_slot("destination", DESTINATION, Type::Squares);
    squares.with_slot("piece", PIECE, Type::Piece)
}
