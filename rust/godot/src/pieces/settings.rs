//! From a piece's properties to the core's piece.

use dungeon_core::generate::layout::connector::{Outline, Piece};
use dungeon_core::map::AreaKind;
use dungeon_core::{Result, refuse};
use godot::prelude::*;

use super::readings::kept_or_read;
use super::scene_reader::SceneReader;
use crate::backend::{Meshes, PieceBackend, Tiles};
use crate::resources::piece::PieceData;
use crate::util::convert::{choice, int};

/// A piece without text may have its scene instantiated, to read its shape.
pub fn settings(piece: &PieceData) -> Result<Piece> {
    let kinds = [AreaKind::Room, AreaKind::Corridor, AreaKind::DeadEnd];
    Ok(Piece {
        id: piece.id.clone(),
        kind: choice("kind", piece.kind, &kinds)?,
        outline: outline(piece)?,
        substitutions: piece.substitutions.clone(),
        weight: piece.weight,
        min_count: int("min_count", piece.min_count)?,
        max_count: int("max_count", piece.max_count)?,
        can_rotate: piece.can_rotate,
        can_mirror: piece.can_mirror,
    })
}

pub fn outline(piece: &PieceData) -> Result<Outline> {
    match (&piece.scene_2d, &piece.scene_3d) {
        _ if piece.has_text() => Ok(Outline::Text(piece.text.clone())),
        (Some(scene), _) => outline_of::<Tiles>(piece, scene),
        (_, Some(scene)) => outline_of::<Meshes>(piece, scene),
        _ => refuse!("it has no shape. Give it a text, a scene_2d or a scene_3d."),
    }
}

fn outline_of<B: PieceBackend>(piece: &PieceData, scene: &Gd<PackedScene>) -> Result<Outline> {
    kept_or_read(piece, scene, B::SCENE, |_| SceneReader::<B>::new(scene)?.outline())
}
