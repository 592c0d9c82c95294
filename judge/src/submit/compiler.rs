//! Compiling a bundle as its site would: one file, bare `rustc`, and only the site's crates.

use super::sites::Site;
use crate::bundle::{Package, Treatment};
use crate::process::{Program, cleanup};
use crate::terminal::progress;
use crate::workspace::Workspace;
use anyhow::{Context, Result, ensure};
use cargo_metadata::Message;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub struct Compiler {
    command: PathBuf,
    /// What it calls itself, such as `rustc 1.88.0 (6b00bc388 2025-06-23)`.
    pub version: String,
}

impl Compiler {
    /// The compiler `chosen`, or else the one that Cargo would use.
    pub fn find(chosen: Option<&Path>, workspace: &Workspace) -> Result<Self> {
        let default = || std::env::var_os("RUSTC").unwrap_or("rustc".into()).into();
        let mut command = chosen.map_or_else(default, Path::to_owned);
        if command.components().count() > 1 {
            command = std::path::absolute(command)?;
        }
        // In the workspace's folder, rustup picks the workspace's toolchain.
        let output = Command::new(&command)
            .arg("--version")
            .current_dir(&workspace.root)
            .output();
        let output =
            output.with_context(|| format!("cannot run the compiler {}", command.display()))?;
        let version = String::from_utf8_lossy(&output.stdout).trim().to_owned();
        ensure!(
            output.status.success() && version.starts_with("rustc "),
            "{} does not answer --version as rustc does\n{}",
            command.display(),
            String::from_utf8_lossy(&output.stderr).trim()
        );
        Ok(Self { command, version })
    }

    /// Compiles `source` in `folder`. The inner error is the compiler's message.
    pub fn compile(
        &self,
        source: &str,
        site: &Site,
        packages: &[Package],
        workspace: &Workspace,
        folder: &Path,
    ) -> Result<Result<Program, String>> {
        let _spinner = progress::spinner("Compiling the bundle");
        let (file, executable, log) = (
            folder.join("bundle.rs"),
            folder.join("bundle"),
            folder.join("log"),
        );
        let mut rustc = Command::new(&self.command);
        rustc
            .current_dir(&workspace.root)
            .arg(format!("--edition={}", site.edition))
            .args(&site.flags);
        rustc.args(self.site_crates(packages, workspace)?);
        let mut shorten = OsString::from("--remap-path-prefix=");
        shorten.extend([folder.as_os_str(), OsStr::new("=")]);
        rustc
            .args(["-A", "warnings", "-o"])
            .arg(&executable)
            .arg(shorten)
            .arg(&file);
        rustc.stdin(Stdio::null()).stdout(Stdio::null());

        let mut attempt = |source: &str| -> Result<bool> {
            fs::write(&file, source)?;
            let mut child = cleanup::spawn(rustc.stderr(File::create(&log)?))
                .context("cannot run the compiler")?;
            let succeeded = child.wait()?.success();
            cleanup::wait_for(&mut child);
            Ok(succeeded)
        };
        if attempt(source)? {
            return Ok(Ok(Program::new(executable)));
        }
        let errors = String::from_utf8_lossy(&fs::read(&log)?).into_owned();
        // The bundle is not to blame if the compiler lacks the edition, a flag or a linker.
        ensure!(
            attempt("fn main() {}")?,
            "{} cannot compile even an empty program with the edition and flags of {}:\n{}",
            self.version,
            site.name,
            String::from_utf8_lossy(&fs::read(&log)?).trim()
        );
        Ok(Err(errors))
    }

    /// Builds the site's crates that the workspace has too, and returns the flags that link them.
    fn site_crates(&self, packages: &[Package], workspace: &Workspace) -> Result<Vec<String>> {
        let wanted: Vec<_> = packages
            .iter()
            .filter(|package| package.treatment == Treatment::OnSite)
            .collect();
        if wanted.is_empty() {
            return Ok(Vec::new());
        }
        // A folder of their own keeps another compiler or profile from undoing the user's build.
        let target = workspace.metadata.target_directory.join("site-crates");
        let mut cargo = workspace.cargo();
        cargo.args([
            "build",
            "--release",
            "--quiet",
            "--message-format=json",
            "--target-dir",
            target.as_str(),
        ]);
        cargo.args([
            "--config=profile.release.lto=false",
            "--config=profile.release.panic='unwind'",
        ]);
        cargo.args(
            wanted
                .iter()
                .map(|package| format!("--package={}", package.id)),
        );
        let output = cargo
            .env("RUSTC", &self.command)
            .output()
            .context("cannot run `cargo`")?;
        cleanup::wait_if_interrupted();
        ensure!(
            output.status.success(),
            "cannot build the site's crates with {}:\n{}",
            self.version,
            String::from_utf8_lossy(&output.stderr).trim()
        );

        let mut flags = vec![format!("-Ldependency={target}/release/deps")];
        for message in Message::parse_stream(output.stdout.as_slice()) {
            if let Message::CompilerArtifact(artifact) = message?
                && let Some(package) = wanted
                    .iter()
                    .find(|package| package.root == artifact.target.src_path)
            {
                flags.extend(
                    artifact
                        .filenames
                        .iter()
                        .map(|file| format!("--extern={}={file}", package.crate_name)),
                );
            }
        }
        Ok(flags)
    }
}
