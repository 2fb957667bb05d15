//! Stretches a theme's stairs, railings, rims and ceiling to the size of a level's storeys.

use dungeon_core::base::check;
use dungeon_core::tiling::{Bounds, ItemBrush, KitArt, StairKit, Variants};
use dungeon_core::{Result, refuse};
use godot::classes::rendering_server::ShadowCastingSetting;
use godot::classes::{ConvexPolygonShape3D, MeshLibrary};
use godot::prelude::*;

use super::fitted_library::FIT_HASH;
use super::kit_fitting::{RawBrush, moved_by};
use super::slot_name::slot_name;
use super::theme_3d::{Brush, DungeonTheme3D};
use crate::util::floor_height::floor_height;
use crate::util::item_shape;

/// The least space between the top of the walls and the next floor, as a share of a cell's width.
const SLAB: f32 = 0.25;
/// How far the ceiling lies below the top of the walls, as a share of a cell's height. It closes the slit
/// of a kit whose walls begin a little below its floor.
const CEILING_DROP: f32 = 0.03;
/// These are shares of a cell's width.
const RIM_THICKNESS: f32 = 0.02;
const RAILING_THICKNESS: f32 = 0.04;
const HAIR: f32 = 0.002;
/// The most height of a railing, unless that is under a quarter or over half of the walls' height.
const RAILING_METRES: f32 = 1.3;

/// What a level's storeys ask of its theme.
#[derive(Clone, Copy)]
pub struct StoreyNeeds {
    pub stair_length: i32,
    /// The levels of the highest walls of any piece.
    pub piece_height: u8,
}

/// All lengths are in the units of the meshes.
pub struct StairFitter<'a> {
    pub theme: &'a DungeonTheme3D,
    pub art: &'a KitArt,
    /// The libraries of the ground and of the edges, which get the new items. They must be copies.
    pub libraries: [Gd<MeshLibrary>; 2],
    /// The path of the library for the meshes that those lack.
    pub built_in: &'a str,
    pub cell: Vector3,
    /// That of the meshes.
    pub scale: f32,
    pub needs: StoreyNeeds,
    pub warnings: &'a mut Vec<String>,
}

/// Items, and the library that they are in.
struct Source {
    library: Gd<MeshLibrary>,
    raw: RawBrush,
}

/// What is done to a mesh, and the corners of its collision.
type Fitted = (Transform3D, Vec<Vector3>);

/// Heights above the origin of the cells of level 0.
struct Heights {
    floor: f32,
    ceiling: f32,
    wall_top: f32,
    next_floor: f32,
}

impl StairFitter<'_> {
    /// The kit, and the height of a storey in metres.
    pub fn fit(mut self) -> Result<(StairKit, f32)> {
        let Vector3 { x: width, z: depth, .. } = self.cell;
        if width != depth {
            refuse!(
                "stairs need square cells, but these are {width} by {depth}. Make X and Z of \
                 cell_size equal."
            );
        }
        let Heights { floor, ceiling, wall_top, next_floor } = self.heights()?;
        let (rise, run) = (next_floor - floor, width * self.needs.stair_length as f32);
        if rise > run * 1.001 {
            self.warnings.push(format!(
                "The stairs rise {:.2} m over {:.2} m, which is too steep for a CharacterBody3D to \
                 climb. Raise the layout's stair_length to {}, or lower the theme's storey_height.",
                rise * self.scale,
                run * self.scale,
                (rise / width).ceil()
            ));
        }
        let half = width / 2.0;
        let steps = [[-half, floor, half - run], [half, next_floor, half]];
        let stair = self.source(&["stair", "stairs"], &self.theme.stair_brush)?;
        let railing = self.source(&["railing"], &self.theme.railing_brush)?;
        let (rim, underside) = (self.source(&["rim"], &None)?, self.source(&["underside"], &None)?);
        let (hair, thin) = (HAIR * width, RIM_THICKNESS * half);
        let rim_up_to =
            |top: f32, side: f32| [[-half, ceiling - rise - hair, -side], [half, top, side]];
        let low_rim = rim_up_to(floor - hair, thin);
        // A floor kit has its walls on its floor meshes, which an opening lacks.
        let is_wall = self.art.floor_kit.is_used();
        let wall_rim = rim_up_to(
            if is_wall { wall_top } else { floor - hair },
            thin.max(self.panel_depth() + hair),
        );
        let under = ceiling - wall_top + floor;
        let railing_height =
            (RAILING_METRES / self.scale).clamp((wall_top - floor) / 4.0, (wall_top - floor) / 2.0);
        let kit = StairKit {
            stair: self.add(1, &stair, |library, item| fit_stair(library, item, steps))?,
            railing: self.add(1, &railing, |library, item| {
                fit_railing(library, item, width, [floor, floor + railing_height])
            })?,
            rim: self
                .add(1, &rim, |library, item| Some((stretched(library, item, low_rim)?, vec![])))?,
            wall_rim: self.add(1, &rim, |library, item| {
                let collision = if is_wall { corners(wall_rim) } else { vec![] };
                Some((stretched(library, item, wall_rim)?, collision))
            })?,
            underside: self.add(0, &underside, |library, item| {
                let bounds = [[-half, under, -half], [half, under, half]];
                Some((stretched(library, item, bounds)?, vec![]))
            })?,
        };
        // The sun then still lights a storey that is seen from above.
        for item in kit.underside.item_ids() {
            self.libraries[0].set_item_mesh_cast_shadow(item.into(), ShadowCastingSetting::OFF);
        }
        Ok((kit, rise * self.scale))
    }

    /// How far an edge wall reaches into its floor cell. Many have no underside, which a rim must hide.
    fn panel_depth(&self) -> f32 {
        let items =
            self.art.edge_kit.wall.iter().flat_map(|panel| {
                panel.brush.item_ids().map(|item| (item, panel.brush.quarter_turns))
            });
        let bounds = items.filter_map(|(item, turns)| {
            item_shape::visible(&self.libraries[1], item, turns).bounds()
        });
        bounds.map(|[_, high]| high[2]).fold(0.0, f32::max)
    }

    fn heights(&mut self) -> Result<Heights> {
        check::within("storey_height", self.theme.storey_height, 0.0..=1_000_000.0)?;
        let (art, ground, cell) = (self.art, &self.libraries[0], self.cell);
        let first = |brush: Option<&ItemBrush>| brush?.item_ids().next();
        let extent = |item| item_shape::visible(ground, item, 0).bounds();
        let item = first(art.floor.as_ref().or(art.floor_kit.open.as_ref()));
        let floor = item.and_then(|it| floor_height(ground, it.into())).unwrap_or(0.0);
        let thickness = item.and_then(extent).map_or(0.0, |[low, _]| floor - low[1]);
        let ceiling = first(art.ceiling.as_ref()).and_then(extent);
        let ceiling = ceiling.map_or(0.0, |[_, high]| high[1] - floor);
        let [walls, highest] = [art.wall_height, art.wall_height.max(self.needs.piece_height)]
            .map(|levels| f32::from(levels) * cell.y);
        let rise = match self.theme.storey_height as f32 / self.scale {
            0.0 => highest + (SLAB * cell.x).max(thickness + ceiling),
            given if given < walls => refuse!(
                "storey_height is {}, but the walls are {} m high. Raise storey_height, or set it to 0.",
                self.theme.storey_height as f32,
                walls * self.scale
            ),
            given => given,
        };
        if rise < highest {
            self.warnings.push(format!(
                "A piece's walls are {} m high, and reach into the next storey. Raise the theme's \
                 storey_height, or set it to 0.",
                highest * self.scale
            ));
        }
        let ceiling = (walls - CEILING_DROP * cell.y).min(rise - thickness - HAIR * cell.x);
        Ok(Heights {
            floor,
            ceiling: floor + ceiling,
            wall_top: floor + walls,
            next_floor: floor + rise,
        })
    }

    /// The brush, or else the items with one of the `names`, or else the built-in item.
    fn source(&self, names: &[&str], brush: &Brush) -> Result<Source> {
        let library = self.libraries[1].clone();
        let own = brush.as_ref().map_or(Ok(None), |brush| brush.bind().read(&library));
        let own = own.map_err(|error| error.within(format!("{}_brush", names[0])))?;
        let named = |library: Gd<MeshLibrary>| {
            let ids = library.get_item_list().to_vec().into_iter();
            let ids = ids.filter(|&id| names.contains(&&*slot_name(&library.get_item_name(id))));
            let items = Variants::new(ids.filter_map(|id| Some((id.try_into().ok()?, 1.0))))?;
            let brush = ItemBrush { items, quarter_turns: 0 };
            Some(Source { library, raw: RawBrush { brush, offset: Vector3::ZERO } })
        };
        let own = own.map(|raw| Source { library: library.clone(), raw });
        match own.or_else(|| named(library)).or_else(|| named(try_load(self.built_in).ok()?)) {
            Some(source) => Ok(source),
            None => refuse!(
                "the built-in art at {} is missing. Name an item \"{}\", or restore the file.",
                self.built_in,
                names[0]
            ),
        }
    }

    /// Adds a fitted copy of each item of `source` to the library with that index. The copies have no
    /// name, so that no later search by name finds them.
    fn add(
        &mut self,
        index: usize,
        Source { library: from, raw }: &Source,
        fit: impl Fn(&MeshLibrary, u16) -> Option<Fitted>,
    ) -> Result<ItemBrush> {
        let to = &mut self.libraries[index];
        let items = raw.brush.items.try_map(|item| {
            let Some((change, corners)) = fit(from, item) else {
                let name = from.get_item_name(item.into());
                refuse!(
                    "item {item} (\"{name}\") has no mesh that could be fitted. Choose another."
                );
            };
            let used = to.get_item_list();
            let Some(id) = (0..u16::MAX).rfind(|&id| !used.contains(i32::from(id))) else {
                refuse!("the MeshLibrary has no free id for the stairs. Remove an item.");
            };
            let at = moved_by(raw.offset) * change * from.get_item_mesh_transform(item.into());
            to.create_item(id.into());
            to.set_item_mesh(id.into(), from.get_item_mesh(item.into()).as_ref());
            to.set_item_mesh_transform(id.into(), at);
            // An export template may be built without physics.
            if !corners.is_empty() && to.has_method("set_item_shapes") {
                let mut shape = ConvexPolygonShape3D::new_gd();
                shape.set_points(&corners.into());
                to.set_item_shapes(id.into(), &varray![&shape, Transform3D::IDENTITY]);
            }
            let earlier =
                if to.has_meta(FIT_HASH) { to.get_meta(FIT_HASH) } else { Variant::nil() };
            to.set_meta(FIT_HASH, &varray![&earlier, item, at].hash_u32().to_variant());
            Ok(id)
        })?;
        Ok(ItemBrush { items, quarter_turns: 0 })
    }
}

/// Turns the stair to rise toward -Z. Its collision is a ramp from the foot of `to` to its top.
fn fit_stair(library: &MeshLibrary, item: u16, to: Bounds) -> Option<Fitted> {
    let turned = |turns| Some((turns, item_shape::visible(library, item, turns).stair_bounds()?));
    let (turns, (from, _)) =
        (0..4).rev().filter_map(turned).max_by(|a, b| a.1.1.total_cmp(&b.1.1))?;
    let mut ramp = corners(to);
    ramp.retain(|corner| corner.y == to[0][1] || corner.z == to[0][2]);
    Some((between(from, to) * item_shape::rotation(turns), ramp))
}

/// Turns the railing to run along X. It keeps its shape, but stays below `top`.
fn fit_railing(
    library: &MeshLibrary,
    item: u16,
    width: f32,
    [floor, top]: [f32; 2],
) -> Option<Fitted> {
    let size = |[low, high]: Bounds| Vector3::from_array(high) - Vector3::from_array(low);
    let own = size(item_shape::visible(library, item, 0).bounds()?);
    let turns = u8::from(own.z > own.x);
    let from = item_shape::visible(library, item, turns).bounds()?;
    let size = size(from) * (width / size(from).x);
    let (half, top) = (width / 2.0, floor + size.y.min(top - floor));
    let bounds = |depth: f32| [[-half, floor, -depth / 2.0], [half, top, depth / 2.0]];
    let change = between(from, bounds(size.z)) * item_shape::rotation(turns);
    size.is_finite().then(|| (change, corners(bounds(RAILING_THICKNESS * width))))
}

fn stretched(library: &MeshLibrary, item: u16, to: Bounds) -> Option<Transform3D> {
    Some(between(item_shape::visible(library, item, 0).bounds()?, to))
}

/// Moves and scales one box onto another. An axis along which either is flat keeps its scale.
fn between(from: Bounds, to: Bounds) -> Transform3D {
    let scale = |axis: usize| (to[1][axis] - to[0][axis]) / (from[1][axis] - from[0][axis]);
    let scale =
        Vector3::from_array([0, 1, 2].map(scale).map(|it| if it.is_normal() { it } else { 1.0 }));
    let origin = Vector3::from_array(to[0]) - Vector3::from_array(from[0]) * scale;
    Transform3D::new(Basis::from_scale(scale), origin)
}

fn corners(bounds: Bounds) -> Vec<Vector3> {
    let corner =
        |bits: usize| Vector3::from_array([0, 1, 2].map(|axis| bounds[bits >> axis & 1][axis]));
    (0..8).map(corner).collect()
}
