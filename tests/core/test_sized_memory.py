from sheets.core.sized_memory import SizedMemory

_THIRD = 2**20 // 3


def test_what_has_gone_unused_the_longest_makes_room():
    memory = SizedMemory(megabytes=1)
    memory.keep("old", 1, _THIRD)
    memory.keep("unused", 2, _THIRD)
    memory.recall("old")
    memory.keep("new", 3, _THIRD)
    assert [memory.recall(each) for each in ("old", "unused", "new")] == [1, None, 3]


def test_replacing_an_entry_frees_its_room():
    memory = SizedMemory(megabytes=1)
    memory.keep("other", 0, _THIRD)
    for version in range(10):
        memory.keep("battle", version, _THIRD)
    assert (memory.recall("other"), memory.recall("battle")) == (0, 9)
