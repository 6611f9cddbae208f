//! Two pieces of work at once.

use std::thread;

/// Where no second thread can be had, it does one after the other.
pub(crate) fn side_by_side<A, B: Send>(
    first: impl FnOnce() -> A,
    second: impl Fn() -> B + Sync,
) -> (A, B) {
    thread::scope(|scope| {
        let helper = thread::Builder::new().spawn_scoped(scope, &second);
        let first = first();
        let helped = helper.ok().and_then(|helper| helper.join().ok());
        (first, helped.unwrap_or_else(&second))
    })
}
