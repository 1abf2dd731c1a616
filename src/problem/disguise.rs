//! What pasting and word processors bring into a line, and people cannot see or do not count as text.

/// A note on the first such thing in a line.
pub fn disguise(line: &str) -> Option<String> {
    let start = line.trim_start();
    if start.starts_with("```") {
        return Some("the lines of ``` came with the pasting: take them out".to_owned());
    }
    if start.starts_with("> ") {
        return Some("the `>` before each line came with the pasting: take them out".to_owned());
    }
    let signs: Vec<_> = start.chars().collect();
    let is_beside_ascii =
        |index: usize| signs[index.saturating_sub(1)..].iter().take(3).any(char::is_ascii_alphanumeric);
    signs.iter().enumerate().find_map(|(index, &sign)| {
        let code = format!("U+{:04X}", u32::from(sign));
        let plain = match sign {
            '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => {
                return Some(format!("this line has an invisible character ({code}): type it anew"));
            }
            '\u{e000}'..='\u{f8ff}' => {
                return Some(format!(
                    "this line has a figure that only its own font knows ({code}): type the letter"
                ));
            }
            '！'..='～' => char::from_u32(u32::from(sign) - 0xfee0)?,
            '–' | '—' | '•' if index == 0 => '-',
            _ if is_beside_ascii(index) => {
                "ABCEHKMOPTXacepox".chars().zip("АВСЕНКМОРТХасерох".chars()).find(|pair| pair.1 == sign)?.0
            }
            _ => return None,
        };
        Some(format!("this line has `{sign}` ({code}), which only looks like `{plain}`"))
    })
}
