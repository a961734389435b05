//! Raises the text of a version constraint, and keeps its kind. `bump` and every codemod do it this way.

use super::release::{Kept, Release};
use crate::module::{Constraint, Version};

/// What a version constraint must become.
#[derive(Clone)]
pub(crate) enum Bound {
    /// A lower bound. A constraint that already asks for as much stays.
    AtLeast(Version),
    /// The upgrade of a provider to the major version of `lowest`.
    Major {
        lowest: Version,
        /// The release that the rules were written for. A pin moves to it, as `lowest` may lack what they write.
        tested: Version,
        later_majors: LaterMajors,
    },
    Exactly(String),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LaterMajors {
    /// A reusable module leaves the choice to its callers.
    MayStay,
    /// In a root module `terraform init -upgrade` would install the newest one.
    RuledOut,
}

impl Bound {
    /// The releases that a module may allow once it meets the bound.
    pub fn range(&self) -> Constraint {
        match self {
            Self::AtLeast(lowest) | Self::Major { lowest, later_majors: LaterMajors::MayStay, .. } => {
                Constraint::at_least(*lowest)
            }
            Self::Major { lowest, .. } => {
                Constraint::at_least(*lowest).and(Constraint::below(Version(lowest.0 + 1, 0, 0)))
            }
            Self::Exactly(text) => Constraint::parse(text).unwrap_or(Constraint::ANY),
        }
    }

    /// The constraint for a module that has none.
    pub(super) fn text(&self) -> String {
        match self {
            Self::Major { lowest, later_majors: LaterMajors::RuledOut, .. } if lowest.2 == 0 => format!("~> {lowest}"),
            Self::AtLeast(_) | Self::Major { .. } => self.range().to_string(),
            Self::Exactly(text) => text.clone(),
        }
    }

    /// The constraint that takes the place of `old`, unless that may stay.
    pub(super) fn instead_of(&self, old: &str) -> Option<String> {
        let new = match *self {
            Self::Exactly(ref text) => text.clone(),
            _ if Constraint::parse(old).is_none() => self.text(),
            Self::AtLeast(lowest) => at_least(old, lowest),
            Self::Major { lowest, tested, later_majors } => {
                let mut new = at_least(old, lowest);
                // An upper bound that already lets `lowest` in is its author's choice, and stays.
                if !range_of(old).reaches(lowest) && !range_of(&new).reaches(tested) {
                    new = at_least(old, tested);
                }
                let next_major = Version(lowest.0 + 1, 0, 0);
                if later_majors == LaterMajors::RuledOut && range_of(&new).is_below(next_major).is_none() {
                    let clauses = new.split(',').map(str::trim).filter(|clause| !clause.starts_with('<'));
                    new = format!("{}, < {next_major}", clauses.collect::<Vec<_>>().join(", "));
                }
                new
            }
        };
        (new != old).then_some(new)
    }
}

fn range_of(constraint: &str) -> Constraint {
    Constraint::parse(constraint).unwrap_or(Constraint::ANY)
}

/// Unlike a bump, this names no release to install, and the result must rule out every older one.
fn at_least(old: &str, lowest: Version) -> String {
    if range_of(old).lowest >= lowest {
        return old.to_owned();
    }
    let release = Release::from(lowest);
    let new = match release.constraint_like(old) {
        Ok(new) => new,
        Err(Kept::Unclear(_)) => release.raise_clauses(old),
        Err(Kept::HighEnough | Kept::OtherSeries) => old.to_owned(),
    };
    match range_of(&new).lowest {
        found if found >= lowest => new,
        _ if new.trim_start().starts_with('~') => format!("{new}, >= {lowest}"),
        _ => format!(">= {lowest}, {new}"),
    }
}

impl Release {
    /// A constraint of the same kind as `old` that starts at this release.
    pub(super) fn constraint_like(&self, old: &str) -> Result<String, Kept> {
        let allowed = Constraint::parse(old).ok_or(Kept::Unclear("its version is not a constraint"))?;
        let clauses: Vec<Clause<'_>> = old.split(',').map(Clause::of).collect();
        if let Some(exact) = clauses.iter().find(|clause| matches!(clause.operator, "" | "=")) {
            return match exact.number.parse::<Self>() {
                Ok(present) if present.compare(self).is_ge() => Err(Kept::HighEnough),
                _ if allowed.lowest > self.version => Err(Kept::HighEnough),
                _ => Ok(exact.with(&(self.with_parts(3) + &self.suffix))),
            };
        }
        if allowed.lowest >= self.version {
            return Err(Kept::HighEnough);
        }
        if self.is_pre_release() {
            return Err(Kept::Unclear("only an exact version selects a pre-release"));
        }
        if clauses.iter().any(|clause| clause.operator == "!=" && clause.version() == self.version) {
            return Err(Kept::Unclear("its constraint excludes that release"));
        }
        let new = self.raise_clauses(old);
        if new == old.trim() { Err(Kept::HighEnough) } else { Ok(new) }
    }

    fn raise_clauses(&self, old: &str) -> String {
        let lowest = range_of(old).lowest;
        let raised: Vec<String> = old.split(',').filter_map(|clause| self.raise(&Clause::of(clause), lowest)).collect();
        if raised.is_empty() {
            return format!(">= {self}");
        }
        raised.join(if old.contains(", ") { ", " } else { "," })
    }

    /// `None` where the clause no longer matters. `lowest` is where the old constraint started.
    fn raise(&self, clause: &Clause<'_>, lowest: Version) -> Option<String> {
        let Version(major, minor, patch) = self.version;
        let count = clause.number.split('.').count();
        let full = self.with_parts(if patch > 0 {
            3
        } else if minor > 0 {
            count.max(2)
        } else {
            count
        });
        let allows_it = Constraint::parse(clause.text).is_some_and(|range| range.reaches(self.version));
        Some(match clause.operator {
            "~>" => clause.with(&self.with_parts(count)),
            ">=" => clause.with(&full),
            ">" => clause.with(&full).replacen('>', ">=", 1),
            "!=" if clause.version() < self.version => return None,
            // A bound that guarded against the next minor or major version still does.
            "<" if !allows_it && clause.version().0 == lowest.0 && lowest != Version::default() => {
                clause.with(&format!("{major}.{}{}", minor + 1, ".0".repeat(count.saturating_sub(2))))
            }
            "<" if !allows_it => clause.with(&format!("{}{}", major + 1, ".0".repeat(count - 1))),
            "<=" if !allows_it => clause.with(&full),
            _ => clause.text.to_owned(),
        })
    }
}

/// One part of a constraint, such as `~> 2.4`.
struct Clause<'t> {
    text: &'t str,
    operator: &'t str,
    number: &'t str,
}

impl<'t> Clause<'t> {
    fn of(text: &'t str) -> Self {
        let text = text.trim();
        let rest = text.trim_start_matches(['<', '>', '=', '!', '~']);
        Self { text, operator: &text[..text.len() - rest.len()], number: rest.trim_start().trim_start_matches('v') }
    }

    fn version(&self) -> Version {
        self.number.parse().unwrap_or_default()
    }

    fn with(&self, number: &str) -> String {
        format!("{}{number}", &self.text[..self.text.len() - self.number.len()])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn release(text: &str) -> Release {
        text.parse().unwrap()
    }

    #[test]
    fn a_constraint_keeps_its_kind() {
        for (old, new) in [
            ("2.9.0", "3.2.1"),
            ("= v2.9", "= v3.2.1"),
            ("3.2.1-rc1", "3.2.1"),
            ("~> 2.4", "~> 3.2"),
            ("~>2.4.7", "~>3.2.1"),
            ("~> 2", "~> 3"),
            (">= 2.0", ">= 3.2.1"),
            ("> 2.0, < 5.0", ">= 3.2.1, < 5.0"),
            (">= 2.1.0, < 3.0.0", ">= 3.2.1, < 4.0.0"),
            (">= 2.1, < 2.2", ">= 3.2.1, < 3.3"),
            (">=2.1,<=2.9", ">=3.2.1,<=3.2.1"),
            ("~> 2.0, != 2.3.0, != 3.4.0", "~> 3.2, != 3.4.0"),
            ("< 3", "< 4"),
        ] {
            assert_eq!(release("v3.2.1").constraint_like(old).as_deref(), Ok(new));
            assert_eq!(release("v3.2.1").constraint_like(new), Err(Kept::HighEnough));
        }
        for old in ["3.10.0", "~> 3.3", ">= 4", "> 3.2.1"] {
            assert_eq!(release("3.2.1").constraint_like(old), Err(Kept::HighEnough));
        }
        for (target, old) in [("3.2.1", ">= 2, != 3.2.1"), ("3.2.1", "latest"), ("3.0.0-beta", "~> 2.0")] {
            assert!(matches!(release(target).constraint_like(old), Err(Kept::Unclear(_))), "{old}");
        }
    }

    #[test]
    fn a_lower_bound_rules_out_every_older_release() {
        for (lowest, old, new) in [
            (Version(6, 0, 0), ">= 4.9", ">= 6.0"),
            (Version(6, 0, 0), "2.33.0", "6.0.0"),
            (Version(6, 0, 0), "< 5", ">= 6.0, < 7"),
            (Version(6, 0, 0), ">= 5.0, != 6.0.0", ">= 6.0, != 6.0.0"),
            (Version(6, 0, 0), "latest", ">= 6.0"),
            (Version(4, 9, 0), "~> 3", "~> 4, >= 4.9"),
            (Version(3, 0, 2), "~> 3.0", "~> 3.0, >= 3.0.2"),
        ] {
            assert_eq!(Bound::AtLeast(lowest).instead_of(old).as_deref(), Some(new));
            assert_eq!(Bound::AtLeast(lowest).instead_of(new), None);
        }
    }

    #[test]
    fn an_upgrade_allows_the_tested_release_and_keeps_a_root_on_its_major() {
        let bound = |later_majors| Bound::Major { lowest: Version(6, 0, 0), tested: Version(6, 46, 0), later_majors };
        for (old, reusable, root) in [
            (">= 4.30", ">= 6.0", ">= 6.0, < 7.0"),
            ("~> 4.9", "~> 6.0", "~> 6.0"),
            ("5.82.2", "6.46.0", "6.46.0"),
            ("~> 5.82.0", "~> 6.46.0", "~> 6.46.0"),
            (">= 5.0, < 6.0", ">= 6.0, < 7.0", ">= 6.0, < 7.0"),
            (">= 5.0, != 5.7.0, != 6.1.0, < 8.0", ">= 6.0, != 6.1.0, < 8.0", ">= 6.0, != 6.1.0, < 7.0"),
        ] {
            assert_eq!(bound(LaterMajors::MayStay).instead_of(old).as_deref(), Some(reusable));
            assert_eq!(bound(LaterMajors::RuledOut).instead_of(old).as_deref(), Some(root));
            assert_eq!(bound(LaterMajors::RuledOut).instead_of(root), None);
        }
        let within_the_major = bound(LaterMajors::RuledOut).instead_of(">= 5.0, != 6.3.0, < 6.20");
        assert_eq!(within_the_major.as_deref(), Some(">= 6.0, != 6.3.0, < 6.20"));
        assert_eq!(bound(LaterMajors::RuledOut).instead_of("6.2.0"), None);
        assert_eq!(bound(LaterMajors::RuledOut).instead_of(">= 7.0"), None);
    }
}
