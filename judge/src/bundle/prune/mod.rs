//! Finding the library items that a solution reaches.
//!
//! [`index`] lists the items of every crate, [`resolve`] follows paths through modules and imports
//! as the compiler does, and [`reach`] walks from the solution's code. Methods are matched by
//! name, as types are unknown. Whenever there is doubt, an item stays.

mod dispatch;
mod generated;
mod implicit;
pub mod imports;
pub mod index;
mod items;
pub mod members;
pub mod mentions;
pub mod path;
pub mod reach;
pub mod resolve;
mod search;
