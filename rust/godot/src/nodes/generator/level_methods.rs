//! The methods that the 2D and the 3D generator share. Each class compiles this file as a module of
//! its own.

use dungeon_core::Result;
use dungeon_core::debug::overlay::Overlays;
use godot::classes::Tween;
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use super::GeneratorNode;
use crate::backend::PaintBackend;
use crate::editor::{bake, inspector};
use crate::generator::state::GeneratorKind;
use crate::generator::{calls, debug_view, storeys};
use crate::level::{DebugView, OutputSettings, Targets};
use crate::util::property::hide_if;

type Backend = <GeneratorNode as GeneratorKind>::Backend;

#[godot_api(secondary)]
impl GeneratorNode {
    /// Shows the rectangles that a [DungeonBspLayout] split the map into. Each level of splitting
    /// has its own colour.
    #[constant]
    const OVERLAY_PARTITIONS: i64 = Overlays::PARTITIONS.0 as i64;
    /// Gives each room, corridor and dead end a colour.
    #[constant]
    const OVERLAY_AREAS: i64 = Overlays::AREAS.0 as i64;
    /// Marks each door, and the direction that leads away from the start.
    #[constant]
    const OVERLAY_DOORS: i64 = Overlays::DOORS.0 as i64;
    /// Shows the shortest path from the start to the exit.
    #[constant]
    const OVERLAY_MAIN_PATH: i64 = Overlays::MAIN_PATH.0 as i64;
    /// Draws a frame on each cell that a drawing or a piece marks for a spawn, and a dot on each
    /// spawn. A dash in a frame means that the cell stayed empty, because its kind of spawn was
    /// placed elsewhere.
    #[constant]
    const OVERLAY_SPOTS: i64 = Overlays::SPOTS.0 as i64;
    /// Shows the score of each cell, from dark blue (low) to yellow (high), and a dot on each
    /// spawn. This overlay hides [constant OVERLAY_AREAS].
    #[constant]
    const OVERLAY_SCORES: i64 = Overlays::SCORES.0 as i64;
    /// Shows the pieces of the layout and of roles. Open connectors are green, and
    /// closed connectors are red.
    #[constant]
    const OVERLAY_PIECES: i64 = Overlays::PIECES.0 as i64;
    /// Tints and outlines each room that has a [DungeonRole], in [member DungeonRole.color].
    #[constant]
    const OVERLAY_ROLES: i64 = Overlays::ROLES.0 as i64;
    /// Writes the name and the role on each room that has either, and the name on each named lock
    /// and key. The names come from a [DungeonGraphLayout].
    #[constant]
    const OVERLAY_NAMES: i64 = DebugView::NAMES;

    /// Returns the node of the spawn with that index, even before the node enters the tree. Returns
    /// `null` if the spawn has no node, was skipped or was freed.
    #[func(gd_self)]
    fn get_spawn_node(this: Gd<Self>, index: i64) -> Option<Gd<Node>> {
        calls::spawn_node(&this, index)
    }

    /// Returns the indexes of the spawns that were skipped, or whose nodes your game has freed. The
    /// indexes always belong to the map that [method get_map] returns. Save both, and pass both to
    /// [method apply] to restore the level without those spawns.
    #[func(gd_self)]
    fn get_gone_spawns(this: Gd<Self>) -> PackedInt64Array {
        calls::gone_spawns(&this).into_iter().map(|index| index as i64).collect()
    }

    /// Returns the name of each step that made the current map, such as "Split" or "Smoothing".
    /// The steps are recorded when you first ask for them. Steps can be recorded only if the map is
    /// within the playback limit. See "Promises and limits" in the manual.
    #[func(gd_self)]
    fn get_steps(this: Gd<Self>) -> PackedStringArray {
        debug_view::step_names(&this)
    }

    /// Returns the index in [method get_steps] of the step that [member playback] shows. Returns -1
    /// if the finished level is shown.
    #[func(gd_self)]
    fn get_current_step(this: Gd<Self>) -> i64 {
        debug_view::current_step(&this).map_or(-1, |step| step as i64)
    }

    /// Stops [member playback] at the step with that index in [method get_steps]. Pass -1 to show
    /// the finished level again.
    #[func(gd_self)]
    fn show_step(this: Gd<Self>, index: i64) {
        debug_view::show_step(&this, index);
    }

    /// Plays an animation of how the current map was made. The animation takes `seconds`.
    ///
    /// ```gdscript
    /// await generator.play_steps(3.0).finished
    /// ```
    #[func(gd_self)]
    fn play_steps(this: Gd<Self>, #[opt(default = 5.0)] seconds: f64) -> Option<Gd<Tween>> {
        debug_view::play(&this, seconds)
    }

    #[func(gd_self)]
    fn _redraw_dungeon(this: Gd<Self>) {
        debug_view::redraw(&this);
    }

    #[func(gd_self)]
    fn _get_library(this: Gd<Self>, theme: Variant, slot: GString) -> Option<Gd<Resource>> {
        inspector::library_for(&this, &theme, &slot.to_string())
    }
}

impl GeneratorNode {
    pub(super) fn hide_unused(&self, property: &mut PropertyInfo) {
        hide_if(!self.build_navigation, property, &["agent_radius"]);
    }

    pub(super) fn press_bake(&mut self) {
        self.unbound(bake::bake);
    }

    pub(super) fn press_clear(&mut self) {
        self.unbound(bake::clear);
    }

    /// A scene that is loading on another thread has no level yet, and must not get a deferred call.
    pub(super) fn redraw_if_shown(&mut self) {
        if self.state.machine.level().newest().is_some() || self.base().is_inside_tree() {
            self.unbound(debug_view::redraw_soon);
        }
    }

    /// In 2D, each storey has its own.
    pub(super) fn region(this: &Gd<Self>) -> Option<Gd<Node>> {
        let (storey, dungeon) = (storeys::shown_storey(this), this.bind().state.dungeon()?);
        let level = dungeon.level.as_ref()?;
        level.region().or_else(|| level.storey(storey).region())
    }

    /// `given` are the user's targets for the ground, the walls, the decoration and the surface art.
    pub(super) fn output_settings_with(
        &self,
        given: impl Into<Vec<Option<Gd<<Backend as PaintBackend>::Layer>>>>,
    ) -> Result<Option<OutputSettings<Backend>>> {
        let generator = self.to_gd().upcast::<Node>();
        Ok(Some(OutputSettings {
            targets: Targets::new(generator.clone(), given.into()),
            theme: self.theme.clone(),
            spawn_parent: self.spawn_parent.get("spawn_parent")?.unwrap_or(generator),
            agent_radius: self.build_navigation.then_some(self.agent_radius),
        }))
    }
}
