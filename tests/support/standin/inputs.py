"""The `data` of an interaction: a command, a pick from a menu, or a filled-in modal."""

from tests.support.standin import payloads

LABEL, TEXT_INPUT, RADIO_GROUP, CHECKBOX = 18, 4, 21, 23


class User(int):
    """A user's id, given where Discord would have them choose a person."""


def command(name, options, *, in_server):
    """A name of two words is a subcommand within a group."""
    *group, name = name.split()
    given = [_option(key, value) for key, value in options.items()]
    chosen = {"name": name, "type": 1, "options": given}
    if group:
        chosen = {"name": group[0], "type": 2, "options": [chosen]}
    data = {"id": "1", "name": "bridge", "type": 1, "options": [chosen]}
    return data | _resolved(options.values(), in_server)


def pick(custom_id, values, *, in_server):
    resolved = _resolved(values, in_server)
    data = {"component_type": 5 if resolved else 3, "custom_id": custom_id}
    return data | {"values": [str(value) for value in values]} | resolved


def submission(modal, values):
    """A field that is left out of `values` keeps what the modal showed."""
    unused = dict(values)
    components = [_filled(component, unused) for component in modal["components"]]
    assert not unused, f"the modal has no {list(unused)}"
    return {"custom_id": modal["custom_id"], "components": components}


def _option(name, value):
    if isinstance(value, User):
        return {"name": name, "type": 6, "value": str(value)}
    return {"name": name, "type": {str: 3, int: 4, bool: 5, float: 10}[type(value)], "value": value}


def _resolved(values, in_server):
    users = {str(value): payloads.user(value) for value in values if isinstance(value, User)}
    members = {"members": dict.fromkeys(users, payloads.member())} if in_server else {}
    return {"resolved": {"users": users, **members}} if users else {}


def _filled(component, values):
    kind = component["type"]
    if kind == LABEL:
        return {"type": kind, "component": _filled(component["component"], values)}
    if "components" in component:
        return {"type": kind, "components": [_filled(c, values) for c in component["components"]]}
    if "custom_id" not in component:
        return {"type": kind}
    ticked = [option["value"] for option in component.get("options", ()) if option.get("default")]
    key, shown = {
        TEXT_INPUT: ("value", component.get("value") or ""),
        RADIO_GROUP: ("value", ticked[0] if ticked else None),
        CHECKBOX: ("value", bool(component.get("default"))),
    }.get(kind, ("values", ticked))
    custom_id = component["custom_id"]
    return {"type": kind, "custom_id": custom_id, key: values.pop(custom_id, shown)}
