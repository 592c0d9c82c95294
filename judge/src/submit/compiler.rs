//! Compiling one file as its site would: with bare `rustc`, and only the crates that it is given.

use crate::bundle::{Package, Treatment};
use crate::process::cleanup;
use crate::settings::sites::Site;
use crate::terminal::progress;
use crate::workspace::Workspace;
use anyhow::{Context, Result, ensure};
use cargo_metadata::Message;
use cargo_metadata::diagnostic::Diagnostic;
use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub const EXECUTABLE: &str = "bundle";

/// What a file is compiled for.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    pub workspace: &'a Workspace,
    pub site: &'a Site,
    pub edition: u16,
    pub packages: &'a [Package],
}

pub struct Compiler<'a> {
    command: PathBuf,
    /// What it calls itself, such as `rustc 1.88.0 (6b00bc388 2025-06-23)`.
    version: String,
    target: Target<'a>,
}

/// The compiler that Cargo would use.
fn default_rustc() -> PathBuf {
    std::env::var_os("RUSTC").unwrap_or("rustc".into()).into()
}

/// This machine's target, such as `x86_64-unknown-linux-gnu`.
pub fn host(workspace: &Workspace) -> Option<String> {
    let mut rustc = Command::new(default_rustc());
    let output = rustc
        .arg("-vV")
        .current_dir(&workspace.root)
        .output()
        .ok()?;
    let text = String::from_utf8_lossy(&output.stdout);
    text.lines()
        .find_map(|line| Some(line.strip_prefix("host: ")?.to_owned()))
}

impl<'a> Compiler<'a> {
    /// The compiler `chosen`, or else the one that Cargo would use.
    pub fn find(chosen: Option<&Path>, target: Target<'a>) -> Result<Self> {
        let mut command = chosen.map_or_else(default_rustc, Path::to_owned);
        if command.components().count() > 1 {
            command = std::path::absolute(command)?;
        }
        // In the workspace's folder, rustup picks the workspace's toolchain.
        let output = Command::new(&command)
            .arg("--version")
            .current_dir(&target.workspace.root)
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
        Ok(Self {
            command,
            version,
            target,
        })
    }

    /// Compiles `source`, which names the packages `crates`, to [`EXECUTABLE`] in `folder`, or
    /// else returns the compiler's errors.
    pub fn compile(&self, source: &str, crates: &[usize], folder: &Path) -> Result<Option<String>> {
        let _spinner = progress::spinner("Compiling the bundle");
        let (mut compiled, mut log) = self.run(source, &self.link(crates, "build")?, folder)?;
        // A site's macro may name a crate that the bundle does not. There may be dozens to build.
        let packages = self.target.packages;
        let is_on_site = |&index: &usize| packages[index].treatment == Treatment::OnSite;
        let hidden = |&index: &usize| {
            !crates.contains(&index) && log.contains(&format!("`{}`", packages[index].crate_name))
        };
        let more: Vec<usize> = (0..packages.len())
            .filter(is_on_site)
            .filter(hidden)
            .collect();
        if !compiled && !more.is_empty() {
            (compiled, log) = self.run(
                source,
                &self.link(&[crates, &more].concat(), "build")?,
                folder,
            )?;
        }
        if compiled {
            return Ok(None);
        }
        // The bundle is not to blame if the compiler lacks the edition, a flag or a linker.
        let (works, complaint) = self.run("fn main() {}", &[], folder)?;
        ensure!(
            works,
            "{} cannot compile even an empty program with the edition and flags of {}:\n{}",
            self.version,
            self.target.site.name,
            complaint.trim()
        );
        Ok(Some(log))
    }

    /// Where the compiler finds unused imports in `source`, which names the packages `crates`.
    pub fn unused_imports(&self, source: &str, crates: &[usize]) -> Result<Vec<Range<usize>>> {
        let _spinner = progress::spinner("Looking for unused imports");
        let mut flags = self.link(crates, "check")?;
        flags.extend(
            [
                "--emit=metadata",
                "--error-format=json",
                "--force-warn=unused_imports",
            ]
            .map(String::from),
        );
        let (compiled, log) = self.run(source, &flags, cleanup::scratch_folder()?.path())?;
        ensure!(compiled, "the program does not compile");
        let messages = log
            .lines()
            .filter_map(|line| serde_json::from_str(line).ok());
        let is_unused = |message: &Diagnostic| {
            (message.code.as_ref()).is_some_and(|code| code.code == "unused_imports")
        };
        let spans = messages.filter(is_unused).flat_map(|message| message.spans);
        let spans = spans.filter(|span| span.is_primary && span.expansion.is_none());
        Ok(spans
            .map(|span| span.byte_start as usize..span.byte_end as usize)
            .collect())
    }

    /// Whether `source` compiles, and what the compiler says.
    fn run(&self, source: &str, flags: &[String], folder: &Path) -> Result<(bool, String)> {
        let [file, output, log] = ["bundle.rs", EXECUTABLE, "log"].map(|name| folder.join(name));
        fs::write(&file, source)?;
        let mut shorten = OsString::from("--remap-path-prefix=");
        shorten.extend([folder.as_os_str(), OsStr::new("=")]);
        let mut rustc = Command::new(&self.command);
        rustc.current_dir(&self.target.workspace.root);
        rustc.arg(format!("--edition={}", self.target.edition));
        rustc.args(&self.target.site.flags).args(flags);
        rustc
            .args(["-A", "warnings", "-o"])
            .arg(output)
            .arg(shorten)
            .arg(file);
        rustc
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(File::create(&log)?);
        let mut child = cleanup::spawn(&mut rustc).context("cannot run the compiler")?;
        let succeeded = child.wait()?.success();
        cleanup::wait_for(&mut child);
        Ok((
            succeeded,
            String::from_utf8_lossy(&fs::read(&log)?).into_owned(),
        ))
    }

    /// Has Cargo `build` or `check` the packages `crates`, and returns the flags that link them.
    fn link(&self, crates: &[usize], action: &str) -> Result<Vec<String>> {
        let Target {
            workspace,
            packages,
            ..
        } = self.target;
        let wanted = || crates.iter().map(|&index| &packages[index]);
        if crates.is_empty() {
            return Ok(Vec::new());
        }
        // A folder of their own keeps another compiler or profile from undoing the user's build.
        let folder = workspace.metadata.target_directory.join("site-crates");
        let mut cargo = workspace.cargo();
        cargo.args([action, "--release", "--quiet", "--message-format=json"]);
        cargo
            .args(["--target-dir", folder.as_str()])
            .env("CARGO_BUILD_BUILD_DIR", &folder);
        cargo.args(host(workspace).map(|host| format!("--target={host}")));
        cargo.args([
            "--config=profile.release.lto=false",
            "--config=profile.release.panic='unwind'",
        ]);
        cargo.args(wanted().map(|package| format!("--package={}", package.id)));
        let output = cargo.env("RUSTC", &self.command).output();
        let output = output.context("cannot run `cargo`")?;
        cleanup::wait_if_interrupted();
        ensure!(
            output.status.success(),
            "cannot build the site's crates with {}:\n{}",
            self.version,
            String::from_utf8_lossy(&output.stderr).trim()
        );

        let mut flags = BTreeSet::new();
        for message in Message::parse_stream(output.stdout.as_slice()) {
            let Message::CompilerArtifact(artifact) = message? else {
                continue;
            };
            // A crate that a macro or a build script needs is built a second time, unoptimised.
            let is_linked = artifact.target.is_proc_macro()
                || !artifact
                    .filenames
                    .iter()
                    .any(|file| file.starts_with(folder.join("release")));
            let package =
                wanted().find(|package| is_linked && package.root == artifact.target.src_path);
            for file in &artifact.filenames {
                flags.extend(file.parent().map(|folder| format!("-Ldependency={folder}")));
                flags.extend(
                    package.map(|package| format!("--extern={}={file}", package.crate_name)),
                );
            }
        }
        Ok(flags.into_iter().collect())
    }
}

impl std::fmt::Display for Compiler<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let (edition, flags) = (self.target.edition, self.target.site.flags.join(" "));
        write!(formatter, "{}, --edition {edition} {flags}", self.version)
    }
}
