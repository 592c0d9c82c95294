//! The entry point.

use super::learner::{Learner, Record};
use super::turns::{Others, TURN};
use crate::cover::model::Model;
use crate::cover::solver::suitable_engine;
use crate::cover::walk::{Effort, Walk};
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::ops::ControlFlow::{Break, Continue};

/// Finds one solution of a [`Model`], or a few, or proves that there is none.
///
/// It shares its time between Algorithm X, a search that learns from conflicts and restarts, and
/// proofs by counting. So it ends on many models where [`Solver::first`] never would, though the
/// worst case is still exponential. It takes memory in proportion to the model, and up to about
/// 60 MB more. The same model and seed always give the same answer. A model with multiplicities
/// gets Algorithm X alone.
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
/// assert_eq!(Finder::new(&model).first(), None);
///
/// model.add_option([0])?;
/// assert_eq!(Finder::new(&model).seed(7).up_to(2).len(), 2);
/// # Ok::<(), shared::cover::ModelError>(())
/// ```
///
/// [`Solver::first`]: crate::cover::Solver::first
#[derive(Clone, Debug)]
pub struct Finder<'a> {
    model: &'a Model,
    seed: u64,
    only_learns: bool,
    effort: Effort,
}

impl<'a> Finder<'a> {
    /// A finder that uses whatever suits the model.
    pub fn new(model: &'a Model) -> Self {
        Self {
            model,
            seed: 0,
            only_learns: false,
            effort: Effort::default(),
        }
    }

    /// A finder that only learns and restarts, to study what that achieves alone.
    pub fn learning_only(model: &'a Model) -> Self {
        Self {
            only_learns: true,
            ..Self::new(model)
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

    /// `limit` different solutions, or all if there are fewer: 2 tells whether one is unique.
    /// They are kept in memory, so use a [`Solver`](crate::cover::Solver) for many.
    pub fn up_to(&mut self, limit: usize) -> Vec<Vec<usize>> {
        let Some(opening) = self.model.opening().filter(|_| limit > 0) else {
            return Vec::new();
        };
        let found = RefCell::new(BTreeSet::new());
        let record = |solution: &[usize]| {
            let (mut found, mut solution) = (found.borrow_mut(), solution.to_vec());
            solution.sort_unstable();
            found.insert(solution);
            if found.len() < limit {
                Continue(())
            } else {
                Break(())
            }
        };
        if !self.only_learns || self.model.required_engine.is_some() {
            self.take_turns(&opening, &record);
        } else if let Some(mut learner) = Learner::new(self.model, &opening, self.seed) {
            let _ = learner.resume(u64::MAX, &record);
            self.effort.nodes += learner.guesses;
        }
        found.into_inner().into_iter().collect()
    }

    /// The effort of all this finder's searches so far. A guess of the learner is a node.
    pub fn effort(&self) -> Effort {
        self.effort
    }

    fn take_turns(&mut self, opening: &[usize], record: Record<'_>) {
        let (model, seed, mut others) = (self.model, self.seed, None);
        let mut visit = record;
        let mut supervise = |walk: &mut Walk<'_>| match others
            .get_or_insert_with(|| Others::new(model, opening, seed))
        {
            Some(others) => others.take_turn(walk, record),
            None => Break(()),
        };
        let mut walk = Walk {
            path: opening.to_vec(),
            visitor: Some(&mut visit),
            checkpoint: match model.required_engine {
                Some(_) => u64::MAX,
                None => TURN + model.primary as u64,
            },
            supervisor: Some(&mut supervise),
            ..Walk::default()
        };
        let _ = suitable_engine(model).explore(&mut walk);
        self.effort.nodes += walk.effort.nodes;
        self.effort.updates += walk.effort.updates;
        self.effort.nodes += others.flatten().map_or(0, |others| others.learner.guesses);
    }
}
