//! What changes how a program is built.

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
    /// Do not define ONLINE_JUDGE
    #[arg(long, help_heading = "Building")]
    pub(super) local: bool,
    /// Whether the site defines ONLINE_JUDGE in Rust too.
    #[arg(skip)]
    pub(super) is_on_site: bool,
}

impl BuildArgs {
    /// For a site that is known to define `ONLINE_JUDGE`, or known not to.
    pub fn on_site(&self, is_defined: Option<bool>) -> Self {
        Self {
            local: self.local || is_defined == Some(false),
            is_on_site: !self.local && is_defined == Some(true),
            ..self.clone()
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
