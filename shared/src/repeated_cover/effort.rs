//! Counting effort against a budget.

/// What all the searches of one matrix have spent.
pub(super) struct Effort {
    pub nodes: u64,
    budget: u64,
    pub cut_short: bool,
    /// Roughly the number of entries visited. Unlike a clock, it is the same in every run.
    pub work: u64,
}

impl Effort {
    pub fn with_budget(budget: u64) -> Self {
        Self {
            nodes: 0,
            budget,
            cut_short: false,
            work: 0,
        }
    }

    /// Counts a node. `None` means that the budget has no room for it.
    #[inline]
    pub fn enter_node(&mut self, work: usize) -> Option<()> {
        self.cut_short |= self.nodes == self.budget;
        self.go_on()?;
        self.nodes += 1;
        self.work += work as u64;
        Some(())
    }

    /// `None` once the budget has cut any search short.
    #[inline]
    pub fn go_on(&self) -> Option<()> {
        (!self.cut_short).then_some(())
    }
}
