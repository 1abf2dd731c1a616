//! Players who leave a game that goes on. All but the skipping of their turns is written out in other parts of the language.

use std::sync::Arc;

use super::{Checker, names::Scope};
use crate::problem::{Code, Span};
use crate::rules::expr::{Counter, Effect, Expr, MOVE, Property, Wordlet};
use crate::rules::id::{PlayerId, RuleId};
use crate::rules::model::{CounterInfo, Duty, Ending, Family, Requirement, Role, Ruled};
use crate::syntax::tree::{self, Comparison, Located, SetOperator, Verdict};

const ACTION: &str = "drop_out";

fn is_out(counter: Counter) -> Expr {
    Expr::Compare(Comparison::More, Box::new(Expr::Counter(counter)), Box::new(Expr::Number(0)))
}

impl Checker<'_> {
    pub(super) fn is_out(&mut self, player: Expr, scope: &Scope, span: &Span) -> Option<Expr> {
        self.exit_counter(player, scope.rule, span).map(is_out)
    }

    pub(super) fn drop_out(&mut self, player: Expr, scope: &Scope, span: &Span) -> Option<Effect> {
        Some(Effect::Set(self.exit_counter(player, scope.rule, span)?, Expr::Number(1)))
    }

    /// The first rule that speaks of dropping out brings the counter, and the win of the last side.
    fn exit_counter(&mut self, player: Expr, rule: RuleId, span: &Span) -> Option<Counter> {
        if self.rules.boards.len() > 1 {
            let message = "nobody can drop out of a game on several boards";
            return self.fail(Code::Misplaced, span, message, "write `loses`, which ends the game");
        }
        let is_new = self.rules.dropped_out.is_none();
        let id = *self.rules.dropped_out.get_or_insert(self.rules.counters.next_idx());
        let of = |player| Counter { id, player: Some(Box::new(player)) };
        if is_new {
            let (first, players) = (self.rules.counter_cells(), self.rules.players.indices());
            let cells = first..first + self.rules.players.len();
            self.rules.counters.push(CounterInfo {
                name: "out".to_owned(),
                initial: 0,
                words: Vec::new(),
                cells,
            });
            let sides = &self.rules.sides[0];
            let win = |winner: PlayerId| {
                let rivals = players.clone().filter(|&other| sides[other] != sides[winner]);
                let condition =
                    Expr::joined(SetOperator::And, rivals.map(|it| is_out(of(Expr::Player(it)))).collect());
                Some(Ruled {
                    rule,
                    it: Ending { condition: condition?, verdict: Verdict::Wins(Expr::Player(winner)) },
                })
            };
            self.rules.endings.extend(players.clone().filter_map(win));
            let condition = is_out(of(Expr::Mover)).negated().combine(SetOperator::Or, Expr::Decided);
            let complaint = "the player to move has dropped out".to_owned();
            self.rules.requirements.push(Ruled { rule, it: Requirement { condition, complaint } });
        }
        Some(of(player))
    }

    pub(super) fn no_move(&mut self, scope: &Scope, lines: &[Located<tree::Ending>]) {
        let mut is_open = None;
        self.each(lines, |this, Located { span, it: line }| {
            let Ending { condition, verdict } = this.ending(scope, line)?;
            this.afford(is_open.as_ref().map_or(0, Expr::size), span)?;
            let applies = condition.clone().provided(is_open.clone());
            is_open = Some(condition.clone().negated().provided(is_open.take()));
            match verdict {
                Verdict::Loses(player) if line.drops_out => this.last_resort(scope, player, applies, span),
                verdict => {
                    let it = Ending { condition: this.probed(span, Role::Deed, condition), verdict };
                    this.rules.no_move_endings.push(Ruled { rule: scope.rule, it });
                    Some(())
                }
            }
        });
    }

    /// An action that no ban touches, and that gives way to every other move.
    fn last_resort(&mut self, scope: &Scope, player: Expr, condition: Expr, span: &Span) -> Option<()> {
        let (rule, effect) = (scope.rule, self.drop_out(player, scope, span)?);
        let known = self.rules.classes.position(|class| class == ACTION);
        let class = known.unwrap_or_else(|| self.rules.classes.push(ACTION.to_owned()));
        if known.is_none() {
            let is_other = Expr::Property(Box::new(Expr::Variable(MOVE)), Property::IsClass(class)).negated();
            let unsaid =
                Expr::Worded(Arc::new([Some(Vec::new()), Some(Vec::new())]), Box::new(is_other.clone()));
            for ban in &mut self.rules.bans {
                ban.it = std::mem::replace(&mut ban.it, Expr::Truth(true)).provided(Some(unsaid.clone()));
            }
            let words = vec![Wordlet::Text("it is only for a player who has no other move".to_owned())];
            let score = Expr::Worded(Arc::new([Some(words), None]), Box::new(is_other));
            let it = Duty { condition: Expr::Truth(true), score, site: self.site(span, Role::Deed) };
            self.rules.duties.insert(0, Ruled { rule, it });
        }
        let (name, paths) = (ACTION.to_owned(), self.standstill(rule, condition, span));
        self.push_family(
            Family { class: Some(class), name, paths, effects: vec![effect], ..Family::default() },
            span,
        )
    }
}
