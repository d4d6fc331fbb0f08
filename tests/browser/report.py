"""The report in a real browser.

usage: /usr/bin/python3 tests/browser/report.py PROGRAM [TEST...]
With SCREENSHOTS=FOLDER, it also saves each page as it looks: light, dark, on a phone and in print.
"""
import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

import cases
from chromium import Browser

PROGRAM = str(Path(sys.argv.pop(1)).resolve())
LAYOUT_FAULTS = Path(__file__).with_name("layout.js").read_text(encoding="utf-8")
WIDEST_FONT = "document.querySelectorAll('svg').forEach(e => e.style.fontFamily = 'DejaVu Sans')"


def scalefit(*arguments: str | Path) -> str:
    return subprocess.run([PROGRAM, *arguments], check=True, capture_output=True, text=True).stdout


class Report(unittest.TestCase):
    folder: Path
    browser: Browser
    pages: dict[str, Path]

    @classmethod
    def setUpClass(cls) -> None:
        scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(scratch.name)
        cls.pages = {}
        for name, results in cases.all_cases().items():
            cls.pages[name] = cls.folder / f"{name}.html"
            scalefit("report", *cases.write_case(cls.folder, name, results), "-o", cls.pages[name],
                     "--svg", cls.folder / name)
        cls.browser = Browser(cls.folder)
        cls.addClassCleanup(cls.browser.driver.quit)

    def readout(self, name: str) -> str:
        return self.browser.driver.find_element(By.NAME, name).text

    def test_pages_are_quiet_and_nothing_overlaps(self) -> None:
        for name, page in self.pages.items():
            for width, scripts in [(390, True), (1280, True), (390, False), (1280, False)]:
                with self.subTest(name, width=width, scripts=scripts):
                    self.browser.show(page, width, scripts)
                    self.assertEqual(self.browser.evaluate(LAYOUT_FAULTS), [])
                    self.browser.evaluate(WIDEST_FONT)
                    self.assertEqual(self.browser.evaluate(LAYOUT_FAULTS), [])
                    self.assertEqual(self.browser.console(), [])
                    self.assertEqual(self.browser.requests(page), [])

    def test_each_kind_of_data_gets_its_chart(self) -> None:
        expected = {
            "lock": ["Throughput", "Efficiency", "Implied serial fraction", "Residuals",
                     "Where the time went", "Waiting for the lock", "Fairness",
                     "Core-to-core latency"],
            "one-point": ["Throughput"],
            "comparison": ["Change in throughput", "Throughput"],
            "fleet": ["Throughput", "Speed-up", "Throughput", "Speed-up"],
        }
        for name, titles in expected.items():
            self.browser.show(self.pages[name], scripts=False)
            found = self.browser.evaluate(
                "[...document.querySelectorAll('main > figure:has(svg + .table) b')]"
                ".map(title => title.textContent.split(':')[0])")
            self.assertEqual(found, titles)

    def test_a_long_table_unfolds_without_scripts(self) -> None:
        self.browser.show(self.pages["448-cpus"], scripts=False)
        rows = "document.querySelector('figure tbody').innerText.trim().split('\\n').length"
        self.assertLess(self.browser.evaluate(rows), 14)
        self.browser.evaluate("document.querySelector('figure summary').click()")
        self.assertEqual(self.browser.evaluate(rows), 59)

    def test_the_checks_notice_faults(self) -> None:
        page = self.folder / "faulty.html"
        page.write_text('<svg width="99" height="40"><text y="20">one</text><text y="22">two</text>'
                        '<text x="90" y="20">three</text></svg><img src="missing.png">'
                        "<script>fail()</script>", encoding="utf-8")
        self.browser.show(page)
        faults = self.browser.evaluate(LAYOUT_FAULTS)
        self.assertIn("<text> one overlaps <text> two", faults)
        self.assertIn("<text> three leaves its chart", faults)
        self.assertIn("fail is not defined", "".join(self.browser.console()))
        self.assertEqual(self.browser.requests(page), [page.with_name("missing.png").as_uri()])

    def test_without_scripts_it_has_its_charts_and_no_dead_controls(self) -> None:
        self.browser.show(self.pages["448-cpus"], scripts=False)
        text = self.browser.evaluate("document.body.innerText")
        for part in ["Conclusions", "USL fit", "extrapolated", "Residuals", "need JavaScript"]:
            self.assertIn(part, text)
        for part in ["Save SVG", "Reset"]:
            self.assertNotIn(part, text)

    def test_sliders_move_the_curve_the_ceiling_and_the_peak(self) -> None:
        self.browser.show(self.pages["448-cpus"])
        drawn = "document.querySelector('.explorer .scales .fitted path').getAttribute('d')"
        start = self.readout("ceiling"), self.readout("peak"), self.browser.evaluate(drawn)
        self.assertAlmostEqual(float(self.readout("alphaValue")), cases.ALPHA, delta=0.003)
        self.assertAlmostEqual(float(self.readout("peak").split("=")[1]), 98.5, delta=3)

        self.browser.driver.find_element(By.NAME, "alpha").send_keys(Keys.PAGE_UP)
        self.assertLess(float(self.readout("ceiling").split("×")[0]), 20)
        self.assertNotEqual(self.browser.evaluate(drawn), start[2])
        self.browser.driver.find_element(By.NAME, "beta").send_keys(Keys.HOME)
        self.assertEqual(self.readout("peak"), "none")
        for key in [Keys.END, Keys.HOME]:
            for slider in ["alpha", "beta"]:
                self.browser.driver.find_element(By.NAME, slider).send_keys(key)
                self.assertEqual(self.browser.evaluate(LAYOUT_FAULTS), [])

        self.browser.driver.find_element(By.NAME, "restart").click()
        self.assertEqual((self.readout("ceiling"), self.readout("peak"),
                          self.browser.evaluate(drawn)), start)
        self.assertEqual(self.browser.console(), [])

    def test_the_explorer_draws_on_the_axes_of_the_points(self) -> None:
        self.browser.show(self.pages["thirty"])
        Select(self.browser.driver.find_element(By.NAME, "series")).select_by_index(7)
        self.assertAlmostEqual(float(self.readout("alphaValue")), 0.07, delta=0.02)
        misses = self.browser.evaluate("""{
            const chart = document.querySelector('.explorer figure:not([hidden])');
            const curve = chart.querySelector('.scales .fitted path');
            const trail = Array.from({length: 1001},
                (_, i) => curve.getPointAtLength(curve.getTotalLength() * i / 1000));
            [...chart.querySelectorAll('[data-tip]')].map(marker => marker.getBBox()).map(b =>
                Math.min(...trail.map(p => Math.hypot(p.x - b.x - b.width / 2,
                                                      p.y - b.y - b.height / 2))));
        }""")
        self.assertEqual(len(misses), len(cases.POWERS))
        self.assertLess(max(misses), 4)

    def test_the_script_agrees_with_the_program(self) -> None:
        self.browser.show(self.pages["falling"])
        for alpha, beta in [(0.03, 0.0001), (0.2, 0), (0, 0.01), (0.9, 0.2), (6.7, 0.01), (0, 0)]:
            with self.subTest(alpha=alpha, beta=beta):
                law = json.loads(scalefit("law", "usl", "--alpha", str(alpha), "--beta", str(beta),
                                          "--n", "1,2,100,2000", "--json"))
                given = json.dumps({"alpha": alpha, "beta": beta})
                pairs = [(f"usl.speedup({given}, {point['n']})", point["speedup"])
                         for point in law["points"]]
                pairs += [(f"usl.peak({given})", law.get("peak_n")),
                          (f"usl.ceiling({given})", law.get("ceiling"))]
                for call, expected in pairs:
                    found = json.loads(self.browser.evaluate(f"JSON.stringify({call})"))
                    self.assertAlmostEqual(found, expected, places=9, msg=call)

    def test_a_marker_has_a_tooltip(self) -> None:
        self.browser.show(self.pages["falling"])
        marker = self.browser.driver.find_element(By.CSS_SELECTOR, "[data-tip*='N = 4:']")
        self.browser.evaluate("document.querySelector('svg').scrollIntoView()")
        ActionChains(self.browser.driver, duration=0).move_to_element(marker).perform()
        tip = self.browser.driver.find_element(By.CLASS_NAME, "tip")
        WebDriverWait(self.browser.driver, 60).until(lambda _: tip.text)
        self.assertRegex(tip.text, r"^measured, N = 4: 1\d\d k \(.* to .*\)$")

    def test_a_name_stays_text(self) -> None:
        self.browser.show(self.pages["awkward"])
        for selector in ["h2", "dt", "svg text", "option"]:
            texts = self.browser.evaluate(
                f"[...document.querySelectorAll('{selector}')].map(e => e.textContent)")
            self.assertIn(cases.AWKWARD_NAME, texts, selector)

    def test_a_link_saves_what_the_command_line_does(self) -> None:
        self.browser.show(self.pages["awkward"])
        links = self.browser.evaluate("""Promise.all([...document.querySelectorAll('a.save')].map(
            async link => [link.download, await (await fetch(link.href)).text()]))""")
        files = {path.name: path for path in (self.folder / "awkward").iterdir()}
        self.assertCountEqual([name for name, _ in links], files)
        for name, text in links:
            self.assertEqual(ElementTree.canonicalize(text),
                             ElementTree.canonicalize(from_file=files[name]))

        downloads = self.folder / "downloads"
        self.browser.command("Browser.setDownloadBehavior", behavior="allow",
                             downloadPath=str(downloads))
        self.browser.driver.find_element(By.LINK_TEXT, "Save SVG").click()
        WebDriverWait(self.browser.driver, 60).until(lambda _: (downloads / links[0][0]).exists())

    def test_a_saved_chart_stands_alone(self) -> None:
        for path in [*(self.folder / "lock").iterdir(), *(self.folder / "awkward").iterdir()]:
            with self.subTest(path.name):
                self.browser.show(path)
                self.assertEqual(self.browser.evaluate(LAYOUT_FAULTS), [])
                drawn = subprocess.run(["rsvg-convert", path], check=True, capture_output=True)
                self.assertTrue(drawn.stdout.startswith(b"\x89PNG"))

    @unittest.skipUnless("SCREENSHOTS" in os.environ, "SCREENSHOTS names no folder")
    def test_screenshots(self) -> None:
        folder = Path(os.environ["SCREENSHOTS"])
        folder.mkdir(parents=True, exist_ok=True)
        for name, page in self.pages.items():
            for look, width in [("dark", 1280), ("phone", 390), ("light", 1280)]:
                self.browser.show(page, width, dark=look == "dark")
                self.browser.save_screenshot(folder / f"{name}-{look}.png")
            self.browser.save_pdf(folder / f"{name}.pdf")
            self.assertEqual(self.browser.console(), [])


if __name__ == "__main__":
    unittest.main()
