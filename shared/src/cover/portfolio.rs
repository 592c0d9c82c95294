//! How methods take turns.
//!
//! No method is the best on every model, and we cannot tell beforehand which will be. So one
//! search leads, and each time it checks in, its *rivals* have a turn, in proportion to its work.
//! The first to settle the question wins. Work is counted and never timed, so a run on one
//! thread repeats exactly.

use super::budget::{Budget, Effort};
use super::search::{Findings, Search};
use std::ops::ControlFlow::{self, Break, Continue};

/// What a rival is told at its turn.
pub struct Turn<'t, 'b> {
    /// The work that the lead has done, over all its searches.
    pub work: f64,
    /// The part of the lead's current search that seems done, which a rival may know better.
    pub fraction: f64,
    /// A rival sets this to have no turn until `work` has reached it.
    pub next: f64,
    pub budget: &'t mut Budget<'b>,
}

/// Works for a while, and gives the answer if it has one.
type Rival<'p, T> = Box<dyn FnMut(&mut Turn<'_, '_>) -> Option<T> + 'p>;

/// The rivals for a question whose answer is a `T`.
pub struct Portfolio<'p, T> {
    /// The lead's measure of work.
    work_of: fn(Effort) -> u64,
    /// The work of the lead's earlier searches.
    earlier_work: f64,
    /// Each with the work at which its next turn is due.
    rivals: Vec<(f64, Rival<'p, T>)>,
}

impl<'p, T> Portfolio<'p, T> {
    pub fn new(work_of: fn(Effort) -> u64) -> Self {
        Self {
            work_of,
            earlier_work: 0.0,
            rivals: Vec::new(),
        }
    }

    /// Adds a rival, whose first turn comes once the lead has done `first` work.
    pub fn add(&mut self, first: f64, rival: impl FnMut(&mut Turn<'_, '_>) -> Option<T> + 'p) {
        self.rivals.push((first, Box::new(rival)));
    }

    /// Runs `search` as the lead. Breaks with a rival's answer, if one comes before it ends.
    pub fn race(
        &mut self,
        search: Search<'_, '_>,
        budget: &mut Budget<'_>,
    ) -> ControlFlow<T, Findings> {
        self.take_turns(Effort::default(), &mut 0.0, budget)?;
        let mut answer = None;
        let findings = search.supervised(budget, &mut |lead, fraction, budget| {
            if let Break(settled) = self.take_turns(lead.effort, fraction, budget) {
                answer = Some(settled);
                return Break(());
            }
            Continue(())
        });
        self.earlier_work += (self.work_of)(findings.effort) as f64;
        answer.map_or(Continue(findings), Break)
    }

    /// Gives turns as if a lead did `step` work between them, until an answer or the budget's end.
    pub fn without_lead(&mut self, step: f64, budget: &mut Budget<'_>) -> Option<T> {
        loop {
            if let Break(answer) = self.take_turns(Effort::default(), &mut 0.0, budget) {
                return Some(answer);
            }
            budget.check_in(0, 0.0).is_continue().then_some(())?;
            self.earlier_work += step;
        }
    }

    fn take_turns(
        &mut self,
        lead: Effort,
        fraction: &mut f64,
        budget: &mut Budget<'_>,
    ) -> ControlFlow<T> {
        let work = self.earlier_work + (self.work_of)(lead) as f64;
        for (due, rival) in self.rivals.iter_mut().filter(|(due, _)| work >= *due) {
            let mut turn = Turn {
                work,
                fraction: *fraction,
                next: work,
                budget,
            };
            rival(&mut turn).map_or(Continue(()), Break)?;
            (*due, *fraction) = (turn.next, turn.fraction);
        }
        Continue(())
    }
}
