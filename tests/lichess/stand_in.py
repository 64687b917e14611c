"""A stand-in for Lichess on loopback: the part of its API that a playing client needs, with faults to order.

A test plays the other side by calling the same methods that the requests reach. `answers` keeps all that was sent, for
checking against the OpenAPI description. Where Lichess's server (lila) behaves otherwise than that description
suggests, this follows the server.
"""

import base64
import hashlib
import http.server
import json
import queue
import re
import secrets
import select
import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

import chess
import chess.pgn

Json = dict[str, Any]
Form = dict[str, str]
COLOURS = {chess.WHITE: "white", chess.BLACK: "black"}
STATUS_IDS = {"started": 20, "aborted": 25, "mate": 30, "resign": 31, "stalemate": 32, "timeout": 33, "draw": 34}
KEEP_ALIVE = 7.0
# For a path, the requests that are allowed within so many seconds.
LIMITS = {"/api/stream/event": (30, 600.0), "/api/board/seek": (5, 60.0)}
# For a challenge to a player, and for an open one.
CHALLENGE_SECONDS = 3 * 3600
OPEN_CHALLENGE_SECONDS = 24 * 3600
PLIES_BETWEEN_DRAW_OFFERS = 20

# Seconds each, and seconds added for each move. `None` is a game without a real-time clock.
Clock = tuple[int, int] | None


class Refusal(Exception):
    def __init__(self, status: int, error: str) -> None:
        self.status, self.error = status, error


class Stream:
    """`None` ends it, and `CUT` drops its connection."""

    CUT: Json = {}  # noqa: RUF012

    def __init__(self, *first: Json) -> None:
        self.lines: queue.Queue[Json | None] = queue.Queue()
        self.is_open, self.is_silent = True, False
        for line in first:
            self.lines.put(line)


@dataclass
class Challenge:
    id: str
    challenger: str | None
    dest: str | None
    form: Form
    status: str = "created"
    stream: Stream | None = None
    made: float = field(default_factory=time.monotonic)

    @property
    def clock(self) -> Clock:
        if "clock.limit" not in self.form:
            return None
        return int(self.form["clock.limit"]), int(self.form["clock.increment"])

    def time_control(self) -> Json:
        if self.clock:
            return {"type": "clock", "limit": self.clock[0], "increment": self.clock[1]}
        if "days" in self.form:
            return {"type": "correspondence", "daysPerTurn": int(self.form["days"])}
        return {"type": "unlimited"}

    def is_waiting(self) -> bool:
        """Dropping its connection does not end it."""
        life = CHALLENGE_SECONDS if self.dest else OPEN_CHALLENGE_SECONDS
        return self.status == "created" and time.monotonic() - self.made < life


@dataclass
class Game:
    id: str
    players: dict[chess.Color, str]
    clock: Clock
    rated: bool
    board: chess.Board = field(default_factory=chess.Board)
    status: str = "started"
    winner: chess.Color | None = None
    offers: set[str] = field(default_factory=set)
    gone: chess.Color | None = None
    allows_takebacks: bool = True
    # The ply of each side's last offer of a draw.
    draw_offered_at: dict[chess.Color, int] = field(default_factory=dict)
    # A player's second stream ends the first.
    streams: dict[str, Stream] = field(default_factory=dict)
    spent: dict[chess.Color, float] = field(default_factory=lambda: dict.fromkeys(chess.COLORS, 0.0))
    since: float = field(default_factory=time.monotonic)

    def left(self, colour: chess.Color) -> int:
        if not self.clock:
            return 2**31 - 1
        runs = self.status == "started" and self.board.ply() >= 2 and colour == self.board.turn
        return max(0, int(1000 * (self.clock[0] - self.spent[colour] - runs * (time.monotonic() - self.since))))

    def stop_clock(self) -> None:
        if self.clock:
            self.spent[self.board.turn] = self.clock[0] - self.left(self.board.turn) / 1000
        self.since = time.monotonic()

    def increment(self) -> int:
        return self.clock[1] if self.clock else 0

    def takes_offer(self, colour: chess.Color, kind: str) -> bool:
        if COLOURS[colour][0] + kind in self.offers:
            return False
        if kind == "takeback":
            return self.allows_takebacks and self.board.ply() >= 2
        last = self.draw_offered_at.get(colour)
        return self.board.ply() >= 2 and (last is None or self.board.ply() - last >= PLIES_BETWEEN_DRAW_OFFERS)

    def state(self) -> Json:
        replay = chess.Board()
        moves = []
        for move in self.board.move_stack:
            # White castles as e1h1 and Black as e8g8, since Lichess writes both.
            moves.append(replay.uci(move, chess960=replay.turn == chess.WHITE))
            replay.push(move)
        state = {"type": "gameState", "moves": " ".join(moves), "status": self.status}
        clocks = {"wtime": self.left(chess.WHITE), "btime": self.left(chess.BLACK)}
        increments = dict.fromkeys(["winc", "binc"], 1000 * self.increment())
        winner = {} if self.winner is None else {"winner": COLOURS[self.winner]}
        return state | clocks | increments | winner | dict.fromkeys(self.offers, True)

    def full(self) -> Json:
        clock = {"clock": {"initial": 1000 * self.clock[0], "increment": 1000 * self.clock[1]}} if self.clock else {}
        players = {COLOURS[colour]: user(name) for colour, name in self.players.items()}
        description = {
            "type": "gameFull",
            "id": self.id,
            "variant": variant("standard"),
            "speed": speed(self.clock),
            "perf": {"name": speed(self.clock).title()},
            "rated": self.rated,
            "createdAt": 1_799_999_000_000,
            "initialFen": "startpos",
            "state": self.state(),
        }
        return description | clock | players

    def event(self, kind: str, colour: chess.Color) -> Json:
        other = self.players[not colour]
        game = {
            "gameId": self.id,
            "fullId": f"{self.id}full",
            "color": COLOURS[colour],
            "fen": self.board.fen(),
            "status": {"id": STATUS_IDS[self.status], "name": self.status},
            "variant": variant("standard"),
            "speed": speed(self.clock),
            "opponent": {"id": other, "username": other.title(), "rating": 1500},
            "compat": {"bot": False, "board": True},
        }
        return {"type": kind, "game": game}

    def tell(self, line: Json | None) -> None:
        for stream in self.streams.values():
            stream.lines.put(line)

    def remark(self, text: str) -> None:
        self.tell({"type": "chatLine", "room": "player", "username": "lichess", "text": text})


def user(name: str) -> Json:
    return {"id": name, "name": name.title(), "rating": 1500}


def variant(key: str) -> Json:
    return {"key": key, "name": key.title()}


def speed(clock: Clock) -> str:
    if not clock:
        return "correspondence"
    length = clock[0] + 40 * clock[1]
    return next(
        name for name, most in [("bullet", 180), ("blitz", 480), ("rapid", 1500), ("classical", 1e9)] if length < most
    )


class Lichess:
    def __init__(self) -> None:
        self.url = ""
        self.lock = threading.RLock()
        self.users = {"ming", "bob"}
        self.tokens: dict[str, str] = {}
        self.codes: dict[str, Form] = {}
        self.events: dict[str, tuple[str, Stream]] = {}
        self.seeks: list[tuple[str, Form, Stream]] = []
        self.challenges: dict[str, Challenge] = {}
        self.games: dict[str, Game] = {}
        # Each request's time, method, path, token and form; and each answer's method, path, status and JSON.
        self.requests: list[tuple[float, str, str, str | None, Form]] = []
        self.answers: list[tuple[str, str, int, Json]] = []
        # Each strikes the next request whose path matches: "lose request", "lose answer", or a status.
        self.faults: list[tuple[str, str | int]] = []

    def token(self, name: str) -> str:
        token = f"lip_{secrets.token_hex(16)}"
        self.tokens[token] = name
        return token

    def expire_tokens(self) -> None:
        self.tokens.clear()

    def streams(self) -> list[Stream]:
        games = [stream for game in self.games.values() for stream in game.streams.values()]
        return [stream for stream in games + [stream for _, stream in self.events.values()] if stream.is_open]

    def cut_streams(self) -> None:
        for stream in self.streams():
            stream.lines.put(Stream.CUT)

    def silence_streams(self) -> None:
        for stream in self.streams():
            stream.is_silent = True

    def asked(self, pattern: str) -> list[tuple[float, str, str, str | None, Form]]:
        return [request for request in self.requests if re.search(pattern, request[2])]

    def notify(self, name: str | None, event: Json) -> None:
        for owner, stream in self.events.values():
            if owner == name:
                stream.lines.put(event)

    def authorise(self, query: Form) -> str:
        """The user agrees at once. Gives the address to go back to."""
        if query["response_type"] != "code" or query["code_challenge_method"] != "S256":
            raise Refusal(400, "invalid_request")
        code = f"liu_{secrets.token_hex(8)}"
        self.codes[code] = query
        return f"{query['redirect_uri']}?{urlencode({'code': code, 'state': query['state']})}"

    def exchange(self, form: Form) -> Json:
        asked = self.codes.pop(form["code"], {})
        proof = base64.urlsafe_b64encode(hashlib.sha256(form["code_verifier"].encode()).digest()).rstrip(b"=").decode()
        same = all(asked.get(name) == form[name] for name in ["redirect_uri", "client_id"])
        if form["grant_type"] != "authorization_code" or proof != asked.get("code_challenge") or not same:
            raise Refusal(400, "invalid_grant")
        return {"token_type": "Bearer", "access_token": self.token("ming"), "expires_in": 31_536_000}

    def stream_events(self, token: str) -> Stream:
        name = self.tokens[token]
        if token in self.events:
            self.events[token][1].lines.put(None)
        games = [game for game in self.games.values() if game.status == "started"]
        starts = [
            game.event("gameStart", colour) for game in games for colour in COLOURS if game.players[colour] == name
        ]
        waiting = [it for it in self.challenges.values() if it.is_waiting() and name in (it.dest, it.challenger)]
        self.events[token] = name, Stream(*starts, *(self.challenge_event("challenge", it) for it in waiting))
        return self.events[token][1]

    def start(self, white: str, black: str, clock: Clock = (900, 10), rated: bool = False, id: str = "") -> Game:
        game = Game(id or secrets.token_hex(4), {chess.WHITE: white, chess.BLACK: black}, clock, rated)
        self.games[game.id] = game
        for colour, name in game.players.items():
            self.notify(name, game.event("gameStart", colour))
        return game

    def seek(self, name: str, form: Form) -> Stream:
        """The earlier of two seeks gets White."""
        clock = int(float(form["time"]) * 60), int(form["increment"])
        if speed(clock) not in ("rapid", "classical"):
            raise Refusal(400, "Invalid time control")
        own = Stream()
        for other, _, stream in self.seeks:
            if stream.is_open and other != name:
                self.start(other, name, clock, form.get("rated") == "true")
                for ended in (stream, own):
                    ended.lines.put(None)
                self.seeks.clear()
                return own
        self.seeks.append((name, form, own))
        return own

    def describe(self, it: Challenge) -> Json:
        return {
            "id": it.id,
            "url": f"{self.url}/{it.id}",
            "status": it.status,
            "challenger": it.challenger and user(it.challenger),
            "destUser": it.dest and user(it.dest),
            "variant": variant(it.form.get("variant", "standard")),
            "rated": it.form.get("rated", "").lower() == "true",
            "speed": speed(it.clock),
            "timeControl": it.time_control(),
            "color": it.form.get("color", "random"),
            "perf": {"icon": "", "name": speed(it.clock).title()},
        }

    def challenge_event(self, kind: str, it: Challenge, more: Json | None = None) -> Json:
        return {"type": kind, "challenge": self.describe(it) | (more or {})}

    def challenge(self, name: str, dest: str, form: Form) -> Json | Stream:
        if dest.lower() not in self.users:
            raise Refusal(400, f"No such user: {dest}")
        it = Challenge(secrets.token_hex(4), name, dest.lower(), form)
        self.challenges[it.id] = it
        for party in (name, it.dest):
            self.notify(party, self.challenge_event("challenge", it))
        it.stream = Stream(self.describe(it)) if form.get("keepAliveStream") == "true" else None
        return it.stream or self.describe(it)

    def open_challenge(self, form: Form) -> Json:
        it = Challenge(secrets.token_hex(4), None, None, form)
        self.challenges[it.id] = it
        links = {f"url{colour.title()}": f"{self.url}/{it.id}?color={colour}" for colour in COLOURS.values()}
        return self.describe(it) | links | {"open": {}}

    def settle(self, name: str, id: str, verb: str, form: Form) -> None:
        it = self.challenges.get(id)
        if (
            not it
            or not it.is_waiting()
            or (it.challenger != name if verb == "cancel" else it.dest not in (name, None))
        ):
            raise Refusal(404, "Not found")
        if verb == "accept" and it.challenger in (None, name):
            it.challenger = name
            return
        it.status = {"accept": "accepted", "decline": "declined", "cancel": "canceled"}[verb]
        if verb == "accept":
            players = [it.challenger or "", name][:: -1 if it.form.get("color") == "black" else 1]
            self.start(players[0], players[1], it.clock, self.describe(it)["rated"], id)
        elif verb == "decline":
            reason = {"declineReason": "No, thank you.", "declineReasonKey": form.get("reason", "generic").lower()}
            self.notify(it.challenger, self.challenge_event("challengeDeclined", it, reason))
        else:
            self.notify(it.dest, self.challenge_event("challengeCanceled", it))
        if it.stream:
            it.stream.lines.put({"done": it.status})
            it.stream.lines.put(None)

    def stream_game(self, name: str, id: str) -> Stream:
        game = self.games.get(id)
        if not game or name not in game.players.values():
            raise Refusal(404, "No such game")
        if name in game.streams:
            game.streams[name].lines.put(None)
        stream = Stream(game.full())
        game.streams[name] = stream
        if game.status != "started":
            stream.lines.put(None)
        return stream

    def leave(self, name: str, game: Game) -> None:
        game.gone = game.players[chess.WHITE] == name
        game.tell({"type": "opponentGone", "gone": True, "claimWinInSeconds": 0})

    def act(self, name: str, id: str, deed: str) -> None:
        """`deed` is the end of the path, such as `move/e2e4` or `draw/yes`."""
        with self.lock:
            game = self.games.get(id)
            if not game or name not in game.players.values() or game.status != "started":
                raise Refusal(400, "Not your game, or it is over")
            colour, (verb, _, argument) = game.players[chess.WHITE] == name, deed.partition("/")
            own, theirs = (COLOURS[side][0] + verb for side in (colour, not colour))
            game.stop_clock()
            if verb == "move":
                self.move(game, colour, argument)
            elif verb == "draw" and argument == "no":
                if theirs in game.offers:
                    game.offers.remove(theirs)
                    game.remark(f"{COLOURS[colour].title()} declines draw")
                # No state follows.
                return
            elif verb == "takeback" and argument == "no":
                game.offers.discard(theirs)
            elif verb == "draw" and (theirs in game.offers or game.board.is_repetition()):
                game.status = "draw"
            elif verb == "takeback" and theirs in game.offers:
                game.offers.clear()
                for _ in range(1 if game.board.turn == colour else 2):
                    game.board.pop()
            elif verb in ("draw", "takeback"):
                # An offer that is discarded is answered as any other.
                if not game.takes_offer(colour, verb):
                    return
                game.offers.add(own)
                if verb == "draw":
                    game.draw_offered_at[colour] = game.board.ply()
            elif verb == "abort" and game.board.ply() < 2:
                game.status = "aborted"
            elif verb == "resign":
                game.status, game.winner = "resign", not colour
            elif verb == "claim-victory" and game.gone == (not colour):
                game.status, game.winner = "timeout", colour
            else:
                raise Refusal(400, "That cannot be done now")
            game.tell(game.state())
            # Only after its state has gone out does a move end the offers that it declines.
            if verb == "move":
                game.offers &= {COLOURS[colour][0] + "draw"}
            if game.status != "started":
                game.tell(None)
                for side, player in game.players.items():
                    self.notify(player, game.event("gameFinish", side))

    def move(self, game: Game, colour: chess.Color, uci: str) -> None:
        if game.board.turn != colour:
            raise Refusal(400, "Not your turn")
        try:
            game.board.push_uci(uci)
        except ValueError:
            raise Refusal(400, f"Illegal move: {uci}") from None
        game.spent[colour] -= game.increment() * (game.board.ply() > 2)
        if game.board.is_checkmate():
            game.status, game.winner = "mate", colour
        elif game.board.is_stalemate():
            game.status = "stalemate"

    def pgn(self, name: str) -> str:
        if name.lower() not in self.users:
            raise Refusal(404, "Not found")
        texts = []
        for game in reversed(self.games.values()):
            if name.lower() in game.players.values() and game.status not in ("started", "aborted"):
                record = chess.pgn.Game.from_board(game.board)
                record.headers.update({COLOURS[side].title(): it.title() for side, it in game.players.items()})
                record.headers["Result"] = {chess.WHITE: "1-0", chess.BLACK: "0-1", None: "1/2-1/2"}[game.winner]
                texts.append(f"{record}\n\n\n")
        return "".join(texts)

    def check_limit(self, path: str) -> None:
        if path in LIMITS:
            most, seconds = LIMITS[path]
            recent = [request for request in self.asked(f"^{path}$") if time.monotonic() - request[0] < seconds]
            if len(recent) > most:
                raise Refusal(429, "Too many requests")

    def route(self, method: str, path: str, token: str | None, form: Form) -> Json | Stream | str | None:
        """`None` is the answer that has no body."""
        self.check_limit(path)
        parts = path.removeprefix("/api/").rstrip("/").split("/")
        match method, parts:
            case "POST", ["token"]:
                return self.exchange(form)
            case "POST", ["challenge", "open"]:
                return self.open_challenge(form)
            case "GET", ["games", "user", player]:
                return self.pgn(player)
        if token is None or token not in self.tokens:
            raise Refusal(401, "No such token")
        name = self.tokens[token]
        match method, parts:
            case "DELETE", ["token"]:
                del self.tokens[token]
                return None
            case "GET", ["account"]:
                return {"id": name, "username": name.title(), "url": f"{self.url}/@/{name}"}
            case "GET", ["stream", "event"]:
                return self.stream_events(token)
            case "POST", ["board", "seek"]:
                return self.seek(name, form)
            case "POST", ["challenge", dest]:
                return self.challenge(name, dest, form)
            case "POST", ["challenge", id, "accept" | "decline" | "cancel" as verb]:
                self.settle(name, id, verb, form)
            case "GET", ["board", "game", "stream", id]:
                return self.stream_game(name, id)
            case "POST", ["board", "game", id, *deed]:
                self.act(name, id, "/".join(deed))
            case _:
                raise Refusal(404, "Not found")
        return {"ok": True}


class Handler(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    lichess: Lichess

    def log_message(self, format: str, *args: object) -> None:
        pass

    def head(self, status: int, headers: dict[str, str]) -> None:
        self.send_response(status)
        for name, value in (headers | {"Access-Control-Allow-Origin": "*"}).items():
            self.send_header(name, value)
        self.end_headers()

    def whole(self, status: int, kind: str, text: str, headers: dict[str, str] | None = None) -> None:
        self.head(status, {"Content-Type": kind, "Content-Length": str(len(text.encode()))} | (headers or {}))
        self.wfile.write(text.encode())

    def drop(self) -> None:
        self.close_connection = True
        # The client may have hung up first.
        with suppress(OSError):
            self.connection.shutdown(socket.SHUT_RDWR)

    def do_OPTIONS(self) -> None:
        allowed = {"Access-Control-Allow-Headers": "authorization", "Access-Control-Allow-Methods": "GET, POST, DELETE"}
        self.whole(204, "text/plain", "", allowed)

    def form(self) -> Form:
        """Lichess takes JSON as well, and berserk sends it."""
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        if "json" not in self.headers.get("Content-Type", ""):
            return dict(parse_qsl(body))
        fields = json.loads(body).items()
        return {name: it if isinstance(it, str) else json.dumps(it) for name, it in fields if it is not None}

    def serve(self) -> None:
        lichess, address = self.lichess, urlsplit(self.path)
        form = dict(parse_qsl(address.query)) | self.form()
        token = self.headers.get("Authorization", "").removeprefix("Bearer ") or None
        if address.path == "/oauth":
            lichess.requests.append((time.monotonic(), self.command, address.path, token, form))
            return self.whole(303, "text/plain", "", {"Location": lichess.authorise(form)})
        answer: Json | Stream | str | None
        with lichess.lock:
            lichess.requests.append((time.monotonic(), self.command, address.path, token, form))
            struck = next((it for it in lichess.faults if re.search(it[0], address.path)), None)
            fault = lichess.faults.pop(lichess.faults.index(struck))[1] if struck else None
            try:
                if isinstance(fault, int):
                    raise Refusal(fault, "Please try again later")
                answer = None if fault == "lose request" else lichess.route(self.command, address.path, token, form)
                status = 204 if answer is None else 200
            except Refusal as refusal:
                status, answer = refusal.status, {"error": refusal.error}

        def sent(line: Json) -> str:
            lichess.answers.append((self.command, address.path, status, line))
            return json.dumps(line)

        if isinstance(fault, str):
            # Cut after a few bytes, since a browser repeats by itself a request that gets none.
            self.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Length: 99\r\nAccess-Control-Allow-Origin: *\r\n\r\n")
            self.drop()
        elif isinstance(answer, Stream):
            try:
                self.flow(answer, sent)
            finally:
                answer.is_open = False
        elif isinstance(answer, dict):
            self.whole(status, "application/json", sent(answer))
        else:
            self.whole(status, "application/x-chess-pgn", answer or "")

    def flow(self, stream: Stream, sent: Callable[[Json], str]) -> None:
        self.head(200, {"Content-Type": "application/x-ndjson", "Transfer-Encoding": "chunked"})
        last = time.monotonic()
        # The client sends nothing more, so its socket is readable only once it has hung up.
        while not select.select([self.connection], [], [], 0)[0]:
            try:
                line = stream.lines.get(timeout=0.05)
            except queue.Empty:
                text = "\n" if time.monotonic() - last > KEEP_ALIVE else None
            else:
                if line is Stream.CUT:
                    return self.drop()
                text = "" if line is None else sent(line) + "\n"
            if text is not None and not stream.is_silent:
                last = time.monotonic()
                self.wfile.write(b"%x\r\n%s\r\n" % (len(text.encode()), text.encode()))
                if not text:
                    return
        self.close_connection = True

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    do_GET = do_POST = do_DELETE = serve


@contextmanager
def serving() -> Iterator[Lichess]:
    lichess = Lichess()
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), type("Bound", (Handler,), {"lichess": lichess})) as server:
        lichess.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield lichess
        finally:
            lichess.cut_streams()
            server.shutdown()
