//! What the value of an expression can depend on, beside the position. The less that is, the more is shared.

use std::{collections::BTreeSet, rc::Rc};

use super::encoder::Encoder;
use crate::rules::{Expr, Part, Rules, Slot};

#[derive(Default)]
pub struct Dependence {
    pub variables: BTreeSet<Slot>,
    pub mover: bool,
}

impl Encoder<'_> {
    pub fn dependence(&self, rules: &Rules, expr: &Expr) -> Rc<Dependence> {
        self.memos.dependencies.get(expr, || {
            let (mut found, mut called) = (Dependence::default(), BTreeSet::new());
            let mut waiting = vec![(expr, true)];
            while let Some((expr, is_own)) = waiting.pop() {
                Part::Expr(expr).walk(|part| {
                    self.circuit.charge(1);
                    match part {
                        Part::Expr(Expr::Variable(slot)) if is_own => _ = found.variables.insert(*slot),
                        Part::Expr(Expr::Call(id, _)) if called.insert(*id) => {
                            waiting.push((&rules.definitions[*id].body, false));
                        }
                        // The last three ask other rules on the mover's behalf.
                        Part::Expr(
                            Expr::Mover | Expr::Immovable | Expr::Uncapturable | Expr::Suppose { .. },
                        ) => {
                            found.mover = true;
                        }
                        _ => {}
                    }
                    true
                });
            }
            Rc::new(found)
        })
    }
}
