use smallvec::SmallVec;

/// Sorts the numbers below a bound into groups that were joined, directly or through others.
pub(crate) struct Partition {
    parents: SmallVec<[usize; 2]>,
}

impl Partition {
    pub fn new(size: usize) -> Self {
        Self { parents: (0..size).collect() }
    }

    /// The lowest member of a group stands for it.
    pub fn leader(&mut self, mut member: usize) -> usize {
        while self.parents[member] != member {
            self.parents[member] = self.parents[self.parents[member]];
            member = self.parents[member];
        }
        member
    }

    pub fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.leader(a), self.leader(b));
        self.parents[a.max(b)] = a.min(b);
    }

    pub fn into_groups(mut self) -> Vec<Vec<usize>> {
        let mut groups = vec![Vec::new(); self.parents.len()];
        for member in 0..self.parents.len() {
            groups[self.leader(member)].push(member);
        }
        groups.retain(|group| !group.is_empty());
        groups
    }
}
