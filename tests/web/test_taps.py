"""What a browser allows only within a tap: sound, the file picker and sharing. And browsers that drop downloads.

The tests call the page as the program does, and Chromium is given iOS's rules by stubs.
"""

import base64
import json
from pathlib import Path

import pytest
from picture import until

WORDS = ["It is ready", "Copied.", "Close", "Send", "Copy this text", "Copy", "Press and hold"]
PICTURE = Path("assets/web/icon-192.png").read_bytes()
TABLE = "名字,分数\n王小明,3\n"
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) "
ANDROID = "Mozilla/5.0 (Linux; Android 14) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/126.0 Mobile Safari/537.36 "
IOS_WEB_VIEW = IPHONE + "Mobile/15E148"
APPS = [
    "MicroMessenger/8.0.50",
    "QQ/9.0.70",
    "Weibo (weibo__14.7)",
    "AliApp(DingTalk/7.6)",
    "AlipayClient/10.6",
    "Line/14.9",
]
IN_APPS = [ANDROID + app for app in APPS] + [IOS_WEB_VIEW, ANDROID.replace("14)", "14; wv)")]
BROWSERS = [ANDROID, IPHONE + "Version/17.5 Mobile/15E148 Safari/604.1"]
WITHIN_A_TAP = """window.isWithinATap = () =>
    !!window.event?.isTrusted && ["touchend", "pointerup", "click", "keydown"].includes(event.type);
"""
# It runs only from a tap, and `interrupt` stops it as a telephone call does.
STRICT_AUDIO = """window.contexts = [];
window.played = [];
window.AudioContext = class extends AudioContext {
    isAllowed = isWithinATap();
    waiting = [];
    constructor() { super(); contexts.push(this) }
    get state() { return this.isAllowed ? "running" : "interrupted" }
    interrupt() { this.isAllowed = false }
    async suspend() { this.isAllowed = false }
    async close() { this.isAllowed = false }
    resume() {
        if (!isWithinATap()) return new Promise((done) => this.waiting.push(done));
        this.isAllowed = true;
        this.waiting.forEach((done) => done());
        return Promise.resolve();
    }
};
AudioBufferSourceNode.prototype.start = function () {
    if (this.context.state === "running") played.push(this.buffer);
};
"""
PLAY = """(level) => {
    const memory = new Float32Array(8).fill(level);
    page.play(memory.subarray(2, 5), 22050);
    memory.fill(0);
}"""
NOTE_THE_PICKER = """window.opened = [];
HTMLInputElement.prototype.click = () => opened.push(isWithinATap());
"""
STRICT_SHARING = """window.shared = [];
navigator.canShare = () => true;
navigator.share = async ({ files: [file] }) => {
    if (!isWithinATap()) throw new DOMException("", "NotAllowedError");
    shared.push([file.name, file.type, [...new Uint8Array(await file.arrayBuffer())]]);
};
"""
NO_DIALOG = "delete HTMLDialogElement.prototype.showModal; delete HTMLDialogElement.prototype.close;"
HAND_OVER = """([how, name, bytes, words]) => {
    const memory = new Uint8Array([7, ...bytes, 7]);
    page[how](name, memory.subarray(1, -1), words);
    memory.fill(0);
}"""
BUTTON = [100, 200, 200, 250, "backup"]
INSIDE, OUTSIDE = (150, 225), (150, 300)


@pytest.fixture
def bare(server, visit):
    """Opens the page with a stand-in for the program, which keeps in `received` what the page sends it."""
    program = """export default function () {
        window.received = [];
        page.listen((kind, text, bytes) => kind === "wake" || received.push([kind, text, bytes.length]));
        xinghua.style.cssText = "width: 100%; height: 100%";
        cover.hide();
    }"""
    next(server.folder.glob("xinghua-*.js")).write_text(program)

    def open_page(size, *stubs, agent=None):
        visitor = visit(size, agent=agent)
        visitor.page.add_init_script(WITHIN_A_TAP + "".join(stubs))
        visitor.go(server.site)
        return visitor

    return open_page


def played(visitor):
    return visitor.page.evaluate("played.map((buffer) => [buffer.sampleRate, ...buffer.getChannelData(0)])")


def hand_over(visitor, how, name, contents):
    visitor.page.evaluate(HAND_OVER, [how, name, list(contents), WORDS])


def touch(visitor, *path):
    session = visitor.context.new_cdp_session(visitor.page)
    for index, (x, y) in enumerate(path):
        kind = "touchMove" if index else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


@pytest.mark.parametrize("way", ["finger", "mouse", "key"])
def test_one_audio_context_is_started_by_a_press_and_plays_long_after_it(bare, way):
    visitor = bare("phone" if way == "finger" else "desktop", STRICT_AUDIO)
    visitor.page.clock.install()
    visitor.evaluate(PLAY, 1)
    assert visitor.page.evaluate("contexts.length") == 0
    for level in [0.5, 0.25]:
        visitor.page.keyboard.press("a") if way == "key" else visitor.tap(OUTSIDE)
        visitor.page.clock.fast_forward("30:00")
        visitor.evaluate(PLAY, level)
    assert played(visitor) == [[22050, 0.5, 0.5, 0.5], [22050, 0.25, 0.25, 0.25]]
    assert visitor.page.evaluate("contexts.length") == 1 and visitor.errors == []


def test_after_an_interruption_a_tap_brings_the_sound_back_without_what_was_missed(bare):
    visitor = bare("phone", STRICT_AUDIO)
    visitor.tap(OUTSIDE)
    visitor.page.evaluate("contexts[0].interrupt()")
    visitor.evaluate(PLAY, 1)
    visitor.page.wait_for_timeout(1500)
    visitor.tap(OUTSIDE)
    visitor.evaluate(PLAY, 0.5)
    assert played(visitor) == [[22050, 0.5, 0.5, 0.5]] and visitor.page.evaluate("contexts.length") == 1


@pytest.mark.parametrize("size", ["phone", "desktop"])
def test_a_tap_opens_the_picker_at_once_and_the_programs_own_call_only_for_a_key(bare, size):
    visitor = bare(size, NOTE_THE_PICKER)
    visitor.evaluate("(json) => page.pickAt(json)", json.dumps([BUTTON]))
    for count in [1, 2]:
        visitor.tap(INSIDE)
        visitor.page.evaluate("page.pick('backup')")
        assert visitor.page.evaluate("opened") == [True] * count
    visitor.page.keyboard.press("Enter")
    visitor.page.evaluate("page.pick('backup')")
    assert visitor.page.evaluate("opened") == [True, True, False]


def test_only_a_tap_on_a_button_that_is_there_opens_the_picker(bare):
    visitor = bare("phone", NOTE_THE_PICKER)
    visitor.evaluate("(json) => page.pickAt(json)", json.dumps([BUTTON]))
    visitor.tap(OUTSIDE)
    touch(visitor, OUTSIDE, (150, 260), INSIDE)
    touch(visitor, INSIDE, OUTSIDE, INSIDE)
    visitor.evaluate("(words) => page.sheet(undefined, words)", WORDS)
    visitor.tap((150, 205))
    visitor.page.evaluate("document.getElementById('sheet').close(); page.pickAt('[]')")
    visitor.tap(INSIDE)
    assert visitor.page.evaluate("opened") == []


def test_the_chosen_file_comes_with_its_buttons_kind_even_below_a_notch(bare):
    visitor = bare("phone")
    visitor.page.evaluate("document.body.style.top = '75px'")
    visitor.evaluate("(json) => page.pickAt(json)", json.dumps([[100, 150, 200, 200, "games"], BUTTON]))
    with visitor.page.expect_file_chooser() as chooser:
        touch(visitor, (150, 300), (153, 304))
    chooser.value.set_files({"name": "backup.txt", "mimeType": "text/plain", "buffer": b"XHB"})
    assert until(lambda: visitor.page.evaluate("received")) == [["backup", "backup.txt", 3]]


@pytest.mark.parametrize(("name", "kind"), [("grade.png", "image/png"), ("backup.txt", "text/plain")])
def test_sharing_that_is_refused_is_done_by_a_real_button_with_the_type_of_the_name(bare, name, kind):
    visitor = bare("phone", STRICT_SHARING)
    hand_over(visitor, "share", name, b"abc")
    visitor.page.get_by_role("dialog", name="It is ready").get_by_role("button", name="Send").tap()
    assert until(lambda: visitor.page.evaluate("shared")) == [[name, kind, list(b"abc")]]
    assert visitor.page.is_hidden("#sheet")


def test_a_share_sheet_that_the_learner_closes_leads_to_nothing(bare):
    closed = "navigator.share = async () => { throw new DOMException('', 'AbortError') };"
    visitor = bare("phone", STRICT_SHARING, closed)
    hand_over(visitor, "share", "grade.png", PICTURE)
    visitor.page.wait_for_timeout(500)
    assert visitor.page.is_hidden("#sheet")


@pytest.mark.parametrize("how", ["save", "share"])
def test_in_an_app_a_picture_is_shown_to_be_held_and_a_text_can_be_copied(bare, how):
    visitor = bare("phone", agent=IN_APPS[0])
    visitor.context.grant_permissions(["clipboard-read"])
    hand_over(visitor, how, "position.png", PICTURE)
    picture = visitor.page.get_by_role("dialog", name="Press and hold").get_by_role("img")
    assert picture.get_attribute("src") == "data:image/png;base64," + base64.b64encode(PICTURE).decode()
    assert visitor.page.get_by_role("dialog").get_by_role("button").all_inner_texts() == ["Close"]
    visitor.page.tap("#sheet-close")

    hand_over(visitor, how, "class.csv", TABLE.encode("utf-8-sig"))
    visitor.page.get_by_role("button", name="Copy").tap()
    assert visitor.page.text_content("#sheet-title") == "Copied." and visitor.page.is_hidden("#sheet-picture")
    assert visitor.page.evaluate("navigator.clipboard.readText()") == TABLE


def pose_as(visitor, agent):
    visitor.evaluate(
        "(value) => { Object.defineProperty(navigator, 'userAgent', { value, configurable: true }) }", agent
    )


def test_an_app_is_known_by_its_name(bare):
    visitor = bare("phone")
    for agent in IN_APPS:
        pose_as(visitor, agent)
        hand_over(visitor, "save", "game.pgn", agent.encode())
        visitor.page.wait_for_selector("#sheet[open]")
        assert visitor.page.input_value("#sheet-text") == agent
        visitor.page.tap("#sheet-close")


def test_a_browser_or_the_home_screen_downloads_the_file(bare):
    visitor = bare("phone")
    for agent in [*BROWSERS, IOS_WEB_VIEW]:
        pose_as(visitor, agent)
        visitor.evaluate("(is) => (navigator.standalone = is)", agent == IOS_WEB_VIEW)
        visitor.tap(OUTSIDE)
        with visitor.page.expect_download() as download:
            hand_over(visitor, "save", "game.pgn", b"1. e4 *")
        assert (download.value.suggested_filename, download.value.path().read_bytes()) == ("game.pgn", b"1. e4 *")
    assert visitor.page.is_hidden("#sheet")


def test_the_sheet_works_without_the_dialog_element_as_on_ios_15_1(bare):
    visitor = bare("phone", NO_DIALOG, NOTE_THE_PICKER)
    visitor.evaluate("(json) => page.pickAt(json)", json.dumps([[0, 0, 400, 700, "file"]]))
    visitor.evaluate("(words) => page.sheet(undefined, words)", WORDS)
    visitor.tap((195, 600))
    visitor.page.fill("#sheet-text", "1. e4")
    visitor.page.tap("#sheet-act")
    assert visitor.page.evaluate("received") == [["text", "1. e4", 0]] and visitor.page.is_hidden("#sheet")
    assert visitor.page.evaluate("opened") == [] and visitor.errors == []
