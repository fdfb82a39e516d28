# Apart from environment.yml: beside those packages, clang-tools resolves to version 10.
name: oriel-lint
channels:
  - conda-forge
dependencies:
  - clang-tools=22
  - clang-22  # for the compiler's own headers, which clang-tidy needs
