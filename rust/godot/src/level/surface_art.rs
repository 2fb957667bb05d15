//! Finds the library of the built-in art for a map's surfaces.

use dungeon_core::map::Surface;
use dungeon_core::tiling::SurfaceArt;
use dungeon_core::{Result, refuse};
use godot::prelude::*;

use crate::backend::SurfaceArtBackend;
use crate::util::convert;

/// The library for a map's surface `types`, on a ground with the library `ground`.
pub fn library<B: SurfaceArtBackend>(
    ground: &Gd<B::Library>,
    types: &[Surface],
) -> Result<Gd<B::Library>> {
    const WAY_OUT: &str = "Give the theme a brush for each surface in surface_brushes";
    if let Some(reason) = B::misfit(ground) {
        refuse!("The built-in art for surfaces is left out, because {reason}. {WAY_OUT}.");
    }
    let path = path::<B>(&ground.upcast_ref::<Resource>().get_path().to_string());
    let Ok(library) = try_load(&path) else {
        refuse!("The built-in art at {path} is missing. {WAY_OUT}, or restore the file.");
    };
    let with_color = |(art, surface): (SurfaceArt, &Surface)| {
        (
            art,
            if art.is_grey() {
                convert::color(surface.color).with_alpha(1.0)
            } else {
                Color::WHITE
            },
        )
    };
    let arts = SurfaceArt::of_types(types).into_iter().zip(types);
    let arts: Vec<_> = arts.map(with_color).collect();
    let needs_copy = B::needs_copies(ground) || arts.iter().any(|(art, _)| art.is_copy());
    Ok(if needs_copy { B::with_copies(&library, ground, &arts) } else { library })
}

/// Each built-in look has its own surfaces, in a file whose name has the same ending.
fn path<B: SurfaceArtBackend>(of_ground: &str) -> String {
    let stem = |path: &'static str| path.trim_end_matches(".tres");
    let ending = of_ground.strip_prefix(stem(B::BUILT_IN));
    let ending = ending.filter(|it| ["_earth.tres", "_moss.tres"].contains(it));
    format!("{}{}", stem(B::SURFACE_ART), ending.unwrap_or(".tres"))
}
