//! Why a card, or another action that moves no piece, is not on offer.

use super::{Explanation, Sketch};
use crate::engine::fact::{Fact, Quantity};
use crate::engine::plain::{Closure, DeadEnd};
use crate::engine::{Action, Pick, Setup};
use crate::notation::{self, Meaning};
use crate::problem::Error;
use crate::rules::{BoardId, Expr, FamilyId, Part, Pile, PlayerId, Property, Ruled, Rules};
use crate::variant::Game;
use crate::words::{Words, listed};

/// Whether a player has a card in each zone in which its window looks for it.
fn holds(rules: &Rules, setup: &Setup, player: PlayerId, family: FamilyId) -> bool {
    let (Some(opening), Some(card)) = (&rules.families[family].opening, rules.families[family].card) else {
        return false;
    };
    opening.condition.conjuncts().into_iter().all(|test| {
        let test = if let Expr::Probe(_, inner) = test { inner } else { test };
        let Expr::Holds(Pile { zone: Some(zone), player: owner }, _) = test else { return true };
        let cell = rules.zones[*zone].cells.start + owner.as_ref().map_or(0, |_| player.index());
        setup.zones[cell].contains(&(card.held()))
    })
}

impl Game {
    /// What some text is called in an answer: a card by its title, with what was chosen.
    pub(super) fn typed_name(&self, text: &str) -> String {
        let rules = self.variant.model();
        let Some(name) = notation::action_name(rules, text) else { return crate::text::spaced(text) };
        let board = Meaning::of(rules, text).board.unwrap_or(BoardId::FIRST);
        let (words, setup) = (Words::new(rules, board), self.setup.board(board));
        let is_there = |pick: &&Pick| match **pick {
            Pick::Piece(square, sort) => {
                setup.at(rules.layer_of(sort), square).is_some_and(|it| it.sort() == sort)
            }
            _ => true,
        };
        let likeliest = |readings: &Vec<Pick>| match *readings.iter().find(is_there).or(readings.first())? {
            Pick::Piece(square, _) if !readings.iter().any(|pick| is_there(&pick)) => {
                Some(Pick::Square(square))
            }
            pick => Some(pick),
        };
        let picks: Vec<_> = notation::typed_picks(rules, text).iter().map_while(likeliest).collect();
        words.action_name(name) + &words.with_picks(&picks)
    }

    /// The action that is written by two squares, if the text is a try at it: by another name for it, or by two of
    /// the mover's own pieces. With it comes the text in the form that names it.
    pub(super) fn attempted_action(&self, text: &str) -> Option<(&str, String)> {
        let (rules, meaning) = (self.variant.model(), Meaning::of(self.variant.model(), text));
        let mut actions = rules.families.iter().filter(|family| {
            family.kind.is_none() && rules.class_style(family).is_some_and(|style| style.placing.is_none())
        });
        let board = meaning.board.unwrap_or(BoardId::FIRST);
        if let Some(reading) = meaning.reading {
            let test = Part::Expr(&rules.notation.readings[reading].it.1);
            let family = actions.find(|family| {
                test.contains(
                    |part| matches!(part, Part::Expr(Expr::Property(_, Property::IsClass(it))) if Some(*it) == family.class),
                )
            })?;
            return Some((&family.name, text.to_owned()));
        }
        let (pattern, setup) = (meaning.pattern?, self.setup.board(board));
        let own = |square| {
            let mut pieces = rules.layers.indices().filter_map(|layer| setup.at(layer, square));
            let piece = pieces.find(|piece| rules.owner(piece.sort()) == Some(setup.actor))?;
            Some(notation::pick_text(rules, Pick::Piece(square, piece.sort())))
        };
        let (name, paths) = actions.next().map(|family| (&family.name, &family.paths))?;
        let (one, other) = (own(pattern.origin(rules)?)?, own(pattern.destination(rules)?)?);
        let spelt = rules.on_board(board, &format!("{name}@{one}@{other}"));
        // Only pieces that it offers make a try: any other two are a piece's move.
        let family = rules.families.position(|family| family.name == *name)?;
        let way = Ruled { rule: paths[0].rule, it: Action { family, ..Action::default() } };
        let end = self.variant.plain_evaluator().dead_end(
            &self.setup.seen_from(board),
            way,
            &notation::typed_picks(rules, &spelt),
        );
        matches!(end, Err(Some(end)) if end.chosen.len() >= 2).then_some((name, spelt))
    }

    pub(super) fn explain_action(&self, name: &str, text: &str) -> Result<Explanation, Error> {
        let (variant, rules) = (&self.variant, self.variant.model());
        let board = Meaning::of(rules, text).board.unwrap_or(BoardId::FIRST);
        let (setup, words) = (self.setup.seen_from(board), Words::new(rules, board));
        let families: Vec<_> =
            rules.families.indices().filter(|&it| rules.families[it].name == name).collect();
        let acting = variant.checked(variant.acting(&setup))?;
        let mut closures = Vec::new();
        for &family in &families {
            match variant.checked(variant.plain_evaluator().closure(&setup, family))? {
                Some(closure) => closures.push((family, closure)),
                None => return self.explain_choices(text, board, family),
            }
        }
        let also_by = closures.iter().flat_map(|(_, closure)| &closure.rules);
        let also_by = also_by.map(|&rule| rules.statements[rule].name.clone()).collect();
        // A card is taken to be that of the player who is to act. What others hold may be secret.
        let is_held = families.iter().any(|&family| holds(rules, &setup, acting, family));
        let nearness = |(_, closure): &(FamilyId, Closure)| {
            (closure.player.is_some_and(|it| it != acting), std::cmp::Reverse(closure.passed))
        };
        closures.sort_by_key(nearness);
        let (family, Closure { player, rules: blamed, fact, is_by_window, .. }) = &closures[0];
        let titles = families.iter().filter_map(|&family| rules.families[family].opening.as_ref());
        let mut titles: Vec<_> = titles
            .map(|it| {
                it.title.clone().unwrap_or_else(|| format!("in the “{}” window", words.title(it.window)))
            })
            .collect();
        titles.dedup();
        let is_played = format!("it is played {}", listed(titles, "or"));
        let (is_elsewhere, told) = (player.is_some_and(|it| it != acting), words.tell(fact));
        let is_about_piles =
            fact.find(&|it| matches!(it, Fact::Amount(Quantity::Size(_), ..)).then_some(())).is_some();
        let (asker, mover) = (words.player(acting), words.player(setup.actor));
        let cause = match &rules.families[*family].opening {
            Some(_) if !is_held => format!("{asker} is to act, and does not hold it"),
            Some(_) if is_elsewhere => {
                let own = if acting == setup.actor { "own " } else { "" };
                format!("{asker} holds it, but {is_played}, and this is {mover}'s {own}turn")
            }
            Some(_) if *is_by_window && !is_about_piles => format!("{is_played}, but {told}"),
            _ if told.is_empty() => format!("{} does not offer it in this game", words.rule(blamed[0])),
            _ => told,
        };
        let rule = rules.families[*family]
            .opening
            .as_ref()
            .filter(|_| is_elsewhere)
            .map_or(blamed[0], |it| it.window);
        let mut explanation = Explanation {
            sketch: Sketch::of(rules, board, fact),
            also_by,
            ..Explanation::refusing(&self.typed_name(text), variant.rule(rule), cause)
        };
        if let Some(awaited) = self.awaited(board)?.filter(|_| player.is_none()) {
            explanation.add_to_cause(&format!("{asker} is to {awaited}"));
        } else if let legal @ ([_] | [_, _]) = &self.actions()?[..]
            && legal
                .iter()
                .all(|action| action.board == board && rules.families[action.family].kind.is_some())
        {
            explanation.add_to_cause(&format!("{asker} must play {}", words.actions(legal, "or")));
        }
        Ok(explanation)
    }

    /// The action is on offer, but comes to nothing with the choices in the text.
    fn explain_choices(&self, text: &str, board: BoardId, family: FamilyId) -> Result<Explanation, Error> {
        let (rules, own) = (self.variant.model(), self.variant.model().families[family].paths[0].rule);
        let way = Ruled { rule: own, it: Action { family, ..Action::default() } };
        let mut explanation = self.explain_dead_end(text, board, way, &notation::typed_picks(rules, text));
        let mut legal = self.actions()?;
        legal.retain(|action| {
            action.board == board && rules.families[action.family].name == rules.families[family].name
        });
        let picks = |action: &Action| {
            let picks: Vec<_> = action.choices.iter().map(|choice| choice.pick).collect();
            Words::new(rules, board).with_picks(&picks)
        };
        match &legal[..] {
            [] => {}
            [only] => explanation.add_to_cause(&format!("it can be played{}", picks(only))),
            [first, rest @ ..] => explanation.add_to_cause(&format!(
                "it can be played{}, or in {}",
                picks(first),
                crate::text::counted(rest.len(), "other way")
            )),
        }
        Ok(explanation)
    }

    /// For an action or a piece's way whose effects do not go through.
    pub(super) fn explain_dead_end(
        &self,
        text: &str,
        board: BoardId,
        way: Ruled<Action>,
        typed: &[Vec<Pick>],
    ) -> Explanation {
        let (variant, rules, own) = (&self.variant, self.variant.model(), way.rule);
        let (words, is_move) = (Words::new(rules, board), rules.families[way.it.family].kind.is_some());
        let (rule, cause, fact) =
            match variant.plain_evaluator().dead_end(&self.setup.seen_from(board), way, typed) {
                Ok(0) if is_move && !typed.concat().iter().any(|pick| matches!(pick, Pick::Answer(_))) => (
                    own,
                    "no piece changes into another in this move: leave out the last letter".to_owned(),
                    Fact::NONE,
                ),
                Ok(0) => (own, "there is nothing to choose in it".to_owned(), Fact::NONE),
                Ok(_) if typed.is_empty() && !is_move => {
                    (own, "it cannot be played that way here".to_owned(), Fact::NONE)
                }
                Ok(choices) => {
                    (own, format!("it takes only {}", crate::text::counted(choices, "choice")), Fact::NONE)
                }
                Err(Some(end)) if !words.tell(&end.fact).is_empty() => {
                    let DeadEnd { rule, chosen, fact } = *end;
                    let cause = match chosen.get(typed.len()..).filter(|untyped| !untyped.is_empty()) {
                        Some(untyped) => format!(
                            "no choice works: tried{}, {}",
                            words.with_picks(untyped),
                            words.tell(&fact)
                        ),
                        None => words.tell(&fact),
                    };
                    (fact.barring_rule().unwrap_or(rule), cause, fact)
                }
                Err(end) => {
                    let rule = end.map_or(own, |end| end.rule);
                    (rule, format!("{} does not let it go through", words.rule(rule)), Fact::NONE)
                }
            };
        Explanation {
            sketch: Sketch::of(rules, board, &fact),
            also_by: vec![rules.statements[own].name.clone()],
            ..Explanation::refusing(&self.typed_name(text), variant.rule(rule), cause)
        }
    }
}
