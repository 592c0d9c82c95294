//! The sweep's inner loop: moving the states of a step on to later steps.

use super::layout::Layout;
use super::states::States;
use super::steps::{are_disjoint, carry_on, moves, Key, Move, Step};
use super::{Gauge, Goal};
use crate::bits::BitSet;
use crate::cover::model::Model;
use std::mem::{size_of, take};

/// Testing this many moves takes as long as making one.
const TESTS_PER_WORK: usize = 16;

/// A cheapest way to a state is a word: the place in `Front::trail` of the way to the state
/// before, and below it the option taken there, or this.
const NO_OPTION: u32 = u32::MAX;

/// A [`Front`] of any width.
pub trait Advance {
    /// Does about `work` more, or less if a step ends. Returns whether any step is left.
    fn advance(&mut self, work: u64, gauge: &mut Gauge) -> bool;

    /// The number of solutions, the lowest word first.
    fn count(&self) -> Vec<u64>;

    /// The options of a cheapest solution.
    fn cover(&self) -> Option<Vec<usize>>;
}

/// A sweep under way, whose keys have `W` words.
pub(super) struct Front<'a, const W: usize> {
    model: &'a Model,
    layout: Layout,
    goal: Goal,
    steps: Vec<Step<W>>,
    /// For each step, the states that have arrived. A value is a count, or a cost and a way.
    waiting: Vec<States>,
    trail: Vec<u64>,
    /// The current step, its moves, and how many of its states have moved on.
    step: usize,
    moves: Vec<Move<W>>,
    moved: usize,
}

impl<'a, const W: usize> Front<'a, W> {
    pub fn new(model: &'a Model, layout: Layout, goal: Goal) -> Self {
        let steps = Step::all(model, &layout);
        let mut waiting = vec![States::default(); steps.len()];
        match goal {
            Goal::Count => waiting[0].add_count(&[0; W], &[1]),
            Goal::LeastCost => waiting[0].keep_least(&[0; W], &[0, NO_OPTION.into()]),
        }
        Self {
            moves: moves(model, &layout, 0),
            model,
            layout,
            goal,
            steps,
            waiting,
            trail: Vec::new(),
            step: 0,
            moved: 0,
        }
    }

    /// Makes every move that fits the state in `record`.
    #[inline(always)]
    fn move_on(&mut self, record: &[u64], gauge: &mut Gauge) {
        let key: Key<W> = std::array::from_fn(|word| record[word]);
        let value = &record[W..];
        if self.goal == Goal::LeastCost {
            self.trail.push(value[1]);
            gauge.bytes += size_of::<u64>();
        }
        let obstacles = self.steps[self.step].obstacles(&key);
        for moves in self.moves.chunks(u64::BITS as usize) {
            // Gathered in a word, since a branch on each test would be hard to predict.
            let fits = |it: &Move<W>| u64::from(are_disjoint(&obstacles, &it.conflicts));
            let fitting = moves.iter().rfold(0, |found, it| found << 1 | fits(it));
            for made in BitSet(fitting).iter().map(|index| &moves[index]) {
                gauge.work += 1;
                let mut key = made.applied_to(&key);
                let Some(step) = carry_on(&self.steps, self.step, &mut key) else {
                    continue;
                };
                let states = &mut self.waiting[step];
                gauge.bytes -= states.bytes();
                if self.goal == Goal::Count {
                    states.add_count(&key, value);
                } else {
                    let cost = made.option.map_or(0, |option| self.model.cost_of(option));
                    let option = made.option.map_or(NO_OPTION, |option| option as u32);
                    let way = (self.trail.len() as u64 - 1) << 32 | u64::from(option);
                    states.keep_least(&key, &[value[0] + cost, way]);
                }
                gauge.bytes += states.bytes();
            }
        }
        gauge.work += 1 + (self.moves.len() / TESTS_PER_WORK) as u64;
        gauge.states += 1;
    }

    fn final_value(&self) -> Option<&[u64]> {
        let arrived = self.waiting.last().filter(|states| states.len() > 0)?;
        Some(&arrived.record(0)[W..])
    }
}

impl<const W: usize> Advance for Front<'_, W> {
    fn advance(&mut self, work: u64, gauge: &mut Gauge) -> bool {
        let (states, deadline) = (take(&mut self.waiting[self.step]), gauge.work + work);
        if self.step == 0 && self.moved == 0 {
            gauge.bytes += states.bytes();
        }
        while self.moved < states.len() && gauge.work < deadline {
            self.move_on(states.record(self.moved), gauge);
            self.moved += 1;
        }
        if self.moved < states.len() {
            self.waiting[self.step] = states;
            return true;
        }
        gauge.bytes -= states.bytes();
        (self.step, self.moved) = (self.step + 1, 0);
        gauge.steps_left = self.layout.stages.len() - self.step;
        if gauge.steps_left > 0 {
            self.moves = moves(self.model, &self.layout, self.step);
        }
        gauge.steps_left > 0
    }

    fn count(&self) -> Vec<u64> {
        self.final_value().unwrap_or_default().to_vec()
    }

    fn cover(&self) -> Option<Vec<usize>> {
        let (mut way, mut options) = (self.final_value()?[1], Vec::new());
        loop {
            if way as u32 != NO_OPTION {
                options.push(way as u32 as usize);
            }
            match (way >> 32) as usize {
                0 => return Some(options),
                before => way = self.trail[before],
            }
        }
    }
}
