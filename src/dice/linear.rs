//! An expression with its brackets multiplied out.

use super::{Device, Expression, Faces, Function, NumberTest, Pool};

/// `constant + Σ multiplier · part`, with the parts in the order typed.
pub(crate) struct Linear<'a> {
    pub constant: i64,
    pub parts: Vec<(i64, &'a Expression)>,
}

impl<'a> Linear<'a> {
    fn add(&mut self, multiplier: i64, expression: &'a Expression) {
        match (expression, expression.arguments()) {
            (Expression::Number(number), _) => {
                let added = multiplier.saturating_mul(number.units);
                self.constant = self.constant.saturating_add(added);
            }
            (Expression::Apply(Function::Add, _), addends) => {
                addends.iter().for_each(|it| self.add(multiplier, it));
            }
            (Expression::Apply(Function::Negate, _), [only]) => {
                self.add(multiplier.saturating_neg(), only);
            }
            (Expression::Apply(Function::Multiply, _), [Expression::Number(factor), rest]) => {
                self.add(multiplier.saturating_mul(factor.units), rest);
            }
            _ => self.parts.push((multiplier, expression)),
        }
    }
}

/// Of a lowered expression, in which a number that multiplies stands first and alone.
impl Expression {
    pub fn linear(&self) -> Linear<'_> {
        let mut linear = Linear {
            constant: 0,
            parts: Vec::new(),
        };
        linear.add(1, self);
        linear
    }

    /// Whether it only adds up multiples of independent dice that do not explode.
    pub fn is_linear(&self) -> bool {
        self.adds_pools() && !self.has_dependent_draws()
    }

    /// The same, where draws may depend on each other.
    pub fn adds_pools(&self) -> bool {
        let is_plain = |part: &Self| matches!(part, Self::Pool(pool) if pool.explosion.is_none());
        self.linear().parts.iter().all(|(_, part)| is_plain(part))
    }

    /// Every pool in the order typed, behind its innermost multiplier.
    pub fn pools(&self) -> Vec<(i64, Pool)> {
        let mut pools = Vec::new();
        for (multiplier, part) in self.linear().parts {
            pools.extend(part.arguments().iter().flat_map(Self::pools));
            if let Self::Pool(pool) | Self::RolledCount(_, pool) = part {
                pools.push((multiplier, pool.clone()));
            }
        }
        pools
    }

    /// Those that words about faces look at: all but any that only give a number of dice.
    pub fn pools_in_view(&self) -> Vec<&Pool> {
        match self {
            Self::Pool(pool) | Self::RolledCount(_, pool) => vec![pool],
            _ => self
                .arguments()
                .iter()
                .flat_map(Self::pools_in_view)
                .collect(),
        }
    }

    /// Whether the same dice are thrown in every roll, but for explosions.
    pub fn has_fixed_count(&self) -> bool {
        !self.nodes().any(Self::decides_dice)
    }

    /// Of two stages: each second one that can come, behind the faces of the first that lead to it.
    pub fn branches(&self) -> Vec<(Pool, &Self)> {
        let (Self::Apply(Function::Then(tests), _), [Self::Pool(first), seconds @ ..]) =
            (self, self.arguments())
        else {
            return Vec::new();
        };
        let die = first.settled_die();
        let branch = |(index, second)| {
            let leading = die
                .faces()
                .filter(|(face, _)| branch_after(*face, tests) == index);
            let faces = Faces::weighing(leading.map(|(face, weight)| (face, weight.clone())));
            let device = Device::Die;
            (!faces.listed().is_empty()).then(|| {
                (
                    Pool {
                        faces,
                        device,
                        stays_out: false,
                        ..first.clone()
                    },
                    second,
                )
            })
        };
        seconds.iter().enumerate().filter_map(branch).collect()
    }

    pub fn is_staged(&self) -> bool {
        matches!(self, Self::Apply(Function::Then(_), _))
    }

    /// Of two stages: the first and the one that follows its `face`. Anything else is one stage.
    pub fn stages_after(&self, face: Option<&i64>) -> Vec<&Self> {
        match (self, face) {
            (Self::Apply(Function::Then(tests), all), Some(face)) => {
                vec![&all[0], &all[1 + branch_after(*face, tests)]]
            }
            _ => vec![self],
        }
    }

    pub fn has_names(&self) -> bool {
        self.pools_in_view().iter().any(|it| it.has_names())
    }

    /// Whether one draw changes the chances of another.
    pub fn has_dependent_draws(&self) -> bool {
        self.nodes().any(|node| match node {
            Self::Pool(pool) => pool.has_dependent_draws(),
            _ => node.is_staged(),
        })
    }

    /// Whether it is a pick, a second stage or a rolled number of dice.
    pub fn decides_dice(&self) -> bool {
        matches!(
            self,
            Self::RolledCount(..) | Self::Apply(Function::Pick | Function::Then(_), _)
        )
    }
}

/// Which second stage follows a face, given the tests of a [`Function::Then`].
pub(crate) fn branch_after(face: i64, tests: &[NumberTest]) -> usize {
    tests.iter().take_while(|it| !it.holds_for(face)).count()
}
