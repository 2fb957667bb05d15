//! The TileMapLayers or GridMaps that a level is painted into.

use godot::prelude::*;

use crate::backend::{
    PaintBackend, REPLACED_CELL_SIZE, SurfaceArtBackend, storey_ground, storey_name,
};
use crate::util::{hiding, tree, y_sort};

/// The index of the target that holds the floor. Internal layers are children of this one.
pub const GROUND: usize = 0;
pub const WALLS: usize = 1;
pub const DECORATION: usize = 2;
pub const SURFACE_ART: usize = 3;
/// Edge walls in 3D, and the walls that cover secret passages in 2D.
pub const EDGES: usize = 4;

/// Metadata of a layer that shows a theme's library: that library, and the user's own.
pub const REPLACED_LIBRARY: &str = "_dungeon_lent_library";

pub struct Target<B: PaintBackend> {
    /// The name of the node when it is baked. An internal node has `Dungeon` before this name.
    pub name: &'static str,
    /// The user's node. Without one, an internal node is made when the target gets cells.
    pub given: Option<Gd<B::Layer>>,
}

pub struct Targets<B: PaintBackend> {
    /// The parent of the ground, if the user gave no ground.
    pub host: Gd<Node>,
    pub list: Vec<Target<B>>,
}

impl<B: PaintBackend> Targets<B> {
    /// Without a node for the ground, the host's parent serves if it is a layer.
    pub fn new(host: Gd<Node>, mut given: Vec<Option<Gd<B::Layer>>>) -> Self {
        let names = ["Ground", "Walls", "Decoration", "SurfaceArt", B::EDGES_NAME];
        given.resize(names.len(), None);
        given[GROUND] = given[GROUND].take().or_else(|| host.get_parent()?.try_cast().ok());
        let mut list: Vec<Target<B>> = Vec::new();
        for (name, node) in names.into_iter().zip(given) {
            // A node that is assigned twice serves only its first target.
            let is_new = list.iter().all(|earlier| earlier.given != node);
            list.push(Target { name, given: node.filter(|_| is_new) });
        }
        Self { host, list }
    }

    /// The same targets, all as internal nodes below `host`.
    pub fn internal_in(&self, host: Gd<Node>) -> Self {
        let list = self.list.iter().map(|target| Target { name: target.name, given: None });
        Self { host, list: list.collect() }
    }

    /// New targets for one storey, which are like these. Their ground has no parent yet. Only the
    /// layers that are `used` get a node.
    pub fn new_for_storey(&self, storey: usize, used: [bool; 5]) -> Self
    where
        B: SurfaceArtBackend,
    {
        let mut targets = self.internal_in(self.ground().upcast());
        // In the order of drawing.
        for index in [GROUND, SURFACE_ART, WALLS, EDGES, DECORATION] {
            if index != GROUND && !used[index] {
                continue;
            }
            let layer = B::Layer::new_alloc();
            let mut node = layer.clone().upcast::<Node>();
            match self.list[index].given.as_ref().filter(|_| index != GROUND) {
                Some(model) => {
                    copy_properties::<B>(&mut node, model.upcast_ref());
                    node.set("z_index", &model.upcast_ref::<Node>().get("z_index"));
                }
                None => self.copy_model(index, &mut node),
            }
            match targets.list[GROUND].given.clone() {
                Some(ground) => {
                    node.set_name(self.list[index].name);
                    ground.upcast::<Node>().add_child(&node);
                }
                None => node.set_name(&storey_name(storey)),
            }
            targets.list[index].given = Some(layer);
        }
        targets
    }

    /// The targets that [`Self::new_for_storey`] made, if they are below the ground.
    pub fn of_storey(&self, storey: usize) -> Option<Self> {
        let ground = storey_ground(&self.layer(GROUND)?, storey)?;
        let mut targets = self.internal_in(self.ground().upcast());
        for target in &mut targets.list {
            target.given = tree::child_named(&ground.clone().upcast(), target.name);
        }
        targets.list[GROUND].given = Some(ground);
        Some(targets)
    }

    /// The nodes that the user gave.
    pub fn given(&self) -> impl Iterator<Item = &Gd<B::Layer>> {
        self.list.iter().filter_map(|target| target.given.as_ref())
    }

    pub fn are_alive(&self) -> bool {
        self.host.is_instance_valid() && self.given().all(Gd::is_instance_valid)
    }

    /// The node of a target, if it has one.
    pub fn layer(&self, index: usize) -> Option<Gd<B::Layer>> {
        self.list[index].given.clone().or_else(|| self.internal(index))
    }

    /// The layer of walls, if there is one, and then the ground.
    pub fn terrain_layers(&self) -> Vec<Gd<B::Layer>> {
        [WALLS, GROUND].into_iter().filter_map(|index| self.layer(index)).collect()
    }

    pub fn layer_or_new(&self, index: usize) -> Gd<B::Layer> {
        self.layer(index).unwrap_or_else(|| {
            let layer = B::Layer::new_alloc();
            let parent = if index == GROUND { self.host.clone() } else { self.ground().upcast() };
            let node = layer.clone().upcast::<Node>();
            tree::add_internal(&parent, node.clone(), &self.internal_name(index));
            // It is drawn right after the ground, even if an earlier level has made other layers.
            if index == SURFACE_ART && node.is_instance_valid() {
                node.get_parent().iter_mut().for_each(|parent| parent.move_child(&node, 0));
            }
            layer
        })
    }

    /// The node of the ground, which is made if there is none yet.
    pub fn ground(&self) -> Gd<B::Layer> {
        self.layer_or_new(GROUND)
    }

    /// For the ground, the walls and the decoration, the node whose settings their cells get.
    pub fn models(&self) -> [Gd<B::Layer>; 3] {
        std::array::from_fn(|index| self.list[index].given.clone().unwrap_or_else(|| self.ground()))
    }

    /// Makes `layer`, a new or internal node for the target `index`, draw and collide like the ground.
    /// Edge walls are like the other walls instead.
    pub fn copy_model(&self, index: usize, layer: &mut Gd<Node>)
    where
        B: SurfaceArtBackend,
    {
        let (model, fitted) = match index {
            EDGES => (self.list[WALLS].given.clone(), B::FITTED_TO_EDGES),
            SURFACE_ART => (None, B::FITTED),
            _ => (None, &[][..]),
        };
        let model = model.unwrap_or_else(|| self.ground());
        copy_properties_except::<B>(layer, model.upcast_ref(), fitted);
    }

    /// As [`Self::ground`], at a time when the host is known to accept children.
    pub fn make_ground(&self) {
        if self.layer(GROUND).is_none() {
            let layer = B::Layer::new_alloc().upcast();
            tree::add_internal_now(&self.host, layer, &self.internal_name(GROUND));
        }
    }

    /// Empties every layer.
    pub fn clear(&self) {
        self.clear_unused();
        let layers = (0..self.list.len()).filter_map(|index| self.layer(index));
        layers.for_each(|mut layer| B::replace(&mut layer, &[]));
    }

    /// Empties the internal layers whose targets the user has since given a node.
    pub fn clear_unused(&self) {
        for (index, target) in self.list.iter().enumerate().filter(|(_, it)| it.given.is_some()) {
            match self.internal(index).filter(|layer| Some(layer) != target.given.as_ref()) {
                Some(_) if index == GROUND => self.internal_in(self.host.clone()).clear(),
                Some(mut layer) => B::replace(&mut layer, &[]),
                None => {}
            }
        }
    }

    /// Frees the internal layers, but not one that the user has assigned as a target.
    pub fn free_internal(&self) {
        let internal = (0..self.list.len()).rev().filter_map(|index| self.internal(index));
        let unassigned: Vec<_> =
            internal.filter(|layer| self.given().all(|given| given != layer)).collect();
        unassigned.into_iter().for_each(|layer| layer.upcast::<Node>().free());
    }

    fn internal(&self, index: usize) -> Option<Gd<B::Layer>> {
        let parent = if index == GROUND { self.host.clone() } else { self.layer(GROUND)?.upcast() };
        tree::child_named(&parent, &self.internal_name(index))
    }

    fn internal_name(&self, index: usize) -> String {
        format!("Dungeon{}", self.list[index].name)
    }
}

/// Makes `layer` draw and collide like `model`.
pub fn copy_properties<B: PaintBackend>(layer: &mut Gd<Node>, model: &Node) {
    copy_properties_except::<B>(layer, model, &[]);
}

fn copy_properties_except<B: PaintBackend>(layer: &mut Gd<Node>, model: &Node, kept: &[&str]) {
    for &name in B::INHERITED.iter().filter(|name| !kept.contains(name)) {
        // A layer's setters rebuild every cell, even for the value that the layer has.
        let value =
            hiding::own_value(model, name).unwrap_or_else(|| y_sort::users_value(model, name));
        if layer.get(name) != value {
            layer.set(name, &value);
        }
    }
    y_sort::forget_sorting(layer);
    if !kept.contains(&"cell_size") {
        let replaced =
            model.has_meta(REPLACED_CELL_SIZE).then(|| model.get_meta(REPLACED_CELL_SIZE));
        layer.set_meta(REPLACED_CELL_SIZE, &replaced.unwrap_or_default());
    }
}

/// The library that the user gave `layer`, even while a theme's library is in its place.
pub fn users_library<B: PaintBackend>(layer: &Gd<Node>) -> Option<Gd<B::Library>> {
    let current = layer.get(B::LIBRARY);
    let replaced = layer.has_meta(REPLACED_LIBRARY).then(|| layer.get_meta(REPLACED_LIBRARY));
    match replaced.and_then(|pair| pair.try_to::<VarArray>().ok()) {
        Some(pair) if pair.get(0).as_ref() == Some(&current) => pair.get(1)?.try_to().ok(),
        _ => current.try_to().ok(),
    }
}

/// Sets the library of `layer`, and remembers the user's own for [`users_library`].
pub fn replace_library<B: PaintBackend>(layer: &mut Gd<Node>, library: &Variant) {
    let users = users_library::<B>(layer).to_variant();
    let pair =
        if users == *library { Variant::nil() } else { varray![library, &users].to_variant() };
    layer.set_meta(REPLACED_LIBRARY, &pair);
    layer.set(B::LIBRARY, library);
}
