//! Sets of squares: as the engine's keys list them, and as rules and sentences say them.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::problem::wording;

/// The engine's largest board. A key may name squares of it that the variant's board lacks.
pub const MOST_FILES: i32 = 12;
pub const MOST_RANKS: i32 = 10;

const FEW: usize = 4;
const ORDINALS: [&str; 10] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];

/// A file and a rank, each from 1.
pub type Square = (i32, i32);
type Squares = BTreeSet<Square>;

pub fn file_of(letter: char) -> Option<i32> {
    ('a'..).zip(1..=MOST_FILES).find(|(known, _)| known.eq_ignore_ascii_case(&letter)).map(|(_, file)| file)
}

fn letter_of(file: i32) -> char {
    ('a'..='z').zip(1..).find(|(_, known)| *known == file).map_or('?', |(letter, _)| letter)
}

pub fn name((file, rank): Square) -> String {
    format!("{}{rank}", letter_of(file))
}

pub fn named(name: &str) -> Option<Square> {
    Some((file_of(name.chars().next()?)?, name.get(1..)?.parse().ok()?))
}

/// `d4 *8 a*`, or `-` for none.
pub fn read(text: &str) -> Result<Vec<String>, String> {
    let mut squares = Squares::new();
    for word in text.split_whitespace().take_while(|word| *word != "-") {
        let fits = |square: &Square| {
            let (file, rank) = (letter_of(square.0), square.1);
            [name(*square), format!("*{rank}"), format!("{file}*")]
                .iter()
                .any(|it| it.eq_ignore_ascii_case(word))
        };
        let found: Vec<_> = Size { files: MOST_FILES, ranks: MOST_RANKS }.squares().filter(fits).collect();
        if found.is_empty() {
            return Err(format!("`{word}` is no square, rank (`*8`) or file (`a*`)"));
        }
        squares.extend(found);
    }
    Ok(squares.into_iter().map(name).collect())
}

/// Something as a rule says it, and as its sentence does.
#[derive(Clone, Default, Serialize)]
pub struct Said {
    pub code: String,
    pub words: String,
}

impl Said {
    pub fn new(code: impl Into<String>, words: impl Into<String>) -> Self {
        Self { code: code.into(), words: words.into() }
    }

    /// Any of these, without brackets.
    pub fn any(parts: &[Self]) -> Self {
        let (codes, words): (Vec<_>, Vec<_>) = parts.iter().map(|it| (&*it.code, &*it.words)).unzip();
        Self::new(codes.join(" or "), wording::list(&words, "or"))
    }
}

#[derive(Clone, Copy)]
pub struct Size {
    pub files: i32,
    pub ranks: i32,
}

impl Size {
    pub fn squares(self) -> impl Iterator<Item = Square> {
        (1..=self.ranks).flat_map(move |rank| (1..=self.files).map(move |file| (file, rank)))
    }

    pub fn has(self, (file, rank): Square) -> bool {
        (1..=self.files).contains(&file) && (1..=self.ranks).contains(&rank)
    }

    /// Those of the names that are on the board.
    pub fn among(self, names: &[String]) -> Squares {
        names.iter().filter_map(|name| named(name)).filter(|square| self.has(*square)).collect()
    }

    pub fn mirrored(self, squares: &Squares) -> Squares {
        squares.iter().map(|(file, rank)| (*file, self.ranks + 1 - rank)).collect()
    }

    /// The squares of whichever player `player` stands for, given White's and Black's.
    pub fn zone(self, [first, second]: &[Squares; 2], player: &str) -> Said {
        let (white, black) = (self.described(first), self.described(second));
        let absolute = match first == second {
            true => white,
            false => Said::new(
                format!("if {player} is white then {} else {}", white.code, black.code),
                format!("{} (for Black, {})", white.words, black.words),
            ),
        };
        match (self.mirrored(first) == *second).then(|| self.block(first, Some(player))).flatten() {
            // A few squares are best told by their names.
            Some(relative) if first.len() > FEW || first.len() % self.files as usize == 0 => relative,
            Some(relative) if first != second => Said { code: relative.code, ..absolute },
            _ => absolute,
        }
    }

    fn described(self, squares: &Squares) -> Said {
        let others: Squares = self.squares().filter(|square| !squares.contains(square)).collect();
        let is_whole = |rank: &i32| others.iter().all(|square| square.1 != *rank);
        let (whole, loose): (Squares, Squares) = squares.iter().partition(|square| is_whole(&square.1));
        let listed = |squares: &Squares| -> Vec<_> {
            squares.iter().map(|square| Said::new(name(*square), name(*square))).collect()
        };
        match self.block(squares, None) {
            Some(said) if loose.is_empty() || squares.len() > FEW => said,
            _ if others.len() < loose.len() => {
                let Said { code, words } = Said::any(&listed(&others));
                Said::new(format!("not ({code})"), format!("any square but {words}"))
            }
            _ => {
                let ranks = self.block(&whole, None).filter(|_| !whole.is_empty());
                Said::any(&[Vec::from_iter(ranks), listed(&loose)].concat())
            }
        }
    }

    /// Squares that are the same files of some ranks. The ranks count from `player`'s side, or else from White's.
    fn block(self, squares: &Squares, player: Option<&str>) -> Option<Said> {
        let (files, ranks): (BTreeSet<_>, BTreeSet<_>) = squares.iter().copied().unzip();
        let (has_all_files, has_all_ranks) =
            (files.len() == self.files as usize, ranks.len() == self.ranks as usize);
        let rank = |rank: i32| match player {
            None => Said::new(format!("rank({rank}, white)"), rank.to_string()),
            Some("mover") if rank == self.ranks => Said::new("last_rank", "last"),
            Some(player) if rank == self.ranks => Said::new(format!("last_rank({player})"), "last"),
            Some("mover") => Said::new(format!("rank({rank})"), ORDINALS[rank as usize - 1]),
            Some(player) => Said::new(format!("rank({rank}, {player})"), ORDINALS[rank as usize - 1]),
        };
        let file = |file: i32| Said::new(format!("file({file})"), letter_of(file));
        let bracketed = |code: String| {
            if code.contains(" or ") || code.starts_with("not ") { format!("({code})") } else { code }
        };
        let [across, along] =
            [Vec::from_iter(ranks.iter().copied().map(rank)), files.iter().copied().map(file).collect()]
                .map(|parts| Said::any(&parts));
        let across = match (ranks.first(), ranks.last()) {
            (Some(&low), Some(&high)) if ranks.len() > 3 && ranks.len() == (high - low + 1) as usize => {
                Said { words: format!("{} to {}", rank(low).words, rank(high).words), ..across }
            }
            _ => across,
        };
        let others = Said::any(&Vec::from_iter((1..=self.ranks).filter(|it| !ranks.contains(it)).map(rank)));
        let across = match ranks.len() > self.ranks as usize / 2 + 1 {
            true => Said { code: format!("not {}", bracketed(others.code)), ..across },
            false => across,
        };
        let ranks_words = match player {
            Some(_) => format!("its player's {} rank", across.words),
            None => format!("rank {}", across.words),
        };
        (files.len() * ranks.len() == squares.len()).then(|| match (has_all_files, has_all_ranks) {
            _ if squares.is_empty() => Said::new("not squares", "no square"),
            (true, true) => Said::new("squares", "any square"),
            (true, false) => Said::new(across.code, ranks_words),
            (false, true) => Said::new(along.code, format!("file {}", along.words)),
            (false, false) => Said::new(
                format!("{} and {}", bracketed(along.code), bracketed(across.code)),
                format!("file {} of {ranks_words}", along.words),
            ),
        })
    }
}
