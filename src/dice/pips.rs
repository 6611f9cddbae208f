//! Where the pips of an ordinary die are.

/// The row and the column of each pip, out of three.
pub(crate) type Pips = &'static [(u16, u16)];

pub(crate) fn pips_of(face: i64) -> Option<Pips> {
    Some(match face {
        1 => &[(1, 1)],
        2 => &[(0, 2), (2, 0)],
        3 => &[(0, 2), (1, 1), (2, 0)],
        4 => &[(0, 0), (0, 2), (2, 0), (2, 2)],
        5 => &[(0, 0), (0, 2), (1, 1), (2, 0), (2, 2)],
        6 => &[(0, 0), (0, 2), (1, 0), (1, 2), (2, 0), (2, 2)],
        _ => return None,
    })
}
