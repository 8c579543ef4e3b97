//! `kudo variant solve`, `read` and `link`.

use kudo::api::json::json_line;
use kudo::api::params::named;
use kudo::api::shapes::Status;
use kudo::api::variant::link::{Link, SiteName};
use kudo::api::variant::read::Read;
use kudo::api::variant::solve::Solve;

use super::answer::{Arguments, Command, Format, run};
use crate::io::outcome::Exit;

#[derive(clap::Args)]
pub struct LinkArguments {
    #[command(flatten)]
    input: Arguments,
    /// sudokupad or fpuzzles
    #[arg(long, default_value = "sudokupad", value_parser = named::<SiteName>)]
    site: SiteName,
}

pub fn solve(arguments: &Arguments) -> Exit {
    run(arguments, Solve)
}

pub fn read(arguments: &Arguments) -> Exit {
    run(arguments, |params| Read { alphabet: params.alphabet, ..Read::default() })
}

pub fn link(LinkArguments { input, site }: &LinkArguments) -> Exit {
    run(input, |params| Link { site: *site, alphabet: params.alphabet })
}

impl Command for Solve {
    const ACCEPTABLE: &[Status] = &[Status::Unique, Status::Multiple];

    fn text(&self, solved: &Self::Answer, _: Format) -> String {
        solved.solution.to_string()
    }

    fn json(&self, solved: &Self::Answer) -> Vec<u8> {
        json_line(&solved.solution)
    }
}

impl Command for Read {
    fn text(&self, puzzle: &Self::Answer, _: Format) -> String {
        serde_json::to_string(puzzle).unwrap_or_default()
    }
}

impl Command for Link {
    fn text(&self, link: &Self::Answer, _: Format) -> String {
        link.link.clone()
    }
}
