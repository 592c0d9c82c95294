//! Building binaries with Cargo, so that one that fails stops no other.

use super::problem::Binary;
use super::root::Workspace;
use crate::process::{Program, cleanup};
use crate::terminal::{printable, progress};
use anyhow::{Context, Result, bail};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{CompilerMessage, Message};
use std::collections::HashMap;
use std::path::PathBuf;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Profile {
    Release,
    /// Release with overflow checks and debug assertions.
    Checked,
}

/// Each binary as a program, or the compiler's message.
pub type Built = HashMap<Binary, Result<Program, String>>;

/// Fails only if Cargo does for a reason that is no compile error.
pub fn build(workspace: &Workspace, binaries: &[&Binary], profile: Profile) -> Result<Built> {
    if binaries.is_empty() {
        return Ok(Built::default());
    }
    let mut cargo = workspace.cargo();
    cargo.args(["build", "--keep-going", "--quiet", "--message-format=json"]);
    match profile {
        Profile::Release => cargo.arg("--release"),
        Profile::Checked => cargo.args([
            "--profile=checked",
            "--config=profile.checked.inherits='release'",
            "--config=profile.checked.overflow-checks=true",
            "--config=profile.checked.debug-assertions=true",
        ]),
    };
    // With `--workspace` a library has the same features whichever binaries are asked for.
    // Other programs are left out, since checking their dependencies delays the first verdict.
    cargo.arg("--workspace");
    for package in &workspace.metadata.packages {
        let is_problem = package
            .manifest_path
            .starts_with(workspace.root.join("problems"));
        if !is_problem && package.targets.iter().any(|target| target.is_bin()) {
            cargo.args(["--exclude", &package.name]);
        }
    }
    for binary in binaries {
        cargo.args(["--bin", &binary.name]);
    }
    let spinner = progress::spinner("Building");
    let output = cargo.output().context("cannot run `cargo`")?;
    drop(spinner);
    cleanup::wait_if_interrupted();

    let mut executables: HashMap<PathBuf, Program> = HashMap::new();
    let mut errors: Vec<CompilerMessage> = Vec::new();
    for message in Message::parse_stream(output.stdout.as_slice()) {
        match message? {
            Message::CompilerArtifact(artifact) => {
                let program = artifact.executable.map(Program::new);
                executables
                    .extend(program.map(|program| (artifact.target.src_path.into(), program)));
            }
            Message::CompilerMessage(error) if error.message.level == DiagnosticLevel::Error => {
                errors.push(error);
            }
            _ => {}
        }
    }
    let mut built = Built::default();
    for &binary in binaries {
        let result = match executables.get(&binary.source) {
            Some(program) => Ok(program.clone()),
            None => Err(compile_errors(binary, &errors, &output.stderr)?),
        };
        built.insert(binary.clone(), result);
    }
    Ok(built)
}

/// The errors in `binary` itself, or else those in the libraries.
fn compile_errors(binary: &Binary, errors: &[CompilerMessage], stderr: &[u8]) -> Result<String> {
    let rendered = |wanted: &dyn Fn(&CompilerMessage) -> bool| -> String {
        let errors = errors.iter().filter(|error| wanted(error));
        errors
            .filter_map(|error| error.message.rendered.as_deref())
            .collect()
    };
    let mut text = rendered(&|error| error.target.src_path == binary.source);
    if text.is_empty() {
        text = rendered(&|error| !error.target.is_bin());
    }
    if text.is_empty() {
        bail!(
            "Cargo could not build {}:\n{}",
            binary.name,
            String::from_utf8_lossy(stderr).trim()
        );
    }
    Ok(printable::first_lines(&text, 60))
}
