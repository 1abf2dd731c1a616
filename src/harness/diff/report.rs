//! What `diff` found.

use serde::Serialize;
use std::fmt::{self, Write};

use super::{Gap, Pair};
use crate::text::{counted, display, wrapped};
use crate::variant::{Game, Rule};
use crate::{diagram, engine::Setup, harness::settings::Effort, harness::solving::Unproved, problem::Error};

/// What [`Variant::diff`](crate::Variant::diff) came to. `Display` gives it as text for people.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Comparison {
    /// What to call the two.
    pub names: [String; 2],
    /// `None` if none was found, which by itself does not prove that there is none.
    pub difference: Option<Difference>,
    /// Whether the two begin alike, and it is proved that they agree in every position that is valid under both.
    pub equivalent: bool,
    /// If no difference was found, and it is not proved that there is none, why not.
    pub unproved: Option<Unproved>,
    /// The two start positions, if they differ in more than the deal of their cards.
    pub starts: Option<[String; 2]>,
    /// How much was tried.
    pub tried: Effort,
    /// How many of those positions could not be compared, because the second variant lacks or refuses them.
    pub uncompared: u64,
}

impl Comparison {
    /// Whether the two begin differently, or were found to disagree.
    pub fn differ(&self) -> bool {
        self.difference.is_some() || self.starts.is_some()
    }

    fn write(&self, out: &mut String) -> fmt::Result {
        if let Some([first, second]) = &self.starts {
            writeln!(
                out,
                "they begin differently:\n  {}: {first}\n  {}: {second}\n",
                self.names[0], self.names[1]
            )?;
        }
        if let Some(difference) = &self.difference {
            return difference.write(&self.names, out);
        }
        let other = if self.starts.is_some() { "other " } else { "" };
        match &self.unproved {
            Some(unproved) => {
                writeln!(out, "not proved the same, as {unproved}")?;
                writeln!(out, "no {other}difference found in {}; there may still be one", self.tried)?;
                self.tried.cut_short.iter().try_for_each(|shortfall| writeln!(out, "{shortfall}"))?;
            }
            None => {
                let verdict = if self.equivalent { "equivalent" } else { "no other difference" };
                writeln!(
                    out,
                    "{verdict}: it is proved that the two agree in every position that is valid under both"
                )?;
            }
        }
        match self.uncompared {
            0 => Ok(()),
            count => write!(
                out,
                "not compared: {} that {} does not allow",
                counted(count, "position"),
                self.names[1]
            ),
        }
    }
}

/// A position in which two variants disagree.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The position, as the first variant writes it.
    pub position: String,
    /// How many pieces it has.
    pub pieces: usize,
    /// Its diagram.
    pub diagram: String,
    /// How often it must have stood for the results to differ; usually once.
    pub occurrences: i32,
    /// The move that leads to different positions, if that is the difference.
    #[serde(rename = "move")]
    pub played: Option<String>,
    /// The moves from there after which the results differ, for a draw that no position shows by itself.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub play: Vec<String>,
    /// What each of the two says.
    pub sides: [Side; 2],
    /// The rules that are responsible.
    pub rules: Vec<Rule>,
}

/// What one variant says of a [`Difference`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Side {
    /// The moves that are legal in this one alone.
    pub only: Vec<String>,
    /// Who is in check.
    pub in_check: Vec<String>,
    /// Who picks the next action.
    pub to_move: Vec<String>,
    /// The result, or `*`.
    pub result: String,
    /// The position after the move, if there is one.
    pub after: Option<String>,
    /// Its diagram, without a legend.
    #[serde(skip)]
    board: String,
}

impl Pair {
    /// The position must be valid under both.
    pub fn describe(&self, setup: &Setup) -> Result<Difference, Error> {
        let (gap, setups) = (self.gap(setup), self.setups(setup).expect("a witness is a position of both"));
        let games = [0, 1].map(|side| Game::new(&self.sides[side], setups[side].clone()));
        let occurrences = if let Some(Gap::Result(occurrences)) = gap { occurrences } else { 1 };
        let played = if let Some(Gap::Successor(text)) = gap { Some(text) } else { None };
        let mut deciders = Vec::new();
        let mut side = |own: &Game, other: &Game| {
            let (variant, theirs) = (&own.variant, other.moves()?);
            let only: Vec<_> =
                own.moves()?.into_iter().filter(|text| theirs.binary_search(text).is_err()).collect();
            if let Some(text) = only.first() {
                let forbidding =
                    other.judge(text).ok().filter(|judged| !judged.legal).and_then(|judged| judged.rule);
                deciders.extend(forbidding.or(own.judge(text)?.rule).map(|rule| rule.name));
            }
            let outcome = variant.checked(variant.outcome(&own.setup, occurrences))?;
            deciders.extend(outcome.iter().map(|outcome| outcome.rule.name.clone()));
            let mut after = own.clone();
            after.play(played.as_deref().unwrap_or_default())?;
            Ok::<_, Error>(Side {
                only,
                in_check: own.in_check()?,
                to_move: own.to_move(),
                result: outcome.map_or("*".to_owned(), |outcome| outcome.result),
                after: played.as_ref().map(|_| after.position()),
                board: diagram::boards(variant.model(), &after.setup),
            })
        };
        Ok(Difference {
            position: games[0].position(),
            pieces: setup.piece_count(),
            diagram: games[0].diagram(),
            occurrences,
            sides: [side(&games[0], &games[1])?, side(&games[1], &games[0])?],
            rules: self.responsible(&setups, occurrences, &deciders),
            played,
            play: Vec::new(),
        })
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        display(formatter, |out| self.write(out))
    }
}

impl Difference {
    fn write(&self, names: &[String; 2], out: &mut String) -> fmt::Result {
        writeln!(out, "{}\n\nposition: {}", self.diagram, self.position)?;
        if self.occurrences > 1 {
            writeln!(out, "when it has stood {} times", self.occurrences)?;
        }
        if !self.play.is_empty() {
            write!(out, "the results are those after:\n{}", wrapped(&self.play.join(" ")))?;
        }
        let listed =
            |items: &[String], none: &str| if items.is_empty() { none.to_owned() } else { items.join(" ") };
        let column = |name: &String, side: &Side| match &self.played {
            Some(text) => format!("{name}\nafter {text}:\n{}", side.board),
            None => {
                let acts_alike = self.sides[0].to_move == self.sides[1].to_move;
                let acting = if acts_alike {
                    String::new()
                } else {
                    format!("\nto move:   {}", side.to_move.join(" "))
                };
                let only = textwrap::fill(
                    &format!("only here: {}", listed(&side.only, "-")),
                    textwrap::Options::new(46)
                        .subsequent_indent("           ")
                        .word_splitter(textwrap::WordSplitter::NoHyphenation),
                );
                format!(
                    "{name}{acting}\nin check:  {}\nresult:    {}\n{only}",
                    listed(&side.in_check, "nobody"),
                    side.result
                )
            }
        };
        writeln!(
            out,
            "\n{}\n",
            diagram::side_by_side(&[0, 1].map(|side| column(&names[side], &self.sides[side])))
        )?;
        for (name, side) in names.iter().zip(&self.sides) {
            side.after.iter().try_for_each(|position| writeln!(out, "{name}: {position}"))?;
        }
        for rule in &self.rules {
            write!(out, "the rule responsible ({}):\n{}", rule.place, wrapped(&rule.to_string()))?;
        }
        Ok(())
    }
}
