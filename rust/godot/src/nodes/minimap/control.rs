use dungeon_core::map::{Palette, SpawnKind, spawn_color};
use dungeon_core::query::fog::MAX_RADIUS;
use dungeon_core::{Cell, CellKind, Result};
use godot::classes::canvas_item::TextureFilter;
use godot::classes::control::MouseFilter;
use godot::classes::notify::ControlNotification;
use godot::classes::{Control, Engine, IControl};
use godot::prelude::*;

use super::source;
use super::state::{Sight, State};
use super::textures::Style;
use super::view::View;
use crate::nodes::follow;
use crate::util::convert::{self, color, rgba};
use crate::util::log::logged;
use crate::util::property::NodeRef;

/// Shows a small map of the level, which is revealed as the player explores.
///
/// Add this control under a [CanvasLayer] and give it a size. Then set [member generator] and
/// [member follow].
///
/// ```gdscript
/// minimap.generator = generator
/// minimap.follow = player
/// # Later, for a save file:
/// var revealed := minimap.save_revealed()
/// ```
///
/// Each new level starts hidden. In the editor, the whole map is shown.
#[derive(GodotClass)]
#[class(tool, base = Control)]
pub struct DungeonMinimap {
    /// The [DungeonGenerator2D], [DungeonGenerator3D] or [DungeonGenerator] whose map this minimap
    /// shows.
    #[export]
    generator: NodeRef<Node>,
    /// The [Node2D] or [Node3D] to follow, usually the player. The minimap reveals the cells around
    /// this node and marks its position with a dot. If empty, call [method reveal] to reveal cells.
    #[export]
    follow: NodeRef<Node>,

    /// If `true`, the whole map is scaled to fit this control. If `false`, the map is drawn at
    /// [member zoom] and scrolls with the [member follow] node.
    #[export_group(name = "View")]
    #[export]
    fit_map: bool,
    /// The size of one cell on the minimap, in pixels. Not used when [member fit_map] is `true`.
    #[export(range = (1.0, 32.0, 0.25, or_greater))]
    zoom: f32,

    /// If `true`, cells are hidden until they are revealed. If `false`, every cell is shown, but
    /// the minimap still records which cells are revealed.
    #[export_group(name = "Fog")]
    #[export]
    use_fog: bool,
    /// How far the [member follow] node sees, in cells. The maximum is 64. Walls block the view,
    /// but spawns do not.
    #[export(range = (0.0, 64.0, 1.0))]
    reveal_radius: i64,
    /// If `true`, a whole room is revealed as soon as the [member follow] node enters it.
    #[export]
    reveal_rooms: bool,

    /// The colour of solid rock, and of cells that are not revealed yet.
    #[export_group(name = "Colors")]
    #[export]
    background_color: Color,
    /// The colour of wall cells.
    #[export]
    wall_color: Color,
    /// The colour of the floor cells of rooms.
    #[export]
    room_color: Color,
    /// The colour of the floor cells of corridors.
    #[export]
    corridor_color: Color,
    /// The colour of door cells.
    #[export]
    door_color: Color,
    /// The colour of the mark on the level's start. The mark appears when its cell is revealed.
    #[export]
    start_color: Color,
    /// The colour of the mark on the level's exit. The mark appears when its cell is revealed.
    #[export]
    exit_color: Color,
    /// The colour of the dot that shows the position of the [member follow] node.
    #[export]
    marker_color: Color,
    /// If `true`, a room that has a [DungeonRole] is tinted with [member DungeonRole.color].
    #[export]
    use_role_colors: bool,

    state: State,
    /// As it was when a redraw was last asked for.
    picture: Picture,
    /// The last fault in the settings, so that it is logged once and not every frame.
    fault: Result<()>,
    base: Base<Control>,
}

/// All that decides what is drawn, beside the revealed cells.
#[derive(Clone, Copy, Default, PartialEq)]
struct Picture {
    view: View,
    style: Style,
    background: Color,
    ends: [Color; 2],
    marker: Option<(Cell, Color)>,
}

#[godot_api]
impl IControl for DungeonMinimap {
    fn init(base: Base<Control>) -> Self {
        let mut control = base.to_init_gd();
        control.set_clip_contents(true);
        control.set_texture_filter(TextureFilter::NEAREST);
        control.set_mouse_filter(MouseFilter::IGNORE);
        let cell_color = |kind: CellKind| color(Palette::default().cells[kind as usize]);
        Self {
            generator: NodeRef::default(),
            follow: NodeRef::default(),
            fit_map: false,
            zoom: 4.0,
            use_fog: true,
            reveal_radius: 6,
            reveal_rooms: true,
            background_color: cell_color(CellKind::Solid).with_alpha(0.8),
            wall_color: cell_color(CellKind::Wall),
            room_color: cell_color(CellKind::Room),
            corridor_color: cell_color(CellKind::Corridor),
            door_color: cell_color(CellKind::Door),
            start_color: color(spawn_color(SpawnKind::Start)),
            exit_color: color(spawn_color(SpawnKind::Exit)),
            marker_color: color([226, 36, 56, 255]),
            use_role_colors: true,
            state: State::default(),
            picture: Picture::default(),
            fault: Ok(()),
            base,
        }
    }

    // Notifications still arrive when a script extends the class.
    fn on_notification(&mut self, what: ControlNotification) {
        match what {
            ControlNotification::ENTER_TREE => self.base_mut().set_process_internal(true),
            ControlNotification::INTERNAL_PROCESS => self.update(),
            ControlNotification::DRAW => self.paint(),
            _ => {}
        }
    }
}

#[godot_api]
impl DungeonMinimap {
    /// Reveals the cells that are visible from `cell`, using [member reveal_radius] and
    /// [member reveal_rooms]. If [member follow] is empty, the view and the position dot also move
    /// to `cell`.
    #[func]
    fn reveal(&mut self, cell: Vector2i) {
        let (cell, sight) = (convert::cell(cell), self.sight());
        let is_free = self.follow.read().is_none();
        let state = self.current();
        state.look_from(cell, sight);
        if is_free {
            state.eye = Some(cell);
        }
    }

    /// Reveals the whole map.
    #[func]
    fn reveal_all(&mut self) {
        let state = self.current();
        state.fog.reveal_all();
        state.touch_all();
    }

    /// Hides every revealed cell again.
    #[func]
    fn hide_all(&mut self) {
        self.current().hide_all();
    }

    /// Returns `true` if `cell` has been revealed. Solid rock is never revealed.
    #[func]
    fn is_revealed(&mut self, cell: Vector2i) -> bool {
        self.current().fog.revealed().get(convert::cell(cell))
    }

    /// Returns every revealed cell, row by row.
    #[func]
    fn get_revealed_cells(&mut self) -> Array<Vector2i> {
        convert::cells(self.current().fog.revealed().cells())
    }

    /// Returns the revealed cells as one line of text, to put in a save file. Load the text with
    /// [method restore_revealed].
    #[func]
    fn save_revealed(&mut self) -> GString {
        GString::from(&self.current().fog.to_text())
    }

    /// Replaces the revealed cells with the cells in `text`, which comes from
    /// [method save_revealed]. Call this method after the generator has the saved map again.
    ///
    /// Returns `true` on success. Logs the reason and returns `false` if the text is damaged or
    /// belongs to another map.
    #[func]
    fn restore_revealed(&mut self, text: GString) -> bool {
        let state = self.current();
        let restored = state.fog.restore(&text.to_string());
        state.touch_all();
        logged(restored.map_err(|error| error.within(Self::class_id()))).is_some()
    }

    /// Returns the position of the centre of `cell`, in this control's local coordinates. Use it to
    /// draw your own marks, in a function connected to [signal CanvasItem.draw].
    #[func]
    fn cell_to_local(&mut self, cell: Vector2i) -> Vector2 {
        self.current();
        self.view().center_of(convert::cell(cell))
    }
}

impl DungeonMinimap {
    /// The state for the map that the generator has at this moment. Asking instead of waiting for
    /// `generated` lets any handler of that signal use the minimap, whichever connected first.
    fn current(&mut self) -> &mut State {
        let map = self.generator.read().map(|mut generator| {
            let _callable_again = self.base_mut();
            source::map_of(&mut generator)
        });
        self.state.show(map.and_then(Result::ok).flatten());
        &mut self.state
    }

    fn update(&mut self) {
        let fault = self.track().map_err(|error| error.within(Self::class_id()));
        if self.fault != fault {
            self.fault = fault.clone();
            logged(fault);
        }
        let picture = self.picture();
        if std::mem::take(&mut self.state.is_changed) || self.picture != picture {
            self.picture = picture;
            self.base_mut().queue_redraw();
        }
    }

    fn track(&mut self) -> Result<()> {
        let Some(mut generator) = self.generator.read() else {
            self.state.show(None);
            return Ok(());
        };
        let follow = self.follow.read();
        let callable_again = self.base_mut();
        let map = source::map_of(&mut generator);
        let follow = follow.filter(|_| matches!(map, Ok(Some(_))));
        let cell = follow.map_or(Ok(None), |follow| follow::cell_of(&follow, &mut generator));
        drop(callable_again);
        self.state.show(map?);
        if let Some(cell) = cell? {
            self.state.follow(cell, self.sight());
        }
        Ok(())
    }

    fn sight(&self) -> Sight {
        let radius = self.reveal_radius.clamp(0, MAX_RADIUS.into()) as i32;
        Sight { radius, reveals_rooms: self.reveal_rooms }
    }

    fn view(&self) -> View {
        let (size, map) = (self.base().get_size(), self.state.fog.map());
        if self.fit_map || !(self.zoom.is_finite() && self.zoom > 0.0) {
            return View::fitting(size, map.size());
        }
        View::around(size, self.state.eye.unwrap_or(map.start()), self.zoom)
    }

    fn picture(&self) -> Picture {
        let clear = Color::TRANSPARENT_BLACK;
        let colors =
            [clear, self.wall_color, self.room_color, self.corridor_color, self.door_color];
        let shows_all = !self.use_fog || Engine::singleton().is_editor_hint();
        Picture {
            view: self.view(),
            style: Style { colors: colors.map(rgba), shows_all, shows_roles: self.use_role_colors },
            background: self.background_color,
            ends: [self.start_color, self.exit_color],
            marker: self.state.eye.map(|cell| (cell, self.marker_color)),
        }
    }

    fn paint(&mut self) {
        let Picture { view, style, background, ends, marker } = self.picture();
        let mut canvas = self.to_gd().upcast::<Control>();
        let State { fog, textures, .. } = &mut self.state;
        let map = fog.map();
        canvas.draw_rect(Rect2::new(Vector2::ZERO, view.size), background);
        for (texture, cells) in textures.visible(fog, style, view.cells_in(map.cells().bounds())) {
            canvas.draw_texture_rect(&texture, view.rect_of(cells), false);
        }
        let dot = Vector2::splat(view.dot_side());
        for (end, color) in map.spawns().iter().zip(ends) {
            if style.shows_all || fog.revealed().get(end.cell()) {
                canvas.draw_rect(Rect2::new(view.center_of(end.cell()) - dot / 2.0, dot), color);
            }
        }
        if let Some((cell, color)) = marker {
            canvas.draw_circle(view.center_of(cell), 0.75 * dot.x, color);
        }
    }
}
