//! `intended`, by which an author says that a flaw is none.

use super::Checker;
use crate::problem::{Code, wording};
use crate::rules::intention::{Flaw, Intention};

impl Checker<'_> {
    pub(super) fn intentions(&mut self) {
        for (file, tree) in self.lineage.files.iter().enumerate() {
            for written in &tree.intentions {
                let (code, codes) = (&written.flaw, Flaw::ALL.map(Flaw::code));
                let Some(flaw) = Flaw::ALL.into_iter().find(|flaw| flaw.code() == code.text) else {
                    let message = format!("`{}` is not a warning that `verify` gives", code.text);
                    self.complain(
                        Code::UnknownName,
                        &code.span,
                        message,
                        wording::suggest_or_list(&code.text, codes),
                    );
                    continue;
                };
                let rules =
                    self.rules.statements.iter().filter(|it| it.standing.is_some()).map(|it| &it.name);
                let names: Vec<_> =
                    rules.chain(self.rules.kinds.iter().map(|kind| &kind.name)).cloned().collect();
                // An offshoot may have removed what its parent names.
                let own = written.subjects.iter().filter(|_| file == self.lineage.last());
                for subject in own.filter(|subject| !names.contains(&subject.text)) {
                    let otherwise = "name the rule, card or piece that the warning names";
                    let help = wording::suggest(&subject.text, names.iter().map(String::as_str), otherwise);
                    let message = format!("there is no rule, card or piece `{}`", subject.text);
                    self.complain(Code::UnknownName, &subject.span, message, help);
                }
                let subjects = written.subjects.iter().map(|subject| subject.text.clone()).collect();
                self.rules.intentions.push(Intention { flaw, subjects });
            }
        }
    }
}
