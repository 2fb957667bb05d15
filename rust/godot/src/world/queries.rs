//! What a world answers. Before it runs, most answers come from its properties as they are.

use std::rc::Rc;

use dungeon_core::map::{ChunkGrid, EditedMap};
use dungeon_core::world::{WorldCells, WorldChanges};
use dungeon_core::{Cell, Result, Size};
use godot::prelude::*;

use super::chunk::{Chunk, Stage};
use super::looks::Looks;
use super::parents::Parents;
use super::space::Space;
use super::state::{WorldNode, read_world, report, shared, stream};
use super::stream::Stream;
use crate::backend::PaintBackend;
use crate::resources::map::DungeonMap;
use crate::util::log::logged;

/// `read` of the loaded cells, or the default without a world. `read` must run no script.
pub fn with_cells<T: Default>(this: &Gd<impl WorldNode>, read: impl FnOnce(&WorldCells) -> T) -> T {
    stream(this).map(|stream| read(&stream.loaded.cells())).unwrap_or_default()
}

pub fn chunk_map(this: &Gd<impl WorldNode>, chunk: Cell) -> Option<Gd<DungeonMap>> {
    let checked = this.bind().state().check_call("make_chunk_map");
    let made = checked.and_then(|()| match current(this).and_then(|it| it.loaded.map(chunk)) {
        Some(map) => Ok(map),
        None => Ok(DungeonMap::wrap(make_map(this, chunk)?, Vec::new())),
    });
    report(this, made)
}

pub fn start(this: &Gd<impl WorldNode>) -> Option<Cell> {
    let checked = this.bind().state().check_call("get_start");
    logged(checked.and_then(|()| make_map(this, Cell::default()))).map(|map| map.original().start())
}

pub fn seed(this: &Gd<impl WorldNode>) -> i64 {
    let node = this.bind();
    let of_properties = || Some(node.state().seed(&logged(node.properties())?.settings));
    current(this).map(|it| it.loaded.identity.seed).or_else(of_properties).unwrap_or_default()
}

/// `chunk_size` is the node's property.
pub fn grid(this: &Gd<impl WorldNode>, chunk_size: Size) -> ChunkGrid {
    let [width, height] = [chunk_size.width, chunk_size.height].map(|side| side.clamp(1, 4096));
    current(this).map_or(ChunkGrid(Size::new(width, height)), |it| it.loaded.grid())
}

pub fn cell_to_global(this: &Gd<impl WorldNode>, cell: Cell) -> Vector3 {
    match stream(this) {
        Some(stream) => stream.cell_to_global(cell),
        None => {
            logged(read_space(this)).map(|it| it.cell_to_global(cell, None)).unwrap_or_default()
        }
    }
}

pub fn global_to_cell(this: &Gd<impl WorldNode>, position: Vector3) -> Cell {
    let space = stream(this).map(|it| it.loaded.space()).or_else(|| logged(read_space(this)));
    space.map(|space| space.global_to_cell(position)).unwrap_or_default()
}

pub fn is_ready(this: &Gd<impl WorldNode>, chunk: Cell) -> bool {
    painted(this, chunk).is_some_and(|chunk| chunk.stage.get() == Stage::Ready)
}

pub fn ground<W: WorldNode>(
    this: &Gd<W>,
    chunk: Cell,
) -> Option<Gd<<W::Backend as PaintBackend>::Layer>> {
    painted(this, chunk)?.level.ground()
}

pub fn region(this: &Gd<impl WorldNode>, chunk: Cell) -> Option<Gd<Node>> {
    painted(this, chunk)?.region.as_ref()?.node()
}

/// The obstacles of all loaded chunks, row by row.
pub fn obstacle_cells(this: &Gd<impl WorldNode>) -> Vec<Cell> {
    let Some(stream) = stream(this) else { return Vec::new() };
    let (grid, chunks) = (stream.loaded.grid(), stream.loaded.cells().chunks());
    let of_chunk =
        |chunk| stream.obstacles(chunk).into_iter().map(move |it| it + grid.corner(chunk));
    let mut cells: Vec<_> = chunks.into_iter().flat_map(of_chunk).collect();
    cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
    cells
}

pub fn save_changes(this: &Gd<impl WorldNode>) -> Option<String> {
    let checked = this.bind().state().check_call("save_changes");
    let changes = checked.and_then(|()| match current(this) {
        Some(stream) => Ok(stream.current_changes()),
        None => Ok(WorldChanges::new(&read_world(this)?.1)),
    });
    report(this, changes.and_then(|changes| changes.to_json()))
}

/// The running world, unless it is a preview, which may lag behind the properties.
fn current<W: WorldNode>(this: &Gd<W>) -> Option<Rc<Stream<W::Backend>>> {
    stream(this).filter(|stream| !stream.is_preview())
}

pub(super) fn painted<W: WorldNode>(this: &Gd<W>, chunk: Cell) -> Option<Rc<Chunk<W::Backend>>> {
    stream(this)?.chunk(chunk).filter(|chunk| chunk.is_painted())
}

pub(super) fn make_map(this: &Gd<impl WorldNode>, chunk: Cell) -> Result<EditedMap> {
    let in_script = shared(this).in_script;
    let Some(stream) = current(this) else {
        let world = read_world(this)?.1;
        return in_script
            .during(|| world.try_out(&mut ()).and_then(|()| world.make_chunk(chunk, &mut ())))
            .map(Into::into);
    };
    if let Some(map) = stream.maps.get(chunk) {
        return Ok(map);
    }
    let map = in_script.during(|| stream.maps.world.make_chunk(chunk, &mut ()))?;
    Ok(stream.maps.changes.borrow().restore(map))
}

fn read_space<W: WorldNode>(this: &Gd<W>) -> Result<Space> {
    this.bind().state().check_call("cell_to_global")?;
    let (host, shared, properties) =
        (this.clone().upcast::<Node>(), shared(this), this.bind().properties()?);
    let (seed, grid) = (seed(this), grid(this, properties.chunk_size));
    let looks = Looks::new(properties, &Parents::of::<W::Backend>(&host));
    let look = shared.in_script.during(|| looks.first(seed))?;
    Ok(Space::new(&host, grid, shared.origin.get(), look.floor))
}
