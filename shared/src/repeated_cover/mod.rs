//! Repeated cover.
