"""The steps of building a character. Giving up on a question skips the rest of its step."""

from dataclasses import replace

from sheets.core.clean_values import clean
from sheets.core.dice import Dice
from sheets.core.schemas import schema_of
from sheets.core.words import counted, listed, squash
from sheets.engine.guides import Workbench, reworked
from sheets.engine.questions import Fill, Flow, Option, Pick, Question, Write
from sheets.systems.d20.character.advice import LOWEST_BOUGHT
from sheets.systems.d20.character.build import build_of
from sheets.systems.d20.character.building.favored_enemies import favored_enemies
from sheets.systems.d20.character.building.rank_purchases import (
    Purchase,
    best_purchase,
    every_purse,
    newest_purse,
    with_purchase,
)
from sheets.systems.d20.character.level_gains import (
    gains_at,
    has_every_level_noted,
    latest_level,
    levels_in_order,
    with_gains,
)
from sheets.systems.d20.character.skills import ranks_of
from sheets.systems.d20.compendium.entry_words import amount_text
from sheets.systems.d20.scores import SCORES

_ARRAY = (15, 14, 13, 12, 10, 8)
_SCORE = Dice.parse("4d6dl1")
_USUAL_BUDGET = 25
_DEAR_SCORES = "15 costs 8, and 18 costs 16."
_GRID = ("type the ranks",)
"""It is no text, so that no skill can be taken for it."""
_AS_BEFORE = Option(
    "same", "Raise the skills I have", "each class skill that is begun, as far as the points go", always=True
)
_THE_REST = Option("rest", "Place the rest in order", "from Strength down")


def left_to_spend(bench: Workbench, key: str) -> int:
    stat = bench.sheet.stats.get(key)
    return int(bench.sheet.number(key)) if stat and stat.applies else 0


def ability_options(keys: list[str]) -> list[Option]:
    fields = schema_of("character").children["abilities"].children
    return [Option(key, fields[key].title, fields[key].description) for key in keys]


def abilities(bench: Workbench) -> Flow[None]:
    methods = [
        Option("type", "Type them in", "from your own dice"),
        Option("roll", "Roll", "4d6, dropping the lowest, six times"),
        Option("array", "Standard array", ", ".join(map(str, _ARRAY))),
        Option("buy", "Point buy", "from 8 each"),
    ]
    if not (method := (yield Pick("Ability scores", methods, key="method"))):
        return
    if method.option.value == "buy":
        field = schema_of("character").children["point_buy"]
        budget = yield Write(
            "Points to spend",
            lambda text: clean(field, text),
            str(bench.record.get("point_buy", _USUAL_BUDGET)),
            key="budget",
        )
        if budget is not None:
            is_fresh = set(bench.record["abilities"].values()) == {10}
            scores = dict.fromkeys(SCORES, LOWEST_BOUGHT) if is_fresh else bench.record["abilities"]
            bench.replace(bench.record | {"point_buy": budget, "abilities": scores})
            yield Fill(
                "Buy scores",
                ["abilities"],
                lambda: f"{left_to_spend(bench, 'ability_points_left')} of {budget} points left. {_DEAR_SCORES}",
            )
        return
    if method.option.value == "type":
        bench.set(("point_buy",), None)
        yield Fill("Ability scores", ["abilities"], lambda: "Before the species changes them.")
        return
    rolled = [_SCORE.roll(bench.roll)[0] for _ in SCORES] if method.option.value == "roll" else _ARRAY
    yield from _assigning(bench, sorted(rolled, reverse=True))


def _assigning(bench: Workbench, scores: list[int]) -> Flow[None]:
    """Nothing is set until every score has its place."""
    order: list[str] = []
    free = list(SCORES)
    while len(free) > 1:
        title = f"{', '.join(map(str, scores[len(order) :]))}: which gets the {scores[len(order)]}?"
        if not (picked := (yield Pick(title, [*ability_options(free), _THE_REST], key="best", usual=_THE_REST.value))):
            return
        if picked.option is _THE_REST:
            break
        order.append(picked.option.value)
        free.remove(picked.option.value)
    placed = dict(zip([*order, *free], scores, strict=True))
    bench.set(("point_buy",), None)
    bench.set(("abilities",), placed)
    bench.say(f"{listed(f'{key.capitalize()} {placed[key]}' for key in SCORES)}.")


def picking(bench: Workbench, title: str, path: tuple[str | int, ...], key: str, usual: object = None) -> Pick:
    """Offers only the entries that exist. The editor is the place to make a new one."""
    options = [each for each in bench.options(path) if isinstance(each.value, str)]
    return Pick(title, options, usual, preview=lambda value: bench.preview(path, value), key=key, usual=usual)


def species(bench: Workbench) -> Flow[None]:
    if picked := (yield picking(bench, "Species", ("species_ref",), "species", bench.record.get("species_ref"))):
        bench.set(("species_ref",), picked.option.value)


def picking_first_class(bench: Workbench) -> Flow[bool]:
    first = next(iter(bench.record["classes"]), {"level": 1})
    fields = schema_of("character").children["classes"].item.children
    if picked := (yield picking(bench, "Class", ("classes", 0, "ref"), "class", first.get("ref"))):
        kept = {name: value for name, value in first.items() if not fields[name].is_from_pick}
        bench.set(("classes", 0), kept | {"ref": picked.option.value})
    return bool(picked)


def first_class(bench: Workbench) -> Flow[None]:
    if (yield from picking_first_class(bench)):
        yield from favored_enemies(bench)


def skills(bench: Workbench, for_the_newest_level: bool = False) -> Flow[None]:
    """Picking a skill raises it as far as it can go. Each level spends its own points, if their order is known."""
    has_picked = False
    while (points := left_to_spend(bench, "skill_points_left")) > 0:
        is_by_level = has_every_level_noted(bench.record) and not for_the_newest_level
        question, purchases = _skill_question(bench, points, is_by_level)
        if not has_picked and _begun_class_skill(bench, is_by_level):
            question = replace(question, options=[*question.options, _AS_BEFORE])
        if not (picked := (yield question)):
            return
        has_picked = True
        if picked.option.value is _GRID:
            yield _skill_grid(bench)
            return
        if picked.option is _AS_BEFORE:
            while left_to_spend(bench, "skill_points_left") > 0 and (begun := _begun_class_skill(bench, is_by_level)):
                bench.replace(with_purchase(bench.record, *begun))
            continue
        purchase = purchases[picked.option.value]
        if set(purchase.ranks) <= {None, *levels_in_order(bench.record)}:  # A level may have gone meanwhile.
            bench.replace(with_purchase(bench.record, picked.option.value, purchase))
    if not bench.sheet.stats["skill_points"].applies:
        yield _skill_grid(bench)


def _begun_class_skill(bench: Workbench, is_by_level: bool) -> tuple[str, Purchase] | None:
    """Finds the class skill with the most ranks that can still be raised. Gives its path and what it would gain."""
    build = build_of(bench.record, bench.campaign)
    purses = (every_purse if is_by_level else newest_purse)(build, bench.sheet)
    begun = sorted((each for each in ranks_of(build.character) if each.amount), key=lambda each: -each.amount)
    offers = ((held.path, best_purchase(build, held, purses)) for held in begun)
    return next(((path, each) for path, each in offers if each.total and not each.is_cross_class), None)


def _skill_question(bench: Workbench, points: int, is_by_level: bool) -> tuple[Pick, dict[str, Purchase]]:
    """Gives the question, and what each skill would gain by its path. Skills that have ranks come first."""
    build, options, purchases = build_of(bench.record, bench.campaign), [], {}
    purses = (every_purse if is_by_level else newest_purse)(build, bench.sheet)
    for held in sorted(ranks_of(build.character), key=lambda each: not each.amount):
        if (purchase := best_purchase(build, held, purses)).total:
            note = f"{amount_text(held.amount)}→{amount_text(held.amount + float(purchase.total))} ranks"
            note += ", cross-class" if purchase.is_cross_class else ""
            class_group = "Begun" if held.amount else "Class skills"
            options.append(
                Option(
                    held.path,
                    held.name,
                    note,
                    [squash(held.key)],
                    is_out_of_reach=purchase.is_cross_class,
                    group="Cross-class" if purchase.is_cross_class else class_group,
                )
            )
            purchases[held.path] = purchase

    def preview(path: object) -> str:
        if not (isinstance(path, str) and path in purchases):
            return "For any number of ranks." if path is _GRID else ""
        return bench.changes_to(with_purchase(bench.record, path, purchases[path]))

    options.append(Option(_GRID, "Type the ranks in…", always=True))
    return Pick(f"Skills: {counted(points, 'point')} left", options, preview=preview, key="skill"), purchases


def _skill_grid(bench: Workbench) -> Fill:
    def status() -> str:
        if not bench.sheet.stats["skill_points"].applies:
            return "Skill points are counted once every class is a pick."
        points = left_to_spend(bench, "skill_points_left")
        return f"{counted(points, 'point')} left. A cross-class skill is dim or in italics."

    return Fill("Skills", ["skills"], status)


def revisiting_skills(bench: Workbench) -> Flow[None]:
    if left_to_spend(bench, "skill_points_left") > 0:
        yield from skills(bench)
    else:
        yield _skill_grid(bench)


def feats(bench: Workbench, at_least_one: bool = False) -> Flow[None]:
    while (slots := left_to_spend(bench, "feats_left")) > 0 or at_least_one:
        if not (yield from adding_a_feat(bench, slots)):
            return
        if slots > 0 and (level := latest_level(bench.record)):
            gained = [*gains_at(bench.record, level).get("feats", ()), bench.record["feats"][-1]["id"]]
            bench.replace(with_gains(bench.record, level, feats=gained))
        at_least_one = False


def adding_a_feat(bench: Workbench, slots: int) -> Flow[bool]:
    adding = bench.add(("feats",), "feat")
    return with_list_titled(adding, f"Feats: {slots} left") if slots > 0 else adding


def with_list_titled(adding: Flow[bool], title: str) -> Flow[bool]:
    """The questions that follow a pick from the list keep their own titles."""

    def titled(question: Question) -> Question:
        return replace(question, title=title) if isinstance(question, Pick) and not question.follows else question

    return reworked(adding, titled)
