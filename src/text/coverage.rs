//! Many ranges, which may overlap, and a quick answer to whether any touches a place.

use std::ops::Range;

/// Each range's start, in order, with the furthest end of any range up to it.
pub(crate) struct Coverage<T>(Vec<Range<T>>);

impl<T: Copy + Ord> FromIterator<Range<T>> for Coverage<T> {
    fn from_iter<I: IntoIterator<Item = Range<T>>>(ranges: I) -> Self {
        let mut ranges = Vec::from_iter(ranges);
        ranges.sort_by_key(|range| range.start);
        for index in 1..ranges.len() {
            ranges[index].end = ranges[index].end.max(ranges[index - 1].end);
        }
        Self(ranges)
    }
}

impl<T: Copy + Ord> Coverage<T> {
    pub fn overlaps(&self, other: Range<T>) -> bool {
        let earlier = &self.0[..self.0.partition_point(|range| range.start < other.end)];
        earlier.last().is_some_and(|range| other.start < range.end)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_answers_as_a_look_at_each_range_does() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut range = || {
            let start = random.u8(..60);
            start..start + random.u8(..20)
        };
        for count in 0..500 {
            let ranges: Vec<_> = (0..count % 6).map(|_| range()).collect();
            let other = range();
            let expected = ranges.iter().any(|range| range.start < other.end && other.start < range.end);
            assert_eq!(Coverage::from_iter(ranges.clone()).overlaps(other.clone()), expected, "{ranges:?} {other:?}");
        }
    }
}
