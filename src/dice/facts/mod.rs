//! Numbers that are read off the faces of a roll, such as `max` and `number of 6s`.
//!
//! Each has a file, which says what it is called and how it changes with one more die. The walk, the
//! grids and the simulator all work from that. `docs/code.md` shows how to add one.

mod extreme;
mod in_a_row;
mod longest_run;
mod median;
mod most_alike;
mod number_of;
mod one_die;
mod product;
mod repeated;
mod rising;
mod running_total;
mod score;
mod shows;
mod sorting;
mod straight;
mod total;

use std::any::Any;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Deref, Range};
use std::sync::{Arc, LazyLock};

pub(crate) use longest_run::LongestRun;
pub(crate) use number_of::NumberOf;
pub(crate) use one_die::OneDie;
pub(crate) use shows::Shows;
pub(crate) use sorting::Sorting;
pub(crate) use {
    extreme::Extreme,
    in_a_row::{InARow, MOST_FACES_IN_A_ROW},
    most_alike::MostAlike,
    product::Product,
    repeated::Repeated,
    rising::Rising,
    running_total::RunningTotal,
    straight::Straight,
    total::Total,
};

use super::{Dice, Expression, Pool, Resolution, Span, Thrown};

/// The facts that a question can name with words alone. The grammar builds those that take a number
/// or some faces.
pub(super) static NAMED: LazyLock<Vec<Fact>> = LazyLock::new(|| {
    vec![
        Fact::new(Extreme::Highest),
        Fact::new(Extreme::Lowest),
        Fact::new(Product),
        Fact::new(median::Median),
        Fact::new(MostAlike),
        Fact::new(Repeated { times: 1 }),
        Fact::new(Straight { pack: None }),
        Fact::new(LongestRun::of(None)),
    ]
});

/// What makes a fact. Its *state* is a few numbers, which are all that it remembers of the dice so
/// far. The fewer different states it has, the quicker it is counted.
pub(crate) trait Rule: Any + fmt::Debug + Send + Sync {
    /// The words for it, in lower case. The first is how it is printed. None may be a phrase that
    /// `parse/vocabulary.rs` has already.
    fn names(&self) -> &'static [&'static str] {
        &[]
    }

    fn spelling(&self) -> String {
        self.names()[0].into()
    }

    /// What it is, as the subject of a sentence: "the highest face".
    fn in_words(&self, dice: &Dice) -> String;

    /// The least and the most that its result can be. Any other result is taken for the nearer end.
    fn span(&self, thrown: Thrown) -> Span;

    /// Its state before any die.
    fn start(&self) -> Vec<i64> {
        vec![0]
    }

    /// What matters about a face, or `None` if the face changes nothing. Faces that look the same to
    /// every fact of a question are counted together. The question looks at the result only as
    /// finely as `wanted` says.
    fn look(&self, face: i64, _wanted: Resolution) -> Option<i64> {
        Some(face)
    }

    /// Takes one more throw into the state. A number that only grows should go through
    /// [`Resolution::capped`], or else exploding dice have endless states.
    fn step(&self, state: &mut [i64], draw: Draw, wanted: Resolution);

    /// Where dice come in ascending order, no later one has this look. The state may forget.
    fn leave(&self, _state: &mut [i64], _look: i64) {}

    /// The fact, once every die is in.
    fn result(&self, state: &[i64]) -> i64 {
        state[0]
    }

    /// How many of the result's units make 1.
    fn parts(&self) -> i64 {
        1
    }

    fn order(&self) -> Order {
        Order::Any
    }

    /// The dice that it looks at, counted from 0 in the order typed.
    fn places(&self) -> Range<u64> {
        0..u64::MAX
    }

    /// It is refused for fewer.
    fn fewest_dice(&self) -> u64 {
        self.places().start + u64::from(!self.is_additive())
    }

    /// Otherwise it can be asked of faces that have names.
    fn needs_numbers(&self) -> bool {
        !matches!(self.order(), Order::Repeats(_))
    }

    /// Whether [`Self::step`] only adds up its looks. Any sum of such facts is counted as a sum of dice is.
    fn is_additive(&self) -> bool {
        false
    }

    /// Whether its total is further from 0 than any that it tests. `None` unless it keeps a total.
    fn has_strayed(&self, _state: &[i64]) -> Option<bool> {
        None
    }

    /// Dice whose sum has the chances that it has with these pools. They can be far quicker to count
    /// than the walk.
    fn as_dice(&self, _pools: &[Pool]) -> Option<Expression> {
        None
    }
}

/// What a fact must be told about the order of the dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    Any,
    /// They come from the lowest face up. Dice that explode are refused.
    Ascending,
    /// They come in the order typed. Dice that explode are refused.
    AsThrown,
    /// They come in any order, each with its [`Draw::seen`]. That is counted up to this number, or
    /// else as far as the question looks at the result.
    Repeats(Option<i64>),
}

/// One throw of a die.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Draw {
    /// What [`Rule::look`] made of its face.
    pub look: i64,
    /// How many earlier throws showed the same face.
    pub seen: i64,
    /// How many dice there are in all.
    pub dice: i64,
    /// Whether it explodes, so that the next throw is of the same die.
    pub goes_on: bool,
}

/// A rule that can stand in an expression. Two are the same if they are spelled the same.
#[derive(Clone, Debug)]
pub(crate) struct Fact {
    spelling: Arc<str>,
    rule: Arc<dyn Rule>,
}

impl Fact {
    pub fn new(rule: impl Rule) -> Self {
        Self {
            spelling: rule.spelling().into(),
            rule: Arc::new(rule),
        }
    }

    pub fn as_kind<Kind: Rule>(&self) -> Option<&Kind> {
        (&*self.rule as &dyn Any).downcast_ref()
    }
}

impl Expression {
    pub fn fact(rule: impl Rule) -> Self {
        Self::Fact(Fact::new(rule))
    }

    pub fn as_fact<Kind: Rule>(&self) -> Option<&Kind> {
        match self {
            Self::Fact(fact) => fact.as_kind(),
            _ => None,
        }
    }
}

/// The same pools, if none explodes.
fn without_explosions(pools: &[Pool]) -> Option<&[Pool]> {
    let explodes = pools.iter().any(|pool| pool.explosion.is_some());
    (!explodes).then_some(pools)
}

impl Deref for Fact {
    type Target = dyn Rule;

    fn deref(&self) -> &Self::Target {
        &*self.rule
    }
}

impl PartialEq for Fact {
    fn eq(&self, other: &Self) -> bool {
        self.spelling == other.spelling
    }
}

impl Eq for Fact {}

impl Hash for Fact {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.spelling.hash(hasher);
    }
}

impl fmt::Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelling)
    }
}
