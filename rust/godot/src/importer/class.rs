use dungeon_core::importer::{Template, guess_slot};
use godot::classes::{MeshLibrary, Texture2D, TileSet};
use godot::prelude::*;

use super::mesh_library::{self, Item};
use super::terrain::NewTerrain;
use crate::util::convert::{ToEngine, choice};
use crate::util::log;

/// Makes terrains from a tile sheet, and a MeshLibrary from model files.
///
/// In the editor, a generator's **Themes** menu does the same with a dialog. This example paints a
/// dungeon with a sheet that has a floor tile, and beside it a box of 3×3 wall tiles:
///
/// ```gdscript
/// var sheet := preload("res://sheet.png")
/// var tiles := TileSet.new()
/// tiles.tile_size = Vector2i(16, 16)
/// DungeonImporter.add_terrain(tiles, sheet, DungeonImporter.TEMPLATE_SINGLE_TILE, Vector2i(0, 0), "floor")
/// DungeonImporter.add_terrain(tiles, sheet, DungeonImporter.TEMPLATE_BOX_3X3, Vector2i(1, 0), "wall")
/// generator.theme = DungeonTheme2D.new()
/// generator.theme.tile_set = tiles
/// ```
#[derive(GodotClass)]
#[class(tool, init, base = RefCounted)]
pub struct DungeonImporter {
    base: Base<RefCounted>,
}

#[godot_api]
impl DungeonImporter {
    /// 47 tiles in 12 columns and 4 rows, in the order of Godot's "3×3 minimal" template.
    #[constant]
    const TEMPLATE_BLOB_47: i64 = 0;
    /// 4×4 tiles that join at their sides: a column, a row, a box of 3×3 and a lone tile.
    #[constant]
    const TEMPLATE_SIDES_16: i64 = 1;
    /// 4×4 tiles that join at their corners, in the order of Godot's "2×2" template. Tile sets for
    /// a dual grid have this order too.
    #[constant]
    const TEMPLATE_CORNERS_16: i64 = 2;
    /// 3×3 tiles: four corners, four edges and a middle.
    #[constant]
    const TEMPLATE_BOX_3X3: i64 = 3;
    /// 2 columns and 3 rows: a ground or wall-top autotile of RPG Maker VX, MV or MZ.
    #[constant]
    const TEMPLATE_RPG_MAKER: i64 = 4;
    /// One tile, which is used for every cell.
    #[constant]
    const TEMPLATE_SINGLE_TILE: i64 = 5;

    /// Adds a finished terrain to `tile_set`, and returns the terrain's index. The terrain is in the
    /// first terrain set whose mode is Match Corners and Sides. In a new TileSet, that is set 0.
    /// After an error, returns -1 and changes nothing.
    ///
    /// `template` is one of the `TEMPLATE_` constants. `origin` is the place of the template's top
    /// left tile in `texture`, counted in tiles of the TileSet's `tile_size`. If the TileSet already
    /// has an atlas of `texture`, that atlas's tile size, margins and separation are used.
    ///
    /// If `name` is `wall`, `wall_face` or `solid`, the tiles get collision on physics layer 0.
    ///
    /// For [constant TEMPLATE_CORNERS_16], [constant TEMPLATE_BOX_3X3] and
    /// [constant TEMPLATE_RPG_MAKER], 47 tiles are composed from quarters of your tiles. They are
    /// saved inside the TileSet, and do not follow later changes to `texture`.
    #[func]
    fn add_terrain(
        tile_set: Option<Gd<TileSet>>,
        texture: Option<Gd<Texture2D>>,
        template: i64,
        origin: Vector2i,
        name: GString,
    ) -> i64 {
        let terrain = NewTerrain::read(tile_set, texture, template, origin, name);
        log::logged(terrain.map_err(|error| error.within("DungeonImporter.add_terrain")))
            .map_or(-1, |terrain| terrain.add().into())
    }

    /// Returns a MeshLibrary with one item for each PackedScene in `scenes`, such as a loaded glTF
    /// file. The ids count from 0, and each item is named after its file. Returns `null` after an
    /// error, such as a scene with no mesh.
    ///
    /// An item has all the visible meshes of its scene, with their transforms and materials. Its
    /// collision is the shapes of the scene's static bodies, or else the triangles of its meshes.
    ///
    /// A model with the word `door`, `doorway` or `gate` in its name is kept passable. Meshes that
    /// shut its opening are left out. If the door is one mesh with its frame, the item gets no
    /// collision, and you get a warning.
    #[func]
    fn make_mesh_library(scenes: AnyArray) -> Option<Gd<MeshLibrary>> {
        let library = mesh_library::make(&scenes);
        log::logged(library.map_err(|error| error.within("DungeonImporter.make_mesh_library")))
    }

    /// As `add_terrain`, for the editor's dialog: gives the index, or the error as text.
    #[func]
    fn _try_terrain(
        tile_set: Option<Gd<TileSet>>,
        texture: Option<Gd<Texture2D>>,
        template: i64,
        origin: Vector2i,
        name: GString,
    ) -> Variant {
        match NewTerrain::read(tile_set, texture, template, origin, name) {
            Ok(terrain) => terrain.add().to_variant(),
            Err(error) => error.to_string().to_variant(),
        }
    }

    /// The mask of each tile of a template, by the tile's place.
    #[func]
    fn _get_masks(template: i64) -> VarDictionary {
        let mut masks = VarDictionary::new();
        for template in choice("template", template, &Template::ALL).iter() {
            template.tiles().for_each(|(place, mask)| masks.set(place.to_engine(), mask));
        }
        masks
    }

    /// One item's `mesh`, `shapes` and `warning`, or only an `error`. With `is_door`, the model is
    /// kept passable whatever its name.
    #[func]
    fn _read_model(scene: Variant, is_door: bool) -> VarDictionary {
        match Item::read(&scene, is_door) {
            Ok(Item { mesh, shapes, warning, .. }) => vdict! {
                "mesh" => &mesh, "shapes" => &shapes, "warning" => warning.unwrap_or_default(),
            },
            Err(error) => vdict! { "error" => error.to_string() },
        }
    }

    /// The slot that a model with this name is surely meant for, or an empty string.
    #[func]
    fn _guess_slot(name: GString) -> GString {
        guess_slot(&name.to_string()).unwrap_or_default().into()
    }
}
