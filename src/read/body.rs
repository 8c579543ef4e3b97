//! The keys of the object or the form that holds a request's one puzzle.

use super::encoding::to_utf8;
use super::event::Event;
use super::field::decode;
use super::json::value::{from_python, is_json, of_object};
use super::records::Records;
use super::text::form;
use crate::stop::{Stop, Stopped};

pub struct Member {
    pub key: String,
    /// JSON, or the text of a form's field.
    pub value: String,
}

/// The members of the JSON object or HTML form that is the input's first record. Empty for any
/// other form.
pub fn members(bytes: &[u8], takes_variants: bool, stop: Stop<'_>) -> Result<Vec<Member>, Stopped> {
    let utf8 = to_utf8(bytes);
    let mut records = if takes_variants {
        Records::variants(&utf8[..], None)
    } else {
        Records::classic(&utf8[..])
    };
    while let Some(event) = records.next_event(stop)? {
        if let Event::Record(span, _) = event {
            return Ok(members_of(
                utf8.get(span.start as usize..span.end as usize).unwrap_or_default(),
            ));
        }
    }
    Ok(Vec::new())
}

fn members_of(record: &[u8]) -> Vec<Member> {
    let text = decode(record);
    let text = text.trim().trim_end_matches([',', ';']);
    let member = |key: &str, value: &str| Member { key: key.to_owned(), value: value.to_owned() };
    if !text.starts_with('{') {
        let fields = form_urlencoded::parse(text.as_bytes()).filter(|_| form::is_form(text));
        return fields.map(|(key, value)| member(&key, &value)).collect();
    }
    let python = if is_json(text) { None } else { from_python(text) };
    let members = of_object(python.as_deref().unwrap_or(text));
    members.iter().map(|(key, value)| member(key, value)).collect()
}
