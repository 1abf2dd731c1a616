//! Calls of definitions: inlined where they can be, and functions where they recur.

use super::size::Size;
use super::value::{Scope, Value};
use super::{Attempt, Compiler};
use crate::engine::compiled::code::{Cond, Nested, Num, Operand, Register, Set};
use crate::limit::Limit;
use crate::rules::{DefinitionId, Expr, PlayerId, RuleId, Type, parameter_slots};

pub enum Function {
    Recursive(Specialised),
    /// Code that is too large to be copied to wherever it is used.
    Ready(RuleId, Set),
}

/// A recursive definition, specialised on what is fixed in its arguments.
pub struct Specialised {
    definition: DefinitionId,
    mover: PlayerId,
    parameters: Vec<Value>,
    registers: Register,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Pinning {
    /// Code that is cheap to repeat may be copied, since the position stays the same.
    Costly,
    /// All that reads the position is worked out now, since the position will change.
    Changeable,
    /// Even constants go into registers, or there would be a function for every value.
    Everything,
}

impl Compiler<'_> {
    /// Works a value out once, into registers, and gives a value that reads them.
    pub(super) fn pin(
        &mut self,
        value: Value,
        pinning: Pinning,
        bindings: &mut Vec<(Register, Operand)>,
    ) -> Value {
        let mut bind = |this: &mut Self, operand| {
            let register = this.register();
            bindings.push((register, operand));
            register
        };
        let mut pin_set = |this: &mut Self, set| match (&set, pinning) {
            (Set::Constant(_) | Set::Square(_) | Set::Register(_), Pinning::Costly | Pinning::Changeable)
            | (Set::Plane(_) | Set::Outside(_) | Set::Both(..) | Set::OfMove(..), Pinning::Costly) => set,
            _ => Set::Register(bind(this, Operand::Set(set))),
        };
        match value {
            Value::Set(set) => Value::Set(pin_set(self, set)),
            Value::Pieces(terms) => {
                Value::Pieces(terms.into_iter().map(|(sorts, set)| (sorts, pin_set(self, set))).collect())
            }
            Value::Piece(sort, square) if pinning == Pinning::Everything => {
                Value::Piece(sort, bind(self, Operand::Set(Set::Square(square))))
            }
            Value::Cond(Cond::Constant(_)) | Value::Num(Num::Constant(_))
                if pinning != Pinning::Everything =>
            {
                value
            }
            Value::Cond(cond) => Value::Cond(Cond::Register(bind(self, Operand::Cond(cond)))),
            Value::Num(num) => Value::Num(Num::Register(bind(self, Operand::Num(num)))),
            fixed => fixed,
        }
    }

    pub(super) fn call(&mut self, id: DefinitionId, arguments: &[Expr], scope: &Scope) -> Attempt<Value> {
        let definition = &self.rules.definitions[id];
        let values =
            arguments.iter().map(|argument| self.value(argument, scope)).collect::<Attempt<Vec<_>>>()?;
        // The checker sees to it that every cycle passes through a definition of one of these types.
        if definition.is_recursive && matches!(definition.result, Type::Truth | Type::Number | Type::Squares)
        {
            return self.call_function(id, values, scope.mover);
        }
        let pinning = if definition.is_hypothetical { Pinning::Changeable } else { Pinning::Costly };
        let mut bindings = Vec::new();
        let parameters = values.into_iter().map(|value| self.pin(value, pinning, &mut bindings)).collect();
        let value = self.body(id, scope.mover, parameters)?;
        if let Value::Pieces(terms) = &value {
            self.afford(bindings.size() * terms.len(), scope.rule)?;
        }
        Ok(value.after_binding(&bindings))
    }

    fn body(&mut self, id: DefinitionId, mover: PlayerId, parameters: Vec<Value>) -> Attempt<Value> {
        let definition = &self.rules.definitions[id];
        let slots = parameters.into_iter().zip(parameter_slots());
        self.value(
            &definition.body,
            &slots.fold(Scope::new(mover, definition.rule), |scope, (value, slot)| scope.with(slot, value)),
        )
    }

    fn call_function(&mut self, id: DefinitionId, values: Vec<Value>, mover: PlayerId) -> Attempt<Value> {
        const MOST_FUNCTIONS: usize = 5000;
        let (mut arguments, mut moves) = (Vec::new(), Vec::new());
        let wanted = self.routine(|this| {
            let pass = |value| match value {
                Value::Move(given) => {
                    let register = this.register();
                    moves.push((register, given));
                    Value::Move(register)
                }
                other => this.pin(other, Pinning::Everything, &mut arguments),
            };
            let parameters = values.into_iter().map(pass).collect();
            Specialised { definition: id, mover, parameters, registers: this.next_register }
        });
        let is_wanted = |known: &Function| {
            matches!(known, Function::Recursive(known)
                if (known.definition, known.mover, &known.parameters) == (id, mover, &wanted.parameters))
        };
        let function = self.functions.iter().position(is_wanted).unwrap_or(self.functions.len());
        if function >= MOST_FUNCTIONS {
            return self.too_large(
                self.rules.definitions[id].rule,
                &Limit::new(MOST_FUNCTIONS, "ways")
                    .passed_uncounted("definitions that use themselves are called in"),
            );
        }
        if function == self.functions.len() {
            self.functions.push(Function::Recursive(wanted));
        }
        Ok(match self.rules.definitions[id].result {
            Type::Truth => Value::Cond(Cond::Nested(Box::new(Nested::Call { function, arguments, moves }))),
            Type::Number => Value::Num(Num::Nested(Box::new(Nested::Call { function, arguments, moves }))),
            _ => Value::Set(Set::Nested(Box::new(Nested::Call { function, arguments, moves }))),
        })
    }

    /// `set` must have been compiled as a routine of its own.
    pub(super) fn as_call(&mut self, set: Set, rule: RuleId) -> Set {
        let function = self.functions.len();
        self.functions.push(Function::Ready(rule, set));
        Set::Nested(Box::new(Nested::Call { function, arguments: Vec::new(), moves: Vec::new() }))
    }

    /// Compiling one body may call for further functions, which join the end of the list.
    pub(super) fn function_bodies(&mut self) -> Attempt<Vec<(RuleId, Operand)>> {
        let mut bodies = Vec::new();
        while let Some(function) = self.functions.get(bodies.len()) {
            let &Specialised { definition, mover, ref parameters, registers } = match function {
                Function::Recursive(specialised) => specialised,
                Function::Ready(rule, set) => {
                    bodies.push((*rule, Operand::Set(set.clone())));
                    continue;
                }
            };
            let parameters = parameters.clone();
            self.next_register = registers;
            let body = match self.body(definition, mover, parameters)? {
                Value::Cond(cond) => Operand::Cond(cond),
                Value::Num(num) => Operand::Num(num),
                set => Operand::Set(set.set()),
            };
            bodies.push((self.rules.definitions[definition].rule, body));
        }
        Ok(bodies)
    }
}
