//! A game with its variations and comments.

use serde::{Deserialize, Serialize};
use std::rc::Rc;

use super::scribe::{Scribe, Written};
use crate::engine::Setup;
use crate::limit::Limit;
use crate::problem::{Code, Error, Problem};
use crate::variant::Game;

/// How deep variations may lie inside each other.
const DEEPEST: usize = 64;

#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub(crate) struct Ply {
    pub text: String,
    /// The places of the plies that may follow, which are all later ones. The main line's is first.
    pub children: Vec<usize>,
    /// Such as `!?` or ` $14`, as they follow the move.
    pub signs: String,
    pub comment: String,
    /// A comment with which a variation begins.
    pub preface: String,
}

#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub(crate) struct Sheet {
    pub tags: Vec<(String, String)>,
    /// The first is no move, but stands for the start.
    pub plies: Vec<Ply>,
    /// How the players have ended the main line, if the rules have not.
    pub result: Option<String>,
}

pub(super) fn within_depth(depth: usize) -> Result<(), Problem> {
    let message = || Limit::new(DEEPEST, "variations inside each other").passed_uncounted("this game has");
    if depth <= DEEPEST {
        Ok(())
    } else {
        Err(Problem::new(Code::Limit, message(), "take the innermost out"))
    }
}

impl Sheet {
    fn check_shape(&self) -> Result<(), Problem> {
        let malformed = || Problem::usage("these moves are no game", "reload the page");
        let mut depths = vec![None; self.plies.len()];
        *depths.first_mut().ok_or_else(malformed)? = Some(0);
        for (index, ply) in self.plies.iter().enumerate() {
            let Some(depth) = depths[index] else { continue };
            within_depth(depth)?;
            for (rank, &child) in ply.children.iter().enumerate() {
                let place = depths.get_mut(child).filter(|place| child > index && place.is_none());
                *place.ok_or_else(malformed)? = Some(depth + rank.min(1));
            }
        }
        Ok(())
    }

    /// Plays every line as far as it is legal. `visit` is given each ply's place, the position before it, the
    /// move, and the game after it.
    pub fn play(
        &self,
        start: &Game,
        mut visit: impl FnMut(usize, &Setup, Written, &Game) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.check_shape()?;
        let following = |index: usize, scribe| {
            let scribe = Rc::new(scribe);
            self.plies[index].children.iter().map(move |&child| (child, Rc::clone(&scribe)))
        };
        // The main line is taken last, so that its game need not be copied.
        let mut waiting: Vec<_> = following(0, Scribe::new(start.clone())).collect();
        while let Some((index, scribe)) = waiting.pop() {
            let mut scribe = Rc::unwrap_or_clone(scribe);
            let before = scribe.game.setup.clone();
            match start
                .one_move(&self.plies[index].text)
                .map_err(Error::from)
                .and_then(|text| scribe.write(&text))
            {
                Ok(written) => visit(index, &before, written, &scribe.game)?,
                Err(error) if error.is_slow() => return Err(error),
                Err(_) => continue,
            }
            waiting.extend(following(index, scribe));
        }
        Ok(())
    }

    /// A move that is not legal is written as it was given.
    pub fn record(&self, start: &Game) -> Result<String, Error> {
        self.check_shape()?;
        let last =
            std::iter::successors(Some(0), |&index| self.plies[index].children.first().copied()).last();
        let mut outcome = if last == Some(0) { start.outcome()? } else { None };
        let mut written = vec![None; self.plies.len()];
        self.play(start, |index, _, move_written, game| {
            written[index] = Some(move_written);
            if Some(index) == last {
                outcome = game.outcome()?;
            }
            Ok(())
        })?;
        let ruled = outcome.filter(|outcome| outcome.is_final).map(|outcome| outcome.result);
        let result = ruled.or(self.result.clone()).unwrap_or_else(|| "*".to_owned());
        let mut words = Vec::from_iter(braced(&self.plies[0].comment));
        self.write_line(&self.plies[0].children, &written, &mut words);
        let written: Vec<_> = written.into_iter().flatten().collect();
        Ok(start.variant.record_of(start, &written, words, result, &self.tags))
    }

    /// The line that begins with the first of `choices`, with the others as variations on it.
    fn write_line<'a>(
        &'a self,
        mut choices: &'a [usize],
        written: &[Option<Written>],
        words: &mut Vec<String>,
    ) {
        let mut follows_break = true;
        while let [index, others @ ..] = choices {
            let Ply { text, children, signs, comment, preface } = &self.plies[*index];
            let word = written[*index].as_ref().map_or_else(|| text.clone(), |it| it.word(follows_break));
            words.extend(braced(preface).into_iter().chain([word + signs]).chain(braced(comment)));
            for &other in others {
                let mut inner = Vec::new();
                self.write_line(&[other], written, &mut inner);
                words.push(format!("({})", inner.join(" ")));
            }
            (choices, follows_break) = (children, !others.is_empty() || !comment.is_empty());
        }
    }
}

/// A `}` would end it early, and a `[` at the start of a line would begin the next game.
fn braced(comment: &str) -> Option<String> {
    let text = crate::text::one_line(comment).replace('{', "(").replace('}', ")").replace(" [", "\u{a0}[");
    (!text.is_empty()).then(|| format!("{{{text}}}"))
}
