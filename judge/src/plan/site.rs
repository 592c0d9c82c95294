//! What a problem's site changes in how its solutions are built.

use super::draft::Draft;
use crate::settings::sites::Sites;
use crate::settings::{self, Settings};

/// Whether the site defines `ONLINE_JUDGE`. None leaves that to the custom of each language.
pub fn defines_online_judge(draft: &Draft, settings: &Settings) -> Option<bool> {
    // There the template's files are the real ones.
    if settings.input_file.is_some() || settings.output_file.is_some() {
        return Some(false);
    }
    let named = settings.site.as_deref();
    named.or(settings.url.as_deref())?;
    // `judge bundle` reports a mistake among the sites.
    let sites = match (&draft.workspace, &draft.problem) {
        (Some(workspace), _) => Sites::read(&workspace.root),
        (None, problem) => Sites::above(&problem.as_ref()?.folder.join(settings::FILE_NAME)),
    };
    let sites = sites.ok()?;
    let name = named.or_else(|| sites.of_link(settings.url.as_deref()?))?;
    let flags = sites.find(name).ok()?.flags;
    (flags.iter().any(|flag| flag.ends_with("ONLINE_JUDGE"))).then_some(true)
}
