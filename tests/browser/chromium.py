"""Headless Chromium, from PATH, showing local files."""
import base64
import json
import os
import shutil
from pathlib import Path
from typing import Any

from selenium import webdriver
from selenium.webdriver.chrome.service import Service

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update", "--disable-dev-shm-usage",
         "--hide-scrollbars"]


def find_program(name: str) -> str:
    path = shutil.which(name)
    if not path:
        raise SystemExit(f"{name} is not on PATH")
    return path


class Browser:
    def __init__(self, scratch: Path) -> None:
        options = webdriver.ChromeOptions()
        options.binary_location = find_program("chromium")
        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        for flag in [*FLAGS, *as_root, f"--user-data-dir={scratch / 'profile'}"]:
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
        # The driver is on this machine, so a proxy that is set for the network is not for it.
        options.ignore_local_proxy_environment_variables()
        self.driver = webdriver.Chrome(service=Service(find_program("chromedriver")),
                                       options=options)

    def command(self, name: str, **parameters: Any) -> Any:
        return self.driver.execute_cdp_cmd(name, parameters)

    def show(self, path: Path, width: int = 1280, scripts: bool = True, dark: bool = False) -> None:
        self.driver.get("about:blank")
        self.command("Emulation.setDeviceMetricsOverride", width=width, height=900,
                     deviceScaleFactor=1, mobile=False)
        self.command("Emulation.setScriptExecutionDisabled", value=not scripts)
        self.command("Emulation.setEmulatedMedia", features=[
            {"name": "prefers-color-scheme", "value": "dark" if dark else "light"}])
        self.driver.get_log("browser")
        self.driver.get_log("performance")
        self.driver.get(path.as_uri())

    def evaluate(self, expression: str) -> Any:
        """Works even where the page's own scripts are off."""
        reply = self.command("Runtime.evaluate", expression=expression, returnByValue=True,
                             awaitPromise=True)
        if "exceptionDetails" in reply:
            raise RuntimeError(reply["exceptionDetails"])
        return reply["result"].get("value")

    def console(self) -> list[str]:
        return [entry["message"] for entry in self.driver.get_log("browser")]

    def requests(self, path: Path) -> list[str]:
        """What the page at `path` has asked for, other than itself and its inline data."""
        events = [json.loads(entry["message"])["message"]
                  for entry in self.driver.get_log("performance")]
        urls = [event["params"]["request"]["url"] for event in events
                if event["method"] == "Network.requestWillBeSent"
                and event["params"]["documentURL"] == path.as_uri()]
        return [url for url in urls if url != path.as_uri() and not url.startswith("data:")]

    def save_screenshot(self, path: Path) -> None:
        size = self.command("Page.getLayoutMetrics")["cssContentSize"]
        shot = self.command("Page.captureScreenshot", captureBeyondViewport=True,
                            clip={**size, "scale": 1})
        path.write_bytes(base64.b64decode(shot["data"]))

    def save_pdf(self, path: Path) -> None:
        path.write_bytes(base64.b64decode(self.command("Page.printToPDF")["data"]))
