//! Solutions that live outside a workspace of ours, and where other tools leave their cases.

use super::languages::Language;
use super::manifest::{Enclosing, enclosing_package};
use super::problem::Problem;
use super::root::Workspace;
use crate::cases::{Case, Named, natural_key};
use crate::files::saved_text;
use crate::sort;
use crate::toolchain::{Package, Target};
use anyhow::Result;
use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// oj's comes first, so it is also where new cases go.
const CASE_FOLDERS: [&str; 4] = ["test", "tests", "testcases", "samples"];
/// How many folders down a file may have been moved from its `.cph`.
const MOST_LEVELS_MOVED: usize = 2;
/// Where cargo-compete keeps a binary's cases, unless its `compete.toml` says otherwise.
const DEFAULT_SUITE: &str = "{{ manifest_dir }}/testcases/{{ bin_alias }}.yml";

/// A source file, with a problem that consists of its cases.
#[derive(Clone)]
pub struct Outsider {
    pub file: PathBuf,
    pub problem: Problem,
    /// What else the user may call it.
    other_names: Vec<String>,
}

impl Outsider {
    /// `name` is its path.
    pub fn of_file(name: &str) -> Result<Self> {
        let file = Path::new(name).canonicalize()?;
        let is_rust = file.extension().is_some_and(|extension| extension == "rs");
        let siblings = is_rust
            .then(|| binaries_around(&file))
            .flatten()
            .and_then(Result::ok);
        if let Some(mut binary) = siblings
            .into_iter()
            .flatten()
            .find(|binary| binary.file == file)
        {
            name.clone_into(&mut binary.problem.name);
            return Ok(binary);
        }
        let folder = std::path::absolute(name)?.with_file_name("");
        let list = cph_file(&file);
        let (cases, named_cases) = cases_beside(&folder, &stem_of(&file), list.is_some());
        let mut problem = Problem::outside(name, &folder, cases, list);
        problem.named_cases = named_cases;
        Ok(Self {
            file,
            problem,
            other_names: Vec::new(),
        })
    }

    fn of_binary(package: &Package, binary: &Target) -> Self {
        let (file, folder) = (&binary.src_path, package.manifest_path.with_file_name(""));
        let described = &package.metadata["cargo-compete"]["bin"];
        // Before 0.9 the key was the alias, and the entry had the binary's name.
        let by_name = |(alias, entry): (&String, &serde_json::Value)| {
            (entry["name"] == *binary.name).then(|| alias.clone())
        };
        let alias = (described[&binary.name]["alias"].as_str().map(str::to_owned))
            .or_else(|| described.as_object()?.iter().find_map(by_name));
        let stem = file
            .file_stem()
            .and_then(OsStr::to_str)
            .filter(|&stem| stem != "main")
            .unwrap_or(&binary.name);
        let name = alias.as_deref().unwrap_or(stem);

        let suite = compete_suite(package, &binary.name, name);
        let own = CASE_FOLDERS.map(|cases| folder.join(cases).join(name));
        let is_alone = package
            .targets
            .iter()
            .filter(|target| target.is_bin())
            .count()
            == 1;
        let shared = CASE_FOLDERS.map(|cases| folder.join(cases));
        let beside_suite = suite.with_extension("");
        let mut places = [&beside_suite]
            .into_iter()
            .chain(&own)
            .chain(shared.iter().filter(|_| is_alone && !suite.exists()));
        let cases = places
            .find(|cases| cases.is_dir())
            .unwrap_or(&beside_suite)
            .clone();
        let list = Some(suite)
            .filter(|suite| suite.exists())
            .or_else(|| cph_file(file.as_ref()));
        let mut problem = Problem::outside(name, folder.as_ref(), cases, list);
        problem.link = (described[&binary.name]["problem"].as_str()).map(str::to_owned);
        Self {
            file: file.into(),
            problem,
            other_names: vec![
                binary.name.clone(),
                stem.to_owned(),
                format!("{}/{name}", package.name),
            ],
        }
    }

    pub fn is_called(&self, name: &str) -> bool {
        self.problem.name == name || self.other_names.iter().any(|other| other == name)
    }
}

/// The binaries of the ordinary Cargo package that holds `path`, or of those below it.
pub fn binaries_around(path: &Path) -> Option<Result<Vec<Outsider>>> {
    let packages = match enclosing_package(path)?.and_then(Enclosing::into_metadata) {
        Ok(metadata) => metadata.packages,
        Err(error) => return Some(Err(error)),
    };
    let folder = |package: &Package| package.manifest_path.with_file_name("");
    let holders = packages
        .iter()
        .filter(|package| path.starts_with(folder(package)));
    let nearest = holders.max_by_key(|package| folder(package).as_os_str().len());
    let mut binaries = Vec::new();
    for package in packages
        .iter()
        .filter(|package| nearest.is_none_or(|nearest| nearest.id == package.id))
    {
        for target in package.targets.iter().filter(|target| target.is_bin()) {
            let mut binary = Outsider::of_binary(package, target);
            if nearest.is_none() {
                binary.problem.name = format!("{}/{}", package.name, binary.problem.name);
            }
            binaries.push(binary);
        }
    }
    sort::by(&mut binaries, |a, b| {
        natural_key(&a.problem.name).cmp(&natural_key(&b.problem.name))
    });
    Some(Ok(binaries))
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    folder
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
}

fn stem_of(file: &Path) -> String {
    file.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

/// The folder of cases for the source file in `folder` whose name is `stem`, and the cases
/// outside that which are named after it.
fn cases_beside(folder: &Path, stem: &str, has_own_list: bool) -> (PathBuf, Vec<Case>) {
    let places = CASE_FOLDERS.map(|name| folder.join(name));
    let place = (places.iter().find(|place| place.join(stem).is_dir()))
        .or_else(|| places.iter().find(|place| entries(place).next().is_some()))
        .unwrap_or(&places[0]);
    let mut is_source = HashMap::new();
    let sources = entries(folder).filter(|file| {
        let known = || {
            file.extension().is_some_and(|kind| kind == "rs")
                || matches!(Language::of(file), Ok(Some(_)))
        };
        *is_source
            .entry(file.extension().map(OsStr::to_owned))
            .or_insert_with(known)
    });
    let stems: Vec<String> = sources
        .map(|file| stem_of(&file))
        .chain([stem.to_owned()])
        .collect();
    let (mut named, in_place) = (
        Named::in_folder(folder, &stems).beside(stem),
        Named::in_folder(place, &stems),
    );

    // Where each file is a problem of its own, none may get another's cases.
    let is_shared = in_place.is_shared();
    let is_divided = is_shared || stems.iter().any(|stem| place.join(stem).is_dir());
    let is_the_problems = Workspace::is_root(folder) && place.ends_with("testcases");
    let is_new = !named.is_empty() && !place.exists();
    if is_divided || is_the_problems || has_own_list || is_new {
        named.extend(if is_shared {
            in_place.share_of(stem)
        } else {
            in_place.of(stem)
        });
        return (place.join(stem), named);
    }
    (place.clone(), named)
}

/// The file that `test-suite` in `compete.toml` names. Its filters are passed over.
fn compete_suite(package: &Package, binary: &str, alias: &str) -> PathBuf {
    let folder = package.manifest_path.with_file_name("");
    let configured = folder.ancestors().find_map(|home| {
        let table: toml::Table =
            saved_text::read_toml(&home.join("compete.toml"), i64::MAX).ok()?;
        Some((home, table.get("test-suite")?.as_str()?.to_owned()))
    });
    let (home, template) = configured.unwrap_or((&folder, DEFAULT_SUITE.to_owned()));
    let mut path = String::new();
    for piece in template.split("}}") {
        let (text, variable) = piece.split_once("{{").unwrap_or((piece, ""));
        path += text;
        path += &match variable.split('|').next().unwrap_or("").trim() {
            "manifest_dir" => folder.to_string_lossy().trim_end_matches('/').to_owned(),
            "contest" => package.name.clone(),
            "bin_name" => binary.to_owned(),
            "bin_alias" | "problem" => alias.to_owned(),
            _ => String::new(),
        };
    }
    home.join(path)
}

/// CPH's list of cases for `file`. One that it left behind in a folder above counts too, if no
/// other file there could be meant.
fn cph_file(file: &Path) -> Option<PathBuf> {
    let name = file.file_name()?;
    let is_the_only = |folder: &Path| {
        let walk = WalkDir::new(folder)
            .max_depth(MOST_LEVELS_MOVED + 1)
            .into_iter()
            .flatten();
        walk.filter(|entry| entry.file_name() == name)
            .take(2)
            .count()
            == 1
    };
    let mut folders = file
        .ancestors()
        .skip(1)
        .take(MOST_LEVELS_MOVED + 1)
        .enumerate();
    folders.find_map(|(level, folder)| {
        let list = cph_file_in(folder, name)?;
        (level == 0 || (!folder.join(name).exists() && is_the_only(folder))).then_some(list)
    })
}

/// `.cph/.NAME_HASH.prob`. The hash is of the path that the file had then, so after a move the
/// newest stands for it.
fn cph_file_in(folder: &Path, name: &OsStr) -> Option<PathBuf> {
    let opening = format!(".{}_", name.to_str()?);
    let own = entries(&folder.join(".cph")).filter(|list| {
        let name = list.file_name().unwrap_or_default().to_string_lossy();
        let hash = name
            .strip_prefix(&opening)
            .and_then(|rest| rest.strip_suffix(".prob"));
        hash.is_some_and(|hash| hash.bytes().all(|byte| byte.is_ascii_hexdigit()))
    });
    own.max_by_key(|list| list.metadata().and_then(|file| file.modified()).ok())
}
