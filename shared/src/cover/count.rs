//! Counting by whichever method suits.
//!
//! The model is split into parts, whose counts multiply. For each, a search starts, and small
//! ones simply finish. Otherwise probes forecast its work, and a sweep runs for as long as it
//! promises to beat that. As the search grows, the forecast is revised and the sweep may go on
//! from where it paused. So neither a poor forecast nor a failed sweep costs much.
//! If both are slow and many options are dead ends, the count starts again without those.

use super::big_count::BigCount;
use super::controls::{nodes_per_check_in, Controls};
#[cfg(not(submission))]
use super::dead_ends::without_dead_ends;
use super::model::{EngineMaker, Model};
use super::office::{Progress, Search};
use super::parts::independent_parts;
use super::probe::{census_work, probe_tree, work_of, Plan};
use super::solver::Solver;
use super::sweep::{Goal, Sweep};
use super::walk::{Explore, Walk};
use crate::random::Rng;
use std::ops::ControlFlow::{self, Break, Continue};

/// A sweep must promise to take this part of the search's work, since it usually takes longer.
const SWEEP_SHARE: f64 = 0.25;

/// A sweep gets at most this many times the search's work so far, since early forecasts are wild.
/// A limit may end a search at any moment, so then it gets far less.
const LEAD: f64 = 128.0;
const LEAD_UNDER_LIMIT: f64 = 0.5;

/// The search grows by this factor between forecasts.
const GROWTH: u64 = 4;

/// Starting again pays only if the search may take this many times its nodes so far.
const RESTART_MARGIN: f64 = 16.0;

/// A forecast keeps one more node at each depth for this many nodes of the search, up to a limit.
const NODES_PER_WIDTH: u64 = 1 << 17;
const MAX_WIDTH: u64 = 256;
const DIVE: u64 = 32;

/// No search this large will end, so a forecast need go no further.
const ENDLESS_WORK: f64 = 1e24;

/// Until this much of the tree is done, the forecast is the better measure of progress.
const TRUSTED_FRACTION: f64 = 0.05;

impl Solver<'_> {
    /// The number of solutions, however large. Where many partial solutions leave the same problem
    /// behind, as in tilings, they are counted together, within a
    /// [limit on memory](Self::limit_memory).
    ///
    /// ```
    /// use shared::cover::{Model, Shape, Solver};
    ///
    /// let mut model = Model::new(12 * 12, 0)?;
    /// for cells in Shape::new("##").on_board(12, 12) {
    ///     model.add_option(cells)?;
    /// }
    /// let tilings = Solver::automatic(&model).count_exactly();
    /// assert_eq!(tilings.to_string(), "53060477521960000");
    /// # Ok::<(), shared::cover::ModelError>(())
    /// ```
    pub fn count_exactly(&mut self) -> BigCount {
        self.tally_solutions(u128::MAX)
    }

    /// The number of solutions, or `limit` if there are at least that many. The methods are those
    /// of [`Solver::count_exactly`].
    pub fn count_at_most(&mut self, limit: u128) -> u128 {
        let count = self.tally_solutions(limit).to_u128();
        count.map_or(limit, |count| count.min(limit))
    }

    /// The exact count, or any from `limit` up.
    fn tally_solutions(&mut self, limit: u128) -> BigCount {
        let (model, controls, engine) = (self.model, &mut self.controls, &mut *self.engine);
        let Some(root) = self.model.opening().filter(|_| limit > 0) else {
            return 0.into();
        };
        let Some(make_engine) = self.make_engine else {
            let (hire, visitor) = (None, None);
            let search = Search {
                root,
                engine,
                hire,
                limit,
                visitor,
            };
            return controls
                .run_search(model, search, &mut |_, _| Continue(()))
                .into();
        };
        if let Ok(count) = glance(model, engine, &root, limit, controls) {
            return count.into();
        }
        count_parts(model, &root, make_engine, limit, controls)
    }
}

fn count_parts(
    model: &Model,
    root: &[usize],
    make_engine: EngineMaker,
    limit: u128,
    controls: &mut Controls<'_>,
) -> BigCount {
    let Some(parts) = independent_parts(model, root) else {
        return 0.into();
    };
    let mut factors = Vec::new();
    for part in &parts {
        factors.push(count_part(&part.model, make_engine, limit, controls));
        if factors.last() == Some(&0.into()) {
            break;
        }
    }
    BigCount::product_of(&factors)
}

/// The count, if a short search gives it. If not, the work of a node.
fn glance(
    model: &Model,
    engine: &mut dyn Explore,
    root: &[usize],
    limit: u128,
    controls: &mut Controls<'_>,
) -> Result<u128, f64> {
    let nodes = nodes_per_check_in(model) / 4 + model.primary as u64;
    let mut walk = Walk {
        path: root.to_vec(),
        checkpoint: nodes.min(controls.nodes_left()),
        ..Walk::default()
    };
    let _ = engine.explore(&mut walk);
    controls.add_effort(walk.effort);
    if !walk.out_of_budget || walk.solutions >= limit || controls.check_in(0, 0.0).is_break() {
        return Ok(walk.solutions);
    }
    let mut work = work_of(walk.effort);
    if !model.multiplicities.is_empty() {
        work += census_work(model, walk.effort);
    }
    Err(work / walk.effort.nodes as f64)
}

fn count_part(
    model: &Model,
    make_engine: EngineMaker,
    limit: u128,
    controls: &mut Controls<'_>,
) -> BigCount {
    let mut engine = make_engine(model);
    let work_per_node = match glance(model, &mut *engine, &[], limit, controls) {
        Ok(count) => return count.into(),
        Err(work_per_node) => work_per_node,
    };
    let mut race = Race {
        model,
        make_engine,
        lead: if limit < u128::MAX {
            LEAD_UNDER_LIMIT
        } else {
            LEAD
        },
        work_per_node,
        forecast: 0.0,
        highest_guess: 0.0,
        next_turn: 0,
        last_turn: None,
        sweep: Sweep::new(model, Goal::Count),
        swept: None,
        pruned: None,
    };
    let hire = || make_engine(model);
    let search = Search {
        root: Vec::new(),
        engine: &mut *engine,
        hire: Some(&hire),
        limit,
        visitor: None,
    };
    let found = controls.run_search(model, search, &mut |controls, now| {
        race.take_turn(controls, now)
    });
    let Some(pruned) = race.pruned.take() else {
        return race.swept.unwrap_or(found.into());
    };
    drop((race, engine));
    count_parts(&pruned, &[], make_engine, limit, controls)
}

/// The sweep's side of a race with the search.
struct Race<'a> {
    model: &'a Model,
    make_engine: EngineMaker,
    lead: f64,
    work_per_node: f64,
    /// In the search's nodes: its likely size, its largest, and when the sweep's turn comes.
    forecast: f64,
    highest_guess: f64,
    next_turn: u64,
    last_turn: Option<Turn>,
    sweep: Sweep<'a>,
    swept: Option<BigCount>,
    pruned: Option<Model>,
}

/// How far the search had come at one of the sweep's turns, and the nodes that a probe foresaw.
#[derive(Clone, Copy)]
struct Turn {
    nodes: f64,
    fraction: f64,
    foreseen: f64,
}

impl Turn {
    /// The median and the highest of three guesses at the nodes that the search will take: two
    /// probes, and the pace between them. One probe can be a hundred times out, and the pace
    /// misleads in a lopsided tree.
    fn guesses_since(self, last: Self) -> (f64, f64) {
        let pace = (self.nodes - last.nodes) / (self.fraction - last.fraction).max(0.0);
        let paced = self.nodes + pace * (1.0 - self.fraction);
        let low = self.foreseen.min(last.foreseen);
        let high = self.foreseen.max(last.foreseen);
        (paced.min(high).max(low), paced.max(high))
    }
}

impl Race<'_> {
    fn take_turn(&mut self, controls: &mut Controls<'_>, search: &mut Progress) -> ControlFlow<()> {
        let nodes = search.nodes as f64;
        if search.nodes >= self.next_turn {
            self.revise_forecast(search, controls);
            // A submission has no room for this. It finds the same counts without.
            #[cfg(not(submission))]
            if self.highest_guess > RESTART_MARGIN * nodes {
                self.pruned = without_dead_ends(self.model, nodes, self.work_per_node, controls);
                if self.pruned.is_some() {
                    return Break(());
                }
            }
            let rival = (self.forecast - nodes) * self.work_per_node * SWEEP_SHARE;
            let allowance = nodes * self.work_per_node * self.lead;
            if let Some(finished) = self.sweep.race(rival, allowance, controls) {
                self.swept = Some(BigCount::from_words(finished.final_count()));
                return Break(());
            }
        }
        if search.fraction < TRUSTED_FRACTION {
            search.fraction = TRUSTED_FRACTION.min(nodes / self.forecast);
        }
        Continue(())
    }

    fn revise_forecast(&mut self, search: &Progress, controls: &mut Controls<'_>) {
        let nodes = search.nodes;
        let plan = Plan {
            width: (1 + nodes / NODES_PER_WIDTH).min(MAX_WIDTH) as usize,
            dive: DIVE,
            max_nodes: controls
                .nodes_left()
                .min(nodes + DIVE * self.model.primary as u64),
            enough: ENDLESS_WORK,
        };
        let engine = &mut *(self.make_engine)(self.model);
        let sample = probe_tree(engine, &[], plan, &mut Rng::new(nodes));
        controls.add_effort(sample.effort);
        let turn = Turn {
            nodes: nodes as f64,
            fraction: search.fraction,
            foreseen: sample.nodes,
        };
        let (median, highest) = match self.last_turn.replace(turn) {
            Some(last) => turn.guesses_since(last),
            None => (turn.foreseen, turn.foreseen),
        };
        self.forecast = median.max(2.0 * turn.nodes);
        self.highest_guess = highest;
        // A deep tree is dear to probe, and may still be small.
        let repaid = nodes + sample.effort.nodes;
        self.next_turn = nodes.saturating_mul(GROWTH).max(repaid);
    }
}
