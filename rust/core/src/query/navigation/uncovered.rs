//! Cuts what some rectangles leave of a larger one into rectangles.

use crate::Rect;

/// The parts of `bounds` that none of `covers` overlaps. Equal spans of successive rows are one part.
pub fn uncovered(bounds: Rect, mut covers: Vec<Rect>) -> Vec<Rect> {
    if bounds.is_empty() {
        return Vec::new();
    }
    covers.retain_mut(|cover| {
        *cover = cover.intersection(bounds);
        !cover.is_empty()
    });
    covers.sort_unstable_by_key(|cover| (cover.y, cover.x));
    let mut lines: Vec<_> =
        covers.iter().chain([&bounds]).flat_map(|it| [it.y, it.bottom()]).collect();
    lines.sort_unstable();
    lines.dedup();

    let mut covers = covers.into_iter().peekable();
    let (mut parts, mut crossed) = (Vec::<Rect>::new(), Vec::<Rect>::new());
    // The parts that end at the current line, from left to right.
    let mut above = Vec::new();
    for (&top, &bottom) in lines.iter().zip(&lines[1..]) {
        crossed.retain(|cover| cover.bottom() > top);
        crossed.extend(std::iter::from_fn(|| covers.next_if(|cover| cover.y == top)));
        crossed.sort_by_key(|cover| cover.x);
        let mut earlier = std::mem::take(&mut above).into_iter().peekable();
        let mut x = bounds.x;
        for cover in crossed.iter().chain([&Rect::new(bounds.right(), top, 0, 0)]) {
            if cover.x > x {
                while earlier.next_if(|&part: &usize| parts[part].x < x).is_some() {}
                let is_same = |&part: &usize| (parts[part].x, parts[part].right()) == (x, cover.x);
                let part = earlier.next_if(is_same).unwrap_or(parts.len());
                if part == parts.len() {
                    parts.push(Rect::new(x, top, cover.x - x, 0));
                }
                parts[part].height += bottom - top;
                above.push(part);
            }
            x = x.max(cover.right());
        }
    }
    parts
}
