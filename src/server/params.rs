//! Query parameters. A route takes those that it knows, and any left over are an error.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::RangeInclusive;

use axum::http::Uri;

use crate::reply::problem::{Code, Problem};
use crate::reply::shapes::Format;

pub struct Params<'a> {
    given: Vec<(Cow<'a, str>, Cow<'a, str>)>,
    known: arrayvec::ArrayVec<&'static str, 8>,
}

impl<'a> Params<'a> {
    /// Lets `take` read the parameters of `uri`, and refuses any that it leaves.
    pub fn read<T>(
        uri: &'a Uri,
        take: impl FnOnce(&mut Self) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let given = uri.query().map(|query| form_urlencoded::parse(query.as_bytes()).collect());
        let mut params = Self { given: given.unwrap_or_default(), known: Default::default() };
        let values = take(&mut params)?;
        match params.given.first() {
            None => Ok(values),
            Some((name, _)) if params.known.contains(&&**name) => {
                Err(invalid(format!("{name} is given twice")))
            }
            Some((name, _)) => {
                let known = params.known.join(", ");
                Err(invalid(format!("unknown parameter {}: this route takes {known}", shown(name))))
            }
        }
    }

    /// `parse` says what it expected when it refuses a value.
    pub fn take<T, E: Display>(
        &mut self,
        name: &'static str,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<Option<T>, Problem> {
        self.known.push(name);
        let Some(at) = self.given.iter().position(|(given, _)| given == name) else {
            return Ok(None);
        };
        let (_, value) = self.given.remove(at);
        parse(&value)
            .map(Some)
            .map_err(|why| invalid(format!("{name} is {}: {why}", shown(&value))))
    }

    pub fn number(
        &mut self,
        name: &'static str,
        range: RangeInclusive<u64>,
    ) -> Result<Option<u64>, Problem> {
        self.take(name, |text| {
            let number = text.parse().ok().filter(|number| range.contains(number));
            number.ok_or_else(|| {
                format!("expected a whole number from {} to {}", range.start(), range.end())
            })
        })
    }

    pub fn format(&mut self, default: Format) -> Result<Format, Problem> {
        let parse = |text: &str| match text {
            "array" => Ok(Format::Array),
            "line" => Ok(Format::Line),
            _ => Err("expected array or line"),
        };
        Ok(self.take("format", parse)?.unwrap_or(default))
    }

    pub fn limit(&mut self) -> Result<u64, Problem> {
        Ok(self.number("limit", crate::reply::check::LIMITS)?.unwrap_or(2))
    }
}

pub fn invalid(detail: impl Into<String>) -> Problem {
    Problem::new(Code::InvalidParameter, detail)
}

fn shown(text: &str) -> String {
    format!("{:?}", text.chars().take(40).collect::<String>())
}
