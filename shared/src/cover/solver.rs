//! The one interface to every engine.

use super::bitsets::{bitset_engine, fitting_claims, suits_bitsets};
use super::controls::Controls;
use super::links::{Branching, Links};
use super::model::{EngineMaker, Model, ModelError};
use super::walk::{Effort, Explore, Visitor, Walk};
use crate::vector::Instructions;
use std::fmt;
use std::ops::ControlFlow;

/// A way to search. All find the same solutions, though not in the same order. A model with
/// multiplicities has an engine of its own, whichever is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Dancing Links. It takes any model, in memory in proportion to the model's size.
    Links(Branching),
    /// Bit sets, with vector instructions where the processor has them. Several times faster
    /// than links unless the model is large and sparse. It takes a model in which (items, with
    /// one more for each colour of each) × (options + primary items) is up to about 10⁸.
    Bitsets,
    /// Bit sets without vector instructions, as they run on other processors than x86-64.
    PortableBitsets,
}

/// The engine that suits the model's shape.
pub(super) fn suitable_engine(model: &Model) -> Box<dyn Explore + Send + '_> {
    let is_fast = suits_bitsets(model) || model.required_engine.is_some();
    let fast = is_fast.then(|| bitset_engine(model, Instructions::best()));
    fast.flatten()
        .unwrap_or_else(|| Box::new(Links::new(model, Branching::FewestOptions)))
}

/// Searches a [`Model`]. Each search starts afresh, however the last one ended.
///
/// A search can take exponential time; [`Solver::within`] bounds it. Its depth is not limited
/// by the stack.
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
    pub(super) model: &'a Model,
    pub(super) engine: Box<dyn Explore + Send + 'a>,
    /// `None` if the engine holds the user's rules, and so is the only one that may search.
    pub(super) make_engine: Option<EngineMaker>,
    pub(super) controls: Controls<'a>,
}

impl<'a> Solver<'a> {
    /// A solver with the engine that suits the model's shape.
    pub fn automatic(model: &'a Model) -> Self {
        Self::around(model, suitable_engine)
    }

    /// A solver with the given engine.
    ///
    /// # Errors
    ///
    /// If the model is too large for that engine.
    pub fn with_engine(model: &'a Model, engine: Engine) -> Result<Self, ModelError> {
        if let Engine::Links(branching) = engine {
            return Ok(Self::dancing_links(model, branching));
        }
        // Once the whole model fits, so do its parts, and neither falls back.
        let make: EngineMaker = match engine {
            Engine::Bitsets => {
                |it| bitset_engine(it, Instructions::best()).unwrap_or_else(|| suitable_engine(it))
            }
            _ => |it| {
                bitset_engine(it, Instructions::Portable).unwrap_or_else(|| suitable_engine(it))
            },
        };
        let fits = model.required_engine.is_some() || fitting_claims(model).is_some();
        fits.then(|| Self::around(model, make))
            .ok_or(ModelError::TooLarge)
    }

    /// A solver that uses Dancing Links, and tries an item's options in the order they were
    /// added. A submission that makes only these carries no other engine.
    pub fn dancing_links(model: &'a Model, branching: Branching) -> Self {
        let links: EngineMaker = match branching {
            Branching::FirstItem => |it| Box::new(Links::new(it, Branching::FirstItem)),
            _ => |it| Box::new(Links::new(it, Branching::FewestOptions)),
        };
        Self::around(model, model.required_engine.unwrap_or(links))
    }

    pub(super) fn around(model: &'a Model, make: EngineMaker) -> Self {
        Self {
            model,
            engine: make(model),
            make_engine: Some(make),
            controls: Controls::default(),
        }
    }

    /// The options of one solution in ascending order, with those chosen in advance.
    pub fn first(&mut self) -> Option<Vec<usize>> {
        let mut first = None;
        self.for_each(|solution| {
            first.insert(solution.to_vec()).sort_unstable();
            ControlFlow::Break(())
        });
        first
    }

    /// The number of solutions, found by visiting them, so no search could run long enough to
    /// overflow it. [`Solver::count_exactly`] is often far quicker, but makes a larger submission.
    pub fn count(&mut self) -> u128 {
        self.walk_tree(None)
    }

    /// Calls `visit` with each solution until it breaks. A solution's options come in no
    /// particular order, and include those chosen in advance.
    pub fn for_each(&mut self, mut visit: impl FnMut(&[usize]) -> ControlFlow<()>) {
        self.walk_tree(Some(&mut visit));
    }

    /// Runs `search` with a budget of `nodes` nodes.
    ///
    /// # Errors
    ///
    /// If the budget cut a search short. The solutions visited until then are still valid.
    pub fn within<T>(
        &mut self,
        nodes: u64,
        search: impl FnOnce(&mut Self) -> T,
    ) -> Result<T, OutOfBudget> {
        let controls = &mut self.controls;
        let (outer_max, outer_spent) = (controls.max_nodes, controls.out_of_budget);
        controls.max_nodes = Some(controls.effort.nodes + nodes.min(controls.nodes_left()));
        controls.out_of_budget = false;
        let answer = search(self);
        let controls = &mut self.controls;
        let spent = controls.out_of_budget;
        controls.out_of_budget = outer_spent || (spent && controls.max_nodes == outer_max);
        controls.max_nodes = outer_max;
        (!spent).then_some(answer).ok_or(OutOfBudget)
    }

    /// The effort of all this solver's searches so far.
    pub fn effort(&self) -> Effort {
        self.controls.effort
    }

    fn walk_tree(&mut self, visitor: Option<Visitor<'_>>) -> u128 {
        let Some(path) = self.model.opening() else {
            return 0;
        };
        let controls = &mut self.controls;
        let mut walk = Walk {
            path,
            effort: controls.effort,
            checkpoint: controls.max_nodes.unwrap_or(u64::MAX),
            out_of_budget: controls.out_of_budget,
            visitor,
            ..Walk::default()
        };
        let _ = self.engine.explore(&mut walk);
        (controls.effort, controls.out_of_budget) = (walk.effort, walk.out_of_budget);
        walk.solutions
    }
}

/// A search needed more nodes than [`Solver::within`] allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OutOfBudget;

impl fmt::Display for OutOfBudget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the search ran out of budget")
    }
}

impl std::error::Error for OutOfBudget {}
