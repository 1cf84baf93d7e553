from tests.files.conftest import own_state_folder, rules, write

__all__ = ["own_state_folder", "rules", "write"]
