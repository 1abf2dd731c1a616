//! Pieces that play brings where they can never move again.

use super::reach::{Finding, Reach};
use super::{Critic, Warning, grounds, sightings::Sightings};
use crate::board::{Bits, Square, SquareSet};
use crate::engine::{Piece, Setup};
use crate::rules::{BoardId, Flaw, KindId, Sort};
use crate::solver::Query;
use crate::text::{capitalised, counted};
use crate::words::Words;
use crate::{problem::wording, variant::Variant};

/// A piece is suspect once it has stood on a square for so many turns, with no move. Without a proof it takes more.
const FEW_TURNS: u32 = 12;
const MANY_TURNS: u32 = 40;
/// If the suspect squares are not all proved at once, so many are tried by themselves.
const MOST_TRIED_ALONE: usize = 3;

/// Whether it has a way to move from there, alone on the board or with one enemy or friend anywhere.
fn has_room(variant: &Variant, sort: Sort, square: Square) -> bool {
    let rules = variant.model();
    let (layer, others) = (rules.layer_of(sort), rules.prey_sorts(sort, rules.owner_of(sort)));
    let neighbours =
        rules.board.squares.squares().flat_map(|at| {
            others.squares().take(1).chain([sort.index() as u16]).map(move |other| (at, other))
        });
    [None].into_iter().chain(neighbours.map(Some)).any(|neighbour| {
        let mut setup = Setup::of_boards(vec![Setup::empty(rules); rules.boards.len()]);
        setup.actor = rules.owner_of(sort);
        neighbour
            .into_iter()
            .for_each(|(at, other)| *setup.cell(layer, at) = Some(Piece::new(Sort::new(other.into()))));
        *setup.cell(layer, square) = Some(Piece::new(sort));
        !variant.plain_evaluator().ways(&setup, SquareSet::single(square)).is_ok_and(|ways| {
            ways.iter().all(|way| {
                rules.families[way.it.family].kind != Some(rules.kind_of(sort))
                    || rules.families[way.it.family].is_drop
            })
        })
    })
}

impl Critic<'_> {
    pub(super) fn stranded_pieces(&mut self, sightings: &Sightings, reach: &mut Reach) {
        let rules = self.rules();
        for kind in rules
            .kinds
            .indices()
            .filter(|&kind| !self.is_intended(Flaw::StrandedPiece, &[&rules.kinds[kind].name]))
            .collect::<Vec<_>>()
        {
            // What is never seen to move at all is a stone or a wall; or else its ways are never legal.
            let sorts =
                rules.sorts().filter(|&sort| rules.kind_of(sort) == kind && sightings.left[sort].any());
            let has_way = rules.families.iter().any(|family| family.kind == Some(kind) && !family.is_drop);
            let found: Vec<_> = sorts
                .filter(|_| has_way)
                .filter_map(|sort| Some((sort, self.dead_ends(sort, sightings, reach)?)))
                .collect();
            self.stranded(kind, &found, sightings, reach.variant);
        }
    }

    /// Where a sort is stranded, and the evidence if that is a proof.
    fn dead_ends(
        &self,
        sort: Sort,
        sightings: &Sightings,
        reach: &mut Reach,
    ) -> Option<(SquareSet, Option<String>)> {
        let (rules, turns) =
            (self.rules(), |square: Square| sightings.stays[sort][usize::from(square)].turns);
        let mut suspects: Vec<_> = (rules.board.squares & !sightings.left[sort])
            .squares()
            .filter(|&square| turns(square) >= FEW_TURNS)
            .collect();
        suspects.sort_by_key(|&square| std::cmp::Reverse(turns(square)));
        let shut_in: SquareSet = suspects
            .iter()
            .copied()
            .filter(|&square| !self.is_stopped() && !has_room(self.variant, sort, square))
            .collect();
        let all: SquareSet = suspects.iter().copied().collect();
        let alone = suspects.iter().take(MOST_TRIED_ALONE).map(|&square| SquareSet::single(square));
        let mut tried = Vec::new();
        for squares in [all, shut_in].into_iter().chain(alone).filter(|squares| squares.any()) {
            if tried.contains(&squares) {
                continue;
            }
            tried.push(squares);
            match reach.settle(Query::Frees(sort, squares)) {
                Finding::Impossible(constraints) => {
                    return Some((squares, Some(grounds::proof(rules, &constraints))));
                }
                Finding::Conceivable => {}
                _ => {
                    return (shut_in.squares().map(turns).sum::<u32>() >= MANY_TURNS
                        && rules.cards.is_empty())
                    .then_some((shut_in, None));
                }
            }
        }
        None
    }

    fn stranded(
        &mut self,
        kind: KindId,
        found: &[(Sort, (SquareSet, Option<String>))],
        sightings: &Sightings,
        variant: &Variant,
    ) {
        let rules = self.rules();
        let stays = found.iter().flat_map(|(sort, (squares, _))| {
            squares.squares().map(|square| (sightings.stays[*sort][usize::from(square)], *sort, square))
        });
        let earliest =
            stays.clone().filter_map(|(stay, sort, square)| Some((stay.earliest?, sort, square))).min();
        let Some(((plies, game), sort, square)) = earliest else { return };
        let Some(case) = sightings.games[game].rewound(variant, plies) else { return };
        let places = found.iter().map(|(sort, (squares, _))| {
            format!(
                "{} on {}",
                wording::indefinite(&rules.sort_name(*sort)),
                Words::new(rules, BoardId::FIRST).region(*squares, "or")
            )
        });
        let proof = found.iter().map(|(_, (_, proof))| proof.clone()).collect::<Option<Vec<_>>>();
        let (never, evidence) = match proof.clone() {
            Some(mut proofs) => {
                proofs.dedup();
                ("can never move again", proofs.join(" "))
            }
            None => {
                let turns = counted(stays.map(|(stay, ..)| stay.turns).sum::<u32>(), "turn");
                (
                    "was never seen to move again",
                    format!(
                        "In random games such pieces stood there for {turns} with no move, which is no proof."
                    ),
                )
            }
        };
        let message = format!(
            "{} {never}, and the game goes on.",
            capitalised(&wording::list(&places.collect::<Vec<_>>(), "or"))
        );
        let evidence = format!("{evidence} Below, it has happened to {}.", rules.piece_name(sort, square));
        let name = &rules.kinds[kind].name;
        let advice = format!(
            "Let it become another piece there, or leave the board, or give it a way on: \
             when {name} arrives if destination in … {{ piece becomes … }}"
        );
        let ways =
            rules.families.iter().filter(|family| family.kind == Some(kind)).flat_map(|family| &family.paths);
        let own_way = ways.map(|way| &rules.statements[way.rule].span).find(|span| rules.is_own(span));
        let mut own = rules.statements.iter().filter(|it| it.standing.is_some() && rules.is_own(&it.span));
        let own_mention = own.find(|it| it.meaning.split(' ').any(|word| word == name)).map(|it| &it.span);
        let span =
            own_way.or_else(|| self.variant.removal_that_names(name)).or(own_mention).unwrap_or(&rules.span);
        let warning = Warning {
            proved: proof.is_some(),
            ..Warning::new(Flaw::StrandedPiece, span, message, evidence, advice)
        };
        let at_fault = rules.statements.iter().filter(|it| it.span == *span).map(|it| it.name.as_str());
        self.warn(
            warning.shown_by(variant, &case),
            &Vec::from_iter([name.as_str()].into_iter().chain(at_fault)),
        );
    }
}

impl Variant {
    /// Where its own file removes or replaces a rule that spoke of this word.
    fn removal_that_names(&self, word: &str) -> Option<&crate::problem::Span> {
        use crate::syntax::tree::Item;
        let (own, ancestors) = self.trees().split_last()?;
        let labels = own.items.iter().flat_map(|item| match item {
            Item::Removal(_, labels) => &labels[..],
            Item::Declaration(it) if it.replaces => std::slice::from_ref(&it.label),
            _ => &[],
        });
        let names_it = |name: &str| {
            let mut items = ancestors.iter().flat_map(|file| &file.items);
            items.any(|item| matches!(item, Item::Declaration(it) if it.label.name == name && it.tokens.iter().any(|token| token == word)))
        };
        labels.into_iter().find(|label| names_it(&label.name)).map(|label| &label.span)
    }
}
