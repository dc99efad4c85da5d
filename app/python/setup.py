"""Has CMake build the extension module, from the checkout that this folder lies in."""

import os
import re
import subprocess
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parents[2]


class BuildWithCMake(build_ext):
    def build_extension(self, extension: Extension) -> None:
        folder = Path(self.get_ext_fullpath(extension.name)).resolve().parent
        options = ["-DINDT_CORE_ONLY=ON", f"-DINDT_PYTHON={sys.executable}", f"-DINDT_MODULE_FOLDER={folder}"]
        if (Path(sys.prefix) / "conda-meta").is_dir():  # whose Protobuf would not suit the system's ONNX
            options.append(f"-DCMAKE_IGNORE_PREFIX_PATH={sys.prefix}")
        subprocess.run(["cmake", "-S", str(ROOT), "-B", self.build_temp, *options], check=True)
        jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(len(os.sched_getaffinity(0)))
        subprocess.run(["cmake", "--build", self.build_temp, "--target", "_engine", "--parallel", jobs], check=True)


setup(version=re.findall(r"project\(indt VERSION ([0-9.]+)", (ROOT / "CMakeLists.txt").read_text())[0],
      ext_modules=[Extension("indt._engine", sources=[])],
      cmdclass={"build_ext": BuildWithCMake})
