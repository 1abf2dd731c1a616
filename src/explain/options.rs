//! How an answer would change under another value of one option.

use crate::engine::StepBudget;
use crate::problem::{Error, wording};
use crate::text::spaced;
use crate::variant::Game;
use crate::words::{Words, listed};

/// Each try compiles the rules anew.
const MOST_TRIES: usize = 32;
/// The values of one option that are tried.
const MOST_VALUES: usize = 12;

/// What has to be the same for an answer to be the same.
#[derive(PartialEq)]
struct Gist {
    is_legal: bool,
    /// After the move, or now if there is none.
    pieces: Vec<String>,
    in_check: Vec<String>,
    end: Option<String>,
    /// All of the position, unless it has cards, which may be secret.
    position: Option<String>,
}

impl Gist {
    fn compared_with(&self, own: &Self) -> Option<String> {
        let only_in = |one: &Self, other: &Self| {
            listed(one.pieces.iter().filter(|piece| !other.pieces.contains(piece)).cloned().collect(), "and")
        };
        Some(match (only_in(self, own), only_in(own, self)) {
            _ if self == own => return None,
            _ if self.is_legal != own.is_legal => {
                format!("it would {}be legal", if self.is_legal { "" } else { "not " })
            }
            (new, _) if !new.is_empty() => format!("it would leave {new}"),
            (_, gone) if !gone.is_empty() => format!("it would not leave {gone}"),
            _ if self.end != own.end => match &self.end {
                Some(end) => format!("the result would be: {end}"),
                None => "the game would go on".to_owned(),
            },
            _ if self.in_check.is_empty() && !own.in_check.is_empty() => {
                "nobody would be in check".to_owned()
            }
            _ if self.in_check != own.in_check => {
                format!("{} would be in check", wording::list(&self.in_check, "and"))
            }
            _ => "it would leave the same pieces, but other rights, marks or counts".to_owned(),
        })
    }
}

impl Game {
    fn gist(&self, text: Option<&str>) -> Result<Gist, Error> {
        let (rules, mut game) = (self.variant.model(), self.clone());
        if let Some(text) = text {
            let Some(action) = self.readings(&self.one_move(text)?)?.0.into_iter().next() else {
                return Ok(Gist {
                    is_legal: false,
                    pieces: Vec::new(),
                    in_check: Vec::new(),
                    end: None,
                    position: None,
                });
            };
            game.make(&action)?;
        }
        let pieces = game.setup.boards().flat_map(|board| board.pieces()).map(|(_, square, piece)| {
            format!("{} on {}", wording::indefinite(&rules.sort_name(piece.sort())), rules.board.name(square))
        });
        let in_check = self.variant.checked(self.variant.players_in_check(&game.setup))?;
        Ok(Gist {
            is_legal: true,
            pieces: pieces.collect(),
            in_check: in_check
                .into_iter()
                .map(|(board, player)| Words::new(rules, board).seat(player))
                .collect(),
            end: game.outcome()?.map(|outcome| outcome.headline),
            position: text.filter(|_| rules.zones.is_empty()).map(|_| game.position()),
        })
    }

    pub(super) fn under_other_options(&self, text: Option<&str>) -> Result<Vec<String>, Error> {
        let (own, mut lines) = (self.gist(text)?, Vec::new());
        let (budget, mut tried) = (StepBudget::new(self.variant.model(), 8), 0);
        for option in self.variant.options() {
            let name = spaced(&option.name);
            if tried >= MOST_TRIES || !budget.lasts() {
                lines.push(format!("The options from “{name}” on were not tried."));
                break;
            }
            tried += MOST_VALUES.min(option.values.len() - 1);
            let answer = |value: &String| {
                let other = self.variant.with_more_options(&[format!("{}={value}", option.name)]).ok()?;
                let game = self.under(&other)?;
                if !other.is_valid(&game.setup) {
                    return Some("this position could not arise".to_owned());
                }
                game.gist(text).ok()?.compared_with(&own)
            };
            let others = option.values.iter().filter(|value| **value != option.value).take(MOST_VALUES);
            let answers: Vec<_> =
                others.filter_map(|value| Some((format!("“{}”", spaced(value)), answer(value)?))).collect();
            for group in answers.chunk_by(|one, next| one.1 == next.1) {
                let values: Vec<_> = group.iter().map(|(value, _)| value).collect();
                lines.push(format!(
                    "With the option “{name}” set to {}, {}.",
                    wording::list(&values, "or"),
                    group[0].1
                ));
            }
        }
        Ok(lines)
    }
}
