//! Writing answers.
