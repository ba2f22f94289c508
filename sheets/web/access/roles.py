"""Gives each link the visitor of its role."""

from sheets.web.access.game_master import GameMaster
from sheets.web.access.links import Link
from sheets.web.access.player import Player
from sheets.web.access.visitor import Visitor
from sheets.web.watcher import Watcher


def visitor_for(link: Link, watcher: Watcher) -> Visitor:
    return GameMaster(link, watcher) if link.role == "gm" else Player(link, watcher)
