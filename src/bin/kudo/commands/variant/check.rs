//! `kudo variant check` and `analyze`.

use std::time::Duration;

use kudo::api::check::Limit;
use kudo::api::limits::{Seconds, time_or};
use kudo::api::marks::Marks;
use kudo::api::shapes::Status;
use kudo::api::variant::analyze::{AnalysisJson, Analyze};
use kudo::api::variant::check::{Check, VariantCheck};

use super::answer::{self, Command, Format, run};
use crate::io::outcome::Exit;

#[derive(clap::Args)]
#[group(id = "check")]
pub struct Arguments {
    #[command(flatten)]
    input: answer::Arguments,
    /// Where counting stops, from 2 to 1000000
    #[arg(long, default_value_t, value_name = "N")]
    limit: Limit,
}

#[derive(clap::Args)]
pub struct AnalyzeArguments {
    #[command(flatten)]
    check: Arguments,
    /// The seconds that the analysis of a puzzle may take [default: no limit]
    #[arg(long, value_name = "SECONDS")]
    time: Option<Seconds>,
}

pub fn check(Arguments { input, limit }: &Arguments) -> Exit {
    run(input, |params| Check { limit: *limit, params })
}

pub fn analyze(AnalyzeArguments { check, time }: &AnalyzeArguments) -> Exit {
    run(&check.input, |params| Analyze {
        time: time_or(*time, Duration::MAX),
        limit: check.limit,
        params,
    })
}

impl Command for Check {
    fn text(&self, check: &VariantCheck, format: Format) -> String {
        let mut text = verdict(check, format);
        if format != Format::Line {
            for board in check.solution.iter().chain(&check.other_solution) {
                text += &format!("\n\n{board}");
            }
        }
        text
    }
}

impl Command for Analyze {
    fn text(&self, analysis: &AnalysisJson, format: Format) -> String {
        let mut parts = vec![verdict(&analysis.check, format)];
        parts.extend(
            analysis
                .redundant
                .iter()
                .chain(&analysis.contradiction)
                .map(|clues| clues.text.clone()),
        );
        if !analysis.complete {
            parts.push("The time ran out before the analysis was complete.".to_owned());
        }
        if format == Format::Line {
            return parts.join("\t");
        }
        match (&analysis.check.solution, &analysis.candidates) {
            (Some(solution), _) if analysis.check.status == Status::Unique => {
                parts.push(solution.to_string())
            }
            (_, Some(candidates)) => {
                parts.push(format!("Each cell's digits in some solution:\n{}", table(candidates)))
            }
            _ => {}
        }
        parts.join("\n\n")
    }
}

fn verdict(check: &VariantCheck, format: Format) -> String {
    let status = check.status.name();
    let count = check.solutions;
    match &check.detail {
        _ if format == Format::Line => {
            format!("{status} {count}{}", if check.exact { "" } else { "+" })
        }
        Some(why) => format!("{status}: {why}."),
        None if count == 1 => format!("{status}: there is exactly one solution."),
        None if check.exact => format!("{status}: there are exactly {count} solutions."),
        None => format!("{status}: there are at least {count} solutions."),
    }
}

fn table(Marks(rows): &Marks) -> String {
    let separator = if rows.len() > 9 { "," } else { "" };
    let written =
        |digits: &Vec<u8>| digits.iter().map(u8::to_string).collect::<Vec<_>>().join(separator);
    let width = rows.iter().flatten().map(|digits| written(digits).len()).max().unwrap_or(0);
    let line = |row: &Vec<Vec<u8>>| {
        let cells: Vec<String> =
            row.iter().map(|digits| format!("{:width$}", written(digits))).collect();
        cells.join(" ").trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}
