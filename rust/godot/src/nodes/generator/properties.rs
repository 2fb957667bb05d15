//! The properties and signals of every generator.

/// Declares a generator node. The four lists of fields set the order in the inspector, and
/// `accessors_and_signals` is added to the class's primary block.
macro_rules! generator_class {
    (
        $(#[$($class_attribute:tt)*])*
        $class:ident: $base:ident, $virtuals:ident, $notification:ident, $backend:ident
        first_fields { $($first_fields:tt)* }
        main_fields { $($main_fields:tt)* }
        fields { $($fields:tt)* }
        late_fields { $($late_fields:tt)* }
        accessors_and_signals { $($accessors_and_signals:tt)* }
    ) => {
        use godot::classes::notify::$notification;
        use godot::register::info::PropertyInfo;
        use $crate::editor::state::EditorState;
        use $crate::generator::state::State;
        use $crate::nodes::generator::lifecycle;
        use $crate::resources::floor::DungeonFloor;
        use $crate::resources::layout::LayoutSlot;
        use $crate::resources::map::DungeonMap;
        use $crate::resources::modifier::ModifierSlots;
        use $crate::resources::population::DungeonPopulation;
        use $crate::resources::role::DungeonRole;
        use $crate::resources::surface::DungeonSurface;
        use $crate::util::property::Resources;

        /// The class that the files of shared methods are compiled for.
        type GeneratorNode = $class;

        $(#[$($class_attribute)*])*
        #[derive(GodotClass)]
        #[class(tool, init, base = $base)]
        pub struct $class {
            /// The New Seed button in the inspector. It sets [member seed] to a random number.
            #[export_tool_button(fn = Self::press_new_seed, name = "New Seed", icon = "RandomNumberGenerator")]
            new_seed_button: PhantomVar<Callable>,
            $($first_fields)*
            /// The number that all random choices start from. The same seed, [member depth] and
            /// settings always give the same dungeon.
            #[export]
            seed: i64,
            /// A seed as text, such as a word that the player types. If this text is not blank, it
            /// is used instead of [member seed]. Spaces around the text are ignored. A whole number,
            /// such as `"42"`, gives the same dungeon as that number in [member seed].
            #[export]
            seed_text: GString,
            /// If `true`, each new dungeon gets a random seed. Read [member DungeonMap.seed] to learn
            /// which seed was used.
            #[export]
            use_random_seed: bool,
            /// If `true`, the generator calls [method generate] when the game starts, after
            /// `_ready()` has run on every node of the scene. It does not if it has a baked level,
            /// or if your script has already asked for a map.
            #[export]
            #[init(val = true)]
            generate_on_ready: bool,
            /// What kind of dungeon to make, such as a [DungeonBspLayout] or a [DungeonCaveLayout].
            /// If empty, a [DungeonBspLayout] with its default settings is used.
            #[export]
            layout: LayoutSlot,
            /// The enemies, treasure and other spawns to place. If empty, the map has only a start,
            /// an exit and what [member room_roles] place. If those place nothing either, no node is
            /// spawned.
            #[export]
            population: Option<Gd<DungeonPopulation>>,
            $($main_fields)*
            /// The steps that reshape what [member layout] has made, in this order. They add lakes,
            /// vaults, round rooms, ruins, caves or a step of your own: see [DungeonSurfaceModifier],
            /// [DungeonVaultModifier], [DungeonRoomShapeModifier], [DungeonErosionModifier],
            /// [DungeonBlendModifier] and [DungeonScriptModifier]. Whatever they do, the player can
            /// reach every floor cell.
            #[export_group(name = "Modifiers")]
            #[export]
            layout_modifiers: ModifierSlots,
            /// Your own surfaces, beside the six built-in ones. A [DungeonSurface] with the id of a
            /// built-in surface replaces that surface.
            #[export]
            surface_types: Resources<DungeonSurface>,
            /// The purposes that rooms get, such as a boss room or a shop. See [DungeonRole]. Ready-made
            /// roles are in the Roles menu at the top of the Inspector.
            #[export_group(name = "Roles")]
            #[export]
            room_roles: Resources<DungeonRole>,
            $($fields)*
            /// The number of the level to make. Each depth gives a different dungeon from the same
            /// seed, so add 1 when the player reaches the exit. All storeys of a [DungeonStackLayout]
            /// have the same depth.
            #[export_group(name = "Run of Floors")]
            #[export(range = (1.0, 100.0, 1.0, or_greater, or_less))]
            #[init(val = 1)]
            depth: i64,
            /// Other layouts, modifiers, populations, roles and themes for ranges of [member depth]. At a depth
            /// that no [DungeonFloor] covers, the generator's own settings are used.
            #[export]
            floors: Resources<DungeonFloor>,
            /// If `true`, [method generate_async] makes the map on a thread. If `false`, if the
            /// platform has no threads, or with a script layout or modifier, the main thread makes the
            /// map, at most one stage in each frame. Painting is spread over several frames in both cases.
            /// If `true`, more threads also share the work on a large map, with [method generate] too.
            #[export_group(name = "Background")]
            #[export]
            #[init(val = true)]
            use_thread: bool,
            $($late_fields)*
            state: State<$backend>,
            editor_state: EditorState<$backend>,
            base: Base<$base>,
        }

        #[godot_api]
        impl $class {
            /// Emitted when a map was generated or applied, and all its cells are painted. A
            /// connected function may call any method of the generator.
            #[signal]
            fn generated(map: Gd<DungeonMap>);

            /// Emitted when a map could not be generated or applied. The previous level is
            /// unchanged.
            #[signal]
            fn generation_failed(message: GString);

            /// Emitted when [method dig_map_cells], [method fill_map_cells] or [method set_map_surface]
            /// has changed the map. `cells` are the cells that changed, row by row. [method get_map]
            /// already returns the new map, and [method get_edited_storey] the storey of the cells.
            #[signal]
            fn map_edited(cells: Array<Vector2i>);

            /// Emitted while [method generate_async] works. `ratio` goes from 0 to 1.
            #[signal]
            fn progress_changed(ratio: f64);

            $($accessors_and_signals)*
        }

        // A notification, unlike `_ready`, still arrives when a script extends the class.
        #[godot_api]
        impl $virtuals for $class {
            fn get_configuration_warnings(&self) -> PackedStringArray {
                self.editor_state.warnings.clone()
            }

            fn on_validate_property(&self, property: &mut PropertyInfo) {
                self.hide_unused(property);
            }

            fn on_notification(&mut self, what: $notification) {
                match what {
                    $notification::ENTER_TREE => self.unbound(lifecycle::enter_tree),
                    $notification::READY => lifecycle::ready(self.to_gd()),
                    _ => {}
                }
            }
        }
    };
}
pub(super) use generator_class;
