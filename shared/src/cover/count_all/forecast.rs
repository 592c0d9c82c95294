//! How many nodes a search that is under way will take.

use crate::cover::model::Model;
use crate::cover::portfolio::Turn;
use crate::cover::search::probe::{probe, Plan};
use crate::cover::search::EngineMaker;
use crate::random::Rng;

/// The search grows by this factor between revisions.
const GROWTH: f64 = 4.0;

/// A probe keeps one more node at each depth for this many nodes of the search, up to a limit.
const NODES_PER_WIDTH: u64 = 1 << 17;
const MAX_WIDTH: u64 = 256;
const DIVE: u64 = 32;

/// No search this large will end, so a probe need go no further.
const ENDLESS_WORK: f64 = 1e24;

/// Until this much of the tree is done, the forecast is the better measure of progress.
const TRUSTED_FRACTION: f64 = 0.05;

/// All figures are in nodes of the search.
#[derive(Clone, Copy, Default)]
pub struct Forecast {
    pub likely: f64,
    pub highest: f64,
    pub next_revision: f64,
    last: Option<Observation>,
}

/// How far the search had come at a revision, and the nodes that a probe foresaw.
#[derive(Clone, Copy)]
struct Observation {
    nodes: f64,
    fraction: f64,
    foreseen: f64,
}

impl Observation {
    /// The median and the highest of three guesses: two probes, and the pace between them. One
    /// probe can be a hundred times out, and the pace misleads in a lopsided tree.
    fn guesses_since(self, last: Self) -> (f64, f64) {
        let pace = (self.nodes - last.nodes) / (self.fraction - last.fraction).max(0.0);
        let paced = self.nodes + pace * (1.0 - self.fraction);
        let low = self.foreseen.min(last.foreseen);
        let high = self.foreseen.max(last.foreseen);
        (paced.min(high).max(low), paced.max(high))
    }
}

impl Forecast {
    /// Probes again if that is due, and corrects the turn's report of progress.
    pub fn revised(
        mut self,
        model: &Model,
        make_engine: EngineMaker,
        turn: &mut Turn<'_, '_>,
    ) -> Self {
        if turn.work >= self.next_revision {
            let (nodes, budget) = (turn.work as u64, &mut *turn.budget);
            let plan = Plan {
                width: (1 + nodes / NODES_PER_WIDTH).min(MAX_WIDTH) as usize,
                dive: DIVE,
                enough: ENDLESS_WORK,
            };
            let mut rng = Rng::new(nodes ^ budget.seed);
            let outer = budget.tighten(nodes + DIVE * model.primary as u64);
            let sample = probe(&mut *make_engine(model), &[], plan, &mut rng, budget);
            // A probe that is cut short still tells that the tree is at least so large.
            let _ = budget.restore(outer);
            let now = Observation {
                nodes: turn.work,
                fraction: turn.fraction,
                foreseen: sample.nodes,
            };
            (self.likely, self.highest) = match self.last.replace(now) {
                Some(last) => now.guesses_since(last),
                None => (now.foreseen, now.foreseen),
            };
            self.likely = self.likely.max(2.0 * turn.work);
            // Probing a deep tree takes many nodes, so the search first gets as many.
            self.next_revision = (turn.work * GROWTH).max(turn.work + sample.effort.nodes as f64);
        }
        if turn.fraction < TRUSTED_FRACTION {
            turn.fraction = TRUSTED_FRACTION.min(turn.work / self.likely);
        }
        self
    }
}
