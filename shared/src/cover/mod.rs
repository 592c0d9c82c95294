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
//! | One solution or a few: [`first`](Solver::first), [`up_to`](Solver::up_to) | `find_one/` |
//! | How many: [`count`](Solver::count), [`count_exactly`](Solver::count_exactly) | `count_all/` |
//! | Each in turn: [`for_each`](Solver::for_each) | `list_all/` |
//! | The cheapest: [`cheapest_cover`](Solver::cheapest_cover) | `find_cheapest/` |
//! | How long listing would take: [`estimate_search`](Solver::estimate_search) | `estimate.rs` |
//!
//! They all stand on these:
//!
//! | File | Job |
//! |---|---|
//! | `model.rs`, `packing/`, `read/` | Stating a problem |
//! | `search/` | Backtracking, also on [your own rules](Solver::with_rules) |
//! | `sweep/` | Merging the partial solutions that leave the same problem behind |
//! | `components.rs` | Splitting a problem into independent parts |
//! | `budget.rs` | The limits on nodes and memory, and the report of progress |
//! | `portfolio.rs` | How methods take turns |
//! | `parallel.rs` | Work sharing among threads |
//! | `big_count.rs` | Numbers of any size |

mod big_count;
pub(crate) mod budget;
mod components;
mod count_all;
mod estimate;
mod find_cheapest;
pub(crate) mod find_one;
mod list_all;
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
pub(crate) mod sweep;

#[cfg(test)]
use crate::random::Rng;
pub use big_count::BigCount;
pub use budget::{Effort, OutOfBudget, Progress};
pub use estimate::Estimate;
pub use find_one::Finder;
pub use list_all::Team;
pub use model::{Model, ModelError};
pub use packing::{Packing, Shape};
pub use read::Instance;
pub use search::{Branching, Partial};
pub use solver::Solver;
