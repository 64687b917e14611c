//! One piece on two boards: which of its moves are shared, gained and lost.

use super::{Diagram, Move, Refusal, Role, Rules, Square};

/// Each pair is a XiangQi point and the FIDE square at the same offset from the piece.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Contrast {
    pub shared: Vec<(Square, Square)>,
    pub gained: Vec<(Square, Square)>,
    pub lost: Vec<(Square, Square)>,
    /// Moves whose offset lies off the other board. An edge is no difference.
    pub xiangqi_edge: Vec<Square>,
    pub fide_edge: Vec<Square>,
    /// The gained points that only a leg, an eye, a zone or the other general denies in XiangQi.
    pub denied: Vec<Square>,
    /// The legs, eyes and screens on the XiangQi board.
    pub stoppers: Vec<Square>,
}

impl Contrast {
    pub fn of(xiangqi: &Diagram, point: Square, fide: &Diagram, square: Square) -> Contrast {
        let xiangqi_reach = xiangqi.reach(point);
        let fide_reach = fide.reach(square);
        let mut contrast = Contrast::default();
        for &to in &xiangqi_reach {
            match square.shifted(Rules::Fide, point.offset_to(to)) {
                Some(twin) if fide_reach.contains(&twin) => contrast.shared.push((to, twin)),
                Some(twin) => contrast.lost.push((to, twin)),
                None => contrast.xiangqi_edge.push(to),
            }
            if xiangqi.role_at(point) == Some(Role::Cannon) {
                contrast.stoppers.extend(xiangqi.blockers(point, to));
            }
        }
        for &to in &fide_reach {
            let Some(twin) = point.shifted(Rules::Xiangqi, square.offset_to(to)) else {
                contrast.fide_edge.push(to);
                continue;
            };
            let Err(refusal) = xiangqi.allows(Move::new(point, twin)) else { continue };
            contrast.gained.push((twin, to));
            if !matches!(refusal, Refusal::Shape(_)) {
                contrast.denied.push(twin);
            }
        }
        for to in Square::all(Rules::Xiangqi) {
            if let Err(Refusal::Leg(at) | Refusal::Eye(at)) = xiangqi.allows(Move::new(point, to)) {
                contrast.stoppers.push(at);
                contrast.denied.push(to);
            }
        }
        for list in [&mut contrast.stoppers, &mut contrast.denied] {
            list.sort();
            list.dedup();
        }
        contrast
    }
}
