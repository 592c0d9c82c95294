//! What a sweep keeps of the partial solutions that it merges: their number, or the cheapest.

use super::dominance::Dominance;
use super::layout::Layout;
use super::states::States;
use crate::cover::big_count::{multiply, BigCount};
use crate::cover::model::Model;

/// What a move adds to a partial solution.
pub enum Addition<'a> {
    Option(Option<usize>),
    /// A state of the table that is being joined: its place there, and its value.
    State(usize, &'a [u64]),
}

/// The meaning of a state's *value*, the words that follow its key.
pub trait Goal<'a>: Send + 'a {
    type Answer;

    fn new(model: &'a Model, layout: &Layout) -> Self;

    /// Adds the empty partial solution to a new table.
    fn start(states: &mut States, key: &[u64]);

    /// May drop states that have all passed the stage at `index`, and add to `work` for it.
    fn thin_out<const W: usize>(
        &mut self,
        _: &mut States,
        _: &Layout,
        _index: usize,
        _work: &mut u64,
    ) {
    }

    /// Hears of each state that moves on, before its moves, and likewise of a table that is joined.
    fn leave(&mut self, _value: &[u64]) {}
    fn join(&mut self, _other: &States, _key_words: usize) {}

    /// Merges into `states` the partial solutions of `value`, with an addition.
    fn arrive(&mut self, states: &mut States, key: &[u64], value: &[u64], added: Addition<'_>);

    /// The memory that it takes beside the states.
    fn bytes(&self) -> usize {
        0
    }

    /// `value` is that of the last state, if any got to the end.
    fn answer(&self, value: Option<&[u64]>) -> Self::Answer;

    /// The answer for several cases together.
    fn merge(model: &Model, answers: impl Iterator<Item = Self::Answer>) -> Self::Answer;
}

/// A value is a number, with its lowest word first.
pub struct Count {
    product: Vec<u64>,
}

impl Goal<'_> for Count {
    type Answer = BigCount;

    fn new(_: &Model, _: &Layout) -> Self {
        let product = Vec::new();
        Self { product }
    }

    fn start(states: &mut States, key: &[u64]) {
        states.add_count(key, &[1]);
    }

    #[inline(always)]
    fn arrive(&mut self, states: &mut States, key: &[u64], value: &[u64], added: Addition<'_>) {
        let mut count = value;
        if let Addition::State(_, factor) = added {
            multiply(value, factor, &mut self.product);
            count = &self.product;
        }
        states.add_count(key, count);
    }

    fn answer(&self, value: Option<&[u64]>) -> BigCount {
        BigCount::from_words(value.unwrap_or_default().to_vec())
    }

    fn merge(_: &Model, counts: impl Iterator<Item = BigCount>) -> BigCount {
        let mut sum = BigCount::from(0);
        counts.for_each(|count| sum.add(&count));
        sum
    }
}

/// A value is a cost and a *way*. The costs of all options together must fit in 64 bits.
///
/// A way's high half is the place in `ways` of the way to the state before. Its low half is the
/// option taken there, or `NO_OPTION`, or `JOINED` plus the place of the way to a joined state.
pub struct LeastCost<'a> {
    model: &'a Model,
    ways: Vec<u64>,
    /// Where the ways of the table that is being joined start.
    joined: usize,
    dominance: Option<Dominance>,
}

const NO_OPTION: u32 = u32::MAX;
const JOINED: u32 = 1 << 30;

impl<'a> Goal<'a> for LeastCost<'a> {
    /// The options of a cheapest solution.
    type Answer = Option<Vec<usize>>;

    fn new(model: &'a Model, layout: &Layout) -> Self {
        Self {
            model,
            ways: vec![NO_OPTION.into()],
            joined: 0,
            dominance: Dominance::new(model, layout),
        }
    }

    fn start(states: &mut States, key: &[u64]) {
        states.keep_least(key, &[0, NO_OPTION.into()]);
    }

    fn thin_out<const W: usize>(
        &mut self,
        states: &mut States,
        layout: &Layout,
        index: usize,
        work: &mut u64,
    ) {
        if let Some(dominance) = &mut self.dominance {
            dominance.pass(layout, index);
            *states = dominance.filter::<W>(states, work);
        }
    }

    #[inline(always)]
    fn leave(&mut self, value: &[u64]) {
        self.ways.push(value[1]);
    }

    fn join(&mut self, other: &States, key_words: usize) {
        self.joined = self.ways.len();
        (0..other.len()).for_each(|index| self.leave(&other.record(index)[key_words..]));
    }

    #[inline(always)]
    fn arrive(&mut self, states: &mut States, key: &[u64], value: &[u64], added: Addition<'_>) {
        let (cost, label) = match added {
            Addition::Option(None) => (0, NO_OPTION),
            Addition::Option(Some(option)) => (self.model.cost_of(option), option as u32),
            Addition::State(index, other) => (other[0], JOINED + (self.joined + index) as u32),
        };
        let way = (self.ways.len() as u64 - 1) << 32 | u64::from(label);
        states.keep_least(key, &[value[0] + cost, way]);
    }

    fn bytes(&self) -> usize {
        std::mem::size_of_val(&self.ways[..])
    }

    fn answer(&self, value: Option<&[u64]>) -> Option<Vec<usize>> {
        let (mut pending, mut options) = (vec![value?[1]], Vec::new());
        while let Some(way) = pending.pop() {
            match way as u32 {
                NO_OPTION => {}
                label @ JOINED.. => pending.push(self.ways[(label - JOINED) as usize]),
                option => options.push(option as usize),
            }
            if let before @ 1.. = way >> 32 {
                pending.push(self.ways[before as usize]);
            }
        }
        Some(options)
    }

    fn merge(model: &Model, covers: impl Iterator<Item = Self::Answer>) -> Self::Answer {
        covers.flatten().min_by_key(|it| model.total_cost(it))
    }
}
