//! Compiling one file as its site would: with bare `rustc`, and only the crates that it is given.

use crate::bundle::{Bundle, Checked, Package, Treatment, Unit};
use crate::process::cleanup;
use crate::settings::sites::{ONLINE_JUDGE, Release, Site};
use crate::terminal::progress;
use crate::toolchain::{Diagnostic, Message};
use crate::workspace::Workspace;
use anyhow::{Context, Result, ensure};
use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub const EXECUTABLE: &str = "bundle";
const TOO_NEW: &str = "clippy::incompatible_msrv";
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

    pub fn release(&self) -> Option<Release> {
        Release::opening(self.version.strip_prefix("rustc ")?)
    }

    /// Compiles `bundle` to [`EXECUTABLE`] in `folder`, or else returns the compiler's errors.
    pub fn compile(&self, bundle: &Bundle, folder: &Path) -> Result<Option<String>> {
        let _spinner = progress::spinner("Compiling the bundle");
        let (compiled, log) =
            self.with_crates(&bundle.outside_crates, bundle.edition, |built| {
                let mut rustc = self.rustc(&self.command, bundle.edition);
                rustc.args(built.flags(|index| vec![&self.target.packages[index].crate_name]));
                rustc.arg("-o").arg(folder.join(EXECUTABLE));
                self.run(rustc, &folder.join("bundle.rs"), &bundle.text)
            })?;
        Ok((!compiled).then_some(log))
    }

    /// What `bundle` uses of the standard library that `release` lacks, each with its line. `None`
    /// if there is no Clippy to ask.
    pub fn too_new(&self, bundle: &Bundle, release: Release) -> Result<Option<Vec<String>>> {
        let _spinner = progress::spinner("Looking for what is too new");
        let (scratch, source) = (cleanup::scratch_folder()?, &bundle.readable);
        let folder = scratch.path();
        fs::write(folder.join("clippy.toml"), format!("msrv = \"{release}\""))?;
        let outcome = self.with_crates(&bundle.outside_crates, bundle.edition, |built| {
            let mut clippy = self.rustc("clippy-driver".as_ref(), bundle.edition);
            clippy.args(built.flags(|index| vec![&self.target.packages[index].crate_name]));
            clippy.args(CHECK_FLAGS).args([
                "--force-warn",
                TOO_NEW,
                "--emit=metadata",
                "--out-dir",
            ]);
            clippy.arg(folder).env("CLIPPY_CONF_DIR", folder);
            self.run(clippy, &folder.join("bundle.rs"), source.as_str())
        });
        let Ok((true, log)) = outcome else {
            return Ok(None);
        };
        let describe = |lint: Diagnostic| {
            let span = lint
                .spans
                .iter()
                .find(|span| span.file_name.ends_with("bundle.rs"))?;
            let (start, end) = (span.byte_start, span.byte_end);
            let name = source.as_str().get(start..end)?.split(['(', '\n']).next()?;
            let since = lint.message.rsplit('`').nth(1)?;
            Some(format!(
                "{}: `{name}` needs Rust {since}",
                source.place(start)
            ))
        };
        let lints = Diagnostic::all_in(&log).into_iter();
        let lints = lints.filter(|lint| lint.code() == TOO_NEW);
        let mut uses: Vec<String> = lints.filter_map(describe).collect();
        uses.dedup();
        Ok(Some(uses))
    }

    /// Checks each of `units`, which name the packages `crates`, until one fails.
    pub fn check(&self, units: &[Unit], crates: &[usize]) -> Result<Checked> {
        let _spinner = progress::spinner("Checking the solution");
        let scratch = cleanup::scratch_folder()?;
        let name = |unit: &Unit| &self.target.packages[unit.package].crate_name;
        let folder = |unit: &Unit, share| scratch.path().join(format!("{}-{share}", unit.package));
        let check_all = |mut built: Built| {
            let mut log = String::new();
            for unit in units {
                let check = |share| self.check_share(unit, share, &built, &folder(unit, share));
                let outcomes = std::thread::scope(|scope| {
                    let start = |share| scope.spawn(move || check(share));
                    let threads = Vec::from_iter((0..unit.shares.len()).map(start));
                    let ended = threads
                        .into_iter()
                        .map(|it| it.join().expect("a check does not panic"));
                    ended.collect::<Result<Vec<_>>>()
                })?;
                log.extend(outcomes.iter().map(|(_, said)| said.as_str()));
                if outcomes.iter().any(|(compiled, _)| !compiled) {
                    return Ok((false, log));
                }
                let home = folder(unit, 0).display().to_string();
                built.folders.insert(format!("-Ldependency={home}"));
                (built.files).push((unit.package, format!("{home}/lib{}.rmeta", name(unit))));
            }
            Ok((true, log))
        };
        let (compiled, log) = self.with_crates(crates, self.target.site.editions[0], check_all)?;
        let ir = |unit| fs::read_to_string(folder(unit, 0).join(format!("{}.ll", name(unit))));
        let mut rustc = self.rustc(&self.command, 2018);
        let conditions = String::from_utf8(rustc.arg("--print=cfg").output()?.stdout)?;
        Ok(Checked {
            compiled,
            ir: units.iter().flat_map(ir).collect(),
            diagnostics: Diagnostic::all_in(&log),
            conditions: conditions.lines().map(String::from).collect(),
        })
    }

    fn check_share(
        &self,
        unit: &Unit,
        share: usize,
        built: &Built,
        folder: &Path,
    ) -> Result<(bool, String)> {
        let (index, package) = (unit.package, &self.target.packages[unit.package]);
        fs::create_dir_all(folder)?;
        let mut rustc = self.rustc(&self.command, unit.edition);
        rustc.args(built.flags(|used| {
            let names = package.dependencies.iter();
            (names.filter(|&(_, &id)| id == used).map(|(name, _)| name)).collect()
        }));
        rustc
            .args(CHECK_FLAGS)
            .args(&unit.flags)
            .arg(&unit.shares[share]);
        rustc.arg(format!("--crate-name={}", package.crate_name));
        rustc.arg(format!("-Cmetadata={index}"));
        rustc.args((index > 0).then_some("--crate-type=lib"));
        rustc.args(["--emit=metadata", "--out-dir"]).arg(folder);
        self.run(rustc, &folder.join(format!("{index}.rs")), &unit.source)
    }

    /// Builds the packages `crates` for `attempt`, which tells whether it has compiled its code,
    /// and what the compiler said.
    fn with_crates(
        &self,
        crates: &[usize],
        edition: u16,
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
            let mut rustc = self.rustc(&self.command, edition);
            rustc.arg("--out-dir").arg(folder.path());
            let (works, complaint) =
                self.run(rustc, &folder.path().join("empty.rs"), "fn main() {}")?;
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

    fn rustc(&self, program: &Path, edition: u16) -> Command {
        let mut rustc = self.target.workspace.command(program);
        rustc
            .arg(format!("--edition={edition}"))
            .args(&self.target.site.flags);
        rustc.stdin(Stdio::null());
        rustc
    }

    /// Whether `rustc` compiles `source` when that is saved as `file`, and what it says.
    fn run(&self, mut rustc: Command, file: &Path, source: &str) -> Result<(bool, String)> {
        // `option_env!` must not see the user's variables, though the compiler may need some.
        for (name, _) in std::env::vars_os() {
            if name != "PATH" && source.contains(&format!("{name:?}")) {
                rustc.env_remove(name);
            }
        }
        rustc.envs((self.target.site.online_judge.iter()).map(|value| (ONLINE_JUDGE, value)));
        fs::write(file, source)?;
        let log = file.with_extension("log");
        let mut shorten = OsString::from("--remap-path-prefix=");
        shorten.extend([file.with_file_name("").as_os_str(), OsStr::new("=")]);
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
        let target = host(workspace).map(|host| format!("--target={host}"));
        let settings = |cargo: &mut Command| {
            cargo.arg("--target-dir").arg(&folder).args(&target);
            cargo
                .env("CARGO_BUILD_BUILD_DIR", &folder)
                .env("RUSTC", &self.command);
        };
        let mut arguments = Vec::from_iter(wanted().map(|it| format!("--package={}", it.id)));
        arguments.extend(
            ["lto=false", "panic='unwind'"].map(|it| format!("--config=profile.release.{it}")),
        );
        let (output, messages) =
            workspace.fresh_cargo("build", &arguments, folder.as_ref(), settings)?;
        ensure!(
            output.status.success(),
            "cannot build the site's crates with {}:\n{}",
            self.version,
            String::from_utf8_lossy(&output.stderr).trim()
        );

        let mut built = Built::default();
        for message in messages {
            let Message::Artifact(artifact) = message else {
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
                let folder = file
                    .parent()
                    .map(|folder| format!("-Ldependency={}", folder.display()));
                built.folders.extend(folder);
                (built.files).extend(package.map(|package| (package, file.display().to_string())));
            }
        }
        Ok(built)
    }
}

impl std::fmt::Display for Compiler<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&self.version)
    }
}
