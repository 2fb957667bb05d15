//! Makes the maps of the seed gallery on a thread, down to their thumbnails.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::mpsc::{self, Receiver};

use dungeon_core::map::{Palette, Stat};
use dungeon_core::search::Query;
use dungeon_core::{Cell, Error, Map, Request, Result, Size, generate_observed};
use godot::classes::Image;
use godot::classes::image::Format;
use godot::prelude::*;

use crate::generator::search;
use crate::generator::settings::Settings;
use crate::level::{Task, Worker};
use crate::resources::query::DungeonQuery;

/// The longest side of a thumbnail, in pixels.
const THUMBNAIL_SIDE: i32 = 256;

/// It has a worker of its own, so that the preview does not wait for it.
#[derive(Default)]
pub struct Gallery {
    worker: Worker,
    page: Option<Page>,
}

struct Page {
    task: Task<()>,
    samples: Receiver<Sample>,
    tries: Arc<AtomicI64>,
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
    request_for: Box<dyn Fn(i64) -> Result<Request> + Send>,
    first_seed: i64,
    count: i64,
    max_tries: i64,
}

impl GalleryRequest {
    /// For `count` maps that match `query`, among `max_tries` seeds from `first_seed` upward.
    pub fn new(
        settings: &Settings,
        [first_seed, count, max_tries]: [i64; 3],
        query: Option<Gd<DungeonQuery>>,
    ) -> Self {
        let query = query.map_or(Ok(Query::default()), |query| query.bind().settings());
        let request_for = Box::new(search::requests(settings));
        Self { query, request_for, first_seed, count, max_tries }
    }
}

impl Gallery {
    pub fn start(&mut self, request: GalleryRequest) {
        let GalleryRequest { query, request_for, first_seed, count, max_tries } = request;
        let (sender, samples) = mpsc::channel();
        let tries = Arc::new(AtomicI64::new(0));
        let tried = tries.clone();
        let task = self.worker.start(true, move |observer| {
            let query = query?;
            let (mut found, mut refusals) = (0, 0);
            for offset in 0..max_tries {
                if found == count || observer.progress(0.0) == ControlFlow::Break(()) {
                    break;
                }
                let request = request_for(first_seed.wrapping_add(offset));
                let map = request.and_then(|request| generate_observed(&request, observer));
                tried.store(offset + 1, Ordering::Relaxed);
                match map {
                    Ok(map) if query.matches(&map) => {
                        found += 1;
                        sender.send(Sample::of(&map)).map_err(|_| Error::Cancelled)?;
                    }
                    Ok(_) => {}
                    // One seed may be unlucky, but a whole page of them means that the settings are wrong.
                    Err(error) => {
                        refusals += 1;
                        if refusals > offset && refusals == count {
                            return Err(error);
                        }
                    }
                }
            }
            Ok(())
        });
        self.page = Some(Page { task, samples, tries });
    }

    pub fn stop(&mut self) {
        self.page = None;
    }

    /// The samples since the last call, and how the search stands.
    pub fn poll(&mut self) -> VarDictionary {
        // The ending is read first, so that no sample can come after it.
        let ending: Option<Result<()>> =
            self.page.as_ref().map_or(Some(Ok(())), |page| page.task.poll());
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
    fn of(map: &Map) -> Self {
        let Size { width, height } = map.size();
        let step = (width.max(height) + THUMBNAIL_SIDE - 1) / THUMBNAIL_SIDE;
        let size = Size::new((width / step).max(1), (height / step).max(1));
        let whole = map.to_pixels(&Palette::default());
        let cells = (0..size.height).flat_map(|y| (0..size.width).map(move |x| Cell::new(x, y)));
        let pixel =
            |cell: Cell| whole.as_chunks::<4>().0[((cell.y * width + cell.x) * step) as usize];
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
