from graphlib import TopologicalSorter

import grimp


def test_no_modules_import_each_other_in_a_circle():
    """Imports inside a function or under TYPE_CHECKING count too. A failure lists the modules of one circle."""
    graph = grimp.build_graph("sheets", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert "sheets.engine.campaign" in imports["sheets.engine.builder"]
    TopologicalSorter(imports).prepare()
