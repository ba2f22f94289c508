"""An entry's figures in a few words, for pickers, lists and its own card."""

from collections.abc import Iterator

from sheets.core.schemas import schema_of
from sheets.core.value import given, show
from sheets.core.words import in_sentence
from sheets.engine.campaign import Campaign
from sheets.systems.d20.compendium.entries import entry_of
from sheets.systems.d20.records import Class, Feat, Item, Species
from sheets.systems.d20.scores import SCORES
from sheets.systems.d20.sizes import size_title

_SHORT_SAVES = {"fortitude": "Fort", "reflex": "Ref", "will": "Will"}


def amount_text(amount: float) -> str:
    return show(given(amount, "").amount)


def label_of(kind: str, field: str, value: object) -> str:
    node = schema_of(kind).children[field]
    return (node.item if node.type == "array" else node).choices[value]


def species_figures(species: Species) -> str:
    adjustments = [f"{amount:+} {key.capitalize()}" for key, amount in species["adjustments"].items() if amount]
    return ", ".join([*adjustments, size_title(species["size"]), f"{species['base_speed']} ft"])


def class_figures(entry: Class) -> str:
    saves = "/".join(_SHORT_SAVES[each] for each in entry["good_saves"])
    parts = [f"d{entry['hit_die']}", f"{label_of('class', 'attack', entry['attack']).lower()} attack", saves]
    return ", ".join(
        filter(None, [*parts, f"{entry['skill_points']} skill points", "spells" if "casts_with" in entry else ""])
    )


def item_figures(item: Item) -> str:
    return f"{figures_in_use(item)}, costs {_price_text(item)}"


def figures_in_use(item: Item) -> str:
    parts = []
    if item["category"] == "weapon":
        faces = "" if item["threat"] == 20 else f"{item['threat']}-20/"
        parts = [f"{item['damage']} {faces}×{item['multiplier']}"]
        parts += [f"plus {item['extra_damage']}"] if item.get("extra_damage") else []
        parts += [f"{item['range_increment']} ft"] if "range_increment" in item else []
    elif item["category"] != "gear":
        parts = [f"AC {item['bonus']:+}", *([f"max Dex {item['max_dex']}"] if "max_dex" in item else [])]
        parts += [f"penalty {-abs(item['check_penalty'])}"] if item["check_penalty"] else []
    return ", ".join([*parts, f"{amount_text(item['weight'])} lb"])


def _price_text(item: Item) -> str:
    if "holds" in item:
        return f"{amount_text(item['price'])} × spell level × caster level"
    prices = sorted({each["price"] for each in item["grades"]}) or [item["price"]]
    return " to ".join(dict.fromkeys(map(amount_text, (prices[0], prices[-1]))))


def prerequisites(feat: Feat, campaign: Campaign) -> Iterator[tuple[str, str]]:
    """Gives the key and the wording of each prerequisite."""
    needs = dict(feat["needs"])
    fields = schema_of("feat").children["needs"].children
    yield from ((key, f"{key.capitalize()} {needs[key]}") for key in SCORES if key in needs)
    if "base_attack" in needs:
        yield "base_attack", f"base attack {needs['base_attack']:+}"
    yield from (
        (key, f"{in_sentence(fields[key].title)} {needs[key]}") for key in ("level", "caster_level") if key in needs
    )
    if "in_class" in needs:
        yield "in_class", f"{name_of('class', feat['needs']['in_class'], campaign)} {needs['class_level']}"
    if "skill" in needs:
        yield "skill", f"{fields['skill'].choices[needs['skill']]} {needs['ranks']}"
    if "trait" in needs:
        yield "trait", f'"{in_sentence(fields["trait"].choices[needs["trait"]])}"'
    if needs["proficiency"]:
        yield "proficiency", "proficiency with the weapon"
    yield from ((f"feat:{ref}", name_of("feat", ref, campaign)) for ref in feat["needs"]["feats"])


def name_of(kind: str, ref: str, campaign: Campaign) -> str:
    entry = entry_of(kind, ref, campaign)
    return str(entry["name"]) if entry else ref
