import pytest

from tests.making import sample


def ids(outcome):
    return [each["id"] for each in outcome.json]


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("pistol -machine -quiet", ["pocket-pistol", "service-pistol"]),
        ("kind:Firearms 'CLIP>=100' sort:-clip", ["heavy-machine-gun", "squad-gun"]),
        ("kind:character '\"Hit Points\"<26'", ["vex", "yarrow"]),
        ("kind:'capital ship' bpv=391", ["knife"]),
        ("machine kind:firearm 'damage>2d10' 'damage<=13'", ["heavy-machine-gun"]),
        ("cormorant max_water=20,000", ["cormorant"]),
        ("'tons<1/8'", ["courier-bicycle"]),
        ("feats:dodge", ["vex"]),
        ("kind:firearm 'magazine>=100' 'dmg>2d10'", ["heavy-machine-gun"]),
        ("kind:character 'hp<26'", ["vex", "yarrow"]),
        ("kind:npc cr=1", ["dock-thug"]),
        ("kind:firearm damage=2D6", ["quiet-pistol", "service-pistol"]),
        ("kind:firearm damage=1d13", []),
        ("kind:fighter bpv!=22 -kestrel -name:hornet", []),
        ("kind:character -clip=12345 --sort -hit_points", ["brannoch", "ilo", "vex", "yarrow"]),
    ],
)
def test_searches(campaign, run, query, found):
    assert ids(run(f"list {query} --json")) == found


def test_the_stat_wins_over_the_field_and_shows_as_a_column(campaign, run):
    assert campaign.get("trooper-rifle")["clip"] != 60
    assert run("list trooper clip=60").out.split() == [
        "id",
        "kind",
        "name",
        "clip",
        "trooper-rifle",
        "firearm",
        "Trooper",
        "rifle",
        "60",
    ]
    assert run("list trooper clip=60 --json").json[0]["figures"] == {
        "clip": {"key": "clip", "text": "60", "number": 60}
    }


def test_no_query_lists_as_before(library, run):
    library.save(sample("wasp"))
    assert run("list").out == "wasp  fighter  Wasp\n"
    assert run("list --json").json == [{"id": "wasp", "kind": "fighter", "name": "Wasp"}]


@pytest.mark.parametrize("key", ["bpv", "-bpv"])
def test_records_without_the_figure_sort_last(campaign, run, key):
    figures = [each["figures"]["bpv"] for each in run(f"list --sort {key} --json").json]
    numbers = [each["number"] for each in figures if each]
    assert numbers == sorted(numbers, reverse=key == "-bpv")
    assert all(figures[: len(numbers)])


@pytest.mark.parametrize(
    ("query", "advice"),
    [
        ("clp=3", "Did you mean clip?"),
        ("--sort hitpoint", "Did you mean hit_points?"),
        ("kind:firarm", "Did you mean firearm?"),
        ("'clip>'", "unfinished"),
        ("'clip>lots'", "not a number"),
        ("secret_notes:a", "never searched"),
    ],
)
def test_a_mistake_is_refused_with_advice(campaign, run, query, advice):
    outcome = run(f"list {query}")
    assert (outcome.status, outcome.out) == (1, "")
    assert advice in outcome.err


def test_a_key_that_only_other_kinds_have_finds_nothing(campaign, run):
    assert run("list kind:firearm bpv=3 --json").json == []


def test_secret_notes_are_not_found(library, run):
    library.save(sample("wasp", {"notes": "courier", "secret_notes": "traitor"}))
    assert ids(run("list notes:courier --json")) == ["wasp"]
    assert ids(run("list notes:traitor --json")) == ids(run("list traitor --json")) == []


def test_tags_make_groups(campaign, run):
    run("tag vex wasp --add 'Night watch'")
    run("tag knife --where 'kind:fighter bpv=22' --add raiders --add 'night WATCH' --remove SAMPLE")
    run("tag ilo --remove sample")
    assert campaign.get("knife")["tags"] == ["raiders", "Night watch"]
    assert ids(run("list tag:'night watch' -tag:raiders --json")) == ["vex"]
    assert [(each["group"], each["id"]) for each in run("list -tag:sample --group tag --json").json] == [
        ("Night watch", "wasp"),
        ("Night watch", "knife"),
        ("raiders", "wasp"),
        ("raiders", "knife"),
        ("Untagged", "ilo"),
    ]


@pytest.mark.parametrize("rest", ["wasp --add x", "nobody --add x", "--where - --add x", "--add x --remove X"])
def test_tagging_is_all_or_nothing(campaign, run, rest):
    campaign.update("wasp", lambda wasp: wasp | {"tags": [str(at) for at in range(100)]})
    assert run(f"tag vex {rest}").status == 1
    assert campaign.get("vex")["tags"] == ["sample"]


@pytest.mark.parametrize(("query", "told"), [("weight>2kg", "not in the unit"), ("clip>=1.000", "Type 1000 or 1.")])
def test_a_figure_that_would_be_misread_is_refused(campaign, run, query, told):
    assert told in run(f"list '{query}'").err
