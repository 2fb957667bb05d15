//! The methods of every generator. Each class compiles this file as a module of its own.

use dungeon_core::map::{EditedMap, MapEdit};
use godot::classes::{GridMap, TileMapLayer};
use godot::prelude::*;

use super::GeneratorNode;
use crate::backend::{Meshes, Tiles};
use crate::editor::state::{EditedGenerator, EditorState};
use crate::editor::{GalleryRequest, inspector, preview};
use crate::generator::driver::send;
use crate::generator::machine::Event;
use crate::generator::settings::{Settings, random_seed};
use crate::generator::state::{Generator, State};
use crate::generator::{calls, edits, frames, obstacles, scripts, search};
use crate::resources::map::DungeonMap;
use crate::resources::query::DungeonQuery;
use crate::resources::role::RoleList;
use crate::resources::surface::DungeonSurface;
use crate::resources::theme::{DungeonTheme2D, DungeonTheme3D};
use crate::util::cell_list::CellList;
use crate::util::convert;

#[godot_api(secondary)]
impl GeneratorNode {
    /// Makes a new map, replaces the current level with it, and returns the map. Returns `null` on
    /// failure, and [method get_last_error] then gives the reason.
    ///
    /// A thread can call this method only if the nodes that it changes are outside the scene tree.
    /// Otherwise use [method generate_async].
    #[func(gd_self)]
    fn generate(this: Gd<Self>) -> Option<Gd<DungeonMap>> {
        Self::begin_change(&this, "generate").then(|| calls::generate(&this))?
    }

    /// Does the same as [method generate], but in the background, so that the game keeps running.
    /// Await the result:
    ///
    /// ```gdscript
    /// var map: DungeonMap = await generator.generate_async()
    /// ```
    ///
    /// The returned signal is always emitted exactly once, after this call has returned. Its value
    /// is `null` if the request failed, was cancelled or was replaced by a newer request.
    #[func(gd_self)]
    fn generate_async(this: Gd<Self>) -> Signal {
        match Self::begin_change(&this, "generate_async") {
            true => calls::generate_async(&this),
            false => calls::no_map(),
        }
    }

    /// Stops [method generate_async] and keeps the old level. If painting has already started, this
    /// method does nothing and the new level is finished.
    #[func(gd_self)]
    fn cancel(this: Gd<Self>) {
        send(&this, Event::Cancelled);
    }

    /// Returns `true` while [method generate_async] is making or painting a map.
    #[func]
    fn is_generating(&self) -> bool {
        self.state.machine.is_generating()
    }

    /// Replaces the current level with a map that you loaded or received, and emits
    /// [signal generated]. Returns `false` on failure.
    ///
    /// The spawns whose indexes are in `skipped_spawns` get no node. Use this for dead enemies and
    /// collected treasure. The scenes of spawns and pieces are found by their ids, in the settings
    /// for the map's own depth.
    #[func(gd_self)]
    fn apply(
        this: Gd<Self>,
        map: Option<Gd<DungeonMap>>,
        #[opt(default = &PackedInt64Array::new())] skipped_spawns: PackedInt64Array,
    ) -> bool {
        Self::begin_change(&this, "apply") && calls::apply(&this, map, skipped_spawns.as_slice())
    }

    /// Removes the current map with its cells and nodes, and cancels [method generate_async].
    #[func(gd_self)]
    fn clear(this: Gd<Self>) {
        if Self::begin_change(&this, "clear") {
            send(&this, Event::Cleared);
        }
    }

    /// Returns the current map, or `null` if there is none. While [method generate_async] paints,
    /// this is still the old map.
    #[func]
    pub(super) fn get_map(&self) -> Option<Gd<DungeonMap>> {
        self.state.map()
    }

    /// Returns the floor cells of that `storey` that hold an obstacle, row by row. Obstacles
    /// are the props and the decoration that have `is_obstacle` on. Props that were skipped or
    /// freed are left out. A [DungeonGenerator] has no decoration.
    ///
    /// ```gdscript
    /// var path := map.find_path(from, to, generator.get_obstacle_cells())
    /// ```
    #[func(gd_self)]
    fn get_obstacle_cells(this: Gd<Self>, #[opt(default = 0)] storey: i64) -> Array<Vector2i> {
        convert::cells(obstacles::cells(&this, storey))
    }

    /// Turns the rock in `cells` into floor, during play. Other cells stay as they are. Digging a
    /// secret door opens it.
    ///
    /// ```gdscript
    /// if generator.dig_map_cells([player_cell + facing]):
    ///     play_pickaxe_sound()
    /// ```
    ///
    /// Only nearby cells are painted again, and all spawned nodes stay. [method get_map] then returns
    /// a new map, and [signal map_edited] is emitted.
    ///
    /// Returns `false` and changes nothing if a cell is on the border, outside the map or in a piece's
    /// scene, or while a level is being painted. [method get_last_error] then gives the reason.
    ///
    /// On a level with storeys, `cells` lie on `storey`. Stairs and open halls cannot be changed.
    #[func(gd_self)]
    fn dig_map_cells(this: Gd<Self>, cells: CellList, #[opt(default = 0)] storey: i64) -> bool {
        edits::edit(&this, "dig_map_cells", cells, storey, |_| Ok(MapEdit::Dig))
    }

    /// Turns the floor and the surfaces in `cells` into rock, during play. This may cut the floor into
    /// parts. It works like [method dig_map_cells], and also returns `false` for the start, the exit
    /// and the place of a spawn that still has a node.
    #[func(gd_self)]
    fn fill_map_cells(this: Gd<Self>, cells: CellList, #[opt(default = 0)] storey: i64) -> bool {
        edits::edit(&this, "fill_map_cells", cells, storey, |_| Ok(MapEdit::Fill))
    }

    /// Lays the surface `id` on `cells`, during play. `id` is a built-in surface, such as `&"water"`,
    /// or one of [member surface_types]. The surface replaces rock too. An empty `id` removes the
    /// surface and leaves floor.
    ///
    /// It works like [method dig_map_cells]. A surface that is not walkable has the limits of
    /// [method fill_map_cells].
    #[func(gd_self)]
    fn set_map_surface(
        this: Gd<Self>,
        cells: CellList,
        id: StringName,
        #[opt(default = 0)] storey: i64,
    ) -> bool {
        let edit = |map: &EditedMap| edits::for_surface(&this, map, &id.to_string());
        edits::edit(&this, "set_map_surface", cells, storey, edit)
    }

    /// Returns the storey of the cells that [signal map_edited] was last emitted with.
    #[func]
    fn get_edited_storey(&self) -> i64 {
        self.state.edited_storey as i64
    }

    /// Returns the reason why the last request or edit failed. Returns an empty string after a
    /// success.
    #[func]
    fn get_last_error(&self) -> GString {
        self.state.last_error.clone()
    }

    /// Sets [member seed] to a random number, clears [member seed_text] and returns the new seed.
    /// Call it once when a new game starts, and then change only [member depth].
    #[func]
    fn randomize_seed(&mut self) -> i64 {
        (self.seed, self.seed_text) = (random_seed(), GString::new());
        self.seed
    }

    /// Returns up to `count` seeds whose maps match `query` at the current [member depth]. The
    /// search starts at [member seed] or [member seed_text], counts upward, and stops after
    /// `max_tries` seeds. On failure the result is empty, and [method get_last_error] gives the
    /// reason.
    ///
    /// The call returns when the search is done, and changes neither the level nor the seed. It
    /// uses all CPU cores if [member use_thread] is `true` and there is no script layout or modifier.
    /// The result is the same without threads.
    #[func(gd_self)]
    fn find_seeds(
        this: Gd<Self>,
        query: Option<Gd<DungeonQuery>>,
        count: i64,
        max_tries: i64,
    ) -> PackedInt64Array {
        search::find_seeds(&this, query, count, max_tries)
    }

    /// Replaces the cells of `layer` with that `storey` of the current map. `layer` can be any
    /// TileMapLayer. If `theme` is `null`, the terrains named `floor`, `wall` and so on are used, not
    /// the generator's own theme. A layer without a TileSet gets the theme's TileSet, or else the
    /// built-in one. The themes of roles are always used. Returns `false` on failure.
    #[func(gd_self)]
    fn fill_tile_map_layer(
        this: Gd<Self>,
        layer: Option<Gd<TileMapLayer>>,
        theme: Option<Gd<DungeonTheme2D>>,
        #[opt(default = 0)] storey: i64,
    ) -> bool {
        calls::fill::<Tiles>(&this, layer, theme, storey)
    }

    /// Replaces the cells of `grid` with that `storey` of the current map. `grid` can be any
    /// GridMap. If `theme` is `null`, the items named `floor`, `wall` and so on are used, not the
    /// generator's own theme. The themes of roles are always used. Returns `false` on failure.
    #[func(gd_self)]
    fn fill_grid_map(
        this: Gd<Self>,
        grid: Option<Gd<GridMap>>,
        theme: Option<Gd<DungeonTheme3D>>,
        #[opt(default = 0)] storey: i64,
    ) -> bool {
        calls::fill::<Meshes>(&this, grid, theme, storey)
    }

    #[func(gd_self)]
    fn _tick_dungeon(this: Gd<Self>) {
        frames::tick(&this);
    }

    #[func(gd_self)]
    fn _resume_dungeon(this: Gd<Self>) {
        frames::resume_if_budget_left(&this);
    }

    #[func(gd_self)]
    fn _poll_dungeon_preview(this: Gd<Self>) {
        preview::poll(&this);
    }

    #[func]
    fn _outdate_dungeon(&mut self) {
        self.editor_state.outdate_preview();
    }

    #[func]
    fn _get_fixed_seed(&self) -> i64 {
        self.settings().fixed_seed()
    }

    #[func(gd_self)]
    fn _start_gallery(
        mut this: Gd<Self>,
        first_seed: i64,
        count: i64,
        max_tries: i64,
        query: Option<Gd<DungeonQuery>>,
    ) {
        let settings = this.bind().settings();
        let request = GalleryRequest::new(&settings, [first_seed, count, max_tries], query);
        this.bind_mut().editor_state.gallery.start(request);
    }

    #[func(gd_self)]
    fn _poll_gallery(mut this: Gd<Self>) -> VarDictionary {
        let work = this.bind().editor_state.gallery.work_without_thread();
        work.and_then(|work| scripts::calling(&this, work));
        this.bind_mut().editor_state.gallery.poll()
    }

    #[func]
    fn _stop_gallery(&mut self) {
        self.editor_state.gallery.stop();
    }
}

impl GeneratorNode {
    /// Makes way for a script's change to the level. False if this thread may not make one.
    fn begin_change(this: &Gd<Self>, method: &str) -> bool {
        calls::may_change_level(this, method).then(|| preview::remove(this)).is_some()
    }

    pub(super) fn press_new_seed(&mut self) {
        self.unbound(|this| inspector::new_seed(this.clone().upcast()));
    }

    /// Runs `work`, which may bind the node again.
    pub(super) fn unbound(&mut self, work: impl FnOnce(&Gd<Self>)) {
        let this = self.to_gd();
        let _allows_binding = self.base_mut();
        work(&this);
    }
}

impl Generator for GeneratorNode {
    fn settings(&self) -> Settings {
        Settings {
            layout: self.layout.clone(),
            modifiers: self.layout_modifiers.list(),
            surface_types: DungeonSurface::read_all(&self.surface_types),
            population: self.population.clone(),
            roles: RoleList::new(&self.room_roles),
            floors: self.floors.0.iter_shared().collect(),
            use_thread: self.use_thread,
            seed: self.seed,
            seed_text: self.seed_text.clone(),
            use_random_seed: self.use_random_seed,
            depth: self.depth,
            generate_on_ready: self.generate_on_ready,
        }
    }

    fn state(&mut self) -> &mut State<Self::Backend> {
        &mut self.state
    }
}

impl EditedGenerator for GeneratorNode {
    fn editor_state(&mut self) -> &mut EditorState<Self::Backend> {
        &mut self.editor_state
    }
}
