//! Decides which piece each room is, before any room has a place.

use super::spacing::Spacing;
use super::stamp::Stamp;
use crate::base::random::Stream;
use crate::generate::piece::Piece;
use crate::map::SpawnKind;
use crate::{Result, Size, refuse};

/// A room that takes its piece from a list.
pub struct Taker<'a> {
    pub name: &'a str,
    pub link_count: usize,
    /// The start or the exit, if the room holds one.
    pub end: Option<SpawnKind>,
    /// Whether the room holds both, which takes two cells.
    pub has_both_ends: bool,
    /// What the room's role asks for.
    pub min_size: Size,
}

impl Taker<'_> {
    fn accepts_size(&self, stamp: &Stamp) -> bool {
        let size = stamp.floor_size;
        self.min_size.fits_in(size) || self.min_size.fits_in(size.transposed())
    }

    fn can_take(&self, stamp: &Stamp) -> bool {
        self.link_count <= stamp.usable.len()
            && self.accepts_size(stamp)
            && (!self.has_both_ends || stamp.floor_size.area() > 1)
    }

    /// Greater is better. A piece with a mark for the start or the exit suits that room best, and
    /// other rooms worst.
    fn liking(&self, stamp: &Stamp) -> (bool, bool) {
        let is_unmarked = !stamp.has_spot(SpawnKind::Start) && !stamp.has_spot(SpawnKind::Exit);
        (self.end.is_some_and(|kind| stamp.has_spot(kind)), is_unmarked)
    }
}

/// The pieces of the layout or of one role, read and checked.
pub struct PieceList<'a> {
    pieces: &'a [Piece],
    stamps: Vec<Stamp>,
}

impl<'a> PieceList<'a> {
    /// `ids` gives the id that the map stores for the piece at an index.
    pub fn new(
        pieces: &'a [Piece],
        ids: impl Fn(usize) -> String,
        thickness: i32,
        spacing: Spacing,
    ) -> Result<Self> {
        let read = |(index, piece): (usize, &Piece)| {
            let id = piece.id_at(index);
            if let Some(first) = (0..index).find(|&first| pieces[first].id_at(first) == id) {
                refuse!("pieces[{first}] and pieces[{index}] share the id {id:?}. Change one.");
            }
            let stamp = Stamp::new(piece, ids(index), thickness, spacing);
            stamp.map_err(|error| error.within(format!("pieces[{index}] {id:?}")))
        };
        Ok(Self { pieces, stamps: pieces.iter().enumerate().map(read).collect::<Result<_>>()? })
    }

    pub fn is_empty(&self) -> bool {
        self.stamps.is_empty()
    }

    /// How often a piece may be placed. A piece of weight 0 is placed only `min_count` times.
    fn most(&self, index: usize) -> usize {
        let piece = &self.pieces[index];
        let most = if piece.weight == 0.0 { piece.min_count } else { piece.max_count };
        usize::try_from(most).unwrap_or(usize::MAX)
    }

    /// Refuses a room for which each piece has too few connectors, or is too small.
    pub fn check(&self, takers: &[Taker]) -> Result<()> {
        let allowed = (0..self.stamps.len()).filter(|&index| self.most(index) > 0);
        let Some(best) = allowed.clone().max_by_key(|&index| self.stamps[index].usable.len())
        else {
            return Ok(());
        };
        let (usable, all) =
            (self.stamps[best].usable.len(), self.stamps[best].shape.connectors.len());
        if let Some(Taker { name, link_count, .. }) =
            takers.iter().find(|it| it.link_count > usable)
        {
            let reason = if usable < all {
                " that corridors can use, as the others are too close together or face the piece itself"
            } else {
                ""
            };
            refuse!(
                "the room {name} has {link_count} link(s), but pieces[{best}] {:?} has only {usable} \
                 connector(s){reason}, and no piece has more. Add a connector or remove a link.",
                self.pieces[best].id_at(best)
            );
        }
        let has_none = |it: &&Taker| !allowed.clone().any(|piece| it.can_take(&self.stamps[piece]));
        if let Some(Taker { name, link_count, min_size, .. }) = takers.iter().find(has_none) {
            if min_size.width.max(min_size.height) <= 1 {
                refuse!(
                    "the room {name} has both the start and the exit, but each piece with \
                     {link_count} connector(s) or more has only one floor cell. Add a larger piece, \
                     or give the exit a room of its own."
                );
            }
            refuse!(
                "the role of the room {name} has min_size {min_size}, but no piece with \
                 {link_count} connector(s) or more is that large. Add a larger piece, or lower \
                 min_size."
            );
        }
        Ok(())
    }

    /// The piece of each taker, and a warning for each count that could not be kept. A room for which
    /// no piece is left is generated.
    pub fn deal(&self, takers: &[Taker], rng: &mut Stream) -> (Vec<Option<&Stamp>>, Vec<String>) {
        let (mut dealt, mut warnings) = (vec![None; takers.len()], Vec::new());
        let mut uses = vec![0; self.stamps.len()];
        let fits = |piece: usize, taker: usize| takers[taker].can_take(&self.stamps[piece]);
        let suits = |piece: usize, taker: usize| takers[taker].liking(&self.stamps[piece]);
        let mut order: Vec<_> = (0..takers.len()).collect();
        rng.shuffle(&mut order);

        // A piece with few connectors fits few rooms, so it chooses first.
        let mut pieces: Vec<_> = (0..self.stamps.len()).collect();
        pieces.sort_by_key(|&piece| self.stamps[piece].usable.len());
        for piece in pieces {
            let wanted = self.pieces[piece].min_count as usize;
            let mut free: Vec<_> = order
                .iter()
                .copied()
                .filter(|&it| dealt[it].is_none() && fits(piece, it))
                .collect();
            free.sort_by_key(|&taker| std::cmp::Reverse(suits(piece, taker)));
            uses[piece] = wanted.min(free.len());
            free[..uses[piece]].iter().for_each(|&taker| dealt[taker] = Some(&self.stamps[piece]));
            if uses[piece] < wanted {
                warnings.push(format!(
                    "pieces[{piece}] has min_count {wanted}, but only {} room(s) can take it. \
                     Lower min_count, or add connectors.",
                    uses[piece]
                ));
            }
        }

        order.retain(|&taker| dealt[taker].is_none() && !self.stamps.is_empty());
        order.sort_by_key(|&taker| std::cmp::Reverse(takers[taker].link_count));
        let mut left_out = Vec::new();
        for taker in order {
            let open =
                (0..self.stamps.len()).filter(|&it| fits(it, taker) && uses[it] < self.most(it));
            let best = open.clone().map(|piece| suits(piece, taker)).max();
            let open: Vec<_> = open.filter(|&piece| Some(suits(piece, taker)) == best).collect();
            match rng.weighted(open.iter().map(|&piece| self.pieces[piece].weight)) {
                Some(index) => {
                    uses[open[index]] += 1;
                    dealt[taker] = Some(&self.stamps[open[index]]);
                }
                None => left_out.push(takers[taker].name),
            }
        }
        if let Some(first) = left_out.first() {
            warnings.push(format!(
                "no piece was left for {} room(s), such as {first}, so they were generated. \
                 Raise max_count or weight, or add pieces.",
                left_out.len()
            ));
        }
        (dealt, warnings)
    }
}
