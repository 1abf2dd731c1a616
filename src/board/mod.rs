//! The geometry of a board: its squares, their names, and steps between them.

mod bits;
mod coordinates;
mod instructions;
mod shift;
mod tiling;

pub use bits::{Bits, Square, SquareSet, Words};
pub use coordinates::Coordinates;
pub use instructions::with_bit_instructions;
pub use shift::Shift;
pub use tiling::{COMPASS, Tiling, Vector};

pub const LONGEST_SIDE: i32 = 19;

/// What a board looks like from afar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A rectangle of squares, or a rhombus of hexagons.
    Grid(Tiling),
    Hexagon,
    Star,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shade {
    Dark,
    Light,
    /// Only hexagons need a third.
    Grey,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Board {
    pub tiling: Tiling,
    /// Of the grid out of which the board is cut.
    pub width: i32,
    pub height: i32,
    /// Every square, and the holes.
    pub outline: SquareSet,
    /// Every square but the holes.
    pub squares: SquareSet,
    pub wraps_files: bool,
    pub wraps_ranks: bool,
    pub labels: Coordinates,
    /// How far up in the grid each file begins.
    feet: Vec<i32>,
}

impl Board {
    pub fn new(shape: Shape, width: i32, height: i32) -> Self {
        let is_inside = |file: i32, rank: i32| {
            // From the centre, along the three axes of hexagons.
            let axes = [file - width / 2, rank - width / 2, width - 1 - file - rank];
            let is_within = |reach, sign: i32| axes.iter().all(|along| along * sign <= reach);
            match shape {
                Shape::Grid(_) => true,
                Shape::Hexagon => is_within(width / 2, 1) && is_within(width / 2, -1),
                Shape::Star => is_within(width / 4, 1) || is_within(width / 4, -1),
            }
        };
        let cells = (0..width * height).filter(|index| is_inside(index % width, index / width));
        let outline = cells.map(|index| index as Square).collect();
        let foot = |file| (0..height).find(|&rank| is_inside(file, rank)).unwrap_or(0);
        Self {
            tiling: if let Shape::Grid(tiling) = shape { tiling } else { Tiling::Hexagons },
            width,
            height,
            outline,
            squares: outline,
            feet: (0..width).map(foot).collect(),
            ..Self::default()
        }
    }

    pub fn area(&self) -> usize {
        (self.width * self.height) as usize
    }

    pub fn wraps(&self) -> bool {
        self.wraps_files || self.wraps_ranks
    }

    fn cell(&self, file: i32, rank: i32) -> Option<Square> {
        let inside = (0..self.width).contains(&file) && (0..self.height).contains(&rank);
        inside.then(|| (rank * self.width + file) as Square)
    }

    /// By its column and row in the grid, from 0.
    pub fn square(&self, file: i32, rank: i32) -> Option<Square> {
        self.cell(file, rank).filter(|&square| self.squares.has(square))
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

    pub fn shade(&self, square: Square) -> Shade {
        let (file, rank) = self.coordinates(square);
        match self.tiling {
            Tiling::Squares => [Shade::Dark, Shade::Light][(file + rank) as usize % 2],
            Tiling::Hexagons => {
                [Shade::Grey, Shade::Dark, Shade::Light][(file - rank).rem_euclid(3) as usize]
            }
        }
    }

    pub fn shaded(&self, shade: Shade) -> SquareSet {
        self.squares.squares().filter(|&square| self.shade(square) == shade).collect()
    }

    /// The most rows that lie ahead of a player who looks toward `facing`.
    pub fn depth(&self, facing: Vector) -> i32 {
        if facing.0 == 0 { self.height } else { self.width }
    }

    /// The `number`th row, from 1, as a player who looks toward `facing` counts them. Toward the east they are files.
    pub fn row(&self, number: i32, facing: Vector) -> SquareSet {
        if !(1..=self.depth(facing)).contains(&number) {
            return SquareSet::EMPTY;
        }
        if self.tiling == Tiling::Squares || facing == self.tiling.east() {
            let along = if facing.0 + facing.1 > 0 { number - 1 } else { self.depth(facing) - number };
            let square =
                |across| if facing.0 == 0 { self.square(across, along) } else { self.square(along, across) };
            return (0..LONGEST_SIDE).filter_map(square).collect();
        }
        self.select(|file, rank| {
            let is_inside = |back| {
                let behind = self.cell(file - back * facing.0, rank - back * facing.1);
                behind.is_some_and(|square| self.outline.has(square))
            };
            is_inside(number - 1) && !is_inside(number)
        })
    }

    pub fn last_row(&self, facing: Vector) -> SquareSet {
        self.row(1, facing.reversed())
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

    fn image(&self, square: Square, files: bool, ranks: bool) -> Option<Square> {
        let (file, rank) = self.coordinates(square);
        // Heights are in halves of a cell, since each file of hexagons stands that much higher than the last.
        let rise = i32::from(self.tiling == Tiling::Hexagons);
        let flip = |value, most, flips| if flips { most - value } else { value };
        let height = flip(2 * rank + rise * file, 2 * (self.height - 1) + rise * (self.width - 1), ranks);
        let file = flip(file, self.width - 1, files);
        let doubled = height - rise * file;
        self.square(file, doubled / 2).filter(|_| doubled % 2 == 0)
    }

    pub fn is_symmetric(&self, files: bool, ranks: bool) -> bool {
        self.squares.squares().all(|square| self.image(square, files, ranks).is_some())
    }

    /// A square that has no image stays where it is.
    pub fn mirror(&self, square: Square, files: bool, ranks: bool) -> Square {
        self.image(square, files, ranks).unwrap_or(square)
    }

    pub fn mirror_all(&self, squares: SquareSet, files: bool, ranks: bool) -> SquareSet {
        squares.squares().map(|square| self.mirror(square, files, ranks)).collect()
    }
}
