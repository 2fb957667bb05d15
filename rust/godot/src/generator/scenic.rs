//! The members that the 2D and the 3D generator share.

/// As `generator!`, for a node that also shows its levels. `fields` must end with its targets.
macro_rules! scenic_generator {
    (
        $(#[$($class_attribute:tt)*])*
        $class:ident: $base:ident, $virtuals:ident, $notification:ident, $medium:ident
        region: $region:ident, agent_radius: $agent_radius:literal
        fields { $($fields:tt)* }
        methods { $($methods:tt)* }
    ) => {
        use dungeon_core::sketch::Overlays;
        use godot::classes::Tween;
        use $crate::generator::editing::{bake, baked};
        use $crate::generator::insight;
        use $crate::map::DungeonMapSpawn;

        $crate::generator::interface::generator! {
            $(#[$($class_attribute)*])*
            $class: $base, $virtuals, $notification, $medium
            first_fields {
                /// The inspector's button that writes the level into the scene as ordinary cells and
                /// nodes. The game then keeps them instead of generating when it starts.
                #[export_tool_button(fn = Self::press_bake, name = "Bake", icon = "Bake")]
                bake_button: PhantomVar<Callable>,
                /// The inspector's button that empties the targets and removes what was baked.
                #[export_tool_button(fn = Self::press_clear, name = "Clear", icon = "Clear")]
                clear_button: PhantomVar<Callable>,
                #[var(get = _get_baked_map, set = _set_baked_map, usage_flags = [STORAGE, INTERNAL])]
                _baked_map: PhantomVar<Option<Gd<DungeonMap>>>,
                #[var(get = _get_baked_nodes, set = _set_baked_nodes, usage_flags = [STORAGE, INTERNAL])]
                _baked_nodes: PhantomVar<Array<NodePath>>,
            }
            fields {
                $($fields)*
                /// Receives the spawned scenes, so that they can Y-sort with the player. Null means
                /// the generator.
                #[export]
                spawn_parent: NodeRef<Node>,
                /// Whether to make one navigation region for the whole level.
                #[export_group(name = "Navigation")]
                #[export]
                build_navigation: bool,
                /// How far the navigation mesh keeps from walls, in pixels or metres. It takes less
                /// than half a cell to pass a corridor one cell wide.
                #[export(range = (0.0, 64.0, 0.01, or_greater))]
                #[init(val = $agent_radius)]
                agent_radius: f64,
                /// What to draw over the level, in the editor and in a game: a sum of the `OVERLAY_`
                /// constants.
                #[export_group(name = "Inspect")]
                #[export]
                #[var(get, set, hint = FLAGS, hint_string = "Partitions,Areas,Doors,Main Path,Spots,Scores,Pieces")]
                overlays: PhantomVar<i64>,
                /// Below 1, a plan of the dungeon at that point of its making covers the level. It is
                /// not saved, and changes no cell.
                #[var(get, set, hint = RANGE, hint_string = "0,1,0.001", usage_flags = [EDITOR])]
                playback: PhantomVar<f64>,
            }
            late_fields {
                /// The milliseconds of each frame that [method generate_async] may spend on clearing,
                /// painting and spawning, the engine's own update included. A frame always does at
                /// least one small batch.
                #[export(range = (0.0, 50.0, 0.1, or_greater))]
                #[init(val = 4.0)]
                frame_budget_ms: f64,
            }
            methods {
                /// The rectangles of a [DungeonBspLayout], with a colour for each depth.
                #[constant]
                const OVERLAY_PARTITIONS: i64 = Overlays::PARTITIONS.0 as i64;
                /// A tint for each room, corridor and dead end.
                #[constant]
                const OVERLAY_AREAS: i64 = Overlays::AREAS.0 as i64;
                /// Each door, pointing away from the start.
                #[constant]
                const OVERLAY_DOORS: i64 = Overlays::DOORS.0 as i64;
                /// The shortest way from the start to the exit.
                #[constant]
                const OVERLAY_MAIN_PATH: i64 = Overlays::MAIN_PATH.0 as i64;
                /// A frame on each spot that a drawing or a piece marks, and a dot on each spawn.
                #[constant]
                const OVERLAY_SPOTS: i64 = Overlays::SPOTS.0 as i64;
                /// A heat map of the scores, from dark blue to yellow. It hides the areas.
                #[constant]
                const OVERLAY_SCORES: i64 = Overlays::SCORES.0 as i64;
                /// The pieces of a [DungeonConnectorLayout], with open connectors in green and closed
                /// ones in red.
                #[constant]
                const OVERLAY_PIECES: i64 = Overlays::PIECES.0 as i64;

                /// A spawn's node has entered the tree and is ready.
                #[signal]
                fn spawned(node: Gd<Node>, spawn: Gd<DungeonMapSpawn>);

                /// The spawns are in the tree, and the level's collision and navigation answer
                /// queries. It follows [signal generated] by a few frames.
                #[signal]
                fn level_ready(map: Gd<DungeonMap>);

                /// The node of the spawn with that index, even before it enters the tree. Null if it
                /// has none, was skipped or has been freed.
                #[func(gd_self)]
                fn get_spawn_node(this: Gd<Self>, index: i64) -> Option<Gd<Node>> {
                    let crowd = this.bind().state.level.as_ref().map(|level| level.crowd.clone());
                    let node = crowd.and_then(|crowd| crowd.node(index.try_into().ok()?));
                    node.or_else(|| baked::spawn_node(&this, index))
                }

                /// The indexes of the spawns whose nodes were freed or skipped. Save them with the map, and
                /// pass them to [method apply] to bring the level back without them.
                #[func(gd_self)]
                fn get_gone_spawns(this: Gd<Self>) -> PackedInt64Array {
                    let crowd = this.bind().state.level.as_ref().map(|level| level.crowd.clone());
                    let made = || crowd.iter().flat_map(|crowd| crowd.gone()).map(|index| index as i64).collect();
                    baked::gone_spawns(&this).unwrap_or_else(made)
                }

                /// The region that [member build_navigation] made for this level, or null. It exists
                /// by [signal level_ready].
                #[func]
                fn get_navigation_region(&self) -> Option<Gd<$region>> {
                    self.state.level.as_ref()?.region()?.try_cast().ok()
                }

                /// A name for each step that made the current map, such as "Split" or "Smoothing". Steps
                /// are recorded when they are first asked for, for maps of up to 1024 by 1024 cells.
                #[func(gd_self)]
                fn get_steps(this: Gd<Self>) -> PackedStringArray {
                    insight::labels(&this)
                }

                /// The index of the step that [member playback] is at, or -1 at its end.
                #[func(gd_self)]
                fn get_current_step(this: Gd<Self>) -> i64 {
                    insight::current_step(&this).map_or(-1, |step| step as i64)
                }

                /// Stops [member playback] at that one of [method get_steps]. -1 shows the level again.
                #[func(gd_self)]
                fn show_step(this: Gd<Self>, index: i64) {
                    insight::show_step(&this, index);
                }

                /// Replays how the current map was made, in that many seconds.
                ///
                /// ```gdscript
                /// await generator.play_steps(3.0).finished
                /// ```
                #[func(gd_self)]
                fn play_steps(this: Gd<Self>, #[opt(default = 5.0)] seconds: f64) -> Option<Gd<Tween>> {
                    insight::play(&this, seconds)
                }

                /// Returns [member overlays].
                #[func]
                fn get_overlays(&self) -> i64 {
                    self.state.insight.overlays
                }

                /// Sets [member overlays].
                #[func]
                fn set_overlays(&mut self, overlays: i64) {
                    self.state.insight.overlays = overlays;
                    self.redraw_if_shown();
                }

                /// Returns [member playback].
                #[func]
                fn get_playback(&self) -> f64 {
                    self.state.insight.playback.unwrap_or(1.0)
                }

                /// Sets [member playback].
                #[func]
                fn set_playback(&mut self, ratio: f64) {
                    self.state.insight.set_playback(ratio);
                    self.redraw_if_shown();
                }

                #[func(gd_self)]
                fn _redraw_dungeon(this: Gd<Self>) {
                    insight::redraw(&this);
                }

                #[func]
                fn _get_baked_map(&self) -> Option<Gd<DungeonMap>> {
                    self.state.baked.map.clone()
                }

                #[func]
                fn _set_baked_map(&mut self, map: Option<Gd<DungeonMap>>) {
                    self.state.baked.map = map;
                }

                #[func]
                fn _get_baked_nodes(&self) -> Array<NodePath> {
                    self.state.baked.nodes.clone()
                }

                #[func]
                fn _set_baked_nodes(&mut self, paths: Array<NodePath>) {
                    self.state.baked.nodes = paths;
                }

                $($methods)*
            }
        }

        impl $class {
            fn press_bake(&mut self) {
                self.unbound(bake::bake);
            }

            fn press_clear(&mut self) {
                self.unbound(bake::clear);
            }

            /// A scene may be loading on another thread, and then there is no map yet.
            fn redraw_if_shown(&mut self) {
                if self.state.map.is_some() || self.base().is_inside_tree() {
                    self.unbound(insight::redraw_soon);
                }
            }

            fn scenery_with(
                &self,
                given: [Option<Gd<<$medium as $crate::paint::Medium>::Layer>>; 3],
            ) -> Result<Option<Scenery<$medium>>> {
                Ok(Some(Scenery {
                    targets: $crate::paint::Targets::new(self.to_gd().upcast(), given),
                    theme: self.theme.clone(),
                    spawn_parent: self.spawn_parent.get("spawn_parent")?,
                    agent_radius: self.build_navigation.then_some(self.agent_radius),
                }))
            }
        }
    };
}
pub(super) use scenic_generator;
