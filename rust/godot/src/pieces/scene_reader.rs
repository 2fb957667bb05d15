//! A piece's scene, made outside the tree for as long as it takes to read it.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use dungeon_core::generate::layout::connector::{Marker, Outline};
use dungeon_core::{Result, refuse};
use godot::builtin::math::ApproxEq;
use godot::prelude::*;

use crate::backend::{MarkerData, PieceBackend, UsedCell, cell_at, library_of};
use crate::util::tree;

/// A TileMapLayer or GridMap of a scene.
pub struct Layer<B: PieceBackend> {
    pub node: Gd<B::Layer>,
    /// In lower case.
    pub name: String,
    /// From positions in its cells to the scene's space.
    cell_space: Transform3D,
    cells: OnceCell<Vec<UsedCell>>,
}

impl<B: PieceBackend> Layer<B> {
    fn new(node: Gd<B::Layer>, transform: Transform3D) -> Self {
        let name = node.upcast_ref::<Node>().get_name().to_string().to_lowercase();
        let cell_space = transform * B::cell_space(&node, library_of::<B>(&node).as_ref());
        Self { node, name, cell_space, cells: OnceCell::new() }
    }

    pub fn cells(&self) -> &[UsedCell] {
        self.cells.get_or_init(|| B::used_cells(&self.node))
    }
}

/// A marker of a scene.
pub struct SceneMarker {
    pub node: Gd<Node>,
    /// In the scene's space.
    pub transform: Transform3D,
    data: MarkerData,
}

/// The layers and the markers of a scene, in tree order. Nothing below a marker counts, since it
/// comes and goes with the connector.
pub struct Contents<B: PieceBackend> {
    pub layers: Vec<Layer<B>>,
    pub markers: Vec<SceneMarker>,
}

impl<B: PieceBackend> Contents<B> {
    pub fn of(root: &Gd<Node>) -> Self {
        let mut contents = Self { layers: Vec::new(), markers: Vec::new() };
        contents.add(root.clone(), Transform3D::IDENTITY);
        contents
    }

    fn add(&mut self, node: Gd<Node>, parent: Transform3D) {
        let transform = B::transform(&node).map_or(Transform3D::IDENTITY, |own| parent * own);
        if let Some(data) = MarkerData::of::<B>(&node) {
            return self.markers.push(SceneMarker { node, transform, data });
        }
        self.layers.extend(node.clone().try_cast().map(|node| Layer::new(node, transform)));
        node.get_children().iter_shared().for_each(|child| self.add(child, transform));
    }

    /// The layer called Floor, or the only one unless its name says otherwise.
    pub fn floor(&self) -> Option<&Layer<B>> {
        match &self.layers[..] {
            [only] if only.name != "walls" && only.name != "decoration" => Some(only),
            layers => layers.iter().find(|layer| layer.name == "floor"),
        }
    }

    /// The layer whose cells are the scene's.
    pub fn reference(&self) -> Option<&Layer<B>> {
        self.floor().or(self.layers.first())
    }

    /// From positions in cells to the scene's space, if it has a layer.
    pub fn cell_space(&self) -> Option<Transform3D> {
        self.reference().map(|layer| layer.cell_space)
    }

    /// The layers whose cells are the scene's. Any other is a node like the rest.
    pub fn aligned(&self) -> impl Iterator<Item = &Layer<B>> {
        let space = self.cell_space().unwrap_or_default();
        self.layers.iter().filter(move |layer| layer.cell_space.approx_eq(&space))
    }

    /// Each marker as the core knows it, given the scene's [`Self::cell_space`].
    pub fn read_markers(&self, cell_space: Transform3D) -> Result<Vec<Marker>> {
        let to_cells = cell_space.affine_inverse();
        let read = |marker: &SceneMarker| {
            let read = marker.data.at(cell_at(to_cells * marker.transform.origin));
            read.map_err(|error| error.within(format!("marker \"{}\"", marker.node.get_name())))
        };
        self.markers.iter().map(read).collect()
    }
}

/// Owns the instance, and frees it when dropped.
pub struct SceneReader<B: PieceBackend> {
    pub root: Gd<Node>,
    pub contents: Contents<B>,
}

impl<B: PieceBackend> SceneReader<B> {
    pub fn new(scene: &Gd<PackedScene>) -> Result<Self> {
        let Some(root) = scene.can_instantiate().then(|| scene.instantiate()).flatten() else {
            refuse!("{} is an empty or broken scene. Assign a saved scene, or null.", B::SCENE);
        };
        let reader = Self { contents: Contents::of(&root), root };
        if !reader.root.is_class(B::ROOT) {
            let class = reader.root.get_class();
            refuse!("the root of {} is a {class}. Change its type to {}.", B::SCENE, B::ROOT);
        }
        if reader.contents.cell_space().is_some_and(|space| !space.basis.determinant().is_normal())
        {
            refuse!("the cells of {} have no area. Give its layers a scale above 0.", B::SCENE);
        }
        Ok(reader)
    }

    pub fn outline(&self) -> Result<Outline> {
        let contents = &self.contents;
        let Some((layer, cell_space)) = contents.floor().zip(contents.cell_space()) else {
            refuse!(
                "{} has no {} called Floor. Give that name to the one whose cells are walkable, \
                 or draw the shape in text.",
                B::SCENE,
                B::Layer::class_id()
            );
        };
        let mut floor: BTreeSet<_> = layer.cells().iter().map(|used| used.cell).collect();
        for layer in contents.aligned() {
            let is_walls = layer.name == "walls";
            for used in layer.cells().iter().filter(|used| is_walls || used.is_wall) {
                floor.remove(&used.cell);
            }
        }
        let markers = contents.read_markers(cell_space)?;
        Ok(Outline::Painted { floor: floor.into_iter().collect(), markers })
    }
}

impl<B: PieceBackend> Drop for SceneReader<B> {
    fn drop(&mut self) {
        tree::free(self.root.clone());
    }
}
