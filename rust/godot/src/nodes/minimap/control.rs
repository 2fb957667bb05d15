use dungeon_core::fog_of_war::FogMemory;
use dungeon_core::map::{Palette, SpawnKind, spawn_color};
use dungeon_core::query::fog::MAX_RADIUS;
use dungeon_core::{Cell, CellKind, Result, refuse};
use godot::classes::canvas_item::TextureFilter;
use godot::classes::control::MouseFilter;
use godot::classes::notify::ControlNotification;
use godot::classes::{Control, Engine, IControl};
use godot::prelude::*;

use super::picture::Picture;
use super::source::Shown;
use super::state::{Sight, State};
use super::textures::Style;
use super::view::View;
use crate::nodes::fog::FogLink;
use crate::nodes::follow;
use crate::nodes::source::Source;
use crate::nodes::storey_argument::{StoreyArgument, storey_rect};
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
    /// shows. It may also be a [DungeonWorld2D] or a [DungeonWorld3D].
    #[export]
    generator: NodeRef<Node>,
    /// The [Node2D] or [Node3D] to follow, usually the player. The minimap reveals the cells around
    /// this node and marks its position with a dot. If empty, call [method reveal] to reveal cells.
    #[export]
    follow: NodeRef<Node>,

    /// If `true`, the whole map is scaled to fit this control. If `false`, the map is drawn at
    /// [member zoom] and scrolls with the [member follow] node. In a world, the loaded chunks are fitted.
    #[export_group(name = "View")]
    #[export]
    fit_map: bool,
    /// The size of one cell on the minimap, in pixels. Not used when [member fit_map] is `true`.
    #[export(range = (1.0, 32.0, 0.25, or_greater))]
    zoom: f32,
    /// The storey that is drawn, on a level with storeys. At -1, it is the storey of the
    /// [member follow] node.
    #[export(range = (-1.0, 63.0, 1.0))]
    visible_storey: i64,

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
    /// The [DungeonFog2D] or [DungeonFog3D] whose revealed cells this minimap shows. The methods that
    /// reveal, hide and restore cells then act on that fog, and [member reveal_radius] and
    /// [member reveal_rooms] are not used. An empty [member generator] or [member follow] means the
    /// fog's.
    ///
    /// If empty, the minimap has its own sight and memory.
    #[export]
    fog: NodeRef<Node>,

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
            fog: NodeRef::default(),
            fit_map: false,
            zoom: 4.0,
            visible_storey: -1,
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
            ControlNotification::DRAW => {
                let (picture, mut canvas) = (self.picture(), self.to_gd().upcast());
                picture.draw(&mut canvas, &self.state.memory, &mut self.state.textures);
            }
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
    fn reveal(&mut self, cell: Vector2i, #[opt(default = 0)] storey: i64) {
        let argument = StoreyArgument::read(&self.current().memory, "reveal", storey);
        let Some(on_sheet) = argument.and_then(|it| it.cell(cell)) else { return };
        let is_own = self.call_fog("reveal", vslice![cell, storey]).is_none();
        let (cell, sight) = (on_sheet, self.sight());
        let is_free = self.followed().is_none();
        let state = self.current();
        if is_own {
            state.look_from(cell, sight);
        }
        if is_free {
            state.eye = Some(cell);
        }
    }

    /// Reveals the whole map, or the loaded chunks of a world.
    #[func]
    fn reveal_all(&mut self) {
        if self.call_fog("reveal_all", &[]).is_some() {
            return;
        }
        let state = self.current();
        state.memory.reveal_all();
        state.touch_all();
    }

    /// Hides every revealed cell again.
    #[func]
    fn hide_all(&mut self) {
        if self.call_fog("hide_all", &[]).is_none() {
            self.current().hide_all();
        }
    }

    /// Returns `true` if `cell` has been revealed. Solid rock is never revealed.
    #[func]
    fn is_revealed(&mut self, cell: Vector2i, #[opt(default = 0)] storey: i64) -> bool {
        let memory = &self.current().memory;
        let cell = StoreyArgument::read(memory, "is_revealed", storey).and_then(|it| it.cell(cell));
        cell.is_some_and(|cell| memory.is_revealed(cell))
    }

    /// Returns every revealed cell of that storey, row by row.
    #[func]
    fn get_revealed_cells(&mut self, #[opt(default = 0)] storey: i64) -> Array<Vector2i> {
        let storey = StoreyArgument::read(&self.current().memory, "get_revealed_cells", storey);
        convert::cells(storey.iter().flat_map(StoreyArgument::revealed_cells))
    }

    /// Returns the storey that is drawn now. It is 0 on a level without storeys.
    #[func]
    fn get_shown_storey(&mut self) -> i64 {
        self.current();
        self.storey() as i64
    }

    /// Returns the revealed cells as one line of text, to put in a save file. Load the text with
    /// [method restore_revealed].
    #[func]
    fn save_revealed(&mut self) -> GString {
        GString::from(&self.current().memory.to_text())
    }

    /// Replaces the revealed cells with the cells in `text`, which comes from
    /// [method save_revealed]. Call this method after the generator has the saved map again.
    ///
    /// Returns `true` on success. Logs the reason and returns `false` if the text is damaged or
    /// belongs to another map.
    #[func]
    fn restore_revealed(&mut self, text: GString) -> bool {
        if let Some(restored) = self.call_fog("restore_revealed", &[text.to_variant()]) {
            return restored.booleanize();
        }
        let state = self.current();
        let restored = state.memory.restore(&text.to_string());
        state.touch_all();
        logged(restored.map_err(|error| error.within(Self::class_id()))).is_some()
    }

    /// Returns the position of the centre of `cell`, in this control's local coordinates. Use it to
    /// draw your own marks, in a function connected to [signal CanvasItem.draw].
    #[func]
    fn cell_to_local(&mut self, cell: Vector2i) -> Vector2 {
        self.current();
        let (cell, corner) = (convert::cell(cell), self.state.storey_corner(self.storey()));
        self.view().center_of(Cell::new(cell.x, cell.y.saturating_add(corner.y)))
    }
}

impl DungeonMinimap {
    /// The state for the map that the generator has at this moment. Asking instead of waiting for
    /// `generated` lets any handler of that signal use the minimap, whichever connected first.
    fn current(&mut self) -> &mut State {
        let shown = self.source().and_then(|mut generator| {
            let _callable_again = self.base_mut();
            Shown::of(&mut generator).ok()
        });
        self.state.show(&shown.unwrap_or_default());
        self.copy_fog();
        &mut self.state
    }

    fn linked_fog(&self) -> Option<FogLink> {
        FogLink::of(self.fog.read()?).ok()
    }

    fn source(&self) -> Option<Gd<Node>> {
        self.generator.read().or_else(|| self.linked_fog()?.generator())
    }

    fn followed(&self) -> Option<Gd<Node>> {
        self.follow.read().or_else(|| self.linked_fog()?.follow())
    }

    /// Returns `None` if the minimap has no fog.
    fn call_fog(&self, method: &str, arguments: &[Variant]) -> Option<Variant> {
        self.linked_fog()?;
        Some(self.fog.read()?.call(method, arguments))
    }

    fn copy_fog(&mut self) {
        match self.linked_fog() {
            Some(mut link) => link.read(|fog, id| self.state.copy(fog, id)),
            None => self.state.stop_copying(),
        }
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
        let link = self.fog.read().map(FogLink::of).transpose()?;
        let Some(mut generator) = self.source() else {
            self.state.show(&Shown::Nothing);
            return Ok(());
        };
        if link.as_ref().is_some_and(|link| link.generator().as_ref() != Some(&generator)) {
            refuse!(
                "fog has another generator than this minimap, or none. Give both the same one."
            );
        }
        let follow = self.followed();
        let callable_again = self.base_mut();
        let shown = Shown::of(&mut generator)?;
        let cell = match (&shown, follow) {
            (Shown::Nothing, _) | (_, None) => Ok(None),
            (Shown::World(_), Some(follow)) => follow::cell_of(&follow, &mut generator, None),
            (Shown::Map(map), Some(follow)) => {
                let map = map.bind().map.original().clone();
                follow::cell_of(&follow, &mut generator, Some(&map))
            }
        };
        drop(callable_again);
        self.state.show(&shown);
        self.copy_fog();
        let source = Source::of(&generator).ok();
        // Until its chunk is ready, the player may still stand where the last world left them.
        let is_placed = |cell| match (&source, &shown) {
            (Some(Source::World(it)), Shown::World(world)) => {
                it.is_in_play(world.grid().chunk_of(cell))
            }
            _ => true,
        };
        match cell? {
            Some(cell) if link.is_some() || !is_placed(cell) => self.state.eye = Some(cell),
            Some(cell) => self.state.follow(cell, self.sight()),
            None => {}
        }
        source.into_iter().try_for_each(|source| self.paint_missing_chunk(&source))
    }

    /// Only the revealed cells of an unloaded chunk are kept, so its map is made again to be drawn.
    fn paint_missing_chunk(&mut self, source: &Source) -> Result<()> {
        let (Source::World(world), Some(chunk)) =
            (source, self.state.textures.missing_chunks.pop())
        else {
            return Ok(());
        };
        let callable_again = self.base_mut();
        let map = world.make_map(chunk);
        drop(callable_again);
        if let State { memory: FogMemory::World(fog), textures, is_changed, .. } = &mut self.state {
            textures.paint_chunk(
                fog,
                chunk,
                map.as_ref().ok().filter(|it| it.size() == fog.grid().0),
            );
            *is_changed = true;
        }
        map.map(drop)
    }

    fn sight(&self) -> Sight {
        let radius = self.reveal_radius.clamp(0, MAX_RADIUS.into()) as i32;
        Sight { radius, reveals_rooms: self.reveal_rooms }
    }

    fn storey(&self) -> usize {
        self.state.storey(self.visible_storey)
    }

    fn view(&self) -> View {
        let zoom = Some(self.zoom).filter(|&it| !self.fit_map && it.is_finite() && it > 0.0);
        self.state.view(self.base().get_size(), zoom, self.storey())
    }

    fn picture(&self) -> Picture {
        let clear = Color::TRANSPARENT_BLACK;
        let colors =
            [clear, self.wall_color, self.room_color, self.corridor_color, self.door_color];
        let shows_all = !self.use_fog || Engine::singleton().is_editor_hint();
        let State { memory, eye, .. } = &self.state;
        let storey_of = |&cell: &Cell| memory.level().map_or(0, |it| it.original().storey_of(cell));
        Picture {
            view: self.view(),
            bounds: storey_rect(memory, self.storey()),
            style: Style { colors: colors.map(rgba), shows_all, shows_roles: self.use_role_colors },
            background: self.background_color,
            ends: [self.start_color, self.exit_color],
            marker: eye
                .filter(|it| storey_of(it) == self.storey())
                .map(|cell| (cell, self.marker_color)),
        }
    }
}
