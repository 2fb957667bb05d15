//! Finds the seeds whose maps match a query.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::thread;

use crate::map::Stat;
use crate::{Error, Map, Request, Result, Span, check, generate, refuse};

/// As the upper end of a range, lets a number be as high as it likes.
pub const NO_MAX: i32 = -1;

/// If this many seeds at the beginning are all refused, the settings are at fault and not luck.
pub const MAX_OPENING_REFUSALS: u64 = 256;

/// The settings of `DungeonQuery`, whose help describes each. The default matches every map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Query {
    pub ranges: Vec<(Stat, Span)>,
    /// Empty for none.
    pub required_piece: String,
    pub allow_warnings: bool,
}

impl Default for Query {
    fn default() -> Self {
        Self { ranges: Vec::new(), required_piece: String::new(), allow_warnings: true }
    }
}

impl Query {
    /// The name that heads its errors.
    pub const NAME: &str = "DungeonQuery";
    /// The range that holds every number.
    pub const ANY: Span = Span::new(0, NO_MAX);

    /// Refuses a range that holds no number.
    pub fn check(&self) -> Result<()> {
        for &(stat, range) in &self.ranges {
            if range.max != NO_MAX && range.max < range.min.max(0) {
                refuse!(
                    "{}: {} is {range}, which no map can match. Put the lower number first, \
                     or set the second to {NO_MAX} for no limit.",
                    Self::NAME,
                    stat.name()
                );
            }
        }
        Ok(())
    }

    pub fn matches(&self, map: &Map) -> bool {
        let holds = |&(stat, range): &(Stat, Span)| {
            let max = if range.max == NO_MAX { i32::MAX } else { range.max };
            range == Self::ANY || (range.min..=max).contains(&map.stat(stat))
        };
        let has_piece = || map.plan().pieces.iter().any(|piece| piece.id == self.required_piece);
        (self.allow_warnings || map.warnings().is_empty())
            && (self.required_piece.is_empty() || has_piece())
            && self.ranges.iter().all(holds)
    }
}

/// Which seeds to try, and when to stop.
#[derive(Clone, Copy, Debug)]
pub struct Search {
    /// Seeds count up from here, and go on from the lowest after the highest.
    pub first_seed: i64,
    /// How many matches are enough.
    pub count: i64,
    pub max_tries: i64,
    /// The caller's included. It changes the time, never the result.
    pub threads: usize,
}

impl Search {
    /// A search on every core.
    pub fn new(first_seed: i64, count: i64, max_tries: i64) -> Self {
        let threads = thread::available_parallelism().map_or(1, usize::from);
        Self { first_seed, count, max_tries, threads }
    }

    /// The first seeds that match, in order. `request_for` gives the settings for a seed.
    ///
    /// A seed that is refused does not match. If the opening seeds are all refused, the first
    /// one's reason is the error.
    pub fn run(
        self,
        query: &Query,
        request_for: impl Fn(i64) -> Result<Request> + Sync,
    ) -> Result<Vec<i64>> {
        query.check()?;
        check::within("count", self.count, 0..=i64::MAX)?;
        check::within("max_tries", self.max_tries, 0..=i64::MAX)?;
        let seed_at = |offset| self.first_seed.wrapping_add_unsigned(offset);
        let tally = Mutex::new(Tally::new(self.count as u64, self.max_tries as u64));
        let lock = || tally.lock().expect("no thread panics while it counts");
        let take = || lock().take();
        let work = || {
            while let Some(offset) = take() {
                let map = request_for(seed_at(offset)).and_then(|request| generate(&request));
                let outcome = map.map(|map| query.matches(&map));
                lock().record(offset, outcome);
            }
        };
        thread::scope(|scope| {
            for _ in 1..self.threads.min(self.max_tries.try_into().unwrap_or(usize::MAX)) {
                // Where there are no threads, as on the web, the caller does it all.
                if thread::Builder::new().spawn_scoped(scope, work).is_err() {
                    break;
                }
            }
            work();
        });
        Ok(lock().result()?.map(seed_at).collect())
    }
}

/// What the threads share. Tries are handed out in order and always finished, so whatever comes
/// before the end is known in full, however the threads ran.
struct Tally {
    count: u64,
    next: u64,
    /// The first try that is not needed.
    end: u64,
    /// The lowest matches so far, at most `count` of them.
    matches: BTreeSet<u64>,
    /// How many tries make the opening.
    opening: u64,
    opening_refusals: u64,
    first_refusal: Option<Error>,
}

impl Tally {
    fn new(count: u64, max_tries: u64) -> Self {
        Self {
            count,
            next: 0,
            end: if count == 0 { 0 } else { max_tries },
            matches: BTreeSet::new(),
            opening: max_tries.min(MAX_OPENING_REFUSALS),
            opening_refusals: 0,
            first_refusal: None,
        }
    }

    fn take(&mut self) -> Option<u64> {
        (self.next < self.end && !self.is_hopeless()).then(|| {
            self.next += 1;
            self.next - 1
        })
    }

    fn is_hopeless(&self) -> bool {
        self.opening_refusals == self.opening
    }

    fn record(&mut self, offset: u64, outcome: Result<bool>) {
        match outcome {
            Ok(false) => {}
            Ok(true) => {
                self.matches.insert(offset);
                if self.matches.len() as u64 > self.count {
                    self.matches.pop_last();
                }
                if self.matches.len() as u64 == self.count {
                    self.end = self.matches.last().copied().unwrap_or(0);
                }
            }
            Err(error) => {
                self.opening_refusals += u64::from(offset < self.opening);
                if offset == 0 {
                    self.first_refusal = Some(error);
                }
            }
        }
    }

    fn result(&self) -> Result<impl Iterator<Item = u64>> {
        match &self.first_refusal {
            Some(error) if self.is_hopeless() => {
                refuse!("None of the first {} seeds gives a map. {error}", self.opening)
            }
            _ => Ok(self.matches.iter().copied()),
        }
    }
}
