"""An installed library that a game imports. One that is plain Python can go along."""

import importlib.metadata

from workbench.errors import WorkbenchError

from .fetching import Files


def library(module: str) -> dict[str, Files]:
    """The files of each distribution that provides a module, by its name and version."""
    found = {}
    for name in importlib.metadata.packages_distributions().get(module, ()):
        installed = importlib.metadata.distribution(name)
        paths = [x for x in installed.files or () if x.parts[0] != ".." and x.suffix != ".pyc"]
        if not any(path.suffix in (".so", ".pyd", ".pth") for path in paths):
            found[f"{name} {installed.version}"] = {str(x): x.read_binary() for x in paths}
    if not found:
        raise WorkbenchError(
            f"The game imports {module}, which a page cannot hold. A page has NumPy, most of "
            "Python's own modules, and any installed library that is plain Python. If the rules "
            "do not need it, import it inside the function that does."
        )
    return found
