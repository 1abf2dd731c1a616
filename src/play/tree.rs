//! Monte Carlo tree search, with random games at its leaves.

use super::{Scores, evaluation::Evaluation};
use crate::engine::{Action, Chance, Fault, Lookahead, Setup};
use crate::{rules::BoardId, variant::Variant};

const EXPLORATION: f64 = 0.3;
/// What each ply leaves of a lead, so that a win is taken sooner and a loss put off.
const DISCOUNT: f64 = 0.99;

struct Node {
    setup: Setup,
    /// The board that is to move next, if it can.
    board: BoardId,
    side: usize,
    /// `None` until it is visited a second time.
    untried: Option<Vec<Action>>,
    children: Vec<(Action, usize)>,
    ended: Option<Scores>,
    visits: f64,
    /// For the side that chose it.
    total: f64,
}

pub struct Tree<'a> {
    variant: &'a Variant,
    evaluation: &'a Evaluation,
    lines: Box<dyn Lookahead + 'a>,
    /// The most plies of a random game.
    rollout: u32,
    nodes: Vec<Node>,
}

impl Node {
    fn new(setup: Setup, board: BoardId, ended: Option<Scores>) -> Self {
        Self { setup, board, side: 0, untried: None, children: Vec::new(), ended, visits: 0.0, total: 0.0 }
    }
}

impl<'a> Tree<'a> {
    pub fn new(
        variant: &'a Variant,
        evaluation: &'a Evaluation,
        rollout: u32,
        setup: Setup,
        board: BoardId,
    ) -> Self {
        Self {
            variant,
            evaluation,
            lines: variant.lookahead(),
            rollout,
            nodes: vec![Node::new(setup, board, None)],
        }
    }

    /// Each first action, with its visits and the sum of their scores.
    pub fn findings(&self) -> impl Iterator<Item = (&Action, f64, f64)> {
        self.nodes[0]
            .children
            .iter()
            .map(|(action, child)| (action, self.nodes[*child].visits, self.nodes[*child].total))
    }

    pub fn grow(&mut self, chance: &mut Chance) -> Result<(), Fault> {
        let mut path = vec![0];
        while let Some(child) = self.descend(path[path.len() - 1], chance)? {
            path.push(child);
            if self.nodes[child].visits == 0.0 {
                break;
            }
        }
        let leaf = path[path.len() - 1];
        let scores = self.nodes[leaf].ended.clone().map_or_else(|| self.roll_out(leaf, chance), Ok)?;
        self.nodes[0].visits += 1.0;
        let (mut weight, even) = (1.0, self.variant.fair_share());
        for pair in path.windows(2).rev() {
            let score = even + (scores[self.nodes[pair[0]].side] - even) * weight;
            self.nodes[pair[1]].visits += 1.0;
            self.nodes[pair[1]].total += score;
            weight *= DISCOUNT;
        }
        Ok(())
    }

    fn roll_out(&mut self, leaf: usize, chance: &mut Chance) -> Result<Scores, Fault> {
        let (end, plies) =
            self.variant
                .evaluator()
                .playout(&self.nodes[leaf].setup, self.rollout, &mut |count| chance.below(count))?;
        let ended = if plies < self.rollout { self.variant.scores(&end)? } else { None };
        let even = self.variant.fair_share();
        // A random game that ends proves less than a position that has.
        if let Some(scores) = ended {
            return Ok(scores.into_iter().map(|score| even + (score - even) * 0.9).collect());
        }
        self.lines.enter(&end);
        let scores = self.evaluation.scores(self.variant, &mut *self.lines);
        self.lines.back();
        scores
    }

    /// A new child while there is an action to try, and then the most promising one.
    fn descend(&mut self, id: usize, chance: &mut Chance) -> Result<Option<usize>, Fault> {
        let (variant, next) = (self.variant, self.nodes.len());
        let node = &mut self.nodes[id];
        if node.ended.is_some() {
            return Ok(None);
        }
        if node.untried.is_none() {
            let actions = variant.actions_from(&node.setup, node.board)?;
            node.side = variant
                .side_at(&node.setup, actions.first().map_or(BoardId::FIRST, |action| action.board))?;
            node.untried = Some(actions);
        }
        let untried = node.untried.get_or_insert_default();
        if !untried.is_empty() {
            let action = untried.swap_remove(chance.below(untried.len()));
            let setup = variant.evaluator().play(&node.setup, &action)?.setup;
            let (board, ended) = (action.board + 1, variant.scores(&setup)?);
            // Nobody would pass over a win, so this position is as good as won.
            node.ended = ended.clone().filter(|scores| id > 0 && scores[node.side] == 1.0);
            node.children.push((action, next));
            self.nodes.push(Node::new(setup, board, ended));
            return Ok(Some(next));
        }
        let (node, nodes) = (&self.nodes[id], &self.nodes);
        let promise = |&child: &usize| {
            let Node { total, visits, .. } = nodes[child];
            total / visits + EXPLORATION * (node.visits.ln() / visits).sqrt()
        };
        Ok(node
            .children
            .iter()
            .map(|&(_, child)| child)
            .max_by(|one, other| promise(one).total_cmp(&promise(other))))
    }
}
