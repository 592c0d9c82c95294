//! The cheapest cover, by branch and bound.
//!
//! A bound prunes well only against a cost that is nearly the least, and such a cover is hard to
//! find. So the leading search goes in *rounds*. Each looks only for covers within a *target*, which
//! starts just above the bound and rises so that a round takes a few times the work of the last.
//! The first round that finds a cover goes on to the cheapest. It has three rivals:
//!
//! - A search on the exact linear relaxation. Its nodes are slow, but its bound is the best there is.
//! - A sweep. On a narrow model the gap between bound and cost grows with the size, and no bound helps.
//! - The search for any cover at all, which is the quickest to prove that there is none.
//!
//! | File | Job |
//! |---|---|
//! | `duals`, `branching`, `pace` | The rounds: their quick bound, their search and their targets |
//! | `rivals` | When each rival has its turn |
//! | `simplex`, `linear`, `dividing` | The exact relaxation, and the search on it |
//! | `incumbent` | The cheapest cover so far |

mod branching;
mod dividing;
mod duals;
mod incumbent;
mod linear;
mod pace;
mod rivals;
mod simplex;
#[cfg(test)]
mod tests;

use super::budget::Budget;
use super::components::components;
use super::model::{Entry, Model};
use super::search::guided::guided_engine;
use super::search::{nodes_per_check_in, Engine, EngineMaker, Partial, Search};
use branching::DualBound;
use duals::Duals;
use incumbent::{cost_unit, Incumbent};
use linear::LinearSearch;
use pace::Pace;
use rivals::{is_refuted, linear_rival, rivals, Outcome};
use std::cell::Cell;
use std::ops::ControlFlow::{Break, Continue};

/// The root's duals get one part in this many of each round's work.
const ROOT_SHARE: u64 = 16;

/// The quick duals have this many stages to settle, or the second number where there can be no exact
/// ones.
const FIRST_STAGES: usize = 5;
const MAX_STAGES: usize = 48;

/// The options of a cheapest solution.
pub(super) fn cheapest(
    model: &Model,
    make_engine: EngineMaker,
    budget: &mut Budget<'_>,
) -> Option<Vec<usize>> {
    // A small tree is visited sooner than any bound is set up.
    let outer = budget.tighten(nodes_per_check_in(model) / 4 + model.primary as u64);
    let cheapest = cheapest_visited(model, &mut *make_engine(model), budget);
    if budget.restore(outer).is_ok() || budget.cut_short {
        return cheapest;
    }
    let mut options = model.opening()?;
    for mut component in components(model)? {
        remove_flat_rate(&mut component.model);
        let cover = cheapest_connected(&component.model, budget)?;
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
    let mut visit = |solution: &[usize]| {
        incumbent.offer(solution);
        Continue(())
    };
    let mut search = Search::new(model, engine, None);
    search.visitor = Some(&mut visit);
    search.run(budget);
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

fn cheapest_connected(model: &Model, budget: &mut Budget<'_>) -> Option<Vec<usize>> {
    let incumbent = &Incumbent::new(model);
    (!is_refuted(incumbent, 0.0, budget)).then_some(())?;
    let (partial, unit) = (Partial::new(model)?, incumbent.unit as f64);
    let (mut duals, mut floor) = (Duals::starting(model, unit), 0.0);
    let linear = LinearSearch::new(incumbent, budget);
    let stages = if linear.is_some() {
        FIRST_STAGES
    } else {
        MAX_STAGES
    };
    let is_settled = duals.converge(&partial, stages, unit, &mut floor);
    // No cover is cheaper than this, as far as the rounds know. It is unset until they have duals.
    let refuted = Cell::new(is_settled.then_some(floor));

    let mut portfolio = rivals(incumbent);
    if let Some(linear) = linear {
        portfolio.add(0.0, linear_rival(linear, incumbent, &refuted));
    }

    let mut pace = Pace::new(duals.usual_reduced_cost());
    loop {
        let units = ((floor + pace.gap) / unit).ceil() as u128;
        let target = units.saturating_mul(incumbent.unit).min(incumbent.total);
        let spawn = || {
            guided_engine(
                model,
                DualBound::new(model, duals.clone(), incumbent, target),
            )
        };
        match portfolio.race(Search::new(model, &mut *spawn(), Some(&spawn)), budget) {
            Break(Outcome::Proved) => break,
            Break(Outcome::Solved(root)) => {
                duals.adopt(&partial, &root, unit);
                (floor, pace) = (root.objective, Pace::new(duals.usual_reduced_cost()));
                refuted.set(Some(floor));
            }
            _ if budget.cut_short || incumbent.most_wanted(incumbent.total) <= Some(target) => {
                break
            }
            Continue(findings) => {
                let work = findings.effort.updates;
                refuted.set(refuted.get().map(|_| target as f64));
                pace.widen(work as f64, unit);
                // A large model needs many passes, so the root's duals get a share of each round.
                for _ in 0..work / ROOT_SHARE / model.option_count() as u64 {
                    floor = floor.max(duals.improve(&partial));
                }
            }
        }
    }
    incumbent.take_cover()
}
