//! Every question, each a few lines that pick a method.

use super::big_count::BigCount;
use super::budget::{Budget, Effort, OutOfBudget, Progress, Threads};
use super::count_all;
use super::estimate::{estimate, Estimate};
use super::find_cheapest;
use super::find_one::Finder;
use super::list_all::Team;
use super::model::Model;
use super::search::rules::rules_engine;
use super::search::{fastest_engine, linked_engine};
use super::search::{Branching, Engine, EngineMaker, Partial, Search, Visitor};
use std::ops::ControlFlow::{self, Break, Continue};

/// Up to this many solutions are found one by one, which beats counting where any is hard to find.
const MAX_FOUND_ONE_BY_ONE: u128 = 64;

/// Answers questions about a [`Model`]. The constructor picks the method, and the call asks the
/// question. Each question starts afresh, however the last one ended.
///
/// A question can take exponential time; [`Solver::within`] bounds it. The depth of a search is
/// not limited by the stack.
///
/// ```
/// use shared::cover::{Model, Solver};
/// use std::ops::ControlFlow;
///
/// let mut model = Model::new(2, 0)?;
/// for option in [vec![0], vec![1], vec![0, 1]] {
///     model.add_option(option)?;
/// }
/// let mut solver = Solver::automatic(&model);
/// assert_eq!(solver.count(), 2);
///
/// let mut shortest = usize::MAX;
/// solver.for_each(|solution| {
///     shortest = shortest.min(solution.len());
///     ControlFlow::Continue(())
/// });
/// assert_eq!(shortest, 1);
/// assert!(solver.within(1, Solver::count).is_err());
/// # Ok::<(), shared::cover::ModelError>(())
/// ```
pub struct Solver<'a> {
    method: Method<'a>,
    team: Team<'a>,
}

enum Method<'a> {
    Automatic,
    DancingLinks(EngineMaker),
    /// The one engine that holds the user's rules.
    Rules(Box<dyn Engine + 'a>),
}

/// # Methods
impl<'a> Solver<'a> {
    /// A solver that answers each question by the best methods that the library has.
    ///
    /// For a smaller bundle, use `Solver::dancing_links`, or `shared::dlx::Dlx`.
    pub fn automatic(model: &'a Model) -> Self {
        Self::new(model, Method::Automatic)
    }

    /// A solver that searches with Dancing Links, and tries an item's options in the order they
    /// were added. [`count_exactly`](Self::count_exactly), [`count_at_most`](Self::count_at_most)
    /// and [`cheapest_cover`](Self::cheapest_cover) still merge and bound; the other questions are
    /// plain searches. With multiplicities, it branches on the fewest options.
    pub fn dancing_links(model: &'a Model, branching: Branching) -> Self {
        let links: EngineMaker = match branching {
            Branching::FewestOptions => |it| linked_engine(it, Branching::FewestOptions),
            Branching::FirstItem => |it| linked_engine(it, Branching::FirstItem),
        };
        Self::new(model, Method::DancingLinks(links))
    }

    /// A solver that searches by your own rules. It answers every question by that search alone,
    /// on one thread.
    ///
    /// `bound` sees each node, with the least cost of the solutions that this search has found,
    /// which is `u128::MAX` at first. If it returns false, the node and all below it are skipped.
    /// `rule` then names the open item to branch on, or gives `None` to skip the node after all.
    /// The item's options are tried in the order they were added.
    ///
    /// ```
    /// use shared::cover::{Model, Solver};
    ///
    /// // Cut a strip of 10 cells into at most 3 pieces of at most 4 cells.
    /// let mut model = Model::new(10, 0)?;
    /// for start in 0..10 {
    ///     for end in start + 1..=10.min(start + 4) {
    ///         model.add_option(start..end)?;
    ///     }
    /// }
    /// let mut solver = Solver::with_rules(
    ///     &model,
    ///     |node, _| 4 * node.taken().len() + node.open_items().count() <= 4 * 3,
    ///     |node| node.open_items().next(),
    /// );
    /// assert_eq!(solver.count(), 6);
    /// # Ok::<(), shared::cover::ModelError>(())
    /// ```
    ///
    /// # Panics
    ///
    /// A search panics if `rule` names an item that is not open.
    pub fn with_rules(
        model: &'a Model,
        bound: impl FnMut(&Partial<'_>, u128) -> bool + Send + 'a,
        rule: impl FnMut(&Partial<'_>) -> Option<usize> + Send + 'a,
    ) -> Self {
        Self::new(model, Method::Rules(rules_engine(model, bound, rule)))
    }

    fn new(model: &'a Model, method: Method<'a>) -> Self {
        let budget = Budget::unlimited();
        let team = Team { model, budget };
        Self { method, team }
    }
}

/// # Questions
impl Solver<'_> {
    /// The options of one solution in ascending order, with those chosen in advance.
    ///
    /// For a smaller bundle, call `first` on a `shared::dlx::Dlx` or on `Solver::dancing_links`.
    pub fn first(&mut self) -> Option<Vec<usize>> {
        self.up_to(1).pop()
    }

    /// `limit` different solutions, or all if there are fewer: 2 tells whether one is unique.
    /// They are kept in memory, so use [`Solver::for_each`] for many.
    pub fn up_to(&mut self, limit: usize) -> Vec<Vec<usize>> {
        match self.method {
            Method::Automatic => {
                Finder::automatic(self.team.model).find(limit, &mut self.team.budget)
            }
            Method::DancingLinks(_) | Method::Rules(_) => self.first_visited(limit),
        }
    }

    /// The number of solutions.
    ///
    /// For a smaller bundle, call `count` on a `shared::dlx::Dlx`, or `count_exactly` on
    /// `Solver::dancing_links`.
    ///
    /// # Panics
    ///
    /// If there are 2¹²⁸ or more, which [`Solver::count_exactly`] can count.
    pub fn count(&mut self) -> u128 {
        match self.method {
            Method::Automatic => (self.count_exactly().to_u128())
                .expect("there are 2^128 solutions or more: call count_exactly"),
            Method::DancingLinks(_) | Method::Rules(_) => self.search(None),
        }
    }

    /// The number of solutions, however large. Where many partial solutions leave the same problem
    /// behind, as in tilings, they are counted together, within a
    /// [limit on memory](Self::limit_memory).
    ///
    /// For a smaller bundle, ask `Solver::dancing_links`, or call `count` on that or on a
    /// `shared::dlx::Dlx`.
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
        self.count_to(u128::MAX)
    }

    /// The number of solutions, or `limit` if there are at least that many.
    ///
    /// For a smaller bundle, call `up_to` for a few solutions, or `count` for many.
    pub fn count_at_most(&mut self, limit: u128) -> u128 {
        match self.method {
            Method::Automatic if limit <= MAX_FOUND_ONE_BY_ONE => {
                self.up_to(limit as usize).len() as u128
            }
            _ => self.count_to(limit).to_u128().unwrap_or(limit).min(limit),
        }
    }

    /// The least total [cost](Model::set_cost) of a solution, and the options of such a solution
    /// in ascending order. With several threads, which of the cheapest it is may differ between runs.
    ///
    /// For a smaller bundle, write the search on `shared::dlx::Dlx`, or use `Solver::with_rules`.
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
        let (model, budget) = (self.team.model, &mut self.team.budget);
        let mut options = match &mut self.method {
            Method::Automatic => find_cheapest::cheapest(model, fastest_engine, budget),
            Method::DancingLinks(links) => find_cheapest::cheapest(model, *links, budget),
            Method::Rules(engine) => find_cheapest::cheapest_visited(model, &mut **engine, budget),
        }?;
        options.sort_unstable();
        Some((model.total_cost(&options), options))
    }

    /// Calls `visit` with each solution until it breaks, always on the calling thread. A
    /// solution's options come in no particular order, and include those chosen in advance.
    pub fn for_each(&mut self, mut visit: impl FnMut(&[usize]) -> ControlFlow<()>) {
        self.search(Some(&mut visit));
    }

    /// Estimates the search of [`Solver::for_each`], usually within a second, though a tree of a
    /// thousand levels can take a minute. Each `seed` draws another sample, and the same one on
    /// any number of threads.
    ///
    /// ```
    /// use shared::cover::{Model, Solver};
    ///
    /// let mut model = Model::new(30, 0)?;
    /// for option in 0..300 {
    ///     model.add_option([option / 10])?;
    /// }
    /// let estimate = Solver::automatic(&model).estimate_search(1);
    /// assert_eq!(estimate.solutions.log10().round(), 30.0);
    /// # Ok::<(), shared::cover::ModelError>(())
    /// ```
    pub fn estimate_search(&mut self, seed: u64) -> Estimate {
        let (model, budget) = (self.team.model, &mut self.team.budget);
        let make_engine: EngineMaker = match &mut self.method {
            Method::Automatic => fastest_engine,
            Method::DancingLinks(links) => *links,
            Method::Rules(engine) => return estimate(model, &mut **engine, None, seed, budget),
        };
        let spawn = || make_engine(model);
        let mut engine = spawn();
        estimate(model, &mut *engine, Some(&spawn), seed, budget)
    }

    /// The exact count, or any from `limit` up.
    fn count_to(&mut self, limit: u128) -> BigCount {
        let (model, budget) = (self.team.model, &mut self.team.budget);
        match &mut self.method {
            Method::Automatic => count_all::count(model, fastest_engine, limit, budget),
            Method::DancingLinks(links) => count_all::count(model, *links, limit, budget),
            Method::Rules(engine) => {
                let mut search = Search::new(model, &mut **engine, None);
                search.limit = limit;
                search.run(budget).solutions.into()
            }
        }
    }

    /// A plain search. Returns the number of solutions that it found.
    fn search(&mut self, visitor: Option<Visitor<'_>>) -> u128 {
        match &mut self.method {
            Method::Automatic => self.team.search(fastest_engine, visitor),
            Method::DancingLinks(links) => self.team.search(*links, visitor),
            Method::Rules(engine) => {
                let mut search = Search::new(self.team.model, &mut **engine, None);
                search.visitor = visitor.map(|visitor| visitor as _);
                search.run(&mut self.team.budget).solutions
            }
        }
    }

    fn first_visited(&mut self, limit: usize) -> Vec<Vec<usize>> {
        let mut found: Vec<Vec<usize>> = Vec::new();
        if limit > 0 {
            self.for_each(|solution| {
                found.push(solution.to_vec());
                (found.len() < limit)
                    .then_some(())
                    .map_or(Break(()), Continue)
            });
        }
        found.iter_mut().for_each(|options| options.sort_unstable());
        found
    }
}

/// # Settings
///
/// They apply to every question.
impl<'a> Solver<'a> {
    /// Asks `question` with a budget of `nodes` nodes.
    ///
    /// # Errors
    ///
    /// If the budget cut it short. The solutions visited until then are still valid.
    pub fn within<T>(
        &mut self,
        nodes: u64,
        question: impl FnOnce(&mut Self) -> T,
    ) -> Result<T, OutOfBudget> {
        let outer = self.team.budget.tighten(nodes);
        let answer = question(self);
        self.team.budget.restore(outer).map(|()| answer)
    }

    /// Works on up to `threads` threads, and at most 256. The caller's own is one of them, so 0 acts as 1. Merging
    /// partial solutions takes one thread only. With several, which solution comes first may differ
    /// between runs, and each thread may overrun a [budget](Self::within) by some 10,000 nodes.
    ///
    /// For a smaller bundle, leave this call out: sites give a solution one core.
    pub fn use_threads(&mut self, threads: usize) {
        self.team.budget.threads = Threads::up_to(threads);
    }

    /// Fixes the random choices, in place of the seed 0. The seed changes how long a question
    /// takes and which solution is found, but never a count or a least cost.
    pub fn use_seed(&mut self, seed: u64) {
        self.team.budget.seed = seed;
    }

    /// Has `watcher` called every 64 to 2,048 nodes. It holds up the search, so keep it quick.
    pub fn watch(&mut self, watcher: impl FnMut(Progress) + Send + 'a) {
        self.team.watch(watcher);
    }

    /// Sets the memory for remembering partial solutions and linear programs, which is 256 MiB until
    /// then. Where that is too little, the model is divided into cases or searched. With 0 it is searched.
    pub fn limit_memory(&mut self, bytes: usize) {
        self.team.budget.memory = bytes;
    }

    /// The effort of all this solver's questions so far.
    pub fn effort(&self) -> Effort {
        self.team.effort()
    }
}
