import numpy as np


def figures_of(batch):
    """All that a batch records of its games, as lists that `==` can compare."""
    return {name: np.asarray(x).tolist() for name, x in vars(batch).items() if name != "seconds"}
