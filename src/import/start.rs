//! The start position, from the engine's FEN.

use std::collections::BTreeMap;

use serde::Serialize;

use super::squares::{self, Size};

#[derive(Serialize)]
pub struct Start {
    /// The ranks, each filled out to the width of the board.
    pub placement: String,
    /// What stands on each square that is not empty, as the FEN writes it: `k`, `+P`, `Q~`, `*`.
    pub signs: BTreeMap<String, String>,
    pub pocket: String,
    /// Whatever follows the pocket.
    pub fields: Vec<String>,
}

impl Start {
    pub fn read(text: &str, size: Size) -> Result<Self, String> {
        let mut fields = text.split_whitespace();
        let pieces = fields.next().unwrap_or_default();
        let (pieces, pocket) = pieces.split_once('[').unwrap_or((pieces, ""));
        let mut rows = pieces.split('/');
        let mut signs = BTreeMap::new();
        for (rank, mut row) in (1..=size.ranks).rev().zip(&mut rows) {
            let mut file = 1;
            while !row.is_empty() {
                let (sign, rest) = row.split_at(sign_length(row)?);
                let gap = sign.parse::<i32>().ok();
                signs.extend(gap.is_none().then(|| (squares::name((file, rank)), sign.to_owned())));
                (file, row) = (file + gap.unwrap_or(1), rest);
                if gap.is_none() && file > size.files + 1 {
                    return Err(format!("rank {rank} is longer than the board's {} files", size.files));
                }
            }
        }
        // One more rank is a pocket.
        let pocket = rows.next().unwrap_or(pocket).replace([']', '-'], "");
        if rows.next().is_some() || !pocket.chars().all(|letter| letter.is_ascii_alphabetic()) {
            return Err(format!("it has more than {} ranks and a pocket of letters", size.ranks));
        }
        let row = |rank| {
            let sign = |file| signs.get(&squares::name((file, rank))).map_or(" ", String::as_str);
            let row: String = (1..=size.files).map(sign).collect();
            (1..=size.files as usize)
                .rev()
                .fold(row, |row, gap| row.replace(&" ".repeat(gap), &gap.to_string()))
        };
        let placement = (1..=size.ranks).rev().map(row).collect::<Vec<_>>().join("/");
        Ok(Self { placement, signs, pocket, fields: fields.map(str::to_owned).collect() })
    }
}

/// How many bytes the first piece or gap of a row has.
fn sign_length(row: &str) -> Result<usize, String> {
    match row.as_bytes() {
        [b'0'..=b'9', b'0'..=b'9', ..] => Ok(2),
        [b'+', letter, ..] | [letter, b'~', ..] if letter.is_ascii_alphabetic() => Ok(2),
        [sign, ..] if sign.is_ascii_alphanumeric() || *sign == b'*' => Ok(1),
        _ => Err(format!("`{}` is no piece", row.chars().next().unwrap_or_default())),
    }
}
