//! Python's buffers, for threads that do not hold the GIL.

#![allow(unsafe_code)]

use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;

use crate::errors::value_error;

/// Contiguous bytes that Python keeps in place for as long as this lives.
pub struct Memory(PyBuffer<u8>);

impl Memory {
    pub fn of(object: &Bound<'_, PyAny>) -> PyResult<Memory> {
        let buffer = PyBuffer::get(object)?;
        if buffer.is_c_contiguous() {
            Ok(Memory(buffer))
        } else {
            Err(value_error("a strided buffer"))
        }
    }

    #[inline]
    pub fn bytes(&self) -> &[u8] {
        match self.0.len_bytes() {
            0 => &[],
            // SAFETY: the buffer is contiguous, and stays exported while `self` lives. As with any
            // NumPy routine that lets go of the GIL, the caller must not write to it meanwhile.
            len => unsafe { std::slice::from_raw_parts(self.0.buf_ptr().cast(), len) },
        }
    }
}

/// A new NumPy array of zero bytes, which Python does not see until it is filled.
///
/// NumPy asks for huge pages and touches none, so the threads that write share the page faults.
pub struct Fresh(Memory);

impl Fresh {
    /// The array, to hand to Python once the `Fresh` is dropped, and the way to write to it.
    pub fn zeros(py: Python<'_>, len: usize) -> PyResult<(Py<PyAny>, Fresh)> {
        let array = py.import("numpy")?.call_method1("zeros", (len, "uint8"))?;
        let memory = Memory::of(&array)?;
        Ok((array.unbind(), Fresh(memory)))
    }

    pub fn bytes_mut(&mut self) -> &mut [u8] {
        let buffer = &self.0.0;
        match buffer.len_bytes() {
            0 => &mut [],
            // SAFETY: the array is new, writable and contiguous, and only `self` reaches its data.
            len => unsafe { std::slice::from_raw_parts_mut(buffer.buf_ptr().cast(), len) },
        }
    }
}
