//! Timing programs side by side.
//!
//! [`measure`] collects samples, [`summary`] ranks them into a [`record::Comparison`], and
//! [`changes`] sets that against a saved one.

pub mod changes;
pub mod measure;
pub mod record;
pub mod statistics;
pub mod summary;
