//! The settings that say how positions and moves are written.

mod other;
mod style;

use std::collections::HashSet;

use super::names::{Meaning, Scope};
use super::{Checker, clause};
use super::{setting::Settings, types::Typed};
use crate::problem::Code;
use crate::rules::expr::{Expr, Type};
use crate::rules::id::{MarkId, RuleId};
use crate::rules::model::{EDGES, Ruled, Rules};
use crate::rules::writing::{Field, Numbering, Start};
use crate::syntax::tree::{self, Reference, SettingValue, Word};

impl<'a> Checker<'a> {
    pub(super) fn notation(&mut self, settings: &Settings<'a>) {
        for setting in settings {
            let scope = self.scope(setting.file, RuleId::FIRST);
            match &setting.item.value {
                SettingValue::Position(fields) => {
                    self.each(fields, |this, field| this.list_field(&scope, field)).map(drop)
                }
                SettingValue::Start { layer, board, pieces, fields } => {
                    self.start(&scope, layer, board.as_ref(), pieces, fields)
                }
                SettingValue::Write { subject, example } => self.style(&scope, subject, example),
                SettingValue::Numbering { squares, prefixes } => self.numbering(&scope, squares, prefixes),
                _ => None,
            };
        }
        for reading in &self.merged.readings {
            let first = &reading.item.texts[0];
            self.refuse_switch(reading, &first.span);
            let scope = self.placed_scope(reading, "read", &first.span, first.text.clone());
            let texts = reading.item.texts.iter().map(|word| word.text.clone()).collect();
            let test = self.typed(&clause::with_move(&scope), &reading.item.meaning, Type::Truth);
            self.rules
                .notation
                .readings
                .extend(test.map(|test| Ruled { rule: scope.rule, it: (texts, test) }));
        }

        self.unlisted_fields();
        self.other_forms(settings);
        self.signs();
    }

    /// State that the format leaves out follows it, so that a position's text loses nothing. Cards bring
    /// so much, and so much that is mostly empty, that with them it goes by name.
    fn unlisted_fields(&mut self) {
        let has_lasting = self.rules.lasting_cards().next().is_some();
        let Rules { tags, marks, counters, zones, memories, has_chance, shuffle, notation, .. } =
            &mut self.rules;
        notation.listed = notation.fields.len();
        let is_edge = |mark: &MarkId| marks[*mark].edge == Some(EDGES[0]);
        let further: Vec<_> = marks
            .indices()
            .filter(is_edge)
            .map(Field::Mark)
            .chain(has_lasting.then_some(Field::InForce))
            .chain(zones.indices().map(Field::Zone))
            .chain([Field::Seed, Field::Rolls].into_iter().filter(|_| *has_chance))
            .chain(memories.indices().map(Field::Memory))
            .collect();
        let clocks =
            [Field::Clock, Field::MoveNumber].into_iter().filter(|field| self.fields_used.contains(field));
        let state = tags
            .indices()
            .filter(|&tag| tags[tag].suffix.is_none())
            .map(Field::Tag)
            .chain(marks.indices().filter(|&mark| marks[mark].edge.is_none()).map(Field::Mark))
            .chain(counters.indices().map(Field::Counter));
        for field in [Field::Turn].into_iter().chain(state).chain(clocks) {
            let is_named =
                !further.is_empty() && matches!(field, Field::Tag(_) | Field::Mark(_) | Field::Counter(_));
            if !notation.fields.contains(&field) {
                if is_named { &mut notation.named } else { &mut notation.fields }.push(field);
            }
        }
        notation.named.extend(further);
        // It is only read, after `start`.
        notation.named.extend((shuffle.is_some() && !*has_chance).then_some(Field::Seed));
        let mut names = HashSet::from(["draws".to_owned()]);
        let mut named =
            self.rules.notation.named.iter().map(|&field| self.rules.field_name(field).to_owned());
        if let Some(name) = named.find(|name| !names.insert(name.clone())) {
            let (span, message) =
                (self.rules.span.clone(), format!("a position would have two fields called `{name}`"));
            let help = "give the tag, mark, counter or zone another name";
            self.complain(Code::Duplicate, &span, message, help);
        }
    }

    fn field(&mut self, scope: &Scope, reference: &Reference) -> Option<Field> {
        const BUILT_IN: [(&str, Field); 3] =
            [("turn", Field::Turn), ("clock", Field::Clock), ("move_number", Field::MoveNumber)];
        if let Some(&(_, field)) = BUILT_IN.iter().find(|(name, _)| *name == reference.name) {
            return Some(self.with_field(field, field));
        }
        match self.resolve(scope, reference)? {
            Meaning::Value(Typed { expr: Expr::Tagged(tag), .. }) => Some(Field::Tag(tag)),
            Meaning::Value(Typed { expr: Expr::Mark(mark), .. }) => Some(Field::Mark(mark)),
            Meaning::Counter(counter) => Some(Field::Counter(counter)),
            _ => {
                let help = "name `turn`, `clock`, `move_number`, or a tag, mark or counter";
                let message = format!("`{}` is not a field of a position", reference.name);
                self.fail(Code::Type, &reference.span, message, help)
            }
        }
    }

    fn list_field(&mut self, scope: &Scope, written: &Result<Reference, Word>) -> Option<()> {
        let reference = match written {
            Ok(reference) => reference,
            Err(word) if word.text == "-" => {
                self.rules.notation.fields.push(Field::Unused);
                return Some(());
            }
            Err(word) => {
                let help = "name the field without quotes, or write \"-\" for one that is not used";
                return self.fail(Code::BadValue, &word.span, "this is no field of a position", help);
            }
        };
        let field = self.field(scope, reference)?;
        if self.rules.has_field(field) {
            let help = "keep one of the two";
            return self.fail(Code::Duplicate, &reference.span, "this field is already in the list", help);
        }
        self.rules.notation.fields.push(field);
        Some(())
    }

    fn start(
        &mut self,
        scope: &Scope,
        layer: &Reference,
        board: Option<&Word>,
        pieces: &Word,
        fields: &[(Reference, Word)],
    ) -> Option<()> {
        let fields =
            self.each(fields, |this, (name, text)| Some((this.field(scope, name)?, text.span.clone())));
        let layer = self.layer(scope, layer)?;
        let board = board.map_or(Some(None), |board| self.board_named(board).map(Some))?;
        let (is_whole, fields) = (fields.is_some(), fields.unwrap_or_default());
        self.rules.notation.starts.push(Start { layer, board, pieces: pieces.span.clone(), fields });
        is_whole.then_some(())
    }

    fn numbering(
        &mut self,
        scope: &Scope,
        squares: &tree::Expression,
        prefixes: &[(Reference, Word)],
    ) -> Option<()> {
        let prefixes = self.each(prefixes, |this, (name, prefix)| match this.resolve(scope, name)? {
            Meaning::Value(Typed { expr: Expr::Kind(kind), .. }) => Some((kind, prefix.text.clone())),
            _ => this.fail(
                Code::Type,
                &name.span,
                format!("`{}` is not a piece", name.name),
                "name a piece, then the letter before its number",
            ),
        });
        let Expr::Squares(squares) = self.typed(scope, squares, Type::Squares)? else {
            let help = "write `dark`, `light` or `squares`";
            return self.fail(Code::Type, &squares.span, "the numbered squares must be fixed", help);
        };
        self.rules.notation.numbering = Some(Numbering { squares, prefixes: prefixes? });
        Some(())
    }
}
