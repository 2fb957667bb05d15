//! Moves a new instance of a piece's scene to its place on the map.
//!
//! The root turns and mirrors, so that scripts and animations go on working in the piece's own
//! space. Its layers turn back and get the map's cells, since terrain must stay upright.

use dungeon_core::map::{PlacedPiece, Placement};
use dungeon_core::tiling::{CellUsage, KeptCells};
use dungeon_core::{Cell, Direction};
use godot::builtin::math::ApproxEq;
use godot::classes::packed_scene::GenEditState;
use godot::classes::{Os, Viewport};
use godot::prelude::*;

use super::placed_marker;
use super::scenes::PieceScene;
use crate::backend::{Content, PieceBackend, library_of};
use crate::util::y_sort;

/// An instance that is ready to become a child of the ground.
pub struct PlacedScene {
    pub root: Gd<Node>,
    /// The scenes that had nodes changed, if a saved scene can record that.
    edited: Vec<Gd<Node>>,
}

impl PlacedScene {
    pub fn new<B: PieceBackend>(
        piece_scene: &PieceScene,
        piece: &PlacedPiece,
        kept: &KeptCells<Content<B>>,
        ground: &Gd<B::Layer>,
    ) -> Option<Self> {
        // Only the editor's build can tell what an instance has that its file lacks.
        let path = piece_scene.scene.get_path();
        let can_record =
            Os::singleton().has_feature("editor") && !path.is_empty() && !path.contains("::");
        let state = if can_record { GenEditState::INSTANCE } else { GenEditState::DISABLED };
        let root = piece_scene.scene.instantiate_ex().edit_state(state).done()?;
        if !ground.is_instance_valid() {
            root.free();
            return None;
        }

        let mut changed = Vec::new();
        for (path, connector) in &piece_scene.parts.markers {
            let Some(mut node) = root.get_node_or_null(path) else { continue };
            let is_open = connector.and_then(|index| kept.open_connectors.get(index));
            placed_marker::set_placed(&mut node, is_open == Some(&true));
            changed.push(node);
        }
        let mut layers = Vec::new();
        for (path, cells) in piece_scene.parts.layers.iter().zip(&kept.layers) {
            let Some(mut layer) = root.try_get_node_as::<B::Layer>(path) else { continue };
            B::write(&mut layer, cells);
            let mut layer = layer.upcast();
            if cells.iter().all(|cell| cell.usage != CellUsage::Wall)
                && cells.iter().any(|cell| cell.usage == CellUsage::Floor)
            {
                y_sort::keep_behind_like(&mut layer, ground.upcast_ref());
            }
            layers.push(layer);
        }
        let to_ground = B::cell_space(ground, library_of::<B>(ground).as_ref())
            * to_map(piece.placement, piece_scene.parts.origin)
            * piece_scene.parts.cell_space.affine_inverse();
        let from_world = B::global_transform(ground).affine_inverse();
        let mover = Mover { to_ground, from_world, layers: &layers };
        mover.move_node::<B>(
            root.clone(),
            Transform3D::IDENTITY,
            Transform3D::IDENTITY,
            &mut changed,
        );

        // A root that is sorted already shows that the designer has chosen what is sorted.
        if y_sort::is_sorted(&ground.clone().upcast()) && !y_sort::is_sorted(&root) {
            layers.iter().chain([&root]).for_each(y_sort::sort_up_to_root);
        }

        changed.extend(layers);
        let owners =
            |node: &Gd<Node>| std::iter::successors(node.get_owner(), |own| own.get_owner());
        let edited = changed.iter().filter(|_| can_record).flat_map(owners).collect();
        Some(Self { root, edited })
    }

    /// Makes a saved scene keep the changes to the piece's nodes. The root must have its parent.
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
    layers: &'a [Gd<Node>],
}

impl Mover<'_> {
    /// `was` is where the parent lay in the scene, and `is` where it now lies on the ground.
    fn move_node<B: PieceBackend>(
        &self,
        mut node: Gd<Node>,
        was: Transform3D,
        is: Transform3D,
        changed: &mut Vec<Gd<Node>>,
    ) {
        // A plain Node passes no transform on, so its children stand in the world's space.
        let in_world = (Transform3D::IDENTITY, self.from_world);
        let (was, is) = match B::transform(&node) {
            None if node.is_class("CanvasLayer") || node.clone().try_cast::<Viewport>().is_ok() => {
                return;
            }
            None => in_world,
            Some(own) => {
                let (was, is) =
                    if node.get("top_level").booleanize() { in_world } else { (was, is) };
                let is_layer = self.layers.contains(&node);
                let wanted =
                    if is_layer { Transform3D::IDENTITY } else { self.to_ground * was * own };
                if !wanted.approx_eq(&(is * own)) && is.basis.determinant().is_normal() {
                    B::set_transform(&mut node, is.affine_inverse() * wanted);
                    changed.push(node.clone());
                }
                (was * own, is * B::transform(&node).unwrap_or(own))
            }
        };
        for child in node.get_children().iter_shared() {
            self.move_node::<B>(child, was, is, changed);
        }
    }
}
