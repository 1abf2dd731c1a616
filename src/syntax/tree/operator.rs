//! Operators, and what they do to values that are known.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Set(SetOperator),
    Arithmetic(Arithmetic),
    Compare(Comparison),
    Is,
    Attacks,
    Of,
    At,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SetOperator {
    And,
    Or,
    Except,
}

impl SetOperator {
    /// Works on truths and on anything held as bits.
    pub fn apply<T>(self, left: T, right: T) -> T
    where
        T: std::ops::BitAnd<Output = T> + std::ops::BitOr<Output = T> + std::ops::Not<Output = T>,
    {
        match self {
            Self::And => left & right,
            Self::Or => left | right,
            Self::Except => left & !right,
        }
    }

    pub fn apply_to_lists<T: Ord + Copy>(self, left: &[T], right: &[T]) -> Vec<T> {
        let [left, right] = [left, right].map(std::collections::BTreeSet::from_iter);
        let kept = |item: &&&T| self.apply(left.contains(*item), right.contains(*item));
        left.union(&right).filter(kept).map(|&&item| item).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
}

impl Arithmetic {
    pub fn apply(self, left: i32, right: i32) -> i32 {
        match self {
            Self::Add => left.saturating_add(right),
            Self::Subtract => left.saturating_sub(right),
            Self::Multiply => left.saturating_mul(right),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    Less,
    More,
}

impl Comparison {
    pub fn apply(self, left: i32, right: i32) -> bool {
        match self {
            Self::Equal => left == right,
            Self::Less => left < right,
            Self::More => left > right,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantifier {
    Any,
    All,
    Count,
    Sum,
}
