//! Following one wait or one race as it is really rolled.

use rustc_hash::FxHashMap;

use super::facts::Draw;
use super::{Dice, Evaluator, Expression, Fact, Needs, Resolution, Roll, Series};

#[derive(Clone, Debug)]
pub(crate) struct Follower {
    face: Evaluator,
    rule: Expression,
    /// What [`Series::finish`] comes to so far.
    pub finish: i64,
    pub rolls: u64,
    /// Each with its state.
    facts: Vec<(Fact, Resolution, Vec<i64>)>,
    seen: FxHashMap<i64, i64>,
}

impl Follower {
    /// `None` unless the series, which must be lowered, has something to remember.
    pub fn of(series: &Series, dice: &Dice) -> Option<Self> {
        let rule = series.finish();
        let needs = Needs::of(&rule, &|it| it.span_with(dice.thrown()), &|_| false);
        let fact = |(leaf, wanted)| match leaf {
            Expression::Fact(fact) => Some((fact.clone(), wanted, fact.start())),
            _ => None,
        };
        Some(Self {
            face: Evaluator::new(series.face.clone()?, dice),
            facts: needs.0.into_iter().filter_map(fact).collect(),
            seen: FxHashMap::default(),
            rule,
            finish: 0,
            rolls: 0,
        })
    }

    pub fn take(&mut self, roll: Roll) {
        self.rolls += 1;
        let face = self.face.of(roll);
        let seen = *self.seen.entry(face).and_modify(|it| *it += 1).or_default();
        for (fact, wanted, state) in &mut self.facts {
            if let Some(look) = fact.look(face, *wanted) {
                let (dice, goes_on) = (i64::MAX, false);
                fact.step(
                    state,
                    Draw {
                        look,
                        seen,
                        dice,
                        goes_on,
                    },
                    *wanted,
                );
            }
        }
        self.finish = self.rule.of(&mut |leaf| {
            let is_it = |it: &&(Fact, _, _)| matches!(leaf, Expression::Fact(own) if *own == it.0);
            let own = self.facts.iter().find(is_it);
            own.map_or(0, |(fact, _, state)| fact.result(state))
        });
    }

    /// In the order in which a chain has their states.
    pub fn facts(&self) -> impl Iterator<Item = &Fact> {
        self.facts.iter().map(|it| &it.0)
    }

    /// Those states, end to end.
    pub fn numbers(&self) -> Vec<i64> {
        self.facts.iter().flat_map(|it| it.2.clone()).collect()
    }
}
