//! The geometry of a board: its squares, their names, and steps between them.

mod bits;
mod shift;

pub use bits::{Bits, Square, SquareSet};
pub use shift::Shift;

pub const LONGEST_SIDE: i32 = 16;

/// A step, in files to the east and ranks to the north.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Vector(pub i32, pub i32);

impl Vector {
    pub const NORTH: Self = Self(0, 1);
    pub const EAST: Self = Self(1, 0);
    pub const SOUTH: Self = Self(0, -1);
    pub const WEST: Self = Self(-1, 0);

    pub fn reversed(self) -> Self {
        Self(-self.0, -self.1)
    }

    /// Takes this step as (right, forward) for a player who looks toward `facing`.
    pub fn turned(self, facing: Self) -> Self {
        Self(self.0 * facing.1 + self.1 * facing.0, self.1 * facing.1 - self.0 * facing.0)
    }

    /// This step in all its turns and mirror images.
    pub fn symmetries(self) -> Vec<Self> {
        let turns = [Self::NORTH, Self::EAST, Self::SOUTH, Self::WEST];
        let mut all: Vec<_> =
            turns.iter().flat_map(|&to| [self.turned(to), Self(self.1, self.0).turned(to)]).collect();
        all.sort();
        all.dedup();
        all
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Board {
    pub width: i32,
    pub height: i32,
    /// Every square but the holes.
    pub squares: SquareSet,
    pub wraps_files: bool,
    pub wraps_ranks: bool,
}

impl Board {
    pub fn new(width: i32, height: i32) -> Self {
        let squares = (0..width * height).map(|index| index as Square).collect();
        Self { width, height, squares, wraps_files: false, wraps_ranks: false }
    }

    pub fn area(&self) -> usize {
        (self.width * self.height) as usize
    }

    pub fn wraps(&self) -> bool {
        self.wraps_files || self.wraps_ranks
    }

    /// File and rank count from 0.
    pub fn square(&self, file: i32, rank: i32) -> Option<Square> {
        let inside = (0..self.width).contains(&file) && (0..self.height).contains(&rank);
        inside.then(|| (rank * self.width + file) as Square).filter(|&square| self.squares.has(square))
    }

    pub fn coordinates(&self, square: Square) -> (i32, i32) {
        (i32::from(square) % self.width, i32::from(square) / self.width)
    }

    pub fn step(&self, square: Square, vector: Vector) -> Option<Square> {
        let (file, rank) = self.coordinates(square);
        let wrap = |value: i32, size, wraps| if wraps { value.rem_euclid(size) } else { value };
        self.square(
            wrap(file + vector.0, self.width, self.wraps_files),
            wrap(rank + vector.1, self.height, self.wraps_ranks),
        )
    }

    /// The squares met by repeating a step, up to an edge or a hole, or once round a wrapped board.
    pub fn ray(&self, start: Square, vector: Vector) -> impl Iterator<Item = Square> {
        let next = move |&square: &Square| if square == start { None } else { self.step(square, vector) };
        std::iter::successors(self.step(start, vector), next)
    }

    pub fn select(&self, wanted: impl Fn(i32, i32) -> bool) -> SquareSet {
        let fits = |&square: &Square| {
            let (file, rank) = self.coordinates(square);
            wanted(file, rank)
        };
        self.squares.squares().filter(fits).collect()
    }

    /// How many rows lie ahead of a player who looks toward `facing`.
    pub fn depth(&self, facing: Vector) -> i32 {
        if facing.0 == 0 { self.height } else { self.width }
    }

    /// The `number`th row, from 1, as a player who looks toward `facing` counts them.
    pub fn row(&self, number: i32, facing: Vector) -> SquareSet {
        let along = if facing.0 + facing.1 > 0 {
            number.saturating_sub(1)
        } else {
            self.depth(facing).saturating_sub(number)
        };
        let square =
            |across| if facing.0 == 0 { self.square(across, along) } else { self.square(along, across) };
        (0..LONGEST_SIDE).filter_map(square).collect()
    }

    /// Every unbroken line in these directions, from edge to edge.
    pub fn lines(&self, vectors: &[Vector]) -> Vec<SquareSet> {
        let line = |square, vector: Vector| {
            self.ray(square, vector).chain(self.ray(square, vector.reversed())).chain([square]).collect()
        };
        let all =
            vectors.iter().flat_map(|&vector| self.squares.squares().map(move |square| (square, vector)));
        let mut lines: Vec<SquareSet> = all.map(|(square, vector)| line(square, vector)).collect();
        lines.sort();
        lines.dedup();
        lines
    }

    /// The square's image; it may be a hole.
    pub fn mirror(&self, square: Square, files: bool, ranks: bool) -> Square {
        let (file, rank) = self.coordinates(square);
        let flip = |value, size, flips| if flips { size - 1 - value } else { value };
        (flip(rank, self.height, ranks) * self.width + flip(file, self.width, files)) as Square
    }

    pub fn mirror_all(&self, squares: SquareSet, files: bool, ranks: bool) -> SquareSet {
        squares.squares().map(|square| self.mirror(square, files, ranks)).collect()
    }

    /// Whether one route's text sorts before another's.
    pub fn is_written_before(&self, one: &[Square], other: &[Square]) -> bool {
        let text = |route: &[Square]| route.iter().map(|&square| self.name(square) + "x").collect::<String>();
        text(one) < text(other)
    }

    pub fn file_letter(file: i32) -> char {
        char::from(b'a' + file as u8)
    }

    pub fn name(&self, square: Square) -> String {
        let (file, rank) = self.coordinates(square);
        format!("{}{}", Self::file_letter(file), rank + 1)
    }

    pub fn names(&self, squares: SquareSet) -> Vec<String> {
        squares.squares().map(|square| self.name(square)).collect()
    }

    pub fn named(&self, name: &str) -> Option<Square> {
        let (&letter, digits) =
            name.as_bytes().split_first().filter(|(letter, _)| letter.is_ascii_lowercase())?;
        let rank: u8 = name[1..].parse().ok().filter(|_| digits.iter().all(u8::is_ascii_digit))?;
        self.square(i32::from(letter - b'a'), i32::from(rank) - 1)
    }

    /// "a1 to h8".
    pub fn extent(&self) -> String {
        format!("a1 to {}{}", Self::file_letter(self.width - 1), self.height)
    }
}
