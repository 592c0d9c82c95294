//! One `cargo build`, repeated until nothing in it is stale.

use super::cargo;
use super::freshness::Freshness;
use super::options::{BuildArgs, Profile};
use super::root::{Workspace, cargo_executable};
use super::vendored;
use crate::files::{turn, user_folders};
use crate::process::Program;
use crate::settings::sites::ONLINE_JUDGE;
use crate::sort;
use crate::terminal::{printable, progress};
use crate::toolchain::{Diagnostic, Message, Package, Target};
use anyhow::{Result, bail};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

/// How Cargo marks its folder, for backups to pass over. See <https://bford.info/cachedir/>.
const CACHE_TAG: &str = "Signature: 8a477f597d28d172789f06886806bc55\n";

/// A program, or why there is none.
pub type Outcome = Result<Program, Failure>;

pub struct Failure {
    /// Empty if Cargo stopped for a reason of its own.
    pub errors: Vec<Diagnostic>,
    stderr: String,
}

impl Failure {
    /// The compiler's message. It is an error if the code of `name` is not to blame.
    pub fn message(&self, name: &str) -> Result<String> {
        let errors = self.errors.iter();
        let text: String = errors.filter_map(|it| it.rendered.as_deref()).collect();
        match text.lines().next() {
            None => bail!("Cargo could not build {name}:\n{}", self.stderr.trim()),
            Some(line) if line.starts_with("error: linker `") => {
                bail!("Rust needs a C compiler to link {name}: {line}")
            }
            Some(_) => Ok(printable::first_lines(&text, 60)),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub workspace: &'a Workspace,
    /// Their packages must give every crate the same features, and share no binary's name.
    pub programs: &'a [(&'a Package, &'a Target)],
    pub profile: Profile,
    pub flags: &'a BuildArgs,
    /// The root of a [view](super::view) to build in, in place of the workspace.
    pub view: Option<&'a Path>,
    /// For the compiler, when it builds the only program.
    pub rustc_flags: &'a [String],
    /// What [sets the site's conditions](super::on_site) in every crate.
    pub wrapper: Option<&'a Path>,
}

impl Job<'_> {
    /// An outcome for each program. One that fails stops no other.
    pub fn run(self) -> Result<Vec<Outcome>> {
        // No other judge may rebuild a program before it has been copied.
        let _turn = self.take_turn();
        let _spinner = progress::spinner("Building");
        let outcomes = self.build()?;
        if self.profile == Profile::Checked && self.workspace.guest.is_none() {
            // Scripts expect the plain programs in `target/release`.
            let profile = Profile::Release;
            Self { profile, ..self }.build()?;
        }
        Ok(outcomes)
    }

    /// Only checks whether its only program compiles.
    pub fn check(self) -> Result<Result<(), Failure>> {
        let _turn = self.take_turn();
        let _spinner = progress::spinner("Checking");
        let (output, messages) =
            self.call_until_fresh("check", self.programs, &mut self.freshness())?;
        Ok(match output.status.success() {
            true => Ok(()),
            false => Err(failure(&messages, self.programs[0].1, &output)),
        })
    }

    /// Cargo does not notice a wrapper, so what that compiles is kept apart.
    fn folder(&self) -> PathBuf {
        let folder = self.workspace.metadata.target_directory.as_path();
        let apart = |wrapper| folder.join("on-site").join(user_folders::key(wrapper));
        self.wrapper.map_or(folder.to_owned(), apart)
    }

    pub fn take_turn(&self) -> turn::Turn {
        let folder = self.workspace.metadata.target_directory.as_path();
        if !folder.exists() && fs::create_dir_all(folder).is_ok() {
            let _ = fs::write(folder.join("CACHEDIR.TAG"), CACHE_TAG);
        }
        turn::take(folder)
    }

    fn freshness(&self) -> Freshness {
        Freshness::new(&self.folder(), self.view.unwrap_or(&self.workspace.root))
    }

    fn build(&self) -> Result<Vec<Outcome>> {
        let verb = match self.rustc_flags {
            [] => "build",
            _ => "rustc",
        };
        let mut freshness = self.freshness();
        let mut outcomes = Vec::from_iter(self.programs.iter().map(|_| None));
        while outcomes.iter().any(Option::is_none) {
            let programs = self.programs.iter().zip(&mut outcomes);
            let pending = Vec::from_iter(programs.filter(|(_, outcome)| outcome.is_none()));
            let programs = Vec::from_iter(pending.iter().map(|it| *it.0));
            let (output, messages) = self.call_until_fresh(verb, &programs, &mut freshness)?;
            let all_exist = (pending.iter()).all(|it| executable(&messages, it.0.1).is_some());
            for ((_, target), outcome) in pending {
                *outcome = match executable(&messages, target) {
                    Some(file) if output.status.success() => Some(Ok(Program::copy_of(file)?)),
                    // Its freshness shows once the others no longer fail the call.
                    Some(_) if !all_exist => None,
                    _ => Some(Err(failure(&messages, target, &output))),
                };
            }
        }
        Ok(outcomes.into_iter().flatten().collect())
    }

    fn call_until_fresh(
        &self,
        verb: &str,
        programs: &[(&Package, &Target)],
        freshness: &mut Freshness,
    ) -> Result<(Output, Vec<Message>)> {
        let mut arguments = Vec::from_iter((programs.len() > 1).then(|| "--keep-going".to_owned()));
        if self.view.is_some() {
            arguments.push("--workspace".into());
        } else {
            let packages = sort::distinct(programs.iter().map(|(package, _)| &package.id));
            arguments.extend(packages.into_iter().map(|id| cargo::choice(id)));
        }
        arguments.extend(
            programs
                .iter()
                .map(|(_, target)| cargo::target_flag(target)),
        );
        arguments.extend(self.flags.for_cargo());
        if self.profile == Profile::Checked {
            arguments.extend(self.checks());
        }
        if verb == "rustc" {
            arguments.push("--".into());
            arguments.extend_from_slice(self.rustc_flags);
        }
        freshness.call(verb, &arguments, |verb, arguments| {
            self.cargo(verb, arguments)
        })
    }

    fn cargo(&self, verb: &str, arguments: &[String]) -> Result<Output> {
        let (workspace, folder) = (self.workspace, self.programs[0].0.folder());
        let prepare = |cargo: &mut Command| {
            if let Some(wrapper) = self.wrapper {
                cargo.env("RUSTC_WRAPPER", wrapper);
                cargo.envs(cargo::FOLDER_VARIABLES.map(|name| (name, self.folder())));
            }
            let variable = self.flags.marks.variable.iter();
            cargo.envs(variable.map(|value| (ONLINE_JUDGE, value)));
            cargo.args(arguments);
        };
        let Some(view) = self.view else {
            return workspace.cargo_at(folder, verb, prepare);
        };
        // Cargo's configuration and toolchain go by the folder that it starts in.
        let mut cargo = workspace.command_at(folder, cargo_executable());
        let package = view.join(folder.strip_prefix(&workspace.root)?);
        cargo.args([verb, "--manifest-path"]);
        cargo.arg(package.join("Cargo.toml"));
        cargo.env("CARGO_TARGET_DIR", self.folder());
        prepare(&mut cargo);
        cargo::output(cargo)
    }

    /// Cargo's flags for checks in the user's own code. Crates and the library as it is shipped
    /// keep their release builds, which saves most of a minute.
    fn checks(&self) -> Vec<String> {
        let packages = &self.workspace.metadata.packages;
        let libraries = packages.iter().flat_map(|package| &package.dependencies);
        let libraries = libraries.filter_map(|it| Some((it.path.as_ref()?, &it.name)));
        let libraries = sort::distinct(libraries).into_iter();
        let own = libraries
            .filter(|(folder, _)| !vendored::is_as_shipped(folder))
            .map(|(_, name)| name)
            .chain(self.programs.iter().map(|(package, _)| &package.name));
        let flags = |name: &String| {
            ["overflow-checks", "debug-assertions"]
                .map(|check| format!("--config=profile.release.package.{name}.{check}=true"))
        };
        own.flat_map(flags).collect()
    }
}

fn is_same(first: &Target, second: &Target) -> bool {
    first.name == second.name && first.kind == second.kind
}

fn executable<'a>(messages: &'a [Message], target: &Target) -> Option<&'a Path> {
    messages.iter().find_map(|message| match message {
        Message::Artifact(artifact) if is_same(&artifact.target, target) => {
            artifact.executable.as_deref()
        }
        _ => None,
    })
}

/// The errors in `target` itself, or else those in the libraries.
fn failure(messages: &[Message], target: &Target, output: &Output) -> Failure {
    let errors_in = |is_wanted: &dyn Fn(&Target) -> bool| -> Vec<Diagnostic> {
        let said = messages.iter().filter_map(|message| match message {
            Message::Complaint(said) if is_wanted(&said.target) => Some(&said.message),
            _ => None,
        });
        let errors = said.filter(|said| said.is_error());
        errors.cloned().collect()
    };
    let mut errors = errors_in(&|other| is_same(other, target));
    if errors.is_empty() {
        errors = errors_in(&|other| !other.is_bin());
    }
    Failure {
        errors,
        stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
    }
}
