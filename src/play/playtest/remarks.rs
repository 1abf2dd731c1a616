//! The answers to a designer's questions, which claim no more than the games have shown.

use super::report::{Contest, Opening, PlaytestReport, Share, Strength};
use crate::problem::wording;
use crate::text::{counted, plies};
use crate::words::listed;

/// With fewer games for each, the first moves cannot be told apart.
const FEW_GAMES: u64 = 15;

/// In points of a hundred.
const ALIKE: f64 = 10.0;
/// An interval that says next to nothing.
const WIDE: f64 = 0.4;
const ENOUGH_TO_LEARN: u32 = 100;

pub fn player(effort: u32) -> String {
    if effort == 0 { "random play".to_owned() } else { format!("effort {effort}") }
}

fn named(what: &str, names: Vec<&str>) -> Option<String> {
    (!names.is_empty()).then(|| format!("{what}: {}.", names.join(", ")))
}

impl PlaytestReport {
    pub(super) fn fairness(&self) -> Vec<String> {
        let first = &self.first_player;
        let balance = match self.first_player_score {
            None => "No game was finished.".to_owned(),
            Some(Share { low, .. }) if low > self.fair_share => {
                format!("At this strength, {first} has the advantage.")
            }
            Some(Share { high, .. }) if high < self.fair_share => {
                format!("At this strength, {first} is at a disadvantage.")
            }
            Some(Share { low, high, .. }) if high - low > WIDE => {
                format!("These are too few games to tell whether {first}, who moves first, has an advantage.")
            }
            Some(_) => format!(
                "These games show no advantage either way for {first}, who moves first; more games narrow the interval."
            ),
        };
        let differs = |weaker: &Strength| {
            let (own, theirs) = self.first_player_score.zip(weaker.first_player_score)?;
            let way = if own.low > theirs.high { "better" } else { "worse" };
            (own.low > theirs.high || own.high < theirs.low).then(|| {
                format!(
                    "That changes with strength: {first} does {way} at {} than at {}.",
                    player(self.effort),
                    player(weaker.effort)
                )
            })
        };
        let change = (self.strengths.len() > 1 && self.first_player_score.is_some()).then(|| {
            self.strengths[1..]
                .iter()
                .find_map(differs)
                .unwrap_or("No change with strength shows.".to_owned())
        });
        let repeated = (self.repeated * 10 > self.games).then(|| {
            format!(
                "{} of the games were the same as an earlier one, so the interval is too narrow.",
                self.repeated
            )
        });
        [balance].into_iter().chain(change).chain(repeated).collect()
    }

    pub(super) fn skill(&self) -> Vec<String> {
        let remark = |&Contest { effort, against, score, .. }: &Contest| {
            let (score, pair) = (score?, [player(effort), player(against)]);
            let verdict = match score {
                Share { low, .. } if low > self.fair_share => "Yes:",
                Share { high, .. } if high < self.fair_share => "No:",
                _ => "Unclear:",
            };
            Some(format!("{verdict} {} scores {score} against {}.", pair[0], pair[1]))
        };
        self.contests.iter().filter_map(remark).collect()
    }

    pub(super) fn worths(&self) -> Vec<String> {
        let worths: Vec<_> =
            self.pieces.iter().map(|piece| format!("{}\u{a0}{:.1}", piece.name, piece.worth)).collect();
        let burden = if self.pieces.iter().any(|piece| piece.worth < 0.0) {
            " One below zero seems to be a burden."
        } else {
            ""
        };
        let source = match self.learnt_from {
            few @ ..ENOUGH_TO_LEARN => format!(
                "Only {} won as the computer learnt, so this is mostly a guess from how many moves each has",
                counted(few, "game") + if few == 1 { " was" } else { " were" }
            ),
            games => {
                format!("Roughly, as the computer learnt it from {} that were won", counted(games, "game"))
            }
        };
        Vec::from_iter((worths.len() > 1).then(|| format!("{source}: {}.{burden}", worths.join(", "))))
    }

    pub(super) fn decisive_openings(&self) -> Vec<String> {
        let forced = crate::text::groups(self.openings.iter().filter(|it| it.forced_in.is_some()), |it| {
            it.forced_for.clone()
        });
        let forced = forced.into_iter().map(|(winners, openings)| {
            let longest = openings.iter().filter_map(|it| it.forced_in).max().unwrap_or(0);
            let moves = listed(openings.iter().map(|it| it.text.clone()).collect(), "or");
            format!(
                "After {moves} it is proved that {} can force a win, within {} of the start.",
                wording::list(&winners, "and"),
                plies(longest as usize)
            )
        });
        let scored = |opening: &Opening| {
            Some(format!(
                "{}\u{a0}({:.0}%\u{a0}of\u{a0}{})",
                opening.text,
                opening.score?.mean * 100.0,
                opening.games
            ))
        };
        let odd: Vec<_> = self
            .openings
            .iter()
            .filter(|it| it.stands_out && it.forced_in.is_none())
            .filter_map(scored)
            .collect();
        let fewest = self.openings.iter().map(|opening| opening.games).min();
        let verdict = fewest.map(|fewest| match &odd[..] {
            [] if fewest == 0 => "There were too few games to try them all.".to_owned(),
            [] if fewest < FEW_GAMES => format!("The games show none that stands out, but with as few as {} for a first move, only a large lead could.", counted(fewest, "game")),
            [] => format!("The games show none that stands out, with at least {} for each.", counted(fewest, "game")),
            _ => format!("In further games at {}, in which {} scores {:.0}% on average, these stand out, with the score and the number of games: {}.",
                player(self.strengths[self.strengths.len().saturating_sub(2)].effort),
                self.first_player,
                100.0 * self.openings.iter().filter_map(|it| Some(it.score?.mean * it.games as f64)).sum::<f64>() / self.openings.iter().map(|it| it.games).sum::<u64>() as f64, odd.join(", ")),
        });
        let favourite = self
            .openings
            .iter()
            .rev()
            .max_by_key(|opening| opening.chosen)
            .filter(|it| it.chosen * 4 > self.games);
        let favourite = favourite.map(|it| {
            format!("The computer chose {} in {} of its {}.", it.text, it.chosen, counted(self.games, "game"))
        });
        let mut estimates: Vec<_> =
            self.openings.iter().filter_map(|it| Some((it.estimate? * 100.0, &it.text))).collect();
        estimates.sort_by(|one, other| one.0.total_cmp(&other.0));
        let view = estimates.first().zip(estimates.last()).map(|((least, worst), (most, best))| match most - least {
            ..ALIKE => format!("By its own estimate, the computer finds them much alike: {least:.0}% to {most:.0}%."),
            _ => format!("By its own estimate, {best} is the best, at {most:.0}%, and {worst} the worst, at {least:.0}%."),
        });
        forced.chain(verdict).chain(view).chain(favourite).collect()
    }

    pub(super) fn quiet_places(&self) -> Vec<String> {
        let dead =
            self.dead_squares.iter().map(|squares| format!("No piece came, went or changed on {squares}."));
        let remarks: Vec<_> = dead
            .chain(self.quiet_squares.iter().map(|squares| format!("Very little happened on {squares}.")))
            .collect();
        if remarks.is_empty() { vec!["Every square had its share of play.".to_owned()] } else { remarks }
    }

    /// What never mattered.
    pub(super) fn leftovers(&self) -> Vec<String> {
        let idle = self.rules.iter().filter(|rule| rule.decided == 0).map(|rule| rule.name.as_str());
        let unplayed = self.cards.iter().filter(|card| card.played == 0).map(|card| card.name.as_str());
        let remarks = [
            named(
                &format!("Rules that made no difference in the games at {}", player(self.effort)),
                idle.collect(),
            ),
            named("Cards that were never played", unplayed.collect()),
            self.interrupted.then(|| "The playtest was interrupted.".to_owned()),
        ];
        remarks.into_iter().flatten().collect()
    }
}

pub const FAIRNESS: &str = "Is it fair?";
pub const SKILL: &str = "Does the better player win?";
pub const WORTHS: &str = "What is each piece worth?";
pub const OPENINGS: &str = "Which first moves decide the game?";
pub const PLACES: &str = "Where does nothing happen?";
