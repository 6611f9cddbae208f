//! `first`, `second`, `die 4`: the face of one die. Of a die that explodes, it is the first throw.

use std::ops::Range;

use super::{Draw, Rule};
use crate::dice::{Device, Dice, Expression, Pool, Resolution, Span, Thrown};
use crate::text::ORDINALS;

const NOT_YET_THROWN: i64 = i64::MIN;

/// Counted from 0, in the order typed.
#[derive(Debug)]
pub(crate) struct OneDie(pub u64);

impl OneDie {
    pub(super) fn pool<'a>(&self, pools: impl IntoIterator<Item = &'a Pool>) -> Option<&'a Pool> {
        let mut end = 0;
        pools.into_iter().find(|pool| {
            end += pool.count;
            self.0 < end
        })
    }
}

impl Rule for OneDie {
    fn spelling(&self) -> String {
        match self.0 {
            place @ ..3 => ORDINALS[place as usize].into(),
            place => format!("die {}", place + 1),
        }
    }

    /// Among unlike dice, it says which kind that is.
    fn in_words(&self, dice: &Dice) -> String {
        let name = match ORDINALS.get(self.0 as usize) {
            Some(ordinal) => format!("the {ordinal} die"),
            None => self.spelling(),
        };
        let device = dice
            .pools_at(self.0)
            .next()
            .map_or(dice.device(), |it| it.device);
        let of_device = dice.pools().iter().filter(|it| it.1.device == device);
        let is_the_only_one = of_device.map(|it| it.1.count).sum::<u64>() == 1;
        if is_the_only_one && dice.count() > 1 && device != Device::Bag && !dice.names().is_empty()
        {
            return device.reworded("the die");
        }
        let name = dice.reworded(&name);
        let pools = || dice.pools().iter().map(|(_, pool)| pool);
        match self
            .pool(pools())
            .filter(|_| dice.formula().has_fixed_count())
        {
            Some(own) if own.explosion.is_some() => format!("the first throw of {name}"),
            Some(own) if own.is_a_numbered_die() && pools().any(|pool| pool.faces != own.faces) => {
                format!("{name} (the d{})", own.faces)
            }
            _ => name,
        }
    }

    fn span(&self, thrown: Thrown) -> Span {
        thrown.faces
    }

    fn start(&self) -> Vec<i64> {
        vec![NOT_YET_THROWN]
    }

    fn look(&self, face: i64, wanted: Resolution) -> Option<i64> {
        Some(wanted.stand_in(face))
    }

    fn step(&self, state: &mut [i64], draw: Draw, _: Resolution) {
        if state[0] == NOT_YET_THROWN {
            state[0] = draw.look;
        }
    }

    fn places(&self) -> Range<u64> {
        self.0..self.0 + 1
    }

    fn as_dice(&self, pools: &[Pool]) -> Option<Expression> {
        let die = self.pool(pools)?.with_count(1);
        die.explosion.is_none().then_some(Expression::Pool(die))
    }
}
