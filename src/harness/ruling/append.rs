//! Edits YAML as lines of text, since no YAML writer keeps people's comments and layout.
//! Callers read the result back, to be sure that nothing else has changed.

fn indent(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\u{a0}']).len()]
}

fn is_content(line: &str) -> bool {
    !line.trim().is_empty() && !line.trim_start().starts_with('#')
}

fn line_ending(text: &str) -> &'static str {
    if text.contains("\r\n") { "\r\n" } else { "\n" }
}

/// Adds an entry to the end of the list or mapping under a key at the margin.
pub fn to_list(text: &str, key: &str, entry: &str) -> String {
    let newline = line_ending(text);
    let mut lines: Vec<_> = text.split_inclusive('\n').map(str::to_owned).collect();
    lines.last_mut().filter(|last| !last.ends_with('\n')).into_iter().for_each(|last| last.push_str(newline));
    let head = lines
        .iter()
        .position(|line| line.strip_prefix(key).is_some_and(|rest| rest.trim_start().starts_with(':')))
        .unwrap_or_else(|| {
            lines.push(format!("{}{key}:{newline}", if lines.is_empty() { "" } else { newline }));
            lines.len() - 1
        });
    lines[head] = lines[head].replacen(" []", "", 1).replacen(" {}", "", 1);

    let is_inside = |line: &&String| !is_content(line) || !indent(line).is_empty() || line.starts_with("- ");
    let block: Vec<_> = lines[head + 1..].iter().take_while(is_inside).collect();
    // A comment at the margin belongs to what follows it.
    let length = block.iter().rposition(|line| !line.trim().is_empty() && !line.starts_with('#'));
    let length = length.map_or(0, |last| last + 1);
    let first = block.iter().find(|line| is_content(line));
    let gap = if first.is_some() && entry.trim_end().contains('\n') { newline } else { "" };
    let margin = first.map_or("  ", |first| indent(first));
    let added =
        gap.to_owned() + &entry.lines().map(|line| format!("{margin}{line}{newline}")).collect::<String>();
    lines.insert(head + 1 + length, added);
    lines.concat()
}

/// Adds a line `key: value` after a line that has another key of the same entry, counting lines from 1.
pub fn insert_key(text: &str, after_line: usize, line: &str) -> String {
    let mut lines: Vec<_> = text.split_inclusive('\n').map(str::to_owned).collect();
    if let Some(above) = lines.get(after_line.saturating_sub(1)) {
        let margin = above.chars().take_while(|c| matches!(c, ' ' | '-' | '\u{a0}')).count();
        lines.insert(after_line, " ".repeat(margin) + line + line_ending(text));
    }
    lines.concat()
}

/// Gives a new value to the first `key` from a line on, counting lines from 1.
pub fn replace_value(text: &str, from_line: usize, key: &str, value: &str) -> String {
    let mut lines: Vec<_> = text.split_inclusive('\n').map(str::to_owned).collect();
    if let Some(at) = (from_line.saturating_sub(1)..lines.len())
        .find(|&at| lines[at].trim_start().starts_with(&format!("{key}:")))
    {
        let margin = indent(&lines[at]).to_owned();
        let continued = lines[at + 1..]
            .iter()
            .take_while(|line| is_content(line) && indent(line).len() > margin.len())
            .count();
        let comment =
            lines[at].trim_end().find(" #").map_or("", |start| &lines[at].trim_end()[start..]).to_owned();
        lines.splice(at..=at + continued, [format!("{margin}{key}: {value}{comment}{}", line_ending(text))]);
    }
    lines.concat()
}
