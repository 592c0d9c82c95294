//! Sizing up a search tree from a random sample of it.
//!
//! Knuth's probe follows one random path, on which a node stands for all its siblings. But most
//! paths die long before the depth where the solutions are. So, as Pang Chen proposed, a few
//! nodes are kept for each depth, and each stands for all those that it was drawn from. The real
//! engine searches a little way below each, and the branches that it leaves untried enter the
//! draws for their depths. Every node is counted once on average, so the totals have no bias.

use super::walk::{Engine, Findings, Walk};
use crate::cover::budget::{Budget, Effort};
use crate::cover::model::Model;
use crate::random::Rng;
use std::collections::BTreeMap;
use std::ops::ControlFlow::{Break, Continue};
use std::time::Instant;

/// In the sweep's units of work, what a node takes, and how many updates or bits make one more.
const WORK_PER_NODE: f64 = 4.0;
const UPDATES_PER_WORK: f64 = 2.0;
const COUNTED_BITS_PER_WORK: f64 = 3000.0;

/// How thoroughly to probe.
#[derive(Clone, Copy)]
pub struct Plan {
    /// The nodes kept for each depth, and those searched below each.
    pub width: usize,
    pub dive: u64,
    /// The probe is cut short once it has shown that the tree has this much work.
    pub enough: f64,
}

/// What one probe says of the whole tree.
#[derive(Clone, Copy, Default)]
pub struct Sample {
    pub solutions: f64,
    pub nodes: f64,
    pub work: f64,
    pub seconds: f64,
    /// The figures are then too low.
    pub cut_short: bool,
    /// What the probe itself took. Each option on the way down to a dive counts as a node.
    pub effort: Effort,
}

/// An effort in the sweep's units, to compare the two methods without a clock.
pub fn work_of(effort: Effort) -> f64 {
    effort.nodes as f64 * WORK_PER_NODE + effort.updates as f64 / UPDATES_PER_WORK
}

/// What a node takes beyond that on bit sets that are not repacked, as they are not in a short
/// search or with multiplicities. Bit sets are the engines that make no updates.
pub fn column_count_work(model: &Model, effort: Effort) -> f64 {
    let bits = model.primary as f64 * model.option_count() as f64;
    match effort.updates {
        0 => effort.nodes as f64 * bits / COUNTED_BITS_PER_WORK,
        _ => 0.0,
    }
}

/// The nodes kept for one depth, each with the number that it stands for.
#[derive(Default)]
struct Stratum {
    kept: Vec<(Vec<usize>, f64)>,
    entrants: usize,
}

impl Stratum {
    fn enter(&mut self, path: [&[usize]; 2], weight: f64, width: usize, rng: &mut Rng) {
        if self.kept.len() < width {
            self.kept.push((path.concat(), weight));
        } else {
            let (holder, total) = &mut self.kept[self.entrants % width];
            *total += weight;
            if rng.chance(weight / *total) {
                *holder = path.concat();
            }
        }
        self.entrants += 1;
    }
}

pub fn probe(
    engine: &mut dyn Engine,
    root: &[usize],
    plan: Plan,
    rng: &mut Rng,
    budget: &mut Budget<'_>,
) -> Sample {
    let mut strata = BTreeMap::<usize, Stratum>::new();
    strata
        .entry(root.len())
        .or_default()
        .enter([root, &[]], 1.0, 1, rng);
    let mut sample = Sample::default();
    while let Some((depth, stratum)) = strata.pop_first() {
        for (path, weight) in stratum.kept {
            budget.cut_short |= budget.nodes_left() == 0;
            if budget.cut_short || sample.work >= plan.enough {
                sample.cut_short = true;
                return sample;
            }
            let mut enter = |path: [&[usize]; 2]| {
                let stratum = strata.entry(path[0].len() + path[1].len()).or_default();
                stratum.enter(path, weight, plan.width, rng);
            };
            // A longer way down is repaid by a longer dive.
            let way_down = (depth - root.len()) as u64;
            let start = Instant::now();
            let Findings {
                solutions,
                mut effort,
            } = dive(engine, path, plan.dive + way_down, plan.dive, &mut enter);
            sample.seconds += weight * start.elapsed().as_secs_f64();
            sample.solutions += if solutions > 0 {
                weight * solutions as f64
            } else {
                0.0
            };
            sample.nodes += weight * effort.nodes as f64;
            sample.work += weight * work_of(effort);
            effort.nodes += way_down;
            sample.effort += effort;
            budget.effort += effort;
        }
    }
    sample
}

/// Searches about `nodes` nodes below `path`, and passes each node that is left to `leave`.
/// A path is stored for each depth that leaves any, so it ends early after about `forks` of those.
fn dive(
    engine: &mut dyn Engine,
    path: Vec<usize>,
    nodes: u64,
    forks: u64,
    leave: &mut dyn FnMut([&[usize]; 2]),
) -> Findings {
    let mut previous = None;
    let mut check_in = |walk: &mut Walk<'_>| {
        let open = walk.forks.iter().filter(|fork| !fork.untried.is_empty());
        if previous.is_none() && walk.findings.effort.nodes < nodes && (open.count() as u64) < forks
        {
            walk.checkpoint = nodes.min(walk.findings.effort.nodes + forks);
            return Continue(());
        }
        // An endgame keeps its own stack and leaves the path alone, so it must be played out.
        let place = (walk.path.len(), walk.path.last().copied());
        if previous.replace(place).map_or(true, |last| last == place) {
            return Continue(());
        }
        leave([&walk.path, &[]]);
        for fork in &walk.forks {
            for &(option, _) in &walk.branches[fork.untried.clone()] {
                leave([&walk.path[..fork.depth], &[option]]);
            }
        }
        Break(())
    };
    let mut walk = Walk {
        path,
        checkpoint: forks,
        on_checkpoint: Some(&mut check_in),
        ..Walk::default()
    };
    let _ = engine.explore(&mut walk);
    walk.findings
}

#[cfg(test)]
mod tests {
    use crate::cover::{search::fastest_engine, Model};

    #[test]
    fn a_long_dive_leaves_few_paths() {
        let mut model = Model::new(500, 0).unwrap();
        for option in 0..1000 {
            model.add_option([option / 2]).unwrap();
        }
        let (mut engine, mut paths) = (fastest_engine(&model), 0);
        super::dive(&mut *engine, Vec::new(), 400, 10, &mut |_| paths += 1);
        assert!((10..=25).contains(&paths), "{paths} paths");
    }
}
