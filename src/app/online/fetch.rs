//! The browser's transport. `assets/web/net.js` is the other half.

use crate::online::{HttpCall, ResponsePart, Server, Token};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = net)]
extern "C" {
    /// `request` is the method, the address, what is accepted, the authorization and the form.
    fn open(id: u32, request: Vec<String>, is_probe: bool, hear: JsValue);
    fn close(id: u32);
}

#[derive(Default)]
pub struct Transport {}

impl Transport {
    pub fn open(&mut self, call: &HttpCall, _: &Server, deliver: impl Fn(ResponsePart) + 'static) {
        let hear = move |kind: String, status: u16, bytes: Vec<u8>| {
            deliver(match kind.as_str() {
                "status" => ResponsePart::Status(status),
                "bytes" => ResponsePart::Bytes(bytes),
                "end" => ResponsePart::End,
                _ => ResponsePart::Failed,
            });
        };
        let authorization = call.token.as_ref().map(Token::header).unwrap_or_default();
        let request = [call.method, &call.url, call.accept, &authorization, &call.form].map(str::to_owned);
        let hear = Closure::<dyn Fn(String, u16, Vec<u8>)>::new(hear).into_js_value();
        open(call.id, request.into(), call.is_probe, hear);
    }

    /// The browser keeps its connections for itself.
    pub fn finish(&mut self, _: u32) {}

    pub fn close(&mut self, id: u32) {
        close(id);
    }
}
