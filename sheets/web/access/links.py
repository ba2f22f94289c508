"""The links to one library's table. Their secrets are kept outside it, since it may be synced or in git."""

import hashlib
import os
import secrets
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Literal

from filelock import FileLock
from platformdirs import user_state_path

from sheets.core.errors import Refusal
from sheets.core.files import json_bytes, parse_json, write_whole
from sheets.core.words import listed, quoted
from sheets.library.library import Library
from sheets.systems.kinds import KINDS
from sheets.web.addresses import LOOPBACK, origin_for, own_addresses

USUAL_PORT = 8420
MOST_PLAYERS = 100
LONGEST_NAME = 60
NEVER_SHARED = ("battle", "house_rules")


@dataclass(frozen=True)
class Link:
    secret: str
    role: Literal["gm", "player", "screen"]
    name: str
    record_ids: Sequence[str] = ()


def _new_secret() -> str:
    return secrets.token_urlsafe(32)


def player_name(text: str) -> str:
    name = " ".join(text.split())
    if not (0 < len(name) <= LONGEST_NAME and name.isprintable()):
        raise Refusal(f"A player's name is 1 to {LONGEST_NAME} characters of plain text.")
    return name


class Links:
    """Every read follows the file, so a command can invite or revoke while the server runs."""

    def __init__(self, library: Library) -> None:
        self._library, home = library, library.folder.resolve()
        # Under the name "sheets", macOS and Windows would give the usual library's own folder.
        folder = user_state_path("sheets-links", appauthor=False)
        if folder.resolve().is_relative_to(home):
            raise Refusal(f"The links are kept in {folder}, which is inside the library. Give it a folder of its own.")
        self.file = folder / f"{hashlib.sha256(os.fsencode(home)).hexdigest()[:24]}.json"
        self._known: tuple[object, dict[str, Any]] = ((), {})

    @property
    def stamp(self) -> object:
        """Changes whenever the file does."""
        try:
            status = self.file.stat()
        except FileNotFoundError:
            return None
        return status.st_ino, status.st_mtime_ns, status.st_size

    def _read(self) -> dict[str, Any]:
        empty: dict[str, Any] = {"address": origin_for(LOOPBACK, USUAL_PORT), "port": USUAL_PORT, "is_shared": False}
        empty |= {"chosen_address": "", "chose_own_address": False, "players": [], "open": [], "on_screen": ""}
        stored: dict[str, Any] = parse_json(self.file.read_bytes(), str(self.file)) if self.file.exists() else {}
        return empty | stored

    @property
    def _stored(self) -> dict[str, Any]:
        if (stamp := self.stamp) != self._known[0]:
            self._known = stamp, self._read()
        return self._known[1]

    @contextmanager
    def _changing(self) -> Iterator[dict[str, Any]]:
        self.file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(self.file.with_suffix(".lock")):
            stored = {"gm": _new_secret(), "screen": _new_secret()} | self._read()
            yield stored
            write_whole(self.file, json_bytes(stored))
            self.file.chmod(0o600)

    def note_serving(self, port: int, is_shared: bool) -> None:
        """A shared table has the address that was chosen last time, unless the machine has lost it since."""
        with self._changing() as stored:
            address = LOOPBACK
            if is_shared:
                own, chosen = [each.address for each in own_addresses()], stored["chosen_address"]
                is_lost = stored["chose_own_address"] and chosen not in own
                address = chosen if chosen and not is_lost else next(iter(own), LOOPBACK)
            stored |= {"address": origin_for(address, port), "port": port, "is_shared": is_shared}

    def choose_address(self, address: str) -> None:
        with self._changing() as stored:
            stored["address"] = origin_for(address, stored["port"])
            if stored["is_shared"]:
                stored["chosen_address"] = address.strip()
                stored["chose_own_address"] = any(each.address == address.strip() for each in own_addresses())

    @property
    def address(self) -> str:
        """The address that the links carry, as it would be typed."""
        return str(self._stored["address"]).removeprefix("http://").removesuffix(f":{self._stored['port']}")

    def url_of(self, link: Link) -> str:
        return f"{self._stored['address']}/t/{link.secret}/"

    def local_url_of(self, link: Link) -> str:
        """For a browser on this machine, where it works whichever address was chosen."""
        return f"{origin_for(LOOPBACK, self._stored['port'])}/t/{link.secret}/"

    @property
    def is_shared(self) -> bool:
        return bool(self._stored["is_shared"])

    @property
    def gm(self) -> Link:
        return Link(self._stored["gm"], "gm", "GM")

    @property
    def screen(self) -> Link:
        return Link(self._stored["screen"], "screen", "TV")

    @property
    def players(self) -> list[Link]:
        return [Link(each["secret"], "player", each["name"], each["records"]) for each in self._stored["players"]]

    @property
    def open_ids(self) -> Sequence[str]:
        """The records that every player may read and pick."""
        return tuple(self._stored["open"])

    @property
    def on_screen(self) -> str:
        """The id of the battle that the TV shows."""
        return str(self._stored["on_screen"])

    def find(self, secret: str) -> Link | None:
        links = [self.gm, self.screen, *self.players] if "gm" in self._stored else []
        given = secret.encode(errors="replace")
        return next((each for each in links if secrets.compare_digest(each.secret.encode(), given)), None)

    def invite(self, name: str, record_ids: Sequence[str] = ()) -> Link:
        """A player who is invited already keeps the same link and records, and gains these."""
        name = player_name(name)
        self._check_shareable(record_ids)
        with self._changing() as stored:
            if not (player := _named(stored, name)):
                if len(stored["players"]) >= MOST_PLAYERS:
                    raise Refusal(f"A table seats {MOST_PLAYERS} players. Revoke a link first.")
                stored["players"].append(player := {"name": name, "secret": _new_secret(), "records": []})
            player["records"] = list(dict.fromkeys([*player["records"], *record_ids]))
        return Link(player["secret"], "player", player["name"], player["records"])

    def give(self, secret: str, record_ids: Iterable[str]) -> None:
        """Does nothing if the link has just been revoked."""
        with self._changing() as stored:
            for player in (each for each in stored["players"] if each["secret"] == secret):
                player["records"] = list(dict.fromkeys([*player["records"], *record_ids]))

    def remove_record(self, name: str, record_id: str) -> None:
        with self._changing() as stored:
            player = _invited(stored, name)
            player["records"] = [each for each in player["records"] if each != record_id]

    def revoke(self, name: str) -> None:
        with self._changing() as stored:
            stored["players"].remove(_invited(stored, name))

    def renew(self, role: Literal["gm", "screen"]) -> None:
        with self._changing() as stored:
            stored[role] = _new_secret()

    def set_open(self, record_ids: Sequence[str], is_open: bool) -> None:
        self._check_shareable(record_ids if is_open else ())
        with self._changing() as stored:
            others = [each for each in stored["open"] if each not in record_ids]
            stored["open"] = [*others, *record_ids] if is_open else others

    def put_on_screen(self, battle_id: str) -> None:
        with self._changing() as stored:
            stored["on_screen"] = battle_id

    def _check_shareable(self, record_ids: Sequence[str]) -> None:
        for record in map(self._library.require, record_ids):
            if record["kind"] in NEVER_SHARED:
                plural = KINDS[record["kind"]].plural_noun
                raise Refusal(f"{record['name']} cannot be given: {plural} stay with the GM.")


def _named(stored: dict[str, Any], name: str) -> dict[str, Any] | None:
    return next((each for each in stored["players"] if each["name"].casefold() == name.strip().casefold()), None)


def _invited(stored: dict[str, Any], name: str) -> dict[str, Any]:
    if player := _named(stored, name):
        return player
    names = listed(each["name"] for each in stored["players"])
    raise Refusal(f"Nobody called {quoted(name)} is invited." + (f" The players are {names}." if names else ""))
