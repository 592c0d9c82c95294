//! Compiling one file as its site would: with bare `rustc`, and only the crates that it is given.

use crate::bundle::{Checked, Package, Treatment, Unit};
use crate::process::cleanup;
use crate::settings::sites::Site;
use crate::terminal::progress;
use crate::workspace::Workspace;
use anyhow::{Context, Result, ensure};
use cargo_metadata::Message;
use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub const EXECUTABLE: &str = "bundle";
const CHECK_FLAGS: [&str; 3] = [
    "--error-format=json",
    "--json=diagnostic-short",
    "--cap-lints=allow",
];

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

/// Crates that are built already.
#[derive(Default)]
struct Built {
    /// Each file with the index of its package.
    files: Vec<(usize, String)>,
    /// The flags that say where their own dependencies are.
    folders: BTreeSet<String>,
}

impl Built {
    /// The flags that link those which `name` gives names for.
    fn flags<'n>(&self, names: impl Fn(usize) -> Vec<&'n String>) -> Vec<String> {
        let externs = self.files.iter().flat_map(|(package, file)| {
            let names = names(*package).into_iter();
            names.map(move |name| format!("--extern={name}={file}"))
        });
        self.folders.iter().cloned().chain(externs).collect()
    }
}

/// The compiler that Cargo would use.
fn default_rustc() -> PathBuf {
    std::env::var_os("RUSTC").unwrap_or("rustc".into()).into()
}

/// This machine's target, such as `x86_64-unknown-linux-gnu`.
pub fn host(workspace: &Workspace) -> Option<String> {
    let mut rustc = workspace.command(default_rustc());
    let output = rustc.arg("-vV").output().ok()?;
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
        let output = (target.workspace.command(&command))
            .arg("--version")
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
        let (compiled, log) = self.with_crates(crates, |built| {
            let mut flags = built.flags(|index| vec![&self.target.packages[index].crate_name]);
            flags.push(format!("-o{}", folder.join(EXECUTABLE).display()));
            self.run(
                &folder.join("bundle.rs"),
                source,
                self.target.edition,
                &flags,
            )
        })?;
        Ok((!compiled).then_some(log))
    }

    /// Checks each of `units`, which name the packages `crates`, until one fails.
    pub fn check(&self, units: &[Unit], crates: &[usize]) -> Result<Checked> {
        let _spinner = progress::spinner("Checking the solution");
        let scratch = cleanup::scratch_folder()?;
        let folder = scratch.path();
        let (compiled, log) = self.with_crates(crates, |mut built| {
            (built.folders).insert(format!("-Ldependency={}", folder.display()));
            let mut log = String::new();
            for unit in units {
                let (index, package) = (unit.package, &self.target.packages[unit.package]);
                let mut flags = built.flags(|used| {
                    let names = package.dependencies.iter();
                    (names.filter(|&(_, &id)| id == used).map(|(name, _)| name)).collect()
                });
                let name = &package.crate_name;
                let output = format!("{}/lib{name}-{index}.rmeta", folder.display());
                flags.extend([
                    format!("--crate-name={name}"),
                    format!("--crate-type={}", if index == 0 { "bin" } else { "lib" }),
                    format!("-Cmetadata={index}"),
                    format!("--emit=metadata={output}"),
                ]);
                flags.extend(CHECK_FLAGS.map(String::from));
                flags.extend(unit.lints.iter().map(|lint| format!("--force-warn={lint}")));
                let file = folder.join(format!("{index}.rs"));
                let (compiled, said) = self.run(&file, &unit.source, unit.edition, &flags)?;
                log += &said;
                if !compiled {
                    return Ok((false, log));
                }
                built.files.push((index, output));
            }
            Ok((true, log))
        })?;
        let mut rustc = self.rustc();
        let conditions = rustc.arg("--print=cfg").output()?.stdout;
        Ok(Checked {
            compiled,
            diagnostics: (log
                .lines()
                .filter_map(|line| serde_json::from_str(line).ok()))
            .collect(),
            conditions: (String::from_utf8_lossy(&conditions)
                .lines()
                .map(String::from))
            .collect(),
        })
    }

    /// Builds the packages `crates` for `attempt`, which tells whether it has compiled its code,
    /// and what the compiler said.
    fn with_crates(
        &self,
        crates: &[usize],
        attempt: impl Fn(Built) -> Result<(bool, String)>,
    ) -> Result<(bool, String)> {
        let (mut compiled, mut log) = attempt(self.build(crates)?)?;
        // A site's macro may name a crate that the bundle does not. There may be dozens to build.
        let packages = self.target.packages;
        let is_hidden = |&index: &usize| {
            packages[index].treatment == Treatment::OnSite
                && !crates.contains(&index)
                && log.contains(&format!("`{}`", packages[index].crate_name))
        };
        let more: Vec<usize> = (0..packages.len()).filter(is_hidden).collect();
        if !compiled && !more.is_empty() {
            (compiled, log) = attempt(self.build(&[crates, &more].concat())?)?;
        }
        if !compiled {
            // The code is not to blame if the compiler lacks the edition, a flag or a linker.
            let folder = cleanup::scratch_folder()?;
            let (file, edition) = (folder.path().join("empty.rs"), self.target.edition);
            let output = format!("--out-dir={}", folder.path().display());
            let (works, complaint) = self.run(&file, "fn main() {}", edition, &[output])?;
            ensure!(
                works,
                "{} cannot compile even an empty program with the edition and flags of {}:\n{}",
                self.version,
                self.target.site.name,
                complaint.trim()
            );
        }
        Ok((compiled, log))
    }

    fn rustc(&self) -> Command {
        let mut rustc = self.target.workspace.command(&self.command);
        rustc.args(&self.target.site.flags).stdin(Stdio::null());
        rustc
    }

    /// Whether `source` compiles when it is saved as `file`, and what the compiler says.
    fn run(
        &self,
        file: &Path,
        source: &str,
        edition: u16,
        flags: &[String],
    ) -> Result<(bool, String)> {
        fs::write(file, source)?;
        let log = file.with_extension("log");
        let mut shorten = OsString::from("--remap-path-prefix=");
        shorten.extend([file.with_file_name("").as_os_str(), OsStr::new("=")]);
        let mut rustc = self.rustc();
        rustc.arg(format!("--edition={edition}")).args(flags);
        rustc.args(["-A", "warnings"]).arg(shorten).arg(file);
        rustc.stdout(Stdio::null()).stderr(File::create(&log)?);
        let mut child = cleanup::spawn(&mut rustc).context("cannot run the compiler")?;
        let succeeded = child.wait()?.success();
        cleanup::wait_for(&mut child);
        Ok((
            succeeded,
            String::from_utf8_lossy(&fs::read(&log)?).into_owned(),
        ))
    }

    /// Has Cargo build the packages `crates`.
    fn build(&self, crates: &[usize]) -> Result<Built> {
        let Target {
            workspace,
            packages,
            ..
        } = self.target;
        let wanted = || crates.iter().map(|&index| &packages[index]);
        if crates.is_empty() {
            return Ok(Built::default());
        }
        // A folder of their own keeps another compiler or profile from undoing the user's build.
        let folder = workspace.metadata.target_directory.join("site-crates");
        let output = workspace.cargo("build", |cargo| {
            cargo.args(["--release", "--quiet", "--message-format=json"]);
            cargo
                .args(["--target-dir", folder.as_str()])
                .env("CARGO_BUILD_BUILD_DIR", &folder);
            cargo.args(host(workspace).map(|host| format!("--target={host}")));
            cargo.args([
                "--config=profile.release.lto=false",
                "--config=profile.release.panic='unwind'",
            ]);
            cargo.args(wanted().map(|package| format!("--package={}", package.id)));
            cargo.env("RUSTC", &self.command);
        })?;
        ensure!(
            output.status.success(),
            "cannot build the site's crates with {}:\n{}",
            self.version,
            String::from_utf8_lossy(&output.stderr).trim()
        );

        let mut built = Built::default();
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
            let is_it =
                |&index: &usize| is_linked && packages[index].root == artifact.target.src_path;
            let package = crates.iter().copied().find(is_it);
            for file in &artifact.filenames {
                let folder = file.parent().map(|folder| format!("-Ldependency={folder}"));
                built.folders.extend(folder);
                (built.files).extend(package.map(|package| (package, file.to_string())));
            }
        }
        Ok(built)
    }
}

impl std::fmt::Display for Compiler<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let (edition, flags) = (self.target.edition, self.target.site.flags.join(" "));
        write!(formatter, "{}, --edition {edition} {flags}", self.version)
    }
}
