//! The library's advice names flags and commands. The page has controls in their place, or nothing.

const PHRASES: &[(&str, &str)] = &[
    (
        "`overrule list` names them; or give a file's path, in quotes after `extends`",
        "the list at the top names them; a file goes in quotes",
    ),
    (" in docs/language.md", " in the bundled rules"),
    ("--prove lets it go on", "tick “let the solver go on”"),
    ("try --prove", "tick “let the solver go on”"),
    ("; a longer --time lets it go on", " in the time that it had"),
    ("--reachable looks for a game", "tick “reachable” to look for a game"),
    (", and any that lead up to it with --play", " at a time"),
    (", nest fewer loops, or allow more with --max-steps", ", or nest fewer loops"),
    (", and give --rulings one at a time", ""),
    ("; --supersedes marks the old one", ""),
    ("name a file with --rulings", "make a variant of your own from this one, under Rules"),
    ("`overrule check --rules` lists", "the Rules panel has"),
    ("`overrule verify --verbose` lists", "the report with all the counts lists"),
    ("`overrule verify` lists", "the report with all the counts lists"),
    ("`overrule why` says more; ", ""),
    (" as `overrule moves` does", " as the list of moves does"),
    ("write it as `overrule show` does", "draw it as the rulebook does, or set it up on the board"),
    ("meant to differ, say so in", "meant to differ, press Overrule under Rulings, or say so in"),
    (": `overrule perft --divide` counts for each first move", ""),
    (" `overrule solve` tries the change.", ""),
    ("give more --games, --positions or --time, or fewer parts in --shard", "let it run for longer"),
];

/// How long `phrase` is at the start of `text`, in which a blank may have become a new line and its margin.
fn length_at_start(text: &str, phrase: &str) -> Option<usize> {
    let mut rest = text;
    for (index, word) in phrase.split(' ').enumerate() {
        let trimmed = if index == 0 { rest } else { rest.strip_prefix(char::is_whitespace)?.trim_start() };
        rest = trimmed.strip_prefix(word)?;
    }
    Some(text.len() - rest.len())
}

pub fn for_page(text: &str) -> String {
    let is_command = |line: &&str| line.trim_start().starts_with("again:") && line.contains("overrule ");
    let lines = text.lines().filter(|line| !is_command(line));
    let text = lines
        .map(|line| line.split("; for all, give --").next().unwrap_or(line))
        .collect::<Vec<_>>()
        .join("\n");
    let (mut rest, mut told) = (text.as_str(), String::new());
    while let Some(first) = rest.chars().next() {
        let found = PHRASES.iter().find_map(|(phrase, other)| Some((length_at_start(rest, phrase)?, *other)));
        let (length, other) = found.unwrap_or((first.len_utf8(), &rest[..first.len_utf8()]));
        told.push_str(other);
        rest = &rest[length..];
    }
    told
}
