//! Events that are made from others, for worked solutions and for mistakes.

use super::Comparison::{self, AtLeast, AtMost, Equal, Greater, Less};
use super::facts::NumberOf;
use super::{Event, Function, Idiom, NumberTest};

impl Event {
    /// The opposite, as people say it: `no 6s` for `at least one 6`.
    pub fn opposite_as_said(&self) -> Self {
        let Some((value, test)) = self.as_test() else {
            return match self {
                Self::Apply(Function::Not, event) => event[0].clone(),
                Self::Idiom(Idiom::OfAKind(2)) => Self::Idiom(Idiom::AllDifferent),
                Self::Idiom(Idiom::AllDifferent) => Self::Idiom(Idiom::OfAKind(2)),
                _ => self.clone().opposite(),
            };
        };
        let is_a_count = self.as_counted().is_some();
        value.clone().passes(match *test {
            NumberTest::Compared(AtLeast, 1) if is_a_count => NumberTest::equal_to(0),
            NumberTest::Compared(Equal, 0) if is_a_count => NumberTest::Compared(AtLeast, 1),
            NumberTest::Compared(AtLeast, least) if is_a_count => {
                NumberTest::Compared(AtMost, least - 1)
            }
            NumberTest::Compared(AtMost, most) if is_a_count => {
                NumberTest::Compared(AtLeast, most + 1)
            }
            // An average can be neither.
            NumberTest::Even | NumberTest::Odd => test.clone().negated(),
            _ => test.opposite_faces(),
        })
    }

    /// The sides of an `or`, also where it stands within a test: `ace or spade`.
    pub fn alternatives(&self) -> Option<Vec<Self>> {
        match (self, self.as_test()) {
            (Self::Apply(Function::Or, parts), _) => Some(parts.clone()),
            (_, Some((value, NumberTest::Any(tests)))) => Some(
                tests
                    .iter()
                    .map(|it| value.clone().passes(it.clone()))
                    .collect(),
            ),
            (_, Some((value, NumberTest::Compared(AtLeast, 1)))) => match value.as_fact()? {
                NumberOf(NumberTest::Any(faces)) => {
                    let shown = |it: &NumberTest| Self::fact(NumberOf(it.clone())).is(AtLeast, 1);
                    Some(faces.iter().map(shown).collect())
                }
                _ => None,
            },
            _ => None,
        }
    }

    /// `> 8` for `>= 9`.
    pub(super) fn with_strict_bound(self) -> Self {
        match self.as_test() {
            Some((value, &NumberTest::Compared(AtLeast, bound))) => {
                value.clone().is(Greater, bound - 1)
            }
            Some((value, &NumberTest::Compared(AtMost, bound))) => {
                value.clone().is(Less, bound + 1)
            }
            _ => self,
        }
    }

    /// Each way to change one `>` to `>=` or the other way round, and likewise `<`.
    pub fn with_other_boundaries(&self) -> Vec<Self> {
        let changed = |node: &Self| match node {
            Self::Apply(Function::Compare(sign), sides) => Some(Self::apply(
                Function::Compare(sign.with_other_boundary()?),
                &sides[..],
            )),
            Self::Apply(Function::Test(test), value) => {
                Some(value[0].clone().passes(test.with_other_boundary()?))
            }
            _ => Some(Self::fact(NumberOf(
                node.as_fact::<NumberOf>()?.0.with_other_boundary()?,
            ))),
        };
        let each = self
            .nodes()
            .filter_map(|it| Some(self.with(it, &changed(it)?)));
        each.collect()
    }
}

impl NumberTest {
    /// For whole numbers: `odd` for `even`.
    pub fn opposite_faces(&self) -> Self {
        match *self {
            Self::Compared(Comparison::NotEqual, face) => Self::equal_to(face),
            Self::Even => Self::Odd,
            Self::Odd => Self::Even,
            Self::Compared(AtLeast, bound) => Self::Compared(Less, bound),
            Self::Compared(AtMost, bound) => Self::Compared(Greater, bound),
            Self::Compared(Greater, bound) => Self::Compared(AtMost, bound),
            Self::Compared(Less, bound) => Self::Compared(AtLeast, bound),
            _ => self.clone().negated(),
        }
    }

    fn with_other_boundary(&self) -> Option<Self> {
        match self {
            Self::Compared(sign, bound) => {
                Some(Self::Compared(sign.with_other_boundary()?, *bound))
            }
            Self::Not(test) => test.with_other_boundary().map(Self::negated),
            _ => None,
        }
    }
}

impl Comparison {
    fn with_other_boundary(self) -> Option<Self> {
        match self {
            Greater => Some(AtLeast),
            AtLeast => Some(Greater),
            Less => Some(AtMost),
            AtMost => Some(Less),
            _ => None,
        }
    }
}
