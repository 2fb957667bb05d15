//! Reads a 3D theme and those of its roles as the core knows them.

use dungeon_core::base::check;
use dungeon_core::tiling::{EdgeKit, FloorKit, ItemBrush, KitArt, Places, Variants, WallKit};
use dungeon_core::{Result, refuse};
use godot::classes::MeshLibrary;
use godot::prelude::*;

use super::decoration::DungeonDecoration3D;
use super::fitted_library::FittedLibrary;
use super::kit_fitting::RawBrush;
use super::role_theme::{RoleTheme, check_library};
use super::slot_name::slot_name;
use super::surface_brushes;
use super::theme_3d::{Brush, DungeonTheme3D};
use super::wall_faces::FaceRuler;

/// The library that a brush's items come from.
#[derive(Clone, Copy, PartialEq)]
enum Layer {
    Ground,
    Walls,
    Decoration,
    Edges,
}

pub struct KitReader<'a> {
    sources: &'a [Gd<MeshLibrary>; 3],
    /// For each [`Layer`].
    libraries: [FittedLibrary; 4],
    separate_walls: bool,
    /// The size of a cell, in the units of the meshes.
    cell: Vector3,
    scale: f32,
    has_edge_walls: bool,
    /// Whether the theme that is being read takes items by their names.
    goes_by_name: bool,
    /// The brushes of all rules that hang something on walls. `None` if no rule does.
    wall_decoration: Option<Vec<RawBrush>>,
    warnings: &'a mut Vec<String>,
}

impl<'a> KitReader<'a> {
    /// `sources` are the libraries of the ground, the walls and the decoration. `scale` is that of
    /// the meshes.
    pub fn new(
        sources: &'a [Gd<MeshLibrary>; 3],
        separate_walls: bool,
        cell_size: Vector3,
        scale: f32,
        warnings: &'a mut Vec<String>,
    ) -> Self {
        Self {
            sources,
            libraries: [0, 1, 2, 1].map(|index| FittedLibrary::new(&sources[index])),
            separate_walls,
            cell: cell_size / scale,
            scale,
            has_edge_walls: false,
            goes_by_name: false,
            wall_decoration: None,
            warnings,
        }
    }

    /// The libraries that have the items of what was read: those of the ground, the walls, the
    /// decoration and the edges.
    pub fn libraries(&self) -> [Gd<MeshLibrary>; 4] {
        let mut libraries = self.libraries.each_ref().map(FittedLibrary::build);
        if !self.separate_walls {
            libraries[Layer::Walls as usize] = libraries[Layer::Ground as usize].clone();
        }
        libraries
    }

    pub fn read(
        &mut self,
        theme: &DungeonTheme3D,
        roles: &[RoleTheme<DungeonTheme3D>],
        surface_ids: &[String],
    ) -> Result<KitArt> {
        let has_kit = roles.iter().any(|role| role.theme.bind().has_kit());
        let mut art = self.read_level(theme, has_kit).map_err(|error| error.within("theme"))?;
        let raises_doors = art.has_floor_under_doors();
        self.goes_by_name = false;
        for role in roles {
            let first_warning = self.warnings.len();
            let own = role.read("theme_3d", |theme| {
                check_library("mesh_library", &theme.mesh_library, self.sources)?;
                self.read_brushes(theme, raises_doors)
            });
            for warning in &mut self.warnings[first_warning..] {
                *warning = format!("{}: theme_3d: {warning}", role.owner);
            }
            art.roles.push(own?);
        }
        self.measure_faces(&mut art)?;
        let of_roles = art.roles.iter().flat_map(|(_, role)| &role.surfaces);
        let unknown = surface_brushes::unknown(art.surfaces.iter().chain(of_roles), surface_ids);
        self.warnings.extend(unknown);
        let ground: Vec<_> = items(&self.sources[0]).collect();
        for id in surface_ids {
            let name = slot_name(&id.into());
            let named = brush_of(ground.iter().filter(|item| item.1 == name).map(|item| item.0));
            art.surfaces.extend(named.map(|brush| (id.clone(), brush)));
        }
        let floor_has_navigation = ground
            .iter()
            .any(|item| self.sources[0].get_item_navigation_mesh(item.0.into()).is_some());
        Ok(KitArt { separate_walls: self.separate_walls, floor_has_navigation, ..art })
    }

    /// A level's theme without any brush goes by the names of items.
    fn read_level(&mut self, theme: &DungeonTheme3D, raises_doors: bool) -> Result<KitArt> {
        check::within("wall_height", theme.wall_height, 1..=16)?;
        check::within("wall_placement", theme.wall_placement, 0..=1)?;
        self.goes_by_name = theme.has_no_brush();
        self.has_edge_walls = theme.has_walls_on_edges()
            || self.goes_by_name && item_named(&self.sources[1], "edge_wall").is_some();
        let Vector3 { x, z, .. } = self.cell;
        if self.has_edge_walls && x != z {
            refuse!(
                "edge walls need square cells, but these are {x} by {z}. Make X and Z of cell_size equal."
            );
        }
        let mut art = self.read_brushes(theme, raises_doors)?;
        if self.has_edge_walls && !art.edge_kit.is_used() {
            refuse!(
                "wall_placement is WALLS_ON_EDGES, but there is no wall panel. Give edge_wall_brush \
                 an item, or leave all brushes empty and name an item \"edge_wall\"."
            );
        }
        if self.goes_by_name && art.floor.is_none() && !art.floor_kit.is_used() {
            art.floor = Some(first_item(&self.sources[0], self.warnings)?);
        }
        Ok(art)
    }

    /// `raises_doors` says that another theme of the level puts floor under doors.
    fn read_brushes(&mut self, theme: &DungeonTheme3D, raises_doors: bool) -> Result<KitArt> {
        check::within("wall_thickness", theme.wall_thickness, 0.0..=1_000_000.0)?;
        let ceiling = self.by_id("ceiling", &theme.ceiling_brush, Layer::Ground)?;
        let mut art = KitArt {
            floor: self.plain("floor", &theme.floor_brush, Layer::Ground)?,
            corridor: self.plain("corridor", &theme.corridor_brush, Layer::Ground)?,
            solid: self.plain("solid", &theme.solid_brush, Layer::Walls)?,
            ceiling: ceiling.map(|raw| raw.plain(self.library(Layer::Ground))).transpose()?,
            wall_height: theme.wall_height as u8,
            wall_thickness: Some(theme.wall_thickness as f32 / self.scale).filter(|&it| it > 0.0),
            floor_under_walls: theme.floor_under_walls,
            surfaces: surface_brushes::read(&theme.surface_brushes, |brush| {
                let library = self.library(Layer::Ground);
                brush.bind().read(&library.source)?.map(|raw| raw.plain(library)).transpose()
            })?,
            ..KitArt::default()
        };
        if self.has_edge_walls {
            art.edge_kit = self.read_edge_kit(theme)?;
            let open = self.plain("floor_open", &theme.floor_open_brush, Layer::Ground)?;
            art.floor = art.floor.or(open);
        } else {
            self.read_cell_walls(theme, raises_doors, &mut art)?;
        }
        art.decoration_rules = DungeonDecoration3D::read_all(&theme.decorations, |brush| {
            let library = self.library(Layer::Decoration);
            brush.read(&library.source)?.map(|raw| raw.plain(library)).transpose()
        })?;
        self.note_wall_decoration(theme)?;
        Ok(art)
    }

    /// Edge walls would hide whatever stands in a wall's cell, so that hangs on them too.
    fn note_wall_decoration(&mut self, theme: &DungeonTheme3D) -> Result<()> {
        let places = Places::WALL_FACES.0 | if self.has_edge_walls { Places::WALLS.0 } else { 0 };
        let rules =
            DungeonDecoration3D::read_all(&theme.decorations, |it| it.read(&self.sources[2]));
        for rule in rules?.into_iter().filter(|rule| rule.places.0 & places != 0) {
            self.wall_decoration.get_or_insert_default().extend(rule.brush);
        }
        Ok(())
    }

    /// Any rule may meet the walls of any theme.
    fn measure_faces(&mut self, art: &mut KitArt) -> Result<()> {
        let Some(brushes) = &self.wall_decoration else { return Ok(()) };
        let [ground, walls, decoration, edges] = &mut self.libraries;
        let walls = if self.separate_walls { &*walls } else { &*ground };
        let ruler = FaceRuler { ground, walls, edges, cell: self.cell };
        art.wall_faces = ruler.faces(art, brushes, decoration)?;
        for index in 0..art.roles.len() {
            let own = art.under(&art.roles[index].1);
            let has_same_walls = (&own.wall, &own.wall_kit, &own.floor_kit, &own.edge_kit)
                == (&art.wall, &art.wall_kit, &art.floor_kit, &art.edge_kit);
            art.roles[index].1.wall_faces =
                match has_same_walls && own.wall_thickness == art.wall_thickness {
                    true => art.wall_faces.clone(),
                    false => ruler.faces(&own, brushes, decoration)?,
                };
        }
        Ok(())
    }

    fn read_cell_walls(
        &mut self,
        theme: &DungeonTheme3D,
        raises_doors: bool,
        art: &mut KitArt,
    ) -> Result<()> {
        let mut wall = |name, brush| self.plain(name, brush, Layer::Walls);
        art.wall = wall("wall", &theme.wall_brush)?;
        art.wall_kit = WallKit {
            straight: wall("wall_straight", &theme.wall_straight_brush)?,
            corner: wall("wall_corner", &theme.wall_corner_brush)?,
            t: wall("wall_t", &theme.wall_t_brush)?,
            cross: wall("wall_cross", &theme.wall_cross_brush)?,
            end: wall("wall_end", &theme.wall_end_brush)?,
            pillar: wall("wall_pillar", &theme.wall_pillar_brush)?,
        };
        let mut floor = |name, brush| self.plain(name, brush, Layer::Ground);
        art.floor_kit = FloorKit {
            open: floor("floor_open", &theme.floor_open_brush)?,
            one_wall: floor("floor_one_wall", &theme.floor_one_wall_brush)?,
            corner: floor("floor_corner", &theme.floor_corner_brush)?,
            corridor: floor("floor_corridor", &theme.floor_corridor_brush)?,
            dead_end: floor("floor_dead_end", &theme.floor_dead_end_brush)?,
        };
        let is_raised = raises_doors || art.has_floor_under_doors();
        let layer = if is_raised { Layer::Walls } else { Layer::Ground };
        art.door = self.plain("door", &theme.door_brush, layer)?;

        if art.wall_kit.is_used() {
            let (straight, cell) = (self.straight_wall(theme)?, self.cell.x);
            let library = self.library(Layer::Edges);
            art.wall_arm = straight.map(|raw| raw.arm(library, cell)).transpose()?;
        }
        let has_walls = art.wall.is_some() || art.wall_kit.is_used() || art.floor_kit.is_used();
        if !has_walls && self.by_id("edge_wall", &theme.edge_wall_brush, Layer::Edges)?.is_some() {
            self.warnings.push(
                "edge_wall_brush is not used. Set wall_placement to WALLS_ON_EDGES in the level's theme."
                    .to_owned(),
            );
        }
        Ok(())
    }

    /// The thin walls and doors of a wall kit serve as panels too.
    fn read_edge_kit(&mut self, theme: &DungeonTheme3D) -> Result<EdgeKit> {
        let wall = match self.raw("edge_wall", &theme.edge_wall_brush, Layer::Edges)? {
            None => self.straight_wall(theme)?,
            own => own,
        };
        let door = match self.raw("edge_door", &theme.edge_door_brush, Layer::Edges)? {
            None => self.thin("door", &theme.door_brush)?,
            own => own,
        };
        if wall.is_none() && self.by_id("wall", &theme.wall_brush, Layer::Edges)?.is_some() {
            self.warnings.push(
                "wall_brush is not used, because the level has edge walls. Fill in edge_wall_brush."
                    .to_owned(),
            );
        }
        let pillar = self.raw("edge_pillar", &theme.edge_pillar_brush, Layer::Edges)?;
        let (library, cell) = (&mut self.libraries[Layer::Edges as usize], self.cell.x);
        let mut panel = |name: &str, raw: Option<RawBrush>| {
            let misfit = raw.as_ref().and_then(|raw| raw.misfit(library, cell));
            self.warnings.extend(misfit.map(|misfit| format!("The mesh for {name} {misfit}")));
            raw.map(|raw| raw.panel(library, cell)).transpose()
        };
        let (wall, door) = (panel("edge_wall", wall)?, panel("edge_door", door)?);
        let pillar = pillar.map(|raw| raw.measured(library, |shape| shape.pillar_shift(cell)));
        Ok(EdgeKit { wall, door, pillar: pillar.transpose()? })
    }

    /// The straight piece of a wall kit, or the plain wall if that is thin.
    fn straight_wall(&mut self, theme: &DungeonTheme3D) -> Result<Option<RawBrush>> {
        match self.raw("wall_straight", &theme.wall_straight_brush, Layer::Edges)? {
            None => self.thin("wall", &theme.wall_brush),
            own => Ok(own),
        }
    }

    fn thin(&mut self, name: &str, brush: &Brush) -> Result<Option<RawBrush>> {
        let raw = self.raw(name, brush, Layer::Edges)?;
        Ok(raw.filter(|raw| raw.is_thin(self.library(Layer::Edges))))
    }

    fn plain(&mut self, name: &str, brush: &Brush, layer: Layer) -> Result<Option<ItemBrush>> {
        self.raw(name, brush, layer)?.map(|raw| raw.plain(self.library(layer))).transpose()
    }

    fn raw(&mut self, name: &str, brush: &Brush, layer: Layer) -> Result<Option<RawBrush>> {
        if !self.goes_by_name {
            return self.by_id(name, brush, layer);
        }
        let named = item_named(&self.library(layer).source, name);
        Ok(named.map(|brush| RawBrush { brush, offset: Vector3::ZERO }))
    }

    fn by_id(&mut self, name: &str, brush: &Brush, layer: Layer) -> Result<Option<RawBrush>> {
        let source = &self.library(layer).source;
        let raw = brush.as_ref().map_or(Ok(None), |brush| brush.bind().read(source));
        raw.map_err(|error| error.within(format!("{name}_brush")))
    }

    /// Walls without a GridMap of their own may be painted into the ground's.
    fn library(&mut self, layer: Layer) -> &mut FittedLibrary {
        let is_in_ground = layer == Layer::Walls && !self.separate_walls;
        &mut self.libraries[if is_in_ground { Layer::Ground } else { layer } as usize]
    }
}

/// Each item that a GridMap can hold, with its name as a slot's.
fn items(library: &Gd<MeshLibrary>) -> impl Iterator<Item = (u16, String)> {
    let ids = library.get_item_list().to_vec().into_iter();
    ids.filter_map(|id| Some((id.try_into().ok()?, slot_name(&library.get_item_name(id)))))
}

fn brush_of(ids: impl IntoIterator<Item = u16>) -> Option<ItemBrush> {
    Some(ItemBrush { items: Variants::new(ids.into_iter().map(|id| (id, 1.0)))?, quarter_turns: 0 })
}

fn item_named(library: &Gd<MeshLibrary>, name: &str) -> Option<ItemBrush> {
    brush_of(items(library).filter(|item| item.1 == name).map(|item| item.0))
}

/// The floor of a library that has none by name: its first item, a wall only as a last resort.
fn first_item(library: &Gd<MeshLibrary>, warnings: &mut Vec<String>) -> Result<ItemBrush> {
    let id = items(library).min_by_key(|item| item.1.starts_with("wall")).map(|item| item.0);
    warnings.extend(id.map(|id| {
        format!(
            "The MeshLibrary has no item named \"floor\", so the floor is built from item {id} \
             (\"{}\"). If that item fills its cell, the player starts inside it. Name an item \
             \"floor\", or give the generator a theme with a floor_brush.",
            library.get_item_name(id.into())
        )
    }));
    match brush_of(id) {
        Some(brush) => Ok(brush),
        None => refuse!(
            "The MeshLibrary has no items. Add one, or remove the library to get the built-in one."
        ),
    }
}
