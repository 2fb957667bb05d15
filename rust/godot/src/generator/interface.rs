//! The members that the generators share. The macros only declare and forward.

/// Declares a generator node with the shared members, then its own `fields` and `methods`.
macro_rules! generator {
    (
        $(#[$($class_attribute:tt)*])*
        $class:ident: $base:ident, $virtuals:ident, $notification:ident, $medium:ident
        first_fields { $($first_fields:tt)* }
        fields { $($fields:tt)* }
        late_fields { $($late_fields:tt)* }
        methods { $($methods:tt)* }
    ) => {
        use godot::classes::notify::$notification;
        use godot::classes::{GridMap, TileMapLayer};
        use $crate::generator::settings::{Settings, random_seed};
        use $crate::generator::{Generator, Host, Scenery, State, background, driver, search};
        use $crate::layouts::LayoutSlot;
        use $crate::map::DungeonMap;
        use $crate::paint::{Meshes, Tiles};
        use $crate::population::{DungeonFloor, DungeonPopulation};
        use $crate::property::Resources;
        use $crate::query::DungeonQuery;
        use $crate::theme::{DungeonTheme2D, DungeonTheme3D};

        $(#[$($class_attribute)*])*
        #[derive(GodotClass)]
        #[class(tool, init, base = $base)]
        pub struct $class {
            /// The inspector's button that picks another [member seed].
            #[export_tool_button(fn = Self::press_new_seed, name = "New Seed", icon = "RandomNumberGenerator")]
            new_seed_button: PhantomVar<Callable>,
            $($first_fields)*
            /// What kind of dungeon to make, such as a [DungeonBspLayout] or a [DungeonCaveLayout].
            /// Null means a default [DungeonBspLayout].
            #[export]
            layout: LayoutSlot,
            /// What to put on the floor. Null places only the start and the exit, and spawns nothing.
            #[export]
            population: Option<Gd<DungeonPopulation>>,
            /// The same seed, depth and settings always give the same dungeon.
            #[export]
            seed: i64,
            /// When not blank, used in place of [member seed]. Outer spaces are ignored, and a whole
            /// number means that number.
            #[export]
            seed_text: GString,
            /// Whether each generation picks a new seed. [member DungeonMap.seed] tells which.
            #[export]
            use_random_seed: bool,
            /// Which floor of a run to make. Each depth gives another dungeon from the same seed.
            #[export(range = (1.0, 100.0, 1.0, or_greater, or_less))]
            #[init(val = 1)]
            depth: i64,
            /// Layouts, populations and themes for ranges of [member depth]. Where none is set, the
            /// generator's own is used.
            #[export]
            floors: Resources<DungeonFloor>,
            /// Whether to generate when the game starts, after the whole scene's `_ready` calls.
            /// It is skipped if the node has a map or a request by then.
            #[export]
            #[init(val = true)]
            generate_on_ready: bool,
            $($fields)*
            /// Whether [method generate_async] works on a thread. Without one, as on a platform that
            /// has none, the map is made in the next frame and then painted over several.
            #[export_group(name = "Background")]
            #[export]
            #[init(val = true)]
            use_thread: bool,
            $($late_fields)*
            state: State<$medium>,
            base: Base<$base>,
        }

        #[godot_api]
        impl $class {
            /// A map was made or applied, and its cells are painted. A handler may call back into
            /// the generator.
            #[signal]
            fn generated(map: Gd<DungeonMap>);

            /// A request failed, and the previous level is as it was.
            #[signal]
            fn generation_failed(message: GString);

            /// How far [method generate_async] is, from 0 to 1.
            #[signal]
            fn progress_changed(ratio: f64);

            /// Makes a map and shows it. Returns null on failure; see [method get_last_error].
            #[func(gd_self)]
            fn generate(this: Gd<Self>) -> Option<Gd<DungeonMap>> {
                driver::generate(&this)
            }

            /// As [method generate], without stalling the game. The signal that it returns is always
            /// emitted, once and after this call: with the map, or with null on failure or
            /// cancellation. A newer request replaces this one.
            ///
            /// ```gdscript
            /// var map: DungeonMap = await generator.generate_async()
            /// ```
            #[func(gd_self)]
            fn generate_async(this: Gd<Self>) -> Signal {
                background::generate_async(&this)
            }

            /// Drops the request of [method generate_async] and keeps the old level. Once painting
            /// has started it is too late, and the new level is finished.
            #[func]
            fn cancel(&mut self) {
                self.state.pending = None;
            }

            /// Whether a request of [method generate_async] is still being made or painted.
            #[func]
            fn is_generating(&self) -> bool {
                self.state.is_generating()
            }

            /// Shows a saved or received map and emits [signal generated]. It leaves out the spawns
            /// whose indexes are in `skipped_spawns`, such as the dead and the collected. Ids are
            /// looked up in the settings for the map's own depth. Returns false on failure.
            #[func(gd_self)]
            fn apply(
                this: Gd<Self>,
                map: Option<Gd<DungeonMap>>,
                #[opt(default = &PackedInt64Array::new())] skipped_spawns: PackedInt64Array,
            ) -> bool {
                driver::apply(&this, map, skipped_spawns.as_slice())
            }

            /// Cancels any request, forgets the map and removes what was made from it.
            #[func(gd_self)]
            fn clear(this: Gd<Self>) {
                driver::clear(&this);
            }

            /// The current map, or null if there is none.
            #[func]
            fn get_map(&self) -> Option<Gd<DungeonMap>> {
                self.state.current_map()
            }

            /// Why the last request failed. Empty after a success.
            #[func]
            fn get_last_error(&self) -> GString {
                self.state.last_error.clone()
            }

            /// Sets [member seed] at random, clears [member seed_text] and returns the seed. Call
            /// it once for a run of floors.
            #[func]
            fn randomize_seed(&mut self) -> i64 {
                (self.seed, self.seed_text) = (random_seed(), GString::new());
                self.seed
            }

            /// The lowest `count` seeds whose maps match `query` at this [member depth], among
            /// `max_tries` seeds from [member seed] or [member seed_text] upward. Fewer may be
            /// found. On failure it is empty; see [method get_last_error].
            ///
            /// It changes neither the level nor the seed, and returns when it is done. It uses every
            /// core unless [member use_thread] is off, and finds the same seeds either way.
            #[func(gd_self)]
            fn find_seeds(
                this: Gd<Self>,
                query: Option<Gd<DungeonQuery>>,
                count: i64,
                max_tries: i64,
            ) -> PackedInt64Array {
                search::find_seeds(&this, query, count, max_tries)
            }

            /// Replaces the cells of any `layer` with the current map. `theme` may be null.
            #[func(gd_self)]
            fn fill_tile_map_layer(
                this: Gd<Self>,
                layer: Option<Gd<TileMapLayer>>,
                theme: Option<Gd<DungeonTheme2D>>,
            ) -> bool {
                driver::fill::<Tiles>(&this, layer, theme)
            }

            /// Replaces the cells of any `grid` with the current map. `theme` may be null.
            #[func(gd_self)]
            fn fill_grid_map(
                this: Gd<Self>,
                grid: Option<Gd<GridMap>>,
                theme: Option<Gd<DungeonTheme3D>>,
            ) -> bool {
                driver::fill::<Meshes>(&this, grid, theme)
            }

            #[func(gd_self)]
            fn _tick_dungeon(this: Gd<Self>) {
                background::tick(&this);
            }

            #[func(gd_self)]
            fn _resume_dungeon(this: Gd<Self>) {
                background::resume_if_time(&this);
            }

            #[func]
            fn _outdate_dungeon(&mut self) {
                self.state.preview.outdate();
            }

            $($methods)*
        }

        impl $class {
            fn press_new_seed(&mut self) {
                self.unbound(|this| $crate::generator::editing::new_seed(this.clone().upcast()));
            }

            /// Runs something that calls back into the node.
            fn unbound(&mut self, work: impl FnOnce(&Gd<Self>)) {
                let this = self.to_gd();
                let _callable_again = self.base_mut();
                work(&this);
            }
        }

        // A notification, unlike `_ready`, still arrives when a script extends the class.
        #[godot_api]
        impl $virtuals for $class {
            fn get_configuration_warnings(&self) -> PackedStringArray {
                self.state.preview.warnings.clone()
            }

            fn on_notification(&mut self, what: $notification) {
                if what == $notification::ENTER_TREE {
                    self.unbound(driver::enter);
                }
                if what == $notification::READY {
                    let this = self.to_gd();
                    $crate::nodes::defer(move || {
                        if this.is_instance_valid() {
                            driver::start(&this);
                        }
                    });
                }
            }
        }

        impl Generator for $class {
            type Medium = $medium;

            fn settings(&self) -> Settings {
                Settings {
                    layout: self.layout.clone(),
                    population: self.population.clone(),
                    floors: self.floors.0.iter_shared().collect(),
                    use_thread: self.use_thread,
                    seed: self.seed,
                    seed_text: self.seed_text.clone(),
                    use_random_seed: self.use_random_seed,
                    depth: self.depth,
                    generate_on_ready: self.generate_on_ready,
                }
            }

            fn state(&mut self) -> &mut State<$medium> {
                &mut self.state
            }
        }
    };
}
pub(super) use generator;
