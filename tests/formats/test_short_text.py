from tests.play.table import did


def test_a_party_tells_its_stash_once(campaign, run):
    did(run, "do vex give to=night-shift item=marksman")
    assert did(run, "text night-shift").count("Stash:") == 1
