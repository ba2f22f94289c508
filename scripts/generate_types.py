"""Writes each rule set's TypedDicts from the schemas. With --check, fails if they are out of date."""

import json
import subprocess
import sys
from pathlib import Path

from datamodel_code_generator import DataModelType, InputFileType, PythonVersion, generate

from sheets.core.resources import SCHEMAS
from sheets.systems.kinds import KINDS

RULES = Path(__file__).resolve().parent.parent / "sheets" / "systems"
HEADER = '"""Generated from schemas/ by scripts/generate_types.py. Do not edit."""\n\n'


def shape(node, file_name, definitions):
    """The schema of a cleaned value, in which every field with a default is present."""
    if "$ref" in node:
        target_file, _, name = node["$ref"].partition("#/$defs/")
        target_file = target_file or file_name
        target = shape(read(target_file)["$defs"][name], target_file, definitions)
        if "properties" not in target:
            return target
        definitions[name] = target
        return {"$ref": f"#/$defs/{name}"}
    if "properties" in node and not node.get("x-opaque"):
        fields = node["properties"]
        return {
            "type": "object",
            "properties": {name: shape(each, file_name, definitions) for name, each in fields.items()},
            "required": [name for name in fields if is_always_there(name, node, file_name)],
        }
    if "items" in node:
        return {"type": "array", "items": shape(node["items"], file_name, definitions)}
    return {"type": node["type"]}


def is_always_there(name, parent, file_name):
    node = parent["properties"][name]
    if "$ref" in node:
        target_file, _, definition = node["$ref"].partition("#/$defs/")
        node = read(target_file or file_name)["$defs"][definition] | node
    return "default" in node or name == "id" or name in parent.get("required", ())


def read(file_name):
    return json.loads((SCHEMAS / file_name).read_bytes())


def module_text(kinds):
    definitions = {}
    for kind in kinds:
        definitions[kind] = shape(read(f"{kind}.schema.json"), f"{kind}.schema.json", definitions)
    code = generate(
        json.dumps({"$defs": definitions}),
        input_file_type=InputFileType.JsonSchema,
        output_model_type=DataModelType.TypingTypedDict,
        target_python_version=PythonVersion.PY_311,
        skip_root_model=True,
        disable_timestamp=True,
        disable_future_imports=True,  # A TypedDict would compile each annotation, on every start.
        formatters=[],
    )
    text = HEADER + "\n".join(line for line in code.splitlines() if not line.startswith("#"))
    for step in (["check", "--fix", "--quiet"], ["format"]):
        command = [sys.executable, "-m", "ruff", *step, "--stdin-filename", "records.py"]
        text = subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout
    return text


def main():
    for system in dict.fromkeys(kind.system for kind in KINDS.values()):
        path = RULES / system / "records.py"
        text = module_text([name for name, kind in KINDS.items() if kind.system == system])
        if "--check" not in sys.argv:
            path.write_text(text)
        elif path.read_text() != text:
            sys.exit(f"{path} is out of date. Run scripts/generate_types.py.")


if __name__ == "__main__":
    main()
