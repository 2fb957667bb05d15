//! Fits a new instance of a piece's scene to its place on the map.
//!
//! The root turns and mirrors, so that scripts and animations go on working in the piece's own
//! space. Its layers turn back and get the map's cells, since terrain must stay upright.

use dungeon_core::map::{PlacedPiece, Placement};
use dungeon_core::tiling::Outfit;
use dungeon_core::{Cell, Direction};
use godot::builtin::math::ApproxEq;
use godot::classes::packed_scene::GenEditState;
use godot::classes::{Os, Viewport};
use godot::prelude::*;

use super::marker;
use super::space::{Ink, Space, library_of};
use super::wardrobe::Costume;

/// An instance that is ready to become a child of the ground.
pub struct Fitted {
    pub root: Gd<Node>,
    /// The scenes that had nodes changed, if a saved scene can record that.
    edited: Vec<Gd<Node>>,
}

impl Fitted {
    pub fn new<M: Space>(
        costume: &Costume,
        piece: &PlacedPiece,
        outfit: &Outfit<Ink<M>>,
        ground: &Gd<M::Layer>,
    ) -> Option<Self> {
        // Only the editor's build can tell what an instance has that its file lacks.
        let path = costume.scene.get_path();
        let can_record =
            Os::singleton().has_feature("editor") && !path.is_empty() && !path.contains("::");
        let state = if can_record { GenEditState::INSTANCE } else { GenEditState::DISABLED };
        let root = costume.scene.instantiate_ex().edit_state(state).done()?;
        if !ground.is_instance_valid() {
            root.free();
            return None;
        }

        let mut changed = Vec::new();
        for (path, connector) in &costume.markers {
            let Some(mut node) = root.get_node_or_null(path) else { continue };
            let placed = connector.and_then(|index| piece.connectors.get(index));
            marker::settle(&mut node, placed.is_some_and(|placed| placed.is_open));
            changed.push(node);
        }
        let mut sheets = Vec::new();
        for (path, dabs) in costume.sheets.iter().zip(&outfit.sheets) {
            let Some(mut layer) = root.try_get_node_as::<M::Layer>(path) else { continue };
            M::write(&mut layer, dabs);
            sheets.push(layer.upcast());
        }
        let to_ground = M::cell_space(ground, library_of::<M>(ground).as_ref())
            * to_map(piece.placement, costume.origin)
            * costume.cell_space.affine_inverse();
        let from_world = M::global_transform(ground).affine_inverse();
        let mover = Mover { to_ground, from_world, sheets: &sheets };
        mover.move_node::<M>(
            root.clone(),
            Transform3D::IDENTITY,
            Transform3D::IDENTITY,
            &mut changed,
        );

        changed.extend(sheets);
        let owners =
            |node: &Gd<Node>| std::iter::successors(node.get_owner(), |own| own.get_owner());
        let edited = changed.iter().filter(|_| can_record).flat_map(owners).collect();
        Some(Self { root, edited })
    }

    /// Has a scene that the piece is saved in keep its changes. It must have its parent by now.
    pub fn keep_changes(&self) {
        for scene in self.edited.iter().filter(|scene| scene.is_instance_valid()) {
            scene
                .get_parent()
                .iter_mut()
                .for_each(|parent| parent.set_editable_instance(scene, true));
        }
    }
}

/// From positions in the scene's cells to those in the map's.
fn to_map(placement: Placement, origin: Cell) -> Transform3D {
    let lift = |cell: Cell| Vector3::new(cell.x as f32, 0.0, cell.y as f32);
    let [across, down] = [Direction::Right, Direction::Down]
        .map(|way| lift(placement.direction_on_map(way).offset()));
    let middle =
        lift(placement.cell_on_map(Cell::default() - origin)) + Vector3::new(0.5, 0.0, 0.5);
    Transform3D::from_cols(across, Vector3::UP, down, middle - (across + down) / 2.0)
}

struct Mover<'a> {
    /// From the scene's space to the ground's.
    to_ground: Transform3D,
    /// From the world's space to the ground's.
    from_world: Transform3D,
    sheets: &'a [Gd<Node>],
}

impl Mover<'_> {
    /// `was` is where the parent lay in the scene, and `is` where it now lies on the ground.
    fn move_node<M: Space>(
        &self,
        mut node: Gd<Node>,
        was: Transform3D,
        is: Transform3D,
        changed: &mut Vec<Gd<Node>>,
    ) {
        // A plain Node passes no transform on, so its children stand in the world's space.
        let in_world = (Transform3D::IDENTITY, self.from_world);
        let (was, is) = match M::transform(&node) {
            None if node.is_class("CanvasLayer") || node.clone().try_cast::<Viewport>().is_ok() => {
                return;
            }
            None => in_world,
            Some(own) => {
                let (was, is) =
                    if node.get("top_level").booleanize() { in_world } else { (was, is) };
                let is_sheet = self.sheets.contains(&node);
                let wanted =
                    if is_sheet { Transform3D::IDENTITY } else { self.to_ground * was * own };
                if !wanted.approx_eq(&(is * own)) && is.basis.determinant().is_normal() {
                    M::set_transform(&mut node, is.affine_inverse() * wanted);
                    changed.push(node.clone());
                }
                (was * own, is * M::transform(&node).unwrap_or(own))
            }
        };
        for child in node.get_children().iter_shared() {
            self.move_node::<M>(child, was, is, changed);
        }
    }
}
