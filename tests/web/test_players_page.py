"""What the GM gives and takes on the Players page, and what each link reaches afterwards."""

from tests.play.table import did
from tests.web.tapping import Phone


def status_of(phone, address):
    phone.open(address)
    return phone.response.status_code


def test_a_record_that_is_taken_back_is_out_of_reach_at_once(gm, ann, campaign):
    gm.open("players")
    gm.tap("Give a record")
    gm.pick("Sedan")
    gm.tap("Make it one of a kind")
    assert campaign.get("sedan")["individual"] and status_of(ann, "edit?id=sedan") == 200
    tons = ann.field("tons")
    gm.tap("Take Sedan from Ann")
    assert "fault" in ann.press(tons, value="9") and campaign.get("sedan")["tons"] == 2
    assert (status_of(ann, "sheet?id=sedan"), status_of(ann, "sheet?id=vex")) == (404, 200)


def test_a_new_link_for_the_tv_stops_the_old_one(gm, table):
    old = Phone(table.links.url_of(table.links.screen))
    assert status_of(old, "") == 200
    gm.open("players")
    gm.tap("New link")
    assert (status_of(old, ""), status_of(Phone(table.links.url_of(table.links.screen)), "")) == (403, 200)


def test_a_players_smaller_clip_unloads_that_players_gun(table, run, campaign):
    did(run, "do vex fire weapon=marksman")
    phone = Phone(table.invite("Ann", "vex", "marksman"))
    phone.open("edit?id=marksman")
    for clip in ("10", "30"):
        phone.type("clip", clip)
    assert run("show vex --json").stats["current.firearms.0.ammo"] == 10
