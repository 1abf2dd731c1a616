//! What the text of one move says, before any position is looked at.

use super::moves::{action_name, bare, board_of, unnamed_action};
use super::pattern::{Pattern, square_named};
use super::written::{move_text, outline, sign};
use crate::engine::{Action, Evaluator, Fault, Made, Pick, Setup, Wanted};
use crate::rules::{BoardId, Rules};

/// A move with more is read only by its canonical text.
const MOST_PICKS: usize = 8;

pub struct Meaning<'a> {
    /// Without its marks.
    pub(super) text: &'a str,
    /// Also without its board and its `picks`.
    pub(super) head: &'a str,
    pub board: Option<BoardId>,
    pub pattern: Option<Pattern>,
    /// The `read` that has this text.
    pub reading: Option<usize>,
    /// For each answer, sign or square after a comma in which it ends, all that this may stand for.
    pub picks: Vec<Vec<Pick>>,
}

/// Like [`bare`], but a mark that is one of the game's signs stays.
pub fn unmarked<'a>(rules: &Rules, text: &'a str) -> &'a str {
    let end = bare(text).len();
    let kept = rules.notation.signs.iter().filter(|sign| text[end..].starts_with(*sign)).map(String::len);
    &text[..end + kept.max().unwrap_or(0)]
}

/// The text before its last choice, and what that may be.
fn last_pick<'a>(rules: &Rules, text: &'a str) -> Option<(&'a str, Vec<Pick>)> {
    let answers = |fits: &dyn Fn(&str, Option<&str>) -> bool| -> Vec<_> {
        let all = (0..).zip(&rules.answers).filter(|(_, it)| fits(&it.name, it.written.as_deref()));
        all.map(|(index, _)| Pick::Answer(index)).collect()
    };
    let is_move = |text: &str| Pattern::read(rules, text).is_some() || action_name(rules, text).is_some();
    let signed = rules.notation.signs.iter().filter_map(|sign| {
        let head = text.strip_suffix(sign).filter(|head| !sign.is_empty() && is_move(head))?;
        let is_turned = |&kind: &_| {
            rules.twin(kind).is_some() && sign == if rules.kinds[kind].has_plus { "+" } else { "-" }
        };
        let kinds = rules.kinds.indices().filter(is_turned).map(Pick::Kind);
        Some((head, answers(&|_, written| written == Some(sign)).into_iter().chain(kinds).collect()))
    });
    signed.min_by_key(|(head, _)| head.len()).or_else(|| {
        let (head, last) = text.rsplit_once(['@', ','])?;
        if Pattern::read(rules, text).is_some() || action_name(rules, head).is_some() {
            return None;
        }
        let from_destination = || {
            let further = Pattern::read(rules, last)?;
            let end = head.trim_end_matches(|c: char| !c.is_ascii_digit()).to_lowercase();
            end.ends_with(&rules.board.name(further.origin(rules)?)).then(|| further.destination(rules))?
        };
        let square =
            rules.has_commas().then(|| square_named(rules, last).or_else(from_destination)).flatten();
        let picks =
            square.map_or_else(|| answers(&|name, _| name == last), |square| vec![Pick::Square(square)]);
        (!picks.is_empty()).then_some((head, picks))
    })
}

impl<'a> Meaning<'a> {
    pub fn of(rules: &Rules, text: &'a str) -> Self {
        let text = unmarked(rules, text);
        let ((board, mut head), mut picks) = (board_of(rules, text), Vec::new());
        while let Some((before, pick)) = last_pick(rules, head).filter(|_| picks.len() < MOST_PICKS) {
            head = unmarked(rules, before);
            picks.insert(0, pick);
        }
        let reading =
            rules.notation.readings.iter().position(|reading| reading.it.0.iter().any(|known| known == head));
        let pattern = Pattern::read(rules, head).filter(|_| unnamed_action(rules, head).is_none());
        Self { text, head, board, pattern, reading, picks }
    }

    /// Choices may be left off; but where no sign is itself an answer, a sign may not.
    pub(super) fn has_choices_of(&self, rules: &Rules, action: &Action) -> bool {
        let made = || action.choices.iter().map(|choice| choice.pick);
        let is_lettered = self.pattern.as_ref().is_some_and(|pattern| pattern.chosen.is_some());
        let may_be_left_off = |pick| {
            sign(rules, action, pick).is_none_or(str::is_empty)
                || is_lettered && matches!(pick, Pick::Kind(_))
                || !rules.notation.signs.iter().any(String::is_empty)
        };
        self.picks.iter().all(|typed| made().any(|pick| typed.contains(&pick)))
            && made()
                .all(|pick| may_be_left_off(pick) || self.picks.iter().any(|typed| typed.contains(&pick)))
    }

    /// For a drop that is one bare square, and for an action that is written by its squares.
    pub(super) fn has_squares_of(&self, rules: &Rules, action: &Action) -> bool {
        let family = &rules.families[action.family];
        let Some(style) = rules.class_style(family) else { return false };
        let is_bare = style.placing.as_deref() == Some("");
        let Some(outline) = outline(rules, action) else {
            return is_bare && family.is_drop && square_named(rules, self.head) == Some(action.destination);
        };
        if is_bare {
            return square_named(rules, self.head) == Some(outline.destination);
        }
        Pattern::read(rules, self.head).is_some_and(|pattern| {
            (pattern.is_drop, pattern.origin(rules)) == (outline.origin.is_none(), outline.origin)
                && pattern.destination(rules) == Some(outline.destination)
                && pattern.chosen.is_none()
                && outline.kind.map_or(!pattern.is_drop, |kind| pattern.may_be(kind))
        })
    }

    /// The one legal move that is meant, where that is quick to tell. Records are mostly made of such.
    pub fn obvious_move(
        &self,
        rules: &Rules,
        evaluator: &dyn Evaluator,
        setup: &Setup,
    ) -> Result<Option<Made>, Fault> {
        let is_plain = rules.notation.signs.is_empty()
            && self.picks.is_empty()
            && !rules.has_unnamed_actions()
            && self.pattern.as_ref().is_none_or(|pattern| pattern.tag.is_none());
        let wanted = match (&self.pattern, self.reading) {
            _ if !is_plain => None,
            _ if super::may_be_foreign(rules, self.text) => None,
            (Some(pattern), None) => pattern.destination(rules).map(|square| {
                Wanted::To(square, rules.sorts_where(|sort| pattern.may_be(rules.kind_of(sort))))
            }),
            (None, Some(reading)) => Some(Wanted::Reading(reading)),
            _ => None,
        };
        let Some(wanted) = wanted else { return Ok(None) };
        let mut made = evaluator.select(setup, wanted)?;
        made.retain(|Made { action, captures, .. }| {
            let fits = |pattern: &Pattern| {
                pattern.fits(rules, action) && pattern.captures.is_none_or(|wanted| wanted == *captures)
            };
            self.board.is_none_or(|board| board == action.board) && self.pattern.as_ref().is_none_or(fits)
        });
        // Text with both squares may be some other move's canonical text.
        let has_origin = self.pattern.as_ref().is_some_and(|pattern| pattern.origin(rules).is_some());
        let is_sure = |only: &Made| {
            !has_origin || rules.layers.len() == 1 || move_text(rules, &only.action) == self.text
        };
        Ok(made.pop().filter(|only| made.is_empty() && is_sure(only)))
    }
}
