//! The rules that every grown map keeps, checked in the slow and obvious way.

use std::collections::BTreeSet;

use dungeon_core::base::grid::Grid;
use dungeon_core::generate::layout::connector::{ConnectorLayout, Shape};
use dungeon_core::map::{AreaId, AreaKind, Connector, Origin, PlacedPiece};
use dungeon_core::{Cell, Map, Rect, Size, Span};

/// Panics if `map`, which `layout` made, breaks a rule.
pub fn hold(layout: &ConnectorLayout, map: &Map) {
    let areas = areas_of_pieces(map);
    let joints = check_connectors(layout, map);
    check_distances(layout, map, &joints);
    check_counts(layout, map);
    for (piece, area) in map.plan().pieces.iter().zip(areas) {
        if piece.is_authored {
            check_authored(layout, map, piece, area, &joints);
        } else if piece.kind == AreaKind::Corridor {
            check_corridor(map, piece, area, &joints);
        }
    }
    let start = map.areas().at(map.start()).unwrap();
    assert_eq!(
        map.areas()[start].origin,
        Origin::Piece(0),
        "the start is elsewhere in\n{}",
        map.to_text()
    );
    assert_eq!(map.areas()[start].kind, AreaKind::Room);
}

fn gap(layout: &ConnectorLayout) -> i32 {
    layout.frame.min_wall_thickness.max(2)
}

/// Each piece is one area, and each area one piece.
fn areas_of_pieces(map: &Map) -> Vec<AreaId> {
    let mut found = vec![None; map.plan().pieces.len()];
    for (id, area) in map.areas().iter() {
        let Origin::Piece(index) = area.origin else { panic!("no piece made {}", area.center) };
        assert_eq!(found[index as usize].replace(id), None, "a piece is in two parts");
        assert_eq!(map.piece_of(id).map(|piece| piece.kind), Some(area.kind));
    }
    found.into_iter().map(Option::unwrap).collect()
}

/// A connector is open exactly if one as wide faces it. Returns which cells lie in a joint.
fn check_connectors(layout: &ConnectorLayout, map: &Map) -> Grid<bool> {
    let pieces = map.plan().pieces.iter();
    let all: Vec<_> =
        pieces.flat_map(|piece| piece.connectors.iter().map(|own| (piece.kind, own))).collect();
    let mut joints = Grid::new(map.size(), false);
    for &(kind, own) in &all {
        let Connector { rect, facing } = own.connector;
        let across = rect.moved(facing.offset() * (gap(layout) - 1));
        let mate = Connector { rect: across, facing: facing.opposite() };
        let is_met = all.iter().any(|&(other_kind, other)| {
            let needs_corridor =
                layout.corridor_chance == 1.0 && [kind, other_kind] == [AreaKind::Room; 2];
            other.connector == mate && !needs_corridor
        });
        assert_eq!(own.is_open, is_met, "{own:?} in\n{}", map.to_text());
        let way = if own.is_open { rect.union(across.moved(facing.offset())) } else { rect };
        let is_as_told = way.cells().all(|cell| map.is_walkable(cell) == own.is_open);
        assert!(is_as_told, "{own:?} in\n{}", map.to_text());
        if own.is_open {
            joints.fill(rect.union(across), true);
        }
    }
    joints
}

/// Apart from joints, two pieces have a wall each between them.
fn check_distances(layout: &ConnectorLayout, map: &Map, joints: &Grid<bool>) {
    let area_at = |cell| map.areas().at(cell).filter(|_| !joints[cell]);
    for cell in map.cells().bounds().cells().filter(|&cell| area_at(cell).is_some()) {
        let mut near = Rect::of(cell).grown(gap(layout)).cells().filter_map(area_at);
        let is_alone = near.all(|area| Some(area) == area_at(cell));
        assert!(is_alone, "pieces touch at {cell} in\n{}", map.to_text());
    }
}

fn check_counts(layout: &ConnectorLayout, map: &Map) {
    for (index, piece) in layout.pieces.iter().enumerate() {
        let id = piece.id_at(index);
        let placed = map.plan().pieces.iter().filter(|own| own.is_authored && own.id == id);
        let count = placed.count() as i32;
        assert!(count >= piece.min_count, "{count} of {id}");
        assert!(piece.max_count == -1 || count <= piece.max_count, "{count} of {id}");
        assert!(piece.weight > 0.0 || count == piece.min_count, "{count} of {id}");
    }
    if layout.room_count != Span::default() {
        let rooms = map.areas().of_kind(AreaKind::Room).count() as i32;
        assert!(rooms <= layout.room_count.max);
        assert!(rooms >= layout.room_count.min || !map.warnings().is_empty());
    }
}

/// The piece lies as its settings allow, and has the floor and connectors that were drawn.
fn check_authored(
    layout: &ConnectorLayout,
    map: &Map,
    placed: &PlacedPiece,
    area: AreaId,
    joints: &Grid<bool>,
) {
    let mut pieces = layout.pieces.iter().enumerate();
    let (_, piece) = pieces.find(|(index, piece)| piece.id_at(*index) == placed.id).unwrap();
    let placement = placed.placement;
    assert!(piece.can_rotate || placement.turns == 0);
    assert!(piece.can_mirror || !placement.is_mirrored);

    let shape = Shape::read(&piece.outline).unwrap();
    let drawn = shape.cells.cells_where(|kind| kind.is_walkable());
    let drawn: BTreeSet<_> = drawn.map(|cell| placement.cell_on_map(cell)).collect();
    let dug: BTreeSet<_> = map.areas().cells(area).filter(|&cell| !joints[cell]).collect();
    assert_eq!(drawn, dug, "{placed:?} in\n{}", map.to_text());
    let connectors = shape.connectors.iter().map(|&own| placement.connector_on_map(own));
    assert!(connectors.eq(placed.connectors.iter().map(|own| own.connector)));
}

/// A square body as wide as the connectors walks from one of them over every cell of the corridor
/// and into each of the others.
fn check_corridor(map: &Map, piece: &PlacedPiece, area: AreaId, joints: &Grid<bool>) {
    let Connector { rect: entrance, facing } = piece.connectors[0].connector;
    let width = piece.connectors[0].connector.width();
    assert!(piece.connectors.iter().all(|own| own.connector.width() == width));
    let open: Vec<_> = piece.connectors.iter().filter(|own| own.is_open).collect();
    assert!(open.len() >= 2, "a corridor leads nowhere in\n{}", map.to_text());

    let body = |corner: Cell| Rect::at(corner, Size::square(width));
    let is_own = |cell| map.areas().at(cell) == Some(area);
    let has_space = |corner: Cell| {
        body(corner).cells().all(|cell| map.is_walkable(cell))
            && body(corner).cells().any(|cell| is_own(cell) || joints[cell])
            && body(corner).intersects(piece.placement.rect)
    };
    let mut pending =
        vec![entrance.union(entrance.moved(facing.offset() * (1 - width))).top_left()];
    let mut stood = BTreeSet::new();
    while let Some(corner) = pending.pop() {
        if has_space(corner) && stood.insert(corner) {
            pending.extend(corner.neighbors());
        }
    }
    let swept: BTreeSet<_> = stood.into_iter().flat_map(|corner| body(corner).cells()).collect();
    let mut wanted = map
        .areas()
        .cells(area)
        .filter(|&cell| !joints[cell])
        .chain(open.iter().flat_map(|own| own.connector.rect.cells()));
    let missed = wanted.find(|cell| !swept.contains(cell));
    assert_eq!(missed, None, "a body of {width} is stuck in\n{}", map.to_text());
}
