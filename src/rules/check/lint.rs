//! What a variant as a whole leaves out, or declares in vain.

use super::{Checker, names::Scope};
use crate::problem::{Code, Problem, Span};
use crate::syntax::tree::Category;

impl Checker<'_> {
    pub(super) fn lint(&mut self) {
        // A faulty clause is left out of the rules, which would look like a gap here.
        if !self.problems.is_empty() {
            return;
        }
        let span = self.rules.span.clone();
        if self.rules.families.is_empty() {
            let help = "give a piece a movement, inside a rule: PIECE moves: step forward to empty";
            self.complain(Code::Missing, &span, "nothing can move in this variant", help);
        }
        if !self
            .merged
            .settings
            .iter()
            .any(|setting| matches!(setting.item.value, crate::syntax::tree::SettingValue::NoMove(_)))
        {
            let help = "say it inside a rule: with no move { mover loses }";
            let message = "nothing says what happens to a player who has no move";
            self.complain(Code::Missing, &span, message, help);
        }
        for &(id, declaration) in &self.merged.in_force {
            let (entry, name) = (&self.merged.entries[id], &declaration.label.name);
            let (message, help) = match entry.category {
                _ if entry.file != self.lineage.last() => continue,
                Category::Option
                | Category::Tag
                | Category::Mark
                | Category::Counter
                | Category::Zone
                | Category::Memory
                | Category::Path
                | Category::Definition
                    if !self.used.contains(&id) =>
                {
                    (
                        format!("nothing uses the {} `{name}`", entry.category.word()),
                        "use it in a rule, or delete it",
                    )
                }
                Category::Piece if !self.can_move(name) && !self.used.contains(&id) => (
                    format!("no rule speaks of the piece `{name}`"),
                    "say how it moves, inside a rule: PIECE moves: …",
                ),
                _ => continue,
            };
            self.rules.warnings.push(Problem::new(Code::Unused, message, help).at(&declaration.label.span));
        }
    }

    /// Only the variant's own file is warned of, since its author can change no other.
    pub(super) fn doubt(&mut self, scope: &Scope, span: &Span, message: &str, help: &str) {
        let warning = Problem::new(Code::Doubtful, message, help).at(span);
        if scope.file == self.lineage.last() && !self.rules.warnings.contains(&warning) {
            self.rules.warnings.push(warning);
        }
    }

    fn can_move(&self, piece: &str) -> bool {
        let mut kinds = self.rules.families.iter().filter_map(|family| family.kind);
        kinds.any(|kind| self.rules.kinds[kind].name == piece)
    }
}
