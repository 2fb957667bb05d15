use std::mem::take;

use dungeon_core::generate::draft::Draft;
use dungeon_core::map::SpawnKind;
use dungeon_core::{CellKind, Rect};
use godot::prelude::*;

use crate::util::convert::{self, ToEngine, choice};
use crate::util::log;

/// Lets a [DungeonScriptLayout] or a [DungeonScriptModifier] change a map while it is being made.
///
/// [method DungeonScriptLayout._carve] gets a draft of solid rock, and
/// [method DungeonScriptModifier._modify] gets a draft of the level so far. This example digs a room in
/// a random place. The generator then joins the room to the rest of the level:
///
/// ```gdscript
/// func _modify(draft: DungeonDraft) -> void:
///     var x := draft.random_int(1, draft.size.x - 6)
///     var y := draft.random_int(1, draft.size.y - 6)
///     draft.add_room(Rect2i(x, y, 5, 5))
///     draft.mark(Vector2i(x + 2, y + 2), DungeonMap.SPAWN_TREASURE)
/// ```
///
/// Changes to the map's border, to cells outside the map and to your pieces are ignored. In a
/// [DungeonRole], the draft is a small map around one room, with coordinates of its own. A wrong argument fails the request. A draft works only
/// during the call that gets it. Afterwards it has no cells, and its methods do nothing.
#[derive(GodotClass)]
#[class(tool, init, base = RefCounted)]
pub struct DungeonDraft {
    /// `None` outside the call that it was lent to.
    draft: Option<Draft>,
    has_warned: bool,
    /// The width and height of the map in cells, including the border.
    #[var(get, no_set)]
    size: PhantomVar<Vector2i>,
    /// The generator's `depth`: the number of this level in the dungeon.
    #[var(get, no_set)]
    depth: PhantomVar<i64>,
    base: Base<RefCounted>,
}

#[godot_api]
impl DungeonDraft {
    /// Returns [member size].
    #[func]
    fn get_size(&self) -> Vector2i {
        self.read(|draft| draft.size().to_engine())
    }

    /// Returns [member depth].
    #[func]
    fn get_depth(&self) -> i64 {
        self.read(Draft::depth)
    }

    /// Returns the kind of `cell`, as one of the `CELL_` constants of [DungeonMap]. Under a surface
    /// that is not walkable, and outside the map, it is [constant DungeonMap.CELL_SOLID].
    #[func]
    fn get_cell(&self, cell: Vector2i) -> i64 {
        self.read(|draft| draft.cell(convert::cell(cell)) as i64)
    }

    /// Sets the kind of `cell`, and removes its surface. `kind` is one of the `CELL_` constants of
    /// [DungeonMap]. Both [constant DungeonMap.CELL_WALL] and [constant DungeonMap.CELL_SOLID] make rock.
    #[func]
    fn set_cell(&mut self, cell: Vector2i, kind: i64) {
        self.change_with("set_cell(): kind", kind, &CellKind::ALL, |draft, kind| {
            draft.set_cell(convert::cell(cell), kind);
        });
    }

    /// Returns the kind of every cell, row by row. The cell (x, y) has the index `y * size.x + x`. With
    /// [method set_cells], this is the fastest way to work on the whole map.
    #[func]
    fn get_cells(&self) -> PackedByteArray {
        self.read(Draft::cells).into()
    }

    /// Sets the kind of every cell from an array like that of [method get_cells]. A cell whose kind
    /// stays the same keeps its surface.
    #[func]
    fn set_cells(&mut self, cells: PackedByteArray) {
        self.change(|draft| draft.set_cells(cells.as_slice()));
    }

    /// Does the same as [method set_cell] for every cell of `rect`.
    #[func]
    fn fill_rect(&mut self, rect: Rect2i, kind: i64) {
        self.change_with("fill_rect(): kind", kind, &CellKind::ALL, |draft, kind| {
            draft.fill_rect(core_rect(rect), kind);
        });
    }

    /// Makes every cell of `rect` room floor, and adds `rect` to [method get_room_rects]. The generator
    /// digs a corridor to a room that has none.
    #[func]
    fn add_room(&mut self, rect: Rect2i) {
        self.change(|draft| draft.add_room(core_rect(rect)));
    }

    /// Returns the rectangle around the floor cells of each room. In a [DungeonRole], it returns only
    /// the room that the step runs in. In a layout, it returns the rooms from [method add_room].
    #[func]
    fn get_room_rects(&self) -> Array<Rect2i> {
        self.read(|draft| draft.room_rects().iter().map(|rect| rect.to_engine()).collect())
    }

    /// Digs a corridor along the row of `from`, and then along the column of `to`. Floor cells stay as
    /// they are, and a surface that is not walkable gets a bridge.
    #[func]
    fn carve_corridor(&mut self, from: Vector2i, to: Vector2i) {
        self.change(|draft| draft.carve_corridor(convert::cell(from), convert::cell(to)));
    }

    /// Returns the id of the surface on `cell`. The id is empty if the cell has no surface.
    #[func]
    fn get_surface(&self, cell: Vector2i) -> StringName {
        self.read(|draft| draft.surface(convert::cell(cell)).map(|it| StringName::from(&it.id)))
            .unwrap_or_default()
    }

    /// Puts the surface `id`, such as `&"lava"`, on `cell`. The surface replaces rock and doors too. An
    /// empty id removes the surface and leaves floor. See [DungeonSurface].
    #[func]
    fn set_surface(&mut self, cell: Vector2i, id: StringName) {
        self.change(|draft| draft.set_surface(convert::cell(cell), &id.to_string()));
    }

    /// Returns the [member DungeonSurface.letter] of every cell's surface as its ASCII code, or 0 for a
    /// cell without a surface. The cells are in the order of [method get_cells].
    #[func]
    fn get_surface_letters(&self) -> PackedByteArray {
        self.read(Draft::surface_letters).into()
    }

    /// Sets the surface of every cell from an array like that of [method get_surface_letters].
    #[func]
    fn set_surface_letters(&mut self, letters: PackedByteArray) {
        self.change(|draft| draft.set_surface_letters(letters.as_slice()));
    }

    /// Draws `text` with its top left corner at `cell`. The description of [DungeonDrawnLayout] lists
    /// the characters. A space leaves its cell as it is.
    #[func]
    fn stamp(&mut self, text: GString, cell: Vector2i) {
        self.change(|draft| draft.stamp(&text.to_string(), convert::cell(cell)));
    }

    /// Marks `cell` as a place for a spawn, as a letter in a [DungeonPiece] does. `spawn_kind` is one
    /// of the `SPAWN_` constants of [DungeonMap]. The [DungeonPopulation] decides how many marked cells
    /// are used.
    #[func]
    fn mark(&mut self, cell: Vector2i, spawn_kind: i64) {
        self.change_with("mark(): spawn_kind", spawn_kind, &SpawnKind::ALL, |draft, kind| {
            draft.mark(convert::cell(cell), kind);
        });
    }

    /// Returns a random number from `from` to `to`, both included. Unlike `randi_range()`, it gives
    /// the same numbers for the same seed, so the level can be repeated.
    #[func]
    fn random_int(&mut self, from: i64, to: i64) -> i64 {
        self.change(|draft| draft.random_int(from, to))
    }

    /// Returns a random number that is at least 0 and below 1. Unlike `randf()`, it gives the same
    /// numbers for the same seed.
    #[func]
    fn random_float(&mut self) -> f64 {
        self.change(Draft::random_float)
    }

    /// Adds `message` to [method DungeonMap.get_warnings]. Only the first message of a call counts.
    #[func]
    fn warn(&mut self, message: GString) {
        self.change(|draft| draft.warn(&message.to_string()));
    }

    /// Makes the request fail with `message` when your method returns. The old level stays.
    #[func]
    pub(crate) fn fail(&mut self, message: GString) {
        self.change(|draft| draft.fail(&message.to_string()));
    }
}

impl DungeonDraft {
    /// Gives `borrower` an object that stands for `draft` until it returns.
    pub(super) fn lend<T>(draft: &mut Draft, borrower: impl FnOnce(Gd<Self>) -> T) -> T {
        let mut lent = Self::new_gd();
        lent.bind_mut().draft = Some(take(draft));
        let result = borrower(lent.clone());
        *draft = lent.bind_mut().draft.take().unwrap_or_default();
        result
    }

    fn read<T: Default>(&self, read: impl FnOnce(&Draft) -> T) -> T {
        self.draft.as_ref().map(read).unwrap_or_default()
    }

    fn change<T: Default>(&mut self, change: impl FnOnce(&mut Draft) -> T) -> T {
        if self.draft.is_none() && !std::mem::replace(&mut self.has_warned, true) {
            log::warning(
                "A DungeonDraft works only during the _modify() call or the _carve() call that gets \
                 it, so this one does nothing. Make all changes before that call returns.",
            );
        }
        self.draft.as_mut().map(change).unwrap_or_default()
    }

    /// As [`Self::change`], with the one of `options` that the argument `name` has the number of.
    fn change_with<O: Copy>(
        &mut self,
        name: &str,
        number: i64,
        options: &[O],
        change: impl FnOnce(&mut Draft, O),
    ) {
        self.change(|draft| match choice(name, number, options) {
            Ok(option) => change(draft, option),
            Err(error) => draft.fail(&error.to_string()),
        });
    }
}

fn core_rect(Rect2i { position, size }: Rect2i) -> Rect {
    Rect::new(position.x, position.y, size.x, size.y)
}
