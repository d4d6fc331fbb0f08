"""Checks schemas/ against what the program really writes and reads.  Usage: check.py PROGRAM"""
import json
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import jsonschema

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = str(Path(sys.argv.pop(1)).resolve())
BRIEFLY = ["--threads", "1,2", "--oversubscribe", "--budget", "300ms"]


def load(path):
    return json.loads(path.read_text(encoding="utf-8"))


def closed(schema):
    """The published schema allows the keys of later releases; this one's must all be in it."""
    if isinstance(schema, list):
        return [closed(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    inner = {key: closed(value) for key, value in schema.items()}
    return {"additionalProperties": False, **inner} if "properties" in schema else inner


RESULT = jsonschema.Draft202012Validator(closed(load(ROOT / "schemas/result.schema.json")))
CONFIG = jsonschema.Draft202012Validator(load(ROOT / "schemas/config.schema.json"))


def scalefit(*arguments, text=None):
    return subprocess.run([PROGRAM, *arguments], input=text, capture_output=True, check=False,
                          encoding="utf-8")


def faults(validator, document):
    return sorted({f"{'.'.join(step for step in error.absolute_path if isinstance(step, str))}: "
                   f"{error.message[-150:]}" for error in validator.iter_errors(document)})


class Results(unittest.TestCase):
    def check(self, *arguments, text=None):
        done = scalefit(arguments[0], "--json", *arguments[1:], text=text)
        self.assertTrue(done.stdout, done.stderr)
        document = json.loads(done.stdout)
        for series in document["series"]:
            for point in series["points"]:
                del point["trials"][20:]  # they are alike, and the validator is slow
                del point.get("control_trials", [])[20:]
        self.assertEqual(faults(RESULT, document), [], arguments)
        return document

    def test_measurements(self):
        self.check("run", "serial", "mutex", "--explain", "--min-fairness", "0.5", *BRIEFLY)
        self.check("run", "serial", "--weak", *BRIEFLY)
        self.check("run", f"{ROOT}/tests/plugins/faulty.c:fault=crash,from=2", *BRIEFLY)
        self.check("compare", "mutex", "mutex:lock=adaptive", *BRIEFLY)
        self.check("exec", *BRIEFLY, "--", "true")
        self.check("exec", "--no-pin", "--metric", "[0-9]+", *BRIEFLY, "--", "echo", "{n}")
        self.check("machine")
        self.check("survey", "--budget", "3s")
        self.check("demo", "peak", "amdahl", "--budget", "1s")

    def test_plans(self):
        topology = ["--topology", "pack:2 l3:2 core:2 pu:2"]
        for command in ["run"], ["survey"], ["demo", "all"], ["compare", "mcs", "tas"], ["exec", "true"]:
            self.check(*command, "--plan", *topology)
        self.check("machine", *topology)

    def test_analyses(self):
        cliff = "threads,tps\n" + "".join(f"{n},{100 * n if n <= 8 else 90}\n" for n in range(1, 17))
        series = self.check("fit", "-", "--predict", "3,64", "--target", "500", "--efficiency", "70%",
                            "--think", "1ms", text=cliff + "32,OOM\n")["series"][0]
        self.assertTrue(all(series[key] for key in ("steps", "regimes", "predictions", "failures")))
        self.check("fit", "-", "--weak", text="nodes,seconds\n1,10\n2,10.4\n4,11\n8,12\n")

    def test_saved_files(self):
        for path in [ROOT / "results/sample.json", *ROOT.glob("tests/fixtures/v1/*.json")]:
            self.assertEqual(faults(RESULT, load(path)), [], path)
            self.check("fit", str(path))
        self.check("compare", *[f"{ROOT}/tests/fixtures/v1/run.json"] * 2)

    def test_the_check_can_fail(self):
        document = load(ROOT / "tests/fixtures/v1/run.json")
        document["series"][0]["points"][0]["trials"][0].update(novel=1, seconds="1")
        self.assertEqual(len(faults(RESULT, document)), 2)


class Configs(unittest.TestCase):
    def test_shipped_configs(self):
        paths = list(ROOT.glob("configs/**/*.json"))
        self.assertGreater(len(paths), 2)
        for path in paths:
            self.assertEqual(faults(CONFIG, load(path)), [], path)

    def test_faulty_configs(self):
        for config in {"thread": 2}, {"budget": 60}, {"workloads": [{"name": "x"}]}, {"title": "x"}:
            self.assertTrue(faults(CONFIG, config), config)

    def test_keys_are_the_programs(self):
        """The program lists the valid keys, if they are few, on meeting one that is like none."""
        run, compare, demo = ["run", "-c"], ["compare", "mcs", "tas", "-c"], ["demo"]
        for name, command, entries in [
                ("run", run, None), ("run_entry", run, "workloads"),
                ("compare", compare, None), ("scenario", compare, "scenarios"),
                ("lesson", demo, None), ("lesson_entry", demo, "workloads"),
                ("prediction", demo, "predictions")]:
            properties = CONFIG.schema["$defs"][name]["properties"]
            keys = {key: True if form.get("type") == "boolean" else "1"
                    for key, form in properties.items()} | {"zzzzzzzz": 1}
            config = {entries: [keys]} if entries else keys
            message = scalefit(*command, "-", text=json.dumps(config)).stderr
            self.assertIn("unknown key 'zzzzzzzz'", message)
            if listed := re.search(r"\(valid: (.*)\)", message):
                self.assertEqual(set(listed[1].split(", ")), set(properties), name)


class Schemas(unittest.TestCase):
    def test_they_are_schemas(self):
        for path in ROOT.glob("schemas/*.json"):
            jsonschema.Draft202012Validator.check_schema(load(path))


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    unittest.main()
