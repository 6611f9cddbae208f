//! The web page's loop on this machine, for `web/tests/answers.test.js` to compare with the browser.
//! Each line that comes in is a message, and each that goes out is the finished frame for it.

use std::io;

use dicesum::Page;
use serde_json::Value;

fn main() -> io::Result<()> {
    let mut page = Page::open(0, "", "");
    for message in io::stdin().lines() {
        page.receive(&message?);
        loop {
            let frame = page.frame();
            let is_busy = serde_json::from_str::<Value>(&frame)?["is_busy"] == true;
            if page.work() != Some(0.0) && !is_busy {
                break println!("{frame}");
            }
        }
    }
    Ok(())
}
