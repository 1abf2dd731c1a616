//! The kinds of problem.

macro_rules! codes {
    ($($code:ident $name:literal $meaning:literal,)*) => {
        /// The kind of a [`Problem`](super::Problem).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Code {
            $(#[doc = $meaning] $code,)*
        }

        impl Code {
            /// Every kind.
            pub const ALL: &[Code] = &[$(Code::$code),*];

            /// The name shown in reports, such as `unknown-name`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Code::$code => $name,)*
                }
            }
        }
    };
}

codes! {
    Unreadable "unreadable" "A file cannot be read as text.",
    Unwritable "unwritable" "A file cannot be written.",
    UnknownVariant "unknown-variant" "No bundled variant has this name.",
    Syntax "syntax" "The text does not follow the grammar.",
    Limit "limit" "Something is larger than the engine allows.",
    UnknownName "unknown-name" "A name is not declared.",
    AmbiguousName "ambiguous-name" "A name means different things in two parents.",
    Duplicate "duplicate" "Something is declared twice.",
    Clash "clash" "Two parents disagree, and the child does not settle it.",
    Cycle "cycle" "Something depends on itself.",
    Missing "missing" "Something that every variant or rule needs is left out.",
    Type "type" "A value is of the wrong type.",
    Arguments "arguments" "A name is given the wrong number of arguments.",
    Misplaced "misplaced" "Something is used where it has no meaning.",
    BadValue "bad-value" "A number, letter or square is not one of those allowed.",
    BadOption "bad-option" "An option or its value does not exist.",
    BadPosition "bad-position" "The text of a position cannot be read.",
    InvalidPosition "invalid-position" "A position breaks what the variant requires of every position.",
    IllegalMove "illegal-move" "No legal move fits the text.",
    AmbiguousMove "ambiguous-move" "Several legal moves fit the text.",
    Collision "collision" "A rule puts two pieces on one layer of a square.",
    BadEffect "bad-effect" "A rule's effect cannot be carried out.",
    Runaway "runaway" "A rule goes on without end.",
    Unused "unused" "A warning: something is declared, but has no effect.",
    Doubtful "doubtful" "A warning: something is allowed, but is unlikely to be meant.",
    BadRuling "bad-ruling" "A file of rulings or snapshots is malformed.",
    Usage "usage" "A command is asked for something that it cannot do.",
}
