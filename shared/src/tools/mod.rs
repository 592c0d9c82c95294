//! The frames of a problem's checker, generator and validator. Solutions do not use them.

pub mod checker;
pub mod generator;
pub mod validator;
