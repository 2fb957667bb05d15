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
        use $crate::map::DungeonMapSpawn;

        $crate::generator::interface::generator! {
            $(#[$($class_attribute)*])*
            $class: $base, $virtuals, $notification, $medium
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
                    let crowd = this.bind().state.level.as_ref()?.crowd.clone();
                    crowd.node(index.try_into().ok()?)
                }

                /// The region that [member build_navigation] made for this level, or null. It exists
                /// by [signal level_ready].
                #[func]
                fn get_navigation_region(&self) -> Option<Gd<$region>> {
                    self.state.level.as_ref()?.region()?.try_cast().ok()
                }

                $($methods)*
            }
        }

        impl $class {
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
