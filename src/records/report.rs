//! What came of replaying a game.

use serde::Serialize;
use std::fmt::{self, Write};

use crate::text::{display, plies, wrapped};
use crate::variant::Rule;

/// One game of a file. `Display` gives what there is to say about it, which for a sound game is one line.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Replayed {
    /// The file.
    pub file: String,
    /// Which game of the file it is, from 1.
    pub game: usize,
    /// The line on which it begins.
    pub line: usize,
    /// The variant's name, if it is known.
    pub variant: Option<String>,
    /// The position after the last legal move; `None` if the game could not begin.
    pub position: Option<String>,
    /// How many moves were played.
    pub plies: usize,
    /// What the rules say of that position, or `*`.
    pub result: String,
    /// What the record says, with the scores in the same order as in `result`. A double forfeit is `0-0`.
    pub recorded: Option<String>,
    /// Whether the record has the fingerprint of other rules than these.
    pub rules_differ: bool,
    /// What its owner should know, though it is no error: that it looks damaged, say, or may be in another language.
    pub doubt: Option<String>,
    /// What is wrong with it.
    pub error: Option<ReplayError>,
    /// Where other rules, if any were given, first make a difference.
    pub affected: Option<Affected>,
    /// The player whose score the record gives first, where we give it second.
    #[serde(skip)]
    pub(super) first_scorer: Option<String>,
}

impl Replayed {
    /// A result with its scores in the record's order.
    pub(super) fn as_recorded(&self, result: &str) -> String {
        match (&self.first_scorer, result) {
            (Some(player), "0-1") => format!("1-0 ({player} wins)"),
            (Some(player), "1-0") => format!("0-1 ({player} loses)"),
            _ => result.to_owned(),
        }
    }
}

/// An illegal move, a result that the rules contradict, or text that cannot be read.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ReplayError {
    /// The line of the file.
    pub line: usize,
    /// Which move of the game, from 1.
    pub ply: Option<usize>,
    /// That move as it is written.
    #[serde(rename = "move")]
    pub played: Option<String>,
    /// The name of the rule that decides.
    pub rule: Option<String>,
    /// Why, in words.
    pub text: String,
    /// Whether the game could not be checked at all, as when its variant is not known.
    pub is_bad_input: bool,
    /// Whether the rules passed a limit on their work. Then no later game of the file is checked.
    pub past_limit: bool,
}

/// The first ply of a game at which other rules make a difference.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Affected {
    /// Which move of the game, from 1; 0 for its first position.
    pub ply: usize,
    /// The line of the file.
    pub line: usize,
    /// That move as it is written.
    #[serde(rename = "move")]
    pub played: Option<String>,
    /// `legality`, `position` or `result`.
    pub what: &'static str,
    /// The difference, in words.
    pub text: String,
    /// The rules that are responsible.
    pub rules: Vec<Rule>,
}

impl fmt::Display for Replayed {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        display(formatter, |out| {
            let head = |line: usize, ply: Option<usize>, played: &Option<String>| {
                let at = ply
                    .zip(played.as_ref())
                    .map_or(String::new(), |(ply, text)| format!(", ply {ply}, {text}"));
                format!("{}:{line}: game {}{at}", self.file, self.game)
            };
            if let Some(Affected { ply, line, played, text, rules, .. }) = &self.affected {
                writeln!(out, "{}: {text}", head(*line, Some(*ply), played))?;
                rules
                    .iter()
                    .try_for_each(|rule| write!(out, "{}", wrapped(&format!("By the rule {rule}"))))?;
            } else if let Some(ReplayError { line, ply, played, text, .. }) = &self.error {
                writeln!(out, "{}: {text}", head(*line, *ply, played))?;
            } else {
                let recorded = self.recorded.as_ref().filter(|recorded| **recorded != self.result);
                let recorded = recorded
                    .map_or(String::new(), |recorded| format!(" (recorded {})", self.as_recorded(recorded)));
                writeln!(
                    out,
                    "{}: {}, {}{recorded}",
                    head(self.line, None, &None),
                    plies(self.plies),
                    self.as_recorded(&self.result)
                )?;
            }
            if self.rules_differ {
                writeln!(out, "    It was recorded under other rules or options than these.")?;
            }
            self.doubt.iter().try_for_each(|doubt| write!(out, "{}", wrapped(doubt)))
        })
    }
}
