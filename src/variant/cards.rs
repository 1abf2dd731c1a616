//! Cards, and what each player may see of them.

use serde::Serialize;

use super::{Variant, game::Game};
use crate::engine::{Fault, Question, Setup, on_board};
use crate::notation;
use crate::problem::{Error, Problem, wording};
use crate::rules::{BoardId, CardId, PlayerId, Visibility};

/// A card, as it is printed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Card {
    /// What positions and moves call it.
    pub name: String,
    /// The name for people.
    pub title: String,
    /// What it counts for in a built deck.
    pub cost: i32,
    /// What it does.
    pub sentence: String,
    /// The windows in which it is played.
    pub windows: Vec<String>,
    /// `None` if it acts once; otherwise for how many turns it stays in force, or 0 until something ends it.
    pub lasts: Option<u8>,
}

/// What one player, or an onlooker who sees all, knows of a position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct View {
    /// With `?` for each card that is hidden, and then without the seed.
    pub position: String,
    /// The legal moves; `None` where they would give another player's cards away.
    pub moves: Option<Vec<String>>,
    /// Every zone.
    pub piles: Vec<Pile>,
    /// The earliest is first.
    pub in_force: Vec<InForce>,
}

/// The cards in one zone, or in one player's part of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Pile {
    /// The zone's name.
    pub zone: String,
    /// Whose it is.
    pub owner: Option<String>,
    /// How many cards it has.
    pub size: usize,
    /// Their names, from the top; `None` if they are hidden.
    pub cards: Option<Vec<String>>,
}

/// A card or rule that is in force.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct InForce {
    /// Its name.
    pub name: String,
    /// The player who brought it into force.
    pub holder: String,
    /// How many turns are left, if it counts them.
    pub turns: Option<u8>,
}

impl Variant {
    /// Its cards, whether or not they are in a deck.
    pub fn cards(&self) -> Vec<Card> {
        self.model().cards.indices().filter_map(|card| self.card(card)).collect()
    }

    pub(crate) fn card(&self, id: CardId) -> Option<Card> {
        let (rules, card) = (self.model(), &self.model().cards[id]);
        let plays = rules.families.indices().filter(|&family| rules.card_played(family) == Some(id));
        let mut windows: Vec<_> =
            plays.filter_map(|family| Some(rules.classes[rules.families[family].class?].clone())).collect();
        windows.dedup();
        let sentence = rules.statements[card.rule].sentence.clone();
        Some(Card {
            name: card.name.clone(),
            title: card.title.clone(),
            cost: card.cost?,
            sentence,
            windows,
            lasts: card.lasts,
        })
    }

    /// The players to whom a rule gives the say, or the sight of a cell, on the first board.
    fn privileged(&self, setup: &Setup, sees: Option<usize>) -> Result<Vec<PlayerId>, Fault> {
        let mut players = Vec::new();
        for (index, privilege) in
            self.model().privileges.iter().enumerate().filter(|(_, privilege)| privilege.it.sees == sees)
        {
            players.extend(
                self.evaluator().answer(setup, Question::Privilege(index), 1)?.then_some(privilege.it.player),
            );
        }
        Ok(players)
    }

    /// Who picks the next action on the first board: the mover, unless a rule says that another acts.
    pub(crate) fn acting(&self, setup: &Setup) -> Result<PlayerId, Fault> {
        Ok(self.privileged(setup, None)?.first().copied().unwrap_or(setup.actor))
    }

    /// On each board.
    pub(crate) fn all_acting(&self, setup: &Setup) -> Result<Vec<PlayerId>, Fault> {
        setup.views().map(|(board, view)| crate::engine::on_board(board, self.acting(&view))).collect()
    }

    /// By cell of the first board. A player at another board is `None`.
    pub(crate) fn seen_cells(&self, setup: &Setup, viewer: Option<PlayerId>) -> Result<Vec<bool>, Fault> {
        let cells =
            self.model().zones.iter().flat_map(|zone| zone.cells.clone().map(move |cell| (zone, cell)));
        let is_seen = |(zone, cell): (&crate::rules::Zone, usize)| match (zone.visibility, viewer) {
            (Visibility::Open, _) => Ok(true),
            (_, None) => Ok(false),
            (Visibility::Private, Some(viewer))
                if zone.cells.len() > 1 && cell == zone.cells.start + viewer =>
            {
                Ok(true)
            }
            (_, Some(viewer)) => Ok(self.privileged(setup, Some(cell))?.contains(&viewer)),
        };
        cells.map(is_seen).collect()
    }

    pub(crate) fn seat_named(&self, name: &str) -> Result<(BoardId, PlayerId), Problem> {
        let rules = self.model();
        let seats: Vec<_> = rules.seats().map(|seat| (rules.seat_name(seat.0, seat.1), seat)).collect();
        seats.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, seat)| seat).ok_or_else(
            || {
                let help = wording::suggest_or_list(name, seats.iter().map(|(known, _)| known.as_str()));
                Problem::usage(format!("no player is called `{name}`"), help)
            },
        )
    }
}

impl Game {
    /// The position as the player of this name may see it; with `None`, all of it.
    pub fn view(&self, player: Option<&str>) -> Result<View, Error> {
        let (variant, rules) = (&self.variant, self.variant.model());
        let viewer = player.map(|name| variant.seat_named(name)).transpose()?;
        let (mut seen, mut piles, mut in_force, mut may_see_moves) =
            (Vec::new(), Vec::new(), Vec::new(), true);
        for (board, setup) in self.setup.views() {
            let cells = match viewer {
                Some((own, player)) => variant
                    .checked(on_board(board, variant.seen_cells(&setup, (own == board).then_some(player))))?,
                None => vec![true; rules.zone_cells()],
            };
            may_see_moves &=
                !cells.contains(&false) || viewer == Some((board, variant.checked(variant.acting(&setup))?));
            for (zone, (seat, cell)) in rules.zones.iter().flat_map(|zone| {
                rules.players.indices().zip(zone.cells.clone()).map(move |cell| (zone, cell))
            }) {
                let names = setup.zones[cell].iter().map(|&card| rules.cards[usize::from(card)].name.clone());
                piles.push(Pile {
                    zone: zone.name.clone(),
                    owner: (zone.cells.len() > 1).then(|| rules.seat_name(board, seat)),
                    size: names.len(),
                    cards: cells[cell].then(|| names.collect()),
                });
            }
            in_force.extend(setup.in_force.iter().map(|it| InForce {
                name: rules.cards[it.card].name.clone(),
                holder: rules.seat_name(board, it.holder),
                turns: (it.turns > 0).then_some(it.turns),
            }));
            seen.push(cells);
        }
        let position = match viewer {
            Some(_) => notation::position_seen(rules, &self.setup, &|board, cell| seen[board.index()][cell]),
            None => self.position(),
        };
        Ok(View { position, moves: may_see_moves.then(|| self.moves()).transpose()?, piles, in_force })
    }
}
