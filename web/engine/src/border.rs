//! Carries requests across the border between JavaScript and WebAssembly.

use kamni::Watch;
use wasm_bindgen::prelude::*;

use crate::serve::{File, serve};

#[wasm_bindgen]
extern "C" {
    /// Set by the worker.
    #[wasm_bindgen(js_name = tellProgress)]
    fn tell_progress(done: usize, total: usize);
}

/// One request. It holds the files that go with it, and afterwards those that it made.
#[wasm_bindgen]
#[derive(Default)]
pub struct Call {
    files: Vec<File>,
}

#[wasm_bindgen]
impl Call {
    /// A request with no files yet.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Call {
        Call::default()
    }

    /// Adds a file.
    pub fn attach(&mut self, name: String, bytes: Vec<u8>) {
        self.files.push(File { name, bytes });
    }

    /// Does the job. The request and the reply are JSON.
    pub fn run(&mut self, request: &str) -> String {
        let watch =
            Watch::default().telling(|progress| tell_progress(progress.done, progress.total));
        let reply;
        (reply, self.files) = serve(request, std::mem::take(&mut self.files), watch);
        reply
    }

    /// Takes the contents of a file that the reply names.
    pub fn take(&mut self, index: usize) -> Vec<u8> {
        self.files.get_mut(index).map(|file| std::mem::take(&mut file.bytes)).unwrap_or_default()
    }
}
