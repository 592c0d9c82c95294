//! Reading input.
