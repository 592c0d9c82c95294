//! The portfolio for one solution, or a few.

use super::equations::Equations;
use super::learner::Learner;
use super::local_search::LocalSearch;
use super::scaling::{Group, Scaling};
use crate::cover::budget::{Budget, Effort};
use crate::cover::components::components;
use crate::cover::model::{Model, Multiplicities};
use crate::cover::parallel::side_by_side;
use crate::cover::portfolio::Portfolio;
use crate::cover::search::bitsets::bitset_engine;
use crate::cover::search::{Engine, Search};
use crate::cover::sweep::{LeastCost, Sweep};
use crate::vector::Instructions;
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::ops::ControlFlow::{self, Break, Continue};

/// Algorithm X first has this many nodes to itself, and one more for each item, so that an easy
/// model never sets up anything else. Its rivals' turns are as long as this many nodes.
const TURN: u64 = 1024;
/// Algorithm X runs on bit sets, and only if at least one in this many of their bits is set.
const SPARSEST: usize = 256;
/// The learner's first turn has this much work for each entry of the model, up to a limit. A few
/// runs are often enough where Algorithm X was only unlucky.
const OPENING_PER_ENTRY: u64 = 32;
const MAX_OPENING: u64 = 2_000_000;
/// A node of Algorithm X takes as long as about this many units of the learner's work.
const WORK_PER_NODE: u64 = 25;
/// For each node, the learner gets this many units where it is likely to win, and this many elsewhere.
const FAVOURED: u64 = 400;
const UNFAVOURED: u64 = 2;
/// With multiplicities, a node of Algorithm X takes at least this many times as long.
const SLOWER_NODES: u64 = 3;
/// With more options than this to an item, nogoods are too long for the learner to be favoured.
const MAX_CHOICES: usize = 12;
/// Each thread has a learner with a seed of its own, up to this many.
const MAX_LEARNERS: usize = 16;
/// Each proof gets one unit of work for this many of the learner's.
const EQUATIONS_RATIO: u64 = 20;
const SCALING_RATIO: u64 = 8;
/// Local search wins soon or not at all. So its first turn, after this many nodes, is a long one. Then
/// it gets one unit of work for this many of the other searches'.
const FIRST_LOCAL_SEARCH: f64 = 8192.0;
const LOCAL_SEARCH_RATIO: u64 = 20;
/// With multiplicities, a sweep is tried after this many nodes, and afresh each time they have grown
/// by this factor. It gets this much of its work for each.
const FIRST_SWEEP: f64 = 4096.0;
const SWEEP_GROWTH: f64 = 4.0;
const SWEEP_WORK_PER_NODE: f64 = 40.0;
/// Scaling gives up once a proof is this many passes away.
const PATIENCE: f64 = 1e6;

/// Finds one solution of a [`Model`], or a few, or proves that there is none. This is how
/// [`Solver::automatic`](crate::cover::Solver::automatic) answers `first` and `up_to`; ask that
/// for a budget, threads or progress.
///
/// It shares its time between Algorithm X, a search that learns from conflicts and restarts, a local
/// search, and proofs by counting. The worst case is still exponential. It takes memory in proportion to the
/// model, and up to about 60 MB more. With multiplicities, merging may take 256 MiB.
/// The same model and seed always give the same answer.
///
/// ```
/// use shared::cover::{Finder, Model};
///
/// // Pair off 21 people: more than 600 million ways to fail.
/// let mut model = Model::new(21, 0)?;
/// for one in 0..21 {
///     for other in 0..one {
///         model.add_option([one, other])?;
///     }
/// }
/// assert_eq!(Finder::automatic(&model).first(), None);
///
/// model.add_option([0])?;
/// assert_eq!(Finder::automatic(&model).seed(7).up_to(2).len(), 2);
/// # Ok::<(), shared::cover::ModelError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Finder<'a> {
    model: &'a Model,
    methods: Methods,
    seed: u64,
    effort: Effort,
}

#[derive(Clone, Copy, Debug)]
enum Methods {
    All,
    LearningOnly,
}

impl<'a> Finder<'a> {
    /// A finder that uses every method.
    ///
    /// For a smaller bundle, call `first` on a `shared::dlx::Dlx`, or use `Finder::learning_only`.
    pub fn automatic(model: &'a Model) -> Self {
        Self::new(model, Methods::All)
    }

    /// A finder that only learns and restarts, to study what that achieves alone.
    pub fn learning_only(model: &'a Model) -> Self {
        Self::new(model, Methods::LearningOnly)
    }

    fn new(model: &'a Model, methods: Methods) -> Self {
        Self {
            model,
            methods,
            seed: 0,
            effort: Effort::default(),
        }
    }

    /// Fixes the random choices, in place of the seed 0. An easy model is solved with none.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The options of one solution in ascending order, with those chosen in advance.
    pub fn first(&mut self) -> Option<Vec<usize>> {
        self.up_to(1).pop()
    }

    /// `limit` different solutions, or all if there are fewer.
    pub fn up_to(&mut self, limit: usize) -> Vec<Vec<usize>> {
        let mut budget = Budget::unlimited();
        budget.seed = self.seed;
        let found = self.find(limit, &mut budget);
        self.effort += budget.effort;
        found
    }

    /// The effort of all this finder's searches so far.
    pub fn effort(&self) -> Effort {
        self.effort
    }

    pub(in crate::cover) fn find(&self, limit: usize, budget: &mut Budget<'_>) -> Vec<Vec<usize>> {
        let solutions = RefCell::default();
        let found = Found { solutions, limit };
        if limit > 0 {
            match self.methods {
                Methods::All => race(self.model, &found, budget),
                Methods::LearningOnly => learn(self.model, &found, budget),
            };
        }
        Vec::from_iter(found.solutions.into_inner())
    }
}

/// The solutions so far. Two methods may find the same one.
struct Found {
    solutions: RefCell<BTreeSet<Vec<usize>>>,
    limit: usize,
}

impl Found {
    /// Breaks once there are enough.
    fn add(&self, solution: &[usize]) -> ControlFlow<()> {
        let (mut solutions, mut solution) = (self.solutions.borrow_mut(), solution.to_vec());
        solution.sort_unstable();
        solutions.insert(solution);
        match solutions.len() < self.limit {
            true => Continue(()),
            false => Break(()),
        }
    }
}

fn learn(model: &Model, found: &Found, budget: &mut Budget<'_>) -> Option<()> {
    let mut learner = Learner::new(model, budget.seed)?;
    learner.resume(u64::MAX, found.limit, budget);
    let _ = learner.solutions.iter().try_for_each(|it| found.add(it));
    Some(())
}

/// Algorithm X, unless the model is too large or sparse for bit sets. That is the learner's kind.
fn lead_engine(model: &Model) -> Option<Box<dyn Engine + '_>> {
    let bits = model.option_count().saturating_mul(model.primary);
    (bits / SPARSEST <= model.entries.len()).then(|| bitset_engine(model, Instructions::best()))?
}

fn race(model: &Model, found: &Found, budget: &mut Budget<'_>) -> Option<()> {
    let mut visit = |solution: &[usize]| found.add(solution);
    let Some(mut engine) = lead_engine(model) else {
        return rivals(model, found, budget)?.without_lead(TURN as f64, budget);
    };
    let outer = budget.tighten(TURN + model.primary as u64);
    let mut opening = Search::new(model, &mut *engine, None);
    opening.visitor = Some(&mut visit);
    opening.run(budget);
    if budget.restore(outer).is_err() && !budget.cut_short {
        let spawn = || lead_engine(model).expect("the first thread has one");
        let mut search = Search::new(model, &mut *engine, Some(&spawn));
        search.visitor = Some(&mut visit);
        let _ = rivals(model, found, budget)?.race(search, budget);
    }
    Some(())
}

/// All the other methods, whose work is measured in nodes of Algorithm X. `None` if it is
/// already plain that there is no solution.
fn rivals<'p>(
    model: &'p Model,
    found: &'p Found,
    budget: &Budget<'_>,
) -> Option<Portfolio<'p, ()>> {
    let mut learners = vec![Learner::new(model, budget.seed)?];
    let groups: Vec<Group> = learners[0].trail.groups();
    let choices: usize = groups.iter().map(|group| group.options.len()).sum();
    let pace = match choices <= MAX_CHOICES * groups.len() {
        // With multiplicities, the tree of Algorithm X is seldom small.
        _ if model.has_multiplicities() => FAVOURED * SLOWER_NODES,
        true => FAVOURED,
        false => UNFAVOURED,
    };
    if pace > UNFAVOURED {
        for thread in 1..budget.threads.count().min(MAX_LEARNERS) as u64 {
            learners.push(Learner::new(model, budget.seed.wrapping_add(thread))?);
        }
    }
    let opening = MAX_OPENING.min(OPENING_PER_ENTRY * model.entries.len() as u64);
    let mut equations = Equations::new(&groups, model.option_count());
    let mut scaling = Scaling::new(model.option_count(), PATIENCE);

    let mut portfolio = Portfolio::new(|effort| effort.nodes);
    portfolio.add(0.0, move |turn| {
        let nodes = turn.work as u64 + TURN;
        let deadline = opening + nodes * pace;
        // A proof is often short, so both start as if the learner were favoured.
        let for_proofs = deadline.max(opening + TURN * FAVOURED);
        if found.solutions.borrow().is_empty()
            && (scaling.refute(&groups, for_proofs / SCALING_RATIO)
                || equations.refute(for_proofs / EQUATIONS_RATIO))
        {
            return Some(());
        }
        let limit = found.limit;
        side_by_side(&mut learners, turn.budget, |learner, budget| {
            learner.resume(deadline, limit, budget)
        });
        let is_exhausted = learners.iter().any(|learner| learner.is_exhausted);
        let mut solutions = learners.iter_mut().flat_map(|it| it.solutions.drain(..));
        (solutions.try_for_each(|it| found.add(&it)).is_break() || is_exhausted).then_some(())
    });
    let mut walk = None;
    portfolio.add(FIRST_LOCAL_SEARCH, move |turn| {
        let walk = walk.get_or_insert_with(|| LocalSearch::new(model, turn.budget.seed));
        let work = (turn.work as u64 + TURN) * (WORK_PER_NODE + pace);
        let deadline = 4 * opening + work / LOCAL_SEARCH_RATIO;
        while found.add(&walk.as_mut()?.resume(deadline)?).is_continue() {}
        Some(())
    });
    if let Multiplicities::Ranges(_) = model.multiplicities {
        portfolio.add(FIRST_SWEEP, move |turn| {
            turn.next = turn.work * SWEEP_GROWTH;
            let cover = swept_cover(model, turn.work * SWEEP_WORK_PER_NODE, turn.budget)?;
            cover.map_or(Some(()), |cover| found.add(&cover).is_break().then_some(()))
        });
    }
    Some(portfolio)
}

/// A solution or none, if sweeps settle that within `work`. Learning is poor at counting arguments,
/// which multiplicities call for, and a narrow model's sweep needs no argument.
fn swept_cover(model: &Model, work: f64, budget: &mut Budget<'_>) -> Option<Option<Vec<usize>>> {
    let (Some(mut options), Some(components)) = (model.opening(), components(model)) else {
        return Some(None);
    };
    let mut is_whole = true;
    for mut component in components {
        let share = work * component.options.len() as f64 / model.option_count() as f64;
        component.model.costs.clear();
        let answer =
            Sweep::<LeastCost>::new(&component.model).resume(SWEEP_GROWTH * share, share, budget);
        match answer {
            Some(Some(cover)) => options.extend(cover.iter().map(|&it| component.options[it])),
            Some(None) => return Some(None),
            None => is_whole = false,
        }
    }
    is_whole.then_some(Some(options))
}
