//! What a legal move does, and what it leaves behind.

use super::{Explanation, Sketch, fact};
use crate::board::{Bits, SquareSet};
use crate::engine::fact::{Fact, Quantity, Term};
use crate::engine::{Action, Piece, Question};
use crate::problem::{Error, wording};
use crate::text::capitalised;
use crate::variant::{Game, TraceStep};
use crate::words::{Words, sentence};

/// Of the things that a move does, in the first sentence.
const MOST_DEEDS: usize = 3;

impl Game {
    pub(super) fn explain_legal(&self, text: &str, allowed: &[Action]) -> Result<Explanation, Error> {
        let (rules, action) = (self.variant.model(), allowed.iter().fold(&allowed[0], Ord::min));
        let (words, judgement) = (Words::new(rules, action.board), self.judge_action(action)?);
        let (name, typed) = (words.action(action), capitalised(&self.typed_name(text)));
        let verdict = match rules.families[action.family].kind {
            _ if allowed.len() == 1 => format!("{} is legal.", capitalised(&name)),
            Some(_) => {
                format!("{typed} is legal as {}. What follows is about {name}.", words.actions(allowed, "or"))
            }
            None => format!("{typed} is legal in {} ways. What follows is about {name}.", allowed.len()),
        };
        let mut after = self.clone();
        after.make(action)?;
        let mut sketch = Sketch::of(rules, action.board, &Fact::NONE);
        sketch.add_move(rules, action, true);
        let own = judgement.rule.as_ref().map_or("", |rule| &rule.name);
        let deeds = judgement.deeds.iter().take_while(|deed| deed.rule == own).take(MOST_DEEDS);
        let cause = match wording::list(&deeds.map(|deed| &deed.text).collect::<Vec<_>>(), "and") {
            deeds if deeds.is_empty() => self.what_comes_next(action, &after)?,
            deeds => deeds,
        };
        Ok(Explanation {
            legal: Some(judgement.legal),
            verdict,
            cause: sentence(&cause),
            facts: [
                judgement.deeds,
                self.bystanders(action, &after),
                self.other_changes(action, &after, own),
                after.aftermath(action, &mut sketch)?,
            ]
            .concat(),
            sketch,
            rule: judgement.rule,
            steps: judgement.trace,
            ..Explanation::default()
        })
    }

    /// For an action that does nothing to a piece.
    fn what_comes_next(&self, action: &Action, after: &Game) -> Result<String, Error> {
        let (variant, rules) = (&self.variant, self.variant.model());
        let (words, setup) = (Words::new(rules, action.board), after.setup.seen_from(action.board));
        let lasting = rules.card_played(action.family).filter(|&card| rules.cards[card].lasts.is_some());
        let effect = match lasting.and_then(|card| setup.in_force.iter().find(|it| it.card == card)) {
            Some(enacted) if enacted.turns > 0 => {
                format!("it comes into force for {}, and ", crate::text::counted(enacted.turns, "turn"))
            }
            Some(_) => "it comes into force, and ".to_owned(),
            None => String::new(),
        };
        let acting = words.player(variant.checked(variant.acting(&setup))?);
        Ok(match after.awaited(action.board)? {
            _ if after.actions()?.is_empty() => format!("{effect}it ends the game"),
            // What the next player could do would tell of their hand.
            Some(_) if !after.begins_turn => {
                format!("{effect}{}'s turn goes on, with {acting} to act", words.player(setup.actor))
            }
            _ => format!("{effect}{acting} is then to move"),
        })
    }

    /// New marks and tags, and what happens to the players' own counters.
    fn other_changes(&self, action: &Action, after: &Game, rule: &str) -> Vec<TraceStep> {
        let (rules, words) = (self.variant.model(), Words::new(self.variant.model(), action.board));
        let (was, now) = (self.setup.board(action.board), after.setup.board(action.board));
        let mut facts = Vec::new();
        for mark in rules.marks.indices().filter(|&mark| !rules.marks[mark].fleeting) {
            let lies = |square| Fact::Lies {
                squares: SquareSet::single(square),
                region: Term::Mark(mark),
                holds: true,
            };
            facts.extend((now.marks[mark] & !was.marks[mark]).squares().take(MOST_DEEDS).map(lies));
        }
        // A tag that has only gone along with its piece is no news.
        for tag in rules.tags.indices().filter(|&tag| now.tagged(tag).count() > was.tagged(tag).count()) {
            let bearers =
                now.pieces().filter(|&(_, square, piece)| piece.has(tag) && !was.tagged(tag).has(square));
            let fits = |(_, square, piece): (_, _, &Piece)| Fact::Fits {
                piece: (piece.sort(), square),
                description: Term::Tag(tag),
                holds: true,
            };
            facts.extend(bearers.take(MOST_DEEDS).map(fits));
        }
        for (id, counter) in rules.counters.iter_enumerated().filter(|(_, counter)| counter.cells.len() > 1) {
            let changed = rules
                .players
                .indices()
                .zip(counter.cells.clone())
                .filter(|&(_, cell)| was.counters[cell] != now.counters[cell]);
            facts.extend(changed.map(|(player, cell)| {
                Fact::Amount(Quantity::Counter(id, Some(player)), now.counters[cell], None)
            }));
        }
        facts.iter().map(|change| fact(rule, format!("after it, {}", words.tell(change)))).collect()
    }

    /// The stack-mates of captives.
    fn bystanders(&self, action: &Action, after: &Game) -> Vec<TraceStep> {
        let (rules, family) = (self.variant.model(), &self.variant.model().families[action.family]);
        let is_bystander = |&(layer, square, piece): &_| {
            action.captured.has(square)
                && family.kind.is_some_and(|kind| rules.kinds[kind].layer != layer)
                && after.setup.board(action.board).at(layer, square) == Some(piece)
        };
        let stays = |(_, square, piece): (_, _, &Piece)| {
            let text = format!(
                "{} stays, since a move captures only in its own layer",
                rules.piece_name(piece.sort(), square)
            );
            fact(&rules.statements[family.paths[0].rule].name, text)
        };
        self.setup.board(action.board).pieces().filter(is_bystander).map(stays).collect()
    }

    /// Of the game after a move: checks, attacks that are none, and its end.
    fn aftermath(&self, action: &Action, sketch: &mut Sketch) -> Result<Vec<TraceStep>, Error> {
        let (rules, setup, mut facts) =
            (self.variant.model(), self.setup.seen_from(action.board), Vec::new());
        for (player, check) in rules.checks.iter_enumerated() {
            let reason = self.variant.plain_evaluator().reason(&setup, Question::Check(player), 1);
            if reason.has_attack() || matches!(reason, Fact::Check { holds: true, .. }) {
                sketch.add(rules, &reason);
                let told = Words::new(rules, action.board).tell(&reason);
                facts.push(fact(
                    &rules.statements[reason.barring_rule().unwrap_or(check.rule)].name,
                    format!("after it, {told}"),
                ));
            }
        }
        facts.extend(self.outcome()?.map(|outcome| fact(&outcome.rule.name, outcome.headline)));
        Ok(facts)
    }
}
