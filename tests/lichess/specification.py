"""Checks what passed between a client and the stand-in against Lichess's OpenAPI description, where that is at hand."""

import functools
import os
import re
from pathlib import Path
from typing import Any

import jsonschema
import yaml
from stand_in import Lichess

FOLDER = Path(os.environ.get("XINGHUA_CORPUS", "no corpus"), "lichess-api")


def resolved(node: Any, file: Path) -> Any:
    if isinstance(node, list):
        return [resolved(item, file) for item in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        return load((file.parent / node["$ref"]).resolve())
    return {key: resolved(value, file) for key, value in node.items() if key not in ("example", "examples")}


@functools.cache
def load(file: Path) -> Any:
    return resolved(yaml.safe_load(file.read_text("utf-8")), file)


@functools.cache
def operation(method: str, path: str) -> Any:
    paths = yaml.safe_load((FOLDER / "lichess-api.yaml").read_text("utf-8"))["paths"]
    fits = [it for it in paths if re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", it) + "/?", path)]
    return load((FOLDER / paths[min(fits, key=lambda it: it.count("{"))]["$ref"]).resolve())[method.lower()]


def typed(text: str) -> object:
    return int(text) if text.isdigit() else {"true": True, "false": False}.get(text.lower(), text)


def properties(schema: Any) -> dict[str, Any]:
    parts = [properties(part) for key in ("allOf", "oneOf") for part in schema.get(key, [])]
    return {name: it for part in [schema.get("properties", {}), *parts] for name, it in part.items()}


def check(lichess: Lichess) -> int:
    """Every request has only fields that are described, with values that fit; and every answer fits its schema.

    Gives the number of answers checked.
    """
    for _, method, path, _, form in lichess.requests:
        described = operation(method, path)
        body = described.get("requestBody", {}).get("content", {}).get("application/x-www-form-urlencoded", {})
        fields = properties(body.get("schema", {})) | {
            it["name"]: it["schema"] for it in described.get("parameters", [])
        }
        for name, text in form.items():
            # It is described as one value, and its text says that commas may join several.
            for value in text.split(",") if name == "perfType" else [text]:
                jsonschema.validate(value if fields[name].get("type") == "string" else typed(value), fields[name])
    # The last line of a challenge's stream, a 401 and a 429 are described only in prose.
    answers = [it for it in lichess.answers if "done" not in it[3] and it[2] not in (401, 429)]
    for method, path, status, answer in answers:
        (content, *_) = operation(method, path)["responses"][str(status)]["content"].values()
        jsonschema.validate(answer, content["schema"])
    return len(answers)
