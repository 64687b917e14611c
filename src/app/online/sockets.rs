//! The desktop's transport: a thread to each call.

use crate::online::{HttpCall, ResponsePart, Server};
use std::collections::HashMap;
use std::io::Read;
use ureq::tls::TlsConfig;
use ureq::{Agent, Proxy};

/// A call has an agent to itself, since shutting that down is how it is closed. One whose call has ended is used again,
/// so that a move does not wait for a new connection.
#[derive(Default)]
pub struct Transport {
    busy: HashMap<u32, Agent>,
    spare: Vec<Agent>,
}

fn agent(server: &Server) -> Agent {
    #[cfg(windows)]
    let tls = TlsConfig::builder()
        .provider(ureq::tls::TlsProvider::NativeTls)
        .root_certs(ureq::tls::RootCerts::PlatformVerifier);
    #[cfg(not(windows))]
    #[allow(deprecated, reason = "ring has no post-quantum key exchange, but it is a small build")]
    let tls = TlsConfig::builder().unversioned_rustls_crypto_provider(rustls::crypto::ring::default_provider().into());
    let config = Agent::config_builder()
        .tls_config(tls.build())
        .proxy(if server.is_local() { None } else { Proxy::try_from_env() })
        .user_agent(concat!("XingHua/", env!("CARGO_PKG_VERSION")))
        .timeout_connect(Some(std::time::Duration::from_secs(15)))
        .http_status_as_error(false)
        .max_redirects(0);
    config.build().new_agent()
}

fn run(agent: &Agent, call: HttpCall, deliver: &impl Fn(ResponsePart)) -> Result<(), ureq::Error> {
    let mut request = ureq::http::Request::builder().method(call.method).uri(call.url).header("Accept", call.accept);
    if let Some(token) = call.token {
        request = request.header("Authorization", token.header());
    }
    let response = if call.method == "POST" {
        agent.run(request.header("Content-Type", "application/x-www-form-urlencoded").body(call.form)?)?
    } else {
        agent.run(request.body(())?)?
    };
    deliver(ResponsePart::Status(response.status().as_u16()));
    let mut body = response.into_body().into_reader();
    let mut buffer = [0; 8 << 10];
    loop {
        match body.read(&mut buffer)? {
            0 => return Ok(()),
            count => deliver(ResponsePart::Bytes(buffer[..count].to_vec())),
        }
    }
}

impl Transport {
    pub fn open(&mut self, call: &HttpCall, server: &Server, deliver: impl Fn(ResponsePart) + Send + 'static) {
        let agent = self.spare.pop().unwrap_or_else(|| agent(server));
        let call = call.clone();
        self.busy.insert(call.id, agent.clone());
        std::thread::spawn(move || {
            let last_part = match run(&agent, call, &deliver) {
                Ok(()) => ResponsePart::End,
                Err(_) => ResponsePart::Failed,
            };
            deliver(last_part);
        });
    }

    pub fn finish(&mut self, id: u32) {
        self.spare.extend(self.busy.remove(&id));
    }

    pub fn close(&mut self, id: u32) {
        if let Some(agent) = self.busy.remove(&id) {
            agent.shutdown();
        }
    }
}
