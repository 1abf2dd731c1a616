//! What files, ranks and squares are called.

use super::{Bits, Board, LONGEST_SIDE, Square, SquareSet};

/// The labels of the files from the west, and of the ranks from the south.
#[derive(Clone, Debug, PartialEq)]
pub struct Coordinates {
    pub files: Vec<String>,
    pub ranks: Vec<String>,
}

impl Default for Coordinates {
    fn default() -> Self {
        Self {
            files: ('a'..='z').take(LONGEST_SIDE as usize).map(String::from).collect(),
            ranks: (1..=LONGEST_SIDE).map(|rank| rank.to_string()).collect(),
        }
    }
}

impl Coordinates {
    /// Whether each square is a letter and a number, as rules write them.
    pub fn is_algebraic(&self) -> bool {
        let is_number = |label: &String| label.parse::<u8>().is_ok();
        !self.files.iter().any(is_number) && self.ranks.iter().all(is_number)
    }
}

impl Board {
    /// The file and the rank by which a square is named, from 0. Ranks count from the foot of each file.
    pub fn place(&self, square: Square) -> (i32, i32) {
        let (file, height) = self.coordinates(square);
        (file, height - self.feet[file as usize])
    }

    /// It may be a hole.
    pub fn at_place(&self, file: i32, rank: i32) -> Option<Square> {
        let foot = self.feet.get(usize::try_from(file).ok()?)?;
        self.cell(file, foot + rank).filter(|&square| self.outline.has(square))
    }

    /// How many ranks the longest file has.
    pub fn rank_count(&self) -> i32 {
        self.outline.squares().map(|square| self.place(square).1 + 1).max().unwrap_or(0)
    }

    pub fn file_label(&self, file: i32) -> &str {
        &self.labels.files[file as usize]
    }

    pub fn rank_label(&self, rank: i32) -> &str {
        &self.labels.ranks[rank as usize]
    }

    pub fn name(&self, square: Square) -> String {
        self.name_in(&self.labels, square)
    }

    pub fn name_in(&self, labels: &Coordinates, square: Square) -> String {
        let (file, rank) = self.place(square);
        let label = |labels: &[String], index| labels.get(index as usize).cloned().unwrap_or_default();
        label(&labels.files, file) + &label(&labels.ranks, rank)
    }

    pub fn names(&self, squares: SquareSet) -> Vec<String> {
        squares.squares().map(|square| self.name(square)).collect()
    }

    pub fn named(&self, name: &str) -> Option<Square> {
        self.named_in(&self.labels, name)
    }

    pub fn named_in(&self, labels: &Coordinates, name: &str) -> Option<Square> {
        let in_file = |(file, label): (i32, &String)| {
            let rest = name.strip_prefix(label.as_str())?;
            let is_it = |rank: &String| rank == rest || rest.strip_prefix('0') == Some(rank);
            self.at_place(file, labels.ranks.iter().position(is_it)? as i32)
        };
        (0..).zip(&labels.files).find_map(in_file).filter(|&square| self.squares.has(square))
    }

    /// "a1 to h8".
    pub fn extent(&self) -> String {
        self.extent_in(&self.labels)
    }

    pub fn extent_in(&self, labels: &Coordinates) -> String {
        let top = (0..self.height).rev().find_map(|rank| self.at_place(self.width - 1, rank));
        let [first, last] =
            [self.at_place(0, 0), top].map(|corner| self.name_in(labels, corner.unwrap_or(0)));
        format!("{first} to {last}")
    }

    /// Whether one route's text sorts before another's.
    pub fn is_written_before(
        &self,
        one: impl Iterator<Item = Square>,
        other: impl Iterator<Item = Square>,
    ) -> bool {
        let text = |square| self.name(square) + "x";
        one.map(text).collect::<String>() < other.map(text).collect::<String>()
    }
}
