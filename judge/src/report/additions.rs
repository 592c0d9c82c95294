//! What `init`, `new`, `import`, `listen` and `upgrade` have added.

use super::style::{BOLD, print_error, print_warning};
use crate::cases::Case;
use crate::cases::store::Stored;
use crate::companion::{Event, Post, Received};
use crate::scaffold::upgrade::Change;
use crate::scaffold::{Added, Template};
use crate::terminal::printable::{self, counted};
use anstream::println;
use std::path::{Path, PathBuf};

const FIRST_STEPS: &str = "  \
  judge run        judge the sample; the first build fetches and compiles the crates
  judge new NAME   add a problem
  judge listen     receive problems from the browser";

pub fn initialised(folder: &Path, problems: &[&str]) {
    let word = printable::path(folder);
    match problems {
        [] => println!("Made a workspace in {word}. Next:"),
        _ => println!(
            "Made a workspace in {word}, with {}. Next:",
            problems.join(", ")
        ),
    }
    if word != "." {
        println!("  cd {word}");
    }
    println!("{FIRST_STEPS}");
}

pub fn scaffolded(added: &Added) {
    for file in &added.files {
        println!("Added {}", printable::path(file));
    }
    if let Some(folder) = added.cases_folder.as_deref().map(printable::path) {
        println!("Its cases go in {folder}, as CASE.in and CASE.out");
    }
}

/// `stored` has the name and the fate of each of `cases`.
pub fn imported(folder: &Path, cases: &[Case], stored: Vec<(String, Stored)>) {
    let (mut added, mut known) = (0, 0);
    let (mut renamed, mut differing, mut unanswered) = (Vec::new(), Vec::new(), Vec::new());
    for (case, (name, stored)) in cases.iter().zip(stored) {
        match stored {
            Stored::Added => {
                added += 1;
                renamed.extend((name != case.name).then(|| format!("{} as {name}", case.name)));
                unanswered.extend(case.answer.is_none().then_some(name));
            }
            Stored::AlreadyThere => known += 1,
            Stored::AnswerDiffers => differing.push(name),
        }
    }
    let (added, folder) = (counted(added, "case"), printable::path(folder));
    match known {
        0 => println!("Added {added} to {folder}"),
        _ => println!("Added {added} to {folder}, which had {known} of them already"),
    }
    warn_of(
        "these names were taken by other inputs, or cannot name a file",
        &renamed,
    );
    warn_of("these have no answer file", &unanswered);
    warn_of(
        "these are there with another answer, which was kept",
        &differing,
    );
}

fn warn_of(remark: &str, names: &[String]) {
    if !names.is_empty() {
        let names = printable::short_line(&names.join(", "), 200);
        print_warning(format!("{remark}: {names}"));
    }
}

/// `root` is the workspace's, unless there is a `template`.
pub fn heard(root: &Path, template: Option<&Template>, event: Event) {
    let title = |post: &Post| printable::short_line(&post.title, 80);
    match event {
        Event::Listening { port } => {
            println!(
                "Listening on 127.0.0.1:{port}. Click Competitive Companion on a problem or a contest."
            );
            match template.map(|template| (&template.file, &template.extension)) {
                Some((Some(file), _)) => println!(
                    "Each gets a folder here, with a copy of {}.",
                    printable::path(file)
                ),
                Some((None, extension)) => println!(
                    "Each gets a folder here, with a .{extension} file. To start from your own, give --template FILE."
                ),
                None => {}
            }
        }
        Event::Refused { reason } => {
            let reason = printable::short_line(reason, 200);
            print_warning(format!("refused a request: {reason}"));
        }
        Event::Posted(post, Err(error)) => {
            print_error(&error.context(format!("cannot add \"{}\"", title(post))));
        }
        Event::Posted(post, Ok(Received::New { name })) => {
            let samples = counted(post.tests.len(), "sample");
            println!(
                "Added {BOLD}{name}{BOLD:#}: {}, with {samples}",
                title(post)
            );
            if post.is_interactive() && template.is_some() {
                println!("  It is interactive, so it can be judged only with --interactor");
            } else if post.is_interactive() {
                let file =
                    printable::path(&root.join(format!("problems/{name}/tools/interactor.rs")));
                println!("  It is interactive, so it can be judged once you have written {file}");
            }
        }
        Event::Posted(_, Ok(Received::Again { name, samples })) => {
            let those = |fate: Stored| samples.iter().filter(move |sample| sample.1 == fate);
            let new = counted(those(Stored::Added).count(), "new sample");
            println!(
                "Already have {BOLD}{}{BOLD:#}: {new}",
                printable::line(&name)
            );
            for (case, _) in those(Stored::AnswerDiffers) {
                print_warning(format!(
                    "kept your answer to {case}, which differs from the site's"
                ));
            }
        }
    }
}

pub fn upgrade(changes: &[(Change, PathBuf)]) {
    if changes.is_empty() {
        println!("The library is up to date.");
    }
    for (change, path) in changes {
        let (verb, remark) = match change {
            Change::Add => ("add", ""),
            Change::Update => ("update", ""),
            Change::Remove => ("remove", ""),
            Change::Merge => ("merge", ", with your edits"),
            Change::Conflict => ("conflict", ": you have edited what is changed"),
        };
        println!(
            "  {verb:<9}{}{remark}",
            printable::line(&path.to_string_lossy())
        );
    }
}

pub fn upgraded(changes: &[(Change, PathBuf)]) {
    if !changes.is_empty() {
        println!("Upgraded {}.", counted(changes.len(), "file"));
    }
    for (_, path) in changes.iter().filter(|change| change.0 == Change::Conflict) {
        print_warning(format!("your edits are in {}.yours", path.display()));
    }
}
