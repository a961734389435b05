//! A case's `findings.txt`: one line for each finding that is more than a plain fix.

use crate::codemod::Author;
use crate::engine::{Diagnostic, Level, Location};
use crate::text::LineIndex;

pub(super) struct ExpectedFindings(Vec<FindingLine>);

struct FindingLine {
    /// `FILE:LINE: `, or nothing for a finding with no place.
    place: String,
    message: String,
    author: Author,
}

impl ExpectedFindings {
    pub fn of(diagnostics: &[Diagnostic]) -> Self {
        let line = |diagnostic: &Diagnostic| {
            let place = diagnostic.location.as_ref().map(|Location { source, range }| {
                format!("{}:{}: ", source.name, LineIndex::new(&source.text).position(range.start).0)
            });
            FindingLine {
                place: place.unwrap_or_default(),
                message: diagnostic.message.to_string(),
                author: diagnostic.author,
            }
        };
        Self(diagnostics.iter().filter(|diagnostic| diagnostic.level != Level::Fixed).map(line).collect())
    }

    pub fn text(&self) -> String {
        self.0.iter().map(|line| format!("{}{}\n", line.place, line.message)).collect()
    }

    /// What a codemod wrote must be there word for word. tfmod may reword its own messages in any
    /// release, so only their places count.
    pub fn fit(&self, stored: &str) -> bool {
        let mut stored: Vec<&str> = stored.trim_start_matches('\u{feff}').lines().collect();
        let mut take = |is_wanted: &dyn Fn(&str) -> bool| {
            stored.iter().position(|line| is_wanted(line)).map(|index| stored.remove(index)).is_some()
        };
        let (by_user, by_tfmod): (Vec<&FindingLine>, Vec<&FindingLine>) =
            self.0.iter().partition(|line| line.author == Author::User);
        let has_words = |line: &&FindingLine| {
            format!("{}{}\n", line.place, line.message).lines().all(|wanted| take(&|stored| stored == wanted))
        };
        if !by_user.iter().all(has_words) {
            return false;
        }
        let (placed, unplaced): (Vec<&FindingLine>, Vec<&FindingLine>) =
            by_tfmod.into_iter().partition(|line| !line.place.is_empty());
        for line in placed.into_iter().chain(unplaced) {
            if !take(&|stored| stored.starts_with(&line.place)) {
                return false;
            }
            // A user's text inside one of tfmod's messages may run over several lines.
            for rest in line.message.lines().skip(1) {
                take(&|stored| stored == rest);
            }
        }
        stored.is_empty()
    }
}
