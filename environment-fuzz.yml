# libFuzzer comes with Clang.
name: oriel-fuzz
channels:
  - conda-forge
dependencies:
  - clangxx=22
  - compiler-rt=22
