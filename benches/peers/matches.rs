//! The computer's strength: matches against other programs, two games at a time.

use std::{env, process::Command, time::Duration, time::Instant};

use overrule::{Computer, Game, Settings, Variant};

use crate::Outcome;
use crate::programs::{Dialogue, fairy_stockfish_program};

/// A longer game counts as a draw, as does one in which a draw can be claimed.
const MOST_PLIES: usize = 600;
/// Each pair of games begins with so many random moves, and the sides are swapped for the second.
const OPENING_PLIES: usize = 2;
const MOST_EFFORT: u32 = 100_000;

trait Rival {
    /// Its move after these.
    fn answer(&mut self, game: &Game, moves: &[String]) -> Outcome<String>;
    fn time_for_us(&self) -> Duration;
}

type Engage<'a> = &'a (dyn Fn(&[String], &str, u64) -> Outcome<Box<dyn Rival>> + Sync);

/// Our score, and the seconds that each side thought.
fn game(variant: &Variant, computer: &Computer, engage: Engage, number: u64) -> Outcome<(f64, [f64; 2])> {
    let (mut game, mut moves, mut settings) = (variant.start(), Vec::new(), Settings::default());
    let mut players = Vec::new();
    for ply in 0..OPENING_PLIES as u64 {
        settings.seed = number / 2 * 1000 + ply;
        players.extend(game.to_move());
        moves.extend(computer.with_effort(0).choose(&game, &[], &settings)?);
        game.play(&moves[moves.len() - 1])?;
    }
    let own = players.swap_remove(number as usize % 2);
    let (mut rival, mut seconds, mut has_answered) = (engage(&moves, &own, number)?, [0.0; 2], false);
    while moves.len() < MOST_PLIES && game.outcome()?.is_none() {
        let (is_ours, began) = (game.to_move()[0] == own, Instant::now());
        (settings.seed, settings.time) = (number * 1000 + moves.len() as u64, Some(rival.time_for_us()));
        let text = match is_ours {
            true => computer.choose(&game, &[], &settings)?.ok_or("there is no move")?,
            false => rival.answer(&game, &moves)?,
        };
        seconds[usize::from(!is_ours)] += if has_answered { began.elapsed().as_secs_f64() } else { 0.0 };
        has_answered |= !is_ours;
        game.play(&text)?;
        moves.push(text);
    }
    let headline = game.outcome()?.map(|outcome| outcome.headline.to_lowercase()).unwrap_or_default();
    Ok((if headline.contains(" wins") { f64::from(headline.starts_with(&own)) } else { 0.5 }, seconds))
}

fn report(name: &str, rival: &str, games: u64, engage: Engage) -> Outcome<()> {
    let (variant, games) =
        (Variant::load(name)?, env::var("MATCH_GAMES").map_or(Ok(games), |text| text.parse())?);
    let (computer, mut settings) = (Computer::new(&variant, MOST_EFFORT), Settings::default());
    settings.time = Some(Duration::ZERO);
    let began = Instant::now();
    computer.choose(&variant.start(), &[], &settings)?;
    let learning = began.elapsed();
    let half = |first| {
        let played = (first..games).step_by(2).map(|number| game(&variant, &computer, engage, number));
        played.collect::<Outcome<Vec<_>>>().map_err(|error| error.to_string())
    };
    let (even, odd) = rayon::join(|| half(0), || half(1));
    let played = [even?, odd?].concat();
    let count = |score| played.iter().filter(|game| game.0 == score).count();
    let seconds = |side: usize| played.iter().map(|game| game.1[side]).sum::<f64>();
    println!(
        "computer at {name}, against {rival}: {:.0}% ({} won, {} drawn, {} lost); it learnt for {learning:.1?}, and \
         thought for {:.0} seconds to the other's {:.0}",
        played.iter().map(|game| game.0).sum::<f64>() * 100.0 / games as f64,
        count(1.0),
        count(0.5),
        count(0.0),
        seconds(0),
        seconds(1)
    );
    Ok(())
}

struct FairyStockfish(Dialogue);

impl Rival for FairyStockfish {
    fn answer(&mut self, _: &Game, moves: &[String]) -> Outcome<String> {
        self.0.say(&format!("position startpos moves {}\ngo depth 3", moves.join(" ")))?;
        Ok(self.0.wait_for("bestmove ")?.split(' ').next().unwrap_or_default().to_owned())
    }

    fn time_for_us(&self) -> Duration {
        Duration::from_secs(1)
    }
}

pub fn fairy_stockfish() -> Outcome<()> {
    let engage: Engage =
        &|_, _, _| Ok(Box::new(FairyStockfish(Dialogue::with(&mut fairy_stockfish_program()?)?)));
    report("chess", "Fairy-Stockfish at depth 3, with a second for each of our moves", 20, engage)
}

/// Its `play`, at its usual effort. Our computer gets as long as that last took over a choice.
struct Release {
    dialogue: Dialogue,
    moves_known: usize,
    /// Its first answer is not counted, since it learns the game then.
    last_thought: Option<Duration>,
}

impl Rival for Release {
    fn answer(&mut self, game: &Game, moves: &[String]) -> Outcome<String> {
        let (has_choice, began) = (game.moves()?.len() > 1, Instant::now());
        moves[self.moves_known..].iter().try_for_each(|text| self.dialogue.say(text))?;
        let text = self.dialogue.wait_for(" plays ")?;
        if has_choice {
            self.last_thought = Some(self.last_thought.map_or(Duration::ZERO, |_| began.elapsed()));
        }
        self.moves_known = moves.len() + 1;
        Ok(text)
    }

    fn time_for_us(&self) -> Duration {
        self.last_thought.unwrap_or_default().max(Duration::from_millis(1))
    }
}

pub fn other_release(name: &str) -> Outcome<()> {
    let program = env::var("OTHER_RELEASE").map_err(|_| "set OTHER_RELEASE to another release's program")?;
    let engage: Engage = &|moves, own, seed| {
        let mut command = Command::new(&program);
        command.args(["play", name, "--as", own, "--play", &moves.join(" "), "--seed", &seed.to_string()]);
        Ok(Box::new(Release {
            dialogue: Dialogue::with(&mut command)?,
            moves_known: moves.len(),
            last_thought: None,
        }))
    };
    report(name, "the other release, at equal time", 100, engage)
}
