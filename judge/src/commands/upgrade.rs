//! `judge upgrade`.

use crate::judging::Status;
use crate::report;
use crate::scaffold::upgrade::Upgrade;
use crate::workspace::Workspace;
use anyhow::{Result, ensure};

const EXAMPLES: &str = "\
Examples:
  judge upgrade --dry-run    show what would change
  judge upgrade";

/// Bring the workspace's copy of the library up to date, and keep your edits to it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Show what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Where your edits cannot be merged, take the new file and keep yours as FILE.yours
    #[arg(long)]
    set_aside: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    let upgrade = Upgrade::prepare(&Workspace::find()?.root)?;
    report::additions::upgrade(&upgrade.changes);
    if args.dry_run {
        return Ok(Status::Success);
    }
    ensure!(
        args.set_aside || !upgrade.has_conflicts(),
        "nothing was changed, because of the conflicts. With --set-aside, each such file is \
         upgraded and yours is kept as FILE.yours"
    );
    let changes = upgrade.changes.clone();
    upgrade.commit()?;
    report::additions::upgraded(&changes);
    Ok(Status::Success)
}
