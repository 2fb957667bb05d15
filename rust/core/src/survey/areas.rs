//! Divides the floor into areas and finds which touch.

use crate::Cell;
use crate::carving::{Zone, ZoneId};
use crate::grid::{Grid, Regions, Run, for_each_stacked_pair};
use crate::map::{Area, AreaId, Areas, Lists};

/// An area for each connected part of each zone.
pub fn find(zone_ids: Grid<u32>, zones: &[Zone]) -> Areas {
    let (runs, run_zones) = runs_of_zones(&zone_ids);
    let regions = Regions::from_runs(runs, |a, b| run_zones[a] == run_zones[b]);

    let mut list: Vec<Area> = Vec::with_capacity(regions.count());
    // Rock is 0 as a zone and as an area, so the grid can be rewritten in place.
    let mut ids = zone_ids;
    for ((run, region), &zone) in regions.iter().zip(&run_zones) {
        ids.row_mut(run.y.into())[run.start.into()..run.end.into()].fill(region as u32 + 1);
        match list.get_mut(region) {
            Some(area) => area.rect = area.rect.union(run.rect()),
            None => list.push(Area::new(&zones[zone as usize], run, regions.sizes[region])),
        }
    }
    drop(run_zones);
    for (run, region) in regions.iter() {
        let area = &mut list[region];
        let middle = area.rect.center();
        let nearest =
            Cell::new(middle.x.clamp(run.start.into(), i32::from(run.end) - 1), run.y.into());
        if nearest.distance_squared(middle) < area.center.distance_squared(middle) {
            area.center = nearest;
        }
    }

    let neighbors = neighbors(&regions);
    let runs = Lists::collect(list.len(), || regions.iter().map(|(run, region)| (region, run)));
    Areas { list, ids, runs, neighbors }
}

/// The longest runs of open cells that share a zone, and the zone of each.
fn runs_of_zones(zone_ids: &Grid<u32>) -> (Vec<Run>, Vec<u32>) {
    let (mut runs, mut zones) = (Vec::new(), Vec::new());
    let mut edges = vec![0; zone_ids.size().width as usize];
    for y in 0..zone_ids.size().height {
        let row = zone_ids.row(y);
        let mut count = 0;
        for (x, pair) in row.windows(2).enumerate() {
            edges[count] = x as u16 + 1;
            count += usize::from(pair[0] != pair[1]);
        }
        // The border is rock, so every open run lies between two edges.
        for pair in edges[..count].windows(2) {
            let zone = row[usize::from(pair[0])];
            if zone != ZoneId::ROCK.0 {
                runs.push(Run { y: y as u16, start: pair[0], end: pair[1] });
                zones.push(zone);
            }
        }
    }
    (runs, zones)
}

fn neighbors(regions: &Regions) -> Lists<AreaId> {
    let mut pairs = Vec::new();
    let mut touch = |a: usize, b: usize| {
        let (a, b) = (regions.labels[a], regions.labels[b]);
        if a != b {
            pairs.push((a.min(b), a.max(b)));
        }
    };
    for_each_stacked_pair(&regions.runs, &mut touch);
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
