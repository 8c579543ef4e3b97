//! What stood beside a puzzle in its file.

use std::borrow::Cow;
use std::sync::Arc;

use super::csv::fields::Fields;

/// The keys that say something about a record, and are kept with it.
const KEPT_KEYS: [&str; 4] = ["id", "label", "section", "level"];

/// A record's `id`, and its row if it came from a table. See [`Puzzles::take_origin`](super::Puzzles::take_origin).
#[derive(Clone, Debug)]
pub struct Origin(Box<Source>);

#[derive(Clone, Debug)]
enum Source {
    /// Those of an object's [`KEPT_KEYS`] that it has, with their values as JSON on one line.
    Object(Vec<(&'static str, String)>),
    Row(Arc<Fields>, Fields),
}

impl Origin {
    /// `None` if the object says nothing about its puzzle.
    pub(super) fn of_object(members: &[(Cow<'_, str>, &str)]) -> Option<Self> {
        let kept = |name: &'static str| {
            let (_, value) = members.iter().find(|(key, _)| is_named(key, name))?;
            // Outside its strings, which hold no raw line breaks, JSON can do without them.
            let lines = value.split(['\n', '\r']).map(str::trim);
            Some((name, lines.collect()))
        };
        let kept: Vec<_> = KEPT_KEYS.into_iter().filter_map(kept).collect();
        (!kept.is_empty()).then(|| Self(Box::new(Source::Object(kept))))
    }

    pub(super) fn of_row(header: &Arc<Fields>, fields: Fields) -> Self {
        Self(Box::new(Source::Row(Arc::clone(header), fields)))
    }

    /// The value of the key or the column named `id`, as JSON. A column's is always a string.
    pub fn id_json(&self) -> Option<String> {
        self.json("id")
    }

    fn json(&self, name: &str) -> Option<String> {
        match &*self.0 {
            Source::Object(kept) => Some(kept.iter().find(|(key, _)| *key == name)?.1.clone()),
            Source::Row(..) => {
                let mut columns = self.names().zip(self.fields());
                serde_json::to_string(columns.find(|(key, _)| is_named(key, name))?.1).ok()
            }
        }
    }

    /// The text of the key or the column with one of the kept names, unless it is empty.
    #[cfg(feature = "api")]
    pub(crate) fn text(&self, name: &str) -> Option<String> {
        let json = self.json(name).filter(|json| json != "null")?;
        Some(serde_json::from_str(&json).unwrap_or(json)).filter(|text| !text.is_empty())
    }

    /// The names of the table's columns. There are none if the record is not a table's row.
    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.row().into_iter().flat_map(|(header, _)| header.iter())
    }

    /// The row's fields, unquoted. A broken row may have more or fewer than there are names.
    pub fn fields(&self) -> impl Iterator<Item = &str> + Clone {
        self.row().into_iter().flat_map(|(_, fields)| fields.iter())
    }

    /// Whether this is a whole row of the same table as `other`.
    #[cfg(feature = "api")]
    pub(crate) fn lines_up_with(&self, other: &Self) -> bool {
        self.row().zip(other.row()).is_some_and(|((header, fields), (other, _))| {
            fields.len() == header.len() && (Arc::ptr_eq(header, other) || header == other)
        })
    }

    /// About how many bytes it takes to keep this, or to write it out again.
    #[cfg(feature = "api")]
    pub(crate) fn written_size(&self) -> usize {
        match &*self.0 {
            Source::Object(kept) => kept.iter().map(|(_, value)| value.len()).sum(),
            Source::Row(header, fields) => {
                let text: usize = fields.iter().map(str::len).sum();
                2 * text + size_of::<usize>() * fields.len().max(header.len())
            }
        }
    }

    fn row(&self) -> Option<(&Arc<Fields>, &Fields)> {
        match &*self.0 {
            Source::Object(_) => None,
            Source::Row(header, fields) => Some((header, fields)),
        }
    }
}

fn is_named(key: &str, name: &str) -> bool {
    key.trim().eq_ignore_ascii_case(name)
}
