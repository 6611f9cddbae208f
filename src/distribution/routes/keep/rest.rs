//! The ways for the dice that do not beat the worst kept face.

use num_bigint::BigUint;

use crate::number;

/// `S(m)`: the ways for `m` dice to show a face or worse, with at most `dropped` of them worse.
///
/// With `weight` for the face and `worse` for all the worse faces together,
///
/// `S(m + 1) = (worse + weight)·S(m) - C(m, dropped)·worse^(dropped + 1)·weight^(m - dropped)`.
pub(super) struct WaysOfTheRest<'a> {
    dropped: u64,
    weight: &'a BigUint,
    /// `worse + weight`.
    face_or_worse: BigUint,
    /// `m`, which starts at `dropped`.
    dice: u64,
    /// `S(m)`.
    ways: BigUint,
    /// What the formula subtracts: the ways in which the next die is one worse die too many.
    too_many_worse: BigUint,
}

impl<'a> WaysOfTheRest<'a> {
    /// For each face, given their weights from the worst on. Each power serves two faces.
    pub fn of_each(
        dropped: u64,
        weights: impl Iterator<Item = &'a BigUint>,
    ) -> impl Iterator<Item = Self> {
        let mut face_or_worse = BigUint::ZERO;
        let mut power = BigUint::ZERO;

        weights.map(move |weight| {
            let too_many_worse = &power * &face_or_worse;
            face_or_worse += weight;
            power = number::power(&face_or_worse, dropped);
            Self {
                dropped,
                weight,
                face_or_worse: face_or_worse.clone(),
                dice: dropped,
                ways: power.clone(),
                too_many_worse,
            }
        })
    }

    /// Goes on to `S(m + 1)`, and returns it.
    pub fn with_one_more_die(&mut self) -> &BigUint {
        self.dice += 1;
        self.ways = &self.ways * &self.face_or_worse - &self.too_many_worse;

        // C(m, dropped) = C(m - 1, dropped) · m / (m - dropped).
        let at_face = self.dice - self.dropped;
        self.too_many_worse = &self.too_many_worse * self.weight * self.dice / at_face;

        &self.ways
    }
}
