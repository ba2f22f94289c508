"""Refreshes the figures in templates/compendium/spells.json from a Markdown copy of the 3.5 SRD.

Each spell's summary and ability are our own, and are left alone. Where the SRD's lists by class and domain disagree
with a spell's own entry, the entry wins and the difference is printed.
"""

import argparse
import json
import re
from collections.abc import Iterator
from pathlib import Path

SPELLS = Path(__file__).resolve().parent.parent / "templates" / "compendium" / "spells.json"
CLASSES = {
    "Brd": ["bard"],
    "Clr": ["cleric"],
    "Drd": ["druid"],
    "Pal": ["paladin"],
    "Rgr": ["ranger"],
    "Sor/Wiz": ["sorcerer", "wizard"],
    "Wiz": ["wizard"],
}
DESCRIPTORS = ("chaotic", "evil", "good", "healing", "lawful")
GRADES = ("lesser", "greater", "mass")
INHERITED = ("Casting Time", "Range", "Duration", "Saving Throw", "Spell Resistance")
SHORTER = (
    (r"^see text.*|^anywhere.*", "Special"),
    (r"[;,]? see text( for _.*_)?| \(see text\)| or see text", ""),
    (r" \((25|100|400) ft[^)]*\)", ""),
    (r" \((harmless|object|harmless, object|if interacted with|apparent time|destination is reached)\)", ""),
    (r"caster level", "level"),
    (r" ?/ ?", "/"),
    (r"\bone\b", "1"),
    (r" per two levels", "/2 levels"),
    (r" per three levels", "/3 levels"),
    (r"\bmin(\.|utes?)", "min"),
    (r"ft\.", "ft"),
    (r"instantaneous", "instant"),
    (r"\+ ?", "+ "),
    (r"(d\d+)\+ ", r"\1+"),
    (r"until (discharged|expended|all beams are exhausted)(, whichever comes first)?", "until used"),
    (r"^no more than|^up to", "max"),
    (r",? \(?(up to|maximum) ([^()]*[^() ])\)?", r", max \2"),
    (r"^at least (.*)", r"\1 or longer"),
    (r"until you return to your body", "until return"),
    (r", or 1d4\+1 rounds after.*", " after leaving"),
    (r"^permanent or until used; until released or", "until used, then"),
    (r"/10 min per HD of subject", ", then 10 min/HD"),
    (r"/lb\. created", "/lb"),
    (r"seven", "7"),
    (r"sixty", "60"),
    (r"^(.*)(?: or|;) \1\b", r"\1"),
    (r"^no\b", "none"),
    (r" or none$", ""),
    (r"^none$|^1 standard action$", ""),
)
"""Applied in order, they turn a line of the SRD into a figure that fits a printed sheet."""

Lines = dict[str, str]


def id_of(name: str) -> str:
    """The lists write "Mass Heal" as well as "Heal, Mass"."""
    words = re.findall(r"[a-z]+", re.sub(r"<sup>.*?</sup>| ?’", "", name).lower())
    return "_".join([*words[1:], words[0]] if words[0] in GRADES else words)


def read_entries(folder: Path) -> dict[str, Lines]:
    entries = {}
    for path in sorted(folder.glob("spells-*.md")):
        for section in path.read_text(encoding="utf-8").split("\n## ")[1:]:
            name, school, *_ = filter(None, section.splitlines())
            lines = dict(re.findall(r"^\*\*([A-Za-z ]+):\*\* *(.*?) *$", section, re.MULTILINE))
            if "Level" in lines:
                entries[id_of(name)] = lines | {"Name": name, "School": school, "Text": section}
    return entries


def model_of(key: str, entries: dict[str, Lines]) -> str | None:
    """The spell that this one works like, or else the one whose lesser, greater or mass form it is."""
    if found := re.search(r"(?:functions|works) (?:like|similarly to) (?:an? )?([^,.]+)", entries[key]["Text"]):
        words = found[1].replace("_", "").split()
        names = (id_of(" ".join(words[:count])) for count in range(len(words), 0, -1))
        if model := next((name for name in names if name in entries and name != key), None):
            return model
    plain, _, grade = key.rpartition("_")
    return plain if grade in GRADES and plain in entries else None


def whole_lines(key: str, entries: dict[str, Lines]) -> Lines:
    own = entries[key]
    # A spell on oneself omits its save and resistance because it has none.
    wanted = INHERITED[:3] if own.get("Range") == "Personal" else INHERITED
    omitted = [line for line in wanted if line not in own]
    if omitted and (model := model_of(key, entries)):
        return {line: text for line, text in whole_lines(model, entries).items() if line in omitted} | own
    return own


def figure(text: str) -> str:
    for pattern, shorter in SHORTER:
        text = re.sub(pattern, shorter, text, flags=re.IGNORECASE)
    return text[:1].upper() + text[1:]


def adept_levels(folder: Path) -> dict[str, int]:
    rows = re.findall(r"^(\d)\w* Level: _(.*)_", (folder / "npc-classes.md").read_text(encoding="utf-8"), re.MULTILINE)
    return {id_of(name): int(level) for level, names in rows for name in names.split(",")}


def figures_of(key: str, lines: Lines, adept: dict[str, int]) -> dict[str, object]:
    places = {place: int(level) for place, level in re.findall(r"([\w/]+) (\d)", lines["Level"])}
    levels = {name: level for place, level in places.items() for name in CLASSES.get(place, ())}
    return {
        "school": lines["School"].split()[0].lower(),
        "descriptors": [each for each in DESCRIPTORS if each in re.findall(r"\w+", lines["School"].lower())],
        "levels": levels | ({"adept": adept[key]} if key in adept else {}),
        "domains": {place.lower(): level for place, level in places.items() if place not in CLASSES},
        "casting_time": figure(lines["Casting Time"]),
        "range": figure(lines["Range"]),
        "duration": figure(lines["Duration"]),
        "save": figure(lines.get("Saving Throw", "")),
        "meets_resistance": "Yes" in lines.get("Spell Resistance", ""),
    }


def read_lists(folder: Path) -> Iterator[tuple[str, str, int]]:
    """Each spell that the lists name, with the class or domain and the level."""
    text = "\n".join(path.read_text(encoding="utf-8") for path in sorted(folder.glob("spell-list-*.md")))
    for section in text.split("\n### ")[1:]:
        if heading := re.match(r"(\d)\w*-Level (\S+)", section):
            names = re.findall(r"^\*\*(.+?):? ?\*\*", section, re.MULTILINE)
            listed = [(name, heading[1]) for name in names]
            places = heading[2].lower().split("/")
        else:
            listed = [(name, level) for level, name in re.findall(r"<td>(\d)</td><td><strong>(.+?)</strong>", section)]
            places = [section.split()[0].lower()]
        yield from ((key, place, int(level)) for name, level in listed for key in ids_in(name) for place in places)


def ids_in(name: str) -> list[str]:
    """One row of a list may stand for a spell of each alignment."""
    found = re.search(r"(?:(?:Chaos|Evil|Good|Law)/)+\w+", name)
    return [id_of(name.replace(found[0], each)) for each in found[0].split("/")] if found else [id_of(name)]


def disagreements(spells: list[dict], folder: Path) -> Iterator[str]:
    listed = {(key, place): level for key, place, level in read_lists(folder)}
    own = {
        (spell["id"], place): level
        for spell in spells
        for place, level in (spell.get("levels", {}) | spell.get("domains", {})).items()
        if place != "adept"
    }
    for pair in sorted(listed.keys() | own.keys()):
        if listed.get(pair) != own.get(pair):
            yield f"{', '.join(pair)}: {own.get(pair, 'none')} in its entry, {listed.get(pair, 'none')} in the lists"


def refreshed(folder: Path, earlier: dict[str, dict]) -> Iterator[dict]:
    entries, adept = read_entries(folder), adept_levels(folder)
    for key in sorted(entries):
        ours = earlier.get(key, {})
        name = re.sub(r"\b(Against|From|Into)\b", lambda word: word[0].lower(), entries[key]["Name"].replace("’", "'"))
        spell = {"kind": "spell", "id": key, "name": name, "summary": ours.get("summary")}
        spell |= figures_of(key, whole_lines(key, entries), adept) | {"ability": ours.get("ability"), "tags": ["magic"]}
        yield {field: value for field, value in spell.items() if value}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds spells-*.md, spell-list-*.md and npc-classes.md")
    folder = parser.parse_args().folder
    if not (any(folder.glob("spells-*.md")) and (folder / "npc-classes.md").is_file()):
        parser.error(f"{folder} needs spells-*.md and npc-classes.md.")
    earlier = {spell["id"]: spell for spell in json.loads(SPELLS.read_text(encoding="utf-8"))}
    spells = list(refreshed(folder, earlier))
    if lost := earlier.keys() - {spell["id"] for spell in spells}:
        parser.error(f"{folder} lacks {len(lost)} of our spells, such as {min(lost)}. Nothing was changed.")
    SPELLS.write_text("[\n" + ",\n".join(f"  {json.dumps(spell)}" for spell in spells) + "\n]\n", encoding="utf-8")
    print(*disagreements(spells, folder), f"Wrote {len(spells)} spells.", sep="\n")


if __name__ == "__main__":
    main()
