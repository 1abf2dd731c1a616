//! Builds expressions. Forms that say the same thing (`no`, `unless`, `!=`) become one here.

use super::Rule as R;
use super::tree::{Arithmetic, Comparison, Expression, Form, Operator, Quantifier, SetOperator};
use super::{clause::effects_in, node::Node};
use crate::problem::Span;

pub fn condition(node: &Node) -> Expression {
    let test = worded(node);
    if node.has(R::UNLESS) { negated(test, &node.span) } else { test }
}

/// The expression in a node, with the wording that follows it.
pub fn worded(node: &Node) -> Expression {
    let inner = expression(node.the(R::expression));
    let Some(wording) = node.find(R::wording) else { return inner };
    let after = |keyword| {
        let place = wording.children.iter().position(|child| child.rule == keyword)?;
        Some(super::phrase::phrase(&wording.children[place + 1].word().span))
    };
    let span = inner.span.clone();
    Expression { form: Form::Worded(Box::new(inner), [R::OTHERWISE, R::MEANING].map(after)), span }
}

pub fn arguments(node: &Node) -> Vec<Expression> {
    node.all(R::arguments).flat_map(|list| list.all(R::expression)).map(expression).collect()
}

pub fn expression(node: &Node) -> Expression {
    let inner = |index| expression(node.nth(R::expression, index));
    let boxed = |index| Box::new(inner(index));
    let form = match node.rule {
        R::value if node.has(R::expression) => return worded(node),
        R::value => return expression(&node.children[0]),
        R::negation => return negation(&node.children),
        R::member_of => return members(node),
        R::number => Form::Number(node.number().value),
        R::square => Form::Square(node.word().text),
        R::name | R::odd_value => Form::Name(node.word(), Vec::new()),
        R::call => Form::Name(node.the(R::name).word(), arguments(node)),
        R::list => Form::List(node.all(R::expression).map(expression).collect()),
        R::choice => Form::If(Box::new([inner(0), inner(1), inner(2)])),
        R::after => Form::After(Box::new(expression(node.the(R::name))), boxed(0)),
        R::elsewhere if node.has(R::ACROSS) => Form::Across(boxed(0)),
        R::elsewhere if node.has(R::THROUGHOUT) => Form::Throughout(boxed(0)),
        R::elsewhere => Form::Initially(boxed(0)),
        R::recall => Form::Recall(node.the(R::name).word(), boxed(0)),
        R::suppose => Form::Suppose(effects_in(node), boxed(0)),
        R::quantified => {
            let quantifier = match node.children[0].rule {
                R::ANY_WORD => Quantifier::Any,
                R::ALL => Quantifier::All,
                R::SUM => Quantifier::Sum,
                _ => Quantifier::Count,
            };
            Form::Quantified {
                quantifier,
                variable: node.the(R::name).word(),
                domain: boxed(0),
                body: boxed(1),
            }
        }
        _ => return chain(node),
    };
    Expression { form, span: node.span.clone() }
}

fn negated(operand: Expression, span: &Span) -> Expression {
    Expression { form: Form::Not(Box::new(operand)), span: span.clone() }
}

fn negation(nodes: &[Node]) -> Expression {
    let [prefix, .., last] = nodes else { return expression(&nodes[0]) };
    let operand = negation(&nodes[1..]);
    let span = prefix.span.through(&last.span);
    let some = |operand| Expression { form: Form::Some(Box::new(operand)), span: span.clone() };
    match prefix.rule {
        R::NOT => negated(operand, &span),
        R::SOME => some(operand),
        _ => negated(some(operand), &span),
    }
}

fn members(node: &Node) -> Expression {
    node.all(R::call).fold(expression(&node.children[0]), |owner, call| Expression {
        form: Form::Member(Box::new(owner), call.the(R::name).word(), arguments(call)),
        span: node.span.through(&call.span),
    })
}

/// Operands with operators of one rank between them, which group from the left.
fn chain(node: &Node) -> Expression {
    node.children[1..].chunks_exact(2).fold(expression(&node.children[0]), |left, pair| {
        let sign = pair[0].children.iter().find(|word| word.rule != R::NOT).unwrap_or(&pair[0]).rule;
        let operator = match sign {
            R::OR => Operator::Set(SetOperator::Or),
            R::AND => Operator::Set(SetOperator::And),
            R::EXCEPT => Operator::Set(SetOperator::Except),
            R::PLUS => Operator::Arithmetic(Arithmetic::Add),
            R::MINUS => Operator::Arithmetic(Arithmetic::Subtract),
            R::TIMES => Operator::Arithmetic(Arithmetic::Multiply),
            R::SAME | R::DIFFERENT => Operator::Compare(Comparison::Equal),
            R::LESS | R::AT_LEAST => Operator::Compare(Comparison::Less),
            R::MORE | R::AT_MOST => Operator::Compare(Comparison::More),
            R::IS | R::IN => Operator::Is,
            R::ATTACKS => Operator::Attacks,
            R::OF => Operator::Of,
            _ => Operator::At,
        };
        let span = node.span.through(&pair[1].span);
        let form = Form::Binary(operator, Box::new(left), Box::new(expression(&pair[1])));
        let joined = Expression { form, span: span.clone() };
        let is_opposite = pair[0].has(R::NOT) || matches!(sign, R::DIFFERENT | R::AT_LEAST | R::AT_MOST);
        if is_opposite { negated(joined, &span) } else { joined }
    })
}
