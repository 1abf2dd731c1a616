//! Flaws of design, and an author's word that one is meant.

/// What a [`Warning`](crate::Warning) is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Flaw {
    /// No game can be won.
    NeverEnds,
    /// A side wins by force within a few moves of the start.
    ForcedWin,
    /// The start is symmetric and the rules are not.
    Lopsided,
    /// No game can come to an ending.
    UnreachableEnding,
    /// A way to move, or a card, is never legal.
    NeverLegal,
    /// Play can bring a piece where it can never move again, and the game goes on.
    StrandedPiece,
}

impl Flaw {
    pub(crate) const ALL: [Self; 6] = [
        Self::NeverEnds,
        Self::ForcedWin,
        Self::Lopsided,
        Self::UnreachableEnding,
        Self::NeverLegal,
        Self::StrandedPiece,
    ];

    /// As it is written after `intended`, and in JSON.
    pub fn code(self) -> &'static str {
        ["never_ends", "forced_win", "lopsided", "unreachable_ending", "never_legal", "stranded_piece"]
            [self as usize]
    }
}

#[derive(Debug)]
pub struct Intention {
    pub flaw: Flaw,
    /// The rules, cards and pieces that it is about; none for all.
    pub subjects: Vec<String>,
}
