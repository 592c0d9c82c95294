//! Building a problem's checker and interactor, and making its rules with them.

use super::draft::Draft;
use super::limits::Limiter;
use super::source::{Source, is_source};
use super::statement::Statement;
use crate::cases::package::programs::{self, BUILD_SCRIPT, RUN_SCRIPT, Start};
use crate::files::user_folders;
use crate::judging::check::tool::Tool;
use crate::judging::check::{Comparison, Scale};
use crate::judging::{Finding, NamedFiles, Rules, Verdict, failure};
use crate::process::{Limits, MIB, Program, Runner, cleanup};
use crate::settings::{self, Origin, Protocol};
use crate::workspace::Role;
use crate::workspace::build::Built;
use anyhow::Result;
use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;
use tempfile::TempDir;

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
    let settings = &statement.merged.settings;
    let has = |role: Role| draft.helpers.contains_key(&role);
    let is_stated = has(Role::Checker)
        || has(Role::Interactor)
        || settings.compare.is_some()
        || settings.tolerance.is_some();
    let untrusted = |name: &Option<String>, role: Role| {
        let reason = |name| {
            format!(
                "the {} ({name}) needs --trust, with `judge run` or `judge import`",
                role.name()
            )
        };
        let is_replaced = has(role)
            || (role == Role::Checker
                && (settings.compare.is_some() || settings.tolerance.is_some()));
        name.as_ref().filter(|_| !is_replaced).map(reason)
    };
    let obstacle = match (&settings.unsupported, untrusted(&settings.untrusted_interactor, Role::Interactor)) {
        (Some(reason), _) => Some(Finding::new(Verdict::Unchecked, reason).with_detail(
            "To judge it all the same, give --compare, --checker or --interactor, or after an import remove `unsupported` from problem.toml.",
        )),
        (None, reason) => reason.map(|reason| Finding::new(Verdict::Unchecked, reason)),
    };
    let unchecked = match obstacle {
        Some(obstacle) if draft.cases.is_some() => return Err(obstacle),
        // An input of the user's own can be run all the same.
        Some(obstacle) => Some(obstacle.message),
        None => untrusted(&settings.untrusted_checker, Role::Checker),
    };
    let files = NamedFiles {
        input: settings.input_file.clone(),
        output: settings.output_file.clone(),
    };
    if files.are_used() && has(Role::Interactor) {
        return Err(Finding::judge_error(
            "an interactive problem cannot have named files",
        ));
    }

    let limiter = Limiter::new(settings, &draft.solutions);
    let mut doubts = limiter.doubts();
    if let Some(files) = settings.unread.as_ref().filter(|_| !is_stated) {
        let reason = format!("the judge does not read {files}: give --compare or --checker");
        doubts.excuse(&[Verdict::WrongAnswer, Verdict::RuntimeError], &reason);
    }
    Ok(Rules {
        limits: limiter.limits(),
        files,
        comparison: Comparison::new(settings)
            .map_err(|error| Finding::judge_error(&format!("{error:#}")))?,
        checker: tool(Role::Checker, draft, statement, title, built)?,
        beliefs: (settings.any_output != Some(true)).then(Arc::default),
        interactor: tool(Role::Interactor, draft, statement, title, built)?,
        unchecked,
        doubts,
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
    let settings = &statement.merged.settings;
    let is_flag = |key: &str| statement.merged.origin(key) == Some(Origin::Flag);
    // Settings speak only of the programs that they name.
    let is_typed = is_flag(role.name());
    let protocol = match settings
        .protocol
        .filter(|_| !is_typed || is_flag("protocol"))
        .unwrap_or_default()
    {
        // These are a checker's alone.
        Protocol::Cms | Protocol::Lemon if role == Role::Interactor => Protocol::Testlib,
        protocol => protocol,
    };
    let program = program(source, built)
        .map_err(|error| failure(format!(" ({}): {error:#}", source.name)))?;
    let mut program = program.map_err(|errors| {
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
    if let Some(folder) = settings.checker_folder.as_ref().filter(|_| !is_typed) {
        let copy = private_copy(&draft.folder().join(folder))
            .map_err(|error| failure(format!("'s folder: {error:#}")))?;
        program = program.in_folder(copy.path(), &[]).keeping(copy);
    }
    let scale = match (
        settings.objective,
        settings.percent_points,
        settings.absolute_points,
    ) {
        (Some(_), ..) => Scale::Raw,
        (_, Some(true), _) => Scale::Percent,
        (.., Some(true)) => Scale::Absolute,
        _ => Scale::Share,
    };
    let arguments = settings.checker_args.clone().unwrap_or_default();
    let tool = Tool {
        program,
        protocol,
        arguments,
        scale,
    };
    Ok(Some(if is_typed {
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
    let (folder, _) = programs::files_of(path)?;
    let entry = match programs::start_of(path)? {
        Start::Source(file) => return Source::from_file(&file).program(built),
        Start::Executable(file) => file.strip_prefix(folder)?.to_owned(),
        Start::Scripts => RUN_SCRIPT.into(),
    };
    let copy = private_copy(path)?;
    if copy.path().join(BUILD_SCRIPT).is_file()
        && let Some(failure) = run_build_script(copy.path())?
    {
        return Ok(Err(failure.to_string()));
    }
    Ok(Ok(runnable(&copy.path().join(entry))?.keeping(copy)))
}

/// A program may write beside its files, and they may lack the right to run.
fn private_copy(program: &Path) -> Result<TempDir> {
    let (folder, files) = programs::files_of(program)?;
    let copy = cleanup::scratch_folder_in(&user_folders::cache("builds")?)?;
    for file in files {
        let target = copy.path().join(&file);
        fs::create_dir_all(target.parent().unwrap_or(copy.path()))?;
        fs::copy(folder.join(file), target)?;
    }
    Ok(copy)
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
