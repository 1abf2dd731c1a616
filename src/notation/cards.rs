//! The fields of a position that hold cards, and the deal.

use super::{bad, fields};
use crate::engine::{Enactment, Setup, plain};
use crate::limit::Limit;
use crate::problem::{Code, Problem, Span, wording};
use crate::rules::{CardId, Edition, FIRST_EDITION, Held, Rules, ZoneId};

/// `is_seen` says of a cell whether its cards are to be named.
pub fn write_zone(rules: &Rules, setup: &Setup, zone: ZoneId, is_seen: &dyn Fn(usize) -> bool) -> String {
    let pile = |cell: usize| {
        let name =
            |&card: &Held| if is_seen(cell) { rules.cards[usize::from(card)].name.as_str() } else { "?" };
        fields::or_none(setup.zones[cell].iter().map(name).collect::<Vec<_>>().join(","))
    };
    rules.zones[zone].cells.clone().map(pile).collect::<Vec<_>>().join("+")
}

fn card(
    rules: &Rules,
    span: &Span,
    is_allowed: impl Fn(CardId) -> bool,
    what: &str,
) -> Result<CardId, Problem> {
    if let Some(card) = rules.card_named(span.text()).filter(|&card| is_allowed(card)) {
        return Ok(card);
    }
    let names =
        rules.cards.indices().filter(|&card| is_allowed(card)).map(|card| rules.cards[card].name.as_str());
    let help = match span.text() {
        "?" => "this is one player's view; give the whole position".to_owned(),
        typed => wording::suggest(typed, names, "`overrule check --rules` lists the cards"),
    };
    bad(span, format!("`{}` is no {what}", span.text()), help)
}

/// One list of cards for each of the zone's cells.
pub fn read_piles(rules: &Rules, zone: ZoneId, span: &Span) -> Result<Vec<Vec<Held>>, Problem> {
    let (piles, wanted): (Vec<_>, _) = (span.text().split('+').collect(), rules.zones[zone].cells.len());
    if piles.len() != wanted {
        let help = format!(
            "write one for each player with `+` between, and `-` for none: CARD,CARD{}",
            "+-".repeat(wanted - 1)
        );
        let message = format!("this needs {}, but has {}", crate::text::counted(wanted, "list"), piles.len());
        return bad(span, message, help);
    }
    let one = |name: Span| {
        card(rules, &name, |card| rules.cards[card].cost.is_some(), "card").map(|card| card.held())
    };
    piles.into_iter().map(|pile| fields::list(&span.part(pile)).into_iter().map(one).collect()).collect()
}

pub fn read_zone(rules: &Rules, setup: &mut Setup, zone: ZoneId, span: &Span) -> Result<(), Problem> {
    setup.zones.splice(rules.zones[zone].cells.clone(), read_piles(rules, zone, span)?);
    let cards: usize = setup.zones.iter().map(Vec::len).sum();
    if cards > rules.card_capacity() {
        let message =
            Limit::new(rules.card_capacity(), "cards").passed("with these, the position has", cards);
        return bad(span, message, format!("take some out: `{}` has no more cards than that", rules.name));
    }
    Ok(())
}

pub fn write_in_force(rules: &Rules, setup: &Setup) -> String {
    let one = |&Enactment { card, holder, turns }: &Enactment| {
        let turns = if turns == 0 { String::new() } else { format!(":{turns}") };
        format!("{}:{}{turns}", rules.cards[card].name, rules.players[holder].letter)
    };
    setup.in_force.iter().map(one).collect::<Vec<_>>().join(",")
}

pub fn read_in_force(rules: &Rules, setup: &mut Setup, span: &Span) -> Result<(), Problem> {
    for entry in fields::list(span) {
        let parts: Vec<_> = entry.text().split(':').map(|part| entry.part(part)).collect();
        let card =
            card(rules, &parts[0], |card| rules.cards[card].lasts.is_some(), "card or rule that lasts")?;
        let (name, whole) = (&rules.cards[card].name, rules.cards[card].lasts.unwrap_or(0));
        let turns = parts.get(2).map_or(Some(whole), |turns| {
            turns.text().parse().ok().filter(|turns| (1..=whole).contains(turns))
        });
        let Some(turns) = turns.filter(|_| matches!(parts.len(), 2 | 3)) else {
            let (letter, left) = (
                rules.players[0].letter,
                if whole == 0 {
                    String::new()
                } else {
                    format!(", and perhaps the turns left, 1 to {whole}")
                },
            );
            let help = format!("give its holder{left}: {name}:{letter}");
            let too_long = parts.get(2).filter(|_| whole > 0).and_then(|turns| {
                Limit::new(whole, "turns left").passed_in(&format!("`{name}` has"), turns.text())
            });
            return bad(
                &entry,
                too_long.unwrap_or_else(|| format!("this does not say how `{name}` is in force")),
                help,
            );
        };
        if setup.in_force.iter().any(|it| it.card == card) {
            return bad(&entry, format!("`{name}` is in force twice"), "keep one of the two");
        }
        setup.in_force.push(Enactment { card, holder: fields::player(rules, &parts[1])?, turns });
    }
    Ok(())
}

/// What a position says of the deal that it is to get.
#[derive(Default)]
pub struct Dealing<'a> {
    pub draws: Option<&'a Span>,
    pub edition: Option<&'a Span>,
    pub has_seed: bool,
}

fn read_edition(rules: &Rules, span: &Span) -> Result<Edition, Problem> {
    let newest = rules.newest_edition();
    match span.text().parse() {
        Ok(edition) if (FIRST_EDITION..=newest).contains(&edition) => Ok(edition),
        _ => {
            let message = format!("the deck of `{}` has no edition `{}`", rules.name, span.text());
            bad(
                span,
                message,
                format!("write a number from {FIRST_EDITION} to {newest}, which is the newest"),
            )
        }
    }
}

/// Shuffles the decks, brings the cards of `draws` to the top, and lets the game begin.
pub fn deal(
    rules: &Rules,
    mut setup: Setup,
    Dealing { draws, edition, has_seed }: Dealing,
    is_start: bool,
) -> Result<Setup, Problem> {
    if let Some(deal) = &rules.deal {
        let drawn = draws.map(|draws| read_piles(rules, deal.zone, draws)).transpose()?.unwrap_or_default();
        // What names no edition may have been saved before there was a second.
        let edition = edition.map(|edition| read_edition(rules, edition)).transpose()?;
        let edition = edition.unwrap_or_else(|| rules.edition_with(drawn.concat()));
        for (seat, (cell, deck)) in rules.zones[deal.zone].cells.clone().zip(&deal.decks).enumerate() {
            let is_dealt =
                |&&card: &&CardId| deal.editions[seat] <= edition || rules.edition(card) <= edition;
            let mut deck: Vec<_> = deck.iter().filter(is_dealt).map(|&card| card.held()).collect();
            setup.chance.shuffle(&mut deck);
            for (place, (card, draws)) in
                drawn.get(seat).into_iter().flatten().filter_map(|card| Some((card, draws?))).enumerate()
            {
                let Some(found) = deck.iter().skip(place).position(|held| held == card) else {
                    let message = format!(
                        "`{}` is drawn more often than the deck has it",
                        rules.cards[usize::from(*card)].name
                    );
                    return bad(draws, message, "list each draw once, in its order");
                };
                deck[place..=place + found].rotate_right(1);
            }
            setup.zones[cell] = deck;
        }
    }
    let gone_wrong = |fault: crate::engine::Fault| {
        let statement = &rules.statements[fault.rule];
        let message = format!("the rule `{}` goes wrong as the game begins", statement.name);
        Problem::new(Code::BadEffect, message, "see that it puts no piece on another, and comes to an end")
            .at(&statement.span)
    };
    if let Some(shuffle) = rules.shuffle.as_ref().filter(|_| is_start) {
        setup = plain::shuffled(rules, &setup, shuffle, has_seed).map_err(gone_wrong)?.ok_or_else(|| {
            let message = format!(
                "none of {} shuffles meets this condition",
                crate::text::grouped(plain::MOST_SHUFFLES as u64)
            );
            Problem::new(Code::BadValue, message, "ask for less after `so that`")
                .at(&rules.statements[shuffle.rule].span)
        })?;
        // Where nothing else is left to chance, the seed is no part of the position.
        setup.chance = if rules.has_chance { setup.chance } else { Default::default() };
    }
    plain::begin(rules, &setup).map_err(gone_wrong)
}
