//! The limit on the work for one question about a value. Real code stays far below it.
//!
//! Locals may form a cycle, or double a value again and again. Where the budget ends, the answer is the careful one:
//! the value is unknown, may be null, and may be secret.

pub(super) struct Budget {
    steps_left: usize,
}

impl Budget {
    /// How many keys deep a part of a value may lie. A cycle can add one each time round.
    pub const KEYS: usize = 12;
    /// How many expressions may be open inside one another, which bounds the stack.
    pub const DEPTH: usize = 2500;
    /// How many combinations of its operands' values an expression may have.
    pub const COMBINATIONS: usize = 256;

    pub fn new() -> Self {
        Self { steps_left: 4_000_000 }
    }

    /// Returns false once the budget is used up.
    pub fn spend(&mut self, steps: usize) -> bool {
        self.steps_left = self.steps_left.saturating_sub(steps);
        self.steps_left > 0
    }
}
