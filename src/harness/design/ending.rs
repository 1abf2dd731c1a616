//! Endings that no game can come to, and games that nobody can win.

use super::reach::{Finding, Reach};
use super::sightings::{MOST_PLIES, Sightings};
use super::{Critic, Warning, grounds};
use crate::engine::Question;
use crate::problem::{Span, wording};
use crate::rules::{BoardId, Ending, Expr, Flaw, RuleId, Ruled, Rules, Verdict};
use crate::solver::{Constraint, Query};
use crate::text::{counted, groups};
use crate::words::Words;

/// With fewer games, it says little that none was won.
const ENOUGH_GAMES: usize = 50;

fn span<'a>(rules: &'a Rules, ending: &Ruled<Ending>) -> &'a Span {
    match ending.it.condition {
        Expr::Probe(site, _) => &rules.sites[site].span,
        _ => &rules.statements[ending.rule].span,
    }
}

/// "Red wins", or "a player loses".
fn verdict(rules: &Rules, verdict: &Verdict<Expr>) -> String {
    let player = |player: &Expr| match player {
        Expr::Player(player) => Words::new(rules, BoardId::FIRST).player(*player),
        _ => "a player".to_owned(),
    };
    match verdict {
        Verdict::Wins(winner) => format!("{} wins", player(winner)),
        Verdict::Loses(loser) => format!("{} loses", player(loser)),
        Verdict::Draw => "it is a draw".to_owned(),
    }
}

fn proof(rules: &Rules, constraints: &[Constraint]) -> String {
    match constraints {
        [] => "It is proved that no move leads there, from any valid position.".to_owned(),
        _ => grounds::proof(rules, constraints),
    }
}

impl Critic<'_> {
    pub(super) fn endings(&mut self, sightings: &Sightings, reach: &mut Reach) {
        let rules = self.rules();
        let lists = [
            (&rules.endings, Question::Ending as fn(usize) -> Question),
            (&rules.no_move_endings, Question::NoMoveEnding),
            (&rules.claims, Question::Claim),
        ];
        let all = lists.into_iter().flat_map(|(list, question)| (0..).map(question).zip(list));
        let has_one_way_in = rules.boards.len() == 1 && rules.shuffle.is_none() && !rules.has_chance;
        let is_win = |ending: &Ruled<Ending>| !matches!(ending.it.verdict, Verdict::Draw);

        // What rules out the wins so far; and whether one may be possible, or is only not shown to be impossible.
        let (mut grounds, mut may_be_won, mut is_proved, mut unreachable) =
            (Vec::new(), sightings.games_won > 0, true, Vec::new());
        for (question, ending) in all.filter(|(question, _)| !sightings.endings.contains(question)) {
            let (condition, is_for_want_of_a_move) =
                (&ending.it.condition, matches!(question, Question::NoMoveEnding(_)));
            let inner = if let Expr::Probe(_, inner) = condition { inner } else { condition };
            // Every game has to say what happens with no move, and a parent's draws need not suit its offshoots.
            let is_meant_to_come = match question {
                Question::Ending(_) => true,
                _ => rules.is_own(span(rules, ending)) && !matches!(inner, Expr::Truth(true)),
            };
            let is_wanted =
                is_meant_to_come && !self.is_intended(Flaw::UnreachableEnding, &[self.name(ending.rule)]);
            if inner.conjuncts().iter().any(|test| test.is_off())
                || !(is_wanted || is_win(ending) && !may_be_won)
            {
                continue;
            }
            let needs_history =
                condition.looks_back() || is_for_want_of_a_move && !rules.hindsight.bans.is_empty();
            let finding = match (!needs_history).then(|| reach.settle(Query::Ends(question))) {
                // A position may have it, and yet no move lead there. With one board and one start, nothing else does.
                Some(Finding::Conceivable) if matches!(question, Question::Ending(_)) && has_one_way_in => {
                    Some(reach.settle(Query::LeadsTo(question)))
                        .filter(|it| matches!(it, Finding::Impossible(_)))
                }
                finding => finding,
            };
            match finding.unwrap_or(Finding::Conceivable) {
                Finding::Impossible(constraints) => {
                    grounds.extend(constraints.iter().filter(|_| is_win(ending)));
                    unreachable.extend(is_wanted.then_some((ending, constraints)));
                }
                Finding::Conceivable => {
                    may_be_won |= is_win(ending);
                    if is_wanted
                        && !needs_history
                        && rules.is_own(span(rules, ending))
                        && !matches!(question, Question::Claim(_))
                    {
                        self.leave_open(ending.rule);
                    }
                }
                _ => {
                    (may_be_won, is_proved) = (
                        may_be_won || is_win(ending) && !is_for_want_of_a_move,
                        is_proved && !is_win(ending),
                    );
                    self.leave_open(ending.rule);
                }
            }
        }
        if !may_be_won && (is_proved || sightings.games.len() >= ENOUGH_GAMES) {
            let has_goal = unreachable.iter().any(|(ending, _)| is_win(ending));
            self.never_ends(is_proved.then_some(&grounds), has_goal, sightings);
        }
        for (rule, endings) in groups(unreachable, |(ending, _)| ending.rule) {
            self.unreachable_endings(rule, &endings);
        }
    }

    fn never_ends(&mut self, grounds: Option<&[Constraint]>, has_goal: bool, sightings: &Sightings) {
        let rules = self.rules();
        let wins = rules.endings.iter().chain(&rules.no_move_endings);
        let wins = wins.filter(|ending| !matches!(ending.it.verdict, Verdict::Draw));
        let cited: Vec<_> =
            groups(wins.clone(), |ending| ending.rule).iter().map(|(rule, _)| self.cite(*rule)).collect();
        let cited = wording::list(&cited, "or");
        let (message, evidence) = match grounds {
            _ if cited.is_empty() => {
                ("No game can be won.".to_owned(), "No rule says that a player wins or loses.".to_owned())
            }
            Some(grounds) => {
                (format!("No game can be won: play never comes to a win by {cited}."), proof(rules, grounds))
            }
            None => (
                format!(
                    "No game was won, and the only way to win is by {cited}, where a player has no move."
                ),
                format!(
                    "That did not happen in {} of up to {MOST_PLIES} plies, which is no proof.",
                    counted(sightings.games.len(), "random game")
                ),
            ),
        };
        let advice = match has_goal {
            true => "Mend the ending that no game can come to, which has a warning of its own.",
            false => "Give the players a goal, in a rule such as: for p in players { p wins if … }",
        };
        let span =
            wins.map(|ending| span(rules, ending)).find(|span| rules.is_own(span)).unwrap_or(&rules.span);
        let warning = Warning::new(Flaw::NeverEnds, span, message, evidence, advice.to_owned());
        self.warn(Warning { proved: grounds.is_some(), ..warning }, &[]);
    }

    fn unreachable_endings(&mut self, rule: RuleId, endings: &[(&Ruled<Ending>, Vec<Constraint>)]) {
        let rules = self.rules();
        let verdicts = groups(endings, |(ending, _)| verdict(rules, &ending.it.verdict));
        let verdicts = wording::list(&verdicts.into_iter().map(|group| group.0).collect::<Vec<_>>(), "or");
        let grounds: Vec<_> = endings.iter().flat_map(|(_, constraints)| constraints).copied().collect();
        let advice = match grounds.is_empty() {
            true => {
                "See whether it asks about the wrong player, or for what the other rules never let happen, or whether \
                     another ending always comes first."
            }
            false => {
                "Change what the ending asks for, or change the start or the moves so that play can get there."
            }
        };
        let message = format!("No game can come to the ending of `{}` in which {verdicts}.", self.name(rule));
        let (span, evidence) = (span(rules, endings[0].0), proof(rules, &grounds));
        self.warn(
            Warning::new(Flaw::UnreachableEnding, span, message, evidence, advice.to_owned()),
            &[self.name(rule)],
        );
    }
}
