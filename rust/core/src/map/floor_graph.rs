//! The floor as rectangles that touch. Routes are measured from one rectangle to the next, which is far
//! less work than from cell to cell.

use crate::Cell;
use crate::base::grid::{Block, BlockTable, RunIndex};
use crate::base::lists::Lists;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Node {
    pub block: Block,
    /// The id of its area.
    pub area: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FloorGraph {
    /// Area by area, so that a flood through a cave's chamber reads one stretch of memory.
    pub nodes: Lists<Node>,
    /// For each node, the nodes that share a side with it.
    pub links: Lists<u32>,
    run_index: RunIndex,
    node_of_run: Vec<u32>,
}

impl FloorGraph {
    /// The values of `table` are the ids of the areas.
    pub fn new(table: BlockTable, area_count: usize) -> Self {
        let BlockTable { blocks, mut values, mut pairs, mut block_of_run, run_index, .. } = table;
        let mut nodes = Lists::sized(area_count, values.iter().map(|&area| area as usize));
        for (block, value) in blocks.into_iter().zip(&mut values) {
            *value = nodes.push(*value as usize, Node { block, area: *value });
        }
        let node_of_block = values;
        for indexes in [pairs.as_flattened_mut(), &mut block_of_run] {
            indexes.iter_mut().for_each(|index| *index = node_of_block[*index as usize]);
        }
        let links = Lists::of_pairs(node_of_block.len(), &pairs, |node| node);
        Self { nodes: nodes.finish(), links, run_index, node_of_run: block_of_run }
    }

    #[inline]
    pub fn node(&self, index: usize) -> Node {
        self.nodes.items()[index]
    }

    /// The node of `cell`, if it is walkable. `cell` lies on the map.
    #[inline]
    pub fn node_at(&self, cell: Cell) -> Option<usize> {
        let node = *self.node_of_run.get(self.run_index.at(cell))? as usize;
        self.node(node).block.contains(cell).then_some(node)
    }
}
