//! Moves: their one canonical text, and the many that people type.

use super::pattern::Pattern;
use crate::{
    engine::{Action, Fault, Pick, Setup, plain::Plain},
    problem::{Source, Span},
    rules::Rules,
};

pub fn move_text(rules: &Rules, action: &Action) -> String {
    let (family, notation) = (&rules.families[action.family], &rules.notation);
    let of_class = notation.class_styles.iter().find(|(class, _)| Some(*class) == family.class);
    let of_layer = notation
        .layer_styles
        .iter()
        .find(|(layer, _)| family.kind.is_some_and(|kind| rules.kinds[kind].layer == *layer));
    let (separator, before_choice, upper_case) = of_class
        .or(of_layer)
        .map_or(("-", "=", true), |(_, style)| (&style.separator, &style.before_choice, style.upper_case));

    let mut text = match (family.kind, family.class) {
        (None, Some(class)) => rules.classes[class].clone(),
        _ => rules.board.name(action.origin),
    };
    let end = family.kind.map(|_| &action.destination).filter(|&end| action.route.last() != Some(end));
    for &square in action.route.iter().chain(end) {
        text.extend([separator, &rules.board.name(square)]);
    }
    for choice in &action.choices {
        match choice.pick {
            Pick::Square(square) => text.extend(["@", &rules.board.name(square)]),
            Pick::Kind(kind) => {
                let letter = rules.kinds[kind].letter;
                text.push_str(before_choice);
                text.push(if upper_case { letter } else { letter.to_ascii_lowercase() });
            }
        }
    }
    text
}

/// The moves in a line of play, without its move numbers and its free-standing annotations.
pub fn split_moves(text: &str) -> Vec<Span> {
    let text = super::plain_dashes(text).replace(" -> ", "->");
    let whole = Span::whole(&Source::new("moves", &text));
    let words = whole.text().split(|c: char| c.is_whitespace() || c == ',').map(|word| {
        let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
        if rest.starts_with(['.', '…']) { rest.trim_start_matches(['.', '…']) } else { word }
    });
    let is_glyph = |word: &str| word.strip_prefix('$').is_some_and(|number| number.parse::<u8>().is_ok());
    words.filter(|word| !bare(word).is_empty() && !is_glyph(word)).map(|word| whole.part(word)).collect()
}

/// A move without its marks of check, praise and capture in passing.
fn bare(text: &str) -> &str {
    let marks = ['+', '#', '!', '?'];
    text.trim_end_matches(marks).trim_end_matches("e.p.").trim_end_matches(marks)
}

/// Whether the text could name a move in some position.
pub fn is_move_like(rules: &Rules, text: &str) -> bool {
    let text = bare(text).split('@').next().unwrap_or_default();
    Pattern::read(rules, text).is_some()
        || rules.classes.iter().any(|class| text.split('=').next() == Some(class))
        || rules.notation.readings.iter().any(|reading| reading.it.0.iter().any(|known| known == text))
}

/// Those of `actions` that the text may mean. Canonical text means only itself.
pub fn fitting(
    rules: &Rules,
    plain: &Plain,
    setup: &Setup,
    actions: &[Action],
    text: &str,
) -> Result<Vec<Action>, Fault> {
    let exact: Vec<_> = actions
        .iter()
        .filter(|action| [text, bare(text)].contains(&move_text(rules, action).as_str()))
        .cloned()
        .collect();
    if !exact.is_empty() {
        return Ok(exact);
    }
    let (text, mut fitting) = (bare(text), Vec::new());
    let pattern = Pattern::read(rules, text);
    for action in actions {
        let mut fits = match &pattern {
            Some(pattern) if pattern.fits(rules, action) => {
                pattern.captures.is_none() || pattern.captures == Some(plain.captures(setup, action)?)
            }
            _ => false,
        };
        for reading in
            rules.notation.readings.iter().filter(|reading| reading.it.0.iter().any(|known| known == text))
        {
            fits |= plain.passes(setup, action, reading.rule, &reading.it.1)?;
        }
        fitting.extend(fits.then(|| action.clone()));
    }
    Ok(fitting)
}
