//! The entry point.

use super::learner::Learner;
use super::turns::take_turns;
use crate::cover::model::Model;
use crate::cover::walk::{Effort, Walk};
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
/// assert_eq!(Finder::automatic(&model).first(), None);
///
/// model.add_option([0])?;
/// assert_eq!(Finder::automatic(&model).seed(7).up_to(2).len(), 2);
/// # Ok::<(), shared::cover::ModelError>(())
/// ```
///
/// [`Solver::first`]: crate::cover::Solver::first
#[derive(Clone, Debug)]
pub struct Finder<'a> {
    model: &'a Model,
    seed: u64,
    /// Searches with a seed, and returns the nodes that the walk has not counted.
    search: fn(&Model, u64, &mut Walk<'_>) -> u64,
    effort: Effort,
}

impl<'a> Finder<'a> {
    /// A finder that uses whatever suits the model.
    pub fn automatic(model: &'a Model) -> Self {
        Self {
            model,
            seed: 0,
            search: take_turns,
            effort: Effort::default(),
        }
    }

    /// A finder that only learns and restarts, to study what that achieves alone. A submission
    /// that makes only these carries no other search.
    pub fn learning_only(model: &'a Model) -> Self {
        Self {
            search: |model, seed, walk| {
                Learner::new(model, &walk.path, seed).map_or(0, |mut learner| {
                    let _ = learner.resume(u64::MAX, walk);
                    learner.guesses
                })
            },
            model,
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

    /// `limit` different solutions, or all if there are fewer: 2 tells whether one is unique.
    /// They are kept in memory, so use a [`Solver`](crate::cover::Solver) for many.
    pub fn up_to(&mut self, limit: usize) -> Vec<Vec<usize>> {
        let (model, mut found) = (self.model, BTreeSet::new());
        let Some(path) = model.opening().filter(|_| limit > 0) else {
            return Vec::new();
        };
        let mut record = |solution: &[usize]| {
            let mut solution = solution.to_vec();
            solution.sort_unstable();
            found.insert(solution);
            if found.len() < limit {
                Continue(())
            } else {
                Break(())
            }
        };
        let mut walk = Walk {
            path,
            checkpoint: u64::MAX,
            visitor: Some(&mut record),
            ..Walk::default()
        };
        match model.required_engine {
            Some(engine) => _ = engine(model).explore(&mut walk),
            None => self.effort.nodes += (self.search)(model, self.seed, &mut walk),
        }
        self.effort.nodes += walk.effort.nodes;
        found.into_iter().collect()
    }

    /// The effort of all this finder's searches so far. A guess of the learner is a node.
    pub fn effort(&self) -> Effort {
        self.effort
    }
}
