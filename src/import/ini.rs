//! The sections of an ini file.

use std::sync::Arc;

use crate::problem::{Code, Error, Problem, Source, Span};

/// `[name:parent]`, and the lines below it.
pub struct Section {
    pub name: Span,
    pub parent: Option<Span>,
    /// Each key with its value. A key that is given twice has the later value.
    pub entries: Vec<(Span, Span)>,
    /// Lines that are no `key = value`.
    pub strays: Vec<Span>,
}

impl Section {
    pub fn entry(&self, key: &str) -> Option<&(Span, Span)> {
        self.entries.iter().rfind(|(known, _)| known.text() == key)
    }
}

/// What stands above the first section is skipped, as the engine skips it.
pub fn sections(source: &Arc<Source>) -> Result<Vec<Section>, Error> {
    let whole = Span::whole(source);
    let span = |text: &str| whole.part(text.trim());
    let mut sections = Vec::<Section>::new();
    for line in whole.text().lines().map(str::trim).filter(|line| !line.starts_with(['#', ';'])) {
        if let Some(heading) = line.strip_prefix('[') {
            let Some((heading, _)) = heading.split_once(']') else {
                let help = "write `[name]`, or `[name:parent]`";
                return Err(Problem::new(Code::Syntax, "this heading has no `]`", help)
                    .at(&span(line))
                    .into());
            };
            let (name, parent) = heading.split_once(':').unwrap_or((heading, ""));
            let parent = (!parent.trim().is_empty()).then(|| span(parent));
            sections.push(Section { name: span(name), parent, entries: Vec::new(), strays: Vec::new() });
        } else if let Some(section) = sections.last_mut() {
            match line.split_once('=') {
                // The engine takes a key without a value for one that is not there.
                Some((_, "")) => {}
                Some((key, value)) if !key.is_empty() => section.entries.push((span(key), span(value))),
                _ => section.strays.extend((!line.is_empty()).then(|| span(line))),
            }
        }
    }
    Ok(sections)
}
