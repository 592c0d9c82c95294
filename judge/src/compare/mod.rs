//! Timing programs side by side.
//!
//! [`measure`] collects samples, [`summary`] ranks them into a [`record::Comparison`], and
//! [`changes`] sets that against a saved one.

mod changes;
mod measure;
mod ranking;
pub mod record;
pub mod statistics;
mod summary;

use crate::judging::{Status, Verdict};
use crate::plan::Plan;
use anyhow::{Result, ensure};
use record::Comparison;
use std::time::Duration;

/// With `skip_slow`, the cases on which any solution is declared too slow are left out.
pub fn compare(
    plan: &mut Plan,
    skip_slow: bool,
    budget: Duration,
    baseline: Option<&Comparison>,
) -> Result<(Comparison, Status)> {
    let Plan {
        cases,
        solutions,
        title,
        ..
    } = plan;
    ensure!(
        !cases.is_empty(),
        "{title} has no cases: put NAME.in and NAME.out in testcases/{title}"
    );
    cases.retain(|case| !(skip_slow && solutions.iter().any(|one| one.is_slow_on(case))));
    ensure!(!cases.is_empty(), "--skip-slow leaves no case");

    let samples = measure::measure(plan, budget)?;
    let mut verdicts = Vec::new();
    for (solution, cells) in plan.solutions.iter().zip(&samples.cells) {
        for (case, cell) in plan.cases.iter().zip(cells) {
            // A time-out that was declared is no failure.
            let is_declared = cell.verdict == Some(Verdict::TimeLimit) && solution.is_slow_on(case);
            verdicts.extend(cell.verdict.filter(|_| !is_declared));
        }
    }
    let mut comparison = summary::summarise(plan, samples);
    if let Some(baseline) = baseline {
        comparison.changes = changes::since(baseline, &comparison);
    }
    Ok((comparison, Status::of(verdicts)))
}
