//! The cover engines, held to brute force and to each other.

mod edges;
mod finder;
mod properties;
mod puzzle;
mod reduction;
mod scale;
mod team;
