//! Exact cover: choose *options* so that every *item* is covered once.
//!
//! An option is a set of items. A *primary* item must be in exactly one chosen option. A
//! *secondary* item may be in at most one, or in several that all give it the same *colour*.
//! An item may also have a [multiplicity](Model::set_multiplicity), and an option a
//! [cost](Model::set_cost).
//!
//! State a puzzle as a [`Model`], or read one as an [`Instance`], and put a question to a
//! [`Solver`]. A [`Packing`] does both for a board and its pieces. `solver.rs` sends each question to its folder:
//!
//! | Question | Answered in |
//! |---|---|
//! | One solution or a few: [`first`](Solver::first), [`up_to`](Solver::up_to) | `learning/` |
//! | How many: [`count`](Solver::count), [`count_exactly`](Solver::count_exactly) | `counting/`, whose `sweep/` the other questions borrow |
//! | The cheapest: [`cheapest_cover`](Solver::cheapest_cover) | `min_cost/` |
//! | Each in turn: [`for_each`](Solver::for_each), and any question on [your own rules](Solver::with_rules) | `search/`, through `team.rs` |
//! | How long that would take: [`estimate_search`](Solver::estimate_search) | `estimate.rs` |
//!
//! They all stand on these:
//!
//! | File | Job |
//! |---|---|
//! | `model.rs`, `packing/`, `read/` | Stating a problem |
//! | `components.rs` | Splitting it into independent parts |
//! | `budget.rs` | The limits on nodes and memory, and the report of progress |
//! | `portfolio.rs` | How methods take turns |
//! | `parallel.rs` | Work sharing among threads |

pub(crate) mod budget;
mod components;
pub(crate) mod counting;
mod estimate;
pub(crate) mod learning;
mod min_cost;
#[cfg(test)]
#[path = "../../tests/cover/mixed.rs"]
mod mixed;
mod model;
mod packing;
mod parallel;
mod portfolio;
pub mod read;
mod search;
mod solver;
mod team;

#[cfg(test)]
use crate::random::Rng;
pub use budget::{Effort, OutOfBudget, Progress};
pub use counting::BigCount;
pub use estimate::Estimate;
pub use learning::Finder;
pub use model::{Model, ModelError};
pub use packing::{Packing, Shape};
pub use read::Instance;
pub use search::{Branching, Partial};
pub use solver::Solver;
pub use team::Team;
