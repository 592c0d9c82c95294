//! The crates' texts. Someone else's crate is read only once the solution is seen to reach it.

use super::flatten::flatten;
use super::package::{Package, Request, Treatment};
use super::probe::{self, Findings};
use super::prune::calls::Calls;
use super::prune::index::{Id, Index, SOLUTION};
use super::prune::reach::Reach;
use super::text::Text;
use super::{prune, stand_ins};
use anyhow::Result;

/// Every crate that the solution leads into, and what the compiler says of them.
///
/// If they do not compile, a stand-in may lack something, so the real crates are tried instead.
pub fn study(request: &Request) -> Result<(Index, Findings)> {
    let with_real = |real: &[Id]| -> Result<(Index, Findings, Vec<Id>)> {
        let (index, reach) = Sources::new(request, real)?.follow()?;
        let roots = reach.live.range(..index.packages.len()).copied();
        let replaced = roots.filter(|&root| stand_ins::may_lack(&index.packages[root]));
        let replaced = replaced.collect();
        Ok((index, probe::ask(request, &reach)?, replaced))
    };
    let (mut index, mut findings, replaced) = with_real(&[])?;
    let all = (replaced.len() > 1).then_some(&replaced[..]);
    for real in replaced.chunks(1).chain(all) {
        if !findings.errors.is_empty()
            && let (other, said, _) = with_real(real)?
            && said.errors.len() < findings.errors.len()
        {
            (index, findings) = (other, said);
        }
    }
    Ok((index, findings))
}

struct Sources<'a> {
    request: &'a Request<'a>,
    packages: Vec<Package>,
    texts: Vec<Option<Text>>,
}

impl<'a> Sources<'a> {
    /// The packages `real` get no stand-in.
    fn new(request: &'a Request<'a>, real: &[Id]) -> Result<Self> {
        let mut sources = Self {
            request,
            packages: request.packages.to_vec(),
            texts: vec![None; request.packages.len()],
        };
        for &id in real {
            sources.packages[id].treatment = Treatment::Vendored;
        }
        sources.read(SOLUTION)?;
        Ok(sources)
    }

    /// Reads a crate, and those of the user's libraries and our stand-ins that it may name.
    fn read(&mut self, krate: Id) -> Result<()> {
        let package = &mut self.packages[krate];
        if package.has_build_script && package.treatment != Treatment::StandIn {
            let script = (self.request.build_script)(krate)?;
            let tidy = |condition: &String| {
                condition
                    .splitn(2, '=')
                    .map(str::trim)
                    .collect::<Vec<_>>()
                    .join("=")
            };
            package.conditions = script.cfgs.iter().map(tidy).collect();
            package.environment.extend(script.env);
            (package.environment).insert("OUT_DIR".into(), script.out_dir.display().to_string());
        }
        let text = flatten(self.request, &self.packages[krate], krate == SOLUTION)?;
        let mut dependencies = self.packages[krate].dependencies.clone();
        dependencies.retain(|name, _| text.as_str().contains(name.as_str()));
        self.texts[krate] = Some(text);
        for id in dependencies.into_values() {
            if self.texts[id].is_none() && !self.packages[id].treatment.is_external() {
                self.read(id)?;
            }
        }
        Ok(())
    }

    /// What the solution may reach, with every crate read that it leads into.
    fn follow(mut self) -> Result<(Index, Reach)> {
        loop {
            let index = prune::index(&self.packages, &self.texts)?;
            let reach = Reach::find(&index, &Calls::default());
            let is_wanted = |&id: &Id| {
                self.texts[id].is_none()
                    && self.packages[id].treatment.is_inlined()
                    && reach.live.contains(&id)
            };
            let wanted: Vec<Id> = (0..self.texts.len()).filter(is_wanted).collect();
            if wanted.is_empty() {
                return Ok((index, reach));
            }
            wanted.into_iter().try_for_each(|id| self.read(id))?;
        }
    }
}
