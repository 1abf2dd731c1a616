//! Goals that compare two sets of rules, or a position with its mirror image.

use std::{collections::BTreeMap, rc::Rc};

use super::encoder::{Encoder, Nature, Scope, Side, Value};
use super::goal::{Case, Stage, views};
use super::{Query, circuit::Bit, correspondence::Correspondence, legal::Move, sets::Members, state::State};
use crate::rules::{DefinitionId, Expr, FIRST_FREE_SLOT, FamilyId, PlayerId, Ruled, Type, Verdict};
use crate::variant::scores;

/// A recursive definition with more parameters than this is not compared by itself.
const MOST_PARAMETERS: usize = 2;

impl Correspondence<'_> {
    /// The recursive conditions about players that both sides have under one name.
    pub fn namesakes(&self) -> Vec<[DefinitionId; 2]> {
        let [first, second] = self.sides.map(|rules| {
            rules.definitions.iter_enumerated().filter(|(_, it)| {
                let is_about_players = it.parameters.iter().all(|&of| of == Type::Player);
                it.is_recursive
                    && it.result == Type::Truth
                    && is_about_players
                    && it.parameters.len() <= MOST_PARAMETERS
            })
        });
        let pairs = first.flat_map(|left| second.clone().map(move |right| (left, right)));
        let pairs = pairs.filter(|(left, right)| {
            (&left.1.name, &left.1.parameters) == (&right.1.name, &right.1.parameters)
        });
        pairs.map(|(left, right)| [left.0, right.0]).collect()
    }
}

impl Encoder<'_> {
    fn do_the_same(&self, pair: &Correspondence, left: &Move, right: &Move) -> Bit {
        // Which player begins a new move number is no matter of symmetry.
        let numbers = if pair.mirror.is_some() {
            Bit::TRUE
        } else {
            self.same_move_numbers(&left.successor, &right.successor)
        };
        let boards = self.same_state(&pair.image(&self.circuit, &left.successor), &right.successor);
        self.circuit.all([boards, numbers, self.circuit.same(left.ends_turn, right.ends_turn)])
    }
}

impl<'r> Stage<'r> {
    pub fn difference(&self, query: Query, case: Case) -> Bit {
        let (encoder, circuit, left) = (&self.encoder, &self.encoder.circuit, &self.scope);
        let pair = encoder.correspondence.expect("a comparison has a correspondence");
        let image = Rc::new(pair.image(circuit, &left.state));
        let right = &Scope::new(Side { index: 1, rules: pair.sides[1] }, &image, pair.player(left.mover), 0);
        let premise = match query {
            Query::Disagreement(definitions) => return self.disagreement(definitions, pair, right),
            Query::Asymmetry(index) => {
                let Ruled { rule, it: claim } = &left.side.rules.invariants[index];
                let given = circuit.any(views(left).map(|view| self.holds(&claim.given, *rule, None, &view)));
                circuit.and(given, encoder.equals(&encoder.occurrences, 1))
            }
            _ => Bit::TRUE,
        };
        let (scopes, valid) = ([left, right], [left, right].map(|scope| self.is_valid(scope)));
        let differs = match (case, query) {
            (Case::Validity, Query::Asymmetry(_)) => return circuit.all([premise, valid[0], !valid[1]]),
            (Case::Validity, _) => {
                let counts = matches!(query, Query::Difference { counts_validity: true });
                return circuit.and(counts.into(), !circuit.same(valid[0], valid[1]));
            }
            (Case::Move(side, family), _) => self.has_no_counterpart(side, family, pair, scopes),
            (Case::Check, _) => circuit.any(left.side.rules.players.indices().map(|player| {
                !circuit.same(self.is_in_check(player, left), self.is_in_check(pair.player(player), right))
            })),
            (Case::Acting, _) => !self
                .acting(left)
                .map(circuit, |player| pair.player(player))
                .same(circuit, &self.acting(right)),
            _ => self.results_differ(pair, scopes),
        };
        circuit.all([premise, valid[0], valid[1], differs])
    }

    /// In any position, valid or not, and whatever the two sides' move numbers are.
    fn disagreement(&self, definitions: [DefinitionId; 2], pair: &Correspondence, right: &Scope<'r>) -> Bit {
        let (encoder, rules, mut image) = (&self.encoder, right.side.rules, State::clone(&right.state));
        image
            .tables
            .iter_mut()
            .for_each(|table| Rc::make_mut(table).move_number = encoder.any_move_number(rules));
        let (right, players) = (right.on(&Rc::new(image)), rules.players.len());
        let places = rules.definitions[definitions[1]].parameters.len() as u32;
        encoder.circuit.any((0..players.pow(places + 1)).map(|combination| {
            let ask = |side: usize, scope: &Scope<'r>, seat: &dyn Fn(PlayerId) -> PlayerId| {
                let player = |place| seat(PlayerId::new(combination / players.pow(place) % players));
                let definition = &scope.side.rules.definitions[definitions[side]];
                let bind = |scope: Scope<'r>, place| {
                    scope.with(FIRST_FREE_SLOT + place as usize, Value::Player(Members::only(player(place))))
                };
                encoder.truth(
                    &definition.body,
                    &(0..places).fold(scope.fresh(player(places), definition.rule), bind),
                )
            };
            !encoder
                .circuit
                .same(ask(0, &self.scope, &|player| player), ask(1, &right, &|player| pair.player(player)))
        }))
    }

    /// Who picks the next action: the first whom a rule names, or else the mover.
    fn acting(&self, scope: &Scope<'r>) -> Members<PlayerId> {
        let privileges = scope.side.rules.privileges.iter().filter(|privilege| privilege.it.sees.is_none());
        privileges.rev().fold(Members::only(scope.mover), |others, Ruled { rule, it }| {
            let acts = self.holds(&it.condition, *rule, None, scope);
            Members::select(&self.encoder.circuit, acts, &Members::only(it.player), &others)
        })
    }

    fn is_in_check(&self, player: PlayerId, scope: &Scope<'r>) -> Bit {
        scope
            .side
            .rules
            .checks
            .get(player)
            .map_or(Bit::FALSE, |check| self.holds(&check.it, check.rule, None, scope))
    }

    /// A legal move of one side that the other does not have, as often and with the same outcome; or a rule that
    /// goes wrong on one side only.
    fn has_no_counterpart(
        &self,
        side: usize,
        family: FamilyId,
        pair: &'r Correspondence<'r>,
        scopes: [&Scope<'r>; 2],
    ) -> Bit {
        let (encoder, circuit) = (&self.encoder, &self.encoder.circuit);
        let (chosen, selection) = self.any_move(family, scopes[side]);
        let counterparts = pair.counterparts(side, family);
        let (image, [own, other]) =
            (encoder.image(&selection, pair), [side, 1 - side].map(|side| scopes[side].clone()));
        let (subject, rival_scope, rival_selection) = (Rc::clone(&chosen), other.clone(), Rc::clone(&image));
        let is_match = move |this: &Encoder<'r>, id: FamilyId| {
            let rival = this.make(id, &rival_selection, &rival_scope);
            let [left, right] = if side == 0 { [&subject, &rival] } else { [&rival, &subject] };
            rival.course.and(this, || {
                this.circuit.and(this.is_legal(&rival, &rival_scope), this.do_the_same(pair, left, right))
            })
        };
        // Mostly each family answers to the one in its own place. Where it does not, a move must be one of a kind.
        let is_in_place = if counterparts.contains(&family) { is_match(encoder, family) } else { Bit::FALSE };
        let is_legal = chosen.course.and(encoder, || encoder.is_legal(&chosen, &own));
        let (faults, goes_on) = (chosen.course.faults, !encoder.decided(&own));
        let faults_in_place =
            counterparts.contains(&family).then(|| encoder.make(family, &image, &other).course.faults);
        let is_unmatched = circuit.and(is_legal, !is_in_place);
        let faults_alone = circuit.all([faults, goes_on, !faults_in_place.unwrap_or(Bit::FALSE)]);
        let is_doubtful = chosen.course.is_doubtful(encoder);
        let elsewhere = move |this: &Encoder<'r>| {
            let circuit = &this.circuit;
            let is_alone = |families: Vec<FamilyId>, selection, scope| {
                let moves = families.into_iter().map(|id| this.make(id, selection, scope));
                circuit.at_most_one(moves.map(|it| it.course.and(this, || this.is_legal(&it, scope))))
            };
            let siblings =
                counterparts.first().map_or(Vec::new(), |&rival| pair.counterparts(1 - side, rival));
            let is_matched = circuit.all([
                circuit.any(counterparts.iter().map(|&id| is_match(this, id))),
                is_alone(counterparts.clone(), &image, &other),
                is_alone(siblings, &selection, &own),
            ]);
            let faults_too =
                circuit.any(counterparts.iter().map(|&id| this.make(id, &image, &other).course.faults));
            circuit.or(circuit.and(is_unmatched, !is_matched), circuit.and(faults_alone, !faults_too))
        };
        circuit.or(
            is_doubtful,
            circuit.and(circuit.or(is_unmatched, faults_alone), encoder.deferred(Nature::Heavy, elsewhere)),
        )
    }

    /// The other cases see to it that both have a move or neither has.
    fn results_differ(&self, pair: &Correspondence, scopes: [&Scope<'r>; 2]) -> Bit {
        let (circuit, is_stuck) = (&self.encoder.circuit, !self.has_move(scopes[0]));
        let mut results: BTreeMap<_, [Bit; 2]> = BTreeMap::new();
        for (side, scope) in scopes.into_iter().enumerate() {
            let (rules, mut goes_on) = (scope.side.rules, Bit::TRUE);
            let stages =
                [(&rules.endings, Bit::TRUE), (&rules.no_move_endings, is_stuck), (&rules.claims, Bit::TRUE)];
            for (stage, (endings, is_due)) in stages.into_iter().enumerate() {
                for Ruled { rule, it: ending } in endings {
                    let ends =
                        circuit.all([goes_on, is_due, self.holds(&ending.condition, *rule, None, scope)]);
                    goes_on = circuit.and(goes_on, !ends);
                    for (verdict, is_it) in self.verdicts(&ending.verdict, &scope.fresh(scope.mover, *rule)) {
                        let score =
                            |board| match (scores(rules, board, verdict), side == 0 && pair.mirror.is_some())
                            {
                                (score, true) => score.rsplit('-').collect::<Vec<_>>().join("-"),
                                (score, false) => score,
                            };
                        // Among several boards, the stage at which one ends says whether its result is the game's.
                        let label = (
                            (rules.boards.len() > 1).then_some(stage),
                            Vec::from_iter(rules.boards.indices().map(score)),
                        );
                        let result = &mut results.entry(label).or_insert([Bit::FALSE; 2])[side];
                        *result = circuit.or(*result, circuit.and(ends, is_it));
                    }
                }
            }
        }
        // Where two endings hold at once the first counts, and that is a matter of their order.
        let endings = scopes[0].side.rules.endings.iter().filter(|_| pair.mirror.is_some());
        let is_clear = circuit.at_most_one(
            endings.map(|ending| self.holds(&ending.it.condition, ending.rule, None, scopes[0])),
        );
        circuit
            .and(is_clear, circuit.any(results.into_values().map(|[left, right]| !circuit.same(left, right))))
    }

    fn verdicts(&self, verdict: &'r Verdict<Expr>, scope: &Scope<'r>) -> Vec<(Verdict<PlayerId>, Bit)> {
        let (player, verdict): (_, fn(PlayerId) -> Verdict<PlayerId>) = match verdict {
            Verdict::Wins(player) => (player, Verdict::Wins),
            Verdict::Loses(player) => (player, Verdict::Loses),
            Verdict::Draw => return vec![(Verdict::Draw, Bit::TRUE)],
        };
        self.encoder.player(player, scope).iter().map(|(player, is_it)| (verdict(player), is_it)).collect()
    }
}
