//! The engine that asks a *guide* at each node of a [`Partial`]: the user's rules, a bound on
//! the cost, or just the fewest options.

use super::partial::Partial;
use super::position::{search_from, Position};
use super::walk::{Engine, Walk};
use crate::cover::model::Model;
use std::ops::ControlFlow::{self, Continue};

/// Decides what happens at a node.
pub trait Guide: Send {
    /// False if it does not matter that a solution is found twice.
    const MUST_RETRACE: bool = true;

    /// Lists the live options to try, in order, and returns whether the node is a solution.
    fn advise(&mut self, partial: &mut Partial<'_>, branches: &mut Vec<usize>) -> bool;

    /// Forgets the last search.
    fn start_afresh(&mut self) {}
}

struct Guided<'a, G> {
    partial: Partial<'a>,
    guide: G,
}

impl<G: Guide> Position for Guided<'_, G> {
    fn list_branches(&mut self, branches: &mut Vec<usize>) -> bool {
        self.guide.advise(&mut self.partial, branches)
    }

    fn retrace(&mut self, branches: &mut Vec<usize>) {
        if G::MUST_RETRACE {
            self.list_branches(branches);
        }
    }

    fn depth(&self) -> usize {
        self.partial.taken().len()
    }

    fn is_live(&self, option: usize) -> bool {
        self.partial.is_live(option)
    }

    fn take(&mut self, option: usize) {
        self.partial.take_live(option);
    }

    fn undo(&mut self) -> Option<usize> {
        self.partial.undo_take()
    }

    fn ban(&mut self, option: usize) {
        self.partial.ban_option(option);
    }

    fn take_updates(&mut self) -> u64 {
        std::mem::take(&mut self.partial.updates)
    }
}

impl<G: Guide> Engine for Guided<'_, G> {
    fn explore(&mut self, walk: &mut Walk<'_>) -> ControlFlow<()> {
        self.partial.undo_all();
        self.guide.start_afresh();
        search_from(self, walk)
    }
}

/// The engine for a model whose options chosen in advance conflict.
struct Conflicted;

impl Engine for Conflicted {
    fn explore(&mut self, _: &mut Walk<'_>) -> ControlFlow<()> {
        Continue(())
    }
}

pub fn guided_engine<'a>(model: &'a Model, guide: impl Guide + 'a) -> Box<dyn Engine + 'a> {
    match Partial::new(model) {
        Some(partial) => Box::new(Guided { partial, guide }),
        None => Box::new(Conflicted),
    }
}

/// Lists the branches on an open item, or with none, on whatever has room. Their order does not
/// depend on earlier searches, so that another thread can retrace them.
pub fn branches_on(partial: &Partial<'_>, item: Option<usize>, branches: &mut Vec<usize>) {
    if let Some(item) = item {
        branches.extend(partial.live_options(item));
        branches.sort_unstable();
        // The last few would leave the item with too few options.
        let others = partial.columns[item].need as usize - 1;
        branches.truncate(branches.len().saturating_sub(others));
    } else {
        for item in 0..partial.model.primary {
            branches.extend(partial.live_options(item));
        }
        branches.sort_unstable();
        branches.dedup();
    }
}

pub struct FewestOptions;

impl Guide for FewestOptions {
    fn advise(&mut self, partial: &mut Partial<'_>, branches: &mut Vec<usize>) -> bool {
        let item = partial.scarcest_ranked();
        branches_on(partial, item, branches);
        item.is_none()
    }
}
