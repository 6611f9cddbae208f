//! Dice read back in words, so that a typing mistake shows.

use num_traits::One;

use super::pool::{FaceTest, Keep, ListedFaces, Reroll};
use super::spelling::stages;
use super::{Comparison, Device, Dice, Die, Expression, Faces, Function, Pool};
use crate::number::Count;
use crate::text::{NUMBER_WORDS, counted, joined, listed, spelled};

/// A longer list of faces is only counted.
const MOST_FACES_READ_OUT: usize = 12;

/// A total with more digits is abbreviated.
const LONGEST_TOTAL: usize = 12;

impl Dice {
    /// What a heading calls the number behind a sum.
    pub(crate) fn name_of_a_count(&self) -> &'static str {
        if self.is_weighted() {
            "weight"
        } else {
            "count"
        }
    }

    /// What one result of theirs is called, and several: a roll, or a whole series of rolls.
    pub(crate) fn names_of_a_result(&self) -> [&'static str; 2] {
        match self.series().map(|it| it.rolls) {
            None if self.device() == Device::Die => ["roll", "rolls"],
            None => ["outcome", "outcomes"],
            Some(None) if self.is_yes_or_no() => ["race", "races"],
            Some(None) => ["wait", "waits"],
            Some(Some(_)) => ["series", "series"],
        }
    }

    /// `100 simulated rolls`.
    pub(crate) fn simulated(&self, results: u64) -> String {
        let [one, many] = self
            .names_of_a_result()
            .map(|name| format!("simulated {name}"));
        counted(results, &one, &many)
    }

    /// `d6`, where the notation has `1d6`.
    pub(crate) fn in_short(&self) -> String {
        let notation = self.to_string();
        let short = notation.strip_prefix('1').filter(|it| it.starts_with('d'));
        short.unwrap_or(&notation).to_owned()
    }

    /// What `total` counts: "216 equally likely rolls".
    pub(crate) fn total_in_words(&self, total: &Count) -> String {
        let number = total.readable(LONGEST_TOTAL);

        if self.series().is_some_and(|it| it.is_a_chain(self)) {
            format!("the number of {} is not fixed", self.goes()[1])
        } else if self.has_no_end() {
            "no limit on the throws".into()
        } else if self.is_weighted() {
            format!("counts are weights out of {number}")
        } else if self.series().is_some() {
            format!("{number} equally likely series of rolls")
        } else if total.exact().is_some_and(One::is_one) {
            format!("1 possible {}", self.names_of_a_result()[0])
        } else {
            format!("{number} equally likely {}", self.names_of_a_result()[1])
        }
    }

    /// Whether there is no function or product to make something else of them.
    pub(crate) fn adds_its_dice(&self) -> bool {
        is_added_up(self.formula())
    }

    /// Whether their sum is that of all their faces, and nothing else.
    pub(crate) fn is_addition(&self) -> bool {
        let is_added = |(multiplier, pool): &(i64, Pool)| {
            *multiplier == 1 && pool.kept() == pool.count && pool.success.is_none()
        };
        self.constant() == 0
            && self.adds_its_dice()
            && self.names().is_empty()
            && self.formula().has_fixed_count()
            && self.pools().iter().all(is_added)
    }

    /// One roll in few characters: `3+4`, `HHT`, or `3,4` where the faces are not simply added up.
    pub(crate) fn roll_in_brief(&self, faces: &[i64]) -> String {
        let is_addition = self.is_addition()
            && self.charted_value() == Expression::Sum
            && faces.iter().all(|face| *face >= 0);
        let each = Vec::from_iter(faces.iter().map(|it| self.names().in_brief(*it)));
        let are_letters = !self.names().is_empty() && each.iter().all(|it| it.chars().count() == 1);
        each.join(match is_addition {
            true => "+",
            false if are_letters => "",
            false => ",",
        })
    }

    /// A clause to end a sentence about faces with, where a constant is added to them.
    pub(crate) fn constant_in_words(&self) -> String {
        match self.constant() {
            0 => String::new(),
            constant => format!(" (the faces, then {constant:+})"),
        }
    }

    /// With any value that takes the place of the sum.
    pub(crate) fn in_words(&self) -> String {
        let thrown = self.thrown_in_words();
        match self.asked_value() {
            Some(asked) => format!("{thrown}; {}", asked.in_words(self)),
            None => thrown,
        }
    }

    /// "four six-sided dice, keeping the highest three".
    pub(crate) fn thrown_in_words(&self) -> String {
        if self.formula().linear().parts.is_empty() {
            return format!("no dice: always {}", self.constant());
        }
        match &self.notation.typed {
            Expression::Apply(Function::Then(tests), all) => {
                let each = all.iter().map(|it| {
                    formula_in_words(&it.lowered_alone().map_or(it.clone(), |it| it.units))
                });
                let tests = tests
                    .iter()
                    .map(|it| format!("it shows {}", it.face_in_words()));
                stages(each.collect(), tests, ["and then", "and otherwise"])
            }
            _ => formula_in_words(self.formula()),
        }
    }
}

fn is_added_up(formula: &Expression) -> bool {
    formula.linear().parts.iter().all(|(_, part)| match part {
        Expression::Apply(function, _)
            if !matches!(function, Function::Pick | Function::Then(_)) =>
        {
            false
        }
        _ => part.arguments().iter().all(is_added_up),
    })
}

fn formula_in_words(formula: &Expression) -> String {
    let has_names = formula.has_names();
    let formula = formula.linear();
    let mut clauses = Vec::new();
    for (multiplier, part) in &formula.parts {
        let words = match multiplier.unsigned_abs() {
            1 => part_in_words(part),
            times => format!("{times} times {}", part_in_words(part)),
        };

        if *multiplier < 0 {
            clauses.push(format!("minus {words}"));
        } else if clauses.is_empty() {
            clauses.push(words);
        } else if has_names {
            clauses.push(format!("and {words}"));
        } else {
            clauses.push(format!("plus {words}"));
        }
    }

    match formula.constant {
        constant if clauses.is_empty() => clauses.push(constant.to_string()),
        0 => {}
        constant @ 1.. => clauses.push(format!("plus {constant}")),
        constant => clauses.push(format!("minus {}", constant.unsigned_abs())),
    }
    clauses.join(", ")
}

fn part_in_words(part: &Expression) -> String {
    let arguments: Vec<String> = part.arguments().iter().map(argument_in_words).collect();
    match part {
        Expression::Pool(pool) => {
            let dice = pool.device_in_words();
            with_modifiers(
                dice.unwrap_or_else(|| dice_in_words(pool.count, &pool.faces)),
                pool,
            )
        }
        Expression::RolledCount(_, pool) => {
            let two_dice = dice_in_words(2, &pool.faces);
            let (dice, count) = (two_dice.trim_start_matches("two "), &arguments[0]);
            with_modifiers(format!("as many {dice} as you roll with {count}"), pool)
        }
        Expression::Apply(Function::Pick, choices) => pick_in_words(choices, &arguments),
        Expression::Apply(function, _) => function.in_words(&arguments),
        _ => part.to_string(),
    }
}

fn pick_in_words(choices: &[Expression], in_words: &[String]) -> String {
    let sides_of = |choice: &Expression| match choice {
        Expression::Pool(
            pool @ Pool {
                faces: Faces::Numbered(sides),
                ..
            },
        ) => (*pool == Pool::plain(1, pool.faces.clone())).then_some(*sides),
        _ => None,
    };
    match choices.iter().map(sides_of).collect::<Option<Vec<i64>>>() {
        Some(sides) => format!(
            "a die picked at random, with {} sides",
            listed(&sides, "or")
        ),
        None => format!("{}, picked at random", listed(in_words, "or")),
    }
}

/// In brackets, unless it is a number or some dice with nothing more to say about them.
fn argument_in_words(formula: &Expression) -> String {
    let words = formula_in_words(formula);
    let parts = formula.linear().parts;
    let is_nested = parts.iter().any(|(_, it)| !it.arguments().is_empty());
    if is_nested || words.contains(',') {
        format!("({words})")
    } else {
        words
    }
}

fn with_modifiers(dice: String, pool: &Pool) -> String {
    let counted = if pool.counts_every_throw() {
        "the throws"
    } else {
        "those"
    };
    let clauses = [
        Some(dice),
        pool.reroll.map(reroll_in_words),
        pool.lowest_face
            .map(|face| format!("raising anything lower to {face}")),
        explosion_in_words(pool),
        pool.keep.map(Keep::in_words),
        pool.success
            .filter(|_| !pool.has_names())
            .map(|test| format!("counting {counted} that show {}", test_in_words(test))),
    ];
    joined(clauses.iter().flatten(), ", ")
}

fn explosion_in_words(pool: &Pool) -> Option<String> {
    let faces = match pool.explosion?.test {
        Some(test) => test_in_words(test),
        None => pool.faces.die().highest().to_string(),
    };
    Some(match pool.counts_every_throw() {
        true => format!("with another throw after each {faces}"),
        false => format!("adding another throw after each {faces}"),
    })
}

fn dice_in_words(count: u64, faces: &Faces) -> String {
    let number = spelled(count);
    let dice = if count == 1 { "die" } else { "dice" };

    match faces {
        Faces::Numbered(sides) => {
            // Two numbers in figures would run together.
            let both_in_figures = is_in_figures(count) && is_in_figures(*sides as u64);
            let sides = spelled(*sides as u64);
            if both_in_figures {
                format!("{number} {dice} with {sides} sides")
            } else {
                format!("{number} {sides}-sided {dice}")
            }
        }
        Faces::Fudge => format!("{number} Fudge {dice} (-1, 0, 1)"),
        Faces::Listed(_) if faces.is_weighted() => {
            format!("{number} weighted {dice} {}", range_in_words(&faces.die()))
        }
        Faces::Listed(items) if items.len() > MOST_FACES_READ_OUT => {
            format!("{number} {dice} with {} listed faces", faces.die().total())
        }
        Faces::Listed(items) => {
            let list = joined(items.iter().map(ListedFaces::in_words), ", ");
            format!("{number} {dice} with faces {list}")
        }
    }
}

fn is_in_figures(number: u64) -> bool {
    number >= NUMBER_WORDS.len() as u64
}

fn range_in_words(die: &Die) -> String {
    if die.face_count() == 1 {
        format!("showing {}", die.lowest())
    } else {
        format!("from {} to {}", die.lowest(), die.highest())
    }
}

fn reroll_in_words(reroll: Reroll) -> String {
    let faces = test_in_words(reroll.test);
    let how_often = if reroll.once { "once" } else { "every time" };
    format!("rerolling {faces} {how_often}")
}

impl Keep {
    pub(super) fn in_words(self) -> String {
        let verb = if self.drops { "dropping" } else { "keeping" };
        let [end, other_end] = match self.highest {
            true => ["highest", "lowest"],
            false => ["lowest", "highest"],
        };
        let dice_at = |end, number| match number {
            1 => format!("the {end}"),
            _ => format!("the {end} {}", spelled(number)),
        };

        let words = format!("{verb} {}", dice_at(end, self.number));
        match self.other_end {
            0 => words,
            number => format!("{words} and {}", dice_at(other_end, number)),
        }
    }
}

fn test_in_words(test: FaceTest) -> String {
    let face = test.face;
    match test.comparison {
        None | Some(Comparison::Equal) => face.to_string(),
        Some(Comparison::NotEqual) => format!("anything but {face}"),
        Some(Comparison::Less) => format!("less than {face}"),
        Some(Comparison::AtMost) => format!("{face} or less"),
        Some(Comparison::Greater) => format!("more than {face}"),
        Some(Comparison::AtLeast) => format!("{face} or more"),
    }
}
