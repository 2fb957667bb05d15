//! A MeshLibrary with moved copies of some items, because a GridMap cannot move one cell's mesh.

use dungeon_core::tiling::{ItemBrush, MeshShape};
use dungeon_core::{Result, refuse};
use godot::classes::{ConcavePolygonShape3D, ConvexPolygonShape3D, MeshLibrary, Shape3D};
use godot::prelude::*;

use crate::util::item_shape;

/// Metadata of a library that has moved items: a hash of what was moved.
pub const FIT_HASH: &str = "_dungeon_fit";

/// The user's library is never changed.
pub struct FittedLibrary {
    pub source: Gd<MeshLibrary>,
    /// Each new item's id, the item that it copies, and what is done to that item.
    moved: Vec<(u16, u16, Transform3D)>,
}

impl FittedLibrary {
    pub fn new(source: &Gd<MeshLibrary>) -> Self {
        Self { source: source.clone(), moved: Vec::new() }
    }

    /// `brush` with each item changed by what `change` gives for its id. A change applies to the
    /// item as the brush has turned it.
    pub fn changed(
        &mut self,
        brush: &ItemBrush,
        mut change: impl FnMut(u16) -> Transform3D,
    ) -> Result<ItemBrush> {
        let turn = item_shape::rotation(brush.quarter_turns);
        let items = brush.items.try_map(|item| match change(item) {
            change if change == Transform3D::IDENTITY => Ok(item),
            change => self.copy_of(item, turn.affine_inverse() * change * turn),
        })?;
        Ok(ItemBrush { items, ..*brush })
    }

    /// What one sees of all items of `brush`, which may be moved ones, after more quarter turns.
    pub fn shape_of(&self, brush: &ItemBrush, turns: u8) -> MeshShape {
        let turn = item_shape::rotation(brush.quarter_turns + turns);
        let of_item = |item| {
            let (item, change) = self.origin_of(item);
            let place = move |corner| (turn * change * Vector3::from_array(corner)).to_array();
            item_shape::visible(&self.source, item, 0).0.into_iter().map(move |it| it.map(place))
        };
        MeshShape(brush.item_ids().flat_map(of_item).collect())
    }

    /// The source itself if nothing was moved.
    pub fn build(&self) -> Gd<MeshLibrary> {
        if self.moved.is_empty() {
            return self.source.clone();
        }
        let (source, mut library) = (&self.source, self.source.duplicate_resource());
        let mut changes = VarArray::new();
        for &(id, item, change) in &self.moved {
            let shapes = item_shape::shapes(source, item).into_iter();
            let shapes: VarArray =
                shapes.flat_map(|(shape, at)| changed_shape(shape, at, change)).collect();
            let (id, item) = (i32::from(id), i32::from(item));
            library.create_item(id);
            library.set_item_name(id, &source.get_item_name(item));
            library.set_item_mesh(id, source.get_item_mesh(item).as_ref());
            library.set_item_mesh_transform(id, change * source.get_item_mesh_transform(item));
            library.set_item_mesh_cast_shadow(id, source.get_item_mesh_cast_shadow(item));
            if !shapes.is_empty() {
                library.set_item_shapes(id, &shapes);
            }
            if let Some(navigation) = source.get_item_navigation_mesh(item) {
                let at = change * source.get_item_navigation_mesh_transform(item);
                library.set_item_navigation_mesh(id, &navigation);
                library.set_item_navigation_mesh_transform(id, at);
                library.set_item_navigation_layers(id, source.get_item_navigation_layers(item));
            }
            changes.extend([item.to_variant(), change.to_variant()]);
        }
        library.set_meta(FIT_HASH, &changes.hash_u32().to_variant());
        library
    }

    /// The item of the source that `item` is or copies, and what is done to it.
    pub fn origin_of(&self, item: u16) -> (u16, Transform3D) {
        let moved = self.moved.iter().find(|moved| moved.0 == item);
        moved.map_or((item, Transform3D::IDENTITY), |&(_, item, change)| (item, change))
    }

    /// New ids count down from the last, so they stay the same when the user adds items.
    fn copy_of(&mut self, item: u16, change: Transform3D) -> Result<u16> {
        let (item, earlier) = self.origin_of(item);
        let change = change * earlier;
        if let Some(known) = self.moved.iter().find(|it| (it.1, it.2) == (item, change)) {
            return Ok(known.0);
        }
        let (used, end) = (self.source.get_item_list(), self.moved.last().map(|it| it.0));
        let Some(id) = (0..end.unwrap_or(u16::MAX)).rfind(|&id| !used.contains(i32::from(id)))
        else {
            refuse!(
                "the MeshLibrary has no free id for a moved copy of item {item}. Remove an item."
            );
        };
        self.moved.push((id, item, change));
        Ok(id)
    }
}

/// Physics cannot scale one axis alone, so a shape that is squeezed is made anew.
fn changed_shape(shape: Gd<Shape3D>, at: Transform3D, change: Transform3D) -> [Variant; 2] {
    let at = change * at;
    if change.basis.determinant() == 1.0 {
        return [shape.to_variant(), at.to_variant()];
    }
    let placed = |points: &[Vector3]| points.iter().map(|&point| at * point).collect();
    let new = match shape.try_cast::<ConcavePolygonShape3D>() {
        Ok(concave) => {
            let mut new = concave.duplicate_resource();
            new.set_faces(&placed(concave.get_faces().as_slice()));
            new.to_variant()
        }
        Err(shape) => {
            let points = match shape.try_cast::<ConvexPolygonShape3D>() {
                Ok(convex) => convex.get_points().to_vec(),
                Err(shape) => {
                    let bounds = item_shape::bounds(&shape);
                    (0..8).map(|corner| bounds.get_corner(corner)).collect()
                }
            };
            let mut new = ConvexPolygonShape3D::new_gd();
            new.set_points(&placed(&points));
            new.to_variant()
        }
    };
    [new, Transform3D::IDENTITY.to_variant()]
}
