//! The lines of a textbook algorithm, cut from the source that runs.

use super::Method;
use crate::text::joined;

const SOURCE: &str = include_str!("textbook.rs");

pub(crate) struct CodeLine {
    /// In the source, counted from 1.
    pub number: u32,
    pub text: String,
}

impl Method {
    /// Without types, comments and the watching, and with half the indentation. Empty for the fast
    /// method, which is not a textbook one.
    pub fn listing(self) -> Vec<CodeLine> {
        let start = format!("pub(super) fn {}(", self.name());
        let numbered = (1..).zip(SOURCE.lines());
        let mut function = numbered.skip_while(|(_, line)| *line != start);
        let Some((number, _)) = function.next() else {
            return Vec::new();
        };

        let parameters = function
            .by_ref()
            .map_while(|(_, line)| line.strip_prefix("    ")?.split_once(':'))
            .map(|(name, _type)| name)
            .filter(|name| *name != "watch");
        let text = format!("fn {}({}) {{", self.name(), joined(parameters, ", "));

        let mut lines = vec![CodeLine { number, text }];
        for (number, line) in function {
            let code = line.trim_start();
            if !code.starts_with("watch.") && !code.starts_with("//") {
                let indentation = " ".repeat((line.len() - code.len()) / 2);
                let text = indentation + &code.replace(", watch)", ")");
                lines.push(CodeLine { number, text });
            }
            if line == "}" {
                break;
            }
        }
        lines
    }
}
