"""A first visit's time to the first frame, on a slow line and processor: `first_frame.py OLD_SITE NEW_SITE [RUNS]`.

Chromium slows only the page's own thread, and not its workers. So the time from the program's last byte to the start of
its compilation is given too.
"""

import functools
import http.server
import shutil
import sys
import threading

from browser_review import FLAGS, QuietHandler, wait_for
from playwright.sync_api import sync_playwright

LINE = {"offline": False, "latency": 40, "downloadThroughput": 10_000_000 / 8, "uploadThroughput": 1_000_000 / 8}
SLOWDOWN = 4
STEP = "#lesson=horse:not-safe"
PROBE = """{
    window.probe = { stall: 0 };
    const instantiate = WebAssembly.instantiate;
    WebAssembly.instantiate = (...given) => {
        probe.unpacked ??= performance.now();
        return instantiate(...given);
    };
    let tick = performance.now();
    setInterval(() => {
        const now = performance.now();
        if (document.querySelector("progress")?.value > 0 && tick < (probe.unpacked ?? Infinity)) {
            probe.stall = Math.max(probe.stall, (probe.unpacked ?? now) - tick);
        }
        tick = now;
    }, 20);
    addEventListener("DOMContentLoaded", () => new MutationObserver(() => {
        if (!document.getElementById("cover").hidden || probe.shown) return;
        probe.shown = performance.now();
        const files = performance.getEntriesByType("resource");
        probe.arrived = files.find((file) => /xinghua-.*wasm/.test(file.name)).responseEnd;
    }).observe(document.getElementById("cover"), { attributes: true }));
}"""


def first_visit(site: str) -> dict[str, float]:
    """The probe's milliseconds."""
    handler = functools.partial(QuietHandler, directory=site)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        page = browser.new_page(viewport={"width": 390, "height": 664})
        page.set_default_timeout(300_000)
        page.add_init_script(PROBE)
        session = page.context.new_cdp_session(page)
        session.send("Network.enable")
        session.send("Network.emulateNetworkConditions", LINE)
        session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        page.goto(f"http://127.0.0.1:{server.server_port}/{STEP}")
        wait_for(page, "probe.arrived")
        times: dict[str, float] = page.evaluate("probe")
        server.shutdown()
        return times


def main(old: str, new: str, runs: str = "3") -> None:
    for site in [old, new] * int(runs):
        times = first_visit(site)
        print(
            f"{site}: arrived at {times['arrived'] / 1000:.2f} s, "
            f"unpacked {times['unpacked'] - times['arrived']:.0f} ms later, "
            f"first frame at {times['shown'] / 1000:.2f} s; longest stall until unpacked {times['stall']:.0f} ms",
            flush=True,
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
