//! The built-in art for surfaces, which has a library and a layer of its own.

use dungeon_core::tiling::SurfaceArt;
use godot::prelude::*;

use super::paint::{PaintBackend, Painted};

pub trait SurfaceArtBackend: PaintBackend {
    /// The path of the library that goes with [`PaintBackend::BUILT_IN`].
    const SURFACE_ART: &str;
    /// Those of [`PaintBackend::INHERITED`] that [`Self::fit`] sets instead.
    const FITTED: &[&str];

    /// A new library that has each of `arts` at its number, with that colour over it. It suits the
    /// library `ground`. `library` is left as it is.
    fn with_copies(
        library: &Gd<Self::Library>,
        ground: &Gd<Self::Library>,
        arts: &[(SurfaceArt, Color)],
    ) -> Gd<Self::Library>;

    /// Whether a ground with that library needs [`Self::with_copies`] for every surface.
    fn needs_copies(_ground: &Gd<Self::Library>) -> bool {
        false
    }

    /// Lays the cells of `layer` on those of `ground`, whatever their size. `floor` is a floor cell
    /// of the ground, which may not be written yet.
    fn fit(layer: &mut Gd<Self::Layer>, ground: &Gd<Self::Layer>, floor: Option<&Painted<Self>>);

    /// Why the art cannot lie on the cells of a ground with that library, if it cannot.
    fn misfit(_ground: &Gd<Self::Library>) -> Option<&'static str> {
        None
    }
}

/// A layer's setters rebuild every cell, even for the value that the layer has.
pub fn set_if_other(layer: &mut Node, property: &str, value: impl ToGodot) {
    if layer.get(property) != value.to_variant() {
        layer.set(property, &value.to_variant());
    }
}
