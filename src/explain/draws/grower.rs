//! The paths of a tree that is to be drawn.

use num_bigint::BigUint;

use super::{DrawStage, FaceGroup, Forks, Path};
use crate::dice::{Device, Hue, NumberTest, Pool};
use crate::text::{joined, listed};

const MOST_PATHS: usize = 27;
/// With more names, those that the question cannot tell apart share a branch.
const MOST_NAMES_APART: u64 = 3;

impl Forks<'_> {
    /// `faces` has one face that stands for each step of the path so far.
    pub(super) fn grow(&self, path: &Path, faces: &[i64], paths: &mut Vec<Path>) -> Option<()> {
        let line_up = self.line_up(faces);
        let Some(pool) = line_up.get(faces.len()) else {
            paths.push(Path {
                region: Some(self.region_of(faces)),
                ..path.clone()
            });
            return (paths.len() <= MOST_PATHS).then_some(());
        };
        for FaceGroup {
            faces: alike,
            chance,
        } in self.branches_of(pool, faces)?
        {
            let faces = [faces, &alike[..1]].concat();
            let is_drawn_again = self
                .line_up(&faces)
                .get(faces.len())
                .is_some_and(|it| std::ptr::eq(*it, *pool));
            // Other colours would pass for those of the events.
            let has_colours = pool
                .name_of(alike[0])
                .is_some_and(|it| pool.device == Device::Coin || Hue::named(it.text()).is_some());
            let step = DrawStage {
                name: self.name_of(pool, &alike),
                hue: pool
                    .look_of(alike[0])
                    .hue
                    .filter(|_| alike.len() == 1 && has_colours),
                left: if is_drawn_again && pool.device.is_drawn_from() {
                    self.contents(pool, &faces)?
                } else {
                    String::new()
                },
                chance,
            };
            let steps = [&path.steps[..], &[step]].concat();
            self.grow(
                &Path {
                    steps,
                    region: None,
                },
                &faces,
                paths,
            )?;
        }
        Some(())
    }

    fn branches_of(&self, pool: &Pool, faces: &[i64]) -> Option<Vec<FaceGroup>> {
        let is_last = !faces.is_empty() && faces.len() + 1 == self.line_up(faces).len();
        let has_few_names = pool.has_names() && pool.settled_die().face_count() <= MOST_NAMES_APART;
        self.marked(pool, faces, |face| {
            if self.looks_further && is_last && !pool.has_names() {
                Some(self.region_of(&[faces, &[face]].concat()).index() as i64)
            } else {
                (self.looks_further || has_few_names).then_some(face)
            }
        })
    }

    pub(super) fn name_of(&self, pool: &Pool, alike: &[i64]) -> String {
        let names = self.dice.names();
        if pool.device == Device::Cards {
            let holds = |test: &&NumberTest| {
                names
                    .in_codes(test, false)
                    .is_ok_and(|it| it.holds_for(alike[0]))
            };
            return match (
                Vec::from_iter(self.typed.iter().filter(holds)).as_slice(),
                &self.typed[..],
            ) {
                ([], [only]) => format!("not {only}"),
                ([], _) => "other".into(),
                (own, _) => joined(own, ", "),
            };
        }
        let label = |face: &i64| pool.label_of(*face);
        match alike {
            [first, _, .., last] if !pool.has_names() && last - first + 1 == alike.len() as i64 => {
                format!("{first} to {last}")
            }
            [_, _, _, _, ..] => "other".into(),
            _ => listed(&Vec::from_iter(alike.iter().map(label)), "or"),
        }
    }

    /// "2 red, 2 blue left".
    fn contents(&self, pool: &Pool, faces: &[i64]) -> Option<String> {
        let left = self.left_in(pool, faces)?;
        if pool.device == Device::Cards || left.len() as u64 > MOST_NAMES_APART {
            return Some(format!(
                "{} left",
                left.iter().map(|it| &it.1).sum::<BigUint>()
            ));
        }
        let each = left
            .iter()
            .map(|(face, things)| format!("{things} {}", self.name_of(pool, &[*face])));
        Some(format!("{} left", joined(each, ", ")))
    }
}
