//! Indices into the tables of the rules, each a type of its own.

macro_rules! ids {
    ($($(#[$about:meta])* $name:ident,)*) => {$(
        index_vec::define_index_type! {
            $(#[$about])*
            pub struct $name = usize;
            DEFAULT = Self::FIRST;
            DISPLAY_FORMAT = "{}";
            DISABLE_MAX_INDEX_CHECK = true;
        }

        impl $name {
            pub const FIRST: Self = Self::from_raw_unchecked(0);
        }

        /// Positions and events keep them in a byte.
        impl From<u8> for $name {
            fn from(byte: u8) -> Self {
                Self::new(byte.into())
            }
        }
    )*};
}

/// A card as a zone keeps it.
pub type Held = u16;

impl From<Held> for CardId {
    fn from(held: Held) -> Self {
        Self::new(held.into())
    }
}

impl CardId {
    pub fn held(self) -> Held {
        self.index() as Held
    }
}

ids! {
    BoardId,
    /// Also a card's value in an expression.
    CardId,
    ClassId,
    CounterId,
    DefinitionId,
    FamilyId,
    KindId,
    LayerId,
    MarkId,
    MemoryId,
    PlayerId,
    /// Of a [`Statement`](super::Statement).
    RuleId,
    SiteId,
    /// Where a variable is kept while one rule or definition runs.
    Slot,
    /// A kind of piece in one player's colour: `kind * players + owner`.
    Sort,
    TagId,
    ZoneId,
}
