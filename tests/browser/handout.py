"""The lessons' handout in a real browser.

usage: /usr/bin/python3 tests/browser/handout.py PROGRAM
"""
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from chromium import Browser

PROGRAM = str(Path(sys.argv.pop(1)).resolve())


class Handout(unittest.TestCase):
    def test_it_is_quiet_and_nothing_overlaps(self) -> None:
        scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.addCleanup(scratch.cleanup)
        page = Path(scratch.name) / "handout.html"
        subprocess.run([PROGRAM, "demo", "all", "--budget", "2s", "-o", os.devnull, "--html", page],
                       check=True, capture_output=True)
        browser = Browser(page.parent)
        self.addCleanup(browser.driver.quit)
        faults = Path(__file__).with_name("layout.js").read_text(encoding="utf-8")
        for width in (390, 1280):
            browser.show(page, width)
            self.assertGreater(browser.evaluate("document.querySelectorAll('svg').length"), 0)
            self.assertEqual(browser.evaluate(faults) + browser.console() + browser.requests(page), [])


if __name__ == "__main__":
    unittest.main()
