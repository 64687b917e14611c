//! The client. `state` defines it, and each of the other files adds one side of its work and calls only on those before
//! it: `playing`, `pairing`, `sign_in`, `answer`, `drive`, `connection`.

mod answer;
mod connection;
mod drive;
mod pairing;
mod playing;
mod sign_in;
mod state;

pub use connection::Connection;
pub use drive::ClientNeeds;
pub use sign_in::Farewell;
pub use state::Client;
