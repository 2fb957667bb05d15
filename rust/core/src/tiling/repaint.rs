//! Paints edited maps, and the cells around an edit.
//!
//! An edited map looks like its original, except near the cells that were ever edited. There, each
//! cell is painted from a small window of the map, by rules that look only a few cells away. So
//! repainting after each edit and painting the edited map at once give the same cells.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::art::Painting;
use super::bridge;
use super::looks::{KeptCells, Painted, PieceArt, PieceLooks};
use super::secret_doors;
use crate::base::grid::BitGrid;
use crate::map::{CellReader, EditedMap, Surface};
use crate::{Cell, Rect, Result};

/// Edited cells share a window if they are in the same square of this side.
const SQUARE: i32 = 64;

/// Some cells of a map, and all that is painted on them except decoration.
#[derive(Clone, Debug)]
pub struct Patch<P> {
    /// In reading order.
    pub cells: Vec<Cell>,
    pub painting: Painting<P>,
}

impl<C: Clone> PieceLooks<C> {
    /// As [`Self::paint`], with the edits of `map`, and with its secret doors disguised. A cell that
    /// was edited has no decoration.
    ///
    /// ```
    /// use dungeon_core::generate::layout::drawn::DrawnLayout;
    /// use dungeon_core::map::{EditedMap, MapEdit};
    /// use dungeon_core::tiling::{PieceLooks, Tile, TileArt, TileBrush, Variants};
    /// use dungeon_core::{Cell, Request, generate};
    ///
    /// let layout = DrawnLayout::new("#####\n#<.>#\n#####\n#####");
    /// let map = EditedMap::from(generate(&Request::new(layout, 1))?);
    /// let map = map.edit(&[Cell::new(2, 2)], &MapEdit::Dig)?.map;
    /// let floor = Variants::new([(Tile::default(), 1.0)]).map(TileBrush::Tiles);
    /// let art = TileArt { floor, ..TileArt::default() };
    /// assert_eq!(PieceLooks::default().paint_edited(&art, &map)?.0.ground.len(), 4);
    /// # Ok::<(), dungeon_core::Error>(())
    /// ```
    pub fn paint_edited<A: PieceArt<Content = C>>(
        &self,
        art: &A,
        map: &EditedMap,
    ) -> Result<Painted<A>> {
        let (mut painting, mut kept_cells) = self.paint(art, map.original())?;
        let secrets = map.original().secret_doors();
        let cells = map.edited_cells().chain(secrets.flat_map(|it| it.rect.cells()));
        let cells: Vec<_> = cells.chain(map.cells_beside_neighbors()).collect();
        if cells.is_empty() {
            return Ok((painting, kept_cells));
        }
        painting.decoration.retain(|it| !art.loses_decoration(it, map));
        painting.scenes.retain(|it| !it.is_lost(map));
        remove_covered_decoration(art, map, &mut painting);
        overwrite::<A>(&mut painting, self.repaint(art, map, &cells)?, BitGrid::new(map.size()));
        for kept in self.repaint_pieces(art, map, &cells)? {
            let place = kept_cells.partition_point(|it| it.piece < kept.piece);
            kept_cells[place] = kept;
        }
        Ok((painting, kept_cells))
    }

    /// Every cell whose look depends on one of the `edited` cells, as it looks in `map`. A cell may
    /// be in several patches.
    pub fn repaint<A: PieceArt<Content = C>>(
        &self,
        art: &A,
        map: &EditedMap,
        edited: &[Cell],
    ) -> Result<Vec<Patch<A::Painted>>> {
        let (near, far) = (art.reach(), reach(art, map));
        let patch = |group: Vec<Cell>| {
            let rect = Rect::around(&group).grown(far).intersection(map.bounds());
            let within = |steps: i32| {
                let mut bits = BitGrid::new(rect.size());
                let local = group.iter().map(|&cell| Rect::of(cell - rect.top_left()));
                local.for_each(|cell| bits.fill(cell.grown(steps), true));
                bits
            };
            let (near, far) = (within(near), within(far));
            let is_repainted = |cell: Cell| {
                let local = cell - rect.top_left();
                near.get(local) || far.get(local) && is_by_bridge(map, cell)
            };
            let (mut painting, _) = self.paint_rect(art, map, rect)?;
            painting.decoration.clear();
            for layer in painting.layers_mut() {
                layer.retain(|painted| is_repainted(A::place_of(painted).0));
            }
            Ok(Patch { cells: rect.cells().filter(|&it| is_repainted(it)).collect(), painting })
        };
        by_square(map, edited).into_iter().map(patch).collect()
    }

    /// The cells that stay in the scenes of the pieces near the `edited` cells, by piece.
    pub fn repaint_pieces<A: PieceArt<Content = C>>(
        &self,
        art: &A,
        map: &EditedMap,
        edited: &[Cell],
    ) -> Result<Vec<KeptCells<C>>> {
        let groups = by_square(map, edited);
        let near =
            |group: &Vec<Cell>| self.within(map.original(), Rect::around(group).grown(art.reach()));
        let mut pieces: Vec<_> = groups.iter().flat_map(near).collect();
        pieces.sort_unstable();
        pieces.dedup();
        let mut all = Vec::new();
        for piece in pieces {
            let rect = self.extent(&map.original().plan().pieces[piece]);
            let (_, kept_cells) = self.paint_rect(art, map, rect)?;
            all.extend(kept_cells.into_iter().filter(|kept| kept.piece == piece));
        }
        Ok(all)
    }

    /// As [`Self::paint_window`], with the secret doors disguised.
    fn paint_rect<A: PieceArt<Content = C>>(
        &self,
        art: &A,
        map: &EditedMap,
        rect: Rect,
    ) -> Result<Painted<A>> {
        let (mut painting, mut kept_cells) = self.paint_window(art, map, rect)?;
        let disguises = secret_doors::disguises(map, rect, art.face_height());
        for disguise in disguises.take_while(|_| A::WALLS_SHOW_PASSAGES) {
            let is_covered = |cell| disguise.covers(map, cell);
            let is_disguised = |cell| disguise.wall.contains(cell) && !is_covered(cell);
            let (mut other, other_kept) = self.paint_window(art, &disguise.map, disguise.wall)?;
            take_cells(
                &mut painting.edges,
                &mut other.walls.clone(),
                |it| A::place_of(it).0,
                is_covered,
            );
            for (layer, other) in painting.layers_mut().into_iter().zip(other.layers_mut()) {
                take_cells(layer, other, |it| A::place_of(it).0, is_disguised);
            }
            for mut other in other_kept {
                let kept = kept_cells.iter_mut().filter(|kept| kept.piece == other.piece);
                for (layer, other) in kept.flat_map(|it| &mut it.layers).zip(&mut other.layers) {
                    take_cells(layer, other, |it| it.cell, is_disguised);
                }
            }
        }
        Ok((painting, kept_cells))
    }

    /// A painting that is right inside `rect`, and may be wrong around it.
    fn paint_window<A: PieceArt<Content = C>>(
        &self,
        art: &A,
        map: &EditedMap,
        rect: Rect,
    ) -> Result<Painted<A>> {
        let rect = rect.grown(reach(art, map) + 1).intersection(map.known_bounds());
        let pieces = self.within(map.original(), rect);
        let (mut painting, mut kept_cells) = self.paint(art, &map.window(rect, &pieces))?;
        for painted in painting.layers_mut().into_iter().flatten() {
            A::move_by(painted, rect.top_left());
        }
        for kept in &mut kept_cells {
            kept.piece = pieces[kept.piece];
            kept.layers.iter_mut().flatten().for_each(|it| it.cell = it.cell + rect.top_left());
        }
        Ok((painting, kept_cells))
    }
}

/// Removes the decoration that would show on the wall above a secret door, since it belongs to the
/// passage behind that wall.
fn remove_covered_decoration<A: PieceArt>(
    art: &A,
    map: &EditedMap,
    painting: &mut Painting<A::Painted>,
) {
    let covered = secret_doors::covered_cells(map.original(), art.face_height());
    let covered: FxHashSet<_> = covered.into_iter().map(|it| it.0).collect();
    let is_covered =
        |cell: Cell| covered.contains(&cell) || covered.contains(&(cell + Cell::new(0, 1)));
    painting.decoration.retain(|it| !is_covered(A::place_of(it).0));
    painting.scenes.retain(|it| !is_covered(it.cell));
}

/// How far from an edit the look of any cell can change. Bridges look further than other cells.
fn reach(art: &impl PieceArt, map: &EditedMap) -> i32 {
    let has_bridges = map.surface_types().iter().any(|surface| surface.id == Surface::BRIDGE);
    art.reach().max(if has_bridges { bridge::REACH } else { 0 })
}

fn is_by_bridge(map: &EditedMap, cell: Cell) -> bool {
    let is_bridge = |cell| map.surface(cell).is_some_and(|it| it.id == Surface::BRIDGE);
    map.surface(cell).is_some() && Rect::of(cell).grown(1).cells().any(is_bridge)
}

/// Groups the `edited` cells. One cell of a secret door stands for all, since they are disguised
/// together.
fn by_square(map: &EditedMap, edited: &[Cell]) -> Vec<Vec<Cell>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    // The few cells of one dig stay together, wherever they are.
    let corner = Rect::around(edited).top_left();
    for &cell in edited {
        let Cell { x, y } = cell - corner;
        groups.entry((y / SQUARE, x / SQUARE)).or_default().push(cell);
    }
    for group in groups.values_mut() {
        let doors = map.original().doors_in(Rect::around(group)).filter(|door| door.is_secret);
        let doors: Vec<_> =
            doors.filter(|it| group.iter().any(|&at| it.rect.contains(at))).collect();
        group.extend(doors.into_iter().flat_map(|door| door.rect.cells()));
    }
    groups.into_values().collect()
}

/// `done` must be empty, and of the map's size.
fn overwrite<A: PieceArt>(
    painting: &mut Painting<A::Painted>,
    patches: Vec<Patch<A::Painted>>,
    mut done: BitGrid,
) {
    let cell_of = |painted: &A::Painted| A::place_of(painted).0;
    let mut all = Painting::default();
    for mut patch in patches {
        for (layer, own) in all.layers_mut().into_iter().zip(patch.painting.layers_mut()) {
            layer.extend(own.drain(..).filter(|it| !done.get(cell_of(it))));
        }
        patch.cells.iter().for_each(|&cell| done.set(cell, true));
    }
    let decoration = std::mem::take(&mut painting.decoration);
    for (layer, new) in painting.layers_mut().into_iter().zip(all.layers_mut()) {
        take_cells(layer, new, cell_of, |cell| done.get(cell));
    }
    painting.decoration = decoration;
}

/// Gives `layer` what `source` has on the cells that pass `test`, and leaves it in reading order.
fn take_cells<T>(
    layer: &mut Vec<T>,
    source: &mut Vec<T>,
    cell_of: impl Fn(&T) -> Cell,
    test: impl Fn(Cell) -> bool,
) {
    layer.retain(|it| !test(cell_of(it)));
    layer.extend(source.drain(..).filter(|it| test(cell_of(it))));
    layer.sort_by_key(|it| (cell_of(it).y, cell_of(it).x));
}
