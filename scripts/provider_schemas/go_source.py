"""Reads the schemas of a provider from its Go source, without building it.

This evaluates the little of Go that schemas are written in: composite literals, variables, calls and
assignments. It runs no loop and no `if`. What it cannot evaluate is None.
"""

import copy
import dataclasses
import re
from collections.abc import Iterator, Mapping
from typing import Any

from .sdk import Json

TOKEN = re.compile(r'//[^\n]*|/\*.*?\*/|`[^`]*`|"(?:\\.|[^"\\])*"|\'(?:\\.|[^\'\\])*\'|\d[\w.]*|\w+|:=|==|\n|\S', re.S)
DECLARATION = re.compile(r"^(?:func|var|const) (\w+)", re.M)
REGISTERED = re.compile(
    r'registry\.Schema\{\s*Name: +"(\w+)",[^{}]*?Type: +registry\.SchemaType(\w+),[^{}]*?Schema: +',
)
LISTED = re.compile(r'^\s*"(\w+)": +(?=\w+\(\),)', re.M)
ENDPOINT = re.compile(r'CustomEndpointField: +"(\w+)"')
CLOSING = {"(": ")", "[": "]", "{": "}"}

# The fields of the SDK's `Schema` and `Resource` that matter here, under the names that `sdk.py` reads.
FIELDS = {
    "Type": "type",
    "Optional": "optional",
    "Required": "required",
    "Computed": "computed",
    "Sensitive": "sensitive",
    "ForceNew": "forceNew",
    "Default": "default",
    "MinItems": "minItems",
    "MaxItems": "maxItems",
    "ConfigMode": "configMode",
    "Elem": "elem",
    "Schema": "schema",
    "Timeouts": "timeouts",
    "Create": "create",
    "Read": "read",
    "Update": "update",
    "Delete": "delete",
}


@dataclasses.dataclass
class Group:
    """The tokens between a pair of brackets."""

    bracket: str
    tokens: list["Token"]


Token = str | Group


def read_provider(files: Mapping[str, str]) -> Json:
    """`files` holds the text of each Go file by its path. The result has the form that `sdk.py` reads."""
    source = Source(files)
    provider: Json = {"schema": {}, "resources": {}, "dataSources": {}}
    for path, text in files.items():
        for name, is_data_source, start in registrations(path, text):
            resource = source.evaluate(split(line_at(text, start), ",")[0], package_of(path), {})
            if isinstance(resource, dict) and isinstance(resource.get("schema"), dict):
                provider["dataSources" if is_data_source else "resources"][name] = resource
        for name in ENDPOINT.findall(text):
            provider["schema"][name] = {"type": "TypeString", "optional": True}
    return provider


def registrations(path: str, text: str) -> Iterator[tuple[str, bool, int]]:
    """Each type's name, whether it is a data source, and where the expression for its schema starts."""
    for found in REGISTERED.finditer(text):
        yield found[1], found[2].endswith("DataSource"), found.end()
    if path.endswith("/registration.go"):
        for found in LISTED.finditer(text):
            function = text[text.rfind("\nfunc ", 0, found.start()) : found.start()]
            yield found[1], "SupportedDataSources" in function, found.end()


class Source:
    def __init__(self, files: Mapping[str, str]) -> None:
        self.places: dict[tuple[str, str], tuple[str, int]] = {}
        self.parsed: dict[tuple[str, str], list[Token]] = {}
        for path, text in files.items():
            for found in DECLARATION.finditer(text):
                self.places[package_of(path), found[1]] = (text, found.start())

    def declaration(self, package: str, name: str) -> list[Token]:
        key = (package, name)
        if key in self.places and key not in self.parsed:
            self.parsed[key] = line_at(*self.places[key])
        return self.parsed.get(key, [])

    def evaluate(self, tokens: list[Token], package: str, scope: Json) -> Any:
        match tokens:
            case ["&", *rest]:
                return self.evaluate(rest, package, scope)
            case ["true" | "false" as word]:
                return word == "true"
            case [str(text)] if text[0] in '"`':
                return text[1:-1]
            case [str(text)] if re.fullmatch(r"\d+(\.\d+)?", text):
                return float(text) if "." in text else int(text)
            case [str(name)]:
                return scope[name] if name in scope else self.variable(package, name)
            case ["schema" | "pluginsdk", ".", str(constant)]:
                return constant
            case ["func", *_]:
                return None
            case [*_, Group("{", inner)]:
                return self.composite(inner, package, scope)
            case [str(name), Group("(", inner)]:
                return self.call(package, name, self.arguments(inner, package, scope))
            case [str(other), ".", str(name), Group("(", inner)]:
                return self.call(other, name, self.arguments(inner, package, scope))
            case [str(other), ".", str(name)] if other not in scope:
                return self.variable(other, name)
            case [*holder, ".", Group("(", _)]:
                return self.evaluate(holder, package, scope)
        holder_value, key = self.place(tokens, package, scope)
        return holder_value.get(key)

    def place(self, tokens: list[Token], package: str, scope: Json) -> tuple[Json, str]:
        """The map or struct that `a["b"]` or `a.B` lies in, and the key there."""
        match tokens:
            case [str(name)]:
                return scope, name
            case [*holder, Group("[", inner)]:
                key = self.evaluate(inner, package, scope)
            case [*holder, ".", str(field)]:
                key = FIELDS.get(field)
            case _:
                return {}, ""
        value = self.evaluate(holder, package, scope)
        if isinstance(value, dict) and isinstance(key, str):
            return value, key
        return {}, ""

    def arguments(self, tokens: list[Token], package: str, scope: Json) -> list[Any]:
        return [self.evaluate(argument, package, scope) for argument in split(without_newlines(tokens), ",")]

    def composite(self, tokens: list[Token], package: str, scope: Json) -> Json:
        result = {}
        for entry in split(without_newlines(tokens), ","):
            match entry:
                case [str(key), ":", *value] if key.startswith('"'):
                    result[key[1:-1]] = self.evaluate(value, package, scope)
                case [str(key), ":", *value] if key in FIELDS:
                    result[FIELDS[key]] = self.evaluate(value, package, scope)
        return result

    def variable(self, package: str, name: str) -> Any:
        declaration = self.declaration(package, name)
        if "=" not in declaration:
            return None
        return self.evaluate(declaration[declaration.index("=") + 1 :], package, {})

    def call(self, package: str, name: str, arguments: list[Any]) -> Any:
        if arguments and isinstance(arguments[0], dict) and name in HELPERS:
            return HELPERS[name](*arguments)
        match self.declaration(package, name):
            case ["func", _, Group("(", parameters), *returned, Group("{", body)]:
                # Any other function may call itself, and makes no schema.
                if "Schema" not in returned and "Resource" not in returned:
                    return None
                names = [str(parameter[0]) for parameter in split(without_newlines(parameters), ",")]
                return self.run(body, package, dict(zip(names, arguments, strict=False)))
        return None

    def run(self, body: list[Token], package: str, scope: Json) -> Any:
        for statement in split(body, "\n"):
            match statement:
                case ["return", *value]:
                    return self.evaluate(value, package, scope)
                case ["if" | "for" | "switch", *_]:
                    continue
                case [str(name), ":=", *value] | ["var", str(name), "=", *value]:
                    scope[name] = self.evaluate(value, package, scope)
                case _ if "=" in statement:
                    at = statement.index("=")
                    holder, key = self.place(statement[:at], package, scope)
                    holder[key] = self.evaluate(statement[at + 1 :], package, scope)
                case _:
                    self.evaluate(statement, package, scope)
        return None


# The Google provider's helpers that build one schema from another in a loop.


def merged(first: Json, second: Json | None) -> Json:
    return {**first, **(second or {})}


def read_only(schema: Json) -> Json:
    result = {}
    for name, member in schema.items():
        if member is None:
            continue
        element = copy.deepcopy(member.get("elem", {}))
        if element and element.get("schema"):
            element["schema"] = read_only(element["schema"])
        result[name] = {"type": member.get("type"), "computed": True, "elem": element}
    return result


def with_flag(schema: Json, flag: str, names: tuple[str, ...]) -> None:
    for name in names:
        if schema.get(name):
            schema[name].update({"computed": False, "optional": False, "required": False, flag: True})


def make_required(schema: Json, *names: str) -> None:
    with_flag(schema, "required", names)


def make_optional(schema: Json, *names: str) -> None:
    with_flag(schema, "optional", names)


def delete(schema: Json, *names: str) -> None:
    for name in names:
        schema.pop(name, None)


HELPERS: dict[str, Any] = {
    "MergeSchemas": merged,
    "DatasourceSchemaFromResourceSchema": read_only,
    "AddRequiredFieldsToSchema": make_required,
    "AddOptionalFieldsToSchema": make_optional,
    "DeleteFieldsFromSchema": delete,
    "delete": delete,
}


# Tokens


def line_at(text: str, start: int) -> list[Token]:
    """The tokens from `start` to the first line break outside brackets, with no comments."""
    open_groups = [Group("", [])]
    for found in TOKEN.finditer(text, start):
        token = found[0]
        if token in CLOSING:
            group = Group(token, [])
            open_groups[-1].tokens.append(group)
            open_groups.append(group)
        elif len(open_groups) == 1 and token in ("\n", *CLOSING.values()):
            break
        elif token in CLOSING.values():
            open_groups.pop()
        elif not token.startswith(("//", "/*")):
            open_groups[-1].tokens.append(token)
    return open_groups[0].tokens


def split(tokens: list[Token], separator: str) -> list[list[Token]]:
    parts: list[list[Token]] = [[]]
    for token in tokens:
        if token == separator:
            parts.append([])
        else:
            parts[-1].append(token)
    return [part for part in parts if part]


def without_newlines(tokens: list[Token]) -> list[Token]:
    return [token for token in tokens if token != "\n"]


def package_of(path: str) -> str:
    return path.split("/")[-2]
