import ast
import gc

from workbench.kit.flow.rewriting.parsing import syntax_tree


def test_a_collection_that_parses_does_not_break_a_parse_under_way():
    def parse_too(phase, info):
        ast.parse("[[1]]")

    gc.callbacks.append(parse_too)
    try:
        tree = syntax_tree("x = f(1, [2, 3])\n" * 2000)
    finally:
        gc.callbacks.remove(parse_too)
    assert len(tree.body) == 2000 and gc.isenabled()
