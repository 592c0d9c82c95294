//! The cover engines, held to brute force and to each other.

mod edges;
mod finder;
mod mixed;
mod packing;
mod properties;
mod puzzle;
mod questions;
mod reduction;
mod scale;
mod team;
mod tilings;

use shared::{cover::Model, random::Rng};
