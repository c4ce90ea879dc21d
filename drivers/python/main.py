"""Loads this folder as a package with a private name, so that no file of it is taken for a module of the user's.

The module `jostle` runs this file too, in a fork of its caller, and gives it CALLEE: a function and its `rejects`.
"""

import os
import sys

if sys.version_info < (3, 9):
    sys.exit("jostle needs Python 3.9 or later, and this is " + sys.version.split()[0])

folder = os.path.dirname(os.path.realpath(__file__))
if sys.path and os.path.realpath(sys.path[0]) == folder:
    del sys.path[0]
preloaded = set(sys.modules)
package = sys.modules["_jostle_driver"] = type(sys)("_jostle_driver")
package.__path__ = [folder]
__import__("_jostle_driver.start", fromlist=["start"]).start(sys.argv[1:], preloaded, globals().get("CALLEE"))
