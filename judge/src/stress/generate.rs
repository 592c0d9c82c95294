//! Keeping generated inputs as cases.

use super::confirm::Confirmation;
use super::harness::Harness;
use super::options::Saving;
use super::programs::Programs;
use crate::cases::store::Stored;
use crate::plan::Draw;
use anyhow::Result;

/// What became of one input.
pub struct Generated {
    pub draw: Draw,
    /// None if no answer was wanted.
    pub confirmation: Option<Confirmation>,
    /// The name and the fate of its case, unless it was left out.
    pub stored: Option<(String, Stored)>,
}

/// Saves the input of each of `draws` as `STEM-N`, if its answer is confirmed or none
/// `is_wanted`, and tells `report`. It is an error if the generator or the validator is at fault.
pub fn generate(
    programs: &Programs,
    draws: impl Iterator<Item = Draw>,
    (saving, stem): (&Saving, &str),
    is_wanted: bool,
    mut report: impl FnMut(Generated),
) -> Result<()> {
    let mut harness = Harness::new(programs)?;
    for draw in draws {
        harness.generate_valid(draw)?;
        let confirmation = is_wanted.then(|| harness.confirm()).transpose()?;
        let is_fit = matches!(confirmation, None | Some(Confirmation::Confirmed(_)));
        let stored = is_fit.then(|| saving.save(programs.plan, &harness.case, stem));
        report(Generated {
            draw,
            confirmation,
            stored: stored.transpose()?,
        });
    }
    Ok(())
}
