//! Steps, and how they turn on a board of squares or of hexagons.

/// A step, in files to the east and in ranks to the north. Among hexagons, a step of one file leads northeast.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Vector(pub i32, pub i32);

impl Vector {
    pub const NORTH: Self = Self(0, 1);
    pub const EAST: Self = Self(1, 0);

    pub fn reversed(self) -> Self {
        Self(-self.0, -self.1)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tiling {
    #[default]
    Squares,
    /// They have a flat side on top, so that files run north.
    Hexagons,
}

pub const COMPASS: [&str; 8] =
    ["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"];

impl Tiling {
    pub fn sides(self) -> i32 {
        if self == Self::Squares { 4 } else { 6 }
    }

    /// Among hexagons, east and west lead past a corner to the next file but one.
    pub fn compass(self, point: &str) -> Option<Vector> {
        let index = COMPASS.iter().position(|known| *known == point)?;
        let eastern = match self {
            Self::Squares => [Vector::NORTH, Vector(1, 1), Vector::EAST, Vector(1, -1)],
            Self::Hexagons => [Vector::NORTH, Vector(1, 0), Vector(2, -1), Vector(1, -1)],
        };
        Some(if index < 4 { eastern[index] } else { eastern[index - 4].reversed() })
    }

    pub fn east(self) -> Vector {
        self.compass("east").unwrap_or(Vector::EAST)
    }

    /// Turned clockwise, by one side of a cell.
    fn rotated(self, Vector(right, forward): Vector) -> Vector {
        Vector(if self == Self::Squares { forward } else { right + forward }, -right)
    }

    fn rotations(self, vector: Vector) -> impl Iterator<Item = Vector> {
        std::iter::successors(Some(vector), move |&last| Some(self.rotated(last))).take(self.sides() as usize)
    }

    /// With east and west exchanged.
    pub fn mirrored(self, Vector(right, forward): Vector) -> Vector {
        Vector(-right, if self == Self::Squares { forward } else { right + forward })
    }

    /// Takes a step as (right, forward) for a player who looks toward `facing`.
    pub fn turned(self, Vector(right, forward): Vector, facing: Vector) -> Vector {
        let hand = self.rotated(facing);
        Vector(right * hand.0 + forward * facing.0, right * hand.1 + forward * facing.1)
    }

    /// A step in all its turns and mirror images.
    pub fn symmetries(self, vector: Vector) -> Vec<Vector> {
        let mut all: Vec<_> = self.rotations(vector).chain(self.rotations(self.mirrored(vector))).collect();
        all.sort();
        all.dedup();
        all
    }

    pub fn orthogonal(self) -> Vec<Vector> {
        self.symmetries(Vector::NORTH)
    }

    pub fn diagonal(self) -> Vec<Vector> {
        self.symmetries(Vector(1, 1))
    }

    /// The steps of a king.
    pub fn all_round(self) -> Vec<Vector> {
        [self.orthogonal(), self.diagonal()].concat()
    }

    /// The degrees between one direction and the next, where diagonals count too.
    pub fn notch(self) -> i32 {
        180 / self.sides()
    }

    /// The step that lies so many notches further clockwise.
    pub fn veered(self, vector: Vector, notches: i32) -> Vector {
        (0..notches.rem_euclid(2 * self.sides())).fold(vector, |vector, _| self.next_round(vector))
    }

    /// After an orthogonal step comes a diagonal one, and the other way round; after a leap, its mirror image.
    fn next_round(self, vector: Vector) -> Vector {
        let upright = self.rotations(vector).enumerate().find(|(_, it)| it.0 >= 0 && it.1 > 0);
        let Some((rotations, Vector(right, forward))) = upright else { return vector };
        let next = match right {
            0 => Vector(forward, forward),
            _ if right == forward => Vector(right, 0),
            _ if right < forward => Vector(forward, right),
            _ => self.rotated(Vector(forward, right)),
        };
        (rotations..self.sides() as usize).fold(next, |next, _| self.rotated(next))
    }
}
