//! What stood beside a puzzle in its file.

use std::sync::Arc;

use super::csv::fields::Fields;

/// A record's `id`, and its row if it came from a table. See [`Puzzles::take_origin`](super::Puzzles::take_origin).
#[derive(Clone, Debug)]
pub struct Origin(Box<Source>);

#[derive(Clone, Debug)]
enum Source {
    /// The value of an object's `id`, as JSON on one line.
    Object(String),
    Row(Arc<Fields>, Fields),
}

impl Origin {
    pub(super) fn of_object(id: &str) -> Self {
        let compact = || Some(serde_json::from_str::<serde_json::Value>(id).ok()?.to_string());
        let is_nested = id.starts_with(['[', '{']);
        let id =
            if is_nested { compact().unwrap_or_else(|| "null".to_owned()) } else { id.to_owned() };
        Self(Box::new(Source::Object(id)))
    }

    pub(super) fn of_row(header: &Arc<Fields>, fields: Fields) -> Self {
        Self(Box::new(Source::Row(Arc::clone(header), fields)))
    }

    /// The value of the key or the column named `id`, as JSON. A column's is always a string.
    pub fn id_json(&self) -> Option<String> {
        match &*self.0 {
            Source::Object(id) => Some(id.clone()),
            Source::Row(..) => {
                let (_, id) = self.names().zip(self.fields()).find(|(name, _)| is_id(name))?;
                serde_json::to_string(id).ok()
            }
        }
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
            Source::Object(id) => id.len(),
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

pub fn is_id(name: &str) -> bool {
    name.trim().eq_ignore_ascii_case("id")
}
