//! A random walk among partial solutions, which is quickest where covers are many and far apart.
//!
//! The walk holds options that do not clash. A step draws an uncovered item, takes the option of it
//! that leaves most covered, and evicts those in its way. A step that uncovers more than it covers is
//! made only by chance (the Metropolis rule), and an evicted option must wait to return (it is *tabu*).
//! It can never show that there is no cover.

use super::trail::Trail;
use crate::cover::model::Model;
use crate::random::Rng;

/// The chance of a step that evicts twice what it covers. Each suits some models, so they take turns of
/// this many steps for each item.
const CHANCES: [f64; 3] = [0.02, 0.05, 0.03];
const STEPS_PER_TURN: u64 = 16;
/// An evicted option is tabu for this many steps.
const TENURE: u64 = 3;
/// A step takes as long as visiting this many entries, besides those that it does visit.
const WORK_PER_STEP: u64 = 32;

pub struct LocalSearch<'a> {
    model: &'a Model,
    /// The options that the root has taken, and those that it leaves open to each primary item.
    forced: Vec<usize>,
    columns: Vec<Vec<usize>>,
    /// For each item, the option that has it. One past the last option stands for none.
    owners: Vec<u32>,
    /// For each option, how many primary items it has, and the step from which it may be taken.
    sizes: Vec<u32>,
    free_from: Vec<u64>,
    /// For each option, the value of `work` when it was last counted as being in the way.
    counted_at: Vec<u64>,
    /// The primary items with no owner, and where each is in that list.
    uncovered: Vec<usize>,
    places: Vec<usize>,
    steps: u64,
    /// The entries visited.
    work: u64,
    rng: Rng,
}

impl<'a> LocalSearch<'a> {
    /// A walk from the root of a search, unless that settles the model, or the model has colours or multiplicities.
    pub fn new(model: &'a Model, seed: u64) -> Option<Self> {
        (!model.has_colours() && !model.has_multiplicities()).then_some(())?;
        let root = Trail::new(model)?;
        let (primary, none) = (0..model.primary, model.option_count());
        let size = |option| {
            model
                .entries_of(option)
                .partition_point(|it| primary.contains(&(it.item as usize))) as u32
        };
        let uncovered = Vec::from_iter(primary.clone().filter(|&item| root.need[item] > 0));
        let mut places = vec![0; model.primary];
        (uncovered.iter().zip(0..)).for_each(|(&item, place)| places[item] = place);
        (!uncovered.is_empty()).then(|| Self {
            model,
            forced: root.taken().collect(),
            columns: primary
                .clone()
                .map(|item| root.options_of(item).collect())
                .collect(),
            owners: vec![none as u32; model.items],
            sizes: (0..none).map(size).chain([0]).collect(),
            free_from: vec![0; none],
            counted_at: vec![0; none + 1],
            uncovered,
            places,
            steps: 0,
            work: 0,
            rng: Rng::new(seed),
        })
    }

    /// Walks on until it finds a cover, or its work reaches `deadline`. After a cover it starts afresh,
    /// and may find the same one again.
    pub fn resume(&mut self, deadline: u64) -> Option<Vec<usize>> {
        while !self.uncovered.is_empty() {
            (self.work < deadline).then_some(())?;
            self.step();
        }
        let mut cover = self.forced.clone();
        for item in 0..self.columns.len() {
            let owner = self.owners[item] as usize;
            cover.extend(self.evict(owner).then_some(owner));
        }
        Some(cover)
    }

    fn step(&mut self) -> Option<()> {
        (self.steps, self.work) = (self.steps + 1, self.work + WORK_PER_STEP);
        let item = self.uncovered[self.rng.below(self.uncovered.len())];
        let mut best = (i64::MAX, 0, 0);
        for &option in &self.columns[item] {
            let entries = self.model.entries_of(option);
            self.work += entries.len() as u64;
            let mut loss = -i64::from(self.sizes[option]);
            for entry in entries {
                let owner = self.owners[entry.item as usize] as usize;
                let is_new = std::mem::replace(&mut self.counted_at[owner], self.work) != self.work;
                loss += i64::from(self.sizes[owner] * u32::from(is_new));
            }
            if self.free_from[option] <= self.steps {
                best = best.min((loss, self.free_from[option], option));
            }
        }
        let (loss, _, option) = Some(best).filter(|best| best.0 < i64::MAX)?;
        if loss > 0 {
            let turn = self.steps / (STEPS_PER_TURN * self.columns.len() as u64);
            let chance = CHANCES[turn as usize % CHANCES.len()]
                .powf(loss as f64 / f64::from(self.sizes[option]));
            self.rng.chance(chance).then_some(())?;
        }
        self.take(option);
        Some(())
    }

    fn take(&mut self, option: usize) {
        for entry in self.model.entries_of(option) {
            let item = entry.item as usize;
            self.evict(self.owners[item] as usize);
            self.owners[item] = option as u32;
            if let Some(&place) = self.places.get(item) {
                self.uncovered.swap_remove(place);
                if let Some(&moved) = self.uncovered.get(place) {
                    self.places[moved] = place;
                }
            }
        }
    }

    /// Returns whether `owner` was an option.
    fn evict(&mut self, owner: usize) -> bool {
        let Some(free_from) = self.free_from.get_mut(owner) else {
            return false;
        };
        *free_from = self.steps + TENURE + 1;
        for entry in self.model.entries_of(owner) {
            let item = entry.item as usize;
            self.owners[item] = self.free_from.len() as u32;
            if let Some(place) = self.places.get_mut(item) {
                *place = self.uncovered.len();
                self.uncovered.push(item);
            }
        }
        true
    }
}
