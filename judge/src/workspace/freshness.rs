//! Holding Cargo's builds to their sources' contents.
//!
//! Cargo goes by dates, and so misses an older file that takes a source's place. Whenever it
//! builds something from the user's files, the judge records what they held. What Cargo calls
//! fresh is stale unless it has such a record, with the contents that the files have now.

use super::cargo::choice;
use super::inputs;
use super::root::Workspace;
use crate::files::{inspect, turn, user_folders};
use crate::process::disk;
use crate::sort;
use crate::toolchain::{Artifact, BuildScript, Message};
use anyhow::{Result, ensure};
use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;
use walkdir::{DirEntry, WalkDir};

/// How many builds of one target are remembered, as with other features or with checks.
const KEPT_RECORDS: usize = 32;

/// One build's checks, through all its calls of Cargo.
pub struct Freshness {
    /// Cargo's folder of builds.
    target: PathBuf,
    /// The workspace's folder, where rustc runs.
    root: PathBuf,
    started: SystemTime,
    /// What this build has made.
    new: HashSet<PathBuf>,
    cleaned: HashSet<String>,
}

/// Something that Cargo has made from the user's files.
struct Product {
    /// The same for all builds of one target.
    name: (PathBuf, String),
    file: PathBuf,
    is_new: bool,
    /// None if they cannot be learnt.
    inputs: Option<Vec<PathBuf>>,
    /// When the compiler had read them, if that is known.
    read_at: Option<SystemTime>,
}

impl Workspace {
    /// As [`Freshness::call`], for builds that go to `folder`. Each call gets the `settings`.
    pub fn fresh_cargo(
        &self,
        verb: &str,
        arguments: &[String],
        folder: &Path,
        settings: impl Fn(&mut Command),
    ) -> Result<(Output, Vec<Message>)> {
        // A turn keeps out only other judges. Threads must take turns too, since the user's lock
        // file can be lent to only one Cargo at a time.
        static CALLING: Mutex<()> = Mutex::new(());
        let _alone = CALLING.lock().unwrap_or_else(PoisonError::into_inner);
        let _turn = turn::take(self.metadata.target_directory.as_ref());
        Freshness::new(folder, &self.root).call(verb, arguments, |verb, arguments| {
            self.cargo(verb, |cargo| settings(cargo.args(arguments)))
        })
    }
}

impl Freshness {
    pub fn new(target: &Path, root: &Path) -> Self {
        Self {
            target: target.to_owned(),
            root: root.to_owned(),
            started: SystemTime::now(),
            new: HashSet::new(),
            cleaned: HashSet::new(),
        }
    }

    /// Runs `cargo VERB --release ARGUMENTS` until nothing that it builds is stale. `cargo` runs
    /// one verb with its arguments.
    pub fn call(
        &mut self,
        verb: &str,
        arguments: &[String],
        cargo: impl Fn(&str, &[String]) -> Result<Output>,
    ) -> Result<(Output, Vec<Message>)> {
        let common = ["--release", "--quiet", "--message-format=json"].map(String::from);
        loop {
            let output = cargo(verb, &[&common, arguments].concat())?;
            let messages = Message::all_in(&output.stdout);
            if !output.status.success() {
                disk::check_room(&self.target)?;
            }
            let stale = self.stale(&messages, output.status.success());
            if stale.is_empty() {
                return Ok((output, messages));
            }
            for package in &stale {
                let cleaned = cargo("clean", &["--release".into(), choice(package)])?;
                let said = String::from_utf8_lossy(&cleaned.stderr);
                ensure!(
                    cleaned.status.success(),
                    "Cargo cannot remove a stale build:\n{}",
                    said.trim()
                );
            }
        }
    }

    /// The packages in Cargo's `messages` that must be cleaned, each only once. Cargo lists the
    /// inputs of programs only after a call that `succeeded`.
    fn stale(&mut self, messages: &[Message], succeeded: bool) -> HashSet<String> {
        let mut stale = HashSet::new();
        for message in messages {
            let (package, product) = match message {
                Message::Artifact(artifact) if is_local(&artifact.package_id) => {
                    let Some(product) = self.compiled(artifact) else {
                        continue;
                    };
                    if product.is_new {
                        self.new.insert(product.file.clone());
                    }
                    if artifact.executable.is_some() && !succeeded {
                        continue;
                    }
                    (&artifact.package_id, product)
                }
                Message::BuildScript(run) if is_local(&run.package_id) => {
                    (&run.package_id, self.generated(run, messages))
                }
                _ => continue,
            };
            let is_new = product.is_new || self.new.contains(&product.file);
            if !self.check(&product, is_new || self.cleaned.contains(package)) {
                stale.insert(package.clone());
            }
        }
        self.cleaned.extend(stale.iter().cloned());
        stale
    }

    fn compiled(&self, artifact: &Artifact) -> Option<Product> {
        let file = (artifact.executable.as_ref()).or(artifact.filenames.first())?;
        let (folder, stem) = (file.parent()?, file.file_stem()?.to_str()?);
        let list = match () {
            () if artifact.executable.is_some() => file.with_extension("d"),
            () if artifact.target.is_custom_build() => {
                let (_, hash) = folder.to_str()?.rsplit_once(['-', '/'])?;
                let name = artifact.target.name.replace('-', "_");
                folder.join(format!("{name}-{hash}.d"))
            }
            () => folder.join(format!("{}.d", stem.strip_prefix("lib").unwrap_or(stem))),
        };
        Some(Product {
            name: (
                real(artifact.target.src_path.as_ref()),
                artifact.target.name.clone(),
            ),
            file: file.into(),
            is_new: !artifact.fresh,
            inputs: inputs::listed(list.as_ref(), &self.root),
            // Cargo writes a program's list anew on every call.
            read_at: (list.metadata().and_then(|list| list.modified()).ok())
                .filter(|_| artifact.executable.is_none()),
        })
    }

    /// A build script reads the files that it names, or else any in its package.
    fn generated(&self, run: &BuildScript, messages: &[Message]) -> Product {
        let package = messages.iter().find_map(|message| match message {
            Message::Artifact(script) if script.package_id == run.package_id => {
                script.manifest_path.parent()
            }
            _ => None,
        });
        let package = package.unwrap_or(&self.root);
        let file = run.out_dir.with_file_name("output");
        let inputs = fs::read(&file).ok().map(|printed| {
            let printed = String::from_utf8_lossy(&printed);
            let named = printed
                .lines()
                .filter_map(|line| line.split_once(":rerun-if-changed="));
            match printed.contains(":rerun-if-") {
                true => named.map(|(_, path)| package.join(path)).collect(),
                false => vec![package.to_owned()],
            }
        });
        // A folder's date says nothing of what lies deeper in it.
        let are_files = |inputs: &Vec<PathBuf>| inputs.iter().all(|input| input.is_file());
        let started = file.with_file_name("invoked.timestamp").metadata();
        Product {
            name: (real(package), String::new()),
            is_new: inputs::changed_since(&file, self.started),
            file,
            read_at: (started.and_then(|stamp| stamp.modified()).ok())
                .filter(|_| inputs.as_ref().is_some_and(are_files)),
            inputs,
        }
    }

    /// Records `product` if it `is_new`, and otherwise tells whether it has a record.
    fn check(&self, product: &Product, is_new: bool) -> bool {
        let (Some(inputs), Ok(built)) = (&product.inputs, product.file.metadata()) else {
            return is_new;
        };
        let files = self.files_in(inputs);
        let record = user_folders::key((
            built.len(),
            built.modified().ok(),
            &files,
            inputs::contents_key(&files),
        ));
        let folder = self.target.join("judge-records");
        let book = folder.join(user_folders::key(&product.name));
        let records = fs::read_to_string(&book).unwrap_or_default();
        if records.lines().any(|known| known == record) {
            return true;
        }
        let is_new = is_new
            || product
                .read_at
                .is_some_and(|time| self.are_untouched(inputs, time));
        // After a save in the middle of the build, nobody knows what the compiler has read.
        let was_saved = |file: &PathBuf| inputs::changed_since(file, self.started);
        if is_new && !files.iter().any(was_saved) {
            let kept = [&*record].into_iter().chain(records.lines());
            let kept: Vec<&str> = kept.take(KEPT_RECORDS).collect();
            let _ = fs::create_dir_all(folder).and_then(|()| fs::write(book, kept.join("\n")));
        }
        is_new
    }

    /// Whether nothing on the way to `inputs` has been written or moved since `time`. Then what
    /// the user's own call of Cargo has built needs no record.
    fn are_untouched(&self, inputs: &[PathBuf], time: SystemTime) -> bool {
        let is_untouched = |path: &Path| {
            !path.is_symlink() && inspect::last_change(path).is_some_and(|change| change < time)
        };
        // In a folder of builds that others use too, it may be a namesake's.
        self.target == self.root.join("target")
            && inputs.iter().all(|file| {
                let mut way = file.ancestors().take_while(|path| *path != self.root);
                way.all(|path| path.starts_with(&self.root) && is_untouched(path))
            })
    }

    /// The user's files among `inputs`, of which a folder stands for all that it holds.
    fn files_in(&self, inputs: &[PathBuf]) -> Vec<PathBuf> {
        let target = real(&self.target);
        let is_own = |entry: &DirEntry| {
            let is_aside = [".git", "target", "Cargo.lock"].map(Some);
            !entry.path().starts_with(&target)
                && (entry.depth() == 0 || !is_aside.contains(&entry.file_name().to_str()))
        };
        let walk = |path: &PathBuf| {
            let walk = WalkDir::new(real(path)).follow_links(true);
            walk.into_iter().filter_entry(is_own).flatten()
        };
        let files = inputs.iter().flat_map(walk);
        let files = files.filter(|entry| entry.file_type().is_file());
        sort::distinct(files.map(DirEntry::into_path))
    }
}

/// What comes from a registry or from Git never changes.
fn is_local(package: &str) -> bool {
    package.contains("path+file:")
}

fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}
