def pytest_ignore_collect(collection_path, config):
    """These modules import torch, which only a run with --torch has."""
    return None if config.getoption("--torch") else True
