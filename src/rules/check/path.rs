//! Paths. A named path is written out where it is used, so it speaks of the moving piece's layer.

use super::names::{Meaning, Scope};
use super::types::Typed;
use super::{Checker, builtin};
use crate::limit::Limit;
use crate::rules::expr::{DESTINATION, Expr, Heading, ORIGIN, PIECE, Path, Type, Veer};
use crate::syntax::tree::{self, Body};
use crate::{problem::Code, rules::model::Role};

const DEEPEST_PATHS: usize = 16;

impl<'a> Checker<'a> {
    pub(super) fn whole_path(&mut self, scope: &Scope, path: &tree::Path) -> Option<Path> {
        let path = self.path(&self.on_the_way(scope), path)?;
        self.keeps_heading(&path, false);
        Some(path)
    }

    fn on_the_way(&self, scope: &Scope) -> Scope {
        let piece = Typed::new(Expr::Variable(PIECE), Type::Piece);
        self.with_builtin(&scope.with_slot("origin", ORIGIN, Type::Squares), "piece", piece)
    }

    fn veer(&mut self, turning: Option<&tree::Turning>) -> Option<Veer> {
        let Some(tree::Turning { degrees, left, right }) = turning else { return Some(Veer(vec![0])) };
        let notch = self.rules.board.tiling.notch();
        if !(1..=180).contains(&degrees.value) || degrees.value % notch != 0 {
            let message = format!("on this board a piece cannot turn by {} degrees", degrees.value);
            let help = format!("write a multiple of {notch}, up to 180");
            return self.fail(Code::BadValue, &degrees.span, message, help);
        }
        let ways = [(*left, -1), (*right && !(*left && degrees.value == 180), 1)];
        Some(Veer(ways.iter().filter(|way| way.0).map(|way| way.1 * degrees.value / notch).collect()))
    }

    fn change_on_the_way(&mut self, scope: &Scope, name: &tree::Reference) -> Option<Path> {
        match self.resolve(scope, name)? {
            Meaning::Value(Typed { expr: Expr::Kind(kind), .. })
                if scope.layers.contains(&self.rules.kinds[kind].layer) =>
            {
                Some(Path::Become(kind))
            }
            _ => {
                let message = format!("the piece that moves cannot become `{}`", name.name);
                self.fail(Code::Type, &name.span, message, "name a kind of piece of its own layer")
            }
        }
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
            tree::Path::Step { slides, directions, turning, through, span } => {
                let heading = match directions {
                    Some(directions) => self.typed(scope, directions, Type::Directions).map(Heading::Among),
                    None => self.veer(turning.as_ref()).map(|veer| Heading::Onward(veer, span.clone())),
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
            tree::Path::Imprison(span) => {
                if scope.layers.iter().all(|&layer| self.rules.tower_height(layer).is_none()) {
                    let layer = scope.layers.first().map_or("LAYER", |&layer| &self.rules.layers[layer]);
                    let help = format!("add a line such as: towers of {layer} up to 24");
                    return self.fail(Code::Missing, span, "only a tower can hold a prisoner", help);
                }
                Path::Imprison
            }
            tree::Path::Become(kind) => self.change_on_the_way(scope, kind)?,
            tree::Path::Repeat { body, rounds, span } => {
                Path::Repeat { body: Box::new(self.path(scope, body)?), rounds: *rounds, span: span.clone() }
            }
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

        let mut inner = self.on_the_way(&self.scope(self.merged.entries[entry].file, scope.rule));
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
                let scope = self.on_the_way(&self.scope_of(entry));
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
            Path::Step { heading: Heading::Onward(_, span), .. } if !has_heading => {
                let help = "take a step in some direction first";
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
            Path::Repeat { body, rounds, .. } => {
                self.keeps_heading(body, has_heading) && (has_heading || !rounds.may_be_none)
            }
            _ => has_heading,
        }
    }
}
