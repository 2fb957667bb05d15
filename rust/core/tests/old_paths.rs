//! Every public path of release 0.1 still compiles, and the renamed methods still answer.

#[allow(unused_imports, reason = "compiling the imports is the test")]
mod paths {
    mod root {
        use dungeon_core::{
            Cell, CellKind, Direction, Error, Map, Rect, Request, Result, Size, Span, generate,
            generate_observed, refuse,
        };
    }
    mod carving {
        use dungeon_core::carving::{Carving, Marks, Spot, SpotScope, Zone, ZoneId};
    }
    mod check {
        use dungeon_core::check::{MAX_WEIGHT, ordered_sizes, share, size, span, weight, within};
    }
    mod drawing {
        use dungeon_core::drawing::{Drawing, spawn_symbol, terrain_symbol};
    }
    mod error {
        use dungeon_core::error::{Error, Result};
    }
    mod fog {
        use dungeon_core::fog::{Fog, MAX_RADIUS};
    }
    mod geometry {
        use dungeon_core::geometry::{Cell, Direction, Rect, Size, Span};
    }
    mod grid {
        use dungeon_core::grid::{BitGrid, Grid, Regions, Run, UnionFind, for_each_stacked_pair};
    }
    mod job {
        use dungeon_core::job::{Change, Job, Observer};
    }
    mod layout {
        use dungeon_core::layout::{Frame, Layout, MAX_SIDE, MAX_WALL_THICKNESS};
    }
    mod layout_bsp {
        use dungeon_core::layout::bsp::{Bend, BspLayout, CorridorStyle, SplitAxis};
    }
    mod layout_cave {
        use dungeon_core::layout::cave::CaveLayout;
    }
    mod layout_connector {
        use dungeon_core::layout::connector::{
            ConnectorLayout, MAX_COUNT, MAX_PIECE_SIDE, Marker, MarkerKind, Outline, Piece, Shape,
        };
    }
    mod layout_drawn {
        use dungeon_core::layout::drawn::DrawnLayout;
    }
    mod layout_maze {
        use dungeon_core::layout::maze::{Algorithm, BY_COVERAGE, MazeLayout};
    }
    mod layout_room_grid {
        use dungeon_core::layout::room_grid::{MAX_SLOT_SIDE, RoomGridLayout};
    }
    mod map {
        use dungeon_core::map::{
            Area, AreaId, AreaKind, Areas, CellKind, Connector, Door, Exits, MAX_DOOR_WIDTH,
            MAX_SCORE, Map, Origin, Palette, Partition, PlacedConnector, PlacedPiece, Placement,
            Plan, Profile, Slot, SlotId, Spawn, SpawnKind, Stat, cell_color, is_default_id,
            spawn_color,
        };
    }
    mod navigation {
        use dungeon_core::navigation::NavigationMesh;
    }
    mod playback {
        use dungeon_core::playback::{MAX_CELLS, Moment, Recording};
    }
    mod populate {
        use dungeon_core::populate::{
            Entry, MAX_COUNT, MAX_DANGER, MAX_ENTRIES, MAX_FOOTPRINT, MAX_GROUP_SIZE, MAX_LOCKS,
            Pick, Population,
        };
    }
    mod random {
        use dungeon_core::random::{Noise, Odds, Stage, Stream, share_of};
    }
    mod run {
        use dungeon_core::run::{Floor, NO_MAX_DEPTH, Parts, choose};
    }
    mod save {
        use dungeon_core::save::{FORMAT_VERSION, MAX_JSON_BYTES, check_json_length};
    }
    mod search {
        use dungeon_core::search::{MAX_OPENING_REFUSALS, NO_MAX, Query, Search};
    }
    mod seed {
        use dungeon_core::seed::{from_text, json_safe};
    }
    mod sketch {
        use dungeon_core::sketch::{Bar, Color, Overlays, Sketch};
    }
    mod tiling {
        use dungeon_core::tiling::{
            Art, Block, Dab, Decoration, FloorKit, Home, ItemBrush, KitArt, Lattice, Look, Looks,
            MAX_PAINTED_CELLS, MatchMode, MeshInk, Outfit, Painting, Part, PlacedTile, Places,
            Sheet, Tailor, TerrainSet, TerrainTile, Tile, TileArt, TileBrush, TileInk, Variants,
            WallKit,
        };
    }
}

use dungeon_core::layout::drawn::DrawnLayout;
use dungeon_core::map::SpawnKind;
use dungeon_core::populate::Entry;
use dungeon_core::sketch::{Overlays, Sketch};
use dungeon_core::tiling::{Art, Dab, KitArt, Looks, MeshInk, Part, Tile, TileArt, TileInk};
use dungeon_core::{Cell, Request, generate};

#[test]
fn the_old_methods_forward_to_the_new_ones() {
    assert_eq!(Entry::stand_in(SpawnKind::Key), Entry::default_for(SpawnKind::Key));

    let map = generate(&Request::new(DrawnLayout::default(), 1)).unwrap();
    assert_eq!(Sketch::of_overlays(&map, Overlays::AREAS).wash.unwrap().size(), map.size());

    let art = TileArt::default();
    assert_eq!(Looks::default().dress(&art, &map, &mut art.paint(&map).unwrap()), []);

    let (cell, level, usage) = (Cell::new(1, 2), 0, Part::Floor);
    let tile = Dab { cell, level, usage, content: TileInk::Fixed(Tile::default()) };
    assert_eq!(TileArt::stroke(&tile).unwrap().cell, cell);
    let mesh = Dab { cell, level, usage, content: MeshInk { item: 7, orientation: 0 } };
    assert_eq!(KitArt::stroke(&mesh).unwrap().item, 7);
}
