//! Where the search on the relaxation divides a node.
//!
//! If two items are covered partly together and partly apart, it branches on which they shall be
//! (Ryan and Foster's rule). Where no such pair is in doubt, it branches on an option. What a branch
//! has added to the bound at other nodes, its *pseudocost*, tells which are worth a trial.

use super::simplex::{Simplex, TOLERANCE};
use crate::cover::model::Model;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

/// An item is paired with at most this many others of an option, so that a long one stays cheap.
const MAX_PARTNERS: usize = 8;

/// A pair is in doubt only by this much, which is more than all the options that are ignored can add.
const MIN_PAIR_DOUBT: f64 = 2e-3;

/// A way to divide the solutions in two.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Branch {
    /// Two items, each covered once, have the same option or not.
    Together(u32, u32),
    Taken(usize),
}

impl Branch {
    /// Whether `option` must be taken or left, if that follows from whether the branch `holds`.
    pub fn decides(self, holds: bool, option: usize, model: &Model) -> Option<bool> {
        match self {
            Self::Taken(taken) => (option == taken).then_some(holds),
            Self::Together(first, second) => {
                let entries = model.entries_of(option).iter();
                let count = entries
                    .filter(|it| it.item == first || it.item == second)
                    .count();
                (count == if holds { 1 } else { 2 }).then_some(false)
            }
        }
    }
}

/// The branches that the relaxation has partly taken, each with its share. So both sides of each rule
/// out the relaxation's solution.
pub fn fractional_branches(model: &Model, node: &Simplex<'_>) -> Vec<(Branch, f64)> {
    let is_fraction = |share: f64| share.min(1.0 - share) > TOLERANCE;
    let (mut pairs, mut singles) = (BTreeSet::new(), Vec::new());
    let mut columns = vec![Vec::new(); model.items];
    for &option in node
        .options
        .iter()
        .filter(|&&it| is_fraction(node.share(it)))
    {
        singles.push((Branch::Taken(option), node.share(option)));
        let items = model.entries_of(option).iter().map(|entry| entry.item);
        let items =
            Vec::from_iter(items.filter(|&item| model.multiplicity(item as usize) == (1, 1)));
        for (place, &first) in items.iter().enumerate() {
            columns[first as usize].push(option);
            let partners = items[place + 1..].iter().take(MAX_PARTNERS);
            pairs.extend(partners.map(|&second| (first, second)));
        }
    }
    let with_share = |(first, second): (u32, u32)| {
        let has_second = |option: &&usize| columns[second as usize].binary_search(option).is_ok();
        let both = columns[first as usize].iter().filter(has_second);
        (
            Branch::Together(first, second),
            both.map(|&it| node.share(it)).sum(),
        )
    };
    let pairs = Vec::from_iter(
        pairs
            .into_iter()
            .map(with_share)
            .filter(|it: &(Branch, f64)| it.1.min(1.0 - it.1) > MIN_PAIR_DOUBT),
    );
    match pairs.is_empty() {
        true => singles,
        false => pairs,
    }
}

/// For each branch that has been tried: how often, and what each side has added to the bound for a
/// whole share.
#[derive(Default)]
pub struct Pseudocosts(BTreeMap<Branch, (f64, [f64; 2])>);

impl Pseudocosts {
    /// Notes the `gains` of a trial in which the branch does not hold, and of one in which it does.
    pub fn record(&mut self, (branch, share): (Branch, f64), gains: [f64; 2]) {
        let (trials, sums) = self.0.entry(branch).or_default();
        *trials += 1.0;
        *sums = [
            sums[0] + gains[0] / share,
            sums[1] + gains[1] / (1.0 - share),
        ];
    }

    /// Keeps the `count` most promising branches. One that has not been tried is taken to be average.
    pub fn keep_best(&self, branches: &mut Vec<(Branch, f64)>, count: usize) {
        let product = |(trials, sums): &(f64, [f64; 2])| sums[0] * sums[1] / (trials * trials);
        let average = match self.0.len() {
            0 => 1.0,
            known => self.0.values().map(product).sum::<f64>() / known as f64,
        };
        branches.sort_by_cached_key(|(branch, share)| {
            let promise = share * (1.0 - share) * self.0.get(branch).map_or(average, product);
            Reverse(promise.to_bits())
        });
        // Branches that are exactly as doubtful usually divide the same options.
        let mut doubts: Vec<f64> = Vec::new();
        branches.retain(|(_, share)| {
            let doubt = share.min(1.0 - share);
            let is_kept =
                doubts.len() < count && doubts.iter().all(|it| (it - doubt).abs() > TOLERANCE);
            doubts.extend(is_kept.then_some(doubt));
            is_kept
        });
    }
}
