//! An author's own words for a definition or a condition. They have no part in play.

use super::{Checker, names::Scope, types::Typed};
use crate::problem::Code;
use crate::rules::expr::{Domain, Expr, Type, Wording, Wordlet};
use crate::syntax::tree::{Expression, Phrase, PhrasePart};

impl Checker<'_> {
    pub(super) fn worded_test(
        &mut self,
        scope: &Scope,
        inner: &Expression,
        phrases: &[Option<Phrase>; 2],
    ) -> Option<Typed> {
        let Typed { expr, of } = self.expression(scope, inner)?;
        if of != Type::Truth {
            let message = format!("only a condition can be worded here, but this is {}", of.phrase());
            let help = "give it a definition, and word that: NAME = … meaning \"…\"";
            return self.fail(Code::Type, &inner.span, message, help);
        }
        let wording = self.wording(scope, phrases, of)?;
        Some(Typed::new(Expr::Worded(wording.into(), Box::new(expr)), of))
    }

    pub(super) fn wording(
        &mut self,
        scope: &Scope,
        phrases: &[Option<Phrase>; 2],
        of: Type,
    ) -> Option<Wording> {
        if let Some(phrase) = phrases[0].as_ref().filter(|_| of != Type::Truth) {
            let message = format!("`otherwise` words a condition that is false, but this is {}", of.phrase());
            return self.fail(
                Code::Type,
                &phrase.span,
                message,
                "keep only `meaning`, with what it is called",
            );
        }
        // To be named in words does not make a clock part of the position.
        let fields_used = self.fields_used.len();
        let [when_false, when_true] = phrases.each_ref().map(|phrase| match phrase {
            Some(phrase) => self.each(&phrase.parts, |this, part| this.wordlet(scope, part)).map(Some),
            None => Some(None),
        });
        self.fields_used.truncate(fields_used);
        Some([when_false?, when_true?])
    }

    fn wordlet(&mut self, scope: &Scope, part: &PhrasePart) -> Option<Wordlet> {
        let help = "name a player, pieces, squares, a number, a card or moves, as in {p}, {opponent(p)} \
                    or {move.destination}; for anything longer, give it a definition";
        match part {
            PhrasePart::Text(text) => Some(Wordlet::Text(text.clone())),
            PhrasePart::Faulty(span) => self.fail(Code::Syntax, span, "these braces name nothing", help),
            PhrasePart::Blank(named)
                if self.is_collection(scope, named) || self.pile(scope, named).is_some() =>
            {
                self.domain(scope, named).map(|(members, of)| Wordlet::Blank(members, of))
            }
            PhrasePart::Blank(named) => match self.expression(scope, named)? {
                Typed { of: of @ (Type::Truth | Type::Directions), .. } => {
                    self.fail(Code::Type, &named.span, format!("a wording cannot name {}", of.phrase()), help)
                }
                Typed { expr, of } => Some(Wordlet::Blank(Domain::List(vec![expr]), of)),
            },
        }
    }
}
