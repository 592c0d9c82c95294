//! Counting solutions without visiting each.
//!
//! The model is split into components, whose counts multiply. For each, a search starts, and small
//! ones simply finish. Otherwise probes forecast its work, and a [sweep](super::sweep) runs for as long as it
//! promises to beat that. As the search grows, the forecast is revised and the sweep may go on
//! from where it paused. So neither a poor forecast nor a failed sweep costs much.
//! If both are slow and many options are dead ends, the count starts again without those.
//!
//! | File | Job |
//! |---|---|
//! | `forecast` | How long the search is likely to take |
//! | `dead_ends` | Dropping options that are in no solution |

mod dead_ends;
mod forecast;

use super::big_count::BigCount;
use super::budget::Budget;
use super::components::components;
use super::model::{Model, Multiplicities};
use super::portfolio::Portfolio;
use super::search::probe::{column_count_work, work_of};
use super::search::{nodes_per_check_in, Engine, EngineMaker, Search};
use super::sweep::{Count, Sweep};
use dead_ends::without_dead_ends;
use forecast::Forecast;
use std::cell::Cell;
use std::ops::ControlFlow::{Break, Continue};

/// A sweep must promise to take this part of the search's work, since it usually takes longer.
const SWEEP_SHARE: f64 = 0.25;

/// A sweep gets at most this many times the search's work so far, since early forecasts are wild.
/// A limit may end a search at any moment, so then it gets far less.
const HEAD_START: f64 = 128.0;
const HEAD_START_UNDER_LIMIT: f64 = 0.5;

/// Starting again pays only if the search may take this many times its nodes so far.
const RESTART_MARGIN: f64 = 16.0;

/// The exact count, or any from `limit` up.
pub(super) fn count(
    model: &Model,
    make_engine: EngineMaker,
    limit: u128,
    budget: &mut Budget<'_>,
) -> BigCount {
    let glimpse = short_search(model, &mut *make_engine(model), limit, budget);
    glimpse.map_or_else(
        |_| count_components(model, make_engine, limit, budget),
        BigCount::from,
    )
}

/// The count, if a short search gives it. If not, the work of a node.
fn short_search(
    model: &Model,
    engine: &mut dyn Engine,
    limit: u128,
    budget: &mut Budget<'_>,
) -> Result<u128, f64> {
    let outer = budget.tighten(nodes_per_check_in(model) / 4 + model.primary as u64);
    let mut search = Search::new(model, engine, None);
    search.limit = limit;
    let findings = search.run(budget);
    if budget.restore(outer).is_ok() || budget.cut_short {
        return Ok(findings.solutions);
    }
    let mut work = work_of(findings.effort);
    if let Multiplicities::Ranges(_) = model.multiplicities {
        work += column_count_work(model, findings.effort);
    }
    Err(work / findings.effort.nodes as f64)
}

fn count_components(
    model: &Model,
    make_engine: EngineMaker,
    limit: u128,
    budget: &mut Budget<'_>,
) -> BigCount {
    let Some(components) = components(model) else {
        return 0.into();
    };
    let mut factors: Vec<BigCount> = Vec::new();
    for component in &components {
        factors.push(count_connected(
            &component.model,
            make_engine,
            limit,
            budget,
        ));
        if factors.last() == Some(&0.into()) {
            break;
        }
    }
    BigCount::product_of(&factors)
}

/// How a rival ends the search.
enum Outcome {
    Swept(BigCount),
    Pruned(Model),
}

fn count_connected(
    model: &Model,
    make_engine: EngineMaker,
    limit: u128,
    budget: &mut Budget<'_>,
) -> BigCount {
    let spawn = || make_engine(model);
    let mut engine = spawn();
    let work_per_node = match short_search(model, &mut *engine, limit, budget) {
        Ok(count) => return count.into(),
        Err(work_per_node) => work_per_node,
    };
    let forecast = &Cell::new(Forecast::default());
    let mut portfolio = Portfolio::new(|effort| effort.nodes);
    portfolio.add(1.0, |turn| {
        forecast.set(forecast.get().revised(model, make_engine, turn));
        None
    });
    portfolio.add(1.0, |turn| {
        turn.next = forecast.get().next_revision;
        (forecast.get().highest > RESTART_MARGIN * turn.work).then_some(())?;
        without_dead_ends(model, turn.work, work_per_node, turn.budget).map(Outcome::Pruned)
    });
    let mut sweep = Sweep::<Count>::new(model);
    let head_start = match limit {
        u128::MAX => HEAD_START,
        _ => HEAD_START_UNDER_LIMIT,
    };
    portfolio.add(1.0, move |turn| {
        turn.next = forecast.get().next_revision;
        let to_beat = (forecast.get().likely - turn.work) * work_per_node * SWEEP_SHARE;
        let allowance = turn.work * work_per_node * head_start;
        sweep
            .resume(to_beat, allowance, turn.budget)
            .map(Outcome::Swept)
    });
    let mut search = Search::new(model, &mut *engine, Some(&spawn));
    search.limit = limit;
    let outcome = portfolio.race(search, budget);
    drop((portfolio, engine));
    match outcome {
        Continue(findings) => findings.solutions.into(),
        Break(Outcome::Swept(count)) => count,
        Break(Outcome::Pruned(pruned)) => count_components(&pruned, make_engine, limit, budget),
    }
}
