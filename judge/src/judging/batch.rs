//! Judging one program on many cases.

use super::trial::Rules;
use super::verdict::CaseResult;
use crate::cases::Case;
use crate::process::{Program, Runner};
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

/// Judges `program` on each case, as many at once as there are `runners`, and hands the
/// results to `report` in the order of `cases`.
pub fn judge_all(
    runners: &mut [Runner],
    rules: &Rules,
    program: &Program,
    cases: &[Case],
    mut report: impl FnMut(&Case, CaseResult),
) {
    if let [runner] = runners {
        return cases
            .iter()
            .for_each(|case| report(case, rules.judge(runner, program, case)));
    }
    let next = AtomicUsize::new(0);
    let (sender, receiver) = mpsc::channel();
    std::thread::scope(|scope| {
        for runner in runners {
            let (sender, next) = (sender.clone(), &next);
            scope.spawn(move || {
                loop {
                    let index = next.fetch_add(1, Ordering::Relaxed);
                    let Some(case) = cases.get(index) else { break };
                    let _ = sender.send((index, rules.judge(runner, program, case)));
                }
            });
        }
        drop(sender);
        let (mut early, mut reported) = (BTreeMap::new(), 0);
        for (index, result) in receiver {
            early.insert(index, result);
            while let Some(result) = early.remove(&reported) {
                report(&cases[reported], result);
                reported += 1;
            }
        }
    });
}
