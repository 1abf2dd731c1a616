//! A playtest as text.

use std::collections::BTreeSet;
use std::fmt::{self, Write};

use super::remarks::{FAIRNESS, OPENINGS, PLACES, SKILL, WORTHS, player};
use super::report::{PlaytestReport, Share};
use crate::text::{display, grouped, hanging, indented};

fn shown(share: Option<Share>) -> String {
    share.map_or("-".to_owned(), |share| share.to_string())
}

impl PlaytestReport {
    /// A label, and a value for each report.
    pub(super) fn rows(reports: &[Self]) -> Vec<(String, Vec<String>)> {
        let row = |label: &str, value: &dyn Fn(&Self) -> String| {
            (label.to_owned(), reports.iter().map(value).collect())
        };
        let ends = |report: &Self| {
            let ends = report.lengths.keys().next().zip(report.lengths.keys().next_back());
            ends.map(|(least, most)| format!(" ({least} to {most})"))
        };
        let mut rows = vec![
            row("games", &|report| grouped(report.games)),
            row("first player wins", &|report| grouped(report.first_player_wins)),
            row("first player loses", &|report| grouped(report.second_player_wins)),
            row("draws", &|report| grouped(report.draws)),
            row("unfinished", &|report| grouped(report.unfinished)),
            row("first player's score (95% interval)", &|report| shown(report.first_player_score)),
            row("plies in a game (fewest to most)", &|report| {
                format!("{:.0}{}", report.mean_plies, ends(report).unwrap_or_default())
            }),
            row("legal moves in a position", &|report| format!("{:.1}", report.mean_branching)),
        ];
        let weaker = reports.iter().take(1).flat_map(|report| report.strengths.iter().enumerate().skip(1));
        let weaker = weaker.map(|(index, strength)| {
            let score =
                |report: &Self| shown(report.strengths.get(index).and_then(|it| it.first_player_score));
            row(&format!("  the same at {}", player(strength.effort)), &score)
        });
        rows.splice(6..6, weaker);
        if reports.iter().any(|report| report.fair_share != 0.5) {
            rows.insert(6, row("a fair share", &|report| format!("{:.0}%", report.fair_share * 100.0)));
        }
        let endings: BTreeSet<_> = reports.iter().flat_map(|report| report.endings.keys()).collect();
        rows.extend(endings.into_iter().map(|rule| {
            row(&format!("ended by {rule}"), &|report| {
                grouped(report.endings.get(rule).copied().unwrap_or(0))
            })
        }));
        rows
    }

    fn answers(&self) -> String {
        let paragraph = |remarks: &[String]| hanging("    ", &remarks.join(" "), 4).replace('\u{a0}', " ");
        let answers = [
            (FAIRNESS, self.fairness()),
            (SKILL, self.skill()),
            (WORTHS, self.worths()),
            (OPENINGS, self.decisive_openings()),
            (
                PLACES,
                [self.quiet_places(), vec!["Below, 9 is the most that happened on a square.".to_owned()]]
                    .concat(),
            ),
        ];
        let answers = answers.iter().filter(|(_, remarks)| !remarks.is_empty());
        let mut text: String =
            answers.map(|(question, remarks)| format!("  {question}\n{}", paragraph(remarks))).collect();
        text += &format!("\n{}\n", indented(&self.heat_maps[0]));
        let cards = self.cards.iter().filter_map(|card| {
            Some(format!("{}\u{a0}({},\u{a0}{:.0}%)", card.name, card.played, card.score?.mean * 100.0))
        });
        let cards = Some(cards.collect::<Vec<_>>().join(", ")).filter(|cards| !cards.is_empty());
        let cards = cards
            .map(|cards| format!("Cards, with their plays and the score of those who played them: {cards}."));
        text.extend(
            self.leftovers()
                .into_iter()
                .chain(cards)
                .map(|remark| hanging("  ", &remark, 4).replace('\u{a0}', " ")),
        );
        text
    }

    /// Several reports as text, side by side.
    pub fn table(reports: &[Self]) -> String {
        let mut rows = vec![(String::new(), reports.iter().map(|report| report.name.clone()).collect())];
        rows.extend(Self::rows(reports));
        let width = |cells: &mut dyn Iterator<Item = &String>| {
            cells.map(|cell| cell.chars().count()).max().unwrap_or(0)
        };
        let (labels, values) =
            (width(&mut rows.iter().map(|row| &row.0)), width(&mut rows.iter().flat_map(|row| &row.1)));
        let line = |(label, cells): &(String, Vec<String>)| {
            cells.iter().fold(format!("{label:labels$}"), |line, cell| format!("{line}  {cell:>values$}"))
                + "\n"
        };
        let mut text: String = rows.iter().map(line).collect();
        text.extend(reports.iter().map(|report| format!("\n{}:\n{}", report.name, report.answers())));
        text.trim_end().to_owned()
    }
}

impl fmt::Display for PlaytestReport {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        display(formatter, |out| out.write_str(&Self::table(std::slice::from_ref(self))))
    }
}
