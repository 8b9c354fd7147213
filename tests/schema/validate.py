"""Reads a JSON list of YAML texts, and prints for each the first complaint of the schema given, or null."""

import json
import sys

import jsonschema
import yaml

with open(sys.argv[1], encoding="utf-8") as file:
    schema = json.load(file)
jsonschema.Draft7Validator.check_schema(schema)
validator = jsonschema.Draft7Validator(schema)


def complaint(text):
    # PyYAML reads YAML 1.1, which has dates.
    show = json.loads(json.dumps(yaml.safe_load(text), default=str))
    error = jsonschema.exceptions.best_match(validator.iter_errors(show))
    return error and f"{list(error.absolute_path)}: {error.message}"


json.dump([complaint(text) for text in json.load(sys.stdin.buffer)], sys.stdout)
