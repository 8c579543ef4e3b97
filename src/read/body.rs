//! The keys of the object or the form that holds a request's one puzzle.

use super::encoding::to_utf8;
use super::event::Event;
use super::field::decode;
use super::json::value::{from_python, is_json, of_object};
use super::records::Records;
use super::text::form;
use crate::stop;

pub struct Member {
    pub key: String,
    /// JSON, or the text of a form's field.
    pub value: String,
}

/// The members of the JSON object or HTML form that is the input's first record. Empty for any
/// other form.
pub fn members(bytes: &[u8]) -> Vec<Member> {
    let utf8 = to_utf8(bytes);
    let mut records = Records::classic(&utf8[..]);
    let mut events = std::iter::from_fn(|| stop::never(|stop| records.next_event(stop)));
    let Some(Event::Record(span, _)) = events.find(|event| matches!(event, Event::Record(..)))
    else {
        return Vec::new();
    };
    let text = decode(utf8.get(span.start as usize..span.end as usize).unwrap_or_default());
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
