"""Compiles the innermost loops with mypyc. Everything else about the build is in pyproject.toml.

The sources are always installed, and give the same results. They are all that runs in an editable
install, with `GROUNDO_COMPILE=off`, or if the compilation fails, as it does with no C compiler.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from setuptools import Distribution, setup
from setuptools.command.build_ext import build_ext

PROJECT = tomllib.loads(Path(__file__).with_name("pyproject.toml").read_text(encoding="utf-8"))
WANTED = os.environ.get("GROUNDO_COMPILE", "").lower() != "off"

MYPYC = """
import sys
from mypyc.build import mypycify
from setuptools import setup

options = ["--ignore-missing-imports", "--follow-imports=silent", "--no-site-packages"]
modules = mypycify(options + sys.argv[1:], opt_level="2", debug_level="0", group_name="groundo.c")
if sys.platform == "linux":  # The modules call their own functions directly.
    direct = ["-fno-semantic-interposition", "-fno-plt"]
    for module in modules:
        module.extra_compile_args = [*module.extra_compile_args, *direct]
        module.extra_link_args = ["-Wl,-Bsymbolic"]
setup(ext_modules=modules, packages=[], script_args=["--quiet", "build_ext", "-b", "compiled"])
"""


class Compile(build_ext):
    """Adds all the compiled modules, or none. It works on a copy laid out as it is installed."""

    def run(self):
        files = [name.replace(".", "/") + ".py" for name in PROJECT["tool"]["mypyc"]["modules"]]
        with tempfile.TemporaryDirectory() as scratch:
            shutil.copytree(Path(self.build_lib, "groundo"), Path(scratch, "groundo"))
            if subprocess.run([sys.executable, "-c", MYPYC, *files], cwd=scratch).returncode:
                self.warn("groundo could not be compiled, so it will run more slowly")
            else:
                shutil.copytree(Path(scratch, "compiled"), self.build_lib, dirs_exist_ok=True)


class Groundo(Distribution):
    def has_ext_modules(self):
        return WANTED and "editable_wheel" not in self.commands


if __name__ == "__main__":
    # What an earlier build left would be installed too, and would hide its newer source.
    with tempfile.TemporaryDirectory() as fresh:
        options = {"build": {"build_lib": fresh}}
        setup(distclass=Groundo, cmdclass={"build_ext": Compile}, options=options)
