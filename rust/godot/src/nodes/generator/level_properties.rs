//! The properties and signals that the 2D and the 3D generator share.

/// As `generator_class!`, for a node that also shows its levels. `fields` are its targets.
macro_rules! level_generator_class {
    (
        $(#[$($class_attribute:tt)*])*
        $class:ident: $base:ident, $virtuals:ident, $notification:ident, $backend:ident
        agent_radius: $agent_radius:literal
        main_fields { $($main_fields:tt)* }
        fields { $($fields:tt)* }
    ) => {
        use $crate::resources::map::DungeonMapSpawn;

        $crate::nodes::generator::properties::generator_class! {
            $(#[$($class_attribute)*])*
            $class: $base, $virtuals, $notification, $backend
            first_fields {
                /// The Bake button in the inspector. It writes the level into the scene as ordinary
                /// cells and nodes. The game then starts with that level, and generates none.
                #[export_tool_button(fn = Self::press_bake, name = "Bake", icon = "Bake")]
                bake_button: PhantomVar<Callable>,
                /// The Clear button in the inspector. It removes the baked nodes, and erases every
                /// cell of the TileMapLayers or GridMaps that the generator paints, including cells
                /// that you painted by hand.
                #[export_tool_button(fn = Self::press_clear, name = "Clear", icon = "Clear")]
                clear_button: PhantomVar<Callable>,
                #[var(get = _get_baked_map, set = _set_baked_map, usage_flags = [STORAGE, INTERNAL])]
                _baked_map: PhantomVar<Option<Gd<DungeonMap>>>,
                #[var(get = _get_baked_nodes, set = _set_baked_nodes, usage_flags = [STORAGE, INTERNAL])]
                _baked_nodes: PhantomVar<Array<NodePath>>,
                #[var(get = _get_baked_look, set = _set_baked_look, usage_flags = [STORAGE, INTERNAL])]
                _baked_look: PhantomVar<i64>,
                #[var(get = _get_dungeon_nodes, set = _set_dungeon_nodes, usage_flags = [STORAGE, INTERNAL])]
                _dungeon_nodes: PhantomVar<Array<NodePath>>,
            }
            main_fields { $($main_fields)* }
            fields {
                $($fields)*
                /// The node that spawned scenes are added to. Use the player's parent if spawns must
                /// Y-sort with the player. If empty, spawns become children of the generator.
                ///
                /// In 2D, if this node is below a Y-sorted target or beside one in a Y-sorted parent,
                /// the generator turns on its Y-sort. Otherwise the tiles would cover the spawns.
                #[export]
                spawn_parent: NodeRef<Node>,
                /// If `true`, the generator makes one navigation region for the whole level. Leave it
                /// off if your tiles or items have navigation of their own.
                #[export_group(name = "Navigation")]
                #[export]
                #[var(set)]
                build_navigation: bool,
                /// The distance between the navigation mesh and the walls, in pixels (2D) or metres
                /// (3D). To pass a corridor that is 1 cell wide, it must be less than half a cell.
                #[export(range = (0.0, 64.0, 0.01, or_greater))]
                #[init(val = $agent_radius)]
                agent_radius: f64,
                /// The debug overlays that are drawn over the level, in the editor and in the game.
                /// Combine the `OVERLAY_` constants with `|`.
                #[export_group(name = "Inspect")]
                #[export]
                #[var(get, set, hint = FLAGS, hint_string = "Partitions,Areas,Doors,Main Path,Spots,Scores,Pieces,Roles,Names")]
                overlays: PhantomVar<i64>,
                /// Shows how the map was made, from the first step (0) to the finished level (1).
                /// Below 1, a picture of that step covers the level. This property is not saved, and
                /// it changes no cell.
                #[var(get, set, hint = RANGE, hint_string = "0,1,0.001", usage_flags = [EDITOR])]
                playback: PhantomVar<f64>,
                /// The storey to look at, on a level from a [DungeonStackLayout]. It goes back to 0 when
                /// the level is replaced, and is not saved in the scene. In the editor, pick it in the toolbar at the top of the Inspector.
                ///
                /// In 2D, only this storey is shown, or storey 0 at -1. The other storeys have no collision
                /// and no navigation, and their spawns do not process. In 3D, the storeys above this one are
                /// hidden with their spawns, and none at -1. They keep their collision and navigation.
                #[var(get, set, usage_flags = [NONE])]
                visible_storey: PhantomVar<i64>,
            }
            late_fields {
                /// How many milliseconds of each frame [method generate_async] may spend on removing
                /// the old level, painting and spawning. Godot's own update of the cells counts too.
                /// Each frame does at least one small batch, even at 0.
                #[export(range = (0.0, 50.0, 0.1, or_greater))]
                #[init(val = 4.0)]
                frame_budget_ms: f64,
            }
            accessors_and_signals {
                /// Emitted for each spawn, after its node has entered the tree and is ready.
                #[signal]
                fn spawned(node: Gd<Node>, spawn: Gd<DungeonMapSpawn>);

                /// Emitted a few frames after [signal generated], when all spawns are in the tree and
                /// the level's collision and navigation answer queries. This also works in a paused game.
                #[signal]
                fn level_ready(map: Gd<DungeonMap>);

                /// Sets [member build_navigation].
                #[func]
                fn set_build_navigation(&mut self, build: bool) {
                    self.build_navigation = build;
                    self.base_mut().notify_property_list_changed();
                }

                /// Returns [member overlays].
                #[func]
                fn get_overlays(&self) -> i64 {
                    self.state.debug_view.overlays
                }

                /// Sets [member overlays].
                #[func]
                fn set_overlays(&mut self, overlays: i64) {
                    self.state.debug_view.overlays = overlays;
                    self.redraw_if_shown();
                }

                /// Returns [member playback].
                #[func]
                fn get_playback(&self) -> f64 {
                    self.state.debug_view.playback.unwrap_or(1.0)
                }

                /// Sets [member playback].
                #[func]
                fn set_playback(&mut self, ratio: f64) {
                    self.state.debug_view.set_playback(ratio);
                    self.redraw_if_shown();
                }

                /// Returns [member visible_storey].
                #[func]
                fn get_visible_storey(&self) -> i64 {
                    self.state.visible_storey
                }

                /// Sets [member visible_storey].
                #[func]
                fn set_visible_storey(&mut self, storey: i64) {
                    if std::mem::replace(&mut self.state.visible_storey, storey) != storey {
                        self.redraw_if_shown();
                        self.unbound(|this| {
                            $crate::generator::frames::ask_for_tick(this);
                            $crate::generator::storeys::show_soon(this);
                        });
                    }
                }

                #[func]
                fn _get_baked_map(&self) -> Option<Gd<DungeonMap>> {
                    self.state.baked_map()
                }

                #[func]
                fn _set_baked_map(&mut self, map: Option<Gd<DungeonMap>>) {
                    self.unbound(|this| $crate::generator::calls::set_baked_map(this, map));
                }

                #[func]
                fn _get_baked_nodes(&self) -> Array<NodePath> {
                    self.state.baked_nodes.clone()
                }

                #[func]
                fn _set_baked_nodes(&mut self, paths: Array<NodePath>) {
                    self.state.baked_nodes = paths;
                }

                #[func]
                fn _get_baked_look(&self) -> i64 {
                    self.state.baked_look
                }

                #[func]
                fn _set_baked_look(&mut self, fingerprint: i64) {
                    self.state.baked_look = fingerprint;
                }

                #[func]
                fn _get_dungeon_nodes(&self) -> Array<NodePath> {
                    $crate::generator::copies::paths(&self.to_gd().upcast(), &self.state)
                }

                #[func]
                fn _set_dungeon_nodes(&mut self, paths: Array<NodePath>) {
                    let generator = self.to_gd().upcast();
                    self.state.copied_nodes = $crate::generator::copies::find(&generator, &paths);
                }
            }
        }
    };
}
pub(super) use level_generator_class;
