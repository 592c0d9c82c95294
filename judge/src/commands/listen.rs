//! `judge listen`.

use super::Status;
use crate::case_store::Stored;
use crate::companion::http::Reply;
use crate::companion::{Post, Received, server};
use crate::printable::{self, counted};
use crate::report::{self, BOLD};
use crate::workspace::Workspace;
use anstream::println;
use anyhow::Result;
use std::collections::HashMap;
use std::path::Path;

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
    let (port, requests) = server::start(args.port)?;
    println!(
        "Listening on 127.0.0.1:{port}. Click Competitive Companion on a problem or a contest."
    );

    let mut status = Status::Success;
    let mut arrived: HashMap<String, usize> = HashMap::new();
    for request in requests {
        let post = request.body.and_then(|body| {
            serde_json::from_slice::<Post>(&body)
                .map_err(|error| Reply::bad_request(format!("it is not a problem: {error}")))
        });
        let post = match post {
            Ok(post) => post,
            Err(refusal) => {
                let reason = printable::short_line(&refusal.text, 200);
                report::print_warning(format!("refused a request: {reason}"));
                request.client.send(&refusal);
                continue;
            }
        };
        request.client.send(&match receive(&root, &post) {
            Ok(name) => Reply::new("200 OK", name),
            Err(error) => {
                let title = printable::short_line(&post.title, 80);
                report::print_error(&error.context(format!("cannot add \"{title}\"")));
                status = Status::JudgeFailed;
                Reply::new(
                    "500 Internal Server Error",
                    "the problem could not be added",
                )
            }
        });
        let is_complete = post.batch.is_none_or(|batch| {
            let count = arrived.entry(batch.id).or_default();
            *count += 1;
            *count >= batch.size
        });
        if args.once && is_complete {
            break;
        }
    }
    Ok(status)
}

/// Adds the problem, says so, and returns its name.
fn receive(root: &Path, post: &Post) -> Result<String> {
    // The user may have changed the workspace since the last post.
    match post.add_to(&Workspace::open(root)?)? {
        Received::New { name } => {
            let title = printable::short_line(&post.title, 80);
            println!(
                "Added {BOLD}{name}{BOLD:#}: {title}, with {}",
                counted(post.tests.len(), "sample")
            );
            if post.is_interactive() {
                let file = super::shown(&root.join(format!("problems/{name}/tools/interactor.rs")));
                println!("  It is interactive, so it can be judged once you have written {file}");
            }
            Ok(name)
        }
        Received::Again { name, samples } => {
            let added = samples
                .iter()
                .filter(|sample| sample.1 == Stored::Added)
                .count();
            println!(
                "Already have {BOLD}{}{BOLD:#}: {}",
                printable::line(&name),
                counted(added, "new sample")
            );
            for (case, _) in samples
                .iter()
                .filter(|sample| sample.1 == Stored::AnswerDiffers)
            {
                report::print_warning(format!(
                    "kept your answer to {case}, which differs from the site's"
                ));
            }
            Ok(name)
        }
    }
}
