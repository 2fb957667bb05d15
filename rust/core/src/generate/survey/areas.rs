//! Divides the floor into areas.

use crate::base::grid::{BlockTable, Grid, Run, UnionFind};
use crate::generate::carving::Zone;
use crate::map::{Area, Areas};

/// An area for each connected part of each zone.
pub fn find(mut zone_ids: Grid<u32>, zones: &[Zone]) -> Areas {
    let (table, list) = divide(&mut zone_ids, zones);
    Areas::of_table(table, zone_ids, list)
}

/// As [`find`], with only the areas' cells, rectangles and cell counts, which take half of its time.
pub fn find_rects(mut zone_ids: Grid<u32>, zones: &[Zone]) -> Areas {
    let (table, mut list) = divide(&mut zone_ids, zones);
    for (block, &id) in table.blocks.iter().zip(&table.values) {
        let (area, rect) = (&mut list[id as usize], block.rect());
        area.rect = if area.cell_count == 0 { rect } else { area.rect.union(rect) };
        area.cell_count += rect.size().area() as u32;
    }
    Areas { list, ids: zone_ids, ..Areas::default() }
}

/// Rewrites the zone of each cell as its area's id plus one. Returns the blocks with the ids of their
/// areas, and the areas without any cell.
fn divide(ids: &mut Grid<u32>, zones: &[Zone]) -> (BlockTable, Vec<Area>) {
    let mut table = BlockTable::of(ids);
    let mut sets = UnionFind::new(table.blocks.len());
    for &[a, b] in &table.pairs {
        if table.values[a as usize] == table.values[b as usize] {
            sets.join(a, b);
        }
    }
    let (labels, count) = sets.into_labels();
    let mut zone_of_area = vec![0; count];
    labels.iter().zip(&table.values).for_each(|(&id, &zone)| zone_of_area[id as usize] = zone);
    for (&run, &block) in table.runs.iter().zip(&table.block_of_run) {
        paint(ids, run, labels[block as usize] + 1);
    }
    table.values = labels;
    let area = |zone: u32| {
        let Zone { kind, origin } = zones[zone as usize];
        Area { origin, ..Area::empty(kind) }
    };
    (table, zone_of_area.into_iter().map(area).collect())
}

/// Writes `id` to the cells of `run`. Later cells may be overwritten with rock, so runs must be
/// painted in reading order.
#[inline]
fn paint(ids: &mut Grid<u32>, run: Run, id: u32) {
    /// Writing whole blocks avoids the branches of a fill of variable length.
    const BLOCK: usize = 16;
    let (first, width) = (ids.index_of(run.first()), run.width() as usize);
    let cells = &mut ids.values_mut()[first..];
    if cells.len() < width + BLOCK {
        return cells[..width].fill(id);
    }
    cells[..BLOCK].fill(id);
    if width > BLOCK {
        cells[BLOCK..width].fill(id);
    }
    cells[width..width + BLOCK].fill(0);
}
