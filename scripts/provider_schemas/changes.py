"""Lists what differs between two releases of a provider. providers/README.md explains the lines."""

import dataclasses
import json
import sys
from collections.abc import Iterator
from typing import Any

from .sdk import Json

# To most providers, these all say that a value is not set.
NOTHING = ("unset", "false", "0", '""', "[]", "{}")


@dataclasses.dataclass
class Field:
    """A type, a nested block, an argument or an attribute. `type` is in Terraform's JSON notation."""

    type: Any
    fields: dict[str, "Field"] = dataclasses.field(default_factory=dict)
    is_block: bool = False
    required: bool = False
    settable: bool = True
    max_items: int = 0

    def shape(self) -> str:
        if self.is_block:
            return f"{self.type[0]} block"
        words, inner = [], self.type
        while isinstance(inner, list) and inner[0] in ("list", "set", "map"):
            words.append(inner[0])
            inner = inner[1]
        return " of ".join([*words, inner if isinstance(inner, str) else inner[0]])


@dataclasses.dataclass
class Release:
    """What is known of one release. All but `types` are keyed by an address such as `azurerm_lb.sku`."""

    types: dict[str, Field]
    defaults: dict[str, str] = dataclasses.field(default_factory=dict)
    unplanned: dict[str, list[str]] = dataclasses.field(default_factory=dict)
    choices: dict[str, list[str]] = dataclasses.field(default_factory=dict)
    takes_any_case: dict[str, bool] = dataclasses.field(default_factory=dict)
    takes_empty: dict[str, bool] = dataclasses.field(default_factory=dict)
    forces_replacement: set[str] = dataclasses.field(default_factory=set)


def compare(old: Release, new: Release) -> Iterator[str]:
    for name, before in old.types.items():
        if name not in new.types:
            yield f"{name} gone"
            continue
        yield from compare_fields(name, before, new.types[name], old, new)
        for address in {*old.unplanned.get(name, []), *new.unplanned.get(name, [])}:
            yield f"{address} unplanned"


def compare_fields(parent: str, before: Field, after: Field, old: Release, new: Release) -> Iterator[str]:
    for name, was in before.fields.items():
        address, now = f"{parent}.{name}", after.fields.get(name)
        if now is None:
            yield f"{address} gone {'block' if was.is_block else 'argument' if was.settable else 'attribute'}"
            continue
        if was.shape() != now.shape():
            yield f"{address} retyped {was.shape()} -> {now.shape()}"
        if was.settable and not now.settable:
            yield f"{address} read-only"
            continue
        # The type of an object does not tell which of its keys were required.
        if now.required and not was.required and (before.is_block or not after.is_block):
            yield f"{address} required was {old.defaults.get(address, 'unset')}"
        elif was.settable:
            yield from compare_defaults(address, old, new)
        elif now.settable and new.defaults.get(address, "computed") != "computed":
            yield f"{address} default computed -> {new.defaults[address]}"
        if was.is_block and now.is_block and 0 < now.max_items < (was.max_items or sys.maxsize):
            yield f"{address} limited to {now.max_items}"
        yield from compare_values(address, now, old, new)
        if was.fields and now.fields:
            yield from compare_fields(address, was, now, old, new)
    for name in after.fields.keys() - before.fields.keys():
        address = f"{parent}.{name}"
        if after.fields[name].required:
            yield f"{address} required and new"
        elif new.defaults.get(address, "unset") not in (*NOTHING, "computed"):
            yield f"{address} new-default {new.defaults[address]}"


def compare_defaults(address: str, old: Release, new: Release) -> Iterator[str]:
    was, now = old.defaults.get(address), new.defaults.get(address)
    if was is None or now is None or was.strip('"') == now.strip('"') or (was in NOTHING and now in NOTHING):
        return
    # An argument that has become computed keeps the value that the resource has.
    if now != "computed":
        yield f"{address} {'not-computed' if (was, now) == ('computed', 'unset') else f'default {was} -> {now}'}"


def compare_values(address: str, field: Field, old: Release, new: Release) -> Iterator[str]:
    before, after = old.choices.get(address, []), new.choices.get(address, [])
    # Older releases list their choices with no quotes, so one with a space in it reads as two.
    kept = {word for choice in after for word in (choice, *choice.split())}
    dropped = [choice for choice in before if after and choice not in kept]
    refused = [choice for choice in dropped if choice.lower() not in map(str.lower, kept)]
    if refused:
        yield f"{address} refuses {json.dumps(refused)}"
    if (old.takes_any_case.get(address) or dropped != refused) and new.takes_any_case.get(address) is False:
        yield f"{address} case-sensitive {json.dumps(after)}"
    if old.takes_empty.get(address) and new.takes_empty.get(address) is False and not field.required:
        yield f"{address} refuses-empty"


# Reading the JSON form of a schema


def release_of(provider: Json) -> Release:
    """Defaults are known only where `scripts/read-schema` has added them."""
    release = Release({})
    blocks = {"provider": provider["provider"]["block"]}
    for kind, prefix in (("resource_schemas", ""), ("data_source_schemas", "data.")):
        for name, schema in provider.get(kind, {}).items():
            blocks[prefix + name] = schema["block"]
    for name, block in sorted(blocks.items()):
        release.types[name] = Field(["object"], fields_of(name, block, release))
    return release


def fields_of(parent: str, block: Json, release: Release) -> dict[str, Field]:
    fields = {}
    for name, attribute in block.get("attributes", {}).items():
        address = f"{parent}.{name}"
        required = bool(attribute.get("required"))
        settable = required or bool(attribute.get("optional"))
        if nested := attribute.get("nested_type"):
            nesting = nested["nesting_mode"]
            kind = ["object"] if nesting == "single" else [nesting, ["object"]]
            field = Field(kind, fields_of(address, nested, release))
        else:
            field = field_of_type(attribute["type"], settable)
        fields[name] = dataclasses.replace(field, required=required, settable=settable)
        note_default(address, attribute, release)
    for name, nested in block.get("block_types", {}).items():
        address = f"{parent}.{name}"
        nesting = "object" if nested["nesting_mode"] in ("single", "group") else nested["nesting_mode"]
        inner = fields_of(address, nested["block"], release)
        required = bool(nested.get("min_items"))
        fields[name] = Field([nesting], inner, is_block=True, required=required, max_items=nested.get("max_items", 0))
        note_default(address, nested, release)
    return fields


def note_default(address: str, member: Json, release: Release) -> None:
    if member.get("forces_replacement"):
        release.forces_replacement.add(address)
    if "default" in member:
        release.defaults[address] = json.dumps(member["default"])
    elif not member.get("required"):
        release.defaults[address] = "computed" if member.get("computed") else "unset"


def field_of_type(kind: Any, settable: bool) -> Field:
    inner = kind
    while isinstance(inner, list) and inner[0] in ("list", "set", "map"):
        inner = inner[1]
    members = inner[1] if isinstance(inner, list) and inner[0] == "object" else {}
    return Field(kind, {name: field_of_type(member, settable) for name, member in members.items()}, settable=settable)
