//! `judge listen`.

use crate::judging::Status;
use crate::workspace::Workspace;
use crate::{companion, report};
use anyhow::Result;

const EXAMPLES: &str = "\
Examples:
  judge listen           then click the extension on a problem's or a contest's page
  judge listen --once

Only this computer can connect. Posts from web pages, and posts over 16 MiB, are refused.";

/// Receive problems from the Competitive Companion browser extension
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// [default: the first of the extension's ports that is free]
    #[arg(long)]
    port: Option<u16>,
    /// Stop after one problem, or one whole contest
    #[arg(long)]
    once: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    let root = Workspace::find()?.root;
    companion::listen(&root, args.port, args.once, |event| {
        report::additions::heard(&root, event)
    })
}
