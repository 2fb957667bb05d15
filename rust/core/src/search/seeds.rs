//! Tries seeds in order, on several threads.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use super::query::Query;
use crate::base::{check, threads};
use crate::generate::job::Observer;
use crate::generate::layout::Layout;
use crate::{Error, Map, Request, Result, generate_observed, refuse};

/// If the first seeds, up to this many, all have settings that no seed can meet, the search fails.
pub const MAX_OPENING_REFUSALS: u64 = 256;

/// Which seeds to try, and when to stop.
///
/// ```
/// use dungeon_core::generate::layout::bsp::BspLayout;
/// use dungeon_core::map::Stat;
/// use dungeon_core::search::{NO_MAX, Query, Search};
/// use dungeon_core::{Request, Span, generate};
///
/// let query = Query { ranges: vec![(Stat::Loops, Span::new(2, NO_MAX))], ..Query::default() };
/// let request_for = |seed| Ok(Request::new(BspLayout::default(), seed));
/// let seeds = Search::new(0, 3, 1000).run(&query, request_for)?;
/// assert_eq!(seeds.len(), 3);
/// assert!(generate(&request_for(seeds[0])?)?.stat(Stat::Loops) >= 2);
/// # Ok::<(), dungeon_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Search {
    /// Seeds count up from here, and wrap around after `i64::MAX`.
    pub first_seed: i64,
    /// How many matches are enough.
    pub count: i64,
    pub max_tries: i64,
    /// The number of threads, including the caller's. The number never changes the result.
    pub threads: usize,
}

impl Search {
    /// A search on every core.
    pub fn new(first_seed: i64, count: i64, max_tries: i64) -> Self {
        Self { first_seed, count, max_tries, threads: threads::core_count() }
    }

    /// The first seeds that match, in order. `request_for` gives the settings for a seed.
    ///
    /// A refused seed does not match. The search fails with the first seed's error if every seed is
    /// refused. It fails early only for settings that no seed can meet: see
    /// [`MAX_OPENING_REFUSALS`].
    pub fn run(
        self,
        query: &Query,
        request_for: impl Fn(i64) -> Result<Request> + Sync,
    ) -> Result<Vec<i64>> {
        query.check()?;
        check::within("count", self.count, 0..=i64::MAX)?;
        check::within("max_tries", self.max_tries, 0..=i64::MAX)?;
        let seed_at = |offset| self.first_seed.wrapping_add_unsigned(offset);
        let state = Mutex::new(SearchState::new(self.count as u64, self.max_tries as u64));
        let lock = || state.lock().expect("no thread panics while it counts");
        let take = || lock().take();
        let work = || {
            let mut refusals = Refusals::default();
            while let Some(offset) = take() {
                let map = request_for(seed_at(offset)).and_then(|it| refusals.generate(&it));
                let outcome = map.map(|map| query.matches(&map));
                lock().record(offset, outcome);
            }
        };
        let count = self.threads.min(self.max_tries.try_into().unwrap_or(usize::MAX));
        threads::with_helpers(count.saturating_sub(1), work, |_| work());
        Ok(lock().result()?.map(seed_at).collect())
    }
}

/// Remembers the last layout that refused a seed, which saves a trial of its settings for each
/// further seed.
#[derive(Default)]
struct Refusals {
    layout: Option<Arc<dyn Layout>>,
    is_same_layout: bool,
}

impl Refusals {
    fn generate(&mut self, request: &Request) -> Result<Map> {
        self.is_same_layout =
            self.layout.as_ref().is_some_and(|it| Arc::ptr_eq(it, &request.layout));
        let result = generate_observed(request, self);
        if let Err(Error::SeedRefused(_)) = result {
            self.layout = Some(request.layout.clone());
        }
        result
    }
}

impl Observer for Refusals {
    fn allows_threads(&self) -> bool {
        false
    }

    fn expects_refusal(&self) -> bool {
        self.is_same_layout
    }
}

/// The state that the threads share. Tries start in order and always finish, so every try before
/// `end` has a result, however the threads were scheduled.
struct SearchState {
    count: u64,
    next: u64,
    /// The first try that is not needed.
    end: u64,
    /// The lowest matches so far, at most `count` of them.
    matches: BTreeSet<u64>,
    /// How many of the first tries must all have impossible settings for the search to end early.
    opening: u64,
    opening_refusals: u64,
    has_map: bool,
    first_refusal: Option<Error>,
}

impl SearchState {
    fn new(count: u64, max_tries: u64) -> Self {
        Self {
            count,
            next: 0,
            end: if count == 0 { 0 } else { max_tries },
            matches: BTreeSet::new(),
            opening: max_tries.min(MAX_OPENING_REFUSALS),
            opening_refusals: 0,
            has_map: false,
            first_refusal: None,
        }
    }

    fn take(&mut self) -> Option<u64> {
        (self.next < self.end && !self.is_opening_refused()).then(|| {
            self.next += 1;
            self.next - 1
        })
    }

    fn is_opening_refused(&self) -> bool {
        self.opening_refusals == self.opening
    }

    fn record(&mut self, offset: u64, outcome: Result<bool>) {
        self.has_map |= outcome.is_ok();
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
                let is_certain = !matches!(error, Error::SeedRefused(_));
                self.opening_refusals += u64::from(is_certain && offset < self.opening);
                if offset == 0 {
                    self.first_refusal = Some(error);
                }
            }
        }
    }

    fn result(&self) -> Result<impl Iterator<Item = u64>> {
        match &self.first_refusal {
            Some(error) if self.is_opening_refused() => {
                refuse!("None of the first {} seeds gives a map. {error}", self.opening)
            }
            Some(error) if !self.has_map => {
                refuse!("None of the first {} seeds gives a map. {error}", self.end)
            }
            _ => Ok(self.matches.iter().copied()),
        }
    }
}
