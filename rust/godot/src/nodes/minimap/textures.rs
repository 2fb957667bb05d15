//! A map's picture, cut into squares so that a step repaints only the squares near it. A world has a
//! square for each chunk.

use std::collections::HashMap;

use dungeon_core::fog_of_war::{FogMemory, WorldFog};
use dungeon_core::map::{CellReader, ChunkGrid, EditedMap};
use dungeon_core::query::fog::Fog;
use dungeon_core::{Cell, Rect, Size};
use godot::classes::image::Format;
use godot::classes::{Image, ImageTexture};
use godot::prelude::*;

/// The squares of a level.
const SQUARES: ChunkGrid = ChunkGrid(Size::square(128));

/// What decides the pixels, beside the revealed cells.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Style {
    /// For each kind of cell.
    pub colors: [[u8; 4]; 5],
    pub shows_all: bool,
    pub shows_roles: bool,
}

#[derive(Default)]
struct Square {
    texture: Option<Gd<ImageTexture>>,
    is_painted: bool,
}

/// Has only the squares that may show something, and paints each when it is first in view. A world
/// keeps only the squares near the view.
#[derive(Default)]
pub struct Textures {
    style: Style,
    squares: HashMap<Cell, Square>,
    /// The revealed chunks in view that are not loaded, and wait for [`Self::paint_chunk`].
    pub missing_chunks: Vec<Cell>,
}

impl Textures {
    /// Notes that `cells` look different now.
    pub fn mark_changed(&mut self, memory: &FogMemory, cells: Rect) {
        if let FogMemory::World(fog) = memory {
            let changed = places(fog.grid(), cells);
            let squares = self.squares.iter_mut().filter(|it| changed.contains(*it.0));
            return squares.for_each(|(_, square)| square.is_painted = false);
        }
        for place in places(SQUARES, cells).cells() {
            self.squares.entry(place).or_default().is_painted = false;
        }
    }

    /// The textures that show `cells`, each with the cells that it covers.
    pub fn visible(
        &mut self,
        memory: &FogMemory,
        style: Style,
        cells: Rect,
    ) -> Vec<(Gd<ImageTexture>, Rect)> {
        if self.style != style {
            self.style = style;
            self.squares.values_mut().for_each(|square| square.is_painted = false);
        }
        match memory {
            FogMemory::Level(fog) => self.of_level(fog, cells),
            FogMemory::World(fog) => self.of_world(fog, cells),
        }
    }

    /// Paints `chunk` from its `map`. Without a map, the chunk stays as it is drawn now.
    pub fn paint_chunk(&mut self, fog: &WorldFog, chunk: Cell, map: Option<&EditedMap>) {
        let square = self.squares.entry(chunk).or_default();
        square.is_painted = true;
        if let Some(map) = map {
            let mut pixels = fog.to_pixels(chunk, map, &self.style.colors, self.style.shows_all);
            if self.style.shows_roles {
                WorldFog::tint_roles(map, &mut pixels);
            }
            square.paint(map.bounds(), pixels);
        }
    }

    fn of_level(&mut self, fog: &Fog, cells: Rect) -> Vec<(Gd<ImageTexture>, Rect)> {
        let (style, bounds) = (self.style, fog.map().bounds());
        let texture_at = |place: Cell| {
            let square = match style.shows_all {
                true => self.squares.entry(place).or_default(),
                false => self.squares.get_mut(&place)?,
            };
            let rect = SQUARES.cells_of(place).intersection(bounds);
            if !square.is_painted {
                let mut pixels = fog.to_pixels(rect, &style.colors, style.shows_all);
                if style.shows_roles {
                    fog.tint_roles(rect, &mut pixels);
                }
                square.paint(rect, pixels);
            }
            Some((square.texture.clone()?, rect))
        };
        places(SQUARES, cells.intersection(bounds)).cells().filter_map(texture_at).collect()
    }

    fn of_world(&mut self, fog: &WorldFog, cells: Rect) -> Vec<(Gd<ImageTexture>, Rect)> {
        let in_view = places(fog.grid(), cells);
        self.squares.retain(|&chunk, _| in_view.grown(1).contains(chunk));
        let mut chunks = fog.revealed_chunks(in_view);
        if self.style.shows_all {
            chunks.extend(fog.cells().chunks().into_iter().filter(|&it| in_view.contains(it)));
        }
        // The last is painted first.
        chunks.sort_unstable_by_key(|&chunk| (-chunk.steps_to(in_view.center()), chunk));
        chunks.dedup();
        self.missing_chunks.clear();
        let texture_at = |chunk| {
            if self.squares.get(&chunk).is_none_or(|square| !square.is_painted) {
                match fog.cells().map(chunk) {
                    Some(map) => self.paint_chunk(fog, chunk, Some(map)),
                    None => self.missing_chunks.push(chunk),
                }
            }
            Some((self.squares.get(&chunk)?.texture.clone()?, fog.grid().cells_of(chunk)))
        };
        chunks.into_iter().filter_map(texture_at).collect()
    }
}

impl Square {
    fn paint(&mut self, rect: Rect, pixels: Vec<u8>) {
        let image =
            Image::create_from_data(rect.width, rect.height, false, Format::RGBA8, &pixels.into());
        match &mut self.texture {
            Some(texture) => texture.update(image.as_ref()),
            None => self.texture = ImageTexture::create_from_image(image.as_ref()),
        }
        self.is_painted = true;
    }
}

/// The columns and rows of the squares that `cells` reaches into.
fn places(squares: ChunkGrid, cells: Rect) -> Rect {
    let last = Cell::new(cells.right() - 1, cells.bottom() - 1);
    let all = Rect::spanning(squares.chunk_of(cells.top_left()), squares.chunk_of(last));
    if cells.is_empty() { Rect::default() } else { all }
}
