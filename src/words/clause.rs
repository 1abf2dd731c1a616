//! Clauses, and how several make one sentence.

/// A longer sentence is not read to its end.
const MOST_CLAUSES: usize = 4;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Clause {
    /// Where or when it is so: "after Nc3". Empty for here and now.
    pub setting: String,
    /// Of a position that is only supposed.
    pub is_conditional: bool,
    /// It is about a move, and so the same before and after it.
    pub is_timeless: bool,
    /// It is told only if nothing else is.
    pub is_aside: bool,
    pub subject: String,
    /// In the present tense; empty for an author's words, which are all in `subject`.
    pub verb: &'static str,
    pub rest: String,
}

impl Clause {
    pub fn new(subject: impl Into<String>, verb: &'static str, rest: impl Into<String>) -> Self {
        Self { subject: subject.into(), verb, rest: rest.into(), ..Self::default() }
    }

    /// Words that stay as they are in any setting.
    pub fn fixed(text: String) -> Self {
        Self::new(text, "", "")
    }

    pub fn aside(self) -> Self {
        Self { is_aside: true, ..self }
    }

    fn predicate(&self) -> String {
        let verb = match self.verb {
            verb if !self.is_conditional || verb.is_empty() => verb.to_owned(),
            "is" | "are" => "would be".to_owned(),
            "is not" | "are not" => "would not be".to_owned(),
            "has" => "would have".to_owned(),
            "may not" => "could not".to_owned(),
            verb => match verb.strip_prefix("does not") {
                Some(rest) => format!("would not{rest}"),
                None => format!("would {}", verb.strip_suffix('s').unwrap_or(verb)),
            },
        };
        format!("{verb} {}", self.rest).trim().to_owned()
    }

    pub fn text(&self) -> String {
        format!("{} {}", self.subject, self.predicate()).trim_end().to_owned()
    }
}

pub fn is(holds: bool) -> &'static str {
    if holds { "is" } else { "is not" }
}

/// Without a capital or a full stop.
pub fn joined(mut clauses: Vec<Clause>) -> String {
    if clauses.iter().any(|clause| !clause.is_aside) {
        clauses.retain(|clause| !clause.is_aside);
    }
    let mut seen = std::collections::HashSet::new();
    clauses.retain(|clause| seen.insert((clause.setting.clone(), clause.text())));
    // A setting governs all that follows it.
    clauses.sort_by_key(|clause| !clause.setting.is_empty());
    clauses.truncate(MOST_CLAUSES);

    let settings = clauses.chunk_by(|one, next| one.setting == next.setting);
    let told = settings.map(|clauses| match clauses[0].setting.as_str() {
        "" => in_one_setting(clauses),
        setting => format!("{setting}, {}", in_one_setting(clauses)),
    });
    told.collect::<Vec<_>>().join("; ")
}

fn in_one_setting(clauses: &[Clause]) -> String {
    let mut parts: Vec<String> = Vec::new();
    for (index, clause) in clauses.iter().enumerate() {
        match parts.last_mut().filter(|_| !clause.verb.is_empty()).map(|part| (part, &clauses[index - 1])) {
            Some((part, before))
                if before.subject == clause.subject
                    && clause.subject != "there"
                    && !before.rest.contains(',') =>
            {
                *part += &format!(" and {}", clause.predicate());
            }
            Some((part, _))
                if part.ends_with(&format!(" {}", clause.subject)) && is_whole_object(part, clause) =>
            {
                *part += &format!(", which {}", clause.predicate());
            }
            _ => parts.push(clause.text()),
        }
    }
    match parts.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{}, and {last}", rest.join(", ")),
        _ => parts.concat(),
    }
}

/// In "the rook on e4, which is…", "which" would be taken for the rook and not for its square.
fn is_whole_object(part: &str, next: &Clause) -> bool {
    let start = &part[..part.len() - next.subject.len()];
    !start.ends_with(" on ")
        || ["ends on ", "end on ", "starts on ", "start on ", "stands on ", "stand on "]
            .iter()
            .any(|it| start.ends_with(it))
}
