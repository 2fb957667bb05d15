//! The properties and signals that the 2D and the 3D world share.

/// Declares a world node. `fields` are those that only this class has, and come after the roles.
macro_rules! world_class {
    (
        $(#[$($class_attribute:tt)*])*
        $class:ident: $base:ident, $virtuals:ident, $notification:ident, $backend:ident, $vector:ident
        agent_radius: $agent_radius:literal
        fields { $($fields:tt)* }
    ) => {
        use dungeon_core::generate::world::WorldSettings;
        use godot::classes::notify::$notification;
        use godot::register::info::PropertyInfo;
        use $crate::editor::world_preview::WorldPreview;
        use $crate::resources::floor::DungeonFloor;
        use $crate::resources::layout::LayoutSlot;
        use $crate::resources::map::DungeonMapSpawn;
        use $crate::resources::modifier::ModifierSlots;
        use $crate::resources::population::DungeonPopulation;
        use $crate::resources::role::DungeonRole;
        use $crate::resources::surface::DungeonSurface;
        use $crate::util::property::{Resources, hide_if};
        use $crate::world::state::State;

        /// The class that the file of shared methods is compiled for.
        type WorldClass = $class;
        type Backend = $backend;

        $(#[$($class_attribute)*])*
        #[derive(GodotClass)]
        #[class(tool, init, base = $base)]
        pub struct $class {
            /// The New Seed button in the inspector. It sets [member seed] to a random number.
            #[export_tool_button(fn = Self::press_new_seed, name = "New Seed", icon = "RandomNumberGenerator")]
            new_seed_button: PhantomVar<Callable>,
            /// The node around which chunks are loaded, usually the player. If empty, the world follows
            /// the active camera. Without a camera, it loads the chunks around its own position.
            #[export]
            follow: NodeRef<$base>,
            /// The number that all random choices start from. The same seed and settings always give
            /// the same world, in whatever order its chunks are visited.
            #[export]
            seed: i64,
            /// A seed as text, such as a word that the player types. If it is not blank, it is used
            /// instead of [member seed].
            #[export]
            seed_text: GString,
            /// If `true`, each new world gets a random seed. [method get_world_seed] returns it.
            #[export]
            use_random_seed: bool,
            /// If `true`, the world calls [method generate] when the game starts, after every `_ready()`.
            /// It does not if your script has already started or cleared the world.
            #[export]
            #[init(val = true)]
            generate_on_ready: bool,
            /// What kind of chunks to make, such as a [DungeonCaveLayout]. [member chunk_size] replaces
            /// the layout's size. So a layout with a size of its own, such as a [DungeonDrawnLayout], is
            /// an error. If empty, a [DungeonBspLayout] is used.
            #[export]
            layout: LayoutSlot,
            /// The enemies, treasure and other spawns of each chunk. Its counts are for one chunk. A
            /// lock and its key are in the same chunk, and no lock bars the way across a chunk.
            #[export]
            population: Option<Gd<DungeonPopulation>>,
            $($fields)*
            /// The node that spawned scenes are added to. If empty, an internal child of the world is used.
            #[export]
            spawn_parent: NodeRef<Node>,
            /// The steps that reshape each chunk, in this order. They never close the way across it.
            #[export_group(name = "Modifiers")]
            #[export]
            layout_modifiers: ModifierSlots,
            /// Your own surfaces, beside the six built-in ones.
            #[export]
            surface_types: Resources<DungeonSurface>,
            /// The purposes that the rooms of each chunk get. A role that needs an exit is an error,
            /// and a role at the start is used only in chunk (0, 0).
            #[export_group(name = "Roles")]
            #[export]
            room_roles: Resources<DungeonRole>,
            /// The width and height of a chunk in cells, each from 16 to 256.
            #[export_group(name = "Chunks")]
            #[export]
            #[init(val = WorldSettings::default().chunk_size.to_engine())]
            chunk_size: Vector2i,
            /// How many chunks are loaded on each side of the player's chunk. 1 loads 3 by 3 chunks, and
            /// 2 loads 5 by 5. Raise it if the player can see the edge of the loaded world.
            #[export(range = (1.0, 16.0, 1.0))]
            #[init(val = 1)]
            load_radius: i64,
            /// The least (x) and the most (y) number of passages across each border between two chunks.
            /// With (0, 0), each layout uses the number that hides its borders best. Caves are also
            /// open wherever their floor crosses a border.
            #[export]
            opening_count: Vector2i,
            /// The depth of chunk (0, 0). Each depth gives a different world from the same seed.
            #[export_group(name = "Biomes")]
            #[export(range = (1.0, 100.0, 1.0, or_greater, or_less))]
            #[init(val = 1)]
            depth: i64,
            /// The depth grows by 1 after this many chunks, in square rings around chunk (0, 0). With 0,
            /// all chunks have the same depth.
            #[export(range = (0.0, 32.0, 1.0, or_greater))]
            #[init(val = WorldSettings::default().chunks_per_depth.into())]
            chunks_per_depth: i64,
            /// Other layouts, modifiers, populations, roles and themes for ranges of depths. Each
            /// [DungeonFloor] becomes a ring of the world. See [member chunks_per_depth].
            #[export]
            floors: Resources<DungeonFloor>,
            /// If `true`, each chunk gets a navigation region, and agents find paths across the loaded
            /// chunks. Leave it off if your tiles or items have navigation of their own.
            #[export_group(name = "Navigation")]
            #[export]
            #[var(set)]
            build_navigation: bool,
            /// The distance that agents keep from walls, in pixels (2D) or metres (3D). Keep it below
            /// half a cell if the world has corridors that are 1 cell wide.
            #[export(range = (0.0, 64.0, 0.01, or_greater))]
            #[init(val = $agent_radius)]
            agent_radius: f64,
            /// The chunk that begins at this node's position. The editor previews the chunks around it.
            ///
            /// Setting it in a running world moves the chunks, the spawned nodes and [member follow], and
            /// emits [signal origin_shifted]. Every cell keeps its number.
            #[export_group(name = "Origin")]
            #[export]
            #[var(get, set)]
            origin_chunk: PhantomVar<Vector2i>,
            /// When [member follow] is this many chunks from [member origin_chunk], its chunk becomes the
            /// origin. This keeps positions precise however far the player goes. With 0, the origin is
            /// never shifted by itself.
            #[export(range = (0.0, 64.0, 1.0, or_greater))]
            origin_shift_distance: i64,
            /// If `true`, chunks are made on a thread. Without threads, or with a script among the
            /// settings, each map is made on the main thread, at most one stage in each frame. Painting is
            /// spread over frames in both cases.
            #[export_group(name = "Background")]
            #[export]
            #[init(val = true)]
            use_thread: bool,
            /// How many milliseconds of each frame the world may spend on painting, spawning and removing
            /// chunks. Each frame does at least one small step, even at 0.
            #[export(range = (0.0, 50.0, 0.1, or_greater))]
            #[init(val = 4.0)]
            frame_budget_ms: f64,
            /// The cell where the player starts, in chunk (0, 0). You can read it before the world runs.
            #[var(get, no_set)]
            start: PhantomVar<Vector2i>,
            state: State<$backend>,
            preview: WorldPreview,
            base: Base<$base>,
        }

        #[godot_api]
        impl $class {
            /// Emitted when [method generate] or [method load_changes] has painted the first chunks.
            #[signal]
            fn generated();

            /// Emitted when a world could not be started, which leaves the previous one unchanged. Also
            /// emitted for a chunk that could not be painted.
            #[signal]
            fn generation_failed(message: GString);

            /// Emitted when all nodes of a chunk are in the tree, and its collision and navigation answer
            /// queries. This also works in a paused game.
            #[signal]
            fn chunk_ready(chunk: Vector2i);

            /// Emitted when a chunk that was ready is removed. Its nodes still exist in this frame.
            #[signal]
            fn chunk_unloaded(chunk: Vector2i);

            /// Emitted for each spawn, after its node has entered the tree and is ready. The cell of
            /// `spawn` is on the map of `chunk`. Add [method chunk_to_cell] to get the cell of the world.
            #[signal]
            fn spawned(node: Gd<Node>, spawn: Gd<DungeonMapSpawn>, chunk: Vector2i);

            /// Emitted when digging, filling or a surface has changed `cells` of the world.
            #[signal]
            fn map_edited(cells: Array<Vector2i>);

            /// Emitted when [method teleport] has loaded the new place, and [member follow] stands on `cell`.
            #[signal]
            fn teleported(cell: Vector2i);

            /// Emitted when a new [member origin_chunk] has moved the world by `offset`. Add `offset` to
            /// your other nodes, and to the global positions that you have stored.
            #[signal]
            fn origin_shifted(offset: $vector);

            /// Sets [member build_navigation].
            #[func]
            fn set_build_navigation(&mut self, build: bool) {
                self.build_navigation = build;
                self.base_mut().notify_property_list_changed();
            }

            /// Returns [member origin_chunk].
            #[func]
            fn get_origin_chunk(&self) -> Vector2i {
                self.state.origin().to_engine()
            }

            /// Sets [member origin_chunk].
            #[func]
            fn set_origin_chunk(&mut self, chunk: Vector2i) {
                self.unbound(|this| $crate::world::calls::set_origin(this, convert::cell(chunk)));
            }

            /// Returns [member start].
            #[func]
            fn get_start(&self) -> Vector2i {
                $crate::world::queries::start(&self.to_gd()).unwrap_or_default().to_engine()
            }
        }

        #[godot_api]
        impl $virtuals for $class {
            fn get_configuration_warnings(&self) -> PackedStringArray {
                self.preview.warnings.clone()
            }

            fn on_validate_property(&self, property: &mut PropertyInfo) {
                hide_if(!self.build_navigation, property, &["agent_radius"]);
            }

            fn on_notification(&mut self, what: $notification) {
                match what {
                    $notification::ENTER_TREE => self.unbound(Self::enter),
                    $notification::READY => self.start_soon(),
                    $notification::PREDELETE => self.state.release(),
                    _ => {}
                }
            }
        }
    };
}

pub(super) use world_class;
