//! What a friend who playtests would tell a designer, with nothing declared.

mod ending;
mod grounds;
mod lopsided;
mod outright;
mod reach;
mod sightings;
mod stranded;
mod twins;
mod way;

use serde::Serialize;

use super::{settings::Settings, verify::Line};
use crate::engine::StepBudget;
use crate::problem::{Place, Span};
use crate::rules::{CardId, Flaw, RuleId, Rules};
use crate::{host::Stopwatch, variant::Variant};
use reach::Reach;
use sightings::Sightings;

const GAMES: u64 = 200;
/// For each of the three parts that play: random games, their mirror images, and the search for a forced win.
const STEPS: [u64; 3] = [12_000_000, 12_000_000, 30_000_000];
/// The report names at most so many of one flaw.
const MOST_OF_A_FLAW: usize = 8;

/// A flaw in a game's design. It is no failure.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Warning {
    /// What kind of flaw it is.
    pub code: Flaw,
    /// What is wrong.
    pub message: String,
    /// The part of the rules that it is about.
    pub place: Place,
    /// How that is known: a proof, a line of play or a count.
    pub evidence: String,
    /// Whether the evidence leaves no doubt.
    pub proved: bool,
    /// A game that shows it.
    pub line: Option<Line>,
    /// The position at the end of that game.
    pub position: Option<String>,
    /// Its diagram.
    #[serde(skip)]
    pub(super) diagram: Option<String>,
    /// How to mend it.
    pub advice: String,
    /// What to write in the rules if it is meant.
    pub intention: String,
}

/// How far the look for flaws of design went.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Review {
    /// The random games in which it looked.
    pub games: u64,
    /// Those of them that somebody won.
    pub games_won: u64,
    /// It is proved that nobody can force a win within so many plies of the start.
    pub no_forced_win_within: Option<u32>,
    /// The rules with a way to move or to end that those games did not show, but that is not proved out of reach.
    pub unsettled: Vec<String>,
}

/// What the checks share.
struct Critic<'a> {
    variant: &'a Variant,
    settings: &'a Settings,
    began: Stopwatch,
    games: u64,
    warnings: Vec<Warning>,
    review: Review,
}

impl Warning {
    fn new(code: Flaw, span: &Span, message: String, evidence: String, advice: String) -> Self {
        let (line, position, diagram, intention) = Default::default();
        Self {
            code,
            message,
            place: span.place(),
            evidence,
            proved: true,
            line,
            position,
            diagram,
            advice,
            intention,
        }
    }

    fn shown_by(self, variant: &Variant, case: &super::generate::TestCase) -> Self {
        let text = |setup| crate::notation::position_text(variant.model(), setup);
        let from = (case.origin != *variant.start_setup()).then(|| text(&case.origin));
        Self {
            line: Some(Line { from, moves: case.moves(variant) }),
            position: Some(text(&case.setup)),
            diagram: Some(crate::diagram::diagram(variant.model(), &case.setup)),
            ..self
        }
    }
}

impl<'a> Critic<'a> {
    fn rules(&self) -> &'a Rules {
        self.variant.model()
    }

    fn name(&self, rule: RuleId) -> &'a str {
        &self.rules().statements[rule].name
    }

    /// "`truce` (mine.rules:9)".
    fn cite(&self, rule: RuleId) -> String {
        format!("`{}` ({})", self.name(rule), self.rules().statements[rule].span.place())
    }

    fn is_stopped(&self) -> bool {
        self.settings.is_over(self.began)
    }

    /// A short run gets its share.
    fn budget(&self, part: usize) -> StepBudget {
        StepBudget::of(STEPS[part] * self.games / GAMES)
    }

    fn is_intended(&self, flaw: Flaw, subjects: &[&str]) -> bool {
        let mut intentions = self.rules().intentions.iter().filter(|intention| intention.flaw == flaw);
        intentions
            .any(|it| it.subjects.is_empty() || it.subjects.iter().any(|name| subjects.contains(&&**name)))
    }

    /// The first of `subjects` is the one that an author would name.
    fn warn(&mut self, warning: Warning, subjects: &[&str]) {
        let earlier = self.warnings.iter().filter(|earlier| earlier.code == warning.code);
        if earlier.count() < MOST_OF_A_FLAW && !self.is_intended(warning.code, subjects) {
            let subject = subjects.first().map(|name| format!(": {name}")).unwrap_or_default();
            self.warnings
                .push(Warning { intention: format!("intended {}{subject}", warning.code.code()), ..warning });
        }
    }

    fn leave_open(&mut self, rule: RuleId) {
        let name = self.name(rule).to_owned();
        self.review.unsettled.extend((!self.review.unsettled.contains(&name)).then_some(name));
    }

    /// The checks that rest on what random games show, and on the solver.
    fn look_for_the_unreached(&mut self, unoffered: &[CardId], stays_valid: bool) {
        let variant = &way::with_ways_apart(self.variant, stays_valid);
        let sightings = Sightings::gather(variant, self);
        (self.review.games, self.review.games_won) = (sightings.games.len() as u64, sightings.games_won);
        // A game that is over at once has that one flaw, from which all else follows.
        if !sightings.was_legal.iter().any(|&was_legal| was_legal) && sightings.games_won > 0 {
            return;
        }
        let (settings, began) = (self.settings, self.began);
        settings.with_solver(variant, !variant.is_bundled(), began, |inquiry| {
            inquiry.work = inquiry.work.min(reach::MOST_WORK) / GAMES * self.games;
            let mut reach = Reach::new(variant, inquiry, sightings.constraints(variant));
            self.endings(&sightings, &mut reach);
            self.ways(&sightings, &mut reach, unoffered);
            self.stranded_pieces(&sightings, &mut reach);
        });
    }
}

/// `unoffered` are the cards that were legal in no position so far. Unless it `stays_valid`, play may break a `require`.
pub fn review(
    variant: &Variant,
    settings: &Settings,
    began: Stopwatch,
    unoffered: &[CardId],
    stays_valid: bool,
) -> (Vec<Warning>, Review) {
    // Where a run is told how little to do, that holds here too.
    let games = settings.games.map_or(GAMES, |games| (games * 2).clamp(1, GAMES));
    let critic =
        || Critic { variant, settings, began, games, warnings: Vec::new(), review: Review::default() };
    let (mut first, mut second) = (critic(), critic());
    variant.host().map([(&mut first, true), (&mut second, false)], |(critic, is_first)| {
        if is_first {
            critic.look_for_the_unreached(unoffered, stays_valid);
        } else {
            critic.lopsidedness();
            critic.forced_win();
        }
    });
    first.warnings.extend(second.warnings);
    first.warnings.sort_by_key(|warning| warning.code);
    (first.warnings, Review { no_forced_win_within: second.review.no_forced_win_within, ..first.review })
}
