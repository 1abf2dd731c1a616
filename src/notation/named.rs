//! The fields of a position that are written `name=value`.

use super::{bad, cards, fields, layers, pocket};
use crate::engine::Setup;
use crate::problem::{Problem, Span, wording};
use crate::rules::{EDITION, Field, Rules, ZoneId};

pub type Pairs = Vec<(Span, Span)>;

/// All that differs from an empty board. `is_seen` is for one player's view, which leaves out the seed.
pub fn write(rules: &Rules, setup: &Setup, is_seen: Option<&dyn Fn(usize) -> bool>) -> Vec<String> {
    let has_no_cards = setup.zones.iter().all(Vec::is_empty);
    let is_written = |field| match field {
        Field::Seed => is_seen.is_none() && rules.has_chance,
        Field::Rolls => is_seen.is_none() && setup.chance.rolls > 0,
        // With no zone at all, the text would stand for a new deal.
        Field::Zone(ZoneId::FIRST) if has_no_cards => true,
        _ => holds_something(rules, setup, field),
    };
    let pair = |field| match (field, is_seen) {
        (Field::Zone(zone), Some(is_seen)) => {
            format!("{}={}", rules.zones[zone].name, cards::write_zone(rules, setup, zone, is_seen))
        }
        _ => pair(rules, setup, field),
    };
    rules.notation.named.iter().copied().filter(|&field| is_written(field)).map(pair).collect()
}

fn holds_something(rules: &Rules, setup: &Setup, field: Field) -> bool {
    match field {
        Field::Counter(id) => setup.counters[rules.counters[id].cells.clone()]
            .iter()
            .any(|&value| value != rules.counters[id].initial),
        Field::Zone(zone) => {
            setup.zones[rules.zones[zone].cells.clone()].iter().any(|cards| !cards.is_empty())
        }
        Field::Clock => setup.clock > 0,
        _ => fields::write(rules, setup, field) != fields::NONE,
    }
}

fn pair(rules: &Rules, setup: &Setup, field: Field) -> String {
    format!("{}={}", rules.field_name(field), fields::write(rules, setup, field))
}

fn kept_fields(rules: &Rules) -> impl Iterator<Item = Field> {
    let is_kept = |field: &Field| {
        matches!(field, Field::Clock | Field::Tag(_) | Field::Mark(_) | Field::Counter(_) | Field::InForce)
    };
    rules.notation.fields.iter().chain(&rules.notation.named).copied().filter(is_kept)
}

pub fn write_memory(rules: &Rules, kept: &Setup) -> String {
    let pairs = kept_fields(rules)
        .filter(|&field| holds_something(rules, kept, field))
        .map(|field| format!(";{}", pair(rules, kept, field)));
    format!("({}{}{})", layers::write_all(rules, kept), pocket::write(rules, kept), pairs.collect::<String>())
}

pub fn read_memory(rules: &Rules, span: &Span) -> Result<Setup, Problem> {
    let help = "write it like (PIECES;NAME=VALUE), or leave it out";
    let Some(inside) = span.text().strip_prefix('(').and_then(|text| text.strip_suffix(')')) else {
        return bad(span, "this is no board to remember", help);
    };
    let (mut parts, mut kept) = (inside.split(';'), Setup::empty(rules));
    layers::read_all(rules, &mut kept, span, parts.next().unwrap_or(inside), &|| help.to_owned())?;
    for part in parts {
        let (name, value) = part.split_once('=').unwrap_or((part, &part[part.len()..]));
        let field = field(rules, kept_fields(rules), &span.part(name))?;
        fields::read(rules, &mut kept, field, &span.part(value))?;
    }
    Ok(kept)
}

fn field(rules: &Rules, known: impl Iterator<Item = Field>, name: &Span) -> Result<Field, Problem> {
    let known: Vec<_> = known.collect();
    known.iter().copied().find(|&field| rules.field_name(field) == name.text()).map_or_else(
        || {
            let help =
                wording::suggest_or_list(name.text(), known.iter().map(|&field| rules.field_name(field)));
            bad(name, format!("`{}` is no field that can be given here", name.text()), help)
        },
        Ok,
    )
}

/// What comes before the named fields, and those.
pub fn split(rules: &Rules, span: &Span) -> Result<(Span, Pairs), Problem> {
    let parted = |word| {
        str::split_once(word, '=').filter(|(name, _)| name.chars().all(|c| c.is_alphanumeric() || c == '_'))
    };
    let words = span.text().split_whitespace();
    let words = words.skip_while(|word| rules.notation.named.is_empty() || parted(word).is_none());
    let (mut pairs, mut names, mut end) = (Pairs::new(), std::collections::HashSet::new(), span.range.end);
    for word in words {
        end = end.min(span.part(word).range.start);
        let Some((name, value)) = parted(word.trim_end_matches(';')) else {
            let help = "put it before them, and leave no blank inside a field";
            return bad(&span.part(word), "this follows a field with a name, but has none", help);
        };
        if !names.insert(name) {
            return bad(&span.part(name), format!("`{name}` is given twice"), "keep one of the two");
        }
        pairs.push((span.part(name), span.part(value)));
    }
    let rest = Span::new(&span.source, span.range.start..end);
    Ok((rest.part(rest.text().trim_end()), pairs))
}

/// A position that names no zone gets the deal, and the start all else that happens as a game begins.
pub fn read(rules: &Rules, mut setup: Setup, pairs: &Pairs, is_start: bool) -> Result<Setup, Problem> {
    let (mut dealing, mut has_zones) = (cards::Dealing::default(), false);
    for (name, value) in pairs {
        let known = rules.notation.fields.iter().chain(&rules.notation.named).copied();
        match (field(rules, known.filter(|&field| field != Field::Unused), name), name.text()) {
            (Err(_), "draws") if rules.deal.is_some() => dealing.draws = Some(value),
            (Err(_), EDITION) if rules.deal.is_some() => dealing.edition = Some(value),
            (field, _) => {
                has_zones |= matches!(field, Ok(Field::Zone(_)));
                dealing.has_seed |= matches!(field, Ok(Field::Seed));
                fields::read(rules, &mut setup, field?, value)?;
            }
        }
    }
    match dealing {
        cards::Dealing { draws: Some(draws), .. } if has_zones => bad(
            draws,
            "draws are for a new deal, but this position has its cards",
            "give either the draws or the zones",
        ),
        cards::Dealing { edition: Some(edition), .. } if has_zones => bad(
            edition,
            "an edition is for a new deal, but this position has its cards",
            "leave the edition out",
        ),
        _ if has_zones || !is_start && rules.zones.is_empty() => Ok(setup),
        _ if is_start => cards::deal(rules, setup, dealing, true),
        _ => {
            let dealt = cards::deal(rules, setup.clone(), dealing, false)?;
            (setup.zones, setup.chance) = (dealt.zones, dealt.chance);
            Ok(setup)
        }
    }
}
