"""One evening at the table: a copy of the samples, a server, a GM and two players."""

import shutil
import traceback
from collections import Counter
from contextlib import contextmanager

from sheets.core.errors import Refusal
from sheets.library.library import Library
from sheets.library.records import clean_record
from sheets.library.samples import add_samples
from sheets.library.templates import from_template
from sheets.systems.kinds import KINDS
from sheets.web.access.links import Links
from sheets.web.host import Host
from tests.random_play.person import Person
from tests.random_play.snapshot import Observer
from tests.random_play.step import Step

PLAYERS = {"Ann": ("vex", "sera", "gun-truck", "yarrow"), "Ben": ("brannoch", "orlo", "wasp")}
OPEN_KINDS = ("firearm", "attachment")
SECRET = "Xyzzy"
"""Every secret note has this word, and nothing else does."""
TELLTALE_FOE, TELLTALE_HIT_POINTS = "hull-crawler", 7919
"""A figure that no player has any other cause to be sent."""
_DEFENSES = {
    "dr_overcome_by": ["magic"],
    "resistances": {"cold": 5},
    "vulnerable_to": ["fire"],
    "fast_healing": 1,
    "regeneration": 2,
    "regeneration_beaten_by": ["fire", "slashing"],
}


def prepare_samples(folder):
    library = Library(folder)
    add_samples(library)
    with library.transaction():
        for record in list(library.records()):
            library.save(record | {"secret_notes": f"{SECRET} is the password."}, keep_version=False)
        foe = library.require(TELLTALE_FOE) | {"hit_points": TELLTALE_HIT_POINTS} | _DEFENSES
        library.save(foe, keep_version=False)
        # The wizard joins the party, so that her player casts, rests and prepares.
        familiar = library.add(from_template("owl"))["id"]
        wizard = clean_record(library.require("yarrow") | {"individual": True, "companions": [familiar]})
        library.save(wizard, keep_version=False)
        # The samples fill in their optional fields, and few of their vehicles are one of a kind.
        vehicles = [name for name, each in KINDS.items() if each.is_vehicle]
        for kind in (*vehicles, "neg_character", "heresies_character"):
            library.add(clean_record(from_template(kind) | {"name": f"Bare {kind}", "individual": True}))


class Game:
    def __init__(self, samples, folder, chance, on_step):
        self.folder, self.chance, self._on_step = folder, chance, on_step
        self.steps_by_kind = Counter()
        shutil.copytree(samples, folder / "library")
        self.start_server()
        self.links.note_serving(8420, is_shared=False)
        self.links.set_open(self.library.list_ids(OPEN_KINDS), True)
        self.gm, self.tv = Person(self, self.links.gm), Person(self, self.links.screen)
        self.players = [Person(self, self.links.invite(name, ids)) for name, ids in PLAYERS.items()]
        self.observer = Observer(self.library.folder)
        self.now = self.observer.look()
        self.steps = []
        self.letters = {}
        """The sheets that are out in the mail, by record id."""

    def start_server(self):
        self.library = Library(self.folder / "library")
        self.links = Links(self.library)
        self.host = Host(self.library, self.links)

    def owner_of(self, record_id):
        return next((each for each in self.players if record_id in each.record_ids), None)

    def someone_for(self, record_id):
        """Mostly its player, if it has one."""
        owner = self.owner_of(record_id)
        return owner if owner and self.chance.random() < 0.8 else self.gm

    def name_of(self, record_id):
        return self.now.records[record_id]["name"] if record_id in self.now.records else record_id

    def attempt(self, activity, subject):
        """An activity reads a form or a play screen before its step begins, and that too may crash."""
        try:
            activity(self, subject)
        except Exception:
            with self.step("look", self.gm, f"looks at what can be done with {self.name_of(subject)}"):
                raise

    def clear_away(self):
        shutil.rmtree(self.folder)

    @contextmanager
    def step(self, activity, person, words, **facts):
        step = Step(activity, person.name, words, moments=[self.now], **facts)
        self.steps.append(step)
        try:
            try:
                yield step
            except Refusal as refusal:
                self.note_refusal(str(refusal))
            if len(step.moments) == 1:  # Each tap is followed by a look of its own.
                self.look()
        except Exception:
            step.crash = traceback.format_exc()
        self._on_step(self, step)

    def look(self):
        self.now = self.observer.look()
        self.steps[-1].moments.append(self.now)

    def note_refusal(self, message):
        earlier, step = self.now, self.steps[-1]
        self.look()
        step.refusals.append((message, earlier, self.now))
        step.is_refused = True
