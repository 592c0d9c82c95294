//! The n queens problem.
