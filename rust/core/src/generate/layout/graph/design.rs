//! A graph with its roles and its pieces, after every check that needs no seed.

use super::flow::Flow;
use super::room_roles;
use super::rooms::piece_choice::{PieceList, Taker};
use super::rooms::spacing::Spacing;
use super::rooms::template::{Sizes, Template};
use super::settings::GraphLayout;
use super::text::RoomGraph;
use crate::base::random::Stream;
use crate::generate::job::Job;
use crate::generate::piece::Piece;
use crate::generate::role::{Location, Role};
use crate::map::SpawnKind;
use crate::{Error, Result, Size, refuse};

/// The pieces of a role or of the layout, and the rooms that take one of them.
struct PieceGroup<'a> {
    role: Option<&'a Role>,
    list: PieceList<'a>,
    rooms: Vec<usize>,
}

pub struct Design<'a> {
    pub graph: RoomGraph,
    pub flow: Flow,
    /// Of each room.
    pub roles: Vec<Option<&'a Role>>,
    /// The ids of the roles that got a room by their location.
    pub implied_roles: Vec<String>,
    pub spacing: Spacing,
    /// Of each room, unless it gets a piece.
    sizes: Vec<Sizes>,
    groups: Vec<PieceGroup<'a>>,
}

impl<'a> Design<'a> {
    pub fn new(layout: &'a GraphLayout, all_roles: &'a [Role]) -> Result<Self> {
        layout.check_numbers()?;
        let graph = RoomGraph::parse(&layout.text)?;
        let mut roles = room_roles::named(&graph, all_roles)?;
        let flow = Flow::new(&graph, room_roles::ends(&graph, &roles), &roles)?;
        let implied_roles = room_roles::add_implied(&mut roles, all_roles, &flow);
        room_roles::check_pieces(&roles, all_roles)?;
        room_roles::check_secret_rooms(&roles, all_roles, &graph, &flow)?;
        let sizes_of = |(room, least): (usize, Size)| {
            let is_grand = roles[room].is_some_and(|role| role.location == Location::BeforeExit);
            Sizes::new(layout, least, flow.network.links_of[room].len(), is_grand)
        };
        let least = room_roles::min_sizes(&roles, all_roles, &flow);
        let sizes = least.into_iter().enumerate().map(sizes_of).collect();
        let spacing = Spacing::of(layout, flow.secrets.is_shortcut.contains(&true));
        let mut design =
            Self { graph, flow, roles, implied_roles, spacing, sizes, groups: Vec::new() };
        let with_pieces = all_roles.iter().filter(|role| !role.pieces.is_empty());
        for role in with_pieces.map(Some).chain([None]) {
            let group = design.group(layout, role).map_err(|error| within(role, error))?;
            design.groups.push(group);
        }
        design.check_space(layout)?;
        Ok(design)
    }

    fn group(&self, layout: &'a GraphLayout, role: Option<&'a Role>) -> Result<PieceGroup<'a>> {
        let pieces: &[Piece] = role.map_or(&layout.pieces, |role| &role.pieces);
        let id =
            |index: usize| role.map_or(pieces[index].id_at(index), |role| role.piece_id(index));
        let list = PieceList::new(pieces, id, layout.min_wall_thickness, self.spacing)?;
        let takes_it = |&room: &usize| {
            let own = self.roles[room].filter(|own| !own.pieces.is_empty());
            own.map(|own| &own.id) == role.map(|role| &role.id)
        };
        let rooms: Vec<_> = (0..self.roles.len()).filter(takes_it).collect();
        list.check(&self.takers(&rooms))?;
        Ok(PieceGroup { role, list, rooms })
    }

    fn takers(&self, rooms: &[usize]) -> Vec<Taker<'_>> {
        let ends = [(self.flow.start, SpawnKind::Start), (self.flow.exit, SpawnKind::Exit)];
        let taker = |&room: &usize| Taker {
            name: &self.graph.rooms[room].name,
            link_count: self.flow.network.links_of[room].len(),
            end: ends.iter().find(|end| end.0 == room).map(|end| end.1),
            has_both_ends: ends.iter().all(|end| end.0 == room),
            min_size: self.roles[room].map_or(Size::default(), |role| role.min_size),
        };
        rooms.iter().map(taker).collect()
    }

    /// Refuses a `max_size` that the generated rooms alone would overflow.
    fn check_space(&self, layout: &GraphLayout) -> Result<()> {
        let Spacing { gap, space, .. } = self.spacing;
        let padded = |size: Size| Size::new(size.width + gap, size.height + gap).area();
        let groups = self.groups.iter().filter(|group| group.list.is_empty());
        let least: Vec<_> =
            groups.flat_map(|it| &it.rooms).map(|&room| self.sizes[room].min).collect();
        let cells: usize = least.iter().map(|&size| padded(size)).sum();
        if cells > padded(space) || !least.iter().all(|size| size.fits_in(space)) {
            refuse!(
                "max_size {} with border {} cannot hold {} room(s) of min_room_size {} or more. \
                 Raise max_size, or use fewer or smaller rooms.",
                layout.max_size,
                layout.border,
                least.len(),
                layout.min_room_size
            );
        }
        Ok(())
    }

    /// Chooses each room's piece, if it has any.
    pub fn templates(&self, rng: &mut Stream, job: &mut Job) -> Vec<Template<'_>> {
        let generated = |sizes: &Sizes| Template::Generated(sizes.with_any_pattern(rng));
        let mut templates: Vec<_> = self.sizes.iter().map(generated).collect();
        for PieceGroup { role, list, rooms } in self.groups.iter().filter(|it| !it.rooms.is_empty())
        {
            let (stamps, warnings) = list.deal(&self.takers(rooms), rng);
            for (&room, stamp) in rooms.iter().zip(stamps) {
                templates[room] = stamp.map_or(templates[room], Template::Piece);
            }
            for warning in warnings {
                job.warn(within(*role, Error::Refused(warning)).to_string());
            }
        }
        templates
    }
}

fn within(role: Option<&Role>, error: Error) -> Error {
    match role {
        Some(role) => error.within(role.owner()),
        None => error,
    }
}
