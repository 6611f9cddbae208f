//! From a tree as it was typed to one that is counted.
//!
//! A *lowered* tree has only whole numbers, no idioms, and a test in the place of each comparison.
//! What cannot be said of the dice is refused on the way.

use std::fmt::Display;

use num_integer::Integer;

use super::facts::Order;
use super::{
    Comparison, Dice, Expression, Function, NumberTest, Pool, Series, Span, check_number, too_large,
};
use crate::error::{Error, Result};
use crate::text::{counted, dice_in_words, joined, shortened};

const LONGEST_QUOTE: usize = 40;

/// A value is `units / parts`.
#[derive(Clone, Debug)]
pub(crate) struct Lowered {
    pub units: Expression,
    pub parts: i64,
}

impl Lowered {
    fn whole(units: Expression) -> Self {
        Self { units, parts: 1 }
    }

    /// Its units when so many of them make 1, which must be a multiple of its own `parts`.
    pub fn in_parts(self, parts: i64) -> Result<Expression> {
        multiplied(vec![self.units], parts / self.parts)
    }
}

impl Expression {
    /// For the dice before the colon.
    pub(super) fn lowered_alone(&self) -> Result<Lowered> {
        Lowering { dice: None }.of(self)
    }

    /// For the words after it.
    pub fn lowered(&self, dice: &Dice) -> Result<Lowered> {
        self.check_has_one_series()?;
        // By itself, a draw can be charted by its names.
        if dice.has_names_at(self) {
            return Ok(Lowered::whole(self.clone()));
        }
        Lowering { dice: Some(dice) }.of(self)
    }

    pub(super) fn check_has_one_series(&self) -> Result<()> {
        let Some(series) = self.series() else {
            return Ok(());
        };
        if self.leaves().all(|it| it.as_series() == Some(series))
            && series.finish().series().is_none()
        {
            return Ok(());
        }
        let cure = match self.leaves().any(|it| matches!(it, Self::Picked(_))) {
            true => {
                "to roll the picked die again, pick from several: pick(2d4,2d6): picked 2d6 given all 3s"
            }
            false => "repeat it in the same words: (rolls until 6) > 5 given (rolls until 6) > 3",
        };
        let cause = "a question about a series of rolls can speak only of that one series";
        Err(Error::refused(cause, cure).with_replacements(self.as_race()))
    }

    /// What is likely to be meant by one wait being shorter than another.
    fn as_race(&self) -> Option<Self> {
        let waits = match (self, self.arguments()) {
            (Self::Apply(Function::Compare(Comparison::Less), _), [one, other])
            | (Self::Apply(Function::Compare(Comparison::Greater), _), [other, one]) => {
                [one, other]
            }
            _ => return None,
        };
        let [one, other] = waits.map(|it| it.as_series().filter(|it| it.is_a_wait()));
        Some(Series::race(one?.event.clone(), other?.event.clone()).value())
    }
}

struct Lowering<'a> {
    dice: Option<&'a Dice>,
}

impl Lowering<'_> {
    fn of(&self, node: &Expression) -> Result<Lowered> {
        let of_names = match (node, self.dice) {
            (Expression::Apply(Function::Test(test), value), Some(dice)) => {
                dice.test_of_names(&value[0], test)?
            }
            (Expression::Apply(Function::Compare(sign), sides), Some(dice)) => {
                dice.comparison_of_names(*sign, sides)
            }
            _ => None,
        };
        if let Some(event) = of_names {
            return Ok(Lowered::whole(event));
        }

        let units = match (node, self.dice) {
            (Expression::Number(number), _) => {
                check_number(number.units)?;
                let (units, parts) = (Expression::whole(number.units), number.parts);
                return Ok(Lowered { units, parts });
            }
            (Expression::Apply(function, arguments), _) => {
                let arguments: Result<_> = arguments.iter().map(|it| self.of(it)).collect();
                return self.applied(function, arguments?);
            }
            (Expression::Idiom(idiom), Some(dice)) => {
                let meaning = idiom.meaning(dice)?;
                let facts = meaning.leaves().filter(|it| **it != Expression::Sum);
                facts
                    .into_iter()
                    .try_for_each(|it| dice.check_can_tell(it, idiom))?;
                return self.of(&meaning);
            }
            (Expression::Fact(fact), Some(dice)) => {
                dice.check_can_tell(node, fact)?;
                let (units, parts) = (dice.leaf_in_codes(node)?, fact.parts());
                return Ok(Lowered { units, parts });
            }
            (Expression::Sum, Some(dice)) => dice.leaf_in_codes(node)?,
            (Expression::RolledCount(count, pool), _) => rolled_count(self.of(count)?.units, pool)?,
            (Expression::Picked(choice), Some(dice)) => {
                dice.check_is_a_choice(choice)?;
                node.clone()
            }
            (Expression::Series(series), Some(dice)) if series.is_a_chain(dice) => {
                series.watching(dice)?.value()
            }
            (Expression::Series(series), Some(dice)) => {
                dice.check_can_be_repeated()?;
                Series::new(self.of(&series.event)?.units, series.rolls).value()
            }
            (Expression::Goal(goal), Some(dice)) => goal.meaning(dice).map(|_| node.clone())?,
            _ => node.clone(),
        };
        Ok(Lowered::whole(units))
    }

    fn span(&self, lowered: &Lowered) -> Span {
        match self.dice {
            Some(dice) => lowered.units.span_with(dice.thrown()),
            None => lowered.units.span(),
        }
    }

    fn applied(&self, function: &Function, mut arguments: Vec<Lowered>) -> Result<Lowered> {
        let one = || Lowered::whole(Expression::whole(1));
        let (units, parts) = match function {
            Function::Multiply => return product(arguments),
            Function::Divide => {
                let inverse = inverse(&arguments.remove(1))?;
                return product(vec![arguments.remove(0), inverse]);
            }
            Function::Power => return self.power(arguments),
            Function::Test(test) => (tested(arguments.remove(0), test)?, 1),
            Function::Compare(comparison) => (compared(arguments, *comparison)?, 1),
            Function::Cases => {
                let parts = common_parts(&arguments)?;
                let is_prize = [true, false].into_iter().cycle();
                let each = arguments.into_iter().zip(is_prize);
                let each = each.map(|(it, is_prize)| it.in_parts(if is_prize { parts } else { 1 }));
                (folded(function, each.collect::<Result<_>>()?)?, parts)
            }
            Function::Mod if self.span(&arguments[1]).low <= 0.0 => return Err(bad_divisor()),
            _ => {
                let is_rounding = matches!(function, Function::Floor | Function::Ceil);
                arguments.extend((is_rounding && arguments.len() == 1).then(one));
                let parts = common_parts(&arguments)?;
                let each = arguments.into_iter().map(|it| it.in_parts(parts));
                let is_whole = is_rounding || function.is_event();
                let units = folded(function, each.collect::<Result<_>>()?)?;
                (units, if is_whole { 1 } else { parts })
            }
        };
        Ok(Lowered { units, parts })
    }

    fn power(&self, mut arguments: Vec<Lowered>) -> Result<Lowered> {
        let (exponent, base) = (arguments.remove(1), arguments.remove(0));
        let span = self.span(&exponent);
        let is_simple = exponent.parts == 1 && span.low >= 0.0 && !span.is_endless();
        if !is_simple || base.parts > 1 && span.len() > 1.0 {
            return Err(Error::refused(
                "a power must be a whole number from 0 up to some end, and a fraction's must be fixed",
                "for example first^2 or 2^first",
            ));
        }
        let parts = Function::Power.of([base.parts, span.low as i64].into_iter());
        check_number(parts)?;
        let units = folded(&Function::Power, vec![base.units, exponent.units])?;
        Ok(Lowered { units, parts })
    }
}

/// A function of nothing but numbers is a number.
fn folded(function: &Function, arguments: Vec<Expression>) -> Result<Expression> {
    let numbers: Option<Vec<i64>> = arguments.iter().map(Expression::as_whole).collect();
    let Some(numbers) = numbers.filter(|_| *function != Function::Pick) else {
        return Ok(Expression::Apply(function.clone(), arguments));
    };
    let number = function.of(numbers.into_iter());
    check_number(number)?;
    Ok(Expression::whole(number))
}

fn common_parts(all: &[Lowered]) -> Result<i64> {
    all.iter().try_fold(1, |parts: i64, it| {
        let parts = (parts / parts.gcd(&it.parts)).saturating_mul(it.parts);
        check_number(parts).map(|()| parts)
    })
}

/// With the numbers among the factors gathered in front.
fn multiplied(factors: Vec<Expression>, mut multiplier: i64) -> Result<Expression> {
    let mut rolled = Vec::new();
    for factor in factors {
        match factor.as_whole() {
            Some(number) => multiplier = multiplier.saturating_mul(number),
            None => rolled.push(factor),
        }
    }
    let product = match rolled.is_empty() {
        true => Expression::whole(multiplier),
        false => Expression::joined(Function::Multiply, rolled).times(multiplier),
    };
    let linear = product.linear();
    check_number(linear.constant)?;
    linear
        .parts
        .iter()
        .try_for_each(|(it, _)| check_number(*it))?;
    Ok(product)
}

fn product(mut factors: Vec<Lowered>) -> Result<Lowered> {
    let mut parts = factors
        .iter()
        .map(|it| it.parts)
        .fold(1, i64::saturating_mul);
    check_number(parts)?;
    // So that `2 * median` is whole, while `2 * 1.50` is still money.
    let is_decimal = 10i64.pow(parts.ilog10()) == parts;
    for factor in factors.iter_mut().filter(|_| !is_decimal) {
        if let Some(number) = factor.units.as_whole() {
            let common = number.gcd(&parts);
            factor.units = Expression::whole(number / common);
            parts /= common;
        }
    }
    let units = multiplied(factors.into_iter().map(|it| it.units).collect(), 1)?;
    Ok(Lowered { units, parts })
}

fn inverse(divisor: &Lowered) -> Result<Lowered> {
    let parts = divisor.units.as_whole().filter(|it| *it > 0);
    Ok(Lowered {
        units: Expression::whole(divisor.parts),
        parts: parts.ok_or_else(bad_divisor)?,
    })
}

fn bad_divisor() -> Error {
    let cure = "for example floor(d6/2); for first / second > 2, write first > 2 * second";
    Error::refused("the divisor must be a number above 0", cure)
}

fn tested(value: Lowered, test: &NumberTest) -> Result<Expression> {
    let Lowered { units, parts } = value.clone();
    let scaled = |bound: i64| {
        bound
            .checked_mul(parts)
            .filter(|it| check_number(*it).is_ok())
            .ok_or_else(too_large)
    };
    let test = match *test {
        _ if parts == 1 => test.clone(),
        NumberTest::Compared(comparison, bound) => NumberTest::Compared(comparison, scaled(bound)?),
        NumberTest::Between(low, high) => NumberTest::Between(scaled(low)?, scaled(high)?),
        NumberTest::Not(ref test) => return Ok(tested(value, test)?.opposite()),
        NumberTest::Any(ref tests) => {
            let each = tests.iter().map(|test| tested(value.clone(), test));
            return folded(&Function::Or, each.collect::<Result<_>>()?);
        }
        // Only a whole number is even, or prime.
        _ => {
            let whole =
                Expression::apply(Function::Floor, [units.clone(), Expression::whole(parts)]);
            let both = [
                units.passes(NumberTest::MultipleOf(parts)),
                whole.passes(test.clone()),
            ];
            return Ok(Expression::apply(Function::And, both));
        }
    };
    folded(&Function::Test(test), vec![units])
}

fn compared(mut sides: Vec<Lowered>, comparison: Comparison) -> Result<Expression> {
    let parts = common_parts(&sides)?;
    let (right, left) = (sides.remove(1), sides.remove(0));
    let Some(bound) = right.units.as_whole() else {
        let difference = left.in_parts(parts)?.minus(right.in_parts(parts)?);
        return Ok(difference.is(comparison, 0));
    };

    // The bound may fall between two units of the value.
    let bound = i128::from(bound) * i128::from(left.parts);
    let (below, rest) = bound.div_mod_floor(&right.parts.into());
    let below = i64::try_from(below).unwrap_or(i64::MAX);
    check_number(below)?;
    let nothing = NumberTest::Between(below + 1, below);
    let test = match comparison {
        _ if rest == 0 => NumberTest::Compared(comparison, below),
        Comparison::Less | Comparison::AtMost => NumberTest::Compared(Comparison::AtMost, below),
        Comparison::Greater | Comparison::AtLeast => {
            NumberTest::Compared(Comparison::Greater, below)
        }
        Comparison::Equal => nothing,
        Comparison::NotEqual => nothing.negated(),
    };
    folded(&Function::Test(test), vec![left.units])
}

fn rolled_count(count: Expression, pool: &Pool) -> Result<Expression> {
    let Span { low, high } = count.span();
    let needed = pool.keep.map_or(0, |keep| keep.fewest_dice());
    let (cause, cure) = if low < 0.0 {
        let cure = "put max(0, ...) around it, as in (max(0,d4-2))d6";
        (
            "this number of dice can be negative".to_owned(),
            cure.into(),
        )
    } else if high.is_infinite() {
        let cure = "put min(..., 20) around it, as in (min(d6!,20))d6";
        ("this number of dice has no end".to_owned(), cure.into())
    } else if low < needed as f64 {
        let cause = format!("there can be fewer than the {needed} dice needed to keep or drop");
        (cause, format!("put max({needed}, ...) around their number"))
    } else {
        check_number(high as i64)?;
        let pool = pool.with_count(high as u64);
        pool.check_keep()?;
        return Ok(Expression::RolledCount(Box::new(count), pool));
    };
    Err(Error::refused(cause, cure))
}

/// What can be said of some dice.
impl Dice {
    /// `name` is what the question calls the fact, or an idiom that needs it.
    fn check_can_tell(&self, fact: &Expression, name: &dyn Display) -> Result<()> {
        let Expression::Fact(fact) = fact else {
            return Ok(());
        };
        self.check_has_dice(fact.fewest_dice())?;
        match fact.order() {
            Order::Ascending | Order::AsThrown => self.check_none_explodes(name),
            Order::Repeats(_) => self.check_are_of_one_kind(name),
            Order::Any => Ok(()),
        }
    }

    pub(super) fn check_are_of_one_kind(&self, name: &dyn Display) -> Result<()> {
        match self.names().are_of_one_kind() {
            true => Ok(()),
            false => Err(Error::refused(
                format!("\"{name}\" looks at every draw, and these are of different kinds"),
                "name the draws that you mean, as in second = third",
            )),
        }
    }

    pub(super) fn check_has_dice(&self, needed: u64) -> Result<()> {
        let fewest = self.thrown().dice.low as u64;
        if needed <= fewest {
            return Ok(());
        }
        let sometimes = if fewest < self.count() {
            "sometimes "
        } else {
            ""
        };
        let rolled = counted(fewest, "die is", "dice are");
        Err(Error::refused(
            self.reworded(&format!(
                "{sometimes}{rolled} rolled, so there is no die {needed}"
            )),
            self.reworded(&format!("use at least {}", dice_in_words(needed))),
        ))
    }

    pub(super) fn check_none_explodes(&self, name: &dyn Display) -> Result<()> {
        if !self.thrown().throws.is_endless() {
            return Ok(());
        }
        Err(Error::refused(
            format!("\"{name}\" cannot be counted for dice that explode"),
            "ask about their sum, their max or a number of faces",
        ))
    }

    /// A whole hand is put back before the next, but one draw after another may be meant to stay out.
    fn check_can_be_repeated(&self) -> Result<()> {
        match self.bag_that_empties() {
            Some(_) => Err(Error::refused(
                "it is not said whether each draw is put back before the next",
                "add \"with replacement\" before the colon, or draw several at once",
            )),
            _ => Ok(()),
        }
    }

    fn check_is_a_choice(&self, named: &Dice) -> Result<()> {
        let choices = self.choices();
        if choices.iter().any(|it| it.formula() == named.formula()) {
            return Ok(());
        }
        let cure = match choices.is_empty() {
            true => "put nothing but a pick before the colon, as in pick(d4,d6): picked d6".into(),
            false => format!(
                "name {}",
                shortened(&joined(choices, " or "), 2 * LONGEST_QUOTE)
            ),
        };
        let named = shortened(&named.to_string(), LONGEST_QUOTE);
        Err(Error::refused(
            format!("{named} cannot be picked here"),
            cure,
        ))
    }
}
