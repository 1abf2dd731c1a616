//! A playtest as one page of HTML, with plots, that loads nothing.

use std::path::Path;

use super::remarks::{FAIRNESS, OPENINGS, PLACES, SKILL, WORTHS, player};
use super::report::{PlaytestReport, Share};
use crate::seal::{Seal, sealed};
use crate::{problem::Error, text::escaped, variant::Variant};

const STYLE: &str = include_str!("page.css");
const BINS: usize = 16;
const WIDTH: f64 = 400.0;
const HEIGHT: f64 = 130.0;

fn seal(game: &str) -> Seal<'_> {
    Seal { what: "playtest", game }
}

/// That of the first report, without its options.
fn game_of(reports: &[PlaytestReport]) -> &str {
    reports.first().and_then(|report| report.name.split(' ').next()).unwrap_or_default()
}

/// `marks` lie within the plot's width and height, with y downward.
fn plot(title: &str, marks: &str, [right, top]: [String; 2]) -> String {
    format!(
        r#"<figure><figcaption>{title}</figcaption><svg viewBox="-36 -8 446 160" role="img" aria-label="{title}">{marks}<path class="axis" d="M0 0V{HEIGHT}H{WIDTH}"/><text x="-5" y="8" text-anchor="end">{top}</text><text x="-5" y="145" text-anchor="end">0</text><text x="{WIDTH}" y="145" text-anchor="end">{right}</text></svg></figure>"#
    )
}

fn share_bar(label: &str, Share { mean, low, high }: Share, even: f64, note: &str) -> String {
    let [mean, low, high, even] = [mean, low, high, even].map(|share| share * 100.0);
    format!(
        r#"<tr><th>{}</th><td class="range"><svg viewBox="0 0 100 8" preserveAspectRatio="none"><path class="even" d="M{even:.0} 0v8"/><rect x="{low:.1}" y="2.5" width="{:.1}" height="3"/><path class="mean" d="M{mean:.1} 1v6"/></svg></td><td>{mean:.0}%{note}</td></tr>"#,
        escaped(label),
        high - low
    )
}

/// Nothing, if there is nothing to say.
fn answer(question: &str, remarks: &[String], rows: &str) -> String {
    let table = if rows.is_empty() { String::new() } else { format!("<table>{rows}</table>") };
    if remarks.is_empty() {
        table
    } else {
        format!("<h3>{question}</h3><p>{}</p>{table}", escaped(&remarks.join(" ")))
    }
}

impl PlaytestReport {
    fn plotted_answers(&self) -> String {
        let bar = |label: String, score: Option<Share>, note: String| {
            Some(share_bar(&label, score?, self.fair_share, &note))
        };
        let games = |count| format!(" of {count}");
        let strengths = self.strengths.iter().filter_map(|it| {
            bar(
                format!("{}, {}", self.first_player, player(it.effort)),
                it.first_player_score,
                games(it.games),
            )
        });
        let contests = self.contests.iter().filter_map(|it| {
            bar(format!("{} against {}", player(it.effort), player(it.against)), it.score, games(it.games))
        });
        let mut openings: Vec<_> = self.openings.iter().filter(|opening| opening.score.is_some()).collect();
        openings.sort_by_key(|opening| opening.score.map(|score| -(score.mean * 1e6) as i64));
        let openings = openings.into_iter().filter_map(|it| {
            let proof = if it.forced_for.is_empty() {
                String::new()
            } else {
                format!(", won by force for {}", escaped(&it.forced_for.join(" and ")))
            };
            bar(it.text.clone(), it.score, games(it.games) + &proof)
        });
        let [least, most] =
            [f64::min, f64::max].map(|end| self.pieces.iter().map(|piece| piece.worth).fold(0.0, end));
        let pieces = self.pieces.iter().map(|piece| {
            let [left, width] = [piece.worth.min(0.0) - least, piece.worth.abs()].map(|part| 100.0 * part / (most - least).max(1.0));
            format!(
                r#"<tr><th>{}</th><td class="range"><svg viewBox="0 0 100 8" preserveAspectRatio="none"><rect x="{left:.1}" y="1" width="{width:.1}" height="6"/></svg></td><td>{:.1}</td></tr>"#,
                escaped(&piece.name),
                piece.worth
            )
        });
        [
            answer(FAIRNESS, &self.fairness(), &strengths.collect::<String>()),
            answer(SKILL, &self.skill(), &contests.collect::<String>()),
            answer(WORTHS, &self.worths(), &pieces.collect::<String>()),
            answer(OPENINGS, &self.decisive_openings(), &openings.collect::<String>()),
            answer(PLACES, &self.quiet_places(), ""),
            format!(r#"<figure class="board">{}</figure>"#, self.heat_maps[1]),
        ]
        .concat()
    }

    fn histogram(&self, step: usize) -> Vec<u64> {
        let mut bins = vec![0; BINS];
        self.lengths.iter().for_each(|(length, games)| bins[length / step] += games);
        bins
    }

    /// Every report's plots have the scales of `all`, so that they can be compared.
    fn section(&self, all: &[Self]) -> String {
        let step =
            all.iter().flat_map(|report| report.lengths.keys()).max().map_or(0, |most| most / BINS) + 1;
        let tallest = all.iter().flat_map(|report| report.histogram(step)).max().unwrap_or(0).max(1);
        let widest = all.iter().flat_map(|report| &report.branching);
        let widest = widest.fold(1.0, |most: f64, &count| most.max(count)).ceil();
        let bar = |(bin, games): (usize, u64)| {
            let (height, width) = (HEIGHT * games as f64 / tallest as f64, WIDTH / BINS as f64);
            format!(
                r#"<rect x="{:.1}" y="{:.1}" width="{:.1}" height="{height:.1}"/>"#,
                bin as f64 * width + 1.0,
                HEIGHT - height,
                width - 2.0
            )
        };
        let point = |(ply, count): (usize, &f64)| {
            format!(
                "{:.1},{:.1} ",
                WIDTH * ply as f64 / (step * BINS) as f64,
                HEIGHT * (1.0 - count / widest)
            )
        };
        let plies = format!("{} plies", step * BINS);
        let lengths = plot(
            "Games by length",
            &self.histogram(step).into_iter().enumerate().map(bar).collect::<String>(),
            [plies.clone(), tallest.to_string()],
        );
        let line = format!(
            r#"<polyline points="{}"/>"#,
            self.branching.iter().enumerate().map(point).collect::<String>()
        );
        let branching = plot("Legal moves as the game goes on", &line, [plies, widest.to_string()]);
        let cards: String = self
            .cards
            .iter()
            .filter_map(|card| {
                Some(share_bar(&card.name, card.score?, self.fair_share, &format!(", {} plays", card.played)))
            })
            .collect();
        let cards = if cards.is_empty() {
            cards
        } else {
            format!("<h3>The score of those who played each card</h3><table>{cards}</table>")
        };
        let remarks: String =
            self.leftovers().iter().map(|remark| format!("<p>{}</p>", escaped(remark))).collect();
        let rules: String = self
            .rules
            .iter()
            .map(|rule| format!("<tr><th>{}</th><td>{}</td></tr>", escaped(&rule.name), rule.decided))
            .collect();
        format!(
            "<section><h2>{}</h2>{}{lengths}{branching}<h3>Positions in which each rule made a difference</h3>\
             <table>{rules}</table>{remarks}{cards}</section>",
            escaped(&self.name),
            self.plotted_answers()
        )
    }

    /// Several reports as a page, side by side.
    pub fn page(reports: &[Self]) -> String {
        let cells = |tag: &str, cells: &mut dyn Iterator<Item = &String>| {
            cells.map(|cell| format!("<{tag}>{}</{tag}>", escaped(cell))).collect::<String>()
        };
        let head = cells("th", &mut reports.iter().map(|report| &report.name));
        let rows: String = Self::rows(reports)
            .iter()
            .map(|(label, values)| {
                format!("<tr><th>{}</th>{}</tr>", escaped(label), cells("td", &mut values.iter()))
            })
            .collect();
        let sections: String = reports.iter().map(|report| report.section(reports)).collect();
        let effort = reports.first().map_or(0, |report| report.effort);
        let seal = seal(&escaped(game_of(reports))).line();
        sealed(&format!(
            "<!DOCTYPE html>\n{seal}\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
             <title>Playtest</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n<h1>Playtest</h1>\n\
             <p>The computer played itself, at effort {effort}. People may fare otherwise. A bar shows a score with its \
             95% interval, and the thin line a fair share.</p>\n\
             <table class=\"figures\"><tr><td></td>{head}</tr>{rows}</table>\n<main>{sections}</main>\n</body>\n</html>\n"
        ))
    }

    /// Writes [`page`](Self::page). It replaces only an unedited playtest of the same variant.
    pub fn save_page(reports: &[Self], path: &Path) -> Result<(), Error> {
        Ok(seal(game_of(reports)).write(crate::host::DEFAULT, path, &Self::page(reports))?)
    }

    /// Fails where [`save_page`](Self::save_page) would, so that a long run need not be in vain.
    pub fn check_page_path(variant: &Variant, path: &Path) -> Result<(), Error> {
        Ok(seal(variant.name()).check(variant.host(), path)?)
    }
}
