//! The frontier sweep: counting, or finding the cheapest cover, without visiting solutions.
//!
//! Take the items in a fixed order, and at each one decide among the options that start there.
//! The *frontier* is the items that have options on both sides: some decided, some not. All that
//! the future needs to know of a partial solution is what it has done to the frontier. So partial
//! solutions that agree there merge into one *state*, which keeps only how many they are, or the
//! cheapest of them. The 5 × 10¹⁶ domino tilings of a 12 × 12 board never need 2,000 states at once.
//!
//! Where few states merge, this is a search with a poor branching rule and a large appetite. So a
//! sweep goes on only while it promises to beat the search, and within a budget of memory.
//!
//! | File | Job |
//! |---|---|
//! | `order` | An order of the items that keeps the frontier narrow |
//! | `layout`, `steps` | The bits that stand for the frontier, and masks that work on them |
//! | `states` | The hash table in which states merge |
//! | `front` | The inner loop |

mod front;
mod layout;
mod order;
mod states;
mod steps;
#[cfg(test)]
mod tests;

use crate::cover::budget::Budget;
use crate::cover::model::Model;
use front::{Advance, Front};
use layout::{Layout, MAX_WORDS};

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

#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    Count,
    /// The costs of all options together must fit in 64 bits.
    LeastCost,
}

/// How far a sweep has come. A unit of *work* is about the time of one move, 10 to 20 ns.
#[derive(Default)]
pub struct Gauge {
    work: u64,
    states: u64,
    bytes: usize,
    steps_left: usize,
}

pub struct Sweep<'a> {
    model: &'a Model,
    goal: Goal,
    front: Option<Box<dyn Advance + Send + 'a>>,
    gauge: Gauge,
    /// The work done by the start of the current step.
    step_start: u64,
    /// A running average of a step's work, and the last two steps as multiples of it.
    step_work: f64,
    growths: [f64; 2],
    given_up: bool,
}

impl<'a> Sweep<'a> {
    /// A sweep of a [`Component`](crate::cover::components::Component)'s model, which does nothing until it is run.
    pub fn new(model: &'a Model, goal: Goal) -> Self {
        Self {
            model,
            goal,
            front: None,
            gauge: Gauge::default(),
            step_start: 0,
            step_work: 0.0,
            growths: [1.0; 2],
            given_up: false,
        }
    }

    /// Sweeps on while that promises to take less than `to_beat` work in all, and has taken less
    /// than `allowance`. Returns the answer's holder once it is finished.
    pub fn resume(
        &mut self,
        to_beat: f64,
        allowance: f64,
        budget: &mut Budget<'_>,
    ) -> Option<&dyn Advance> {
        if self.front.is_none() && !self.given_up && order::least_work(self.model) < allowance {
            self.front = self.prepare(to_beat, budget.memory / HEADROOM);
            self.given_up = self.front.is_none();
        }
        loop {
            let (done, left) = (self.gauge.work as f64, self.work_left());
            let bytes = self.gauge.bytes;
            if bytes > budget.memory / HEADROOM || bytes as u64 > MAX_BYTES {
                (self.front, self.given_up) = (None, true);
            }
            let front = self.front.as_mut()?;
            let slowdown = MAX_SLOWDOWN.min(1.0 + bytes as f64 / BYTES_PER_SLOWDOWN);
            if done > allowance || (done + left) * slowdown > to_beat {
                return None;
            }
            let (states, steps_left) = (self.gauge.states, self.gauge.steps_left);
            let work = budget.nodes_left().min(WORK_PER_CHECK_IN);
            let unfinished = front.advance(work, &mut self.gauge);
            budget.effort.nodes += self.gauge.states - states;
            if !unfinished {
                return self.front.as_deref().map(|front| front as _);
            }
            if self.gauge.steps_left < steps_left {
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

    /// The work that is likely to be left. The frontier must shrink again before the end, so the
    /// steps to come are taken to be half as large as the present ones, once those stop growing.
    fn work_left(&self) -> f64 {
        let this_step = (self.gauge.work - self.step_start) as f64;
        // Growth that has lasted for two steps is likely to go on.
        let growth = self.growths[0].min(self.growths[1]).max(1.0);
        self.step_work.max(this_step) * growth * self.gauge.steps_left as f64 / 2.0
    }

    fn prepare(&mut self, to_beat: f64, bytes: usize) -> Option<Box<dyn Advance + Send + 'a>> {
        let (model, goal) = (self.model, self.goal);
        let is_too_wide = |option| model.span(option).len() > MAX_WORDS * u64::BITS as usize;
        if (0..model.option_count()).any(is_too_wide) || order::most_bytes(model) > bytes as f64 {
            return None;
        }
        let options = model.options_by_item();
        let layout = Layout::new(
            model,
            &options,
            &order::narrow_order(model, &options, to_beat),
        )?;
        self.gauge.steps_left = layout.stages.len();
        Some(match layout.words {
            1 => Box::new(Front::<1>::new(model, layout, goal)),
            2 | 3 => Box::new(Front::<3>::new(model, layout, goal)),
            _ => Box::new(Front::<MAX_WORDS>::new(model, layout, goal)),
        })
    }
}
