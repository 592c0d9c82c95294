//! The cheapest cover, by branch and bound.
//!
//! A bound prunes well only against a cost that is nearly the least, and such a cover is hard to
//! find. So the search goes in *rounds*. Each looks only for covers within a *target*, which
//! starts just above the bound and rises so that a round takes a few times the work of the last.
//! The first round that finds a cover goes on to the cheapest.
//!
//! On a long, narrow model the gap between bound and cost grows with the length, and no bound
//! helps. So a sweep gets a share of the time as well.

mod prices;
mod pricing;
mod record;

use super::controls::Controls;
use super::guided::guided_engine;
use super::model::Model;
use super::office::Search;
use super::partial::Partial;
use super::parts::independent_parts;
use super::solver::Solver;
use super::sweep::{Goal, Sweep};
use prices::Prices;
use pricing::Pricing;
use record::Record;
use std::ops::ControlFlow::{Break, Continue};

/// The work of a round, as a multiple of the last one's.
const GROWTH: f64 = 5.0;

/// The least and the most by which a gap widens, as a part of itself.
const MIN_STEP: f64 = 1.0 / 16.0;
const MAX_STEP: f64 = 0.5;

/// The sweep may take this part of the search's work, and the root's prices one part in this many.
const SWEEP_SHARE: f64 = 0.25;
const ROOT_SHARE: u64 = 16;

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
        if self.make_engine.is_none() {
            options = self.cheapest_visited(options)?;
        } else {
            for part in independent_parts(model, &options)? {
                let cover = cheapest_of_part(&part.model, &mut self.controls)?;
                options.extend(cover.iter().map(|&option| part.options[option]));
            }
        }
        options.sort_unstable();
        Some((model.total_cost(&options), options))
    }

    fn cheapest_visited(&mut self, root: Vec<usize>) -> Option<Vec<usize>> {
        let (model, record) = (self.model, Record::new(self.model));
        let mut visit = |solution: &[usize]| {
            record.offer_cover(solution);
            Continue(())
        };
        let search = Search {
            root,
            engine: &mut *self.engine,
            hire: None,
            limit: u128::MAX,
            visitor: Some(&mut visit),
        };
        self.controls
            .run_search(model, search, &mut |_, _| Continue(()));
        record.take_cover()
    }
}

fn cheapest_of_part(model: &Model, controls: &mut Controls<'_>) -> Option<Vec<usize>> {
    let (partial, record) = (Partial::new(model)?, Record::new(model));
    let unit = record.unit as f64;
    let total = model.costs.iter().copied().map(u128::from).sum();
    let (mut prices, mut floor) = Prices::converged(&partial, unit);
    let mut pace = Pace::new(prices.usual_loss());

    let (mut sweep, mut swept) = (Sweep::new(model, Goal::LeastCost), None);
    let start = controls.effort.updates;
    let mut sweep_on = |controls: &mut Controls<'_>| {
        let work = (controls.effort.updates - start) as f64;
        if swept.is_none() && total <= u64::MAX.into() {
            let finished = sweep.race(work, work * SWEEP_SHARE, controls);
            swept = finished.map(|finished| finished.final_cover());
        }
        swept.as_ref().map_or(Continue(()), |_| Break(()))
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
        controls.run_search(model, search, &mut |controls, _| sweep_on(controls));
        let work = controls.effort.updates - before;
        let is_settled = record.most_wanted(total) <= Some(target);
        if is_settled || controls.out_of_budget || sweep_on(controls).is_break() {
            return swept.unwrap_or(record.take_cover());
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
