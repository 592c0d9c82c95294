//! Solving 16×16 grids.
