//! The frames of a problem's checker and generator. Solutions do not use them.

pub mod checker;
pub mod generator;
