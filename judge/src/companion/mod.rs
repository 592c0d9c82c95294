//! Receiving problems from the Competitive Companion browser extension.

mod http;
mod post;
mod server;

pub use post::{Post, Received};

use crate::judging::Status;
use crate::scaffold::Template;
use crate::workspace::Workspace;
use anyhow::Result;
use http::Reply;
use std::collections::HashMap;
use std::path::Path;

pub enum Event<'a> {
    Listening { port: u16 },
    Refused { reason: &'a str },
    Posted(&'a Post, Result<Received>),
}

/// Adds each problem that arrives to the workspace at `root` or, with a `template`, to that
/// plain folder. With `once`, it ends after one problem or one whole contest.
pub fn listen(
    root: &Path,
    template: Option<&Template>,
    port: Option<u16>,
    once: bool,
    tell: impl Fn(Event),
) -> Result<Status> {
    let (port, requests) = server::start(port)?;
    tell(Event::Listening { port });
    let mut status = Status::Success;
    let mut arrived: HashMap<String, usize> = HashMap::new();
    for request in requests {
        let post = request.body.and_then(|body| {
            let post = || anyhow::Ok(serde_json::from_str::<Post>(str::from_utf8(&body)?)?);
            post().map_err(|error| Reply::bad_request(format!("it is not a problem: {error}")))
        });
        let post = match post {
            Ok(post) => post,
            Err(refusal) => {
                tell(Event::Refused {
                    reason: &refusal.text,
                });
                request.client.send(&refusal);
                continue;
            }
        };
        let received = match template {
            Some(template) => post.add_in(root, template),
            // The user may have changed the workspace since the last post.
            None => Workspace::open(root).and_then(|workspace| post.add_to(&workspace)),
        };
        let reply = match &received {
            Ok(Received::New { name } | Received::Again { name, .. }) => Reply::new("200 OK", name),
            Err(_) => {
                status = Status::JudgeFailed;
                Reply::new(
                    "500 Internal Server Error",
                    "the problem could not be added",
                )
            }
        };
        tell(Event::Posted(&post, received));
        request.client.send(&reply);
        let is_complete = post.batch.is_none_or(|batch| {
            let count = arrived.entry(batch.id).or_default();
            *count += 1;
            *count >= batch.size
        });
        if once && is_complete {
            break;
        }
    }
    Ok(status)
}
