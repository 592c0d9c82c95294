//! Judging one program on many cases.

use super::rules::Rules;
use super::trial::output_file;
use super::verdict::{CaseResult, Verdict};
use crate::cases::Case;
use crate::process::{Program, Runner};
use std::collections::HashMap;
use std::fs;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

/// Judges `program` on each case, as many at once as there are `runners`, and hands the
/// results to `report` in the order of `cases`. The first that `is_last` is the last to be reported.
pub fn judge_until(
    runners: &mut [Runner],
    rules: &Rules,
    program: &Program,
    cases: &[Case],
    is_last: &(dyn Fn(&CaseResult) -> bool + Sync),
    report: &mut dyn FnMut(&Case, CaseResult),
) {
    let (next, end) = (AtomicUsize::new(0), AtomicUsize::new(cases.len()));
    let is_wanted = |index: usize| index < end.load(Ordering::Relaxed);
    let judge_next = |runner: &mut Runner| {
        let index = Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&index| is_wanted(index))?;
        let mut result = rules.judge(runner, program, &cases[index]);
        if is_last(&result) {
            end.fetch_min(index + 1, Ordering::Relaxed);
        }
        if result.verdict() == Verdict::WrongAnswer && rules.interactor.is_none() {
            // The runner's next case would replace it.
            let aside = runner.scratch(&format!("output-{index}"));
            result.output = fs::rename(output_file(runner), &aside).ok().map(|()| aside);
        }
        Some((index, result))
    };
    let mut deliver = |index: usize, result: CaseResult| {
        let output = result.output.clone();
        if is_wanted(index) {
            report(&cases[index], result);
        }
        output.map(fs::remove_file);
    };
    if let [runner] = runners {
        while let Some((index, result)) = judge_next(runner) {
            deliver(index, result);
        }
        return;
    }
    let (sender, receiver) = mpsc::channel();
    std::thread::scope(|scope| {
        for runner in runners {
            let (sender, judge_next) = (sender.clone(), &judge_next);
            scope.spawn(move || {
                while let Some(judged) = judge_next(runner) {
                    let _ = sender.send(judged);
                }
            });
        }
        drop(sender);
        let (mut early, mut reported) = (HashMap::new(), 0);
        for (index, result) in receiver {
            early.insert(index, result);
            while let Some(result) = early.remove(&reported) {
                deliver(reported, result);
                reported += 1;
            }
        }
    });
}
