"""No module of ours needs itself, even by way of a type-only or a local import."""

from graphlib import TopologicalSorter

import grimp
import pytest


@pytest.mark.parametrize(
    "package", ["parlour", "parlour_accordion", "parlour_satori", "parlour_classics"]
)
def test_there_is_no_import_circle(package):
    graph = grimp.build_graph(package, exclude_type_checking_imports=False, cache_dir=None)
    needs = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    assert any(needs.values())
    TopologicalSorter(needs).prepare()
