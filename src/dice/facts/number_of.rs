//! `number of 6s`: how many dice show such a face.

use num_bigint::BigUint;

use super::{Draw, Rule};
use crate::dice::{
    Comparison, Dice, Expression, FaceTest, Faces, Function, MAX_FACES_LOOKED_AT, NumberTest, Pool,
    Resolution, Span, Thrown,
};

#[derive(Debug)]
pub(crate) struct NumberOf(pub NumberTest);

impl NumberOf {
    /// A pool that scores 1 for each such face.
    fn counting(&self, pool: &Pool) -> Option<Expression> {
        if let NumberTest::Compared(comparison, face) = self.0 {
            let comparison = Some(comparison);
            let success = Some(FaceTest { comparison, face });
            return Some(Expression::Pool(Pool {
                success,
                ..pool.clone()
            }));
        }

        let die = pool.settled_die();
        if pool.explosion.is_some() || die.face_count() > MAX_FACES_LOOKED_AT {
            return None;
        }
        let passing = die.faces().filter(|(face, _)| self.0.holds_for(*face));
        let hits: BigUint = passing.map(|(_, weight)| weight).sum();
        let faces = Faces::weighing([(0, die.total() - &hits), (1, hits)].into_iter());
        Some(Expression::Pool(Pool::plain(pool.count, faces)))
    }
}

impl Rule for NumberOf {
    fn spelling(&self) -> String {
        use Comparison::{Greater, Less, NotEqual};
        let faces = self.0.as_faces(true);
        match self.0 {
            NumberTest::Compared(Greater | Less | NotEqual, _) => format!("number {faces}"),
            _ => format!("number of {faces}"),
        }
    }

    fn in_words(&self, _: &Dice) -> String {
        format!("the number of dice that show {}", self.0.face_in_words())
    }

    fn span(&self, thrown: Thrown) -> Span {
        Span::new(0.0, thrown.throws.high)
    }

    fn look(&self, face: i64, _: Resolution) -> Option<i64> {
        self.0.holds_for(face).then_some(1)
    }

    fn step(&self, state: &mut [i64], _: Draw, wanted: Resolution) {
        state[0] = wanted.capped(state[0] + 1);
    }

    fn as_dice(&self, pools: &[Pool]) -> Option<Expression> {
        let each: Option<Vec<_>> = pools.iter().map(|pool| self.counting(pool)).collect();
        Some(Expression::joined(Function::Add, each?))
    }
}
