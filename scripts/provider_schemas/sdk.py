"""Turns schemas as the plugin SDK holds them into the JSON that `terraform providers schema -json` prints.

The input has the form of azurerm's `.release/provider-schema.json`. The output also has what Terraform does not
print: `default`, `forces_replacement`, and `computed` for a block.
"""

from typing import Any

Json = dict[str, Any]

SCALARS = {"TypeString": "string", "TypeBool": "bool", "TypeInt": "number", "TypeFloat": "number"}
COLLECTIONS = {"TypeList": "list", "TypeSet": "set", "TypeMap": "map"}
# The published schema calls the same mode `Auto`.
ARGUMENT_MODES = ("SchemaConfigModeAttr", "Auto")
MEMBER_KINDS = ("attributes", "block_types")
TYPE_KINDS = {"resource_schemas": "resources", "data_source_schemas": "dataSources"}


def provider_of(sdk: Json) -> Json:
    provider: Json = {"provider": {"block": block_of(sdk["schema"])}}
    for kind, sdk_kind in TYPE_KINDS.items():
        provider[kind] = {name: {"block": type_of(entry)} for name, entry in sdk[sdk_kind].items()}
    return provider


def type_of(entry: Json) -> Json:
    block = block_of(entry["schema"])
    block["attributes"].setdefault("id", {"type": "string", "optional": True, "computed": True})
    # The published schema has 0 for a time limit that the type lacks.
    limits = [name for name, minutes in (entry.get("timeouts") or {}).items() if minutes != 0]
    if limits:
        attributes = {name: {"type": "string", "optional": True} for name in limits}
        block["block_types"]["timeouts"] = {"nesting_mode": "single", "block": {"attributes": attributes}}
    return block


def block_of(schema: Json) -> Json:
    block: Json = {"attributes": {}, "block_types": {}}
    for name, member in schema.items():
        if not member:
            block["attributes"][name] = {"type": "dynamic", "optional": True, "computed": True}
        elif is_block(member):
            block["block_types"][name] = nested_block_of(member)
        else:
            block["attributes"][name] = attribute_of(member)
    return block


def is_block(member: Json) -> bool:
    if member.get("type") == "TypeMap" or member.get("configMode") in ARGUMENT_MODES:
        return False
    return bool(inner_schema(member) is not None and (member.get("optional") or member.get("required")))


def inner_schema(member: Json) -> Json | None:
    schema: Json | None = (member.get("elem") or {}).get("schema")
    return schema


def nested_block_of(member: Json) -> Json:
    nested: Json = {"nesting_mode": COLLECTIONS[member["type"]], "block": block_of(inner_schema(member) or {})}
    if member.get("required"):
        nested["min_items"] = member.get("minItems") or 1
    if member.get("maxItems"):
        nested["max_items"] = member["maxItems"]
    if member.get("computed"):
        nested["computed"] = True
    return nested


def attribute_of(member: Json) -> Json:
    attribute: Json = {"type": value_type_of(member)}
    for flag in ("required", "optional", "computed", "sensitive"):
        if member.get(flag):
            attribute[flag] = True
    if member.get("default") is not None:
        attribute["default"] = member["default"]
    if member.get("forceNew"):
        attribute["forces_replacement"] = True
    return attribute


def value_type_of(member: Json | None) -> Any:
    if not member:
        return "dynamic"
    kind = member.get("type")
    if kind not in COLLECTIONS:
        return SCALARS.get(str(kind), "dynamic")
    schema = inner_schema(member)
    if schema is not None and kind != "TypeMap":
        return [COLLECTIONS[kind], ["object", {name: value_type_of(inner) for name, inner in schema.items()}]]
    element = member.get("elem", {})
    if element is None:
        return "dynamic"
    return [COLLECTIONS[kind], value_type_of(element) if element and "type" in element else "string"]


def updated(real: Json, base: Json, other: Json) -> Json:
    """The schema of another release: `real`, with the differences between two schemas that were read.

    `base` is what was read for the release that printed `real`. What reading misses, such as the types
    that use the plugin framework, so stays as the real provider has it.
    """
    result = {"provider": {"block": updated_block(*(schema["provider"]["block"] for schema in (real, base, other)))}}
    for kind in TYPE_KINDS:
        result[kind] = updated_members(real.get(kind, {}), base[kind], other[kind])
    return result


def updated_block(real: Json, base: Json, other: Json) -> Json:
    result = dict(real)
    for kind in MEMBER_KINDS:
        result[kind] = updated_members(real.get(kind, {}), base.get(kind, {}), other.get(kind, {}))
    return result


def updated_members(real: Json, base: Json, other: Json) -> Json:
    result = {name: member for name, member in real.items() if name not in base}
    for name, member in other.items():
        if name not in base:
            result.setdefault(name, member)
        elif name in real:
            result[name] = updated_member(real[name], base[name], member)
    return dict(sorted(result.items()))


def updated_member(real: Json, base: Json, other: Json) -> Json:
    result = dict(real)
    for key in base.keys() | other.keys():
        is_never_printed = key in ("default", "forces_replacement") or (key == "computed" and "block" in real)
        if key == "block":
            result[key] = updated_block(real[key], base[key], other[key])
        elif key not in other:
            result.pop(key, None)
        elif is_never_printed or base.get(key) != other[key]:
            result[key] = other[key]
    return result
