//! Choosing the order in which to sweep the items, which decides everything.
//!
//! The model has no geometry, and its own order may be random. So lines are grown greedily, each
//! time by the item that brings the fewest new ones into the frontier, and trees by min-fill. Several
//! are tried, with different starts and ways to break ties, and the plan with least work is kept.

use super::min_fill::min_fill_order;
use super::plan::Plan;
use crate::cover::model::Model;
use crate::cover::search::ranking::Ranking;
use crate::random::Rng;

const MAX_TRIES: usize = 60;

/// Trying orders may take one part in this many of the work that is expected after it.
pub const SHARE: f64 = 16.0;

/// How many of the steps taken here weigh as much as one unit of the sweep's work.
const STEPS_PER_WORK: f64 = 4.0;

/// A kind of order is worth more tries if its best has at most this many times the least work.
const CLOSE: f64 = 30.0;

/// A tree is no better than a line if this part of all pairs of items are neighbours.
const MAX_TREE_DENSITY: f64 = 0.25;

/// However little work is expected, min-fill may take this many steps for each pair of neighbours.
const MIN_FILL_STEPS_PER_EDGE: f64 = 400.0;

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

/// The work that [`best_plan`] takes at least.
pub fn least_work(model: &Model) -> f64 {
    let lengths = (0..model.option_count()).map(|option| model.span(option).len() as f64);
    lengths.map(|length| length * length).sum::<f64>() / STEPS_PER_WORK
}

/// The memory that [`best_plan`] takes at most, for the pairs of items that share an option.
pub fn most_bytes(model: &Model) -> f64 {
    let pairs = (least_work(model) * STEPS_PER_WORK).min((model.items as f64).powi(2));
    pairs * std::mem::size_of::<u32>() as f64
}

/// A good plan, unless all are too wide. It tries each kind of order, and then more for as much
/// work as `allowed` gives, which is told the work of the best plan so far.
pub fn best_plan(
    model: &Model,
    options: &[Vec<usize>],
    allowed: impl Fn(f64) -> f64,
    seed: u64,
) -> Option<Plan> {
    let graph = Graph::new(model, options);
    let edges = graph.neighbours.iter().map(Vec::len).sum::<usize>() as f64;
    let is_sparse = edges < MAX_TREE_DENSITY * (model.items as f64).powi(2);
    let work_of = |plan: &Option<Plan>| plan.as_ref().map_or(f64::MAX, |plan| plan.work);

    let mut best = Plan::new(model, options, &Vec::from_iter(0..model.items));
    let (mut rng, mut spent, mut best_tree) = (Rng::new(seed), 0.0, f64::MAX);
    for tries in 0..MAX_TRIES {
        let allowed = allowed(work_of(&best));
        if tries > TIES.len() && spent > allowed {
            break;
        }
        // Each kind of line is tried, then a tree, and then trees too if they came close.
        let is_close = best_tree / CLOSE < work_of(&best);
        let is_tree = is_sparse && (tries == TIES.len() || is_close && tries % 2 == 1);
        let order = if is_tree {
            let worthwhile = (work_of(&best) * STEPS_PER_WORK).min(MIN_FILL_STEPS_PER_EDGE * edges);
            let limit = worthwhile.max(allowed * STEPS_PER_WORK);
            let mut steps = limit;
            let order = min_fill_order(&graph.neighbours, &mut steps, &mut rng);
            spent += (limit - steps) / STEPS_PER_WORK;
            order
        } else {
            Some(graph.grow_line(TIES[tries % TIES.len()], &mut rng))
        };
        spent += edges + model.entries.len() as f64;
        let plan = order.and_then(|order| Plan::new(model, options, &order));
        if is_tree {
            best_tree = best_tree.min(work_of(&plan));
        }
        if work_of(&plan) < work_of(&best) {
            best = plan;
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

    /// The primary items along a line, and then the secondary ones.
    fn grow_line(&self, tie: Tie, rng: &mut Rng) -> Vec<usize> {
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
            let options = self.options[item]
                .iter()
                .filter(|&&it| !std::mem::replace(&mut done[it], true));
            for entry in options.flat_map(|&option| self.model.entries_of(option)) {
                let other = entry.item as usize;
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
            }
        }
        order.extend(primary..items);
        order
    }
}
