//! Values that have the chances of a sum of dice, for which there are fast routes.

use super::counts::Accumulator;
use super::variable::Variable;
use crate::dice::{
    Expression, Faces, Fact, Function, MAX_FACES_LOOKED_AT, MAX_SUM, Pool, Resolution,
};

impl Variable {
    /// Dice whose sum has the chances of the value.
    pub fn as_dice(&self) -> Option<Expression> {
        self.part_as_dice(&self.value)
            .filter(|_| self.condition.is_none() && self.chain.is_none())
    }

    /// There are some if no two of its leaves look at the same die.
    pub fn part_as_dice(&self, part: &Expression) -> Option<Expression> {
        if *part == Expression::Sum {
            return Some(self.dice.clone());
        }
        if self.dice.has_dependent_draws() {
            return None;
        }
        let pools = self
            .dice
            .pools()
            .into_iter()
            .map(|(_, pool)| pool.as_thrown());
        let mut unseen: Vec<Pool> = pools.filter(|pool| pool.count > 0).collect();
        let (pools, mut places, mut is_possible) = (unseen.clone(), Vec::new(), true);
        let dice = part.replacing(&mut |node| {
            let (own_places, dice) = match node {
                Expression::Number(_) => return None,
                Expression::Apply(..) => {
                    let is_of_several =
                        self.dice.has_fixed_count() && node.leaves().nth(1).is_some();
                    (
                        0..u64::MAX,
                        Some(is_of_several.then(|| rescored(node, &pools))??),
                    )
                }
                Expression::Sum => (0..u64::MAX, Some(self.dice.clone())),
                Expression::Fact(fact) if self.dice.has_fixed_count() => (
                    fact.places(),
                    fact.as_dice(&pools).or_else(|| rescored(node, &pools)),
                ),
                _ => (0..0, None),
            };
            let overlaps =
                |it: &std::ops::Range<u64>| it.start < own_places.end && own_places.start < it.end;
            is_possible &= dice.is_some() && !places.iter().any(overlaps);
            places.push(own_places);
            dice
        });

        // The dice that it does not look at add nothing, but their rolls count towards the total.
        let mut first = 0;
        for pool in &mut unseen {
            let end = first + pool.count;
            let seen = places
                .iter()
                .map(|it| it.end.min(end).saturating_sub(it.start.max(first)));
            (pool.count, first) = (
                pool.count.saturating_sub(seen.fold(0, u64::saturating_add)),
                end,
            );
        }
        let unseen = unseen.into_iter().filter(|pool| pool.count > 0);
        let all = [dice]
            .into_iter()
            .chain(unseen.map(|it| Expression::Pool(it).times(0)));
        let is_counted_alike = !places.is_empty() || self.dice.has_fixed_count();
        (is_possible && is_counted_alike).then(|| Expression::joined(Function::Add, all))
    }
}

/// Multiples of additive facts are the sum of the same dice with other numbers on their faces.
pub(super) fn rescored(part: &Expression, pools: &[Pool]) -> Option<Expression> {
    let linear = part.linear();
    let additive = |&(multiplier, part): &(i64, &Expression)| match part {
        Expression::Fact(fact) if fact.is_additive() => Some((multiplier, fact.clone())),
        _ => None,
    };
    let facts: Vec<(i64, Fact)> = linear.parts.iter().map(additive).collect::<Option<_>>()?;
    let of_pool = |pool: &Pool| {
        let die = pool.settled_die();
        if pool.explosion.is_some() || die.face_count() > MAX_FACES_LOOKED_AT {
            return None;
        }
        let mut scores = Accumulator::default();
        for (face, weight) in die.faces() {
            let looks = facts.iter().map(|(multiplier, fact)| {
                multiplier.saturating_mul(fact.look(face, Resolution::EXACT).unwrap_or(0))
            });
            let score = Function::Add.of(looks);
            (score.unsigned_abs() <= MAX_SUM as u64 / pool.count).then_some(())?;
            scores.add(score, weight.clone());
        }
        let faces = Faces::weighing(scores.finish().into_entries().into_iter());
        Some(Expression::Pool(Pool {
            stays_out: pool.stays_out,
            ..Pool::plain(pool.count, faces)
        }))
    };
    let each: Vec<Expression> = pools.iter().map(of_pool).collect::<Option<_>>()?;
    Some(Expression::joined(Function::Add, each).plus(Expression::whole(linear.constant)))
}
