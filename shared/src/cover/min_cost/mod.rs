//! The cheapest cover, by branch and bound.
//!
//! A bound prunes well only against a cost that is nearly the least, and such a cover is hard to
//! find. So the search goes in *rounds*. Each looks only for covers within a *target*, which
//! starts just above the bound and rises so that a round takes a few times the work of the last.
//! The first round that finds a cover goes on to the cheapest.
//!
//! On a long, narrow model the gap between bound and cost grows with the length, and no bound
//! helps. So a sweep gets a share of the time as well. And once the rounds have taken as long as
//! visiting every solution is likely to, that is tried.
//!
//! | File | Job |
//! |---|---|
//! | `duals` | The bound |
//! | `branching` | The search under that bound |
//! | `visiting` | Looking at every solution |
//! | `incumbent` | The cheapest cover so far |

mod branching;
mod duals;
mod incumbent;
mod visiting;

use super::budget::Budget;
use super::components::components;
use super::counting::sweep::{Goal, Sweep};
use super::model::{Entry, Model};
use super::portfolio::Portfolio;
use super::search::guided::guided_engine;
use super::search::{Engine, EngineMaker, Partial, Search};
use branching::DualBound;
use duals::Duals;
use incumbent::{cost_unit, Incumbent};
use std::ops::ControlFlow::{Break, Continue};
use visiting::{offer_all, offer_all_if_few};

/// The work of a round, as a multiple of the last one's.
const GROWTH: f64 = 5.0;

/// The least and the most by which a gap widens, as a part of itself.
const MIN_STEP: f64 = 1.0 / 16.0;
const MAX_STEP: f64 = 0.5;

/// The sweep may take this part of the search's work, and the root's duals one part in this many.
const SWEEP_SHARE: f64 = 0.25;
const ROOT_SHARE: u64 = 16;

/// Visiting is first considered after this much work for each entry, and then each time the work
/// has grown by this factor.
const FIRST_VISIT: usize = 16;
const VISIT_GROWTH: f64 = 3.0;

/// The options of a cheapest solution.
pub(super) fn cheapest(
    model: &Model,
    make_engine: EngineMaker,
    budget: &mut Budget<'_>,
) -> Option<Vec<usize>> {
    let mut options = model.opening()?;
    for mut component in components(model)? {
        remove_flat_rate(&mut component.model);
        let cover = cheapest_connected(&component.model, make_engine, budget)?;
        options.extend(cover.iter().map(|&option| component.options[option]));
    }
    Some(options)
}

/// The options of the cheapest solution that `engine` visits.
pub(super) fn cheapest_visited(
    model: &Model,
    engine: &mut dyn Engine,
    budget: &mut Budget<'_>,
) -> Option<Vec<usize>> {
    let incumbent = Incumbent::new(model);
    offer_all(engine, &incumbent, budget);
    incumbent.take_cover()
}

/// Takes the same amount off the costs for each item that is covered a fixed number of times. Every
/// solution saves as much, and what tells them apart is no longer lost in a bound's rounding.
fn remove_flat_rate(model: &mut Model) {
    let is_fixed = |entry: &&Entry| {
        let (least, most) = model.multiplicity(entry.item as usize);
        least == most
    };
    let fixed_items = |option| model.entries_of(option).iter().filter(is_fixed).count() as u64;
    let sizes: Vec<u64> = (0..model.option_count()).map(fixed_items).collect();
    let rates = (model.costs.iter().zip(&sizes)).filter_map(|(cost, &size)| cost.checked_div(size));
    let unit = cost_unit(model);
    let rate = rates.min().unwrap_or(0) / unit * unit;
    for (cost, size) in model.costs.iter_mut().zip(sizes) {
        *cost -= rate * size;
    }
}

fn cheapest_connected(
    model: &Model,
    make_engine: EngineMaker,
    budget: &mut Budget<'_>,
) -> Option<Vec<usize>> {
    let (partial, incumbent) = (Partial::new(model)?, Incumbent::new(model));
    let unit = incumbent.unit as f64;
    let total: u128 = model.costs.iter().copied().map(u128::from).sum();
    let (mut duals, mut floor) = Duals::converged(&partial, unit);
    let mut pace = Pace::new(duals.usual_reduced_cost());

    let mut portfolio = Portfolio::new(0.0, 1.0);
    portfolio.add((FIRST_VISIT * model.entries.len()) as f64, |turn| {
        turn.next = turn.work * VISIT_GROWTH;
        offer_all_if_few(make_engine, &incumbent, turn.work, turn.budget)?;
        Some(incumbent.take_cover())
    });
    if total <= u64::MAX.into() {
        let mut sweep = Sweep::new(model, Goal::LeastCost);
        portfolio.add(0.0, move |turn| {
            let finished = sweep.resume(turn.work, turn.work * SWEEP_SHARE, turn.budget)?;
            Some(finished.cover())
        });
    }

    loop {
        let units = ((floor + pace.gap) / unit).ceil() as u128;
        let target = units.min(total / incumbent.unit) * incumbent.unit;
        let spawn = || {
            guided_engine(
                model,
                DualBound::new(model, duals.clone(), &incumbent, target),
            )
        };
        let round = portfolio.race(Search::new(model, &mut *spawn(), Some(&spawn)), budget);
        let work = match round {
            Break(cover) => return cover,
            Continue(findings) => findings.effort.updates,
        };
        if incumbent.most_wanted(total) <= Some(target) || budget.cut_short {
            return incumbent.take_cover();
        }
        pace.widen(work as f64, unit);
        // A large model needs many passes, so the root's duals get a share of each round's work.
        for _ in 0..work / ROOT_SHARE / model.option_count() as u64 {
            floor = floor.max(duals.improve(&partial));
        }
    }
}

/// How far each round's target lies above the bound.
struct Pace {
    gap: f64,
    /// The gap and the work of the round before.
    previous: Option<(f64, f64)>,
}

impl Pace {
    fn new(gap: f64) -> Self {
        Self {
            gap,
            previous: None,
        }
    }

    /// Widens the gap after a round of `work`, taking work to grow exponentially with it.
    fn widen(&mut self, work: f64, unit: f64) {
        let step = match self.previous.replace((self.gap, work)) {
            Some((gap, less)) if less < work => (self.gap - gap) * GROWTH.log(work / less),
            _ => self.gap,
        };
        self.gap += step
            .clamp(self.gap * MIN_STEP, self.gap * MAX_STEP)
            .max(unit);
    }
}
