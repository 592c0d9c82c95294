//! Sudoku as exact cover.
