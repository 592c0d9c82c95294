//! Making one file of a solution and its libraries.
