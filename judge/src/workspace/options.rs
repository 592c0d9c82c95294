//! What changes how a program is built.

use crate::process::Program;
use crate::settings::sites::ONLINE_JUDGE;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Profile {
    #[default]
    Release,
    /// Release with overflow checks and debug assertions.
    Checked,
}

#[derive(Clone, Debug, Default, Hash, clap::Args)]
pub struct BuildArgs {
    /// Turn on these features of the solution's package, as Cargo does
    #[arg(long, value_name = "A,B", help_heading = "Building")]
    features: Vec<String>,
    /// Leave the package's default features off
    #[arg(long, help_heading = "Building")]
    no_default_features: bool,
    /// Do not define ONLINE_JUDGE, or anything else by which a program knows its site
    #[arg(long, help_heading = "Building")]
    local: bool,
    #[arg(skip)]
    pub(super) marks: SiteMarks,
}

/// What tells a program that it is on its site.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct SiteMarks {
    /// Whether even C and the like go without the `ONLINE_JUDGE` that is their custom.
    pub is_local: bool,
    /// For rustc's `--cfg`.
    pub conditions: Vec<String>,
    /// The value of the variable `ONLINE_JUDGE`, while it is built and while it runs.
    pub variable: Option<String>,
}

impl BuildArgs {
    /// The flags for a program whose site has these `marks`.
    pub fn on_site(&self, marks: &SiteMarks) -> Self {
        let none = SiteMarks {
            is_local: true,
            ..SiteMarks::default()
        };
        Self {
            marks: if self.local { none } else { marks.clone() },
            ..self.clone()
        }
    }

    /// `program`, with the variable that it has on its site.
    pub fn marked(&self, program: Program) -> Program {
        match &self.marks.variable {
            Some(value) => program.with_variable(ONLINE_JUDGE, value),
            None => program,
        }
    }

    pub(super) fn features(&self) -> impl Iterator<Item = &str> {
        let names = self.features.iter().flat_map(|list| list.split([',', ' ']));
        names.filter(|name| !name.is_empty())
    }

    pub fn for_cargo(&self) -> Vec<String> {
        let features = self.features().map(|name| format!("--features={name}"));
        let no_default = (self.no_default_features).then(|| "--no-default-features".to_owned());
        features.chain(no_default).collect()
    }
}
