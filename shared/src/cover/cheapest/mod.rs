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

mod prices;
mod pricing;
mod record;
mod visiting;

use super::controls::Controls;
use super::guided::guided_engine;
use super::model::{EngineMaker, Entry, Model};
use super::office::Search;
use super::partial::Partial;
use super::parts::independent_parts;
use super::solver::Solver;
use super::sweep::{Goal, Sweep};
use prices::Prices;
use pricing::Pricing;
use record::{cost_unit, Record};
use std::ops::ControlFlow::{Break, Continue};
use visiting::{offer_all, offer_all_if_few};

/// The work of a round, as a multiple of the last one's.
const GROWTH: f64 = 5.0;

/// The least and the most by which a gap widens, as a part of itself.
const MIN_STEP: f64 = 1.0 / 16.0;
const MAX_STEP: f64 = 0.5;

/// The sweep may take this part of the search's work, and the root's prices one part in this many.
const SWEEP_SHARE: f64 = 0.25;
const ROOT_SHARE: u64 = 16;

/// Visiting is first considered after this much work for each entry, and then each time the work
/// has grown by this factor.
const FIRST_VISIT: usize = 16;
const VISIT_GROWTH: f64 = 3.0;

impl Solver<'_> {
    /// The least total [cost](Model::set_cost) of a solution, and the options of such a solution
    /// in ascending order. With several threads, which of the cheapest it is may differ between runs.
    ///
    /// ```
    /// use shared::cover::{Model, Solver};
    ///
    /// let mut model = Model::new(2, 0)?;
    /// for (items, cost) in [(0..1, 3), (1..2, 4), (0..2, 8)] {
    ///     let option = model.add_option(items)?;
    ///     model.set_cost(option, cost)?;
    /// }
    /// assert_eq!(Solver::automatic(&model).cheapest_cover(), Some((7, vec![0, 1])));
    /// # Ok::<(), shared::cover::ModelError>(())
    /// ```
    pub fn cheapest_cover(&mut self) -> Option<(u128, Vec<usize>)> {
        let (model, mut options) = (self.model, self.model.opening()?);
        let controls = &mut self.controls;
        if let Some(make_engine) = self.make_engine {
            for mut part in independent_parts(model, &options)? {
                remove_flat_rate(&mut part.model);
                let cover = cheapest_of_part(&part.model, make_engine, controls)?;
                options.extend(cover.iter().map(|&option| part.options[option]));
            }
        } else {
            let record = Record::new(model);
            offer_all(&mut *self.engine, options, &record, u64::MAX, controls);
            options = record.take_cover()?;
        }
        options.sort_unstable();
        Some((model.total_cost(&options), options))
    }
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

fn cheapest_of_part(
    model: &Model,
    make_engine: EngineMaker,
    controls: &mut Controls<'_>,
) -> Option<Vec<usize>> {
    let (partial, record) = (Partial::new(model)?, Record::new(model));
    let unit = record.unit as f64;
    let total = model.costs.iter().copied().map(u128::from).sum();
    let (mut prices, mut floor) = Prices::converged(&partial, unit);
    let mut pace = Pace::new(prices.usual_loss());

    let (mut sweep, mut answer) = (Sweep::new(model, Goal::LeastCost), None);
    let mut next_visit = (FIRST_VISIT * model.entries.len()) as f64;
    let start = controls.effort.updates;
    let mut rivals = |controls: &mut Controls<'_>| {
        let work = (controls.effort.updates - start) as f64;
        if answer.is_none() && work >= next_visit {
            next_visit = work * VISIT_GROWTH;
            let finished = offer_all_if_few(make_engine, &record, work, controls);
            answer = finished.then(|| record.take_cover());
        }
        if answer.is_none() && total <= u64::MAX.into() {
            let finished = sweep.race(work, work * SWEEP_SHARE, controls);
            answer = finished.map(|finished| finished.final_cover());
        }
        answer.as_ref().map_or(Continue(()), |_| Break(()))
    };

    loop {
        let target =
            (((floor + pace.gap) / unit).ceil() as u128).min(total / record.unit) * record.unit;
        let hire = || guided_engine(model, Pricing::new(model, prices.clone(), &record, target));
        let search = Search {
            root: Vec::new(),
            engine: &mut *hire(),
            hire: Some(&hire),
            limit: u128::MAX,
            visitor: None,
        };
        let before = controls.effort.updates;
        controls.run_search(model, search, &mut |controls, _| rivals(controls));
        let work = controls.effort.updates - before;
        let is_settled = record.most_wanted(total) <= Some(target);
        if is_settled || controls.out_of_budget || rivals(controls).is_break() {
            return answer.unwrap_or(record.take_cover());
        }
        pace.widen(work as f64, unit);
        // A large model needs many passes, so the root's prices get a share of each round's work.
        for _ in 0..work / ROOT_SHARE / model.option_count() as u64 {
            floor = floor.max(prices.improve(&partial));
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
