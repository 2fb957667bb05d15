//! The properties and methods that the 2D and the 3D fog share.

/// Declares a fog node. The class supplies `prepare_node()` and `wall_settings()`.
macro_rules! fog_class {
    (
        $(#[$($class_attribute:tt)*])*
        $class:ident: $base:ident, $virtuals:ident, $notification:ident, $backend:ident
        fields { $($(#[$($attribute:tt)*])* $field:ident: $type:ident = $default:expr,)* }
    ) => {
        use dungeon_core::Result;
        use godot::classes::node::ProcessMode;
        use godot::classes::notify::$notification;
        use godot::classes::{Engine, RenderingServer};
        use $crate::nodes::fog::darkness::Darkness;
        use $crate::nodes::fog::sight::Sight;
        use $crate::nodes::fog::view::{Settings, View};
        use $crate::nodes::follow;
        use $crate::nodes::source::{Current, Source};
        use $crate::nodes::storey_argument::StoreyArgument;
        use $crate::util::cell_array::cell_array;
        use $crate::util::log::logged;
        use $crate::util::property::{List, NodeRef};
        use $crate::util::{convert, tree};

        $(#[$($class_attribute)*])*
        #[derive(GodotClass)]
        #[class(tool, base = $base)]
        pub struct $class {
            /// The generator or the world that this fog covers.
            #[export]
            pub(super) generator: NodeRef<$base>,
            /// The node that sees, usually the player. If empty, call [method reveal] instead.
            #[export]
            pub(super) follow: NodeRef<$base>,
            /// How far the [member follow] node sees, in cells. The maximum is 64.
            #[export(range = (0.0, 64.0, 1.0))]
            radius: i64,
            /// More cells that block sight, such as closed doors. Rock and grass always do. You can
            /// change the array in place. With storeys, they are cells of the storey that is looked from.
            #[export_group(name = "Sight")]
            #[export]
            blocked_cells: List<Vector2i>,
            /// The kinds of spawn that stay shown on a revealed cell that is out of sight. Each kind
            /// has one bit, such as `1 << DungeonMap.SPAWN_EXIT`.
            #[export(flags = (Start, Exit, EasyEnemy, HardEnemy, SpecialEnemy, DoorEnemy, Treasure, Item, Gate, Lock, Key, Door, Prop))]
            remembered_spawns: i64,

            /// The colour that covers the cells that were never seen, and all around the map.
            #[export_group(name = "Look")]
            #[export]
            unseen_color: Color,
            /// The colour that covers the revealed cells that are out of sight.
            #[export]
            remembered_color: Color,
            /// How soft the edge of the fog is. At 0, each cell has a sharp edge.
            #[export(range = (0.0, 1.0, 0.01))]
            softness: f32,
            /// The time in which an unseen cell becomes fully lit. At 0, cells change at once.
            #[export(range = (0.0, 2.0, 0.01, or_greater))]
            fade_seconds: f64,
            $($(#[$($attribute)*])* $field: $type,)*

            sight: Sight,
            view: View,
            /// The last fault in the settings, so that it is logged once and not every frame.
            fault: Result<()>,
            base: Base<$base>,
        }

        #[godot_api]
        impl $virtuals for $class {
            fn init(base: Base<$base>) -> Self {
                let mut node = base.to_init_gd();
                // The fog also covers a level that is made in a paused game, and follows what the
                // game's own nodes did in the same frame.
                node.set_process_mode(ProcessMode::ALWAYS);
                node.set_process_priority(1000);
                Self::prepare_node(&mut node);
                Self {
                    generator: NodeRef::default(),
                    follow: NodeRef::default(),
                    radius: 8,
                    blocked_cells: List::default(),
                    remembered_spawns: 0,
                    unseen_color: Color::BLACK,
                    remembered_color: Color::from_rgba(0.02, 0.02, 0.06, 0.6),
                    softness: 0.8,
                    fade_seconds: 0.2,
                    $($field: $default,)*
                    sight: Sight::default(),
                    view: View::default(),
                    fault: Ok(()),
                    base,
                }
            }

            // Notifications still arrive when a script extends the class.
            fn on_notification(&mut self, what: $notification) {
                match what {
                    $notification::ENTER_TREE => self.set_running(true),
                    $notification::EXIT_TREE => self.set_running(false),
                    $notification::INTERNAL_PROCESS => {
                        let seconds = self.base().get_process_delta_time();
                        self.update(seconds);
                    }
                    _ => {}
                }
            }
        }

        #[godot_api]
        impl $class {
            /// Returns `true` if the [member follow] node sees `cell` now.
            #[func]
            fn is_in_sight(&mut self, cell: Vector2i, #[opt(default = 0)] storey: i64) -> bool {
                let fog = &self.looked().fog;
                let storey = StoreyArgument::read(fog.memory(), "is_in_sight", storey);
                storey.and_then(|it| it.cell(cell)).is_some_and(|cell| fog.is_in_sight(cell))
            }

            /// Returns every cell of that storey that the [member follow] node sees now.
            #[func]
            fn get_visible_cells(&mut self, #[opt(default = 0)] storey: i64) -> Array<Vector2i> {
                let fog = &self.looked().fog;
                let storey = StoreyArgument::read(fog.memory(), "get_visible_cells", storey);
                cell_array(&storey.map(|it| it.own_cells(fog.visible_cells())).unwrap_or_default())
            }

            /// Returns `true` if `cell` is in sight or remembered.
            #[func]
            fn is_revealed(&mut self, cell: Vector2i, #[opt(default = 0)] storey: i64) -> bool {
                let memory = self.looked().fog.memory();
                let storey = StoreyArgument::read(memory, "is_revealed", storey);
                storey.and_then(|it| it.cell(cell)).is_some_and(|cell| memory.is_revealed(cell))
            }

            /// Returns every revealed cell of that storey, row by row.
            #[func]
            fn get_revealed_cells(&mut self, #[opt(default = 0)] storey: i64) -> Array<Vector2i> {
                let memory = self.looked().fog.memory();
                let storey = StoreyArgument::read(memory, "get_revealed_cells", storey);
                convert::cells(storey.iter().flat_map(StoreyArgument::revealed_cells))
            }

            /// Reveals the cells that are seen from `cell`. If [member follow] is empty, they also
            /// become the cells in sight.
            #[func]
            fn reveal(&mut self, cell: Vector2i, #[opt(default = 0)] storey: i64) {
                let storey = StoreyArgument::read(self.current().fog.memory(), "reveal", storey);
                let Some(cell) = storey.and_then(|it| it.cell(cell)) else { return };
                self.sight.reveal_from(cell, self.settings().radius(), &self.blocked_cells.0);
                if self.follow.read().is_none() {
                    self.sight.move_eye(cell);
                }
            }

            /// Reveals the whole map, including what lies behind secret doors. In a world, it reveals
            /// the loaded chunks.
            #[func]
            fn reveal_all(&mut self) {
                self.current().fog.reveal_all();
            }

            /// Forgets every revealed cell that is out of sight.
            #[func]
            fn hide_all(&mut self) {
                self.current().fog.hide_all();
            }

            /// Returns the revealed cells as one line of text, to put in a save file. Load the text
            /// with [method restore_revealed].
            #[func]
            fn save_revealed(&mut self) -> GString {
                GString::from(&self.looked().fog.memory().to_text())
            }

            /// Replaces the revealed cells with the cells in `text`, which comes from
            /// [method save_revealed] of a fog or of a [DungeonMinimap]. Call this method after the
            /// generator has the saved map again.
            ///
            /// Returns `true` on success. Logs the reason and returns `false` if the text is damaged
            /// or belongs to another map.
            #[func]
            fn restore_revealed(&mut self, text: GString) -> bool {
                let restored = self.current().fog.restore(&text.to_string());
                // The player may not stand in the saved place yet.
                if restored.is_ok() && self.follow.read().is_some() {
                    self.sight.eye = None;
                }
                logged(restored.map_err(|error| error.within(Self::class_id()))).is_some()
            }

            /// Hides `node` whenever it is out of sight, until it is freed. Use it for a node that
            /// your game made, such as a summoned monster. The generator's spawns need no call.
            #[func]
            fn track_node(&mut self, node: Option<Gd<$base>>) {
                match node {
                    Some(node) => self.view.nodes.add(node.instance_id(), None),
                    None => godot_error!("track_node(): node is null. Pass the node to hide."),
                }
            }

            /// Returns `true` if the fog hid `node` in the last frame. The fog never changes a node's
            /// `visible`, which stays yours to set.
            #[func]
            fn is_node_hidden(&self, node: Option<Gd<Node>>) -> bool {
                node.is_some_and(|node| self.view.nodes.is_hidden(node.instance_id()))
            }

            /// A timer or a deferred call can replace the level after this node's turn in a frame.
            #[func]
            fn _cover_new_level(&mut self) {
                if self.source().ok().flatten().is_some_and(|source| !self.view.shows(&source)) {
                    self.update(0.0);
                }
            }
        }

        impl $class {
            fn source(&self) -> Result<Option<Source>> {
                self.generator.read().map(|node| Source::of(&node.upcast())).transpose()
            }

            /// The sight for the map that the generator has at this moment.
            pub(super) fn current(&mut self) -> &mut Sight {
                let current = self.source().ok().flatten().and_then(|source| source.current());
                self.sight.show(current.as_ref());
                &mut self.sight
            }

            /// As [`Self::current`], after a look from where the followed node is at this moment.
            fn looked(&mut self) -> &Sight {
                self.look(true);
                &self.sight
            }

            /// Until `level_ready`, the player may still stand where the last level left them. So
            /// a look that the game has not asked for waits until then, unless it is from the start.
            fn look(&mut self, is_asked_for: bool) {
                let source = self.source().ok().flatten();
                let current = source.as_ref().and_then(Source::current);
                self.sight.show(current.as_ref());
                let Some(generator) = self.generator.read().filter(|_| self.sight.has_terrain()) else {
                    return;
                };
                let map = self.sight.fog.memory().level().map(|it| &**it.original());
                let cell = self.follow.read().and_then(|follow| {
                    follow::cell_of(&follow.upcast(), &mut generator.upcast(), map).ok()?
                });
                let is_placed = |&cell: &dungeon_core::Cell| match (&source, &current) {
                    (_, Some(Current::Level(level))) => level.is_ready || cell == level.map.original().start(),
                    (Some(Source::World(it)), Some(Current::World(world))) => {
                        it.is_in_play(world.grid().chunk_of(cell))
                    }
                    _ => false,
                };
                if let Some(cell) = cell.filter(|cell| is_asked_for || is_placed(cell)) {
                    self.sight.move_eye(cell);
                }
                let radius = self.settings().radius();
                self.sight.look(radius, &self.blocked_cells.0);
            }

            fn settings(&self) -> Settings {
                let (wall_overhang, extra_wall_cells) = self.wall_settings();
                Settings {
                    radius: self.radius,
                    remembered_spawns: self.remembered_spawns,
                    unseen_color: self.unseen_color,
                    remembered_color: self.remembered_color,
                    softness: self.softness,
                    fade_seconds: self.fade_seconds,
                    wall_overhang,
                    extra_wall_cells,
                }
            }

            /// In the editor, a fog would hide the level that the user is working on.
            fn set_running(&mut self, is_running: bool) {
                if Engine::singleton().is_editor_hint() {
                    return;
                }
                self.base_mut().set_process_internal(is_running);
                let mut server = RenderingServer::singleton();
                let cover = self.base().callable("_cover_new_level");
                if is_running {
                    server.connect("frame_pre_draw", &cover);
                } else {
                    server.disconnect("frame_pre_draw", &cover);
                    self.view.nodes.show_all::<$backend>();
                }
            }

            fn update(&mut self, seconds: f64) {
                if self.view.darkness.as_ref().and_then(Darkness::node).is_none() {
                    let node = self.view.darkness.insert(Darkness::new::<$backend>()).node();
                    let parent = self.to_gd().upcast::<Node>();
                    let _callable_again = self.base_mut();
                    node.into_iter().for_each(|it| tree::add_internal_now(&parent, it, "Darkness"));
                }
                self.look(false);
                let settings = self.settings();
                let source = self.source().transpose().filter(|_| self.base().is_visible_in_tree());
                let shown = source.map(|source| {
                    self.view.update::<$backend>(&source?, &self.sight, &settings, seconds)
                });
                if shown != Some(Ok(())) {
                    self.view.clear::<$backend>();
                }
                let fault = settings.check().and(shown.unwrap_or(Ok(())));
                if std::mem::replace(&mut self.fault, fault.clone()) != fault {
                    logged(fault.map_err(|error| error.within(Self::class_id())));
                }
            }
        }
    };
}

pub(super) use fog_class;
