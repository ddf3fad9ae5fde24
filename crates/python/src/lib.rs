//! `ninefold._native`: the engine, on columns of rows in Python's memory.
//!
//! The Python source beside this crate checks the arguments, turns each form of input into a
//! [`column::Column`], and puts the results back into that form. `_native.pyi` describes what
//! passes between the two.

#![cfg(feature = "python")]

mod auditing;
mod column;
mod encoding;
mod explaining;
mod generating;
mod job;
mod memory;
mod rating;
mod solving;
mod symmetry;

use std::ffi::OsString;
use std::fmt::Display;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

fn value_error(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// Runs a command line, and gives its exit status.
#[pyfunction]
fn run(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| ninefold::cli::run(arguments) as u8)
}

#[pymodule]
mod _native {
    use ninefold_audit::Kind;
    use ninefold_human::{Level, Technique};
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        auditing::{keys, verify},
        column::{Column, read},
        explaining::{explain, picture, step_pictures},
        generating::{Generator, Sieve},
        job::Answers,
        rating::rate,
        run,
        solving::{check, count, solve},
        symmetry::{canonical, equivalent, transform},
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        ninefold_solve::InstructionSet::cap_from_env()
            .map_err(|error| crate::value_error(format_args!("NINEFOLD_SIMD: {error}")))?;
        module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
        module.add("STATUSES", crate::job::Status::NAMES)?;
        module.add("LEVELS", Level::ALL.map(Level::name))?;
        module.add("TECHNIQUES", Technique::ALL.iter().map(|it| it.name()).collect::<Vec<_>>())?;
        module.add("KINDS", Kind::ALL.iter().map(|it| it.name()).collect::<Vec<_>>())
    }
}
