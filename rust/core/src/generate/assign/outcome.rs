//! Writes the chosen assignment into its map, and warns of what it falls short of.

use super::ends::Assignment;
use super::fit::{Bans, Misses, Rooms, Ways};
use super::level::Level;
use super::needs::{Need, Needs};
use crate::generate::carving::{Carving, Marks};
use crate::generate::frame::Frame;
use crate::generate::job::{Change, Job};
use crate::generate::populate::{Contents, RoleContents, ends};
use crate::generate::resurvey::{misfits, survey_again};
use crate::generate::role::{Entrance, Location, Role};
use crate::generate::secret_doors;
use crate::map::{AreaId, Connector, RoleLabel, RoomRoles};
use crate::{Map, Result};

/// The map with its start, its exit and its roles, and what the roles put into their rooms.
pub fn write(assignment: Assignment, needs: &Needs, job: &mut Job) -> (Map, Marks, Contents) {
    let (Assignment { level, route, matching, .. }, bans) = (assignment, Bans::new());
    let (rooms, ways) = (Rooms::new(&level, needs, &bans), Ways { map: &level.map, route: &route });

    let mut warnings = Vec::new();
    let mut contents = Contents::default();
    let doors = ways.secret_doors(&rooms, &matching.rooms);
    for (index, need @ Need { role, entries, .. }) in needs.roles.iter().enumerate() {
        let of_role = |list: &[(AreaId, usize)]| -> Vec<AreaId> {
            list.iter().filter(|&&(_, owner)| owner == index).map(|&(room, _)| room).collect()
        };
        let own = of_role(&matching.rooms);
        if !rooms.is_named(index) && own.len() < role.min_count as usize {
            warnings.push(too_few_rooms(role, own.len()));
        }
        if level.pieces.is_some() && !rooms.is_named(index) {
            warnings.extend(too_few_pieces(need, &level.map));
        }
        let doorways = |room| (role.entrance == Entrance::Locked).then(|| ways.ways_in(room));
        let locked: Vec<_> = own.iter().map(|&room| (room, doorways(room))).collect();
        let misfits = of_role(&matching.misfits).into_iter();
        let mut misses: Vec<_> = misfits.map(|room| ways.misses(&rooms, index, room)).collect();
        if role.is_secret() {
            let stays_open =
                |&&room: &&AreaId| !rooms.hidden.has(room) && doors.iter().all(|it| it.0 != room);
            misses.iter_mut().for_each(|it| it.secret = false);
            misses.extend(
                own.iter().filter(stays_open).map(|_| Misses { secret: true, ..Misses::NONE }),
            );
        }
        if rooms.is_named(index) {
            let unlocked = locked.iter().filter(|(_, doorways)| *doorways == Some(None));
            misses.extend(unlocked.map(|_| Misses { lock: true, ..Misses::NONE }));
        }
        if level.marks.implied_roles.contains(&role.id) {
            let outside = own.iter().filter(|&&room| ways.progress_miss(need, room) > 0);
            misses.extend(outside.map(|_| Misses { progress: true, ..Misses::NONE }));
        }
        warnings.extend(relaxed_settings(role, &misses));
        if role.location == Location::BeforeExit {
            let distance = own.first().map(|&room| level.map.areas[room].distance);
            contents.guard_distance = contents.guard_distance.or(distance);
        }
        contents.roles.push(RoleContents {
            owner: role.owner(),
            entries: entries.clone(),
            use_population: role.use_population,
            rooms: locked
                .into_iter()
                .map(|(room, it)| (room, it.flatten().unwrap_or_default()))
                .collect(),
        });
    }

    let (mut map, marks) = level.keep(job);
    job.warnings.extend(warnings);
    map.roles = room_roles(needs, matching.rooms);
    ends::add_spawns(&mut map, route.ends[0], route.ends[1]);
    route.mark_main_path(&mut map);
    (map, marks, contents)
}

/// Adds `doors` to what [`write`] gave. They divide corridors, so the areas get new ids.
pub fn close_secret_doors(
    (old, marks, mut contents): (Map, Marks, Contents),
    doors: Vec<Connector>,
    frame: Frame,
    roles: &[Role],
    job: &mut Job,
) -> Result<(Map, Marks, Contents)> {
    if doors.is_empty() {
        return Ok((old, marks, contents));
    }
    let mut carving = Carving::of_map(&old, &marks, frame);
    let mark_zones = carving.mark_zones();
    carving.marks.secret_doors.extend(doors);
    carving.open_secret_doors();
    carving.move_marks_into(&mark_zones);
    let (map, marks, areas) = survey_again(&old, carving, [old.start(), old.exit()])?;
    job.warnings.extend(misfits(roles, [&old, &map], &areas, "the secret doors of roles"));
    job.record(secret_doors::STEP, || Change::terrain(map.cells(), map.surfaces()));
    let rooms = contents.roles.iter_mut().flat_map(|role| &mut role.rooms);
    rooms.for_each(|(room, _)| *room = areas[room.index()]);
    Ok((map, marks, contents))
}

/// For a drawing that lists every spawn. Only the rooms that it lists get a role, and roles place
/// nothing.
pub fn write_listed(level: Level, needs: &Needs, job: &mut Job) -> (Map, Marks, Contents) {
    let bans = Bans::new();
    let Rooms { ids, named, .. } = Rooms::new(&level, needs, &bans);
    let rooms = ids.into_iter().filter_map(|room| Some((room, named[room.index()]?.into())));
    let (mut map, marks) = level.keep(job);
    map.roles = room_roles(needs, rooms.collect());
    let roles = needs.roles.iter().map(|Need { role, entries, .. }| RoleContents {
        owner: role.owner(),
        entries: entries.clone(),
        use_population: role.use_population,
        rooms: Vec::new(),
    });
    (map, marks, Contents { roles: roles.collect(), guard_distance: None })
}

fn room_roles(needs: &Needs, rooms: Vec<(AreaId, usize)>) -> RoomRoles {
    let label = |need: &Need| RoleLabel { id: need.role.id.clone(), color: need.role.color };
    RoomRoles { labels: needs.roles.iter().map(label).collect(), rooms }
}

fn too_few_rooms(role: &Role, count: usize) -> String {
    format!(
        "{}: min_count is {}, but only {count} room(s) were left for it. \
         Give the layout more rooms, or use fewer roles.",
        role.owner(),
        role.min_count
    )
}

fn too_few_pieces<'a>(need: &'a Need, map: &'a Map) -> impl Iterator<Item = String> {
    let required = need.role.pieces.iter().enumerate().filter(|(_, piece)| piece.min_count > 0);
    required.filter_map(|(index, piece)| {
        let id = need.role.piece_id(index);
        let count = map.plan.pieces.iter().filter(|it| it.is_authored && it.id == id).count();
        (count < piece.min_count as usize).then(|| {
            format!(
                "{}: min_count of piece \"{id}\" is {}, but only {count} were placed. \
                 Lower it, or raise the role's counts.",
                need.role.owner(),
                piece.min_count
            )
        })
    })
}

/// A warning for each setting that some of the role's rooms do not meet.
fn relaxed_settings(role: &Role, misses: &[Misses]) -> Vec<String> {
    let [low, high] = role.progress.map(|share| share as f32);
    type Test = fn(&Misses) -> bool;
    let settings: [(Test, String, &str); 6] = [
        (|it| it.progress, format!("lie outside progress ({low}, {high})"), "Widen progress"),
        (|it| it.size, format!("are smaller than min_size {}", role.min_size), "Lower min_size"),
        (
            |it| it.location,
            format!("are not at {}", role.location.name()),
            "Choose another location",
        ),
        (
            |it| it.lock,
            "have no doorway to lock, and stay open".into(),
            "Make the passages narrower",
        ),
        (
            |it| it.secret,
            "have no place for a secret door, and stay open".into(),
            "Allow rooms with only one way in",
        ),
        (|it| it.piece, "have no space for any of its pieces".into(), "Add a smaller piece"),
    ];
    let warning = |(test, fault, remedy): (Test, String, &str)| {
        let count = misses.iter().filter(|it| test(it)).count();
        (count > 0).then(|| {
            format!(
                "{}: {count} of its rooms {fault}, because the level has no better room. \
                 {remedy}, or give the layout more space and rooms.",
                role.owner()
            )
        })
    };
    settings.into_iter().filter_map(warning).collect()
}
