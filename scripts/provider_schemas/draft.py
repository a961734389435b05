"""Drafts the rules of a `codemod.hcl` from what differs between two releases."""

import collections
import difflib
import json

from .changes import Field, Release

# Words that providers add to a name, or take from it, when they rename an argument.
FILLER = {"enable", "enabled", "disable", "disabled", "is"}
LIKENESS = 0.75


def draft_rules(provider: str, major: int, lines: list[str], old: Release, new: Release) -> str:
    """A guess is marked `TODO`, and tests/providers.rs fails while one is left."""
    actions: dict[tuple[str, bool], list[str]] = collections.defaultdict(list)
    for line in lines:
        address, change, detail = [*line.split(" ", 2), ""][:3]
        subject, path = split_address(address)
        if not path:
            continue
        if change == "gone":
            actions[subject, False].append(for_lost_member(subject, path, old, new))
        elif change in ("default", "required") and (value := old_default(address, old)):
            actions[subject, True].append(f'default "{path}" {{ value = {value} }}')
        elif change == "retyped" and detail.startswith("list") and "-> set" in detail:
            actions[subject, True].append(f'references "{path}" {{ now = "set" }}')
        elif change != "unplanned":
            actions[subject, False].append(f"# TODO: {path} {change} {detail}".rstrip())

    text = f'format = 1\n\nprovider_upgrade "{provider}" {{\n  at_least = "{major}.0"\n}}\n'
    for (subject, needs_old_version), body in sorted(actions.items()):
        conditions = [f'provider_below = "{major}.0"'] if needs_old_version else []
        inside = "".join(f"  {line}\n" for line in conditions + body)
        text += f"\n{header(provider, subject)} {{\n{inside}}}\n"
    return text


def split_address(address: str) -> tuple[str, str]:
    names = address.split(".")
    length = 2 if names[0] == "data" else 1
    return ".".join(names[:length]), ".".join(names[length:])


def header(provider: str, subject: str) -> str:
    if subject == "provider":
        return f'provider "{provider}"'
    if subject.startswith("data."):
        return f'data "{subject.removeprefix("data.")}"'
    return f'resource "{subject}"'


def old_default(address: str, old: Release) -> str | None:
    value = old.defaults.get(address, "unset")
    return None if value in ("unset", "computed") else value


def for_lost_member(subject: str, path: str, old: Release, new: Release) -> str:
    *parents, name = path.split(".")
    before, after = old.types[subject], new.types[subject]
    for parent in parents:
        before, after = before.fields[parent], after.fields[parent]
    lost = before.fields[name]
    successor = successor_of(name, lost, after)
    if successor is None:
        return f"# TODO: {path} is gone. Find its successor, or leave it to schema-check"
    if not lost.settable:
        return f'references "{path}" {{ to = {json.dumps(successor)} }} # TODO: check the successor'
    checks = ["check the successor"]
    if ("disable" in name) != ("disable" in successor):
        checks.append("invert the value")
    if ".".join([subject, *parents, successor]) in new.forces_replacement:
        checks.append("it forces replacement, so check that a refresh or a state upgrade sets it")
    return f'rename "{path}" {{ to = {json.dumps(successor)} }} # TODO: {"; ".join(checks)}'


def successor_of(name: str, lost: Field, holder: Field) -> str | None:
    """The member of the same shape whose name is most alike."""
    candidates = {}
    for other, field in holder.fields.items():
        if field.shape() == lost.shape() and (field.settable or not lost.settable):
            candidates[without_filler(other)] = other
    closest = difflib.get_close_matches(without_filler(name), candidates, n=1, cutoff=LIKENESS)
    return candidates[closest[0]] if closest else None


def without_filler(name: str) -> str:
    return "_".join(word for word in name.split("_") if word not in FILLER)
