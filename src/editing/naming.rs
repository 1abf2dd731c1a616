//! Names and letters for what is newly made.

/// Whether it can follow `variant`.
pub fn is_variant_name(name: &str) -> bool {
    let is_word = |sign: char| sign.is_alphanumeric() || sign == '_';
    name.starts_with(is_word)
        && name.chars().all(|sign| is_word(sign) || sign == '-')
        && !name.starts_with("extends")
}

/// The chosen letter if it is free; without one, the first that is free in the piece's name, or else in the alphabet.
pub fn free_letter(name: &str, chosen: Option<&str>, taken: &[char]) -> Option<char> {
    let wishes = chosen
        .map_or_else(|| name.chars().chain('A'..='Z').collect(), |text| Vec::from_iter(text.parse().ok()));
    wishes
        .iter()
        .map(char::to_ascii_uppercase)
        .find(|letter| letter.is_ascii_uppercase() && !taken.contains(letter))
}
