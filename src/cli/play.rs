//! `play`: a game against the computer, in the terminal.

use std::{io::BufRead, time::Duration};

use clap::Args;
use overrule::{Computer, Error, Game, Settings, Variant};
use serde_json::json;

use crate::{
    Answer,
    arguments::{MOST_EFFORT, Subject, effort},
    output::Output,
    position::show_cards,
};

const HELP: &str = "type a move, or: moves, why MOVE, undo, record, quit";

#[derive(Args)]
pub struct Play {
    #[command(flatten)]
    subject: Subject,
    /// The player that you are; may be given several times [default: the one to move]
    #[arg(long = "as", value_name = "PLAYER")]
    own: Vec<String>,
    /// How hard the computer thinks; with 0 it plays at random [default: 1000]
    #[arg(long, value_name = "N", value_parser = effort)]
    effort: Option<u32>,
    /// Let it think this long about each move, such as 1s or 200ms; with --effort, at most this long
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    time: Option<Duration>,
    /// The same seed gives the same answers
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

struct Table<'a> {
    arguments: &'a Play,
    output: &'a Output,
    variant: Variant,
    own: Vec<String>,
    game: Game,
    moves: Vec<String>,
    /// For `undo`: the game and its length before each of the person's moves.
    earlier: Vec<(Game, usize)>,
}

impl Table<'_> {
    fn is_own(&self, player: &str) -> bool {
        self.own.iter().any(|own| own.eq_ignore_ascii_case(player))
    }

    fn record(&self) -> Result<String, Error> {
        let (line, moves) = (&self.arguments.subject.line, self.moves.join(" "));
        let moves = format!("{} {moves}", line.play.as_deref().unwrap_or_default());
        self.variant.record(line.position.as_deref(), &moves)
    }

    /// Goes round the boards, one move on each, until it comes to one where the person can move.
    fn let_computer_play(&mut self, computer: &Computer, mut board: usize) -> Result<(), Error> {
        let (mut settings, mut idle) = (Settings::default(), 0);
        settings.time = self.arguments.time;
        while self.game.outcome()?.is_none() && idle < self.game.to_move().len() {
            let acting = self.game.to_move();
            let player = &acting[board % acting.len()];
            settings.seed = self.arguments.seed ^ (self.moves.len() as u64) << 40;
            let prefix = player.find(':').map_or("", |colon| &player[..=colon]);
            if self.is_own(player) && self.game.moves()?.iter().any(|text| text.starts_with(prefix)) {
                break;
            }
            idle += 1;
            if let Some(text) = computer.choose(&self.game, std::slice::from_ref(player), &settings)? {
                self.output.line(format!("{player} plays {text}"));
                self.game.play(&text)?;
                self.moves.push(text);
                idle = 0;
            }
            board += 1;
        }
        Ok(())
    }

    fn show(&self) -> Result<(), Error> {
        let acting = self.game.to_move().into_iter().find(|player| self.is_own(player));
        self.output.line(format!("\n{}", self.game.diagram().split("\n\n").next().unwrap_or_default()));
        show_cards(&self.game.view(acting.as_deref().or(self.own.first().map(String::as_str)))?, self.output);
        self.game.in_check()?.iter().for_each(|player| self.output.line(format!("{player} is in check")));
        match self.game.outcome()? {
            Some(outcome) => self.output.line(format!("{} ({})", outcome.headline, outcome.result)),
            None => self.output.line(format!("{} to move", acting.unwrap_or("nobody".to_owned()))),
        }
        Ok(())
    }

    /// Gives the board to go on from, if the position has changed.
    fn obey(&mut self, line: &str) -> Result<Option<usize>, Error> {
        match line.split_once(' ').unwrap_or((line, "")) {
            ("" | "help" | "?", _) => self.output.line(HELP),
            ("moves", "") => self.output.line(self.game.moves()?.join(" ")),
            ("record", "") => self.output.line(self.record()?),
            ("why", text) => self.output.line(self.game.why(Some(text).filter(|text| !text.is_empty()))?),
            ("undo", "") => match self.earlier.pop() {
                Some((game, length)) => {
                    self.game = game;
                    self.moves.truncate(length);
                    self.show()?;
                }
                None => self.output.line("there is no move to take back"),
            },
            _ => return self.make(line),
        }
        Ok(None)
    }

    fn make(&mut self, typed: &str) -> Result<Option<usize>, Error> {
        let (judgement, acting) = (self.game.judge(typed)?, self.game.to_move());
        let Some(text) = judgement.text.filter(|_| judgement.legal) else {
            self.output.line(self.game.why(Some(typed))?);
            return Ok(None);
        };
        let board = acting
            .iter()
            .position(|player| {
                player.split_once(':').is_none_or(|(board, _)| text.starts_with(&format!("{board}:")))
            })
            .unwrap_or(0);
        if !self.is_own(&acting[board]) {
            self.output.line(format!("{text} is a move of {}", acting[board]));
            return Ok(None);
        }
        self.earlier.push((self.game.clone(), self.moves.len()));
        self.game.play(&text)?;
        self.moves.push(text);
        Ok(Some(board + 1))
    }
}

pub fn play(arguments: &Play, output: &Output) -> Answer {
    let variant = arguments.subject.named.load()?;
    let effort = arguments.effort.unwrap_or(arguments.time.map_or(Computer::USUAL_EFFORT, |_| MOST_EFFORT));
    let (game, computer) = (arguments.subject.game_of(&variant)?, Computer::new(&variant, effort));
    let own = if arguments.own.is_empty() { game.to_move()[..1].to_vec() } else { arguments.own.clone() };
    own.iter().try_for_each(|player| game.view(Some(player)).map(drop))?;
    let mut table = Table { arguments, output, variant, own, game, moves: Vec::new(), earlier: Vec::new() };
    output.line(format!("{HELP}\nseed {}", arguments.seed));
    let (mut lines, mut board) = (std::io::stdin().lock().split(b'\n').map_while(Result::ok), Some(0));
    loop {
        if let Some(board) = board {
            table.let_computer_play(&computer, board)?;
            table.show()?;
        }
        let line = lines.next().map(|line| String::from_utf8_lossy(&line).trim().to_owned());
        let Some(line) = line.filter(|line| line != "quit") else { break };
        board = table.obey(&line).inspect_err(|error| output.tell_error(error)).unwrap_or(None);
    }
    output.json(&json!({ "position": table.game.position(), "moves": table.moves, "result": table.game.result()?, "seed": arguments.seed }));
    Ok(true)
}
