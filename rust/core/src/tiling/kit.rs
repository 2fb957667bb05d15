//! Meshes for a GridMap, chosen and turned by their neighbourhood.
//!
//! An unturned mesh is expected to lie like this, with X to the right and Z downward:
//!
//! ```text
//! wall kit   straight ─   corner ┐   T ┬   end ╴
//! floor kit  one wall: above   corner: above and left   corridor: left and right
//!            dead end: open below
//! door, bridge   walked along Z
//! ```

use rustc_hash::FxHashMap;

use super::art::{Art, Painting, by_surface, check_cell_count};
use super::block::{Block, EdgePlace, EdgeSpot};
use super::bridge::Bridge;
use super::decoration::{Decoration, DecorationRule, Rule, by_theme, obstacles, rules_of, scatter};
use super::edges::{self, EdgeKit};
use super::item_brush::{Fit, ItemBrush, Slot, slot_for, turns_to_face};
use super::kit_decoration::{WallFace, decorate};
use super::role_themes::ThemeGrid;
use super::sides::{LEFT, RIGHT, Sides, UP, sides_where, turns_to_fit};
use super::stairs::StairKit;
use super::surface_art::SurfacePainter;
use super::wall_kit::{WallKit, secret_links};
use crate::base::grid::Grid;
use crate::{Cell, CellKind, Direction, Map, Result};

/// Floor cells that carry their own walls. Open floor uses the plain brushes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FloorKit {
    pub open: Option<ItemBrush>,
    pub one_wall: Option<ItemBrush>,
    pub corner: Option<ItemBrush>,
    pub corridor: Option<ItemBrush>,
    pub dead_end: Option<ItemBrush>,
}

/// A 3D theme. An empty door brush falls back to the corridor brush, and an empty corridor brush to
/// the floor brush.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct KitArt {
    pub floor: Option<ItemBrush>,
    pub corridor: Option<ItemBrush>,
    pub door: Option<ItemBrush>,
    pub wall: Option<ItemBrush>,
    pub solid: Option<ItemBrush>,
    pub ceiling: Option<ItemBrush>,
    /// In levels, at least 1.
    pub wall_height: u8,
    pub wall_kit: WallKit,
    /// Half of a straight thin wall, which lies like an end. With it, a wall kit needs no T and no
    /// cross.
    pub wall_arm: Option<ItemBrush>,
    pub floor_kit: FloorKit,
    /// A theme that uses this has no other walls and no other door.
    pub edge_kit: EdgeKit,
    /// In the units of the meshes. Navigation and decoration measure the walls without it.
    pub wall_thickness: Option<f32>,
    /// Whether floor goes on under walls and doors, which then need a grid of their own.
    pub floor_under_walls: bool,
    /// Whether the walls were given a grid of their own.
    pub separate_walls: bool,
    /// The brush for each surface id. Other surfaces get the built-in art.
    pub surfaces: Vec<(String, ItemBrush)>,
    /// Whether floor meshes may carry navigation, and so must lie under built-in art that is walkable.
    pub floor_has_navigation: bool,
    pub decorations: Vec<Decoration<ItemBrush>>,
    /// These are tried after `decorations`.
    pub decoration_rules: Vec<DecorationRule<ItemBrush>>,
    /// For each direction that a wall can face. A role has these too if its walls are the level's.
    pub wall_faces: [WallFace; 4],
    /// The theme for each role id. Only its brushes and decorations count, and those that are empty
    /// are this theme's.
    pub roles: Vec<(String, KitArt)>,
    /// Only a level with storeys needs this.
    pub stairs: Option<StairKit>,
}

/// What a mesh of a cell is part of.
#[derive(Clone, Copy)]
enum Part {
    Floor,
    Wall,
    /// With its number among the cell's arms.
    Arm(u8),
}

impl FloorKit {
    pub fn is_used(&self) -> bool {
        *self != Self::default()
    }

    fn slots(&self) -> [Slot<'_>; 5] {
        [
            (0, "floor_open_brush", &self.open),
            (UP, "floor_one_wall_brush", &self.one_wall),
            (UP | LEFT, "floor_corner_brush", &self.corner),
            (LEFT | RIGHT, "floor_corridor_brush", &self.corridor),
            (LEFT | UP | RIGHT, "floor_dead_end_brush", &self.dead_end),
        ]
    }
}

impl Art for KitArt {
    type Painted = Block;

    fn obstacles(&self, map: &Map) -> Vec<Cell> {
        let (themes, roles) = ThemeGrid::new(map, &self.roles);
        obstacles(self.decorations_with(&roles), &themes, map)
    }

    fn paint(&self, map: &Map) -> Result<Painting<Block>> {
        let (themes, roles) = ThemeGrid::new(map, &self.roles);
        let arts: Vec<_> = roles.iter().map(|role| self.under(role)).collect();
        let mut builder = Builder::new(std::iter::once(self).chain(&arts), &themes, map);
        let mut count = 0;
        map.cells().bounds().cells().for_each(|cell| builder.build(cell, |_, _, _| count += 1));
        check_cell_count(count, map)?;
        let surface_art: Vec<_> =
            map.surfaces().iter().flat_map(|(cell, _)| builder.surface_art(cell)).collect();
        count += surface_art.len();
        let rules = self.decorations_with(&roles);
        let scattered = scatter(&rules, &themes, map, &Direction::ALL);
        check_cell_count(count + scattered.len(), map)?;

        let noises: Vec<_> =
            (0..=self.wall_height).map(|level| map.noise(100 + u32::from(level))).collect();
        let splits = self.separate_walls || self.has_floor_under_doors();
        let (mut ground, mut walls, mut edges) = (Vec::new(), Vec::new(), Vec::new());
        for cell in map.cells().bounds().cells() {
            builder.build(cell, |part, level, (brush, turns)| {
                let block = brush.block(cell, level, turns, noises[usize::from(level)]);
                match part {
                    Part::Wall if splits => walls.push(block),
                    Part::Wall | Part::Floor => ground.push(block),
                    // An arm's top would flicker where it runs into the wall's.
                    Part::Arm(number) => {
                        let sunk = (number + 1).min(EdgePlace::MOST_SUNK);
                        let edge = Some(EdgePlace { spot: EdgeSpot::Middle, sunk });
                        edges.push(Block { edge, ..block });
                    }
                }
            });
        }
        if self.edge_kit.is_used() {
            let kits: Vec<_> = builder.arts.iter().map(|theme| &theme.art.edge_kit).collect();
            edges = edges::paint(&kits, &themes, map, self.wall_height, count + scattered.len())?;
        }
        let face_of = |cell: Cell, facing: Direction| {
            let floor = &builder.arts[themes.at(cell.step(facing))];
            let is_the_floors = self.edge_kit.is_used() || floor.has_floor_kit;
            let theme = if is_the_floors { floor } else { &builder.arts[themes.at(cell)] };
            &theme.art.wall_faces[facing as usize]
        };
        let (decoration, scenes) = decorate(&scattered, map, self.edge_kit.is_used(), face_of);
        Ok(Painting {
            ground,
            walls,
            decoration,
            surface_art,
            scenes,
            edges,
            warnings: builder.warning().into_iter().collect(),
        })
    }
}

impl KitArt {
    /// Thin walls leave most of their cell bare, so they always stand on floor.
    pub(super) fn has_floor_under_walls(&self) -> bool {
        self.floor_under_walls || self.wall_kit.is_used()
    }

    /// Whether doors stand on floor. A door that replaced a floor kit's mesh would remove that
    /// mesh's side walls.
    pub fn has_floor_under_doors(&self) -> bool {
        self.has_floor_under_walls()
            || self.floor_kit.is_used()
            || self
                .roles
                .iter()
                .any(|(_, role)| role.wall_kit.is_used() || role.floor_kit.is_used())
    }

    /// Under another storey, there is always a ceiling.
    pub(super) fn ceiling_on(&self, map: &Map) -> Option<&ItemBrush> {
        let is_covered = || map.as_storey().is_some_and(|storey| storey.has_storey_above);
        self.ceiling
            .as_ref()
            .or_else(|| self.stairs.as_ref().filter(|_| is_covered()).map(|it| &it.underside))
    }

    fn has_walls(&self) -> bool {
        self.wall.is_some() || self.wall_kit.is_used() || self.edge_kit.is_used()
    }

    fn decorations_with<'a>(&'a self, roles: &[&'a Self]) -> Vec<Vec<Rule<'a, ItemBrush>>> {
        by_theme(self.rules(), roles.iter().map(|role| role.rules()))
    }

    pub(super) fn rules(&self) -> Vec<Rule<'_, ItemBrush>> {
        rules_of(&self.decorations, &self.decoration_rules)
    }

    /// The brushes of `role`, with this theme's where the role has none. A kit would hide a plain
    /// brush, so a role with a wall or floor of its own does not take this theme's kit.
    pub fn under(&self, role: &Self) -> Self {
        let or = |brush: fn(&Self) -> &Option<ItemBrush>| {
            brush(role).as_ref().or(brush(self).as_ref()).cloned()
        };
        let walls = if role.has_walls() { role } else { self };
        let floors = if role.floor.is_some() || role.floor_kit.is_used() { role } else { self };
        Self {
            floor: floors.floor.clone(),
            corridor: or(|art| &art.corridor),
            door: or(|art| &art.door),
            wall: or(|art| &art.wall),
            solid: or(|art| &art.solid),
            ceiling: or(|art| &art.ceiling),
            wall_kit: walls.wall_kit.clone(),
            wall_arm: walls.wall_arm.clone(),
            floor_kit: floors.floor_kit.clone(),
            edge_kit: self.edge_kit.under(&role.edge_kit),
            wall_thickness: role.wall_thickness.or(walls.wall_thickness),
            surfaces: [&role.surfaces[..], &self.surfaces].concat(),
            wall_faces: role.wall_faces.clone(),
            decorations: Vec::new(),
            decoration_rules: Vec::new(),
            roles: Vec::new(),
            stairs: self.stairs.clone(),
            ..*self
        }
    }
}

/// Works out what stands in each cell.
struct Builder<'a> {
    map: &'a Map,
    themes: &'a ThemeGrid,
    arts: Vec<ThemeArt<'a>>,
    door_turns: Grid<u8>,
    secret_links: FxHashMap<Cell, Sides>,
    /// For each theme, the brush of each of the map's surfaces.
    surface_brushes: Vec<Vec<Option<&'a ItemBrush>>>,
    surface_painter: SurfacePainter<'a>,
    empty_slots: Vec<&'static str>,
}

/// One theme, with the answers that every cell asks it for.
#[derive(Clone, Copy)]
struct ThemeArt<'a> {
    art: &'a KitArt,
    ceiling: Option<&'a ItemBrush>,
    has_wall_kit: bool,
    has_floor_kit: bool,
    floor_under_walls: bool,
    floor_under_doors: bool,
}

impl<'a> Builder<'a> {
    fn new(arts: impl Iterator<Item = &'a KitArt>, themes: &'a ThemeGrid, map: &'a Map) -> Self {
        let mut door_turns = Grid::new(map.size(), 0);
        map.doors().iter().for_each(|door| door_turns.fill(door.rect, turns_to_face(door.facing)));
        let arts = arts.map(|art| ThemeArt {
            art,
            ceiling: art.ceiling_on(map),
            has_wall_kit: art.wall_kit.is_used(),
            has_floor_kit: art.floor_kit.is_used(),
            floor_under_walls: art.has_floor_under_walls(),
            floor_under_doors: art.has_floor_under_doors(),
        });
        let arts: Vec<_> = arts.collect();
        Self {
            map,
            themes,
            door_turns,
            secret_links: secret_links(map),
            surface_brushes: arts.iter().map(|it| by_surface(map, &it.art.surfaces)).collect(),
            surface_painter: SurfacePainter::new(map),
            arts,
            empty_slots: Vec::new(),
        }
    }

    /// The built-in meshes and collision for the surface of `cell`.
    fn surface_art(&self, cell: Cell) -> impl Iterator<Item = Block> {
        let brushes = &self.surface_brushes[self.themes.at(cell)];
        let must_stay = self.floor_must_stay(cell);
        let has_art = move |surface: usize| must_stay || brushes[surface].is_none();
        self.surface_painter.blocks(cell, has_art, self.keeps_floor(cell))
    }

    /// Whether the floor mesh of `cell` carries a wall, which no surface can replace.
    fn floor_must_stay(&self, cell: Cell) -> bool {
        let is_by_wall = || cell.neighbors().into_iter().any(|near| self.map.is_rock(near));
        self.arts[self.themes.at(cell)].has_floor_kit && is_by_wall()
    }

    /// Whether `cell`, which has a surface, gets a floor mesh.
    fn keeps_floor(&self, cell: Cell) -> bool {
        let lies_on_floor = self.surface_painter.art_at(cell).is_some_and(|it| it.lies_on_floor());
        let has_navigation = self.arts[0].art.floor_has_navigation && self.map.is_walkable(cell);
        self.floor_must_stay(cell)
            || (lies_on_floor || has_navigation) && self.surface_brush(cell).is_none()
    }

    fn surface_brush(&self, cell: Cell) -> Option<&'a ItemBrush> {
        self.surface_brushes[self.themes.at(cell)][self.map.surfaces().index_at(cell)?]
    }

    /// Calls `place` for each mesh of `cell`, with what the mesh is part of, its level, and its
    /// brush and turns.
    fn build(&mut self, cell: Cell, mut place: impl FnMut(Part, u8, Fit<'a>)) {
        let theme @ ThemeArt { art, .. } = self.arts[self.themes.at(cell)];
        let has_surface = self.map.surface(cell).is_some();
        let kind = match self.map.cells()[cell] {
            CellKind::Solid if has_surface => CellKind::Room,
            kind => kind,
        };
        let plain = |brush: &'a Option<ItemBrush>| brush.as_ref().map(|brush| (brush, 0));
        let (under_walls, under_doors) = (theme.floor_under_walls, theme.floor_under_doors);
        let door = art
            .door
            .as_ref()
            .filter(|_| kind == CellKind::Door)
            .map(|brush| (brush, self.door_turns[cell]));

        let floor = match kind {
            _ if has_surface && !self.keeps_floor(cell) => {
                let is_sideways = Bridge::at(self.map, cell).is_some_and(|it| it.is_sideways);
                self.surface_brush(cell).map(|brush| (brush, u8::from(is_sideways)))
            }
            CellKind::Solid => None,
            CellKind::Wall => {
                plain(&art.floor).or(plain(&art.floor_kit.open)).filter(|_| under_walls)
            }
            _ => door.filter(|_| !under_doors).or_else(|| self.floor(theme, cell, kind)),
        };
        let mut arms = 0;
        let (wall, lowest_level) = match (kind, door) {
            (CellKind::Solid, _) => (plain(&art.solid), 0),
            (CellKind::Wall, _) => {
                let wall;
                (wall, arms) = self.wall(theme, cell);
                (wall, 0)
            }
            // The wall goes on above a door.
            (_, Some((_, turns))) => (
                art.wall_kit.straight.as_ref().or(art.wall.as_ref()).map(|brush| (brush, turns)),
                1,
            ),
            _ => (None, 0),
        };
        if let Some(floor) = floor {
            place(Part::Floor, 0, floor);
        }
        if let Some(door) = door.filter(|_| under_doors) {
            place(Part::Wall, 0, door);
        }
        if let Some(wall) = wall {
            (lowest_level..art.wall_height).for_each(|level| place(Part::Wall, level, wall));
        }
        if let Some(arm) = art.wall_arm.as_ref().filter(|_| arms != 0) {
            let turns = (0..4).filter_map(|side| turns_to_fit(LEFT, arms & 1 << side));
            for (number, turns) in (0..).zip(turns) {
                (0..art.wall_height).for_each(|it| place(Part::Arm(number), it, (arm, turns)));
            }
        }
        if let Some(ceiling) = theme.ceiling.filter(|_| kind.is_walkable() || floor.is_some()) {
            place(Part::Floor, art.wall_height, (ceiling, 0));
        }
    }

    fn floor(&mut self, theme: ThemeArt<'a>, cell: Cell, kind: CellKind) -> Option<Fit<'a>> {
        let art = theme.art;
        if theme.has_floor_kit {
            let walls = sides_where(|way| self.map.is_rock(cell.step(way)));
            match slot_for(&art.floor_kit.slots(), walls) {
                Some(((_, _, Some(brush)), turns)) => return Some((brush, turns)),
                Some(((_, name, None), _)) if walls != 0 => self.note_empty(name),
                _ => {}
            }
        }
        let corridor = art.corridor.as_ref().filter(|_| kind != CellKind::Room);
        corridor.or(art.floor.as_ref()).or(art.floor_kit.open.as_ref()).map(|brush| (brush, 0))
    }

    /// The wall of `cell`, and the sides that need an arm as well.
    fn wall(&mut self, theme: ThemeArt<'a>, cell: Cell) -> (Option<Fit<'a>>, Sides) {
        let art = theme.art;
        if !theme.has_wall_kit {
            let brush = if art.edge_kit.is_used() { &art.solid } else { &art.wall };
            return (brush.as_ref().map(|brush| (brush, 0)), 0);
        }
        let links = sides_where(|way| self.wall_runs(cell, way));
        let mut arms = 0;
        if art.wall_arm.is_some() {
            let secret = self.secret_links.get(&cell).map_or(0, |secret| secret & links);
            arms = if (links & !secret).count_ones() >= 2 { secret } else { 0 };
            arms |= art.wall_kit.missing_links(links & !arms);
        }
        let (piece, empty_slot) = art.wall_kit.piece(links & !arms, art.wall.as_ref());
        empty_slot.into_iter().for_each(|name| self.note_empty(name));
        (piece, arms)
    }

    /// Whether a thin wall continues from `cell` towards `way`. A wall continues only beside floor,
    /// so that a thick mass of wall gets an outline without cross walls.
    fn wall_runs(&self, cell: Cell, way: Direction) -> bool {
        let next = cell.step(way);
        match self.map.cell(next) {
            CellKind::Wall => {
                let sides = [way.turned(1), way.turned(3)];
                sides.into_iter().any(|side| {
                    !self.map.is_rock(cell.step(side)) || !self.map.is_rock(next.step(side))
                })
            }
            // A doorway's mesh is part of the wall that it stands in.
            CellKind::Door => {
                self.arts[self.themes.at(next)].art.door.is_some()
                    && self.door_turns[next].is_multiple_of(2) == way.is_horizontal()
            }
            _ => false,
        }
    }

    fn note_empty(&mut self, slot: &'static str) {
        if !self.empty_slots.contains(&slot) {
            self.empty_slots.push(slot);
        }
    }

    fn warning(&self) -> Option<String> {
        let slots = self.empty_slots.join(", ");
        (!slots.is_empty()).then(|| {
            format!("The kit has gaps, because this map needs {slots}. Give each an item.")
        })
    }
}
