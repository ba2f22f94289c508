import pytest

from tests.making import has, messages, record, sample, stats


def gun(id, *attachments):
    return sample(id, {"attachments": list(attachments)})


def test_range_bands():
    assert stats(gun("marksman"))["range_penalties"] == list(range(0, -20, -2))
    assert stats(gun("marksman", "scope-x3"))["range_penalties"] == [0, *range(0, -18, -2)]
    assert stats(gun("marksman", "scope-x3"), scope="halve")["range_penalties"] == list(range(0, -10, -1))


def test_every_attachment_has_its_effect():
    kitted = stats(gun("marksman", "scope-x4", "drum", "silencer", "laser-sight", "under-launcher"))
    has(kitted, {"threat": 19, "sneak_attack_range": 120, "clip": 60, "listen_dc": 20, "underslung_clip": 1})
    assert kitted["weight"] == 9 + 2 + 2 + 1 + 0.5 + 5
    has(stats(gun("heavy-machine-gun")), {"bullets_per_square": 5, "cone_depth": 3, "strength_dc": 5})
    has(stats(gun("heavy-machine-gun", "tripod")), {"strength_dc": None, "reload": "full_round"})


@pytest.mark.parametrize(
    ("id", "fitted", "misfit", "reason"),
    [
        ("marksman", [], "tripod", "only a machine gun takes a tripod"),
        ("marksman", ["scope-x2"], "scope-x4", "its one scope already, Scope X2"),
        ("hunting-rifle", [], "under-launcher", "only an assault rifle"),
        ("machine-pistol", [], "drum", "it holds 60, and this gun takes a clip of 21 to 40"),
        ("squad-gun", [], "drum", "101 to 200"),
        ("marksman", [], "slung-rifle", "it must hold a launcher or a shotgun"),
    ],
)
def test_one_that_does_not_fit_says_why_and_has_no_effect(id, fitted, misfit, reason):
    slung = record("attachment", "slung-rifle", type="underslung", firearm="marksman")
    [message] = messages(gun(id, *fitted, misfit), slung)
    assert reason in message
    assert stats(gun(id, *fitted, misfit), slung) == stats(gun(id, *fitted))


def test_an_underslung_weapon_gets_its_own_line():
    has(stats(sample("brannoch")), {"firearms.0.underslung.attacks": [8], "firearms.0.underslung.clip": 1})
