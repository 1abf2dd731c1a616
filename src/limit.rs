//! The one wording for input that is past a limit: how much it has, the most that it may, and the difference.

use crate::text::grouped;

/// The most that there may be of something, and the words for having more.
#[derive(Clone, Copy, Debug)]
pub struct Limit<'a> {
    most: u64,
    /// `None` for bytes, which are told in KB.
    things: Option<&'a str>,
}

fn whole(number: impl TryInto<u64>) -> u64 {
    number.try_into().unwrap_or(u64::MAX)
}

impl<'a> Limit<'a> {
    /// `things` is what follows the number, such as "files". It is empty for a bare number.
    pub fn new(most: impl TryInto<u64>, things: &'a str) -> Self {
        Self { most: whole(most), things: Some(things) }
    }

    pub(crate) fn of_bytes(most: impl TryInto<u64>) -> Self {
        Self { most: whole(most), things: None }
    }

    /// With the lead "this board has": "this board has 17 files; the most is 16, so that is 1 too many".
    pub fn passed(self, lead: &str, found: impl TryInto<u64>) -> String {
        self.passed_by(lead, found, true)
    }

    /// Unless the count `is_whole`, there may be more than were found.
    pub(crate) fn passed_by(self, lead: &str, found: impl TryInto<u64>, is_whole: bool) -> String {
        let (found, about) = (whole(found), if is_whole { "" } else { "at least " });
        let [most, surplus] = [self.most, found.saturating_sub(self.most)].map(|number| self.figure(number));
        let too = if self.things.is_some_and(|things| !things.is_empty()) { "many" } else { "much" };
        format!(
            "{lead} {about}{}; the most is {most}, so that is {about}{surplus} too {too}",
            self.amount(found)
        )
    }

    /// For work that stops at the limit, since finding the true amount would cost what the limit is there to save.
    pub(crate) fn passed_uncounted(self, lead: &str) -> String {
        format!("{lead} more than {}; that is the most, and the count stopped there", self.amount(self.most))
    }

    /// The words for a number as someone wrote it, if it is one and is past the limit.
    pub fn passed_in(self, lead: &str, written: &str) -> Option<String> {
        let is_number = !written.is_empty() && written.bytes().all(|sign| sign.is_ascii_digit());
        match is_number.then(|| written.parse::<u64>())? {
            Ok(number) => (number > self.most).then(|| self.passed(lead, number)),
            Err(_) => Some(self.passed_by(lead, u64::MAX, false)),
        }
    }

    fn figure(self, number: u64) -> String {
        self.things.map_or_else(|| format!("{} KB", grouped(number.div_ceil(1024))), |_| grouped(number))
    }

    fn amount(self, number: u64) -> String {
        format!("{} {}", self.figure(number), self.things.unwrap_or_default()).trim_end().to_owned()
    }
}
