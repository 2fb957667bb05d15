//! Makes the maps of the seed gallery on a thread, down to their thumbnails.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use dungeon_core::generate::job::Observer;
use dungeon_core::map::{Palette, Stat};
use dungeon_core::search::Query;
use dungeon_core::{Cell, Error, Map, Result, Size, generate_observed};
use godot::classes::Image;
use godot::classes::image::Format;
use godot::prelude::*;

use crate::generator::search::Requests;
use crate::generator::settings::Settings;
use crate::level::{Task, Worker};
use crate::resources::query::DungeonQuery;

/// The longest side of a thumbnail, in pixels.
const THUMBNAIL_SIDE: i32 = 256;
const TIME_PER_POLL: Duration = Duration::from_millis(15);

/// It has a worker of its own, so that the preview does not wait for it.
#[derive(Default)]
pub struct Gallery {
    worker: Worker,
    page: Option<Page>,
}

struct Page {
    work: Work,
    samples: Receiver<Sample>,
    tries: Arc<AtomicI64>,
}

enum Work {
    Background(Task<()>),
    /// Scripts run on the main thread only, so each poll makes a few maps.
    InPolls(Rc<RefCell<Sampler>>),
}

struct Sample {
    seed: i64,
    rooms: i32,
    main_path_length: i32,
    size: Size,
    pixels: Vec<u8>,
}

/// What to look for. Making it instantiates the scenes of pieces, so nothing may be bound.
pub struct GalleryRequest {
    query: Result<Query>,
    requests: Requests,
    first_seed: i64,
    count: i64,
    max_tries: i64,
}

/// Tries the seeds of a request, one at a time.
struct Sampler {
    request: GalleryRequest,
    sender: Sender<Sample>,
    tries: Arc<AtomicI64>,
    found: i64,
    refusals: i64,
    ending: Option<Result<()>>,
}

impl GalleryRequest {
    /// For `count` maps that match `query`, among `max_tries` seeds from `first_seed` upward.
    pub fn new(
        settings: &Settings,
        [first_seed, count, max_tries]: [i64; 3],
        query: Option<Gd<DungeonQuery>>,
    ) -> Self {
        let query = query.map_or(Ok(Query::default()), |query| query.bind().settings());
        Self { query, requests: Requests::new(settings), first_seed, count, max_tries }
    }
}

impl Sampler {
    /// Goes on until it has an ending, or `may_go_on` says no.
    fn run(&mut self, observer: &mut dyn Observer, may_go_on: impl Fn() -> bool) {
        while self.ending.is_none() && may_go_on() {
            self.ending = self.try_next(observer).map(ControlFlow::break_value).transpose();
        }
    }

    fn try_next(&mut self, observer: &mut dyn Observer) -> Result<ControlFlow<()>> {
        let GalleryRequest { query, requests, first_seed, count, max_tries } = &self.request;
        let (query, offset) = (query.clone()?, self.tries.load(Ordering::Relaxed));
        if self.found == *count || offset >= *max_tries || observer.progress(0.0).is_break() {
            return Ok(ControlFlow::Break(()));
        }
        let request = requests.for_seed(first_seed.wrapping_add(offset));
        let map = request.and_then(|request| generate_observed(&request, observer));
        self.tries.store(offset + 1, Ordering::Relaxed);
        match map {
            Ok(map) if query.matches(&map) => {
                self.found += 1;
                self.sender.send(Sample::of(&map)).map_err(|_| Error::Cancelled)?;
            }
            Ok(_) => {}
            // One seed may be unlucky, but a whole page of them means that the settings are wrong.
            Err(error) => {
                self.refusals += 1;
                if self.refusals > offset && self.refusals == *count {
                    return Err(error);
                }
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}

impl Gallery {
    pub fn start(&mut self, request: GalleryRequest) {
        let (sender, samples) = mpsc::channel();
        let (tries, has_script) = (Arc::new(AtomicI64::new(0)), request.requests.has_script());
        let mut sampler =
            Sampler { request, sender, tries: tries.clone(), found: 0, refusals: 0, ending: None };
        let work = match has_script {
            true => Work::InPolls(Rc::new(RefCell::new(sampler))),
            false => Work::Background(self.worker.start(true, async move |observer| {
                sampler.run(observer, || true);
                sampler.ending.unwrap_or(Ok(()))
            })),
        };
        self.page = Some(Page { work, samples, tries });
    }

    pub fn stop(&mut self) {
        self.page = None;
    }

    /// What to do before a poll, while the gallery's owner is not bound.
    pub fn work_without_thread(&self) -> Option<impl FnOnce() + use<>> {
        let Work::InPolls(sampler) = &self.page.as_ref()?.work else { return None };
        let (sampler, start) = (sampler.clone(), Instant::now());
        Some(move || sampler.borrow_mut().run(&mut (), || start.elapsed() < TIME_PER_POLL))
    }

    /// The samples since the last call, and how the search stands.
    pub fn poll(&mut self) -> VarDictionary {
        // The ending is read first, so that no sample can come after it.
        let ending: Option<Result<()>> = match self.page.as_ref().map(|page| &page.work) {
            Some(Work::Background(task)) => {
                task.next_step(None).into_iter().for_each(|step| step());
                task.poll()
            }
            Some(Work::InPolls(sampler)) => sampler.borrow().ending.clone(),
            None => Some(Ok(())),
        };
        let samples: VarArray = (self.page.iter().flat_map(|page| page.samples.try_iter()))
            .map(|sample| sample.describe().to_variant())
            .collect();
        let tries = self.page.as_ref().map_or(0, |page| page.tries.load(Ordering::Relaxed));
        let is_done = ending.is_some();
        let error = ending.and_then(Result::err).map(|error| error.to_string()).unwrap_or_default();
        vdict! { "samples" => &samples, "tries" => tries, "is_done" => is_done, "error" => error }
    }
}

impl Sample {
    /// The storeys of a level lie side by side, in a grid.
    fn of(map: &Map) -> Self {
        let (one, count) = (map.storey_size(), map.storey_count() as i32);
        let columns = (count - 1).isqrt() + 1;
        let (width, height) = (one.width * columns, one.height * ((count - 1) / columns + 1));
        let step = (width.max(height) + THUMBNAIL_SIDE - 1) / THUMBNAIL_SIDE;
        let size = Size::new((width / step).max(1), (height / step).max(1));
        let whole = map.to_pixels(&Palette::default());
        let cells = (0..size.height).flat_map(|y| (0..size.width).map(move |x| Cell::new(x, y)));
        let pixel = |cell: Cell| {
            let Cell { x, y } = cell * step;
            let row = (y / one.height * columns + x / one.width) * one.height + y % one.height;
            let index = (row * one.width + x % one.width) as usize;
            whole.as_chunks::<4>().0.get(index).copied().unwrap_or_default()
        };
        Self {
            seed: map.seed(),
            rooms: map.stat(Stat::Rooms),
            main_path_length: map.stat(Stat::MainPathLength),
            size,
            pixels: cells.flat_map(pixel).collect(),
        }
    }

    fn describe(self) -> VarDictionary {
        let Size { width, height } = self.size;
        let image =
            Image::create_from_data(width, height, false, Format::RGBA8, &self.pixels.into());
        vdict! {
            "seed" => self.seed,
            "rooms" => self.rooms,
            "main_path_length" => self.main_path_length,
            "image" => &image.to_variant(),
        }
    }
}
