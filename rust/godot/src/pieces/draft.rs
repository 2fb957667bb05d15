//! A piece's scene, made outside the tree for as long as it takes to read it.

use std::collections::BTreeSet;

use dungeon_core::layout::connector::{Marker, Outline};
use dungeon_core::{Result, refuse};
use godot::builtin::math::ApproxEq;
use godot::prelude::*;

use super::marker::Sign;
use super::space::{Space, cell_at, library_of};

/// A node with its transform in the scene.
pub struct Found<T: GodotClass> {
    pub node: Gd<T>,
    pub transform: Transform3D,
}

/// The layers and the markers of a scene, in tree order. Nothing below a marker counts, since it
/// comes and goes with the connector.
pub struct Contents<M: Space> {
    pub layers: Vec<Found<M::Layer>>,
    pub markers: Vec<(Found<Node>, Sign)>,
}

impl<M: Space> Contents<M> {
    pub fn of(root: &Gd<Node>) -> Self {
        let mut contents = Self { layers: Vec::new(), markers: Vec::new() };
        contents.add(root.clone(), Transform3D::IDENTITY);
        contents
    }

    fn add(&mut self, node: Gd<Node>, parent: Transform3D) {
        let transform = M::transform(&node).map_or(Transform3D::IDENTITY, |own| parent * own);
        if let Some(sign) = M::sign(&node) {
            return self.markers.push((Found { node, transform }, sign));
        }
        self.layers.extend(node.clone().try_cast().map(|node| Found { node, transform }));
        node.get_children().iter_shared().for_each(|child| self.add(child, transform));
    }

    /// The layer called Floor, or the only one unless its name says otherwise.
    pub fn floor(&self) -> Option<&Found<M::Layer>> {
        match &self.layers[..] {
            [only] if !only.is_called("walls") && !only.is_called("decoration") => Some(only),
            layers => layers.iter().find(|layer| layer.is_called("floor")),
        }
    }

    /// The layer whose cells are the scene's.
    pub fn reference(&self) -> Option<&Found<M::Layer>> {
        self.floor().or(self.layers.first())
    }

    /// From positions in cells to the scene's space, if it has a layer.
    pub fn cell_space(&self) -> Option<Transform3D> {
        self.reference().map(Self::cell_space_of)
    }

    /// The layers whose cells are the scene's. Any other is a node like the rest.
    pub fn aligned(&self) -> impl Iterator<Item = &Found<M::Layer>> {
        let space = self.cell_space().unwrap_or_default();
        self.layers.iter().filter(move |layer| Self::cell_space_of(layer).approx_eq(&space))
    }

    fn cell_space_of(layer: &Found<M::Layer>) -> Transform3D {
        layer.transform * M::cell_space(&layer.node, library_of::<M>(&layer.node).as_ref())
    }

    /// Each marker as the core knows it, given the scene's [`Self::cell_space`].
    pub fn read_markers(&self, cell_space: Transform3D) -> Result<Vec<Marker>> {
        let to_cells = cell_space.affine_inverse();
        let read = |(found, sign): &(Found<Node>, Sign)| {
            let marker = sign.at(cell_at(to_cells * found.transform.origin));
            marker.map_err(|error| error.within(format!("marker \"{}\"", found.node.get_name())))
        };
        self.markers.iter().map(read).collect()
    }
}

impl<T: Inherits<Node>> Found<T> {
    /// Whether the node has that lower-case name, whatever its own case.
    pub fn is_called(&self, name: &str) -> bool {
        self.node.upcast_ref::<Node>().get_name().to_string().to_lowercase() == name
    }
}

pub struct Draft<M: Space> {
    pub root: Gd<Node>,
    pub contents: Contents<M>,
}

impl<M: Space> Draft<M> {
    pub fn new(scene: &Gd<PackedScene>) -> Result<Self> {
        let Some(root) = scene.can_instantiate().then(|| scene.instantiate()).flatten() else {
            refuse!("{} is an empty or broken scene. Assign a saved scene, or null.", M::SCENE);
        };
        let draft = Self { contents: Contents::of(&root), root };
        if !draft.root.is_class(M::ROOT) {
            let class = draft.root.get_class();
            refuse!("the root of {} is a {class}. Change its type to {}.", M::SCENE, M::ROOT);
        }
        if draft.contents.cell_space().is_some_and(|space| !space.basis.determinant().is_normal()) {
            refuse!("the cells of {} have no area. Give its layers a scale above 0.", M::SCENE);
        }
        Ok(draft)
    }

    pub fn outline(&self) -> Result<Outline> {
        let contents = &self.contents;
        let Some((layer, cell_space)) = contents.floor().zip(contents.cell_space()) else {
            refuse!(
                "{} has no {} called Floor. Give that name to the one whose cells are walkable, \
                 or draw the shape in text.",
                M::SCENE,
                M::Layer::class_id()
            );
        };
        let mut floor: BTreeSet<_> =
            M::used_cells(&layer.node).iter().map(|used| used.cell).collect();
        for layer in contents.aligned() {
            let is_walls = layer.is_called("walls");
            for used in M::used_cells(&layer.node).iter().filter(|used| is_walls || used.is_wall) {
                floor.remove(&used.cell);
            }
        }
        let markers = contents.read_markers(cell_space)?;
        Ok(Outline::Painted { floor: floor.into_iter().collect(), markers })
    }
}

impl<M: Space> Drop for Draft<M> {
    fn drop(&mut self) {
        crate::nodes::free(self.root.clone());
    }
}
