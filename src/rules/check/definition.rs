//! Named definitions. Each is checked when first needed, since a call needs the type of its result.

use super::{Checker, names::Scope, types::Typed};
use crate::problem::{Code, Span, wording};
use crate::rules::expr::{Expr, Type};
use crate::rules::model::{Definition, Role};
use crate::syntax::tree::{self, Word};
use crate::{rules::id::DefinitionId, rules::merge::EntryId};

pub struct Pending<'a> {
    entry: EntryId,
    parameters: Vec<(&'a str, Option<Type>)>,
    declared: Option<Type>,
    value: &'a tree::Expression,
    progress: Progress,
}

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Waiting,
    Open { is_called: bool },
    Done,
    Failed,
}

impl<'a> Checker<'a> {
    pub(super) fn declare_definition(
        &mut self,
        entry: EntryId,
        parameters: &'a [tree::Parameter],
        result: Option<&Word>,
        value: &'a tree::Expression,
    ) -> DefinitionId {
        let label = self.merged.entries[entry].label;
        let pending = Pending {
            entry,
            parameters: self.parameters(parameters),
            declared: result.and_then(|word| self.type_named(word)),
            value,
            progress: Progress::Waiting,
        };
        let parameters = pending.parameters.iter().filter_map(|&(_, of)| of).collect();
        self.definitions.push(pending);
        self.rules.definitions.push(Definition {
            name: label.name.clone(),
            rule: self.scope_of(entry).rule,
            span: label.span.clone(),
            parameters,
            result: Type::Truth,
            body: Expr::Truth(false),
            wording: [None, None],
            is_recursive: false,
            is_hypothetical: false,
        });
        self.definitions.last_idx()
    }

    pub(super) fn parameters(&mut self, parameters: &'a [tree::Parameter]) -> Vec<(&'a str, Option<Type>)> {
        let mut checked = Vec::new();
        for tree::Parameter { name, type_name } in parameters {
            if checked.iter().any(|&(other, _)| other == name.text) {
                let message = format!("there is already a parameter `{}`", name.text);
                self.complain(Code::Duplicate, &name.span, message, "give one of them another name");
            }
            let of = match type_name {
                Some(word) => self.type_named(word),
                None => {
                    let help =
                        format!("say what it stands for, as in `{0}: player` or `{0}: squares`", name.text);
                    let message = format!("the parameter `{}` has no type", name.text);
                    self.fail(Code::Missing, &name.span, message, help)
                }
            };
            checked.push((name.text.as_str(), of));
        }
        checked
    }

    /// Checks a definition unless that is done, and gives the type of its result.
    pub(super) fn define(&mut self, id: DefinitionId) -> Option<Type> {
        let Pending { entry, declared, value, progress, .. } = self.definitions[id];
        match progress {
            Progress::Done => return Some(self.rules.definitions[id].result),
            Progress::Failed => return None,
            Progress::Open { .. } => {
                self.definitions[id].progress = Progress::Open { is_called: true };
                return Some(declared.unwrap_or(Type::Truth));
            }
            Progress::Waiting => self.definitions[id].progress = Progress::Open { is_called: false },
        }
        let parameters = self.definitions[id].parameters.iter();
        let scope =
            parameters.fold(self.scope_of(entry), |scope, &(name, of)| scope.with_variable(name, of).0);
        let (value, phrases) = match &value.form {
            tree::Form::Worded(inner, phrases) => (&**inner, phrases),
            _ => (value, &[None, None]),
        };
        let body = self.expression(&scope, value);
        let is_called = self.definitions[id].progress == Progress::Open { is_called: true };
        self.definitions[id].progress = Progress::Failed;

        let body = body?;
        let result = declared.unwrap_or(body.of);
        let is_allowed =
            result == Type::Truth || declared.is_some() && matches!(result, Type::Number | Type::Squares);
        if is_called && !is_allowed {
            let Definition { name, span, .. } = &self.rules.definitions[id];
            let help = format!(
                "it must give a condition, or say that it gives a number or squares: {name}(…): number = …"
            );
            let message = format!("`{name}` refers to itself, so its type must be known");
            return self.fail(Code::Type, &span.clone(), message, help);
        }
        let body = self.convert(body, result, &value.span)?;
        let name = self.rules.definitions[id].span.clone();
        self.rules.definitions[id].body =
            if result == Type::Truth { self.probed(&name, Role::Definition, body) } else { body };
        self.rules.definitions[id].result = result;
        self.definitions[id].progress = Progress::Done;
        self.rules.definitions[id].wording = self.wording(&scope, phrases, result)?;
        Some(result)
    }

    pub(super) fn parameter_types(&self, id: DefinitionId) -> Option<Vec<Type>> {
        self.definitions[id].parameters.iter().map(|&(_, of)| of).collect()
    }

    pub(super) fn call(
        &mut self,
        scope: &Scope,
        id: DefinitionId,
        name: &Word,
        arguments: &[tree::Expression],
    ) -> Option<Typed> {
        let types = self.parameter_types(id)?;
        let arguments = self.arguments(scope, &name.text, &name.span, arguments, &types, types.len());
        let (of, arguments) = self.define(id).zip(arguments)?;
        let body = &self.rules.definitions[id].body;
        let is_constant = matches!(
            body,
            Expr::Sorts(_)
                | Expr::Kind(_)
                | Expr::Layer(_)
                | Expr::Number(_)
                | Expr::Squares(_)
                | Expr::Player(_)
        );
        Some(Typed::new(if is_constant { body.clone() } else { Expr::Call(id, arguments) }, of))
    }

    /// The first `required` of `types` must be given, and the rest may be.
    pub(super) fn arguments(
        &mut self,
        scope: &Scope,
        name: &str,
        span: &Span,
        arguments: &[tree::Expression],
        types: &[Type],
        required: usize,
    ) -> Option<Vec<Expr>> {
        if !(required..=types.len()).contains(&arguments.len()) {
            let phrases: Vec<_> = types.iter().map(|of| of.phrase()).collect();
            let (needed, help) = match types.len() {
                0 => ("no arguments".to_owned(), format!("write just `{name}`")),
                most => (
                    if required == most {
                        crate::text::counted(most, "argument")
                    } else {
                        format!("{required} or {most} arguments")
                    },
                    format!("in brackets after it, give {}", wording::list(&phrases, "and")),
                ),
            };
            let message = format!("`{name}` takes {needed}, but has {}", arguments.len());
            return self.fail(Code::Arguments, span, message, help);
        }
        self.each(arguments.iter().zip(types), |this, (argument, &of)| this.typed(scope, argument, of))
    }
}
