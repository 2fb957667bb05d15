//! Godot's terrains: which tile fits a cell, given the terrains around it.
//!
//! A tile has a terrain and up to eight peering bits. Each bit is the terrain of a side or corner
//! that the tile shares with its neighbours. The bits are in the order of
//! [`Cell::AROUND`](crate::Cell).

use std::collections::{BTreeMap, BTreeSet};

use super::tile::Tile;
use super::variants::Variants;

/// The terrain of each side and corner, or `None` where the tile ends in nothing.
pub type Pattern = [Option<i32>; 8];

/// Which peering bits a terrain set uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MatchMode {
    CornersAndSides,
    Corners,
    Sides,
}

impl MatchMode {
    /// The indexes of a `Pattern` that count.
    pub fn bits(self) -> impl Iterator<Item = usize> + Clone {
        match self {
            Self::CornersAndSides => (0..8).step_by(1),
            Self::Corners => (1..8).step_by(2),
            Self::Sides => (0..8).step_by(2),
        }
    }
}

/// A tile as the TileSet editor describes it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TerrainTile {
    pub tile: Tile,
    pub terrain: i32,
    pub pattern: Pattern,
    pub probability: f64,
}

/// What lies in a neighbouring cell of the same layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Neighbor {
    Terrain(i32),
    /// No tile of this terrain set, and the cells differ in being walkable.
    Bare,
    /// No tile of this terrain set, but more of the same rock or the same floor.
    BareAlike,
}

/// A pattern that has tiles, and those tiles.
pub type Candidate<'a> = (&'a Pattern, &'a Variants<Tile>);

/// The tiles that a terrain set offers for one neighbourhood.
pub struct Match<'a> {
    set: &'a TerrainSet,
    terrain: i32,
    pub wanted: Pattern,
    /// The wanted pattern if that pattern has tiles, or else all the nearest patterns. Never empty.
    pub nearest: Vec<Candidate<'a>>,
}

impl<'a> Match<'a> {
    /// Whether both matches come from the same terrain set.
    pub fn blends_with(&self, other: &Match) -> bool {
        std::ptr::eq(self.set, other.set)
    }

    /// Another pattern of the same terrain, if it has tiles.
    pub fn other(&self, pattern: &Pattern) -> Option<Candidate<'a>> {
        self.set.terrains[&self.terrain].patterns.get_key_value(pattern)
    }

    pub fn is_exact(&self) -> bool {
        *self.nearest[0].0 == self.wanted
    }

    /// Tells an artist which tile to draw.
    pub fn describe(&self) -> String {
        self.set.describe(self.terrain, &self.wanted)
    }
}

/// The tiles of one terrain.
#[derive(Clone, Debug, PartialEq)]
struct Terrain {
    patterns: BTreeMap<Pattern, Variants<Tile>>,
    /// The other terrains at the edges of this terrain's tiles, each with the number of patterns
    /// that have such an edge.
    edges: BTreeMap<Option<i32>, usize>,
}

/// The terrains of one terrain set.
#[derive(Clone, Debug, PartialEq)]
pub struct TerrainSet {
    mode: MatchMode,
    names: Vec<String>,
    /// What the artist calls each peering bit.
    bit_names: [&'static str; 8],
    terrains: BTreeMap<i32, Terrain>,
}

impl TerrainSet {
    pub fn new(
        mode: MatchMode,
        names: Vec<String>,
        bit_names: [&'static str; 8],
        tiles: &[TerrainTile],
    ) -> Self {
        let mut groups: BTreeMap<i32, BTreeMap<Pattern, Vec<(Tile, f64)>>> = BTreeMap::new();
        for tile in tiles {
            groups
                .entry(tile.terrain)
                .or_default()
                .entry(tile.pattern)
                .or_default()
                .push((tile.tile, tile.probability));
        }
        let terrain = |(id, patterns): (i32, BTreeMap<Pattern, Vec<_>>)| {
            let mut edges = BTreeMap::new();
            for pattern in patterns.keys() {
                let foreign: BTreeSet<_> =
                    mode.bits().map(|bit| pattern[bit]).filter(|&edge| edge != Some(id)).collect();
                foreign.into_iter().for_each(|edge| *edges.entry(edge).or_default() += 1);
            }
            let patterns = patterns
                .into_iter()
                .filter_map(|(pattern, tiles)| Some((pattern, Variants::new(tiles)?)));
            (id, Terrain { patterns: patterns.collect(), edges })
        };
        Self { mode, names, bit_names, terrains: groups.into_iter().map(terrain).collect() }
    }

    pub fn has_tiles(&self, terrain: i32) -> bool {
        self.terrains.contains_key(&terrain)
    }

    /// The terrain with tiles that has that name, ignoring case, spaces and punctuation.
    pub(super) fn named(&self, name: &str) -> Option<i32> {
        let letters = |name: &'_ str| -> Vec<char> {
            name.chars()
                .filter(|letter| letter.is_alphanumeric())
                .flat_map(char::to_lowercase)
                .collect()
        };
        let wanted = letters(name);
        self.terrains.keys().copied().find(|&terrain| letters(self.name(terrain)) == wanted)
    }

    pub(super) fn name(&self, terrain: i32) -> &str {
        self.names.get(terrain as usize).map_or("?", String::as_str)
    }

    /// Whether either terrain has tiles that end in the other.
    pub(super) fn has_transition(&self, a: i32, b: i32) -> bool {
        self.blends(a, Some(b)) + self.blends(b, Some(a)) > 0
    }

    /// How many patterns of `terrain` end in `edge`.
    fn blends(&self, terrain: i32, edge: Option<i32>) -> usize {
        self.terrains
            .get(&terrain)
            .and_then(|terrain| terrain.edges.get(&edge))
            .copied()
            .unwrap_or(0)
    }

    /// The terrain of the edge between a cell of `own` and its neighbour, as that cell draws it.
    ///
    /// If grass has tiles that end in water, the edge is water on both sides: the water needs no
    /// shore of its own.
    fn edge(&self, own: i32, neighbor: Neighbor) -> Option<i32> {
        if let Neighbor::Terrain(other) = neighbor {
            let (ours, theirs) = (self.blends(own, Some(other)), self.blends(other, Some(own)));
            if other == own || ours + theirs > 0 {
                return Some(if (ours, own) > (theirs, other) { other } else { own });
            }
        }
        let first_edge = self.terrains[&own].edges.keys().next().copied();
        match (first_edge, neighbor) {
            (Some(None), _) => None,
            (None, _) | (_, Neighbor::BareAlike) => Some(own),
            (Some(edge), Neighbor::Bare) => edge,
            (Some(_), Neighbor::Terrain(other)) => Some(other),
        }
    }

    /// The tiles for a cell of `terrain` among those neighbours.
    pub(super) fn find(&self, terrain: i32, neighbors: [Neighbor; 8]) -> Match<'_> {
        let wanted = self.wanted(terrain, neighbors);
        Match { set: self, terrain, wanted, nearest: self.nearest(terrain, &wanted) }
    }

    /// The pattern that a cell of `own` needs among those neighbours.
    fn wanted(&self, own: i32, neighbors: [Neighbor; 8]) -> Pattern {
        let terrain = &self.terrains[&own];
        // A terrain of one pattern, such as a plain floor, has no edges to draw or to miss.
        if let (1, Some(only)) = (terrain.patterns.len(), terrain.patterns.keys().next()) {
            return *only;
        }
        let edges = neighbors.map(|neighbor| self.edge(own, neighbor));
        let mut pattern = [None; 8];
        for bit in self.mode.bits() {
            // A corner is shared with three neighbours, and has the cell's terrain only if all
            // three edges do.
            let sharing = if bit % 2 == 0 { [bit; 3] } else { [bit - 1, bit, (bit + 1) % 8] };
            pattern[bit] = sharing
                .map(|bit| edges[bit])
                .into_iter()
                .filter(|&edge| edge != Some(own))
                .min()
                .unwrap_or(Some(own));
        }
        pattern
    }

    /// The patterns of `own` that are nearest to `wanted`.
    fn nearest(&self, own: i32, wanted: &Pattern) -> Vec<Candidate<'_>> {
        let patterns = &self.terrains[&own].patterns;
        if let Some(exact) = patterns.get_key_value(wanted) {
            return vec![exact];
        }
        let cost = |pattern: &Pattern| -> usize {
            let flaw = |bit: usize| {
                // An edge of the wrong kind shows less than one that is missing or extra, and a
                // corner less than a side.
                let is_own = |pattern: &Pattern| pattern[bit] == Some(own);
                let flaw = usize::from(pattern[bit] != wanted[bit])
                    + 2 * usize::from(is_own(pattern) != is_own(wanted));
                if bit.is_multiple_of(2) { 3 * flaw } else { flaw }
            };
            self.mode.bits().map(flaw).sum()
        };
        let least = patterns.keys().map(cost).min();
        patterns.iter().filter(|(pattern, _)| Some(cost(pattern)) == least).collect()
    }

    fn describe(&self, own: i32, pattern: &Pattern) -> String {
        let name = |terrain| self.name(terrain);
        let mut edges: BTreeMap<i32, Vec<&str>> = BTreeMap::new();
        for (bit, edge) in pattern.iter().enumerate() {
            if let Some(edge) = edge {
                edges.entry(*edge).or_default().push(self.bit_names[bit]);
            }
        }
        let parts: Vec<_> = edges
            .iter()
            .map(|(&edge, bits)| format!("{} at {}", name(edge), bits.join(", ")))
            .collect();
        let bits =
            if parts.is_empty() { "no peering bits".to_owned() } else { parts.join(" and ") };
        format!("a {} tile with {bits}", name(own))
    }
}
