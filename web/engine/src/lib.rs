//! Carries the page's requests across the border between JavaScript and WebAssembly.

#![cfg(target_arch = "wasm32")]

use kamni::page::{File, serve};
use wasm_bindgen::prelude::*;

/// One request. It holds the files that go with it, and afterwards those that it made.
#[wasm_bindgen]
#[derive(Default)]
pub struct Call(Vec<File>);

#[wasm_bindgen]
impl Call {
    /// A request with no files yet.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Call {
        Call::default()
    }

    /// Adds a file.
    pub fn attach(&mut self, name: String, bytes: Vec<u8>) {
        self.0.push(File { name, bytes });
    }

    /// Does the job. The request and the reply are JSON.
    pub fn run(&mut self, request: &str, progress: &js_sys::Function) -> String {
        let tell = |done: usize, total: usize| {
            progress.call2(&JsValue::NULL, &done.into(), &total.into()).ok();
        };
        let reply;
        (reply, self.0) = serve(request, std::mem::take(&mut self.0), &tell);
        reply
    }

    /// Takes the contents of a file that the reply names.
    pub fn take(&mut self, index: usize) -> Vec<u8> {
        self.0.get_mut(index).map(|file| std::mem::take(&mut file.bytes)).unwrap_or_default()
    }
}
