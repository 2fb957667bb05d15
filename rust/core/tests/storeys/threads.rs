//! Large storeys are carved on several threads, and nobody can tell.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Barrier};
use std::thread::{self, ThreadId};

use dungeon_core::generate::carving::Carving;
use dungeon_core::generate::job::{Change, Job, Observer, OneThread, Pause};
use dungeon_core::generate::layout::Layout;
use dungeon_core::generate::layout::cave::CaveLayout;
use dungeon_core::generate::stack::StackSettings;
use dungeon_core::search::{Query, Search};
use dungeon_core::{Error, Map, Request, Result, Size, generate_observed};

use crate::{keep_above_cave, request};

#[derive(Default)]
struct Log {
    /// A generation that can pause stays on one thread.
    pauses: bool,
    cancels_at: Option<f32>,
    steps: Vec<(&'static str, Change)>,
    progress: Vec<f32>,
}

impl Observer for Log {
    fn wants_steps(&self) -> bool {
        true
    }

    fn step(&mut self, label: &'static str, change: Change) {
        self.steps.push((label, change));
    }

    fn progress(&mut self, ratio: f32) -> ControlFlow<()> {
        self.progress.push(ratio);
        match self.cancels_at.is_some_and(|limit| ratio >= limit) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    }

    fn wants_pause(&self, _: Pause) -> bool {
        self.pauses
    }
}

fn large() -> StackSettings {
    StackSettings { size: Size::new(160, 140), storey_count: 6, ..keep_above_cave() }
}

fn same_either_way(request: &Request) -> Result<Map> {
    let [shared, alone] = [false, true].map(|pauses| {
        let mut log = Log { pauses, ..Log::default() };
        let result = generate_observed(request, &mut log);
        assert!(log.progress.is_sorted());
        (result, log.steps)
    });
    assert!(shared == alone, "seed {}", request.seed);
    shared.0
}

#[test]
fn the_level_and_its_steps_are_those_of_one_thread() {
    for seed in 0..3 {
        assert_eq!(same_either_way(&request(large(), seed)).unwrap().storey_count(), 6);
    }
}

#[test]
fn the_error_is_that_of_the_first_storey_that_fails() {
    let mut settings = large();
    settings.layouts[1] = Arc::new(CaveLayout { fill: 1.0, ..CaveLayout::default() });
    let error = same_either_way(&request(settings, 1)).unwrap_err().to_string();
    assert!(error.contains("storey 1: DungeonCaveLayout: fill 1 leaves no floor"), "{error}");
}

#[test]
fn it_can_be_cancelled_at_any_point() {
    for limit in [0.01, 0.2, 0.45, 0.65] {
        let mut log = Log { cancels_at: Some(limit), ..Log::default() };
        assert_eq!(generate_observed(&request(large(), 1), &mut log), Err(Error::Cancelled));
    }
}

/// A cave that calls a function before it is carved, with whether it is on the thread that made it.
#[derive(Clone)]
struct Watched(Arc<dyn Layout>, ThreadId, Arc<Watch>);

type Watch = dyn Fn(bool, &mut Job) -> Result<()> + Send + Sync;

impl std::fmt::Debug for Watched {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.fmt(formatter)
    }
}

impl Layout for Watched {
    fn name(&self) -> &'static str {
        self.0.name()
    }

    fn carve(&self, job: &mut Job) -> Result<Carving> {
        self.2(thread::current().id() == self.1, job)?;
        self.0.carve(job)
    }

    fn resized(&self, size: Size) -> Result<Arc<dyn Layout>> {
        Ok(Arc::new(Self(self.0.resized(size)?, self.1, self.2.clone())))
    }
}

fn watched(watch: Arc<Watch>) -> Request {
    let cave = Watched(Arc::new(CaveLayout::default()), thread::current().id(), watch);
    let size = Size::square(256);
    request(StackSettings { size, storey_count: 2, layouts: vec![Arc::new(cave)], ..large() }, 1)
}

#[test]
fn no_thread_starts_where_none_is_allowed() {
    let request = watched(Arc::new(|is_own_thread, _| {
        assert!(is_own_thread);
        Ok(())
    }));
    generate_observed(&request, &mut OneThread).unwrap();
    let search = Search { threads: 1, ..Search::new(0, 1, 1) };
    assert_eq!(search.run(&Query::default(), |_| Ok(request.clone())), Ok(vec![0]));
}

#[test]
fn it_can_be_cancelled_while_only_another_thread_works() {
    /// Cancels when it hears the same progress many times, which it does only from a waiting job.
    struct Impatient(f32, u32);
    impl Observer for Impatient {
        fn progress(&mut self, ratio: f32) -> ControlFlow<()> {
            *self = Self(ratio, if ratio == self.0 { self.1 + 1 } else { 0 });
            if self.1 < 50 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        }
    }
    if thread::available_parallelism().unwrap().get() == 1 {
        return;
    }
    let (both, has_heard) = (Barrier::new(2), Arc::new(AtomicBool::new(false)));
    let hears = has_heard.clone();
    let request = watched(Arc::new(move |is_own_thread, job| {
        both.wait();
        for _ in (0..30_000).take_while(|_| !is_own_thread) {
            job.progress(0.0).inspect_err(|_| hears.store(true, Ordering::Relaxed))?;
            thread::sleep(std::time::Duration::from_millis(1));
        }
        Ok(())
    }));
    assert_eq!(generate_observed(&request, &mut Impatient(0.0, 0)), Err(Error::Cancelled));
    assert!(has_heard.load(Ordering::Relaxed));
}
