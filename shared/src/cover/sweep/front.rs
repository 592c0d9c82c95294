//! The sweep's inner loop: moving the states of a step on to later steps.

use super::case::Case;
use super::goal::{Addition, Goal};
use super::layout::Layout;
use super::plan::Choice;
use super::states::States;
use super::steps::{are_disjoint, carry_on, Key, Move, Step, Threshold};
use super::Gauge;
use crate::bits::BitSet;
use crate::cover::model::Model;
use std::mem::{size_of_val, swap, take};

/// Testing this many moves takes as long as making one.
const TESTS_PER_WORK: usize = 16;

/// A [`Front`] of any width, whose answer is an `A`.
pub trait Advance<A>: Send {
    /// Does about `work` more, or less if a step ends. Gives the answer after the last step.
    fn advance(&mut self, work: u64, gauge: &mut Gauge) -> Option<A>;

    /// The parts of the `case` that it is sweeping, divided where it has most states.
    fn divide(&self, case: &Case) -> Option<Vec<Case>>;
}

/// A sweep under way, whose keys have `W` words.
pub struct Front<'a, G, const W: usize> {
    model: &'a Model,
    layout: Layout,
    goal: G,
    steps: Vec<Step<W>>,
    /// For each step, the states that have arrived, and the memory of them all.
    waiting: Vec<States>,
    bytes: usize,
    /// The current step, its moves, and how many of its states have moved on.
    step: usize,
    moves: Vec<Move<W>>,
    moved: usize,
    /// In a join: the table whose states are the moves, and what the counters must stay below.
    joined: Option<(States, Threshold<W>)>,
}

impl<'a, G: Goal<'a>, const W: usize> Front<'a, G, W> {
    pub fn new(model: &'a Model, layout: Layout) -> Self {
        Self {
            steps: Step::all(model, &layout),
            waiting: vec![States::default(); layout.stages.len()],
            bytes: 0,
            goal: G::new(model, &layout),
            model,
            layout,
            step: 0,
            moves: Vec::new(),
            moved: 0,
            joined: None,
        }
    }

    /// Lists the moves of the current step, at which all of `states` have arrived.
    fn open_step(&mut self, states: &mut States, gauge: &mut Gauge) {
        let (model, layout) = (self.model, &self.layout);
        self.bytes -= states.bytes();
        if self.step == 0 || matches!(layout.stages[self.step - 1].choice, Choice::End) {
            G::start(states, &[0; W]);
        } else {
            self.goal
                .thin_out::<W>(states, layout, self.step - 1, &mut gauge.work);
        }
        self.bytes += states.bytes();
        let (stage, taking) = (&layout.stages[self.step], |&it: &usize| {
            Move::taking(it, model, layout)
        });
        self.moves = match stage.choice {
            Choice::OneOf(_, ref options) => options.iter().map(taking).collect(),
            Choice::Optional(option) => vec![taking(&option), Move::NONE],
            Choice::End => Vec::new(),
            Choice::Join(end) => {
                let mut other = take(&mut self.waiting[end]);
                if other.len() > states.len() {
                    swap(&mut other, states);
                }
                self.goal.join(&other, W);
                let adding =
                    |index: usize| Move::adding(&other.record(index)[..W], &stage.touched, layout);
                let moves = (0..other.len()).map(adding).collect();
                self.joined = Some((other, Threshold::of_excess(&stage.touched, layout)));
                moves
            }
        };
    }

    /// Makes every move that fits the state in `record`.
    #[inline(always)]
    fn move_on(&mut self, record: &[u64], gauge: &mut Gauge) {
        let (key, value): (Key<W>, &[u64]) =
            (std::array::from_fn(|word| record[word]), &record[W..]);
        self.goal.leave(value);
        let obstacles = self.steps[self.step].obstacles(&key);
        for (chunk, moves) in self.moves.chunks(u64::BITS as usize).enumerate() {
            // Gathered in a word, since a branch on each test would be hard to predict.
            let fits = |it: &Move<W>| u64::from(are_disjoint(&obstacles, &it.conflicts));
            let fitting = moves.iter().rfold(0, |found, it| found << 1 | fits(it));
            for index in BitSet(fitting).iter() {
                gauge.work += 1;
                let (mut key, place) = (
                    moves[index].applied_to(&key),
                    chunk * u64::BITS as usize + index,
                );
                let added = match &self.joined {
                    None => Addition::Option(moves[index].option),
                    Some((_, excess)) if excess.reached_by(&key) != [0; W] => continue,
                    Some((other, _)) => Addition::State(place, &other.record(place)[W..]),
                };
                if let Some(step) = carry_on(&self.steps, self.step, &mut key) {
                    let states = &mut self.waiting[step];
                    self.bytes -= states.bytes();
                    self.goal.arrive(states, &key, value, added);
                    self.bytes += states.bytes();
                }
            }
        }
        gauge.work += 1 + (self.moves.len() / TESTS_PER_WORK) as u64;
        gauge.states += 1;
    }
}

impl<'a, G: Goal<'a>, const W: usize> Advance<G::Answer> for Front<'a, G, W> {
    fn divide(&self, case: &Case) -> Option<Vec<Case>> {
        let (index, states) = self
            .waiting
            .iter()
            .enumerate()
            .max_by_key(|it| it.1.len())?;
        case.divide(self.model, &self.layout, index, states)
    }

    fn advance(&mut self, work: u64, gauge: &mut Gauge) -> Option<G::Answer> {
        let mut states = take(&mut self.waiting[self.step]);
        if self.moved == 0 {
            self.open_step(&mut states, gauge);
        }
        let is_end = matches!(self.layout.stages[self.step].choice, Choice::End);
        let (deadline, count) = (
            gauge.work + work.max(1),
            if is_end { 0 } else { states.len() },
        );
        while self.moved < count && gauge.work < deadline {
            self.move_on(states.record(self.moved), gauge);
            self.moved += 1;
        }
        gauge.bytes = self.bytes + self.goal.bytes() + size_of_val(&self.moves[..]);
        if self.step + 1 == self.steps.len() {
            return Some(
                self.goal
                    .answer((states.len() > 0).then(|| &states.record(0)[W..])),
            );
        }
        if is_end || self.moved < count {
            self.waiting[self.step] = states;
        } else {
            self.bytes -= states.bytes() + self.joined.take().map_or(0, |(other, _)| other.bytes());
        }
        if self.moved == count {
            (self.step, self.moved) = (self.step + 1, 0);
            gauge.steps_left = self.steps.len() - self.step;
        }
        None
    }
}
