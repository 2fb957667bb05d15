//! Divides the floor into areas and finds which touch.

use crate::Cell;
use crate::base::grid::{BitGrid, Grid, Regions, Run};
use crate::base::lists::Lists;
use crate::generate::carving::{Zone, ZoneId};
use crate::map::{Area, AreaId, Areas};

/// An area for each connected part of each zone.
pub fn find(zone_ids: Grid<u32>, zones: &[Zone]) -> Areas {
    let mut stacked = Vec::new();
    let (Areas { mut list, ids, .. }, regions) = divide(zone_ids, zones, |pair| stacked.push(pair));
    for (run, region) in regions.iter() {
        let area = &mut list[region];
        let middle = area.rect.center();
        let nearest =
            Cell::new(middle.x.clamp(run.start.into(), i32::from(run.end) - 1), run.y.into());
        let is_nearer = nearest.distance_squared(middle) < area.center.distance_squared(middle);
        area.center = std::hint::select_unpredictable(is_nearer, nearest, area.center);
    }

    let neighbors = neighbors(&regions, stacked);
    let runs = Lists::collect(list.len(), || regions.iter().map(|(run, region)| (region, run)));
    Areas { list, ids, runs, neighbors }
}

/// As [`find`], but without the areas' centres, runs and neighbours, which take a third of its time.
pub fn find_rects(zone_ids: Grid<u32>, zones: &[Zone]) -> Areas {
    divide(zone_ids, zones, |_| {}).0
}

/// Calls `touch` with the indexes of each two runs of different zones that touch from row to row.
fn divide(
    zone_ids: Grid<u32>,
    zones: &[Zone],
    mut touch: impl FnMut([u32; 2]),
) -> (Areas, Regions) {
    let (runs, run_zones) = runs_of_zones(&zone_ids);
    let regions = Regions::from_runs(runs, |upper, lower| {
        let share_a_zone = run_zones[upper] == run_zones[lower];
        if !share_a_zone {
            touch([upper as u32, lower as u32]);
        }
        share_a_zone
    });

    let mut list: Vec<Area> = Vec::with_capacity(regions.count());
    // Rock is 0 as a zone and as an area, so the grid can be rewritten in place.
    let mut ids = zone_ids;
    for ((run, region), &zone) in regions.iter().zip(&run_zones) {
        paint(&mut ids, run, region as u32 + 1);
        match list.get_mut(region) {
            Some(area) => area.rect = area.rect.union(run.rect()),
            None => list.push(Area::new(&zones[zone as usize], run, regions.sizes[region])),
        }
    }
    (Areas { list, ids, ..Areas::default() }, regions)
}

/// Writes `id` to the cells of `run`. Later cells may be overwritten with rock, so runs must be
/// painted in reading order.
fn paint(ids: &mut Grid<u32>, run: Run, id: u32) {
    /// Writing whole blocks avoids the branches of a fill of variable length.
    const BLOCK: usize = 16;
    let (first, width) = (ids.index_of(run.first()), run.width() as usize);
    let cells = &mut ids.values_mut()[first..];
    if cells.len() < width + BLOCK {
        return cells[..width].fill(id);
    }
    (0..width).step_by(BLOCK).for_each(|from| cells[from..from + BLOCK].fill(id));
    cells[width..width + BLOCK].fill(0);
}

/// The longest runs of open cells that share a zone, and the zone of each.
fn runs_of_zones(zone_ids: &Grid<u32>) -> (Vec<Run>, Vec<u32>) {
    let changes = BitGrid::changes_in_rows(zone_ids);
    let most = changes.count();
    let (mut runs, mut zones) = (vec![Run::default(); most], vec![0; most]);
    // The border is rock, so every open run lies between two changes in its row.
    let (mut start, mut zone, mut count) = (0, ZoneId::ROCK.0, 0);
    for cell in changes.cells() {
        // A run of rock is overwritten by the next run, which is faster than a branch.
        (runs[count], zones[count]) = (Run { y: cell.y as u16, start, end: cell.x as u16 }, zone);
        count += usize::from(zone != ZoneId::ROCK.0);
        (start, zone) = (cell.x as u16, zone_ids[cell]);
    }
    runs.truncate(count);
    zones.truncate(count);
    (runs, zones)
}

/// `stacked` holds the indexes of the runs of different zones that touch from row to row.
fn neighbors(regions: &Regions, stacked: Vec<[u32; 2]>) -> Lists<AreaId> {
    let mut pairs = Vec::new();
    // Two areas touch row after row, and leaving out those repeats shortens the sort.
    let mut latest = vec![u32::MAX; regions.count()];
    let mut touch = |a: usize, b: usize| {
        let (a, b) = (regions.labels[a], regions.labels[b]);
        if std::mem::replace(&mut latest[a as usize], b) != b {
            pairs.push((a.min(b), a.max(b)));
        }
    };
    stacked.into_iter().for_each(|[upper, lower]| touch(upper as usize, lower as usize));
    for (index, pair) in regions.runs.windows(2).enumerate() {
        if pair[0].y == pair[1].y && pair[0].end == pair[1].start {
            touch(index, index + 1);
        }
    }
    pairs.sort_unstable();
    pairs.dedup();
    Lists::collect(regions.count(), || {
        pairs.iter().flat_map(|&(a, b)| [(a as usize, AreaId(b)), (b as usize, AreaId(a))])
    })
}

impl Area {
    /// An area of `zone` whose rectangle and centre cover only its first run so far.
    fn new(zone: &Zone, first: Run, cell_count: u32) -> Self {
        Self {
            kind: zone.kind,
            origin: zone.origin,
            rect: first.rect(),
            center: first.first(),
            cell_count,
            distance: 0,
            danger_cost: 0,
            score: 0,
            on_main_path: false,
        }
    }
}
