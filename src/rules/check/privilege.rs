//! Who acts out of turn, and who sees a hidden zone.

use super::{Checker, names::Scope};
use crate::rules::expr::{Expr, Type};
use crate::rules::model::{Role, Ruled};
use crate::{problem::Span, rules::cards::Privilege, syntax::tree::Expression};

impl Checker<'_> {
    /// `acts`, or with a zone `sees`.
    pub(super) fn privilege(
        &mut self,
        scope: &Scope,
        guard: Option<&Expr>,
        player: &Expression,
        zone: Option<&Expression>,
        condition: Option<&Expression>,
        span: &Span,
    ) -> Option<()> {
        let (who, condition) = (self.typed(scope, player, Type::Player), self.condition(scope, condition));
        let pile = zone.map_or(Some(None), |zone| self.zone(scope, zone).map(Some));
        let (who, condition, pile) = (who?, condition?.provided(guard.cloned()), pile?);
        let is = |expr: &Expr, player| Expr::Same(Box::new(expr.clone()), Box::new(Expr::Player(player)));
        let cells: Vec<_> = match pile.and_then(|pile| Some((pile.zone?, pile.player))) {
            Some((zone, owner)) => {
                let cells = self.rules.players.indices().zip(self.rules.zones[zone].cells.clone());
                cells.map(|(seat, cell)| (Some(cell), owner.as_ref().map(|owner| is(owner, seat)))).collect()
            }
            None => vec![(None, None)],
        };
        self.afford(self.rules.players.len() * cells.len() * (condition.size() + who.size()), span)?;
        for player in self.rules.players.indices() {
            for (sees, is_meant) in cells.clone() {
                let condition = condition.clone().provided(is_meant).provided(Some(is(&who, player)));
                let it = Privilege { player, sees, condition: self.probed(span, Role::Deed, condition) };
                self.rules.privileges.push(Ruled { rule: scope.rule, it });
            }
        }
        Some(())
    }
}
