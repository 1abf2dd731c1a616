//! What is on the table besides one board: further boards, teams, pockets and towers.

use index_vec::index_vec;

use super::names::{Meaning, Scope};
use super::{Checker, setting::Settings, types::Typed};
use crate::limit::Limit;
use crate::problem::{Code, Span, wording};
use crate::syntax::tree::{Located, Number, Reference, SetOperator, SettingValue, Word};
use crate::{rules::expr::Expr, rules::id::BoardId, rules::id::RuleId, rules::model::MOST_BOARDS};

const HIGHEST_TOWER: i32 = 100;

impl<'a> Checker<'a> {
    pub(super) fn table(&mut self, settings: &Settings<'a>) {
        for setting in settings {
            match &setting.item.value {
                SettingValue::Boards { names, share_turn } => {
                    self.rules.shares_turn = *share_turn;
                    self.boards(names, &setting.item.span)
                }
                SettingValue::Towers(layer, height) => {
                    _ = self.towers(&self.scope(setting.file, RuleId::FIRST), layer, height)
                }
                SettingValue::Pockets(kinds) => {
                    let scope = self.scope(setting.file, RuleId::FIRST);
                    self.each(kinds, |this, kind| this.pocket_kind(&scope, kind));
                }
                _ => {}
            }
        }
        self.rules.sides = index_vec![(0..self.rules.players.len()).collect(); self.rules.boards.len()];
        for setting in settings {
            if let SettingValue::Teams(teams) = &setting.item.value {
                self.teams(teams, &setting.item.span);
            }
        }
    }

    fn towers(&mut self, scope: &Scope, layer: &Reference, height: &Number) -> Option<()> {
        let layer = self.layer(scope, layer)?;
        self.rules.towers.push((layer, height.value.clamp(2, HIGHEST_TOWER) as usize));
        let message = match height.value {
            2..=HIGHEST_TOWER => return Some(()),
            ..2 => "a tower has two pieces or more".to_owned(),
            many => Limit::new(HIGHEST_TOWER, "pieces").passed("these towers hold", many),
        };
        self.fail(Code::Limit, &height.span, message, format!("write 2 to {HIGHEST_TOWER}"))
    }

    fn boards(&mut self, names: &[Word], span: &Span) {
        if names.len() > MOST_BOARDS {
            let message = Limit::new(MOST_BOARDS, "boards").passed("this variant has", names.len());
            self.complain(Code::Limit, span, message, format!("list at most {MOST_BOARDS}"));
        }
        self.rules.boards.clear();
        for name in names.iter().take(MOST_BOARDS) {
            if self.rules.boards.contains(&name.text) {
                let help = "give each its own";
                self.complain(Code::Duplicate, &name.span, "another board has this name", help);
            }
            self.rules.boards.push(name.text.clone());
        }
    }

    fn teams(&mut self, teams: &[Vec<Located<Vec<Word>>>], span: &Span) {
        if teams.len() < 2 {
            let help = "put commas between teams, and `and` within them";
            return self.complain(Code::Missing, span, "there is only one team", help);
        }
        let rules = &self.rules;
        let mut free: Vec<_> =
            rules.seats().map(|(board, player)| (rules.seat_name(board, player), board, player)).collect();
        for (side, seat) in
            teams.iter().enumerate().flat_map(|(side, team)| team.iter().map(move |seat| (side, seat)))
        {
            let name = seat.it.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(":");
            let Some(index) = free.iter().position(|(known, ..)| *known == name) else {
                let help = wording::suggest_or_list(&name, free.iter().map(|(known, ..)| known.as_str()));
                let message = format!("`{name}` is no player, or is in a team already");
                return self.complain(Code::UnknownName, &seat.span, message, help);
            };
            let (_, board, player) = free.remove(index);
            let is_seated = |other: &BoardId| *other == board || self.rules.shares_turn;
            for board in self.rules.boards.indices().filter(is_seated).collect::<Vec<_>>() {
                self.rules.sides[board][player] = side;
            }
        }
        if let Some((name, ..)) = free.first() {
            self.complain(Code::Missing, span, format!("`{name}` is in no team"), "list every player once");
        }
    }

    fn pocket_kind(&mut self, scope: &Scope, reference: &Reference) -> Option<()> {
        let Reference { name, span, .. } = reference;
        let Meaning::Value(Typed { expr: Expr::Kind(kind), .. }) = self.resolve(scope, reference)? else {
            return self.fail(Code::Type, span, format!("`{name}` is not a piece"), "name kinds of piece");
        };
        if self.rules.kinds[kind].is_neutral {
            let help = "bring it onto the board with `place`, and count how many are left with a counter";
            return self.fail(
                Code::Type,
                span,
                format!("nobody owns a `{name}`, so no pocket can hold it"),
                help,
            );
        }
        let letter = self.rules.kinds[kind].symbol();
        if self.rules.pocket.iter().any(|&other| self.rules.kinds[other].symbol() == letter) {
            let help = "list each piece once, and `replace piece` to give one another letter";
            let message = format!("a pocket already holds a piece written {letter}");
            return self.fail(Code::Duplicate, span, message, help);
        }
        self.rules.pocket.push(kind);
        Some(())
    }

    pub(super) fn board_named(&mut self, name: &Word) -> Option<BoardId> {
        self.need_boards(&name.span)?;
        self.rules.boards.position(|known| *known == name.text).or_else(|| {
            let help = wording::suggest_or_list(&name.text, self.rules.boards.iter().map(String::as_str));
            self.fail(Code::UnknownName, &name.span, format!("no board is called `{}`", name.text), help)
        })
    }

    pub(super) fn need_pockets(&mut self, span: &Span) -> Option<()> {
        if self.rules.pocket.is_empty() {
            let help = "add a line: pockets hold PIECE, PIECE";
            return self.fail(Code::Missing, span, "this variant has no pockets", help);
        }
        Some(())
    }

    pub(super) fn need_boards(&mut self, span: &Span) -> Option<()> {
        if self.rules.boards.len() < 2 {
            let help = "add a line: boards A, B";
            return self.fail(Code::Missing, span, "this variant has no other board", help);
        }
        Some(())
    }

    /// A condition that has to hold on every board.
    pub(super) fn on_every_board(&self, condition: &Expr) -> Expr {
        let further = |rest| condition.clone().combine(SetOperator::And, Expr::Across(Box::new(rest)));
        (1..self.rules.boards.len()).fold(condition.clone(), |rest, _| further(rest))
    }
}
