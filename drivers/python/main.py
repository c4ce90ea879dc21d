"""Loads this folder as a package with a private name, so that no file of it is taken for a module of the user's."""

import os
import sys

if __name__ == "__main__":
    folder = os.path.dirname(os.path.realpath(__file__))
    if sys.path and os.path.realpath(sys.path[0]) == folder:
        del sys.path[0]
    preloaded = set(sys.modules)
    package = sys.modules["_jostle_driver"] = type(sys)("_jostle_driver")
    package.__path__ = [folder]
    __import__("_jostle_driver.start", fromlist=["start"]).start(sys.argv[1:], preloaded)
