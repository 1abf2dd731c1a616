//! The rulings that were not run: which, why, and what the author can do.

use super::{list, point};
use crate::harness::{Skipped, ruling::SkipSort, verify::report::Report};
use crate::text::{counted, groups, indented, wrapped};

/// Of the rulings that are skipped for one reason, unless the report is verbose.
const MOST_NAMED: usize = 6;

fn ids(group: &[&Skipped], is_verbose: bool) -> String {
    let shown = if is_verbose || group.len() <= MOST_NAMED + 1 { group.len() } else { MOST_NAMED };
    let ids: Vec<_> = group[..shown].iter().map(|skipped| skipped.id.as_str()).collect();
    let rest = if shown < group.len() { format!(" and {} more", group.len() - shown) } else { String::new() };
    wrapped(&(ids.join(", ") + &rest))
}

impl Report {
    pub(super) fn write_skipped(&self, is_verbose: bool, out: &mut String) {
        let (misfits, meant): (Vec<_>, Vec<_>) = self.skipped.iter().partition(|it| it.does_not_fit);
        let (overruled, idle): (Vec<_>, Vec<_>) = meant.into_iter().partition(|it| it.overruled_by.is_some());
        if is_verbose {
            for ((from, by, reason), group) in
                groups(overruled, |it| (&it.from, &it.overruled_by, &it.reason))
            {
                let (rulings, by) = (counted(group.len(), "ruling"), by.as_deref().unwrap_or_default());
                point(out, &format!("skipped {rulings} of {from}, overruled by {by} ({}):", reason.trim()));
                out.push_str(&ids(&group, true));
            }
            for Skipped { id, place, reason, .. } in idle {
                point(out, &format!("skipped the ruling {id} ({place}), because {reason}"));
            }
        } else {
            let sorts = groups(overruled.into_iter().chain(idle), |it| it.sort).into_iter();
            let sorts = sorts.map(|(sort, group)| format!("{} {}", group.len(), sort.in_brief()));
            list(out, "rulings skipped on purpose", sorts);
        }
        // What a bundled variant or an ancestor has done away with is no news to the author.
        let is_to_answer = |it: &&Skipped| it.sort == SkipSort::OwnDoing;
        for ((from, reason), group) in groups(misfits.iter().copied(), |it| (&it.from, &it.reason)) {
            let heading = format!("skipped {} of {from}, because {reason}", counted(group.len(), "ruling"));
            if !is_verbose && !is_to_answer(&group[0]) {
                point(out, &heading);
                continue;
            }
            point(out, &format!("{heading}:"));
            out.push_str(&ids(&group, is_verbose));
            let needs = group.iter().filter_map(|skipped| skipped.need.as_ref());
            let needs = groups(needs, |span| span.place()).into_iter().map(|(_, same)| same[0]);
            let shown = needs.take(if is_verbose { usize::MAX } else { 1 }).chain(&group[0].cause);
            out.extend(shown.map(|span| indented(&span.underlined())));
        }
        if misfits.iter().any(is_to_answer) {
            let advice = format!(
                "A skipped ruling is no failure, but nothing tests its question now. If that matters in your game, \
                 write a ruling of your own in {}. To be told of it no more, list it there under `overrules:`.",
                self.rulings_file.as_deref().unwrap_or("a file of rulings")
            );
            out.push_str(&wrapped(&advice));
        }
    }
}
