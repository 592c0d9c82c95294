//! `judge listen`.

use crate::judging::Status;
use crate::scaffold::Template;
use crate::workspace::Workspace;
use crate::{companion, report};
use anyhow::{Context, Result, ensure};
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  judge listen           then click the extension on a problem's or a contest's page
  judge listen --once
  judge listen --template ~/snippets/main.cpp    outside a workspace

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
    /// Outside a workspace, the file that each solution starts from [default: template.* in this
    /// folder, or in ~/.config/judge]
    #[arg(long, value_name = "FILE", conflicts_with = "language")]
    template: Option<PathBuf>,
    /// Outside a workspace, the extension of the solutions [default: the template's, or rs]
    #[arg(long, value_name = "EXTENSION")]
    language: Option<String>,
}

pub fn run(args: &Args) -> Result<Status> {
    let here = std::env::current_dir().context("cannot tell the current folder")?;
    let (root, template) = if Workspace::root_around(&here).is_some() {
        ensure!(
            args.template.is_none() && args.language.is_none(),
            "a workspace's problems are in Rust, and start from its template/: for another language, listen in a folder outside it"
        );
        (Workspace::find()?.root, None)
    } else {
        let template = Template::find(&here, args.template.as_deref(), args.language.as_deref())?;
        (here, Some(template))
    };
    companion::listen(&root, template.as_ref(), args.port, args.once, |event| {
        report::additions::heard(&root, template.as_ref(), event)
    })
}
