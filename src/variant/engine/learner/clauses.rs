//! Learnt clauses: sets of facts that cannot all hold.

use super::fact::Fact;

/// Where the number of clauses is first halved, and how much later each next time.
const FIRST_CAP: usize = 8000;
const CAP_GROWTH: usize = 300;

/// A clause is looked at only when one of its first two facts comes to hold.
#[derive(Clone, Copy)]
pub struct Watcher {
    pub clause: u32,
    /// If this holds, the clause cannot be broken.
    pub excuse: Fact,
}

struct Header {
    start: u32,
    length: u16,
    /// How many guesses its facts dated from. Few mark a useful clause, and 0 one that must stay.
    glue: u16,
    is_lately_used: bool,
}

pub struct Clauses {
    headers: Vec<Header>,
    facts: Vec<Fact>,
    /// By fact.
    pub watchers: Vec<Vec<Watcher>>,
    cap: usize,
    /// The facts of all the clauses may take this much room.
    room: usize,
}

impl Clauses {
    pub fn new(facts: usize, room: usize) -> Self {
        Self {
            headers: Vec::new(),
            facts: Vec::new(),
            watchers: vec![Vec::new(); facts],
            cap: FIRST_CAP,
            room,
        }
    }

    #[inline]
    pub fn get(&self, clause: u32) -> &[Fact] {
        let Header { start, length, .. } = self.headers[clause as usize];
        &self.facts[start as usize..][..length.into()]
    }

    #[inline]
    pub fn get_mut(&mut self, clause: u32) -> &mut [Fact] {
        let Header { start, length, .. } = self.headers[clause as usize];
        &mut self.facts[start as usize..][..length.into()]
    }

    pub fn note_use(&mut self, clause: u32) {
        self.headers[clause as usize].is_lately_used = true;
    }

    pub fn add(&mut self, facts: &[Fact], glue: u16) -> u32 {
        let clause = self.headers.len() as u32;
        let start = self.facts.len() as u32;
        self.headers.push(Header {
            start,
            length: facts.len() as u16,
            glue,
            is_lately_used: false,
        });
        self.facts.extend(facts);
        if let [first, second, ..] = *facts {
            self.watchers[first.index()].push(Watcher { clause, excuse: second.opposite() });
            self.watchers[second.index()].push(Watcher { clause, excuse: first.opposite() });
        }
        clause
    }

    pub fn is_full(&self) -> bool {
        self.headers.len() > self.cap || self.facts.len() > self.room
    }

    /// Keeps the better half. Clauses get new numbers, so none may be the cause of a guess's fact.
    pub fn forget(&mut self) {
        let mut headers = std::mem::take(&mut self.headers);
        let facts = std::mem::take(&mut self.facts);
        headers.sort_by_key(|it| {
            (if it.is_lately_used { it.glue.div_ceil(2) } else { it.glue }, it.length)
        });
        for watchers in self.watchers.iter_mut() {
            *watchers = Vec::new();
        }
        for (at, header) in headers.iter().enumerate() {
            if header.glue == 0 || at < headers.len() / 2 && self.facts.len() < self.room / 2 {
                self.add(&facts[header.start as usize..][..header.length.into()], header.glue);
            }
        }
        self.cap += CAP_GROWTH;
    }
}
