//! How moves are written: by the examples after `write`, and with the signs of choices.

use crate::problem::Code;
use crate::rules::Part;
use crate::rules::check::Checker;
use crate::rules::check::names::{Meaning, Scope};
use crate::rules::check::types::Typed;
use crate::rules::expr::{Choices, Effect, Expr};
use crate::rules::writing::Style;
use crate::syntax::tree::{Body, Reference, Word};

/// Others would be taken for the end of a move, or for a comment on it.
const SIGNS: &str = "-x:<>=~/_^&";

impl Checker<'_> {
    pub(super) fn style(&mut self, scope: &Scope, subject: &Reference, example: &Word) -> Option<()> {
        let style = Style::from_example(&example.text).or_else(|| {
            let help = format!(
                "write two squares and a piece's letter, with any of {SIGNS} between them: \"a7-a8=Q\"; \
                 or one of \"f5\", \"P*e5\" and \"e2e4,e4e5\""
            );
            self.fail(Code::BadValue, &example.span, "this does not look like a move", help)
        });
        let (meaning, is_placing) =
            (self.resolve(scope, subject)?, style.as_ref().is_some_and(|it| it.placing.is_some()));
        let travels = match meaning {
            Meaning::Value(Typed { expr: Expr::Layer(layer), .. }) => {
                self.rules.notation.layer_styles.push((layer, style?));
                true
            }
            Meaning::Class(class) => {
                self.rules.notation.class_styles.push((class, style?));
                self.rules
                    .families
                    .iter()
                    .any(|it| it.class == Some(class) && it.kind.is_some() && !it.is_drop)
            }
            _ => {
                let message = format!("`{}` is neither a layer nor a class of move", subject.name);
                let help = "name a layer, or what follows `moves as`";
                return self.fail(Code::Type, &subject.span, message, help);
            }
        };
        if is_placing && travels {
            let message = format!("one square is too few for the moves of `{}`", subject.name);
            let help = "give two squares, or name an action or what follows `drops as`";
            return self.fail(Code::BadValue, &example.span, message, help);
        }
        Some(())
    }

    /// Gathers the signs in which moves may end, and sees that a `+` before a letter means one thing.
    pub(super) fn signs(&mut self) {
        let rules = &self.rules;
        let mut signs: Vec<_> = rules.answers.iter().filter_map(|answer| answer.written.clone()).collect();
        let turns = |part: Part| {
            matches!(part, Part::Effect(Effect::Choose { among: Choices::Kinds(kinds), .. })
                if kinds.iter().any(|&kind| rules.twin(kind).is_some()))
        };
        let triggered = rules.triggers.iter().flat_map(|trigger| &trigger.it.effects);
        let mut effects = rules.families.iter().flat_map(|family| &family.effects).chain(triggered);
        if rules.kinds.iter().any(|kind| kind.has_plus) && effects.any(|it| Part::Effect(it).contains(turns))
        {
            signs.extend(["+", "-", ""].map(str::to_owned));
        }
        let tag = rules.tags.iter().find(|tag| tag.suffix == Some('+'));
        let kind =
            tag.and_then(|tag| rules.kinds.iter().find(|kind| kind.has_plus && kind.layer == tag.layer));
        let message = kind.map(|kind| format!("`+` already stands before the letter of `{}`", kind.name));
        let sign = self.merged.in_force.iter().find_map(|(_, declaration)| match &declaration.body {
            Body::Tag { suffix: Some(sign), .. } if sign.text == "+" => Some(sign),
            _ => None,
        });
        self.rules.notation.signs = signs;
        if let Some((sign, message)) = sign.zip(message) {
            self.complain(Code::Duplicate, &sign.span, message, "give the tag another sign, such as \"~\"");
        }
    }
}

fn is_square(text: &str) -> bool {
    let rank = text.strip_prefix(|c: char| c.is_ascii_lowercase());
    rank.is_some_and(|rank| !rank.is_empty() && rank.chars().all(|c| c.is_ascii_digit()))
}

impl Style {
    fn from_example(example: &str) -> Option<Self> {
        let (placing, square) = example.split_at(match example.as_bytes() {
            [b'A'..=b'Z', b'@' | b'*', ..] => 2,
            [b'+', b'A'..=b'Z', b'@' | b'*', ..] => 3,
            _ => 0,
        });
        if is_square(square) {
            return Some(Self { placing: Some(placing.to_owned()), ..Self::default() });
        }
        let Some((first, second)) = example.split_once(',') else {
            return Self::of_two_squares(example, "=Q");
        };
        let (style, further) = (Self::of_two_squares(first, "q")?, Self::of_two_squares(second, "q")?);
        let is_alike = style.separator == further.separator && second.ends_with(|c: char| c.is_ascii_digit());
        is_alike.then_some(Self { has_comma: true, ..style })
    }

    /// `usual_choice` is for an example that shows none.
    fn of_two_squares(example: &str, usual_choice: &str) -> Option<Self> {
        let is_sign = |sign: &str| sign.chars().all(|c| SIGNS.contains(c));
        // Each square is a letter and digits, so the digits divide the example.
        let parts: Vec<_> =
            example.split(|c: char| c.is_ascii_digit()).filter(|part| !part.is_empty()).collect();
        let (second, choice) = match parts.as_slice() {
            [first, second] if first.len() == 1 => (second, usual_choice),
            [first, second, choice] if first.len() == 1 => (second, *choice),
            _ => return None,
        };
        let separator = second.strip_suffix(|c: char| c.is_ascii_lowercase()).filter(|sign| is_sign(sign))?;
        let before_choice =
            choice.strip_suffix(|c: char| c.is_ascii_alphabetic()).filter(|sign| is_sign(sign))?;
        Some(Self {
            separator: separator.to_owned(),
            before_choice: before_choice.to_owned(),
            upper_case: choice.ends_with(|c: char| c.is_ascii_uppercase()),
            ..Self::default()
        })
    }
}
