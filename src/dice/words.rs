//! Dice read back in words, so that a typing mistake shows.

use num_bigint::BigUint;

use super::pool::{FaceTest, Keep, ListedFaces, Reroll};
use super::{Comparison, Dice, Faces, Pool};
use crate::number::digits::readable;
use crate::text::{joined, spelled};

/// A longer list of faces is only counted.
const MOST_FACES_READ_OUT: usize = 12;

impl Dice {
    /// What `total` counts: "216 equally likely rolls".
    pub(crate) fn total_in_words(&self, total: &BigUint) -> String {
        let number = readable(total, 12);
        match number.as_str() {
            _ if self.is_weighted() => format!("counts are weights out of {number}"),
            "1" => "1 possible roll".into(),
            _ => format!("{number} equally likely rolls"),
        }
    }

    /// "four six-sided dice, keeping the highest three".
    pub(crate) fn in_words(&self) -> String {
        let mut parts: Vec<(bool, String)> = Vec::new();
        for (multiplier, pool) in self.pools() {
            let words = match multiplier.unsigned_abs() {
                1 => pool_in_words(pool),
                times => format!("{times} times {}", pool_in_words(pool)),
            };
            parts.push((*multiplier < 0, words));
        }
        if parts.is_empty() {
            return format!("no dice: always {}", self.constant());
        }
        if self.constant() != 0 {
            parts.push((
                self.constant() < 0,
                self.constant().unsigned_abs().to_string(),
            ));
        }
        let signed =
            parts
                .iter()
                .enumerate()
                .map(|(index, (negative, words))| match (negative, index) {
                    (true, _) => format!("minus {words}"),
                    (false, 0) => words.clone(),
                    (false, _) => format!("plus {words}"),
                });
        joined(signed, ", ")
    }
}

fn pool_in_words(pool: &Pool) -> String {
    let (count, noun) = (
        spelled(pool.count),
        if pool.count == 1 { "die" } else { "dice" },
    );
    let mut words = match &pool.faces {
        // Two numbers in figures would run together.
        Faces::Numbered(faces) if pool.count > 20 && *faces > 20 => {
            format!("{count} dice with {} sides", spelled(*faces as u64))
        }
        Faces::Numbered(faces) => format!("{count} {}-sided {noun}", spelled(*faces as u64)),
        Faces::Fudge => format!("{count} Fudge {noun} (-1, 0, 1)"),
        Faces::Listed(_) if pool.faces.is_weighted() => {
            let die = pool.faces.die();
            match die.face_count() {
                1 => format!("{count} weighted {noun} showing {}", die.lowest()),
                _ => format!(
                    "{count} weighted {noun} from {} to {}",
                    die.lowest(),
                    die.highest()
                ),
            }
        }
        Faces::Listed(items) if items.len() > MOST_FACES_READ_OUT => {
            format!(
                "{count} {noun} with {} listed faces",
                pool.faces.die().total()
            )
        }
        Faces::Listed(items) => {
            format!(
                "{count} {noun} with faces {}",
                joined(items.iter().map(faces_in_words), ", ")
            )
        }
    };
    if let Some(Reroll { once, test }) = pool.reroll {
        words += &format!(
            ", rerolling {} {}",
            test_in_words(test),
            if once { "once" } else { "every time" }
        );
    }
    if let Some(Keep {
        drops,
        highest,
        number,
    }) = pool.keep
    {
        let verb = if drops { "dropping" } else { "keeping" };
        words += &format!(
            ", {verb} the {}",
            if highest { "highest" } else { "lowest" }
        );
        if number != 1 {
            words += &format!(" {}", spelled(number));
        }
    }
    if let Some(test) = pool.success {
        words += &format!(", counting those that show {}", test_in_words(test));
    }
    words
}

fn faces_in_words(item: &ListedFaces) -> String {
    if item.first == item.last {
        item.first.to_string()
    } else {
        format!("{} to {}", item.first, item.last)
    }
}

fn test_in_words(FaceTest { comparison, face }: FaceTest) -> String {
    match comparison.unwrap_or(Comparison::Equal) {
        Comparison::Equal => face.to_string(),
        Comparison::NotEqual => format!("anything but {face}"),
        Comparison::Less => format!("less than {face}"),
        Comparison::AtMost => format!("{face} or less"),
        Comparison::Greater => format!("more than {face}"),
        Comparison::AtLeast => format!("{face} or more"),
    }
}
