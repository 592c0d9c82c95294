//! Solving 9×9 grids.
