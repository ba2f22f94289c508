"""Steps for a guide to rules that give no formula. They ask for a record's fields, and only suggest values."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from sheets.core.clean_values import clean
from sheets.core.errors import Refusal
from sheets.core.fields import Field
from sheets.core.paths import Path, Record
from sheets.core.schemas import schema_of
from sheets.core.words import in_sentence
from sheets.engine.guides import Workbench
from sheets.engine.questions import Fill, Flow, MainOption, Option, Pick, Write

_OWN = Option("own", "Type in my own", always=True)
_DONE = "done"
_YES_OR_NO = (Option(False, "No"), Option(True, "Yes"))


def _fields_of(bench: Workbench) -> Mapping[str, Field]:
    return schema_of(bench.record["kind"]).children


def asking(title: str, wanted: Field, usual: Any, key: str, follows: bool = True) -> Flow[Any]:
    """Asks for one value of a field. Gives None if the user gives up."""
    if wanted.type == "boolean" or wanted.choices:
        options = [Option(*each) for each in wanted.choices.items()] or _YES_OR_NO
        picked = yield Pick(title, options, usual, key=key, usual=usual, follows=follows)
        return picked.option.value if picked else None
    text = "" if usual is None else str(usual)
    return (yield Write(title, partial(clean, wanted), text, wanted.description, key=key, follows=follows))


@dataclass(frozen=True)
class Figures:
    """A small form. A script answers it by the names of its fields."""

    title: str
    names: Sequence[str]
    advice: str
    suggested: Mapping[str, object] = field(default_factory=dict)
    """For those of its fields that are still empty."""

    def __call__(self, bench: Workbench) -> Flow[None]:
        def take(path: Path, text: str) -> None:
            wanted = schema_of(bench.record["kind"]).at(path)
            try:
                value = clean(wanted, text)
            except Refusal as refusal:
                raise Refusal(f"{wanted.title}: {refusal}") from None
            bench.set(path, value)

        empty = {name: value for name, value in self.suggested.items() if bench.record.get(name) in (None, [])}
        bench.replace(bench.record | empty)
        paths: list[Path] = []
        for name in self.names:
            paths += [(name, part) for part in _fields_of(bench)[name].children] or [(name,)]
        setters = {str(path[-1]): partial(take, path) for path in paths}
        yield Fill(self.title, self.names, lambda: self.advice, setters)


@dataclass(frozen=True)
class AddEntries:
    """Adds to a list for as long as the user likes, from samples or by typing."""

    name: str
    key: str
    typed: Sequence[str] = ()
    """The fields that an entry of the user's own is asked for, after its name."""
    always_asked: Mapping[str, object] = field(default_factory=dict)
    """The fields that every entry is asked for, with their suggestions. A script puts `key` before their names."""
    samples: Sequence[Record] = ()
    """If the schema has no examples."""
    needs_one: bool = False

    def __call__(self, bench: Workbench) -> Flow[None]:
        while (yield from self.adding(bench)):
            pass

    def adding(self, bench: Workbench) -> Flow[Record | None]:
        """Gives the entry that was added, if any."""
        item, held = _fields_of(bench)[self.name].item, [each["name"] for each in bench.record[self.name]]
        samples = {each["name"]: each for each in self.samples or item.schema["examples"] if each["name"] not in held}
        options = [*(Option(name, name, _figures(item, each)) for name, each in samples.items()), _OWN]
        if held or not self.needs_one:
            options.insert(0, MainOption(_DONE, "No more" if held else "None"))
        title = f"Another {in_sentence(item.title)}?" if held else _fields_of(bench)[self.name].title
        picked = yield Pick(title, options, key=self.key, usual=options[0].value)
        if not picked or picked.option.value == _DONE:
            return None
        if picked.option is not _OWN:
            entry, asked = dict(samples[picked.option.value]), dict(self.always_asked)
        elif name := (yield from asking(f"{item.title}: its name", item.children["name"], picked.new_name, "name")):
            entry = {"name": name}
            asked = {each: item.children[each].schema.get("default") for each in self.typed} | dict(self.always_asked)
        else:
            return None
        for part, usual in asked.items():
            wanted, key = item.children[part], f"{self.key}_{part}" if part in self.always_asked else part
            value = yield from asking(f"{entry['name']}: {in_sentence(wanted.title)}", wanted, usual, key)
            entry |= {} if value in (None, "") else {part: value}
        bench.set((self.name, len(bench.record[self.name])), entry)
        bench.say(f"Added {entry['name']}.")
        return entry


def _figures(item: Field, sample: Record) -> str:
    def told(part: Field, value: Any) -> str:
        if isinstance(value, list):
            return ", ".join(value)
        if value is True:
            return in_sentence(part.title)
        return str(value) if part.name == "notes" else f"{in_sentence(part.title)} {part.choices.get(value, value)}"

    return ", ".join(told(item.children[name], value) for name, value in sample.items() if name != "name")


@dataclass(frozen=True)
class Outfit:
    """One of a few samples that each set several fields, such as a suit of armor, or else a form for them."""

    key: str
    name_field: str
    samples: Sequence[tuple[str, str, Record]]
    """Each has a name, its figures in words, and the fields that it sets."""
    own: Figures

    def __call__(self, bench: Workbench) -> Flow[None]:
        options = [*(Option(name, name, figures) for name, figures, _ in self.samples), _OWN]
        usual = None if bench.record[self.name_field] else options[0].value
        if not (picked := (yield Pick(self.own.title, options, key=self.key, usual=usual))):
            return
        if picked.option is _OWN:
            bench.set((self.name_field,), picked.new_name or bench.record[self.name_field])
            yield from self.own(bench)
        else:
            name, _, fields = self.samples[options.index(picked.option)]
            bench.replace(bench.record | {self.name_field: name} | fields)


def money_and_gear(bench: Workbench, money_field: str) -> Flow[None]:
    yield from _starting_money(bench, money_field)
    yield from AddEntries("gear", "item")(bench)


def _starting_money(bench: Workbench, name: str) -> Flow[None]:
    """`name` is the field that holds it. It suggests what the house rules give, to one who has none."""
    wanted = _fields_of(bench)[name]
    usual = bench.record[name] or bench.campaign.starting_money or 0
    about = "The rules give no amount, so the GM does."
    title = f"Starting {in_sentence(wanted.title)}"
    if (amount := (yield Write(title, partial(clean, wanted), str(usual), about, key="money"))) is not None:
        bench.set((name,), amount)
