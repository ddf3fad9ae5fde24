//! The pipeline keeps order, stays bounded and stops on an error.

use std::io;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use ninefold_core::{End, Grid, Limits, Rng, Shape};
use ninefold_pipeline::{Pipeline, map_each, solve_batch_within};
use ninefold_solve::Auto;

#[test]
fn results_come_in_order_and_reading_stays_close_behind() {
    for threads in [1, 2, 7] {
        let (read, mut written) = (AtomicUsize::new(0), Vec::new());
        let result = Pipeline::new(NonZeroUsize::new(threads)).run(
            |_| Some(read.fetch_add(1, SeqCst)).filter(|&batch| batch < 300),
            |batch| {
                std::thread::sleep(Duration::from_micros(Rng::new(batch as u64).next_u64() % 300));
                map_each(&[0, 1, 2], |row| 3 * batch + row)
            },
            |rows| {
                assert!(read.load(SeqCst) <= rows[0] / 3 + 2 * threads + 3);
                written.extend(rows);
                io::Result::Ok(())
            },
        );
        assert!(result.is_ok() && written.into_iter().eq(0..900));
    }
}

#[test]
fn a_failed_write_ends_endless_input() {
    for threads in [1, 3] {
        let mut written = 0;
        let write = |()| {
            written += 1;
            if written < 10 { Ok(()) } else { Err(io::Error::other("full")) }
        };
        let result = Pipeline::new(NonZeroUsize::new(threads)).run(|_| Some(()), |()| (), write);
        assert_eq!((result.unwrap_err().to_string().as_str(), written), ("full", 10));
    }
}

#[test]
fn one_endless_puzzle_loses_no_other() {
    let empty = Grid::empty(Shape::CLASSIC);
    let solved = solve_batch_within(&Auto, std::slice::from_ref(&empty), &Limits::FIRST, None);
    let mut puzzles = vec![solved[0].solution().unwrap().clone(); 1000];
    puzzles[3] = empty;
    let timeout = Some(Duration::from_millis(200));
    let outcomes = solve_batch_within(&Auto, &puzzles, &Limits::solutions(u64::MAX), timeout);
    let unfinished: Vec<usize> =
        (0..1000).filter(|&at| outcomes[at].end() != End::Complete).collect();
    assert_eq!(unfinished, [3]);
}
