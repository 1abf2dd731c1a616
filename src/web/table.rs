//! The game on the table: its moves, why one is refused, the computer's answer, and its record.

use serde::Deserialize;
use serde_json::json;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::{Answer, Request, Server, problems, scene};
use crate::engine::{Action, Pick};
use crate::limit::Limit;
use crate::problem::{Code, Error, Problem};
use crate::rules::{BoardId, Sort};
use crate::variant::{Game, Variant};
use crate::{
    board::{Bits, Square},
    harness::Settings,
    notation,
};

const MOST_MOVES: usize = 10_000;
const MOST_EFFORT: u32 = 20_000;
const LONGEST_THOUGHT: Duration = Duration::from_secs(10);

/// A move that was made on the board, and may be none that any piece has.
#[derive(Clone, Deserialize)]
pub struct Attempt {
    board: BoardId,
    sort: Sort,
    /// `None` from the pocket.
    origin: Option<String>,
    destination: String,
}

#[derive(Clone)]
struct Line {
    position: Option<String>,
    played: Vec<String>,
    last: Option<Action>,
    game: Game,
}

/// The next request is mostly for the same game, one move on.
#[derive(Default)]
pub struct LastGame(Mutex<Option<Line>>);

impl Server {
    /// As far as the moves are legal, and why the next is not. Rules may have changed since they were played.
    fn line(&self, variant: &Variant, request: &Request) -> Result<(Line, Option<Error>), Error> {
        if request.moves.len() > MOST_MOVES {
            let message = Limit::new(MOST_MOVES, "moves").passed("this game has", request.moves.len());
            let help = "check longer ones with `overrule replay`";
            return Err(Problem::new(Code::Limit, message, help).into());
        }
        let last = || self.last_game.0.lock().unwrap_or_else(PoisonError::into_inner);
        let is_earlier = |line: &Line| {
            Arc::ptr_eq(line.game.variant.model(), variant.model())
                && line.position == request.position
                && request.moves.starts_with(&line.played)
        };
        let known = last().clone().filter(is_earlier);
        let mut line = match known {
            Some(line) => line,
            None => Line {
                position: request.position.clone(),
                played: Vec::new(),
                last: None,
                game: variant.position_or_start(request.position.as_deref())?,
            },
        };
        let refusal = request.moves[line.played.len()..].iter().try_for_each(|text| {
            let action = line.game.play_one(&line.game.one_move(text)?)?;
            line.played.push(notation::move_text(variant.model(), &action));
            line.last = Some(action);
            Ok(())
        });
        *last() = Some(line.clone());
        Ok((line, refusal.err()))
    }

    pub(super) fn game(&self, variant: &Variant, request: &Request) -> Result<Game, Error> {
        let (line, refusal) = self.line(variant, request)?;
        refusal.map_or(Ok(line.game), Err)
    }

    pub(super) fn state(&self, request: &Request) -> Answer {
        let variant = &self.variants.variant(request)?;
        let (Line { played, last, game, .. }, refusal) = self.line(variant, request)?;
        let (rules, acting) = (variant.model(), game.to_move());
        let is_person = |name: &String| !request.computer.contains(name);
        let seats = rules.seats().map(|(board, player)| rules.seat_name(board, player));
        let viewer =
            acting.iter().cloned().chain(seats).find(is_person).filter(|_| !request.computer.is_empty());
        let (view, legal) = (game.view(viewer.as_deref())?, game.actions()?);
        let is_own = |action: &&Action| is_person(&acting[action.board.index() % acting.len()]);
        let own = legal.iter().filter(is_own);
        Ok(json!({
            "position": view.position,
            "boards": scene::boards(rules, &game.setup),
            "piles": view.piles.iter().map(|pile| scene::pile(rules, pile)).collect::<Vec<_>>(),
            "in_force": view.in_force,
            "to_move": acting,
            "in_check": game.in_check()?,
            "outcome": game.outcome()?.map(|outcome| json!({ "result": outcome.result, "headline": outcome.headline, "rule": outcome.rule, "is_final": outcome.is_final })),
            "moves": own.map(|action| offer(&game, action)).collect::<Result<Vec<_>, _>>()?,
            "computer_can_move": legal.iter().any(|action| !is_own(&action)),
            "played": played,
            "last": last.map(|action| json!({ "board": action.board, "squares": touched(&game, &action) })),
            "refusal": refusal.map(|error| problems(error.problems())),
        }))
    }

    pub(super) fn why(&self, request: &Request) -> Answer {
        let game = self.game(&self.variants.variant(request)?, request)?;
        let text =
            request.attempt.as_ref().map(|attempt| attempt.text(&game)).transpose()?.or(request.text.clone());
        let why = game.why(text.as_deref())?;
        // `why` takes text that fits several legal moves, and playing it does not.
        let played =
            text.as_ref().filter(|_| why.legal == Some(true)).and_then(|text| game.judge(text).ok()?.text);
        let facts = why.further_facts();
        Ok(json!({ "move": text, "canonical": played, "rule": why.rule, "facts": facts, "explanation": why }))
    }

    pub(super) fn computer(&self, request: &Request) -> Answer {
        let (variant, computer) = self.variants.with_computer(request)?;
        let game = self.game(&variant, request)?;
        let settings = Settings { seed: request.seed, time: Some(LONGEST_THOUGHT), ..Settings::default() };
        let chosen = computer.with_effort(request.effort.min(MOST_EFFORT)).choose(
            &game,
            &request.computer,
            &settings,
        )?;
        Ok(json!({ "move": chosen }))
    }

    pub(super) fn record(&self, request: &Request) -> Answer {
        let variant = self.variants.variant(request)?;
        let record = variant.record(request.position.as_deref(), &request.moves.join(" "))?;
        Ok(json!({ "record": record, "file": format!("{}.{}", variant.name(), variant.record_ending()) }))
    }

    /// The first game of a record. Its moves are judged when the page asks for them to be played.
    pub(super) fn load(&self, request: &Request) -> Answer {
        let variant = self.variants.variant(&Request { options: Vec::new(), ..request.clone() })?;
        let game = crate::records::first_game(request.text.as_deref().unwrap_or_default(), &variant)?;
        Ok(
            json!({ "options": game.options, "position": game.position, "moves": game.moves, "notes": game.notes }),
        )
    }
}

fn touched(game: &Game, action: &Action) -> Vec<String> {
    let rules = game.variant.model();
    let ends = [action.origin, action.destination]
        .into_iter()
        .filter(|_| rules.families[action.family].kind.is_some());
    let picked = action.choices.iter().filter_map(|choice| match choice.pick {
        Pick::Square(square) | Pick::Piece(square, _) => Some(square),
        _ => None,
    });
    ends.chain(picked).map(|square| rules.board.name(square)).collect()
}

/// How a move is made with the pointer.
#[derive(Default)]
struct Gesture<'a> {
    /// What is taken up, from the board or else from the pocket.
    sort: Option<Sort>,
    origin: Option<Square>,
    destination: Option<Square>,
    /// The button that begins it.
    action: Option<&'a str>,
    /// How many of its choices are settled by that.
    settled: usize,
}

impl<'a> Gesture<'a> {
    /// An action that is written as bare squares is made on them, as a move is.
    fn of(game: &'a Game, action: &Action) -> Self {
        let (rules, setup) = (game.variant.model(), game.setup.board(action.board));
        let family = &rules.families[action.family];
        if let Some(kind) = family.kind {
            let (sort, origin) =
                (Some(rules.sort(kind, setup.actor)), (!family.is_drop).then_some(action.origin));
            return Self { sort, origin, destination: Some(action.destination), ..Self::default() };
        }
        let named = Self { action: Some(&family.name), ..Self::default() };
        let squares: Vec<_> = action.choices.iter().map_while(|choice| choice.pick.square()).collect();
        let sort = match action.choices.first().map(|choice| choice.pick) {
            Some(Pick::Piece(_, sort)) => Some(sort),
            Some(Pick::Square(square)) => setup.pieces().find(|it| it.1 == square).map(|it| it.2.sort()),
            _ => None,
        };
        match squares[..] {
            _ if notation::written_ends(rules, action).2 == family.name => named,
            [from, to, ..] if sort.is_some() && from != to => {
                Self { sort, origin: Some(from), destination: Some(to), action: None, settled: 2 }
            }
            [square, ..] => Self { destination: Some(square), settled: 1, ..Self::default() },
            [] => named,
        }
    }
}

/// A legal move, with all that the page needs to offer it.
fn offer(game: &Game, action: &Action) -> Answer {
    let (variant, rules) = (&game.variant, game.variant.model());
    let (family, name) = (&rules.families[action.family], |square| rules.board.name(square));
    let gesture = Gesture::of(game, action);
    let pick = |pick| match pick {
        Pick::Kind(kind) => json!({ "label": rules.kinds[kind].name }),
        Pick::Square(square) => json!({ "label": name(square), "square": name(square) }),
        Pick::Piece(square, sort) => {
            json!({ "label": rules.piece_name(sort, square), "square": name(square) })
        }
        Pick::Card(card) => json!({ "label": rules.cards[usize::from(card)].title }),
        Pick::Answer(answer) => {
            json!({ "label": crate::text::spaced(&rules.answers[answer as usize].name), "is_answer": true })
        }
        Pick::Number(number) => json!({ "label": number.to_string() }),
    };
    let along = family
        .kind
        .map(|_| variant.checked(variant.plain_evaluator().companions(&game.setup, action)))
        .transpose()?;
    // What goes to a square that is yet to be chosen is not carried there.
    let is_chosen = |square| action.choices.iter().any(|choice| choice.pick == Pick::Square(square));
    let along = along.into_iter().flatten().filter(|&(_, square)| !is_chosen(square));
    Ok(json!({
        "text": notation::move_text(rules, action),
        "board": action.board,
        "sort": gesture.sort,
        "origin": gesture.origin.map(name),
        "destination": gesture.destination.map(name),
        "route": action.route.iter().map(|&square| name(square)).collect::<Vec<_>>(),
        "captured": action.captured.squares().map(name).collect::<Vec<_>>(),
        "along": along.map(|(sort, square)| json!({ "sort": sort, "square": name(square) })).collect::<Vec<_>>(),
        "action": gesture.action,
        "picks": action.choices[gesture.settled..].iter().map(|choice| pick(choice.pick)).collect::<Vec<_>>(),
    }))
}

impl Attempt {
    fn text(&self, game: &Game) -> Result<String, Error> {
        let (variant, rules) = (&game.variant, game.variant.model());
        let is_known = self.sort < rules.sort_count() && self.board < rules.boards.len();
        let kind = is_known
            .then(|| rules.kind_of(self.sort))
            .ok_or_else(|| Problem::usage("there is no such piece or board", "reload the page"))?;
        let is_meant = |action: &Action| {
            let family = &rules.families[action.family];
            (action.board, family.kind, rules.board.name(action.destination))
                == (self.board, Some(kind), self.destination.clone())
                && self.origin == (!family.is_drop).then(|| rules.board.name(action.origin))
        };
        let known =
            variant.checked(variant.plain_evaluator().conceivable(&game.setup))?.into_iter().find(is_meant);
        let (letter, destination) = (rules.kinds[kind].symbol(), &self.destination);
        let written = self
            .origin
            .as_ref()
            .map_or(format!("{letter}@{destination}"), |origin| format!("{letter}{origin}-{destination}"));
        Ok(known.map_or_else(
            || rules.on_board(self.board, &written),
            |action| notation::move_text(rules, &action),
        ))
    }
}
