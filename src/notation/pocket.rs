//! The pieces in the pockets of one board's players.

use index_vec::IndexVec;

use super::{bad, layers, piece::letter};
use crate::engine::Setup;
use crate::limit::Limit;
use crate::problem::{Problem, Span};
use crate::rules::{PlayerId, Rules, Sort};

/// `[QPn]`, or nothing in a variant without pockets.
pub fn write(rules: &Rules, setup: &Setup) -> String {
    let letters: String =
        rules.pocket_sorts().map(|sort| letter(rules, sort).repeat(setup.pockets[sort].into())).collect();
    if rules.pocket.is_empty() { String::new() } else { format!("[{letters}]") }
}

fn has_further_rank(rules: &Rules, pieces: &str) -> bool {
    let is_long = |layer: &&str| layer.matches('/').count() == rules.board.rank_count() as usize;
    !rules.pocket.is_empty() && layers::split(rules, pieces).last().is_some_and(is_long)
}

/// Whether the pieces end in a pocket.
pub fn is_given(rules: &Rules, pieces: &str) -> bool {
    pieces.ends_with(']') || has_further_rank(rules, pieces)
}

/// Reads the pocket that ends the pieces, in brackets or as one more rank, and gives what comes before it.
pub fn read<'a>(rules: &Rules, setup: &mut Setup, span: &Span, pieces: &'a str) -> Result<&'a str, Problem> {
    let (before, held) = match pieces.strip_suffix(']').and_then(|text| text.split_once('[')) {
        Some((_, held)) if rules.pocket.is_empty() => {
            let help = "leave out the brackets, or name another variant";
            return bad(&span.part(held), format!("`{}` has no pockets", rules.name), help);
        }
        Some(parts) => parts,
        None if has_further_rank(rules, pieces) => pieces.rsplit_once('/').unwrap_or((pieces, &pieces[..0])),
        None => return Ok(pieces),
    };
    fill(rules, setup, &span.part(held), None).map(|()| before)
}

/// Adds pieces to the pockets; `2P` is two. If the owner is known, plain letters of either case stand for theirs.
pub fn fill(rules: &Rules, setup: &mut Setup, span: &Span, owner: Option<PlayerId>) -> Result<(), Problem> {
    let sorts =
        || rules.pocket_sorts().filter(|&sort| owner.is_none_or(|owner| rules.owner_of(sort) == owner));
    let mut letters: Vec<_> = sorts().map(|sort| (letter(rules, sort), sort)).collect();
    let known = letters.iter().map(|(letter, _)| letter.as_str()).collect::<Vec<_>>().join(" ");
    for sort in sorts().filter(|_| owner.is_some()) {
        let plain = rules.kinds[rules.kind_of(sort)].symbol();
        letters.extend([plain.to_ascii_lowercase(), plain].map(|letter| (letter, sort)));
    }
    let mut counts: IndexVec<Sort, usize> = setup.pockets.iter().map(|&count| count.into()).collect();
    let (mut rest, mut overfull) = (span.text(), None);
    while !["", "-"].contains(&rest) {
        let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let count =
            rest[..rest.len() - after.len()].parse::<u16>().ok().filter(|&it| it > 0 && !after.is_empty());
        rest = if count.is_some() { after } else { rest };
        let first = rest.chars().next().unwrap_or_default();
        let here = span.part(&rest[..first.len_utf8()]);
        let Some((letter, sort)) = letters.iter().find(|(letter, _)| rest.starts_with(letter)) else {
            let help =
                if known.is_empty() { "leave it out".to_owned() } else { format!("write some of {known}") };
            return bad(&here, format!("a pocket cannot hold `{first}`"), help);
        };
        counts[*sort] += usize::from(count.unwrap_or(1));
        if counts[*sort] > usize::from(u8::MAX) {
            overfull.get_or_insert((*sort, here));
        }
        rest = &rest[letter.len()..];
    }
    if let Some((sort, here)) = overfull {
        let pieces = format!("{}s", rules.sort_name(sort));
        return bad(
            &here,
            Limit::new(u8::MAX, &pieces).passed("this pocket has", counts[sort]),
            "take some out",
        );
    }
    setup.pockets = counts.iter().map(|&count| count as u8).collect();
    Ok(())
}
