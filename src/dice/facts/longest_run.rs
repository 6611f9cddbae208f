//! `longest run`: the most dice in a row that are alike, or that show such faces.

use super::{Draw, Order, Rule};
use crate::dice::{Dice, NumberTest, Pack, Resolution, Span, Thrown};

#[derive(Debug)]
pub(crate) struct LongestRun {
    pub faces: Option<NumberTest>,
    /// Cards are alike by rank.
    pub pack: Option<Pack>,
}

impl LongestRun {
    pub fn of(faces: Option<NumberTest>) -> Self {
        Self { faces, pack: None }
    }
}

impl Rule for LongestRun {
    fn names(&self) -> &'static [&'static str] {
        &["longest run", "longest streak"]
    }

    fn spelling(&self) -> String {
        let of_faces = self
            .faces
            .iter()
            .map(|it| format!(" of {}", it.as_faces(true)));
        String::from_iter(["longest run".to_owned()].into_iter().chain(of_faces))
    }

    fn in_words(&self, _: &Dice) -> String {
        format!("the {}", self.spelling())
    }

    fn span(&self, thrown: Thrown) -> Span {
        Span::new(self.faces.is_none().into(), thrown.throws.high)
    }

    /// The longest run, the latest, and the face of that.
    fn start(&self) -> Vec<i64> {
        vec![0, 0, 0]
    }

    fn look(&self, face: i64, _: Resolution) -> Option<i64> {
        Some(match &self.faces {
            Some(faces) => faces.holds_for(face).into(),
            None => self.pack.map_or(face, |it| it.alike(face)),
        })
    }

    fn step(&self, state: &mut [i64], draw: Draw, wanted: Resolution) {
        let (latest, face) = match self.faces {
            Some(_) => ((state[1] + 1) * draw.look, 0),
            None if draw.look == state[2] => (state[1] + 1, draw.look),
            None => (1, draw.look),
        };
        let Span { low, high } = wanted.ordered().window;
        state.copy_from_slice(&match state[0].max(latest) {
            longest if longest as f64 >= high => [high as i64, 0, 0],
            longest if longest as f64 <= low => [0, latest, face],
            longest => [longest, latest, face],
        });
    }

    fn result(&self, state: &[i64]) -> i64 {
        state[0].max(self.faces.is_none().into())
    }

    fn order(&self) -> Order {
        Order::AsThrown
    }

    fn needs_numbers(&self) -> bool {
        false
    }
}
