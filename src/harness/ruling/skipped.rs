//! Rulings that are not run, and why.

use serde::Serialize;

use super::misfit::Misfit;
use super::{binding::Case, yaml::Ruling};
use crate::problem::{Place, Span};
use crate::variant::Variant;

/// A ruling that was not run.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Skipped {
    /// Its id.
    pub id: String,
    /// The variant beside which it is written.
    pub from: String,
    /// Where it is written.
    pub place: Place,
    /// The variant that overrules it, if one does.
    pub overruled_by: Option<String>,
    /// Why it was not run.
    pub reason: String,
    /// Whether it needs a board, piece, option or card that this variant does not have, and is not overruled.
    pub does_not_fit: bool,
    #[serde(skip)]
    pub(crate) sort: SkipSort,
    /// Where it asks for what is missing.
    #[serde(skip)]
    pub(crate) need: Option<Span>,
    /// Where this variant does away with that.
    #[serde(skip)]
    pub(crate) cause: Option<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SkipSort {
    Overruled,
    Superseded,
    Conduct,
    Amendment,
    LaterCard,
    /// It does not fit, because of the user's own file.
    OwnDoing,
    /// It does not fit, because of an ancestor or a bundled variant.
    HandedDown,
}

impl SkipSort {
    /// It follows a number of rulings.
    pub fn in_brief(self) -> &'static str {
        match self {
            Self::Overruled => "overruled",
            Self::Superseded => "replaced by a later ruling",
            Self::Conduct => "about how the players behave",
            Self::Amendment => "about an ancestor's amendment",
            Self::LaterCard => "about an ancestor's cards of a later edition",
            Self::OwnDoing | Self::HandedDown => "for another game",
        }
    }
}

impl Skipped {
    pub(super) fn new(id: &str, from: &Variant, span: &Span, sort: SkipSort, reason: String) -> Self {
        let (id, from, place) = (id.to_owned(), from.name().to_owned(), span.place());
        Self {
            id,
            from,
            place,
            overruled_by: None,
            reason,
            does_not_fit: false,
            sort,
            need: None,
            cause: None,
        }
    }

    pub(super) fn of(case: &Case<Ruling>, sort: SkipSort, reason: String) -> Self {
        Self::new(&case.it.id, &case.author, &case.span, sort, reason)
    }

    /// If it is superseded, or about conduct.
    pub(super) fn idle(case: &Case<Ruling>) -> Option<Self> {
        let sort = if case.it.superseded_by.is_some() { SkipSort::Superseded } else { SkipSort::Conduct };
        Some(Self::of(case, sort, case.it.idleness()?))
    }

    pub(super) fn misfit(id: &str, from: &Variant, span: &Span, variant: &Variant, misfit: Misfit) -> Self {
        let Misfit { reason, need, cause } = misfit;
        let is_own =
            !variant.is_bundled() && cause.as_ref().is_none_or(|cause| variant.model().is_own(cause));
        let sort = if is_own { SkipSort::OwnDoing } else { SkipSort::HandedDown };
        Self { does_not_fit: true, need, cause, ..Self::new(id, from, span, sort, reason) }
    }

    pub(super) fn overrule(&mut self, by: &str, reason: &str) {
        (self.overruled_by, self.reason) = (Some(by.to_owned()), reason.to_owned());
        (self.sort, self.does_not_fit, self.need, self.cause) = (SkipSort::Overruled, false, None, None);
    }
}
