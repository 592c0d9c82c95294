//! Fitting the first runs of an ablation into its budget.
//!
//! A search without its rules often does not end, and a few dozen time-outs would take the whole
//! budget. So this is iterative deepening: every run is first stopped early, and those that were
//! stopped are tried again for longer while there is time.

use crate::compare::measure::Bench;
use crate::compare::record::Cell;
use crate::judging::Verdict;
use crate::terminal::progress;
use std::time::Duration;

/// The share of the budget that the first pass takes if every run is stopped,
const FIRST_SHARE: f64 = 0.25;
/// though no run is stopped before this.
const SHORTEST_CAP: Duration = Duration::from_millis(100);
/// A first pass outlasts a smaller budget, as any warm-up does.
const FIRST_PASS: Duration = Duration::from_secs(50);
/// The searches that lack at most one rule must end by this share of that,
const NEAR_SHARE: f64 = 0.65;
/// and the others by this one. The last input may overrun it, and a round must still fit.
const FAR_SHARE: f64 = 0.85;
/// Later passes end once they and so many rounds would take this share of the budget.
const ROUNDS: u32 = 3;
const LATER_SHARE: f64 = 0.7;
const GROWTH: u32 = 4;
/// The contender with all rules is the one that the others are set against, so it gets longer.
const HEAD_START: u32 = 8;
/// The others get at least this many times its time, so that to be stopped is a clear loss.
const CLEAR_LOSS: f64 = 3.0;

/// If it `is_timed`, time is left for rounds.
pub fn warm_up(bench: &mut Bench, is_timed: bool) {
    let (contenders, inputs) = (bench.contenders.len(), bench.inputs.len());
    let share = bench.budget.mul_f64(FIRST_SHARE) / (contenders * inputs) as u32;
    let mut cap = share.max(SHORTEST_CAP);
    // The searches that lack at most one rule tell most, and are the likeliest to finish.
    let is_near = |who: &usize| {
        bench.contenders[*who]
            .off
            .as_ref()
            .is_some_and(|off| off.len() <= 1)
    };
    let (near, far): (Vec<usize>, Vec<usize>) = (0..contenders).partition(is_near);
    for (group, share) in [(near, NEAR_SHARE), (far, FAR_SHARE)] {
        let end = bench.budget.max(FIRST_PASS).mul_f64(share);
        for case in progress::bar("Warming up", inputs).wrap_iter(0..inputs) {
            if case > 0 && bench.started.elapsed() + bench.round_time * u32::from(is_timed) > end {
                break;
            }
            group.iter().for_each(|&who| run(bench, who, case, cap));
        }
    }
    // The time is better spent on finding the rule that has changed an answer.
    let is_wrong = |cell: &Cell| cell.verdict == Some(Verdict::WrongAnswer);
    while !(bench.cells.iter().flatten().any(is_wrong)
        || bench.polls.iter().any(|it| it.sides.len() > 1))
    {
        cap *= GROWTH;
        let pairs = (0..contenders).flat_map(|who| (0..inputs).map(move |case| (who, case)));
        let was_stopped =
            |&(who, case): &(usize, usize)| bench.cells[who][case].stopped_after_ms.is_some();
        let stopped: Vec<(usize, usize)> = pairs.filter(was_stopped).collect();
        if stopped.is_empty() {
            return;
        }
        for (who, case) in
            progress::bar("Running for longer", stopped.len()).wrap_iter(stopped.into_iter())
        {
            let needed = bench.started.elapsed() + bench.round_time * ROUNDS * u32::from(is_timed);
            if needed > bench.budget.mul_f64(LATER_SHARE) {
                return;
            }
            run(bench, who, case, cap);
        }
    }
}

fn run(bench: &mut Bench, who: usize, case: usize, cap: Duration) {
    let full = &bench.cells[0][case];
    let cap = match who {
        0 => cap * HEAD_START,
        _ if full.has_finished() => {
            cap.max(Duration::from_secs_f64(CLEAR_LOSS * full.cpu_ms / 1e3))
        }
        _ => cap,
    };
    let earlier = bench.cells[who][case].stopped_after_ms;
    if earlier.is_none_or(|ms| cap.as_secs_f64() * 1e3 > 1.5 * ms) {
        bench.first_run(who, case, Some(cap));
    }
}
