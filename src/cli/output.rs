//! Standard output and standard error, for people or for programs.

use std::{
    env,
    fmt::Display,
    io::{self, ErrorKind, IsTerminal, Write},
    sync::atomic::{AtomicBool, Ordering},
};

use overrule::{Error, Problem};
use serde_json::{Value, json};

pub struct Output {
    is_json: bool,
    has_colour: bool,
    has_failed: AtomicBool,
}

impl Output {
    pub fn new(is_json: bool) -> Self {
        let has_colour =
            io::stderr().is_terminal() && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        Self { is_json, has_colour, has_failed: AtomicBool::new(false) }
    }

    /// Printed unless JSON was asked for.
    pub fn line(&self, text: impl Display) {
        if !self.is_json {
            self.print(text);
        }
    }

    /// Printed only if JSON was asked for.
    pub fn json(&self, value: &Value) {
        if self.is_json {
            self.print(value);
        }
    }

    /// Part of one JSON object that is too long to hold in memory.
    pub fn json_part(&self, text: impl Display) {
        if self.is_json {
            self.print(text);
        }
    }

    /// Makes the exit status that of bad input, after an answer has been given.
    pub fn fail(&self) {
        self.has_failed.store(true, Ordering::Relaxed);
    }

    pub fn tell_error(&self, error: &Error) {
        Self::tell(error.render(self.has_colour));
    }

    fn print(&self, text: impl Display) {
        // A reader that has gone away is no error, and the exit status still gives the answer.
        if let Err(error) = writeln!(io::stdout(), "{text}")
            && error.kind() != ErrorKind::BrokenPipe
            && !self.has_failed.swap(true, Ordering::Relaxed)
        {
            Self::tell(format!("error: cannot write the output: {error}"));
        }
    }

    pub fn tell(text: impl Display) {
        // There is nowhere left to report a failure to write here.
        let _ = writeln!(io::stderr(), "{text}");
    }

    pub fn has_failed(&self) -> bool {
        self.has_failed.load(Ordering::Relaxed)
    }

    pub fn warn(&self, problems: &[Problem]) {
        problems.iter().for_each(|problem| Self::tell(format!("{}\n", problem.render(self.has_colour))));
    }

    pub fn error(&self, error: &Error) {
        self.tell_error(error);
        self.error_as_json(error);
    }

    pub fn error_as_json(&self, error: &Error) {
        self.json(&json!({ "ok": false, "errors": problems(error.problems()) }));
    }
}

pub fn problems(problems: &[Problem]) -> Value {
    let one = |problem: &Problem| json!({ "code": problem.code().name(), "message": problem.message(), "help": problem.help(), "place": problem.place() });
    problems.iter().map(one).collect()
}

/// One object with the keys of both; the second's win.
pub fn joined(mut first: Value, second: impl serde::Serialize) -> Value {
    if let (Value::Object(first), Value::Object(second)) = (&mut first, json!(second)) {
        first.extend(second);
    }
    first
}
