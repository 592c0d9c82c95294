//! The flags that say what is measured, and for how long.

use super::contender::Sweep;
use crate::plan::Sizes;
use crate::settings::Limit;

/// They are all kept on disk until the end.
const MOST_INPUTS: u64 = 10_000;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("generated").multiple(true))]
pub struct Options {
    /// Leave out the cases on which any of them is declared too slow, so that all are ranked
    #[arg(long)]
    pub skip_slow: bool,
    /// Stop repeating after this long, even if an interval is still wide
    #[arg(long, value_name = "SECONDS", default_value = "50")]
    pub budget: Limit,
    /// Make an entry for each value, which the solution gets in this environment variable
    #[arg(long, value_name = "NAME=V1,V2,…")]
    pub sweep: Option<Sweep>,
    /// Use this many fresh inputs instead of the cases; with --sizes, so many of each size
    #[arg(long, value_name = "N", group = "generated")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=MOST_INPUTS))]
    pub generate: Option<u64>,
    /// The sizes over which --generate spreads its inputs, as MOST or LEAST..MOST
    #[arg(long, value_name = "SIZES", default_value = "1..100")]
    #[arg(requires = "generate", conflicts_with = "sizes")]
    pub size: Sizes,
    /// Time generated inputs of growing size, and say where each entry meets the time limit
    #[arg(long, value_name = "LEAST..MOST", group = "generated")]
    pub sizes: Option<Sizes>,
    /// The first generated input's seed; each input adds 1 [default: the baseline's, or random]
    #[arg(long, requires = "generated")]
    pub seed: Option<u64>,
}

impl Options {
    pub fn generates(&self) -> bool {
        self.generate.is_some() || self.sizes.is_some()
    }
}
