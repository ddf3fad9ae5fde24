//! Times the Rust library on a file of puzzles, for `overhead.py`.
//!
//! The puzzles are read before the clock starts. For each line on standard input, it solves them all
//! on every core, keeps the solutions, and prints the seconds and how many were unique.

use std::error::Error;
use std::time::Instant;
use std::{env, fs, io};

use ninefold::bulk::Bulk;
use ninefold::{Auto, Grid};

fn main() -> Result<(), Box<dyn Error>> {
    let text = fs::read_to_string(env::args_os().nth(1).ok_or("give a file of puzzles")?)?;
    let puzzles = text.lines().map(str::parse).collect::<Result<Vec<Grid>, _>>()?;
    for request in io::stdin().lines() {
        request?;
        let (mut rest, mut batches, start) = (&puzzles[..], Vec::new(), Instant::now());
        Bulk::new().run(
            |rows| rest.split_off(..rows.min(rest.len())).filter(|batch| !batch.is_empty()),
            |batch, bulk| bulk.solve(&Auto, batch, 2),
            |outcomes| {
                batches.push(outcomes);
                io::Result::Ok(())
            },
        )?;
        let seconds = start.elapsed().as_secs_f64();
        let unique = batches.iter().flatten().filter(|it| it.unique_solution().is_some()).count();
        println!("{seconds} {unique}");
    }
    Ok(())
}
