//! What the 2D and the 3D theme share about surfaces.

use dungeon_core::Result;
use dungeon_core::map::Surface;
use godot::prelude::*;

use crate::util::property::Table;

/// A `surface_brushes` property.
pub type SurfaceBrushes<T> = Table<StringName, Option<Gd<T>>>;

/// The id of each brush that is not empty, and what `read` makes of the brush.
pub fn read<T: GodotClass, B>(
    brushes: &SurfaceBrushes<T>,
    mut read: impl FnMut(Gd<T>) -> Result<Option<B>>,
) -> Result<Vec<(String, B)>> {
    let mut found = Vec::new();
    for (id, brush) in brushes.0.iter_shared().filter_map(|(id, brush)| Some((id, brush?))) {
        let brush = read(brush).map_err(|it| it.within(format!("surface_brushes[\"{id}\"]")))?;
        found.extend(brush.map(|brush| (id.to_string(), brush)));
    }
    Ok(found)
}

/// A warning for each of `brushes` whose id is not among `known`. It is no error, since generators
/// with other surfaces may share the theme.
pub fn unknown<'a, B: 'a>(
    brushes: impl Iterator<Item = &'a (String, B)>,
    known: &[String],
) -> Vec<String> {
    let warning = |(id, _): &(String, B)| {
        format!(
            "surface_brushes has a brush for \"{id}\", but there is no such surface. Use one of \
             {}, or add it to surface_types.",
            known.join(", ")
        )
    };
    brushes
        .filter(|brush| !known.contains(&brush.0) && !Surface::is_of_stack(&brush.0))
        .map(warning)
        .collect()
}
