//! The flags that say which inputs are tried, and where what is found is kept.

use crate::cases::Case;
use crate::cases::store::{CaseStore, Stored};
use crate::plan::{Draw, Plan, Sizes, random_seed};
use crate::settings::Limit;
use anyhow::Result;
use std::path::PathBuf;
use std::time::Duration;

/// Where cases are saved when there is no problem.
const DEFAULT_FOLDER: &str = "stress-cases";
const DEFAULT_SECONDS: f64 = 10.0;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    pub inputs: Inputs,
    /// Stop after this many inputs
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..))]
    rounds: Option<u64>,
    /// Stop after this long [default: 10, unless --rounds is given]
    #[arg(long)]
    seconds: Option<Limit>,
    /// Stop shrinking a failure after this long
    #[arg(long, value_name = "SECONDS", default_value = "15")]
    pub shrink_seconds: Limit,
    #[command(flatten)]
    pub saving: Saving,
}

impl Options {
    pub fn rounds(&self) -> Rounds {
        let default = self.rounds.is_none().then_some(DEFAULT_SECONDS);
        let seconds = self.seconds.map(|limit| limit.0).or(default);
        Rounds {
            first_seed: self.inputs.first_seed(),
            sizes: self.inputs.size,
            most: self.rounds.unwrap_or(u64::MAX),
            time: seconds.map_or(Duration::MAX, Duration::from_secs_f64),
        }
    }
}

#[derive(clap::Args)]
pub struct Inputs {
    /// The first input's seed; each input adds 1 [default: random]
    #[arg(long)]
    seed: Option<u64>,
    /// The generator's sizes, as MOST or LEAST..MOST
    #[arg(long, value_name = "SIZES", default_value = "1..100")]
    pub size: Sizes,
}

impl Inputs {
    pub fn first_seed(&self) -> u64 {
        self.seed.unwrap_or_else(random_seed)
    }
}

/// The inputs of a hunt, which ends after the `most` rounds or the `time`.
#[derive(Clone, Copy)]
pub struct Rounds {
    pub first_seed: u64,
    pub sizes: Sizes,
    pub most: u64,
    pub time: Duration,
}

impl Rounds {
    pub(super) fn draw(&self, round: u64) -> Draw {
        Draw {
            seed: self.first_seed.wrapping_add(round),
            size: self.sizes.of_round(round),
        }
    }
}

#[derive(clap::Args)]
pub struct Saving {
    /// Where a new case is saved [default: the problem's cases, or stress-cases]
    #[arg(long, value_name = "DIR")]
    save_to: Option<PathBuf>,
}

impl Saving {
    pub fn folder(&self, plan: &Plan) -> PathBuf {
        let own = (plan.draft.problem.as_ref()).map(|problem| &problem.cases_folder);
        let folder = self.save_to.as_ref().or(own);
        folder.map_or(DEFAULT_FOLDER.into(), PathBuf::clone)
    }

    /// Saves `case` as `STEM-N`, and returns its name and its fate.
    pub fn save(&self, plan: &Plan, case: &Case, stem: &str) -> Result<(String, Stored)> {
        let mut store = CaseStore::open(&self.folder(plan))?;
        let stored = store.add_as(case, |number| format!("{stem}-{number}"))?;
        store.commit().map(|()| stored)
    }
}
