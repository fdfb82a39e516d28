# Apart from environment.yml, so that the command line needs none of it.
name: oriel-python
channels:
  - conda-forge
dependencies:
  - python=3.12
  - nanobind>=2.4
  - scikit-build-core
  - pip
  - auditwheel
  - numpy
  - tqdm
  - contourpy
  - ray-core
  # Tests and lint
  - pytest
  - pycocotools
  - pillow
  - mujoco-python
  - py-opencv=*=headless*
  - ruff
  - mypy
  - types-tqdm
