use dungeon_core::generate::layout::bsp::BspLayout;
use dungeon_core::generate::populate::Population;
use dungeon_core::map::Stat;
use dungeon_core::search::{NO_MAX, Query, Search};
use dungeon_core::{Request, Span};

use crate::measure::{Report, Target, Work};

const TRIES: i64 = 1000;

pub fn run(report: &mut Report) {
    let query = &Query { ranges: vec![(Stat::Loops, Span::new(3, NO_MAX))], ..Query::default() };
    let population = Some(Population::default());
    let request = &Request { population, ..Request::new(BspLayout::default(), 0) };
    let [one, two] = [1, 2].map(|threads| {
        Work::new(move |round| {
            let search = Search { threads, ..Search::new(round * TRIES, TRIES, TRIES) };
            let seeds = search.run(query, |seed| Ok(Request { seed, ..request.clone() }));
            seeds.expect("the settings are valid")
        })
    });
    report.ratio("seed search, time on one core over two", Target::AtLeast(1.7), one, two);
}
