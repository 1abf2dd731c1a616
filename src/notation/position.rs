//! A whole position: FEN, widened to layers and to the variant's own fields.

use super::{bad, fields, layers, numbered};
use crate::{
    engine::Setup,
    problem::{Problem, Source, Span, wording},
    rules::{Field, Rules},
};

pub fn position_text(rules: &Rules, setup: &Setup) -> String {
    let layers: Vec<_> = (0..rules.layers.len()).map(|layer| layers::write(rules, setup, layer)).collect();
    let fields = rules.notation.fields.iter().map(|&field| fields::write(rules, setup, field));
    [layers.join("+")].into_iter().chain(fields).collect::<Vec<_>>().join(" ")
}

pub fn start(rules: &Rules) -> Result<Setup, Problem> {
    let mut setup = Setup::empty(rules);
    for (layer, text) in &rules.notation.start_layers {
        layers::read(rules, &mut setup, *layer, text)?;
    }
    for (field, text) in &rules.notation.start_fields {
        fields::read(rules, &mut setup, *field, text)?;
    }
    Ok(setup)
}

/// Tidies a position as people paste it: in quotes, over several lines, or from a web address.
pub fn position_source(text: &str) -> Span {
    let text = super::plain_dashes(text).replace(|c: char| c == '_' || c.is_whitespace(), " ");
    let text = text.trim_matches([' ', '\u{feff}']);
    let is_quoted = text.starts_with(['"', '\'', '“', '‘']);
    Span::whole(&Source::new(
        "position",
        if is_quoted { text.trim_matches(['"', '\'', '“', '”', '‘', '’']) } else { text },
    ))
}

pub fn read_position(rules: &Rules, span: &Span) -> Result<Setup, Problem> {
    let text = span.text();
    if matches!(text, "start" | "startpos") {
        return start(rules);
    }
    if let Some(numbering) =
        rules.notation.numbering.as_ref().filter(|_| text.contains(':') && !text.contains('/'))
    {
        return numbered::read(rules, numbering, span);
    }
    let example = || {
        start(rules).map_or_else(
            |_| String::new(),
            |setup| format!("the start is written {}", position_text(rules, &setup)),
        )
    };
    let mut words = text.split_whitespace().peekable();
    let Some(pieces) = words.next() else { return bad(span, "the position is empty", example()) };
    let parts: Vec<_> = pieces.split('+').collect();
    if parts.len() != rules.layers.len() {
        let message = format!(
            "`{}` has {}, but this position has {}",
            rules.name,
            wording::counted(rules.layers.len(), "layer"),
            parts.len()
        );
        return bad(&span.part(pieces), message, example());
    }
    let mut setup = Setup::empty(rules);
    for (layer, part) in parts.into_iter().enumerate() {
        layers::read(rules, &mut setup, layer, &span.part(part))?;
    }
    // EPD puts operations, such as `id "x";`, where FEN has its counters.
    let is_operation = |word: &str| text.ends_with(';') && word.starts_with(char::is_alphabetic);
    for &field in &rules.notation.fields {
        let Some(word) =
            words.next_if(|word| !(matches!(field, Field::Clock | Field::MoveNumber) && is_operation(word)))
        else {
            break;
        };
        fields::read(rules, &mut setup, field, &span.part(word))?;
    }
    match words.next() {
        Some(word) if is_operation(word) => read_operations(
            rules,
            setup,
            &Span::new(&span.source, span.part(word).range.start..span.range.end),
        ),
        Some(word) => {
            bad(&span.part(word), format!("a position of `{}` has no further field", rules.name), example())
        }
        None => Ok(setup),
    }
}

fn read_operations(rules: &Rules, mut setup: Setup, span: &Span) -> Result<Setup, Problem> {
    for (name, value) in span.text().split(';').filter_map(|operation| operation.trim().split_once(' ')) {
        let field = [("hmvc", Field::Clock), ("fmvn", Field::MoveNumber)]
            .into_iter()
            .find(|&(known, _)| known == name);
        if let Some((_, field)) = field.filter(|&(_, field)| rules.has_field(field)) {
            fields::read(rules, &mut setup, field, &span.part(value.trim()))?;
        }
    }
    Ok(setup)
}
