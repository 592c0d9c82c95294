//! `judge compare`.

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: &Args) -> anyhow::Result<super::Status> {
    anyhow::bail!("the comparison is not written yet")
}
