//! Choosing the order in which to sweep the items, which decides everything.
//!
//! The model has no geometry, and its own order may be random. So orders are grown greedily, each
//! time by the item that brings the fewest new ones into the frontier. Several are tried, with
//! different starts and ways to break ties, and the one that promises the fewest states is kept.

use crate::cover::model::Model;
use crate::cover::search::ranking::Ranking;
use crate::random::Rng;

const MIN_TRIES: usize = 3;
const MAX_TRIES: usize = 60;

/// Trying orders may take one part in this many of the work that is expected after it.
const SHARE: f64 = 16.0;

/// How many of the steps taken here weigh as much as one unit of the sweep's work.
const STEPS_PER_WORK: f64 = 4.0;

/// The bits that an item adds to the number of states when it is as likely covered as not.
/// This is under 1 because neighbouring items are not independent.
const BITS_PER_ITEM: f64 = 0.8;

/// In an item's score, the number of new items lies above this many bits that break ties.
const TIE_BITS: u32 = 22;
const MAX_TIE: u32 = (1 << TIE_BITS) - 1;
const MAX_NEW_ITEMS: u32 = (u32::MAX >> TIE_BITS) - 1;

/// Which item is preferred among those that bring equally few new ones.
#[derive(Clone, Copy, PartialEq)]
enum Tie {
    /// On a board, this sweeps by diagonals.
    LongestInFrontier,
    /// On a board, this sweeps by rows.
    NearestToLatest,
    FewestOptionsLeft,
}

const TIES: [Tie; 3] = [
    Tie::LongestInFrontier,
    Tie::NearestToLatest,
    Tie::FewestOptionsLeft,
];

/// The work that [`narrow_order`] takes at least.
pub fn least_work(model: &Model) -> f64 {
    let lengths = (0..model.option_count()).map(|option| model.span(option).len() as f64);
    lengths.map(|length| length * length).sum::<f64>() / STEPS_PER_WORK
}

/// The memory that [`narrow_order`] takes at most, for the pairs of items that share an option.
pub fn most_bytes(model: &Model) -> f64 {
    let pairs = (least_work(model) * STEPS_PER_WORK).min((model.items as f64).powi(2));
    pairs * std::mem::size_of::<u32>() as f64
}

/// The primary items, in a good order. `to_beat` is the work of doing without a sweep.
pub fn narrow_order(model: &Model, options: &[Vec<usize>], to_beat: f64) -> Vec<usize> {
    let graph = Graph::new(model, options);
    let edges: usize = graph.neighbours.iter().map(Vec::len).sum();
    let work_per_try = (edges + model.entries.len()) as f64;

    let mut best: Vec<usize> = (0..model.primary).collect();
    let mut fewest = graph.likely_states(&best);
    let mut rng = Rng::new(0);
    for tries in 0..MAX_TRIES {
        let spent = tries as f64 * work_per_try;
        if tries >= MIN_TRIES && spent * SHARE > fewest.min(to_beat / SHARE) {
            break;
        }
        let order = graph.grow_order(TIES[tries % TIES.len()], &mut rng);
        let states = graph.likely_states(&order);
        if states < fewest {
            (best, fewest) = (order, states);
        }
    }
    best
}

struct Graph<'a> {
    model: &'a Model,
    /// For each item, its options, and the items in them, itself included.
    options: &'a [Vec<usize>],
    neighbours: Vec<Vec<u32>>,
}

impl<'a> Graph<'a> {
    fn new(model: &'a Model, options: &'a [Vec<usize>]) -> Self {
        let mut neighbours = vec![Vec::new(); model.items];
        let mut last_seen_by = vec![usize::MAX; model.items];
        for (item, found) in neighbours.iter_mut().enumerate() {
            for &option in &options[item] {
                for entry in model.entries_of(option) {
                    if std::mem::replace(&mut last_seen_by[entry.item as usize], item) != item {
                        found.push(entry.item);
                    }
                }
            }
        }
        Self {
            model,
            options,
            neighbours,
        }
    }

    /// Calls `visit` with the item of each entry in the options of `item` that are not `done`.
    fn finish_options(&self, item: usize, done: &mut [bool], mut visit: impl FnMut(usize)) {
        for &option in &self.options[item] {
            if !std::mem::replace(&mut done[option], true) {
                let entries = self.model.entries_of(option).iter();
                entries.for_each(|entry| visit(entry.item as usize));
            }
        }
    }

    fn grow_order(&self, tie: Tie, rng: &mut Rng) -> Vec<usize> {
        let Model { primary, items, .. } = *self.model;
        let mut new_items: Vec<u32> = self.neighbours.iter().map(|it| it.len() as u32).collect();
        let mut options_left: Vec<u32> = self.options.iter().map(|it| it.len() as u32).collect();
        let mut ties = vec![MAX_TIE; items];
        let (mut reached, mut swept) = (vec![false; items], vec![false; items]);
        let mut done = vec![false; self.model.option_count()];

        // The ranking prefers the first of equals, so it knows the items by random tickets.
        let holders = rng.permutation(primary);
        let mut tickets = vec![usize::MAX; items];
        for (ticket, &item) in holders.iter().enumerate() {
            tickets[item] = ticket;
        }
        let mut ranking = Ranking::new(primary);
        let mut order = Vec::new();
        for time in 0..primary as u32 {
            let ticket = ranking.lowest(|ticket| match holders[ticket] {
                item if swept[item] => u32::MAX,
                item => new_items[item].min(MAX_NEW_ITEMS) << TIE_BITS | ties[item].min(MAX_TIE),
            });
            let item = holders[ticket];
            order.push(item);
            swept[item] = true;
            ranking.touch(ticket);
            self.finish_options(item, &mut done, |other| {
                options_left[other] -= 1;
                ties[other] = match tie {
                    Tie::LongestInFrontier => ties[other].min(time),
                    Tie::NearestToLatest => primary as u32 - time,
                    Tie::FewestOptionsLeft => options_left[other],
                };
                ranking.touch(tickets[other]);
                if !std::mem::replace(&mut reached[other], true) {
                    for &neighbour in &self.neighbours[other] {
                        new_items[neighbour as usize] -= 1;
                        ranking.touch(tickets[neighbour as usize]);
                    }
                }
            });
        }
        order
    }

    /// A guess at the states of all steps together. An item is most in doubt, and so adds most
    /// states, when half of its options have been decided.
    fn likely_states(&self, order: &[usize]) -> f64 {
        let mut done = vec![false; self.model.option_count()];
        let mut decided = vec![0.0; self.model.items];
        let doubt = |share: f64| 4.0 * share * (1.0 - share);
        let (mut bits, mut states) = (0.0, 0.0);
        for &item in order {
            self.finish_options(item, &mut done, |other| {
                bits -= doubt(decided[other]);
                decided[other] += 1.0 / self.options[other].len() as f64;
                bits += doubt(decided[other]);
            });
            states += (BITS_PER_ITEM * bits).exp2();
        }
        states
    }
}
