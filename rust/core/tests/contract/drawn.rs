use dungeon_core::generate::layout::drawn::DrawnLayout;
use proptest::prelude::*;

use crate::{Case, case};

prop_compose! {
    pub fn cases()(
        text in prop_oneof![
            "([#.]{0,24}\n){1,14}",
            "((#|##|###| |\\.|\\.\\.|,|,,|\\+){0,16}\n){1,14}",
            "((#|##|###|\\.|\\.\\.|,|\\+|[<>$igehsdkL]){0,12}\n){1,10}",
            r"([#.][.$e]{7}\n){1,3}(([#+]|##|###){0,2}#S#{6}\n([.,][.,$]{6}[#.]\n){1,3}){1,3}",
        ],
        min_wall_thickness in prop_oneof![3 => Just(1), 1 => 2..5],
    ) -> Case {
        case(DrawnLayout { text, min_wall_thickness }, None)
    }
}
