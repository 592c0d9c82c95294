//! What a problem's site changes in how its solutions are built and run.

use super::draft::Draft;
use crate::settings::sites::{Site, Sites};
use crate::settings::{self, Settings};
use crate::workspace::SiteMarks;

pub fn marks(draft: &Draft, settings: &Settings) -> SiteMarks {
    // With named files, the template's files are the real ones.
    let is_local = settings.input_file.is_some() || settings.output_file.is_some();
    let site = (!is_local).then(|| site_of(draft, settings)).flatten();
    SiteMarks {
        is_local,
        conditions: site.as_ref().map_or(Vec::new(), Site::conditions),
        variable: site.and_then(|site| site.online_judge),
    }
}

/// `judge bundle` reports a mistake among the sites.
fn site_of(draft: &Draft, settings: &Settings) -> Option<Site> {
    let named = settings.site.as_deref();
    named.or(settings.url.as_deref())?;
    let sites = match (&draft.workspace, &draft.problem) {
        (Some(workspace), _) => Sites::read(&workspace.root),
        (None, problem) => Sites::above(&problem.as_ref()?.folder.join(settings::FILE_NAME)),
    };
    let sites = sites.ok()?;
    let name = named.or_else(|| sites.of_link(settings.url.as_deref()?))?;
    sites.find(name).ok()
}
