//! Settings: the things of which a variant has one. A child's overrides its ancestors', and
//! parents that differ clash.

use std::collections::BTreeMap;

use super::Checker;
use super::names::{Meaning, Scope, Symbol};
use super::types::Typed;
use crate::board::COMPASS;
use crate::limit::Limit;
use crate::problem::{Code, Problem, Span, wording};
use crate::rules::expr::{Expr, Type};
use crate::rules::model::{Ending, MOST_PLAYERS, Player, Role, Ruled, Shuffle};
use crate::rules::statement::Statement;
use crate::rules::writing::Field;
use crate::syntax::tree::{self, Body, Comparison, Setting, SettingValue, Verdict, Word};
use crate::{rules::id::PlayerId, rules::merge::Placed};

pub type Settings<'a> = Vec<&'a Placed<'a, Setting>>;

/// What a setting settles, and how a line that settles it begins.
fn slot(setting: &SettingValue) -> (String, String) {
    let (what, opening) = match setting {
        SettingValue::Board { .. } => ("the board", "board"),
        SettingValue::Players(_) => ("the players", "players"),
        SettingValue::Boards { .. } => ("the number of boards", "boards"),
        SettingValue::Coordinates { is_only_read: false, .. } => ("the names of the squares", "coordinates"),
        SettingValue::Coordinates { .. } => ("other names of the squares", "read coordinates"),
        SettingValue::OtherPosition(_) => ("another format of a position", "read position"),
        SettingValue::Shuffled { .. } => ("how the start is shuffled", "start shuffled"),
        SettingValue::Towers(layer, _) => {
            return (format!("the towers of `{}`", layer.name), format!("towers of {}", layer.name));
        }
        SettingValue::Start { layer, board: Some(board), .. } => {
            let (layer, board) = (&layer.name, &board.text);
            return (format!("the start of `{layer}` on {board}"), format!("start {layer} on {board}"));
        }
        SettingValue::Teams(_) => ("the teams", "teams"),
        SettingValue::Pockets(_) => ("what pockets hold", "pockets hold"),
        SettingValue::Merge(class) => {
            return (format!("the routes of `{}`", class.text), format!("merge routes of {}", class.text));
        }
        SettingValue::First(_) => ("who moves first", "first"),
        SettingValue::Position(_) => ("the format of a position", "position"),
        SettingValue::Check(_) => ("what check means", "check means"),
        SettingValue::Numbering { .. } => ("the numbering of squares", "numbering"),
        SettingValue::DrawClock(_) => ("the draw clock", "draw clock"),
        SettingValue::NoMove(_) => ("the outcome of having no move", "with no move"),
        SettingValue::Dealing(_) => ("where cards are dealt", "deal to"),
        SettingValue::Budget(_) => ("the budget", "budget"),
        SettingValue::Prices(_) => ("what cards may cost", "cards cost"),
        SettingValue::Deck(None, _) => ("the deck", "deck:"),
        SettingValue::Deck(Some(player), _) => {
            return (format!("the deck of {}", player.text), format!("deck of {}:", player.text));
        }
        SettingValue::Start { layer, .. } => {
            return (format!("the start of `{}`", layer.name), format!("start {}", layer.name));
        }
        SettingValue::Write { subject, .. } => {
            return (format!("how to write `{}`", subject.name), format!("write {} as", subject.name));
        }
    };
    (what.to_owned(), opening.to_owned())
}

impl<'a> Checker<'a> {
    /// One setting for each slot that has any.
    pub(super) fn settle(&mut self) -> Settings<'a> {
        let mut slots: BTreeMap<_, Settings> = BTreeMap::new();
        for setting in &self.merged.settings {
            self.refuse_switch(setting, &setting.item.span);
            slots.entry(slot(&setting.item.value)).or_default().push(setting);
        }
        let mut settled = Vec::new();
        for ((what, opening), all) in slots {
            if let Some(pair) = all.windows(2).find(|pair| pair[0].file == pair[1].file) {
                let help = "keep one of the two";
                let problem = Problem::new(Code::Duplicate, format!("this file settles {what} twice"), help);
                self.problems
                    .push(problem.at(&pair[1].item.span).label(&pair[0].item.span, "settled here first"));
            }
            let mut files: Vec<_> = all.iter().map(|setting| setting.file).collect();
            files.dedup();
            let is_overridden =
                |file| files.iter().any(|&other| other != file && self.lineage.sees(other, file));
            let latest: Settings = all.into_iter().filter(|setting| !is_overridden(setting.file)).collect();
            let first = latest[0];
            if let Some(other) =
                latest.iter().find(|other| other.file != first.file && other.item.tokens != first.item.tokens)
            {
                let message = format!(
                    "`{}` and `{}` disagree about {what}",
                    self.lineage.name(first.file),
                    self.lineage.name(other.file)
                );
                let problem = Problem::new(
                    Code::Clash,
                    message,
                    format!("settle it here, with your own `{opening} …`"),
                )
                .label(&self.rules.span, "inherits both")
                .label(&first.item.span, "one")
                .label(&other.item.span, "the other");
                self.problems.push(problem);
            }
            settled.push(first);
        }
        settled
    }

    pub(super) fn board_and_players(&mut self, settings: &Settings<'a>) -> Option<()> {
        let span = self.rules.span.clone();
        let (mut board, mut players) = (None, None);
        for setting in settings {
            match &setting.item.value {
                SettingValue::Board { shape, width, height, holes, wraps_files, wraps_ranks } => {
                    let named = self.board(*shape, [width, height]).and_then(|()| self.coordinates(settings));
                    board = Some(named.and_then(|()| self.holes(holes, &width.span)));
                    (self.rules.board.wraps_files, self.rules.board.wraps_ranks) =
                        (*wraps_files, *wraps_ranks);
                }
                SettingValue::Players(list) => players = Some((list, &setting.item.span)),
                _ => {}
            }
        }
        // Where a player can face depends on the board.
        let players = players.map(|(list, span)| self.players(list, span));
        let board = board.unwrap_or_else(|| {
            self.fail(Code::Missing, &span, "this variant has no board", "add a line: board 8 x 8")
        });
        let help = "add a line: players one \"w\" facing north, two \"b\" facing south";
        players
            .unwrap_or_else(|| self.fail(Code::Missing, &span, "this variant has no players", help))
            .and(board)
    }

    fn players(&mut self, players: &[tree::Player], span: &Span) -> Option<()> {
        if !(2..=MOST_PLAYERS).contains(&players.len()) {
            let message = match players.len() {
                few @ ..2 => format!("a variant cannot have {}", crate::text::counted(few, "player")),
                many => Limit::new(MOST_PLAYERS, "players").passed("this variant has", many),
            };
            return self.fail(Code::Limit, span, message, format!("list 2 to {MOST_PLAYERS}"));
        }
        let all = self.each(players, |this, tree::Player { name, letter: written, facing }| {
            let tiling = this.rules.board.tiling;
            let side = |point: &str| tiling.compass(point).filter(|way| tiling.orthogonal().contains(way));
            let letter = this.letter(written, char::is_ascii_lowercase, "one small letter");
            let Some(facing) = side(&facing.text) else {
                let points = COMPASS.into_iter().filter(|point| side(point).is_some());
                let help = wording::suggest_or_list(&facing.text, points);
                let message = format!("a player cannot face `{}`", facing.text);
                return this.fail(Code::BadValue, &facing.span, message, help);
            };
            if this.rules.players.iter().any(|other| Some(other.letter) == letter) {
                let help = "give each player their own";
                return this.fail(Code::Duplicate, &written.span, "another player has this letter", help);
            }
            let meaning =
                Meaning::Value(Typed::new(Expr::Player(this.rules.players.next_idx()), Type::Player));
            this.add_symbol(&name.text, &name.span, Symbol { meaning, entry: None });
            this.rules.players.push(Player { name: name.text.clone(), letter: letter?, facing });
            Some(())
        });
        all.map(drop)
    }

    pub(super) fn refuse_switch<T>(&mut self, placed: &Placed<T>, span: &Span) {
        let rule = placed.within.and_then(|rule| self.merged.entries[rule].declaration);
        if let Some(Body::Rule(tree::Rule { guard: Some(_), .. } | tree::Rule { lasts: Some(_), .. })) =
            rule.map(|rule| &rule.body)
        {
            let help = "move it to a rule without `while` or `lasts`";
            let message = "this holds for the whole game, so `while` cannot switch it off";
            self.complain(Code::Misplaced, span, message, help);
        }
    }

    /// The scope of something unnamed. Outside a rule it answers for itself, under the name `what`.
    pub(super) fn placed_scope<T>(
        &mut self,
        placed: &Placed<T>,
        what: &str,
        span: &Span,
        meaning: String,
    ) -> Scope {
        if let Some(rule) = placed.within {
            return self.scope_of(rule);
        }
        let (name, sentence) = (what.to_owned(), String::new());
        self.rules.statements.push(Statement {
            what: "setting".to_owned(),
            name,
            sentence,
            standing: None,
            is_amendment: false,
            edition: crate::rules::FIRST_EDITION,
            priority: 0,
            span: span.clone(),
            extent: span.clone(),
            meaning,
        });
        self.scope(placed.file, self.rules.statements.last_idx())
    }

    pub(super) fn setting_scope(&mut self, setting: &Placed<Setting>) -> Scope {
        self.placed_scope(
            setting,
            &slot(&setting.item.value).1,
            &setting.item.span,
            setting.item.tokens.join(" "),
        )
    }

    pub(super) fn other_settings(&mut self, settings: &Settings<'a>) {
        for setting in settings {
            match &setting.item.value {
                SettingValue::Merge(class) => self.merge_routes(class),
                SettingValue::First(name) => self.rules.first = self.player_named(name).unwrap_or_default(),
                SettingValue::Check(reference) => {
                    let scope = self.setting_scope(setting);
                    self.check_means(&scope, reference);
                }
                SettingValue::DrawClock(limit) => {
                    let rule = self.setting_scope(setting).rule;
                    if limit.value < 1 {
                        let message = "the game would be drawn at the start";
                        let help = "write the number of turns, 1 or more";
                        self.complain(Code::BadValue, &limit.span, message, help);
                    }
                    let condition = Expr::Compare(
                        Comparison::More,
                        Box::new(Expr::Clock),
                        Box::new(Expr::Number(limit.value.saturating_sub(1))),
                    );
                    let condition =
                        self.probed(&setting.item.span, Role::Deed, self.on_every_board(&condition));
                    let it = self.with_field(Field::Clock, Ending { condition, verdict: Verdict::Draw });
                    self.rules.claims.push(Ruled { rule, it });
                }
                SettingValue::NoMove(endings) => {
                    let scope = self.setting_scope(setting);
                    self.no_move(&scope, endings);
                }
                SettingValue::Shuffled { squares, is_alike, condition } => {
                    let scope = self.setting_scope(setting);
                    let squares = self.typed(&scope, squares, Type::Squares);
                    self.rules.shuffle = squares.zip(self.condition(&scope, condition.as_ref())).map(
                        |(squares, condition)| Ruled {
                            rule: scope.rule,
                            it: Shuffle { squares, is_alike: *is_alike, condition },
                        },
                    );
                }
                _ => {}
            }
        }
    }

    pub(super) fn player_named(&mut self, name: &Word) -> Option<PlayerId> {
        let names = self.rules.players.iter().map(|player| player.name.as_str());
        if let Some(player) = self.rules.players.position(|known| known.name == name.text) {
            return Some(player);
        }
        let help = wording::suggest_or_list(&name.text, names);
        self.fail(Code::UnknownName, &name.span, format!("no player is called `{}`", name.text), help)
    }

    fn check_means(&mut self, scope: &Scope, reference: &tree::Reference) -> Option<()> {
        match self.resolve(scope, reference)? {
            Meaning::Definition(id)
                if self.define(id)? == Type::Truth && self.parameter_types(id)? == [Type::Player] =>
            {
                let test = |player| Ruled {
                    rule: self.rules.definitions[id].rule,
                    it: Expr::Call(id, vec![Expr::Player(player)]),
                };
                self.rules.checks = self.rules.players.indices().map(test).collect();
                Some(())
            }
            _ => {
                let help = format!("define it like this: {}(p: player) = …", reference.name);
                self.fail(Code::Type, &reference.span, "this must be a condition about one player", help)
            }
        }
    }
}
