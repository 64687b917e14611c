//! The requests that are open, and those that wait for their turn. Times are in milliseconds.

use super::auth::{Server, Token};
use super::request::{ApiRequest, HttpCall};
use std::collections::VecDeque;

/// The streams send an empty line every seven seconds.
const LONGEST_SILENCE: i64 = 20_000;
const ANSWER_TIMEOUT: i64 = 10_000;

pub(super) struct OpenCall {
    pub request: ApiRequest,
    pub call: HttpCall,
    pub status: Option<u16>,
    pub unread: Vec<u8>,
    pub started_at: i64,
    pub heard_at: i64,
}

impl OpenCall {
    /// It is a stream, and the server has accepted it.
    pub fn is_streaming(&self) -> bool {
        self.status == Some(200) && self.request.is_stream()
    }

    /// Takes the whole lines that a stream has brought. Any other answer is read only at its end.
    pub fn take_lines(&mut self) -> Vec<u8> {
        match self.unread.iter().rposition(|&byte| byte == b'\n') {
            Some(end) if self.is_streaming() => self.unread.drain(..=end).collect(),
            _ => Vec::new(),
        }
    }

    fn timeout(&self) -> i64 {
        match self.request {
            ApiRequest::Move { .. } => ANSWER_TIMEOUT / 2,
            _ if !self.is_streaming() => ANSWER_TIMEOUT,
            ApiRequest::Events | ApiRequest::Game(_) => LONGEST_SILENCE,
            // The specification does not say how often a seek or a challenge sends a line.
            ApiRequest::Seek(_) => 3 * LONGEST_SILENCE,
            _ => i64::MAX,
        }
    }

    fn has_timed_out(&self, now: i64) -> bool {
        let clock_was_set_back = self.heard_at > now + LONGEST_SILENCE;
        self.heard_at.saturating_add(self.timeout()) < now || clock_was_set_back
    }
}

/// The server asks for one request at a time, and only those of the game go beside the others.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum RequestLane {
    Game,
    Other,
}

impl RequestLane {
    pub fn of(request: &ApiRequest) -> RequestLane {
        if request.is_urgent() { RequestLane::Game } else { RequestLane::Other }
    }
}

pub(super) struct CallQueue {
    open: Vec<OpenCall>,
    queued: VecDeque<ApiRequest>,
    last_id: u32,
}

impl CallQueue {
    /// The calls are numbered from the id after `last_id`.
    pub fn new(last_id: u32) -> CallQueue {
        CallQueue { open: Vec::new(), queued: VecDeque::new(), last_id }
    }

    pub fn open(&self) -> &[OpenCall] {
        &self.open
    }

    pub fn queued(&self) -> impl Iterator<Item = &ApiRequest> {
        self.queued.iter()
    }

    pub fn is_empty(&self) -> bool {
        self.open.is_empty() && self.queued.is_empty()
    }

    /// Whether such a request is queued or open.
    pub fn has(&self, fits: impl Fn(&ApiRequest) -> bool) -> bool {
        self.queued.iter().chain(self.open.iter().map(|open| &open.request)).any(fits)
    }

    /// The account's stream of events, once the server has accepted it.
    pub fn event_stream(&self) -> Option<&OpenCall> {
        self.open.iter().find(|open| open.request == ApiRequest::Events && open.is_streaming())
    }

    /// A stream holds up no lane.
    pub fn is_free(&self, lane: RequestLane) -> bool {
        self.open.iter().all(|open| open.request.is_stream() || RequestLane::of(&open.request) != lane)
    }

    pub fn push(&mut self, request: ApiRequest) {
        self.queued.push_back(request);
    }

    pub fn push_front(&mut self, request: ApiRequest) {
        self.queued.push_front(request);
    }

    /// Takes the first such request out of the queue.
    pub fn take_queued(&mut self, fits: impl Fn(&ApiRequest) -> bool) -> Option<ApiRequest> {
        let index = self.queued.iter().position(fits)?;
        self.queued.remove(index)
    }

    pub fn clear_queued(&mut self) {
        self.queued.clear();
    }

    pub fn drop_queued(&mut self, fits: impl Fn(&ApiRequest) -> bool) {
        self.queued.retain(|request| !fits(request));
    }

    /// Gives up every such request, queued or open.
    pub fn abandon(&mut self, fits: impl Fn(&ApiRequest) -> bool) {
        self.queued.retain(|request| !fits(request));
        self.open.retain(|open| !fits(&open.request));
    }

    pub fn start(&mut self, request: ApiRequest, server: &Server, token: Option<&Token>, now: i64) {
        self.last_id = self.last_id.wrapping_add(1);
        let call = request.call(self.last_id, server, token);
        self.open.push(OpenCall { request, call, status: None, unread: Vec::new(), started_at: now, heard_at: now });
    }

    pub fn is_open(&self, id: u32) -> bool {
        self.open.iter().any(|open| open.call.id == id)
    }

    pub fn get_mut(&mut self, id: u32) -> Option<&mut OpenCall> {
        self.open.iter_mut().find(|open| open.call.id == id)
    }

    pub fn close(&mut self, id: u32) -> Option<OpenCall> {
        let index = self.open.iter().position(|open| open.call.id == id)?;
        Some(self.open.remove(index))
    }

    /// Closes the first call that has been silent for too long.
    pub fn close_timed_out(&mut self, now: i64) -> Option<OpenCall> {
        let index = self.open.iter().position(|open| open.has_timed_out(now))?;
        Some(self.open.remove(index))
    }
}
