"""Imports a command's module only when that command is wanted."""

from collections.abc import Iterator, Mapping, MutableMapping
from importlib import import_module

import click


class LazyCommands(MutableMapping[str, click.Command]):
    """Stands in for a group's `commands`, so that Click's help, completion and suggestions know them all."""

    def __init__(self, modules: Mapping[str, str]) -> None:
        """Takes each module in `sheets.cli`, with the names of its commands between spaces."""
        self._commands: dict[str, click.Command | str] = {
            name: module for module, names in modules.items() for name in names.split()
        }

    def __getitem__(self, name: str) -> click.Command:
        found = self._commands[name]
        if isinstance(found, click.Command):
            return found
        defined = vars(import_module(f"sheets.cli.{found}")).values()
        return next(each for each in defined if isinstance(each, click.Command) and each.name == name)

    def __setitem__(self, name: str, command: click.Command) -> None:
        self._commands[name] = command

    def __delitem__(self, name: str) -> None:
        del self._commands[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._commands)

    def __len__(self) -> int:
        return len(self._commands)
