//! The flags that say what is measured, and for how long.

use super::contender::Sweep;
use super::record::Measure;
use crate::plan::Sizes;
use crate::settings::Limit;
use crate::stress::Saving;

/// They are all kept on disk until the end.
const MOST_INPUTS: u64 = 10_000;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("generated").multiple(true))]
#[command(group = clap::ArgGroup::new("helped").multiple(true))]
#[command(mut_arg("save_to", |flag| flag.requires("ablate")))]
pub struct Options {
    /// Leave out the cases on which any of them is declared too slow, so that all are ranked
    #[arg(long)]
    pub skip_slow: bool,
    /// Stop repeating after this long, even if an interval is still wide
    #[arg(long, value_name = "SECONDS", default_value = "50")]
    pub budget: Limit,
    /// Make an entry for each value, which the solution gets in this environment variable.
    /// Several sweeps combine
    #[arg(long, value_name = "NAME=V1,V2,…")]
    pub sweep: Vec<Sweep>,
    /// Measure each pruning rule of one solution [default: the rules that its rule! calls name]
    #[arg(long, value_name = "A,B,…", num_args = 0..=1, value_delimiter = ',')]
    #[arg(group = "helped", conflicts_with_all = ["sweep", "sizes", "no_reference"])]
    pub ablate: Option<Vec<String>>,
    /// Rank and conclude by this [default: time, or nodes where start-up hides the times]
    #[arg(long, value_name = "MEASURE", conflicts_with = "sizes")]
    pub by: Option<Measure>,
    /// Use this many fresh inputs instead of the cases; with --sizes, so many of each size
    #[arg(long, value_name = "N", groups = ["generated", "helped"])]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=MOST_INPUTS))]
    pub generate: Option<u64>,
    /// The sizes over which --generate spreads its inputs, as MOST or LEAST..MOST
    #[arg(long, value_name = "SIZES", default_value = "1..100")]
    #[arg(requires = "generate", conflicts_with = "sizes")]
    pub size: Sizes,
    /// Time generated inputs of growing size, and say where each entry meets the time limit
    #[arg(long, value_name = "LEAST..MOST", groups = ["generated", "helped"])]
    pub sizes: Option<Sizes>,
    /// The first generated input's seed; each input adds 1 [default: the baseline's, or random]
    #[arg(long, requires = "generated")]
    pub seed: Option<u64>,
    /// Stop looking for the rule that changed an answer, and shrinking its input, after this long
    #[arg(
        long,
        value_name = "SECONDS",
        default_value = "30",
        requires = "ablate"
    )]
    pub shrink_seconds: Limit,
    #[command(flatten)]
    pub saving: Saving,
}

impl Options {
    pub fn generates(&self) -> bool {
        self.generate.is_some() || self.sizes.is_some()
    }
}
