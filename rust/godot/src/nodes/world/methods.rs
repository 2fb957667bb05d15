//! The methods of both worlds. Each class compiles this file as a module of its own.

use dungeon_core::Result;
use dungeon_core::map::{CellReader, MapEdit};
use godot::classes::Engine;
use godot::prelude::*;

use super::{Backend, WorldClass};
use crate::backend::PaintBackend;
use crate::editor::inspector;
use crate::editor::world_preview::{self, EditedWorld, WorldPreview};
use crate::generator::settings::{Settings, random_seed};
use crate::level::Targets;
use crate::resources::map::DungeonMap;
use crate::resources::role::RoleList;
use crate::resources::surface::DungeonSurface;
use crate::util::cell_list::CellList;
use crate::util::convert::{self, ToEngine};
use crate::util::log::logged;
use crate::util::tree;
use crate::world::calls::{self, Edit};
use crate::world::state::{State, WorldNode, stream};
use crate::world::{Following, Properties, queries};

#[godot_api(secondary)]
impl WorldClass {
    /// Starts a new world, and forgets the changes to the old one. The first chunks are painted during
    /// this call, and their spawns follow at the end of the frame. Returns `false` on failure, and
    /// [method get_last_error] then gives the reason.
    ///
    /// A world reads its settings when it starts. Only [member follow], [member load_radius],
    /// [member frame_budget_ms] and the origin's properties take effect while it runs.
    #[func(gd_self)]
    fn generate(this: Gd<Self>) -> bool {
        calls::generate(&this)
    }

    /// Removes all chunks and their spawns, and forgets the changes.
    #[func(gd_self)]
    fn clear(this: Gd<Self>) {
        calls::clear(&this);
    }

    /// Returns the map of any chunk, with the player's edits. The chunk need not be loaded, and the
    /// world need not run or be in the tree. Returns `null` on failure.
    ///
    /// The cells of the map count from the chunk's top left corner: see [method chunk_to_cell].
    #[func(gd_self)]
    fn make_chunk_map(this: Gd<Self>, chunk: Vector2i) -> Option<Gd<DungeonMap>> {
        queries::chunk_map(&this, convert::cell(chunk))
    }

    /// Returns the chunks whose cells are painted, row by row.
    #[func(gd_self)]
    fn get_loaded_chunks(this: Gd<Self>) -> Array<Vector2i> {
        convert::cells(queries::with_cells(&this, |cells| cells.chunks()))
    }

    /// Returns `true` from [signal chunk_ready] until [signal chunk_unloaded].
    #[func(gd_self)]
    fn is_chunk_ready(this: Gd<Self>, chunk: Vector2i) -> bool {
        queries::is_ready(&this, convert::cell(chunk))
    }

    /// Returns the chunk that contains a cell of the world.
    #[func]
    fn cell_to_chunk(&self, cell: Vector2i) -> Vector2i {
        let grid = queries::grid(&self.to_gd(), convert::size(self.chunk_size));
        grid.chunk_of(convert::cell(cell)).to_engine()
    }

    /// Returns the top left cell of `chunk`. Add it to a cell of the chunk's map to get a cell of the world.
    #[func]
    fn chunk_to_cell(&self, chunk: Vector2i) -> Vector2i {
        let size = queries::grid(&self.to_gd(), convert::size(self.chunk_size)).0;
        Vector2i::new(chunk.x.saturating_mul(size.width), chunk.y.saturating_mul(size.height))
    }

    /// Returns `true` if `cell` is a floor cell of a loaded chunk.
    #[func(gd_self)]
    fn is_walkable(this: Gd<Self>, cell: Vector2i) -> bool {
        queries::with_cells(&this, |cells| cells.is_walkable(convert::cell(cell)))
    }

    /// Returns `true` if `cell` is rock, which can be dug, or is not loaded. Water and other surfaces
    /// are not rock.
    #[func(gd_self)]
    fn is_rock(this: Gd<Self>, cell: Vector2i) -> bool {
        !queries::with_cells(&this, |cells| !cells.is_rock(convert::cell(cell)))
    }

    /// Returns the kind of `cell`, as a `CELL_` constant of [DungeonMap]. A cell that is not loaded is solid.
    #[func(gd_self)]
    fn get_cell(this: Gd<Self>, cell: Vector2i) -> i64 {
        queries::with_cells(&this, |cells| cells.cell(convert::cell(cell)) as i64)
    }

    /// Returns the id of the surface on `cell`, such as `&"water"`. Empty if the cell has none, or is
    /// not loaded.
    #[func(gd_self)]
    fn get_surface(this: Gd<Self>, cell: Vector2i) -> StringName {
        let id = queries::with_cells(&this, |it| {
            it.surface(convert::cell(cell)).map(|it| it.id.clone())
        });
        StringName::from(&id.unwrap_or_default())
    }

    /// Returns a shortest path through the loaded chunks, or an empty array if there is none. It works
    /// like [method DungeonMap.find_path], with cells of the world.
    #[func(gd_self)]
    fn find_path(
        this: Gd<Self>,
        from: Vector2i,
        to: Vector2i,
        #[opt(default = CellList::default())] blocked: CellList,
    ) -> Array<Vector2i> {
        let blocked = logged(blocked.read("blocked").map_err(|error| error.within("find_path()")));
        let [from, to] = [from, to].map(convert::cell);
        let path = blocked
            .map(|blocked| queries::with_cells(&this, |it| it.find_path(from, to, &blocked)));
        convert::cells(path.unwrap_or_default())
    }

    /// Returns the loaded floor cells that a prop or decoration blocks, row by row. Pass them to
    /// [method find_path].
    #[func(gd_self)]
    fn get_obstacle_cells(this: Gd<Self>) -> Array<Vector2i> {
        convert::cells(queries::obstacle_cells(&this))
    }

    /// Turns the rock in `cells` into floor, also on the border of a chunk. The world remembers it.
    ///
    /// ```gdscript
    /// world.dig_map_cells([world.global_to_cell(player.global_position) + facing])
    /// ```
    ///
    /// Returns `false` and changes nothing if a cell is not loaded, or is in a piece's scene.
    /// [method get_last_error] then gives the reason.
    #[func(gd_self)]
    fn dig_map_cells(this: Gd<Self>, cells: CellList) -> bool {
        calls::edit(&this, "dig_map_cells", cells, Edit::Plain(MapEdit::Dig))
    }

    /// Turns `cells` into rock. It works like [method dig_map_cells], and also returns `false` for
    /// [member start] and for the place of a spawn that still has a node.
    #[func(gd_self)]
    fn fill_map_cells(this: Gd<Self>, cells: CellList) -> bool {
        calls::edit(&this, "fill_map_cells", cells, Edit::Plain(MapEdit::Fill))
    }

    /// Lays the surface `id`, such as `&"water"`, on `cells`. An empty `id` removes the surface. A
    /// surface that is not walkable has the limits of [method fill_map_cells].
    #[func(gd_self)]
    fn set_map_surface(this: Gd<Self>, cells: CellList, id: StringName) -> bool {
        calls::edit(&this, "set_map_surface", cells, Edit::Surface(id.to_string()))
    }

    /// Loads the chunks around `cell`, then moves [member follow] there and emits [signal teleported].
    /// If one cannot stand on `cell`, the nearest free cell of its chunk is used. Returns `false` if
    /// the world does not run, or if `cell` is outside the world.
    ///
    /// ```gdscript
    /// world.teleport(Vector2i(5000, -300))
    /// await world.teleported
    /// ```
    #[func(gd_self)]
    fn teleport(this: Gd<Self>, cell: Vector2i) -> bool {
        calls::teleport(&this, convert::cell(cell))
    }

    /// Returns the player's changes as JSON text: the edited cells, and the spawns whose nodes your game
    /// has freed or taken. Chunks without changes add nothing to it. Save [method get_world_seed] with it.
    #[func(gd_self)]
    fn save_changes(this: Gd<Self>) -> GString {
        GString::from(&queries::save_changes(&this).unwrap_or_default())
    }

    /// Starts the world again with the changes in `text`, which comes from [method save_changes]. Set the
    /// seed and the player's position first.
    ///
    /// Returns `false` if the text is damaged, or belongs to another seed, [member depth] or
    /// [member chunk_size]. The running world and its changes then stay as they are.
    #[func(gd_self)]
    fn load_changes(this: Gd<Self>, text: GString) -> bool {
        calls::load_changes(&this, &text)
    }

    /// Returns the seed of the running world, or of the next one. With a random seed or a seed text,
    /// this is the resulting number.
    #[func(gd_self)]
    fn get_world_seed(this: Gd<Self>) -> i64 {
        queries::seed(&this)
    }

    /// Sets [member seed] to a random number, clears [member seed_text] and returns the new seed.
    #[func]
    fn randomize_seed(&mut self) -> i64 {
        self.seed_text = GString::new();
        self.seed = random_seed();
        self.seed
    }

    /// Returns the reason why the last call failed. Returns an empty string after a success.
    #[func]
    fn get_last_error(&self) -> GString {
        self.state.last_error()
    }

    #[func(gd_self)]
    fn _tick_world(this: Gd<Self>) {
        calls::tick(&this);
    }

    #[func(gd_self)]
    fn _resume_world(this: Gd<Self>) {
        stream(&this).inspect(|stream| stream.resume());
    }

    #[func(gd_self)]
    fn _poll_world_preview(this: Gd<Self>) {
        world_preview::poll(&this);
    }

    #[func]
    fn _outdate_world(&mut self) {
        self.preview.last_hash = None;
    }

    #[func]
    fn _get_library(&self, theme: Variant, slot: GString) -> Option<Gd<Resource>> {
        let targets = Targets::<Backend>::new(self.to_gd().upcast(), vec![self.model().ok()?]);
        inspector::library_in(&targets, &theme, &slot.to_string())
    }
}

impl WorldClass {
    pub(super) fn enter(this: &Gd<Self>) {
        calls::enter_tree(this);
        if Engine::singleton().is_editor_hint() {
            world_preview::enter(this);
        }
    }

    /// A game starts its world after every `_ready` of the scene, so that all of them can connect.
    pub(super) fn start_soon(&self) {
        let this = self.to_gd();
        if !Engine::singleton().is_editor_hint() {
            tree::defer(move || {
                if this.is_instance_valid() {
                    let is_wanted = this.bind().generate_on_ready;
                    calls::start(&this, is_wanted);
                }
            });
        }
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

    fn model(&self) -> Result<Option<Gd<<Backend as PaintBackend>::Layer>>> {
        Ok(self
            .own_model()
            .get(Backend::TARGETS[0])?
            .or_else(|| self.base().get_parent()?.try_cast().ok()))
    }
}

impl WorldNode for WorldClass {
    type Backend = Backend;

    fn properties(&self) -> Result<Properties<Backend>> {
        let settings = Settings {
            seed: self.seed,
            seed_text: self.seed_text.clone(),
            use_random_seed: self.use_random_seed,
            generate_on_ready: self.generate_on_ready,
            layout: self.layout.clone(),
            modifiers: self.layout_modifiers.list(),
            population: self.population.clone(),
            roles: RoleList::new(&self.room_roles),
            surface_types: DungeonSurface::read_all(&self.surface_types),
            depth: self.depth,
            floors: self.floors.0.iter_shared().collect(),
            use_thread: self.use_thread,
        };
        Ok(Properties {
            settings,
            chunk_size: convert::size(self.chunk_size),
            opening_count: convert::span(self.opening_count),
            chunks_per_depth: self.chunks_per_depth,
            theme: self.theme.clone(),
            model: self.model()?,
            spawn_parent: self.spawn_parent.get("spawn_parent")?,
            agent_radius: self.build_navigation.then_some(self.agent_radius),
            is_preview: false,
        })
    }

    fn following(&self) -> Following {
        Following {
            follow: self.follow.read().map(Gd::upcast),
            load_radius: self.load_radius,
            origin_shift_distance: self.origin_shift_distance,
            frame_budget_ms: self.frame_budget_ms,
        }
    }

    fn state(&self) -> &State<Backend> {
        &self.state
    }

    fn scene_started(this: &Gd<Self>) {
        Self::add_camera(this);
    }
}

impl EditedWorld for WorldClass {
    fn preview(&mut self) -> &mut WorldPreview {
        &mut self.preview
    }
}
