"""The ways to an NPC besides typing it in."""

from contextlib import suppress

from sheets.core.clean_values import clean
from sheets.core.errors import Refusal
from sheets.core.fields import Field
from sheets.core.paths import Record
from sheets.core.schemas import schema_of
from sheets.core.words import in_sentence
from sheets.engine.campaign import Campaign
from sheets.engine.inputs import whole
from sheets.engine.kinds import Maker
from sheets.engine.questions import Flow, Option, Pick, Write
from sheets.systems.d20.compendium.entries import entry_of, offered
from sheets.systems.d20.npc.from_character import npc_from
from sheets.systems.d20.npc.mooks import mook

_LEVEL = Field(whole("Level", 1, 20), required=True)
_NO_GUN = "none"


def _record_options(campaign: Campaign, kind: str) -> list[Option]:
    options = []
    for record_id in campaign.list_ids([kind]):
        with suppress(Refusal):  # A damaged record is not offered.
            if record := campaign.find(record_id):
                options.append(Option(record_id, record["name"]))
    return options


def _name_question(usual: str) -> Write:
    return Write("Its name", lambda text: clean(schema_of("npc").children["name"], text), usual[:120], key="name")


def _mook(campaign: Campaign) -> Flow[Record | None]:
    classes = [Option(each["id"], each["name"], each["summary"]) for each in offered("class", campaign)]
    if not (picked := (yield Pick("Its class", classes, "warrior", key="class", usual="warrior"))):
        return None
    if not (level := (yield Write("Its level", lambda text: clean(_LEVEL, text), "1", key="level"))):
        return None
    guns = [*_record_options(campaign, "firearm"), Option(_NO_GUN, "No gun", always=True)]
    if not (gun := (yield Pick("Its gun", guns, key="gun", usual=_NO_GUN))):
        return None
    entry = entry_of("class", picked.option.value, campaign)
    if not (name := (yield _name_question(f"Level {level} {in_sentence(entry['name'])}"))):
        return None
    character = mook(entry, level, None if gun.option is guns[-1] else campaign.find(gun.option.value), campaign)
    return npc_from(character, campaign, name)


def _from_character(campaign: Campaign) -> Flow[Record | None]:
    if not (picked := (yield Pick("Which character?", _record_options(campaign, "character"), key="from"))):
        return None
    character = campaign.find(picked.option.value)
    assert character
    name = yield _name_question(f"{character['name'][:114]} (NPC)")
    return npc_from(character, campaign, name) if name else None


MAKERS = (
    Maker("mook", "Mook", "An NPC from a class, a level and a gun.", _mook, "class, level, gun, name"),
    Maker(
        "npc",
        "NPC from a character",
        "A copy with the same figures. The character stays.",
        _from_character,
        "from, name",
    ),
)
