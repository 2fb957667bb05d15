//! Revealed cells as text: alternating counts of hidden and revealed cells, in reading order.

use crate::base::grid::BitGrid;
use crate::{Rect, Size};

/// Each count has a space before it.
pub fn write_counts(revealed: &BitGrid) -> String {
    let (mut text, mut next) = (String::new(), 0);
    for run in revealed.runs() {
        let first = run.first();
        let first = first.y as usize * revealed.size().width as usize + first.x as usize;
        text += &format!(" {} {}", first - next, run.width());
        next = first + run.width() as usize;
    }
    text
}

/// `None` if the words are damaged, or do not fit `size`.
pub fn read_counts<'a>(size: Size, mut words: impl Iterator<Item = &'a str>) -> Option<BitGrid> {
    let (mut revealed, mut next) = (BitGrid::new(size), 0_usize);
    while let Some(hidden) = words.next() {
        let first = next.checked_add(hidden.parse().ok()?).filter(|&it| it < size.area())?;
        let width: u16 = words.next()?.parse().ok()?;
        let (x, y) = (first % size.width as usize, first / size.width as usize);
        let run = Rect::new(x as i32, y as i32, width.into(), 1);
        if !revealed.bounds().encloses(run) {
            return None;
        }
        revealed.fill(run, true);
        next = first + usize::from(width);
    }
    Some(revealed)
}
