"""The API as it was promised, and what in today's OpenAPI document would break that promise.

`python -m tests.contract` renews the snapshot, so that what has been added is promised too.
"""

import json
import sys
import tempfile
from pathlib import Path

from app.main import create_app
from app.platform.settings import Settings
from tests.servers import sqlite_url

SNAPSHOT = Path(__file__).with_name("fixtures") / "openapi.json"

_LOWER_BOUNDS = ("minimum", "exclusiveMinimum", "minLength", "minItems")
_UPPER_BOUNDS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems")


def current_document():
    with tempfile.TemporaryDirectory() as folder:
        return create_app(Settings(database_url=sqlite_url(f"{folder}/unused"))).openapi()


def breaking_changes(old, new):
    """In sentences. A schema's name is no part of the promise, and nor is any description."""
    found = []
    for path, methods in old["paths"].items():
        for method, before in methods.items():
            route, after = f"{method.upper()} {path}", new["paths"].get(path, {}).get(method)
            if after is None:
                found.append(f"{route} is gone")
                continue
            inputs, answers = _Comparison(old, new, True), _Comparison(old, new, False)
            found += inputs.schemas(route, _request(before), _request(after))
            found += answers.schemas(f"{route} answer", _answers(before), _answers(after))
    return found


def _object(parts):
    """Makes one schema of several, given as (name, schema, required)."""
    return {
        "type": "object",
        "properties": {name: schema for name, schema, _ in parts},
        "required": [name for name, _, required in parts if required],
    }


def _contents(holder):
    return _object([(x, y.get("schema", {}), False) for x, y in holder.get("content", {}).items()])


def _request(operation):
    parameters = operation.get("parameters", ())
    parts = [(f"{x['in']}:{x['name']}", x["schema"], x.get("required")) for x in parameters]
    if body := operation.get("requestBody"):
        parts.append(("body", _contents(body), body.get("required")))
    return _object(parts)


def _answers(operation):
    return _object([(x, _contents(y), False) for x, y in operation["responses"].items()])


class _Comparison:
    """An input may come to accept more. An answer may gain fields and values, but no new type."""

    def __init__(self, old, new, is_input):
        self._old, self._new, self._is_input = old, new, is_input
        self._within = []

    def schemas(self, place, before, after):
        pair = before.get("$ref"), after.get("$ref")
        if all(pair) and pair in self._within:
            return []
        self._within.append(pair)
        olds, news = _forms(self._old, before), _forms(self._new, after)
        found = []
        for old in olds:
            alike = [x for x in news if _kind(x) in (_kind(old), "anything")]
            findings = [list(self._form(place, old, new)) for new in alike]
            found += min(findings, key=len, default=[f"{place} can no longer be {_kind(old)}"])
        if not self._is_input and "anything" not in (types := {_type(x) for x in olds}):
            found += [f"{place} can now be {_type(x)}" for x in news if _type(x) not in types]
        self._within.pop()
        return found

    def _form(self, place, old, new):
        if new_values := _values(new):
            if self._is_input and not _values(old):
                yield f"{place} takes only certain values now"
            yield from (f"{place} has lost {x}" for x in _values(old) if x not in new_values)
        for name, field in old.get("properties", {}).items():
            if name in new.get("properties", {}):
                yield from self.schemas(f"{place} {name}", field, new["properties"][name])
            else:
                yield f"{place} {name} is gone"
        for key in ("items", "additionalProperties", "propertyNames"):
            if isinstance(old.get(key), dict):
                inner = new[key] if isinstance(new.get(key), dict) else {}
                yield from self.schemas(f"{place} {key}", old[key], inner)
        was, now = set(old.get("required", ())), set(new.get("required", ()))
        if self._is_input:
            yield from (f"{place} {name} is required now" for name in sorted(now - was))
            yield from (f"{place} has a stricter {key}" for key in _stricter(old, new))
        else:
            unsure = (was - now) & new.get("properties", {}).keys()
            yield from (f"{place} {name} may be missing now" for name in sorted(unsure))


def _forms(document, schema):
    if "$ref" in schema:
        return _forms(document, document["components"]["schemas"][schema["$ref"].split("/")[-1]])
    choices = schema.get("anyOf") or schema.get("oneOf")
    return [form for x in choices for form in _forms(document, x)] if choices else [schema]


def _type(form):
    return form.get("type", "anything")


def _kind(form):
    """Orders are told apart by their tag."""
    tag = form.get("properties", {}).get("type", {}).get("const")
    return f"{_type(form)} {tag}" if tag else _type(form)


def _values(form):
    return [form["const"]] if "const" in form else form.get("enum", [])


def _stricter(old, new):
    yield from (x for x in _LOWER_BOUNDS if x in new and (x not in old or new[x] > old[x]))
    yield from (x for x in _UPPER_BOUNDS if x in new and (x not in old or new[x] < old[x]))
    if "pattern" in new and new["pattern"] != old.get("pattern"):
        yield "pattern"


def _written(document):
    """With a line for each path and each schema, so that a diff shows what was added."""

    def lines(entries):
        return ",\n".join(f"{json.dumps(x)}: {json.dumps(entries[x])}" for x in sorted(entries))

    paths, schemas = lines(document["paths"]), lines(document["components"]["schemas"])
    return f'{{"paths": {{\n{paths}\n}}, "components": {{"schemas": {{\n{schemas}\n}}}}}}\n'


def main():
    document = current_document()
    promised = json.loads(SNAPSHOT.read_text()) if SNAPSHOT.exists() else document
    if found := breaking_changes(promised, document):
        sys.exit("\n".join(["The snapshot stays as it is, since clients would break:", *found]))
    SNAPSHOT.write_text(_written(document))


if __name__ == "__main__":
    main()
