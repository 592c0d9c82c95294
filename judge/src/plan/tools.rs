//! Building a problem's checker and interactor, and making its rules with them.

use super::draft::Draft;
use super::source::{Source, is_source};
use super::statement::Statement;
use crate::cases::package::programs::{self, BUILD_SCRIPT, RUN_SCRIPT, Start};
use crate::files::user_folders;
use crate::judging::check::Scale;
use crate::judging::check::tool::Tool;
use crate::judging::{Finding, Rules, Verdict, failure};
use crate::process::{Limits, MIB, Program, Runner, cleanup};
use crate::settings::{self, Mode, Protocol};
use crate::workspace::Role;
use crate::workspace::build::Built;
use anyhow::Result;
use std::fs;
use std::path::Path;
use std::time::Duration;

/// What Kattis's format calls a typical system's limits for compiling.
const BUILD_TIME: Duration = Duration::from_secs(60);
const BUILD_MEMORY: u64 = 2048 * MIB;

/// The error is the finding that every case gets.
pub fn rules(
    draft: &Draft,
    statement: &Statement,
    title: &str,
    built: &Built,
) -> Result<Rules, Finding> {
    let (flags, settings) = (&draft.rules, &statement.settings);
    let is_overruled =
        flags.compare.is_some() || flags.checker.is_some() || flags.interactor.is_some();
    if let Some(reason) = settings.unsupported.as_ref().filter(|_| !is_overruled) {
        return Err(Finding::new(Verdict::Unchecked, reason).with_detail(
            "To judge it all the same, give --compare, --checker or --interactor, or after an import remove `unsupported` from problem.toml.",
        ));
    }
    let untrusted = |role: Role| {
        let reason = || format!("the package's {} needs --trust", role.name());
        statement.untrusted.contains(&role).then(reason)
    };
    if let Some(reason) = untrusted(Role::Interactor) {
        return Err(Finding::new(Verdict::Unchecked, reason));
    }
    let files = flags.files(settings);
    if files.are_used() && draft.helpers.contains_key(&Role::Interactor) {
        return Err(Finding::judge_error(
            "an interactive problem cannot have named files",
        ));
    }

    let fault = |error: anyhow::Error| Finding::judge_error(&format!("{error:#}"));
    let has_tool = [Role::Checker, Role::Interactor]
        .iter()
        .any(|role| draft.helpers.contains_key(role));
    let kattis_flags = settings.checker_args.as_deref().filter(|_| !has_tool);
    Ok(Rules {
        limits: flags.limits(settings),
        files,
        comparison: flags
            .comparison(settings, kattis_flags.unwrap_or_default())
            .map_err(fault)?,
        comparison_takes_flags: flags.mode(settings).map_err(fault)? == Mode::Kattis,
        checker: tool(Role::Checker, draft, statement, title, built)?,
        interactor: tool(Role::Interactor, draft, statement, title, built)?,
        unchecked: untrusted(Role::Checker),
        most_passes: settings.passes.unwrap_or(settings::DEFAULT_PASSES),
    })
}

fn tool(
    role: Role,
    draft: &Draft,
    statement: &Statement,
    title: &str,
    built: &Built,
) -> Result<Option<Tool>, Finding> {
    let Some(source) = draft.helpers.get(&role) else {
        return Ok(None);
    };
    let failure = |cause: String| Finding::judge_error(&format!("the {}{cause}", role.name()));
    let settings = &statement.settings;
    let protocol = match draft.rules.protocol_of(role, settings) {
        // These are a checker's alone.
        Protocol::Cms | Protocol::Lemon if role == Role::Interactor => Protocol::Testlib,
        protocol => protocol,
    };
    let program = program(source, built)
        .map_err(|error| failure(format!(" ({}): {error:#}", source.name)))?;
    let program = program.map_err(|errors| {
        let lacks_testlib =
            source.file().is_some_and(programs::lacks_testlib) && errors.contains("testlib.h");
        let advice = if lacks_testlib {
            programs::TESTLIB_ADVICE
        } else {
            ""
        };
        failure(format!(" of {title} does not compile"))
            .with_detail(errors)
            .with_detail(advice)
    })?;
    let scale = match (settings.objective, settings.absolute_points) {
        (Some(_), _) => Scale::Raw,
        (None, Some(true)) => Scale::Absolute,
        (None, _) => Scale::Share,
    };
    let tool = Tool::new(
        program,
        protocol,
        settings.checker_args.clone().unwrap_or_default(),
        scale,
    );
    Ok(Some(if draft.rules.command(role).is_some() {
        tool.with_flags_last()
    } else {
        tool
    }))
}

/// As [`Source::program`], but a package's program may also be a folder, a script or a binary.
pub fn program(source: &Source, built: &Built) -> Result<Result<Program, String>> {
    let Some(path) = source
        .file()
        .filter(|path| path.is_dir() || !is_source(path))
    else {
        return source.program(built);
    };
    let (folder, files) = programs::files_of(path)?;
    let entry = match programs::start_of(path)? {
        Start::Source(file) => return Source::from_file(&file).program(built),
        Start::Executable(file) => file.strip_prefix(folder)?.to_owned(),
        Start::Scripts => RUN_SCRIPT.into(),
    };
    // A copy, since a build writes beside its sources, and the files may lack the right to run.
    let copy = cleanup::scratch_folder_in(&user_folders::cache("builds")?)?;
    for file in files {
        let target = copy.path().join(&file);
        fs::create_dir_all(target.parent().unwrap_or(copy.path()))?;
        fs::copy(folder.join(file), target)?;
    }
    if copy.path().join(BUILD_SCRIPT).is_file()
        && let Some(failure) = run_build_script(copy.path())?
    {
        return Ok(Err(failure.to_string()));
    }
    Ok(Ok(runnable(&copy.path().join(entry))?.keeping(copy)))
}

fn runnable(file: &Path) -> Result<Program> {
    let program = Program::permit(file)?;
    // Kattis's scripts are the shell's unless they say otherwise.
    Ok(if programs::is_executable(file) {
        program
    } else {
        Program::new("sh").with_arguments([file])
    })
}

fn run_build_script(folder: &Path) -> Result<Option<Finding>> {
    let (mut runner, script) = (Runner::start()?, runnable(&folder.join(BUILD_SCRIPT))?);
    let (limits, log) = (
        Limits::for_solution(BUILD_TIME, BUILD_MEMORY, BUILD_MEMORY),
        runner.scratch("log"),
    );
    let outcome = runner.run(
        &script.in_folder(folder, &[]),
        &limits,
        Path::new("/dev/null"),
        &log,
    )?;
    Ok(failure::find(&outcome, &limits))
}
