//! Finding one cover, or proving that there is none.
//!
//! Algorithm X is at its best where the whole tree must be searched. When one solution will do,
//! a bad guess near the root can bury it for ever. So it takes turns with a search that learns
//! from its mistakes, and with two ways to prove that searching is in vain.
//!
//! | File | Job |
//! |---|---|
//! | `finder.rs`, `turns.rs` | The interface, and whose turn it is |
//! | `learner.rs` | The search that learns: guess, deduce, explain the conflict, jump back, restart |
//! | `facts.rs`, `trail.rs` | What it knows at a node |
//! | `analysis.rs`, `nogoods.rs` | What it learns from a conflict, and how that is applied |
//! | `guide.rs`, `beliefs.rs` | Where it guesses, and what |
//! | `refuter.rs` | The two proofs: `equations.rs`, and `../scaling.rs` |

mod analysis;
mod beliefs;
mod equations;
mod facts;
mod finder;
mod guide;
mod learner;
mod nogoods;
mod refuter;
mod trail;
mod turns;

pub use finder::Finder;
