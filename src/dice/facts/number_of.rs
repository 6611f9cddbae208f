//! `number of 6s`: how many dice show such a face.

use super::{Draw, Rule};
use crate::dice::{
    Comparison, Dice, Expression, FaceTest, Function, NumberTest, Pool, Resolution, Span, Thrown,
};

#[derive(Debug)]
pub(crate) struct NumberOf(pub NumberTest);

impl Rule for NumberOf {
    fn spelling(&self) -> String {
        use Comparison::{Greater, Less, NotEqual};
        let faces = self.0.as_faces(true);
        match self.0 {
            NumberTest::Compared(Greater | Less | NotEqual, _) => format!("number {faces}"),
            _ => format!("number of {faces}"),
        }
    }

    fn in_words(&self, dice: &Dice) -> String {
        dice.reworded_for(&self.0, "the number of dice that show ") + &self.0.face_in_words()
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

    fn is_additive(&self) -> bool {
        true
    }

    fn as_dice(&self, pools: &[Pool]) -> Option<Expression> {
        let NumberTest::Compared(comparison, face) = self.0 else {
            return None;
        };
        let comparison = Some(comparison);
        let counting = |pool: &Pool| {
            let success = Some(FaceTest { comparison, face });
            Expression::Pool(Pool {
                success,
                ..pool.clone()
            })
        };
        Some(Expression::joined(
            Function::Add,
            pools.iter().map(counting),
        ))
    }
}
