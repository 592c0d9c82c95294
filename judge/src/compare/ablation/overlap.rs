//! Which rule does the work of a redundant one.

use super::{Ablation, Set};
use crate::compare::measure::Samples;
use crate::compare::record::Cell;
use crate::compare::statistics::NOISE_FLOOR;
use crate::sort;
use crate::stress::{Cost, Harness};
use anyhow::Result;
use std::fs;

/// Each pair of rules is run on up to so many inputs,
const INPUTS: usize = 8;
/// which take one of the rules alone no longer than this together.
const MOST_MS: f64 = 300.0;

impl Ablation<'_> {
    /// Each other rule beside which `rule` saves no nodes, on inputs where alone it does.
    pub(super) fn covering(
        &self,
        rule: usize,
        harness: &mut Harness,
        samples: &Samples,
    ) -> Result<Vec<String>> {
        let cells = |set: Set| {
            let who = self.sets.iter().position(|&known| known == set);
            &samples.cells[who.expect("the empty set and each single rule are contenders")]
        };
        let nodes = |cell: &Cell| cell.effort.nodes().filter(|_| cell.has_finished());
        let saves = |with: u64, without: u64| with as f64 * (1.0 + NOISE_FLOOR) < without as f64;
        let helps_alone = |&case: &usize| {
            let without = &cells(0)[case];
            let was_stopped = without.stopped_at_ms(0.0).is_some();
            let saves = |with| was_stopped || nodes(without).is_some_and(|it| saves(with, it));
            nodes(&cells(1 << rule)[case]).is_some_and(saves)
        };
        let mut covering = Vec::new();
        for other in (0..self.rules.len()).filter(|&other| other != rule) {
            harness.solution = self.program_with(1 << rule | 1 << other);
            let (alone, mut left_ms) = (cells(1 << other), MOST_MS);
            let cases = (0..samples.inputs.len()).filter(helps_alone);
            let mut cases: Vec<_> = cases
                .filter_map(|it| Some((nodes(&alone[it])?, it)))
                .collect();
            sort::by(&mut cases, |a, b| b.cmp(a));
            let quickest = cases.last().copied();
            cases.retain(|&(_, case)| {
                let fits = alone[case].cpu_ms <= left_ms;
                left_ms -= if fits { alone[case].cpu_ms } else { 0.0 };
                fits
            });
            cases.truncate(INPUTS);
            cases.extend(quickest.filter(|_| cases.is_empty()));
            let mut covers = !cases.is_empty();
            for (without, case) in cases {
                harness.set_input(&fs::read(&samples.inputs[case].case.input)?)?;
                covers = matches!(harness.measure().0, Cost::Nodes(with) if !saves(with, without));
                if !covers {
                    break;
                }
            }
            covering.extend(covers.then(|| self.rules[other].clone()));
        }
        Ok(covering)
    }
}
