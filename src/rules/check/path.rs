//! Paths. A named path is written out where it is used, so it speaks of the moving piece's layer.

use super::names::{Meaning, Scope};
use super::types::Typed;
use super::{Checker, builtin};
use crate::limit::Limit;
use crate::rules::expr::{DESTINATION, Expr, Heading, ORIGIN, Path, Type};
use crate::syntax::tree::{self, Body};
use crate::{problem::Code, rules::model::Role};

const DEEPEST_PATHS: usize = 16;

impl<'a> Checker<'a> {
    pub(super) fn whole_path(&mut self, scope: &Scope, path: &tree::Path) -> Option<Path> {
        let path = self.path(&scope.with_slot("origin", ORIGIN, Type::Squares), path)?;
        self.keeps_heading(&path, false);
        Some(path)
    }

    fn path(&mut self, scope: &Scope, path: &tree::Path) -> Option<Path> {
        self.afford(1, &self.rules.statements[scope.rule].span.clone())?;
        let mut all = |paths: &[tree::Path]| {
            crate::stack::with_room(|| self.each(paths, |this, path| this.path(scope, path)))
        };
        Some(match path {
            tree::Path::Either(paths) | tree::Path::Sequence(paths) if paths.len() == 1 => {
                all(paths)?.pop()?
            }
            tree::Path::Either(paths) => Path::Either(all(paths)?),
            tree::Path::Sequence(paths) => Path::Sequence(all(paths)?),
            tree::Path::Way(span, paths) => {
                let stages = all(paths)?;
                Path::Sequence([stages, vec![Path::Probe(self.site(span, Role::Deed))]].concat())
            }
            tree::Path::Step { slides, directions, through, span } => {
                let heading = match directions {
                    Some(directions) => self.typed(scope, directions, Type::Directions).map(Heading::Among),
                    None => Some(Heading::Onward(span.clone())),
                };
                let through = match (through, slides) {
                    (Some(through), true) => Some(self.typed(scope, through, Type::Squares)?),
                    (Some(through), false) => {
                        let message = "one step passes through nothing";
                        let help = "write `slide`, or leave out `through`";
                        return self.fail(Code::Misplaced, &through.span, message, help);
                    }
                    (None, _) => slides.then(|| self.empty(scope)),
                };
                Path::Step { heading: heading?, through }
            }
            tree::Path::On(squares) => Path::On(self.typed(scope, squares, Type::Squares)?),
            tree::Path::If(condition) => Path::If(self.typed(
                &scope.with_slot("here", DESTINATION, Type::Squares),
                condition,
                Type::Truth,
            )?),
            tree::Path::Capture => Path::Capture,
            tree::Path::Land => Path::Land,
            tree::Path::Repeat { body, exhaustive, span } => Path::Repeat {
                body: Box::new(self.path(scope, body)?),
                exhaustive: *exhaustive,
                span: span.clone(),
            },
            tree::Path::Use(reference, arguments) => self.use_path(scope, reference, arguments)?,
        })
    }

    fn use_path(
        &mut self,
        scope: &Scope,
        reference: &tree::Reference,
        arguments: &[tree::Expression],
    ) -> Option<Path> {
        let tree::Reference { name, span, .. } = reference;
        let is_value = scope.local(name).is_some()
            || builtin::names().any(|known| known == name) && !self.symbols.contains_key(name);
        let meaning = if is_value { None } else { Some(self.resolve(scope, reference)?) };
        let Some(Meaning::Path(entry, parameters, path)) = meaning else {
            let help = "begin this part with `step`, `slide`, `on` or `if`, or declare it: path NAME = …";
            return self.fail(Code::Type, span, format!("`{name}` is not a path"), help);
        };
        let help = "write `repeat (…)` to do something again and again";
        if self.open_paths.contains(&entry) {
            return self.fail(Code::Cycle, span, format!("the path `{name}` uses itself"), help);
        }
        if self.open_paths.len() >= DEEPEST_PATHS {
            let limit = Limit::new(DEEPEST_PATHS, "paths inside each other");
            return self.fail(
                Code::Limit,
                span,
                limit.passed_uncounted(&format!("with `{name}` there are")),
                help,
            );
        }
        self.expand(1, span)?;
        let parameters = self.parameters(parameters);
        let types: Vec<_> = parameters.iter().map(|&(_, of)| of).collect::<Option<_>>()?;
        let values = self.arguments(scope, name, span, arguments, &types, types.len())?;

        let mut inner = self.scope(self.merged.entries[entry].file, scope.rule).with_slot(
            "origin",
            ORIGIN,
            Type::Squares,
        );
        (inner.layers, inner.next_slot) = (scope.layers.clone(), scope.next_slot);
        for ((&(name, _), value), of) in parameters.iter().zip(values).zip(types) {
            // Each use of a parameter copies its value, so values count toward the limit too.
            self.expand(value.size(), span)?;
            inner = inner.with(name, Some(Typed::new(value, of)));
        }
        self.open_paths.push(entry);
        let path = self.path(&inner, path);
        self.open_paths.pop();
        path
    }

    /// Checks by itself each named path that nothing uses, since it is not written out anywhere.
    pub(super) fn unused_paths(&mut self) {
        for &(entry, declaration) in &self.merged.in_force {
            if let Body::Path { parameters, path } = &declaration.body
                && !self.used.contains(&entry)
            {
                let scope = self.scope_of(entry).with_slot("origin", ORIGIN, Type::Squares);
                let stand_in = |scope: Scope, (name, of)| match of {
                    Some(Type::Number) => scope.with(name, Some(Typed::new(Expr::Number(1), Type::Number))),
                    _ => scope.with_variable(name, of).0,
                };
                let scope = self.parameters(parameters).into_iter().fold(scope, stand_in);
                self.open_paths.push(entry);
                self.path(&scope, path);
                self.open_paths.pop();
            }
        }
    }

    /// Whether `onward` would have one meaning after `path`. It is reported where it has none.
    fn keeps_heading(&mut self, path: &Path, has_heading: bool) -> bool {
        match path {
            Path::Step { heading: Heading::Onward(span), .. } if !has_heading => {
                let help = "take a step in some direction first; a `repeat` that picks directions forgets them at both its ends";
                self.complain(Code::Misplaced, span, "there is no direction to go `onward` in", help);
                true
            }
            Path::Step { .. } => true,
            Path::Sequence(paths) => {
                paths.iter().fold(has_heading, |has, path| self.keeps_heading(path, has))
            }
            Path::Either(paths) => {
                paths.iter().filter(|path| !self.keeps_heading(path, has_heading)).count() == 0
            }
            Path::Repeat { body, .. } => {
                let is_kept = has_heading && !body.turns();
                self.keeps_heading(body, is_kept);
                is_kept
            }
            Path::On(_) | Path::If(_) | Path::Capture | Path::Land | Path::Probe(_) => has_heading,
        }
    }
}
