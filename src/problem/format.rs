//! The version of the format of rules and rulings files.

use super::code::Code;
use super::{Problem, Span};

/// The newest that can be read. A file that names none is of format 1.
pub const FORMAT: u32 = 1;

/// `number` is the version as a file gives it.
pub fn check_format(number: &Span) -> Result<(), Problem> {
    let (message, help) = match number.text().parse::<u32>() {
        Ok(1..=FORMAT) => return Ok(()),
        Ok(newer @ 1..) => (
            format!("this file is of format {newer}, and this program reads up to format {FORMAT}"),
            "install a newer overrule".to_owned(),
        ),
        _ => (format!("there is no format `{}`", number.text()), format!("write {FORMAT}")),
    };
    Err(Problem::new(Code::BadValue, message, help).at(number))
}
