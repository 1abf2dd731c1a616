//! Results as records write them.

use crate::notation;

pub const DOUBLE_FORFEIT: &str = "0-0";
/// Draws in which one side stood better, without their blanks.
pub const PLUS_DRAWS: [&str; 2] = ["1+-1-", "1--1+"];

/// A result as we write it. PDN scores a win as 2, and some tournaments share a draw's two points unevenly.
pub fn result(text: &str) -> Option<String> {
    let text = notation::plain_result(text).replace(' ', "");
    let scores: Vec<_> = text.split('-').collect();
    let are_all = |known: &dyn Fn(&str) -> bool| scores.iter().all(|score| known(score));
    let is_fraction = |score: &str| matches!(score.as_bytes(), [b'0' | b'1', b'.' | b',', b'0'..=b'9', ..]);
    let points: Vec<f64> = scores.iter().filter_map(|score| score.replace(',', ".").parse().ok()).collect();
    let draw = Some("1/2-1/2".to_owned());
    match text.as_str() {
        "2-0" | "1:0" | "2:0" => Some("1-0".to_owned()),
        "0-2" | "0:1" | "0:2" => Some("0-1".to_owned()),
        "1-1" | "1:1" | "1/2" | "1/2:1/2" | "11/2-1/2" | "1/2-11/2" => draw,
        "*" => Some(text),
        _ if PLUS_DRAWS.contains(&text.as_str()) => draw,
        _ if scores.len() == 2 && are_all(&is_fraction) => match points[..] {
            [0.5, 0.5] => draw,
            [one, other] if (one + other - 2.0).abs() < 0.001 => draw,
            _ => None,
        },
        _ if scores.len() < 2 => None,
        _ => (are_all(&|score| score.starts_with("1/"))
            || are_all(&|score| ["0", "1"].contains(&score)) && scores.contains(&"1"))
        .then_some(text),
    }
}

/// The same result with the other side's score first.
pub fn reversed(result: &str) -> String {
    result.rsplit('-').collect::<Vec<_>>().join("-")
}
