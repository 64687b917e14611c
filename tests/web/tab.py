"""What a test can do with the site in a tab, whatever drives the browser."""

import time
from abc import ABC, abstractmethod

from picture import Board, box_of, until

MAIN_BUTTON = (0xB3, 0x23, 0x1B)
STORED = """async () => {
    const answer = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
    const database = await answer(indexedDB.open("xinghua"));
    const store = database.transaction("files").objectStore("files");
    const [keys, texts] = await Promise.all([answer(store.getAllKeys()), answer(store.getAll())]);
    database.close();
    return keys.map((key, row) => [key[0], texts[row]]);
}"""
LISTEN = """() => {
    window.heard = "";
    new MutationObserver(() => (heard += speech.textContent)).observe(speech, { childList: true });
}"""


class Tab(ABC):
    @abstractmethod
    def evaluate(self, function, argument=None):
        """Calls a JavaScript function in the page, and waits for what it gives."""

    @abstractmethod
    def picture(self):
        """In CSS pixels."""

    @abstractmethod
    def tap(self, *points): ...

    def still(self):
        def look():
            before = self.picture()
            time.sleep(0.6)
            return before if before == self.picture() else None

        return until(look, 120)

    def board(self, is_ticking=False):
        time.sleep(1.5 * is_ticking)
        return until(lambda: Board.find(self.picture() if is_ticking else self.still()), 120)

    def move(self, *squares):
        self.tap(*map(self.board().centre, squares))

    def main_button(self):
        """The middle of the largest patch of the main button's red."""
        left, top, right, bottom = box_of(self.still().reduce(12), MAIN_BUTTON)
        return (left + right) * 6, (top + bottom) * 6

    def hears(self, words):
        until(lambda: words in self.evaluate("() => speech.textContent"))

    def start_listening(self):
        """All that is spoken from now on is gathered in the page's `heard`."""
        self.evaluate(LISTEN)

    def stored(self, part):
        return "".join(text for name, text in self.evaluate(STORED) if part in name)

    def is_on(self, screen):
        until(lambda: f'screen: "{screen}"' in self.stored("place.ron"))
