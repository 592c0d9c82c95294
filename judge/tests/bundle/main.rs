//! `judge bundle`, on small workspaces in temporary folders.

mod callers;
mod calls;
mod command;
mod conditions;
mod crates;
mod editions;
mod fixture;
mod headers;
mod limits;
mod local;
mod macros;
mod minifying;
mod modules;
mod paths;
mod proof;
mod pruning;
mod registry;
mod same_program;
mod sites;
mod stand_in;
#[path = "../support/mod.rs"]
mod support;
mod text;

// The stand-in's macros look for the trait in the root of their crate.
use stand_in::ours::Itertools;
