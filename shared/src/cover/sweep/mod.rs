//! The frontier sweep: counting, or finding the cheapest cover, without visiting solutions.
//!
//! Take the items in a fixed order, and at each one decide among the options that start there.
//! The *frontier* is the items that have options on both sides: some decided, some not. All that
//! the future needs to know of a partial solution is what it has done to the frontier. So partial
//! solutions that agree there merge into one *state*, which keeps only how many they are, or the
//! cheapest of them. The 5 × 10¹⁶ domino tilings of a 12 × 12 board never need 2,000 states at once.
//!
//! Where the model branches, each branch is swept on its own, and their states are joined in pairs
//! where they meet. So the frontier is as narrow as the model's treewidth allows.
//!
//! Where few states merge, this is a search with a poor branching rule and a large appetite. So a
//! sweep goes on only while it promises to beat the search, and within a budget of memory.
//!
//! | File | Job |
//! |---|---|
//! | `order`, `min_fill` | An order of the items that keeps the frontier narrow |
//! | `plan` | The stages that follow from an order, along a line or a tree |
//! | `layout`, `steps` | The bits that stand for the frontier, and masks that work on them |
//! | `states` | The hash table in which states merge |
//! | `front` | The inner loop |
//! | `goal` | What a state keeps: a count, or a cheapest way |
//! | `case` | Dividing a model that is too wide for the memory |
//! | `dominance` | Dropping states that another beats, in a set cover |

mod case;
mod dominance;
mod front;
mod goal;
mod layout;
mod min_fill;
mod order;
mod plan;
mod states;
mod steps;
#[cfg(test)]
mod tests;

use crate::cover::budget::Budget;
use crate::cover::model::Model;
use case::Case;
use front::{Advance, Front};
use goal::Goal;
pub use goal::{Count, LeastCost};
use layout::Layout;
use plan::MAX_WORDS;

/// The most work between two looks at the budgets.
const WORK_PER_CHECK_IN: u64 = 1 << 13;

/// Records and ways are numbered with 32 bits.
const MAX_BYTES: u64 = 1 << 33;

/// A table is copied when it grows, and the allocator wastes some, so the states themselves may
/// fill one part in this many of the memory.
const HEADROOM: usize = 2;

/// Once the states outgrow the cache, each this many bytes make a move take as long again, until
/// nearly every move misses it.
const BYTES_PER_SLOWDOWN: f64 = (16 << 20) as f64;
const MAX_SLOWDOWN: f64 = 4.0;

/// The look for a better plan takes this part of the work so far, each time that has grown by this
/// factor. It starts after this much work, and a new plan must promise this gain.
const REPLAN_SHARE: f64 = 0.0625;
const REPLAN_GROWTH: f64 = 4.0;
const MIN_WORK_TO_REPLAN: f64 = 5e5;
const REPLAN_GAIN: f64 = 2.0;

/// How far a sweep has come. A unit of *work* is about the time of one move, 10 to 20 ns.
#[derive(Default)]
pub struct Gauge {
    work: u64,
    states: u64,
    bytes: usize,
    steps_left: usize,
}

pub struct Sweep<'a, G: Goal<'a>> {
    model: &'a Model,
    /// The cases that are left, and the answer of the others. `front` is sweeping the last.
    cases: Vec<Case>,
    answer: Option<G::Answer>,
    front: Option<Box<dyn Advance<G::Answer> + 'a>>,
    gauge: Gauge,
    /// The work done by the start of the current front, and of its current step.
    front_start: u64,
    step_start: u64,
    /// A running average of a step's work, and the last two steps as multiples of it.
    step_work: f64,
    growths: [f64; 2],
    /// The work that the plan promised, once there has been a look for one.
    planned: Option<f64>,
    work_to_plan: f64,
    next_replan: f64,
}

impl<'a, G: Goal<'a>> Sweep<'a, G> {
    /// A sweep of a [`Component`](crate::cover::components::Component)'s model, which does nothing until it is run.
    pub fn new(model: &'a Model) -> Self {
        Self {
            model,
            cases: Vec::new(),
            answer: None,
            front: None,
            gauge: Gauge::default(),
            front_start: 0,
            step_start: 0,
            step_work: 0.0,
            growths: [1.0; 2],
            planned: None,
            work_to_plan: order::least_work(model),
            next_replan: 0.0,
        }
    }

    /// The work that the plan promises. The first plan is made once `allowance` can pay for it.
    pub fn plan(&mut self, to_beat: f64, allowance: f64, budget: &Budget<'_>) -> Option<f64> {
        if self.planned.is_none() && self.work_to_plan < allowance {
            let allowed = |planned: f64| planned.min(to_beat / order::SHARE) / order::SHARE;
            self.replan(allowed, budget.memory / HEADROOM, budget.seed);
        }
        self.planned
    }

    /// Sweeps on while that promises to take less than `to_beat` work in all, and has taken less
    /// than `allowance`. Returns the answer once it is finished.
    pub fn resume(
        &mut self,
        to_beat: f64,
        allowance: f64,
        budget: &mut Budget<'_>,
    ) -> Option<G::Answer> {
        let max_bytes = budget.memory / HEADROOM;
        self.plan(to_beat, allowance, budget)?;
        loop {
            // A sweep that takes long is worth a longer look for a better plan.
            let done = self.gauge.work - self.front_start;
            if self.front.is_some() && done as f64 > self.next_replan {
                self.replan(
                    |_| done as f64 * REPLAN_SHARE,
                    max_bytes,
                    budget.seed ^ done,
                );
            }
            let (done, left) = (self.gauge.work as f64, self.work_left());
            let (front, bytes) = (self.front.as_mut()?, self.gauge.bytes);
            let slowdown = MAX_SLOWDOWN.min(1.0 + bytes as f64 / BYTES_PER_SLOWDOWN);
            if done > allowance || (done + left) * slowdown > to_beat {
                return None;
            }
            let (states, steps_left) = (self.gauge.states, self.gauge.steps_left);
            let work = budget.nodes_left().min(WORK_PER_CHECK_IN);
            let answer = front.advance(work, &mut self.gauge);
            budget.effort.nodes += self.gauge.states - states;
            let bytes = self.gauge.bytes + (self.cases.len() - 1) * Case::bytes(self.model);
            if answer.is_some() || bytes as u64 > MAX_BYTES.min(max_bytes as u64) {
                self.close_case(answer)?;
                if self.cases.is_empty() {
                    return Some(G::merge(self.model, self.answer.take().into_iter()));
                }
                let last = (self.gauge.work - self.front_start) as f64;
                // Planning is most of the work of a small case.
                self.gauge.work += (self.work_to_plan * order::SHARE) as u64;
                self.planned = Some(f64::INFINITY);
                self.replan(|_| last * REPLAN_SHARE, max_bytes, budget.seed)?;
            } else if self.gauge.steps_left < steps_left {
                let work = (self.gauge.work - self.step_start) as f64;
                let growth = if self.step_work > 0.0 {
                    work / self.step_work
                } else {
                    1.0
                };
                self.growths = [self.growths[1], growth];
                self.step_work = (self.step_work + work) / 2.0;
                self.step_start = self.gauge.work;
            }
            budget
                .check_in(0, done / (done + left + 1.0))
                .is_continue()
                .then_some(())?;
        }
    }

    /// Keeps the answer of the current case, or divides the case if it is unfinished and can be divided.
    fn close_case(&mut self, answer: Option<G::Answer>) -> Option<()> {
        let (front, case) = (self.front.take()?, self.cases.pop()?);
        match answer {
            Some(_) => {
                let answers = [self.answer.take(), answer].into_iter().flatten();
                self.answer = Some(G::merge(self.model, answers));
            }
            None => self.cases.extend(front.divide(&case)?),
        }
        Some(())
    }

    /// The work that is likely to be left. The frontier must shrink again before the end, so the
    /// steps to come are taken to be half as large as the present ones, once those stop growing.
    fn work_left(&self) -> f64 {
        let this_step = (self.gauge.work - self.step_start) as f64;
        // Growth that has lasted for two steps is likely to go on.
        let growth = self.growths[0].min(self.growths[1]).max(1.0);
        let left = self.step_work.max(this_step) * growth * self.gauge.steps_left as f64 / 2.0;
        // Each case is taken to cost as much for its share as this one.
        let shares: f64 = self.cases.iter().map(|case| case.share).sum();
        let times = self.cases.last().map_or(1.0, |it| shares / it.share);
        left * times + (self.gauge.work - self.front_start) as f64 * (times - 1.0)
    }

    /// Starts again if a far better plan turns up in the `allowed` work.
    fn replan(&mut self, allowed: impl Fn(f64) -> f64, bytes: usize, seed: u64) -> Option<()> {
        let (model, done) = (self.model, self.gauge.work);
        let planned = *self.planned.get_or_insert(f64::INFINITY);
        self.next_replan = REPLAN_GROWTH * (done - self.front_start) as f64;
        let is_too_wide = |option| model.span(option).len() > MAX_WORDS * u64::BITS as usize;
        if (0..model.option_count()).any(is_too_wide) || order::most_bytes(model) > bytes as f64 {
            return None;
        }
        if self.cases.is_empty() {
            self.cases.push(Case::whole(model));
        }
        let case = self.cases.last()?;
        let plan = order::best_plan(model, &case.options, &allowed, seed)?;
        (plan.work * REPLAN_GAIN < planned).then_some(())?;
        let layout = Layout::new(model, &case.options, &case.least, plan.stages)?;
        *self = Self {
            planned: Some(plan.work),
            next_replan: MIN_WORK_TO_REPLAN.max(REPLAN_GROWTH * allowed(plan.work) / REPLAN_SHARE),
            cases: std::mem::take(&mut self.cases),
            answer: self.answer.take(),
            front_start: done,
            step_start: done,
            ..Self::new(model)
        };
        (self.gauge.work, self.gauge.steps_left) = (done, layout.stages.len());
        self.front = Some(match layout.words {
            1 => Box::new(Front::<G, 1>::new(model, layout)),
            2 | 3 => Box::new(Front::<G, 3>::new(model, layout)),
            _ => Box::new(Front::<G, MAX_WORDS>::new(model, layout)),
        });
        Some(())
    }
}
