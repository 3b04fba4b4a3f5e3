"""Drives headless Chromium with real pointer and key events, through its debugging pipe."""

import base64
import json
import os
import subprocess
from pathlib import Path

from conftest import wait_until

KEY_CODES = {"ArrowLeft": 37, "ArrowRight": 39, "Home": 36, "End": 35}
CONTROL, SHIFT = 2, 8


class Browser:
    def __init__(self, folder):
        flags = [
            *("--headless", "--disable-gpu", "--no-first-run", "--disable-component-update"),
            *("--disable-background-networking", "--remote-debugging-pipe"),
            f"--user-data-dir={folder}/browser",
            *["--no-sandbox"] * (os.geteuid() == 0),
        ]
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec chromium "$@" 3<&0 4>&1 >/dev/null 2>&1', "sh", *flags],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self.unread, self.sent, self.session, self.errors = b"", 0, {}, []
        self.send("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(folder))
        target = self.send("Target.createTarget", url="about:blank")
        self.session = self.send("Target.attachToTarget", flatten=True, **target)
        self.send("Runtime.enable")
        self.resize(1366, 650)

    def close(self):
        self.session = {}
        self.send("Browser.close")
        self.process.communicate(timeout=60)

    def send(self, method, **parameters):
        self.sent += 1
        request = {"id": self.sent, "method": method, "params": parameters, **self.session}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        self.process.stdin.flush()
        while True:
            while b"\0" not in self.unread:
                piece = self.process.stdout.read1()
                assert piece, "the browser has gone"
                self.unread += piece
            text, _, self.unread = self.unread.partition(b"\0")
            message = json.loads(text)
            if message.get("method") == "Runtime.exceptionThrown":
                self.errors.append(message["params"])
            if message.get("id") == self.sent:
                assert "result" in message, message
                return message["result"]

    def resize(self, width, height):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.send("Emulation.setDeviceMetricsOverride", **size)

    def __call__(self, expression):
        options = {"returnByValue": True, "awaitPromise": True}
        result = self.send("Runtime.evaluate", expression=expression, **options)
        assert "exceptionDetails" not in result, result
        return result["result"].get("value")

    def open(self, address):
        self.send(
            "Page.navigate", url=address if "://" in address else Path(address).resolve().as_uri()
        )
        wait_until(lambda: self("Boolean(document.querySelector('.status')?.textContent)"))

    def texts(self, selector):
        return self(f"[...document.querySelectorAll({selector!r})].map((e) => e.textContent)")

    def statuses(self):
        """Once every answer has come."""
        wait_until(lambda: self("!document.querySelector('[aria-busy=true]')"))
        return self.texts(".status")

    def mouse(self, kind, x, y, **more):
        self.send("Input.dispatchMouseEvent", type=kind, x=x, y=y, **more)

    def drag(self, *points, modifiers=0):
        held = {"button": "left", "modifiers": modifiers}
        self.mouse("mousePressed", *points[0], clickCount=1, **held)
        for point in points[1:]:
            self.mouse("mouseMoved", *point, buttons=1, **held)
        self.mouse("mouseReleased", *points[-1], clickCount=1, **held)

    def box(self, selector):
        return self(f"document.querySelector({selector!r}).getBoundingClientRect().toJSON()")

    def click(self, selector):
        box = self.box(selector)
        self.drag((box["x"] + box["width"] / 2, box["y"] + box["height"] / 2))

    def cell(self, x, y):
        """Where on the screen the first pane shows it."""
        box, at = self.box("canvas"), self(f"player.panes[0].board.toScreen([{x}.5, {y}.5])")
        return box["x"] + at[0], box["y"] + at[1]

    def press(self, key, modifiers=0):
        code = KEY_CODES.get(key) or ord(key.upper())
        for kind in ("rawKeyDown", "keyUp"):
            event = {"key": key, "windowsVirtualKeyCode": code, "modifiers": modifiers}
            self.send("Input.dispatchKeyEvent", type=kind, **event)

    def choose(self, selector, value):
        self(
            f"Object.assign(document.querySelector({selector!r}), {{value: {str(value)!r}}})"
            ".dispatchEvent(new Event('change', {bubbles: true}))"
        )

    def picture(self, path):
        Path(path).write_bytes(base64.b64decode(self.send("Page.captureScreenshot")["data"]))
