//! Where a spawned node stands, in 2D and in 3D.

use dungeon_core::tiling::SceneDecoration;
use dungeon_core::{Cell, Direction, Map, Rect};
use godot::classes::{CanvasItem, Control, GridMap, TileMapLayer};
use godot::prelude::*;

use super::paint::PaintBackend;
use super::paint_2d::Tiles;
use super::paint_3d::{Meshes, global_transform};
use super::placeholder_2d::DungeonPlaceholder2D;
use super::placeholder_3d::DungeonPlaceholder3D;
use crate::resources::population::DungeonSpawnEntry;

pub struct SpawnPlace {
    pub cells: Rect,
    pub facing: Option<Direction>,
    /// Above the ground of its storey, if the floor there is not a cell of that ground.
    pub height: Option<f32>,
    /// In 3D, how many cells the node is moved along its own +Z.
    pub standout: f32,
}

pub trait SpawnBackend: PaintBackend {
    /// The property that holds a scene for this backend.
    const SCENE: &str;
    /// The class of a scene's root that belongs to the other backend.
    const FOREIGN_ROOT: &str;

    fn scene_of(entry: &DungeonSpawnEntry) -> Option<Gd<PackedScene>>;

    /// The scene of each decoration that has one, with the decoration's index.
    fn decoration_scenes(theme: &Self::Theme) -> Vec<(usize, Gd<PackedScene>)>;

    /// Where the scene of `decoration` stands.
    fn decoration_place(decoration: &SceneDecoration) -> SpawnPlace;

    /// The node for a spawn that has no scene.
    fn placeholder(ground: &Gd<Self::Layer>) -> Gd<Node>;

    /// Moves `node`, which will be a child of `parent`, to the middle of its cells. The root's own
    /// transform still applies on top.
    fn place(
        node: &mut Gd<Node>,
        parent: &Gd<Node>,
        ground: &Gd<Self::Layer>,
        map: &Map,
        place: SpawnPlace,
    );
}

fn corners(cells: Rect) -> [Cell; 2] {
    [cells.top_left(), Cell::new(cells.right() - 1, cells.bottom() - 1)]
}

impl SpawnBackend for Tiles {
    const SCENE: &str = "scene_2d";
    const FOREIGN_ROOT: &str = "Node3D";

    fn scene_of(entry: &DungeonSpawnEntry) -> Option<Gd<PackedScene>> {
        entry.scene_2d.clone()
    }

    fn decoration_scenes(theme: &Self::Theme) -> Vec<(usize, Gd<PackedScene>)> {
        theme.decoration_scenes()
    }

    fn decoration_place(decoration: &SceneDecoration) -> SpawnPlace {
        SpawnPlace { cells: Rect::of(decoration.cell), facing: None, height: None, standout: 0.0 }
    }

    fn placeholder(ground: &Gd<TileMapLayer>) -> Gd<Node> {
        let tile =
            ground.get_tile_set().map(|tile_set| tile_set.get_tile_size()).unwrap_or_default();
        DungeonPlaceholder2D::with_cell_size(tile.x.min(tile.y) as f32).upcast()
    }

    fn place(
        node: &mut Gd<Node>,
        parent: &Gd<Node>,
        ground: &Gd<TileMapLayer>,
        map: &Map,
        SpawnPlace { cells, facing, .. }: SpawnPlace,
    ) {
        let parent = parent.clone().try_cast::<CanvasItem>();
        let to_parent = parent
            .map_or(Transform2D::IDENTITY, |parent| parent.get_global_transform().affine_inverse());
        let at = |cell| to_parent * Self::cell_to_global(ground, cell);
        let [first, last] = corners(cells).map(|cell| map.in_storey(cell));
        let middle = (at(first) + at(last)) / 2.0;
        if let Ok(mut node) = node.clone().try_cast::<Node2D>() {
            let angle = facing.map_or(0.0, |facing| (at(first.step(facing)) - at(first)).angle());
            let own = node.get_transform();
            node.set_transform(Transform2D::from_angle_origin(angle, middle) * own);
        } else if let Ok(mut control) = node.clone().try_cast::<Control>() {
            let own = control.get_position();
            control.set_position(middle + own);
        }
    }
}

impl SpawnBackend for Meshes {
    const SCENE: &str = "scene_3d";
    const FOREIGN_ROOT: &str = "CanvasItem";

    fn scene_of(entry: &DungeonSpawnEntry) -> Option<Gd<PackedScene>> {
        entry.scene_3d.clone()
    }

    fn decoration_scenes(theme: &Self::Theme) -> Vec<(usize, Gd<PackedScene>)> {
        theme.decoration_scenes()
    }

    /// A face is measured from the edge of the wall's cell. A decoration's front is +Z,
    /// where a spawn's is -Z.
    fn decoration_place(decoration: &SceneDecoration) -> SpawnPlace {
        let &SceneDecoration { cell, facing, is_on_face, .. } = decoration;
        let standout = decoration.standout as f32 / 1000.0;
        let cells = Rect::spanning(cell, if is_on_face { cell.step(facing) } else { cell });
        SpawnPlace { cells, facing: Some(facing.opposite()), height: None, standout }
    }

    fn placeholder(ground: &Gd<GridMap>) -> Gd<Node> {
        let cell = ground.get_cell_size();
        DungeonPlaceholder3D::with_cell_size(cell.x.min(cell.z)).upcast()
    }

    fn place(
        node: &mut Gd<Node>,
        parent: &Gd<Node>,
        ground: &Gd<GridMap>,
        map: &Map,
        SpawnPlace { cells, facing, height, standout }: SpawnPlace,
    ) {
        let Ok(mut node) = node.clone().try_cast::<Node3D>() else { return };
        let parent = parent.clone().try_cast().map_or(Transform3D::IDENTITY, global_transform);
        let to_parent = parent.affine_inverse() * global_transform(ground.clone().upcast());
        let [first, last] = corners(cells).map(|cell| Self::cell_to_local(ground, map, cell));
        let Cell { x, y } = facing.map(Direction::offset).unwrap_or_default();
        let ahead = Vector3::new(x as f32, 0.0, y as f32) * ground.get_cell_size();
        let middle = (first + last) / 2.0 - ahead * standout;
        let storey = map.stack().map(|stack| stack.storey_of(cells.top_left()));
        let height =
            height.map(|own| own + storey.map_or(0.0, |it| Self::storey_offset(ground, it)));
        // Unturned, a node looks along -Z, which is up on the map.
        let turns = facing.map_or(0, |facing| Direction::Up as i32 - facing as i32);
        let turn = Basis::from_axis_angle(Vector3::UP, turns as f32 * std::f32::consts::FRAC_PI_2);
        let placed = Transform3D::new(
            to_parent.basis.orthonormalized() * turn,
            to_parent * Vector3 { y: height.unwrap_or(middle.y), ..middle },
        );
        let own = node.get_transform();
        node.set_transform(placed * own);
    }
}
