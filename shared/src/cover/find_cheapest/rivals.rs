//! The methods that take turns with the rounds. Their work is measured in the rounds' updates.

use super::incumbent::Incumbent;
use super::linear::LinearSearch;
use super::simplex::Simplex;
use crate::cover::budget::Budget;
use crate::cover::find_one::Finder;
use crate::cover::portfolio::{Portfolio, Turn};
use crate::cover::sweep::{LeastCost, Sweep};
use std::cell::Cell;

/// The sweep may take this part of the search's work.
const SWEEP_SHARE: f64 = 0.25;

/// Where the quick duals have not settled, or no cover is found at once, the linear search starts with
/// this much work for each entry.
const OPENING_PER_ENTRY: u64 = 1000;

/// An update of the rounds takes as long as about 8 units of the linear search's work. For each update,
/// that gets this many units while it is ahead, and this many while it is behind.
const LINEAR_AHEAD: f64 = 40.0;
const LINEAR_BEHIND: f64 = 0.25;

/// Late rounds grow so fast that a higher bound no longer shows who will finish first. So after this
/// much work, a linear search that is behind gets as much time as the rounds.
const WORK_BEFORE_EVEN: f64 = 5e7;
const LINEAR_EVEN: f64 = 8.0;

/// Once the rounds have done this much work, the root is solved whatever its bound so far.
const WORK_BEFORE_ROOT: f64 = 2.5e6;

/// The search for any cover starts with this many nodes. Then it gets one for this much work, each
/// time that has grown by this factor.
const FIRST_NODES_TO_FIND: f64 = 1500.0;
const WORK_PER_NODE_TO_FIND: f64 = 400.0;
const FIND_GROWTH: f64 = 3.0;

/// How a rival ends a round.
pub enum Outcome<'a> {
    /// The incumbent is the cheapest cover, or there is none.
    Proved,
    /// The linear program is solved, and the rounds can use its duals.
    Solved(Simplex<'a>),
}

/// The linear search gets most of the time while its bound is above what the rounds have `refuted`.
pub fn linear_rival<'p, 'a: 'p>(
    linear: LinearSearch<'a>,
    incumbent: &'p Incumbent<'p>,
    refuted: &'p Cell<Option<f64>>,
) -> impl FnMut(&mut Turn<'_, '_>) -> Option<Outcome<'a>> + 'p {
    let mut opening = OPENING_PER_ENTRY * incumbent.model.entries.len() as u64;
    let (mut search, mut deadline, mut paid) = (Some(linear), 0, 0.0);
    move |turn| {
        let linear = search.as_mut()?;
        let is_needed = refuted.get().is_none() || incumbent.is_empty();
        deadline += std::mem::take(&mut opening) * u64::from(is_needed);
        let is_root_due = !linear.is_past_root && (is_needed || turn.work > WORK_BEFORE_ROOT);
        let pace = if is_root_due || Some(linear.bound()) > refuted.get() {
            LINEAR_AHEAD
        } else if turn.work > WORK_BEFORE_EVEN {
            LINEAR_EVEN
        } else {
            LINEAR_BEHIND
        };
        deadline += (pace * (turn.work - std::mem::replace(&mut paid, turn.work))) as u64;
        match linear.resume(deadline, turn.budget) {
            Some(true) => Some(Outcome::Proved),
            Some(false) => {
                let root = linear.solved_root.take()?;
                let is_better = Some(root.objective) > refuted.get();
                // The relaxation is often nearly a cover, and a few more pivots end the matter.
                deadline = linear.work + if is_better { linear.work / 4 } else { 0 };
                is_better.then_some(Outcome::Solved(root))
            }
            None => search.take().and(None),
        }
    }
}

/// Looks for any cover to offer, for a while that suits the rounds' `work`. Returns whether there is none.
pub fn is_refuted(incumbent: &Incumbent<'_>, work: f64, budget: &mut Budget<'_>) -> bool {
    let nodes = FIRST_NODES_TO_FIND.max(work / WORK_PER_NODE_TO_FIND) as u64;
    let outer = budget.tighten(nodes + incumbent.model.primary as u64);
    let covers = Finder::automatic(incumbent.model).find(1, budget);
    covers.iter().for_each(|cover| incumbent.offer(cover));
    budget.restore(outer).is_ok() && covers.is_empty()
}

/// The search for any cover, and the sweep.
pub fn rivals<'p, 'a>(incumbent: &'p Incumbent<'p>) -> Portfolio<'p, Outcome<'a>> {
    let mut portfolio = Portfolio::new(|effort| effort.updates);
    let second_look = FIND_GROWTH * FIRST_NODES_TO_FIND * WORK_PER_NODE_TO_FIND;
    portfolio.add(second_look, move |turn| {
        turn.next = FIND_GROWTH * turn.work;
        (incumbent.is_empty() && is_refuted(incumbent, turn.work, turn.budget))
            .then_some(Outcome::Proved)
    });
    if incumbent.total <= u64::MAX.into() {
        let mut sweep = Sweep::<LeastCost>::new(incumbent.model);
        portfolio.add(0.0, move |turn| {
            let cover = sweep.resume(turn.work, turn.work * SWEEP_SHARE, turn.budget)?;
            cover.iter().for_each(|cover| incumbent.offer(cover));
            Some(Outcome::Proved)
        });
    }
    portfolio
}
