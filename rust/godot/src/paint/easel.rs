//! Decides which nodes and libraries a painting goes to.

use std::sync::Arc;

use dungeon_core::tiling::Painting;
use dungeon_core::{Result, refuse};
use godot::prelude::*;

use super::{Medium, Stroke};
use crate::nodes;

/// The names of the layers that we add: the ground under the generator, the others under the ground.
const OWN_NAMES: [&str; 3] = ["DungeonGround", "DungeonWalls", "DungeonDecoration"];

/// Metadata of a layer whose library we replaced: that library, and its own.
pub const LENT: &str = "_dungeon_lent_library";

/// The nodes to paint into.
pub struct Targets<M: Medium> {
    /// Holds the ground if the user gave none.
    pub host: Gd<Node>,
    /// The user's layers for the ground, walls and decoration.
    pub given: [Option<Gd<M::Layer>>; 3],
}

impl<M: Medium> Targets<M> {
    /// Without a first target, the host's parent serves if it is a layer.
    pub fn new(host: Gd<Node>, [ground, walls, decoration]: [Option<Gd<M::Layer>>; 3]) -> Self {
        let ground = ground.or_else(|| host.get_parent()?.try_cast().ok());
        // One layer named twice is one target.
        let walls = walls.filter(|walls| Some(walls) != ground.as_ref());
        let decoration = decoration
            .filter(|layer| Some(layer) != ground.as_ref() && Some(layer) != walls.as_ref());
        Self { host, given: [ground, walls, decoration] }
    }

    /// The first target, which is made if there is none yet.
    pub fn ground(&self) -> Gd<M::Layer> {
        self.layer_or_new(0)
    }

    /// As [`Self::ground`], at a time when the host is known to take children.
    pub fn make_ground(&self) {
        if self.layer(0).is_none() {
            nodes::add_internal_now(&self.host, M::Layer::new_alloc().upcast(), OWN_NAMES[0]);
        }
    }

    /// Empties every layer.
    pub fn clear(&self) {
        self.clear_unused();
        (0..3)
            .filter_map(|index| self.layer(index))
            .for_each(|mut layer| M::replace(&mut layer, &[]));
    }

    /// Frees the layers that are ours.
    pub fn remove_own(&self) {
        let own: Vec<_> = (0..3)
            .rev()
            .filter_map(|index| {
                self.own(index).filter(|own| !self.given.contains(&Some(own.clone())))
            })
            .collect();
        own.into_iter().for_each(|layer| layer.upcast::<Node>().free());
    }

    pub(super) fn are_alive(&self) -> bool {
        self.host.is_instance_valid() && self.given.iter().flatten().all(Gd::is_instance_valid)
    }

    /// The layer for the ground, the walls or the decoration, if there is one.
    pub fn layer(&self, index: usize) -> Option<Gd<M::Layer>> {
        self.given[index].clone().or_else(|| self.own(index))
    }

    fn own(&self, index: usize) -> Option<Gd<M::Layer>> {
        let parent = if index == 0 { self.host.clone() } else { self.layer(0)?.upcast() };
        nodes::child_named(&parent, OWN_NAMES[index])
    }

    fn layer_or_new(&self, index: usize) -> Gd<M::Layer> {
        self.layer(index).unwrap_or_else(|| {
            let layer = M::Layer::new_alloc();
            let parent = if index == 0 { self.host.clone() } else { self.ground().upcast() };
            nodes::add_internal(&parent, layer.clone().upcast(), OWN_NAMES[index]);
            layer
        })
    }

    /// Empties the layers of ours that the user has since replaced with their own.
    fn clear_unused(&self) {
        for index in (0..3).filter(|&index| self.given[index].is_some()) {
            match self.own(index).filter(|own| Some(own) != self.given[index].as_ref()) {
                Some(_) if index == 0 => {
                    Self { host: self.host.clone(), given: [None, None, None] }.clear()
                }
                Some(mut own) => M::replace(&mut own, &[]),
                None => {}
            }
        }
    }
}

/// Targets with the libraries and the art that they will be painted with.
pub struct Easel<M: Medium> {
    pub targets: Targets<M>,
    pub libraries: [Gd<M::Library>; 3],
    pub art: Arc<M::Art>,
}

impl<M: Medium> Easel<M> {
    /// Checks the theme against the libraries, changing nothing.
    pub fn new(targets: Targets<M>, theme: Option<Gd<M::Theme>>) -> Result<Self> {
        let theme = theme.unwrap_or_else(M::Theme::new_gd);
        let theme = theme.bind();
        let library = |layer: Option<Gd<M::Layer>>| {
            M::library_of(&theme).or_else(|| own_library::<M>(&layer?.upcast()))
        };
        let Some(ground) = library(targets.layer(0)).or_else(|| try_load(M::BUILT_IN).ok()) else {
            refuse!(
                "The built-in art at {} is missing. Restore it, or give the target a {}.",
                M::BUILT_IN,
                M::LIBRARY
            );
        };
        let libraries =
            [0, 1, 2].map(|index| library(targets.given[index].clone()).unwrap_or(ground.clone()));
        let art = M::read(&theme, &libraries, targets.given[1].is_some())
            .map_err(|error| error.within("theme"))?;
        Ok(Self { targets, libraries, art: Arc::new(art) })
    }

    /// Replaces the cells of the targets.
    pub fn show(&self, painting: &Painting<Stroke<M>>) {
        for (layer, strokes) in self.prepare(painting).iter_mut().zip(painting.layers()) {
            if let Some(layer) = layer {
                M::replace(layer, strokes);
            }
        }
    }

    /// The layers that exist or that `painting` needs, each with its library.
    pub(super) fn prepare(&self, painting: &Painting<Stroke<M>>) -> [Option<Gd<M::Layer>>; 3] {
        self.targets.clear_unused();
        let ground = self.targets.ground().upcast::<Node>();
        [0, 1, 2].map(|index| {
            let is_needed = !painting.layers()[index].is_empty();
            let mut layer = if is_needed {
                self.targets.layer_or_new(index)
            } else {
                self.targets.layer(index)?
            };
            let mut node = layer.clone().upcast::<Node>();
            if index > 0 && self.targets.given[index].is_none() {
                inherit::<M>(&mut node, &ground);
            }
            let library = self.libraries[index].to_variant();
            if node.get(M::LIBRARY) != library {
                // The old cells may not exist in the new library.
                M::replace(&mut layer, &[]);
                lend_library::<M>(&mut node, &library);
            }
            Some(layer)
        })
    }
}

/// Makes `layer` behave like `model`.
pub fn inherit<M: Medium>(layer: &mut Gd<Node>, model: &Node) {
    for &name in M::INHERITED {
        // Setters of layers rebuild every cell, even for the value that they have.
        if layer.get(name) != model.get(name) {
            layer.set(name, &model.get(name));
        }
    }
}

/// The library that the user gave `layer`, even while a theme's is in its place.
fn own_library<M: Medium>(layer: &Gd<Node>) -> Option<Gd<M::Library>> {
    let current = layer.get(M::LIBRARY);
    let lent =
        layer.has_meta(LENT).then(|| layer.get_meta(LENT).try_to::<VarArray>().ok()).flatten();
    match lent {
        Some(lent) if lent.get(0).as_ref() == Some(&current) => lent.get(1)?.try_to().ok(),
        _ => current.try_to().ok(),
    }
}

fn lend_library<M: Medium>(layer: &mut Gd<Node>, library: &Variant) {
    let own = own_library::<M>(layer).to_variant();
    layer.set_meta(
        LENT,
        &if own == *library { Variant::nil() } else { varray![library, &own].to_variant() },
    );
    layer.set(M::LIBRARY, library);
}
