//! Holding a variant to what `problem.toml` declares of it.

use crate::judging::Verdict;
use crate::plan::{Entry, Plan};
use crate::process::Runner;
use crate::terminal::{printable, progress};
use std::time::Duration;

/// What is wrong with the cases on which `solution` is declared too slow, if anything. They are
/// run until one times out, so a true declaration costs about one time limit.
pub fn doubts_of_slow(plan: &Plan, solution: &Entry, runner: &mut Runner) -> Vec<String> {
    let name = &solution.source.name;
    let is_idle = |pattern: &&String| !plan.cases.iter().any(|case| case.matches(pattern));
    let idle = solution.slow.iter().filter(is_idle);
    let idle = idle
        .map(|pattern| format!("{name} is declared too slow on {pattern:?}, which names no case"));
    let mut doubts: Vec<String> = idle.collect();
    let (Ok(program), Ok(mut rules)) = (&solution.program, plan.rules.clone()) else {
        return doubts;
    };
    // The declaration is about the problem's own limit.
    if plan.draft.rules.time_limit.is_some() || solution.expect == Some(Verdict::TimeLimit) {
        return doubts;
    }
    rules.limits.grace = Duration::ZERO;
    let (_spinner, mut slowest) = (progress::spinner("Trying the slow cases"), None);
    for case in plan.cases.iter().filter(|case| solution.is_slow_on(case)) {
        let result = rules.judge(runner, program, case);
        match result.verdict() {
            Verdict::TimeLimit => return doubts,
            verdict if verdict.blames_solution() => {
                let case = printable::line(&case.name);
                doubts.push(format!(
                    "{name} is declared too slow on {case}, but gets {verdict} there"
                ));
                return doubts;
            }
            _ => slowest = slowest.max(Some(result.cpu)),
        }
    }
    doubts.extend(slowest.map(|time| {
        let seconds = time.as_secs_f64();
        format!("{name} is declared too slow on cases that it passes, within {seconds:.2} s each")
    }));
    doubts
}
