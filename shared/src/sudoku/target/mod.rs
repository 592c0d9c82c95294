//! Target Sudoku.
