"""Attachments: what each does, and whether it fits a gun."""

from sheets.core.blocks import Text, Tiles
from sheets.core.paths import Path, Record, value_at
from sheets.core.schemas import schema_of
from sheets.core.sheet import Sheet
from sheets.core.stat import BLANK
from sheets.core.value import fact, looked_up
from sheets.core.words import in_sentence
from sheets.engine.builder import Builder
from sheets.engine.campaign import Campaign
from sheets.systems.d20.firearms import rulings
from sheets.systems.d20.firearms.range_and_modes import SNEAK_ATTACK_FEET
from sheets.systems.d20.records import Attachment, Firearm

UNDERSLUNG_TYPES = ("launcher", "shotgun")

_FITS = {
    "tripod": "Machine guns only.",
    "underslung": "Assault rifles only.",
    "extended_clip": "A gun whose own clip is smaller, but at least half as large.",
}


def type_title(attachment: Attachment) -> str:
    return schema_of("attachment").children["type"].choices[attachment["type"]]


def derive(attachment: Attachment, out: Builder) -> None:
    main = _own_stats(attachment, out)
    out.number("attack_bonus", "Attack bonus for its gun", looked_up(0, "none of its own"), style="signed")
    out.typed("weight", "Weight", attachment["weight"], "lb")
    out.typed("price", "Price", attachment["price"])
    out.sheet.caption = type_title(attachment)
    out.sheet.size = "card"
    out.headline(*main, "weight")
    out.add(Tiles("", out.pick(*main, "weight", *(["price"] if attachment["price"] else []))))
    fits = _FITS.get(attachment["type"], "Any firearm.")
    lines = [("Effect:", effect(attachment, out.sheet, out)), ("Fits:", fits)]
    out.add(Text("", [(label, BLANK * 10) for label, _ in lines] if out.sheet.is_blank else lines))


def _own_stats(attachment: Attachment, out: Builder) -> list[str]:
    match attachment["type"]:
        case "scope":
            power = out.typed("magnification", "Magnification", attachment["magnification"])
            out.number("sneak_attack_range", "Sneak attack", (SNEAK_ATTACK_FEET * power).per(rulings.SCOPE), "ft")
            return ["magnification", "sneak_attack_range"]
        case "extended_clip":
            out.typed("capacity", "Capacity", attachment["capacity"], "round|rounds")
            return ["capacity"]
        case "silencer":
            out.typed("listen_dc", "Listen DC", attachment["listen_dc"])
            return ["listen_dc"]
        case "underslung":
            return _underslung_stats(attachment, out)
    return []


def _underslung_stats(attachment: Attachment, out: Builder) -> list[str]:
    out.number("clip", "Clip", looked_up(1, "an underslung weapon").per(rulings.ATTACHMENTS), "round|rounds", least=1)
    if "firearm" not in attachment:
        out.error("firearm", "Pick the launcher or shotgun that is slung under.")
    elif gun := out.linked(attachment["firearm"], "firearm", "firearm"):
        if gun["type"] in UNDERSLUNG_TYPES:
            out.stat("damage", "Damage", fact(gun["damage"], f"as the {gun['name']}"))
            return ["damage", "clip"]
        out.error("firearm", f"{gun['name']} cannot be slung under. Pick a launcher or a shotgun.")
    return ["clip"]


def effect(attachment: Attachment, sheet: Sheet, out: Builder) -> str:
    match attachment["type"]:
        case "scope":
            easing = "-1 an increment" if out.house_rule("scope") == "halve" else "One increment fewer"
            reach = sheet.stats["sneak_attack_range"].text
            return f"{easing}, and a wider threat. Sneak attack to {reach}. Works as a spyglass."
        case "tripod":
            return "No Strength check for chain fire. Set up as a standard action."
        case "extended_clip":
            return f"Holds {sheet.stats['capacity'].text}."
        case "laser_sight":
            return "Roll the attack first, then choose whether to fire."
        case "silencer":
            return f"A shot is heard only on Listen DC {sheet.stats['listen_dc'].figure}."
    return f"A second weapon, holding {sheet.stats['clip'].text}."


def why_it_does_not_fit(attachment: Attachment, sheet: Sheet, gun: Firearm, fitted: dict[str, Attachment]) -> str:
    """The reason is empty if the attachment fits."""
    sort = attachment["type"]
    if sort in fitted:
        return f"the gun has its one {in_sentence(type_title(attachment))} already, {fitted[sort]['name']}"
    if sort == "tripod" and gun["type"] != "machine_gun":
        return "only a machine gun takes a tripod"
    if sort == "underslung" and gun["type"] != "assault_rifle":
        return "only an assault rifle takes an underslung weapon"
    if sort == "underslung" and "damage" not in sheet.stats:
        return "it must hold a launcher or a shotgun"
    if sort == "extended_clip" and not gun["clip"] < int(sheet.number("capacity")) <= 2 * gun["clip"]:
        wanted = f"{gun['clip'] + 1} to {2 * gun['clip']}"
        return f"it holds {sheet.stats['capacity'].figure}, and this gun takes a clip of {wanted}"
    return ""


def made_for(new: Record, holder: Record, path: Path, campaign: Campaign) -> Record:
    """A new extended clip is the largest that its gun takes. `path` is its place among the gun's attachments."""
    gun = holder if holder["kind"] == "firearm" else campaign.find(value_at(holder, (*path[:2], "firearm")))
    if not gun or gun["kind"] != "firearm":
        return new
    capacity = 2 * gun["clip"]
    name = f"{new['name']}, {capacity} rounds" if new["type"] == "extended_clip" else new["name"]
    return new | {"capacity": capacity, "name": name}
