//! Knuth's Algorithm X on Dancing Links: the reference engine.
//!
//! Algorithm X picks an uncovered primary item and tries each option that could cover it.
//! Taking an option *covers* its items, which *hides* every other option that has one of them.
//!
//! The uncovered primary items form a circular, doubly linked list, and so do each item's
//! remaining options. A node that is taken out of such a list still points at its old
//! neighbours, so it can put itself back, provided that removals are undone in reverse order.
//! Backtracking therefore copies nothing, and memory stays in proportion to the model.

use super::lists::Lists;
use super::ranking::{Ranking, MAX_SCANNED};
use super::walk::{Engine, Walk};
use crate::cover::model::{can_share, Model, UNCOLOURED};
use std::ops::ControlFlow::{self, Continue};
use std::ops::Range;

/// Which item Dancing Links covers next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Branching {
    /// The one with the fewest remaining options, and the first of those.
    FewestOptions,
    /// The first one, which is quick to find but usually makes a far larger tree.
    FirstItem,
}

/// The engine. Its nodes are the model's entries, followed by a list head for each item.
pub struct Links<'a> {
    model: &'a Model,
    branching: Branching,
    /// The uncovered primary items. The head is numbered `model.primary`.
    uncovered: Lists,
    /// For each item, its entries in the options that are not hidden.
    columns: Lists,
    sizes: Vec<u32>,
    option_of: Vec<u32>,
    /// For each item, how many of the options taken give it a colour.
    sharers: Vec<u32>,
    ranking: Option<Ranking>,
    updates: u64,
    /// The options that the search started from.
    opening: Vec<usize>,
    /// For each option taken since, its node in the item that was branched on.
    trail: Vec<usize>,
}

impl<'a> Links<'a> {
    pub fn new(model: &'a Model, branching: Branching) -> Self {
        let ranked = branching == Branching::FewestOptions && model.primary > MAX_SCANNED;
        let mut links = Self {
            model,
            branching,
            uncovered: Lists::new(model.primary + 1),
            columns: Lists::new(model.entries.len() + model.items),
            sizes: vec![0; model.items],
            option_of: Vec::with_capacity(model.entries.len()),
            sharers: vec![0; model.items],
            ranking: ranked.then(|| Ranking::new(model.primary)),
            updates: 0,
            opening: Vec::new(),
            trail: Vec::new(),
        };
        for item in 0..model.primary {
            links.uncovered.append(model.primary, item);
        }
        for option in 0..model.option_count() {
            for node in model.span(option) {
                let item = links.item_of(node);
                links.columns.append(links.head(item), node);
                links.sizes[item] += 1;
                links.option_of.push(option as u32);
            }
        }
        links
    }

    fn head(&self, item: usize) -> usize {
        self.model.entries.len() + item
    }

    fn item_of(&self, node: usize) -> usize {
        self.model.entries[node].item as usize
    }

    /// The nodes of the option that `node` is in.
    fn row(&self, node: usize) -> Range<usize> {
        self.model.span(self.option_of[node] as usize)
    }

    fn rerank(&mut self, item: usize) {
        if let Some(ranking) = &mut self.ranking {
            ranking.touch(item);
        }
    }

    /// Takes the option of `node` out of its other items' lists.
    fn hide(&mut self, node: usize) {
        for other in self.row(node).filter(|&other| other != node) {
            let item = self.item_of(other);
            self.columns.unlink(other);
            self.sizes[item] -= 1;
            self.updates += 1;
            self.rerank(item);
        }
    }

    fn unhide(&mut self, node: usize) {
        for other in self.row(node).filter(|&other| other != node) {
            let item = self.item_of(other);
            self.columns.relink(other);
            self.sizes[item] += 1;
            self.rerank(item);
        }
    }

    /// Gives the item of `node` to its option, and hides the options that cannot share it.
    fn cover(&mut self, node: usize) {
        let (item, colour) = (self.item_of(node), self.model.entries[node].colour);
        if item < self.model.primary {
            self.uncovered.unlink(item);
            self.updates += 1;
            self.rerank(item);
        } else if colour != UNCOLOURED {
            self.sharers[item] += 1;
            if self.sharers[item] > 1 {
                return;
            }
        }
        let mut rival = self.columns.next(self.head(item));
        while rival != self.head(item) {
            if !can_share(colour, self.model.entries[rival].colour) {
                self.hide(rival);
            }
            rival = self.columns.next(rival);
        }
    }

    fn uncover(&mut self, node: usize) {
        let (item, colour) = (self.item_of(node), self.model.entries[node].colour);
        if item < self.model.primary {
            self.uncovered.relink(item);
            self.rerank(item);
        } else if colour != UNCOLOURED {
            self.sharers[item] -= 1;
            if self.sharers[item] > 0 {
                return;
            }
        }
        let mut rival = self.columns.previous(self.head(item));
        while rival != self.head(item) {
            if !can_share(colour, self.model.entries[rival].colour) {
                self.unhide(rival);
            }
            rival = self.columns.previous(rival);
        }
    }

    /// Takes the option of `node`, whose own item is covered already.
    fn take(&mut self, node: usize) {
        for other in self.row(node).filter(|&other| other != node) {
            self.cover(other);
        }
        self.trail.push(node);
    }

    /// Undoes the last `take`, and returns its node.
    fn take_back(&mut self) -> Option<usize> {
        let node = self.trail.pop()?;
        for other in self.row(node).rev().filter(|&other| other != node) {
            self.uncover(other);
        }
        Some(node)
    }

    /// Undoes whatever the last search left taken, then takes the options of `opening`.
    fn start_from(&mut self, opening: &[usize]) {
        while let Some(node) = self.take_back() {
            self.uncover(node);
        }
        while let Some(option) = self.opening.pop() {
            let row = self.model.span(option);
            row.rev().for_each(|node| self.uncover(node));
        }
        for &option in opening {
            self.model.span(option).for_each(|node| self.cover(node));
            self.opening.push(option);
        }
    }

    /// The item to branch on, or `None` if all are covered.
    fn next_item(&mut self) -> Option<usize> {
        let (uncovered, sizes, head) = (&self.uncovered, &self.sizes, self.model.primary);
        let mut best = uncovered.next(head);
        if best == head || self.branching == Branching::FirstItem {
            return (best != head).then_some(best);
        }
        if let Some(ranking) = &mut self.ranking {
            let is_covered = |item| uncovered.next(uncovered.previous(item)) != item;
            let score = |item| {
                if is_covered(item) {
                    u32::MAX
                } else {
                    sizes[item]
                }
            };
            return Some(ranking.lowest(score));
        }
        let (mut item, mut fewest) = (uncovered.next(best), sizes[best]);
        while item != head && fewest > 0 {
            if sizes[item] < fewest {
                (best, fewest) = (item, sizes[item]);
            }
            item = uncovered.next(item);
        }
        Some(best)
    }

    /// Covers `item`, which has options, and offers each of them as a branch.
    fn branch_on(&mut self, item: usize, walk: &mut Walk<'_>) {
        let mut node = self.columns.next(self.head(item));
        self.cover(node);
        while node != self.head(item) {
            walk.branches.push((self.option_of[node] as usize, node));
            node = self.columns.next(node);
        }
        walk.fork(self.sizes[item] as usize);
    }

    /// Undoes options until one has a sibling that is untried, and returns that one's node.
    fn backtrack(&mut self, walk: &mut Walk<'_>) -> Option<usize> {
        // After the last branch, undoing can wait for a next search that may never come.
        walk.forks.iter().rfind(|fork| !fork.untried.is_empty())?;
        loop {
            let node = self.take_back()?;
            match walk.next_branch() {
                None => self.uncover(node),
                sibling => return sibling,
            }
        }
    }

    /// Algorithm X, with `trail` in place of recursion so that depth costs no stack.
    fn algorithm_x(&mut self, walk: &mut Walk<'_>) -> ControlFlow<()> {
        loop {
            walk.enter_node()?;
            let next = match self.next_item() {
                Some(item) if self.sizes[item] > 0 => {
                    self.branch_on(item, walk);
                    walk.next_branch()
                }
                Some(_) => self.backtrack(walk),
                None => {
                    walk.solution_found()?;
                    self.backtrack(walk)
                }
            };
            match next {
                Some(node) => self.take(node),
                None => return Continue(()),
            }
        }
    }
}

impl Engine for Links<'_> {
    fn explore(&mut self, walk: &mut Walk<'_>) -> ControlFlow<()> {
        self.start_from(&walk.path);
        let flow = self.algorithm_x(walk);
        walk.findings.effort.updates += std::mem::take(&mut self.updates);
        flow
    }
}
