//! Without a thread, no long stage runs in one piece.

use std::cell::RefCell;
use std::sync::Arc;

use dungeon_core::base::pausing::resume;
use dungeon_core::generate::job::{Observer, Pause};
use dungeon_core::generate::layout::Layout;
use dungeon_core::generate::layout::bsp::BspLayout;
use dungeon_core::generate::layout::cave::CaveLayout;
use dungeon_core::generate::layout::connector::ConnectorLayout;
use dungeon_core::generate::layout::example::ExampleLayout;
use dungeon_core::generate::layout::graph::GraphLayout;
use dungeon_core::generate::layout::maze::MazeLayout;
use dungeon_core::generate::layout::room_grid::RoomGridLayout;
use dungeon_core::generate::layout::walker::WalkerLayout;
use dungeon_core::generate::populate::Population;
use dungeon_core::{Request, generate, generate_with_pauses};

#[derive(Default)]
struct EveryPause(RefCell<Vec<Pause>>);

impl Observer for EveryPause {
    fn wants_pause(&self, point: Pause) -> bool {
        self.0.borrow_mut().push(point);
        true
    }
}

#[test]
fn each_layout_pauses_within_its_stage_and_gives_the_same_map() {
    let layouts: [Arc<dyn Layout>; 8] = [
        Arc::new(BspLayout::default()),
        Arc::new(CaveLayout::default()),
        Arc::new(MazeLayout::default()),
        Arc::new(RoomGridLayout::default()),
        Arc::new(ConnectorLayout::default()),
        Arc::new(GraphLayout::default()),
        Arc::new(WalkerLayout::default()),
        Arc::new(ExampleLayout::default()),
    ];
    for layout in layouts {
        let (name, population) = (layout.name(), Some(Population::default()));
        let request = Request { population, ..Request::of_shared(layout, 3) };
        let mut observer = EveryPause::default();
        let mut work = Box::pin(generate_with_pauses(&request, &mut observer));
        let (pauses, map) = (0..).find_map(|it| Some((it, resume(work.as_mut())?))).unwrap();
        drop(work);
        assert_eq!(map, generate(&request), "{name}");

        let points = observer.0.into_inner();
        assert_eq!(points.len(), pauses, "{name}");
        let stages: Vec<_> =
            points.split(|&it| it == Pause::BetweenStages).map(<[_]>::len).collect();
        let [layout, _finish, survey, population] = stages[..] else {
            panic!("{name}: {stages:?}")
        };
        assert!(layout >= 2 && survey >= 1 && population >= 7, "{name}: {stages:?}");
    }
}
