//! Timing programs side by side.
