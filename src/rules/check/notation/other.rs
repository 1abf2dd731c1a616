//! The forms that are only read: `read position` and `read coordinates`. Neither may be mistaken for the usual one.

use crate::board::Bits;
use crate::problem::{Code, Span};
use crate::rules::check::{Checker, names::Scope, setting::Settings};
use crate::rules::id::RuleId;
use crate::rules::writing::{Field, OtherForm};
use crate::syntax::tree::{Reference, SettingValue, Word};

type Written = (Option<Reference>, Option<Word>);

impl<'a> Checker<'a> {
    pub(super) fn other_forms(&mut self, settings: &Settings<'a>) {
        for setting in settings {
            let (scope, span) = (self.scope(setting.file, RuleId::FIRST), &setting.item.span);
            match &setting.item.value {
                SettingValue::OtherPosition(fields) => {
                    self.rules.notation.other_form = self.other_position(&scope, fields, span)
                }
                SettingValue::Coordinates { is_only_read: true, .. } => _ = self.other_labels(span),
                _ => {}
            }
        }
    }

    fn other_labels(&mut self, span: &Span) -> Option<()> {
        let (board, labels) = (&self.rules.board, self.rules.notation.other_labels.as_ref()?);
        let (name, own) = board.squares.squares().find_map(|square| {
            let name = board.name_in(labels, square);
            board.named(&name).filter(|&named| named != square).map(|_| (name, board.name(square)))
        })?;
        let message = format!("{name} is a square already, so it cannot also be read as {own}");
        self.fail(Code::Duplicate, span, message, "leave out `read`, so that these are the only names")
    }

    fn other_position(&mut self, scope: &Scope, written: &[Written], span: &Span) -> Option<OtherForm> {
        let usual: Vec<_> = self.rules.players.iter().map(|player| player.letter).collect();
        let mut form = OtherForm { turn: usual.clone(), ..OtherForm::default() };
        self.each(written, |this, written| this.other_field(scope, written, &mut form))?;
        // Without pockets it is known by a letter that no player has. Where it has none, it has to read the same.
        let has_new_letter = form.turn.iter().any(|letter| !usual.contains(letter));
        let reads_the_same = !form.counts_plies && self.rules.notation.fields.starts_with(&form.fields);
        let is_clear =
            |(other, own): (&char, &char)| !usual.contains(other) || other == own && reads_the_same;
        if form.pockets.is_none() && !(has_new_letter && form.turn.iter().zip(&usual).all(is_clear)) {
            let help = "list `pockets`, or give `turn` letters that no player has";
            return self.fail(Code::BadValue, span, "this form cannot be told from the usual one", help);
        }
        Some(form)
    }

    fn other_field(&mut self, scope: &Scope, (name, text): &Written, form: &mut OtherForm) -> Option<()> {
        let field = match name {
            Some(name) if name.name == "pockets" && form.pockets.is_none() => {
                self.need_pockets(&name.span)?;
                form.pockets = Some(form.fields.len());
                Field::Unused
            }
            Some(name) if name.name == "plies" => {
                form.counts_plies = true;
                Field::MoveNumber
            }
            Some(name) => {
                let field = self.field(scope, name)?;
                if matches!(field, Field::Clock | Field::MoveNumber) && !self.rules.has_field(field) {
                    let help = "list it after `position` too";
                    return self.fail(
                        Code::Missing,
                        &name.span,
                        "the usual form does not have this field",
                        help,
                    );
                }
                field
            }
            None => Field::Unused,
        };
        if let Some(name) = name.as_ref().filter(|_| field != Field::Unused && form.fields.contains(&field)) {
            return self.fail(
                Code::Duplicate,
                &name.span,
                "this field is already in the list",
                "keep one of the two",
            );
        }
        form.fields.push(field);
        match text {
            Some(letters) if field == Field::Turn => form.turn = self.turn_letters(letters)?,
            Some(text) if name.is_some() || text.text != "-" => {
                let help = "only `turn` takes letters; write \"-\" alone for a field that is not used";
                return self.fail(Code::BadValue, &text.span, "this is no field of a position", help);
            }
            _ => {}
        }
        Some(())
    }

    fn turn_letters(&mut self, word: &Word) -> Option<Vec<char>> {
        let letters: Vec<_> = word.text.chars().collect();
        let is_own = |(index, letter): (usize, &char)| {
            letter.is_ascii_lowercase() && !letters[..index].contains(letter)
        };
        if letters.len() != self.rules.players.len() || !letters.iter().enumerate().all(is_own) {
            let help = "write a small letter of their own for each, in the order of `players`";
            return self.fail(Code::BadValue, &word.span, "these are not the letters of the players", help);
        }
        Some(letters)
    }
}
