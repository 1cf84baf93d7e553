"""`python unconfigured.py MODULE ARGUMENTS` runs a Jupyter server that reads no configuration file.

Such a file can change the address, the login, the kernels and much else, each under several names,
so no list of overriding flags would be complete. Installed extensions and JupyterLab's own
settings, such as the theme, are found another way and still apply.
"""

import runpy
import sys


def spare_slow_imports() -> None:
    """jsonschema would spend a second on a grammar for international addresses, and use none."""
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]


if __name__ == "__main__":
    from traitlets.config import Application

    spare_slow_imports()
    # The server and each of its extensions is an Application, and each would read its own files.
    setattr(Application, "load_config_file", lambda *_, **__: None)  # noqa: B010
    runpy.run_module(sys.argv.pop(1), run_name="__main__", alter_sys=True)
